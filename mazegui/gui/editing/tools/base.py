"""What a tool is. A press begins a gesture, which shows drafts and at its end gives a new maze."""

import math
from collections.abc import Callable
from typing import NamedTuple

from mazegui.core.editing.regions import Piece, Region
from mazegui.core.geometry import Cell, Point
from mazegui.core.maze import Maze
from mazegui.gui.canvas.scene import Draft
from mazegui.i18n import Message

_MARKER_REACH = 0.3  # This far from a room's middle, in rooms, the pointer means a thin wall.
_BORDER_REACH = 0.4  # This far outside a thin maze, in rooms, the pointer still means its border.


class Spot(NamedTuple):
    """A place in maze units, which may be outside the maze."""

    row: float
    col: float

    @property
    def cell(self) -> Cell:
        return math.floor(self.row), math.floor(self.col)

    def cell_within(self, maze: Maze) -> Cell:
        row, col = self.cell
        return min(max(row, 0), maze.rows - 1), min(max(col, 0), maze.cols - 1)

    def corner(self, maze: Maze) -> Point:
        """The nearest point at which a line of wall can bend: a post, or a block."""
        return (2 * round(self.row), 2 * round(self.col)) if maze.thin else self.cell

    def corner_within(self, maze: Maze) -> Point:
        row, col = self.corner(maze)
        height, width = maze.grid.shape
        return min(max(row, 0), height - 1), min(max(col, 0), width - 1)

    def room(self, maze: Maze) -> Point | None:
        return maze.point(self.cell) if maze.contains(self.cell) else None

    def wall(self, maze: Maze) -> Point | None:
        """The nearest point that can be wall."""
        if not maze.thin:
            return self.room(maze)
        reach = _BORDER_REACH
        if not (-reach < self.row < maze.rows + reach and -reach < self.col < maze.cols + reach):
            return None
        row, col = maze.point(self.cell_within(maze))
        post_row, post_col = self.corner(maze)
        is_above_or_below = abs(2 * self.row - row) >= abs(2 * self.col - col)
        return (post_row, col) if is_above_or_below else (row, post_col)

    def marker(self, maze: Maze) -> Cell | None:
        """The cell of the start or the goal that is under this spot."""
        central = max(abs(self.row % 1 - 0.5), abs(self.col % 1 - 0.5)) <= _MARKER_REACH
        marked = self.cell == maze.start or self.cell in maze.goals
        return self.cell if marked and (central or not maze.thin) else None


class Selection(NamedTuple):
    region: Region
    piece: Piece | None = None  # It is set once the selection has been moved or pasted.

    def lifted(self, maze: Maze) -> Piece:
        return self.piece or Piece.lift(maze, self.region)


class Press(NamedTuple):
    maze: Maze
    spot: Spot
    erase: bool = False  # The right button was pressed.
    extend: bool = False  # Shift or Ctrl was held.
    selection: Selection | None = None
    cost: int = 1  # of the terrain brush


Result = Maze | Callable[[], Maze]  # Work that may be slow is given as a function.


class Gesture:
    """This base class is a click, whose result does not depend on the drag."""

    selection: Selection | None = None  # This is selected once the gesture ends.

    def __init__(self, result: Result) -> None:
        self._result = result

    def drag(self, spot: Spot) -> Draft:
        return Draft()

    def finish(self) -> Result:
        return self._result


class Tool(NamedTuple):
    title: Message
    tip: Message
    key: str
    begin: Callable[[Press], Gesture | None]
    target: Callable[[Spot, Maze], Point | None]  # It says what to light up under the pointer.
    grabs_markers: bool = False
    pans: bool = False
    on_terrain: Callable[[Press], Gesture | None] | None = None  # It is `begin` while terrain is painted.
