"""Puts together all that is known of one run of a program: its world, its verdict and its mistakes."""

from __future__ import annotations

from typing import NamedTuple

import numpy as np

from mazegui.core.findings import Findings, Guesses, Origins, Rightness
from mazegui.core.geometry import Cell
from mazegui.core.limits import MAX_SIDE
from mazegui.core.outcome import Ending, Outcome
from mazegui.i18n import Message, sentences
from mazegui.programs.watching.facts.log import FactLog
from mazegui.programs.watching.verdict import mistakes
from mazegui.programs.watching.verdict.judgement import Judgement, unjudged
from mazegui.programs.watching.verdict.mistakes import Slip
from mazegui.programs.watching.verdict.routes import Route
from mazegui.programs.watching.verdict.several import Judged, deciding, is_same_maze, judge_each, overall
from mazegui.programs.watching.world import own_rules
from mazegui.programs.watching.world.given import Given
from mazegui.programs.watching.world.searches import Search
from mazegui.programs.watching.world.survey import Survey
from mazegui.programs.watching.world.tables import MISSING, Symbols, Table
from mazegui.programs.watching.world.tracks import Track
from mazegui.programs.watching.world.walls import Walls, guessed_walls, stated_walls
from mazegui.programs.watching.world.world import World

# These errors come from what the program was given or not given, and say nothing of its search.
_NOT_ITS_FAULT = (
    "EOFError",
    "FileNotFoundError",
    "ModuleNotFoundError",
    "ImportError",
    "SystemExit",
    "MemoryError",
)
_NO_ONE_START = (own_rules.HIDDEN_START, own_rules.SEVERAL_STARTS, own_rules.LOST_TRACK)
_DEAREST_TERRAIN = 9
_MOST_TABLE_CHOICES = 24


class Understanding(NamedTuple):
    findings: Findings  # The timeline adds `variables`, `robot` and `heading`.
    ending: Ending
    mistakes: list[Slip]
    tables: list[Table]
    tracks: list[Track]  # Some of these hold numbers that are no cells.
    maze: Table | None = None
    size: tuple[int, int] = (0, 0)
    worlds: tuple[World, ...] = ()  # These are the searches of that maze, in order. Each is a chapter.
    span: range = range(0)  # The facts in this span concern that maze.
    was_built: bool = False  # The program carved the maze before the span.


def understand(log: FactLog, ending: Ending, guesses: Guesses, given: Given | None = None) -> Understanding:
    """With a `given` maze nothing is judged here, because our own robot walks the answer."""
    survey = Survey(log, guesses, given)
    worlds = survey.worlds()
    if given:
        return _of_given(survey, worlds, ending, given)
    if not worlds:
        return _with_no_search(survey, ending, guesses)
    judged = judge_each(survey, worlds, guesses)
    shown = deciding(judged)
    world = shown.world
    on_its_maze = tuple(each for each in worlds if is_same_maze(each, world))
    slips, ending = _with_mistakes(
        survey, world.symbols.size, [each.search for each in on_its_maze], ending, world
    )
    findings = _with_verdict(_findings_of(survey, shown), overall(shown, judged), ending, log)
    if guesses.swapped is not None:
        findings = findings._replace(swapped=guesses.swapped)
    tracks = [track.transposed() for track in survey.tracks] if shown.is_transposed else survey.tracks
    first = max(on_its_maze[0].period.start, min(survey.built_until, on_its_maze[0].search.span.start))
    span = range(first, on_its_maze[-1].period.stop)
    was_built = 0 < survey.built_until <= on_its_maze[0].search.span.start
    size = world.symbols.size
    return Understanding(
        findings, ending, slips, survey.tables, tracks, world.table, size, on_its_maze, span, was_built
    )


def _with_verdict(findings: Findings, judgement: Judgement, ending: Ending, log: FactLog) -> Findings:
    """Its own error or a proven loop is wrong, whatever it answered before."""
    is_own_error = ending.outcome is Outcome.ERROR and log.failure not in (None, *_NOT_ITS_FAULT)
    if is_own_error or ending.outcome in (Outcome.LOOPING, Outcome.STUCK):
        return findings._replace(verdict=Rightness.WRONG)
    is_cut_short = ending.outcome is not Outcome.FINISHED
    if is_cut_short and (judgement.verdict is not Rightness.RIGHT or ending.outcome is not Outcome.ERROR):
        return findings._replace(route_fault=None, fault_at=None)
    return findings._replace(verdict=judgement.verdict, reason=judgement.reason, question=judgement.question)


def _drawn(survey: Survey, table: Table, symbols: Symbols, walls: Walls) -> Findings:
    solid = symbols.where(walls.solid | {MISSING})
    choices = [each for each in survey.tables[:_MOST_TABLE_CHOICES] if min(each.recorded(0).symbols.size) > 1]
    return Findings(
        origins=Origins(table=table.line),
        table=table.name,
        tables=tuple(dict.fromkeys([*(each.name for each in choices), table.name])),
        rows=symbols.rows(),
        values=tuple(symbol for symbol, _count in symbols.counts.most_common()),
        walls=tuple(symbol for symbol, _count in symbols.counts.most_common() if symbol in walls.solid),
        grid=tuple(row.tobytes().decode() for row in np.where(solid, b"#", b".")),
        walls_are_known=walls.are_known,
    )


def _findings_of(survey: Survey, shown: Judged) -> Findings:
    world = shown.world
    judgement = shown.judgement
    found = _drawn(survey, world.table, world.symbols, world.walls)
    route = judgement.route
    starts, goals = _markers(found, world, route)
    seeded_at = survey.log.site_at(int(world.search.entries.times[0])).line
    tested_at = world.goal.line if world.goal else None
    lines = (tested_at, seeded_at) if world.goes_backwards else (seeded_at, tested_at)
    trusts_goal = world.goal and (world.goal.is_sure or judgement.answer)
    found = found._replace(
        origins=Origins(world.table.line, *lines),
        walls_are_known=_are_walls_known(world),
        costs=_terrain(world),
        directions=world.directions,
        shortest_moves=world.shortest_moves if trusts_goal else None,
        swapped=world.search.swapped,
        start=starts[0] if starts else None,
        goals=tuple(goal for goal in goals if goal not in starts),
        answer=judgement.answer,
        answers=shown.sources,
    )
    return _with_route(found, route, shown) if route else found


def _with_route(found: Findings, route: Route, shown: Judged) -> Findings:
    world = shown.world
    judgement = shown.judgement
    cells = route.cells[::-1] if world.goes_backwards and not route.fault else route.cells
    fault = route.fault if judgement.verdict is Rightness.WRONG else None
    return found._replace(
        route=tuple(cells),
        route_moves=len(cells) - 1,
        route_fault=fault.message if fault else None,
        fault_at=fault.at if fault else None,
    )


def _markers(found: Findings, world: World, route: Route | None) -> tuple[list[Cell], list[Cell]]:
    """The start, if it is known, and the goals. A search that jumps may not show the order of a pair."""
    goals = _on_floor(found, route.cells[-1:] if route and route.arrives else list(world.goals))
    if world.own_rules is own_rules.JUMPS or (world.goal and world.goal.is_either):
        goals = []
    origin = [] if world.own_rules in _NO_ONE_START else _on_floor(found, [world.origin])
    return (goals[:1], origin) if world.goes_backwards else (origin, goals)


def _are_walls_known(world: World) -> bool:
    """Where no wall was met, a symbol that the search never saw may be one."""
    walls = world.walls
    unexplained = walls.doubtful - {world.symbols.at(cell) for cell in (world.origin, *world.goals)}
    if not walls.solid and unexplained:
        return False
    return walls.are_known and not (world.own_rules and len(walls.solid) != 1)


def _on_floor(found: Findings, cells: list[Cell]) -> list[Cell]:
    rows = dict(enumerate(found.grid))
    return [(row, col) for row, col in cells if col >= 0 and rows.get(row, "")[col : col + 1] == "."]


def _terrain(world: World) -> bytes:
    """The cost of each cell, if they are all whole numbers that our terrain can show."""
    measure = world.measure
    if not (measure and measure.depends_on_cells and measure.symbols.size == world.symbols.size):
        return b""
    costs = np.ones(world.symbols.size)
    for symbol in measure.symbols.counts:
        cost = measure.cost_of(measure.symbols.cells_with(symbol)[0], False)
        costs[measure.symbols.where({symbol}) & world.narrow.floor] = 1 if np.isnan(cost) else cost
    can_be_shown = ((costs >= 1) & (costs <= _DEAREST_TERRAIN) & (costs % 1 == 0)).all()
    return costs.astype(np.uint8).tobytes() if can_be_shown else b""


def _with_mistakes(
    survey: Survey, size: tuple[int, int], searches: list[Search], ending: Ending, world: World | None = None
) -> tuple[list[Slip], Ending]:
    """A mistake that ended the program is named in its ending too."""
    log = survey.log
    same_size = [table for table in survey.tables if _has_room_for(table, size)]
    fatal = _fatal_slips(log, size, searches)
    has_own_rules = bool(world and world.own_rules)
    wasteful = (
        [] if has_own_rules else [slip for search in searches for slip in mistakes.revisits(search, size)]
    )
    slips = [*mistakes.wraps(log, same_size, size), *wasteful, *fatal]
    never_ended = ending.outcome in (Outcome.LIMIT, Outcome.LOOPING) or log.failure == "MemoryError"
    causes = fatal or (wasteful if never_ended else [])
    if causes:
        # The usual advice, to raise the limit, is wrong for calls that are seen to go round.
        too_deep = Message("RecursionError: the calls went too deep.")
        opening = too_deep if log.failure == "RecursionError" else ending.message
        ending = ending._replace(message=sentences(opening, causes[-1].text))
    return sorted(slips, key=lambda slip: slip.time), ending


def _fatal_slips(log: FactLog, size: tuple[int, int], searches: list[Search]) -> list[Slip]:
    if log.failure in ("IndexError", "KeyError"):
        return list(mistakes.past_the_edge(log, size))
    if log.failure == "RecursionError":
        return [slip for search in searches for slip in mistakes.runaway(log, search)][-1:]
    return []


def _has_room_for(table: Table, size: tuple[int, int]) -> bool:
    """A second table may have a spare row and column, or a frame."""
    height, width = table.recorded(0).size
    return height >= size[0] and width >= size[1]


def _with_no_search(survey: Survey, ending: Ending, guesses: Guesses) -> Understanding:
    """A table that could be a maze is shown as it stood at the end. No start, goal or route is made up."""
    log = survey.log
    table = survey.likeliest_maze()
    symbols = table.symbols_at(log.length) if table else None
    if not (table and symbols and symbols.codes.size):
        findings = _with_verdict(Findings(), unjudged(_why_no_maze(survey)), ending, log)
        return Understanding(findings, ending, [], survey.tables, [])
    walls = guessed_walls(symbols) if guesses.walls is None else stated_walls(symbols, guesses.walls)
    slips, ending = _with_mistakes(survey, symbols.size, [], ending)
    judgement = unjudged(Message("No search of {name} was found.", name=table.name))
    findings = _with_verdict(_drawn(survey, table, symbols, walls), judgement, ending, log)
    span = range(log.length)
    return Understanding(findings, ending, slips, survey.tables, survey.tracks, table, symbols.size, (), span)


def _why_no_maze(survey: Survey) -> Message:
    for table in survey.tables[:_MOST_TABLE_CHOICES]:
        recorded = table.recorded(0)
        if recorded.size != recorded.symbols.size:
            return Message(
                "{name} has {rows:,} x {cols:,} cells, which is too large to show: "
                "the limit is {most:,} a side.",
                name=table.name,
                rows=recorded.size[0],
                cols=recorded.size[1],
                most=MAX_SIDE,
            )
    return Message("No maze was found in this program, so only its output is shown.")


def _of_given(survey: Survey, worlds: list[World], ending: Ending, given: Given) -> Understanding:
    table = next(each for each in survey.tables if each.subject == given.subject)
    size = len(given.board.solid) // given.board.width, given.board.width
    slips, ending = _with_mistakes(survey, size, [world.search for world in worlds], ending)
    swapped = bool(worlds and worlds[0].search.swapped)
    findings = Findings(
        table=table.name, walls=("1",), walls_are_known=True, swapped=swapped, start=given.start
    )
    span = range(given.began, survey.log.length)
    return Understanding(
        findings, ending, slips, survey.tables, survey.tracks, table, size, tuple(worlds), span
    )
