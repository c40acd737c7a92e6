"""The lesson editor keeps a teacher's work: its file, its ids and its crash journal."""

import json
import random
import shutil
from dataclasses import replace

import pytest
from PySide6.QtWidgets import QAbstractButton
from teacher import Teacher

from mazegui.lessons import course, lesson_file
from mazegui.lessons.progress import Progress, pupils


@pytest.fixture
def teacher(user):
    return Teacher(user).begin()


def test_an_id_outlives_a_new_title_and_undo_and_is_never_given_again(teacher, user):
    first = teacher.save()
    user.do("draft_undo", "draft_undo")
    teacher.click("add_open_maze")
    teacher.type("task_title_field", "Renamed")
    assert (teacher.save().id, teacher.save().tasks[0].id) == (first.id, "a-long-way")
    teacher.click("remove_task", "add_open_maze")
    teacher.type("task_title_field", "A long way")
    teacher.add_task("CON")
    teacher.add_task("???")
    assert [task.id for task in teacher.save().tasks] == ["a-long-way-2", "con-2", "task"]
    user.do("draft_copy")
    assert teacher.save().id not in ("", first.id)


def test_keys_and_commands_that_the_editor_does_not_show_survive(teacher, user):
    teacher.save()
    document = json.loads(teacher.path.read_text()) | {"school": "North"}
    document["tasks"][0] |= {"level": [1], "points": 0.125, "rules": {"commands": ["chalk"]}}
    teacher.path.write_text(json.dumps(document))
    user.do("draft_open")
    assert not teacher.editor.isWindowModified()
    teacher.click("allow_move_forward", "duplicate_task")
    lesson = teacher.save()
    assert lesson.extra == {"school": "North"}
    for task in lesson.tasks:
        assert (task.extra, task.points) == ({"level": [1]}, 0.125)
        assert task.rules.commands == ("chalk", "move_forward")


def test_a_damaged_file_is_refused_and_the_lesson_stays(teacher, user):
    teacher.save()
    teacher.path.write_text("{")
    user.do("draft_open")
    assert "damaged" in user.answer("OK") and teacher.items() == ["1. A long way"]


def test_save_names_what_is_missing_and_leaves_the_file_alone(teacher, user):
    before = teacher.save()
    teacher.click("add_task")
    user.find("lesson_title_field").clear()
    user.do("draft_save")
    said = user.answer("OK")
    assert "The lesson needs a title" in said and "Task 2: It needs a maze" in said
    user.do("draft_undo", "draft_undo")
    user.find("task_starter").setPlainText("#" * 100_001)
    user.do("draft_save")
    assert "too long" in user.answer("OK")
    assert lesson_file.load(teacher.path) == before and teacher.editor.isWindowModified()


def test_a_file_changed_on_disk_is_not_replaced_unasked(teacher, user):
    teacher.save()
    teacher.path.write_text(teacher.path.read_text().replace("A long way", "Theirs"))
    user.wait(lambda: "changed on disk" in teacher.banner)
    user.do("draft_save")
    assert "changed on disk" in user.answer("Cancel")
    teacher.editor.banner.button.click()
    assert teacher.items() == ["1. Theirs"]


def test_closing_the_editor_asks_first(teacher, user, home):
    user.wait(lambda: list(home.glob("recovery/*.lesson")))
    teacher.editor.close()
    assert "Unit one" in user.answer("Cancel") and teacher.editor.isVisible()
    teacher.editor.close()
    user.discard()
    assert not teacher.editor.isVisible() and not list(home.glob("recovery/*.lesson"))


def test_quitting_asks_about_the_lesson_even_while_the_editor_is_hidden(teacher, user):
    teacher.click("change_maze")
    user.window.close()
    assert "Unit one" in user.answer("Cancel") and user.window.isVisible()
    user.window.close()
    user.answer("Save")
    user.wait(lambda: not user.window.isVisible())
    assert lesson_file.load(teacher.path).title == "Unit one" and not teacher.editor.isVisible()


def test_an_unfinished_draft_survives_a_crash_with_its_ids(teacher, user, launch, home):
    first = teacher.save()
    teacher.type("task_title_field", "Renamed")
    teacher.click("add_task")
    teacher.type("task_title_field", "No maze yet")
    user.wait(lambda: any(b"No maze yet" in each.read_bytes() for each in home.glob("recovery/*.lesson")))
    (entry,) = home.glob("recovery/*.lesson")
    shutil.copy(entry, entry.with_stem("crashed"))  # With no lock, it belongs to no open window.
    again = Teacher(launch())
    assert again.user.window.offer_recovery() and "unit.lesson" in again.user.answer("Recover")
    assert again.editor.isVisible() and again.items() == ["1. Renamed", "2. No maze yet"]
    again.user.find("draft_tasks").setCurrentRow(1)
    again.click("add_open_maze")
    lesson = again.save()
    assert lesson.id == first.id and [task.id for task in lesson.tasks] == ["a-long-way", "no-maze-yet"]


def test_a_copy_of_the_course_is_the_same_but_for_its_id(user):
    teacher = Teacher(user)
    user.do("edit_lesson")
    teacher.editor.banner.button.click()
    for at in range(len(course.load().tasks)):
        user.find("draft_tasks").setCurrentRow(at)
        assert "Nobody" not in teacher.banner
    lesson = teacher.save()
    assert lesson.tasks == course.load().tasks and lesson.id not in ("", course.load().id)


def test_any_edits_can_be_journalled_and_undone(teacher, user):
    rng, document = random.Random(1), teacher.editor.document
    first, steps = document.lesson, len(document.past)
    opening = ("", "add_generated", "change_maze", "choose_fresh_mazes")  # These open another window.
    for _ in range(300):
        buttons = teacher.editor.centralWidget().findChildren(QAbstractButton)
        usable = [each for each in buttons if each.objectName() not in opening]
        user.find("task_tabs").setCurrentIndex(rng.randrange(6))
        rng.choice([each for each in usable if each.isVisible()]).click()
        if user.dialog():
            user.answer("OK")
        user.qtbot.keyClicks(user.find(rng.choice(["task_title_field", "task_starter"])), rng.choice("a ?"))
        assert lesson_file.parse(lesson_file.write(document.lesson), draft=True) == document.lesson
    user.do(*["draft_undo"] * (len(document.past) - steps))
    assert document.lesson == first and teacher.items() == ["1. A long way"]


def test_a_new_name_makes_a_new_lesson_but_a_new_folder_does_not(teacher, user):
    def save_as(name):
        teacher.path = user.folder / name
        teacher.path.parent.mkdir(exist_ok=True)
        user.will_pick(teacher.path)
        user.do("draft_save_as")
        return lesson_file.load(teacher.path).id

    first = teacher.save().id
    assert save_as("unit.lesson") == save_as("for pupils/unit.lesson") == first
    second = save_as("next term.lesson")
    assert second != first and "a lesson of its own" in teacher.banner
    user.do("draft_undo", "draft_redo")
    assert teacher.save().id == second
    assert save_as("unit.lesson") == first


def test_a_lesson_with_no_id_keeps_its_pupils_through_a_new_title(teacher, user):
    teacher.path.write_bytes(lesson_file.write(replace(teacher.save(), id="")))
    Progress(lesson_file.load(teacher.path), "Ada", user.folder).save()
    user.do("draft_open")
    teacher.type("lesson_title_field", "Renamed")
    assert pupils(user.folder, teacher.save()) == ["Ada"]
