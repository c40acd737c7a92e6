"""Putting the start and the goal where the text round a table says, and asking if that is not clear."""

from dataclasses import replace
from itertools import product

from mazegui.core.geometry import Cell, Heading
from mazegui.core.maze import Maze
from mazegui.core.wording.describe import HEADING_WORDS
from mazegui.formats.base import Ambiguous, Choices, PossibleAnswer, Reading
from mazegui.formats.common.default_markers import with_openings
from mazegui.formats.common.text_hints import StatedCell, TextHints
from mazegui.i18n import Message, sentences

Cells = dict[str, tuple[Cell, ...]]  # for "start", "goal" or both. One that is left out has no cell.

_MOST_ANSWERS = 6  # More would be hard to choose among.
_MOST_NAMED_GOALS = 3  # in the label of one answer
_NAMES = {"start": Message("the start"), "goal": Message("the goal")}


def _label(role: str, cells: tuple[Cell, ...]) -> Message:
    if not cells:
        return Message("No start.") if role == "start" else Message("No goal.")
    if role == "start":
        return Message("Start at {cell}.", cell=cells[0])
    listed = ", ".join(map(str, cells[:_MOST_NAMED_GOALS]))
    if len(cells) > _MOST_NAMED_GOALS:
        listed += "…"
    return Message("Goal at {cell}.", cell=listed)


def ask_where(question: Message, readings: list[Cells], choices: Choices) -> Ambiguous:
    """The likeliest reading comes first."""
    answers: dict[str, PossibleAnswer] = {}
    for reading in readings:
        answered = choices
        labels = []
        options = []
        for role, cells in reading.items():
            if role == "start":
                answered = replace(answered, start=cells[0] if cells else ())
            else:
                answered = replace(answered, goal=cells)
            labels.append(_label(role, cells))
            options += [f"--{role} {row},{col}" for row, col in cells[:_MOST_ANSWERS]] or [f"--{role} none"]
        label = sentences(*labels) if len(labels) > 1 else labels[0]
        answers.setdefault(" ".join(options), PossibleAnswer(label, answered))
    ways = [*list(answers)[:_MOST_ANSWERS], " ".join(f"--{role} ROW,COL" for role in readings[0])]
    return Ambiguous(question, tuple(answers.values())[:_MOST_ANSWERS], " / ".join(ways))


def with_start(maze: Maze, marked: tuple[Cell, ...], choices: Choices) -> Maze:
    """Put the start on the cell that is marked for it. Of two marks alike, one may be the goal."""
    if len(marked) <= 1:
        return maze.but(start=marked[0]) if marked else maze
    if choices.start is not None:
        return maze.but(start=choices.start or None)
    readings: list[Cells] = [{"start": (cell,)} for cell in marked[:_MOST_ANSWERS]]
    if len(marked) == 2 and not maze.goals and choices.goal is None:
        readings = [{"start": (start,), "goal": (goal,)} for start, goal in (marked, marked[::-1])]
    raise ask_where(Message("Several cells have the same mark. Which is the start?"), readings, choices)


def _own(maze: Maze, role: str) -> tuple[Cell, ...]:
    """What the table itself marks."""
    if role == "goal":
        return tuple(maze.goals)
    return () if maze.start is None else (maze.start,)


def _is_floor(maze: Maze, reading: Cells) -> bool:
    return not any(maze.is_wall(cell) for cells in reading.values() for cell in cells)


def _readings(places: dict[str, StatedCell]) -> list[Cells]:
    """Each way to take the numbers, the likeliest first."""
    readings: list[Cells] = []
    for cells in product(*(place.cells[:_MOST_ANSWERS] for place in places.values())):
        for turn in (False, True):
            reading: Cells = {
                role: ((col, row) if turn and not place.is_sure else (row, col),)
                for (role, place), (row, col) in zip(places.items(), cells, strict=True)
            }
            if reading not in readings:
                readings.append(reading)
    return readings


def _counted_from_one(reading: Cells) -> Cells:
    return {role: tuple((row - 1, col - 1) for row, col in cells) for role, cells in reading.items()}


def _misplaced(maze: Maze, role: str, cell: Cell) -> Message:
    if maze.contains(cell):
        return Message("The text puts {marker} at {cell}, which is a wall.", marker=_NAMES[role], cell=cell)
    return Message(
        "The text puts {marker} at {cell}, which is outside the maze.", marker=_NAMES[role], cell=cell
    )


def _names(places: dict[str, StatedCell]) -> str:
    return " / ".join(place.name for place in places.values())


class _Settling:
    """Finds the one reading of the stated places that fits the maze, or asks."""

    def __init__(self, maze: Maze, places: dict[str, StatedCell], choices: Choices) -> None:
        self.maze = maze
        self.places = places
        self.choices = choices
        self.own = {role: _own(maze, role) for role in places}
        self.readings = _readings(places)
        inside = [each for each in self.readings if all(maze.contains(cells[0]) for cells in each.values())]
        self.likeliest = (inside or self.readings)[0]
        self.fitting = [each for each in self.readings if _is_floor(maze, each)]
        self.from_one = [each for each in map(_counted_from_one, self.readings) if _is_floor(maze, each)]

    def cells(self) -> Cells:
        if self.text_agrees_with_table():
            return self.own
        self.ask_if_table_differs()
        self.ask_if_guessed()
        self.ask_if_in_a_wall()
        self.ask_if_several_fit()
        return self.likeliest

    def text_agrees_with_table(self) -> bool:
        return self.own in self.readings or (all(self.own.values()) and self.own in self.from_one)

    def ask_if_table_differs(self) -> None:
        if any(self.own[role] not in ((), cells) for role, cells in self.likeliest.items()):
            question = Message("The text and the table place the markers differently. Which is right?")
            raise ask_where(question, [*self.fitting, self.own], self.choices)

    def ask_if_guessed(self) -> None:
        guessed = {role: place for role, place in self.places.items() if place.is_guess}
        if not guessed:
            return
        question = Message("Do the numbers in {names} place the start or the goal?", names=_names(guessed))
        without_guesses = {role: () if role in guessed else cells for role, cells in self.likeliest.items()}
        if not _is_floor(self.maze, without_guesses):
            without_guesses = self.own
        raise ask_where(question, [*self.fitting, *self.from_one, without_guesses], self.choices)

    def ask_if_in_a_wall(self) -> None:
        walled = [role for role, (cell,) in self.likeliest.items() if self.maze.is_wall(cell)]
        if not walled:
            return
        question = _misplaced(self.maze, walled[0], self.likeliest[walled[0]][0])
        without_those = {role: () if role in walled else cells for role, cells in self.likeliest.items()}
        raise ask_where(question, [*self.fitting, without_those, *self.from_one], self.choices)

    def ask_if_several_fit(self) -> None:
        for place in self.places.values():
            if len(place.cells) > 1:
                question = Message("{name} is set more than once. Which is meant?", name=place.name)
                raise ask_where(question, [*self.fitting, self.own], self.choices)
        if len(self.fitting) > 1:
            question = Message("The text does not say whether its pairs are (row, col) or (col, row).")
            raise ask_where(question, self.fitting, self.choices)


def _bare_pairs(maze: Maze, pairs: list[Cell], choices: Choices) -> Cells:
    """Two lines of two numbers, besides the size, may be the start and the goal."""
    sizes = [at for at, pair in enumerate(pairs) if sorted(pair) == sorted(maze.grid.shape)]
    pairs = [pair for at, pair in enumerate(pairs) if at not in sizes[:1]]
    if len(pairs) != 2 or maze.markers:
        return {}
    places = {role: StatedCell(role, [pair], is_sure=False) for role, pair in zip(_NAMES, pairs, strict=True)}
    readings = _readings(places)
    fitting = [each for each in [*readings, *map(_counted_from_one, readings)] if _is_floor(maze, each)]
    if len(fitting) == 1 and fitting[0] in readings:
        return fitting[0]
    question = Message("Are {first} and {second} the start and the goal?", first=pairs[0], second=pairs[1])
    raise ask_where(question, [*fitting, {"start": (), "goal": ()}], choices)


def _ask_about_formula(maze: Maze, role: str, statement: str, choices: Choices) -> Ambiguous:
    question = Message(
        "The text sets {marker}, but not as a plain row and column: {statement}. Where is it?",
        marker=_NAMES[role],
        statement=repr(statement),
    )
    readings: list[Cells] = [{role: ()}]
    last_corner = (maze.rows - 1, maze.cols - 1)
    if statement.replace(" ", "").count("-1") == 2 and not maze.is_wall(last_corner):  # as in (n - 1, m - 1)
        readings.insert(0, {role: (last_corner,)})
    return ask_where(question, readings, choices)


def _heading(maze: Maze, turns: list[int], choices: Choices) -> Heading:
    if choices.heading is not None or not turns:
        return maze.heading
    if len(set(turns)) == 1 and 0 <= turns[0] < len(Heading):
        return Heading(turns[0])
    headings = dict.fromkeys([Heading(turns[0] % len(Heading)), *Heading])
    raise Ambiguous(
        Message("current_direction is not set to just one number from 0 to 3. What is the heading?"),
        tuple(PossibleAnswer(HEADING_WORDS[each], replace(choices, heading=each)) for each in headings),
        f"--heading {' | '.join(map(str, headings))}",
    )


def ask_if_stated(maze: Maze, hints: TextHints, choices: Choices, drawn: set[str]) -> None:
    """In a drawing of thin walls, stated numbers may count rooms or characters, so they are asked about.

    `drawn` has the markers that the drawing has itself.
    """
    given = {"start": choices.start, "goal": choices.goal}
    roles = [role for role in _NAMES if given[role] is None and role not in drawn]
    places = {role: hints.places[role] for role in roles if role in hints.places}
    if places:
        question = Message(
            "The text round the drawing sets {names}. Which cell is meant?", names=_names(places)
        )
        fitting = [each for each in _readings(places) if _is_floor(maze, each)]
        raise ask_where(question, [*fitting, dict.fromkeys(places, ())], choices)
    for role in roles:
        if role in hints.formulas:
            raise _ask_about_formula(maze, role, hints.formulas[role], choices)


def _stated_cells(maze: Maze, hints: TextHints, choices: Choices, open_roles: list[str]) -> Cells:
    """Where the text puts the markers that the user has left open."""
    places = {role: hints.places[role] for role in open_roles if role in hints.places}
    places = {role: place for role, place in places.items() if not (place.is_guess and _own(maze, role))}
    if places:
        return _Settling(maze, places, choices).cells()
    if len(open_roles) == len(_NAMES):
        return _bare_pairs(maze, hints.pairs, choices)
    return {}


def _ask_about_formulas(maze: Maze, hints: TextHints, choices: Choices, open_roles: list[str]) -> None:
    for role in open_roles:
        if role in hints.formulas and not _own(maze, role):
            raise _ask_about_formula(maze, role, hints.formulas[role], choices)


def place_markers(maze: Maze, hints: TextHints, choices: Choices, by_symbol: set[str]) -> Reading:
    """`by_symbol` has the roles that the user gave to a symbol. The text does not move those markers."""
    given = {"start": choices.start is not None, "goal": choices.goal is not None}
    open_roles = [role for role in _NAMES if not given[role] and role not in by_symbol]
    cells = _stated_cells(maze, hints, choices, open_roles)
    _ask_about_formulas(maze, hints, choices, open_roles)
    start = cells["start"][0] if cells.get("start") else maze.start
    goals = cells.get("goal") or maze.goals
    heading = _heading(maze, hints.turns, choices)
    if (start, goals, heading) != (maze.start, maze.goals, maze.heading):
        maze = maze.but(start=start, goals=goals, heading=heading)
    # Openings in the border never stand in for a marker that the text speaks of.
    stated = hints.places.keys() | hints.formulas.keys()
    if "start" in stated or ("goal" in stated and not maze.goals) or all(given.values()):
        return maze, []
    return with_openings(maze)
