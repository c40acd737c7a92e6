"""Finds what separates a table's cells, and tells its rows from the titles and notes round them."""

import re
from typing import NamedTuple

from mazegui.core.errors import MazeError, at_line
from mazegui.core.limits import MAX_SIDE, check_size
from mazegui.formats.common.legend import NO_MAZE
from mazegui.formats.common.symbols import bare, is_cell, number
from mazegui.formats.source import Line, Source, is_prose
from mazegui.i18n import Message


class Separator(NamedTuple):
    sign: str | None  # None is any run of spaces, as in `str.split`.
    split: str | None  # its name as an option, if it has one

    @property
    def allows_empty_cells(self) -> bool:
        return self.sign in (",", ";", "\t")


SPACES = Separator(None, "spaces")
_SEPARATORS = (
    Separator(",", "commas"),
    Separator(";", "semicolons"),
    Separator("\t", "tabs"),
    SPACES,
    Separator("|", None),
)
_GLANCE = 120  # characters of a line that tell whether it is a row
_LEAST_EMPTY_CELLS = 10  # A long line that begins with so many is a row, whatever follows.
_SAMPLE_LINES = 2000  # At most so many, evenly spread, choose the separator.
_SAMPLE_CELLS = 200
_LONGEST_NUMBER = 4  # characters. A longer line of digits is a row with no separator.
_MOST_CELLS = MAX_SIDE + 2  # in a row or a column, while a label or a size may still go
_MARKDOWN_RULE = re.compile(r"[|: -]*---[|: -]*")
_COMMENT = re.compile(r"(?:^|\s)(?:#|//)")
_DECIMAL_COMMA = re.compile(r'" *([-+]?\d+),(\d+) *"')
_EMPTY_QUOTES = re.compile(r'(?<![^,;\t])""(?![^,;\t])')
_BRACKETED = re.compile(r".*[\[{(]([^\[\]{}()]+)[\]})]")
_SPREADSHEET_ERROR = re.compile(r"[A-Z][\w/]*[!?]?[,;\t]")  # after the # of "#REF!,"
_MORE_CELLS = re.compile(r"([,;\t]).*\1")  # after a # that is the wall in a first cell
_ANY_FIELD = re.compile(r"[^\s,;]+")
_SIZE = re.compile(r" *[1-9]\d*(?:(?: *[\t,;] *| +)[1-9]\d*)?[\s,;]*")
_ONE_OR_TWO_WALLS = re.compile(r"1([\s,;]+1)?")
_WALL_OF_DIGITS = re.compile(r"(\d)\1{2,}")


def _uncommented(line: str, hash_is_wall: bool) -> str:
    comment = _COMMENT.search(line) if "#" in line or "//" in line else None
    if not comment:
        return line
    code = line[: comment.start()]
    note = line[comment.end() :]
    if not code:
        is_first_cell = _SPREADSHEET_ERROR.match(note) or _MORE_CELLS.match(note)
        return "" if not is_first_cell and is_prose(note) else line
    may_be_cells = hash_is_wall or "#" in code + note or not note.strip(" \t,;01")
    return line if may_be_cells and not is_prose(note) else code


def _unquoted(line: str) -> str:
    """Without the quotes round empty cells, and with points for decimal commas in quotes."""
    return _EMPTY_QUOTES.sub("", _DECIMAL_COMMA.sub(r"\1.\2", line))


def _plain_lines(source: Source) -> list[Line]:
    """Without comments and needless quotes."""
    hash_is_wall = "#" in source.text and any(
        line.split(maxsplit=MAX_SIDE).count("#") > 1 and not is_prose(line) for _, line in source.head
    )
    lines = [(at, _uncommented(line, hash_is_wall)) for at, line in source.chosen_lines]
    return [(at, _unquoted(line) if '"' in line else line) for at, line in lines]


def fields_of(line: str, separator: str | None) -> list[str]:
    if separator is None:
        line = line.rstrip(",; ")
    elif separator == ",":
        line = line.rstrip("; ")
    return line.split(separator, _MOST_CELLS)


def _glance(line: str, separator: str | None) -> list[str]:
    """The first fields of a line that are not empty."""
    fields = fields_of(line[:_GLANCE], separator)
    if len(line) > _GLANCE:  # The last may have been cut in two.
        fields = fields[:-1]
    return list(filter(None, map(bare, fields)))


def _is_row(line: str, separator: str | None) -> bool:
    if separator is not None and separator not in line:
        return False
    fields = _glance(line, separator)
    if not fields:
        return (
            len(line) > _GLANCE
            and separator is not None
            and line[:_GLANCE].count(separator) >= _LEAST_EMPTY_CELLS
        )
    return all(map(is_cell, set(fields)))


def _try_splitting(lines: list[str], separator: Separator) -> tuple[list[list[str]], int]:
    """The first cells of each line that is a row, and about how many cells the other lines would hold."""
    rows = []
    unexplained = 0
    for line in lines:
        is_bare_digits = separator is SPACES and line.strip().isdigit() and len(line) > _LONGEST_NUMBER
        if _is_row(line, separator.sign) and not is_bare_digits:
            rows.append(_glance(line, separator.sign))
        elif not is_prose(line):
            unexplained += len("".join(line[:_GLANCE].split())) // 2
    return rows, unexplained


def _are_mostly_numbers(cells: list[str]) -> bool:
    sample = cells[:_SAMPLE_CELLS]
    numbers = sum(cells.count(cell) for cell in set(sample) if number(cell) is not None)
    return 2 * numbers >= len(sample)


def _is_drawn_with_digits(rows: list[list[str]], cells: list[str]) -> bool:
    """Whether most rows have no spaces, or uneven rows have walls such as 0000 with spaces for floor."""
    if 2 * sum(len(row) > 1 for row in rows) < len(rows):
        return True
    return len(set(map(len, rows))) > 1 and any(map(_WALL_OF_DIGITS.fullmatch, set(cells)))


def _count_cells(lines: list[str], separator: Separator) -> int:
    """How many cells this separator finds. It is 0 if it does not make a table of the lines."""
    rows, unexplained = _try_splitting(lines, separator)
    # Where cells may be empty, a row may have just one that is not.
    has_empty_cells = separator.allows_empty_cells and len(set(map(len, rows))) > 1
    cells = [cell for row in rows if len(row) > 1 or has_empty_cells for cell in row]
    if not separator.allows_empty_cells and not _are_mostly_numbers(cells):
        return 0  # Spaces and bars are as common in drawings.
    if separator is SPACES and _is_drawn_with_digits(rows, cells):
        return 0
    explains_most = sum(map(len, cells)) > unexplained and (len(rows) > 1 or not unexplained)
    return len(cells) if explains_most else 0


def find_separator(source: Source) -> Separator | None:
    """The one that the user chose, or that finds most cells. None if the text is no table."""
    if source.choices.split:
        return next((each for each in _SEPARATORS if each.split == source.choices.split), None)
    lines = [line[: 2 * _GLANCE] for _, line in source.once(_plain_lines) if line.strip(" \t,;")]
    lines = lines[:: len(lines) // _SAMPLE_LINES + 1]
    counts = {separator: _count_cells(lines, separator) for separator in _SEPARATORS}
    best = max(counts, key=counts.__getitem__)
    return best if counts[best] else None


def _is_damaged_row(line: str) -> bool:
    """Whether at least two thirds of its fields are cells."""
    fields = _ANY_FIELD.findall(line[:_GLANCE])
    return len(fields) > 2 and 3 * sum(map(is_cell, fields)) >= 2 * len(fields)


class _Extent:
    """The table is `lines[first:end]`. It begins as the lines from the first sure row to the last."""

    def __init__(self, lines: list[str], sure_rows: list[int], separator: str | None) -> None:
        self._lines = lines
        self._separator = separator
        self.first = sure_rows[0]
        self.end = sure_rows[-1] + 1
        self._middle_row = lines[sure_rows[len(sure_rows) // 2]]
        self._usual_width = self._width(self._middle_row)

    def drop_headings(self) -> None:
        while self.first + 1 < self.end and self._is_heading(self._lines[self.first]):
            self.first += 1

    def take_in_damaged_rows(self) -> None:
        """They would otherwise be dropped as notes, and the maze would lose a row."""
        while self.first > 0 and self._is_damaged_top_row(self._lines[self.first - 1]):
            self.first -= 1
        while self.end < len(self._lines) and self._is_damaged_bottom_row(self._lines[self.end]):
            self.end += 1

    def take_in_blank_rows(self) -> None:
        while self._is_blank_row(self.first - 1, beside=self.first):
            self.first -= 1
        while self._is_blank_row(self.end, beside=self.end - 1):
            self.end += 1

    def is_note(self, line: str) -> bool:
        """A plain word in one cell of a row makes no note. It is a symbol to ask about."""
        separator = self._separator
        fits = separator and line.count(separator) == self._middle_row.count(separator) > 1
        if fits and all(cell.isalpha() or is_cell(cell) for cell in set(_glance(line, separator))):
            return False
        words = line.lower().replace("true", "").replace("false", "")
        return is_prose(words) and not _is_row(line, separator)

    def _width(self, line: str) -> int:
        return len(fields_of(line.strip(" \t,;"), self._separator))

    def _is_heading(self, line: str) -> bool:
        """A comment, or a line that gives the size."""
        text = line[:_GLANCE].strip(" \t,;")
        if text.startswith("#"):
            return self._width(line) != self._usual_width and "#" not in self._lines[self.end - 1]
        may_be_row = _ONE_OR_TWO_WALLS.fullmatch(text) or re.fullmatch(rf"[01]{{{self._usual_width}}}", text)
        return self._usual_width > 2 and bool(_SIZE.fullmatch(line[:_GLANCE])) and not may_be_row

    def _is_damaged_top_row(self, line: str) -> bool:
        if not _is_damaged_row(line) or self._is_heading(line):
            return False
        return self._usual_width in (self._width(line), len(_ANY_FIELD.findall(line)))

    def _is_damaged_bottom_row(self, line: str) -> bool:
        is_cut_short = line.strip() in ("0", "1")
        is_statement = "=" in line or ":" in line
        return is_cut_short or (_is_damaged_row(line) and not is_statement)

    def _is_blank_row(self, at: int, beside: int) -> bool:
        """As a spreadsheet writes it: nothing but as many separators as the row beside it has."""
        if not 0 <= at < len(self._lines):
            return False
        separator = self._separator or ""
        return self._lines[at].replace(" ", "") == separator * self._lines[beside].count(separator)


def _used_lines(source: Source, separator: str | None) -> list[Line]:
    """Without blank lines and Markdown's rules. Where tabs separate, a line of tabs is a row."""
    return [
        (at, line)
        for at, line in source.once(_plain_lines)
        if (line.strip() or (separator == "\t" and "\t" in line))
        and not _MARKDOWN_RULE.fullmatch(line[:_GLANCE])
    ]


def chosen_rows(source: Source, separator: str | None) -> list[Line]:
    """Every line that the user chose. If some have brackets, as in a program, the rows are inside those."""
    lines = _used_lines(source, separator)
    matches = [(at, _BRACKETED.match(line)) for at, line in lines]
    return [(at, found[1]) for at, found in matches if found] or lines


def rows_and_notes(source: Source, separator: str | None) -> tuple[list[Line], list[Line]]:
    """The lines of the table, and those round it."""
    lines = _used_lines(source, separator)
    texts = [line for _, line in lines]
    sure_rows = [at for at, line in enumerate(texts) if _is_row(line, separator) and len(line.strip()) > 1]
    if not sure_rows:
        raise MazeError(NO_MAZE)
    if len(sure_rows) > _MOST_CELLS:
        check_size(len(sure_rows), texts[sure_rows[-1]].count(separator or " ") + 1)
    extent = _Extent(texts, sure_rows, separator)
    extent.drop_headings()
    extent.take_in_damaged_rows()
    for at, line in lines[extent.first : extent.end]:
        if extent.is_note(line):
            raise at_line(at, Message("This is not a row of a maze."))
    extent.take_in_blank_rows()
    rows = lines[extent.first : extent.end]
    inside = {at for at, _ in rows}
    return rows, [(at, line) for at, line in source.lines if at not in inside]
