"""The steps in which a program reads and writes its tables, and the marks that it leaves in them."""

import numpy as np

from mazegui.core.trace.events import NOWHERE, Action
from mazegui.i18n import Message
from mazegui.programs.watching.facts.format import OUTSIDE, READ, WRITE
from mazegui.programs.watching.facts.log import Times, within
from mazegui.programs.watching.facts.spelling import spelt
from mazegui.programs.watching.timeline.cell_words import as_written, words_for
from mazegui.programs.watching.timeline.contents import Contents
from mazegui.programs.watching.timeline.events import Caption, Events, Ints, Mask
from mazegui.programs.watching.timeline.labels import Labels, text_label
from mazegui.programs.watching.verdict import Understanding
from mazegui.programs.watching.world.carving import Carving
from mazegui.programs.watching.world.tables import Symbols, Table
from mazegui.programs.watching.world.visits import Visits, merged

_OUTSIDE = Message("{name}[{first}][{second}] is past the edge")
_NO_ROW = Message("{name}[{first}] is past the edge")
_WENT_THROUGH = Message("Went through {name}")
_FILLED = Message("Filled {name}")
_HAS_CHANGED = Message("{name} has changed")


class Tables:
    """These are the maze and all that have room for its cells. One may have a spare row, or a frame."""

    def __init__(
        self, events: Events, understood: Understanding, walls: Mask, carving: Carving | None = None
    ) -> None:
        """With a `carving`, the span is the one in which the maze is built."""
        self._carving = carving
        self._events = events
        self._log = events.log
        self._understood = understood
        self._walls = walls
        self._labels = Labels(events.log, events.recorder, skipped=2)
        self._mazes = {understood.maze, *(world.table for world in understood.worlds)}
        self._carved = {understood.maze} if carving else set()
        if understood.sides:
            self._mazes.update(understood.sides.tables)
            self._carved.update(understood.sides.tables if carving else ())
        self._tables = [table for table in understood.tables if table in self._mazes or self._has_room(table)]

    def _has_room(self, table: Table) -> bool:
        height, width = table.recorded(self._log.length).size
        return height >= self._events.rows and width >= self._events.cols

    def _times(self, table: Table, *kinds: int) -> Times:
        return within(self._log.times(table.subject, *kinds), self._understood.span)

    def _is_swept(self, table: Table, times: Times) -> Mask:
        is_swept = np.isin(self._log.site_ids[times], table.sweeping_sites)
        if self._carving and table in self._carved:
            is_write = self._log.kinds[times] == WRITE
            is_swept[is_write] = ~np.isin(times[is_write], self._carving.written.times)
        return is_swept

    def add_steps(self) -> None:
        """Call this last, since a sweep is one step only until some other step comes between."""
        for table in self._tables:
            self._add_uses(table, READ)
            self._add_uses(table, WRITE)
            self._add_misses(table)
        if self._carving:
            self._add_fills(self._carving)
        others = self._events.step_times()
        for table in self._tables:
            times = self._times(table, READ, WRITE)
            if table in self._carved and not self._understood.sides:
                times = self._times(table, READ)
            swept = times[self._is_swept(table, times)]
            firsts = swept[np.diff(others.searchsorted(swept), prepend=-1) > 0]
            for kind, words in ((READ, _WENT_THROUGH), (WRITE, _FILLED)):
                own = firsts[self._log.kinds[firsts] == kind]
                self._events.add_steps(own, Action.OTHER, NOWHERE, Caption(self._events.phrases(words, own)))

    def _add_fills(self, carving: Carving) -> None:
        """A change that was not seen as it was made is a step where it is noticed."""
        events = self._events
        assert self._understood.maze
        fills = np.array([fill[0] for fill in carving.fills], np.intp)
        events.add_steps(fills, Action.OTHER, NOWHERE, Caption(events.phrases(_FILLED, fills)))
        times = carving.changes.times
        noticed = np.unique(times[self._log.kinds[times] != WRITE])
        caption = Caption(events.phrase(_HAS_CHANGED, self._log.names[self._understood.maze.subject]))
        events.add_steps(noticed, Action.OTHER, NOWHERE, caption)

    def _are_walls(self, reads: Times, places: Ints) -> Mask:
        if not self._carving or self._understood.sides:
            are_walls: Mask = self._walls.ravel()[places] & (places != NOWHERE)
            return are_walls
        solid = [self._label_of(symbol) for symbol in self._carving.solid]
        return np.isin(self._labels.of(reads, quoted=False), solid)

    def _label_of(self, symbol: str) -> int:
        return text_label(self._events.recorder, spelt(symbol, self._log))

    def _add_uses(self, table: Table, kind: int) -> None:
        events = self._events
        times = self._times(table, kind)
        used = table.visits(times[~self._is_swept(table, times)])
        cells = used.wrapped(self._understood.size)
        places = events.places(cells.rows, cells.cols)
        words = words_for(table)
        phrases = events.phrases(words.read if kind == READ else words.written, used.times)
        if kind == READ and table in self._mazes:
            is_wall = self._are_walls(used.times, places)
            phrases[is_wall] = events.phrases(words.read_wall, used.times[is_wall])
        numbers = self._log.own_numbers(table.subject, *as_written(table, used))
        caption = Caption(phrases, *numbers, self._labels.of(used.times))
        events.add_steps(used.times, Action.READ if kind == READ else Action.WRITE, places, caption)

    def _add_misses(self, table: Table) -> None:
        events = self._events
        missed = table.visits(self._times(table, OUTSIDE))
        has_col = self._log.numbers(missed.times, 2) == 1
        for words, own in ((_OUTSIDE, missed[has_col]), (_NO_ROW, missed[~has_col])):
            caption = Caption(events.phrases(words, own.times), own.rows, own.cols)
            events.add_steps(own.times, Action.READ, NOWHERE, caption)

    def contents(self) -> list[Contents]:
        """A table holds the cells that differ from how it began. Tables of one name share a layer."""
        by_name: dict[str, list[tuple[Table, Visits, Mask]]] = {}
        for table in self._tables:
            changes, before = self._changes(table)
            differs = self._differ(changes, before) if before else np.zeros(0, bool)
            if differs.any():
                by_name.setdefault(self._log.names[table.subject], []).append((table, changes, differs))
        return [self._joined(name, parts) for name, parts in by_name.items()]

    def _changes(self, table: Table) -> tuple[Visits, Symbols | None]:
        """Its writes, less those that only set it up, and what it held before them."""
        times = self._times(table, WRITE)
        worlds = [world for world in self._understood.worlds if world.table is table]
        if worlds:
            # A search may mark its first cell just before it begins.
            first = max(int(times.searchsorted(worlds[0].search.span.start)) - 1, 0)
            return table.visits(times[first:]).wrapped(self._understood.size), worlds[0].symbols
        if table in self._mazes or len(times) < 2:
            return table.visits(times[:0]), None
        times = times[self._is_swept(table, times).argmin() :]
        return table.visits(times).wrapped(self._understood.size), table.symbols_at(int(times[0]))

    def _differ(self, changes: Visits, before: Symbols) -> Mask:
        """Whether each write leaves its cell unlike it began. A value with several parts always does."""
        log = self._log
        is_simple = np.array([len(log.shapes[shape]) == 1 for shape in range(max(log.shapes) + 1)])
        is_compared = changes.is_inside(before.size) & is_simple[log.shape_ids[changes.times]]
        compared = changes[is_compared]
        first_labels = np.array([self._label_of(name) for name in before.names])
        differs = np.ones(len(changes), bool)
        labels = self._labels.of(compared.times, quoted=False)
        differs[is_compared] = labels != first_labels[before.codes[compared.rows, compared.cols]]
        return differs

    def _joined(self, name: str, parts: list[tuple[Table, Visits, Mask]]) -> Contents:
        tables, changes, differs = zip(*parts, strict=True)
        order = np.concatenate([each.times for each in changes]).argsort(kind="stable")
        return Contents(
            self._events,
            name,
            merged(changes),
            np.concatenate(differs)[order],
            emptied_at=np.sort([each.times[0] for each in changes])[1:],
            is_table=True,
            is_maze=not self._mazes.isdisjoint(tables),
        )
