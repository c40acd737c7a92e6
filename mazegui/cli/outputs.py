"""Checks an output file before any work is done for it, so that no command replaces the user's work."""

import os
import re
from argparse import ArgumentParser
from collections.abc import Iterable
from pathlib import Path

from mazegui import formats
from mazegui.cli.errors import complain
from mazegui.core.errors import MazeError
from mazegui.core.maze import Maze
from mazegui.core.program import Program
from mazegui.formats import scenario
from mazegui.formats.base import Ambiguous
from mazegui.formats.disk import StrPath, about_file, check_writable, read_bytes, would_replace, write_bytes
from mazegui.i18n import Message, _
from mazegui.programs.bots import Bot

_PICTURE_SUFFIXES = {".png", ".svg", ".gif", ".pdf"}
_TABLE_SUFFIXES = {".csv", ".tsv"}
_WORK_SUFFIXES = {".maze", ".lesson", ".handin", ".py", ".pyw", ".ipynb", ".c", ".cpp", ".h", ".java"}
_OWN_FILE = re.compile(rb'\s*\{\s*"format"\s*:\s*"mazegui')  # how a maze, a lesson and a hand-in begin


def add_force(parser: ArgumentParser) -> None:
    parser.add_argument("--force", action="store_true", help=_("replace a file that has other content"))


def check_table(output: StrPath, mazes: Iterable[StrPath] = (), programs: Iterable[Program] = ()) -> None:
    """For a table of results, which may replace only an earlier table."""
    check_picture(output, mazes, programs)
    if would_replace(output) and not _is_table(output):
        problem = Message("It is not a CSV table, so results are not written over it. Choose another name.")
        raise MazeError(about_file(output, problem))


def check_picture(output: StrPath, mazes: Iterable[StrPath] = (), programs: Iterable[Program] = ()) -> None:
    """A picture may replace any file but an input or the user's work."""
    _check_place(output, mazes, programs)
    if would_replace(output) and _holds_work(output):
        problem = Message(
            "It seems to be a maze, a program, a lesson or a hand-in, so results are not written over it. "
            "Choose another name."
        )
        raise MazeError(about_file(output, problem))


def writer_named_by(path: str) -> formats.Writer | None:
    suffix = Path(path).suffix.lower()
    return next((writer for writer in formats.WRITERS.values() if writer.suffix == suffix), None)


def _usual_writer(path: str) -> formats.Writer:
    if Path(path).suffix.lower() in _PICTURE_SUFFIXES:
        problem = Message(
            "This command writes no pictures. Write a .maze file, and draw it with mazegui render."
        )
        raise MazeError(about_file(path, problem))
    return writer_named_by(path) or formats.WRITERS[formats.NATIVE]


class MazeOutput:
    """The file that a command writes a maze to. Only `force` lets that replace other content.

    With no `writer`, the suffix chooses the format, and one that names none gives a `.maze` file.
    """

    def __init__(
        self,
        path: str,
        force: bool,
        mazes: Iterable[StrPath] = (),
        programs: Iterable[Program] = (),
        writer: formats.Writer | None = None,
    ) -> None:
        _check_place(path, mazes, programs)
        self._path = path
        self._force = force
        self._writer = writer or _usual_writer(path)

    def check_unused(self) -> None:
        """Refuse before the work, where the maze to come is sure to be a new one."""
        if self._is_protected():
            raise self._refusal()

    def check_could_match(self) -> None:
        """Refuse before the work, unless the file could be just the one that is to come."""
        if self._is_protected() and not self._could_match():
            raise self._refusal()

    def write(self, maze: Maze) -> None:
        """What the format cannot hold is named on stderr."""
        data = self._writer.write(maze)
        if self._is_protected() and _content(self._path) != data:
            raise self._refusal()
        write_bytes(self._path, data)
        for loss in self._writer.losses(maze):
            complain(about_file(self._path, loss))

    def _could_match(self) -> bool:
        if self._writer.name == formats.NATIVE:
            return bool(_OWN_FILE.match(_content(self._path)))
        return _reads_as_maze(self._path)

    def _is_protected(self) -> bool:
        return not self._force and would_replace(self._path)

    def _refusal(self) -> MazeError:
        problem = Message("The file exists, and has other content. To replace it, add --force.")
        return MazeError(about_file(self._path, problem))


def _check_place(output: StrPath, mazes: Iterable[StrPath], programs: Iterable[Program]) -> None:
    """Raises `MazeError` if it cannot be written, or is an input under any name."""
    check_writable(output)
    if not os.path.isfile(output):
        return
    inputs = [path for maze in mazes for path in (maze, scenario.map_of(maze)) if path]
    for path in (*inputs, *(path for program in programs for path in _files_of(program))):
        if os.path.isfile(path) and os.path.samefile(path, output):
            problem = Message("Writing it would destroy the input {input}.", input=str(path))
            raise MazeError(about_file(output, problem))


def _content(path: StrPath) -> bytes:
    """Nothing, for a file that cannot be read."""
    try:
        return read_bytes(path)
    except MazeError:
        return b""


def _is_table(path: StrPath) -> bool:
    suffix = Path(os.path.realpath(path)).suffix.lower()
    return suffix in _TABLE_SUFFIXES or _begins_with_headings(_content(path))


def _holds_work(path: StrPath) -> bool:
    suffix = Path(os.path.realpath(path)).suffix.lower()
    content = _content(path)
    if suffix in _WORK_SUFFIXES or _OWN_FILE.match(content):
        return True
    # An earlier picture reads as a maze too, and so may a table of marks that are all 0 or 1.
    if suffix in _PICTURE_SUFFIXES or _begins_with_headings(content):
        return False
    return _reads_as_maze(path)


def _begins_with_headings(content: bytes) -> bool:
    """A table of results begins with a word, in any language. A row of a maze would repeat that word."""
    first_line = content.partition(b"\n")[0].decode("utf-8-sig", "replace")
    first, *others = first_line.strip().split(",")
    return len(first) > 1 and first.isalpha() and bool(others) and first not in others


def _reads_as_maze(path: StrPath) -> bool:
    try:
        formats.read_file(path)
    except MazeError as error:
        return isinstance(error, Ambiguous)
    return True


def _files_of(program: Program) -> list[str]:
    """The paths that may be the user's own files, which no output must replace."""
    if isinstance(program, Bot):
        return program.files
    return [program.path] if program.path else []
