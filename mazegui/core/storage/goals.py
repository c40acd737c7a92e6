"""The goals of a maze. There is mostly one, but every cell may be a goal, as in a Pacman layout."""

from __future__ import annotations

from bisect import bisect_left
from collections.abc import Iterable
from functools import cached_property
from itertools import chain
from typing import cast

import numpy as np
from numpy.typing import NDArray

from mazegui.core.geometry import Cell

Table = NDArray[np.intp]


class Goals(tuple[Cell, ...]):
    """A sorted tuple of different cells. Edited mazes share it, so no edit sorts or converts it again."""

    _blocks: tuple[int, NDArray[np.bool_]] | None = None

    @classmethod
    def of(cls, cells: Iterable[Cell]) -> Goals:
        if isinstance(cells, Goals):
            return cells
        return cls(sorted({(int(row), int(col)) for row, col in cells}))

    @cached_property
    def table(self) -> Table:
        """The rows, and under them the columns."""
        numbers = np.fromiter(chain.from_iterable(self), np.intp, 2 * len(self))
        return numbers.reshape(-1, 2).T.copy()

    def blocks(self, side: int) -> NDArray[np.bool_]:
        """Which squares of so many cells a side hold a goal. The last answer is kept."""
        if self._blocks is None or self._blocks[0] != side:
            rows, cols = self.table // side
            held = np.zeros((rows.max() + 1, cols.max() + 1), bool)
            held[rows, cols] = True
            self._blocks = side, held
        return self._blocks[1]

    def __contains__(self, cell: object) -> bool:
        try:
            at = bisect_left(self, cast(Cell, cell))
        except TypeError:  # It is not a cell.
            return False
        return at < len(self) and bool(self[at] == cell)

    def __reduce__(self) -> tuple[object, ...]:
        return _from_table, (self.table,)

    def plus(self, cell: Cell) -> Goals:
        cell = int(cell[0]), int(cell[1])
        if cell in self:
            return self
        at = bisect_left(self, cell)
        cells = list(self)
        cells.insert(at, cell)
        return _with_table(cells, np.insert(self.table, at, cell, axis=1))

    def minus(self, cell: Cell) -> Goals:
        if cell not in self:
            return self
        at = bisect_left(self, cell)
        cells = list(self)
        del cells[at]
        return _with_table(cells, np.delete(self.table, at, axis=1))


def _with_table(cells: Iterable[Cell], table: Table) -> Goals:
    goals = Goals(cells)
    goals.table = table
    return goals


def _from_table(table: Table) -> Goals:
    return _with_table(zip(*table.tolist(), strict=True), table)
