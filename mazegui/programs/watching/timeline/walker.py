"""A position that a program walks about is drawn as the robot, and turns with the program's own heading."""

from typing import NamedTuple

import numpy as np

from mazegui.core.findings import UNLINKED
from mazegui.core.geometry import EIGHTHS, Cell, Heading
from mazegui.core.trace.events import Action
from mazegui.i18n import Message
from mazegui.programs.watching.facts.format import HOLD
from mazegui.programs.watching.facts.log import NO_TIMES, FactLog, Times, within
from mazegui.programs.watching.timeline.events import Caption, Events, Ints, Mask
from mazegui.programs.watching.timeline.holders import add_cell_steps
from mazegui.programs.watching.timeline.holding import links, sort_keys
from mazegui.programs.watching.timeline.labels import Labels
from mazegui.programs.watching.world.tracks import Track
from mazegui.programs.watching.world.visits import Visits

_MOVED = Message("Moved: {name} is ({first}, {second})")
_JUMPED = Message("Jumped: {name} is ({first}, {second})")
_TURNED_LEFT = Message("Turned left: {name} = {value}")
_TURNED_RIGHT = Message("Turned right: {name} = {value}")
_TURNED_ROUND = Message("Turned round: {name} = {value}")
_TURNED = Message("Changed direction: {name} = {value}")
NEARLY_ALL = 0.9  # A walker may be put back now and then, or step into a wall by mistake.
_ROUND = len(EIGHTHS)


class Compass(NamedTuple):
    """The variable in which a program keeps its walker's heading."""

    name: str
    times: Times
    eighths: Ints  # From each of those times on, it stands for this direction.
    is_sure: Mask  # The moves leave no doubt of that direction, nor of the one just before it.


def _values(log: FactLog, times: Times) -> Ints:
    """A number for each different value, whether that is a number, a text, or a pair such as (0, 1)."""
    return sort_keys(log.numbers(times, 1), log.numbers(times, 0) - 1)


def _completions(directions: dict[int, int], values: set[int]) -> list[dict[int, int]]:
    """Numbers from 0 usually go round the compass, so a way that was never walked can be filled in."""
    count = 4 if values <= set(range(4)) else _ROUND
    fitting = []
    for turn in (_ROUND // count, -_ROUND // count):
        for first in range(_ROUND):
            whole = {number: (first + turn * number) % _ROUND for number in range(count)}
            if directions.items() <= whole.items():
                fitting.append(whole)
    return fitting


class Walker:
    def __init__(self, events: Events, track: Track, start: Cell, span: range, walls: Mask) -> None:
        self._events = events
        self._track = track
        self._span = span
        held = track.visits(HOLD).within(span)
        is_inside = held.is_inside((events.rows, events.cols))
        self._ends_outside = len(held) > 0 and not is_inside[-1]
        held = held[is_inside]
        held = held[np.logical_or.accumulate(held.is_at(start))]
        self.cells: Visits = held[np.diff(events.places(held.rows, held.cols), prepend=-1) != 0]
        self._is_in_wall = walls.ravel()[events.places(self.cells.rows, self.cells.cols)]
        found = links(np.diff(self.cells.rows), np.diff(self.cells.cols))
        self._moves = self.cells[1:][found != UNLINKED]
        self._jumps = self.cells[1:][found == UNLINKED]
        self._directions = found[found != UNLINKED] - 1

    def walks(self) -> bool:
        """Whether it begins at the start, keeps to the floor, and goes from neighbour to neighbour."""
        cells = self.cells
        on_floor = int((~self._is_in_wall).sum())
        keeps_to_floor = on_floor >= NEARLY_ALL * len(cells) - 1
        return len(cells) > 0 and keeps_to_floor and len(self._moves) >= NEARLY_ALL * (len(cells) - 1)

    def first_stay_in_a_wall(self) -> Visits:
        """It has one visit or none. A step that is taken straight back only tries the cell."""
        places = self._events.places(self.cells.rows, self.cells.cols)
        stays = self._is_in_wall.copy()
        stays[1:-1] &= places[:-2] != places[2:]
        return self.cells[1:][stays[1:]][:1]

    def _compass(self) -> Compass | None:
        log = self._events.log
        # On a route with one bend, `row` alone has one value for each way, but it is no heading.
        own_names = {self._track.name, *self._track.name.split(", ")}
        subjects = [each for each in log.subjects_with(HOLD) if log.names[each] not in own_names]
        subjects.sort(key=lambda subject: int(log.times(subject, HOLD)[0]))
        return next(filter(None, map(self._as_compass, subjects)), None) if len(self._moves) else None

    def _as_compass(self, subject: int) -> Compass | None:
        """A heading is set up in one place and changed in others, and has one value for each way moved."""
        log = self._events.log
        times = within(log.times(subject, HOLD), self._span)
        sites = log.site_ids[times]
        if len(times) < 2 or times[0] > self._moves.times[0] or sites[0] in sites[1:]:
            return None
        values = _values(log, times)
        different, which = np.unique(values, return_inverse=True)
        if len(different) > _ROUND:
            return None
        at_moves = values[times.searchsorted(self._moves.times) - 1]
        seen = set(zip(at_moves.tolist(), self._directions.tolist(), strict=True))
        directions = dict(seen)
        if not len(seen) == len(directions) == len(set(directions.values())):
            return None
        is_number = len(log.shapes[int(log.shape_ids[times[0]])]) == 1
        completions = _completions(directions, set(different.tolist())) if is_number else []
        readings = np.array(
            [[each.get(value, -1) for value in different.tolist()] for each in completions or [directions]]
        )
        eighths = readings[0][which]
        is_known = eighths >= 0
        is_sure = is_known & (readings == readings[0]).all(axis=0)[which]
        is_sure[1:] = is_sure[1:] & is_sure[:-1]
        # One that leaves the floor may not move the way that it means to face.
        if self._ends_outside or len(self.first_stay_in_a_wall()):
            is_sure[:] = False
        return Compass(log.names[subject], times[is_known], eighths[is_known], is_sure[is_known])

    def add_steps(self) -> Heading:
        """It returns the heading that the robot begins with."""
        events = self._events
        add_cell_steps(events, self._track, self._moves, Action.MOVE, _MOVED)
        add_cell_steps(events, self._track, self._jumps, Action.RESET, _JUMPED)
        compass = self._compass() or Compass("", NO_TIMES, NO_TIMES, np.zeros(0, bool))
        times = np.concatenate([compass.times[1:], self._moves.times])
        order = times.argsort()
        eighths = np.concatenate([compass.eighths[1:], self._directions])[order]
        events.face(times[order], eighths)
        first = int(compass.eighths[0]) if len(compass.times) else 2 * Heading.EAST
        turns = np.diff(eighths, prepend=first) % _ROUND
        is_turn = order < len(compass.times[1:])
        self._add_turns(compass, turns[is_turn])
        return Heading(first // 2)

    def _add_turns(self, compass: Compass, turns: Ints) -> None:
        """Each turn is in eighths, clockwise. Where its side is in doubt, the words name none."""
        events = self._events
        times = compass.times[1:]
        half = _ROUND // 2
        kinds = (
            (_TURNED_RIGHT, Action.TURN_RIGHT, (turns > 0) & (turns < half)),
            (_TURNED_ROUND, Action.TURN_RIGHT, turns == half),
            (_TURNED_LEFT, Action.TURN_LEFT, turns > half),
        )
        for words, action, is_of_kind in kinds:
            own = times[is_of_kind]
            at = self.cells[np.maximum(self.cells.before(own), 0)]
            phrases = np.where(
                compass.is_sure[1:][is_of_kind],
                events.phrase(words, compass.name),
                events.phrase(_TURNED, compass.name),
            )
            caption = Caption(phrases, third=Labels(events.log, events.recorder).of(own))
            events.add_steps(own, action, events.places(at.rows, at.cols), caption)
