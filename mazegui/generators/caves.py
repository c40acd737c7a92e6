"""Scatter rock at random, smooth it into caverns, then join the caverns with the shortest straight tunnels.

Smoothing is a cellular automaton: a cell becomes whatever most of the nine cells round it are.
The rare cavern that no straight tunnel can reach is filled in.
"""

import numpy as np

from mazegui.core.maze import Grid
from mazegui.generators._dice import Dice
from mazegui.generators._forest import Numbers, lightest_forest
from mazegui.generators._layout import SMALLEST_BORDERED

# A change to any of these would change the maze that a seed gives.
_ROCK = 123  # Of the 256 values of an octet, this is 48 percent, which leaves a little more floor than rock.
_SMOOTHINGS = 4  # Further rounds change little.
_MOST_OF_NINE = 5
_LONGEST_SHORTCUT = 6  # cells of rock; a longer tunnel is dug only where it is needed


def dig(rows: int, cols: int, dice: Dice, share: float) -> Grid:
    border = 1 if min(rows, cols) >= SMALLEST_BORDERED else 0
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
        nines = threes[:, :-2] + threes[:, 1:-1] + threes[:, 2:]
        rock = nines >= _MOST_OF_NINE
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
    # Two runs are linked where one lies on the other: once for each stretch along which they touch.
    above = np.flatnonzero(_run_starts(floor[:-1] & floor[1:]))
    below = above + floor.shape[1]
    run_count = int(runs[-1]) + 1
    no_weights = np.zeros(len(above), np.uint8)
    _, caverns = lightest_forest(run_count, runs[above], runs[below], no_weights)
    for row in runs.reshape(floor.shape):
        row[:] = caverns[row]
    return runs


def _crossings(floor: Grid, row_step: int, col_step: int) -> Numbers:
    """Each way through rock along a row: the floor before it, the length of rock, and the step."""
    edges = np.flatnonzero(floor[:, :-1] != floor[:, 1:]).astype(np.int32)
    row, col = np.divmod(edges, max(1, floor.shape[1] - 1))
    # A crossing begins at an edge from floor to rock, and ends at the next edge if that is in the same row.
    next_is_in_row = row[:-1] == row[1:]
    leaves_floor = floor[row[:-1], col[:-1]]
    begins = np.flatnonzero(next_is_in_row & leaves_floor)
    before = row[begins] * row_step + col[begins] * col_step
    length = col[begins + 1] - col[begins]
    return np.stack((before, length, np.full_like(before, col_step)))


def _all_crossings(floor: Grid) -> Numbers:
    cols = floor.shape[1]
    along_rows = _crossings(floor, cols, 1)
    along_cols = _crossings(floor.T, 1, cols)
    return np.hstack((along_rows, along_cols))


def _joined(floor: Grid, dice: Dice, share: float) -> Grid:
    """Dig the tunnels that join the caverns, and a share of the other short ones. Fill what is cut off."""
    cavern = _number_caverns(floor)
    before, length, step = _all_crossings(floor)
    cavern_before = cavern[before]
    cavern_after = cavern[before + (length + 1) * step]

    # A system is a set of caverns that tunnels join. Only the one with the most caverns is kept.
    is_needed, system = lightest_forest(int(cavern.max()) + 1, cavern_before, cavern_after, length)
    is_kept = system == np.bincount(system).argmax()
    is_shortcut = (length <= _LONGEST_SHORTCUT) & dice.chances(len(length), share)
    joined: Grid = floor.ravel() & is_kept[cavern]

    # All the tunnels are dug together, a cell at a time.
    tunnels = np.flatnonzero((is_needed | is_shortcut) & is_kept[cavern_before])
    depth = 0
    while len(tunnels):
        depth += 1
        joined[before[tunnels] + depth * step[tunnels]] = True
        tunnels = tunnels[length[tunnels] > depth]
    return joined.reshape(floor.shape)
