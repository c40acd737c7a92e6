"""The number list of the mms simulator: x, y from the bottom-left, then north, east, south and west walls."""

import re

import numpy as np
from numpy.typing import NDArray

from mazegui.core.errors import MazeError
from mazegui.core.maze import Maze
from mazegui.formats.base import Reading, ask
from mazegui.formats.common import room_lists
from mazegui.formats.common.default_markers import micromouse
from mazegui.formats.source import Source, skipped
from mazegui.i18n import Message

_FEW = 8  # so few lines could also be a table of 0 and 1, with markers
_SHORTEST_RECORD = len("0 0 1 1 1 1")
_LARGEST_DIGIT = 9  # A table of a maze has no larger number, but a list of rooms may.


def _sides(table: room_lists.Numbers) -> NDArray[np.bool_]:
    return room_lists.arranged(table[:, 1], table[:, 0], table[:, 2:])[::-1]


def _may_be_a_table(table: room_lists.Numbers, source: Source) -> bool:
    """A few lines are surely rooms if they are laid out as the simulator's are, or close the maze in."""
    if len(table) > _FEW or source.choices.numbers == "rooms":
        return False
    rooms = table[:, :2].tolist()
    if rooms == sorted(rooms) and not re.search("[,;\t]", source.text):
        return False
    north, east, south, west = np.moveaxis(_sides(table), 2, 0)
    return not (north[0].all() and east[:, -1].all() and south[-1].all() and west[:, 0].all())


def _could_be_a_row(line: str) -> bool:
    """Whether a line before the first record is a row of some other table, and not a size or a comment."""
    return len(line) >= _SHORTEST_RECORD and line[0].isdigit() and "#" not in line


def _few_records_make_a_maze(table: room_lists.Numbers, source: Source) -> bool:
    """Whether they list each room once, agree about every wall, and are all the numbers that there are."""
    try:
        disputed = room_lists.disputes(_sides(table))
    except MazeError:
        return False
    if source.choices.roles.named and _may_be_a_table(table, source):
        return False  # Only a table has symbols.
    numeric = [line for _, line in source.head if line.lstrip()[0].isdigit()]
    return not disputed and len(numeric) <= len(table)


def claims(source: Source) -> bool:
    if source.choices.numbers == "table":
        return False
    found = [room_lists.record(line) for _, line in source.head]
    records = [record for record in found if record]
    if not records:
        return False
    lines_before = source.head[: found.index(records[0])]
    if any(_could_be_a_row(line) for _, line in lines_before):
        return False
    rooms = {(x, y) for x, y, *_ in records}
    if source.choices.numbers == "rooms" or len(rooms) > _FEW:
        return True
    table = np.array(records)
    if table[:, :2].max() > _LARGEST_DIGIT and len(records) == len(found):
        return True
    return _few_records_make_a_maze(table, source)


def read(source: Source) -> Reading:
    first = next(at for at, (_, line) in enumerate(source.head) if room_lists.record(line))
    table, notes = room_lists.records(source.text, source.head[first][0])
    grid = room_lists.lattice(_sides(table), source.choices)
    if _may_be_a_table(table, source):
        question = Message("Are these lines the rows of a table, or an mms list of rooms?")
        labels = {"table": Message("Rows of a table"), "rooms": Message("A list of rooms")}
        raise ask(question, source.choices, "numbers", labels)
    maze, assumed = micromouse(grid)
    return maze, skipped(source.head[:first]) + notes + assumed


def write(maze: Maze) -> bytes:
    grid = maze.grid[::-1].T.view(np.uint8)  # indexed by x, y
    north = grid[1::2, 2::2]
    east = grid[2::2, 1::2]
    south = grid[1::2, :-1:2]
    west = grid[:-1:2, 1::2]
    # The four walls of a room become one number, so that their text is looked up and not built each time.
    walls = north * 8 + east * 4 + south * 2 + west
    flags = [" ".join(f"{bits:04b}") for bits in range(16)]
    return b"".join(
        "".join([f"{x} {y} {flags[bits]}\n" for y, bits in enumerate(column.tolist())]).encode()
        for x, column in enumerate(walls)
    )
