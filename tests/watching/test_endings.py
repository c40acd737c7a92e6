"""A watched program ends with a reason, and its mistakes are named."""

import re
import sys

import pytest
from support import MEMORY_IS_LIMITED
from watched import GRID, MAZE, RECURSIVE, SEARCH, WALKER, watch

import mazegui
from mazegui.examples import first_example
from mazegui.programs.python import program as python_program
from mazegui.programs.scripts import Script
from mazegui.programs.watching import is_ordinary

OPEN = "maze = [[0, 1, 0], [1, 1, 0], [0, 0, 0]]\n"


@pytest.fixture
def hasty(monkeypatch):
    monkeypatch.setattr(python_program, "_PATIENCE", python_program.Patience(computing=0.5, waiting=0.5))


def test_an_index_of_minus_one_is_named():
    run = watch(OPEN + "r = c = 0\nwhile maze[r][c - 1] == 0: c -= 1\nprint(maze[-1][-1], maze[r][-1])")
    assert [(each.cell, "index -1 wraps" in each.text.english) for each in run.mistakes] == [((0, 2), True)]


@pytest.mark.parametrize(("step", "cell"), [("r + 1][c", (3, 2)), ("r][c + 1", (0, 3))])
def test_an_index_past_the_edge_is_named(step, cell):
    run = watch(OPEN + f"r, c = 0, 2\nwhile maze[{step}] == 0:\n    r += 1")
    assert (run.outcome, run.ending.line, run.mistakes[0].cell) == ("error", 3, cell)
    assert f"no cell {cell}" in run.message


def test_runaway_recursion_is_named():
    run = watch(MAZE + RECURSIVE.replace("maze[r][c] = 2", "pass"))
    assert run.outcome == "error" and "go calls itself for (2, 1) again" in run.message


def test_runaway_recursion_is_named_when_it_never_leaves_the_corner():
    run = watch(
        "maze = [[0, 0, 0], [1, 1, 0], [0, 0, 0]]\n"
        "def go(r, c):\n"
        "    if not (0 <= r < 3 and 0 <= c < 3) or maze[r][c]:\n"
        "        return False\n"
        "    return (r, c) == (2, 0) or go(r, c - 1) or go(r, c + 1) or go(r + 1, c)\n"
        "go(0, 0)\n"
    )
    assert "go calls itself for (0, 0) again" in run.message and "setrecursionlimit" not in run.message


def test_a_search_that_revisits_is_named(hasty):
    run = watch(MAZE + SEARCH.replace(" and (nr, nc) not in parent", "").replace("(3, 5)", "(0, 0)"))
    assert run.outcome == "limit" and "again and again" in run.message and run.findings.grid == GRID


def test_a_walker_in_a_dead_end_is_stuck():
    run = watch(
        MAZE + WALKER.replace("SIDE", "1").replace("    row +=", "    maze[row][col] = 2\n    row +=")
    )
    assert (run.outcome, run.position) == ("stuck", (3, 1)) and run.steps < 200


def test_a_walker_that_circles_is_looping():
    run = watch(MAZE + WALKER.replace("SIDE", "1").replace("(3, 5)", "(0, 0)"))
    first, last = run.loop
    assert run.outcome == "looping" and run.trace.robot_place(first) == run.trace.robot_place(last)


@pytest.mark.parametrize(
    ("last", "words"),
    [
        ("import queue; queue.Queue().get()", "waited"),
        ("for n in range(10**12): pass", "computed"),
        ("import os; os._exit(3)", "status 3"),
        ("print(xrange(3))", "Python 2"),
        ("for n in range(10**6): print('x' * 999)", "printed too much"),
    ],
)
def test_the_search_is_shown_however_the_program_ends(last, words, hasty):
    run = watch(MAZE + SEARCH + last)
    assert words in run.message and run.findings.grid == GRID and run.findings.route


def test_python_2_is_explained():
    run = watch(MAZE + "print maze[0][0]")
    assert (run.outcome, run.ending.line) == ("error", 2) and "Python 2" in run.message


def test_sleeping_and_clearing_the_screen_cost_nothing(hasty):
    run = watch("import os, time\ntime.sleep(3600)\nos.system('cls')\nprint('\\x1b[2J\\x1b[Hhello')")
    assert (run.outcome, run.notes[-1].text.english, run.output) == (
        "finished",
        "hello",
        "\x1b[2J\x1b[Hhello\n",
    )


@pytest.mark.parametrize(
    ("code", "arguments"),
    [
        ("print(open(sys.argv[1]).read())", []),
        ("def main():\n    return int(sys.argv[2])\nmain()", ["3"]),
        ("from sys import argv\nprint(\n    argv[1],\n)", []),
        ("print([sys.argv[n] for n in (1, 2)])", []),
        ("script, name = sys.argv", []),
        ("rows, cols = sys.argv[1:]", ["3"]),
        ("import argparse\nask = argparse.ArgumentParser()\nask.add_argument('file')\nask.parse_args()", []),
    ],
)
def test_a_program_that_lacks_its_arguments_is_not_judged(code, arguments):
    run = watch("import sys\n" + OPEN + code, arguments=arguments)
    assert (run.outcome, run.rightness) == ("error", "unjudged")
    assert "expects command-line arguments" in run.message


@pytest.mark.parametrize(
    ("code", "arguments"),
    [("maze[int(sys.argv[1])]", ["7"]), ("maze[7], sys.argv[0], sys.argv[1:]", []), ("a, b = [1]", [])],
)
def test_its_own_error_is_not_put_down_to_arguments(code, arguments):
    run = watch("import sys\n" + OPEN + code, arguments=arguments)
    assert run.rightness == "wrong" and "arguments" not in run.message


def test_exiting_is_finishing_and_the_two_streams_stay_apart():
    run = watch("import sys\nprint('a', end='')\nprint('b', file=sys.stderr)\nsys.exit()")
    assert (run.outcome, run.output, run.error_output) == ("finished", "a", "b\n")


@pytest.mark.parametrize(
    "source", [MAZE + SEARCH, MAZE + "print(maze[int(input())])", "import sys; sys.argv[1]"]
)
def test_run_as_a_script_it_points_to_watch(source):
    assert is_ordinary(source) and "mazegui watch" in mazegui.run(first_example(), Script(source)).message


@pytest.mark.parametrize(
    "source",
    [
        "ways = [1]\nfor _ in range(ways[0]): move_forward()",
        "def navigate(robot): robot.goals[0]",
        "def solve(maze, start, goal): return [maze[0]]",
        "while front_is_clear(): move(); [1][0]",
        "print('hello')",
    ],
)
def test_a_script_for_our_robot_is_not_ordinary(source):
    assert is_ordinary(source) is False


def test_a_search_that_grows_slower_for_ever_ends_with_its_steps(hasty):
    run = watch(MAZE + SEARCH + "for n in range(10**9):\n    maze[1][1] = sum(range(100 * n)) * 0")
    assert (run.outcome, run.findings.grid) == ("limit", GRID) and run.steps > 50
    assert "had not finished after" in run.message


@MEMORY_IS_LIMITED
@pytest.mark.skipif(sys.platform == "darwin", reason="macOS refuses no memory.")
def test_running_out_of_memory_names_the_limit():
    run = watch(MAZE + SEARCH + "print('so far')\nhoard = bytearray(1 << 31)")
    assert (run.outcome, run.output, run.findings.grid) == ("error", "so far\n", GRID)
    assert "about 1 GB" in run.message


def test_a_table_past_the_limit_names_the_limit():
    run = watch("maze = [[0, 1, 0] * 1500 for _ in range(4)]\nprint(maze[len(maze) - 1][len(maze)])")
    assert run.output == "1\n" and re.search("4,?097", run.message)
