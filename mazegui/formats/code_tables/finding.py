"""Finds the tables in Python, JSON, C, Java, MATLAB or printed numpy, alone or inside a program."""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from mazegui.core.errors import MazeError
from mazegui.core.limits import MAX_SIDE
from mazegui.formats.code_tables.code import STRING, Code, Cut
from mazegui.formats.code_tables.likeness import likeness
from mazegui.formats.code_tables.model import CodeTable, Notation, Row
from mazegui.formats.common.rows import has_frame, indent_of
from mazegui.formats.source import line_at
from mazegui.i18n import Message

_MOST_BRACKETS = 10 * MAX_SIDE  # There is room for the largest maze and a long program round it.
_MOST_ROWS = 2 * MAX_SIDE  # A table that is rather too large is still found, and refused for its size.
_NEARBY = 200  # characters. A table's outer brackets and its name are looked for so far from its rows.
_LONGEST_HEAD = 80  # characters of a statement before its table
_DRAWING_MARK = "\ue000"  # This private-use character stands where a long string was cut out.

_BETWEEN_PIECES = r"(?:[\s+\\]|(?:#|//).*\n){0,999}"
_LONG_STRING = re.compile(
    r'"""((?s:.*?))"""'
    r"|\'\'\'((?s:.*?))\'\'\'"
    r"|(?<==) *`([^`]*)`"
    rf'|(?P<pieces>(?:"(?=[^"\n]*\\n)[^"\n]*"{_BETWEEN_PIECES}){{1,9999}}(?:"[^"\n]+")?'
    rf"|(?:'(?=[^'\n]*\\n)[^'\n]*'{_BETWEEN_PIECES}){{1,9999}}(?:'[^'\n]+')?)"
)
_PIECE_OR_COMMENT = re.compile(rf"({STRING})|(?:#|//).*")
_SIGNS_OF_A_LONG_STRING = ('"""', "'''", "`", "\\n")
_ESCAPED_LINE_BREAK = "\\n"
_INNERMOST_BRACKETS = re.compile(r"[\[{(]([^\[\]{}()]*)[\]})]")
_BETWEEN_ROWS = re.compile(r"[\s,;\\]*")
_END_OF_A_NAME = re.compile(r"\w", re.A)
_ASSIGNED_NAME = re.compile(r"(\w+)[\"']?(?:\[[\w +]*\])* *(?::[^=\n]*)?[=:][^=:]*$")
_COMPARED_WITH = re.compile(r"\b(?:if|elif|while)\b.*(?:\bin|[=!]=)[ \[(]*\Z")
_STRING_OF_SEVERAL_CELLS = re.compile(r"\s*(?:\"[^\"\n]{2}|'[^'\n]{2})")
_MATLAB_ROW = re.compile(r"[^;\s][^;\n]*")


class ScannedCode(NamedTuple):
    code: Code
    tables: list[CodeTable]  # These are in the order of the text, and most are no mazes.

    def tables_at(self, line: int) -> list[CodeTable]:
        """The tables that take up this line, from the name that they are given to their last row."""
        return [table for table in self.tables if len(table.rows) > 1 and line in _lines_of(table, self.code)]


def lines_at(text: str, offsets: Iterable[int]) -> list[int]:
    """The line of each offset. They must be in rising order, so that the text is gone through once."""
    lines = []
    line = 1
    counted_to = 0
    for offset in offsets:
        line += text.count("\n", counted_to, offset)
        counted_to = offset
        lines.append(line)
    return lines


def _text_before(text: str, start: int) -> str:
    return text[max(0, start - _NEARBY) : start].rstrip()


def _assignment_before(text: str, start: int) -> re.Match[str] | None:
    """The head of the statement, such as `maze = [`, on the table's first line or the one above."""
    last_lines = "\n".join(_text_before(text, start).split("\n")[-2:])
    return _ASSIGNED_NAME.search(last_lines[-_LONGEST_HEAD:])


def _name_before(text: str, start: int) -> str:
    assignment = _assignment_before(text, start)
    return assignment[1] if assignment else ""


def _rows_of_pieces(text: str, start: int, stop: int) -> Iterator[Row]:
    """The rows of strings that are joined, as in "#.#\\n" "#..\\n"."""
    for piece in _PIECE_OR_COMMENT.finditer(text, start, stop):
        if not piece[1]:
            continue
        offset = piece.start() + 1
        for row in piece[0][1:-1].removesuffix(_ESCAPED_LINE_BREAK).split(_ESCAPED_LINE_BREAK):
            yield offset, row
            offset += len(row) + len(_ESCAPED_LINE_BREAK)


def _rows_of_lines(text: str, start: int, stop: int) -> Iterator[Row]:
    for line in re.compile(".+").finditer(text, start, stop):
        yield line.start(), line[0].removesuffix(_ESCAPED_LINE_BREAK)


def _long_string(text: str, found: re.Match[str]) -> CodeTable:
    is_in_pieces = found["pieces"] is not None
    start, stop = found.span(found.lastindex or 0)
    find_rows = _rows_of_pieces if is_in_pieces else _rows_of_lines
    rows = [(offset, row) for offset, row in find_rows(text, start, stop) if row != "\\"]
    if rows and not rows[-1][1].strip() and text[stop - 1] != "\n":
        rows.pop()  # That was the indent of the closing quotes.
    table = CodeTable(Notation.LONG_STRING, rows, found.start(), found.end(), name="")
    head = text[max(0, table.start - _LONGEST_HEAD) : table.start].rpartition("\n")[2]
    if head.strip() or is_in_pieces:
        table.name = _name_before(text, table.start)
    texts = table.row_texts()
    if not is_in_pieces and "".join(texts).strip() and (head[:1].isspace() or has_frame(texts)):
        table.indent = indent_of(texts)
    return table


def _drawings(text: str) -> list[CodeTable]:
    """The long strings that could be mazes."""
    if not any(sign in text for sign in _SIGNS_OF_A_LONG_STRING):
        return []
    strings = (_long_string(text, found) for found in _LONG_STRING.finditer(text))
    return [string for string in strings if likeness(string)]


def _runs_of_brackets(text: str) -> Iterator[list[re.Match[str]]]:
    """Innermost brackets that follow one another. Subscripts, as in `maze[0][1]`, are passed over."""
    run: list[re.Match[str]] = []
    next_subscript = -1
    for row in _INNERMOST_BRACKETS.finditer(text):
        start, end = row.span()
        follows_a_name = text[start] == "[" and _END_OF_A_NAME.fullmatch(text[start - 1 : start])
        if follows_a_name or start == next_subscript:
            next_subscript = end if text.startswith("[", end) else -1
            continue
        if run and not _BETWEEN_ROWS.fullmatch(text, run[-1].end(), start):
            yield run
            run = []
        run.append(row)
    if run:
        yield run


def _string_rows(brackets: re.Match[str]) -> list[Row]:
    """There are none if the brackets hold anything but strings."""
    body = brackets[1]
    if ":" in body or not _BETWEEN_ROWS.fullmatch(re.sub(STRING, "", body)):
        return []
    return [
        (brackets.start(1) + string.start() + 1, string[0][1:-1].removesuffix(_ESCAPED_LINE_BREAK))
        for string in re.finditer(STRING, body)
    ]


def _is_list_of_strings(body: str) -> bool:
    return bool(_STRING_OF_SEVERAL_CELLS.match(body[:_NEARBY])) and body.count(",") <= _MOST_ROWS


def _is_matlab_table(body: str, before: str) -> bool:
    """Semicolons part its rows. They also part the three statements that open a loop in C."""
    return 0 < body.count(";") <= _MOST_ROWS and not before.endswith("[") and not re.search("[=<>]", body)


def _is_whole(row_count: int, before: str, after: str) -> bool:
    """Whether the rows have brackets on both sides, or else stand free and nothing continues them."""
    is_opened = before.endswith(tuple("[{("))
    is_closed = after.startswith(tuple("]})"))
    if is_opened or is_closed:
        return is_opened and is_closed
    is_continued = before.endswith(",") or after.startswith(("*", "+", "...", "[", "{"))
    return row_count > 1 and not is_continued


def _bracketed_table(text: str, run: list[re.Match[str]]) -> CodeTable:
    start, end = run[0].start(), run[-1].end()
    before = _text_before(text, start)
    table = CodeTable(Notation.VALUES, [], start, end, _name_before(text, start))
    if _COMPARED_WITH.search(before):  # What a condition tests against is no maze, so it gets no rows.
        return table
    first = run[0]
    if len(run) == 1 and _is_list_of_strings(first[1]):
        table.notation = Notation.STRINGS
        table.rows = _string_rows(first)
    elif len(run) == 1 and _is_matlab_table(first[1], before):
        table.rows = [(row.start(), row[0]) for row in _MATLAB_ROW.finditer(text, *first.span(1))]
    else:
        after = text[end : end + _NEARBY].lstrip(" \t\n,;\\")
        table.rows = [(row.start(1), row[1]) for row in run]
        table.is_whole = _is_whole(len(run), before, after)
    return table


def _moved_to_their_marks(drawings: list[CodeTable], code: Code) -> Iterator[CodeTable]:
    """A drawing whose mark is gone was inside a comment."""
    if not drawings:
        return
    by_source_offset = {drawing.start: drawing for drawing in drawings}
    for mark in re.finditer(_DRAWING_MARK, code.text):
        drawing = by_source_offset.get(code.source_offset(mark.start()))
        if drawing:
            drawing.start, drawing.end = mark.span()
            yield drawing


def _lines_of(table: CodeTable, code: Code) -> range:
    """From the name that a table is given, if any, to its last row."""
    first = line_at(code.text, table.start)
    assignment = _assignment_before(code.text, table.start) if table.name else None
    if assignment:
        end_of_head = max(0, table.start - _NEARBY) + len(_text_before(code.text, table.start))
        first = line_at(code.text, end_of_head - len(assignment[0]))
    if table.notation is Notation.LONG_STRING:
        return range(first, line_at(code.source, table.rows[-1][0]) + 1)
    return range(first, line_at(code.text, table.end) + 1)


def find_tables(source: str, in_long_strings: bool = True) -> ScannedCode:
    """Raises `MazeError` if the text has far too many brackets."""
    brackets = sum(map(source.count, "[{("))
    if brackets > _MOST_BRACKETS:
        raise MazeError(
            Message(
                "The text nests too deeply or has too many rows: it opens {count:,} brackets.", count=brackets
            )
        )
    code = Code(source)
    drawings = _drawings(source) if in_long_strings else []
    if not brackets and not drawings:
        return ScannedCode(code, [])
    # The drawings are cut out first, so that their walls are not taken for comments.
    code.cut(Cut(drawing.start, drawing.end, _DRAWING_MARK) for drawing in drawings)
    code.remove_clutter()
    tables = [_bracketed_table(code.text, run) for run in _runs_of_brackets(code.text)]
    tables += _moved_to_their_marks(drawings, code)
    tables.sort(key=lambda table: table.start)
    return ScannedCode(code, tables)
