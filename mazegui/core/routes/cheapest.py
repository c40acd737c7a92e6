"""Dijkstra's algorithm, for costs that belong to cells.

A cell costs the same from every side, so the first way into it is the cheapest, and it is queued only once.
A heap is quickest while few cells wait. Once many do, numpy takes all that are due at the same cost at once.
The tables `exits` and `came` are those of `breadth_first`.
"""

from heapq import heapify, heappop, heappush

import numpy as np

from mazegui.core.geometry import jumps, ways_out
from mazegui.core.maze import Maze
from mazegui.core.routes.breadth_first import GOAL, HEADINGS, ORIGIN, Route, trace_back

# With so many cells waiting, enough are due together to pay for the calls to numpy. The search changes back
# only at half as many, so that it does not change at every step.
_WIDE = 400
_NARROW = _WIDE // 2
# An item of the heap is one integer: the cost so far, and below it the cell's number in so many bits.
_CELL_BITS = 25
_CELL_MASK = (1 << _CELL_BITS) - 1


class _Search:
    def __init__(self, maze: Maze, start: int) -> None:
        assert maze.costs is not None
        self.jumps = jumps(maze.cols)
        self.exits = maze.exits()
        self.exits[tuple(maze.goal_table)] |= GOAL
        self.exits = self.exits.ravel()
        self.costs = (maze.costs[1::2, 1::2] if maze.thin else maze.costs).ravel()
        self.came = bytearray(len(self.exits))
        self.came[start] = ORIGIN
        self.found: int | None = None

    def narrow(self, heap: list[int]) -> list[int]:
        """Search with a heap until many cells wait, and return their items. There are none at the end."""
        exits = self.exits.data
        costs = self.costs.data
        came = self.came
        ways = ways_out([(jump, entry) for entry, jump in enumerate(self.jumps, 1)])
        heapify(heap)
        while 0 < len(heap) < _WIDE:
            item = heappop(heap)
            cell = item & _CELL_MASK
            bits = exits[cell]
            if bits >= GOAL:
                self.found = cell
                return []
            for jump, entry in ways[bits]:
                beside = cell + jump
                if not came[beside]:
                    came[beside] = entry
                    heappush(heap, item + jump + (costs[beside] << _CELL_BITS))
        return heap

    def wide(self, heap: list[int]) -> list[int]:
        """Search with numpy until few cells wait, and return their items. There are none at the end."""
        came = np.frombuffer(self.came, np.uint8)
        items = np.array(heap, np.int64)
        cells = items & _CELL_MASK
        due = (items >> _CELL_BITS).astype(np.int32)  # the cost so far of each waiting cell
        jump_column = np.array(self.jumps)[:, None]
        while len(cells) >= _NARROW:
            now = due.min()
            is_later = due != now
            taken = cells.take((~is_later).nonzero()[0])
            kept = is_later.nonzero()[0]
            bits = self.exits.take(taken)
            if bits.max() >= GOAL:
                self.found = int(taken[bits.argmax()])
                return []
            # These two list the northern neighbours of all the cells taken, then the eastern, and so on.
            neighbours = (taken + jump_column).ravel()
            is_open = ((bits >> HEADINGS) & 1).ravel()
            # 1 > 0 only for an open way into a new cell. A way off the grid is never open.
            fresh = (is_open > came.take(neighbours, mode="clip")).nonzero()[0]
            reached = neighbours.take(fresh)
            entries = (fresh // len(taken) + 1).astype(np.uint8)
            # Where two ways lead into one cell, only one write lasts.
            came[reached] = entries
            reached = reached.take((came.take(reached) == entries).nonzero()[0])
            cells = np.concatenate((cells.take(kept), reached))
            due = np.concatenate((due.take(kept), self.costs.take(reached) + now))
        items = (due.astype(np.int64) << _CELL_BITS) | cells
        waiting: list[int] = items.tolist()
        return waiting


def find_cheapest(maze: Maze) -> Route | None:
    if maze.start is None or not maze.goals:
        return None
    row, col = maze.start
    start = row * maze.cols + col
    search = _Search(maze, start)
    waiting = [start]
    while waiting:
        waiting = search.narrow(waiting)
        waiting = search.wide(waiting)
    return None if search.found is None else trace_back(search.came, search.found, maze.cols)
