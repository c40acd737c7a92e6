"""Collects a watched program's steps and marks, each at the time of its fact, and puts them in order."""

from __future__ import annotations

from copy import copy
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from mazegui.core.code_lines import CodeLine
from mazegui.core.trace.events import HEADING_SHIFT, LINE_SHIFT, NOWHERE, Action
from mazegui.core.trace.recorder import Recorder
from mazegui.i18n import Message
from mazegui.programs.watching.facts.log import FactLog, Numbers, Times
from mazegui.programs.watching.timeline.lines import line_numbers

Ints = NDArray[np.integer]
Floats = NDArray[np.float64]
Mask = NDArray[np.bool_]
Column = Ints | int  # It has a number for each event, or one for them all.


class Marks(NamedTuple):
    """The changes to one layer. Each shows from the first step that is made at its time or later."""

    times: Times
    places: Ints
    values: Ints

    def where(self, chosen: Mask | Ints) -> Marks:
        return Marks(self.times[chosen], self.places[chosen], self.values[chosen])


class Caption(NamedTuple):
    """The words of some steps. `Captions.of` says what the numbers fill."""

    phrase: Column
    first: Column = 0
    second: Column = 0
    third: Column = 0


class Ordered(NamedTuple):
    """All the events, in order. Each row of a table is laid out as in a `Batch`."""

    times: Numbers  # of the steps
    steps: Numbers
    captions: Numbers
    marks: Numbers
    is_cut_short: bool


class Events:
    def __init__(
        self, log: FactLog, recorder: Recorder, size: tuple[int, int], is_thin: bool = False
    ) -> None:
        """With thin walls, the size and the program's cells count rooms. A place is always on the lattice."""
        self.log = log
        self.recorder = recorder
        self.rows, self.cols = size
        self.is_thin = is_thin
        self._factor, self._offset = (2, 1) if is_thin else (1, 0)
        self.height, self.width = (self._factor * side + self._offset for side in size)
        self._steps = [np.zeros((7, 0), np.int32)]  # Its rows are time, place, action and the caption.
        self._marks = [np.zeros((4, 0), np.int32)]  # Its rows are time, layer, place and value.
        self._turns = np.zeros((2, 0), np.int32)  # Its rows are time and direction.
        self._phrases: dict[tuple[str, str], int] = {}

    def places(self, rows: Ints, cols: Ints) -> Ints:
        """The place of each cell, or NOWHERE if it is outside the maze."""
        rows = self._factor * rows + self._offset
        cols = self._factor * cols + self._offset
        inside = (rows >= 0) & (rows < self.height) & (cols >= 0) & (cols < self.width)
        return np.where(inside, rows * self.width + cols, NOWHERE)

    def scaled(self, factor: int, offset: int) -> Events:
        """It adds to the same events, for a variable whose cell n is the point `factor * n + offset`."""
        scaled = copy(self)
        scaled._factor = factor
        scaled._offset = offset
        return scaled

    def phrase(self, words: Message, name: str) -> int:
        key = words.template, name
        if key not in self._phrases:
            self._phrases[key] = self.recorder.phrase(words.filled(name=name))
        return self._phrases[key]

    def phrases(self, words: Message, times: Times) -> Ints:
        """For each fact, the phrase with the name that the code at its site uses."""
        sites = self.log.site_ids[times]
        by_site = np.zeros(sites.max(initial=0) + 1, np.int32)
        for site in np.flatnonzero(np.bincount(sites)).tolist():
            by_site[site] = self.phrase(words, self.log.sites[site].name)
        return by_site[sites]

    def add_steps(self, times: Times, actions: Column, places: Column, caption: Caption) -> None:
        self._steps.append(_table(times, places, actions, *caption))

    def add_marks(self, layer: int, marks: Marks) -> None:
        times, places, values = marks.where(marks.places != NOWHERE)
        self._marks.append(_table(times, layer, places, values))

    def face(self, times: Times, eighths: Ints) -> None:
        """The robot faces each of these directions from its time on."""
        self._turns = _table(times, eighths)

    def step_times(self) -> Numbers:
        return np.sort(np.concatenate([table[0] for table in self._steps]), kind="stable")

    def in_order(self, first_eighths: int, last_line: CodeLine | None, last_words: Message) -> Ordered:
        """There are no more steps than the recorder has room for. The last is always the end."""
        table = np.hstack(self._steps)
        order = table[0].argsort(kind="stable")
        room = max(self.recorder.steps_left - 1, 0)
        table = table.take(order[:room], axis=1)
        lines = line_numbers(self.log, self.recorder, table[0], last_line)
        last_caption = Caption(self.phrase(last_words, ""))
        end = _table(np.array([self.log.length]), NOWHERE, Action.OTHER, *last_caption)
        times, places, actions, *caption = np.hstack([table, end])
        eighths = np.insert(self._turns[1], 0, first_eighths)[self._turns[0].searchsorted(times, "right")]
        steps = np.column_stack([places, actions | eighths << HEADING_SHIFT | lines << LINE_SHIFT])
        numbers = np.arange(len(times), dtype=np.int32) + np.int32(self.recorder.next_step)

        is_cut_short = len(order) > room
        marks = np.hstack(self._marks)
        if is_cut_short:
            marks = marks[:, marks[0] <= table[0].max(initial=-1)]
        marks = marks.take(marks[0].argsort(kind="stable"), axis=1)
        marks[0] = numbers[times.searchsorted(marks[0])]
        return Ordered(times, steps, np.column_stack([numbers, *caption]), marks.T, is_cut_short)


def _table(times: Times, *columns: Column) -> Numbers:
    table = np.empty((1 + len(columns), len(times)), np.int32)
    for row, column in zip(table, (times, *columns), strict=True):
        row[:] = column
    return table
