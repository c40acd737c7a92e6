"""The debugger stops on a line only when that line runs. Python's own tracing is the oracle."""

import contextlib
import io
import sys
from itertools import groupby
from random import Random
from textwrap import indent

import pytest
from support import maze_from

from mazegui.programs.debugging.debugger import IN_FULL
from mazegui.programs.runner import Recording
from mazegui.programs.scripts import Script
from mazegui.programs.watching import WatchedProgram

SET_UP = """\
grid, queue, far = [[0, 1, 2], [3, 4, 5], [6, 7, 8]], [(0, 0)], {}
r, c, cell, fuel = 0, 1, (1, 1), [0]
def more():
    fuel[0] += 1
    return fuel[0] < 150 and fuel[0] % 3
def deep(r, c):
    if r < 1:
        return deep(r + 1, c)
    if c > 5:
        c = 0
def shallow(r, c):
    "A docstring."
    if r < 2:
        shallow(r + 1, c)
        c = 0
"""
SIMPLE = [
    "r, c = cell", "r = 1", "c = 2", "cell = (r, c)", "queue.append((r, c))", "grid[r][c] = 1", "pass",
    "far[r, c] = cell", "deep(0, c)", "shallow(0, c)", "print(queue)", "r, c = (\n    1,\n    0)",
    "queue.append(\n    (r,\n     c))", "cell = (grid[r][c] % 2\n    if more() else\n    0, 1)",
    "deep(\n    1,\n    c)", "print(\n    cell,\n    queue)", "x = (r == cell[0] and\n    c == cell[1])",
    "x = (cell ==\n    queue[0])", "x = grid[\n    r][\n    c]", "queue = (queue[1:] +\n    [cell])",
    "x = (cell\n    in far)", "if more(): r, c = cell",
]  # fmt: skip
IN_A_LOOP = ["if more():\n    continue", "if not more():\n    break"]
LOOPS = [
    "while (\n    more()\n    and cell\n):",
    "while True:\n    if not more():\n        break",
    "for r, c in queue[:2]:",
    "for cell in queue[:2]:",
    "for r in range(2):",
    "while more():",
]


def block(rng, depth, in_loop=False):
    return "\n".join(statement(rng, depth, in_loop) for _ in range(rng.randint(1, 3)))


def statement(rng, depth, in_loop):
    def under(head, in_loop=in_loop):
        return f"{head}\n{indent(block(rng, depth - 1, in_loop), '    ')}\n"

    kind = rng.randrange(6) if depth else 0
    if kind == 1:
        return under("if more():") + rng.choice(["", under("else:")])
    if kind in (2, 3):
        return under(rng.choice(LOOPS), in_loop=True) + rng.choice(["", "", under("else:")])
    if kind == 4:
        return under("try:") + under(rng.choice(["except KeyError:", "finally:"]))
    return rng.choice(SIMPLE + IN_A_LOOP * in_loop)


def program(seed):
    rng = Random(seed)
    return SET_UP + "\n".join(block(rng, 2) for _ in range(12)) + "\n"


def without_repeats(lines):
    """The debugger stops once on a line that begins several times running."""
    return [line for line, _repeats in groupby(lines)]


def lines_in_python(source):
    lines = []

    def trace(frame, event, _argument):
        if event == "line":
            lines.append(frame.f_lineno)
        return trace if frame.f_code.co_filename == "plain.py" else None

    code = compile(source, "plain.py", "exec")
    before = sys.gettrace()
    with contextlib.redirect_stdout(io.StringIO()):
        sys.settrace(trace)
        try:
            exec(code, {})
        finally:
            sys.settrace(before)
    return without_repeats(lines)


def lines_in_debugger(program):
    run = Recording(maze_from("S.G"), program, inspection=IN_FULL).wait()
    return without_repeats(each.line for each in run.stretch.moments if each.when.lines), run.stretch.is_full


@pytest.mark.parametrize("kind", [WatchedProgram, Script])
@pytest.mark.parametrize("seed", range(4))
def test_the_debugger_meets_the_lines_that_python_runs(kind, seed):
    source = program(seed)
    expected = lines_in_python(source)
    lines, is_full = lines_in_debugger(kind(source))
    assert len(lines) > 50
    assert lines == (expected[: len(lines)] if is_full else expected)


def test_the_last_line_of_a_loop_is_met_only_when_it_runs():
    source = "for r, c in list({(0, 0), (0, 1)}):\n    if (r, c) == (5, 5):\n        print(r, c)\n"
    assert lines_in_debugger(WatchedProgram(source)) == ([1, 2, 1, 2, 1], False)
