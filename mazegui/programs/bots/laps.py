"""Ends the run of a bot that would never exit.

A bot's memory cannot be seen, so repetition is no proof, and only puts the bot on trial (`trial.py`). A lap
is all that it does from one arrival to the next. An arrival is the first stop on a goal since it left the
start.

The score rises with every step. So when we choose the end, it counts as it stood after the best attempt,
which is the same however long the bot is left to go on.
"""

import math
from array import array
from collections.abc import Callable

from mazegui.core.outcome import REACHED, Ending, Outcome
from mazegui.core.trace.repeats import shortest_period
from mazegui.i18n import Message, sentences
from mazegui.programs.bots.trial import Trial

REPEATED_LAPS = 12  # Contests allow five runs or so, and a bot's own loop seldom counts past ten.
# A circle with no arrival in it must meet both of these, since a bot may well spin or pace for a while.
LEAST_ROUNDS = 5
LEAST_ACTIONS = 2000
# The search for a counterexample meets a circle in maze after maze, so the trial of one is kept short.
_CIRCLE_TRIAL_ACTIONS = 10 * LEAST_ACTIONS
_TRIED = Message("It was left to run on unseen for a while, and did not change its way.")


class Laps:
    """`may_cut` says whether repetition may end the run just now."""

    def __init__(
        self, trial: Trial, runs: int | None = None, may_cut: Callable[[], bool] = lambda: False
    ) -> None:
        self._trial = trial
        self._recorder = trial.recorder
        self._runs = runs
        self._may_cut = may_cut
        self._actions = array("I")  # since the last arrival
        self._next_look = LEAST_ACTIONS
        self._known: set[int] = set()  # a hash of each lap
        self._longest_lap = 0
        self._arrivals = 0
        self._repeats = 0  # The number of laps in a row that only repeated earlier ones.
        self._circle = 0  # the number of actions in the circle that is on trial, if one is
        self._circle_trial_end = 0  # the number of actions at which that trial is over
        self._best_cost = math.inf
        self._after_best: tuple[int, float] | None = None

    def add(self, action: int) -> None:
        """`action` is any number that tells one move, turn, crash or reset from another."""
        self._actions.append(action)
        if self._circle:
            self._follow_circle()
        elif self._trial.verdict:
            if len(self._actions) > self._longest_lap:
                self._call_off_trial()
        elif len(self._actions) >= self._next_look:
            self._look_for_circle()

    def _look_for_circle(self) -> None:
        count = len(self._actions)
        self._next_look = _a_little_more(count)
        found = _find_circle(self._actions) if self._may_cut() else None
        if found:
            self._circle, rounds = found
            self._circle_trial_end = count + _CIRCLE_TRIAL_ACTIONS
            self._begin_trial(
                Message("The bot is going in circles: it did the same {n:,} times over.", n=rounds)
            )

    def _follow_circle(self) -> None:
        if self._actions[-1] != self._actions[-1 - self._circle]:
            self._call_off_trial()
        else:
            self._trial.note_repeat(is_enough=len(self._actions) >= self._circle_trial_end)

    def arrive(self, best_cost: float, score: float) -> None:
        lap = hash(self._actions.tobytes())
        is_best = best_cost < self._best_cost
        is_repeat = lap in self._known and not is_best
        self._known.add(lap)
        self._longest_lap = max(self._longest_lap, len(self._actions))
        self._actions = array("I")
        self._next_look = LEAST_ACTIONS
        self._arrivals += 1
        self._repeats = self._repeats + 1 if is_repeat else 0
        if is_best:
            self._best_cost = best_cost
            self._after_best = self._recorder.steps, score
        if self._circle or not is_repeat:
            self._call_off_trial()
        if self._arrivals == self._runs:
            message = Message("Stopped after {n:,} runs, as asked.", n=self._runs)
            self._recorder.halt(REACHED if self._runs == 1 else Ending(Outcome.STOPPED, message))
        if self._trial.verdict:
            self._trial.note_repeat()
        elif self._repeats >= REPEATED_LAPS and self._runs is None and self._may_cut():
            self._begin_trial(
                Message("Stopped: its last {n:,} laps only repeated earlier ones.", n=self._repeats)
            )

    @property
    def after_best(self) -> tuple[int, float] | None:
        """The step and the score that count, if the bot is found to repeat or a limit ends the run now."""
        return self._after_best if self._may_cut() else None

    def _begin_trial(self, reason: Message) -> None:
        self._trial.begin(Ending(Outcome.LOOPING, sentences(reason, _TRIED), by_repetition=True))

    def _call_off_trial(self) -> None:
        self._circle = 0
        self._trial.call_off()


def _find_circle(actions: "array[int]") -> tuple[int, int] | None:
    """The length of the circle that the latest actions go round, and how often, if that is often enough."""
    count = LEAST_ACTIONS
    while count <= len(actions):
        length = shortest_period(memoryview(actions[-count:]), LEAST_ROUNDS)
        if length:
            return length, count // length
        count = _a_little_more(count)
    return None


def _a_little_more(count: int) -> int:
    """Growing by an eighth finds a circle soon, and keeps the cost of looking in proportion to the run."""
    return count + count // 8
