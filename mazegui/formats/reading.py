"""Reads a file, telling its format by its content. A format's module loads when it is first needed."""

from importlib import import_module
from pathlib import Path
from typing import Protocol, cast

from mazegui.core.errors import MazeError
from mazegui.formats.base import NO_CHOICES, Ambiguous, Choices, Loaded, Reading, Survey
from mazegui.formats.disk import StrPath, read_bytes
from mazegui.formats.native import NATIVE
from mazegui.formats.source import Source
from mazegui.i18n import Message, sentences

# Name and module. The first that claims a file reads it: signatures, then headers, then looser shapes.
READERS = {
    "npy": "npy",
    "picture": "picture",
    "exported-svg": "picture.embedded",
    "xlsx": "xlsx",
    "notebook": "notebook",
    "maz": "maz",
    NATIVE: "native",
    "svg": "svg",
    "reeborg": "reeborg",
    "karel": "karel",
    "unsupported": "unsupported",
    "movingai": "movingai",
    "scenario": "scenario",
    "pyamaze": "pyamaze",
    "mms": "mms",
    "literal": "literal",
    "box": "box",
    "passages": "passages",
    "posts": "posts",
    "table": "table",
    "grid": "grid",
}
# These split lines in their own way, so they are passed over once the user says how to split them.
_OWN_SPLIT = {"movingai", "scenario", "pyamaze", "mms", "literal", "box", "posts"}
_PLAIN_TEXT = {"literal", "box", "passages", "posts", "table", "grid"}


class ReaderModule(Protocol):
    """What each module in `READERS` defines."""

    def claims(self, source: Source) -> bool:
        """Whether the content is in this format, even if it is damaged."""

    def read(self, source: Source) -> Reading:
        """Raises `Ambiguous` if the content has several readings, and `MazeError` if it has none."""


def _reader(name: str) -> ReaderModule:
    return cast(ReaderModule, import_module(f"mazegui.formats.{READERS[name]}"))


def _read(source: Source) -> Loaded:
    """A wrongly guessed encoding may be what causes a question, a refusal or a warning, so each names it."""
    source.read_part = _read
    try:
        names = (name for name in READERS if not (source.choices.split and name in _OWN_SPLIT))
        name = next(name for name in names if _reader(name).claims(source))
        source.survey.format = name
        maze, warnings = _reader(name).read(source)
        maze = source.choices.mark(maze)
    except MemoryError:
        raise MazeError(Message("There is not enough memory to read the file.")) from None
    except MazeError as error:
        if source.guess is None:
            raise
        if isinstance(error, Ambiguous):
            raise Ambiguous(sentences(source.guess, error.question), error.answers, error.options) from None
        raise MazeError(sentences(error.message, source.guess)) from None
    if warnings and source.guess:
        warnings.append(source.guess)
    return Loaded(maze, name, tuple(dict.fromkeys(warnings)))


def _read_or_advise(source: Source) -> Loaded:
    """A refusal of plain text or of a picture names the options that open any."""
    try:
        return _read(source)
    except Ambiguous:
        raise
    except MazeError as error:
        if source.survey.picture_size and not source.choices.cells:
            advice = Message(
                "If it is an upright maze, give its place with --crop LEFT,TOP,RIGHT,BOTTOM "
                "and its size with --cells ROWSxCOLS."
            )
        elif source.survey.format in _PLAIN_TEXT and not source.all_rows:
            advice = Message(
                "To say where the maze is and how to read it, use --lines, --split and --symbol."
            )
        else:
            raise
        raise MazeError(sentences(error.message, advice)) from None


def read_data(data: bytes, choices: Choices = NO_CHOICES) -> Loaded:
    """Raises `Ambiguous` if the content has several readings, and `MazeError` if it has none."""
    return _read_or_advise(Source(data, choices))


def read_file(path: StrPath, choices: Choices = NO_CHOICES) -> Loaded:
    return _read_or_advise(Source(read_bytes(path), choices, Path(path).parent))


def survey(data: bytes, choices: Choices = NO_CHOICES, folder: Path | None = None) -> Survey:
    """Read as far as the content and the choices allow. A refusal is part of the result."""
    source = Source(data, choices, folder)
    try:
        source.survey.loaded = _read(source)
    except MazeError as error:
        source.survey.problem = error
    return source.survey
