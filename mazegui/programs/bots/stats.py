"""The statistics and the score. Distances are in half-steps, and sums are in single precision."""

from __future__ import annotations

from array import array

DISTANCE, TURNS, EFFECTIVE = range(3)
_RESET_PENALTY = 15
_UNSOLVED_SCORE = 2000
_MEASURES = {b"distance": DISTANCE, b"turns": TURNS, b"effective-distance": EFFECTIVE}


class Stats:
    """An attempt, which the protocol calls a run, leads from the start cell to a goal."""

    def __init__(self) -> None:
        self.solved = False
        self._total = array("f", (0, 0, 0))
        self._current = array("f", (0, 0, 0))
        self._best = array("f", (-1, -1, -1))
        self._attempting = False
        self._penalty = 0

    def _add(self, measure: int, amount: float) -> None:
        self._total[measure] += amount
        if self._attempting:
            self._current[measure] += amount

    def add_turn(self) -> None:
        self._add(TURNS, 1)

    def add_move(self, halves: int, from_start: bool) -> None:
        if from_start:
            self._attempting, self._current = True, array("f", (0, 0, 0))
            self._add(EFFECTIVE, self._penalty)
            self._penalty = 0
        self._add(DISTANCE, halves)
        self._add(EFFECTIVE, halves if halves <= 2 else halves / 2 + 1)

    def stop_on_goal(self) -> None:
        if not self.solved or _cost(self._current) < _cost(self._best):
            self._best = self._current[:]
        self._attempting, self.solved = False, True

    def stop_on_start(self) -> None:
        self._attempting = False

    def reset(self) -> None:
        self._attempting, self._penalty = False, _RESET_PENALTY

    @property
    def score(self) -> float:
        exact = _cost(self._best) + _cost(self._total) / 10 if self.solved else _UNSOLVED_SCORE
        return float(f"{array('f', [exact])[0]:g}")

    def named(self, name: bytes) -> float | None:
        if name == b"score":
            return self.score
        scopes = {b"total-": self._total, b"current-run-": self._current, b"best-run-": self._best}
        for prefix, values in scopes.items():
            if name.startswith(prefix) and (measure := name[len(prefix) :]) in _MEASURES:
                return values[_MEASURES[measure]]
        return None


def _cost(values: array[float]) -> float:
    return values[TURNS] + values[EFFECTIVE]
