"""Reads the numbers and the parents that go with a frontier's cells, as a built-in search shows its own.

A cell that never comes out of a priority queue has no number for its order. A guess that is worked out only
inside a `key=` function is not shown.
"""

import numpy as np

from mazegui.core.findings import UNLINKED, Style
from mazegui.programs.watching.facts.format import FLOAT, INT
from mazegui.programs.watching.facts.log import Times
from mazegui.programs.watching.timeline.contents import SAMPLE, Contents, links_to
from mazegui.programs.watching.timeline.events import Floats, Ints, Marks, Mask
from mazegui.programs.watching.timeline.holders import Collection
from mazegui.programs.watching.timeline.holding import emptied, links
from mazegui.programs.watching.timeline.labels import number_labels
from mazegui.programs.watching.timeline.layer import WatchedLayer
from mazegui.programs.watching.timeline.priorities import Sample, Source
from mazegui.programs.watching.world.tracks import both_orders, places_in


class Frontier:
    def __init__(self, collection: Collection, searches: list[range], others: list[Contents]) -> None:
        """`others` are the variables that keep a number for each cell."""
        self._collection = collection
        self._events = collection.events
        self._log = collection.events.log
        self._holding = collection.holding
        self._beginnings = np.array([span.start for span in searches], np.intp)
        first, end = self._holding.times.searchsorted([searches[0].start, searches[0].stop]).tolist()
        self._sampled = slice(first, min(end, first + SAMPLE))
        self._sample = Sample(self._holding.is_gain[self._sampled], self._holding.places[self._sampled])
        sources: list[Source] = [*others, *self._paths_of_numbers()]
        self._priority = self._sample.priority({each: self._column(each, self._sampled) for each in sources})

    def _paths_of_numbers(self) -> list[str]:
        """The numbers in its items, apart from those of the cell itself."""
        place = self._collection.track.place
        fields = self._log.fields_of(self._holding.times[self._sampled])
        cells = self._collection.changes[self._sampled]
        paths = dict.fromkeys(field.path for field in fields if field.type in (INT, FLOAT))
        return [
            path
            for path in paths
            if path not in (place.first, place.second)
            and not ("." in path and self._is_half_of_the_cell(path, cells.rows, cells.cols))
        ]

    def _is_half_of_the_cell(self, path: str, rows: Ints, cols: Ints) -> bool:
        column = self._column(path, self._sampled)
        return np.array_equal(column, rows) or np.array_equal(column, cols)

    def _column(self, source: Source, changes: slice = slice(None)) -> Floats:
        """That number for each of these changes."""
        holding = self._holding
        times = holding.times[changes]
        if isinstance(source, str):
            return self._log.column(times, source)
        # A cell may be given its number just after it is gained, but before the next one comes out.
        losses: Times = np.append(holding.times[~holding.is_gain], self._log.length)
        places = holding.places[changes]
        numbers = source.numbers_at(places, losses[losses.searchsorted(times)])
        numbers[np.isnan(numbers) & (places == holding.places[self._sampled.start])] = 0
        return numbers

    def _is_shown(self) -> Mask:
        """A cell may wait several times. What shows is its cheapest item, and then the one that comes out."""
        holding = self._holding
        ranks = np.zeros(len(holding.times), np.intp)
        if self._priority.cost is not None:
            ranks = np.unique(self._column(self._priority.cost), return_inverse=True)[1]
        return holding.is_new_low(np.where(holding.is_gain, ranks + 1, 0))

    def _marks(self, values: Ints, is_shown: Mask) -> Marks:
        marks = Marks(self._holding.times, self._holding.places, values)
        return emptied(marks.where(is_shown), self._beginnings)

    def _part(self, style: Style, values: Ints) -> WatchedLayer:
        marks = self._marks(values, self._is_shown())
        return WatchedLayer(self._collection.track.name, style, marks, is_part=True)

    @property
    def explained(self) -> list[Contents]:
        """These variables need no layer of their own, since `numbers` shows what they keep."""
        return [source for source in self._priority if isinstance(source, Contents)]

    def given_up(self) -> WatchedLayer:
        holding = self._holding
        marks = self._marks(np.ones_like(holding.places), ~holding.is_gain)
        return WatchedLayer(self._collection.track.name, Style.EXPLORED, marks, is_part=True)

    def parents(self) -> WatchedLayer | None:
        """An item has a parent if some pair in it is always the cell that came out just before."""
        sampled = self._collection.changes[self._sampled]
        children = sampled[self._sample.children]
        parents = sampled[self._sample.parents]
        expected = links(parents.rows - children.rows, parents.cols - children.cols)
        if not len(children) or (expected == UNLINKED).any():
            return None
        for place in both_orders(places_in(self._log, children.times)):
            if np.array_equal(links_to(self._log, children, place), expected):
                found = links_to(self._log, self._collection.changes, place)
                return self._part(Style.CAME_FROM, found)
        return None

    def numbers(self) -> WatchedLayer | None:
        """The cost and the guess, if both are whole, or else the one number that decides the order."""
        cost, total, guess = self._priority
        if cost is None:
            return None if total is None else self._one_number(total)
        if total is not None:
            guesses = self._column(total) - self._column(cost)
        elif guess is not None:
            guesses = self._column(guess)
        else:
            return self._one_number(cost)
        costs = self._column(cost)
        recorder = self._events.recorder
        if (np.nan_to_num([costs, guesses]) % 1).any():
            return self._part(Style.COSTS, number_labels(recorder, costs + guesses))
        # A guess depends on the cell alone, and the cost of a later item may not have been kept.
        is_first = self._holding.is_new_low(np.zeros_like(self._holding.places))
        return self._one_number(cost)._replace(
            guesses=self._marks(number_labels(recorder, guesses), is_first)
        )

    def _one_number(self, source: Source) -> WatchedLayer:
        if isinstance(source, Contents):
            return WatchedLayer(source.name, Style.COSTS, source.marks())
        return self._part(Style.COSTS, number_labels(self._events.recorder, self._column(source)))
