"""The hooks on tests for equality. A side that stays the same while the other moves may be the goal."""

import ast
import sys
from types import FrameType
from typing import Any

from mazegui.programs.python import values
from mazegui.programs.watching.facts.format import COMPARE, MOST_COMPARED
from mazegui.programs.watching.observers.python.expressions import work_out
from mazegui.programs.watching.observers.python.observer import Hook, Observer

_MOST_LOOKS = 200  # Working out both halves is slow, so a test whose sides keep changing is given up.


class SideHook(Hook):
    """`cell == goal` becomes `left.side(cell) == right.side(goal)`. A side is recorded when it changes."""

    def __init__(self, observer: Observer, site: int, name: str) -> None:
        super().__init__(observer, site, name)
        self._subject = observer.writer.subject(name)
        self.is_followed = True
        self._count = 0
        self._last: Any = self
        self._last_numbers: list[int] = []

    def side(self, value: Any) -> Any:
        if self.is_followed and value is not self._last:
            self._record(value)
        return value

    def _record(self, value: Any) -> None:
        fields = self.observer.fields_of(value)
        if not fields.may_hold_a_cell:
            self.is_followed = value is None
            return
        # A list or an object may change in place, so only a tuple is known by its identity.
        self._last = value if type(value) is tuple else self
        if fields.numbers != self._last_numbers:
            self._last_numbers = fields.numbers
            self.writer.add(COMPARE, self.site, self._subject, fields.shape, fields.numbers)
            self._count += 1
            self.is_followed = self._count < MOST_COMPARED


class HalvesHook(Hook):
    """`row == a and col == b` becomes `row == hook.half(a, 0) and col == hook.half(b, 1)`.

    Python looks at the second half only if the first is true, so both cells are worked out from the text.
    """

    def __init__(self, observer: Observer, site: int, name: str, sides: list[list[ast.expr]]) -> None:
        super().__init__(observer, site, name)
        self._sides = [(SideHook(observer, site, ", ".join(map(ast.unparse, each))), each) for each in sides]
        self._last: list[int | None] = [None, None]
        self._looks_left = _MOST_LOOKS

    def half(self, value: Any, which: int) -> Any:
        if self._looks_left:
            moving_side, _halves = self._sides[0]
            number = values.plain(value)
            if type(number) is not int:
                self._looks_left = 0
            elif moving_side.is_followed or number != self._last[which]:
                self._last[which] = number
                self._looks_left -= 1
                self._record_both(sys._getframe(1))
        return value

    def _record_both(self, frame: FrameType) -> None:
        for hook, halves in self._sides:
            hook.side(tuple(work_out(half, frame) for half in halves))
