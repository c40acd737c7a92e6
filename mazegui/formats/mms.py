"""The number list of the mms simulator: x, y from the bottom-left, then north, east, south and west walls."""

import re
from typing import Any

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


def _sides(table: NDArray[Any]) -> NDArray[np.bool_]:
    return room_lists.arranged(table[:, 1], table[:, 0], table[:, 2:])[::-1]


def _may_be_a_table(table: NDArray[Any], source: Source) -> bool:
    """A few lines are surely rooms if they are laid out as the simulator's are, or close the maze in."""
    if len(table) > _FEW or source.choices.numbers == "rooms":
        return False
    rooms = table[:, :2].tolist()
    if rooms == sorted(rooms) and not re.search("[,;\t]", source.text):
        return False
    north, east, south, west = np.moveaxis(_sides(table), 2, 0)
    return not (north[0].all() and east[:, -1].all() and south[-1].all() and west[:, 0].all())


def claims(source: Source) -> bool:
    choices = source.choices
    if choices.numbers == "table":
        return False
    found = [room_lists.record(line) for _, line in source.head]
    listed = [record for record in found if record]
    if not listed or any(
        line[0].isdigit() and "#" not in line
        for _, line in source.head[: found.index(listed[0])]
        if len(line) > 10
    ):
        return False
    if choices.numbers == "rooms" or len({(x, y) for x, y, *_ in listed}) > _FEW:
        return True
    table = np.array(listed)
    if table[:, :2].max() > 9 and len(listed) == len(found):
        return True
    try:
        disputed = room_lists.disputes(_sides(table))
    except MazeError:
        return False
    if choices.roles.named and _may_be_a_table(table, source):
        return False  # Only a table has symbols.
    numeric = [line for _, line in source.head if line.lstrip()[0].isdigit()]
    return not disputed and len(numeric) <= len(listed)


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
    walls = grid[1::2, 2::2] * 8 + grid[2::2, 1::2] * 4 + grid[1::2, :-1:2] * 2 + grid[:-1:2, 1::2]
    flags = [" ".join(f"{bits:04b}") for bits in range(16)]
    return b"".join(
        "".join([f"{x} {y} {flags[bits]}\n" for y, bits in enumerate(column.tolist())]).encode()
        for x, column in enumerate(walls)
    )
