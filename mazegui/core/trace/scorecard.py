"""What a run keeps of a bot's statistics and attempts. `programs/bots/attempts.py` makes sense of them."""

from array import array
from bisect import bisect_right

from mazegui.core.trace.notes import AttemptEvent, BotNote


class Scorecard:
    """It stays empty in the run of any other program."""

    def __init__(self) -> None:
        self.attempt_events: list[AttemptEvent] = []  # An attempt's beginning and its end take turns.
        # There is a row for nearly every step, so the rows, which are all of one size, are joined.
        self._rows = bytearray()
        self._row_steps = array("i")

    def add(self, note: BotNote) -> None:
        if isinstance(note, AttemptEvent):
            self.attempt_events.append(note)
        else:
            for step, packed in note.rows:
                self._rows += packed
                self._row_steps.append(step)

    def row_at(self, step: int) -> bytes | None:
        """The packed statistics as they stood after a step, or None if there were none yet."""
        known = bisect_right(self._row_steps, step)
        if not known:
            return None
        size = len(self._rows) // len(self._row_steps)
        return bytes(self._rows[(known - 1) * size : known * size])
