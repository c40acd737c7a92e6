"""Turns what an algorithm makes into the grid of a maze, for either kind of wall.

Corridors and walls alternate, so odd sizes in blocks fit best. An even size gets its extra line in the
middle, filled with short dead ends and not with a doubled wall.
"""

import numpy as np

from mazegui.core.geometry import Cell
from mazegui.core.maze import Grid
from mazegui.generators._dice import Dice

# In fewer blocks than this, a border would leave no space for two rooms and a wall between them.
SMALLEST_BORDERED = 5


def closed_rooms(rows: int, cols: int) -> tuple[Grid, Grid, Grid]:
    """A lattice with every wall up, and views of its inner walls: east of each room, then south."""
    lattice = np.ones((2 * rows + 1, 2 * cols + 1), dtype=bool)
    lattice[1::2, 1::2] = False
    return lattice, *_inner_walls(lattice)


def _inner_walls(lattice: Grid) -> tuple[Grid, Grid]:
    return lattice[1::2, 2:-1:2], lattice[2:-1:2, 1::2]


def add_loops(lattice: Grid, dice: Dice, share: float) -> None:
    """Take down each inner wall with a chance of `share`."""
    if share:
        dice = dice.aside()  # so that the rest of the maze is the same whatever the share
        for walls in _inner_walls(lattice):
            walls &= ~dice.chances(walls.size, share).reshape(walls.shape)


def rooms_that_fit(rows: int, cols: int) -> tuple[int, int]:
    """The rooms down and across in a maze of so many blocks."""
    if min(rows, cols) >= SMALLEST_BORDERED:
        return (rows - 1) // 2, (cols - 1) // 2
    return (rows + 1) // 2, (cols + 1) // 2


def as_blocks(lattice: Grid, rows: int, cols: int, dice: Dice) -> Grid:
    """Fit a lattice of `rooms_that_fit` to exactly `rows` x `cols` blocks, adding no loop."""
    is_room_row = np.arange(lattice.shape[0]) % 2 == 1
    is_room_col = np.arange(lattice.shape[1]) % 2 == 1
    if rows % 2 == 0:
        lattice, seam = _lengthen(lattice, is_room_col, dice)
        is_room_row = np.insert(is_room_row, seam, False)
    if cols % 2 == 0:
        transposed, _ = _lengthen(lattice.T, is_room_row, dice)
        lattice = transposed.T
    trim = 0 if min(rows, cols) >= SMALLEST_BORDERED else 1
    return lattice[trim : trim + rows, trim : trim + cols]


def _lengthen(grid: Grid, rooms: Grid, dice: Dice) -> tuple[Grid, int]:
    """Repeat the middle line of walls, and thin it again by letting a room on one side grow into it.

    # . # . # . #        # . # . # . #
    # # # . # # #   ->   # . # . # # #
    # . # . # . #        # # # . # . #
                         # . # . # . #
    """
    seam = max(2, len(grid) // 4 * 2)
    # With a single line of rooms there is none below the seam.
    from_above = dice.chances(len(rooms), 0.5 if seam < len(grid) - 1 else 1)
    longer = np.insert(grid, seam, grid[seam], axis=0)
    longer[seam, rooms & from_above] = False
    longer[seam + 1, rooms & ~from_above] = False
    return longer, seam


def as_thin_walls(rock: Grid) -> Grid:
    """Each solid cell becomes a room that is walled on all sides."""
    lattice, east, south = closed_rooms(*rock.shape)
    east[:] = rock[:, :-1] | rock[:, 1:]
    south[:] = rock[:-1] | rock[1:]
    return lattice


def far_corners(solid: Grid) -> tuple[Cell, Cell]:
    """The floor cells nearest to the top left and the bottom right."""
    rows = np.flatnonzero(~solid.all(axis=1))
    # These are the first and the last column of floor in each of those rows.
    firsts = solid.argmin(axis=1)[rows]
    lasts = solid.shape[1] - 1 - solid[:, ::-1].argmin(axis=1)[rows]
    near = (rows + firsts).argmin()
    far = len(rows) - 1 - (rows + lasts)[::-1].argmax()  # Searching backwards gives a tie to the lowest row.
    return (int(rows[near]), int(firsts[near])), (int(rows[far]), int(lasts[far]))
