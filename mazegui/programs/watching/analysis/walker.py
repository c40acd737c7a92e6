"""Finds a position that the program walks about, to be drawn as the robot, and its heading."""

from bisect import bisect_left
from itertools import pairwise
from typing import NamedTuple

from mazegui.core.answers.route_checks import distance
from mazegui.core.geometry import Cell, heading_between
from mazegui.programs.watching.analysis.holders import CellHolder
from mazegui.programs.watching.analysis.log import Log, between
from mazegui.programs.watching.observers.python.facts import HOLD, SET, Variable

_MOST_MOVES = 2_000  # This many moves decide which variable is the heading.


class Compass(NamedTuple):
    """The variable in which a program keeps its walker's heading."""

    variable: Variable
    headings: dict[object, int]  # for each of its values
    first: int


def find_walker(holders: list[CellHolder], start: Cell | None, floor: set[Cell]) -> CellHolder | None:
    has_frontier = any(each.loses for each in holders)

    def walks(holder: CellHolder) -> bool:
        cells = [cell for _time, cell in holder.visits]
        moves = [distance(*move) for move in pairwise(cells) if move[0] != move[1]]
        on_floor = sum(cell in floor for cell in cells) >= 0.9 * len(cells) - 1
        # A search's current cell may be used again, to follow the parents back to the start.
        if has_frontier and start and len(cells) > 3 and distance(cells[-1], start) <= 1:
            return False
        return cells[0] == start and on_floor and moves.count(1) >= max(0.9 * len(moves), 1)

    walkers = [each for each in holders if each.is_position and walks(each)]
    return max(walkers, key=lambda each: len(each.visits), default=None)


def value_at(log: Log, time: int) -> object:
    """What a variable that may be a heading was given: a number, a text, or a pair such as (0, 1)."""
    return log.values[time] if log.kinds[time] == SET else log.firsts[time]


def find_compass(log: Log, walker: CellHolder, span: range) -> Compass | None:
    """A heading has one value for each way that the walker moves, and has that value at every such move."""
    moves = [
        (time, heading)
        for (_before, here), (time, cell) in pairwise(walker.visits[:_MOST_MOVES])
        if (heading := heading_between(here, cell)) is not None
    ]
    # On a route with one bend, `row` alone has one value for each way, but it is no heading.
    own_names = {walker.variable.name, *walker.variable.name.split(", ")}
    for variable in log.variables:
        times = [time for time in between(log.times(variable), span) if log.kinds[time] in (SET, HOLD)]
        taken = {value_at(log, time) for time in times[:_MOST_MOVES]}
        if not 2 <= len(taken) <= 4 or times[0] > moves[0][0] or variable.name in own_names:
            continue
        seen = {(value_at(log, times[bisect_left(times, time) - 1]), heading) for time, heading in moves}
        headings = dict(seen)
        if len(seen) == len(headings) == len(set(headings.values())):
            headings = _completed(headings) if taken <= {0, 1, 2, 3} else headings
            return Compass(variable, headings, headings.get(value_at(log, times[0]), moves[0][1]))
    return None


def _completed(headings: dict[object, int]) -> dict[object, int]:
    """The numbers 0 to 3 usually go round the compass, so a way that was never walked can be filled in."""
    for sense in (1, -1):
        for offset in range(4):
            whole: dict[object, int] = {number: (offset + sense * number) % 4 for number in range(4)}
            if headings.items() <= whole.items():
                return whole
    return headings
