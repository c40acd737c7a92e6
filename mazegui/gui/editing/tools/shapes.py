"""Lines, rectangles and flood fill. The right button erases in the same shape."""

from collections.abc import Callable
from functools import partial

import numpy as np

from mazegui.core.editing import edits, regions
from mazegui.core.geometry import Point
from mazegui.core.maze import Maze
from mazegui.gui.canvas.scene import Draft
from mazegui.gui.editing.tools.base import Gesture, Press, Spot
from mazegui.gui.editing.tools.stroke import OFF_THE_MAZE, walls_between

Outline = Callable[[Maze, Point, Point], edits.Points]
_NEAR_A_WALL = 0.2  # A click within this share of a room from a thin wall means that wall.


class _Shape(Gesture):
    def __init__(self, press: Press, outline: Outline) -> None:
        self._press = press
        self._outline = outline
        self._points = edits.line(OFF_THE_MAZE, OFF_THE_MAZE)

    def drag(self, spot: Spot) -> Draft:
        maze = self._press.maze
        first, last = (each.corner_within(maze) for each in (self._press.spot, spot))
        self._points = edits.editable(maze, self._outline(maze, first, last))
        return Draft(self._points, not self._press.erase)

    def finish(self) -> Maze:
        return edits.paint(self._press.maze, self._points, not self._press.erase)


def box(maze: Maze, first: Point, last: Point) -> edits.Points:
    corners = [first, (first[0], last[1]), last, (last[0], first[1]), first]
    rows, cols = np.hstack([edits.line(corners[side], corners[side + 1]) for side in range(4)])
    return rows, cols


def corner_target(spot: Spot, maze: Maze) -> Point | None:
    return spot.corner_within(maze) if spot.wall(maze) else None


def line(press: Press) -> Gesture | None:
    return _Shape(press, walls_between) if press.spot.wall(press.maze) else None


def rectangle(press: Press) -> Gesture | None:
    return _Shape(press, box) if press.spot.wall(press.maze) else None


def fill_target(spot: Spot, maze: Maze) -> Point | None:
    """A wall if the spot is on one or near a thin one, and otherwise the room."""
    wall = spot.wall(maze)
    near = min(abs(along - round(along)) for along in spot) <= _NEAR_A_WALL
    return wall if wall and near and maze.grid[wall] else spot.room(maze)


def fill(press: Press) -> Gesture | None:
    point = fill_target(press.spot, press.maze)
    if point is None or (press.erase and not press.maze.grid[point]):
        return None
    return Gesture(partial(regions.fill, press.maze, point))
