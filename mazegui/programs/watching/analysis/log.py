"""The facts as columns, with the sweeps told apart from the rest.

A *sweep* goes through a table in reading order, to print, copy or fill it. It says nothing about the search.
"""

import re
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterator
from operator import lt
from typing import Any

from mazegui.programs.watching.observers.python.facts import (
    GAIN,
    HOLD,
    READ,
    WIDTH,
    WRITE,
    Facts,
    Table,
    Variable,
)

_SHORTEST_SWEEP = 6


class Log:
    def __init__(self, facts: Facts) -> None:
        self.facts = facts
        self.length = min(len(facts), facts.room)
        columns = [facts.log[at : self.length * WIDTH : WIDTH] for at in range(WIDTH)]
        self.kinds, self.sites, self.subjects, self.firsts, self.seconds, self.values = columns
        facts.log.clear()
        self.by_site: dict[Any, list[int]] = defaultdict(list)
        for time, site in enumerate(self.sites):
            self.by_site[site].append(time)
        self.swept = bytearray(self.length)
        for site, times in self.by_site.items():
            for sweep in self._sweeps(site, times):
                for time in sweep:
                    self.swept[time] = True
        self._by_subject: dict[Any, list[int]] = defaultdict(list)
        for time, subject in enumerate(self.subjects):
            if not self.swept[time]:
                self._by_subject[subject].append(time)
        self._reads: dict[Table, list[int]] = {}

    @property
    def variables(self) -> list[Variable]:
        return [subject for subject in self._by_subject if type(subject) is Variable]

    def times(self, subject: Table | Variable) -> list[int]:
        """When there is a fact about it that is no part of a sweep."""
        return self._by_subject.get(subject, [])

    def reads(self, table: Table) -> list[int]:
        if table not in self._reads:
            self._reads[table] = [time for time in self.times(table) if self.kinds[time] == READ]
        return self._reads[table]

    def writes(self, table: Table) -> list[int]:
        return [time for time in self.times(table) if self.kinds[time] == WRITE]

    def cell(self, time: int) -> tuple[int, int]:
        return self.firsts[time], self.seconds[time]

    def _begins_rising(self, times: list[int]) -> bool:
        """A quick look, which rules out most variables."""
        cells = [
            pair for time in times[:_SHORTEST_SWEEP] if (pair := self.firsts[time]) and type(pair[0]) is int
        ]
        return cells in (sorted(cells), sorted(cells, key=lambda cell: cell[::-1]))

    def _sweeps(self, site: Any, times: list[int]) -> Iterator[list[int]]:
        if site.sweeps:
            yield times
            return
        kind, subject = self.kinds[times[0]], self.subjects[times[0]]
        if len(times) < _SHORTEST_SWEEP:
            return
        if kind in (READ, WRITE):
            cells = [(self.firsts[time], self.seconds[time] or 0) for time in times]
            area = subject.cells
        elif kind in (GAIN, HOLD) and self._begins_rising(times):
            cells = [self.firsts[time] for time in times]
            if not all(cell and type(cell[0]) is int for cell in cells):
                return
            area = len(set(cells))
        else:
            return
        runs = list(_rising_runs(cells, max(_SHORTEST_SWEEP, area // 4)))
        # A search may move in reading order for a while by chance, but a site that sweeps does little else.
        mostly = 2 * sum(end - first for first, end in runs) >= len(times)
        yield from (times[first:end] for first, end in runs if mostly or end - first >= 0.9 * area)


def _rising_runs(cells: list[tuple[int, int]], shortest: int) -> Iterator[tuple[int, int]]:
    """The stretches that go along one row after another, or one column after another."""
    for turned in (cells, [(second, first) for first, second in cells]):
        for run in re.finditer(b"\1{%d,}" % (shortest - 1), bytes(map(lt, turned, turned[1:]))):
            first, last = run.span()
            if sum(turned[at + 1][1] <= turned[at][1] - 2 for at in range(first, last)) >= 2:
                yield first, last + 1


def between(times: list[int], span: range) -> list[int]:
    return times[bisect_left(times, span.start) : bisect_left(times, span.stop)]
