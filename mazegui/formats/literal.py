"""A table in source code, alone or inside a program. `code_tables` finds it, and here it becomes a maze."""

import re
from dataclasses import replace

import numpy as np

from mazegui.core.errors import MazeError, at_line
from mazegui.core.limits import MAX_SIDE, check_size
from mazegui.core.maze import Maze
from mazegui.formats import grid, posts
from mazegui.formats.base import Ambiguous, Choices, Reading
from mazegui.formats.code_tables.code import Code
from mazegui.formats.code_tables.finding import ScannedCode, find_tables, lines_at
from mazegui.formats.code_tables.likeness import most_like_a_maze
from mazegui.formats.code_tables.model import CodeTable, Notation, fields
from mazegui.formats.common import program_changes, text_hints
from mazegui.formats.common.legend import interpret
from mazegui.formats.common.parts import choose_table, read_rows
from mazegui.formats.common.symbols import Alphabet, Symbols, letters, text_of
from mazegui.formats.source import Line, Source, line_at, with_plain_characters
from mazegui.i18n import Message, sentences

_MOST_COMMENTED = 100_000  # characters. Comments that explain a table come before it or soon after.
_MOST_QUESTIONS = 16  # There are fewer kinds of question than this.
_LINE_COMMENT = re.compile(r"(?:#|//).*")
_BLOCK_COMMENT = re.compile(r"(?<!\w)/\*((?s:.*?))(?:\*/|\Z)")


def _candidates(source: Source) -> ScannedCode:
    """The code, with just the tables that look most like a maze."""
    code, tables = find_tables(source.text, in_long_strings=not source.is_part)
    if source.choices.lines:  # The chosen lines may well leave out the outer brackets.
        for table in tables:
            table.is_whole |= len(table.rows) > 1
    return ScannedCode(code, most_like_a_maze(tables, code.text))


def claims(source: Source) -> bool:
    return bool(source.once(_candidates).tables)


def _refuse_damage(tables: list[CodeTable], code: Code, source: Source) -> None:
    """A damaged table is passed over only if it has no maze's name and a whole table has one."""
    has_named_maze = any(table.is_whole and table.has_maze_name for table in tables)
    for table in tables:
        if table.is_whole or (has_named_maze and not table.has_maze_name):
            continue
        problem = Message("The table is cut short here, or has a row that is not a plain list of values.")
        line = program_changes.first_change(code.text, table.name, table.start, table.end)
        if line:
            problem = sentences(problem, program_changes.notice(source, code.text, line))
        raise at_line(line_at(code.text, table.end), problem)


def _without_repeats(tables: list[CodeTable]) -> list[CodeTable]:
    """A tutorial may show the same table twice."""
    if len(tables) == 1:
        return tables
    distinct: dict[tuple[str, ...], CodeTable] = {}
    for table in tables:
        rows = table.row_texts()
        if not table.is_drawn:
            rows = ["".join(fields(row)).replace(" ", "") for row in rows]
        distinct.setdefault(tuple(rows), table)
    return list(distinct.values())


def _is_blank(table: CodeTable) -> bool:
    """Whether its cells are all alike, as in a table of the cells that were visited."""
    cells = {cell.strip() for row in table.row_texts() for cell in (row if table.is_drawn else fields(row))}
    return len(cells) == 1


def _choose(tables: list[CodeTable], code: Code, source: Source) -> CodeTable:
    tables = _without_repeats([table for table in tables if table.is_whole])
    first_lines = lines_at(code.text, (table.start for table in tables))
    numbered = list(zip(first_lines, tables, strict=True))
    named = next((table for table in tables if table.has_maze_name), None)
    if len(tables) == 1 or named is None:
        return choose_table(numbered, source)
    likeliest = tables.index(named) + 1
    if source.choices.table is None and all(table is named or _is_blank(table) for table in tables):
        source = replace(source, choices=replace(source.choices, table=likeliest))
    return choose_table(numbered, source, likeliest)


def _numbered_rows(table: CodeTable, code: Code) -> list[Line]:
    text = code.source if table.notation is Notation.LONG_STRING else code.text
    lines = lines_at(text, (offset for offset, _ in table.rows))
    return list(zip(lines, table.row_texts(), strict=True))


def _ask_about_changes(table: CodeTable, code: Code, source: Source) -> list[Message]:
    """If the program changes its table, the user must agree to read it as written, and is then warned."""
    line = program_changes.first_change(code.text, table.name, table.start, table.end)
    if not line:
        return []
    change = program_changes.notice(source, code.text, line)
    if source.choices.changes is None:
        raise program_changes.ask_to_ignore(change, source)
    return [change]


def _text_around(table: CodeTable, code: Code, source: Source) -> str:
    """The rest of the code, and then its comments, which may say what is wall."""
    head = code.source[:_MOST_COMMENTED]
    comments = _LINE_COMMENT.findall(head)
    comments += ["// " + line for block in _BLOCK_COMMENT.findall(head) for line in block.split("\n")]
    before = code.text[: table.start]
    after = code.text[table.end :].lstrip("]}) \n")
    return "\n".join([source.around or "", before, after, *comments])


def _read_values(rows: list[Line], around: str, source: Source) -> Reading:
    for line, row in rows:
        if "..." in row or "…" in row:
            raise at_line(line, Message("Part of the table was left out when it was printed."))
    alphabet = Alphabet()
    spelt = [(line, alphabet.spell(fields(row))) for line, row in rows]
    return interpret(Symbols.from_rows(spelt, alphabet.names), source, text_hints.read(around))


def read(source: Source) -> Reading:
    code, tables = source.once(_candidates)
    _refuse_damage(tables, code, source)
    table = _choose(tables, code, source)
    if len(table.rows) > MAX_SIDE:
        check_size(len(table.rows), len(fields(table.rows[0][1])))
    rows = _numbered_rows(table, code)
    source.found_at(rows)
    warnings = _ask_about_changes(table, code, source)
    around = _text_around(table, code, source)
    if not table.is_drawn:
        maze, assumed = _read_values(rows, around, source)
    elif table.notation is Notation.LONG_STRING or posts.find_top(rows) is not None:
        maze, assumed = read_rows(source, rows, around)
    else:
        maze, assumed = grid.from_rows(rows, source, text_hints.read(around))
    return maze, warnings + assumed


def likeliest_maze(table: CodeTable, code: Code, cells: list[list[str]]) -> Maze | None:
    """The maze that `read` would give if each question got its likeliest answer.

    `cells` has the table's values as its program sees them. So a drawing always gives block walls,
    with a cell for each character, where `read` may find thin walls or cells two characters wide.
    """
    choices = Choices(split="characters", trailing_spaces="keep") if table.is_drawn else Choices()
    around = with_plain_characters(_text_around(table, code, Source(b"", choices)))
    texts = ["".join(row) for row in cells] if table.is_drawn else table.row_texts()
    rows = list(enumerate(map(with_plain_characters, texts), 1))
    for _question in range(_MOST_QUESTIONS):
        source = Source(b"", choices)
        try:
            if table.is_drawn:
                maze, _assumed = grid.from_rows(rows, source, text_hints.read(around))
            else:
                maze, _assumed = _read_values(rows, around, source)
            return choices.mark(maze)
        except Ambiguous as doubt:
            choices = doubt.answers[0].choices
        except MazeError:
            return None
    return None


def write(maze: Maze) -> bytes:
    opening = "    ["
    row_of_zeros = opening + ", ".join("0" * maze.cols) + "],"
    rows = np.tile(np.frombuffer(row_of_zeros.encode(), np.uint8), (maze.rows, 1))
    rows[:, len(opening) : -len("],") : len("0, ")] = letters(maze, "1000")
    lines = ["]"]
    if maze.start:
        lines.append("row, col = {}, {}".format(*maze.start))
    if maze.goals:
        lines.append("goal_row, goal_col = {}, {}".format(*maze.goals[0]))
    lines.append(f"current_direction = {int(maze.heading)}  # 0 up, 1 right, 2 down, 3 left\n")
    return b"# 1 is wall, 0 is floor\nmaze = [\n" + text_of(rows) + "\n".join(lines).encode()
