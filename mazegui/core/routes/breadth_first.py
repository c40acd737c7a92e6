"""Breadth-first search, over cells that are numbered row by row.

Plain Python is quickest while the frontier is narrow, as in corridors, and numpy once it is
wide, so the search changes between the two as it goes. Both work on the same two tables, with a byte a cell:

- `exits` has a bit for each heading in which the cell can be left, and above those the flag `GOAL`.
- `came` is 0 until the cell is reached. Then it is `ORIGIN`, or its *entry*: 1 + the heading of the move in.

A *jump* is what a move in some heading adds to the number of a cell.
"""

from collections.abc import Generator, Iterator, Sequence

import numpy as np
from numpy.typing import NDArray

from mazegui.core.geometry import Cell, jumps, ways_out
from mazegui.core.maze import Maze

Route = NDArray[np.int32]  # one (row, col) a line, from the start to a goal
Level = list[int] | NDArray[np.intp]  # cells that are equally far from the origins

HEADINGS = np.arange(4, dtype=np.uint8)[:, None]  # a column, so that numpy pairs each with every cell
GOAL = 16
ORIGIN = 5
_KEPT = 32  # This flag in `exits` keeps an origin from being filled as a dead end.
_ONLY_EXIT = [1, 2, 4, 8]  # the exits of a cell that can be left only north, east, south or west
_WAY_BACK = [4, 8, 1, 2]  # for each of those, the opposite exit

# A call to numpy costs as much as some dozens of cells in plain Python. The search changes back only at
# half the width, so that it does not change at every level.
_WIDE = 64
_NARROW = _WIDE // 2
_MANY_DEAD_ENDS = 32  # Fewer than these are quicker to search than to fill.


class BreadthFirst:
    def __init__(self, maze: Maze, origins: Sequence[Cell], to_goals: bool = False) -> None:
        self.cols = maze.cols
        self.jumps = jumps(self.cols)
        self.exits = maze.exits().ravel()
        if to_goals:
            goal_rows, goal_cols = maze.goal_table
            self.exits[goal_rows * self.cols + goal_cols] |= GOAL
        self.came = bytearray(len(self.exits))
        self.origins = [row * self.cols + col for row, col in origins]
        self.found: int | None = None
        for origin in self.origins:
            self.came[origin] = ORIGIN
        self._ways = ways_out([(jump, entry) for entry, jump in enumerate(self.jumps, 1)])

    def fill_dead_ends(self) -> None:
        """Shorten every dead end by a cell, again and again while there are many. Markers stay.

        The *tip* of a dead end has one exit, and the cell beyond that exit is its *mouth*.
        """
        exits = self.exits
        # These three tables are looked up by a cell's exits.
        jump_to_mouth = np.zeros(256, np.intp)
        jump_to_mouth[_ONLY_EXIT] = self.jumps
        way_back = np.zeros(256, np.uint8)
        way_back[_ONLY_EXIT] = _WAY_BACK
        is_tip = jump_to_mouth != 0

        exits[self.origins] += _KEPT
        tips = np.flatnonzero((exits == 1) | (exits == 2) | (exits == 4) | (exits == 8))
        tip_exits = exits.take(tips)
        while len(tips) >= _MANY_DEAD_ENDS:
            mouths = tips + jump_to_mouth.take(tip_exits)
            remaining = exits.take(mouths) ^ way_back.take(tip_exits)
            exits[mouths] = remaining
            # Where dead ends share a mouth only one write lasts, so the others wait a round.
            waiting = (exits.take(mouths) != remaining).nonzero()[0]
            if len(waiting):
                mouths[waiting] = tips[waiting]
                remaining[waiting] = tip_exits[waiting]
            still_tips = is_tip.take(remaining).nonzero()[0]
            tips = mouths.take(still_tips)
            tip_exits = remaining.take(still_tips)
        exits[self.origins] -= _KEPT

    def levels(self) -> Iterator[Level]:
        """Yield the cells 0, 1, 2... moves away, until a goal is met or none is left."""
        frontier = self.origins
        while frontier:
            frontier = yield from self._narrow_levels(frontier)
            frontier = yield from self._wide_levels(frontier)

    def _narrow_levels(self, frontier: list[int]) -> Generator[Level, None, list[int]]:
        """Search in plain Python until the frontier is wide, and return it. It is empty at the end."""
        exits = self.exits.data
        came = self.came
        ways = self._ways
        while 0 < len(frontier) < _WIDE:
            yield frontier
            following = []
            for cell in frontier:
                bits = exits[cell]
                if bits >= GOAL:
                    self.found = cell
                    return []
                for jump, entry in ways[bits]:
                    beside = cell + jump
                    if not came[beside]:
                        came[beside] = entry
                        following.append(beside)
            frontier = following
        return frontier

    def _wide_levels(self, cells: list[int]) -> Generator[Level, None, list[int]]:
        """Search with numpy until the frontier is narrow, and return it. It is empty at the end."""
        came = np.frombuffer(self.came, np.uint8)
        jump_column = np.array(self.jumps)[:, None]
        frontier = np.array(cells, np.intp)
        while len(frontier) >= _NARROW:
            yield frontier
            bits = self.exits.take(frontier)
            if bits.max() >= GOAL:
                self.found = int(frontier[bits.argmax()])
                return []
            # These two have a row for each heading, and a column for each cell of the frontier.
            neighbours = frontier + jump_column
            is_open = (bits >> HEADINGS) & 1
            parts = []
            for heading in range(4):
                beyond = neighbours[heading]
                # 1 > 0 only for an open way into a new cell. A way off the grid is never open.
                is_new = is_open[heading] > came.take(beyond, mode="clip")
                reached = beyond.take(is_new.nonzero()[0])
                came[reached] = heading + 1
                parts.append(reached)
            frontier = np.concatenate(parts)
        narrow: list[int] = frontier.tolist()
        return narrow

    def route(self) -> Route | None:
        for _ in self.levels():
            pass
        return None if self.found is None else trace_back(self.came, self.found, self.cols)


def trace_back(came: bytearray, cell: int, cols: int) -> Route:
    """The route from the origin to a cell that was reached."""
    jump_of_entry = (0, *jumps(cols))
    cells = [cell]
    entry = came[cell]
    while entry != ORIGIN:
        cell -= jump_of_entry[entry]
        cells.append(cell)
        entry = came[cell]
    numbers = np.array(cells[::-1], np.int32)
    return np.column_stack(np.divmod(numbers, cols))
