"""Files that list the four walls of every room."""

import io
import re

import numpy as np
from numpy.typing import NDArray

from mazegui.core.errors import MazeError, at_line
from mazegui.core.limits import check_size, max_cells_a_side
from mazegui.core.maze import Grid
from mazegui.formats.base import Choices, ask
from mazegui.formats.source import Line, is_prose, line_at, skipped
from mazegui.i18n import Message, Plural

Numbers = NDArray[np.integer]

_MOST_NOTES = 9  # lines of text after the last room. More than a few are damage, and not notes.
_PUNCTUATION = bytes.maketrans(b"\"'(),;\t", b" " * 7)
_RECORD = r" *\d{1,9} +\d{1,9}(?: +[01]){4} *"


def _plain(text: str) -> bytes:
    """The text with spaces for its punctuation, and with whole numbers spelt plainly."""
    plain = text.encode("ascii", "replace").translate(_PUNCTUATION)
    return re.sub(rb"\.0+(?:[eE]\+?0+)?\b", b"", plain) if b"." in plain else plain  # 1.0 is 1


def record(line: str) -> list[int] | None:
    """Two coordinates and four flags."""
    plain = _plain(line[:200].partition("#")[0]).decode()
    return [int(field) for field in plain.split()] if re.fullmatch(_RECORD, plain) else None


def _without_closing_notes(body: bytes, first_line: int) -> tuple[bytes, list[Line]]:
    """The list, and the lines of prose that follow it."""
    notes: list[Line] = []
    while len(notes) < _MOST_NOTES:
        last = body[body.rfind(b"\n") + 1 :].decode()
        if not is_prose(last) or record(last):
            break
        notes.append((first_line + body.count(b"\n"), last))
        body = body[: -len(last)].rstrip()
    return body, notes


def records(text: str, first_line: int) -> tuple[Numbers, list[Message]]:
    """Every record from a line on. Notes after the last are skipped."""
    most = max_cells_a_side(thin=True)
    if text.count("\n") > 2 * most**2:
        raise MazeError(Message("The file lists too many rooms: the limit is {most} a side.", most=most))
    body = b"".join(_plain(text).split(b"\n", first_line - 1)[first_line - 1 :]).rstrip()
    body, notes = _without_closing_notes(body, first_line)
    if not re.search(rb"(?m)^ *\d", body):
        raise MazeError(Message("The file lists no rooms."))
    try:
        table = np.loadtxt(io.BytesIO(body), np.int32, ndmin=2)
        if table.shape[1] == 6 and table.min() >= 0 and table[:, 2:].max() <= 1:
            return table, skipped(notes)
    except (ValueError, OverflowError):
        pass
    # Some line is no record. Find the first, to name it.
    plain = body.decode()
    wrong = re.search(rf"(?m)^(?!(?:{_RECORD}| *)(?:#.*)?$)", plain)
    line = first_line - 1 + line_at(plain, wrong.start() if wrong else 0)
    raise at_line(line, Message("A room needs two coordinates and four flags, each 0 or 1."))


def arranged(rows: Numbers, cols: Numbers, flags: Numbers | Grid) -> NDArray[np.bool_]:
    """The flags as (row, col, side), if each room is listed once."""
    height, width = int(rows.max()) + 1, int(cols.max()) + 1
    check_size(height, width, thin=True)
    if min(rows.min(), cols.min()) < 0:
        raise MazeError(Message("The rooms must be numbered from 1."))
    listed = np.bincount(rows * width + cols, minlength=height * width)
    if (listed != 1).any():
        raise MazeError(
            Message(
                "Each of the {rows} x {cols} rooms must be listed once: "
                "{missing} missing, {repeated} repeated.",
                rows=height,
                cols=width,
                missing=int(np.count_nonzero(listed == 0)),
                repeated=int(np.count_nonzero(listed > 1)),
            )
        )
    sides = np.zeros((height, width, 4), bool)
    sides[rows, cols] = flags
    return sides


def disputes(sides: NDArray[np.bool_]) -> int:
    """How many walls are listed by only one of their two rooms."""
    north, east, south, west = np.moveaxis(sides, 2, 0)
    return int(np.count_nonzero(north[1:] != south[:-1]) + np.count_nonzero(west[:, 1:] != east[:, :-1]))


def lattice(sides: NDArray[np.bool_], choices: Choices) -> Grid:
    """The thin walls of the rooms. `sides` is indexed by row, column and heading, and is true for a wall."""
    count = disputes(sides)
    if count and choices.unknown_walls is None:
        question = Plural(
            "{n} wall is listed by only one of its two rooms. Is it there?",
            "{n} walls are listed by only one of their two rooms. Are they there?",
            n=count,
        )
        labels = {"wall": Message("Keep such walls"), "open": Message("Leave such walls out")}
        raise ask(question, choices, "unknown_walls", labels)
    north, east, south, west = np.moveaxis(sides, 2, 0)
    agree = np.logical_and if choices.unknown_walls == "open" else np.logical_or
    grid = np.zeros((2 * sides.shape[0] + 1, 2 * sides.shape[1] + 1), bool)
    grid[::2, ::2] = True
    grid[0, 1::2] = north[0]
    grid[-1, 1::2] = south[-1]
    grid[1::2, 0] = west[:, 0]
    grid[1::2, -1] = east[:, -1]
    grid[2:-1:2, 1::2] = agree(south[:-1], north[1:])
    grid[1::2, 2:-1:2] = agree(east[:, :-1], west[:, 1:])
    return grid
