"""Which of 0 and 1 is wall. It is usually 1, but 0 in "rat in a maze" and for online judges.

A table is read without asking only if one reading is a maze and the other is not.
"""

from typing import NamedTuple

import numpy as np

from mazegui.core.geometry import Cell
from mazegui.core.maze import Grid, Maze
from mazegui.core.routes import distances
from mazegui.formats.common.masks import border, euler_number, is_frame, sides

Ends = tuple[Cell, Cell]  # a start and a goal

_TWO_ROOMS = 5  # blocks a side, with their walls. Round less, a frame with doors may be chance.
_LARGE = 8  # cells a side. Scattered walls often take the shape of a maze in a smaller table.
_MOST_OF_THE_EDGE = 0.8  # An outer wall may have a few wide doors.
_NEARLY_ALL = 0.9  # A maze with even sides has an outer wall two cells thick.
# Of the cells inside a frame. Passages take half or more, and obstacles in a field far less.
_LEAST_PASSAGE = 0.45
_MOST_OBSTACLES = 1 / 3  # of a field. Many more would cut it into pieces.


class WallsAndFloor(NamedTuple):
    """One reading of a table. A cell that is in neither mask, such as a marker, can be entered."""

    walls: Grid
    floor: Grid

    def inverted(self) -> "WallsAndFloor":
        return WallsAndFloor(self.floor, self.walls)

    def joins(self, ends: Ends) -> bool:
        start, goal = ends
        if self.walls[start] or self.walls[goal]:
            return False
        return bool(distances(Maze(self.walls), [start])[goal] >= 0)

    def is_connected(self) -> bool:
        """Whether every cell that is not wall can be reached from every other."""
        passable = ~self.walls
        if not passable.any() or euler_number(passable) > 1:
            return False
        first = divmod(int(passable.argmax()), passable.shape[1])
        return bool(np.array_equal(distances(Maze(self.walls), [first]) >= 0, passable))

    def can_be_crossed(self) -> bool:
        """Whether a route leads from some side to the opposite one."""
        for walls in (self.walls, self.walls.T):
            firsts = [(0, col) for col in np.flatnonzero(~walls[0]).tolist()]
            if firsts and (distances(Maze(walls), firsts)[-1] >= 0).any():
                return True
        return False

    def is_large(self) -> bool:
        return bool(min(self.walls.shape) >= _LARGE)

    def is_enclosed(self) -> bool:
        """Whether walls take most of the edge, and leave room for passages inside."""
        inside = ~self.walls[1:-1, 1:-1]
        if not inside.size or inside.mean() < _LEAST_PASSAGE:
            return False
        return is_frame(self.walls) or bool(border(self.walls).mean() >= _MOST_OF_THE_EDGE)

    def reaches_everywhere(self) -> bool:
        """Whether there is floor in nearly every inner row and column."""
        inside = ~self.walls[1:-1, 1:-1]
        return all(inside.any(axis=axis).mean() >= _NEARLY_ALL for axis in (0, 1))

    def may_be_a_margin(self) -> bool:
        """Whether the outer wall could as well be blank space round a maze that the other value frames."""
        if not self.floor.any():
            return False
        rows, cols = np.flatnonzero(self.floor.any(axis=1)), np.flatnonzero(self.floor.any(axis=0))
        box = np.s_[rows[0] : rows[-1] + 1, cols[0] : cols[-1] + 1]
        inner = WallsAndFloor(self.floor[box], self.walls[box])
        return min(inner.walls.shape) >= _TWO_ROOMS and is_frame(inner.walls) and inner.is_enclosed()

    def is_walled_in(self) -> bool:
        """Whether the walls enclose it, and that is unlikely to be chance or a margin."""
        has_doors = border(self.floor & ~self.walls).any()
        if min(self.walls.shape) < _TWO_ROOMS and has_doors:
            return False
        return self.is_enclosed() and not self.may_be_a_margin()


def _ones_frame_a_maze(table: WallsAndFloor) -> bool:
    if not (is_frame(table.walls) and table.is_walled_in()):
        return False
    if not table.reaches_everywhere():
        return False
    # A wall that stands in a field and touches its edge looks like a passage with a door.
    if table.is_large():
        has_markers = not (table.walls | table.floor).all()
        doors = int(np.count_nonzero(~border(table.walls)))
        return has_markers or doors != 1
    open_sides = [not side.all() for side in sides(table.walls)]
    top, bottom, left, right = open_sides
    leads_through = (top and bottom) or (left and right)
    return table.is_connected() and (leads_through or not any(open_sides))


def _zeros_enclose_a_maze(table: WallsAndFloor) -> bool:
    """If the zeros connect too, the ones may be one winding wall in a field."""
    if not (table.is_large() and table.is_walled_in() and table.reaches_everywhere()):
        return False
    return table.is_connected() and not table.inverted().is_connected()


def _ones_are_obstacles(table: WallsAndFloor, marked: Ends | None) -> bool:
    """Whether the ones lie in a field of zeros, and would give no route if they were floor."""
    if not table.is_large() or table.walls[1:-1, 1:-1].mean() > _MOST_OBSTACLES:
        return False
    inverse = table.inverted()
    if marked:
        return table.joins(marked) and not inverse.joins(marked)
    return table.can_be_crossed() and not inverse.is_connected() and not inverse.can_be_crossed()


def clear_wall(ones: Grid, zeros: Grid, stated: list[Ends], marked: Ends | None) -> str | None:
    """The wall, or None if the user must say.

    `stated` has each reading of the start and the goal that the text gives. `marked` is those in the table.
    """
    on_zeros = any(zeros[start] and zeros[goal] for start, goal in stated)
    on_ones = any(ones[start] and ones[goal] for start, goal in stated)
    usual = WallsAndFloor(ones, zeros)
    if on_ones and not (on_zeros and _ones_frame_a_maze(usual)):
        return None
    if on_zeros and not usual.inverted().is_enclosed():  # Markers may lie in an outer wall, as its doors.
        return "1"
    if _ones_frame_a_maze(usual):
        return "1"
    if _zeros_enclose_a_maze(usual.inverted()) and not on_zeros:
        return "0"
    return "1" if _ones_are_obstacles(usual, marked) else None


def likelier_wall(ones: Grid, zeros: Grid, stated: list[Ends], marked: Ends | None) -> str:
    """The answer to offer first."""
    corners = (0, 0), (ones.shape[0] - 1, ones.shape[1] - 1)
    ends = [marked] if marked else stated

    def merits(table: WallsAndFloor) -> tuple[bool, ...]:
        """What speaks for a reading. They are compared in this order, so the strongest sign is first."""
        return (
            any(table.joins(each) for each in ends),
            any(table.floor[start] and table.floor[goal] for start, goal in stated),
            is_frame(table.walls) and table.is_walled_in(),
            table.joins(corners),
            table.can_be_crossed(),
            table.is_connected(),
            table.is_walled_in(),
        )

    usual = WallsAndFloor(ones, zeros)
    return "1" if merits(usual) >= merits(usual.inverted()) else "0"
