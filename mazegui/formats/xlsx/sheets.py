"""What the sheets of a workbook show. Only this module uses openpyxl, which parses with defusedxml."""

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
from mazegui.formats.common.marks import channels
from mazegui.formats.common.symbols import number
from mazegui.formats.xlsx.cells import COLUMNS, TOO_LARGE, Area, Look, SheetCells, spread_lines, spread_merged
from mazegui.i18n import Message
from mazegui.silenced_warnings import without_warnings

_BLACK = "#000000"
_THEME_SLOTS = ("lt1", "dk1", "lt2", "dk2", *(f"accent{n}" for n in range(1, 7)), "hlink", "folHlink")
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


class _Looks(dict[Any, Look]):
    """The fill and the borders of a cell. Each style is worked out once."""

    def __init__(self, book: Any) -> None:
        theme = (book.loaded_theme or b"").decode(errors="replace")
        found = (
            re.search(rf'<\w*:?{slot}>[^/]{{0,200}}?"([0-9A-Fa-f]{{6}})"', theme) for slot in _THEME_SLOTS
        )
        self._theme = [each[1] if each else "000000" if at else "ffffff" for at, each in enumerate(found)]
        self._palette = list(book._colors or COLOR_INDEX)

    def _colour(self, colour: Any) -> str:
        table = {"theme": self._theme, "indexed": self._palette}.get(colour.type)
        if table is not None and 0 <= colour.value < len(table):
            plain = table[colour.value]
        elif colour.type == "rgb":
            plain = colour.rgb
        else:  # the system's colour of text, or after it that of the window
            return WHITE if colour.value == 65 else _BLACK
        hue, light, saturation = colorsys.rgb_to_hls(*channels("#" + plain[-6:]))
        light = light * (1 - abs(colour.tint)) + max(colour.tint, 0)
        return "#" + bytes(round(255 * part) for part in colorsys.hls_to_rgb(hue, light, saturation)).hex()

    def of_rule(self, style: Any) -> str | None:
        """The fill of a conditional format, which keeps a solid colour as its background."""
        fill = style.fill
        if fill is None or fill.tagname == "gradientFill" or fill.patternType == "none":
            return None
        return self._colour(fill.bgColor)

    def of(self, cell: Any) -> Look:
        if (style := cell._style_id) not in self:
            fill = cell.fill
            if fill.tagname == "gradientFill":
                colour = self._colour(fill.stop[-1].color)
            else:
                colour = self._colour(fill.fgColor) if fill.patternType else WHITE
            lines = [(place, getattr(cell.border, side)) for side, place in _SIDES.items()]
            self[style] = (
                colour,
                [(*place, _weight(line.style)) for place, line in lines if line and line.style],
            )
        return self[style]


def _weight(style: str) -> int:
    return 3 if style in ("thick", "double") else 2 if "medium" in style.lower() else int(style == "thin")


def _cells(page: Any, parser: Any) -> Iterator[Any]:
    """Those that the file lists. Afterwards the parser knows what applies to rows, columns and ranges."""
    count = 0
    for row_number, row in parser.parse():
        count += len(row)
        if row_number > _LAST_ROW or count > MAX_SIDE**2:
            raise MazeError(TOO_LARGE)
        yield from (ReadOnlyCell(page, **cell) for cell in row)


def _parser(page: Any, results: bool) -> Any:
    """A read-only sheet hides its parser, and any other sheet fills in merged ranges of any size."""
    with page._get_source() as xml:
        return WorkSheetParser(io.BytesIO(xml.read()), page._shared_strings, data_only=results)


def _read_sheet(page: Any, looks: _Looks) -> SheetCells:
    sheet = SheetCells(page.title)
    parser = _parser(page, results=False)
    listed = set()
    formulas = set()
    for cell in _cells(page, parser):
        row, col = place = cell.row - 1, cell.column - 1
        listed.add(place)
        colour, borders = looks.of(cell)
        if colour != WHITE:
            sheet.fills[place] = colour
        for down, across, weight in borders:
            point = 2 * row + down, 2 * col + across
            sheet.borders[point] = max(weight, sheet.borders.get(point, 0))
        if cell.data_type == "f":
            formulas.add(place)
        else:
            _note_value(sheet, place, cell.value)
    for cell in _cells(page, _parser(page, results=True)) if formulas else ():
        if (place := (cell.row - 1, cell.column - 1)) in formulas:
            _note_value(sheet, place, cell.value)
            if cell.value is None and cell.data_type != "str":
                sheet.uncomputed = sheet.uncomputed or cell.coordinate
    merged = [_area(each) for each in parser.merged_cells.mergeCell] if parser.merged_cells else []
    spread_lines(sheet, listed, *_line_styles(page, parser, looks))
    _apply_conditions(sheet, parser.formatting, page.parent._differential_styles, looks)
    spread_merged(sheet, merged)
    return sheet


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
        compare = _COMPARISONS.get(rule.operator) if rule.type == "cellIs" else None
        operand = rule.formula[0] if rule.formula else ""
        if compare is None or not (number(operand) or re.fullmatch('"[^"]*"', operand)):
            sheet.unseen_colours = str(ranges)
            continue
        areas = [_area(each) for each in ranges.ranges]
        for (row, col), value in sheet.values.items():
            is_covered = any(row in rows and col in cols for rows, cols in areas)
            if is_covered and compare(_sort_key(value), _sort_key(operand.strip('"'))):
                sheet.fills[row, col] = colour
    sheet.fills = {cell: colour for cell, colour in sheet.fills.items() if colour != WHITE}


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
    """Those that are not empty."""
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
        return [
            each
            for each in sheets
            if each.values or each.fills or each.borders or each.uncomputed or each.unseen_colours
        ]
    except (MazeError, MemoryError):
        raise
    except Exception:  # openpyxl lets through whatever damage happens to cause
        raise MazeError(Message("The workbook is damaged or cut short.")) from None
