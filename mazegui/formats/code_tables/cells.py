"""Where in the source each cell of a table is. Opening a file does without this, as it is slow."""

import re
from enum import Enum, auto
from itertools import groupby
from typing import NamedTuple

from mazegui.formats.code_tables.code import Code
from mazegui.formats.code_tables.model import CodeTable, Notation, Row, fields
from mazegui.formats.common.rows import indent_of
from mazegui.formats.common.symbols import bare

# One character of a string, which may be spelt with a backslash.
_CHARACTER = re.compile(r"\\(?:x\w{2}|u\w{4}|U\w{8}|N\{.*?\}|[0-7]{1,3}|[\\'\"abfnrtv])|.")
_GAPS = (" ", ",", "\t", "\\t")


class Token(NamedTuple):
    """A stretch of the source, and the value that it spells."""

    start: int
    stop: int
    value: str


TokenRows = list[list[Token]]


class Cutting(Enum):
    """How a program may cut a table's rows into cells."""

    AS_WRITTEN = auto()
    AT_GAPS = auto()  # as `row.split()` does
    WITH_INDENT = auto()  # The program takes a long string's indent for cells.


def _token(code: Code, start: int, spelling: str, value: str) -> Token:
    last = start + len(spelling) - 1
    return Token(code.source_offset(start), code.source_offset(last) + 1, value)


def _values(code: Code, row: Row) -> list[Token]:
    offset, text = row
    tokens = []
    position = 0
    for field in fields(text):
        spelling = field.strip()
        if not spelling:
            return []
        position = text.index(spelling, position)
        tokens.append(_token(code, offset + position, spelling, bare(spelling) or " "))
        position += len(spelling)
    return tokens


def _characters(code: Code, row: Row) -> list[Token]:
    offset, text = row
    return [_token(code, offset + found.start(), found[0], found[0]) for found in _CHARACTER.finditer(text)]


def _cut_at_gaps(rows: TokenRows) -> TokenRows | None:
    """None unless every row has equally many single characters, with gaps between them."""
    cut_rows = []
    for row in rows:
        runs = groupby(row, lambda token: token.value in _GAPS)
        words = [list(run) for is_gap, run in runs if not is_gap]
        if any(len(word) > 1 for word in words):
            return None
        cut_rows.append([word[0] for word in words])
    return cut_rows if len(set(map(len, cut_rows))) == 1 else None


def cuttings(code: Code, table: CodeTable) -> dict[Cutting, TokenRows]:
    """The table's cells for each way to cut it that gives at least 2 x 2, the likeliest first."""
    found: dict[Cutting, TokenRows | None] = {}
    if table.notation is Notation.VALUES:
        found[Cutting.AS_WRITTEN] = [_values(code, row) for row in table.rows]
    elif table.notation is Notation.STRINGS:
        rows = [_characters(code, row) for row in table.rows]
        found = {Cutting.AT_GAPS: _cut_at_gaps(rows), Cutting.AS_WRITTEN: rows}
    else:
        uncut = Code(code.source)
        rows = [_characters(uncut, row) for row in table.rows if row[1].strip()]
        indent = indent_of([text for _, text in table.rows])
        found = {Cutting.AT_GAPS: _cut_at_gaps(rows), Cutting.AS_WRITTEN: [row[indent:] for row in rows]}
        if indent:
            found[Cutting.WITH_INDENT] = rows
    return {way: rows for way, rows in found.items() if rows and min(len(rows), *map(len, rows)) >= 2}
