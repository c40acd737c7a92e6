"""Character grids, with one character a cell: drawings, Pacman layouts and rows of bare digits."""

import re
from itertools import zip_longest
from typing import NamedTuple

import numpy as np

from mazegui.core.errors import MazeError
from mazegui.core.limits import MAX_SIDE, check_size
from mazegui.core.maze import Maze
from mazegui.core.routes import shortest_moves
from mazegui.formats.base import Choices, Reading, ask
from mazegui.formats.common import grid_lines, text_hints
from mazegui.formats.common.legend import NO_MAZE, WALLS, interpret
from mazegui.formats.common.rows import (
    dedented,
    has_frame,
    indent_of,
    one_table,
)
from mazegui.formats.common.symbols import Symbols, letters, text_of
from mazegui.formats.common.used_notes import skipped_notes
from mazegui.formats.source import Line, Source
from mazegui.i18n import Message

_LEAST_SIDE = 3  # cells. In less, spaces or doubled characters fall into a pattern by chance.
_SAMPLE_ROWS = 99
_CELL_AND_GAP = re.compile(r"\S +(?=\S)")
_PACMAN = {"%": "wall", ".": "goal", **dict.fromkeys("Pp", "start"), **dict.fromkeys(" oGg1234", "floor")}


def claims(source: Source) -> bool:
    """This reader comes last, and refuses what is no maze."""
    return True


def _halved(row: str) -> str:
    """One character for each two. A marker may have floor beside it."""
    pairs = zip_longest(row[::2], row[1::2], fillvalue=" ")
    return "".join(right if left == " " or (left == "." and right != " ") else left for left, right in pairs)


def _is_double_width(rows: list[str]) -> bool:
    """Whether every block of wall is two characters wide and one line high."""
    wall = max(WALLS, key=rows[0].count)
    if wall not in rows[0] or len(rows) < _LEAST_SIDE or max(map(len, rows)) < 2 * _LEAST_SIDE:
        return False
    others = re.compile(f"[^{re.escape(wall)}]")
    shapes = (others.sub(" ", row).rstrip() for row in rows)
    return rows[::2] != rows[1::2] and all(shape[::2] == shape[1::2] for shape in shapes)


def _wide_step(texts: list[str], indent: int) -> int | None:
    """The characters from one cell to the next, if several spaces part them.

    Every cell must then be drawn, or else the spaces may be floor.
    """
    first_cell = _CELL_AND_GAP.match(texts[0][indent:])
    if not first_cell or len({len(row.split()) for row in texts[:_SAMPLE_ROWS]}) > 1:
        return None
    gap = first_cell.end() - 1
    spaced_row = re.compile(rf"\S(?: {{{gap}}}\S){{{_LEAST_SIDE - 1},}}")
    return gap + 1 if gap > 1 and all(spaced_row.fullmatch(row.strip()) for row in texts) else None


def _has_space_after_each_cell(texts: list[str], indent: int) -> bool:
    width = max(len(row.rstrip()) for row in texts) - indent
    return width >= 2 * _LEAST_SIDE - 1 and not any(row[indent + 1 :: 2].strip() for row in texts)


def _one_character_a_cell(rows: list[Line], source: Source) -> tuple[list[Line], list[Message]]:
    texts = [row for _, row in rows]
    indent = indent_of(texts)
    wide_step = _wide_step(texts, indent)
    if wide_step or _has_space_after_each_cell(texts, indent):
        source.survey.split = "spaces" if wide_step else "pairs"
        rows = [(number, row[indent :: wide_step or 2]) for number, row in rows]
        return rows, [Message("The spaces between cells were taken out.")]
    if _is_double_width([row[indent % 2 :] for row in texts]):
        source.survey.split = "pairs"
        rows = [(number, _halved(row[indent % 2 :])) for number, row in rows]
        return rows, [Message("Each two characters were read as one cell.")]
    return rows, []


def _without_outer_spaces(rows: list[Line]) -> list[Line]:
    """Unless spaces lie between cells too, or fill out the front of some rows."""
    if any(" " in row.strip() for _, row in rows):
        return rows
    stripped = [(number, row.strip()) for number, row in rows if row.strip()]
    is_even = len({len(row) for _, row in stripped}) == 1
    return stripped if is_even or not any(row.startswith(" ") for _, row in rows) else rows


def _without_padding(rows: list[Line], source: Source) -> tuple[list[Line], list[Message]]:
    """Take out the spaces that cannot be floor."""
    longest = max(len(row.strip()) for _, row in rows)
    if len(rows) > MAX_SIDE or longest > 2 * MAX_SIDE:  # There may be spaces between cells.
        check_size(len(rows), longest)
    whole = "".join(row for _, row in rows)
    has_other_floor = ("." in whole or "0" in whole) and "%" not in whole  # Pacman's dots are food.
    rows, warnings = _one_character_a_cell(rows, source)
    if has_other_floor:
        rows = _without_outer_spaces(rows)
    return rows, warnings


def _fitted(rows: list[Line], width: int, floor: str = " ") -> Symbols:
    check_size(len(rows), width)
    return Symbols.from_rows([(number, row[:width].ljust(width, floor)) for number, row in rows])


def _pacman(rows: list[Line], source: Source) -> Reading:
    width = len(rows[0][1].rstrip())
    symbols = _fitted(rows, width)
    warnings = []
    uneven = [number for number, row in rows if len(row.rstrip()) > width or len(row) < width]
    if uneven:
        warnings.append(Message("Line {line} was fitted to the width of the first row.", line=uneven[0]))
    if symbols.counts.keys() & set("Gg1234o"):
        warnings.append(Message("Ghosts and capsules were read as floor. The dots are the goals."))
    maze, more = interpret(symbols, source, text_hints.TextHints(roles=_PACMAN))
    return maze, warnings + more


def _is_pacman(whole: str, choices: Choices) -> bool:
    has_one_pacman = "%" in whole and whole.count("P") + whole.count("p") == 1
    return has_one_pacman and set(whole) <= _PACMAN.keys() and choices.roles.only_wall in (None, "%")


class _Widths(NamedTuple):
    longest: int  # of any row, with the spaces at its end
    used: int  # the same, without those
    is_even: bool  # Every row has the longest.

    @classmethod
    def of(cls, texts: list[str]) -> "_Widths":
        lengths = set(map(len, texts))
        return cls(max(lengths), max(len(row.rstrip()) for row in texts), len(lengths) == 1)


def _keeps_trailing_spaces(texts: list[str], widths: _Widths, choices: Choices) -> bool:
    """They are floor if they make all rows equally long, unless they lie outside an outer wall."""
    if choices.trailing_spaces is not None:
        return choices.trailing_spaces == "keep"
    are_outside = widths.longest > widths.used > 0 and has_frame(texts)
    return widths.is_even and not are_outside


def _as_symbols(rows: list[Line], width: int, may_be_damaged: bool) -> tuple[Symbols, list[Message]]:
    """Short rows of a drawing are filled with floor. A short row of bare digits may be refused as damage."""
    whole = "".join(row for _, row in rows)
    floor = "." if "." in whole and " " not in whole else " "
    symbols = _fitted(rows, width, floor)
    if may_be_damaged and symbols.numeric and not any(" " in row.rstrip() for _, row in rows):
        return Symbols.from_rows([(number, row.rstrip()) for number, row in rows]), []
    short = [number for number, row in rows if len(row) < width]
    if short:
        return symbols, [
            Message("Short rows were filled with floor, starting at line {line}.", line=short[0])
        ]
    return symbols, []


def _ask_if_route_was_dropped(maze: Maze, choices: Choices) -> None:
    """Spaces at the ends of lines were dropped. If only they would join the markers, they may be floor."""
    if not maze.has_markers or maze.cols >= MAX_SIDE or shortest_moves(maze) is not None:
        return
    wider = maze.but(grid=np.pad(maze.grid, ((0, 0), (0, 1))))
    if shortest_moves(wider) is not None:
        question = Message("The only route runs through spaces at the ends of lines. Are they floor?")
        labels = {"keep": Message("They are floor"), "drop": Message("They are not part of the maze")}
        raise ask(question, choices, "trailing_spaces", labels)


def _drawing(rows: list[Line], source: Source, hints: text_hints.TextHints) -> Reading:
    choices = source.choices
    texts = [row for _, row in rows]
    widths = _Widths.of(texts)
    width = widths.longest if _keeps_trailing_spaces(texts, widths, choices) else widths.used
    symbols, warnings = _as_symbols(rows, width, may_be_damaged=not widths.is_even and not choices.split)
    maze, assumed = interpret(symbols, source, hints)
    if width < widths.longest and choices.trailing_spaces is None and not symbols.numeric:
        warnings.append(Message("Spaces past the last used column were dropped."))
        _ask_if_route_was_dropped(maze, choices)
    if width > widths.used or all(row.startswith(" ") for row in texts):
        warnings.append(Message("The spaces beside the drawing were read as floor."))
    return maze, warnings + assumed


def from_rows(rows: list[Line], source: Source, hints: text_hints.TextHints) -> Reading:
    """Read rows that have been found already, here or in a program's strings."""
    warnings: list[Message] = []
    if source.choices.split == "pairs":
        rows = [(number, _halved(row)) for number, row in rows]
    elif not source.choices.split:
        rows, warnings = _without_padding(rows, source)
    if _is_pacman("".join(row for _, row in rows), source.choices):
        maze, assumed = _pacman(rows, source)
    else:
        maze, assumed = _drawing(rows, source, hints)
    return maze, warnings + assumed


def read(source: Source) -> Reading:
    notes: list[Line] = []
    if source.all_rows:
        rows = grid_lines.chosen_rows(source)
    else:
        rows, notes = grid_lines.rows_and_notes(source)
        rows = one_table(grid_lines.unwrapped(rows), source)
    texts = [row for _, row in rows]
    if not "".join(texts).strip():
        raise MazeError(NO_MAZE)
    if source.choices.lines and has_frame(texts):
        rows = dedented([(number, row) for number, row in rows if row.strip()])
    rows, warnings = grid_lines.with_blank_rows(rows, source)
    source.found_at(rows, source.choices.split or "characters")
    hints = text_hints.beside(source, notes)
    maze, more = from_rows(rows, source, hints)
    return maze, skipped_notes(notes, hints, maze, source) + warnings + more


def write(maze: Maze) -> bytes:
    return text_of(letters(maze, "#.SG"))
