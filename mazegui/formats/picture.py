"""Pictures of mazes: one pixel a cell, scaled blocks or thin walls."""

from __future__ import annotations

from mazegui.core.maze import Maze
from mazegui.i18n import Message

_BMP_HEADER_SIZES = (12, 40, 52, 56, 64, 108, 124)


def claims(data: bytes) -> bool:
    if data.startswith(b"BM"):
        return len(data) >= 18 and int.from_bytes(data[14:18], "little") in _BMP_HEADER_SIZES
    if data.startswith((b"GIF87a", b"GIF89a")):  # a real one has control bytes that text has not
        return any(byte < 9 for byte in data[6:1024])
    return data.startswith((b"\x89PNG\r\n\x1a\n", b"\xff\xd8\xff"))


def read(data: bytes, *, invert: bool | None = None) -> tuple[Maze, list[Message]]:
    """The maze and its warnings. `invert` says that light is wall; None refuses where that seems so."""
    from mazegui.formats import picture_maze  # Pillow is slow to import

    return picture_maze.read(data, invert)
