"""The grids that a drawing in box characters may lie on, besides the one that its corners show.

A grid is two ranges: the rows of text on which its level lines lie, and the columns for its uprights.
"""

from dataclasses import replace

import numpy as np

from mazegui.core.errors import MazeError
from mazegui.core.maze import Grid
from mazegui.formats.base import Ambiguous, Choices, PossibleAnswer
from mazegui.formats.common.line_drawings import USED
from mazegui.i18n import Message

Size = tuple[int, int]  # rows and columns
TextGrid = tuple[range, range]

_USUAL_HEIGHT = 2  # lines from one wall to the next: the wall's own, and one for text
_WIDTH_PER_HEIGHT = 2  # A character is about twice as tall as it is wide.
_MOST_PARTS = 8  # into which a stray stroke can cut a room, as rooms are seldom more characters wide
_STRAY = 0.25  # With more strokes than this to each room, they are walls of a finer grid.


def size_of(grid: TextGrid) -> Size:
    rows, cols = grid
    return len(rows) - 1, len(cols) - 1


def _with_step(posts: range, step: int) -> range:
    """The same stretch with lines this far apart, or as it is if they do not fit."""
    fits = step > 0 and (posts[-1] - posts[0]) % step == 0
    return range(posts[0], posts[-1] + 1, step) if fits else posts


def with_size(grid: TextGrid, size: Size) -> TextGrid:
    """The same area, divided evenly into these rows and columns."""
    rows, cols = (
        _with_step(posts, (posts[-1] - posts[0]) // max(1, count))
        for posts, count in zip(grid, size, strict=True)
    )
    if size_of((rows, cols)) != size:
        raise MazeError(
            Message(
                "The drawing does not divide evenly into {rows} x {cols} cells.", rows=size[0], cols=size[1]
            )
        )
    return rows, cols


def _without_strays(posts: range, walls: Grid) -> range:
    """One stray stroke makes the grid finer, and then most of its lines bear no wall.

    `walls` has a row for each line.
    """
    is_used = np.asarray(walls.any(axis=1))
    rooms = len(posts) - 1
    if is_used.mean() >= USED:
        return posts
    for parts in range(min(_MOST_PARTS, rooms // 2), 1, -1):
        inner_lines = is_used[parts:-1:parts]
        strays = is_used.sum() - is_used[::parts].sum()
        are_few = strays <= max(1, _STRAY * rooms / parts)
        if rooms % parts == 0 and inner_lines.mean() >= USED and are_few:
            return posts[::parts]
    return posts


def _in_usual_rooms(rows: range, cols: range) -> TextGrid:
    """With no inner wall to measure by, one long room may be several of the usual shape."""
    is_one_row = len(rows) == 2
    is_one_column = len(cols) == 2
    if is_one_row and rows.step > _USUAL_HEIGHT:
        height = _USUAL_HEIGHT if is_one_column else round(cols.step / _WIDTH_PER_HEIGHT)
        rows = _with_step(rows, height)
    if is_one_column:
        cols = _with_step(cols, _WIDTH_PER_HEIGHT * rows.step)
    return rows, cols


def other_grid(grid: TextGrid, level: Grid, upright: Grid) -> TextGrid:
    """The grid that may have been meant, or `grid` if there is no other. The walls are those on `grid`."""
    rows, cols = grid
    return _in_usual_rooms(_without_strays(rows, level), _without_strays(cols, upright))


def ask_size(question: Message, sizes: list[Size], choices: Choices) -> Ambiguous:
    answers = []
    for rows, cols in sizes:
        label = Message("Read it as {rows} x {cols} cells", rows=rows, cols=cols)
        answers.append(PossibleAnswer(label, replace(choices, cells=(rows, cols))))
    return Ambiguous(question, tuple(answers), " | ".join(f"--cells {rows}x{cols}" for rows, cols in sizes))
