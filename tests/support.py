"""Helpers that tests in any folder may use."""

import ctypes
import re
import subprocess
import sys

import numpy as np
import psutil
import pytest

from mazegui.core.geometry import Heading, to_cell
from mazegui.core.maze import Maze
from mazegui.process.forking.starting import template_ids

WINDOWS = sys.platform == "win32"
WINE = WINDOWS and hasattr(ctypes.WinDLL("ntdll"), "wine_get_version")
only_on_windows = pytest.mark.skipif(not WINDOWS, reason="only Windows does this")


def not_on_windows(reason):
    return pytest.mark.skipif(WINDOWS, reason=reason)


def not_under_wine(reason):
    return pytest.mark.skipif(WINE, reason=reason)


MEMORY_IS_LIMITED = not_under_wine("Wine does not enforce a job's limit on memory")


def maze_from(text, heading=Heading.EAST, thin=False):
    """Rows split by `/` or newlines: `#` wall, `.` floor, `S` start, `G` goal. If thin, the lattice."""
    rows = [row.strip() for row in re.split(r"[/\n]", text) if row.strip()]
    letters = np.array([list(row) for row in rows])
    assert set(letters.flat) <= set("#.SG"), text
    starts, goals = ([to_cell(tuple(at), thin) for at in np.argwhere(letters == marker)] for marker in "SG")
    return Maze(letters == "#", thin, starts[0] if starts else None, heading, tuple(goals))


def random_maze(rng, thin=False, max_side=10):
    """Random walls, a start, a heading and one to three goals. There may be no border and no route."""
    rows, cols = rng.randint(1, max_side), rng.randint(1, max_side)
    if rows * cols == 1:
        cols = 2
    shape = (2 * rows + 1, 2 * cols + 1) if thin else (rows, cols)
    density = rng.uniform(0.05, 0.6)
    grid = np.random.default_rng(rng.getrandbits(32)).random(shape) < density
    places = rng.sample(range(rows * cols), min(rows * cols, rng.randint(2, 4)))
    start, *goals = (divmod(place, cols) for place in places)
    if thin:
        grid[::2, ::2], grid[1::2, 1::2] = True, False
    else:
        for cell in (start, *goals):
            grid[cell] = False
    return Maze(grid, thin, start, Heading(rng.randrange(4)), tuple(goals))


def child_processes():
    """The ids of all processes below this one, but for the templates, which are meant to stay."""
    return {child.pid for child in psutil.Process().children(recursive=True)} - template_ids()


def python(*args, **kw):
    """Run Python in a child process. Keywords go to `subprocess.run`."""
    options = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True, "timeout": 120} | kw
    return subprocess.run([sys.executable, *map(str, args)], **options)


def cli(*args, **kw):
    return python("-m", "mazegui", *args, **kw)
