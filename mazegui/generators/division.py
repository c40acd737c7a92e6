"""Split an open chamber with a wall that has one door, then split both halves, down to single corridors.

Chambers do not affect each other, so each round splits all of them at once.
"""

import numpy as np
from numpy.typing import NDArray

from mazegui.core.maze import Grid
from mazegui.generators._dice import Dice
from mazegui.generators._layout import closed_rooms

# A table of chambers has these four rows, and a column for each. Bottom and right are just outside.
Chambers = NDArray[np.int32]
_TOP, _BOTTOM, _LEFT, _RIGHT = range(4)
_TRANSPOSED = [_LEFT, _RIGHT, _TOP, _BOTTOM]


def carve(rows: int, cols: int, dice: Dice) -> Grid:
    lattice, east, south = closed_rooms(rows, cols)
    level, upright = np.zeros((rows, cols + 1), np.int8), np.zeros((cols, rows + 1), np.int8)
    chambers = np.array([[0], [rows], [0], [cols]], dtype=np.int32)
    while chambers.size:
        height, width = chambers[_BOTTOM] - chambers[_TOP], chambers[_RIGHT] - chambers[_LEFT]
        roomy = (height > 1) & (width > 1)
        tall = (height > width) | ((height == width) & dice.chances(len(height), 0.5))
        stacked = _split(chambers[:, roomy & tall], level, dice)
        side_by_side = _split(chambers[:, roomy & ~tall][_TRANSPOSED], upright, dice)[_TRANSPOSED]
        chambers = np.hstack((stacked, side_by_side))
    south[:] = level.cumsum(axis=1, dtype=np.int8)[1:, :-1]
    east[:] = upright.cumsum(axis=1, dtype=np.int8)[1:, :-1].T
    return lattice


def _split(chambers: Chambers, marks: NDArray[np.int8], dice: Dice) -> Chambers:
    """Put a wall across each chamber, marked as +1 where it begins and -1 where it ends."""
    top, bottom, left, right = chambers
    line = top + 1 + dice.each_below(bottom - top - 1)
    door = left + dice.each_below(right - left)
    for col, change in ((left, 1), (door, -1), (door + 1, 1), (right, -1)):
        marks[line, col] += change
    return np.hstack(([top, line, left, right], [line, bottom, left, right]))
