"""Finds the start and the goal."""

from collections.abc import Iterator
from typing import Any

from mazegui.core.answers.route_checks import distance
from mazegui.core.geometry import Cell
from mazegui.programs.watching.analysis.holders import CellHolder, cell_in, keys_in
from mazegui.programs.watching.analysis.log import Log, between
from mazegui.programs.watching.analysis.table import Candidate
from mazegui.programs.watching.observers.python.facts import HOLD, READ, WRITE

_FIRST_READS = 8


def find_start(log: Log, maze: Candidate, holders: list[CellHolder], span: range) -> Cell | None:
    """The first cell that a variable takes in, among those beside where the program first looks."""
    looks = [log.cell(time) for time in maze.reads if not log.sites[time].written][:_FIRST_READS]
    # A pair that is set once or twice may still be on its way from 1-based input.
    firsts = [(each.is_position and len(each.visits) < 3, *each.visits[0]) for each in holders if each.visits]
    before = range(span.start, min(maze.began, span.stop))
    marks = [(False, t, log.cell(t)) for t in before if log.kinds[t] == WRITE and not log.swept[t]]
    cells = [cell for _few, _time, cell in sorted(firsts + marks[-1:])] + looks
    cells = [cell for cell in cells if maze.value(cell) is not None]
    near = (cell for cell in cells if any(distance(cell, look) <= 1 for look in looks))
    return next(near, cells[0] if cells else None)


def likely_goals(log: Log, maze: Candidate, span: range, swapped: bool) -> Iterator[tuple[Cell, bool]]:
    """Cells that may be the goal, the likeliest first. Each comes with whether it can stand with no route."""
    search = range(span.start, maze.reads[-1] + 1) if maze.is_searched else span
    for site in sorted(log.facts.comparisons, key=lambda site: site.seen[0][0] if site.seen else 0):
        value, half = _constant(site, search), site.other_half and _constant(site.other_half, search)
        if type(value) is int and type(half) is int:
            yield from (((half, value) if order else (value, half), True) for order in (swapped, not swapped))
        elif type(value) is tuple:
            yield from ((cell, True) for cell in _cells_in(value, swapped))
    for row, values in enumerate(maze.rows):
        yield from (((row, col), True) for col, value in enumerate(values) if maze.counts[value] == 1)
    for variable in log.variables:
        times = between(log.times(variable), span)
        if len(times) == 1 and log.kinds[times[0]] == HOLD and not keys_in(log.firsts[times[0]]):
            yield from ((cell, False) for cell in _cells_in(log.firsts[times[0]], swapped))
    # A program may check that its goal is floor before it begins, or end by looking up the distance to it.
    middle = range(maze.reads[2], maze.reads[-1]) if len(maze.reads) > 2 else span
    for times in reversed(log.by_site.values()):
        if len(times) == 1 and log.kinds[times[0]] == READ and times[0] in span and times[0] not in middle:
            row, col = log.cell(times[0])
            yield (row + maze.size[0] * (row < 0), col + maze.size[1] * (col < 0)), times[0] >= middle.stop


def _cells_in(pairs: Any, swapped: bool) -> list[Cell]:
    return [cell for key in keys_in(pairs) or [None] if (cell := cell_in(pairs, key, swapped))]


def _constant(site: Any, span: range) -> Any:
    """The value that one side of a comparison keeps all through the search, if it does."""
    during = [value for time, value in site.seen if time in span]
    before = [value for time, value in site.seen if time < span.start]
    values = during or before[-1:]
    return values[0] if len(values) == 1 else None
