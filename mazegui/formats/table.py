"""Tables with one row a line and a separator between cells: CSV, TSV and numbers with spaces between."""

from string import ascii_uppercase
from typing import NamedTuple

import numpy as np

from mazegui.core.errors import MazeError, at_line
from mazegui.core.maze import Maze
from mazegui.formats import posts
from mazegui.formats.base import Ambiguous, Choices, Reading, ask
from mazegui.formats.common import table_lines, text_hints
from mazegui.formats.common.legend import NO_MAZE, interpret
from mazegui.formats.common.masks import DOORS
from mazegui.formats.common.rows import (
    blank_rows,
    blank_rows_left_out,
    closed_gaps,
    has_frame,
    indent_of,
    one_table,
)
from mazegui.formats.common.symbols import Alphabet, Symbols, letters, number, text_of
from mazegui.formats.common.used_notes import skipped_notes
from mazegui.formats.source import Line, Source
from mazegui.i18n import Message

_LEAST_LABELS = 4  # Fewer cells count up by chance, as 0, 1, 2 does.
_LEAST_LABELS_UNDER_A_CORNER = 2  # Column labels and a corner cell show that there are row labels too.
_MOST_MARKERS = 2  # With more numbers above 1 than these, two columns are a list of cells.


def claims(source: Source) -> bool:
    return source.once(table_lines.find_separator) is not None


def _counts_up(row: str, names: dict[str, str]) -> bool:
    """Whether these are the labels 0, 1, 2… or 1, 2, 3… or A, B, C…"""
    labels = [names.get(cell, cell) for cell in row]
    letters_up = [label.upper() for label in labels[: len(ascii_uppercase)]] == list(
        ascii_uppercase[: len(labels)]
    )
    return letters_up or any(labels == [str(first + at) for at in range(len(labels))] for first in (0, 1))


def _are_labels(cells: str, rows: list[Line], choices: Choices) -> bool:
    """Cells that count 0, 1, 2, 3 may also be floor, wall, and the only start and goal."""
    whole = "".join(row for _, row in rows)
    if cells != "0123" or whole.count("2") > 1 or whole.count("3") > 1:
        return True
    if choices.numbers is None:
        question = Message("Are 0, 1, 2 and 3 at the edge of the table labels, or cells of the maze?")
        raise ask(
            question, choices, "numbers", {"labels": Message("Labels"), "table": Message("Cells of the maze")}
        )
    return choices.numbers == "labels"


def _has_corner(rows: list[Line], names: dict[str, str]) -> bool:
    """Whether the first cell is empty, a word or missing, as it is above row labels."""
    top = rows[0][1]
    return top[0] == " " or top[0] in names or len(top) < len(rows[-1][1])


def _first_row_is_labels(rows: list[Line], names: dict[str, str], choices: Choices) -> bool:
    top = rows[0][1]
    counts_up = _counts_up(top, names) or (_has_corner(rows, names) and _counts_up(top[1:], names))
    return len(rows) > 1 and len(top) >= _LEAST_LABELS and counts_up and _are_labels(top, rows, choices)


def _without_labels(
    rows: list[Line], names: dict[str, str], choices: Choices
) -> tuple[list[Line], list[Message]]:
    warnings = []
    has_corner = _has_corner(rows, names)
    headed = _first_row_is_labels(rows, names, choices)
    if headed:
        rows = rows[1:]
        warnings.append(Message("The first row was taken for column labels and skipped."))
    first_column = "".join(row[:1] for _, row in rows)
    least = _LEAST_LABELS_UNDER_A_CORNER if headed and has_corner else _LEAST_LABELS
    numbered = len(rows) >= least and _counts_up(first_column, names)
    if numbered and (headed or _are_labels(first_column, rows, choices)):
        rows = [(line, row[1:]) for line, row in rows]
        warnings.append(Message("The first column was taken for row labels and skipped."))
    return rows, warnings


def _is_solid(cells: str) -> bool:
    """Whether this side of a table could be an outer wall."""
    most = max(map(cells.count, set(cells)))
    return cells[0] == cells[-1] and most >= len(cells) - DOORS and cells.count(cells[0]) == most


class _OuterWalls(NamedTuple):
    """Which sides of a table are solid."""

    top: bool
    bottom: bool
    left: bool
    right: bool

    @classmethod
    def of(cls, texts: list[str]) -> "_OuterWalls":
        first_column = "".join(row[0] for row in texts)
        last_column = "".join(row[-1] for row in texts)
        return cls(*map(_is_solid, (texts[0], texts[-1], first_column, last_column)))


def _emptied_rows(empty: list[int], full: list[Line], walls: _OuterWalls, source: Source) -> list[int]:
    """The `empty` lines that may have been rows. Those that part all rows, or two tables, were not."""
    first, last = full[0][0], full[-1][0]
    emptied = [line for line in empty if first < line < last]
    if len(emptied) >= len(full) - 1 or len(one_table(full, source)) < len(full):
        emptied = []
    if first - 1 in empty and walls.bottom and not walls.top:
        emptied.append(first - 1)
    if last + 1 in empty and walls.top and not walls.bottom:
        emptied.append(last + 1)
    return emptied


def _ask_about_empty_cells(
    emptied_rows: list[int], is_last_column: bool, walls: _OuterWalls, choices: Choices
) -> Ambiguous:
    if emptied_rows:
        line = min(emptied_rows)
        question = Message("Every cell of line {line} is empty. Is it a row of the maze?", line=line)
    elif is_last_column:
        question = Message("The last cell of every row is empty. Is that a column of the maze?")
    else:
        question = Message("The first cell of every row is empty. Is that a column of the maze?")
    drop = {"drop": Message("Leave the empty cells out")}
    keep = {"keep": Message("Keep the empty cells")}
    has_lost_a_wall = walls.count(False) == 1
    return ask(question, choices, "empty_cells", keep | drop if has_lost_a_wall else drop | keep)


def _emptied_columns(rows: list[Line], used: range, walls: _OuterWalls) -> range:
    """The `used` columns, and an empty one beside them on each side where it may have been a wall."""
    first = used.start
    end = used.stop
    if first > 0 and walls.right and not walls.left:
        first -= 1
    if not walls.right and all(len(row) > used.stop for _, row in rows if row.strip()):
        end += 1
    return range(first, end)


def _with_emptied_lines(rows: list[Line], used: range, source: Source) -> list[Line]:
    """Where floor has a symbol, empty rows and columns are padding, or else their values were deleted.

    They are padding if the table has an outer wall on that side. Otherwise the user is asked.
    """
    least_width = len(used) if source.all_rows else 0
    full = [(line, row[used.start : used.stop].ljust(least_width)) for line, row in rows if row.strip()]
    walls = _OuterWalls.of([row.ljust(len(used)) for _, row in full])
    empty = [line for line, row in rows if not row.strip() and len(row) >= used.stop]
    emptied_rows = _emptied_rows(empty, full, walls, source)
    columns = _emptied_columns(rows, used, walls)
    if source.choices.empty_cells == "drop" or (not emptied_rows and columns == used):
        return full
    if source.choices.empty_cells is None:
        raise _ask_about_empty_cells(emptied_rows, columns.stop > used.stop, walls, source.choices)
    return _cut_out(rows, {*emptied_rows, *dict(full)}, columns)


def _cut_out(rows: list[Line], lines: set[int], columns: range) -> list[Line]:
    return [(line, row[columns.start : columns.stop]) for line, row in rows if line in lines]


def _has_empty_floor(texts: list[str], used: range) -> bool:
    if any("0" in row or "." in row for row in texts):
        return False
    return any(" " in row[used.start : used.stop] for row in texts if row.strip())


def _without_margins(rows: list[Line], source: Source) -> tuple[list[Line], list[Message]]:
    """Drop empty rows and columns round the table, unless they may be floor."""
    texts = [row for _, row in rows]
    used = range(indent_of(texts), max(len(row.rstrip()) for row in texts))
    if not _has_empty_floor(texts, used):
        return _with_emptied_lines(rows, used, source), []
    if has_frame(texts):
        filled = [at for at, row in enumerate(texts) if row.strip()]
        first = filled[0]
        end = filled[-1] + 1
        inside = [(line, row[used.start : used.stop].ljust(len(used))) for line, row in rows[first:end]]
        return inside, blank_rows_left_out([line for line, _ in rows[:first] + rows[end:]])
    width = max(map(len, texts))
    warnings = (
        [Message("The empty columns beside the table were read as floor.")] if width > len(used) else []
    )
    return [(line, row.ljust(width)) for line, row in rows], warnings


def _is_list_of_pairs(symbols: Symbols) -> bool:
    larger = sum(count for name, count in symbols.counts.items() if number(name) not in (None, "0", "1"))
    return symbols.codes.shape[1] == 2 and larger > _MOST_MARKERS


def read(source: Source) -> Reading:
    separator = source.once(table_lines.find_separator) or table_lines.SPACES
    source.found_at([], separator.split)
    notes: list[Line] = []
    if source.all_rows:
        lines = table_lines.chosen_rows(source, separator.sign)
    else:
        lines, notes = table_lines.rows_and_notes(source, separator.sign)
    alphabet = Alphabet()
    rows = [(at, alphabet.spell(table_lines.fields_of(line, separator.sign))) for at, line in lines]
    if not any(row.strip() for _, row in rows):
        raise MazeError(NO_MAZE)
    if not source.all_rows and posts.find_top(rows) is not None:
        return posts.from_lines(rows, source)
    rows, warnings = _without_margins(rows, source)
    rows = one_table(rows, source)
    source.found_at(rows, separator.split)
    warnings += closed_gaps(rows)
    if source.choices.empty_cells != "keep":
        warnings += blank_rows(rows)
    rows, about_labels = _without_labels(rows, alphabet.names, source.choices)
    symbols = Symbols.from_rows(rows, alphabet.names)
    if _is_list_of_pairs(symbols) and not source.choices.split:
        raise at_line(rows[0][0], Message("This is a list of pairs, not a maze."))
    hints = text_hints.beside(source, notes)
    maze, assumed = interpret(symbols, source, hints)
    return maze, skipped_notes(notes, hints, maze, source) + warnings + about_labels + assumed


def write(maze: Maze) -> bytes:
    """One start and one goal are 2 and 3, so that the table stays numbers. Otherwise they need letters."""
    cells = letters(maze, "1023" if len(maze.goals) == 1 and len(set(maze.markers)) == 2 else "10SG")
    spaced = np.full((maze.rows, 2 * maze.cols - 1), ord(","), np.uint8)
    spaced[:, ::2] = cells
    return text_of(spaced)
