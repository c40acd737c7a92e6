"""From each room outside the maze, wander until the maze is met, then add the path with its loops erased.

Every perfect maze is then equally likely, whatever the order of the rooms. Each room remembers only the way
by which the walk last left it, which is what erases the loops.

The first walks are very long, because the maze is a small target. So walks from a sparse net of rooms come
first, many steps at a time. After them no room is far from the maze, and single steps are quicker.
"""

from itertools import product

import numpy as np
from numpy.typing import NDArray

from mazegui.core.geometry import OFFSETS, Cell
from mazegui.core.maze import Grid
from mazegui.generators._dice import Dice
from mazegui.generators._tree import FREE, OUTSIDE, Tree

_EDGE, _JOINED = 1, 2
_NET = 16  # rooms from one start of a long walk to the next
_DOWN, _ACROSS = np.array(OFFSETS).T


def carve(rows: int, cols: int, dice: Dice) -> Grid:
    tree = Tree(rows, cols)
    parent = tree.parents.data
    state = bytearray((tree.parents == OUTSIDE).astype(np.uint8) * _EDGE)
    state[tree.plant(rows // 2, cols // 2)] = _JOINED

    def join(room: int) -> None:
        while not state[room]:
            state[room] = _JOINED
            room = parent[room]

    walker = _LongWalker(tree, rows, cols, np.frombuffer(state, np.uint8), dice)
    for cell in product(range(0, rows, _NET), range(0, cols, _NET)):
        walker.walk(cell)
        join(tree.number(*cell))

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
        join(start)
    return tree.lattice()


class _LongWalker:
    """A walk that bumps into the edges is a free walk on a plane tiled with mirror images of the maze."""

    def __init__(self, tree: Tree, rows: int, cols: int, state: NDArray[np.uint8], dice: Dice) -> None:
        self._parents, self._state, self._dice = tree.parents, state, dice
        down = np.array([tree.number(row, 0) for row in range(rows)])
        across = np.arange(cols)
        self._down, self._across = np.concatenate((down, down[::-1])), np.concatenate((across, across[::-1]))

    def walk(self, cell: Cell) -> None:
        """Wander from a cell until the maze is met, leaving the way out of each room as its parent."""
        (row, col), count = cell, 512
        while True:
            headings = self._dice.octets(count) & 3
            rows, cols = _DOWN.take(headings), _ACROSS.take(headings)
            rows[0], cols[0] = row % len(self._down), col % len(self._across)
            path = self._down.take(rows.cumsum(out=rows), mode="wrap")
            path += self._across.take(cols.cumsum(out=cols), mode="wrap")
            met = self._state.take(path).nonzero()[0]
            end = met[0] if len(met) else count - 1
            # Where a room comes up again, numpy keeps the last value.
            self._parents[path[:end]] = path[1 : end + 1]
            if len(met):
                return
            row, col, count = rows[-1], cols[-1], min(2 * count, 16_384)
