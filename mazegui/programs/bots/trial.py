"""Lets a bot that seems to repeat itself run on unseen, to find out whether it does so for ever.

What it does on trial is recorded as usual, but held back. If it ends or changes its way, all of that is
shown, as if there had been no trial. If it only repeats, the run ends where the trial began.
"""

import threading
import time
from collections.abc import Callable

from mazegui.core.outcome import Ending, Outcome
from mazegui.core.trace.events import Batch
from mazegui.core.trace.recorder import Recorder


class Trial:
    """The bot's events are written to `recorder`, and go from there to `show`."""

    def __init__(self, show: Callable[[Batch], None], max_steps: int, least_seconds: float) -> None:
        self.recorder = Recorder(self._take, max_steps)
        self.verdict: Ending | None = None  # during a trial, the ending if the bot only repeats
        self._show = show
        self._least_seconds = least_seconds
        self._deadline = 0.0
        self._held: list[Batch] | None = None
        self._showing = threading.Lock()  # `tick` is called from another thread.
        self._steps_at_tick = 0
        self._start_time = time.monotonic()
        self._last_step_time = self._start_time

    def start_clock(self) -> None:
        """Call this as the bot starts, so that its build does not count."""
        self._start_time = time.monotonic()

    def begin(self, verdict: Ending) -> None:
        """A slow bot gets as long again as it has run, which is time for as many repeats again."""
        self.recorder.flush()
        now = time.monotonic()
        self._deadline = now + max(self._least_seconds, now - self._start_time)
        self.verdict = verdict
        with self._showing:
            self._held = []

    def note_repeat(self, is_enough: bool = False) -> None:
        """The bot has repeated itself once more. That ends the run, if it is enough or time is up."""
        if self.verdict and (is_enough or time.monotonic() >= self._deadline):
            self.recorder.halt(self.verdict)

    def call_off(self) -> None:
        self.verdict = None
        self._show_held()

    def tick(self, longest_pause: float) -> None:
        """Pass on what is recorded. Nothing stays hidden in a long pause, as the watchdog may end the run."""
        self.recorder.flush()
        now = time.monotonic()
        if self.recorder.steps != self._steps_at_tick:
            self._steps_at_tick = self.recorder.steps
            self._last_step_time = now
        if now - self._last_step_time >= longest_pause:
            self._show_held()

    def settle(self, ending: Ending) -> Ending:
        """The ending that counts. A bot that repeats until it meets a limit has not changed its way."""
        self.recorder.flush()
        if self.verdict and ending.outcome in (Outcome.LOOPING, Outcome.LIMIT):
            return self.verdict
        self.call_off()
        return ending

    def _take(self, batch: Batch) -> None:
        with self._showing:
            if self._held is None:
                self._show(batch)
            else:
                self._held.append(batch)

    def _show_held(self) -> None:
        with self._showing:
            for batch in self._held or ():
                self._show(batch)
            self._held = None
