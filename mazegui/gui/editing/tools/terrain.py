"""Painting terrain by hand, in lines and rectangles, and by flood fill. The right button erases it."""

from collections.abc import Callable
from functools import partial

import numpy as np

from mazegui.core.editing import edits, regions
from mazegui.core.geometry import Cell
from mazegui.core.maze import Maze
from mazegui.gui.canvas.scene import Draft
from mazegui.gui.editing.tools import shapes, stroke
from mazegui.gui.editing.tools.base import Gesture, Press, Spot

_PLAIN = 1  # the cost of floor with no terrain


class _TerrainShape(Gesture):
    def __init__(self, press: Press, outline: Callable[[Cell, Cell], edits.Points]) -> None:
        self._maze = press.maze
        self._from = press.spot
        self._outline = outline
        self._cost = _PLAIN if press.erase else press.cost
        self._points: edits.Points = np.zeros(0, np.intp), np.zeros(0, np.intp)

    def _floor_between(self, first: Cell, last: Cell) -> edits.Points:
        maze = self._maze
        rows, cols = self._outline(first, last)
        inside = (rows >= 0) & (rows < maze.rows) & (cols >= 0) & (cols < maze.cols)
        rows, cols = (along[inside] * maze.stride + maze.thin for along in (rows, cols))
        floor = ~maze.grid[rows, cols]
        return rows[floor], cols[floor]

    def drag(self, spot: Spot) -> Draft:
        self._points = self._floor_between(self._from.cell_within(self._maze), spot.cell_within(self._maze))
        return Draft(self._points, cost=self._cost)

    def finish(self) -> Maze:
        return edits.paint_terrain(self._maze, self._points, self._cost)


class _TerrainStroke(_TerrainShape):
    def drag(self, spot: Spot) -> Draft:
        rows, cols = self._floor_between(self._from.cell, spot.cell)
        self._from = spot
        self._points = (np.append(self._points[0], rows), np.append(self._points[1], cols))
        return Draft(self._points, cost=self._cost)


def draw(press: Press) -> Gesture | None:
    return _TerrainStroke(press, edits.line)


def erase(press: Press) -> Gesture | None:
    """A drag that begins on terrain erases terrain, and any other erases walls."""
    maze = press.maze
    spot = press.spot
    on_terrain = maze.contains(spot.cell) and maze.cost(spot.cell) > _PLAIN
    if on_terrain and shapes.fill_target(spot, maze) == spot.room(maze):
        return draw(press._replace(erase=True))
    return stroke.erase(press)


def line(press: Press) -> Gesture | None:
    return _TerrainShape(press, edits.line) if press.spot.room(press.maze) else None


def rectangle(press: Press) -> Gesture | None:
    return _TerrainShape(press, partial(shapes.box, press.maze)) if press.spot.room(press.maze) else None


def fill(press: Press) -> Gesture | None:
    if not press.spot.room(press.maze):
        return None
    cost = _PLAIN if press.erase else press.cost
    return Gesture(partial(regions.fill_terrain, press.maze, press.spot.cell, cost))
