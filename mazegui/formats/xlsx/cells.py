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

    def paint(self, cell: Cell, look: Look) -> None:
        """Where two cells share a border, the heavier of their lines shows."""
        row, col = cell
        colour, borders = look
        if colour != WHITE:
            self.fills[cell] = colour
        for down, across, weight in borders:
            point = 2 * row + down, 2 * col + across
            self.borders[point] = max(weight, self.borders.get(point, 0))

    def between_rows(self, first: int, last: int) -> "SheetCells":
        """The part from row `first` to row `last`, as a spreadsheet numbers them."""
        rows = range(first - 1, last)
        values = {cell: value for cell, value in self.values.items() if cell[0] in rows}
        fills = {cell: fill for cell, fill in self.fills.items() if cell[0] in rows}
        borders = {
            point: weight
            for point, weight in self.borders.items()
            if 2 * rows.start <= point[0] <= 2 * rows.stop
        }
        return SheetCells(self.name, values, fills, borders)

    def is_empty(self) -> bool:
        return not (self.values or self.fills or self.borders or self.uncomputed or self.unseen_colours)


def extent(places: Collection[Cell]) -> Area:
    rows, cols = zip(*places, strict=True)
    return range(min(rows), max(rows) + 1), range(min(cols), max(cols) + 1)


def _reaching(span: range, lines: list[int]) -> range:
    return range(min([span.start, *lines]), max([span.stop - 1, *lines]) + 1)


def _inherited(cell: Cell, by_row: dict[int, Look], by_col: dict[int, Look]) -> Look:
    row, col = cell
    return by_row.get(row) or by_col.get(col, _PLAIN)


def _drawn_cells(
    sheet: SheetCells, listed: set[Cell], by_row: dict[int, Look], by_col: dict[int, Look]
) -> list[Cell]:
    """The listed cells that have a value, a border, or another fill than their row or column has."""
    drawn = []
    for cell in listed:
        inherited_fill, _ = _inherited(cell, by_row, by_col)
        if cell in sheet.values or sheet.fills.get(cell, WHITE) != inherited_fill:
            drawn.append(cell)
    bordered = [(row // 2, col // 2) for row, col in sheet.borders]
    return drawn + [cell for cell in bordered if cell in listed]


def spread_lines(
    sheet: SheetCells, listed: set[Cell], by_row: dict[int, Look], by_col: dict[int, Look]
) -> None:
    """A cell that the file does not list looks like its row, or else like its column.

    Rows and columns have no end, so they are followed only as far as anything else is drawn.
    """
    styled_rows = [row for row, look in by_row.items() if look != _PLAIN]
    styled_cols = [col for col, look in by_col.items() if look != _PLAIN]
    if not (styled_rows or styled_cols):
        return
    drawn = _drawn_cells(sheet, listed, by_row, by_col)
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
    for cell in product(rows, cols):
        if cell not in listed:
            sheet.paint(cell, _inherited(cell, by_row, by_col))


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
