"""A sheet as its cells, with what was given to whole rows, columns and merged ranges spread over them."""

from collections import Counter
from collections.abc import Collection
from dataclasses import dataclass, field
from itertools import product

from mazegui.core.errors import MazeError
from mazegui.core.geometry import Cell, Point
from mazegui.core.limits import MAX_SIDE
from mazegui.formats.common.colour_tables import WHITE
from mazegui.i18n import Message

Area = tuple[range, range]  # rows and columns
Look = tuple[str, list[tuple[int, int, int]]]  # a fill, and each border's place in the cell and its weight

COLUMNS = 2**14  # of any sheet
TOO_LARGE = Message("The sheet is too large: the limit is {most} cells a side.", most=MAX_SIDE)
_PLAIN: Look = WHITE, []
_MOST_SPREAD = 1_000_000  # cells, which a few bytes of a file can ask for
_TOO_WIDE = Message(
    "The sheet has more than {most:,} cells in merged ranges or in filled rows and columns.",
    most=_MOST_SPREAD,
)


@dataclass
class SheetCells:
    """Cells count from (0, 0) at A1."""

    name: str
    values: dict[Cell, str] = field(default_factory=dict)
    fills: dict[Cell, str] = field(default_factory=dict)  # all but white
    borders: dict[Point, int] = field(default_factory=dict)  # the weight of each, on the lattice of the cells
    uncomputed: str | None = None  # the first formula that was saved without its result
    unseen_colours: str | None = None  # the cells of a conditional format that could not be worked out


def extent(places: Collection[Cell]) -> Area:
    rows, cols = zip(*places, strict=True)
    return range(min(rows), max(rows) + 1), range(min(cols), max(cols) + 1)


def _reaching(span: range, lines: list[int]) -> range:
    return range(min([span.start, *lines]), max([span.stop - 1, *lines]) + 1)


def spread_lines(
    sheet: SheetCells, listed: set[Cell], by_row: dict[int, Look], by_col: dict[int, Look]
) -> None:
    """A cell that the file does not list looks like its row, or else like its column.

    Rows and columns have no end, so they are followed only as far as anything else is drawn.
    """

    def inherited(row: int, col: int) -> Look:
        return by_row.get(row) or by_col.get(col, _PLAIN)

    styled_rows = [row for row, look in by_row.items() if look != _PLAIN]
    styled_cols = [col for col, look in by_col.items() if look != _PLAIN]
    if not (styled_rows or styled_cols):
        return
    drawn = [
        cell for cell in listed if cell in sheet.values or sheet.fills.get(cell, WHITE) != inherited(*cell)[0]
    ]
    drawn += [(row // 2, col // 2) for row, col in sheet.borders if (row // 2, col // 2) in listed]
    if not drawn:
        return
    rows, cols = extent(drawn)
    if COLUMNS - 1 in styled_cols:  # The whole sheet is painted, and one cell of that is the outer wall.
        styled_rows = [max(rows.start - 1, 0), rows.stop]
        styled_cols = [max(cols.start - 1, 0), cols.stop]
    rows = _reaching(rows, styled_rows)
    cols = _reaching(cols, styled_cols)
    if len(rows) * len(cols) > _MOST_SPREAD:
        raise MazeError(_TOO_WIDE)
    for row, col in product(rows, cols):
        if (row, col) not in listed:
            colour, borders = inherited(row, col)
            if colour != WHITE:
                sheet.fills[row, col] = colour
            for down, across, weight in borders:
                point = 2 * row + down, 2 * col + across
                sheet.borders[point] = max(weight, sheet.borders.get(point, 0))


def spread_merged(sheet: SheetCells, merged: list[Area]) -> None:
    """A merged range shows its first cell all over, and no border within."""
    if sum(len(rows) * len(cols) for rows, cols in merged) > _MOST_SPREAD:
        raise MazeError(_TOO_WIDE)
    counts = Counter(sheet.values.values())
    for rows, cols in merged:
        first = rows[0], cols[0]
        colour = sheet.fills.get(first)
        value = sheet.values.get(first)
        for row, col in product(rows, cols):
            if colour:
                sheet.fills[row, col] = colour
            else:
                sheet.fills.pop((row, col), None)
            if value and counts[value] > 1:  # A title or a marker occurs once, and stays in one cell.
                sheet.values[row, col] = value
            if row > rows[0]:
                sheet.borders.pop((2 * row, 2 * col + 1), None)
            if col > cols[0]:
                sheet.borders.pop((2 * row + 1, 2 * col), None)
