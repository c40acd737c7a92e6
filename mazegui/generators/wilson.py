"""From each room outside the maze, wander until the maze is met, then add the path with its loops erased.

Every perfect maze is then equally likely (Wilson, 1996). Each room remembers only the way by which the walk
last left it, which is what erases the loops.
"""

import numpy as np

from mazegui.core.maze import Grid
from mazegui.generators._dice import Dice
from mazegui.generators._tree import FREE, OUTSIDE, Tree

_EDGE, _JOINED = 1, 2


def carve(rows: int, cols: int, dice: Dice) -> Grid:
    tree = Tree(rows, cols)
    parent = tree.parents.data
    state = bytearray((tree.parents == OUTSIDE).astype(np.uint8) * _EDGE)
    # Any root is as fair as another, and the first walks find the middle soonest.
    state[tree.plant(rows // 2, cols // 2)] = _JOINED
    steps = dice.choices(tree.steps)
    start = 0
    while (start := state.find(FREE, start)) >= 0:
        here = start
        for step in steps:
            parent[here] = there = here + step
            if not state[there]:
                here = there
            elif state[there] == _JOINED:
                break
        here = start
        while not state[here]:
            state[here] = _JOINED
            here = parent[here]
    return tree.lattice()
