"""What watching a program found out: its maze, its variables, its answer and the verdict on that.

A cell here is a place in the program's own table, first index down. Where a program with thin walls means
that index to run across, its cells are given as they are drawn, and its pairs count as `swapped`.
"""

from enum import Enum, auto
from typing import NamedTuple

from mazegui.core.code_lines import CodeLine
from mazegui.core.geometry import Cell
from mazegui.i18n import Message

# A *link* is 1 + the direction of the cell that this one came from, in eighths of a turn from north.
UNLINKED = 9  # In a layer of links, this cell is held but leads to no neighbour.


class Style(Enum):
    """The role of a layer, and so what its marks mean. In each, 0 is a cell that the layer does not hold."""

    # These are the parts of a search. Each always looks the same, whichever program it comes from.
    EXPLORED = auto()
    FRONTIER = auto()  # Of the cells that wait, the one with the lowest mark comes out first.
    ORDER = auto()  # This numbers the cells of a frontier, where 1 is next.
    CAME_FROM = auto()  # The mark is a link.
    COSTS = auto()  # The mark is 1 + a whole number, or stands for the text of any other number.

    # These say only what kind of thing a variable holds. A run can have several of each.
    CELLS = auto()
    PASSING_CELLS = auto()  # Cells come and go, as they do in a queue.
    VALUES = auto()  # The mark stands for a text, which `Run.label` gives.
    LINKS = auto()  # The mark is a link.
    CALL_CHAIN = auto()  # These are the cells on a stack. Each has a link to the one below it.
    POSITION = auto()  # It holds one cell at a time.


class Variable(NamedTuple):
    """One of the program's variables, as a layer on the maze."""

    layer: int  # This is its key in `Run.marks`.
    name: str
    style: Style
    is_part: bool = False  # It shows one more thing about the frontier of that name, such as its order.
    guesses: int | None = None  # With costs, this key in `Run.marks` has a guess to add to each.


class Mistake(NamedTuple):
    step: int
    cell: Cell  # It may lie just outside the maze.
    text: Message


class Guesses(NamedTuple):
    """What the user has settled. All that is None is taken from what the program does."""

    table: str | None = None  # This is one of `Findings.tables`.
    walls: tuple[str, ...] | None = None  # These are some of `Findings.values`.
    swapped: bool | None = None
    start: Cell | None = None
    goal: Cell | None = None
    answer: str | None = None  # This is one of `Findings.answers`, or "" for no answer.


class Rightness(str, Enum):
    """The verdict on a watched program. Each equals its name, as in `verdict == "right"`."""

    RIGHT = "right"
    WRONG = "wrong"
    UNJUDGED = "unjudged"


class Question(NamedTuple):
    """The one guess that stands between a run and its verdict."""

    text: Message  # It can be answered with yes or no.
    guesses: Guesses  # These hold if the answer is yes. They include all that was settled before.


class Origins(NamedTuple):
    """The lines of the program at which the facts first show each part of the maze."""

    table: CodeLine | None = None  # Here the table that was searched was first assigned to a name, or used.
    start: CodeLine | None = None  # Here the search took in its first cell.
    goal: CodeLine | None = None  # Here a cell was compared with the goal.


class Findings(NamedTuple):
    verdict: Rightness = Rightness.UNJUDGED
    reason: Message | None = None  # This says what was checked, or why nothing could be.
    question: Question | None = None
    origins: Origins = Origins()
    table: str | None = None  # This names the table that was taken as the maze.
    tables: tuple[str, ...] = ()  # Any of these could be.
    rows: tuple[tuple[str, ...], ...] = ()  # These are its values when the search began, as `str` gives them.
    values: tuple[str, ...] = ()  # The commonest comes first.
    walls: tuple[str, ...] = ()
    grid: tuple[str, ...] = ()  # In these rows, "#" is wall and "." is floor.
    walls_are_known: bool = False  # If not, `walls` and `grid` are only a guess to draw on.
    costs: bytes = b""  # If the search pays by the cell, this has each cell's cost from 1 to 9, row by row.
    directions: int | None = None  # A cell has this many moves.
    shortest_moves: int | None = None  # This is under the program's own moves, if they are known.
    swapped: bool = False  # The program's pairs are (second index, first index), as with (x, y).
    start: Cell | None = None
    goals: tuple[Cell, ...] = ()
    robot: Cell | None = None  # A position that the program walks about begins here.
    heading: int = 1
    variables: tuple[Variable, ...] = ()  # They are in the order of drawing.
    answer: str | None = None  # This says where the route was found.
    answers: tuple[str, ...] = ()
    route: tuple[Cell, ...] | None = None
    found_no_way: bool = False  # It gives no route, and says so or hands back nothing. That may be right.
    went_astray: bool = False  # It has no verdict, but a plain sign of a fault, such as going nowhere.
    route_moves: int = 0  # This counts the move onto a goal that the route leaves out.
    route_fault: Message | None = None
    fault_at: int | None = None  # This is the position in the route of its first bad cell.
    best_route: tuple[Cell, ...] = ()  # Under its own moves. It is given only where the program did worse.
    best_is_by_cost: bool = False  # That route is a cheapest one, and may not be a shortest.
    repeats_work: bool = False  # Its search goes on from the same cells again and again.
    # The last search goes round for the last time between these two readings of the program's clock.
    last_round: tuple[int, int] | None = None
    thin: bool = False  # Its walls lie between its cells. Then `grid` is the lattice, and cells are rooms.
    # These int32 steps, and the places whose walls change at them, lead up to `grid`.
    wall_changes: tuple[bytes, bytes] = (b"", b"")
    built_by: int = 0  # A generator is at work until this step. The start and the goals show from then on.
    building_variables: tuple[Variable, ...] = ()  # These are the generator's, and show until `built_by`.
