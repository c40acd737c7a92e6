"""Placing, dragging and removing the start and the goals."""

from mazegui.core.editing import edits
from mazegui.core.geometry import Cell
from mazegui.core.maze import Maze
from mazegui.core.storage.goals import Goals
from mazegui.gui.canvas.scene import Draft
from mazegui.gui.editing.tools.base import Gesture, Press, Spot


class _Carry(Gesture):
    """Drags the start, or one goal if `others` lists the goals that stay where they are."""

    def __init__(self, press: Press, others: tuple[Cell, ...] | None = None) -> None:
        self._maze = press.maze
        self._cell = press.spot.cell
        self._others = others

    def drag(self, spot: Spot) -> Draft:
        self._cell = spot.cell_within(self._maze)
        if self._others is None:
            return Draft(start=self._cell)
        return Draft(goals=Goals.of(self._others).plus(self._cell))

    def finish(self) -> Maze:
        if self._others is None:
            return edits.place_start(self._maze, self._cell)
        return edits.place_goal(self._maze, self._cell, self._others)


def _other_goals(press: Press) -> tuple[Cell, ...]:
    return Goals.of(press.maze.goals).minus(press.spot.cell)


def grab(press: Press) -> Gesture | None:
    """Pick up the marker under the pointer, if there is one."""
    cell = press.spot.marker(press.maze)
    if press.erase or cell is None:
        return None
    return _Carry(press) if cell == press.maze.start else _Carry(press, _other_goals(press))


def place_start(press: Press) -> Gesture | None:
    if press.erase:
        return Gesture(press.maze.but(start=None)) if press.spot.cell == press.maze.start else None
    return _Carry(press) if press.maze.contains(press.spot.cell) else None


def place_goal(press: Press) -> Gesture | None:
    maze = press.maze
    cell = press.spot.cell
    if press.erase or (press.extend and cell in maze.goals):
        return Gesture(maze.but(goals=_other_goals(press)))
    if not maze.contains(cell):
        return None
    return _Carry(press, _other_goals(press) if press.extend or cell in maze.goals else ())


def toggle_goal(press: Press) -> Gesture | None:
    return place_goal(press._replace(extend=True))
