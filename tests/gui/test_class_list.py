import csv
import time

import pytest
from class_lists import BY_ROTE, LESSON, WALK, click, give, shown, start
from driver import ENDLESS
from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QProgressDialog

from mazegui.gui.marking import class_window
from mazegui.gui.marking.replay import Replay
from mazegui.lessons import course, lesson_file


@pytest.fixture
def marked(user, tmp_path):
    folder = tmp_path / "class"
    give(folder, "a", "007", corridor=WALK, bend=WALK)
    give(folder, "b", "=1+<b>", corridor=BY_ROTE)
    (folder / "damaged.handin").write_text("{")
    (folder / "小明").mkdir()
    window = start(user, folder)
    user.wait(lambda: window.start.isEnabled())
    return window


def test_each_pupil_has_a_row_and_each_problem_a_reason(user, marked):
    assert shown(user) == {
        "007": ["✓ 2", "✗", "2 / 3"],
        "=1+<b>": ["✗", "—", "0 / 3"],
        "damaged ⚠": ["?", "?", None],
        "小明 ⚠": ["?", "?", None],
    }
    problems = user.find("class_problems").toPlainText()
    assert "damaged: damaged.handin" in problems and "小明: The folder is empty." in problems
    hardest = user.find("hardest_tasks").toPlainText()
    assert (
        hardest.startswith("2. 轉彎 — 2 did not pass.") and "No answer (1)" in hardest and "\n" not in hardest
    )


def test_the_list_is_copied_and_exported_with_names_as_text(user, marked, tmp_path):
    user.find("class_list").sortByColumn(2, Qt.SortOrder.DescendingOrder)
    user.qtbot.keyClick(user.find("class_list"), "C", Qt.KeyboardModifier.ControlModifier)
    copied = QGuiApplication.clipboard().mimeData()
    rows = [line.split("\t") for line in copied.text().splitlines()]
    assert [row[1:4] for row in rows[1:3]] == [["", "", ""]] * 2
    assert rows[3:] == [["007", "2", "0", "2", "3", ""], ["'=1+<b>", "0", "—", "0", "3", ""]]
    assert '@">007</td><td>2</td>' in copied.html() and "<b>" not in copied.html()
    user.will_pick(tmp_path / "marks.csv")
    user.press("Export CSV…")
    assert sorted(csv.reader((tmp_path / "marks.csv").read_text("utf-8-sig").splitlines())) == sorted(rows)


def test_a_replay_answers_a_click_on_a_cell_and_esc_closes_only_the_card(user, marked):
    click(user, list(shown(user)).index("=1+<b>"), 0)
    replay = user.dialog(Replay)
    canvas = replay.workspace.canvas
    user.qtbot.mouseClick(canvas, Qt.MouseButton.LeftButton, pos=canvas.cell_center(*canvas.scene.maze.start))
    assert "Entered once" in user.find("cell_summary").text()
    user.qtbot.keyClick(canvas, Qt.Key.Key_Escape)
    assert not user.find("cell_card").isVisible()
    assert replay.isVisible()


def test_a_click_replays_the_failing_maze_and_leaves_the_open_work_alone(user, marked):
    before, mazes = user.maze, lesson_file.load(LESSON).tasks[0].mazes
    click(user, list(shown(user)).index("=1+<b>"), 0)
    replay = user.dialog(Replay)
    assert replay.windowTitle().startswith("=1+<b>'s answer") and replay.mark_banner.text.text().startswith(
        "Maze 2"
    )
    assert replay.code.toPlainText() == BY_ROTE and replay.code.isReadOnly()
    assert replay.workspace.controller.playing and replay.workspace.controller.run.maze == mazes[1]
    user.find("task_maze").setCurrentIndex(0)
    replay.commands["action_to_end"].trigger()
    user.wait(lambda: replay.workspace.controller.at_end)
    assert replay.workspace.banner.text.text().startswith("Reached") and user.maze is before
    replay.reject()
    click(user, list(shown(user)).index("小明 ⚠"), 0)
    assert not user.dialog(Replay) and "The folder is empty" in user.find("results_hint").text()


def test_the_marks_outlive_a_change_of_language(user, marked):
    before = shown(user)
    user.do("language_zh_TW")
    assert shown(user) == before and "資料夾" in user.find("class_problems").toPlainText()


def test_cancel_leaves_unknown_marks_blank(user, tmp_path):
    give(tmp_path / "class", "a", "Amy", bend=ENDLESS)
    window = start(user, tmp_path / "class")
    user.window.close()
    assert "still being marked" in user.answer("Cancel")
    user.press("Cancel")
    window.marking.join()
    assert shown(user) == {"Amy": ["—", None, None]} and "Stopped" in user.find("results_hint").text()


def test_a_folder_that_never_answers_can_be_cancelled(user, tmp_path, monkeypatch):
    wait_for = class_window.wait_for
    monkeypatch.setattr(
        class_window, "wait_for", lambda parent, text, *_: wait_for(parent, text, time.sleep, 600)
    )
    timer = QTimer(interval=20)
    timer.timeout.connect(lambda: user.dialog(QProgressDialog) and user.dialog(QProgressDialog).reject())
    timer.start()
    window = start(user, tmp_path)
    timer.stop()
    assert window.marking is None and window.start.isEnabled()


def test_the_course_is_offered(user, tmp_path):
    give(tmp_path / "class", "a", "Amy", course.ID, **{course.load().tasks[0].id: "move_forward()\n" * 3})
    window = start(user, tmp_path / "class", "The course")
    user.wait(lambda: window.start.isEnabled())
    assert shown(user) == {"Amy": ["✓ 1", "—", "—"]}


def test_a_folder_with_no_work_is_refused(user, tmp_path):
    start(user, tmp_path)
    assert "no hand-in files" in user.answer("OK") and user.find("introduction").isVisible()


def test_tasks_that_the_class_has_not_reached_do_not_bury_the_one_it_got_wrong(user, tmp_path):
    folder = tmp_path / "class"
    give(folder, "a", "A", course.ID, **{"three-moves": "move_forward()\n" * 3, "corner": "move_forward()\n"})
    give(folder, "b", "B", course.ID, **{"three-moves": "move_forward()\n" * 3, "corner": "move_forward(\n"})
    window = start(user, folder, "The course")
    user.wait(lambda: window.start.isEnabled())
    wrong, rest = user.find("hardest_tasks").toPlainText().splitlines()
    assert wrong.startswith("2. Round the corner — 2 did not pass.")
    assert rest.startswith("Most gave no answer to: 3. Whose left? · 4. Say it once")
    model = user.find("class_list").model()
    first, second = (model.index(row, 1).data(Qt.ItemDataRole.BackgroundRole) for row in range(2))
    assert first == second  # The same sign has the same colour.
    table = user.find("class_list")
    total = table.visualRect(model.index(0, model.columnCount() - 1))
    assert table.viewport().rect().contains(total)


def test_a_pupils_name_is_whole_in_the_title_of_the_replay(user, tmp_path):
    """Qt takes [*] out of a title, as the place for the mark of unsaved changes."""
    give(tmp_path / "class", "a", "Ada [*] L", corridor=WALK)
    window = start(user, tmp_path / "class")
    user.wait(lambda: window.start.isEnabled())
    click(user, 0, 0)
    assert user.dialog(Replay).windowHandle().title().startswith("Ada [∗] L's answer")


@pytest.mark.parametrize("language", ["en", "zh_TW"])
@pytest.mark.parametrize("answer", ["move_forward()\n", "move_forward()\n1 / 0\n"])
def test_a_replay_gives_the_reason_for_a_failure_once(user, tmp_path, answer, language):
    give(tmp_path / "class", "a", "Amy", corridor=answer)
    window = start(user, tmp_path / "class")
    user.wait(lambda: window.start.isEnabled())
    user.do(f"language_{language}")
    click(user, 0, 0)
    replay = user.dialog(Replay)
    controller = replay.workspace.controller
    replay.commands["action_to_end"].trigger()
    user.wait(lambda: controller.at_end)
    reason = str(controller.run.ending.message)
    assert reason in replay.mark_banner.text.text()
    assert reason not in replay.workspace.banner.text.text()
