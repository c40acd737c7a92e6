"""Go through the walls in random order, and take down each one that parts rooms not yet connected.

The result is the lightest spanning tree when each wall has a random weight. That tree is the same however
it is found, so it is found here by Borůvka's method, which works on all the walls at once.
"""

import numpy as np

from mazegui.core.maze import Grid
from mazegui.generators._dice import Dice
from mazegui.generators._forest import lightest_forest
from mazegui.generators._layout import closed_rooms


def carve(rows: int, cols: int, dice: Dice) -> Grid:
    lattice, east, south = closed_rooms(rows, cols)
    rooms = np.arange(rows * cols, dtype=np.int32).reshape(rows, cols)
    opened, _groups = lightest_forest(
        rooms.size,
        np.concatenate((rooms[:, :-1], rooms[:-1]), axis=None),
        np.concatenate((rooms[:, 1:], rooms[1:]), axis=None),
        dice.words(east.size + south.size),
    )
    east[:] = ~opened[: east.size].reshape(east.shape)
    south[:] = ~opened[east.size :].reshape(south.shape)
    return lattice
