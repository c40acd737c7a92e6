"""Finds a program's searches, and for each the cell that it is at, and the cells that it tries from there.

A search has a *driver*: a recursion, a frontier, or else something that takes in the cells that it reaches.
Its *focus* is the cell that it is working from. A *try* is a look at a table, or a cell that enters the
driver, taken together with the focus at that time.
"""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from enum import Enum, auto
from functools import cached_property
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from mazegui.core.geometry import Cell
from mazegui.programs.watching.facts.format import CALL, GAIN, HOLD, LOSE, MEMBER, REFILL, RETURN
from mazegui.programs.watching.facts.log import FactLog, Times, within
from mazegui.programs.watching.world.tables import Table
from mazegui.programs.watching.world.tracks import Track
from mazegui.programs.watching.world.visits import NO_VISITS, Visits, merged

MOST_SEARCHES = 20  # A program that searches more often is measuring something, such as each region's size.
# If this share of a frontier's gains lie beside the cell that it last gave up, that cell is the focus.
_NEARLY_ALL = 0.9
_MOST_FILLINGS = 200  # A collection that is filled anew more often than this is scratch within one search.


class Driver(Enum):
    RECURSION = auto()
    FRONTIER = auto()  # It gives up cells, and takes in their neighbours.
    RECORD = auto()  # A collection or a table takes in the cells that are reached, and gives up none.
    POSITION = auto()


class Focus(NamedTuple):
    visits: Visits  # From each of these times on, the search is at that cell.
    sources: Times  # For each, this is the time of the fact that brought the cell.
    track: Track | None = None
    is_top_of_stack: bool = False


class Tries(NamedTuple):
    at: Visits
    focus: Visits  # For each try, the search was at this cell.

    def where(self, chosen: NDArray[np.bool_]) -> Tries:
        return Tries(self.at[chosen], self.focus[chosen])

    @property
    def distances(self) -> NDArray[np.int64]:
        return self.at.distances(self.focus)


def tries_of(visits: Visits, focus: Visits) -> Tries:
    indexes = focus.before(visits.times)
    return Tries(visits[indexes >= 0], focus[indexes[indexes >= 0]])


@dataclass
class Search:
    driver: Driver
    track: Track | None  # This is the driver's, unless that is a table.
    span: range  # It runs from the seeding of the driver to the last look from the last focus.
    focus: Focus
    entries: Visits  # These cells entered the driver. The first are its seeds.
    looks: Visits  # These are in any table.

    @cached_property
    def origin(self) -> Cell:
        """The cell that the search begins from."""
        if self.driver in (Driver.RECURSION, Driver.FRONTIER):
            return self.entries.cell(0)
        tries = tries_of(self.looks, self.focus.visits)
        beside = tries.where(tries.distances == 1)
        return beside.focus.cell(0) if len(beside.at) else self.focus.visits.cell(0)

    @cached_property
    def entered(self) -> Tries:
        return tries_of(self.entries, self.focus.visits)

    @property
    def swapped(self) -> bool:
        """Whether its pairs are (second index, first index)."""
        track = self.track or self.focus.track
        return bool(track and track.place.swapped)

    def first_time_at(self, cell: Cell) -> int | None:
        """When the cell first entered the driver or became the focus."""
        times = [visits.times[visits.is_at(cell)] for visits in (self.entries, self.focus.visits)]
        return min((int(each[0]) for each in times if len(each)), default=None)


def _focus_on(visits: Visits, track: Track | None = None) -> Focus:
    return Focus(visits, visits.times, track)


def _top_of_stack(pushes: Visits, pops: Times, track: Track) -> Focus:
    """The cell on top after each push and each pop."""
    times = np.concatenate([pushes.times, pops])
    stack: list[int] = []
    changes = []
    tops = []
    for index in np.argsort(times, kind="stable").tolist():
        if index < len(pushes):
            stack.append(index)
        else:
            del stack[-1:]
        if stack:
            changes.append(index)
            tops.append(stack[-1])
    on_top = pushes[np.array(tops, np.intp)]
    return Focus(Visits(times[changes], on_top.rows, on_top.cols), on_top.times, track, is_top_of_stack=True)


def _tries_beside(tried: Visits, focus: Focus) -> int:
    return int((tries_of(tried, focus.visits).distances == 1).sum())


class SearchFinder:
    def __init__(self, log: FactLog, tables: list[Table], tracks: list[Track], began: int = 0) -> None:
        """Nothing before the time `began` is looked at."""
        self._log = log
        self._tables = tables
        self._tracks = tracks
        self._whole = range(began, log.length)
        self._looks = merged([table.looks for table in tables])

    def driven_searches(self) -> list[Search]:
        """Those of a recursion or a frontier, in the order of time.

        Of two that overlap, the first found stays.
        """
        kept: list[Search] = []
        frontiers = sorted(self._frontiers(), key=lambda search: -len(search.entries))
        for search in (*self._recursions(), *frontiers):
            if not any(_overlap(search.span, other.span) for other in kept):
                kept.append(search)
        return sorted(kept, key=lambda search: search.span.start)[:MOST_SEARCHES]

    def _recursions(self) -> Iterator[Search]:
        for track in self._tracks:
            calls = within(self._log.times(track.subject, CALL, RETURN), self._whole)
            depths = np.cumsum(np.where(self._log.kinds[calls] == CALL, 1, -1))
            for own in np.split(calls, np.flatnonzero(depths == 0) + 1)[:MOST_SEARCHES]:
                search = self._recursion(track, own) if len(own) else None
                if search:
                    yield search

    def _recursion(self, track: Track, times: Times) -> Search | None:
        """`times` has the calls and returns within one outermost call."""
        returns = times[self._log.kinds[times] == RETURN]
        came_back = 2 * len(returns) == len(times)
        span = range(int(times[0]), int(times[-1]) + 1 if came_back else self._log.length)
        calls = track.visits(CALL).within(span)
        if len(calls) + len(returns) != len(times):  # Some call had no cell.
            return None
        focus = _top_of_stack(calls, returns, track)
        search = Search(Driver.RECURSION, track, span, focus, calls, self._looks.within(span))
        looks_round_itself = (tries_of(search.looks, focus.visits).distances <= 2).any()
        goes_to_neighbours = len(calls) > 1 and (search.entered.distances <= 1).all()
        return search if looks_round_itself or goes_to_neighbours else None

    def _fillings(self, track: Track) -> list[range]:
        """The times from each filling of a collection to the next."""
        times = within(self._log.times(track.subject, REFILL), self._whole).tolist()
        if len(times) > _MOST_FILLINGS:
            return []
        return [range(first, end) for first, end in zip(times, [*times[1:], self._log.length], strict=False)]

    def _frontiers(self) -> Iterator[Search]:
        for track in (each for each in self._tracks if each.has(LOSE)):
            for filling in self._fillings(track):
                entries = track.visits(GAIN, MEMBER).within(filling)
                losses = track.visits(LOSE).within(filling)
                feeds_itself = len(entries) and len(losses) and losses.times[0] < entries.times[-1]
                if feeds_itself:
                    yield self._frontier(track, filling.start, entries, losses)

    def _frontier(self, track: Track, began: int, entries: Visits, losses: Visits) -> Search:
        span = range(began, int(max(entries.times[-1], losses.times[-1])) + 1)
        focus = _focus_on(losses, track)
        gains = entries[1:]
        if (tries_of(gains, losses).distances <= 1).sum() < _NEARLY_ALL * len(gains):
            # It may look at the top of its stack without taking it, or keep its position apart.
            others = [_top_of_stack(entries, losses.times, track), *self._positions(span)]
            tried = merged([gains, self._looks.within(span)])
            focus = max([focus, *others], key=lambda each: _tries_beside(tried, each))
        return self._with_last_looks(Search(Driver.FRONTIER, track, span, focus, entries, NO_VISITS))

    def _positions(self, span: range) -> Iterator[Focus]:
        """The position variables that change in the span, each from the value that it has as that begins."""
        for track in self._tracks:
            held = track.visits(HOLD)
            first, end = held.times.searchsorted([span.start, span.stop])
            if end:
                yield _focus_on(held[max(first - 1, 0) if first == end else first : end], track)
                if 0 < first < end:
                    yield _focus_on(held[first - 1 : end], track)

    def _with_last_looks(self, search: Search) -> Search:
        """The looks from the last focus come after the driver's last change."""
        later = self._looks.within(range(search.span.stop, self._log.length))
        focus = search.focus.visits
        if search.focus.track and not search.focus.is_top_of_stack and search.driver is not Driver.FRONTIER:
            search.focus = _with_last_positions(search.focus, search.span.stop, search.entries, later)
            focus = search.focus.visits
        far = np.flatnonzero(tries_of(later, focus).distances > 1)
        last_looks = later[: far[0]] if len(far) else later
        end = max([search.span.stop, int(focus.times[-1]) + 1, *(last_looks.times[-1:] + 1).tolist()])
        search.span = range(search.span.start, end)
        search.looks = self._looks.within(search.span)
        return search

    def other_searches(self, after: int) -> list[Search]:
        """For a program with no recursion or frontier: the search that accounts for the most looks.

        Later searches that go by the same name are included.
        """
        period = range(max(after, self._whole.start), self._log.length)
        scored = []
        for driver, name, track, entries in self._other_drivers(period):
            search = self._search_by(driver, track, entries) if len(entries) else None
            count = _tries_beside(search.looks, search.focus) if search else 0
            if search and (count or self._is_plain_frontier(search)):
                scored.append((count, name, search))
        scored.sort(key=lambda each: -each[0])
        kept: list[Search] = []
        for _count, name, search in scored:
            if name == scored[0][1] and not any(_overlap(search.span, other.span) for other in kept):
                kept.append(search)
        return sorted(kept, key=lambda search: search.span.start)[:MOST_SEARCHES]

    def _is_plain_frontier(self, search: Search) -> bool:
        """A search that is walled in at its first cell may make no look beside it."""
        return search.driver is Driver.FRONTIER and bool(search.looks.is_at(search.origin).any())

    def _other_drivers(self, period: range) -> Iterator[tuple[Driver, str, Track | None, Visits]]:
        collections = [
            (track, track.visits(GAIN, MEMBER).within(filling), track.visits(LOSE).within(filling))
            for track in self._tracks
            for filling in self._fillings(track)[:MOST_SEARCHES]
            if filling.start in period
        ]
        for track, entries, losses in collections:
            if len(losses):
                yield Driver.FRONTIER, track.name, track, entries
        for track, entries, losses in collections:
            if not len(losses):
                yield Driver.RECORD, track.name, track, entries
        for table in self._tables:
            yield Driver.RECORD, self._log.names[table.subject], None, table.marks.within(period)
        for track in self._tracks:
            yield Driver.POSITION, track.name, track, track.visits(HOLD).within(period)

    def _search_by(self, driver: Driver, track: Track | None, entries: Visits) -> Search | None:
        span = range(int(entries.times[0]), int(entries.times[-1]) + 1)
        if driver is Driver.FRONTIER and track:
            losses = track.visits(LOSE).within(range(span.start, self._log.length))[: len(entries)]
            return self._frontier(track, span.start, entries, losses)
        if driver is Driver.POSITION:
            choices = [_focus_on(entries, track)]
        else:
            cursor = merged([table.swept_reads.within(span) for table in self._tables])
            choices = [*self._positions(span), _focus_on(cursor), _focus_on(entries)]
        looks = self._looks.within(span)
        focus = max(
            (each for each in choices if len(each.visits)), key=lambda each: _tries_beside(looks, each)
        )
        return self._with_last_looks(Search(driver, track, span, focus, entries, NO_VISITS))


def _with_last_positions(focus: Focus, end: int, entries: Visits, later_looks: Visits) -> Focus:
    """After the last cell is recorded, the position still goes through the cells that were waiting."""
    assert focus.track
    later = focus.track.visits(HOLD).within(
        range(end, int(later_looks.times[-1]) if len(later_looks) else end)
    )
    waiting = set(entries.cells()) - set(focus.visits.cells())
    count = 0
    for cell in later.cells():
        if cell not in waiting:
            break
        waiting.remove(cell)
        count += 1
    return _focus_on(merged([focus.visits, later[:count]]), focus.track)


def _overlap(first: range, second: range) -> bool:
    return first.start < second.stop and second.start < first.stop
