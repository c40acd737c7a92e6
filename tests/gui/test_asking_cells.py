"""During a run, a click asks what happened to its cell, and drawing takes one deliberate move."""

import pytest
from driver import ENDLESS, LEFT, RIGHT
from pupil import begin
from PySide6.QtCore import QRect, QSize, Qt
from support import maze_from

from mazegui.gui.asking.placing import place_card

FORK = "#######/#S...G#/#.#####/#.#####/#######"
BLIND_TO_THE_EAST = """grid = [
    [0, 0, 0, 0],
    [0, 1, 1, 0],
    [0, 0, 0, 0],
]
goal = (2, 3)
todo, seen = [(0, 0)], {(0, 0)}
while todo:
    r, c = todo.pop(0)
    if (r, c) == goal:
        print("found")
        break
    for nr, nc in ((r + 1, c), (r, c + 1), (r - 1, c), (r, c - 1)):
        if 0 <= nr < 3 and 0 <= nc < 3 and grid[nr][nc] == 0 and (nr, nc) not in seen:
            seen.add((nr, nc))
            todo.append((nr, nc))
else:
    print("no path")
"""
DIVE = """grid = [[0, 0, 0, 0], [0, 1, 1, 1], [0, 0, 0, 0]]
seen = set()
def dive(r, c):
    if not (0 <= r < 3 and 0 <= c < 4) or (r, c) in seen:
        return False
    if grid[r][c] == 1:
        return False
    seen.add((r, c))
    return (r, c) == (2, 3) or dive(r, c + 1) or dive(r + 1, c)
print(dive(0, 0))
"""


@pytest.fixture
def ran(user):
    user.open(maze_from(FORK))
    user.choose("left-hand")
    user.finish()
    return user


@pytest.fixture
def watched(user):
    (user.folder / "search.py").write_text(BLIND_TO_THE_EAST)
    assert user.window.open_file(user.folder / "search.py")
    user.finish()
    return user


def rows(user):
    model = user.find("cell_history").model()
    return [tuple(model.index(row, col).data() for col in range(3)) for row in range(model.rowCount())]


def follow_link(user, row):
    view = user.find("cell_history")
    user.qtbot.mouseClick(view.viewport(), LEFT, pos=view.visualRect(view.model().index(row, 0)).center())


def press(user, key, keys=Qt.KeyboardModifier.NoModifier):
    user.qtbot.keyClick(user.window.focusWidget(), key, keys)


def test_a_click_lists_the_steps_of_a_cell_and_each_leads_to_its_step(ran):
    size = ran.canvas.size()
    ran.click(1, 3)
    assert ran.find("cell_title").text() == "(1, 3) floor"
    assert [row[:2] for row in rows(ran)] == [
        ("step 2", "Sensed from (1, 2): open"),
        ("step 2", "Moved to (1, 3)"),
    ]
    assert "Entered once (line " in ran.find("cell_summary").text()
    follow_link(ran, 1)
    assert ran.controller.step == 2
    assert ran.find("cell_card").isVisible()
    assert ran.canvas.size() == size


def test_no_stray_click_drag_or_key_edits_during_a_run(ran):
    run = ran.controller.run
    ran.click(1, 3)
    ran.click(2, 2, RIGHT)
    ran.drag((1, 1), (2, 1), (3, 1))
    press(ran, Qt.Key.Key_Right, Qt.KeyboardModifier.ShiftModifier)
    press(ran, Qt.Key.Key_Backspace)
    ran.qtbot.mouseClick(ran.find("cell_summary"), LEFT)
    assert ran.maze == maze_from(FORK)
    assert ran.controller.run is run
    assert not ran.action("tool_wall").isChecked()


@pytest.mark.parametrize("move", ["the card's button", "tool_wall", "reset"])
def test_one_move_goes_back_to_drawing(ran, move):
    ran.click(1, 3)
    if ran.action(move):
        ran.do(move)
    else:
        ran.qtbot.mouseClick(ran.find("cell_draw"), LEFT)
    assert ran.action("tool_wall").isChecked()
    assert not ran.sees("cell_card")
    ran.click(1, 3)
    ran.click(1, 4)
    assert ran.maze.is_wall((1, 3))
    assert ran.maze.is_wall((1, 4))


def test_stepping_puts_the_tool_down_again(ran):
    ran.do("tool_erase", "step_back")
    ran.click(2, 2)
    assert ran.maze == maze_from(FORK)
    ran.do("reset")
    assert ran.action("tool_erase").isChecked()


def test_a_live_preview_is_drawn_on_until_play(ran):
    ran.do("show_preview")
    ran.click(3, 1)
    ran.click(2, 1)
    assert ran.maze.is_wall((2, 1))
    assert ran.controller.run
    ran.do("play")
    ran.click(2, 1)
    assert ran.maze.is_wall((2, 1))


def test_the_keyboard_asks_follows_a_link_and_comes_back(ran):
    ran.canvas.setFocus()
    for key in (Qt.Key.Key_Right, Qt.Key.Key_Return, Qt.Key.Key_Down, Qt.Key.Key_Return):
        press(ran, key)
    assert ran.find("cell_title").text() == "(1, 2) floor"
    assert ran.controller.step == 1
    press(ran, Qt.Key.Key_Escape)
    assert not ran.sees("cell_card")
    assert ran.canvas.hasFocus()


def test_a_cell_that_the_robot_passed_says_so(ran):
    ran.click(2, 1)
    assert "At (1, 1) the robot left without sensing this way" in ran.find("cell_reason").text()
    ran.qtbot.mouseClick(ran.find("cell_show_reason"), LEFT)
    assert ran.controller.step == 1


def test_a_presentation_is_asked_and_not_edited(user):
    user.open(maze_from(FORK))
    user.do("present")
    user.click(1, 3)
    assert user.maze == maze_from(FORK)
    assert "Press Play" in user.find("cell_summary").text()
    press(user, Qt.Key.Key_Escape)
    assert not user.sees("cell_card")
    assert user.action("present").isChecked()
    user.do("step", "reset")
    user.click(1, 3)
    assert user.maze == maze_from(FORK) and not user.find("cell_draw").isVisible()
    user.do("present")
    user.click(1, 3)
    assert user.maze.is_wall((1, 3))


def test_in_a_lesson_a_click_asks_and_a_drag_pans(user):
    pupil = begin(user)
    pupil.write("move_forward()\n")
    pupil.finish()
    maze = pupil.maze
    before = pupil.at(0, 0)
    pupil.drag((0, 0), (0, 1))
    assert pupil.at(0, 0) != before
    assert not pupil.sees("cell_card")
    pupil.click(*maze.start)
    assert rows(pupil)[0][0] == "step 0"
    assert not pupil.find("cell_draw").isVisible()
    assert pupil.maze == maze


def test_a_watched_cell_is_read_queued_and_taken_by_its_lines(watched):
    watched.click(0, 1)
    assert watched.window.script.content == BLIND_TO_THE_EAST
    assert watched.find("cell_summary").text().splitlines() == [
        "Read 2 times (line 14)",
        "Queued once (line 16)",
        "Added once (line 15)",
        "Taken out once (line 9)",
    ]


def test_a_watched_cell_that_was_never_entered_names_the_test_that_failed(watched):
    watched.click(0, 3)
    watched.wait(lambda: "Looking" not in watched.find("cell_reason").text())
    assert "and nc < 3 was false" in watched.find("cell_reason").text()
    watched.qtbot.mouseClick(watched.find("cell_show_reason"), LEFT)
    assert watched.controller.marked_line[0].line == 14


def test_a_call_that_was_sent_back_names_its_guard(user):
    (user.folder / "dive.py").write_text(DIVE)
    assert user.window.open_file(user.folder / "dive.py")
    user.finish()
    user.click(1, 1)
    user.wait(lambda: "grid[r][c]" in user.find("cell_reason").text())


def test_a_run_that_is_still_recorded_is_asked_again_when_it_ends(user):
    user.open(maze_from(FORK))
    (user.folder / "spin.py").write_text(ENDLESS)
    user.window.open_file(user.folder / "spin.py")
    user.do("play")
    user.wait(lambda: user.controller.steps)
    user.click(1, 2)
    assert "Up to step" in user.find("cell_summary").text()
    assert not user.find("cell_reason").isVisible()
    user.do("stop")
    user.wait(lambda: "never entered" in user.find("cell_reason").text())


def test_a_tool_stays_in_hand_while_the_cursor_follows_a_recording(user):
    user.open(maze_from(FORK))
    (user.folder / "spin.py").write_text(ENDLESS)
    user.window.open_file(user.folder / "spin.py")
    user.do("to_end")
    assert not user.action("tool_wall").isChecked()
    user.do("tool_wall")
    user.wait(lambda: user.controller.step > 1)
    user.click(1, 3)
    assert user.maze.is_wall((1, 3))


@pytest.mark.parametrize("side", [3, 40, 150])
def test_the_card_stays_on_the_canvas_and_off_its_cell(side):
    canvas = QRect(0, 0, 420, 300)
    for x in range(0, canvas.width(), 37):
        for y in range(0, canvas.height(), 37):
            cell = QRect(x, y, side, side)
            card = place_card(QSize(320, 260), canvas, canvas, cell)
            assert canvas.contains(card)
            assert not card.intersects(cell)
