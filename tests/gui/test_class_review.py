"""A teacher goes through a class in the window: roster, tasks, marks, comments and feedback."""

import csv
import json
import shutil
import subprocess
import sys

import pytest
from class_lists import BY_ROTE, LESSON, WALK, click, give, shown, start
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog, QLabel, QPushButton

from mazegui.gui.marking.class_dialogs import AssignDialog
from mazegui.gui.marking.replay import Replay


def press(window, text):
    """The button may be in a dialog of the window."""
    buttons = window.findChildren(QPushButton)
    next(each for each in buttons if each.text() == text and each.isVisible()).click()


def accept(window):
    next(each for each in window.findChildren(QDialog) if each.isVisible()).ok.click()


def finish(user, window):
    user.wait(lambda: window.start.isEnabled())


def choose(user, row, col):
    table = user.find("class_list")
    table.setCurrentIndex(table.model().index(row, col))


def override(user, points, comment, panel="remark"):
    user.find(f"{panel}_overrides").click()
    user.find(f"{panel}_points").setValue(points)
    user.qtbot.keyClicks(user.find(f"{panel}_comment"), comment)


def by_command(folder):
    command = [sys.executable, "-m", "mazegui", "mark", str(LESSON), str(folder), "--json"]
    printed = subprocess.run(command, capture_output=True, check=True).stdout
    return {each["pupil"]: each for each in map(json.loads, printed.splitlines())}


@pytest.fixture
def folder(tmp_path):
    give(tmp_path / "class", "a", "Amy", corridor=BY_ROTE)
    give(tmp_path / "class", "b", "Bo", bend="x = 1\n")
    give(tmp_path / "class", "c", "Tiger", corridor=WALK)
    return tmp_path / "class"


@pytest.fixture
def window(user, folder):
    window = start(user, folder)
    finish(user, window)
    return window


def test_an_override_is_saved_at_once_and_waits_when_the_answer_changes(user, window, folder):
    choose(user, 0, 0)
    override(user, 1.5, "Use a while loop.")
    assert shown(user)["Amy"] == ["✎ 1.5 *", "—", "1.5 / 3"]
    amy = by_command(folder)["Amy"]
    assert amy["points"] == 1.5
    assert amy["tasks"]["corridor"]["comment"] == "Use a while loop."

    give(folder, "a", "Amy", corridor=WALK)
    press(window, "Mark")
    finish(user, window)
    assert shown(user)["Amy"] == ["✓ 2 ⚠", "—", "2 / 3"]
    choose(user, 0, 0)
    assert user.find("remark_comment").toPlainText() == "Use a while loop."
    assert user.find("remark_comment").isReadOnly()
    user.find("remark_apply").click()
    assert shown(user)["Amy"] == ["✎ 1.5 *", "—", "1.5 / 3"]
    user.find("remark_overrides").click()
    assert shown(user)["Amy"] == ["✓ 2 *", "—", "2 / 3"]


def test_an_override_begins_at_the_mark_that_came_in_meanwhile(user, folder):
    window = start(user, folder)
    choose(user, 2, 0)
    finish(user, window)
    user.find("remark_overrides").click()
    assert shown(user)["Tiger"][0] == "✎ 2"


def test_a_roster_an_assignment_and_the_tasks_carry_over_to_a_zip(user, window, folder, tmp_path):
    press(window, "Roster…")
    user.find("roster_text").setPlainText("01\tCy\n02\tAmy\n03\tBo\n04\tDee\n")
    accept(window)
    finish(user, window)
    assert list(shown(user)) == ["01 Cy (no work)", "02 Amy", "03 Bo", "04 Dee (no work)"]
    assert "Tiger" in user.find("class_problems").toPlainText()
    user.find("assign_work").click()
    user.find("owner_0").setCurrentText("01 Cy (no work)")
    accept(window)
    finish(user, window)
    assert shown(user)["01 Cy"] == ["✓ 2", "—", "2 / 3"]
    press(window, "Tasks…")
    user.find("marked_tasks").item(1).setCheckState(Qt.CheckState.Unchecked)
    accept(window)
    finish(user, window)
    choose(user, 0, 1)
    user.qtbot.keyClicks(user.find("remark_comment"), "Use your own name.")

    user.will_pick(shutil.make_archive(str(tmp_path / "Loops (1)"), "zip", folder))
    press(window, "Zip…")
    press(window, "Mark")
    finish(user, window)
    user.find("with_reasons").click()
    user.will_pick(tmp_path / "marks.csv")
    press(window, "Export CSV…")
    first = next(csv.DictReader((tmp_path / "marks.csv").read_text("utf-8-sig").splitlines()))
    assert [first[key] for key in ("Pupil", "Total", "Out of")] == ["Cy", "2", "2"]
    assert first["Comment"] == "Use your own name."
    user.will_pick(tmp_path / "feedback")
    press(window, "Feedback…")
    assert (tmp_path / "feedback" / "01 Cy - Loops.pdf").read_bytes().startswith(b"%PDF")
    assert by_command(folder)["Cy"]["points"] == 2


def test_a_replay_shows_blocks_and_goes_on_to_the_next_pupil_with_an_answer(user, window):
    click(user, 0, 0)
    replay = user.dialog(Replay)
    assert replay.answer.sheet.isVisible()
    assert replay.answer.sheet.stack.blocks[0].count == 2
    override(user, 1, "One maze of two.", panel="replay_remark")
    user.find("next_pupil").click()
    assert replay.windowTitle().startswith("Tiger's answer")
    assert replay.workspace.controller.program.source == WALK
    assert user.find("replay_remark_comment").toPlainText() == ""
    assert not user.find("next_pupil").isEnabled()
    user.find("previous_pupil").click()
    replay.reject()
    assert user.find("remark_comment").toPlainText() == "One maze of two."
    assert [row[0] for row in shown(user).values()] == ["✎ 1 *", "—", "✓ 2"]
    click(user, 1, 1)
    assert user.dialog(Replay).code.isVisible()


def test_work_that_cannot_be_saved_is_held_and_closing_asks(user, window, folder, home):
    (home / "marks").write_text("A file is in the way.")
    choose(user, 0, 0)
    override(user, 1, "Hm")
    assert "not saved" in user.find("remark_problem").text()
    user.window.close()
    assert user.window.isVisible()
    assert "not saved" in user.answer("Cancel")
    press(window, "Mark")
    (home / "marks").unlink()
    user.answer("Try again")
    finish(user, window)
    assert shown(user)["Amy"][0] == "✎ 1 *"


def test_identical_answers_are_pointed_out(user, tmp_path):
    copied = "".join(f"step_{number} = {number}\n" for number in range(5))
    for name in ("Amy", "Bo"):
        give(tmp_path / "class", name, name, corridor=WALK, bend=copied)
    finish(user, start(user, tmp_path / "class"))
    assert shown(user)["Amy"] == ["✓ 2", "✗ =", "2 / 3"]
    assert user.find("same_answers").toPlainText() == "2. 轉彎 — the same answer: Amy, Bo"


def test_what_is_said_of_one_mark_goes_when_another_is_chosen(user, window):
    hint = user.find("results_hint")
    legend = hint.text()
    click(user, 0, 1)
    assert hint.text().startswith("Amy, ")
    choose(user, 2, 0)
    assert hint.text() == legend


def test_assigned_work_keeps_its_name_and_its_owner_while_it_is_away(user, window, folder, tmp_path):
    def reopen():
        press(window, "Mark")
        finish(user, window)
        user.find("assign_work").click()
        return [each.text() for each in user.dialog(AssignDialog).findChildren(QLabel)]

    (folder / "corridor.py").write_text(WALK)
    press(window, "Roster…")
    user.find("roster_text").setPlainText("Amy\nBo\nCy\nDee\n")
    accept(window)
    finish(user, window)
    user.find("assign_work").click()
    user.find("owner_0").setCurrentText("Cy (no work)")
    user.find("owner_1").setCurrentText("Dee (no work)")
    accept(window)
    finish(user, window)
    (folder / "corridor.py").rename(tmp_path / "away.py")
    assert reopen() == ["Tiger (c.handin)"]
    accept(window)
    finish(user, window)
    (tmp_path / "away.py").rename(folder / "corridor.py")
    assert reopen() == ["corridor.py", "Tiger (c.handin)"]
    assert shown(user)["Cy"][0] == "✓ 2"


def test_another_folder_puts_the_old_class_away(user, window, tmp_path):
    give(tmp_path / "other", "z", "Zed", corridor=WALK)
    user.will_pick(tmp_path / "other")
    press(window, "Folder of work…")
    assert user.find("introduction").isVisible()
    assert not user.find("class_list").isVisible()
    outputs = {"Copy all", "Export CSV…", "Feedback…"}
    assert not outputs & {each.text() for each in window.findChildren(QPushButton) if each.isEnabled()}
    press(window, "Mark")
    finish(user, window)
    assert user.find("class_list").isVisible()
    assert list(shown(user)) == ["Zed"]


def test_a_presented_replay_has_no_cross_on_its_maze(user, window):
    click(user, 0, 0)
    replay = user.dialog(Replay)
    mazes = user.find("task_maze")
    failed = mazes.currentText()
    assert failed.endswith(" ✗")
    replay.commands["action_present"].trigger()
    assert mazes.currentText() == failed.removesuffix(" ✗")
    replay.commands["action_present"].trigger()
    assert mazes.currentText() == failed
