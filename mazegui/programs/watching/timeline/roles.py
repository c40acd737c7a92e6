"""Chooses the role of each of a program's variables, and adds the steps of those that have one.

- A recursion that drives a search is a call chain. So is a stack in which each cell lies on a neighbour.
- Any other collection that drives a search is its frontier. With none, a collection that is made anew for
  each wave is the frontier, or else the rest of a list that the search goes through in order.
- Any other collection that is made anew again and again is scratch, and so is one that never changes.
- What stores a neighbour for each cell says where it came from, and what stores numbers has its costs.
- What only gathers cells during a search has the explored ones.
- A position counts only if it follows the cell that the search is at. With no frontier, it may be a walker.
"""

import numpy as np

from mazegui.core.findings import Style
from mazegui.programs.watching.facts.format import GAIN, LOSE, MEMBER
from mazegui.programs.watching.facts.log import within
from mazegui.programs.watching.timeline.contents import SAMPLE, Contents
from mazegui.programs.watching.timeline.events import Events, Marks, Mask
from mazegui.programs.watching.timeline.frontier import Frontier
from mazegui.programs.watching.timeline.holders import Collection, Recursion
from mazegui.programs.watching.timeline.layer import WatchedLayer
from mazegui.programs.watching.timeline.positions import branches, position_marks, position_of
from mazegui.programs.watching.timeline.tables import Tables
from mazegui.programs.watching.timeline.walker import NEARLY_ALL, Walker
from mazegui.programs.watching.verdict import Understanding
from mazegui.programs.watching.world.searches import Driver, Search
from mazegui.programs.watching.world.tracks import Track

_MOST_REFILLS = 2  # Within one search, a collection that lasts may be made, and then copied or cleared.


class Roles:
    def __init__(self, events: Events, understood: Understanding, walls: Mask, may_walk: bool) -> None:
        self._events = events
        self._understood = understood
        self._walls = walls
        self._searches = [world.search for world in understood.worlds]
        self.layers: list[WatchedLayer] = []  # The most telling come first.
        self.walker: Walker | None = None

        tables = Tables(events, understood, walls)
        collections = [Collection(events, track, understood.span) for track in understood.tracks]
        frontiers = self._add_drivers(collections)
        lasting = self._add_others(collections)
        self._add_position(may_walk)
        self._add_contents(frontiers, lasting + tables.contents())
        self.heading = self.walker.add_steps() if self.walker else None
        tables.add_steps()

    def _driven_by(self, track: Track) -> list[Search]:
        """The searches of which it is the recursion or the frontier."""
        driven = (each for each in self._searches if each.driver in (Driver.RECURSION, Driver.FRONTIER))
        return [search for search in driven if search.track and search.track.subject == track.subject]

    def _add_drivers(self, collections: list[Collection]) -> list[Collection]:
        """It returns the frontiers."""
        frontiers = []
        for collection in collections:
            track = collection.track
            searches = self._driven_by(track)
            if not searches:
                continue
            if searches[0].driver is Driver.RECURSION:
                recursion = Recursion(self._events, track, [search.span for search in searches])
                recursion.add_steps()
                self.layers.append(WatchedLayer(track.name, Style.CALL_CHAIN, recursion.marks()))
                continue
            collection.add_steps()
            if collection.is_chain(has_diagonals=(self._understood.findings.directions or 0) > 4):
                self.layers.append(WatchedLayer(track.name, Style.CALL_CHAIN, collection.chain_marks()))
                continue
            self._add_frontier(track.name, collection.frontier_marks())
            frontiers.append(collection)
        return frontiers

    def _add_others(self, collections: list[Collection]) -> list[Contents]:
        """It returns what the collections that last, and drive no search, keep."""
        others = [each for each in collections if not self._driven_by(each.track) and self._holds_cells(each)]
        made_anew = list(filter(self._is_made_anew, others))
        if not self.layers:
            self._add_waves(made_anew)
            self._add_lists_gone_through()
        lasting = [each for each in others if each not in made_anew and self._changes(each)]
        for collection in lasting:
            collection.add_steps()
        return [each.contents() for each in lasting]

    def _add_frontier(self, name: str, marks: Marks, is_part: bool = False) -> None:
        self.layers.append(WatchedLayer(name, Style.FRONTIER, marks, is_part))
        self.layers.append(WatchedLayer(name, Style.ORDER, marks, is_part=True))

    def _holds_cells(self, collection: Collection) -> bool:
        """Once a search has begun, it takes in several pairs, and nearly all of them are in the maze."""
        if not self._searches:
            return False
        since = range(self._searches[0].span.start, self._understood.span.stop)
        taken = collection.track.visits(GAIN, MEMBER).within(since)[:SAMPLE]
        inside = int(taken.is_inside(self._understood.size).sum())
        return len(set(taken.cells())) > 1 and inside >= NEARLY_ALL * len(taken)

    def _changes(self, collection: Collection) -> bool:
        return collection.track.has(GAIN) or collection.track.has(LOSE)

    def _is_made_anew(self, collection: Collection) -> bool:
        return any(len(within(collection.refills, each.span)) > _MOST_REFILLS for each in self._searches)

    def _add_waves(self, collections: list[Collection]) -> None:
        """A wave takes in each cell of a search only once. The one that grows comes first."""
        for collection in sorted(collections, key=lambda each: not self._changes(each)):
            taken = collection.track.visits(GAIN, MEMBER).within(self._searches[0].span)[:SAMPLE].cells()
            if len(set(taken)) == len(taken) > 1:
                collection.add_steps()
                self.layers.append(
                    WatchedLayer(collection.track.name, Style.FRONTIER, collection.frontier_marks())
                )

    def _add_lists_gone_through(self) -> None:
        """The cells of a list that the search goes through in order wait until it comes to them."""
        for search in self._searches:
            if search.driver is Driver.RECORD and search.track and branches(search):
                entries = search.entries
                reached = search.focus.visits[search.focus.visits.times > entries.times[0]]
                if len(reached) > 1 and reached.cells() == entries[: len(reached)].cells():
                    turns = np.append(np.arange(len(entries)) + 1, np.zeros_like(reached.rows))
                    changes = np.append(entries.times, reached.times)
                    places = self._events.places(entries.rows, entries.cols)
                    marks = Marks(changes, np.append(places, places[: len(reached)]), turns)
                    self._add_frontier(search.track.name, marks, is_part=True)

    def _add_position(self, may_walk: bool) -> None:
        understood = self._understood
        found = (position_of(search, understood.tracks) for search in self._searches)
        positions = list(dict.fromkeys(filter(None, found)))
        start = understood.findings.start
        has_frontier = any(layer.style is Style.FRONTIER for layer in self.layers)
        if positions and start and may_walk and not has_frontier and not branches(self._searches[0]):
            walker = Walker(self._events, positions[0], start, understood.span, self._walls)
            if walker.walks():
                self.walker = walker
                return
        for track in positions:
            marks = position_marks(self._events, track, self._searches, understood.span.stop)
            self.layers.append(WatchedLayer(track.name, Style.POSITION, marks))

    def _add_contents(self, collections: list[Collection], contents: list[Contents]) -> None:
        """A variable that has a role shows it. What none has is taken from the frontier's own items."""
        numbers = [each for each in contents if each.style is Style.COSTS]
        frontiers = [
            Frontier(each, [search.span for search in self._driven_by(each.track)], numbers)
            for each in collections
        ]
        self.layers += filter(None, (frontier.numbers() for frontier in frontiers))
        explained = [each for frontier in frontiers for each in frontier.explained]
        for each in sorted(contents, key=lambda each: -len(each.changes)):
            if each not in explained:
                self.layers.append(WatchedLayer(each.name, each.style, each.marks()))
        self.layers += filter(None, (frontier.parents() for frontier in frontiers))
        self.layers += (frontier.given_up() for frontier in frontiers)
