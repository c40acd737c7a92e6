"""Where a layer's marks come from. Each kind reads a playback, and gives the marks that are in sight."""

from abc import ABC, abstractmethod
from dataclasses import dataclass

import numpy as np

from mazegui.core.trace.events import UNORDERED, Action, Layer
from mazegui.core.trace.playback import Playback
from mazegui.core.trace.search import MOST_RANKED
from mazegui.gui.canvas.arrays import Ints, LatticeWindow, Mask


class Marks(ABC):
    @abstractmethod
    def values(self, playback: Playback, step: int, window: LatticeWindow) -> Ints:
        """The mark on each point of the window after a step. It is 0 where there is none."""

    def held(self, playback: Playback, step: int, window: LatticeWindow) -> Mask:
        """Which points of the window have a mark."""
        held: Mask = self.values(playback, step, window) != 0
        return held

    def never_erased(self) -> "Marks":
        """These marks as they would be if none were ever erased. Only some kinds keep the erased ones."""
        return self


@dataclass(frozen=True)
class RecordedMarks(Marks):
    """One of `Run.marks`, as it was recorded."""

    layer: int
    keeps_erased: bool = False

    def values(self, playback: Playback, step: int, window: LatticeWindow) -> Ints:
        if self.layer not in playback.run.marks:
            return window.blank()
        marks = playback.ever_held(self.layer) if self.keeps_erased else playback.run.marks[self.layer]
        return marks.window(step, *window.ranges)

    def never_erased(self) -> Marks:
        return RecordedMarks(self.layer, keeps_erased=True)


@dataclass(frozen=True)
class SearchMarks(Marks):
    """What a search has marked, up to and including the neighbours of the cell that it is expanding."""

    layer: Layer

    def values(self, playback: Playback, step: int, window: LatticeWindow) -> Ints:
        rows, cols = (slice(each.start, each.stop, each.step) for each in window.ranges)
        return playback.search.table(self.layer, step)[rows, cols]


class ExpandedCells(Marks):
    """The cells that a search has expanded so far."""

    def values(self, playback: Playback, step: int, window: LatticeWindow) -> Ints:
        return self.held(playback, step, window).astype(np.int32)

    def held(self, playback: Playback, step: int, window: LatticeWindow) -> Mask:
        return playback.expanded.by(step, *window)


class WaitingCells(Marks):
    """The cells in a search's queue. None shows until the first has been expanded."""

    def values(self, playback: Playback, step: int, window: LatticeWindow) -> Ints:
        run = playback.run
        if Layer.FRONTIER not in run.marks or not run.trace.totals(step).expanded:
            return window.blank()
        count = playback.search.marks_shown(Layer.FRONTIER, step)
        return run.marks[Layer.FRONTIER].window_of(count, *window.ranges)


class QueueOrder(Marks):
    """The place of each of the next cells in a search's queue. Once the robot walks, no cell is next."""

    def values(self, playback: Playback, step: int, window: LatticeWindow) -> Ints:
        trace = playback.run.trace
        this_step_and_next = trace.actions(step, min(step + 1, len(trace)))
        if not (this_step_and_next == Action.EXPAND).any():
            return window.blank()
        return _ranks(playback, playback.search.waiting(step).first.tolist(), window)


@dataclass(frozen=True)
class RecordedOrder(Marks):
    """The order in which a watched frontier gives up the cells that it holds, as far as that is known."""

    layer: int

    def values(self, playback: Playback, step: int, window: LatticeWindow) -> Ints:
        if self.layer not in playback.run.marks:
            return window.blank()
        places, turns = playback.run.marks[self.layer].held(step)
        first = turns.argsort()[:MOST_RANKED]
        return _ranks(playback, places[first[turns[first] != UNORDERED]].tolist(), window)


def _ranks(playback: Playback, places: list[int], window: LatticeWindow) -> Ints:
    """Number these places from 1."""
    ranks = window.blank()
    rows, cols = window.ranges
    for rank, place in enumerate(places, 1):
        row, col = divmod(place, playback.run.maze.grid.shape[1])
        if row in rows and col in cols:
            ranks[rows.index(row), cols.index(col)] = rank
    return ranks
