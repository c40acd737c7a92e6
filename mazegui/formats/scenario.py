"""Moving AI scenarios: a list of problems on a map that lies beside the file."""

import os
import re
from contextlib import suppress
from itertools import pairwise
from pathlib import Path, PureWindowsPath

from mazegui.core.errors import MazeError, at_line
from mazegui.formats import movingai
from mazegui.formats.base import NO_CHOICES, Reading
from mazegui.formats.disk import StrPath, about_file, read_bytes
from mazegui.formats.source import Source
from mazegui.i18n import Message

_VERSION = re.compile(r"\s*version[\s,;]+\d[\d.]*[\s,;]*", re.I)
_BUCKET_AND_MAP = re.compile(r"\W*\d+[\s,;\"]+[^\s,;]*[^\W\d]")  # a number, then a word with a letter in it
_PROBLEM = re.compile(r"\d+ (.+?)" + r" (\d{1,9})" * 6 + r" \d[\d.]*(?: \d+)?")


def _version(source: Source) -> int | None:
    """The place of the line that gives the version. A title could say the same, so a problem must follow."""
    for at, ((_, line), (_, following)) in enumerate(pairwise(source.head)):
        if _VERSION.fullmatch(line[:80]) and _BUCKET_AND_MAP.match(following[:400]):
            return at
    return None


def claims(source: Source) -> bool:
    return _version(source) is not None


def _first_problem(source: Source) -> tuple[int, str, list[int]]:
    """Its line, the name of its map, and its size, start and goal."""
    number, line = source.head[(_version(source) or 0) + 1]
    fields = re.sub(r"[\s,;\"]+", " ", line[:1000]).strip()
    problem = _PROBLEM.fullmatch(fields)
    if not problem:
        raise at_line(
            number, Message("A problem needs a bucket, a map, its size, a start, a goal and a length.")
        )
    name = PureWindowsPath(problem[1]).name  # either kind of slash; the folders are its author's
    return number, name, list(map(int, problem.groups()[1:]))


def map_of(path: StrPath) -> Path | None:
    """The map that is read with this file, if it is a scenario. A pipe is left unread."""
    if not os.path.isfile(path):
        return None
    with suppress(MazeError):
        source = Source(read_bytes(path), NO_CHOICES)
        if claims(source):
            return Path(path).parent / _first_problem(source)[1]
    return None


def read(source: Source) -> Reading:
    number, name, (width, height, start_x, start_y, goal_x, goal_y) = _first_problem(source)
    if source.folder is None or not os.path.isfile(source.folder / name):
        raise MazeError(Message("The scenario needs its map, {name}, in the same folder.", name=name))
    try:
        beside = Source(read_bytes(source.folder / name), source.choices)
        if not movingai.claims(beside):
            raise MazeError(Message("This is not a Moving AI map."))
        maze, warnings = movingai.read(beside)
    except MazeError as error:
        raise MazeError(about_file(name, error.message)) from None
    if (maze.rows, maze.cols) != (height, width):
        raise at_line(number, Message("The size given here is not that of {name}.", name=name))
    warnings.append(
        Message("The first problem was taken. Its stated length allows diagonal moves; mazegui does not.")
    )
    return maze.but(start=(start_y, start_x), goals=((goal_y, goal_x),)), warnings
