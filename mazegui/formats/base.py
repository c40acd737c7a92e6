"""What a reader is given, and what it returns or asks."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from numbers import Integral
from typing import Any, NamedTuple, TypeVar

from mazegui.core.errors import MazeError
from mazegui.core.geometry import HEADING_BY_NAME, Cell, Heading
from mazegui.core.maze import Maze
from mazegui.formats.roles import ROLES, ChosenRoles
from mazegui.i18n import Message

Reading = tuple[Maze, list[Message]]  # a maze, and what was assumed in order to get it
Changes = dict[str, Any]  # keywords for `dataclasses.replace`, each with the type of its own field
OptionValue = TypeVar("OptionValue")

SPLITS = ("characters", "pairs", "spaces", "commas", "semicolons", "tabs")
CHOICE_WORDS = {
    "two": ("start", "goal", "wall", "floor"),
    "others": ("floor", "wall"),
    "trailing_spaces": ("keep", "drop"),
    "unknown_walls": ("open", "wall"),
    "empty_cells": ("keep", "drop"),
    "numbers": ("table", "rooms", "labels"),
    "changes": ("ignore",),
    "split": SPLITS,
}


@dataclass(frozen=True)
class Choices:
    """What the user knows about a file that its content does not say. Each is a command-line option."""

    wall: str | None = None  # a number or a character; "light" or "dark" in a picture
    two: str | None = None  # what a 2 means: "start", "goal", "wall" or "floor"
    others: str | None = None  # what any other unknown symbol means: "floor" or "wall"
    trailing_spaces: str | None = None  # "keep" or "drop"
    unknown_walls: str | None = None  # "open" or "wall"
    table: int | None = None  # which of several tables, drawings, cases, sheets or notebook cells, from 1
    # Each symbol with one of `ROLES`. A colour is "#rrggbb". A mapping, or texts such as "1-9=cost", will do.
    symbol: tuple[tuple[str, str], ...] = ()
    lines: tuple[int, int] | None = None  # the first and the last, from 1
    split: str | None = None  # how a line is split into cells: one of `SPLITS`
    crop: tuple[int, int, int, int] | None = None  # left, top, right and bottom, in pixels
    cells: tuple[int, int] | None = None  # the rows and columns of a picture's grid
    empty_cells: str | None = None  # "keep" or "drop" a row or a column of them
    numbers: str | None = None  # cells of a "table", a list of "rooms", or "labels" at a table's edge
    changes: str | None = None  # "ignore" reads a table as written, although its program changes it
    # These take the place of the file's own. An empty tuple, or "none", leaves the marker out.
    start: Cell | tuple[()] | None = None
    goal: tuple[Cell, ...] | None = None  # One cell will do.
    heading: Heading | None = None  # Its name will do.

    def __post_init__(self) -> None:
        # A field may be given as it is typed on the command line. The class is frozen, hence `vars`.
        vars(self).update(
            wall=None if self.wall is None else str(self.wall),
            symbol=_roles(self.symbol or ()),
            lines=_numbers("lines", self.lines, "FIRST-LAST"),
            crop=_numbers("crop", self.crop, "LEFT,TOP,RIGHT,BOTTOM"),
            cells=_numbers("cells", self.cells, "ROWSxCOLS"),
            start=() if _is_none(self.start) else _numbers("start", self.start, "ROW,COL"),
            goal=_goals(self.goal),
            heading=_heading(self.heading),
        )
        for name, words in CHOICE_WORDS.items():
            word = getattr(self, name)
            if word is not None and word not in words:
                raise _bad_choice(name.replace("_", "-"), word, " | ".join(words))
        if not isinstance(self.table, Integral | None):
            raise _bad_choice("table", repr(self.table), "1")
        if self.lines and not 1 <= self.lines[0] <= self.lines[1]:
            raise _bad_choice("lines", "{}-{}".format(*self.lines), "FIRST-LAST")

    @property
    def roles(self) -> ChosenRoles:
        """What `symbol`, `wall`, `two` and `others` say together. Readers ask this, and not those fields."""
        return ChosenRoles(dict(self.symbol), self.wall, self.two, self.others)

    def with_roles(self, roles: Mapping[str, str]) -> "Choices":
        """These choices, with roles for some more symbols."""
        return replace(self, symbol=(*self.symbol, *roles.items()))

    def mark(self, maze: Maze) -> Maze:
        """The maze with the start, the goals and the heading that were chosen."""
        changes: Changes = {}
        if self.start is not None:
            changes["start"] = self.start or None
        if self.goal is not None:
            changes["goals"] = self.goal
        if self.heading is not None:
            changes["heading"] = self.heading
        return maze.but(**changes) if changes else maze


def _bad_choice(name: str, value: object, shape: str) -> MazeError:
    return MazeError(
        Message("--{name} must look like {shape}, not {value}.", name=name, shape=shape, value=value)
    )


def _numbers(name: str, given: str | Iterable[object] | None, shape: str) -> tuple[int, ...] | None:
    """The whole numbers of an option, from text such as "3-9" or from a sequence.

    `shape` shows how the option is typed, and so how many numbers it has.
    """
    if given is None:
        return None
    parts = re.split(r"[-,x×]", given) if isinstance(given, str) else [str(part) for part in given]
    expected_count = len(re.split("[-,x]", shape))
    are_numbers = all(re.fullmatch(r"\s*\d{1,9}\s*", part) for part in parts)
    if len(parts) != expected_count or not are_numbers:
        raise _bad_choice(name, given, shape)
    return tuple(map(int, parts))


def _is_none(given: object) -> bool:
    """Whether the user asks for a marker to be left out."""
    return isinstance(given, str | tuple | list) and given in ("none", (), [])


def _goals(given: Sequence[Iterable[object]] | None) -> tuple[tuple[int, ...], ...] | None:
    if given is None:
        return None
    if _is_none(given):
        return ()
    is_one_cell = isinstance(given, str) or isinstance(given[0], Integral)
    cells: Sequence[Iterable[object]] = [given] if is_one_cell else given
    return tuple(_numbers("goal", cell, "ROW,COL") or () for cell in cells if not _is_none(cell))


def _heading(given: Heading | str | None) -> Heading | None:
    if given is None or isinstance(given, Heading):
        return given
    if given not in HEADING_BY_NAME:
        raise _bad_choice("heading", given, " | ".join(HEADING_BY_NAME))
    return HEADING_BY_NAME[given]


def _roles(given: str | Mapping[str, str] | Iterable[str | tuple[str, str]]) -> tuple[tuple[str, str], ...]:
    """Pairs of a symbol and its role. A symbol that is given twice keeps its last role."""
    entries: Iterable[str | tuple[str, str]]
    if isinstance(given, Mapping):
        entries = given.items()
    elif isinstance(given, str):
        entries = [given]
    else:
        entries = given
    roles: dict[str, str] = {}
    for entry in entries:
        if isinstance(entry, str):
            symbol, _, role = entry.rpartition("=")
        else:
            symbol = str(entry[0])
            role = entry[1]
        if not symbol or role not in ROLES:
            raise _bad_choice("symbol", entry, f"SYMBOL={'|'.join(ROLES)}")
        roles |= dict.fromkeys(_symbols_in_range(symbol), role)
    return tuple(roles.items())


def _symbols_in_range(symbol: str) -> list[str]:
    """A range such as "1-9" stands for each of its digits. Any other symbol stands for itself."""
    ends = re.fullmatch(r"(\d)-(\d)", symbol)
    if not ends:
        return [symbol]
    return [str(digit) for digit in range(int(ends[1]), int(ends[2]) + 1)]


NO_CHOICES = Choices()


@dataclass(frozen=True)
class PossibleAnswer:
    """One answer to a reader's question, and the choices with which to read the file again."""

    label: Message
    choices: Choices


class Ambiguous(MazeError):
    """Content with more than one reading. The likeliest answer comes first."""

    def __init__(self, question: Message, answers: tuple[PossibleAnswer, ...], options: str) -> None:
        super().__init__(Message("{question} Choose with {options}.", question=question, options=options))
        self.question = question
        self.answers = answers
        self.options = options

    def __reduce__(self) -> tuple[object, ...]:
        return Ambiguous, (self.question, self.answers, self.options)


def ask(question: Message, choices: Choices, option: str, labels: Mapping[OptionValue, Message]) -> Ambiguous:
    """`labels` has a label for each value that `option` could take. Earlier choices are kept."""
    answers = []
    for value, label in labels.items():
        change: Changes = {option: value}
        answers.append(PossibleAnswer(label, replace(choices, **change)))
    values = (str(value) if str(value).isalnum() else repr(value) for value in labels)
    return Ambiguous(question, tuple(answers), f"--{option.replace('_', '-')} {' | '.join(values)}")


def ask_role(
    question: Message, choices: Choices, symbols: list[str], labels: dict[str, Message], options: str
) -> Ambiguous:
    """Ask for one role for all of `symbols`. `labels` has a label for each role that they could have."""
    answers = tuple(
        PossibleAnswer(label, choices.with_roles(dict.fromkeys(symbols, role)))
        for role, label in labels.items()
    )
    return Ambiguous(question, answers, options)


@dataclass(frozen=True)
class Loaded:
    maze: Maze
    format: str
    warnings: tuple[Message, ...] = ()


class SymbolUse(NamedTuple):
    symbol: str
    cells: int
    role: str | None  # one of `ROLES`, or None while it is not settled


@dataclass
class Survey:
    """What a reader saw and assumed, as far as it got. The import screen offers a choice for each part."""

    text: str | None = None  # with the file's own lines; of a spreadsheet, its cells with tabs between
    picture_size: tuple[int, int] | None = None  # the width and the height
    tables: list[Message] = field(default_factory=list)  # a label for each, if there are several
    table: int | None = None
    lines: tuple[int, int] | None = None
    split: str | None = None
    symbols: list[SymbolUse] = field(default_factory=list)
    crop: tuple[int, int, int, int] | None = None
    cells: tuple[int, int] | None = None
    changed_by_program: bool = False  # The program changes its table, so only watching gives the maze.
    format: str | None = None  # the reader that claimed the content
    loaded: Loaded | None = None
    problem: MazeError | None = None  # why nothing is loaded; it is `Ambiguous` if a choice would settle that
