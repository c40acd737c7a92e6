"""Works out what a collection holds after each change, and in what order it gives its cells up."""

from functools import cached_property

import numpy as np

from mazegui.core.findings import UNLINKED
from mazegui.core.geometry import EIGHTHS
from mazegui.core.trace.events import UNORDERED
from mazegui.programs.watching.facts.log import Times
from mazegui.programs.watching.timeline.events import Ints, Marks, Mask

# This has the link for each change of row and column, from -2 to 2. Any longer one counts as 2.
_LINKS = np.full((5, 5), UNLINKED)
_LINKS[tuple(np.add(EIGHTHS, 2).T)] = range(1, len(EIGHTHS) + 1)


def links(down: Ints, right: Ints) -> Ints:
    """The link towards the cell that lies so far down and to the right."""
    found: Ints = _LINKS[down.clip(-2, 2) + 2, right.clip(-2, 2) + 2]
    return found


def emptied(marks: Marks, times: Times) -> Marks:
    """The marks, and those that erase the whole layer at each of these times."""
    fillings = times.searchsorted(marks.times, "right")
    is_erased = (fillings < len(times)) & (marks.values != 0)
    _keys, firsts = np.unique(sort_keys(fillings[is_erased], marks.places[is_erased]), return_index=True)
    erased = np.flatnonzero(is_erased)[firsts]
    # The erasing comes first, so that a mark of the same time survives it.
    return Marks(
        np.concatenate([times[fillings[erased]], marks.times]),
        np.concatenate([marks.places[erased], marks.places]),
        np.concatenate([np.zeros_like(erased), marks.values]),
    )


def sort_keys(major: Ints, minor: Ints) -> Ints:
    """Numbers that sort as the pairs do. A minor number may be -1."""
    return (major.astype(np.int64) << 32) + minor + 1


def _running_counts(is_gain: Mask, groups: Ints) -> Ints:
    """The gains less the losses so far, within each of the sorted groups. It never goes below 0."""
    changes = np.where(is_gain, 1, -1)
    totals = changes.cumsum()
    totals -= (totals - changes)[groups.searchsorted(groups)]
    # Each group is put far below the one before, so that the running minimum begins afresh in it.
    drop = groups.astype(np.int64) * (2 * len(groups) + 1)
    lowest = np.minimum.accumulate(totals - drop) + drop
    counts: Ints = totals - np.minimum(lowest, 0)
    return counts


class Holding:
    """Each change is the gain or the loss of a place. A *filling* lasts until the collection is emptied."""

    def __init__(
        self, times: Times, is_gain: Mask, places: Ints, emptied_at: Times, is_dict: bool = False
    ) -> None:
        self._is_dict = is_dict  # It may be given a cell again, and still holds it only once.
        self.times = times
        self.is_gain = is_gain
        self.places = places
        self.fillings = emptied_at.searchsorted(times, "right")

    @cached_property
    def _by_cell(self) -> tuple[Ints, Ints]:
        """An order that brings together the changes to one cell in one filling, and their group's number."""
        keys = sort_keys(self.fillings, self.places)
        order = keys.argsort(kind="stable")
        return order, (np.diff(keys[order], prepend=-1) != 0).cumsum()

    def _unsorted(self, by_cell: Ints) -> Ints:
        found = np.empty_like(by_cell)
        found[self._by_cell[0]] = by_cell
        return found

    @cached_property
    def copies(self) -> Ints:
        """After each change, how many times the collection holds that cell."""
        if self._is_dict:
            return self.is_gain.astype(np.intp)
        order, groups = self._by_cell
        return self._unsorted(_running_counts(self.is_gain[order], groups))

    @cached_property
    def sizes(self) -> Ints:
        """The size of the collection after each change."""
        return _running_counts(self.is_gain, self.fillings)

    def is_new_low(self, ranks: Ints) -> Mask:
        """Which changes have a lower rank than every earlier one to their cell. No rank is negative."""
        order, groups = self._by_cell
        keys = ranks[order] - groups.astype(np.int64) * (int(ranks.max(initial=0)) + 1)
        is_lower = np.diff(np.minimum.accumulate(keys), prepend=keys[:1] + 1) < 0
        return self._unsorted(is_lower.astype(np.int8)).astype(bool)

    def _latest_gains(self, levels: Ints) -> Ints:
        """For each change, the latest gain up to it that made the collection that large, or else -1."""
        gains = np.flatnonzero(self.is_gain)
        keys = np.sort(np.append(sort_keys(self.sizes[gains], gains), -1))
        found = keys[keys.searchsorted(sort_keys(levels, np.arange(len(levels))), "right") - 1]
        return np.where(found >> 32 == levels, (found & 0xFFFFFFFF) - 1, -1)

    @cached_property
    def tops(self) -> Ints:
        """If it is a stack: for each change, the gain that is on top during it."""
        return self._latest_gains(self.sizes + ~self.is_gain)

    @cached_property
    def below(self) -> Ints:
        """If it is a stack: for each gain, the gain that it lies on, or else -1."""
        return self._latest_gains(self.sizes - 1)

    @property
    def is_stack(self) -> bool:
        return bool((self.places[self.tops] == self.places).all())

    @property
    def is_queue(self) -> bool:
        """Whether it gives up its cells in the order in which it gained them."""
        gained_in = self.fillings[self.is_gain]
        lost_in = self.fillings[~self.is_gain]
        losses_before = np.arange(len(lost_in)) - lost_in.searchsorted(lost_in)
        oldest = gained_in.searchsorted(lost_in) + losses_before
        if (oldest >= len(gained_in)).any():
            return False
        return bool((self.places[self.is_gain][oldest] == self.places[~self.is_gain]).all())

    def turns(self) -> Ints:
        """After each change, a number that says when that cell next comes out. It is 0 if it is not held."""
        order, groups = self._by_cell
        count = len(order)
        losses = np.append(np.flatnonzero(~self.is_gain[order]), count)
        next_loss = losses[losses.searchsorted(np.arange(count), "right")]
        comes_out = np.append(groups, -1)[next_loss] == groups
        turns = self._unsorted(np.where(comes_out, np.append(order, 0)[next_loss], -1))
        turns = np.where(turns < 0, self._turns_of_the_rest(), turns)
        return np.where(self.copies > 0, turns, 0)

    def _turns_of_the_rest(self) -> Ints | int:
        """A cell that never comes out has a turn only in what is plainly a queue, or plainly a stack."""
        count = len(self.times)
        is_queue = self.is_queue
        if self._is_dict or self.copies.max(initial=0) > 1 or is_queue == self.is_stack:
            return UNORDERED
        return count + np.arange(count) if is_queue else 2 * count - np.arange(count)
