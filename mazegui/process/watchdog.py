"""Decides when a child has had its time. It runs in the parent, so it works whatever the child is stuck in.

Time that the child spends waiting for its turn on a busy machine never counts, so a loaded machine
gives the same result.
"""

import time
from collections.abc import Callable, Mapping
from typing import NamedTuple

from mazegui.core.outcome import Ending

LOOK_SECONDS = 0.1  # The shortest deadline is a few seconds, so this is exact enough.
_LONGEST_LOOK = 0.5  # A longer gap means that this process was held up, which is not the child's fault.


class Deadline(NamedTuple):
    """The run ends if `progress` stays the same for this long."""

    seconds: float
    ending: Ending
    progress: int = 0
    computing: bool = True  # whether processor time counts
    waiting: bool = True  # whether time asleep counts


class Watchdog:
    def __init__(
        self, activity: Callable[[], tuple[float, bool]], clock: Callable[[], float] = time.monotonic
    ) -> None:
        self._activity = activity
        self._clock = clock
        self._looked = clock()
        # For each deadline, this has its latest progress, and the seconds that were spent since then.
        self._spent: dict[str, tuple[int, float]] = {}

    def look(self, deadlines: Mapping[str, Deadline]) -> Ending | None:
        """Call this every `LOOK_SECONDS`. It gives the ending of the first deadline that has passed."""
        now = self._clock()
        waited = min(now - self._looked, _LONGEST_LOOK)
        self._looked = now
        computed, asleep = self._activity()
        for name, deadline in deadlines.items():
            progress, spent = self._spent.get(name, (deadline.progress, 0.0))
            if progress != deadline.progress:
                spent = 0.0
            elif deadline.waiting and asleep:
                spent += waited
            elif deadline.computing:
                spent += computed
            self._spent[name] = deadline.progress, spent
            if spent > deadline.seconds:
                return deadline.ending
        return None
