"""Drawings of lines on a grid. The lines are the walls, or else the passages."""

from collections import Counter

import numpy as np

from mazegui.core.geometry import Heading, Point, default_heading
from mazegui.core.limits import check_size
from mazegui.core.maze import Grid, Maze
from mazegui.core.routes import distances, shortest_moves
from mazegui.formats.base import Reading, SymbolUse, ask_role
from mazegui.formats.common.default_markers import cells_of, openings, with_openings
from mazegui.formats.common.legend import ARROWS
from mazegui.formats.common.marks import ask_marks, marker_role
from mazegui.formats.common.stated_markers import with_start
from mazegui.formats.common.unknown_symbols import MOST_NAMED
from mazegui.formats.source import Source
from mazegui.i18n import Message

LINES = "lines"  # the symbol that stands for all the lines of a drawing
USED = 0.7  # the share of a grid's lines that bear a wall: all in most mazes, and half if the grid is halved
_FEW_ROOMS = 3  # a side. In so small a maze, one passage may run nearly all round by chance.
_MOST_SURVEYED = 99  # marks that the import screen lists
_MARKERS = dict.fromkeys([*"SsAa", *ARROWS], "start") | dict.fromkeys("GgEeFfBb", "goal")


def count_walls(drawn: Grid) -> int:
    """How many thin walls a lattice has, not counting its posts."""
    return int(drawn[1::2, ::2].sum() + drawn[::2, 1::2].sum())


def _with_posts(drawn: Grid) -> Grid:
    grid = drawn.copy()
    grid[::2, ::2] = True
    return grid


def _are_walls(drawn: Grid) -> bool:
    """Walls go all the way round, but for one way in and one way out that a route joins.

    In a small maze, a passage may well run all round but for one gap.
    """
    grid = _with_posts(drawn)
    gaps = openings(grid)
    if len(gaps) == 2:
        return shortest_moves(Maze(grid, start=gaps[0], goals=gaps[1:])) is not None
    return not gaps or (len(gaps) == 1 and min(grid.shape) > 2 * _FEW_ROOMS + 1)


def _all_joined(drawn: Grid) -> bool:
    """Passages reach every room, while two gaps in the outer wall part the walls."""
    return bool((distances(Maze(~_with_posts(drawn)), [(0, 0)])[::2, ::2] >= 0).all())


def _role_of_lines(drawn: Grid, name: str, source: Source) -> str:
    role = source.choices.roles.of(name)
    if role not in ("wall", "floor"):
        role = "wall" if _are_walls(drawn) else None
    source.survey.symbols = [SymbolUse(name, count_walls(drawn), role)]
    if role is None:
        labels = {"wall": Message("The lines are walls"), "floor": Message("The lines are passages")}
        if _all_joined(drawn):
            labels = dict(reversed(labels.items()))
        question = Message("The lines do not close the maze in. Are they its walls or its passages?")
        raise ask_role(question, source.choices, [name], labels, f"--symbol '{name}=wall' | '{name}=floor'")
    return role


def interpret_lines(margined: Grid, marks: dict[Point, str], source: Source, name: str = LINES) -> Reading:
    """The maze that a drawing of lines shows.

    `margined` is true along the lines, which meet at (odd, odd) points. It has one point of margin all
    round, where a passage may lead out. `marks` has the symbol at each point that bears one.
    """
    drawn = margined[1:-1, 1:-1]
    check_size(len(drawn) // 2, drawn.shape[1] // 2, thin=True)
    if _role_of_lines(drawn, name, source) == "wall":
        grid = _with_posts(drawn)
        marks = {(row - 1, col - 1): symbol for (row, col), symbol in marks.items()}
    else:
        grid = _with_posts(~margined)
        grid[1::2, 1::2] = False
    return _with_marks(grid, marks, source)


def _place(grid: Grid, point: Point) -> Point | None:
    """The floor that a mark stands on. One just outside an opening stands in that opening."""
    row = min(max(point[0], 0), grid.shape[0] - 1)
    col = min(max(point[1], 0), grid.shape[1] - 1)
    is_near = abs(row - point[0]) + abs(col - point[1]) <= 1
    return (row, col) if is_near and not grid[row, col] else None


def _usual_markers(counts: Counter[str]) -> dict[str, str]:
    """The marks that are a start or a goal by convention, where no other mark claims the same role."""
    usual = {}
    for name, count in counts.items():
        role = _MARKERS.get(name) or marker_role(name)
        if role and (count == 1 or name in ("G", "g")):
            usual[name] = role
    claims = Counter(usual.values())
    return {name: role for name, role in usual.items() if claims[role] == 1}


def _roles_of_marks(counts: Counter[str], source: Source) -> dict[str, str]:
    """What the user or a convention says. Any other mark is asked about."""
    chosen = source.choices.roles
    given = chosen.given(counts)
    roles = dict.fromkeys(counts, chosen.others) if chosen.others else {}
    roles |= {name: role for name, role in _usual_markers(counts).items() if role not in given.values()}
    roles |= given
    for name, count in counts.most_common(_MOST_SURVEYED):
        source.survey.symbols.append(SymbolUse(name, count, roles.get(name)))
    unknown = {name: count for name, count in counts.items() if name not in roles}
    if unknown:
        raise ask_marks(unknown, list(roles.values()), source.choices)
    return roles


def _with_marks(grid: Grid, marks: dict[Point, str], source: Source) -> Reading:
    placed = {}
    left_out = set()
    for point, name in sorted(marks.items()):
        place = _place(grid, point)
        if place:
            placed[place] = name
        else:
            left_out.add(name)
    roles = _roles_of_marks(Counter(placed.values()), source)
    markers = {"start": np.zeros_like(grid), "goal": np.zeros_like(grid)}
    heading = None
    for place, name in placed.items():
        role = roles[name]
        if role in markers:
            markers[role][place] = True
            heading = ARROWS.get(name, heading)
        elif role == "wall":
            grid[place] = True
        elif role != "floor":
            left_out.add(name)
    maze, warnings = _marked_maze(grid, markers["start"], markers["goal"], heading, source)
    if left_out:
        shown = ", ".join(map(repr, sorted(left_out)[:MOST_NAMED]))
        warnings.insert(0, Message("These marks were left out: {symbols}.", symbols=shown))
    return maze, warnings


def _marked_maze(grid: Grid, starts: Grid, goals: Grid, heading: Heading | None, source: Source) -> Reading:
    """The walls stay thin, unless a room is filled or a marker stands in the gap of a wall."""
    blocks = Maze(grid, goals=cells_of(goals))
    assumed: list[Message] = []
    if not starts.any():
        blocks, assumed = with_openings(blocks)
    marked = (*blocks.markers, *cells_of(starts))
    has_marker_in_gap = any(row % 2 == 0 or col % 2 == 0 for row, col in marked)
    has_filled_room = grid[1::2, 1::2].any()
    if has_filled_room or has_marker_in_gap:
        blocks = with_start(blocks, cells_of(starts), source.choices)
        return blocks.but(heading=blocks.heading if heading is None else heading), assumed
    if heading is None:
        heading = default_heading(True)
    rooms = Maze(grid, True, None, heading, cells_of(goals[1::2, 1::2]))
    return with_start(rooms, cells_of(starts[1::2, 1::2]), source.choices), []
