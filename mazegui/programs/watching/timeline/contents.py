"""What a table or a collection keeps for its cells: links, numbers, other values, or nothing more."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from mazegui.core.findings import UNLINKED, Style
from mazegui.programs.watching.facts.format import STORED
from mazegui.programs.watching.facts.log import FactLog, Times
from mazegui.programs.watching.timeline.events import Events, Floats, Ints, Marks, Mask
from mazegui.programs.watching.timeline.holding import emptied, links, sort_keys
from mazegui.programs.watching.timeline.labels import Labels, number_labels
from mazegui.programs.watching.world.tracks import Place, both_orders, places_in
from mazegui.programs.watching.world.visits import Visits

SAMPLE = 600  # So many of a variable's first changes decide its role.
_FEWEST_NUMBERS = 3  # With fewer different numbers, they are marks such as "visited" and "dead end".


def links_to(log: FactLog, visits: Visits, place: Place, skipped: int = 0) -> Ints:
    """For each visit, the link to the cell at that place in its fact."""
    others = place.cells(log, visits.times, skipped)
    has_cell = visits.times.searchsorted(others.times)
    found = np.full(len(visits), UNLINKED)
    found[has_cell] = links(others.rows - visits.rows[has_cell], others.cols - visits.cols[has_cell])
    return found


@dataclass(eq=False)
class Contents:
    events: Events
    name: str
    changes: Visits
    is_held: Mask  # This says whether it holds the cell after each change.
    emptied_at: Times
    is_table: bool = False
    is_maze: bool = False

    @property
    def _path(self) -> str:
        return "" if self.is_table else STORED

    @property
    def _skipped(self) -> int:
        """A table's facts begin with the two indexes."""
        return 2 if self.is_table else 0

    @cached_property
    def _places(self) -> Ints:
        return self.events.places(self.changes.rows, self.changes.cols)

    @cached_property
    def _sample(self) -> Visits:
        return self.changes[np.flatnonzero(self.is_held)[:SAMPLE]]

    def _labels(self, times: Times) -> Ints:
        reader = Labels(self.events.log, self.events.recorder, self._path, self._skipped)
        return reader.of(times, quoted=False)

    def _numbers(self, times: Times) -> Floats:
        return self.events.log.column(times, self._path, self._skipped)

    @cached_property
    def _place_of_links(self) -> Place | None:
        """Its values are links if most of them name a neighbour of their cell."""
        log = self.events.log
        places = both_orders(places_in(log, self._sample.times, stored=not self.is_table))
        linked = {
            place: int((links_to(log, self._sample, place, self._skipped) != UNLINKED).sum())
            for place in places
        }
        best = max(linked, key=linked.__getitem__, default=None)
        return best if best and 2 * linked[best] >= len(self._sample) else None

    @cached_property
    def style(self) -> Style:
        if self.is_maze:
            return Style.VALUES
        if self._place_of_links:
            return Style.CAME_FROM
        numbers = self._numbers(self._sample.times)
        if not np.isnan(numbers).any() and len(np.unique(numbers)) >= _FEWEST_NUMBERS:
            return Style.COSTS
        if len(np.unique(self._labels(self._sample.times))) > 1:
            return Style.VALUES
        return Style.EXPLORED if self.is_held.all() else Style.PASSING_CELLS

    def marks(self) -> Marks:
        values = np.where(self.is_held, self._values(), 0)
        return emptied(Marks(self.changes.times, self._places, values), self.emptied_at)

    def _values(self) -> Ints | int:
        if self.style is Style.VALUES:
            return self._labels(self.changes.times)
        if self.style is Style.COSTS:
            return number_labels(self.events.recorder, self._numbers(self.changes.times))
        if self._place_of_links:
            return links_to(self.events.log, self.changes, self._place_of_links, self._skipped)
        return 1

    def numbers_at(self, places: Ints, times: Times) -> Floats:
        """The number that it was last given for each place by each time, or NaN."""
        keys = sort_keys(self._places, self.changes.times)
        order = keys.argsort()
        latest = order[keys[order].searchsorted(sort_keys(places, times), "right") - 1]
        is_known = (self._places[latest] == places) & (self.changes.times[latest] <= times)
        return np.where(is_known, self._numbers(self.changes.times[latest]), np.nan)
