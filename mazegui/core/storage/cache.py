"""Keeps a result that was worked out from a maze for as long as that maze lives."""

import weakref
from typing import Generic, TypeVar

from mazegui.core.maze import Maze

_T = TypeVar("_T")


class MazeCache(Generic[_T]):
    """It goes by identity. A `WeakKeyDictionary` would compare whole grids."""

    def __init__(self) -> None:
        self._values: dict[int, _T] = {}

    def __contains__(self, maze: Maze) -> bool:
        return id(maze) in self._values

    def __getitem__(self, maze: Maze) -> _T:
        return self._values[id(maze)]

    def __setitem__(self, maze: Maze, value: _T) -> None:
        if maze not in self:
            weakref.finalize(maze, self._values.pop, id(maze))
        self._values[id(maze)] = value
