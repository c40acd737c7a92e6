"""Why? in the window, and the best route beside an answer."""

import numpy as np
import pytest
from driver import LEFT
from projects import CALL, PLAN, write_project
from PySide6.QtGui import QTextDocumentFragment
from PySide6.QtWidgets import QCheckBox, QLabel
from support import maze_from
from watched import BFS

from mazegui.core.causes import Symptom
from mazegui.gui.asking.cause_finder import CauseFinder
from mazegui.gui.common import theme
from mazegui.gui.common.sentence_label import SentenceLabel
from mazegui.gui.scripting.program_panel import ProgramPanel


def press(user, text):
    button = user.window.banner.second_button
    assert button.isVisible() and button.text() == text
    user.qtbot.mouseClick(button, LEFT)


def offers_why(user):
    button = user.window.banner.second_button
    return button.isVisible() and button.text() == "Why?"


def marked_text(view):
    return view.document().findBlockByNumber(view.marked_line - 1).text().strip()


def place_of_maze(user):
    user.qtbot.wait(1)  # A new height of the banner takes effect through the event loop.
    return user.canvas.mapTo(user.window, user.at(0, 0)), user.canvas.view.scale


def get_stuck(user):
    """Left first goes north and then east, into the dead end at (0, 1)."""
    user.open(maze_from("..#.\n.##.\nS..G"))
    user.finish()
    assert user.banner.startswith("Stuck at (0, 1)")


def test_why_shows_the_way_back_out_of_a_dead_end(user):
    get_stuck(user)
    verdict = user.banner
    place = place_of_maze(user)
    press(user, "Why?")
    assert "At (0, 1) it looked west, the way back. (0, 0) is no wall" in user.banner
    assert marked_text(user.find("source")) == "robot.avoid_visited()"
    first_look_back = next(int(step) for step, _what, why in user.log if "visited" in why)
    assert user.controller.step == first_look_back
    assert place_of_maze(user) == place
    lit = user.colour(0.3, -0.3)
    press(user, "Back")
    assert user.banner == verdict and user.controller.at_end
    assert user.colour(0.3, -0.3) != lit
    assert user.window.banner.button.text() == "Go on, backtracking"


@pytest.mark.parametrize("action", ["step", "step_back", "reset", "play", "to_end"])
def test_any_move_of_the_timeline_ends_the_explanation(user, action):
    get_stuck(user)
    press(user, "Why?")
    user.do(action)
    assert "avoid_visited" not in user.banner and user.canvas.scene.cause is None
    assert marked_text(user.find("source")) != "robot.avoid_visited()"


def test_a_run_that_reaches_the_goal_has_no_why(user):
    user.finish()
    assert user.window.banner.notice.mood == "good" and not offers_why(user)


def test_a_script_that_never_looks_is_not_said_to_have_looked(user):
    user.open(maze_from("G.S."))
    user.window.script.new("avoid_visited()\nmove_forward()\nwhile not_done():\n    turn_left()\n")
    user.finish()
    assert user.banner.startswith("Stuck") and not offers_why(user)


# Taken from the end of the queue, the cells lead east first, and so the long way round.
RING = "maze = [[1] * 6, [1, 0, 0, 0, 0, 1], [1, 0, 1, 1, 0, 1], [1, 0, 0, 0, 0, 1], [1] * 6]\n"
SHORT_WAY = RING + BFS + "print(search(maze, (1, 1), (3, 1)))\n"
LONG_WAY = SHORT_WAY.replace("popleft", "pop")


def watch(user, source):
    user.window.script.new(source)
    user.finish()


def best_route_box(user):
    boxes = user.find("legend").findChildren(QCheckBox)
    return next((box for box in boxes if box.text() == "A shortest route"), None)


def test_a_shortest_route_is_drawn_beside_a_longer_answer_until_it_is_hidden(user):
    watch(user, LONG_WAY)
    assert "8 moves, where the shortest takes 2" in user.banner
    assert user.colour(2, 1) == theme.current().start
    assert user.colour(1, 3) != theme.current().start
    best_route_box(user).click()
    assert user.colour(2, 1) != theme.current().start


def test_an_answer_that_is_as_short_as_can_be_stands_alone(user):
    watch(user, SHORT_WAY)
    assert user.window.banner.notice.mood == "good"
    assert best_route_box(user) is None and not offers_why(user)


DROPS_ITS_RESULT = """\
def find(maze, cell, goal, way=[]):
    way.append(cell)
    if cell == goal:
        return way
    r, c = cell
    for near in (r + 1, c), (r, c + 1), (r - 1, c), (r, c - 1):
        if maze[near[0]][near[1]] == 0 and near not in way:
            find(maze, near, goal, way)
"""


def watch_a_faulty_module(user, folder):
    files = {"main.py": "from search import find\n" + PLAN + CALL, "search.py": DROPS_ITS_RESULT}
    assert user.window.open_file(write_project(folder, files))
    user.finish()
    assert user.window.banner.notice.mood == "bad"


def test_why_marks_the_line_in_the_module_that_is_to_blame(user, tmp_path):
    watch_a_faulty_module(user, tmp_path)
    place = place_of_maze(user)
    press(user, "Why?")
    user.wait(lambda: user.banner.startswith("search.py, line 8: "))
    view = user.window.findChild(ProgramPanel).view
    assert view.isVisible() and marked_text(view) == "find(maze, near, goal, way)"
    assert user.canvas.scene.cause.cell == (2, 3) and not user.controller.at_end
    assert place_of_maze(user) == place


@pytest.mark.parametrize("way_out", ["Cancel", "step_back", "reset"])
def test_an_answer_that_is_no_longer_wanted_moves_nothing(user, tmp_path, way_out):
    watch_a_faulty_module(user, tmp_path)
    press(user, "Why?")
    assert user.banner == "Looking for the cause…"
    if way_out == "Cancel":
        press(user, way_out)
    else:
        user.do(way_out)
    assert not any(finder.busy for finder in user.window.findChildren(CauseFinder))
    assert user.controller.cause is None
    assert offers_why(user) == (way_out == "Cancel")


def test_where_no_cause_can_be_shown_the_verdict_stays_and_says_so(user):
    watch(user, SHORT_WAY + "print(1 / 0)\n")
    verdict = user.banner
    press(user, "Why?")
    user.wait(lambda: user.banner == f"{verdict} No single cause can be shown.")
    assert user.controller.at_end and not offers_why(user)


def test_a_built_in_search_that_goes_the_long_way_has_a_why(user):
    user.choose("greedy")
    user.open(maze_from("S..G\n....").but(costs=np.array([[1, 9, 9, 1], [1, 1, 1, 1]], np.uint8)))
    user.finish()
    press(user, "Why?")
    user.wait(lambda: user.controller.cause)
    assert user.controller.cause.symptom is Symptom.LONGER_ROUTE
    assert user.find("source").marked_line == user.controller.cause.line.line


def test_quoted_code_loses_its_backticks_and_is_never_read_as_markup(qtbot):
    label = SentenceLabel()
    qtbot.addWidget(label)
    label.set_sentence("`a<b> c` was false: '<i>' == '&lt;  '.", quotes_code=True)
    shown = QTextDocumentFragment.fromHtml(QLabel.text(label)).toPlainText()
    assert shown == label.text() == "a<b> c was false: '<i>' == '&lt;  '."


@pytest.mark.parametrize(
    ("text", "quotes_code"), [("ValueError: `x`", False), ("`cell == '`'` was false: '.' == '`'.", True)]
)
def test_a_users_own_backticks_stay(qtbot, text, quotes_code):
    label = SentenceLabel()
    qtbot.addWidget(label)
    label.set_sentence(text, quotes_code=quotes_code)
    assert QLabel.text(label) == text


ROOMS = """\
maze = [
    [{"E"}, {"W", "S"}, {"S"}],
    [{"E"}, {"W", "N", "E"}, {"W", "N"}],
]
STEPS = {"N": (-1, 0), "E": (0, 1), "S": (1, 0), "W": (0, -1)}
goal = (0, 2)
todo, seen = [(0, 0)], {(0, 0)}
while todo:
    r, c = todo.pop(0)
    if (r, c) == goal:
        print("found")
        break
    for side, (dr, dc) in STEPS.items():
        nr, nc = r + dr, c + dc
        if side in maze[r][c] and nc < 2 and (nr, nc) not in seen:
            seen.add((nr, nc))
            todo.append((nr, nc))
else:
    print("no path")
"""


def test_why_lights_a_room_of_a_program_with_thin_walls(user):
    watch(user, ROOMS)
    assert user.canvas.scene.maze.thin
    press(user, "Why?")
    user.wait(lambda: user.controller.cause)
    assert "At (1, 1) it looked east, and nc < 2 was false" in user.banner
    rooms = [(row, col) for row in range(2) for col in range(3)]
    lit = {room: user.colour(room[0] + 0.25, room[1] + 0.25) for room in rooms}
    user.canvas.scene.cause = None
    assert [room for room in rooms if user.colour(room[0] + 0.25, room[1] + 0.25) != lit[room]] == [(1, 2)]


def test_the_verdict_and_why_come_back_after_a_passing_notice(user):
    get_stuck(user)
    verdict = user.banner
    user.window.banner._passing.setInterval(0)
    user.do("copy_grid")
    assert user.banner == "Copied to the clipboard." and not offers_why(user)
    user.wait(lambda: user.banner == verdict)
    assert offers_why(user)
