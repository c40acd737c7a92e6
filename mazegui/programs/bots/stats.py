"""The statistics and the score. Distances are in half-steps, and sums are in single precision."""

from __future__ import annotations

from array import array
from enum import Enum

from mazegui.core.trace.notes import AttemptEvent
from mazegui.core.trace.recorder import Recorder

DISTANCE, TURNS, EFFECTIVE = range(3)
# These two, and the sum in `Stats.score`, are the rules of mms.
_RESET_PENALTY = 15
UNSOLVED_SCORE = 2000
_MEASURES = {b"distance": DISTANCE, b"turns": TURNS, b"effective-distance": EFFECTIVE}


class Attempted(str, Enum):
    """How an attempt ended."""

    UNFINISHED = "unfinished"
    GOAL = "goal"
    START = "start"
    RESET = "reset"


class Stats:
    """An attempt, which the protocol calls a run, leads from the start cell to a goal.

    Each change goes to the recorder. A move or a reset is told before its steps, and the rest after.
    """

    def __init__(self, recorder: Recorder | None = None) -> None:
        self._recorder = recorder
        self.solved = False
        self._total = array("f", (0, 0, 0))
        self._current = array("f", (0, 0, 0))
        self._best = array("f", (-1, -1, -1))
        self._attempting = False
        self._penalty = 0

    @property
    def scopes(self) -> tuple[array[float], array[float], array[float]]:
        return self._total, self._current, self._best

    def restore(self, row: bytes | bytearray) -> None:
        values = array("f", row)
        self._total = values[:3]
        self._current = values[3:6]
        self._best = values[6:]
        self.solved = self._best[TURNS] >= 0

    def _write_row(self, ahead: int = 0) -> None:
        recorder = self._recorder
        if recorder:
            row = (self._total + self._current + self._best).tobytes()
            recorder.statistics(recorder.steps + ahead, row)

    def _set_attempt(self, state: Attempted, ahead: int = 0) -> None:
        attempting = state is Attempted.UNFINISHED
        if attempting != self._attempting and self._recorder:
            self._recorder.note(AttemptEvent(self._recorder.steps + ahead, state.value))
        self._attempting = attempting

    def _add(self, measure: int, amount: float) -> None:
        self._total[measure] += amount
        if self._attempting:
            self._current[measure] += amount

    def add_turn(self) -> None:
        self._add(TURNS, 1)
        self._write_row()

    def add_move(self, halves: int, from_start: bool) -> None:
        if from_start:
            self._set_attempt(Attempted.UNFINISHED, ahead=1)
            self._current = array("f", (0, 0, 0))
            self._add(EFFECTIVE, self._penalty)
            self._penalty = 0
        self._add(DISTANCE, halves)
        # A long straight is rewarded: after its first cell, each half-step counts only half.
        self._add(EFFECTIVE, halves if halves <= 2 else halves / 2 + 1)
        self._write_row(ahead=1)

    def stop_on_goal(self) -> None:
        if not self.solved or _cost(self._current) < self.best_cost:
            self._best = self._current[:]
            self._write_row()
        self.solved = True
        self._set_attempt(Attempted.GOAL)

    def stop_on_start(self) -> None:
        self._set_attempt(Attempted.START)

    def reset(self) -> None:
        self._set_attempt(Attempted.RESET, ahead=1)
        self._penalty = _RESET_PENALTY

    @property
    def best_cost(self) -> float:
        return _cost(self._best)

    @property
    def score(self) -> float:
        exact = self.best_cost + _cost(self._total) / 10 if self.solved else UNSOLVED_SCORE
        single_precision = array("f", [exact])[0]
        return float(f"{single_precision:g}")  # It has the six digits that `getStat` gives.

    def named(self, name: bytes) -> float | None:
        if name == b"score":
            return self.score
        scopes = {b"total-": self._total, b"current-run-": self._current, b"best-run-": self._best}
        for prefix, values in scopes.items():
            measure = name.removeprefix(prefix)
            if name.startswith(prefix) and measure in _MEASURES:
                return values[_MEASURES[measure]]
        return None


def _cost(values: array[float]) -> float:
    return values[TURNS] + values[EFFECTIVE]
