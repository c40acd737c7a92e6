"""A maze as the robot needs it: plain data, quick to index and to send to a child process.

Its tables hold a byte for each point of the lattice, row by row, and an index is a place in them. With block
walls, the points are the cells. With thin walls, there are also points for the walls around each cell.
"""

from collections.abc import Iterator
from typing import NamedTuple

from mazegui.core.geometry import Cell, jumps, to_cell, to_point, ways_out


class Board(NamedTuple):
    exits: bytes  # for each lattice point: bit h is set if heading h is open
    rows: int  # in cells
    cols: int
    thin: bool  # whether the walls are thin
    start: Cell
    heading: int  # at the start: 0 is north, 1 east, 2 south and 3 west
    goals: tuple[Cell, ...]
    solid: bytes = b""  # for each lattice point: 1 if it is wall
    costs: bytes = b""  # for each lattice point, if there is terrain: what it costs to enter
    beeper_bag: float | None = None  # if it is one of Karel's worlds: the beepers that Karel begins with

    @property
    def width(self) -> int:
        """The number of points in a row of the lattice."""
        return 2 * self.cols + 1 if self.thin else self.cols

    @property
    def jumps(self) -> tuple[int, ...]:
        """For each heading, what a move to the next cell adds to an index."""
        return jumps(self.width, 2 if self.thin else 1)

    def contains(self, cell: Cell) -> bool:
        return 0 <= cell[0] < self.rows and 0 <= cell[1] < self.cols

    def index_of(self, cell: Cell) -> int:
        row, col = to_point(cell, self.thin)
        return row * self.width + col

    def cell_at(self, index: int) -> Cell:
        return to_cell(divmod(index, self.width), self.thin)

    def as_table(self) -> list[list[int]]:
        """A fresh copy of the lattice, with 1 for wall and 0 for floor."""
        width = self.width
        return [list(self.solid[first : first + width]) for first in range(0, len(self.solid), width)]

    def reachable(self, index: int) -> Iterator[int]:
        """The index of each cell that can be reached from this one, which comes first."""
        exits = self.exits
        open_jumps = ways_out(self.jumps)  # for each value of an `exits` byte
        found = bytearray(len(exits))
        waiting = [index]
        while waiting:
            place = waiting.pop()
            if not found[place]:
                yield place
                found[place] = True
                waiting += [place + jump for jump in open_jumps[exits[place]]]
