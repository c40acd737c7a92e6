"""Cells in the order of time. Looks at a table, a queue's gains and a walker's steps all take this form."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from mazegui.core.geometry import Cell
from mazegui.programs.watching.facts.log import Times

Coordinates = NDArray[np.integer]


class Visits:
    def __init__(self, times: Times, rows: Coordinates, cols: Coordinates) -> None:
        self.times = times
        self.rows: NDArray[np.int64] = rows.astype(np.int64, copy=False)
        self.cols: NDArray[np.int64] = cols.astype(np.int64, copy=False)

    def __len__(self) -> int:
        return len(self.times)

    def __getitem__(self, chosen: slice | NDArray[np.bool_] | NDArray[np.intp]) -> Visits:
        return Visits(self.times[chosen], self.rows[chosen], self.cols[chosen])

    def cell(self, index: int) -> Cell:
        return int(self.rows[index]), int(self.cols[index])

    def cells(self) -> list[Cell]:
        return list(zip(self.rows.tolist(), self.cols.tolist(), strict=True))

    def within(self, span: range) -> Visits:
        first, end = self.times.searchsorted([span.start, span.stop])
        return self[first:end]

    def transposed(self) -> Visits:
        return Visits(self.times, self.cols, self.rows)

    def is_at(self, cell: Cell) -> NDArray[np.bool_]:
        is_there: NDArray[np.bool_] = (self.rows == cell[0]) & (self.cols == cell[1])
        return is_there

    def is_inside(self, size: tuple[int, int]) -> NDArray[np.bool_]:
        return (self.rows >= 0) & (self.rows < size[0]) & (self.cols >= 0) & (self.cols < size[1])

    def wrapped(self, size: tuple[int, int]) -> Visits:
        """The cells that Python really uses, which counts a negative index from the far end."""
        rows = np.where(self.rows < 0, self.rows + size[0], self.rows)
        cols = np.where(self.cols < 0, self.cols + size[1], self.cols)
        return Visits(self.times, rows, cols)

    def as_grid(self, size: tuple[int, int]) -> NDArray[np.bool_]:
        """True at each cell that is visited."""
        grid = np.zeros(size, bool)
        inside = self[self.is_inside(size)]
        grid[inside.rows, inside.cols] = True
        return grid

    def before(self, times: Times) -> NDArray[np.intp]:
        """For each of these times, the index of the latest visit before it, or -1."""
        return self.times.searchsorted(times) - 1

    def distances(self, others: Visits) -> NDArray[np.int64]:
        """From each visit to the one at the same index in `others`. A diagonal neighbour is 1 away."""
        distances: NDArray[np.int64] = np.maximum(abs(self.rows - others.rows), abs(self.cols - others.cols))
        return distances


NO_VISITS = Visits(np.zeros(0, np.intp), np.zeros(0, np.int64), np.zeros(0, np.int64))


def merged(parts: Sequence[Visits]) -> Visits:
    parts = [part for part in parts if len(part)]
    if len(parts) < 2:
        return parts[0] if parts else NO_VISITS
    times = np.concatenate([part.times for part in parts])
    rows = np.concatenate([part.rows for part in parts])
    cols = np.concatenate([part.cols for part in parts])
    return Visits(times, rows, cols)[np.argsort(times, kind="stable")]


def are_near(first: Cell, second: Cell) -> bool:
    """Whether they are one cell, or neighbours in any of the eight directions."""
    return max(abs(first[0] - second[0]), abs(first[1] - second[1])) <= 1
