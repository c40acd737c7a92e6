"""Judges how much a table looks like a maze, as opposed to a list of directions, colours or words."""

import re
from enum import IntEnum

from mazegui.formats.code_tables.model import CodeTable, Notation, fields
from mazegui.formats.common.legend import WALLS
from mazegui.formats.common.symbols import bare, is_cell, number, role_of_word
from mazegui.formats.source import is_prose

# A table is judged by its top left corner, so that a large one takes no longer.
_SAMPLE_ROWS = 12
_SAMPLE_LENGTH = 200  # characters of a row
_MOSTLY = 0.7  # of a table's cells. Markers and a few private symbols may be the rest.
_LEAST_WALL = 1 / 8  # of a drawing. An empty framed room of 30 x 30 has just that.
_ABOVE_ANY_LETTER = 1 / 3  # of a drawing. No letter is so common in words.
_MOST_OFFSETS = 36  # numbers in a table of steps: twelve directions, in three dimensions
_PAIR = 2  # A list of steps or of cells is this wide.
_LONGEST_CODE = 2  # characters. A longer number is likelier a colour or a size than a kind of cell.
_CONSTANT = re.compile(r"[A-Za-z_][\w.:]*")
_SIGN_OF_CODE = re.compile(r"[\[{=]")
_PLAIN_CELLS = ("0", "1", "#", ".", "")


class Likeness(IntEnum):
    NONE = 0
    POSSIBLE = 1  # It is a table, but of other values than the usual walls and floor.
    LIKELY = 2


def _likely_if(condition: bool, otherwise: Likeness) -> Likeness:
    return Likeness.LIKELY if condition else otherwise


def _commonest(text: str) -> str:
    return max(sorted(set(text) - {" "}), key=text.count)


def _has_words(rows: list[str]) -> bool:
    """A letter that is common enough to be the wall spells no word."""
    text = "".join(rows)
    commonest = _commonest(text)
    drawn_with = commonest if text.count(commonest) > _ABOVE_ANY_LETTER * len(text) else ""
    return any(is_prose(row, drawn_with) for row in rows)


def _has_usual_walls(text: str) -> bool:
    return sum(map(text.count, (*WALLS, *"1+|"))) > _LEAST_WALL * len(text)


def _is_a_pattern(rows: list[str]) -> bool:
    """Whether the rows are equally long, and some symbol comes more than once a row."""
    text = "".join(rows)
    is_even = len(set(map(len, rows))) == 1
    is_wide_enough = min(len(rows), len(rows[0])) > _PAIR
    return is_even and is_wide_enough and text.count(_commonest(text)) > len(rows)


def _drawing_likeness(table: CodeTable) -> Likeness:
    rows = [row[table.indent :][:_SAMPLE_LENGTH] for _, row in table.rows[:_SAMPLE_ROWS]]
    text = "".join(rows)
    is_long_string = table.notation is Notation.LONG_STRING
    if len(rows) < 2 or not text.strip():
        return Likeness.NONE
    if (is_long_string and _SIGN_OF_CODE.search(text)) or _has_words(rows):
        return Likeness.NONE
    if _has_usual_walls(text):
        may_only_illustrate = is_long_string and not table.name  # as a docstring does
        return Likeness.POSSIBLE if may_only_illustrate else Likeness.LIKELY
    if _is_a_pattern(rows):
        return _likely_if(table.has_maze_name, Likeness.POSSIBLE)
    return Likeness.NONE


def _first_values(row: str) -> list[str]:
    values = fields(row[:_SAMPLE_LENGTH])
    if len(row) >= _SAMPLE_LENGTH:  # The last may have been cut in two.
        values = values[:-1]
    return [number(value) or value for value in map(bare, values)]


def _is_of_constants(rows: list[list[str]], cells: list[str]) -> bool:
    """Whether a few names, such as ROCK and SAND, fill the table."""
    if len(rows) <= _PAIR or len(rows[0]) <= _PAIR:
        return False
    names_repeat = 2 * len(set(cells)) <= len(cells)
    return names_repeat and all(map(_CONSTANT.fullmatch, cells)) and not all(map(is_cell, cells))


def _plain_share(cells: list[str]) -> float:
    """How many of the cells are a usual wall or floor, or a word for one."""
    return sum(cell in _PLAIN_CELLS or role_of_word(cell) is not None for cell in cells) / len(cells)


def _has_large_numbers(cells: list[str]) -> bool:
    return any(len(cell) > _LONGEST_CODE and not role_of_word(cell) for cell in cells)


def _is_list_of_steps(row_count: int, width: int, cells: list[str]) -> bool:
    return row_count * width <= _MOST_OFFSETS and "-1" in cells


def _may_be_a_damaged_maze(table: CodeTable, rows: list[list[str]], plain_share: float) -> bool:
    """A table that is not whole matters only as a damaged maze, so that the damage can be named."""
    is_more_than_a_list = len(rows) > 1 or table.has_maze_name
    return max(map(len, rows)) > _PAIR and plain_share > _MOSTLY and is_more_than_a_list


def _plain_values_likeness(table: CodeTable, rows: list[list[str]], is_alone: bool) -> Likeness:
    cells = [cell for row in rows for cell in row]
    width = max(map(len, rows))
    plain_share = _plain_share(cells)
    if not table.is_whole:
        return _likely_if(_may_be_a_damaged_maze(table, rows, plain_share), Likeness.NONE)
    if width <= _PAIR or len(rows) < 2:
        is_meant = is_alone or table.name.lower() == "maze"
        return _likely_if(plain_share == 1 and is_meant, Likeness.NONE)
    if table.has_maze_name:
        return Likeness.LIKELY
    if _is_list_of_steps(len(table.rows), width, cells) and not is_alone:
        return Likeness.NONE
    return _likely_if(plain_share > _MOSTLY and not _has_large_numbers(cells), Likeness.POSSIBLE)


def likeness(table: CodeTable, is_alone: bool = False) -> Likeness:
    """`is_alone` says that the text holds nothing else."""
    if table.is_drawn:
        return _drawing_likeness(table)
    rows = [_first_values(row) for _, row in table.rows[:_SAMPLE_ROWS]]
    cells = [cell for row in rows for cell in row]
    if table.is_whole and _is_of_constants(rows, cells):
        return _likely_if(table.has_maze_name or "wall" in map(role_of_word, cells), Likeness.POSSIBLE)
    if not any(cells) or sum(map(is_cell, cells)) < _MOSTLY * len(cells):
        return Likeness.NONE
    return _plain_values_likeness(table, rows, is_alone)


def most_like_a_maze(tables: list[CodeTable], code: str) -> list[CodeTable]:
    """The tables that share the first place. There are none if no table could be a maze."""
    is_alone = False
    if len(tables) == 1:
        rest = code[: tables[0].start] + code[tables[0].end :]
        is_alone = not rest.strip("[]{}(), ;\n")
    scores = [likeness(table, is_alone) for table in tables]
    best = max([Likeness.POSSIBLE, *scores])
    return [table for table, score in zip(tables, scores, strict=True) if score == best]
