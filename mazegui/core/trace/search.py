"""What a search knows at any step: which cells wait and in what order, their numbers, and their routes."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from mazegui.core.geometry import EIGHTHS
from mazegui.core.run import Run
from mazegui.core.trace.events import UNORDERED, Layer
from mazegui.core.trace.steps import Ints

MOST_RANKED = 99  # A rank of more than two digits would not fit on a cell.
Places = NDArray[np.intp]


class Waiting(NamedTuple):
    cells: int
    first: Places  # The next ones to come out, in order. It is empty if the order was not recorded.


class Search:
    """A step shows the cell that is expanded, and also what the search then does with its neighbours."""

    def __init__(self, run: Run) -> None:
        self._run = run
        self._tables: dict[Layer, tuple[Ints, int]] = {}  # Each has the number of marks that are in it.
        self._waiting = -1, Waiting(0, np.zeros(0, np.intp))
        self._route: tuple[Places, Ints] | None = None  # The latest route, and its links.

    def marks_shown(self, layer: Layer, step: int) -> int:
        """How many of a layer's marks a step shows.

        That includes the marks that lead up to the next step, as far as the taking of the next cell.
        """
        steps, _places, values = self._run.marks[layer].made(0)
        first, end = steps.searchsorted(np.array([step, step + 1], np.int32), "right").tolist()
        taken = np.flatnonzero(values[first:end] == 0)
        if layer is Layer.FRONTIER and len(taken):
            return int(first + taken[0])
        return int(end)

    def table(self, layer: Layer, step: int) -> Ints:
        """A layer on the whole lattice. Going forward takes time only for the marks in between."""
        table, done = self._tables.get(layer) or (np.zeros(self._run.maze.grid.shape, np.int32), 0)
        count = 0
        if layer in self._run.marks:
            count = self.marks_shown(layer, step)
            if count < done:  # Marks cannot be undone, so going back begins afresh.
                table = np.zeros(table.shape, np.int32)
                done = 0
            _steps, places, values = self._run.marks[layer].made(done)
            table.ravel()[places[: count - done]] = values[: count - done]
        self._tables[layer] = table, count
        return table

    def waiting(self, step: int) -> Waiting:
        count = self.marks_shown(Layer.FRONTIER, step) if Layer.FRONTIER in self._run.marks else 0
        if count != self._waiting[0]:
            self._waiting = count, self._in_order(step)
        return self._waiting[1]

    def _in_order(self, step: int) -> Waiting:
        frontier = self.table(Layer.FRONTIER, step).ravel()
        places = np.flatnonzero(frontier != 0)
        keys = frontier[places].astype(np.int64)
        if (keys == UNORDERED).any():
            return Waiting(len(places), places[:0])
        for layer in self._run.marks.keys() & {Layer.COST, Layer.GUESS}:
            numbers = self.table(Layer(layer), step).ravel()[places].astype(np.int64)
            # A mark is 1 + its number, or 0 for none. The priority goes above the bits that break a tie.
            keys += np.maximum(numbers - 1, 0) << 31
        first = np.arange(min(len(keys), MOST_RANKED))
        if len(keys) > MOST_RANKED:
            first = keys.argpartition(MOST_RANKED)[:MOST_RANKED]
        return Waiting(len(places), places[first[keys[first].argsort()]])

    def route(self, step: int, place: int) -> Places:
        """The places from this one back along the links. Links that go in a circle are followed once."""
        maze = self._run.maze
        links = self.table(Layer.CAME_FROM, step).ravel()
        if self._route:
            old_places, old_links = self._route
            if old_places[0] == place and (links[old_places] == old_links).all():
                return old_places
        jumps = (maze.stride * (down * maze.grid.shape[1] + right) for down, right in EIGHTHS)
        jump_of_link = (0, *jumps)  # The link 0 leads nowhere.
        link_at = links.data  # This is quicker to index than the array.
        seen = bytearray(len(links))
        found = []
        while not seen[place]:
            seen[place] = True
            found.append(place)
            place += jump_of_link[link_at[place]]
        places = np.array(found, np.intp)
        self._route = places, links[places]
        return places
