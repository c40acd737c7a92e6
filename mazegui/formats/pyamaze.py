"""The CSV of the pyamaze library: a room from (1, 1), then a flag for each side, where 1 is open."""

import re

from mazegui.core.geometry import Heading
from mazegui.core.maze import Maze
from mazegui.formats.base import Reading
from mazegui.formats.common import room_lists
from mazegui.formats.source import Source, skipped
from mazegui.i18n import Message


def _header(source: Source) -> tuple[int, list[str]] | None:
    """The place of the header among the first lines, and the sides in the order of their columns."""
    for at, (_, line) in enumerate(source.head):
        words = re.findall(r"\w+", line[:200].lower())
        if words[:1] == ["cell"] and sorted(words[1:]) == sorted("nesw"):
            return at, words[1:]
    return None


def claims(source: Source) -> bool:
    return _header(source) is not None


def read(source: Source) -> Reading:
    at, columns = _header(source) or (0, [])
    table, notes = room_lists.records(source.text, source.head[at][0] + 1)
    walls = table[:, [2 + columns.index(side) for side in "nesw"]] == 0
    sides = room_lists.arranged(table[:, 0] - 1, table[:, 1] - 1, walls)
    grid = room_lists.lattice(sides, source.choices)
    bottom_right = sides.shape[0] - 1, sides.shape[1] - 1
    maze = Maze(grid, True, bottom_right, Heading.NORTH, ((0, 0),))
    assumed = Message("The file has no start or goal, so the bottom-right and top-left rooms were taken.")
    return maze, [*skipped(source.head[:at]), *notes, assumed]
