"""Which search a maze gets. All give the right answer, so only these tests see a slow choice."""

import numpy as np
import pytest

from mazegui import Maze
from mazegui.core import routes
from mazegui.core.routes import cheapest
from mazegui.core.routes.breadth_first import BreadthFirst
from mazegui.core.routes.detours import TooManyDetours, fewest_detours
from mazegui.core.routes.distance_map import distance_map


def field(side, **details):
    return Maze(np.zeros((side, side), bool), start=(0, 0), goals=((side - 1, side - 1),), **details)


def test_numpy_takes_over_once_the_frontier_is_wide():
    levels = list(BreadthFirst(field(200), [(0, 0)]).levels())
    assert all(isinstance(level, list) for level in levels if len(level) < 25)
    assert all(isinstance(level, np.ndarray) for level in levels if len(level) > 150)


@pytest.mark.parametrize(("teeth", "filled"), [(10, False), (100, True)])
def test_dead_ends_are_filled_only_if_they_are_many(teeth, filled):
    comb = np.zeros((3, 2 * teeth + 1), bool)
    comb[1:, ::2] = True
    maze = Maze(comb, start=(0, 0), goals=((0, 2 * teeth),))
    search = BreadthFirst(maze, [maze.start], to_goals=True)
    search.fill_dead_ends()
    rows = {cell // maze.cols for level in search.levels() for cell in level}
    assert (rows == {0}) == filled


@pytest.mark.parametrize(("side", "by_detours"), [(35, False), (120, True)])
def test_only_a_large_maze_is_searched_by_detours(monkeypatch, side, by_detours):
    calls = []
    monkeypatch.setattr(routes, "fewest_detours", lambda *given: calls.append(1) or fewest_detours(*given))
    assert routes.shortest_moves(field(side)) == 2 * side - 2
    assert bool(calls) == by_detours


def round_a_wall(rows, cols, detours, corridor_rows=None):
    """The start and the goal face each other across a wall, which takes so many moves to get round."""
    grid = np.zeros((rows, cols), bool)
    grid[corridor_rows or rows :] = True
    grid[1, :detours] = True
    return fewest_detours(grid, (2, 0), (0, 0))


@pytest.mark.parametrize(("cols", "allowed", "too_many"), [(100, 12, 30), (2400, 60, 200)])
def test_a_wider_maze_is_allowed_more_detours(cols, allowed, too_many):
    assert len(round_a_wall(3, cols, allowed)) == 2 * allowed + 3
    with pytest.raises(TooManyDetours):
        round_a_wall(3, cols, too_many)


def test_the_search_by_detours_gives_up_in_a_corridor():
    assert len(round_a_wall(64, 2400, 40, corridor_rows=10)) == 83
    with pytest.raises(TooManyDetours):
        round_a_wall(320, 2400, 40, corridor_rows=10)


@pytest.mark.parametrize(("side", "by_heap_alone"), [(150, True), (600, False)])
def test_the_cheapest_route_leaves_its_heap_only_in_a_wide_maze(side, by_heap_alone):
    search = cheapest._Search(field(side, costs=np.full((side, side), 2, np.uint8)), 0)
    search.narrow([0])
    assert (search.found is not None) == by_heap_alone


@pytest.mark.parametrize(("side", "numbered"), [(1024, True), (1500, False)])
def test_a_huge_distance_map_leaves_out_its_numbers(side, numbered):
    found = distance_map(field(side))
    assert (found.moves is not None) == numbered
    assert len(np.unique(found.bands)) == 48
