"""Text drawn with box-drawing characters of any weight, with or without lines of text between the walls.

┌───┬─┐
│ ╶─┘ │
└─────┘
"""

import math
import re
import unicodedata
from typing import NamedTuple

import numpy as np

from mazegui.core.errors import at_line
from mazegui.core.geometry import Point
from mazegui.core.limits import MAX_SIDE, check_size
from mazegui.core.maze import Grid, Maze
from mazegui.formats.base import Choices, Reading
from mazegui.formats.common import text_hints
from mazegui.formats.common.default_markers import openings
from mazegui.formats.common.legend import interpret
from mazegui.formats.common.line_drawings import interpret_lines
from mazegui.formats.common.parts import choose_table
from mazegui.formats.common.room_sizes import TextGrid, ask_size, other_grid, size_of, with_size
from mazegui.formats.common.stated_markers import ask_if_stated, ask_where
from mazegui.formats.common.symbols import Alphabet, Codes, Symbols, code_points, is_any_of
from mazegui.formats.common.used_notes import skipped_notes
from mazegui.formats.source import Line, Source, is_prose
from mazegui.i18n import Message, sentences

_NAMES = {chr(code): unicodedata.name(chr(code)).split() for code in range(0x2500, 0x2580)}
_BOXES = "".join(box for box, words in _NAMES.items() if "DIAGONAL" not in words)


def _reaching(*directions: str) -> str:
    """The characters whose Unicode name says that they have a line in one of these directions."""
    return "".join(box for box in _BOXES if not set(directions).isdisjoint(_NAMES[box]))


_UP = _reaching("UP", "VERTICAL") + "|"
_DOWN = _reaching("DOWN", "VERTICAL") + "|"
_LEFT = _reaching("LEFT", "HORIZONTAL")
_RIGHT = _reaching("RIGHT", "HORIZONTAL")
_BOX = re.compile(f"[{_BOXES}|]")
_SPAN = re.compile(f"[{_BOXES}|](?:.*[{_BOXES}|])?")
_LEVEL = re.compile(f"[{_LEFT}{_RIGHT}]")
_POSTS = "+·•o."
_WIDEST = 4 * MAX_SIDE  # characters
_BOXES_PER_BLOCK = 3  # With fewer box characters to each # or █, they only draw a route among blocks.


def _blocks(lines: list[Line]) -> list[list[Line]]:
    """Runs of lines with box characters. Empty lines do not end a run while a line leads on down."""
    blocks: list[list[Line]] = [[]]
    for number, line in lines:
        if _BOX.search(line):
            blocks[-1].append((number, line.rstrip(" ,;\t").expandtabs()))
        elif blocks[-1] and (line.strip(" ,;\t") or _is_bottom(blocks[-1][-1][1])):
            blocks.append([])
    return blocks


def _is_bottom(line: str) -> bool:
    return set(line).isdisjoint(_DOWN) and bool(_LEVEL.search(line))


def _spans(block: list[Line]) -> list[re.Match[str]]:
    """The part of each line from its first box character to its last."""
    searched = [_SPAN.search(line) for _, line in block]
    return [span for span in searched if span]


def _is_drawing(block: list[Line]) -> bool:
    """Whether it is a maze, and not a frame round words, a tree of folders, a banner or a drawn route."""
    spans = [span[0] for span in _spans(block)]
    if len(spans) < 2 or len(spans[0]) < 2:
        return False
    has_top_and_bottom = all(_LEVEL.search(span) and not is_prose(span) for span in (spans[0], spans[-1]))
    if not has_top_and_bottom or any(is_prose(line) for _, line in block[1:-1]):
        return False
    text = "".join(spans)
    has_uprights = any(box in text for box in _UP)
    solid_blocks = text.count("#") + text.count("█")
    return has_uprights and len(_BOX.findall(text)) > _BOXES_PER_BLOCK * solid_blocks


def _drawings(source: Source) -> list[list[Line]]:
    if source.text.isascii() or not _LEVEL.search(source.text):
        return []
    return [block for block in _blocks(source.lines) if _is_drawing(block)]


def claims(source: Source) -> bool:
    return bool(source.once(_drawings))


def _posts(crossing: Grid, drawn: Grid) -> range:
    """The rows of text on which the level lines of the grid lie. Transposed masks give the columns.

    `crossing` is true where a level line runs or an upright ends, and `drawn` wherever there is any line.
    """
    places = np.flatnonzero(crossing.any(axis=1))
    first_used, last_used = np.flatnonzero(drawn.any(axis=1))[[0, -1]].tolist()
    step = int(np.gcd.reduce(places - places[0])) or max(1, last_used - first_used)
    # Where a side is open, the grid begins before the first line that crosses.
    rooms_before = math.ceil((places[0] - first_used) / step)
    return range(int(places[0]) - rooms_before * step, last_used + step, step)


def _joins(onward: Grid, back: Grid, lines: range, posts: range) -> tuple[Grid, Grid]:
    """Whether a line joins each post to the next along the rows, and whether one is drawn only in part."""
    on_lines = np.s_[lines.start : lines.stop : lines.step, posts[0] : posts[-1] + 1]
    onward = onward[on_lines]
    back = back[on_lines]
    if posts.step == 1:
        joined = onward[:, :-1] & back[:, 1:]
        return joined, np.zeros_like(joined)
    between = (onward & back)[:, :-1].reshape(len(lines), -1, posts.step)[:, :, 1:]
    # A wall is there if more than half of the characters between its posts draw it.
    joined = 2 * between.sum(axis=2) > posts.step - 1
    return joined, between.any(axis=2) & ~joined


def _marks(codes: Codes, rows: range, cols: range) -> dict[Point, str]:
    """The text in the drawing, by its point on the lattice that `interpret_lines` takes."""

    def point(place: int, posts: range) -> int:
        room, inside = divmod(place - posts.start, posts.step)
        return 2 * room + 2 if inside else 2 * room + 1

    marks: dict[Point, str] = {}
    for row, col in np.argwhere(~is_any_of(codes, _BOXES + "| ")).tolist():
        place = point(row, rows), point(col, cols)
        mark = chr(codes[row, col])
        is_post = mark in _POSTS and place[0] % 2 == 1 and place[1] % 2 == 1
        if not is_post:
            marks[place] = marks.get(place, "") + mark
    return marks


def _as_blocks(codes: Codes, source: Source) -> Reading:
    symbols = Symbols(np.where(is_any_of(codes, _BOXES + "|"), ord("#"), codes))
    maze, warnings = interpret(symbols, source)
    return maze, [Message("Each character of the lines was read as a block of wall."), *warnings]


def read(source: Source) -> Reading:
    block = choose_table([(block[0][0], block) for block in source.once(_drawings)], source)
    source.found_at(block)
    around = [line for line in source.lines if not block[0][0] <= line[0] <= block[-1][0]]
    spans = _spans(block)
    first = min(span.start() for span in spans)
    end = max(span.end() for span in spans)
    if end - first > _WIDEST or len(block) > MAX_SIDE:
        check_size(len(block), end - first)
    codes = code_points([line[first:end].ljust(end - first) for _, line in block])
    maze, warnings = _read_drawing(codes, [number for number, _ in block], source)
    drawn = {use.role for use in source.survey.symbols if use.role}
    hints = text_hints.beside(source, around)
    ask_if_stated(maze, hints, source.choices, drawn)
    notes = skipped_notes(around, hints, maze, source)
    beside = "".join(line[:first] + line[end:] for _, line in block).strip(" +·•o.\"'")
    if beside:
        left_out = Message("Text beside the drawing was left out, such as {text}.", text=repr(beside[0]))
        notes.append(left_out)
        _ask_which_opening(maze, left_out, source.choices)
    return maze, notes + warnings


def _ask_which_opening(maze: Maze, left_out: Message, choices: Choices) -> None:
    """Text beside an opening may well say that it is the start, so the order of the two is not assumed."""
    starts_at_opening = not maze.thin and maze.start in openings(maze.grid)
    if maze.start and starts_at_opening and len(maze.goals) == 1 and choices.start is None:
        one = (maze.start,)
        other = tuple(maze.goals)
        question = sentences(left_out, Message("Which opening is the start?"))
        raise ask_where(question, [{"start": one, "goal": other}, {"start": other, "goal": one}], choices)


def _refuse_partial_walls(partial: Grid, rows: range, numbers: list[int]) -> None:
    if partial.any():
        problem = Message("A wall here reaches only part of the way from one corner to the next.")
        row = rows[int(partial.any(axis=1).argmax())]
        raise at_line(numbers[row], problem)


def _as_table(
    marks: dict[Point, str], rows: range, cols: range, numbers: list[int], source: Source
) -> Reading:
    """With a line round every cell, the text in the cells is the maze."""
    alphabet = Alphabet()
    spelt = []
    for row in range(1, len(rows)):
        cells = [marks.get((2 * row, 2 * col), "") for col in range(1, len(cols))]
        spelt.append((numbers[rows[row - 1]], alphabet.spell(cells)))
    return interpret(Symbols.from_rows(spelt, alphabet.names), source)


class _Walls(NamedTuple):
    """Each has a row for each line of the grid, and says of each stretch whether a wall is drawn there."""

    level: Grid
    upright: Grid
    level_in_part: Grid
    upright_in_part: Grid


def _walls(codes: Codes, rows: range, cols: range) -> _Walls:
    check_size(len(rows) - 1, len(cols) - 1, thin=True)
    # Where a side is open, its posts lie outside the text.
    pad = (0, 0), (-cols[0], cols[-1] + 1 - codes.shape[1])
    up, down, left, right = (np.pad(is_any_of(codes, boxes), pad) for boxes in (_UP, _DOWN, _LEFT, _RIGHT))
    cols = range(0, cols.stop - cols.start, cols.step)
    level, level_in_part = _joins(right, left, rows, cols)
    upright, upright_in_part = _joins(down.T, up.T, cols, rows)
    return _Walls(level, upright, level_in_part, upright_in_part)


def _marks_on_lines(codes: Codes, grid: TextGrid) -> int:
    return sum(row % 2 == 1 or col % 2 == 1 for row, col in _marks(codes, *grid))


def _ask_if_two_grids_fit(codes: Codes, grid: TextGrid, walls: _Walls, choices: Choices) -> None:
    """Another grid fits if its walls are whole, and it moves no mark out of a room."""
    other = other_grid(grid, walls.level, walls.upright)
    if other == grid:
        return
    other_walls = _walls(codes, *other)
    are_whole = not other_walls.level_in_part.any() and not other_walls.upright_in_part.any()
    if are_whole and _marks_on_lines(codes, other) <= _marks_on_lines(codes, grid):
        question = Message("The drawing fits two sizes of room. How many rooms has it?")
        raise ask_size(question, [size_of(other), size_of(grid)], choices)


def _read_drawing(codes: Codes, numbers: list[int], source: Source) -> Reading:
    """`numbers` has the line of the file for each row of `codes`."""
    up, down, left, right = (is_any_of(codes, boxes) for boxes in (_UP, _DOWN, _LEFT, _RIGHT))
    boxes = up | down | left | right
    rows = _posts(left | right | (up ^ down), boxes)
    cols = _posts((up | down | (left ^ right)).T, boxes.T)
    if source.choices.cells:
        rows, cols = with_size((rows, cols), source.choices.cells)
    marks = _marks(codes, rows, cols)
    # With no line of text between the walls, a mark is in no room. A bare frame has no rooms either.
    if marks and (rows.step == 1 or len(rows) == len(cols) == 2):
        return _as_blocks(codes, source)
    walls = _walls(codes, rows, cols)
    _refuse_partial_walls(walls.level_in_part, rows, numbers)
    _refuse_partial_walls(walls.upright_in_part.T, rows, numbers)
    if marks and walls.level.all() and walls.upright.all():
        return _as_table(marks, rows, cols, numbers, source)
    if not source.choices.cells:
        _ask_if_two_grids_fit(codes, (rows, cols), walls, source.choices)
    margined = np.zeros((2 * len(rows) + 1, 2 * len(cols) + 1), bool)
    margined[1::2, 2:-1:2] = walls.level
    margined[2:-1:2, 1::2] = walls.upright.T
    return interpret_lines(margined, marks, source)
