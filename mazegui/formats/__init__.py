"""Maze files."""

from __future__ import annotations

from dataclasses import dataclass

from mazegui.core.errors import MazeError, at_line
from mazegui.core.maze import Maze
from mazegui.formats import native
from mazegui.formats.disk import StrPath, read_bytes, write_bytes
from mazegui.i18n import Message

NATIVE = "mazegui"


@dataclass(frozen=True)
class Loaded:
    maze: Maze
    format: str
    warnings: tuple[Message, ...] = ()


def read_file(path: StrPath) -> Loaded:
    data = read_bytes(path)
    if not data.strip():
        raise MazeError(Message("The file is empty."))
    try:
        text = data.decode("utf-8-sig")
    except UnicodeDecodeError as error:
        raise at_line(data.count(b"\n", 0, error.start) + 1, Message("This is not UTF-8 text.")) from None
    return Loaded(native.parse(text), NATIVE)


def write_file(maze: Maze, path: StrPath) -> None:
    write_bytes(path, native.write(maze))
