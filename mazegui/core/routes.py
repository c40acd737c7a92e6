"""Shortest routes, by breadth-first search.

Plain Python is quickest while the frontier is narrow, as in corridors, and numpy once it is
wide, so the search changes between the two as it goes. Both work on the same bytes.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence

import numpy as np
from numpy.typing import NDArray

from mazegui.core.geometry import Cell
from mazegui.core.maze import Maze
from mazegui.i18n import Message

Route = NDArray[np.int32]  # one (row, col) a line, from the start to a goal
_WIDE = 64
_GOAL = 16  # in the table of exits, above the four headings
_ORIGIN = 5  # in `came`, where other reached cells hold 1 + the heading of their entry


class _Search:
    def __init__(self, maze: Maze, origins: Sequence[Cell], goals: Sequence[Cell] = ()) -> None:
        cols = maze.cols
        self.jumps = (-cols, 1, cols, -1)
        self.exits = maze.exits().ravel()
        self.exits[[row * cols + col for row, col in goals]] |= _GOAL
        self.came = bytearray(len(self.exits))
        self.origins = [row * cols + col for row, col in origins]
        self.found: int | None = None
        for origin in self.origins:
            self.came[origin] = _ORIGIN

    def levels(self) -> Iterator[list[int] | NDArray[np.intp]]:
        """Yield the cells 0, 1, 2... moves away, until a goal is met or none is left."""
        exits, came = self.exits.data, self.came
        came_array = np.frombuffer(came, np.uint8)
        ways = [
            tuple((jump, heading + 1) for heading, jump in enumerate(self.jumps) if bits >> heading & 1)
            for bits in range(_GOAL)
        ]
        narrow = self.origins
        while narrow:
            while 0 < len(narrow) < _WIDE:
                yield narrow
                following = []
                for cell in narrow:
                    bits = exits[cell]
                    if bits >= _GOAL:
                        self.found = cell
                        return
                    for jump, entry in ways[bits]:
                        if not came[beside := cell + jump]:
                            came[beside] = entry
                            following.append(beside)
                narrow = following
            wide = np.array(narrow, np.intp)
            while len(wide) >= _WIDE // 2:
                yield wide
                wide_bits = self.exits[wide]
                if wide_bits.max() >= _GOAL:
                    self.found = int(wide[wide_bits.argmax()])
                    return
                parts = []
                for heading, jump in enumerate(self.jumps):
                    part = wide[(wide_bits & (1 << heading)).astype(bool)] + jump
                    part = part[came_array[part] == 0]
                    came_array[part] = heading + 1
                    parts.append(part)
                wide = np.concatenate(parts)
            narrow = wide.tolist()

    def route(self) -> list[int] | None:
        for _ in self.levels():
            pass
        if (cell := self.found) is None:
            return None
        came, back, cells = self.came, (0, *self.jumps), [cell]
        while (entry := came[cell]) != _ORIGIN:
            cell -= back[entry]
            cells.append(cell)
        return cells[::-1]


def shortest_route(maze: Maze) -> Route | None:
    """A shortest route to the nearest goal; None with no route, no start or no goal."""
    if not route_is_known(maze):
        cells = _Search(maze, [maze.start], maze.goals).route() if maze.start and maze.goals else None
        route = None if cells is None else np.column_stack(np.divmod(np.array(cells, np.int32), maze.cols))
        remember_route(maze, route)
    known: Route | None = maze.memo["route"]
    return known


def route_is_known(maze: Maze) -> bool:
    """Whether `shortest_route` would answer at once."""
    return "route" in maze.memo


def remember_route(maze: Maze, route: Route | None) -> None:
    """Keep an answer that was worked out elsewhere."""
    maze.memo["route"] = route


def shortest_moves(maze: Maze) -> int | None:
    route = shortest_route(maze)
    return None if route is None else len(route) - 1


def route_in_words(maze: Maze) -> Message:
    if maze.start is None:
        return Message("no start")
    if not maze.goals:
        return Message("no goal")
    moves = shortest_moves(maze)
    return Message("no route") if moves is None else Message("shortest route {moves:,}", moves=moves)


def distances(maze: Maze, origins: Sequence[Cell]) -> NDArray[np.int32]:
    """For each cell, the moves to the nearest origin, or -1 if there is no way."""
    table = np.full(maze.rows * maze.cols, -1, np.int32)
    view = table.data
    for moves, level in enumerate(_Search(maze, origins).levels()):
        if isinstance(level, list):
            for cell in level:
                view[cell] = moves
        else:
            table[level] = moves
    return table.reshape(maze.rows, maze.cols)
