"""Tables of 0 and 1 of many shapes, written both ways round. None may open inverted."""

import numpy as np
import pytest

from mazegui import generators
from mazegui.formats import Ambiguous, read_data


def perfect(rng):
    rows, cols = 2 * rng.integers(2, 11, 2) + 1
    name = str(rng.choice(["prim", "kruskal"]))
    return generators.generate(name, int(rows), int(cols), seed=int(rng.integers(10**6))).grid.copy()


def with_doors(rng):
    walls = perfect(rng)
    walls[0, 1] = walls[-1, -2] = False
    return walls


def with_loops(rng):
    walls = with_doors(rng)
    walls[1:-1, 1:-1] &= rng.random(walls[1:-1, 1:-1].shape) > 0.1
    return walls


def without_border(rng):
    return perfect(rng)[1:-1, 1:-1]


def with_margin(rng):
    walls = perfect(rng) if rng.random() < 0.5 else with_doors(rng)
    return np.pad(walls, int(rng.integers(1, 3)))


def scattered(rng):
    walls = rng.random(rng.integers(4, 16, 2)) < rng.uniform(0.1, 0.45)
    walls[0, 0] = walls[-1, -1] = False
    return walls


def scattered_in_a_frame(rng):
    return np.pad(scattered(rng), 1, constant_values=True)


def one_route(rng):
    """As in "rat in a maze": a route right and down, and some other floor."""
    rows, cols = rng.integers(4, 11, 2)
    walls = rng.random((rows, cols)) < rng.uniform(0.4, 0.95)
    downward = rng.permutation([1] * (rows - 1) + [0] * (cols - 1))
    walls[0, 0] = False
    walls[np.cumsum(downward), np.cumsum(1 - downward)] = False
    return walls


def bars_in_a_field(rng):
    walls = np.zeros(rng.integers(6, 16, 2), bool)
    for _ in range(rng.integers(1, 6)):
        lines = walls if rng.random() < 0.5 else walls.T
        first = rng.integers(1, lines.shape[1] - 2)
        lines[rng.integers(1, len(lines) - 1), first : rng.integers(first + 2, lines.shape[1] + 1)] = True
    return walls


FRAMED = [perfect, with_doors, with_loops]
SHAPES = [*FRAMED, without_border, with_margin, scattered, scattered_in_a_frame, one_route, bars_in_a_field]


def as_csv(walls, wall, marked):
    cells = np.where(walls, wall, 1 - wall)
    if marked:
        floor = np.flatnonzero(~walls)
        cells.flat[floor[[0, -1]]] = 2, 3
    return "\n".join(",".join(map(str, row)) for row in cells).encode()


def outcomes(shape, wall, count, seed=0):
    """For each table: "right" or "wrong" if it opens at once, and else how good the first answer is."""
    rng = np.random.default_rng(seed)
    for _ in range(count):
        walls = shape(rng)
        data = as_csv(walls, wall, marked=rng.random() < 0.3)
        try:
            yield "right" if np.array_equal(read_data(data).maze.grid, walls) else "wrong"
        except Ambiguous as question:
            yield "asked well" if question.answers[0].choices.wall == str(wall) else "asked badly"


@pytest.mark.parametrize("wall", [0, 1])
@pytest.mark.parametrize("shape", SHAPES)
def test_no_table_opens_inverted(shape, wall):
    assert "wrong" not in set(outcomes(shape, wall, 40))


@pytest.mark.parametrize("shape", FRAMED)
def test_a_maze_that_ones_frame_nearly_always_opens_at_once(shape):
    assert list(outcomes(shape, 1, 40)).count("right") >= 38


@pytest.mark.parametrize("shape", [*FRAMED, one_route])
def test_the_first_answer_is_nearly_always_right_where_0_is_wall(shape):
    assert list(outcomes(shape, 0, 40)).count("asked badly") <= 2
