"""The steps of a run, in compact arrays, with keyframes for the totals."""

from bisect import bisect_left
from collections.abc import Collection, Mapping
from functools import lru_cache
from types import MappingProxyType
from typing import Generic, NamedTuple, TypeVar

import numpy as np
from numpy.typing import NDArray

from mazegui.core.geometry import Side
from mazegui.core.limits import MAX_STEPS
from mazegui.core.trace.events import (
    ACTION_MASK,
    FIRST_WITHOUT_ROBOT,
    HEADING_SHIFT,
    LINE_SHIFT,
    POSE_MASK,
    REASON_SHIFT,
    SENSOR_SHIFTS,
    Action,
    Reason,
    SensorReading,
    encode,
)
from mazegui.core.trace.repeats import shortest_period

KEYFRAME_STEPS = 4096  # Totals are counted from the latest keyframe, so this bounds the time for any step.
_FIRST_ROOM = 64
# Copying a column longer than this would drop a frame, so it gets all the room that it may ever need.
# Memory that is never touched costs nothing.
_LONG_COLUMN = 1 << 19
# A loop is suspected from the latter half of a run.
_LONGEST_TAIL = 400_000  # No more steps than this are searched, so that ending a run stays quick.
_SHORTEST_TAIL = 24  # A few turns on the spot are not yet a loop.
_FEWEST_ROUNDS = 3  # Doing a thing twice may be chance.
Ints = NDArray[np.int32]
_T = TypeVar("_T", bound=np.generic)


class Column(Generic[_T]):
    """An array that grows at its end."""

    def __init__(self, dtype: type[_T], most: int) -> None:
        self._most = most
        self._room: NDArray[_T] = np.empty(_FIRST_ROOM, dtype)
        self.values = self._room[:0]

    def __getstate__(self) -> dict[str, object]:
        """The spare room is not pickled."""
        return {"_most": self._most, "_room": self.values, "values": self.values}

    def extend(self, more: NDArray[_T]) -> None:
        old = len(self.values)
        new = old + len(more)
        if new > len(self._room):
            size = max(2 * new, self._most) if new > _LONG_COLUMN else 2 * new
            self._room = np.empty(size, self._room.dtype)
            self._room[:old] = self.values
        self._room[old:new] = more
        self.values = self._room[:new]


class Step(NamedTuple):
    place: int
    action: Action
    eighths: int  # The heading after the step.
    readings: Mapping[Side, SensorReading]  # Only the sensors that were read, facing as before the step.
    reason: Reason
    line: int


@lru_cache(maxsize=4096)
def _decode(code: int) -> tuple[Action, int, Mapping[Side, SensorReading], Reason, int]:
    readings = {
        side: SensorReading(code >> bit & 3) for side, bit in SENSOR_SHIFTS.items() if code >> bit & 3
    }
    return (
        Action(code & ACTION_MASK),
        code >> HEADING_SHIFT & 7,
        MappingProxyType(readings),
        Reason(code >> REASON_SHIFT & 7),
        code >> LINE_SHIFT,
    )


class Totals(NamedTuple):
    moves: int
    turns: int
    expanded: int


def _moving(counts: NDArray[np.intp]) -> int:
    return int(counts[Action.MOVE] + counts[Action.HALF_MOVE])


class Trace:
    """Step 0 is the starting pose, so step n is at position n of each array."""

    def __init__(self, start: int, eighths: int) -> None:
        self._places = Column(np.int32, MAX_STEPS + 1)
        self._codes = Column(np.int32, MAX_STEPS + 1)
        # Keyframe k describes the moment after step k * KEYFRAME_STEPS.
        self._key_counts = [np.zeros(ACTION_MASK + 1, np.intp)]
        self._key_places = [start]
        self.extend(np.array([start], np.int32), np.array([encode(Action.START, eighths)], np.int32))

    def __len__(self) -> int:
        return len(self._codes.values) - 1

    @property
    def places(self) -> Ints:
        return self._places.values

    @property
    def codes(self) -> Ints:
        return self._codes.values

    def extend(self, places: Ints, codes: Ints) -> None:
        self._places.extend(places)
        self._codes.extend(codes)
        next_keyframe = len(self._key_places) * KEYFRAME_STEPS
        for step in range(next_keyframe, len(self) + 1, KEYFRAME_STEPS):
            counts = self.counts(step)
            place = self.robot_place(step)
            self._key_counts.append(counts)
            self._key_places.append(place)

    def actions(self, first: int, last: int) -> NDArray[np.uint8]:
        """The actions of steps `first` to `last`, both included."""
        return self.codes[first : last + 1].astype(np.uint8) & np.uint8(ACTION_MASK)

    def step(self, number: int) -> Step:
        return Step(self.places.item(number), *_decode(self.codes.item(number)))

    def _keyframe(self, step: int) -> int:
        return min(step // KEYFRAME_STEPS, len(self._key_places) - 1)

    def counts(self, step: int) -> NDArray[np.intp]:
        """How often each action occurs up to and including a step."""
        key = self._keyframe(step)
        since = self.actions(key * KEYFRAME_STEPS + 1, step)
        counts: NDArray[np.intp] = self._key_counts[key] + np.bincount(since, minlength=ACTION_MASK + 1)
        return counts

    def totals(self, step: int) -> Totals:
        counts = self.counts(step).tolist()
        moves = counts[Action.MOVE] + counts[Action.HALF_MOVE] // 2
        return Totals(moves, counts[Action.TURN_LEFT] + counts[Action.TURN_RIGHT], counts[Action.EXPAND])

    def robot_place(self, step: int) -> int:
        """Where the robot is after a step. It stands still during the steps that are not its own."""
        if self.codes[step] & ACTION_MASK < FIRST_WITHOUT_ROBOT:
            return int(self.places[step])
        key = self._keyframe(step)
        first = key * KEYFRAME_STEPS
        own = np.flatnonzero(self.actions(first, step) < FIRST_WITHOUT_ROBOT)
        return int(self.places[first + own[-1]]) if len(own) else self._key_places[key]

    def moves_until(self, step: int) -> int:
        """The number of steps, up to this one, in which the robot moved."""
        return _moving(self.counts(step))

    def moving_steps(self, first: int, last: int) -> NDArray[np.intp]:
        """The numbers of the steps in this range in which the robot moved."""
        actions = self.actions(first, last)
        return first + np.flatnonzero((actions == Action.MOVE) | (actions == Action.HALF_MOVE))

    def first_step_on(self, lines: Collection[int], first: int, last: int) -> int | None:
        """The first step in this range that one of these lines of the program made."""
        found = np.flatnonzero(np.isin(self.codes[first : last + 1] >> LINE_SHIFT, list(lines)))
        return first + int(found[0]) if len(found) else None

    def step_of_move(self, move: int) -> int:
        """The step in which the robot moved for the nth time, counting from 1."""
        first = (bisect_left(self._key_counts, move, key=_moving) - 1) * KEYFRAME_STEPS
        moves_after_keyframe = self.moving_steps(first + 1, first + KEYFRAME_STEPS)
        return int(moves_after_keyframe[move - self.moves_until(first) - 1])

    def suspected_loop(self) -> tuple[int, int] | None:
        """The steps before and after the shortest stretch, if any, that repeats through the latter half."""
        length = min(len(self) // 2, _LONGEST_TAIL)
        if length < _SHORTEST_TAIL:
            return None
        places = self.places[-length:].astype(np.int64)
        poses = places * (POSE_MASK + 1) + (self.codes[-length:] & POSE_MASK)
        period = shortest_period(poses.data, _FEWEST_ROUNDS)
        return None if period is None else (len(self) - period, len(self))
