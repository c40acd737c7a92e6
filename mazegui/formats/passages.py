"""Mazes among other text: drawings in a README, and the cases of an online judge's input."""

import re
from collections import Counter
from itertools import groupby

from mazegui.formats.base import Reading
from mazegui.formats.common import text_hints
from mazegui.formats.common.legend import WALLS
from mazegui.formats.common.parts import choose_table, read_rows
from mazegui.formats.common.used_notes import skipped_notes
from mazegui.formats.source import Line, Source, is_prose, main_symbols

_SIZE = re.compile(r"\s*([1-9]\d{0,3})(?:\s*[ ,;x×\t]\s*([1-9]\d{0,3}))?(?!\d)")
_PAIR = re.compile(r"\s*\d{1,4}[\s,;]+\d{1,4}[\s,;]*")
_CODE = re.compile(r"""\w ?=|\w\(|\"\"\"|'''|^\s*`""")
_COMMENTED_ROW = re.compile(r"\s*\d[\d\s,;.]*\s(?:#|//)")
_FIELD = re.compile(r"[^\s,;]+")
_SEPARATORS = " ,;\t"
_GLANCE = 200  # rows, and characters of a row: enough to tell a drawing from prose
_NEXT_CASE = re.compile(r"(?:[2-9]|\d\d+) \d+|0 0")  # another size, or the line that ends a judge's input
_WALL_SYMBOLS = (*WALLS, "0", "1", "|")
_MAIN_SYMBOLS = 3  # Wall, floor and one more, such as a route, make up most of a drawing.
_LEAST_ROWS = 3  # of a whole drawing: two outer walls and what lies between them


def _has_width(line: str, width: int) -> bool:
    if len(line) < width:
        return False
    return width in (len(line), len(line.strip())) or len(_FIELD.findall(line)) == width


def _stated_size(line: str) -> tuple[int, int] | None:
    """The two numbers with which a line begins. A number alone on its line is the side of a square."""
    size = _SIZE.match(line)
    if not size:
        return None
    if size[2]:
        return int(size[1]), int(size[2])
    return (int(size[1]), int(size[1])) if line.strip() == size[1] else None


def _is_table(lines: list[Line], first: int, rows: int, cols: int) -> bool:
    """Whether a table of just this size begins at `first`."""
    end = first + rows
    if min(rows, cols) < 2 or end > len(lines):
        return False
    after = lines[end][1] if end < len(lines) else ""
    goes_on = _has_width(after, cols) and not _NEXT_CASE.fullmatch(after.strip())
    return not goes_on and all(_has_width(lines[at][1], cols) for at in range(first, end))


def _rows_after(lines: list[Line], at: int, pairs: int = 0) -> int:
    """How many rows the line at `at` announces, or 0 if no such table follows.

    `pairs` is how many lines of two numbers come between that line and the table.
    """
    line = lines[at][1]
    size = _stated_size(line)
    first = at + 1 + pairs
    if not size or not all(_PAIR.fullmatch(text) for _, text in lines[at + 1 : first]):
        return 0
    for rows, cols in (size, size[::-1]):
        # A row of a table may begin with a 2 and a 3, which are then its start and its goal.
        may_be_a_row = {rows, cols} == {2, 3} and len(_FIELD.findall(line)) == cols
        if not may_be_a_row and _is_table(lines, first, rows, cols):
            return rows
    return 0


def _is_plain_heading(heading: str, first_row: str) -> bool:
    """Whether a line has only a size, and could not be a row. The readers of tables skip such a line."""
    size = _SIZE.fullmatch(heading.rstrip(_SEPARATORS))
    if not size:
        return False
    return not size[2] or len(_FIELD.findall(first_row)) != 2


def _is_stray_numbers(line: str, after_a_case: bool) -> bool:
    """Whether a line could belong to a judge's input, as the number of cases or a start does."""
    if re.search(r"[^\d\s,;()-]", line):
        return False
    return after_a_case or len(line.split()) <= 2


def _cases(source: Source) -> list[list[Line]]:
    """Tables that each follow a line with their size. One with nothing else is left to other readers."""
    lines = [line for line in source.lines if line[1].strip()]
    cases: list[list[Line]] = []
    has_more_than_a_table = False
    at = 0
    while at < len(lines):
        line = lines[at][1]
        first = at + 3  # after the size, the start and the goal
        rows = _rows_after(lines, at, pairs=2)
        if rows and not _PAIR.fullmatch(lines[first][1]):
            has_more_than_a_table = True
        else:
            first = at + 1
            rows = _rows_after(lines, at)
        if rows:
            cases.append(lines[first : first + rows])
            if not _is_plain_heading(line, lines[first][1]):
                has_more_than_a_table = True
        elif not is_prose(line):
            if not _is_stray_numbers(line, after_a_case=bool(cases)):
                return []
            has_more_than_a_table = True
        at = first + rows
    return cases if len(cases) > 1 or has_more_than_a_table else []


def _could_be_wall(symbol: str) -> bool:
    is_box_drawing = "─" <= symbol <= "╿"
    return symbol in _WALL_SYMBOLS or symbol.isupper() or is_box_drawing


def _is_drawing(rows: list[Line]) -> bool:
    """Whether one of the commonest symbols could be wall, and most rows are wide and are not prose."""
    sample = [row[:_GLANCE] for _, row in rows[:_GLANCE]]
    counts = Counter("".join(sample).translate(str.maketrans("", "", _SEPARATORS)))
    has_walls = any(_could_be_wall(symbol) for symbol, _ in counts.most_common(_MAIN_SYMBOLS))
    wide = [row for row in sample if len(row) > 2 and not is_prose(row)]
    return has_walls and len(wide) > max(1, len(sample) / 2)


def _is_scrap_of_drawing(rows: list[Line]) -> bool:
    """Like `_is_drawing`, but a single row will do."""
    return _is_drawing(rows * 2)


def _paragraphs(lines: list[Line]) -> list[list[Line]]:
    """Empty lines part drawings, but not the scraps of one drawing."""
    runs = [list(run) for full, run in groupby(lines, lambda line: bool(line[1])) if full]
    if any(len(run) < _LEAST_ROWS for run in runs) and all(map(_is_scrap_of_drawing, runs)):
        return [[line for run in runs for line in run]]
    return runs


def _stretches(source: Source) -> list[list[Line]]:
    """The runs of lines that lie between prose, code and fences."""
    drawn_with = main_symbols(source.lines)

    def is_note(line: Line) -> bool:
        text = line[1][:_GLANCE]
        if text.lstrip().startswith(("|", "│")) or _COMMENTED_ROW.match(text):
            return False
        return line[0] in source.fences or is_prose(text, drawn_with) or bool(_CODE.search(text))

    stretches = [list(run) for note, run in groupby(source.lines, is_note) if not note]
    return [run for run in stretches if any(row.strip(_SEPARATORS) for _, row in run)]


def _has_row_cut_off(runs: list[list[Line]], drawings: list[list[Line]]) -> bool:
    """A single row as wide as a drawing was more likely cut off from it by a damaged line."""
    widths = {len(drawing[0][1]) for drawing in drawings}
    return any(len(run) == 1 and len(run[0][1]) in widths and _is_scrap_of_drawing(run) for run in runs)


def _drawings(source: Source) -> list[list[Line]]:
    """Runs of rows, if prose, code or a fence parts them from each other or from other symbols."""
    stretches = _stretches(source)
    if len(stretches) < 2:
        return []
    runs = [run for stretch in stretches for run in _paragraphs(stretch)]
    drawings = [run for run in runs if _is_drawing(run)]
    if not source.fences and _has_row_cut_off(runs, drawings):
        return []
    return drawings


def _find(source: Source) -> list[list[Line]]:
    if source.all_rows:
        return []
    cases = _cases(source)
    if cases or source.is_part:
        return cases
    return _drawings(source)


def claims(source: Source) -> bool:
    return bool(source.once(_find))


def read(source: Source) -> Reading:
    rows = choose_table([(part[0][0], part) for part in source.once(_find)], source)
    notes = [line for line in source.lines if not rows[0][0] <= line[0] <= rows[-1][0]]
    maze, warnings = read_rows(source, rows, "\n".join([source.around or "", *(line for _, line in notes)]))
    return maze, skipped_notes(notes, text_hints.beside(source, notes), maze, source) + warnings
