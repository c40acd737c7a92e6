"""Pictures that a released mazegui exported must always open whole. Never export these files again."""

from pathlib import Path

import numpy as np
import pytest

from mazegui.core.geometry import Heading
from mazegui.formats import read_file

FROZEN = Path(__file__).parent / "frozen"
BLOCKS = ["#####", "#..2#", "###6#", "#656#", "#####"]
ROOMS = ["#######", "#2.6.5#", "#.#.###", "#7#4.5#", "#####.#", "#..5.4#", "#######"]


@pytest.mark.parametrize(
    ("name", "rows", "thin", "start", "goal"),
    [("exported.png", BLOCKS, False, (1, 1), (3, 3)), ("exported.svg", ROOMS, True, (0, 0), (2, 2))],
)
def test_a_released_export_opens_whole(name, rows, thin, start, goal):
    loaded = read_file(FROZEN / name)
    maze = loaded.maze
    assert loaded.warnings == ()
    assert (maze.thin, maze.start, maze.heading, maze.goals) == (thin, start, Heading.WEST, (goal,))
    assert np.array_equal(maze.grid, [[symbol == "#" for symbol in row] for row in rows])
    assert maze.costs.tolist() == [[int(symbol) if symbol.isdigit() else 1 for symbol in row] for row in rows]
