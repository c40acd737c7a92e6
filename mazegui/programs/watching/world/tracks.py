"""Finds where the cell is in the values that a variable holds.

In `(cost, row, col)`, any two neighbouring numbers could be the cell, in either order. The cell is the pair
that the program looks up in its tables at about the same time.
"""

from __future__ import annotations

from itertools import pairwise
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from mazegui.programs.watching.facts.format import (
    CALL,
    GAIN,
    HOLD,
    INDEXES,
    INT,
    LOSE,
    MEMBER,
    RETURN,
    STORED,
)
from mazegui.programs.watching.facts.log import FactLog, Times
from mazegui.programs.watching.world.tables import Symbols
from mazegui.programs.watching.world.visits import Visits

CELL_KINDS = (GAIN, LOSE, MEMBER, HOLD, CALL)
_SAMPLE = 300  # So many of a variable's values decide where in them the cell is.
_COORDINATE_NAMES = ({"x", "y"}, {"row", "col"}, {"r", "c"})
_NEARLY_ALL = 0.9
_LOOKUPS_A_CELL = 8  # A search makes about this many lookups from one cell, in its maze and its other tables.
_LOOKUPS_BACK = np.arange(2 * _LOOKUPS_A_CELL).reshape(-1, 1)
_LOOKUPS_AHEAD = np.arange(_LOOKUPS_A_CELL).reshape(-1, 1)


def _column(log: FactLog, times: Times, path: str, skipped: int) -> NDArray[np.float64]:
    """A tuple of one or two cells is recorded item by item, so its last cell is at 0 or 1, and not at -1."""
    values = log.column(times, path, skipped)
    before, last, after = f".{path}".rpartition(".-1.")
    for index in ("1", "0") if last else ():
        short = log.column(times, f"{before}.{index}.{after}"[1:], skipped)
        values = np.where(np.isfinite(values), values, short)
    return values


class Place(NamedTuple):
    """Where a cell is in a value: the paths of two fields, in the order in which the program has them."""

    first: str
    second: str
    swapped: bool = False  # The first field is the table's second index, as in (x, y).

    @property
    def is_a_cell_object(self) -> bool:
        """Then its numbers are that object's indexes in its table, and their order is sure."""
        return self.first.endswith(INDEXES[0])

    def cells(self, log: FactLog, times: Times, skipped: int = 0) -> Visits:
        """The cell in each of these facts that has both fields."""
        firsts = _column(log, times, self.first, skipped)
        seconds = _column(log, times, self.second, skipped)
        has_both = np.isfinite(firsts + seconds)
        visits = Visits(
            times[has_both], firsts[has_both].astype(np.int64), seconds[has_both].astype(np.int64)
        )
        return visits.transposed() if self.swapped and not self.is_a_cell_object else visits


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
            are_halves = first.path.endswith(INDEXES[0]) == second.path.endswith(INDEXES[1])
            if first.type == second.type == INT and are_siblings and are_wanted and are_halves:
                places.append(Place(first.path, second.path))
    return list(dict.fromkeys(places))


def both_orders(places: list[Place]) -> list[Place]:
    return [*places, *(place._replace(swapped=True) for place in places if not place.is_a_cell_object)]


class _Agreement(NamedTuple):
    """How well the program's lookups agree with one reading of a variable."""

    nearly_all_beside: bool = (
        False  # It makes many lookups after taking a cell, and hardly any is further off.
    )
    # This share of its cells is looked up just before being stored, or else first of all after being taken.
    looked_up: float = 0
    always_looked_up_last: bool = False  # In a small room, both orders are looked up, but only one last.
    beside: int = 0  # This many of the lookups after a cell is taken are beside it.
    straight: int = 0  # This many of those are not even diagonal.


def _share(matches: NDArray[np.bool_]) -> float:
    """One match may be chance."""
    count = int(np.count_nonzero(matches))
    return count / len(matches) if count > 1 else 0


def _agreement(stored: Visits, taken: Visits, changes: Times, lookups: Visits) -> _Agreement:
    """`changes` has the times at which the variable moves on from a cell that it took."""
    if not len(lookups):
        return _Agreement()

    def lookups_at(indexes: Times) -> Visits:
        """An index beyond either end stands for that end."""
        columns = lookups.times, lookups.rows, lookups.cols
        return Visits(*(column.take(indexes, mode="clip") for column in columns))

    # The tables below have a column for each cell, and a row for each lookup before it, or after it.
    stored = stored[1:]  # The first is the start, which need not be tested.
    last = lookups.before(stored.times)
    matches = stored.distances(lookups_at(last - _LOOKUPS_BACK)) == 0
    always_last = _share(matches[0]) == 1

    moves_on = np.append(changes, [lookups.times[-1] + 1])[changes.searchsorted(taken.times, "right")]
    following = lookups.before(taken.times) + 1 + _LOOKUPS_AHEAD
    looks = lookups_at(following)
    is_from_it = (following < len(lookups)) & (looks.times < moves_on)
    looks_from_it = int(np.count_nonzero(is_from_it))
    steps = abs(looks.rows - taken.rows) + abs(looks.cols - taken.cols)
    agreement = _Agreement(
        looked_up=max(_share(matches.any(axis=0)), _share(steps[0][is_from_it[0]] == 0)),
        always_looked_up_last=always_last,
        beside=int(np.count_nonzero(is_from_it & (taken.distances(looks) <= 1))),
        straight=int(np.count_nonzero(is_from_it & (steps <= 1))),
    )
    # A stack that holds the way so far gives up few cells, which may lie beside the lookups by chance.
    is_mirrored = not always_last and _share(stored.transposed().distances(lookups_at(last)) == 0) == 1
    if not (is_mirrored and len(stored) > _LOOKUPS_A_CELL):
        agreement = agreement._replace(
            nearly_all_beside=agreement.beside >= _NEARLY_ALL * looks_from_it > _LOOKUPS_A_CELL
        )
    # A knight's looks are beside it only by chance.
    is_chance = 2 * agreement.beside < looks_from_it
    return _Agreement(looked_up=agreement.looked_up) if is_chance else agreement


def _is_named_as_a_cell(place: Place) -> bool:
    names = {path.rpartition(".")[2].lower() for path in (place.first, place.second)}
    return names in _COORDINATE_NAMES


def _is_handed_down_unchanged(called: Visits) -> bool:
    """A `row, col` that is the same in every call of a recursion is the maze's size or its goal."""
    return len(called) > 1 and len(set(called.cells())) == 1


def _on_one_symbol(visits: Visits, symbols: Symbols | None) -> int:
    """How many different cells of these lie on the symbol that most of them do."""
    if symbols is None:
        return 0
    return int(np.bincount(symbols.codes[visits.as_grid(symbols.size)]).max(initial=0))


def _readings(log: FactLog, times: Times) -> dict[Place, Visits]:
    """The cells in these facts, for each place that they could be in."""
    as_written = {place: place.cells(log, times) for place in places_in(log, times)}
    return {
        place: as_written[place._replace(swapped=False)].transposed() if place.swapped else as_written[place]
        for place in both_orders(list(as_written))
    }


def find_tracks(log: FactLog, lookups: Visits, likeliest_maze: Symbols | None) -> list[Track]:
    """A track for each variable that has two whole numbers side by side. Some of them will be no cells."""
    tracks = []
    for subject in log.subjects_with(*CELL_KINDS):
        sample = log.times(subject, *CELL_KINDS)[:_SAMPLE]
        # A collection that gives up nothing may take in each cell as that is taken from somewhere else.
        taking = [kind for kind in (LOSE, CALL, HOLD) if len(log.times(subject, kind))] or [GAIN]
        changes = log.times(subject, RETURN, *taking)[: 2 * _SAMPLE + 1]
        is_taking = np.bincount(taking, minlength=max(CELL_KINDS) + 1) > 0  # for each kind of fact
        evidence = {}
        for place, visits in _readings(log, sample).items():
            kinds = log.kinds[visits.times]
            stored = visits[(kinds == GAIN) | (kinds == CALL)]
            agreement = _agreement(stored, visits[is_taking[kinds]], changes, lookups)
            if HOLD in taking:  # A position is where the program looks from.
                agreement = agreement._replace(looked_up=0, always_looked_up_last=False)
            if len(set(visits.cells())) == 1:  # One cell's few lookups cannot tell straight from diagonal.
                agreement = agreement._replace(straight=0)
            is_in_all = len(visits) == len(sample)
            evidence[place] = (
                is_in_all,
                place.is_a_cell_object,
                _is_named_as_a_cell(place) and not _is_handed_down_unchanged(visits[kinds == CALL]),
                agreement,
                _on_one_symbol(visits, likeliest_maze),
            )
        if evidence:
            tracks.append(Track(log, subject, max(evidence, key=evidence.__getitem__)))
    return tracks
