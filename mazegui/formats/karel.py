"""Worlds of Stanford's Karel, for Python and for Java. The beepers are the goals.

Dimension: (3, 2)
Wall: (2, 1); west
Karel: (1, 1); east
"""

import math
import re

from mazegui.core.errors import MazeError, at_line
from mazegui.core.geometry import HEADING_BY_NAME, Cell, Heading
from mazegui.core.storage.beeper_bag import bag_in, bag_note
from mazegui.formats.base import Reading
from mazegui.formats.common.worlds import World, agree_to_leave_out
from mazegui.formats.source import Line, Source, skipped
from mazegui.i18n import Message, Plural

_PLACE = r"\( *(\d{1,9}) *[,;] *(\d{1,9}) *\)"
_DIMENSION = re.compile(rf"^[ \t]*dimension *:[ \t]*{_PLACE}", re.I | re.M | re.A)
_ENTRY = re.compile(r"\s*(\w+)\s*:\s*(.*)")
_SIDE = "|".join(HEADING_BY_NAME)
_VALUES = {"wall": _SIDE, "karel": _SIDE, "beeper": r"-?\d+|infinit[ey]", "color": r"\w[\w ]*?"}
_EXAMPLES = {"wall": "east", "karel": "east", "beeper": "1", "color": "red"}
_OF_NO_USE = ("dimension", "speed")
_COMMENT = re.compile("#|//")


def claims(source: Source) -> bool:
    return _DIMENSION.search(source.text, 0, 100_000) is not None


def _bag(line: int, value: str) -> float:
    beepers = bag_in(f"BeeperBag: {_COMMENT.split(value)[0].rstrip(' ;,')}")
    if beepers is None:
        raise at_line(line, Message("This should look like {example}.", example=bag_note(3)))
    return beepers


def _extras(beepers: dict[Cell, float], painted: set[Cell]) -> list[Message]:
    """What the world has that a maze cannot hold."""
    extras = []
    if any(count > 1 for count in beepers.values()):
        extras.append(Message("The world has several beepers on one corner."))
    if painted:
        extras.append(Message("The world has painted corners."))
    return extras


def read(source: Source) -> Reading:
    sizes = {(int(width), int(height)) for width, height in _DIMENSION.findall(source.text)}
    if len(sizes) > 1:
        raise MazeError(Message("The world gives more than one size."))
    world = World(*sizes.pop())
    start, heading = world.room(1, 1), Heading.EAST  # where Karel stands unless the file says
    beepers: dict[Cell, float] = {}
    painted: set[Cell] = set()
    bag: float = 0
    notes: list[Line] = []
    for number, line in enumerate(source.text.lower().split("\n"), 1):
        entry = _ENTRY.match(line)
        if entry and entry[1] == "beeperbag":
            bag = _bag(number, entry[2])
            continue
        if not entry or entry[1] not in _VALUES:
            if not entry or entry[1] not in _OF_NO_USE:
                notes.append((number, line))
            continue
        kind = entry[1]
        found = re.match(rf"{_PLACE}[\s;,]*({_VALUES[kind]})\b[\s;,]*(?:#|//|$)", entry[2], re.A)
        if not found:
            example = f"{kind.title()}: (2, 1); {_EXAMPLES[kind]}"
            raise at_line(number, Message("This should look like {example}.", example=example))
        x, y, value = int(found[1]), int(found[2]), found[3]
        try:
            if kind == "wall":
                world.add_wall(x, y, HEADING_BY_NAME[value])
            elif kind == "karel":
                start, heading = world.room(x, y), HEADING_BY_NAME[value]
            elif kind == "color":
                painted.add(world.room(x, y))
            elif value.strip("0"):
                corner = world.room(x, y)
                beepers[corner] = beepers.get(corner, 0) + (float(value) if value.isdigit() else math.inf)
        except MazeError as error:
            raise at_line(number, error.message) from None
    maze, warnings = world.maze(start, heading, list(beepers))
    warnings += agree_to_leave_out(_extras(beepers, painted), source.choices)
    if beepers:
        warnings.append(
            Plural(
                "{n} corner with beepers was taken for the goal.",
                "{n} corners with beepers were taken for goals.",
                n=len(maze.goals),
            )
        )
    return maze.but(notes=bag_note(bag)), skipped(notes) + warnings
