"""A bot's statistics at any step of its run, and its attempts. `Stats` wrote them down as it went."""

from __future__ import annotations

from bisect import bisect_right
from typing import TYPE_CHECKING, NamedTuple

from mazegui.i18n import Message
from mazegui.programs.bots.stats import Attempted, Stats

if TYPE_CHECKING:
    from mazegui.core.run import Run

RESULT_WORDS = {
    Attempted.UNFINISHED: Message("unfinished"),
    Attempted.GOAL: Message("at a goal"),
    Attempted.START: Message("turned back"),
    Attempted.RESET: Message("cut by a reset"),
}


class Measures(NamedTuple):
    distance: float  # in half-steps
    turns: float
    effective_distance: float

    @property
    def cost(self) -> float:
        return self.turns + self.effective_distance


class Statistics(NamedTuple):
    total: Measures
    current: Measures
    best: Measures | None  # until a goal is reached
    score: float


class BotAttempt(NamedTuple):
    first_step: int
    last_step: int
    result: Attempted
    measures: Measures

    def summary(self) -> dict[str, object]:
        figures = {**self.measures._asdict(), "cost": self.measures.cost}
        return {
            "result": self.result.value,
            "first_step": self.first_step,
            "last_step": self.last_step,
            **{name: int(value) if value.is_integer() else value for name, value in figures.items()},
        }


def statistics_at(run: Run, step: int) -> Statistics:
    """What `getStat` would answer after a step. A long move counts whole from its first step."""
    stats = Stats()
    row = run.scorecard.row_at(step)
    if row:
        stats.restore(row)
    total, current, best = (Measures(*map(float, each)) for each in stats.scopes)
    return Statistics(total, current, best if stats.solved else None, stats.score)


def attempts_begun(run: Run, step: int) -> int:
    """The run's events take turns: an attempt begins, and then it ends."""
    last_step = min(step, run.steps)
    events = bisect_right(run.scorecard.attempt_events, last_step, key=lambda event: event[0])
    return (events + 1) // 2


def attempt(run: Run, number: int) -> BotAttempt:
    """The attempts are numbered from 0."""
    events = run.scorecard.attempt_events
    first, _begun = events[2 * number]
    last = run.steps
    result = Attempted.UNFINISHED
    if 2 * number + 1 < len(events):
        end_step, how = events[2 * number + 1]
        if end_step <= run.steps:  # A reset is told before its step, which may not have arrived yet.
            last = end_step
            result = Attempted(how)
    return BotAttempt(first, last, result, statistics_at(run, last).current)


def attempts(run: Run) -> list[BotAttempt]:
    return [attempt(run, number) for number in range(attempts_begun(run, run.steps))]
