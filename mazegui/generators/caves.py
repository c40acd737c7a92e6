"""Scatter rock at random, smooth it into caverns, then join the caverns with the shortest straight tunnels.

Smoothing is a cellular automaton: a cell becomes whatever most of the nine cells round it are.
The rare cavern that no straight tunnel can reach is filled in.
"""

import numpy as np

from mazegui.core.maze import Grid
from mazegui.generators._dice import Dice
from mazegui.generators._forest import Numbers, lightest_forest
from mazegui.generators._layout import SMALLEST_BORDERED

_ROCK = 123  # of the 256 values of an octet: 48 percent
_SMOOTHINGS = 4
_LONGEST_SHORTCUT = 6


def dig(rows: int, cols: int, dice: Dice, share: float) -> Grid:
    border = int(min(rows, cols) >= SMALLEST_BORDERED)
    floor = _caverns(rows - 2 * border, cols - 2 * border, dice)
    if floor.any():
        floor = _joined(floor, dice, share)
    if np.count_nonzero(floor) < 2:
        floor[:] = True  # a start and a goal need a cell each
    return np.pad(~floor, border, constant_values=True)


def _caverns(rows: int, cols: int, dice: Dice) -> Grid:
    rock = dice.octets(rows * cols).reshape(rows, cols) < _ROCK
    for _ in range(_SMOOTHINGS):
        padded = np.pad(rock, 1, mode="edge").view(np.uint8)
        threes = padded[:-2] + padded[1:-1] + padded[2:]
        rock = threes[:, :-2] + threes[:, 1:-1] + threes[:, 2:] >= 5
    return ~rock


def _run_starts(cells: Grid) -> Grid:
    """The first cell of each unbroken run along a row."""
    starts = cells.copy()
    starts[:, 1:] &= ~cells[:, :-1]
    return starts


def _number_caverns(floor: Grid) -> Numbers:
    """For each cell of the flattened floor, its cavern. Runs that touch are in the same one."""
    runs = _run_starts(floor).ravel().astype(np.int32)
    runs[runs.argmax()] = 0  # so that the first run is number 0
    np.cumsum(runs, out=runs)
    above = np.flatnonzero(_run_starts(floor[:-1] & floor[1:]))
    links = runs[above], runs[above + floor.shape[1]]
    caverns = lightest_forest(int(runs[-1]) + 1, *links, np.zeros(len(above), np.uint8))[1]
    for row in runs.reshape(floor.shape):
        row[:] = caverns[row]
    return runs


def _crossings(floor: Grid, row_step: int, col_step: int) -> Numbers:
    """Each way through rock along a row: the floor before it, the length of rock, and the step."""
    edges = np.flatnonzero(floor[:, :-1] != floor[:, 1:]).astype(np.int32)
    row, col = np.divmod(edges, max(1, floor.shape[1] - 1))
    at = np.flatnonzero((row[:-1] == row[1:]) & floor[row[:-1], col[:-1]])
    before = row[at] * row_step + col[at] * col_step
    return np.stack((before, col[at + 1] - col[at], np.full_like(before, col_step)))


def _joined(floor: Grid, dice: Dice, share: float) -> Grid:
    cols = floor.shape[1]
    cavern = _number_caverns(floor)
    before, length, step = np.hstack((_crossings(floor, cols, 1), _crossings(floor.T, 1, cols)))
    sides = cavern[before], cavern[before + (length + 1) * step]
    needed, system = lightest_forest(int(cavern.max()) + 1, *sides, length)
    kept = system == np.bincount(system).argmax()
    shortcuts = (length <= _LONGEST_SHORTCUT) & dice.chances(len(length), share)
    joined: Grid = floor.ravel() & kept[cavern]
    tunnels = np.flatnonzero((needed | shortcuts) & kept[sides[0]])
    depth = 0
    while len(tunnels):
        depth += 1
        joined[before[tunnels] + depth * step[tunnels]] = True
        tunnels = tunnels[length[tunnels] > depth]
    return joined.reshape(floor.shape)
