"""Finds the numbers with which a search measures its way, and so what each move costs.

A *measure* is a number that the search keeps for each cell, and that grows from a cell to its neighbour by
an amount that depends only on the neighbour's symbol, and on whether the move is diagonal.
"""

import math
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from mazegui.core.geometry import Cell
from mazegui.programs.watching.facts.format import FLOAT, GAIN, INT, MEMBER, STORED
from mazegui.programs.watching.facts.log import FactLog
from mazegui.programs.watching.world.searches import Search, tries_of
from mazegui.programs.watching.world.tables import Symbols, Table
from mazegui.programs.watching.world.tracks import Track
from mazegui.programs.watching.world.visits import Visits
from mazegui.programs.watching.world.walls import TWO_SYMBOLS

_SAMPLE = 400  # So many moves decide whether a number is a measure.
# The start is given its number no longer than this before the search's driver is seeded.
_SEEDING_RECORDS = 12
TOLERANCE = 1e-3  # Facts keep floats to 32 bits, and sums of them differ in the last places.


class Step(NamedTuple):
    """A move from the focus, and how much a number grew by it."""

    cell: Cell
    is_diagonal: bool
    growth: float


class Measure(NamedTuple):
    visits: Visits  # The search gave a number to each of these.
    numbers: NDArray[np.float64]
    symbols: Symbols  # The costs depend on these, which are the maze's or those of a table of costs.
    costs: dict[tuple[str, bool], float]  # The key is a symbol, and whether the move is diagonal.
    is_face_value: bool  # Entering a cell costs the number that is in it.

    @property
    def depends_on_cells(self) -> bool:
        straight = {cost for (_symbol, is_diagonal), cost in self.costs.items() if not is_diagonal}
        return len(straight) > 1 or (self.is_face_value and straight != {1})

    @property
    def is_scaled(self) -> bool:
        """Every move adds the same, and that is not 1. It may be meant, or be a fault."""
        return len(set(self.costs.values())) == 1 and not self.counts_moves and not self.is_face_value

    @property
    def counts_moves(self) -> bool:
        return set(self.costs.values()) == {1}

    def cost_of(self, cell: Cell, is_diagonal: bool) -> float:
        """NaN if the search never paid for such a move."""
        symbol = self.symbols.at(cell)
        if self.is_face_value:
            return _as_number(symbol)
        if (symbol, is_diagonal) in self.costs or self.depends_on_cells:
            return self.costs.get((symbol, is_diagonal), math.nan)
        return next((cost for (_symbol, slant), cost in self.costs.items() if slant == is_diagonal), math.nan)

    def numbers_at(self, cell: Cell) -> list[float]:
        numbers: list[float] = self.numbers[self.visits.is_at(cell)].tolist()
        return numbers


def _as_number(symbol: str) -> float:
    try:
        return float(symbol)
    except ValueError:
        return math.nan


def _steps_within_entries(log: FactLog, search: Search, path: str) -> list[Step]:
    """The number is carried beside the cell, as in `(row, col, distance)` or an argument of the recursion."""
    entries = search.entries[:_SAMPLE]
    indexes = search.focus.visits.before(entries.times)
    entries = entries[indexes >= 0]
    indexes = indexes[indexes >= 0]
    growths = log.column(entries.times, path) - log.column(search.focus.sources[indexes], path)
    moves = zip(search.focus.visits[indexes].cells(), entries.cells(), growths.tolist(), strict=True)
    return [
        _step(here, cell, growth) for here, cell, growth in moves if here != cell and not math.isnan(growth)
    ]


def _steps_within_store(search: Search, stored: Visits, numbers: NDArray[np.float64]) -> list[Step]:
    """The number is kept under the cell, in a dict or a table."""
    first = stored[:_SAMPLE]
    tries = tries_of(first, search.focus.visits)
    focuses = [None] * (len(first) - len(tries.at)) + tries.focus.cells()
    latest: dict[Cell, float] = {}
    steps = []
    for here, cell, number in zip(focuses, first.cells(), numbers.tolist(), strict=False):
        if here in latest and here and here != cell:
            steps.append(_step(here, cell, number - latest[here]))
        latest[cell] = number
    return steps


def _step(here: Cell, cell: Cell, growth: float) -> Step:
    return Step(cell, here[0] != cell[0] and here[1] != cell[1], growth)


def _numbers_kept(
    log: FactLog, search: Search, tracks: list[Track], tables: list[Table]
) -> Iterator[tuple[Visits, NDArray[np.float64], list[Step]]]:
    if search.track:
        cell_paths = search.track.place[:2]
        for field in log.fields_of(search.entries.times[:_SAMPLE]):
            if field.type in (INT, FLOAT) and field.path not in cell_paths:
                numbers = log.column(search.entries.times, field.path)
                yield search.entries, numbers, _steps_within_entries(log, search, field.path)
    stores = [(track.visits(GAIN, MEMBER), STORED, 0) for track in tracks]
    stores += [(table.marks, "", 2) for table in tables]
    for visits, path, skipped in stores:
        own = visits.within(range(search.span.start - _SEEDING_RECORDS, search.span.stop))
        if len(own) and np.isfinite(log.column(own.times[-1:], path, skipped)).all():
            numbers = log.column(own.times, path, skipped)
            is_finite = np.isfinite(numbers)
            yield (
                own[is_finite],
                numbers[is_finite],
                _steps_within_store(search, own[is_finite], numbers[is_finite]),
            )


def _costs_by_symbol(steps: list[Step], symbols: Symbols) -> dict[tuple[str, bool], float] | None:
    costs: dict[tuple[str, bool], float] = {}
    for cell, is_diagonal, growth in (step for step in steps if symbols.contains(step.cell)):
        cost = costs.setdefault((symbols.at(cell), is_diagonal), growth)
        if not abs(cost - growth) <= TOLERANCE or growth < 0:
            return None
    counts_walls = set(symbols.counts) in TWO_SYMBOLS and not all(costs.values())
    return costs if any(costs.values()) and not counts_walls else None


def find_measure(
    log: FactLog, search: Search, tracks: list[Track], tables: list[Table], priced: list[Symbols]
) -> Measure | None:
    """`priced` has the maze's symbols, and then those of the other tables that the search looks at."""
    found = []
    for visits, numbers, steps in _numbers_kept(log, search, tracks, tables):
        for symbols in priced:
            costs = _costs_by_symbol(steps, symbols)
            if costs:
                is_face_value = all(cost == _as_number(symbol) for (symbol, _slant), cost in costs.items())
                measure = Measure(
                    visits, numbers, symbols, costs, is_face_value and set(costs.values()) != {1}
                )
                # Any number fits a few moves that are all different.
                if measure.counts_moves or measure.is_face_value or len(steps) >= 2 * len(costs):
                    found.append(measure)
                    break
    found = [each for each in found if not each.is_scaled]
    return max(found, key=lambda each: (each.depends_on_cells, not each.counts_moves), default=None)
