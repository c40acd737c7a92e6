"""What a program drew on the cells, as it stood at any step."""

import numpy as np

from mazegui.core.limits import MAX_MARKS
from mazegui.core.trace.steps import Column, Ints

_BLOCK = 32_768  # At most this many marks are replayed one by one, which is quick enough for a frame.


def _joined(parts: list[tuple[Ints, Ints]]) -> tuple[Ints, Ints]:
    """The places of all the parts, and their values."""
    places, values = zip(*parts, strict=True)
    return np.concatenate(places), np.concatenate(values)


def _newest(places: Ints, values: Ints) -> tuple[Ints, Ints]:
    """Each place once, in order, with its newest value."""
    # `unique` finds the first mark of each place, so it is given the newest first.
    places, newest = np.unique(places[::-1], return_index=True)
    return places, values[::-1][newest]


class MarkLayer:
    """Marks in the order made. Each full block is also kept as its net effect, sorted by place."""

    def __init__(self, width: int) -> None:
        self._width = width
        self._steps = Column(np.int32, MAX_MARKS)
        self._places = Column(np.int32, MAX_MARKS)
        self._values = Column(np.int32, MAX_MARKS)
        self._blocks: list[tuple[Ints, Ints]] = []
        # While the layer is small, a block holds all of it, so the blocks before it need not be read.
        self._whole_blocks = 0

    def extend(self, steps: Ints, places: Ints, values: Ints) -> None:
        self._steps.extend(steps)
        self._places.extend(places)
        self._values.extend(values)
        while len(self._blocks) < len(self._steps.values) // _BLOCK:
            self._add_block()

    def _add_block(self) -> None:
        first = len(self._blocks) * _BLOCK
        parts = [self._marks_between(first, first + _BLOCK)]
        is_whole = self._whole_blocks == len(self._blocks)
        if is_whole:
            parts = self._blocks[-1:] + parts
        places, values = _newest(*_joined(parts))
        if is_whole and np.count_nonzero(values) <= _BLOCK:
            is_shown = values != 0
            places = places[is_shown]
            values = values[is_shown]
            self._whole_blocks += 1
        self._blocks.append((places, values))

    def _marks_between(self, first: int, end: int) -> tuple[Ints, Ints]:
        return self._places.values[first:end], self._values.values[first:end]

    def made(self, since: int) -> tuple[Ints, Ints, Ints]:
        """The steps, places and values of all marks but the first `since`."""
        return self._steps.values[since:], self._places.values[since:], self._values.values[since:]

    def end_at(self, step: int) -> None:
        """No step follows the marks that were made after the last one, so they show at the last."""
        steps = self._steps.values
        steps[steps.searchsorted(np.int32(step), "right") :] = step

    def _count(self, step: int) -> int:
        return int(self._steps.values.searchsorted(np.int32(step), "right"))

    def _deciding(self, count: int, first_place: int, end_place: int) -> tuple[Ints, Ints]:
        """Of the first `count` marks, enough to decide a range of places. The oldest come first."""
        bounds = np.array([first_place, end_place], np.int32)
        parts = []
        full_blocks = count // _BLOCK
        latest_whole_block = max(min(self._whole_blocks, full_blocks) - 1, 0)
        for places, values in self._blocks[latest_whole_block:full_blocks]:
            first, end = places.searchsorted(bounds)
            parts.append((places[first:end], values[first:end]))
        parts.append(self._marks_between(full_blocks * _BLOCK, count))
        return _joined(parts)

    def held(self, step: int) -> tuple[Ints, Ints]:
        """Every place that has a mark after a step, and its value."""
        places, values = _newest(*self._deciding(self._count(step), 0, np.iinfo(np.int32).max))
        return places[values != 0], values[values != 0]

    def window(self, step: int, rows: range, cols: range) -> Ints:
        """The values on a rectangle of lattice points after a step. The ranges may skip points."""
        return self.window_of(self._count(step), rows, cols)

    def window_of(self, count: int, rows: range, cols: range) -> Ints:
        """The same, after the first `count` marks."""
        shown = np.zeros((len(rows), len(cols)), np.int32)
        places, values = self._deciding(count, rows.start * self._width, rows.stop * self._width)
        row, col = np.divmod(places, self._width)
        inside = (row >= rows.start) & (row < rows.stop) & (col >= cols.start) & (col < cols.stop)
        down = (row[inside] - rows.start) // rows.step
        across = (col[inside] - cols.start) // cols.step
        # Where an index repeats, numpy keeps the last value, which is the newest mark.
        shown[down, across] = values[inside]
        return shown
