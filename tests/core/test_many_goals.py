"""The short cuts for many goals give the plain answers."""

import json
import pickle
import random

import pytest

from mazegui.core.errors import MazeError
from mazegui.core.maze import Maze
from mazegui.core.searching.nearest_goal import NearestGoal
from mazegui.core.storage.goals import Goals
from mazegui.formats import native


def scattered(count, seed=0):
    rng = random.Random(seed)
    return [(rng.randrange(12), rng.randrange(105)) for _ in range(count)]


@pytest.mark.parametrize("count", [1, 2, 7, 300])
def test_the_nearest_goal_is_the_nearest_of_all(count):
    goals = scattered(count, count)
    nearest = NearestGoal(goals)
    for row, col in scattered(400):
        assert nearest.moves(row, col) == min(abs(row - r) + abs(col - c) for r, c in goals)


def test_goals_stay_a_sorted_tuple_as_they_come_and_go():
    goals, expected = Goals.of([]), set()
    for cell in scattered(500):
        assert (cell in goals) == (cell in expected)
        goals = goals.minus(cell) if cell in expected else goals.plus(cell)
        expected ^= {cell}
    assert goals == tuple(sorted(expected)) == pickle.loads(pickle.dumps(goals))
    assert None not in goals


@pytest.mark.parametrize("count", [0, 1, 300])
def test_goals_are_saved_as_json_lists_them(count):
    maze = Maze.blank(12, 105).but(goals=scattered(count))
    assert f'"goals": {json.dumps(maze.goals)},\n' in native.write(maze).decode()


@pytest.mark.parametrize("thin", [False, True])
@pytest.mark.parametrize("stray", [(-1, 0), (0, 105), (12, 0), (3, 10**30)])
def test_one_goal_outside_is_named_among_many(stray, thin):
    with pytest.raises(MazeError, match=f"{stray[0]}, {stray[1]}. is outside"):
        Maze.blank(12, 105, thin).but(goals=[*scattered(300), stray])
