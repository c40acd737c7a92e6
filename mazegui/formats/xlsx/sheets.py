"""What the sheets of a workbook show. Only this module uses openpyxl, which parses with defusedxml.

A read-only workbook does not publish its styles, merged ranges or conditional formats, and any other kind
fills in merged ranges of any size. So this module uses the parser and a few private members of openpyxl.
Those have no published types, and are `Any` here.
"""

import colorsys
import io
import operator
import re
import zipfile
from collections.abc import Iterator
from typing import Any

import openpyxl
from openpyxl.cell.read_only import ReadOnlyCell
from openpyxl.styles.colors import COLOR_INDEX
from openpyxl.worksheet._reader import WorkSheetParser

from mazegui.core.errors import MazeError
from mazegui.core.geometry import Cell
from mazegui.core.limits import MAX_FILE_BYTES, MAX_SIDE
from mazegui.formats.common.colour_tables import WHITE
from mazegui.formats.common.marks import channels, colour_of
from mazegui.formats.common.symbols import number
from mazegui.formats.xlsx.cells import COLUMNS, TOO_LARGE, Area, Look, SheetCells, spread_lines, spread_merged
from mazegui.i18n import Message
from mazegui.silenced_warnings import without_warnings

_BLACK = "#000000"
_THEME_SLOTS = ("lt1", "dk1", "lt2", "dk2", *(f"accent{n}" for n in range(1, 7)), "hlink", "folHlink")
_WINDOW_COLOUR = 65  # the index of the system's colour for windows. Any other past the palette is for text.
# Where each border lies on the lattice, from the top-left corner of its cell.
_SIDES = {"top": (0, 1), "bottom": (2, 1), "left": (1, 0), "right": (1, 2), "start": (1, 0), "end": (1, 2)}
_LAST_ROW = 2**20  # of any sheet
# Strict Open XML differs from the usual kind, for what is read here, only in its namespaces.
_STRICT = re.compile(rb"http://purl\.oclc\.org/ooxml/(spreadsheetml|officeDocument|drawingml)/")
_USUAL = rb"http://schemas.openxmlformats.org/\1/2006/"
_COMPARISONS = {
    "equal": operator.eq,
    "notEqual": operator.ne,
    "greaterThan": operator.gt,
    "greaterThanOrEqual": operator.ge,
    "lessThan": operator.lt,
    "lessThanOrEqual": operator.le,
}


def _theme_colour(theme: str, slot: str) -> str:
    """Six hex digits. Without a theme, the first slot is white and the others are black."""
    found = re.search(rf'<\w*:?{slot}>[^/]{{0,200}}?"([0-9A-Fa-f]{{6}})"', theme)
    if found:
        return found[1]
    return "ffffff" if slot == _THEME_SLOTS[0] else "000000"


class _Looks(dict[int, Look]):
    """The fill and the borders of a cell. Each style is worked out once."""

    def __init__(self, book: Any) -> None:
        theme = (book.loaded_theme or b"").decode(errors="replace")
        self._theme = [_theme_colour(theme, slot) for slot in _THEME_SLOTS]
        self._palette = list(book._colors or COLOR_INDEX)

    def _colour(self, colour: Any) -> str:
        table = {"theme": self._theme, "indexed": self._palette}.get(colour.type)
        if table is not None and 0 <= colour.value < len(table):
            plain = table[colour.value]
        elif colour.type == "rgb":
            plain = colour.rgb
        else:
            return WHITE if colour.value == _WINDOW_COLOUR else _BLACK
        hue, light, saturation = colorsys.rgb_to_hls(*channels("#" + plain[-6:]))
        # A tint moves the lightness that share of the way to white, or to black if it is negative.
        light = light * (1 - abs(colour.tint)) + max(colour.tint, 0)
        return colour_of(colorsys.hls_to_rgb(hue, light, saturation))

    def of_rule(self, style: Any) -> str | None:
        """The fill of a conditional format, which keeps a solid colour as its background."""
        fill = style.fill
        if fill is None or fill.tagname == "gradientFill" or fill.patternType == "none":
            return None
        return self._colour(fill.bgColor)

    def of(self, cell: Any) -> Look:
        style = cell._style_id
        if style not in self:
            self[style] = self._fill_colour(cell.fill), _borders(cell.border)
        return self[style]

    def _fill_colour(self, fill: Any) -> str:
        if fill.tagname == "gradientFill":
            return self._colour(fill.stop[-1].color)
        return self._colour(fill.fgColor) if fill.patternType else WHITE


def _borders(border: Any) -> list[tuple[int, int, int]]:
    found = []
    for side, (down, across) in _SIDES.items():
        line = getattr(border, side)
        if line and line.style:
            found.append((down, across, _weight(line.style)))
    return found


def _weight(style: str) -> int:
    """How heavy a border looks. Hairlines and thin dotted or dashed lines are the lightest."""
    if style in ("thick", "double"):
        return 3
    if "medium" in style.lower():
        return 2
    return 1 if style == "thin" else 0


def _cells(page: Any, parser: Any) -> Iterator[Any]:
    """The cells that the file lists. Afterwards the parser knows what applies to rows, columns and ranges."""
    count = 0
    for row_number, row in parser.parse():
        count += len(row)
        if row_number > _LAST_ROW or count > MAX_SIDE**2:
            raise MazeError(TOO_LARGE)
        yield from (ReadOnlyCell(page, **cell) for cell in row)


def _parser(page: Any, results: bool) -> Any:
    """A parser of the sheet. With `results`, it gives the saved result of each formula and not its text."""
    with page._get_source() as xml:
        return WorkSheetParser(io.BytesIO(xml.read()), page._shared_strings, data_only=results)


def _read_sheet(page: Any, looks: _Looks) -> SheetCells:
    sheet = SheetCells(page.title)
    parser = _parser(page, results=False)
    listed = set()
    formulas = set()
    for cell in _cells(page, parser):
        place = cell.row - 1, cell.column - 1
        listed.add(place)
        sheet.paint(place, looks.of(cell))
        if cell.data_type == "f":
            formulas.add(place)
        else:
            _note_value(sheet, place, cell.value)
    if formulas:
        _note_results(sheet, page, formulas)
    merged = [_area(each) for each in parser.merged_cells.mergeCell] if parser.merged_cells else []
    spread_lines(sheet, listed, *_line_styles(page, parser, looks))
    _apply_conditions(sheet, parser.formatting, page.parent._differential_styles, looks)
    spread_merged(sheet, merged)
    return sheet


def _note_results(sheet: SheetCells, page: Any, formulas: set[Cell]) -> None:
    for cell in _cells(page, _parser(page, results=True)):
        place = cell.row - 1, cell.column - 1
        if place in formulas:
            _note_value(sheet, place, cell.value)
            has_no_result = cell.value is None and cell.data_type != "str"  # Empty text is a result.
            if has_no_result and not sheet.uncomputed:
                sheet.uncomputed = cell.coordinate


def _area(cells: Any) -> Area:
    return range(cells.min_row - 1, cells.max_row), range(cells.min_col - 1, cells.max_col)


def _line_styles(page: Any, parser: Any, looks: _Looks) -> tuple[dict[int, Look], dict[int, Look]]:
    """The looks that were given to whole rows, and to whole columns."""

    def look(style: str) -> Look:
        return looks.of(ReadOnlyCell(page, 1, 1, None, style_id=int(style)))

    rows = {
        int(row_number) - 1: look(row.get("s", 0))
        for row_number, row in parser.row_dimensions.items()
        if row.get("customFormat") in ("1", "true")
    }
    cols: dict[int, Look] = {}
    for group in parser.column_dimensions.values():
        span = range(int(group["min"]) - 1, min(int(group["max"]), COLUMNS))
        cols |= dict.fromkeys(span, look(group.get("style", 0)))
    return rows, cols


def _apply_conditions(sheet: SheetCells, formats: list[Any], styles: Any, looks: _Looks) -> None:
    """Fill the cells whose value meets a comparison with a constant. The first rule in priority wins."""
    rules = [(rule, each.sqref) for each in formats for rule in each.rules if rule.dxfId is not None]
    for rule, ranges in sorted(rules, key=lambda pair: -pair[0].priority):
        colour = looks.of_rule(styles[rule.dxfId])
        if colour is None:
            continue
        constant = _compared_constant(rule)
        if constant is None:
            sheet.unseen_colours = str(ranges)
            continue
        compare = _COMPARISONS[rule.operator]
        for cell, value in _values_within(sheet, [_area(each) for each in ranges.ranges]):
            if compare(_sort_key(value), _sort_key(constant)):
                sheet.fills[cell] = colour
    sheet.fills = {cell: colour for cell, colour in sheet.fills.items() if colour != WHITE}


def _compared_constant(rule: Any) -> str | None:
    """The number or the quoted text with which a rule compares each cell, if that is all that it does."""
    if rule.type != "cellIs" or rule.operator not in _COMPARISONS or not rule.formula:
        return None
    formula: str = rule.formula[0]
    is_constant = number(formula) or re.fullmatch('"[^"]*"', formula)
    return formula.strip('"') if is_constant else None


def _values_within(sheet: SheetCells, areas: list[Area]) -> Iterator[tuple[Cell, str]]:
    for (row, col), value in sheet.values.items():
        if any(row in rows and col in cols for rows, cols in areas):
            yield (row, col), value


def _sort_key(value: str) -> tuple[bool, float, str]:
    """As a spreadsheet compares: any text is greater than any number, and case does not count."""
    spelt = number(value)
    return (False, float(spelt), "") if spelt else (True, 0, value.lower())


def _in_usual_namespaces(archive: zipfile.ZipFile) -> bytes:
    rewritten = io.BytesIO()
    with zipfile.ZipFile(rewritten, "w") as copy:
        for name in dict.fromkeys(archive.namelist()):
            copy.writestr(name, _STRICT.sub(_USUAL, archive.read(name)))
    return rewritten.getvalue()


def _sheets(archive: zipfile.ZipFile, data: bytes) -> list[SheetCells]:
    if any(_STRICT.search(archive.read(name)) for name in archive.namelist() if name.endswith(".rels")):
        data = _in_usual_namespaces(archive)
    book: Any = openpyxl.load_workbook(io.BytesIO(data), read_only=True, keep_links=False)
    looks = _Looks(book)
    return [_read_sheet(page, looks) for page in book.worksheets]


def _note_value(sheet: SheetCells, place: Cell, value: object) -> None:
    if value is not None and str(value).strip():
        sheet.values[place] = re.sub(r"[\t\r\n]", " ", str(value))


def read_sheets(data: bytes) -> list[SheetCells]:
    """The sheets that are not empty."""
    try:
        archive = zipfile.ZipFile(io.BytesIO(data))
        # zipfile unpacks no more than the size that a member states.
        if sum(member.file_size for member in archive.infolist()) > MAX_FILE_BYTES:
            raise MazeError(
                Message(
                    "Unpacked, the workbook is larger than the limit of {most} MB.", most=MAX_FILE_BYTES >> 20
                )
            )
        with without_warnings():  # about features that openpyxl would drop if it saved the file
            sheets = _sheets(archive, data)
        return [sheet for sheet in sheets if not sheet.is_empty()]
    except (MazeError, MemoryError):
        raise
    except Exception:  # openpyxl lets through whatever damage happens to cause
        raise MazeError(Message("The workbook is damaged or cut short.")) from None
