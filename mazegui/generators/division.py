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
    # Only the ends of each wall are marked. Summing along the lines fills the walls in afterwards.
    level_marks = np.zeros((rows, cols + 1), np.int8)
    upright_marks = np.zeros((cols, rows + 1), np.int8)
    chambers = _roomy(np.array([[0], [rows], [0], [cols]], dtype=np.int32))
    while chambers.size:
        height, width = chambers[_BOTTOM] - chambers[_TOP], chambers[_RIGHT] - chambers[_LEFT]
        # Cut across the longer side. A square goes either way.
        coin = dice.octets(len(height)) & 1
        is_tall = height + coin > width
        tall = chambers.compress(is_tall, axis=1)
        wide = chambers.compress(~is_tall, axis=1)
        stacked = _split(tall, level_marks, dice)
        side_by_side = _split(wide[_TRANSPOSED], upright_marks, dice)[_TRANSPOSED]
        chambers = np.concatenate((stacked, side_by_side), axis=1)
    south[:] = level_marks.cumsum(axis=1, dtype=np.int8)[1:, :-1]
    east[:] = upright_marks.cumsum(axis=1, dtype=np.int8)[1:, :-1].T
    return lattice


def _roomy(chambers: Chambers) -> Chambers:
    """Leave out the corridors, which are finished."""
    top, bottom, left, right = chambers
    return chambers.compress((bottom - top > 1) & (right - left > 1), axis=1)


def _split(chambers: Chambers, marks: NDArray[np.int8], dice: Dice) -> Chambers:
    """Put a wall across each chamber, marked as +1 where it begins and -1 where it ends."""
    top, bottom, left, right = chambers
    line = top + 1 + dice.each_below(bottom - top - 1)
    door = left + dice.each_below(right - left)
    flat = marks.ravel()
    line_start = line.astype(np.intp) * marks.shape[1]
    for col, change in ((left, 1), (door, -1), (door + 1, 1), (right, -1)):
        np.add.at(flat, line_start + col, np.int8(change))
    halves = np.concatenate((chambers, chambers), axis=1)
    halves[_BOTTOM, : len(line)] = line
    halves[_TOP, len(line) :] = line
    return _roomy(halves)
