"""Tells which lines of a text are the rows of a character grid, and which are titles, sizes or notes."""

import re

from mazegui.core.errors import MazeError, at_line
from mazegui.formats.common.legend import NO_MAZE
from mazegui.formats.common.rows import blank_rows, blank_rows_left_out, closed_gaps, has_frame
from mazegui.formats.source import GLANCE, Line, Source, is_prose, main_symbols
from mazegui.i18n import Message

_LONGEST_SIZE_LINE = 40  # characters
_MOST_HEADING_LINES = 9  # Lines that give a size are looked for only so near the top.
_MOST_PROSE = 1 / 3  # of the rows. A few words among rows are damage, and more make it a text.
_SIZE = re.compile(r"\s*(\d{1,12})(?:\s*[ ,;x×]\s*(\d{1,12}))?[\s,;]*")
_NUMBERS = re.compile(r"\s*\d+(?:[\s,;]+\d+)+[\s,;]*")
_NUMBERED_TITLE = re.compile(r"(?![SGAX])[A-Z] ?\d{1,3}:?")  # as in "Q1:"
_DIGITS_THEN_COMMENT = re.compile(r"(\s*\d+)\s+(?:#|//)")
_TWO_LETTERS = re.compile(r"[^\W\d_]{2}")
_STRING = re.compile(r""""[^"]*"|'[^']*'""")
_LONG_QUOTES = re.compile("^.{0,80}= *(?:\"{3}|'{3}|`)|(?:\"{3}|'{3}).*$")


def _is_size(line: str, body: list[Line]) -> bool:
    """Whether this line gives the size of the rows below it."""
    size = _SIZE.fullmatch(line) if len(line) < _LONGEST_SIZE_LINE else None
    if not body or not size or int(size[1]) == 0:
        return False
    if size[2] is not None:
        return True
    last_row = body[-1][1]
    if "1" not in last_row and not last_row.strip().isdigit():
        return int(size[1]) > 1 and line[0] != "0"  # Zeros may be a row of floor.
    # Above rows of digits, one number is a size only if it counts them and could not be one of them.
    return int(size[1]) == len(body) and len(line.strip()) != len(body[0][1].strip())


def _uncommented(line: str) -> str:
    """Only after digits can a # be told from a wall."""
    found = _DIGITS_THEN_COMMENT.match(line) if line.lstrip()[:1].isdigit() else None
    return found[1] if found and _TWO_LETTERS.search(line, found.end()) else line


class _LineJudge:
    """Judges each line by what is usual in its text."""

    def __init__(self, lines: list[Line], source: Source) -> None:
        self._source = source
        self._usual_length = len(lines[len(lines) // 2][1]) if lines else 0
        self._drawn_with = main_symbols(lines) + "".join(name[0] for name in source.choices.roles.named)

    def is_note(self, line: str) -> bool:
        if len(line) == self._usual_length:
            if self._source.choices.lines or self._is_walled_row(line):
                return False
        elif _NUMBERED_TITLE.fullmatch(line):
            return True
        return is_prose(line, self._drawn_with) or line.strip() in ('"""', "'''")

    def is_blank_or_note(self, line: str) -> bool:
        return not line.strip() or self.is_note(line)

    def is_underline(self, line: str) -> bool:
        """Whether it repeats one sign that the rest of the text never uses."""
        line = line.strip()
        return len(set(line)) == 1 and line[0] in "=-~" and self._source.text.count(line[0]) == len(line)

    def _is_walled_row(self, line: str) -> bool:
        """Such a line is a row even if its letters happen to spell a word."""
        return line[0] in self._drawn_with and line[0] in (line[1:2], line[-1]) and " " not in line


def _without_notes(lines: list[Line], judge: _LineJudge) -> tuple[int, int]:
    """The index of the first line that may be a row, and the index after the last."""
    first = 0
    end = len(lines)
    while first < end:
        line = lines[first][1]
        if not (judge.is_blank_or_note(line) or (first > 0 and judge.is_underline(line))):
            break
        first += 1
    while first < end and judge.is_blank_or_note(lines[end - 1][1]):
        end -= 1
    while first < min(end, _MOST_HEADING_LINES) and _is_size(lines[first][1], lines[first + 1 : end]):
        first += 1
    return first, end


def _without_numbers(lines: list[Line], first: int, end: int) -> tuple[int, int]:
    """Lines of numbers are no rows of a drawing that has no digits itself."""
    drawn = [at for at in range(first, end) if not _NUMBERS.fullmatch(lines[at][1][:GLANCE])]
    if len(drawn) > 1 and not any(re.search(r"\d", line) for _, line in lines[drawn[0] : drawn[-1] + 1]):
        return drawn[0], drawn[-1] + 1
    return first, end


def rows_and_notes(source: Source) -> tuple[list[Line], list[Line]]:
    """The rows, and the titles and notes round them."""
    lines = [(number, _uncommented(line)) for number, line in source.chosen_lines if line.strip(",;")]
    judge = _LineJudge(lines, source)
    first, end = _without_numbers(lines, *_without_notes(lines, judge))
    rows = lines[first:end]
    notes = lines[:first] + lines[end:]
    prose = [number for number, line in rows if judge.is_note(line)]
    is_stray_line = len(rows) == 1 and len(notes) > 2
    if not rows or is_stray_line or len(prose) > _MOST_PROSE * len(rows):
        raise MazeError(NO_MAZE)
    if prose:
        raise at_line(prose[0], Message("This is not a row of a maze."))
    return rows, notes


def chosen_rows(source: Source) -> list[Line]:
    """Every chosen line. If each holds one string, as in a program, that string is the row."""
    lines = [(number, line) for number, line in source.chosen_lines if number not in source.fences]
    lines = [(number, _LONG_QUOTES.sub("", line)) for number, line in lines]
    strings = [(number, _STRING.findall(line)) for number, line in lines if line.strip()]
    if all(len(found) == 1 for _, found in strings):
        return [(number, found[0][1:-1].removesuffix("\\n")) for number, found in strings]
    return lines


def _has_blank_floor(texts: list[str]) -> bool:
    return "." not in "".join(texts) and any(" " in row for row in texts if row.strip())


def _is_double_spaced(rows: list[Line]) -> bool:
    lines_taken = rows[-1][0] - rows[0][0] + 1
    return len(rows) > 2 and lines_taken >= 2 * len(rows) - 1


def _with_every_line(rows: list[Line], blank: str, source: Source) -> tuple[list[Line], list[Message]]:
    """Each gap is a row, and so is each line above or below that has a whole row of spaces."""
    lines = dict(source.chosen_lines)
    first, last = rows[0][0], rows[-1][0]
    while lines.get(first - 1) == blank:
        first -= 1
    while lines.get(last + 1) == blank:
        last += 1
    known = dict(rows)
    rows = [(number, known.get(number) or blank) for number in range(first, last + 1)]
    beside = set() if source.is_part else {first - 1, last + 1} - source.fences
    left_out = [at for at in sorted(beside) if at in lines and not lines[at].strip()]
    return rows, blank_rows(rows) + blank_rows_left_out(left_out)


def with_blank_rows(rows: list[Line], source: Source) -> tuple[list[Line], list[Message]]:
    """Where floor is blank and no wall frames the maze, a blank line may be a row."""
    texts = [row for _, row in rows]
    not_empty = [(number, row) for number, row in rows if row]
    if not _has_blank_floor(texts):
        return not_empty, closed_gaps([(number, row) for number, row in rows if row.strip()])
    blank = " " * max(map(len, texts))
    if not (has_frame(texts) or _is_double_spaced(rows)):
        return _with_every_line(rows, blank, source)
    lines = dict(source.chosen_lines)
    left_out = [at for at in (rows[0][0] - 1, rows[-1][0] + 1) if lines.get(at) == blank]
    return not_empty, closed_gaps(not_empty) + blank_rows_left_out(left_out)


def unwrapped(rows: list[Line]) -> list[Line]:
    """Without the commas, tabs and quotes that a spreadsheet puts round a column of text."""
    rows = [(number, row.rstrip(",;\t")) for number, row in rows]
    rows = [(number, row[1:-1] if len(row) > 2 and row[0] == row[-1] == '"' else row) for number, row in rows]
    if all(row.startswith("\t") for _, row in rows):
        rows = [(number, row.lstrip("\t")) for number, row in rows]
    for number, row in rows:
        if "\t" in row:
            raise at_line(number, Message("A tab has no fixed width. Use spaces in a row of the maze."))
    return rows
