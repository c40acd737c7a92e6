"""Maze files, told apart by their content. A format's module loads when it is first needed."""

from __future__ import annotations

from pathlib import Path

from mazegui.core.errors import MazeError
from mazegui.core.maze import Maze
from mazegui.formats.base import NO_CHOICES, Ambiguous, Answer, Choices, Loaded, Writer, load_format
from mazegui.formats.disk import StrPath, read_bytes, write_bytes
from mazegui.formats.source import Source
from mazegui.i18n import Message

__all__ = [
    "NATIVE",
    "READERS",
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

# Name and module. The first that claims a file reads it: signatures, then headers, then looser shapes.
READERS = {
    "npy": "npy",
    "picture": "picture",
    "maz": "maz",
    NATIVE: "native",
    "movingai": "movingai",
    "scenario": "scenario",
    "pyamaze": "pyamaze",
    "mms": "mms",
    "literal": "literal",
    "posts": "posts",
    "table": "table",
    "grid": "grid",
}

WRITERS = {
    writer.name: writer
    for writer in (
        Writer(NATIVE, Message("mazegui maze"), ".maze", "native"),
        Writer("python", Message("Python table"), ".py", "literal"),
        Writer("csv", Message("CSV table"), ".csv", "table"),
        Writer("grid", Message("Character grid"), ".txt", "grid"),
        Writer("posts", Message("Post-and-wall text"), ".map", "posts"),
        Writer("mms", Message("mms number list"), ".num", "mms"),
    )
}


def _read(source: Source) -> Loaded:
    try:
        name = next(name for name, module in READERS.items() if load_format(module).claims(source))
        maze, warnings = load_format(READERS[name]).read(source)
    except MemoryError:
        raise MazeError(Message("There is not enough memory to read the file.")) from None
    return Loaded(maze, name, tuple(dict.fromkeys(warnings)))


def read_data(data: bytes, choices: Choices = NO_CHOICES) -> Loaded:
    """Raises `Ambiguous` if the content has several readings, and `MazeError` if it has none."""
    return _read(Source(data, choices))


def read_file(path: StrPath, choices: Choices = NO_CHOICES) -> Loaded:
    return _read(Source(read_bytes(path), choices, Path(path).parent))


def write_file(maze: Maze, path: StrPath, format: str = NATIVE) -> None:
    write_bytes(path, WRITERS[format].write(maze))
