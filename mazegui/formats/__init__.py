"""Maze files."""

from __future__ import annotations

import codecs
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


def _decode(data: bytes) -> str:
    """Windows PowerShell and Notepad may save UTF-16, which they mark as such."""
    encoding = "UTF-16" if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)) else "UTF-8"
    try:
        return data.decode(encoding).removeprefix("\ufeff")
    except UnicodeDecodeError as error:
        line = data[: error.start].decode(encoding, "replace").count("\n") + 1
        raise at_line(line, Message("This is not {encoding} text.", encoding=encoding)) from None


def read_file(path: StrPath) -> Loaded:
    text = _decode(read_bytes(path))
    if not text.strip():
        raise MazeError(Message("The file is empty."))
    return Loaded(native.parse(text), NATIVE)


def write_file(maze: Maze, path: StrPath) -> None:
    write_bytes(path, native.write(maze))
