"""Coarser copies of a lattice, for when a pixel covers many points. Level k pools 2**k a side."""

from collections.abc import Callable

import numpy as np

from mazegui.core.maze import Maze
from mazegui.core.storage.cache import MazeCache
from mazegui.gui.canvas.arrays import Bytes

SOLID = 8  # A pool that is all wall has this value.
Levels = MazeCache[list[Bytes]]
Coarser = Callable[[Bytes, int], Bytes]  # It makes a level from the one before.

# Each kind of table keeps its own levels for each maze.
_WALLS = Levels()
ROUTES = Levels()
CHEAPEST = Levels()
BANDS = Levels()
COSTS = Levels()


def _halved(finer: Bytes, join: np.ufunc) -> Bytes:
    """Join the rows in pairs, and then the columns. An odd one at the end is joined with itself."""
    for _ in range(2):
        if len(finer) % 2:
            paired = np.empty_like(finer[::2])
            join(finer[:-1:2], finer[1::2], out=paired[:-1])
            paired[-1] = join(finer[-1], finer[-1])
        else:
            paired = join(finer[::2], finer[1::2])
        finer = paired.T
    return finer


def _level(maze: Maze, cache: Levels, base: Bytes, level: int, coarser: Coarser) -> Bytes:
    if maze not in cache:
        cache[maze] = [base]
    levels = cache[maze]
    while len(levels) <= level:
        levels.append(coarser(levels[-1], len(levels)))
    return levels[level]


def walls(maze: Maze, level: int, rows: slice, cols: slice) -> Bytes:
    """A new array of 0 to SOLID. Means are rounded up, so that a lone wall never vanishes."""

    def mean(finer: Bytes, level: int) -> Bytes:
        sums = _halved(finer, np.add)
        return np.asarray(sums * (SOLID // 4) if level == 1 else (sums + 3) >> 2, np.uint8)

    pooled = _level(maze, _WALLS, maze.grid.view(np.uint8), level, mean)
    return pooled[rows, cols] * np.uint8(1 if level else SOLID)


def greatest(maze: Maze, cache: Levels, base: Bytes, level: int) -> Bytes:
    """A level of `base` in which each pool has the greatest value of its points."""
    return _level(maze, cache, base, level, lambda finer, _level: _halved(finer, np.maximum))
