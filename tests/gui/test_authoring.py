"""A teacher writes a lesson in the window."""

import json

import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication, QWidget
from support import cli, maze_from
from teacher import CORRIDOR, Teacher

from mazegui import generators
from mazegui.lessons import lesson_file, solutions
from mazegui.lessons.lesson import FreshMazes, Rules

BLOCKED = maze_from("S.#.G")
CTRL = Qt.KeyboardModifier.ControlModifier


@pytest.fixture
def teacher(user):
    return Teacher(user).begin()


def test_the_editor_is_built_on_first_use(user):
    user.window.offer_recovery()
    assert not user.window.findChild(QWidget, "lesson_editor")


def test_every_field_reaches_the_file(teacher, user):
    user.window.script.new("move_forward()\n")
    teacher.type("task_text_field", "Reach the **flag**.")
    assert user.find("task_preview").toPlainText().strip() == "Reach the flag."
    teacher.click("add_hint", "add_hint", "add_hint", "add_hint", "take_script", "has_max_moves", "shortest")
    for number, hint in enumerate(("Gone", "Count", "Loop"), 1):
        teacher.type(f"hint_field_{number}", hint)
    teacher.click("remove_hint_1", "has_max_statements", "has_commands", "allow_turn_left", "allow_go_back")
    teacher.click("no_counting")
    teacher.type("max_moves", "12")
    teacher.type("task_points", "2.5")
    user.qtbot.keyClicks(user.find("task_editor"), "B")
    lesson = teacher.save()
    (task,) = lesson.tasks
    assert (lesson.title, task.id, task.title) == ("Unit one", "a-long-way", "A long way")
    assert (task.text, task.hints, task.starter) == (
        "Reach the **flag**.",
        ("Count", "Loop"),
        "move_forward()\n",
    )
    assert (task.mazes, task.points, task.editor) == ((CORRIDOR,), 2.5, "blocks")
    assert task.rules == Rules(6, 12, True, task.rules.commands, no_counting=True)
    assert {"go_back", "turn_left", "turn_right"} & set(task.rules.commands) == {"go_back", "turn_right"}


def test_tasks_are_added_copied_ordered_and_removed_with_undo(teacher, user):
    teacher.add_task("Turn")
    teacher.click("task_up", "duplicate_task", "task_down")
    assert teacher.items() == ["1. Turn", "2. A long way", "3. Turn"]
    teacher.click("remove_task", "remove_task", "remove_task")
    assert teacher.items() == ["1. Untitled"]
    user.do(*["draft_undo"] * 4, "draft_redo")
    assert [task.id for task in teacher.save().tasks] == ["turn", "a-long-way", "turn-2"]


def test_undo_in_a_field_takes_back_a_word_and_then_what_came_before(teacher, user):
    teacher.type("task_text_field", "Go on")
    field = user.find("task_text_field")
    user.qtbot.keyClick(field, Qt.Key.Key_Z, CTRL)
    assert field.toPlainText() == "Go"
    for _ in range(2):
        user.qtbot.keyClick(field, Qt.Key.Key_Z, CTRL)
    assert not field.toPlainText() and not teacher.items("draft_mazes")


def test_several_seeds_are_generated_and_mazes_are_replaced_and_removed(teacher, user):
    for _ in range(2):
        teacher.click("add_generated")
        user.find("maze_count").setValue(2)
        user.press("Add to the task")
    user.open(other := maze_from("S.G"), "other.maze")
    teacher.click("replace_maze")
    user.find("draft_mazes").setCurrentRow(0)
    teacher.click("remove_maze")
    one, two, _, four = (generators.generate("backtracker", 9, 11, seed=seed) for seed in range(1, 5))
    assert teacher.save().tasks[0].mazes == (one, two, other, four)
    assert teacher.items("draft_mazes")[2] == "3 (2 moves)"
    assert not user.find("draft_mazes").item(2).icon().isNull()


def test_a_maze_with_no_goal_is_not_added(teacher, user):
    user.open(CORRIDOR.but(goals=()))
    teacher.click("add_open_maze")
    assert "Place a goal" in user.answer("OK") and len(teacher.items("draft_mazes")) == 1


def test_a_maze_is_changed_in_the_main_window_and_goes_back_to_its_own_task(teacher, user):
    user.open(maze_from("S./.G"), "other.maze")
    teacher.click("change_maze")
    assert user.maze == CORRIDOR and not teacher.editor.isVisible()
    user.click(0, 2)
    user.do("edit_lesson")
    teacher.add_task("Second")
    teacher.click("task_up", "back_to_editor")
    assert teacher.editor.isVisible() and teacher.save().tasks[1].mazes == (BLOCKED,)
    assert not user.window.isWindowModified()


def test_another_maze_opened_meanwhile_does_not_go_into_the_lesson(teacher, user):
    teacher.click("change_maze")
    user.open(BLOCKED, "other.maze")
    assert user.find("back_to_editor").text() == "Back to the lesson editor"
    teacher.click("back_to_editor")
    assert teacher.save().tasks[0].mazes == (CORRIDOR,)


def test_a_task_that_nobody_can_pass_is_warned_of(teacher, user):
    teacher.click("has_max_moves")
    user.find("max_moves").setValue(4)
    assert "Nobody" not in teacher.banner and not user.find("draft_tasks").item(0).toolTip()
    user.find("max_moves").setValue(3)
    assert "maze 1 needs 4 moves, and the rules allow 3" in teacher.banner
    assert user.find("draft_tasks").item(0).toolTip()
    teacher.click("has_max_moves", "has_commands", "allow_move_forward")
    assert "none of the allowed commands moves" in teacher.banner
    user.open(maze_from("/".join(["S" + "." * 199, *["#" * 200] * 150, "G" + "." * 199])))
    teacher.click("add_open_maze")
    user.wait(lambda: "maze 2 has no route" in teacher.banner)


def test_a_trial_opens_at_the_task_on_show_and_comes_back(teacher, user):
    teacher.click("add_task")
    user.do("draft_try")
    assert "Add a maze" in user.answer("OK")
    teacher.add_task("Third")
    user.do("draft_try")
    (player,) = (each for each in QApplication.topLevelWidgets() if each.isVisible())
    assert player.objectName() == "player" and player.task.title == "Third"
    player.close()
    assert teacher.editor.isVisible() and len(teacher.items()) == 3


def test_the_newer_rules_and_what_is_on_offer_reach_the_file(teacher, user):
    teacher.click("stop_on_goal", "has_max_visits", "use_else", "use_go_back", "list_names")
    teacher.click("offer_tab_python", "offer_block_repeat", "offer_coordinates", "choose_fresh_mazes")
    dialog = user.dialog()
    dialog.findChild(QWidget, "rows").setValue(4000)
    dialog.findChild(QWidget, "maze_count").setValue(2)
    dialog.accept()
    lesson = teacher.save()
    (task,) = lesson.tasks
    assert not lesson.list_names
    assert (task.editor, task.editors, task.coordinates) == ("drive", ("drive", "blocks"), True)
    assert task.rules == Rules(
        stop_on_goal=True,
        max_visits=4,
        must_use=("else", "go_back"),
        fresh_mazes=FreshMazes(count=2, rows=lesson_file.MOST_FRESH_SIDE),
        blocks=("until_goal", "while", "if", "elif", "else"),
    )


def test_a_solution_from_a_trial_is_kept_apart_and_checked_after_each_revision(teacher, user):
    source = "for my_secret in range(9):\n    move_forward()\n"

    def banner_says(words):
        user.qtbot.waitUntil(lambda: words in teacher.banner, timeout=60_000)

    user.do("draft_try")
    (player,) = (each for each in QApplication.topLevelWidgets() if each.isVisible())
    player.passed.emit(player.task, source)
    player.close()
    banner_says("Your solution passes")
    lesson = teacher.save()
    assert b"my_secret" not in teacher.path.read_bytes()
    assert solutions.load(lesson.identity) == {"a-long-way": source}

    teacher.editor.document.clear()
    teacher.editor.document.open_file(teacher.path)
    assert user.find("task_solution").toPlainText() == source
    teacher.click("stop_on_goal")
    banner_says("Your solution does not pass. Walked into the edge")
    teacher.add_task("Another")
    teacher.save()
    assert teacher.banner.startswith("Saved unit.lesson, but task 1 needs your attention. Your solution does")
    user.find("draft_tasks").setCurrentRow(0)
    user.find("task_solution").setPlainText(source.replace("9", "4"))
    banner_says("Your solution passes")
    assert "range(4)" in solutions.load(lesson.identity)["a-long-way"]
    teacher.save()
    assert teacher.banner == "Saved unit.lesson. Give this file to your pupils."


def test_the_editor_follows_the_language(teacher, user):
    user.do("language_zh_TW")
    assert user.find("task_tabs").tabText(3) == "規則" and user.find("add_task").text() == "新增題目"
    assert teacher.save().title == "Unit one"


def test_a_lesson_made_here_tells_a_loop_from_counted_steps_when_it_is_marked(teacher, user):
    user.open(maze_from("S......G"))
    teacher.click("add_open_maze")
    teacher.save()
    for pupil, answer in {
        "counts": "move_forward()\n" * 4,
        "loops": "while not_done(): move_forward()",
    }.items():
        (folder := user.folder / "class" / pupil).mkdir(parents=True)
        (folder / "a-long-way.py").write_text(answer)
    lines = cli("mark", teacher.path, user.folder / "class", "--json").stdout.splitlines()
    assert {each["pupil"]: each["points"] for each in map(json.loads, lines)} == {"counts": 0, "loops": 1}
