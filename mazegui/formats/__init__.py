"""Maze files."""

from __future__ import annotations

import codecs

from mazegui.core.errors import MazeError, at_line
from mazegui.core.maze import Maze
from mazegui.formats.base import NO_CHOICES, Ambiguous, Answer, Choices, Loaded, Writer, load_format
from mazegui.formats.disk import StrPath, read_bytes, write_bytes
from mazegui.i18n import Message

__all__ = [
    "NATIVE",
    "WRITERS",
    "Ambiguous",
    "Answer",
    "Choices",
    "Loaded",
    "Writer",
    "read_data",
    "read_file",
    "write_file",
]

NATIVE = "mazegui"
WRITERS = {NATIVE: Writer(NATIVE, Message("mazegui maze"), ".maze", "native")}


def _decode(data: bytes) -> str:
    """Windows PowerShell and Notepad may save UTF-16, which they mark as such."""
    encoding = "UTF-16" if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)) else "UTF-8"
    try:
        return data.decode(encoding).removeprefix("\ufeff")
    except UnicodeDecodeError as error:
        line = data[: error.start].decode(encoding, "replace").count("\n") + 1
        raise at_line(line, Message("This is not {encoding} text.", encoding=encoding)) from None


def read_data(data: bytes, choices: Choices = NO_CHOICES) -> Loaded:
    text = _decode(data)
    if not text.strip():
        raise MazeError(Message("The file is empty."))
    return Loaded(load_format("native").parse(text), NATIVE)


def read_file(path: StrPath, choices: Choices = NO_CHOICES) -> Loaded:
    return read_data(read_bytes(path), choices)


def write_file(maze: Maze, path: StrPath, format: str = NATIVE) -> None:
    write_bytes(path, WRITERS[format].write(maze))
