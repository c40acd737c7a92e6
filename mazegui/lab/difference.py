"""Finds the first step at which runs on the same maze differ."""

from collections.abc import Sequence
from itertools import combinations

from mazegui.core.run import Run
from mazegui.core.trace.events import POSE_MASK

_CHUNK = 1 << 16  # So many steps are compared at a time, so that an early difference is found at once.


def _differing_step(one: Run, other: Run) -> int | None:
    common = min(one.steps, other.steps)
    for first in range(0, common + 1, _CHUNK):
        part = slice(first, min(first + _CHUNK, common + 1))
        differs = one.trace.places[part] != other.trace.places[part]
        changed_bits = one.trace.codes[part] ^ other.trace.codes[part]
        differs |= (changed_bits & POSE_MASK) != 0
        if differs.any():
            return first + int(differs.argmax())
    shorter = min(one, other, key=lambda run: run.steps)
    return common + 1 if shorter.ending and one.steps != other.steps else None


def first_difference(runs: Sequence[Run]) -> tuple[int, Run, Run] | None:
    """The first step, so far, at which two runs do different things, or one goes on after the other's end."""
    found = []
    for one, other in combinations(runs, 2):
        step = _differing_step(one, other)
        if step is not None:
            found.append((step, one, other))
    return min(found, key=lambda each: each[0], default=None)
