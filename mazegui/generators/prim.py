"""Grow outwards from one room, by opening random walls between the maze so far and the rooms beyond.

The textbook opens one wall at a time. Here each round opens a random quarter of the frontier together, which
gives the same look, of branches spreading from a point, in far fewer rounds.
"""

import numpy as np

from mazegui.core.maze import Grid
from mazegui.generators._dice import Dice
from mazegui.generators._tree import FREE, Tree

_QUARTER = 64  # of the values of an octet


def carve(rows: int, cols: int, dice: Dice) -> Grid:
    tree = Tree(rows, cols)
    parents = tree.parents
    steps = np.array(tree.steps)
    joined = np.array([tree.plant_anywhere(dice)])
    # The frontier: wall `i` is between the rooms `inner[i]` and `outer[i]`.
    inner = np.empty(0, joined.dtype)
    outer = np.empty(0, joined.dtype)
    while len(joined) or len(outer):
        inner = np.concatenate((inner, joined.repeat(4)))
        outer = np.concatenate((outer, joined[:, None] + steps), axis=None)
        free = np.flatnonzero(parents[outer] == FREE)
        inner = inner[free]
        outer = outer[free]
        picked = np.flatnonzero(dice.octets(len(outer)) < _QUARTER)
        # A second wall into the same room would close a loop.
        joined, first = np.unique(outer[picked], return_index=True)
        parents[joined] = inner[picked[first]]
    return tree.lattice()
