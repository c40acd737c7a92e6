"""The example mazes."""

from __future__ import annotations

from mazegui.core.maze import Maze
from mazegui.formats import native
from mazegui.locate import resource


def first_example() -> Maze:
    return native.parse(resource("examples", "first.maze").read_text(encoding="utf-8"))
