"""A teacher presents on a projector: the main window, a lesson, a replay and Side by side."""

import pytest
from class_lists import BY_ROTE, WALK, click, give, start
from driver import LEFT, RIGHT
from pupil import FAR, LOOP, begin, corridor
from PySide6.QtCore import QMimeData, QPointF, Qt
from PySide6.QtGui import QDragEnterEvent, QDropEvent, QKeySequence
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QDialog, QDockWidget, QLabel, QWidget
from support import maze_from

from mazegui.gui.comparing.side_by_side import SideBySide
from mazegui.gui.marking.replay import Replay
from mazegui.gui.running.speeds import SPEEDS
from mazegui.lessons.lesson import Lesson, Task
from mazegui.locate import resource

STEPS = "move_forward()\nturn_left()\nturn_right()\nmove_forward()\n"
TYPING = ["X", "Return", "Backspace", "Del", "Tab", "X", "Return", "Shift+Right", "Backspace"]


def press(*keys):
    for key in keys:
        both = QKeySequence(key)[0]
        target = QApplication.focusWidget() or QApplication.activeWindow()
        QTest.keyClick(target, both.key(), both.keyboardModifiers())


def activate(user, window):
    window.activateWindow()
    user.wait(lambda: QApplication.activeWindow() is window)


def open_script(user, source, name="steps.py"):
    (user.folder / name).write_text(source)
    assert user.window.open_file(user.folder / name)


def drop(window, text):
    data = QMimeData()
    data.setText(text)
    middle = QPointF(window.rect().center())
    details = Qt.DropAction.CopyAction, data, LEFT, Qt.KeyboardModifier.NoModifier
    QApplication.sendEvent(window, QDragEnterEvent(middle.toPoint(), *details))
    QApplication.sendEvent(window, QDropEvent(middle, *details))


def words_in_sight(window):
    return " ".join(each.text() for each in window.findChildren(QLabel) if each.isVisible())


def parts_in_sight(window):
    QApplication.processEvents()
    parts = [each for each in window.findChildren(QWidget) if each.isVisible() and each.isEnabled()]
    return {each.objectName() for each in parts}


@pytest.fixture
def scripted(user):
    user.open(maze_from("S..G\n...."))
    open_script(user, STEPS)
    return user


def test_a_clicker_steps_through_large_code_that_stands_beside_the_maze(scripted):
    user = scripted
    press("PgDown")
    assert user.controller.run is None
    press("F11")
    code = user.find("presented_code")
    assert code.isVisible() and code.toPlainText() == STEPS
    assert code.fontMetrics().height() > 1.15 * user.find("editor").fontMetrics().height()
    moves = [("PgDown", 1), ("Right", 2), ("Down", 3), ("PgUp", 2), ("Left", 1), (".", 2), ("Up", 1)]
    for key, line in moves:
        press(key)
        user.wait(lambda line=line: code.marked_line == line)
    QApplication.processEvents()
    beside_code = user.canvas.width()
    press("C")
    user.wait(lambda: user.canvas.width() == user.window.width() > beside_code)
    assert not code.isVisible()
    user.find("presented_switch").click()
    assert code.isVisible()


def test_the_current_step_is_said_in_words_and_the_maze_holds_still(scripted):
    user = scripted
    press("F11")
    user.qtbot.wait(20)
    line = user.find("presented_step")
    place = user.canvas.geometry()
    assert line.isVisible() and not line.text()
    press("PgDown")
    user.wait(lambda: line.text() == "Moved to (0, 1)")
    press("PgDown")
    user.wait(lambda: line.text() == "Turned left")
    assert user.canvas.geometry() == place
    press("Esc")
    assert not line.isVisible()


def test_the_marked_line_stays_in_sight_among_long_lines(user):
    user.open(maze_from("S.G"))
    user.do("new_script")
    user.find("editor").replace_text(f"turn_left()  # {'and so on ' * 20}\n" * 40)
    press("F11")
    user.finish()
    code = user.find("presented_code")
    for step in (39, 3, 20):
        user.controller.seek(step)
        block = code.document().findBlockByNumber(step - 1)
        box = code.blockBoundingGeometry(block).translated(code.contentOffset())
        assert code.marked_line == step and 0 <= box.top() < code.viewport().height()
        assert len(code.extraSelections()) == block.layout().lineCount() > 1


def test_the_start_button_plays_and_pauses_and_only_then_ends(user):
    user.controller.set_speed(0)
    press("F11", "F5")
    assert user.controller.playing
    press("Esc")
    assert not user.controller.playing and user.window.isFullScreen()
    user.wait(lambda: not user.controller.recording)
    press("Shift+F5")
    assert user.controller.playing
    press("Space", "Space", "Esc")
    assert not user.window.isFullScreen()


def test_b_blanks_the_screen_unless_the_robot_can_go_on(user):
    user.open(maze_from("S.#G"))
    user.controller.set_speed(0)
    press("F11", "Space", "B")
    assert user.colours(user.window) == {"#000000"} and not user.controller.playing
    press("PgDown")
    assert len(user.colours(user.window)) > 1 and user.controller.step == 0
    press("B", "Esc")
    assert user.window.isFullScreen() and user.canvas.hasFocus()
    user.finish()
    assert user.action("go_on").isEnabled()
    press("B")
    assert user.controller.playing and not user.find("blank_screen").isVisible()


@pytest.mark.filterwarnings("ignore:.*QDragEnterEvent:DeprecationWarning")
def test_no_click_drag_key_or_drop_changes_the_maze_or_the_code(scripted):
    user = scripted
    user.click(1, 1)
    user.do("tool_select", "select_all")
    user.find("editor").setFocus()
    maze = user.maze
    QApplication.clipboard().setText("S#\n#G")
    press("F11")
    leaving = {"action_present", "action_end_presentation", "action_quit", "action_shortcuts", "action_save"}
    keys = [
        key.toString()
        for name, action in user.window.commands.items()
        for key in action.shortcuts()
        if name not in leaving and name != "action_go_on"
    ]
    assert {"W", "T", "Del", "Ctrl+Z", "Ctrl+V", "Ctrl+N"} < set(keys)
    press(*keys, *TYPING)
    user.action("tool_wall").trigger()
    user.do("reset", "fit")
    for button in (LEFT, RIGHT):
        user.click(1, 1, button)
        user.drag((0, 0), (1, 2), button=button)
    user.find("editor").setFocus()
    user.find("dock_program").show()
    press(*TYPING)
    drop(user.window, "S#\n#G")
    assert user.maze is maze and user.find("editor").toPlainText() == STEPS
    assert not user.dialog(QDialog)
    user.wait(lambda: not user.find("dock_program").isVisible())
    user.find("presented_end").click()
    drop(user.window, "S#\n#G")
    user.discard()
    assert user.maze.cols == 2


def test_a_program_s_own_maze_is_not_offered_for_taking(user):
    assert user.window.open_file(resource("programs", "division.py"))
    user.finish()
    assert user.window.banner.button.isVisible()
    press("F11")
    assert not user.window.banner.button.isVisible()


def test_leaving_brings_back_every_part_the_tool_the_focus_and_the_keys(scripted):
    user = scripted
    user.do("tool_terrain")
    user.find("dock_log").close()
    user.find("editor").setFocus()
    before = parts_in_sight(user.window)
    press("F11")
    assert not user.find("terrain_bar").isVisible()
    press("Esc")
    assert parts_in_sight(user.window) == before and user.find("editor").hasFocus()
    user.canvas.setFocus()
    press("W")
    user.click(1, 1)
    assert user.maze.is_wall((1, 1))


def test_quitting_while_presenting_stores_the_usual_layout(launch):
    def docks(user):
        QApplication.processEvents()
        found = user.window.findChildren(QDockWidget)
        return {each.objectName(): each.width() for each in found if each.isVisible()}

    first = launch()
    first.window.resize(780, 600)
    usual = docks(first)
    press("F11")
    first.window.close()
    second = launch()
    assert usual and docks(second) == usual
    assert second.window.size().toTuple() == (780, 600) and second.find("toolbar").isVisible()


def test_a_program_that_asks_is_answered_without_leaving(user):
    open_script(user, "input('How many? ')\n" + resource("programs", "breadth_first.py").read_text("utf-8"))
    press("F11", "End")
    user.wait(user.find("input_line").hasFocus)
    user.controller.set_speed(len(SPEEDS) - 1)  # The answer plays the run on.
    press("2", "Return", "End")
    user.wait(lambda: user.controller.at_end)
    assert user.controller.program.stdin == "2\n" and not user.find("dock_log").isVisible()
    press("Esc")
    assert user.find("dock_log").isAncestorOf(user.find("input_line"))


def test_a_lesson_presents_its_blocks_and_goes_on_to_the_next_task(user):
    in_blocks = Task("blocks", "In blocks", (corridor(3),), starter=LOOP, editor="blocks")
    pupil = begin(user, lesson=Lesson("Loops", (in_blocks, FAR), "loops"))
    activate(user, pupil.window)
    before = parts_in_sight(pupil.window)
    press("F11", "PgDown", "PgDown")
    sheet = pupil.find("presented_blocks")
    user.wait(lambda: sheet.marked is not None)
    assert pupil.window.isFullScreen() and sheet.isVisible() and len(sheet.stack.blocks) == 2
    assert not pupil.find("blocks").isVisible() and not pupil.find("task_text").isVisible()
    QTest.mouseClick(sheet, LEFT, pos=sheet.point_of(sheet.stack.rows[1]))
    press(*TYPING, "Home", "Esc")
    assert pupil.code == LOOP and parts_in_sight(pupil.window) == before

    press("F11", "Ctrl+PgDown", *TYPING, "Ctrl+/")
    assert "2. How far? Go on." in words_in_sight(pupil.window)
    assert pupil.find("presented_code").isVisible()
    assert pupil.code == pupil.find("presented_code").toPlainText() == FAR.starter


def test_a_presented_replay_names_no_pupil_and_gives_no_mark(user, tmp_path):
    give(tmp_path / "class", "a", "Amy", corridor=BY_ROTE)
    give(tmp_path / "class", "c", "Tiger", corridor=WALK)
    class_list = start(user, tmp_path / "class")
    user.wait(class_list.start.isEnabled)
    click(user, 0, 0)
    replay = user.dialog(Replay)
    activate(user, replay)
    assert "Amy" in words_in_sight(replay) and replay.mark_banner.isVisible()
    press("F11", "End")
    user.wait(lambda: replay.workspace.controller.at_end)
    assert replay.isFullScreen() and "given above" not in words_in_sight(replay)
    sheet = user.find("presented_blocks")
    first_answer = sheet.stack.blocks
    user.find("presented_next_pupil").click()
    assert sheet.isVisible() and sheet.stack.blocks != first_answer
    assert not any(name in words_in_sight(replay) for name in ("Amy", "Tiger"))
    assert not replay.mark_banner.isVisible() and not replay.remark.isVisible()
    press("Esc")
    assert replay.isVisible() and not replay.isFullScreen()
    assert "Tiger" in words_in_sight(replay) and replay.remark.isVisible()


def test_a_clicker_steps_side_by_side_and_chooses_no_other_navigator(user):
    user.do("side_by_side")
    beside = user.dialog(SideBySide)
    activate(user, beside)
    programs = beside.controller.programs
    press("F11")
    beside.panes[0].choice.setFocus()
    press("PgDown", "Down", "Right", "Right")
    user.wait(lambda: beside.controller.step == 4)
    press("Up", "Esc")
    assert beside.controller.step == 3 and beside.controller.programs == programs
    assert beside.isVisible() and not beside.isFullScreen()
