"""Scatters patches of terrain, each costliest in its middle.

Blurred noise gives every cell a height. The highest cells become terrain, and the higher, the costlier.
"""

import numpy as np
from numpy.typing import NDArray

from mazegui.core.maze import MAX_COST, Costs, Grid
from mazegui.generators._dice import Dice

# A blur adds up this many neighbours in a line. Blurring twice each way adds up 4**4 random bytes, which
# just fits in 16 bits.
_BLUR = 4


def scatter(grid: Grid, thin: bool, dice: Dice, share: float) -> Costs:
    """About this share of the floor gets a cost, and each cost is about as common as any other.

    `grid` is true where there is wall, and `share` is from 0 to 1. Plain floor costs 1.
    """
    # With thin walls, the cells are at the odd rows and columns of the grid, and the walls between them.
    cells = np.s_[1::2, 1::2] if thin else np.s_[:, :]
    floor = ~grid[cells]
    heights = _blurred_noise(floor.shape[0], floor.shape[1], dice)
    # For each height, this counts the floor cells that are at least as high.
    as_high = np.bincount(heights[floor], minlength=2**16)[::-1].cumsum()[::-1]
    floor_cells = int(as_high[0])
    wanted = round(share * floor_cells)
    costs = np.ones(grid.shape, np.uint8)
    if wanted:
        # The highest cell has rank 0 and costs most. From the rank `wanted` on, the floor is plain.
        rank = (as_high - 1).clip(0)
        cost_of_height = MAX_COST - rank * (MAX_COST - 1) // wanted
        costs[cells] = cost_of_height.clip(1).astype(np.uint8)[heights]
    return costs


def _blurred_noise(rows: int, cols: int, dice: Dice) -> NDArray[np.uint16]:
    margin = 2 * (_BLUR - 1)  # what two blurs take off a side
    noise = dice.octets((rows + margin) * (cols + margin))
    heights = noise.reshape(rows + margin, cols + margin).astype(np.uint16)
    # Each pass blurs down the columns and then transposes, so four passes blur twice each way.
    for _ in range(4):
        length = len(heights) - _BLUR + 1
        shifted = [heights[shift : shift + length] for shift in range(_BLUR)]
        heights = np.add.reduce(shifted, dtype=np.uint16).T
    return heights
