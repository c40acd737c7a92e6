"""Rooms by number, for algorithms that grow a tree in which each room remembers its parent."""

import numpy as np

from mazegui.core.maze import Grid
from mazegui.generators._dice import Dice
from mazegui.generators._layout import closed_rooms

FREE = 0
OUTSIDE = -1


class Tree:
    """Rooms are numbered along the rows, inside a ring of `OUTSIDE` that saves checking for edges."""

    def __init__(self, rows: int, cols: int) -> None:
        self._rows = rows
        self._cols = cols
        self._width = cols + 2
        self.steps = (-self._width, 1, self._width, -1)
        self.parents = np.pad(np.full((rows, cols), FREE, np.int32), 1, constant_values=OUTSIDE).ravel()

    def number(self, row: int, col: int) -> int:
        return (row + 1) * self._width + col + 1

    def plant(self, row: int, col: int) -> int:
        """Make a room the root, which is its own parent, and return its number."""
        root = self.number(row, col)
        self.parents[root] = root
        return root

    def plant_anywhere(self, dice: Dice) -> int:
        return self.plant(dice.below(self._rows), dice.below(self._cols))

    def lattice(self) -> Grid:
        """Open the wall between each room and its parent."""
        numbers = np.arange(len(self.parents), dtype=np.int32)
        step = (self.parents - numbers).reshape(-1, self._width)[1:-1, 1:-1]
        lattice, east, south = closed_rooms(self._rows, self._cols)
        east[:] = (step[:, :-1] != 1) & (step[:, 1:] != -1)
        south[:] = (step[:-1] != self._width) & (step[1:] != -self._width)
        return lattice
