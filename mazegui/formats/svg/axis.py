"""Finds the lines of a grid among the places where shapes begin and end."""

import numpy as np
from numpy.typing import NDArray

from mazegui.core.errors import MazeError
from mazegui.core.limits import MAX_SIDE, check_size
from mazegui.i18n import Message

NO_GRID = Message("The drawing is no maze of square rooms: its shapes do not lie on a regular grid.")
_SLACK = 0.2  # of a cell: how far a shape may be off the grid, as hand-drawn ones are

Values = NDArray[np.float64]


def distinct(places: Values, tolerance: float) -> Values:
    """The places in order. Those that follow one another within the tolerance count as one."""
    places = np.unique(places)
    tolerance += (places[-1] - places[0]) / (4 * MAX_SIDE)  # for numbers that were rounded
    breaks = np.flatnonzero(np.diff(places) > tolerance)
    firsts = places[np.r_[0, breaks + 1]]
    lasts = places[np.r_[breaks, -1]]
    if len(firsts) < 2:
        raise MazeError(NO_GRID)
    return np.asarray((firsts + lasts) / 2)


def even_grid(places: Values) -> Values:
    """Every line of the coarsest evenly spaced grid that has all these places."""
    gaps = np.diff(places)
    single_gaps = gaps[gaps < (1 + 2 * _SLACK) * gaps.min()]  # those that are one cell wide
    steps = gaps / np.median(single_gaps)
    if (abs(steps - steps.round()) > _SLACK).any():
        raise MazeError(NO_GRID)
    numbers = np.r_[0, steps.round().cumsum()]
    check_size(1, int(numbers[-1]))
    return np.asarray(np.interp(np.arange(numbers[-1] + 1), numbers, places))


def bands(places: Values) -> Values:
    """The edges of cells that are even, or that are thin walls and wide rooms by turns."""
    gaps = np.diff(places)
    by_turns = len(gaps) > 3 and all(np.ptp(each) <= _SLACK * each.min() for each in (gaps[::2], gaps[1::2]))
    return places if by_turns else even_grid(places)


def measured(places: Values, lines: Values) -> Values:
    """Each place as a count of cells from the first line, going on past both ends."""
    step = (lines[-1] - lines[0]) / (len(lines) - 1)
    inside = places.clip(lines[0], lines[-1])
    return np.asarray(np.interp(inside, lines, np.arange(len(lines))) + (places - inside) / step)
