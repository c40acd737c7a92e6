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

# The state of a room is `FREE`, or one of these.
_EDGE = 1
_JOINED = 2
# These three were chosen for speed, but a change to any would change the maze that a seed gives.
_NET = 16  # rooms from one start of a long walk to the next
_FIRST_BATCH = 512  # steps that a long walk takes at once, which double until it meets the maze
_LARGEST_BATCH = 16_384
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
    start = state.find(FREE)
    while start >= 0:
        here = start
        for step in steps:
            there = here + step
            parent[here] = there
            if not state[there]:
                here = there
            elif state[there] == _JOINED:
                break
        join(start)
        start = state.find(FREE, start)
    return tree.lattice()


class _LongWalker:
    """A walk that bumps into the edges is a free walk on a plane tiled with mirror images of the maze."""

    def __init__(self, tree: Tree, rows: int, cols: int, state: NDArray[np.uint8], dice: Dice) -> None:
        self._parents = tree.parents
        self._state = state
        self._dice = dice
        down = np.array([tree.number(row, 0) for row in range(rows)])
        across = np.arange(cols)
        self._down = np.concatenate((down, down[::-1]))
        self._across = np.concatenate((across, across[::-1]))

    def walk(self, cell: Cell) -> None:
        """Wander from a cell until the maze is met, leaving the way out of each room as its parent."""
        row, col = cell
        count = _FIRST_BATCH
        while True:
            headings = self._dice.octets(count) & 3
            # The first item is where the walk stands and the rest are steps, so their sums are its places.
            rows = _DOWN.take(headings)
            cols = _ACROSS.take(headings)
            rows[0] = row % len(self._down)
            cols[0] = col % len(self._across)
            rows.cumsum(out=rows)
            cols.cumsum(out=cols)
            path = self._down.take(rows, mode="wrap")
            path += self._across.take(cols, mode="wrap")
            met = self._state.take(path).nonzero()[0]
            end = met[0] if len(met) else count - 1
            # Where a room comes up again, numpy keeps the last value.
            self._parents[path[:end]] = path[1 : end + 1]
            if len(met):
                return
            row, col = rows[-1], cols[-1]
            count = min(2 * count, _LARGEST_BATCH)
