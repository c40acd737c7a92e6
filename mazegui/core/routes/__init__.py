"""Routes and distances. Each route is found once, by the search that suits the maze."""

from collections.abc import Sequence
from contextlib import suppress

import numpy as np
from numpy.typing import NDArray

from mazegui.core.geometry import Cell
from mazegui.core.maze import Maze, fits_thin_walls
from mazegui.core.routes.breadth_first import BreadthFirst
from mazegui.core.routes.breadth_first import Route as Route
from mazegui.core.routes.cheapest import find_cheapest
from mazegui.core.routes.detours import TooManyDetours, fewest_detours
from mazegui.core.storage.cache import MazeCache
from mazegui.i18n import Message, Plural, sentences

_ROUTES: MazeCache[Route | None] = MazeCache()
_CHEAPEST: MazeCache[Route | None] = MazeCache()
# In a maze of fewer cells, plain breadth-first search ends before a quicker search has been prepared.
_LARGE = 4096


def _find_route(maze: Maze) -> Route | None:
    if maze.start is None or not maze.goals:
        return None
    large = maze.rows * maze.cols >= _LARGE
    rooms = _as_rooms(maze) if large else None
    if rooms is not None:
        route = _find_route(rooms)
        return None if route is None else _through_doors(route)
    if large and not maze.thin and len(maze.goals) == 1:
        with suppress(TooManyDetours):
            return fewest_detours(maze.grid, maze.start, maze.goals[0])
    search = BreadthFirst(maze, [maze.start], to_goals=True)
    if large:
        search.fill_dead_ends()
    return search.route()


def _as_rooms(maze: Maze) -> Maze | None:
    """The same maze with thin walls, which is quicker to search, if its blocks are rooms and doors."""
    markers_are_in_rooms = all(row % 2 == 1 and col % 2 == 1 for row, col in maze.markers)
    if maze.thin or not markers_are_in_rooms or not fits_thin_walls(maze.grid):
        return None
    start, *goals = ((row // 2, col // 2) for row, col in maze.markers)
    return Maze(maze.grid, thin=True, start=start, goals=tuple(goals))


def _through_doors(rooms: Route) -> Route:
    """Turn a route from room to room into one from block to block. A door is halfway between its rooms."""
    blocks = 2 * rooms + 1
    route = np.empty((2 * len(rooms) - 1, 2), np.int32)
    route[::2] = blocks
    route[1::2] = (blocks[:-1] + blocks[1:]) // 2
    return route


def shortest_route(maze: Maze) -> Route | None:
    """A shortest route to the nearest goal; None with no route, no start or no goal."""
    if not route_is_known(maze):
        remember_route(maze, _find_route(maze))
    return _ROUTES[maze]


def route_is_known(maze: Maze) -> bool:
    """Whether `shortest_route` would answer at once."""
    return maze in _ROUTES


def remember_route(maze: Maze, route: Route | None) -> None:
    """Keep an answer that was worked out elsewhere."""
    _ROUTES[maze] = route


def shortest_moves(maze: Maze) -> int | None:
    route = shortest_route(maze)
    return None if route is None else len(route) - 1


def cheapest_route(maze: Maze) -> Route | None:
    """A route of the least cost to any goal; None with no route, no start or no goal."""
    if not maze.has_terrain:
        return shortest_route(maze)
    if maze not in _CHEAPEST:
        remember_cheapest(maze, find_cheapest(maze))
    return _CHEAPEST[maze]


def cheapest_is_known(maze: Maze) -> bool:
    return maze in _CHEAPEST if maze.has_terrain else route_is_known(maze)


def remember_cheapest(maze: Maze, route: Route | None) -> None:
    _CHEAPEST[maze] = route


def both_routes(maze: Maze) -> tuple[Route | None, Route | None]:
    """A shortest route and a cheapest."""
    shortest = shortest_route(maze)
    if shortest is None:
        remember_cheapest(maze, None)
    return shortest, cheapest_route(maze)


def both_are_known(maze: Maze) -> bool:
    return route_is_known(maze) and cheapest_is_known(maze)


def route_cost(maze: Maze, route: Route) -> int:
    """The first cell of a route is not entered, so it costs nothing."""
    if maze.costs is None:
        return len(route) - 1
    entered = route[1:]
    points = 2 * entered + 1 if maze.thin else entered
    rows, cols = points.T
    return int(maze.costs[rows, cols].sum(dtype=np.int64))


def cheapest_cost(maze: Maze) -> int | None:
    route = cheapest_route(maze)
    return None if route is None else route_cost(maze, route)


def route_in_words(maze: Maze) -> Message:
    if maze.start is None:
        return Message("no start")
    if not maze.goals:
        return Message("no goal")
    moves = shortest_moves(maze)
    if moves is not None and maze.has_terrain:
        return Message(
            "shortest route {moves:,}, cheapest costs {cost:,}", moves=moves, cost=cheapest_cost(maze)
        )
    return Message("no route") if moves is None else Message("shortest route {moves:,}", moves=moves)


def whether_a_route_exists(maze: Maze) -> Message:
    moves = shortest_moves(maze)
    if moves is None:
        return Message("The goal is walled off: no route exists.")
    exists = Plural("A route exists ({n:,} move).", "A route exists ({n:,} moves).", moves)
    if not maze.has_terrain:
        return exists
    return sentences(exists, Message("The cheapest costs {cost:,}.", cost=cheapest_cost(maze)))


def distances(maze: Maze, origins: Sequence[Cell]) -> NDArray[np.int32]:
    """For each cell, the moves to the nearest origin, or -1 if there is no way."""
    table = np.full(maze.rows * maze.cols, -1, np.int32)
    view = table.data  # Single items are written faster through a memoryview.
    for moves, level in enumerate(BreadthFirst(maze, origins).levels()):
        if isinstance(level, list):
            for cell in level:
                view[cell] = moves
        else:
            table[level] = moves
    return table.reshape(maze.rows, maze.cols)
