"""Rows of text before they become a table: their frame, their indent, and the blank lines among them."""

from collections.abc import Sequence
from itertools import pairwise

from mazegui.formats.common.masks import DOORS
from mazegui.formats.common.parts import choose_table
from mazegui.formats.source import Line, Source
from mazegui.i18n import Message

_LEAST_SIDE = 3  # cells. Less has no inside for a wall to frame.
_SAMPLE_CELLS = 8  # A row that is all wall but for a door has its wall among its first few cells.


def has_frame(rows: Sequence[str]) -> bool:
    """Whether one symbol frames these rows, once the blank space round them is left out."""
    rows = [row.rstrip() for row in rows if row.strip()]
    left = indent_of(rows)
    width = max(map(len, rows))
    sides = "".join(row[left : left + 1] + row[width - 1 : width] for row in rows[1:-1])
    edge = rows[0] + rows[-1] + sides
    wall = max(set(edge) - {" "}, key=edge.count)
    perimeter = 2 * (width - left + len(rows) - 2)
    doors = perimeter - edge.count(wall)
    return doors <= DOORS and min(len(rows), width - left) >= _LEAST_SIDE


def _is_outer_wall(row: str) -> bool:
    """Whether one symbol fills the row, but for one door."""
    most = max(map(row.count, set(row[:_SAMPLE_CELLS])), default=0)
    return most >= max(_LEAST_SIDE, len(row) - 1)


def _are_separate_mazes(parts: list[list[Line]]) -> bool:
    if any(len(part) < _LEAST_SIDE for part in parts):
        return False
    widths = {max(len(row.rstrip()) for _, row in part) for part in parts}
    return len(widths) > 1 or all(
        _is_outer_wall(part[0][1]) and _is_outer_wall(part[-1][1]) for part in parts
    )


def one_table(rows: list[Line], source: Source) -> list[Line]:
    """Rows with gaps between them are one maze, unless each part looks whole."""
    cuts = [0, *(at for at in range(1, len(rows)) if rows[at][0] > rows[at - 1][0] + 1), len(rows)]
    parts = [rows[first:end] for first, end in pairwise(cuts)]
    if len(parts) == 1 or source.all_rows or not _are_separate_mazes(parts):
        return rows
    return choose_table([(part[0][0], part) for part in parts], source)


def indent_of(rows: Sequence[str]) -> int:
    """The blank space that all rows begin with. At least one row must hold something."""
    return min(len(row) - len(row.lstrip()) for row in rows if row.strip())


def dedented(rows: list[Line]) -> list[Line]:
    indent = indent_of([row for _, row in rows])
    return [(line, row[indent:]) for line, row in rows]


def closed_gaps(rows: list[Line]) -> list[Message]:
    gaps = [above + 1 for (above, _), (below, _) in pairwise(rows) if below > above + 1]
    return [Message("The gap between rows at line {line} was closed.", line=line) for line in gaps[:1]]


def blank_rows(rows: list[Line]) -> list[Message]:
    """The warning for empty rows that were kept."""
    lines = [line for line, row in rows if not row.strip()]
    return [Message("Line {line} is blank, and was read as a row of floor.", line=line) for line in lines[:1]]


def blank_rows_left_out(lines: list[int]) -> list[Message]:
    return [Message("Line {line} is blank, and was not read as a row.", line=line) for line in lines[:1]]
