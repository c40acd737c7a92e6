"""The words that the editor offers, each with its help. Other robots' words work, but are not offered."""

import keyword
import re
from typing import NamedTuple

from mazegui.i18n import Message
from mazegui.lessons.rules import COMMAND_NAMES, MAZE, allows
from mazegui.programs.python.commands import COMMANDS


class Word(NamedTuple):
    code: str  # A name, or a call with an example of its arguments.
    help: Message

    @property
    def name(self) -> str:
        return self.code.partition("(")[0]


_BARE = [Word(*command) for command in COMMANDS]
_PROPERTIES = ("position", "heading", "goals")  # On `robot`, these take no brackets.
ROBOT = [
    *(word._replace(code=word.name) if word.name in _PROPERTIES else word for word in _BARE),
    Word("is_path(side)", Message("Is the way open on that side? There is no sensor behind.")),
    Word("turn(side)", Message("Turn on the spot to face that side.")),
    Word("cell_at(side)", Message("The next cell on that side, even behind a wall.")),
    Word("chalk(side)", Message("Add a chalk mark to the passage on that side.")),
    Word("chalk_marks(side)", Message("How many chalk marks are on that side.")),
    Word("size", Message("The rows and columns of the maze.")),
    Word("thin_walls", Message("True if walls stand between cells, false if they fill cells.")),
]
MAP = [
    Word("start", Message("The start cell, as (row, col).")),
    Word("goals", Message("The goal cells, each as (row, col).")),
    Word("neighbours(cell)", Message("The cells one move away: north, east, south, west.")),
    Word("cells()", Message("Every cell that has a way out, row by row.")),
    Word("cost(cell)", Message("What it costs to enter a cell: 1 for plain floor, and up to 9.")),
    Word("guess(cell)", Message("The moves to the nearest goal, if there were no walls.")),
    Word("expand(cell)", Message("Show that the search examines this cell now. It counts as a step.")),
    Word("walk_to(goal, came_from)", Message("Drive to the goal. came_from gives the cell before each.")),
    Word("queue()", Message("An empty frontier: put(cell), then pop() gives the oldest.")),
    Word("stack()", Message("An empty frontier: put(cell), then pop() gives the newest.")),
    Word("priority_queue()", Message("An empty frontier: put(cell, priority), then pop() gives the lowest.")),
    Word("link_table()", Message("An empty dict from cells to cells.")),
    Word("number_table()", Message("An empty dict from cells to whole numbers.")),
]
_OBJECTS = [
    Word("robot", Message("The robot. Type a dot to see what it can do.")),
    Word("maze", Message("The map of the whole maze. Type a dot to see what it tells.")),
]
_FUNCTIONS = "abs all any dict enumerate int len list max min print range reversed set sorted str sum zip"
_PYTHON = [
    *(Word(name, Message("A keyword of Python.")) for name in keyword.kwlist),
    *(Word(name, Message("A function of Python.")) for name in _FUNCTIONS.split()),
]
_OWN = Message("A name in your script.")
_NAME = r"[^\W\d]\w*"
# A comment or a string, which may be unfinished.
_PROSE = re.compile(r"""#.*|('''|\"\"\")[\s\S]*?(?:\1|\Z)|(['"])(?:\\.|[^\\\n])*?(?:\2|$)""", re.MULTILINE)
# What is being typed at the end of a text: perhaps an owner and its dot, and then the start of a name.
_TYPED = re.compile(rf"(?:(\w*)(\.))?(?<!\w)({_NAME})?\Z")
_LONGEST_NAME = 200  # Only this much is searched for it, since a search of a long script would be slow.
_CURSOR = "\0"


def is_offered(word: Word, commands: tuple[str, ...] | None) -> bool:
    """A task may allow only some commands. The map's words all come with the map."""
    if word in MAP:
        return allows(commands, MAZE)
    return word.help is _OWN or word.name not in COMMAND_NAMES or allows(commands, word.name)


def _members(code: str, owner: str) -> list[Word]:
    """The words that may follow `owner.`, where `navigate` may call its robot and its map what it likes."""
    given = re.search(r"def navigate\(\s*(\w+)[^,)]*(?:,\s*(\w+))?", code)
    robot, maze = given.groups() if given else (None, None)
    has_own_maze = re.search(r"\bmaze\s*=|def solve\(", code)
    if owner == maze or (owner == "maze" and not has_own_maze):
        return MAP
    if owner in (robot, "robot"):
        return ROBOT
    return [Word(name, _OWN) for name in re.findall(rf"\b{owner}\.({_NAME})", code)] if owner else []


def suggestions(before: str, after: str) -> tuple[str, list[Word]]:
    """The part of a name that stands before the cursor, and the words that begin with it."""
    marked = _PROSE.sub(" ", before + _CURSOR)
    if not marked.endswith(_CURSOR):  # The cursor is in a comment or a string.
        return "", []
    code = marked.removesuffix(_CURSOR)
    typed = _TYPED.search(code[-_LONGEST_NAME:])
    if typed is None:  # The cursor is in a number.
        return "", []
    owner, dot, start = typed.groups("")
    # The script's own names come from all its code but the word at the cursor.
    code_after = _PROSE.sub(" ", re.sub(r"\A\w+", "", after))
    others = code.removesuffix(start) + " " + code_after
    if dot:
        words = _members(others, owner)
    else:
        own = [Word(name, _OWN) for name in sorted(set(re.findall(rf"(?<![\w.]){_NAME}", others)))]
        words = [*_BARE, *_OBJECTS, *_PYTHON, *own]
    found: dict[str, Word] = {}
    for word in words:
        if word.name.startswith(start):
            found.setdefault(word.name, word)
    return start, list(found.values())
