"""Moving AI benchmark maps. Their letters are terrain: `S` is swamp and `G` is ground."""

import re

from mazegui.core.errors import MazeError, at_line
from mazegui.core.limits import check_size
from mazegui.core.maze import Maze
from mazegui.formats.base import Reading
from mazegui.formats.common.symbols import Symbols
from mazegui.formats.source import Source, skipped
from mazegui.i18n import Message

_SIDE = re.compile(r"(?:map)?(height|width)[\s=:,;]+(\d{1,30})", re.I)
_WALLS = "@OTW"
_FLOORS = ".GS"


def _header(source: Source) -> tuple[int, int, int] | None:
    """The line that ends the header, the height and the width."""
    sides = {}
    for number, line in source.head:
        line = line.strip(" \t,;")
        side = _SIDE.fullmatch(line)
        if side:
            sides[side[1].lower()] = int(side[2])
        elif line.lower() in ("map", "mapdata") and len(sides) == 2:
            return number, sides["height"], sides["width"]
    return None


def claims(source: Source) -> bool:
    return _header(source) is not None


def read(source: Source) -> Reading:
    last, height, width = _header(source) or (0, 0, 0)
    check_size(height, width)
    trimmed = [(number, line.strip(" \t,;").upper()) for number, line in source.lines[last:]]
    written = [(number, line) for number, line in trimmed if line]
    rows = written[:height]
    notes = written[height:]
    has_extra_row = bool(notes) and set(notes[0][1]) <= set(_WALLS + _FLOORS)
    if len(rows) < height or has_extra_row:
        raise MazeError(
            Message(
                "The header says {height} rows, but the map has {rows}.", height=height, rows=len(written)
            )
        )
    for number, row in rows:
        if len(row) != width:
            problem = Message(
                "This row is {length} long, but the header says {width}.", length=len(row), width=width
            )
            raise at_line(number, problem)
    symbols = Symbols.from_rows(rows)
    strange = [name for name in symbols.counts if name not in _WALLS + _FLOORS]
    if strange:
        line = rows[int(symbols.where(strange[0]).any(axis=1).argmax())][0]
        raise at_line(line, Message("{symbol} is not a known kind of terrain.", symbol=repr(strange[0])))
    warnings = skipped(notes)
    if symbols.counts.keys() & set("SW"):
        warnings.append(Message("Swamp was read as floor and water as wall."))
    return Maze(symbols.where(*_WALLS)), warnings
