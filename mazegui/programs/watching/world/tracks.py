"""Finds where the cell is in the values that a variable holds.

In `(cost, row, col)`, any two neighbouring numbers could be the cell, in either order. The cell is the pair
that the program looks up in its tables at about the same time.
"""

from __future__ import annotations

from itertools import pairwise
from typing import NamedTuple

import numpy as np

from mazegui.programs.watching.facts.format import CALL, GAIN, HOLD, INT, LOSE, MEMBER, STORED
from mazegui.programs.watching.facts.log import FactLog, Times
from mazegui.programs.watching.world.tables import Symbols
from mazegui.programs.watching.world.visits import Visits

CELL_KINDS = (GAIN, LOSE, MEMBER, HOLD, CALL)
_SAMPLE = 300  # So many of a variable's values decide where in them the cell is.
# A cell is looked up in at most a few tables between being found and being stored, or after being taken.
_NEARBY_LOOKUPS = 3


class Place(NamedTuple):
    """Where a cell is in a value: the paths of two fields, in the order in which the program has them."""

    first: str
    second: str
    swapped: bool = False  # The first field is the table's second index, as in (x, y).

    def cells(self, log: FactLog, times: Times, skipped: int = 0) -> Visits:
        """The cell in each of these facts that has both fields."""
        firsts = log.column(times, self.first, skipped)
        seconds = log.column(times, self.second, skipped)
        has_both = np.isfinite(firsts + seconds)
        visits = Visits(
            times[has_both], firsts[has_both].astype(np.int64), seconds[has_both].astype(np.int64)
        )
        return visits.transposed() if self.swapped else visits


class Track:
    """The cells that one variable holds, or that one recursive function is called for."""

    def __init__(self, log: FactLog, subject: int, place: Place) -> None:
        self._log = log
        self.subject = subject
        self.name = log.names[subject]
        self.place = place
        self._visits: dict[tuple[int, ...], Visits] = {}

    def visits(self, *kinds: int) -> Visits:
        """The cells in its facts of these kinds."""
        if kinds not in self._visits:
            self._visits[kinds] = self.place.cells(self._log, self._log.times(self.subject, *kinds))
        return self._visits[kinds]

    def has(self, kind: int) -> bool:
        return len(self._log.times(self.subject, kind)) > 0

    def transposed(self) -> Track:
        return Track(self._log, self.subject, self.place._replace(swapped=not self.place.swapped))


def places_in(log: FactLog, times: Times, stored: bool = False) -> list[Place]:
    """Every two whole numbers that stand side by side in these values, or else in what is stored under
    them.
    """
    places = []
    for shape in dict.fromkeys(log.shape_ids[times].tolist()):
        for first, second in pairwise(log.shapes[shape]):
            are_siblings = first.path.rpartition(".")[0] == second.path.rpartition(".")[0]
            are_wanted = first.path.startswith(STORED) == second.path.startswith(STORED) == stored
            if first.type == second.type == INT and are_siblings and are_wanted:
                places.append(Place(first.path, second.path))
    return list(dict.fromkeys(places))


def both_orders(places: list[Place]) -> list[Place]:
    return [*places, *(place._replace(swapped=True) for place in places)]


def _lookups_round(visits: Visits, lookups: Visits) -> tuple[int, int]:
    """How many of the visits are looked up at about that time, and how many of the next lookups are
    beside them.
    """
    if not len(lookups):
        return 0, 0
    following = lookups.times.searchsorted(visits.times)
    is_looked_up = np.zeros(len(visits), bool)
    beside = 0
    for offset in range(-_NEARBY_LOOKUPS, _NEARBY_LOOKUPS):
        distances = visits.distances(lookups[np.clip(following + offset, 0, len(lookups) - 1)])
        is_looked_up |= distances == 0
        if offset in (0, 1):
            beside += int((distances <= 1).sum())
    return int(is_looked_up.sum()), beside


def _on_one_symbol(visits: Visits, symbols: Symbols | None) -> int:
    """How many different cells of these lie on the symbol that most of them do."""
    if symbols is None:
        return 0
    return int(np.bincount(symbols.codes[visits.as_grid(symbols.size)]).max(initial=0))


def find_tracks(log: FactLog, lookups: Visits, likeliest_maze: Symbols | None) -> list[Track]:
    """A track for each variable that has two whole numbers side by side. Some of them will be no cells."""
    tracks = []
    for subject in log.subjects_with(*CELL_KINDS):
        sample = log.times(subject, *CELL_KINDS)[:_SAMPLE]
        is_position = log.kinds[sample[0]] == HOLD
        evidence = {}
        for place in both_orders(places_in(log, sample)):
            visits = place.cells(log, sample)
            looked_up, beside = _lookups_round(visits, lookups)
            # A position is where the program looks from, and a collection holds what it looks at.
            in_time = (beside, looked_up) if is_position else (looked_up, beside)
            evidence[place] = (*in_time, _on_one_symbol(visits, likeliest_maze))
        if evidence:
            tracks.append(Track(log, subject, max(evidence, key=evidence.__getitem__)))
    return tracks
