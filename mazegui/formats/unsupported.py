"""Known formats that do not open. Each is refused by name, so that no looser reader misreads it."""

import re
from itertools import pairwise, takewhile

from mazegui.core.errors import MazeError
from mazegui.formats.base import Reading
from mazegui.formats.source import Source
from mazegui.i18n import Message

_TILED = re.compile(r'<map\s[^<>]{0,999}\btilewidth\s*=|"tilewidth"\s*:')
_FEWEST_KINDS = 4  # of room. Fewer different values may well be wall, floor and markers.


def _agree(rows: list[list[int]], ahead: int, behind: int) -> bool:
    """Whether each number and the next say the same of the wall between them, by these two bits."""
    pairs = [pair for row in rows for pair in pairwise(row)]
    return len({value for row in rows for value in row if value < 16}) >= _FEWEST_KINDS and all(
        bool(first & ahead) == bool(second & behind) for first, second in pairs
    )


def _rows(source: Source, pattern: str) -> list[str]:
    """The first lines in a row that match, if there are at least three."""
    lines = [line.strip(" \t,;") for _, line in source.head]
    first = next((at for at, line in enumerate(lines) if re.fullmatch(pattern, line)), len(lines))
    rows = list(takewhile(re.compile(pattern).fullmatch, lines[first:]))
    return rows if len(rows) >= 3 else []


def _refusal(source: Source) -> Message | None:
    text = source.raw_text
    if "tilewidth" in text and _TILED.search(text) and re.search(r'<layer\s|"layers"\s*:', text):
        return Message("This is a Tiled map, which mazegui does not read. In Tiled, export the walls as CSV.")
    if source.choices.roles.named:  # The user knows these for plain tables.
        return None
    listed = _rows(source, r"\d\d?(?:[ \t,;]+\d\d?){2,}")
    numbers = [[int(value) for value in re.findall(r"\d+", row)] for row in listed]
    if _agree(numbers, 1, 4) and any(line.strip(" \t,;") == str(len(numbers[0])) for _, line in source.head):
        return Message("This is a Udacity robot maze, which mazegui does not read.")
    if _agree([[int(digit, 16) for digit in row] for row in _rows(source, "[0-9A-Fa-f]{3,}")], 2, 8):
        return Message("This maze has one hex digit for each room, a format that mazegui does not read.")
    return None


def claims(source: Source) -> bool:
    return source.once(_refusal) is not None


def read(source: Source) -> Reading:
    refusal = source.once(_refusal)
    assert refusal is not None
    raise MazeError(refusal)
