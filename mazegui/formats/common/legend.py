"""Deciding what the symbols of a table mean. What the content cannot settle is asked, never guessed.

A symbol takes its role from the first of these that gives it one: the user's choices, what the file says,
the usual markers, the usual walls, the usual floor.

A role is wall, floor, start, goal or cost, and a marker is a start or a goal. A `name` is a symbol as text,
such as "#" or "1". The `ask_` functions make or raise an `Ambiguous`, which is a question for the user.
"""

import numpy as np

from mazegui.core.errors import MazeError
from mazegui.core.geometry import Heading
from mazegui.core.maze import Costs, Grid, Maze
from mazegui.formats.base import Ambiguous, Choices, Reading, SymbolUse, ask
from mazegui.formats.common import zeros_and_ones
from mazegui.formats.common.default_markers import cells_of
from mazegui.formats.common.masks import is_frame
from mazegui.formats.common.stated_markers import place_markers, with_start
from mazegui.formats.common.symbols import TOO_MANY_VALUES, Symbols, number, role_of_word
from mazegui.formats.common.text_hints import TextHints
from mazegui.formats.common.unknown_symbols import MOST_NAMED, ask_about_symbols, listed
from mazegui.formats.common.zeros_and_ones import Ends
from mazegui.formats.roles import MARKERS, ROLES
from mazegui.formats.source import Source
from mazegui.i18n import Message

_SURE_WALLS = tuple("#%█▓■⬛")  # Nobody draws anything else with these.
WALLS = (*_SURE_WALLS, *"Xx*@")
_FLOORS = tuple(" .0Oo-_+·░□⬜")
ARROWS = dict(zip("^>v<", Heading, strict=True))
_STARTS = (*"SsAa", *ARROWS, "o")
_GOALS = tuple("GgEeFfBbTt*")
_DOUBTFUL_MARKERS = tuple("ov*")  # Taking one of these for a marker earns a warning.
_BINARY = ("0", "1")
_COSTS = tuple("123456789")
_MOST_SYMBOLS = 100  # more than anyone would give roles by hand; ASCII has 95
NO_MAZE = Message("No maze was found in the text.")


def marker_note(role: str, symbol: str) -> Message:
    if role == "start":
        return Message("{symbol} was read as the start.", symbol=repr(symbol))
    return Message("{symbol} was read as the goal.", symbol=repr(symbol))


def ask_wall(names: list[str], choices: Choices) -> Ambiguous:
    question = Message("Which of {symbols} is wall?", symbols=listed(names))
    labels = {name: Message("{symbol} is wall", symbol=repr(name)) for name in names[:MOST_NAMED]}
    return ask(question, choices, "wall", labels)


class _Legend:
    """Gives each symbol a role."""

    def __init__(self, symbols: Symbols, choices: Choices, hints: TextHints) -> None:
        self.symbols = symbols
        self.choices = choices
        self.hints = hints  # what the text around the table says
        self.chosen = choices.roles
        self.unknown = dict(symbols.counts)  # the symbols that have no role yet, and how often each occurs
        self.roles: dict[str, list[str]] = {role: [] for role in ROLES}
        self.warnings: list[Message] = []
        self.warn = self.warnings.append
        self.wall_is_settled = False  # Once the user has named the only wall, no rule adds another.

    def maze(self) -> Maze:
        if len(self.unknown) > _MOST_SYMBOLS and not self.chosen.others:
            raise MazeError(TOO_MANY_VALUES)
        self.follow_choices()
        self.follow_text()
        self.find_markers()
        if self.symbols.numeric:
            self.read_numbers()
        else:
            self.read_characters()
        self.read_leftovers(list(self.unknown))
        heading = next((ARROWS[name] for name in self.roles["start"] if name in ARROWS), Heading.EAST)
        goals = cells_of(self.having("goal"))
        maze = Maze(self.having("wall"), heading=heading, goals=goals, costs=self.costs())
        return with_start(maze, cells_of(self.having("start")), self.choices)

    def give(self, role: str, *names: str) -> None:
        """A symbol that the table lacks, or that has its role already, is passed over."""
        for name in names:
            if name in self.unknown:
                del self.unknown[name]
                self.roles[role].append(name)

    def having(self, role: str) -> Grid:
        """True at each cell whose symbol has this role."""
        return self.symbols.where(*self.roles[role])

    def repeated(self) -> list[str]:
        """The symbols without a role that occur more than once."""
        return [name for name, count in self.unknown.items() if count > 1]

    def guess_marker(self, role: str, name: str) -> None:
        self.give(role, name)
        self.warn(marker_note(role, name))

    def follow_choices(self) -> None:
        for name, role in self.chosen.named.items():
            # A table's numbers are in their shortest spelling, so the user's "1.0" is its "1".
            self.give(role, name if name in self.unknown else number(name) or name)
        if self.chosen.only_wall is not None:
            self.settle_wall(number(self.chosen.only_wall) or self.chosen.only_wall)
        # If the user made a lone 2 the start, a lone 3 is the goal, and the other way round.
        markers = self.roles["start"] + self.roles["goal"]
        has_lone_pair = self.symbols.counts.get("2") == self.unknown.get("3") == 1
        if self.chosen.lone_three and self.symbols.numeric and markers == ["2"] and has_lone_pair:
            self.give(self.chosen.lone_three, "3")

    def settle_wall(self, wall: str) -> None:
        """Check the user's wall, which has its role already. If it is 0 or 1, the other is floor."""
        may_be_all_floor = wall in _BINARY and self.unknown.keys().isdisjoint(WALLS)
        if wall not in self.symbols.counts and not may_be_all_floor:
            raise MazeError(Message("The maze has no {symbol} to read as wall.", symbol=repr(wall)))
        if wall in _BINARY:
            self.give("floor", "1" if wall == "0" else "0")
        self.wall_is_settled = True

    def follow_text(self) -> None:
        """Take the roles that the file states. On 0 and 1 it is followed only if the user named neither."""
        user_named_a_digit = any(name in self.roles[role] for name in _BINARY for role in ROLES)
        for name, count in list(self.unknown.items()):
            role = self.hints.roles.get(name) or role_of_word(name)
            if role is None or (name in _BINARY and user_named_a_digit):
                continue
            if role == "wall" and self.wall_is_settled:
                continue
            if role == "start" and (count > 1 or self.roles["start"]):
                continue
            self.give(role, name)

    def has_two_and_three(self) -> bool:
        unmarked = not (self.roles["start"] or self.roles["goal"])
        return self.symbols.numeric and unmarked and self.unknown.get("2") == self.unknown.get("3") == 1

    def find_markers(self) -> None:
        """A marker must occur once, since a letter that repeats may be E for empty or B for block.

        Only G may repeat, for a maze with several goals.
        """
        if self.star_is_the_only_wall():
            self.give("wall", "*")
        if not self.roles["goal"]:  # Beside another goal, a G may be gold or a ghost.
            self.give("goal", "G", "g")
        for role, names in (("start", _STARTS), ("goal", _GOALS)):
            name = next((name for name in names if self.unknown.get(name) == 1), None)
            if name and not self.roles[role]:
                if name in _DOUBTFUL_MARKERS:
                    self.guess_marker(role, name)
                self.give(role, name)
        if self.has_two_and_three():
            self.guess_marker("start", "2")
            self.guess_marker("goal", "3")

    def star_is_the_only_wall(self) -> bool:
        """A lone star is usually the goal, but not where nothing else could be wall."""
        other_walls = (self.unknown.keys() & {*WALLS, "1"}) - {"*"}
        return self.unknown.get("*") == 1 and not self.roles["wall"] and not other_walls

    def read_numbers(self) -> None:
        if "0" not in self.symbols.counts and " " in self.unknown:
            self.give("floor", " ")
            self.warn(Message("Empty cells were read as floor."))
        has_binary_wall = any(name in _BINARY for name in self.roles["wall"])
        if not self.wall_is_settled and not has_binary_wall:
            wall = self.number_for_wall()
            if wall is not None:
                self.give("wall", wall)
        self.give("floor", "1" if "0" in self.roles["wall"] else "0")

    def number_for_wall(self) -> str | None:
        """Which of 0 and 1 is wall, or None if neither is. It may be one that the table lacks."""
        if any(self.hints.roles.get(name) == "wall" for name in self.roles["wall"]):
            return None  # The text names another wall, so a 1 is something else.
        if "0" in self.unknown and "1" in self.unknown:
            self.ask_if_other_numbers_could_be_wall()
            return self.zero_or_one()
        if self.roles["wall"]:
            return None
        if "0" in self.unknown and "1" in self.roles["floor"] + self.roles["cost"]:
            return "0"
        self.ask_unless_one_is_wall()
        return "1"

    def ask_if_other_numbers_could_be_wall(self) -> None:
        """Beside 0 and 1, a number that repeats could be the wall. A 2 has a question of its own."""
        rivals = [name for name in self.repeated() if number(name) not in (None, "0", "1", "2")]
        if rivals and not self.chosen.others:
            numbers = [name for name in self.unknown if number(name)]
            raise ask_wall(self.by_border(numbers), self.choices)

    def ask_unless_one_is_wall(self) -> None:
        """In a table that lacks 0 or 1, the 1 is wall only if it has no rival and leaves some floor."""
        rivals = [name for name in self.repeated() if name not in _BINARY]
        if any(map(number, rivals)) or (rivals and "1" not in self.unknown):
            raise ask_wall(self.by_border(list(self.unknown)), self.choices)
        if self.unknown.keys() == {"1"} and not self.has_floor():
            raise ask_wall(["0", "1"], self.choices)

    def has_floor(self) -> bool:
        return bool(self.roles["floor"] or self.roles["cost"])

    def zero_or_one(self) -> str:
        wall = zeros_and_ones.clear_wall(*self.evidence())
        if wall is None:  # A stray cell may be all that spoils the shape, so it is asked about first.
            self.read_leftovers([name for name in self.unknown if name not in _BINARY])
            wall = zeros_and_ones.clear_wall(*self.evidence())
        if wall is None:
            likelier = zeros_and_ones.likelier_wall(*self.evidence())
            raise ask_wall(["0", "1"] if likelier == "0" else ["1", "0"], self.choices)
        if wall == "0":
            self.warn(Message("0 was read as wall, since the border is zeros and the ones connect."))
        return wall

    def evidence(self) -> tuple[Grid, Grid, list[Ends], Ends | None]:
        """The walls if 1 is wall and if 0 is, the markers that the text states, and those in the table."""
        ones = self.symbols.where("1", *self.roles["wall"])
        zeros = self.symbols.where("0", *self.roles["wall"])
        starts = cells_of(self.having("start"))
        goals = cells_of(self.having("goal"))
        marked = (starts[0], goals[0]) if starts and goals else None
        return ones, zeros, self.hints.ends_within(ones.shape), marked

    def read_characters(self) -> None:
        if self.roles["wall"] and not self.wall_is_settled:
            self.give("wall", *_SURE_WALLS)
        elif not self.wall_is_settled:
            self.give("wall", *self.characters_for_wall())
        usual = [name for name in self.unknown if name in _FLOORS]
        if self.lacks("start") or self.lacks("goal"):  # A lone O or + among other floor may be the marker.
            usual = usual[:1] + [name for name in usual[1:] if self.unknown[name] > 1 or name == " "]
        self.give("floor", *usual)
        if len(usual) > 1:
            self.warn(Message("{symbols} were all read as floor.", symbols=listed(usual)))

    def characters_for_wall(self) -> list[str]:
        walls = self.usual_walls() or self.walls_drawn_as_lines()
        if walls or self.is_open_field():
            return walls
        if not self.may_be_a_maze():
            raise MazeError(NO_MAZE)
        repeated = self.repeated()
        candidates = self.by_border(repeated if len(repeated) > 1 else list(self.unknown))
        candidates.sort(key=lambda name: name == " ")  # A space is the least likely wall.
        raise ask_wall(candidates, self.choices)

    def usual_walls(self) -> list[str]:
        """The character that is commonly wall. It is asked about if it has a rival."""
        present = [name for name in self.unknown if name in WALLS]
        # A lone X or * is likelier to be a marker, unless nothing else could be wall.
        walls = [name for name in present if name in _SURE_WALLS or self.unknown[name] > 1] or present
        if len(walls) > 1 and set(walls) != {"x", "X"}:
            raise ask_wall(self.by_border(walls), self.choices)
        frames = self.floors_that_frame_the_maze()
        if walls and frames:
            raise ask_wall(frames + walls, self.choices)
        return walls

    def floors_that_frame_the_maze(self) -> list[str]:
        """Characters that are usually floor, but that here run round other floor, as walls of + do."""
        floors = [name for name in self.unknown if name in _FLOORS]
        if len(floors) < 2:
            return []
        return [name for name in floors if name not in " ." and is_frame(self.symbols.where(name))]

    def walls_drawn_as_lines(self) -> list[str]:
        if not self.unknown.keys() >= {"-", "|"} or "_" in self.unknown:
            return []
        walls = [name for name in "+-|" if name in self.unknown]
        self.warn(Message("Each of {symbols} was read as a block of wall.", symbols=listed(walls)))
        return walls

    def is_open_field(self) -> bool:
        """Whether all that is left is plainly floor, so that the maze needs no wall."""
        if self.unknown.keys() == {"."} or self.symbols.counts.keys() <= {"S", "G"}:
            return True
        return bool(self.chosen.listed) and self.unknown.keys() <= set(_FLOORS)

    def may_be_a_maze(self) -> bool:
        """Whether text with no usual wall is enough like a maze to be worth a question."""
        if not self.unknown:
            return False
        if self.choices.split or self.chosen.listed:  # The user takes it for one.
            return True
        has_an_inside = min(self.symbols.codes.shape) > 2
        has_a_pattern = any(name != " " for name in self.repeated())
        return has_an_inside and has_a_pattern and "|" not in self.unknown

    def read_leftovers(self, names: list[str]) -> None:
        """Settle symbols that no rule explains. Beside a wall that the user chose, a last one is floor."""
        if self.chosen.others:
            self.give(self.chosen.others, *names)
        elif (
            len(self.unknown) == 1 and self.roles["wall"] and not self.has_floor() and self.wall_was_chosen()
        ):
            self.give("floor", *names)
        elif "2" in names and self.symbols.numeric:
            raise self.ask_about_two()
        elif names:
            raise self.ask_about(names)

    def wall_was_chosen(self) -> bool:
        return self.wall_is_settled or "wall" in self.chosen.listed.values()

    def by_border(self, names: list[str]) -> list[str]:
        """The symbols in order of how much of the border they take, as the likeliest wall takes most."""
        return sorted(names, key=self.symbols.border_share, reverse=True)

    def ask_about_two(self) -> Ambiguous:
        markers = {"goal": Message("2 is a goal")}
        if self.unknown["2"] == 1 and not self.roles["start"]:
            markers["start"] = Message("2 is the start")
        terrain = {"floor": Message("2 is floor"), "wall": Message("2 is wall")}
        labels = markers | terrain if self.unknown["2"] == 1 else terrain | markers
        return ask(Message("What does 2 mean?"), self.choices, "two", labels)

    def ask_about(self, names: list[str]) -> Ambiguous:
        where = self.symbols.where(*names)
        question = ask_about_symbols(
            {name: self.unknown[name] for name in names},
            divmod(int(where.argmax()), where.shape[1]),
            [role for role in MARKERS if self.lacks(role)],
            self.choices,
        )
        if where[1:-1].any():
            return question
        # They may be a heading or a last line of something else.
        return Ambiguous(question.question, question.answers, f"{question.options} / --lines FIRST-LAST")

    def lacks(self, role: str) -> bool:
        """Whether neither a symbol nor the text around the table places this marker."""
        return not self.roles[role] and role not in self.hints.places

    def costs(self) -> Costs | None:
        if not self.roles["cost"]:
            return None
        costs = np.ones(self.symbols.codes.shape, np.uint8)
        for name in self.roles["cost"]:
            if name not in _COSTS:
                raise MazeError(Message("A cost is a whole number from 1 to 9."))
            costs[self.symbols.where(name)] = int(name)
        return costs

    def uses(self) -> list[SymbolUse]:
        roles = {name: role for role, names in self.roles.items() for name in names}
        commonest = list(self.symbols.counts.items())[:_MOST_SYMBOLS]
        return [SymbolUse(name, count, roles.get(name)) for name, count in commonest]


def interpret(symbols: Symbols, source: Source, hints: TextHints | None = None) -> Reading:
    """The maze that a table of symbols shows, and the warnings about how it was read.

    The roles are noted in `source.survey` for the import screen, even if a question is raised.
    """
    legend = _Legend(symbols, source.choices, hints or TextHints())
    try:
        maze = legend.maze()
    finally:
        source.survey.symbols = legend.uses()
    roles_from_user = {role for name, role in legend.chosen.listed.items() if name in legend.roles[role]}
    maze, assumed = place_markers(maze, legend.hints, source.choices, roles_from_user)
    return maze, legend.warnings + assumed
