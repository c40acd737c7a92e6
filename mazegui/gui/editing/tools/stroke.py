"""Drawing and erasing walls by hand."""

import numpy as np

from mazegui.core.editing import edits
from mazegui.core.geometry import Point
from mazegui.core.maze import Maze
from mazegui.gui.canvas.scene import Draft
from mazegui.gui.editing.tools import markers
from mazegui.gui.editing.tools.base import Gesture, Press, Spot

OFF_THE_MAZE = -1, -1  # Painting this point changes nothing.
_SAMPLES_A_CELL = 4
_RUBBING_REACH = 0.2  # of a room; with that many samples, one of them comes this near to each wall crossed


def walls_between(maze: Maze, first: Point, last: Point) -> edits.Points:
    """A line of wall from one corner to another. Thin walls go by stairs from post to post."""
    if not maze.thin:
        return edits.line(first, last)
    rows, cols = edits.line((first[0] // 2, first[1] // 2), (last[0] // 2, last[1] // 2))
    # Each stair goes down or up, then across. Where it does not move, the point is a post and is dropped.
    return np.append(rows[:-1] + rows[1:], 2 * rows[1:]), np.append(2 * cols[:-1], cols[:-1] + cols[1:])


def _walls_crossed(first: Spot, last: Spot) -> edits.Points:
    """The lattice points of a thin maze that the pointer passes over between two spots."""
    count = int(_SAMPLES_A_CELL * max(abs(last.row - first.row), abs(last.col - first.col))) + 2
    way = np.linspace(first, last, count)
    on_wall = abs(way - way.round()) <= _RUBBING_REACH
    rows, cols = np.where(on_wall, 2 * way.round(), 2 * np.floor(way) + 1).astype(np.intp).T
    return rows, cols


class _Stroke(Gesture):
    """Draws or erases the walls along the pointer's way. One that `rubs` takes those that it crosses too."""

    def __init__(self, press: Press, first: Point, wall: bool, rubs: bool = False) -> None:
        self._maze = press.maze
        self._spot = press.spot
        self._wall = wall
        self._rubs = rubs
        self._points = edits.editable(press.maze, edits.line(first, first))

    def drag(self, spot: Spot) -> Draft:
        maze = self._maze
        before = self._spot
        self._spot = spot
        corners = before.corner(maze), spot.corner(maze)
        if self._rubs or corners[0] != corners[1]:
            passed = _walls_crossed(before, spot) if self._rubs else walls_between(maze, *corners)
            rows, cols = edits.editable(maze, passed)
            self._points = np.append(self._points[0], rows), np.append(self._points[1], cols)
        return Draft(self._points, self._wall)

    def finish(self) -> Maze:
        return edits.paint(self._maze, self._points, self._wall)


def draw(press: Press) -> Gesture | None:
    """A drag that begins on floor draws walls, and one that begins on a wall erases."""
    if press.erase:
        return erase(press)
    carried = markers.grab(press)
    if carried:
        return carried
    first = press.spot.wall(press.maze)
    return None if first is None else _Stroke(press, first, not press.maze.grid[first])


def erase(press: Press) -> Gesture | None:
    return _Stroke(press, press.spot.wall(press.maze) or OFF_THE_MAZE, False, rubs=press.maze.thin)
