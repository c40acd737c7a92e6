"""Routes agree with a plain breadth-first search, whether the frontier is narrow or wide."""

import random
from collections import Counter
from itertools import pairwise, product

import naive
import numpy as np
import pytest
from support import maze_from, random_maze

from mazegui.core.maze import Maze
from mazegui.core.routes import distances, route_in_words, shortest_moves, shortest_route
from mazegui.generators import generate


def check(maze, origins):
    """Returns the widest frontier."""
    assert shortest_moves(maze) == naive.shortest(maze)
    if (route := shortest_route(maze)) is not None:
        cells = list(map(tuple, route.tolist()))
        assert cells[0] == maze.start and cells[-1] in maze.goals
        assert all(b in [naive.beyond(maze, a, way) for way in range(4)] for a, b in pairwise(cells))
    found = naive.distances(maze, origins)
    expected = [[found.get((row, col), -1) for col in range(maze.cols)] for row in range(maze.rows)]
    assert distances(maze, origins).tolist() == expected
    return max(Counter(found.values()).values())


@pytest.mark.parametrize("thin", [False, True])
@pytest.mark.parametrize(("count", "max_side", "widest"), [(500, 10, 8), (25, 120, 64)])
def test_random_mazes(thin, count, max_side, widest):
    rng = random.Random(3)
    mazes = [random_maze(rng, thin, max_side) for _ in range(count)]
    assert max(check(maze, maze.goals) for maze in mazes) >= widest


@pytest.mark.parametrize("goal", [(40, 70), (40, 85), (40, 150), (80, 170)])
def test_a_frontier_that_widens_narrows_and_widens_again(goal):
    grid = np.zeros((81, 171), bool)
    grid[:, 81:90], grid[40] = True, False
    maze = Maze(grid, start=(40, 40), goals=(goal,))
    assert check(maze, [maze.start]) > 128


@pytest.mark.parametrize(
    ("text", "words"),
    [(".G", "no start"), ("S.", "no goal"), ("S#G", "no route"), ("S.G", "shortest route 2")],
)
def test_in_words(text, words):
    assert str(route_in_words(maze_from(text))) == words


@pytest.mark.parametrize("thin", [False, True])
@pytest.mark.parametrize("name", ["backtracker", "kruskal", "division"])
@pytest.mark.parametrize("loops", [0, 3])
def test_large_mazes_with_markers_in_rooms_doors_and_dead_ends(name, thin, loops):
    rng = random.Random(5)
    maze = generate(name, 71, 91, seed=2, loops=loops, thin=thin)
    floor = [cell for cell in np.ndindex(maze.rows, maze.cols) if not maze.is_wall(cell)]
    rooms = [(row, col) for row, col in floor if row % 2 and col % 2]
    cut = maze.grid.copy()
    cut[36] = True
    for grid, places in product((maze.grid, cut), (floor, rooms, rooms)):
        start, *goals = rng.sample([cell for cell in places if cell[0] != 36], rng.randint(2, 4))
        check(maze.but(grid=grid, start=start, goals=tuple(goals)), [start])
