"""Known formats that do not open. Each is refused by name, so that no looser reader misreads it."""

import re
from itertools import pairwise, takewhile

from mazegui.core.errors import MazeError
from mazegui.formats.base import Reading
from mazegui.formats.source import Source
from mazegui.i18n import Message

_TILED = re.compile(r'<map\s[^<>]{0,999}\btilewidth\s*=|"tilewidth"\s*:')
_FEWEST_KINDS = 4  # of room. Fewer different values may well be wall, floor and markers.
_FEWEST_ROWS = 3  # Fewer could agree by chance.
_KINDS_OF_ROOM = 16  # Each of a room's four sides is one bit.
_UDACITY_BITS = (1, 4)  # the bits of the two sides that face along a line of the file
_HEX_BITS = (2, 8)


def _agree(rows: list[list[int]], ahead: int, behind: int) -> bool:
    """Whether each number and the next say the same of the wall between them, by these two bits."""
    pairs = [pair for row in rows for pair in pairwise(row)]
    kinds = {value for row in rows for value in row if value < _KINDS_OF_ROOM}
    if len(kinds) < _FEWEST_KINDS:
        return False
    return all(bool(first & ahead) == bool(second & behind) for first, second in pairs)


def _rows(source: Source, pattern: str) -> list[str]:
    """The first lines in a row that match, if there are enough."""
    lines = [line.strip(" \t,;") for _, line in source.head]
    first = next((at for at, line in enumerate(lines) if re.fullmatch(pattern, line)), len(lines))
    rows = list(takewhile(re.compile(pattern).fullmatch, lines[first:]))
    return rows if len(rows) >= _FEWEST_ROWS else []


def _is_tiled(text: str) -> bool:
    return "tilewidth" in text and bool(_TILED.search(text) and re.search(r'<layer\s|"layers"\s*:', text))


def _is_udacity(source: Source) -> bool:
    """It has a line with the size, and then a number for each room."""
    lines = _rows(source, r"\d\d?(?:[ \t,;]+\d\d?){2,}")
    rows = [[int(value) for value in re.findall(r"\d+", line)] for line in lines]
    if not _agree(rows, *_UDACITY_BITS):
        return False
    return any(line.strip(" \t,;") == str(len(rows[0])) for _, line in source.head)


def _has_hex_rooms(source: Source) -> bool:
    rows = [[int(digit, 16) for digit in line] for line in _rows(source, "[0-9A-Fa-f]{3,}")]
    return _agree(rows, *_HEX_BITS)


def _refusal(source: Source) -> Message | None:
    if _is_tiled(source.raw_text):
        return Message("This is a Tiled map, which mazegui does not read. In Tiled, export the walls as CSV.")
    if source.choices.roles.named:  # The user knows these for plain tables.
        return None
    if _is_udacity(source):
        return Message("This is a Udacity robot maze, which mazegui does not read.")
    if _has_hex_rooms(source):
        return Message("This maze has one hex digit for each room, a format that mazegui does not read.")
    return None


def claims(source: Source) -> bool:
    return source.once(_refusal) is not None


def read(source: Source) -> Reading:
    refusal = source.once(_refusal)
    assert refusal is not None
    raise MazeError(refusal)
