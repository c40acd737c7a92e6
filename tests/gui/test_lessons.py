"""A pupil works through a lesson in the real window."""

import json
from dataclasses import asdict, dataclass, replace

import pytest
from driver import ENDLESS, LEFT
from hand_ins import sources_in
from pupil import FAR, FREE, LESSON, LOOP, RULES, Pupil, begin, corridor, give_name
from PySide6.QtCore import QMimeData, QPointF, Qt, QUrl
from PySide6.QtGui import QDropEvent, QImage
from PySide6.QtWidgets import QApplication, QMessageBox

from mazegui.cli import main
from mazegui.core.outcome import Outcome
from mazegui.core.program import BringsMaze
from mazegui.gui.common import theme
from mazegui.lessons import lesson_file
from mazegui.lessons.lesson import Lesson, Rules
from mazegui.lessons.progress import Progress


def test_pass_restart_hand_in_and_mark(launch, tmp_path, capsys):
    pupil = begin(first := launch())
    assert (pupil.code, pupil.find("next").isVisible()) == ("pass\n", False)
    assert "Passed in both mazes" in pupil.check(LOOP)
    pupil.qtbot.mouseClick(pupil.find("next"), LEFT)
    pupil.write("move_forward()\n")
    with first.qtbot.waitSignal(first.window.closing):
        pupil.window.close()
        pupil.answer("Not now")

    pupil = begin(launch(), " ADA ")
    assert (pupil.says("task_title"), pupil.code) == ("2. Anyhow", "move_forward()\n")
    assert pupil.says("tally") == "1 of 2 passed"
    (folder := tmp_path / "class").mkdir()
    pupil.will_pick(folder / "ada")
    pupil.do("hand_in")
    assert "ada.handin" in pupil.banner
    main(["mark", str(tmp_path / "loops.lesson"), str(folder), "--json"])
    marks = json.loads(capsys.readouterr().out)
    assert (marks["pupil"], marks["points"], marks["out_of"]) == ("Ada", 2, 3)


def test_check_names_the_rule_and_opens_the_failing_run(user):
    pupil = begin(user)
    assert "Maze 2" in pupil.check("move_forward()\n" * 2)
    pupil.wait(lambda: pupil.controller.at_end)
    assert (pupil.maze, pupil.controller.run.outcome) == (FAR.mazes[1], Outcome.STOPPED)
    assert "does not allow turn_left" in pupil.check("turn_left()\n")
    assert "5 statements" in pupil.check("move_forward()\n" * 5)
    assert "5 of at most 2 (too many)" in pupil.says("task_count")
    pupil.finish()
    assert "broke a rule" in pupil.banner
    assert pupil.says("tally") == "0 of 2 passed"


def test_an_edit_ends_a_check_that_is_under_way(user):
    pupil = begin(user)
    pupil.do("next_task")
    pupil.write(ENDLESS)
    pupil.do("check")
    assert pupil.says("task_result") == "Checking…"
    pupil.write("pass")
    assert not pupil.find("task_result").isVisible()
    assert "Passed" in pupil.check(LOOP)


def test_pressing_check_again_and_again_still_brings_the_answer(user):
    pupil = begin(user)
    pupil.write(LOOP)

    def press_unless_answered():
        if "Passed" in pupil.says("task_result"):
            return True
        pupil.do("check")
        return False

    pupil.wait(press_unless_answered)
    assert pupil.says("tally") == "1 of 2 passed"


def test_a_task_offers_no_drawing_and_no_solutions_and_leaving_loses_nothing(user):
    user.click(1, 4)
    user.click(2, 2)
    user.window.script.paste("turn_left()\n")
    user.find("editor").insertPlainText("# mine\n")
    maze, script = user.maze, user.window.script.content
    pupil = begin(user)
    assert not user.window.isVisible()
    pupil.click(0, 1)
    assert pupil.maze == FAR.mazes[0]
    for name in ("go_on", "compare", "side_by_side", "show_route", "tool_wall", "edit_copy", "open_script"):
        assert not (pupil.action(name) and pupil.action(name).isEnabled()), name
    pupil.write("maze = [[0, 1], [0, 0]]\nprint(maze[0][0])\n")
    assert not isinstance(pupil.controller.program, BringsMaze)
    pupil.without_handing_in("leave")
    assert user.window.isVisible()
    assert user.window.focusWidget() is user.find("editor")
    assert (user.maze, user.window.script.content) == (maze, script)
    assert user.window.document.unsaved and user.window.script.unsaved


def test_work_survives_a_crash_and_is_kept_apart(launch, home):
    pupil = begin(launch())
    pupil.write("# Ada's\n")
    pupil.wait(lambda: any(b"Ada's" in path.read_bytes() for path in home.glob("progress/*/*.json")))
    pupil = begin(launch())  # The first window was never closed.
    assert pupil.code == "# Ada's\n"
    pupil.do("pupil")
    give_name(pupil, "小明")
    assert pupil.code == "pass\n"
    assert not pupil.action("undo").isEnabled()
    pupil.write("# 小明\n")
    pupil.without_handing_in("pupil")
    pupil.find("pupils").setCurrentRow(0)
    pupil.press("Begin")
    assert pupil.code == "# Ada's\n"


@pytest.mark.parametrize(
    ("changes", "passed"),
    [
        ({"title": "New", "text": "Other", "points": 5}, 1),
        ({"mazes": (corridor(2), corridor(6))}, 0),
        ({"rules": replace(RULES, max_moves=3)}, 0),
    ],
)
def test_a_revision_keeps_answers_and_drops_only_outdated_passes(user, changes, passed):
    pupil = begin(user)
    pupil.check(LOOP)
    pupil.without_handing_in("leave")
    pupil = begin(user, lesson=Lesson("Renamed", (FREE, replace(FAR, **changes)), "loops"))
    assert (pupil.code, pupil.says("tally")) == (LOOP, f"{passed} of 2 passed")


def test_the_program_that_passed_is_handed_in_too(user):
    pupil = begin(user)
    pupil.check(LOOP)
    pupil.do("start_again")
    assert (pupil.code, "earlier program" in pupil.says("task_result")) == ("pass\n", True)
    pupil.will_pick(user.folder / "a.handin")
    pupil.do("hand_in")
    assert sources_in(user.folder / "a.handin") == {"far": {LOOP, "pass\n"}}
    pupil.do("restore")
    assert pupil.code == LOOP


def test_damaged_progress_is_kept_and_reported(user, home):
    begin(user).do("leave")
    (path,) = home.glob("progress/*/*.json")
    path.write_text('{"format": "mazegui-progress", "ver')
    pupil = begin(user)
    assert "could not be read" in pupil.answer("OK")
    pupil.do("leave")
    assert [each.read_text()[-4:] for each in home.glob("progress/*/*.damaged")] == ['"ver']


def test_work_that_cannot_be_saved_is_not_lost_by_leaving(user, home):
    (home / "progress").write_text("")
    pupil = begin(user)
    pupil.write(LOOP)
    pupil.wait(pupil.find("not_saved").isVisible)
    pupil.do("leave")
    pupil.will_pick(user.folder / "a.handin")
    pupil.answer("Hand in")
    assert sources_in(user.folder / "a.handin") == {"far": {LOOP}}
    assert user.window.isVisible()


def test_a_trial_saves_nothing_and_calls_back(user, home):
    left = []
    user.window.lessons.try_out(LESSON, lambda: left.append(True), task=1)
    pupil = Pupil(user)
    assert pupil.says("task_title") == "2. Anyhow"
    assert "Passed" in pupil.check(LOOP)
    pupil.window.close()
    assert (left, user.window.isVisible(), (home / "progress").exists()) == ([True], True, False)


def test_a_text_loads_nothing_and_hints_wait_to_be_asked_for(user):
    picture = QImage(80, 80, QImage.Format.Format_RGB32)
    picture.fill(0xFF00FF)
    picture.save(name := (user.folder / "p.png").as_posix())
    text = f'**Bold** ![a picture]({name}) <img src="{name}"> <b>tag</b> [words]({name})'
    pupil = begin(user, lesson=Lesson("", (replace(FAR, text=text, hints=(f"Secret ![]({name})",)),)))
    shown = pupil.find("task_text")
    assert shown.toPlainText() == f'Bold a picture <img src="{name}"> <b>tag</b> words'
    pupil.qtbot.mouseClick(pupil.find("hint"), LEFT)
    assert "Secret" in shown.toPlainText() and not pupil.find("hint").isVisible()
    assert "#ff00ff" not in pupil.colours(shown)
    assert "<a " not in shown.toHtml() and "<img" not in shown.toHtml()


def test_a_dropped_lesson_that_is_damaged_names_the_task(user):
    (path := user.folder / "bad.lesson").write_bytes(lesson_file.write(LESSON).replace(b'"grid"', b'"x"'))
    offered = QMimeData()
    offered.setUrls([QUrl.fromLocalFile(path)])
    keys = Qt.KeyboardModifier.NoModifier
    user.window.dropEvent(QDropEvent(QPointF(), Qt.DropAction.CopyAction, offered, LEFT, keys))
    assert "Task 1 (far)" in user.dialog(QMessageBox).text()


def test_the_course_follows_the_language_and_keeps_the_work(user):
    user.do("course")
    give_name(user, "Ada")
    pupil = Pupil(user)
    pupil.check("move_forward()\n" * 3)
    user.do("language_zh_TW")
    assert (pupil.says("task_title"), pupil.says("check")) == ("1. 走三步", "檢查")
    assert pupil.says("tally").startswith("已過關 1 /")


def test_the_first_task_is_driven_by_keys_even_after_a_click_on_the_maze(user):
    user.do("course")
    give_name(user, "Ada")
    pupil = Pupil(user)
    pupil.wait(pupil.window.isActiveWindow)
    pupil.click(1, 2)
    for key in (Qt.Key.Key_Up, Qt.Key.Key_Left, Qt.Key.Key_Up, Qt.Key.Key_Up):
        pupil.qtbot.keyClick(QApplication.focusWidget(), key)
    assert pupil.code == "move_forward()\n" * 3  # This task offers no turns.
    pupil.do("check")
    pupil.wait(pupil.find("next").isVisible)


@pytest.mark.parametrize("editor", ["drive", "blocks", "python"])
def test_a_lesson_opens_with_the_keys_on_the_program(user, editor):
    pupil = begin(user, lesson=Lesson("", (replace(FREE, editor=editor),)))
    pupil.wait(pupil.window.isActiveWindow)
    assert pupil.window.bench.program.isAncestorOf(QApplication.focusWidget())


def test_a_task_shows_the_robot_before_its_first_move(user):
    def shows_robot(canvas):
        image, at = canvas.grab().toImage(), canvas.view.cell_centre(canvas.scene.maze.start).toPoint()
        column = (at.y() + offset for offset in range(round(canvas.view.scale / 3)))
        return any(image.pixelColor(at.x(), y).name() == theme.current().accent for y in column)

    assert not shows_robot(user.canvas)
    pupil = begin(user)
    assert pupil.controller.run is None and shows_robot(pupil.canvas)


def test_a_task_of_blocks_explains_its_count_and_names_no_file(user):
    pupil = begin(user, lesson=Lesson("", (replace(FAR, editor="blocks"),)))
    pupil.write("while not_done():\n    pass\nmove_forward()\n")
    assert "3 of at most 2 (too many)\nAn empty slot counts" in pupil.says("task_count")
    pupil.write("move_forward()\n" * 3)
    assert pupil.says("task_count").endswith("(too many)")
    assert pupil.says("program_name") == ""
    pupil.do("editor_python")
    assert pupil.says("program_name") == "far.py"


def test_a_new_kind_of_rule_takes_no_tick_away_until_it_is_set(tmp_path):
    @dataclass(frozen=True)
    class LaterRules(Rules):
        max_turns: int | None = None

    progress = Progress(LESSON, "Ada", tmp_path)
    progress.set_passed(FAR, LOOP)
    progress.save()
    for most, kept in ((None, True), (0, False)):
        task = replace(FAR, rules=LaterRules(**asdict(RULES), max_turns=most))
        assert Progress(replace(LESSON, tasks=(task,)), "Ada", tmp_path).passed(task) is kept


def test_a_lesson_has_no_hidden_commands(user):
    pupil = begin(user)
    assert [name for name, action in pupil.window.commands.items() if not action.isVisible()] == []
    user.window.lessons.try_out(LESSON)
    trial = user.window.lessons.player.commands
    assert [name for name, action in trial.items() if not action.isVisible()] == []
    assert "action_hand_in" not in trial
