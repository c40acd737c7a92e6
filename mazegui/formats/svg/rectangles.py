"""Reads a drawing of filled rectangles as a table of colours."""

from collections import Counter

import numpy as np

from mazegui.core.errors import MazeError
from mazegui.core.geometry import Cell
from mazegui.core.limits import check_size
from mazegui.formats.base import Choices, Reading
from mazegui.formats.common.colour_tables import interpret_colours
from mazegui.formats.common.symbols import Alphabet, Codes, Symbols
from mazegui.formats.source import Source
from mazegui.formats.svg.axis import NO_GRID, Values, bands, distinct
from mazegui.formats.svg.drawing import (
    DOT,
    FEWEST_SHAPES,
    LARGEST_MARK,
    LEFT_OUT,
    LONGEST_LABEL,
    SvgDrawing,
    boxes_of,
)
from mazegui.formats.svg.room_size import check_room_size, given_grid
from mazegui.formats.svg.shapes import DrawnShape

_WIDEST_SEAM = 0.25  # of a cell. Cells are often drawn with a seam between them.


def read_rectangles(drawing: SvgDrawing, source: Source) -> Reading:
    rectangles = [shape for shape in drawing.shapes if shape.kind == "rectangle"]
    if len(rectangles) < FEWEST_SHAPES:
        raise MazeError(NO_GRID)
    counts = Counter(shape.colour for shape in rectangles)
    main = drawing.wall if drawing.wall in counts else counts.most_common(1)[0][0]
    # A rectangle in a rare colour may be a marker that is smaller than its cell.
    cells = [shape for shape in rectangles if shape.colour == main or counts[shape.colour] >= FEWEST_SHAPES]
    across, down = _grid_of(cells, source.choices)
    alphabet = Alphabet()
    codes = _painted(rectangles, drawing.ground, across, down, alphabet)

    is_all_placed = _place_marks(codes, drawing, main, across, down, alphabet)
    maze, warnings = interpret_colours(Symbols(codes, alphabet.names), source)
    if not is_all_placed:
        warnings.append(LEFT_OUT)
    return maze, warnings


def _grid_of(cells: list[DrawnShape], choices: Choices) -> tuple[Values, Values]:
    """The edges of the columns, and those of the rows."""
    boxes = boxes_of(cells)
    shortest_side = float((boxes[:, 2:] - boxes[:, :2]).min())
    tolerance = _WIDEST_SEAM * shortest_side
    across = bands(distinct(boxes[:, ::2], tolerance))
    down = bands(distinct(boxes[:, 1::2], tolerance))
    check_size(len(down) - 1, len(across) - 1)
    check_room_size(across, down, None, choices)
    if choices.cells:
        return given_grid(across, down, choices.cells)
    return across, down


def _painted(
    rectangles: list[DrawnShape], ground: str, across: Values, down: Values, alphabet: Alphabet
) -> Codes:
    """Each cell takes the colour of the last rectangle that covers its middle."""
    codes = np.full((len(down) - 1, len(across) - 1), ord(alphabet[ground]), np.uint32)
    boxes = boxes_of(rectangles)
    cols = _middles(across).searchsorted(boxes[:, ::2]).tolist()
    rows = _middles(down).searchsorted(boxes[:, 1::2]).tolist()
    for shape, (top, bottom), (left, right) in zip(rectangles, rows, cols, strict=True):
        codes[top:bottom, left:right] = ord(alphabet[shape.colour])
    return codes


def _place_marks(
    codes: Codes, drawing: SvgDrawing, main: str, across: Values, down: Values, alphabet: Alphabet
) -> bool:
    """Put text and small shapes into the cells that lack the main colour. Returns whether all found one."""
    marks = [shape for shape in drawing.shapes if shape.kind == "other"] + drawing.labels
    placed = 0
    for mark in marks:
        cell = _cell_under(mark, across, down)
        if cell is not None and mark.colour != drawing.ground and codes[cell] != ord(alphabet[main]):
            symbol = DOT if mark.colour == main else mark.colour[:LONGEST_LABEL]
            codes[cell] = ord(alphabet[symbol])
            placed += 1
    return placed == len(marks)


def _middles(edges: Values) -> Values:
    return (edges[1:] + edges[:-1]) / 2


def _cell_under(mark: DrawnShape, across: Values, down: Values) -> Cell | None:
    """The cell that holds the middle of a mark, unless the mark is outside the maze or too large."""
    row = int(down.searchsorted((mark.top + mark.bottom) / 2)) - 1
    col = int(across.searchsorted((mark.left + mark.right) / 2)) - 1
    is_small = mark.length < LARGEST_MARK * (np.diff(across).max() + np.diff(down).max())
    is_inside = 0 <= row < len(down) - 1 and 0 <= col < len(across) - 1
    return (row, col) if is_small and is_inside else None
