"""Asks how many cells a drawing has, where its shapes fit more than one grid."""

import numpy as np

from mazegui.core.limits import check_size
from mazegui.core.maze import Grid
from mazegui.formats.base import Choices
from mazegui.formats.common.room_sizes import Size, ask_size
from mazegui.formats.svg.axis import Values
from mazegui.i18n import Message

_FEW = 3  # cells. Among more, it is no chance that no shape ends within any of them.
_SLACK = 0.1  # how far from square a cell may be and still count as square
_STRAY = 0.25  # A grid with under this share of its walls on every other line may owe them to stray strokes.


def given_grid(across: Values, down: Values, cells: Size) -> tuple[Values, Values]:
    """The lines that divide the same area evenly into these rows and columns."""
    rows, cols = cells
    check_size(rows, cols)
    return np.linspace(across[0], across[-1], cols + 1), np.linspace(down[0], down[-1], rows + 1)


def _split_into_squares(count: int, length: float, other_length: float) -> int:
    """A few long cells may each be several square ones, with no wall to show it."""
    ratio = length / other_length
    parts = round(ratio)
    if count <= _FEW and parts > 1 and abs(ratio / parts - 1) < _SLACK:
        return count * parts
    return count


def _without_strays(walls: Grid) -> int:
    """How many rooms lie between these lines, if a few stray strokes have halved the grid.

    Each line is given as a row of its walls.
    """
    rooms = len(walls) - 1
    between = walls[1::2].any(axis=1)
    is_halved = rooms % 2 == 0 and rooms > _FEW and 0 < between.sum() <= max(1, _STRAY * between.size)
    return rooms // 2 if is_halved and walls[2:-1:2].any(axis=1).all() else rooms


def check_room_size(across: Values, down: Values, margined: Grid | None, choices: Choices) -> None:
    """`margined` has the walls of a drawing of lines, as `interpret_lines` takes them."""
    if choices.cells:
        return
    rows = len(down) - 1
    cols = len(across) - 1
    height = float(np.diff(down).mean())
    width = float(np.diff(across).mean())
    sizes = [(_split_into_squares(rows, height, width), _split_into_squares(cols, width, height))]
    if margined is not None:
        coarse = _without_strays(margined[1::2, 2:-1:2]), _without_strays(margined[2:-1:2, 1::2].T)
        coarse_height = height * rows / coarse[0]
        coarse_width = width * cols / coarse[1]
        is_square = abs(coarse_height / coarse_width - 1) < _SLACK
        if is_square and coarse != (rows, cols):
            sizes.insert(0, coarse)
    sizes = list(dict.fromkeys([*sizes, (rows, cols)]))
    if len(sizes) > 1:
        raise ask_size(Message("The picture does not show for certain how large a cell is."), sizes, choices)
