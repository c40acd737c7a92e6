"""Measures of a table of true and false."""

from typing import TypeVar

import numpy as np
from numpy.typing import NDArray

from mazegui.core.maze import Grid

Element = TypeVar("Element", bound=np.generic)

DOORS = 2  # a way in and a way out


def border(cells: NDArray[Element]) -> NDArray[Element]:
    """The cells on the edge of a table, each once."""
    if min(cells.shape) <= 2:
        return cells.ravel()
    return np.concatenate([cells[0], cells[-1], cells[1:-1, 0], cells[1:-1, -1]])


def is_frame(mask: Grid) -> bool:
    """Whether it goes all round the edge, but for two doors at most."""
    return bool(mask[0, 0] and mask[-1, -1] and np.count_nonzero(~border(mask)) <= DOORS)


def sides(mask: Grid) -> tuple[Grid, Grid, Grid, Grid]:
    """The top, the bottom, the left and the right."""
    return mask[0], mask[-1], mask[:, 0], mask[:, -1]


def euler_number(mask: Grid) -> int:
    """How many separate regions there are, less the holes in them. It takes no search."""
    pairs_down = mask[1:] & mask[:-1]
    pairs_across = mask[:, 1:] & mask[:, :-1]
    squares = pairs_down[:, 1:] & pairs_down[:, :-1]
    links = np.count_nonzero(pairs_down) + np.count_nonzero(pairs_across)
    return int(np.count_nonzero(mask) - links + np.count_nonzero(squares))
