"""The table of variables, breakpoints and stepping by line, in the real window."""

import pytest
from driver import LEFT
from PySide6.QtCore import QEvent, QPoint, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QTreeWidgetItemIterator
from support import child_processes, maze_from
from watched import BFS, MAZE, SEARCH

from mazegui.core.trace.events import Layer

COUNT = "seen = []\nfor n in range(3):\n    # a comment\n    seen.append((0, n))\n"
COUNT += "    move_forward()\ndone = True\n"
SPIN = "for n in range(20000):\n    if n == 15000:\n        rare = True\n    turn_left()\n"


def write(user, text, *breakpoints):
    user.open(maze_from("S...G"))
    user.do("new_script")
    editor = user.find("editor")
    editor.setPlainText(text)
    for line in breakpoints:
        editor.toggle_breakpoint(line)
    return editor


def items(user):
    found = {}
    for each in QTreeWidgetItemIterator(user.find("variables")):
        found.setdefault(each.value().text(0), each.value())
    return found


def values(user):
    return {name: item.text(1) for name, item in items(user).items()}


def play(user):
    user.find("speed").setValue(99)
    user.do("play")
    user.wait(lambda: not user.controller.playing)


def by_line(user, action):
    user.do(action)
    user.wait(lambda: not user.controller.lines.searching)


def middle_of(user, name):
    QApplication.processEvents()  # The table may only just have been shown.
    table, item = user.find("variables"), items(user)[name]
    table.scrollToItem(item)
    return table.visualItemRect(item).center()


def point_at(user, name):
    """The move goes straight to this window. The screen's one pointer could land on another."""
    place = user.find("variables").viewport().mapTo(user.window, middle_of(user, name))
    for offset in (QPoint(1, 0), QPoint()):  # Qt ignores a move to where the pointer already is.
        QTest.mouseMove(user.window.windowHandle(), place + offset)


def test_a_breakpoint_pauses_before_its_own_line_even_after_the_last_step(user):
    editor = write(user, COUNT, 3, 6)
    assert editor.breakpoints == {4, 6}
    pauses = []
    for _pause in range(4):
        play(user)
        pauses.append((editor.marked_line, user.controller.step, values(user)["n"]))
        assert f"breakpoint on line {editor.marked_line}" in user.banner
    assert pauses == [(4, 0, "0"), (4, 1, "1"), (4, 2, "2"), (6, 3, "2")] and "done" not in values(user)
    play(user)
    assert user.controller.at_end and values(user)["done"] == "True"


@pytest.mark.parametrize(("text", "breakpoints"), [(COUNT, [4]), ("n = 0\n1 / n\n", [])])
def test_the_variables_come_forward_and_take_no_room_from_the_code(user, text, breakpoints):
    assert not user.find("variables_switch").isVisible()
    editor, switch = write(user, text, *breakpoints), user.find("variables_switch")
    switch.click()
    assert not user.find("variables").isVisible()
    play(user)
    QApplication.processEvents()
    assert user.find("variables").isVisible() and values(user)["n"] == "0"
    assert editor.viewport().height() >= 16 * editor.fontMetrics().lineSpacing()
    user.choose("bfs")
    assert user.find("step_log").isVisible() and not switch.isVisible()


def test_to_the_end_ignores_breakpoints(user):
    write(user, COUNT, 4)
    user.finish()
    assert user.controller.step == 3 and "breakpoint" not in user.banner


def test_lines_are_stepped_both_ways_in_a_program_that_makes_no_step(user):
    editor = write(user, "a = 1\nb = 2\na = 3\n")
    for line in (1, 2, 3):
        by_line(user, "line")
        assert editor.marked_line == line and user.banner == f"Line {line} is about to run."
    assert [name for name, item in items(user).items() if item.text(2)] == ["b"]
    user.qtbot.keyClick(editor, Qt.Key.Key_F8, Qt.KeyboardModifier.ShiftModifier)
    user.wait(lambda: user.controller.at_end)
    assert values(user)["a"] == "3"
    for line in (3, 2):
        by_line(user, "line_back")
        assert editor.marked_line == line
    assert values(user) == {"Globals": "line 2", "a": "1"}


def test_a_collection_stays_unfolded_and_lights_its_cells(user):
    write(user, COUNT, 5)
    play(user)
    items(user)["seen"].setExpanded(True)
    play(user)
    assert [(items(user)[name].text(1), items(user)[name].text(2)) for name in ("[0]", "[1]")] == [
        ("(0, 0)", ""),
        ("(0, 1)", "●"),
    ]
    unlit = user.canvas.grab().toImage()
    point_at(user, "seen")
    assert user.canvas.lit == [(0, 0), (0, 1)] and user.canvas.grab().toImage() != unlit
    play(user)
    assert len(user.canvas.lit) == 3
    QApplication.sendEvent(user.find("variables"), QEvent(QEvent.Type.Leave))
    assert not user.canvas.lit


def test_an_error_shows_its_variables_and_each_call_leads_to_its_line(user):
    editor = write(user, "def inner(k):\n    k += 1\n    return k / 0\ndef outer():\n    inner(4)\nouter()\n")
    user.finish()
    assert values(user) == {"inner()": "line 3", "k": "5", "outer()": "line 5", "Globals": "line 6"}
    assert user.find("variables_status").text() == "At the error"
    user.qtbot.mouseClick(user.find("variables").viewport(), LEFT, pos=middle_of(user, "outer()"))
    assert editor.marked_line == 5


def test_a_built_in_shows_variables_only_once_a_breakpoint_pauses_it(user):
    user.choose("bfs")
    user.do("step")
    assert not user.sees("variables") and not user.action("line").isEnabled()
    source = user.find("source")
    line = [each.strip() for each in source.toPlainText().splitlines()].index("came_from[near] = cell") + 1
    source.toggle_breakpoint(line)
    play(user)
    assert source.marked_line == line and user.find("variables").isVisible() and "near" in values(user)
    user.controller.seek(6)
    user.wait(lambda: user.find("variables_status").text() == "At step 6   ● changed since step 5")
    point_at(user, "frontier")
    rows, cols = user.maze.grid.shape
    painted = user.controller.run.marks[Layer.FRONTIER].window(6, range(rows), range(cols))
    assert sorted(user.canvas.lit) == list(zip(*painted.nonzero(), strict=True)) != []


def test_a_resting_pointer_lights_its_cells_again_when_the_table_refills(user):
    write(user, COUNT)
    user.finish()
    point_at(user, "seen")
    lit = user.canvas.lit
    user.do("reset")
    assert lit and not user.canvas.lit
    user.finish()
    assert user.canvas.lit == lit


def test_a_watched_program_pauses_and_lights_its_cells(user):
    text = MAZE + SEARCH
    write(user, text, text.splitlines().index("            return path[::-1]") + 1)
    play(user)
    point_at(user, "goal")
    assert user.canvas.lit == [(3, 5)] and 0 < user.controller.step <= user.controller.steps


def test_late_variables_are_fetched_only_at_rest(user, tmp_path):
    runs = tmp_path / "runs"
    write(user, f"open({str(runs)!r}, 'a').write('x')\n" + SPIN)
    play(user)
    for step in range(10_000, 19_001, 500):
        user.controller.seek(step)
        assert not user.controller.live_run.debugger.busy
    assert user.find("variables_status").text() == "Fetching variables…" and not values(user)
    user.wait(lambda: values(user).get("n") == "18999")
    assert runs.read_text() == "x"


def test_play_waits_for_a_late_breakpoint(user):
    write(user, SPIN, 3)
    play(user)
    assert user.controller.furthest == user.controller.step == 15_000 and values(user)["n"] == "15000"


@pytest.mark.parametrize("ending", ["reset", "to_end"])
def test_no_second_run_outlives_what_it_was_for(user, monkeypatch, ending):
    others = child_processes()
    write(user, "import os, time\nwhile 'SECOND_RUN' in os.environ: time.sleep(1)\n" + SPIN, 5)
    user.do("play")
    monkeypatch.setenv("SECOND_RUN", "1")
    user.wait(lambda: user.controller.live_run.debugger.busy and not user.controller.recording)
    assert child_processes() - others
    user.do(ending)
    user.wait(lambda: child_processes() <= others)


def test_a_program_that_does_not_repeat_itself_says_so_and_plays_on(user, monkeypatch):
    write(user, "import os\nif 'SECOND_RUN' in os.environ: move_forward()\n" + SPIN, 5)
    user.controller.seek(0)
    monkeypatch.setenv("SECOND_RUN", "1")
    play(user)
    assert "did something else" in user.banner
    play(user)
    assert user.controller.at_end


def test_a_program_that_counts_in_x_and_y_lights_the_right_cell(user):
    swapped = SEARCH.replace("maze[nr][nc]", "maze[nc][nr]").replace("(3, 5)", "(5, 3)")
    write(user, MAZE + swapped)
    user.finish()
    point_at(user, "answer")
    assert user.canvas.lit[-1] == (3, 5)


def test_a_script_lights_the_rooms_of_a_thin_maze(user):
    write(user, "here, outside = (0, 1), (40, 1)\n")
    user.open(maze_from("#####/#S.G#/#####", thin=True), "thin.maze")
    user.finish()
    point_at(user, "here")
    assert user.canvas.lit == [(1, 3)]
    point_at(user, "outside")
    assert user.canvas.lit == []


def test_a_stopped_run_is_not_searched_beyond_its_end(user):
    text = "import itertools, time\nfor n in itertools.count():\n    turn_left()\n"
    write(user, text + "    if n > 4000: time.sleep(0.01)\n    if n < 0:\n        never = True\n", 6)
    user.do("to_end")
    user.wait(lambda: user.controller.steps > 4000)
    user.do("stop", "step_back")
    play(user)
    assert user.controller.at_end and "You stopped" in user.banner


def test_paint_shows_in_a_program_that_makes_no_step(user):
    write(user, "colour('green', (0, 2))\n")
    bare = user.colour(0, 2)
    user.finish()
    assert user.colour(0, 2) != bare == user.colour(0, 3)


def test_a_solve_script_lights_points_of_the_lattice(user):
    write(user, BFS.replace("def search", "def solve"))
    user.open(maze_from("#####/#S.G#/#####", thin=True), "thin.maze")
    for _line in range(6):
        by_line(user, "line")
    user.wait(lambda: not user.controller.recording)
    point_at(user, "goal")
    assert user.canvas.lit == [(1, 3)]
