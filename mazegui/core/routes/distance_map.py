"""How far every point of a maze is from the start, in the form that the overlays draw."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from mazegui.core.maze import Maze
from mazegui.core.routes import Route, cheapest_route, distances, route_in_words, shortest_route
from mazegui.i18n import Message

BANDS = 48  # So many shades look like a smooth change of colour.
UNREACHABLE = 255
_MOST_NUMBERED = 1_100_000  # cells; a larger table would be slow to hand from process to process


class DistanceMap(NamedTuple):
    bands: NDArray[np.uint8]  # for each lattice point: 0 on wall, 1 to BANDS by distance, or UNREACHABLE
    route: NDArray[np.uint8]  # 1 on a shortest route
    farthest: int
    moves: NDArray[np.int32] | None  # for each cell
    cheapest: NDArray[np.uint8] | None = None  # 1 on a cheapest route, if there is terrain


def distance_map(maze: Maze) -> DistanceMap:
    moves = distances(maze, [maze.start] if maze.start else [])
    farthest = max(int(moves.max()), 0)
    bands = (moves * np.int32(BANDS - 1) // max(farthest, 1) + 1).astype(np.uint8)
    bands[moves < 0] = UNREACHABLE
    if maze.thin:
        # A gap takes after the room south or east of it, or after the last room.
        bands = np.pad(bands.repeat(2, axis=0).repeat(2, axis=1), (0, 1), "edge")
    bands[maze.grid] = 0
    numbered = moves if moves.size <= _MOST_NUMBERED else None
    cheapest = _points_on(maze, cheapest_route(maze)) if maze.has_terrain else None
    return DistanceMap(bands, _points_on(maze, shortest_route(maze)), farthest, numbered, cheapest)


def route_and_map(maze: Maze) -> tuple[Message, DistanceMap | None]:
    """The route in words, and the map that draws it."""
    return route_in_words(maze), distance_map(maze) if maze.has_markers else None


def _points_on(maze: Maze, route: Route | None) -> NDArray[np.uint8]:
    on_route = np.zeros(maze.grid.shape, np.uint8)
    if route is not None:
        points = 2 * route + 1 if maze.thin else route
        on_route[tuple(points.T)] = 1
        if maze.thin:
            doors = (points[1:] + points[:-1]) // 2
            on_route[tuple(doors.T)] = 1
    return on_route
