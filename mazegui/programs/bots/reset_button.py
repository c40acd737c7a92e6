"""The reset button: when it is pressed, and when a bot is waiting for that."""

import math
import time
from collections.abc import Iterable

from mazegui.core.outcome import Ending, Outcome
from mazegui.core.trace.recorder import Recorder
from mazegui.i18n import Message

# A busy bot asks once or twice between steps. One that waits asks without end, with or without a pause.
_FEW_POLLS = 5
_MANY_POLLS = 5000
_PRESSES = {"never": 0, "once": 1, "always": math.inf}
_WAITING = Ending(Outcome.STOPPED, Message("The bot is waiting for the reset button."), waits_for_reset=True)


class ResetButton:
    """A bot is waiting if it asks many times with no step, or a few times over `idle_seconds`.

    If the button is not to be pressed, the run ends only after `longest_wait`, as the bot may give up.
    """

    def __init__(
        self,
        recorder: Recorder,
        steps: Iterable[int] = (),
        when_idle: str = "never",
        idle_seconds: float = 1.0,
        longest_wait: float = math.inf,
    ) -> None:
        self.pressed = False
        self.planned = set(steps)  # the steps at which it is still to be pressed
        self._recorder = recorder
        self._idle_seconds = idle_seconds
        self._longest_wait = longest_wait
        self._idle_presses = _PRESSES[when_idle]
        # These tell how often, and since when, the bot has asked at its latest step.
        self._step = -1
        self._polls = 0
        self._since = 0.0
        self.press_if_planned()

    def press_if_planned(self) -> None:
        if self._recorder.steps in self.planned:
            self.planned.remove(self._recorder.steps)
            self._press(Message("The reset button is pressed."))

    def poll(self) -> bool:
        """The answer to `wasReset`."""
        if self._step != self._recorder.steps:
            self._step = self._recorder.steps
            self._polls = 0
            self._since = time.monotonic()
        self._polls += 1
        if not self.pressed and self._is_awaited():
            if self._idle_presses:
                self._idle_presses -= 1
                self._press(Message("The reset button is pressed, since the bot is waiting for it."))
            elif time.monotonic() - self._since >= self._longest_wait:
                self._recorder.halt(_WAITING)
        return self.pressed

    def _is_awaited(self) -> bool:
        if self._polls < _FEW_POLLS:
            return False
        return self._polls >= _MANY_POLLS or time.monotonic() - self._since >= self._idle_seconds

    def _press(self, remark: Message) -> None:
        self.pressed = True
        self._recorder.remark(remark)
