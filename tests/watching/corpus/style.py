"""A style of program, and the faults that can be planted in several styles."""

from collections.abc import Callable
from typing import NamedTuple

from .mazes import ANY, Needs
from .rules import four_ways


class Fault(NamedTuple):
    """A change to a template. None may make a program run for ever."""

    name: str
    old: str
    new: str


class Style(NamedTuple):
    name: str
    template: str  # `mazes.blanks` fills each `$name`.
    answer: Callable | None  # This is one of the forms in `answers`. None means that it gives no answer.
    no_way: str | None = None  # This is its last line when it finds no route.
    faults: tuple = ()
    symbols: tuple = ANY
    needs: Needs = Needs()
    rule: Callable = four_ways
    has_goal: bool = True


FORGETS_LEFT = Fault("forgets-left", " (0, -1),", "")
REPEATS_DOWN = Fault("down-in-place-of-up", "(-1, 0)", "(1, 0)")
STACK_FOR_QUEUE = Fault("stack-for-queue", ".popleft()", ".pop()")
SKIPS_FIRST_ROW = Fault("skips-first-row", "0 <= nr", "0 < nr")
WRAPS_ROUND = Fault("no-lower-bound", "0 <= nc <", "nc <")
