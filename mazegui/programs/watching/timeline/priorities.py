"""Tells, from how a frontier behaves, which of the numbers that go with its cells are a cost and a guess."""

from typing import NamedTuple

import numpy as np

from mazegui.programs.watching.timeline.contents import Contents
from mazegui.programs.watching.timeline.events import Floats, Ints, Mask

Source = (
    Contents | str
)  # A cell's number is kept in another variable, or at this path in the frontier's item.
_ROUNDING = 1e-3  # A fact keeps only about seven digits of a number.


class Priority(NamedTuple):
    cost: Source | None = None
    total: Source | None = None  # The frontier gives up the lowest of these.
    guess: Source | None = None  # The frontier gives up the lowest sum of the cost and this.


class Sample:
    """A frontier's first changes. A *column* has a number for each of them, or NaN."""

    def __init__(self, is_gain: Mask, places: Ints) -> None:
        self._is_gain = is_gain
        self._places = places
        latest_loss = np.maximum.accumulate(np.where(is_gain, -1, np.arange(len(is_gain))))
        self.children = np.flatnonzero(is_gain & (latest_loss >= 0))
        self.parents = latest_loss[self.children]  # A cell is gained while the last one lost is expanded.

    def priority(self, columns: dict[Source, Floats]) -> Priority:
        usable = {key: column for key, column in columns.items() if self._is_usable(column)}
        costs = [key for key, column in usable.items() if (self._rises(column) > 0).all()]
        if not costs:
            lowest = (key for key, column in usable.items() if self._comes_out_lowest(column))
            return Priority(total=next(lowest, None))
        # A total may rise at every move too, but it is the larger.
        cost = min(costs, key=lambda key: usable[key][self.children].sum())
        for key, column in usable.items():
            if self._is_guess(column - usable[cost], usable[cost]):
                return Priority(cost, total=key)
        guesses = (key for key, column in usable.items() if self._is_guess(column, usable[cost]))
        return Priority(cost, guess=next(guesses, None))

    def _rises(self, column: Floats) -> Floats:
        """By how much each cell's number exceeds that of the cell which it came from."""
        rises: Floats = column[self.children] - column[self.parents]
        return rises

    def _is_usable(self, column: Floats) -> bool:
        """Every cell has such a number, and it is no mere count of the items, which only breaks ties."""
        if not np.isfinite(column).all() or not self._rises(column).any():
            return False
        counts_items = (np.abs(np.diff(column[self._is_gain])) == 1).all()
        return not counts_items or bool((np.abs(self._rises(column)) == 1).all())

    def _is_guess(self, guess: Floats, cost: Floats) -> bool:
        """A guess is never negative, falls on some move, and with the cost decides which cell is next."""
        falls = (self._rises(guess) < -_ROUNDING).any()
        return bool(falls and (guess > -_ROUNDING).all()) and self._comes_out_lowest(cost + guess)

    def _comes_out_lowest(self, column: Floats) -> bool:
        waiting: dict[int, float] = {}
        changes = zip(self._is_gain.tolist(), self._places.tolist(), column.tolist(), strict=True)
        for is_gain, place, number in changes:
            if is_gain:
                waiting[place] = min(number, waiting.get(place, number))
            elif number > min(waiting.values(), default=number) + _ROUNDING:
                return False
            else:
                waiting.pop(place, None)
        return True
