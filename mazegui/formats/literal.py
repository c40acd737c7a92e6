"""Bracketed tables in Python, JSON, C, Java, MATLAB or printed numpy, alone or inside a program.

The text is only scanned, never run.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np

from mazegui.core.errors import MazeError, at_line
from mazegui.core.limits import MAX_SIDE, check_size
from mazegui.core.maze import Maze
from mazegui.formats import grid, posts
from mazegui.formats.base import Reading
from mazegui.formats.common import program_changes, text_hints
from mazegui.formats.common.legend import WALLS, interpret
from mazegui.formats.common.parts import choose_table, read_rows
from mazegui.formats.common.rows import dedented, has_frame
from mazegui.formats.common.symbols import (
    Alphabet,
    Symbols,
    bare,
    is_cell,
    letters,
    number,
    role_of_word,
    text_of,
)
from mazegui.formats.source import Source, T, is_prose, line_at
from mazegui.i18n import Message, sentences

_MOST_BRACKETS = 10 * MAX_SIDE
_MOSTLY = 0.7  # of a table's cells; markers and a few private symbols may be the rest
_LEAST_WALL = 1 / 8  # of a drawing; an empty framed room of 30 x 30 has just that
_MOST_OFFSETS = 36  # numbers in a table of steps: twelve directions, in three dimensions
_STRING = r""""[^"\n]*"|'[^'\n]*'"""
# Strings are matched in runs, so that a # inside one is safe and a table of them is still quick.
_COMMENT = re.compile(
    rf"(?=[\"'#/])(?:((?:(?:{_STRING})[, ]*){{1,999}})|#.*|//.*|(?<!\w)/\*(?s:.*?)(?:\*/|\Z))"
)
_PROMPT = re.compile(r"\n *(?:>>>|\.\.\.:?) (?= *\S)")
_WRAPPER = re.compile(r"\bnew \w+ ?\[\] *(?=\{)|\bvec!|\.toCharArray\(\)")  # round each row, in Java and Rust
_LONG_STRING = re.compile(
    r'"""((?s:.*?))"""'
    r"|\'\'\'((?s:.*?))\'\'\'"
    r"|(?<==) *`([^`]*)`"
    r'|((?:"(?=[^"\n]*\\n)[^"\n]*"[\s+\\]*){1,9999}(?:"[^"\n]*")?)'
)
_LISTED = re.compile(rf"\blist\(({_STRING})\)")
_CONDITION = re.compile(r"\b(?:if|elif|while)\b.*(?:\bin|[=!]=)[ \[(]*\Z")
_MARK = "\ue000"
_WORD = re.compile(r"[A-Za-z_][\w.:]*")
_ROW = re.compile(r"[\[{(]([^\[\]{}()]*)[\]})]")
_BETWEEN = re.compile(r"[\s,;\\]*")
_NAME = re.compile(r"(\w+)[\"']?(?:\[[\w +]*\])* *(?::[^=\n]*)?[=:][^=:]*$")
_MAZE_NAME = re.compile(r"maze|grid|map|level|board|laby|迷[宮宫]|地[圖图]", re.I)


@dataclass
class _Table:
    rows: list[tuple[int, str]]  # each with its offset in the text; those of a long string, with their line
    start: int
    end: int
    name: str
    whole: bool  # its outer brackets are both there, or both absent
    drawn: bool = False  # each row is one string
    text: bool = False  # the rows are the lines of one long string

    @property
    def named(self) -> bool:
        return bool(_MAZE_NAME.search(self.name))


def _code(text: str) -> str:
    """The text without comments and prompts, on the same lines."""
    if "#" in text or "/" in text:
        text = _COMMENT.sub(lambda found: found[1] or "\n" * found[0].count("\n"), text)
    text = _WRAPPER.sub("", text) if "new " in text or "!" in text or "()" in text else text
    text = _LISTED.sub(r"\1", text) if "list(" in text else text
    return _PROMPT.sub("\n", text) if "..." in text or ">>>" in text else text


def _fields(row: str) -> list[str]:
    separator = "," if "," in row else ";" if ";" in row else None
    if separator is None and row.lstrip().startswith(("'", '"')):
        return re.findall(_STRING + r"|\S+", row[: 8 * MAX_SIDE])
    return row.strip().removesuffix(separator or "").split(separator, MAX_SIDE + 2)


def _runs(code: str) -> Iterator[list[re.Match[str]]]:
    """Innermost brackets that follow one another."""
    run: list[re.Match[str]] = []
    subscript_end = -1
    for row in _ROW.finditer(code):
        at = row.start()
        if at == subscript_end or (code[at] == "[" and re.fullmatch(r"\w", code[at - 1 : at], re.A)):
            subscript_end = row.end() if code[row.end() : row.end() + 1] == "[" else -1
            continue
        if run and not _BETWEEN.fullmatch(code, run[-1].end(), row.start()):
            yield run
            run = []
        run.append(row)
    if run:
        yield run


def _name_before(code: str, start: int) -> str:
    before = code[max(0, start - 200) : start].rstrip()
    return found[1] if (found := _NAME.search("\n".join(before.split("\n")[-2:])[-80:])) else ""


def _long_strings(text: str) -> Iterator[_Table]:
    """Strings of several lines, whether in triple quotes or joined from pieces that end in a line break."""
    for found in _LONG_STRING.finditer(text):
        group = found.lastindex or 0
        if group == 4:
            pieces = re.finditer(r'"([^"]*)"', found[4])
            rows = [
                (piece.start(), row) for piece in pieces for row in piece[1].removesuffix("\\n").split("\\n")
            ]
        else:
            rows = [(line.start(), line[0].removesuffix("\\n")) for line in re.finditer(".+", found[group])]
        rows = [(found.start(group) + at, row) for at, row in rows if row != "\\"]
        if rows and not rows[-1][1].strip() and not found[group].endswith("\n"):  # the closing quotes' indent
            rows.pop()
        before = text[max(0, found.start() - 80) : found.start()].rpartition("\n")[2]
        texts = [row for _, row in rows]
        if group != 4 and "".join(texts).strip() and (before[:1].isspace() or has_frame(texts)):
            rows = dedented(rows)
        name = _name_before(text, found.start()) if before.strip() or group == 4 else ""
        yield _Table(rows, found.start(), found.end(), name, True, drawn=True, text=True)


def _table(code: str, run: list[re.Match[str]]) -> _Table:
    start, end = run[0].start(), run[-1].end()
    before, after = code[max(0, start - 200) : start].rstrip(), code[end : end + 200].lstrip(" \t\n,;\\")
    name = _name_before(code, start)
    if _CONDITION.search(before):
        return _Table([], start, end, name, True)
    if len(run) == 1:
        body, at = run[0][1], run[0].start(1)
        if re.match(r"\s*(?:\"[^\"\n]{2}|'[^'\n]{2})", body[:200]) and body.count(",") <= 2 * MAX_SIDE:
            strings = [(at + found.start(), found[0][1:-1]) for found in re.finditer(_STRING, body)]
            whole = bool(_BETWEEN.fullmatch(re.sub(_STRING, "", body))) and ":" not in body
            return _Table(strings if whole else [], start, end, name, True, drawn=True)
        if 0 < body.count(";") <= 2 * MAX_SIDE and not before.endswith("[") and not re.search("[=<>]", body):
            rows = [(at + found.start(), found[0]) for found in re.finditer(r"[^;\s][^;\n]*", body)]
            return _Table(rows, start, end, name, True)
    opened, closed = before.endswith(tuple("[{(")), after.startswith(tuple("]})"))
    loose = len(run) > 1 and not before.endswith(",") and not after.startswith(("*", "+", "...", "[", "{"))
    whole = (opened and closed) or (loose and not opened and not closed)
    return _Table([(row.start(), row[1]) for row in run], start, end, name, whole)


def _likeness(table: _Table, alone: bool) -> int:
    """2 for a table of walls and floor, 1 for one of other values, 0 for a list such as direction offsets."""
    sample = [row[:200] for _, row in table.rows[:12]]
    if table.drawn:
        text = "".join(sample)
        if len(sample) < 2 or not text.strip() or (table.text and re.search(r"[\[{=]", text)):
            return 0
        commonest = max(sorted(set(text) - {" "}), key=text.count)
        if any(is_prose(row, commonest * (text.count(commonest) > len(text) / 3)) for row in sample):
            return 0
        if sum(map(text.count, (*WALLS, *"1+|"))) > _LEAST_WALL * len(text):
            return 2 if table.name or not table.text else 1  # A docstring may only illustrate.
        even = len(set(map(len, sample))) == 1 and min(len(sample), len(sample[0])) > 2
        return 1 + table.named if even and text.count(commonest) > len(sample) else 0
    rows = [[bare(field) for field in _fields(row)[: -1 if len(row) == 200 else None]] for row in sample]
    cells = [number(cell) or cell for row in rows for cell in row]
    repeat = (
        table.whole and min(len(rows), len(rows[0]) if rows else 0) > 2 and 2 * len(set(cells)) <= len(cells)
    )
    if repeat and all(map(_WORD.fullmatch, cells)) and not all(map(is_cell, cells)):  # named constants
        return 1 + (table.named or "wall" in map(role_of_word, cells))
    if not any(cells) or sum(map(is_cell, cells)) < _MOSTLY * len(cells):
        return 0
    plain = sum(cell in ("0", "1", "#", ".", "") or bool(role_of_word(cell)) for cell in cells) / len(cells)
    width = max(map(len, rows))
    if not table.whole:
        return 2 * (width > 2 and plain > _MOSTLY and (len(rows) > 1 or table.named))
    if width <= 2 or len(rows) < 2:
        return 2 * (plain == 1 and (alone or table.name.lower() == "maze"))
    if len(table.rows) * width <= _MOST_OFFSETS and "-1" in cells and not (table.named or alone):
        return 0
    large = any(len(cell) > 2 and not role_of_word(cell) for cell in cells)  # colours, perhaps
    return 2 if (plain > _MOSTLY and not large) or table.named else 1


def _find(source: Source) -> tuple[str, list[_Table]]:
    brackets = sum(map(source.text.count, "[{("))
    if brackets > _MOST_BRACKETS:
        raise MazeError(
            Message(
                "The text nests too deeply or has too many rows: it opens {count:,} brackets.", count=brackets
            )
        )
    quoted = not source.is_part and any(mark in source.text for mark in ('"""', "'''", "`", "\\n"))
    strings = [each for each in _long_strings(source.text) if _likeness(each, False)] if quoted else []
    if not brackets and not strings:
        return "", []
    # Each drawing gives way to a mark, so that its walls are not taken for comments.
    pieces, last = [], 0
    for each in strings:
        pieces += [
            source.text[last : each.start],
            _MARK + "\n" * source.text.count("\n", each.start, each.end),
        ]
        last = each.end
    code = _code("".join([*pieces, source.text[last:]]))
    kept = (
        {line_at(code, found.start()): found for found in re.finditer(f"{_MARK}\n*", code)} if strings else {}
    )
    tables = [_table(code, run) for run in _runs(code)]
    for table in tables:
        table.whole |= bool(source.choices.lines) and len(table.rows) > 1
    for each in strings:
        if mark := kept.get(line_at(source.text, each.start)):
            rows = _numbered(source.text, each.rows)
            tables.append(replace(each, rows=rows, start=mark.start(), end=mark.start() + 1))
    tables.sort(key=lambda table: table.start)
    alone = len(tables) == 1 and not (code[: tables[0].start] + code[tables[0].end :]).strip("[]{}(), ;\n")
    scores = [_likeness(table, alone) for table in tables]
    best = max(scores, default=0)
    return code, [table for table, score in zip(tables, scores, strict=True) if score == best > 0]


def claims(source: Source) -> bool:
    return bool(source.once(_find)[1])


def _numbered(code: str, items: list[tuple[int, T]]) -> list[tuple[int, T]]:
    """Each item with its line in place of its offset."""
    numbered, line, last = [], 1, 0
    for offset, item in items:
        line, last = line + code.count("\n", last, offset), offset
        numbered.append((line, item))
    return numbered


def _is_blank(table: _Table) -> bool:
    """Whether its cells are all alike, as in a table of the cells that were visited."""
    cells = {cell.strip() for _, row in table.rows for cell in (row if table.drawn else _fields(row))}
    return len(cells) == 1


def _choose(source: Source) -> _Table:
    code, tables = source.once(_find)
    for table in tables:
        if not table.whole and (table.named or not any(other.whole and other.named for other in tables)):
            problem = Message("The table is cut short here, or has a row that is not a plain list of values.")
            if line := program_changes.first_change(code, table.name, table.start, table.end):
                problem = sentences(problem, program_changes.notice(source, code, line))
            raise at_line(line_at(code, table.end), problem)
    tables = [table for table in tables if table.whole]
    if len(tables) > 1:  # a tutorial may show the same table twice
        distinct: dict[str, _Table] = {}
        for table in tables:
            content = "/".join(
                row if table.drawn else "".join(_fields(row)).replace(" ", "") for _, row in table.rows
            )
            distinct.setdefault(content, table)
        tables = list(distinct.values())
    named = [table for table in tables if table.named]
    numbered = _numbered(code, [(table.start, table) for table in tables])
    if len(tables) == 1 or not named:
        return choose_table(numbered, source)
    if source.choices.table is None and all(table is named[0] or _is_blank(table) for table in tables):
        source = replace(source, choices=replace(source.choices, table=tables.index(named[0]) + 1))
    return choose_table(numbered, source, likeliest=tables.index(named[0]) + 1)


def read(source: Source) -> Reading:
    code, _ = source.once(_find)
    table = _choose(source)
    if len(table.rows) > MAX_SIDE:
        check_size(len(table.rows), len(_fields(table.rows[0][1])))
    rows = table.rows if table.text else _numbered(code, table.rows)
    source.found_at(rows)
    warnings = []
    if line := program_changes.first_change(code, table.name, table.start, table.end):
        change = program_changes.notice(source, code, line)
        if source.choices.changes is None:
            raise program_changes.ask_to_ignore(change, source)
        warnings.append(change)
    # Comments are kept for what they say about walls; `text_hints` takes no assignment from them.
    comments = [found[0] for found in re.finditer(r"(?:#|//).*", source.text[:100_000])]
    blocks = re.findall(r"(?<!\w)/\*((?s:.*?))(?:\*/|\Z)", source.text[:100_000])
    comments += ["// " + line for block in blocks for line in block.split("\n")]
    around = "\n".join(
        [source.around or "", code[: table.start], code[table.end :].lstrip("]}) \n"), *comments]
    )
    if table.text or (table.drawn and posts.find_top(rows) is not None):
        maze, more = read_rows(source, rows, around)
    elif table.drawn:
        maze, more = grid.from_rows(rows, source, text_hints.read(around))
    else:
        for line, row in rows:
            if "..." in row or "…" in row:
                raise at_line(line, Message("Part of the table was left out when it was printed."))
        alphabet = Alphabet()
        rows = [(line, alphabet.spell(_fields(row))) for line, row in rows]
        maze, more = interpret(Symbols.from_rows(rows, alphabet.names), source, text_hints.read(around))
    return maze, warnings + more


def write(maze: Maze) -> bytes:
    rows = np.tile(np.frombuffer(f"    [{', '.join('0' * maze.cols)}],".encode(), np.uint8), (maze.rows, 1))
    rows[:, 5:-2:3] = letters(maze, "1000")
    lines = ["]"]
    if maze.start:
        lines.append("row, col = {}, {}".format(*maze.start))
    if maze.goals:
        lines.append("goal_row, goal_col = {}, {}".format(*maze.goals[0]))
    lines.append(f"current_direction = {int(maze.heading)}  # 0 up, 1 right, 2 down, 3 left\n")
    return b"# 1 is wall, 0 is floor\nmaze = [\n" + text_of(rows) + "\n".join(lines).encode()
