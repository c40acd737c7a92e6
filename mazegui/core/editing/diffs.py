"""The difference between two mazes, small enough to keep one for every edit."""

import numpy as np
from numpy.typing import NDArray

from mazegui.core.maze import Costs, Grid, Maze

# These sizes decide which way of keeping an edit takes less memory.
_BITS_PER_INDEX = 32
_BYTES_PER_CHANGE = 6  # A change of terrain is an index, the old cost and the new cost.


class Diff:
    """A small edit is kept as the points that flipped; a large one as both grids, with a bit a point."""

    def __init__(self, before: Maze, after: Maze) -> None:
        self._old_details = before.details
        self._new_details = after.details
        self._terrain = None if before.same_costs(after) else _TerrainDiff(before, after)
        self._flipped = _few_flipped_points(before.grid, after.grid)
        if self._flipped is None:
            self._old_grid = _PackedGrid(before.grid)
            self._new_grid = _PackedGrid(after.grid)

    def apply(self, maze: Maze, forward: bool) -> Maze:
        """Turn the maze before into the maze after, or the other way."""
        grid = maze.grid
        if self._flipped is None:
            packed = self._new_grid if forward else self._old_grid
            grid = packed.unpack()
        elif len(self._flipped):
            grid = grid.copy()
            grid.ravel()[self._flipped] ^= True
        grid.flags.writeable = False
        details = self._new_details if forward else self._old_details
        costs = self._terrain.apply(maze, forward) if self._terrain else maze.costs
        return Maze(grid, **details, costs=costs)


def _few_flipped_points(before: Grid, after: Grid) -> NDArray[np.int32] | None:
    """The indexes of the points that differ, or None if it is better to keep both grids."""
    if before is after:
        return np.zeros(0, np.int32)
    if before.shape != after.shape:
        return None
    flips = before != after
    if np.count_nonzero(flips) * _BITS_PER_INDEX > before.size + after.size:
        return None
    return np.flatnonzero(flips).astype(np.int32)


class _PackedGrid:
    def __init__(self, grid: Grid) -> None:
        self._shape = grid.shape
        self._bits = np.packbits(grid)

    def unpack(self) -> Grid:
        rows, cols = self._shape
        return np.unpackbits(self._bits, count=rows * cols).reshape(rows, cols).astype(bool)


class _TerrainDiff:
    """A small edit is kept as the points that changed; a large one as both tables of costs."""

    def __init__(self, before: Maze, after: Maze) -> None:
        self._points = None
        self._old_costs = before.costs
        self._new_costs = after.costs
        if before.grid.shape != after.grid.shape:
            return
        old = before.all_costs().ravel()
        new = after.all_costs().ravel()
        changed = np.flatnonzero(old != new)
        if _BYTES_PER_CHANGE * len(changed) < len(old):
            self._points = changed.astype(np.int32)
            self._old_costs = old[changed]
            self._new_costs = new[changed]

    def apply(self, maze: Maze, forward: bool) -> Costs | None:
        wanted = self._new_costs if forward else self._old_costs
        if wanted is None or self._points is None:
            return wanted
        costs = maze.all_costs()
        costs.ravel()[self._points] = wanted
        return costs
