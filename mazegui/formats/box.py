"""Text drawn with box-drawing characters of any weight, with or without lines of text between the walls.

┌───┬─┐
│ ╶─┘ │
└─────┘
"""

import re
import unicodedata
from typing import Any

import numpy as np
from numpy.typing import NDArray

from mazegui.core.errors import at_line
from mazegui.core.geometry import Point
from mazegui.core.limits import MAX_SIDE, check_size
from mazegui.core.maze import Grid
from mazegui.formats.base import Reading
from mazegui.formats.common import text_hints
from mazegui.formats.common.default_markers import openings
from mazegui.formats.common.legend import interpret
from mazegui.formats.common.line_drawings import USED, interpret_lines
from mazegui.formats.common.parts import choose_table
from mazegui.formats.common.stated_markers import ask_if_stated, ask_where
from mazegui.formats.common.symbols import Alphabet, Symbols, code_points, is_any_of
from mazegui.formats.source import Line, Source, is_prose, skipped
from mazegui.i18n import Message, sentences

_NAMES = {chr(code): unicodedata.name(chr(code)).split() for code in range(0x2500, 0x2580)}
_BOXES = "".join(box for box, words in _NAMES.items() if "DIAGONAL" not in words)


def _reaching(*directions: str) -> str:
    return "".join(box for box in _BOXES if not set(directions).isdisjoint(_NAMES[box]))


_UP, _DOWN = _reaching("UP", "VERTICAL") + "|", _reaching("DOWN", "VERTICAL") + "|"
_LEFT, _RIGHT = _reaching("LEFT", "HORIZONTAL"), _reaching("RIGHT", "HORIZONTAL")
_BOX = re.compile(f"[{_BOXES}|]")
_SPAN = re.compile(f"[{_BOXES}|](?:.*[{_BOXES}|])?")
_LEVEL = re.compile(f"[{_LEFT}{_RIGHT}]")
_POSTS = "+·•o."
_WIDEST = 4 * MAX_SIDE  # characters
_SIZE_IS_A_GUESS = Message("The drawing has few walls to measure by, so the size of a room is a guess.")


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


def _is_drawing(block: list[Line]) -> bool:
    """Unlike a frame round words, a tree of folders, a banner or a route through a maze of blocks."""
    spans = [found[0] for _, line in block if (found := _SPAN.search(line))]
    text = "".join(spans)
    return (
        len(spans) > 1
        and all(_LEVEL.search(span) for span in (spans[0], spans[-1]))
        and any(box in text for box in _UP)
        and not any(is_prose(line) for _, line in block[1:-1])
        and not any(is_prose(span) for span in (spans[0], spans[-1]))
        and len(spans[0]) > 1
        and 3 * sum(map(text.count, "#█")) < len(_BOX.findall(text))
    )


def _drawings(source: Source) -> list[list[Line]]:
    if source.text.isascii() or not _LEVEL.search(source.text):
        return []
    return [block for block in _blocks(source.lines) if _is_drawing(block)]


def claims(source: Source) -> bool:
    return bool(source.once(_drawings))


def _posts(crossed: Any, used: Any) -> range:
    """Where the lines of the grid lie along one axis, given where lines cross it or end."""
    places, extent = np.flatnonzero(crossed), np.flatnonzero(used)
    step = int(np.gcd.reduce(places - places[0])) or max(1, int(extent[-1] - extent[0]))
    first = places[0] - step * -((extent[0] - places[0]) // step)
    return range(int(first), int(extent[-1]) + step, step)


def _joins(onward: Grid, back: Grid, lines: range, posts: range) -> tuple[Grid, Grid]:
    """Whether a line joins each post to the next along the rows, and whether one is drawn only in part."""
    onward, back = (
        mask[lines.start : lines.stop : lines.step, posts[0] : posts[-1] + 1] for mask in (onward, back)
    )
    if posts.step == 1:
        joined = onward[:, :-1] & back[:, 1:]
        return joined, np.zeros_like(joined)
    between = (onward & back)[:, :-1].reshape(len(lines), -1, posts.step)[:, :, 1:]
    joined = 2 * between.sum(axis=2) > posts.step - 1
    return joined, between.any(axis=2) & ~joined


def _marks(codes: NDArray[Any], rows: range, cols: range) -> dict[Point, str]:
    def point(place: int, posts: range) -> int:
        room, inside = divmod(place - posts.start, posts.step)
        return 1 + 2 * room + bool(inside)

    marks: dict[Point, str] = {}
    for row, col in np.argwhere(~is_any_of(codes, _BOXES + "| ")).tolist():
        place, mark = (point(row, rows), point(col, cols)), chr(codes[row, col])
        if not (mark in _POSTS and place[0] % 2 and place[1] % 2):
            marks[place] = marks.get(place, "") + mark
    return marks


def _as_blocks(codes: NDArray[Any], source: Source) -> Reading:
    symbols = Symbols(np.where(is_any_of(codes, _BOXES + "|"), ord("#"), codes))
    maze, warnings = interpret(symbols, source)
    return maze, [Message("Each character of the lines was read as a block of wall."), *warnings]


def read(source: Source) -> Reading:
    block = choose_table([(block[0][0], block) for block in source.once(_drawings)], source)
    source.found_at(block)
    around = [line for line in source.lines if not block[0][0] <= line[0] <= block[-1][0]]
    notes = skipped(around)
    spans = [found.span() for _, line in block if (found := _SPAN.search(line))]
    first, end = min(span[0] for span in spans), max(span[1] for span in spans)
    if end - first > _WIDEST or len(block) > MAX_SIDE:
        check_size(len(block), end - first)
    codes = code_points([line[first:end].ljust(end - first) for _, line in block])
    maze, warnings = _read_drawing(codes, [number for number, _ in block], source)
    drawn = {use.role for use in source.survey.symbols if use.role}
    ask_if_stated(maze, text_hints.beside(source, around), source.choices, drawn)
    beside = "".join(line[:first] + line[end:] for _, line in block).strip(" +·•o.\"'")
    if beside:
        left_out = Message("Text beside the drawing was left out, such as {text}.", text=repr(beside[0]))
        notes.append(left_out)
        has_doors = maze.start in openings(maze.grid) and not maze.thin
        if has_doors and maze.start and len(maze.goals) == 1 and source.choices.start is None:
            ends = (maze.start,), tuple(maze.goals)
            question = sentences(left_out, Message("Which opening is the start?"))
            readings = [{"start": start, "goal": goal} for start, goal in (ends, ends[::-1])]
            raise ask_where(question, readings, source.choices)
    return maze, notes + warnings


def _read_drawing(codes: NDArray[Any], numbers: list[int], source: Source) -> Reading:
    up, down, left, right = (is_any_of(codes, boxes) for boxes in (_UP, _DOWN, _LEFT, _RIGHT))
    boxes = up | down | left | right
    rows = _posts((left | right | (up ^ down)).any(axis=1), boxes.any(axis=1))
    cols = _posts((up | down | (left ^ right)).any(axis=0), boxes.any(axis=0))
    marks = _marks(codes, rows, cols)
    # With no line of text between the walls, a mark is in no room. A bare frame has no rooms either.
    if marks and (rows.step == 1 or len(rows) == len(cols) == 2):
        return _as_blocks(codes, source)
    check_size(len(rows) - 1, len(cols) - 1, thin=True)
    # Where a side is open, its posts lie outside the text.
    pad = (0, 0), (-cols[0], cols[-1] + 1 - codes.shape[1])
    up, down, left, right = (np.pad(mask, pad) for mask in (up, down, left, right))
    cols = range(0, cols.stop - cols.start, cols.step)
    level, level_parts = _joins(right, left, rows, cols)
    upright, upright_parts = _joins(down.T, up.T, cols, rows)
    for parts in (level_parts, upright_parts.T):
        if parts.any():
            problem = Message("A wall here reaches only part of the way from one corner to the next.")
            raise at_line(numbers[rows[int(parts.any(axis=1).argmax())]], problem)
    if marks and level.all() and upright.all():  # a table with a line round every cell
        alphabet = Alphabet()
        cells = [
            [marks.get((2 * row, 2 * col), "") for col in range(1, len(cols))] for row in range(1, len(rows))
        ]
        spelt = [(numbers[rows[at]], alphabet.spell(row)) for at, row in enumerate(cells)]
        return interpret(Symbols.from_rows(spelt, alphabet.names), source)
    margined = np.zeros((2 * len(rows) + 1, 2 * len(cols) + 1), bool)
    margined[1::2, 2:-1:2], margined[2:-1:2, 1::2] = level, upright.T
    maze, warnings = interpret_lines(margined, marks, source)
    # One stray stroke can halve the grid, and then every other line of it bears no wall.
    share_used = min(level.any(axis=1).mean(), upright.any(axis=1).mean())
    if share_used < USED or min(len(rows), len(cols)) == 2:
        warnings.insert(0, _SIZE_IS_A_GUESS)
    return maze, warnings
