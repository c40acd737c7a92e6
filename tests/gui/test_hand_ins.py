"""A pupil's work goes with the pupil, in the real window."""

import shutil
from dataclasses import replace
from pathlib import Path

import pytest
from driver import LEFT, NO_KEYS
from hand_ins import hand_in_of, sources_in
from pupil import FAR, FREE, LESSON, LOOP, Pupil, begin, corridor, give_name
from PySide6.QtCore import QMimeData, QPointF, Qt, QUrl
from PySide6.QtGui import QDropEvent

from mazegui.gui.common.settings import Settings
from mazegui.lessons import course, lesson_file

FROZEN = Path(__file__).parents[1] / "lessons" / "frozen"


def drop(window, path):
    offered = QMimeData()
    offered.setUrls([QUrl.fromLocalFile(path)])
    window.dropEvent(QDropEvent(QPointF(), Qt.DropAction.CopyAction, offered, LEFT, NO_KEYS))


@pytest.fixture
def stick(tmp_path):
    (tmp_path / "stick").mkdir()
    path = tmp_path / "stick" / "ada.handin"
    path.write_bytes(hand_in_of("Ada", "loops", far="# from home\n"))
    return path


@pytest.mark.parametrize("way", ["menu", "drop", "command line", "name dialog", "lesson menu", "lesson drop"])
def test_a_hand_in_resumes_the_course_however_it_is_opened(user, tmp_path, way):
    path = tmp_path / "ada.handin.txt"
    path.write_bytes(hand_in_of("Ada", course.ID, **{"three-moves": "move_forward()\n"}))
    user.will_pick(path)
    if way == "menu":
        user.do("open")
    elif way == "drop":
        drop(user.window, path)
    elif way == "command line":
        user.window.open_file(str(path))
    elif way == "name dialog":
        user.do("course")
        user.press("Go on from my hand-in…")
    elif way == "lesson menu":
        begin(user, "Bob").do("open_hand_in")
    else:
        drop(begin(user, "Bob").window, path)
    pupil = Pupil(user)
    assert (pupil.window.progress.pupil, pupil.code) == ("Ada", "move_forward()\n")
    assert not user.window.isVisible()


def test_a_wiped_computer_asks_for_the_lesson_once_and_brings_back_the_ticks(launch, home, stick):
    stick.unlink()
    pupil = begin(launch())
    pupil.check(LOOP)
    pupil.do("next_task")
    pupil.write("# half\n")
    pupil.will_pick(stick)
    pupil.do("hand_in", "leave")
    shutil.rmtree(home)
    user = launch()
    user.window.open_file(stick)
    user.will_pick(user.folder / "loops.lesson")
    assert "not found" in user.answer("Find the lesson")
    pupil = Pupil(user)
    assert (pupil.says("tally"), pupil.code) == ("1 of 2 passed", "# half\n")
    pupil.write("# whole\n")
    pupil.do("leave")
    assert "Add your new work to ada.handin" in pupil.answer("Save")
    assert sources_in(stick) == {"far": {LOOP}, "free": {"# whole\n"}}
    user.window.open_file(stick)
    assert Pupil(user).code == "# whole\n"


def test_version_1_finds_the_lesson_beside_it(user):
    user.window.open_file(FROZEN / "v1.handin")
    assert Pupil(user).code == LOOP


def test_a_lesson_that_was_renamed_in_the_mail_opens_and_is_found(launch, stick):
    path = stick.with_name("loops.lesson.txt")
    path.write_bytes(lesson_file.write(LESSON))
    user = launch()
    user.window.open_file(stick)
    Pupil(user).do("leave")
    user.window.open_file(path)
    give_name(user, "Ada")
    assert Pupil(user).code == "# from home\n"


def test_another_lesson_takes_the_programs_only_when_told_to(user, stick):
    other = user.folder / "other.lesson"
    other.write_bytes(lesson_file.write(replace(LESSON, id="other")))
    user.window.open_file(stick)
    user.will_pick(other)
    user.answer("Find the lesson")
    assert "is another lesson" in user.answer("Copy my programs")
    assert Pupil(user).code == "# from home\n"


def test_both_sides_of_a_merge_can_be_brought_back(user, stick):
    pupil = begin(user)
    pupil.write("# at school\n")
    pupil.will_pick(stick)
    pupil.do("hand_in")
    assert "in these tasks: 1." in pupil.banner
    pupil.qtbot.mouseClick(pupil.find("kept"), LEFT)
    pupil.press("Bring it back")
    assert (pupil.code, pupil.other_programs()) == ("# from home\n", ["# at school\n"])


def test_a_classmates_file_is_spared(user, stick):
    before = stick.read_bytes()
    pupil = begin(user, "Bob")
    pupil.write(LOOP)
    pupil.will_pick(stick)
    pupil.do("hand_in")
    assert "work of Ada" in pupil.answer("Save")
    assert stick.read_bytes() == before
    assert sources_in(stick.with_name("Bob-Loops.handin")) == {"far": {LOOP}}


def test_closing_an_idle_window_erases_nothing(launch):
    idle = begin(launch())
    busy = begin(launch())
    for source in ("# first\n", LOOP):
        busy.write(source)
        busy.do("next_task", "previous_task")
    busy.without_handing_in("leave")
    idle.do("leave")
    pupil = begin(launch())
    assert (pupil.code, pupil.other_programs()) == (LOOP, [])


def test_a_window_shows_the_others_work_when_the_pupil_turns_to_it(launch):
    first = begin(launch())
    second = begin(launch())
    second.wait(second.window.isActiveWindow)
    second.write(LOOP)
    first.window.activateWindow()
    first.wait(lambda: first.code == LOOP)
    assert first.other_programs() == []


def test_a_revision_hides_no_program_that_passed(user, stick):
    pupil = begin(user)
    pupil.check(LOOP)
    pupil.write("broken(\n")
    pupil.without_handing_in("leave")
    pupil = begin(user, lesson=replace(LESSON, tasks=(replace(FAR, mazes=(corridor(4),)), FREE)))
    assert "has changed since you passed" in pupil.says("task_result")
    pupil.will_pick(stick)
    pupil.do("hand_in", "restore")
    assert pupil.code == LOOP and {LOOP, "broken(\n"} <= sources_in(stick)["far"]


def test_starting_again_keeps_the_program_beyond_undo(user):
    pupil = begin(user)
    pupil.write("# an hour's work\n")
    pupil.without_handing_in("start_again", "leave")
    user.window.open_file(user.folder / "loops.lesson")
    give_name(user, "Ada")
    assert Pupil(user).other_programs() == ["# an hour's work\n"]


def test_a_pupil_who_has_no_hand_in_is_offered_one_on_leaving(user, stick):
    stick.unlink()
    pupil = begin(user)
    pupil.write("# first day\n")
    pupil.will_pick(stick)
    pupil.do("leave")
    assert "to take with you" in pupil.answer("Save")
    assert sources_in(stick) == {"far": {"# first day\n"}}
    assert user.window.isVisible()


@pytest.mark.parametrize("listed", [True, False])
def test_a_hand_in_is_among_the_recent_files_only_where_names_are_listed(user, stick, listed):
    pupil = begin(user, lesson=replace(LESSON, list_names=listed))
    pupil.will_pick(stick)
    pupil.do("open_hand_in")
    pupil.will_pick(stick)
    pupil.do("hand_in")
    settings = Settings()
    assert (str(stick) in settings.texts("recent")) == listed
    assert settings.last_folder == stick.parent
