"""Worlds of Stanford's Karel, for Python and for Java. The beepers are the goals.

Dimension: (3, 2)
Wall: (2, 1); west
Karel: (1, 1); east

If the world has no `BeeperBag` line, the bag is empty.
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
_HEAD = 100_000  # characters within which a world gives its size
_COMMENT = re.compile("#|//")


def claims(source: Source) -> bool:
    return _DIMENSION.search(source.text, 0, _HEAD) is not None


def _bag(line: int, value: str) -> float:
    beepers = bag_in(f"BeeperBag: {_COMMENT.split(value)[0].rstrip(' ;,')}")
    if beepers is None:
        raise at_line(line, Message("This should look like {example}.", example=bag_note(3)))
    return beepers


class _KarelWorld:
    """What the lines of a world have said so far."""

    def __init__(self, width: int, height: int) -> None:
        self.world = World(width, height)
        # This is where Karel stands unless the file says otherwise.
        self.start = self.world.room(1, 1)
        self.heading = Heading.EAST
        self.beepers: dict[Cell, float] = {}
        self.painted: set[Cell] = set()

    def add(self, kind: str, text: str) -> None:
        """Take in an entry such as "wall: (2, 1); west". `text` is what follows its colon."""
        found = re.match(rf"{_PLACE}[\s;,]*({_VALUES[kind]})\b[\s;,]*(?:#|//|$)", text, re.A)
        if not found:
            example = f"{kind.title()}: (2, 1); {_EXAMPLES[kind]}"
            raise MazeError(Message("This should look like {example}.", example=example))
        x, y = int(found[1]), int(found[2])
        value = found[3]
        if kind == "wall":
            self.world.add_wall(x, y, HEADING_BY_NAME[value])
        elif kind == "karel":
            self.start = self.world.room(x, y)
            self.heading = HEADING_BY_NAME[value]
        elif kind == "color":
            self.painted.add(self.world.room(x, y))
        else:
            count = float(value) if value.isdigit() else math.inf  # A negative count means no end of them.
            if count:
                corner = self.world.room(x, y)
                self.beepers[corner] = self.beepers.get(corner, 0) + count

    def extras(self) -> list[Message]:
        """What the world has that a maze cannot hold."""
        extras = []
        if any(count > 1 for count in self.beepers.values()):
            extras.append(Message("The world has several beepers on one corner."))
        if self.painted:
            extras.append(Message("The world has painted corners."))
        return extras


def _size(source: Source) -> tuple[int, int]:
    sizes = {(int(width), int(height)) for width, height in _DIMENSION.findall(source.text)}
    if len(sizes) > 1:
        raise MazeError(Message("The world gives more than one size."))
    return sizes.pop()


def read(source: Source) -> Reading:
    karel = _KarelWorld(*_size(source))
    bag: float = 0
    notes: list[Line] = []
    for number, line in enumerate(source.text.lower().split("\n"), 1):
        entry = _ENTRY.match(line)
        kind, text = entry.groups() if entry else ("", "")
        if kind == "beeperbag":
            bag = _bag(number, text)
        elif kind in _VALUES:
            try:
                karel.add(kind, text)
            except MazeError as error:
                raise at_line(number, error.message) from None
        elif kind not in _OF_NO_USE:
            notes.append((number, line))
    maze, warnings = karel.world.maze(karel.start, karel.heading, list(karel.beepers))
    warnings += agree_to_leave_out(karel.extras(), source.choices)
    if karel.beepers:
        warnings.append(
            Plural(
                "{n} corner with beepers was taken for the goal.",
                "{n} corners with beepers were taken for goals.",
                n=len(maze.goals),
            )
        )
    return maze.but(notes=bag_note(bag)), skipped(notes) + warnings
