"""What a program's calls and variables were at one moment."""

from array import array
from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from mazegui.core.code_lines import NO_LINE, CodeLine
from mazegui.core.geometry import Cell

Path = tuple[str, ...]
# Of a very deep stack, a moment keeps only the two ends, so that it stays small.
INNERMOST_CALLS = 40
OUTERMOST_CALLS = 10


class Value(NamedTuple):
    text: str
    names: tuple[str, ...] = ()  # These are the indexes, keys or attributes of its first parts.
    parts: tuple["Value", ...] = ()
    more: int = 0  # This many parts are left out.
    packed_cells: bytes = b""
    is_set: bool = False  # Its parts have no places of their own, so their names mean nothing.

    @property
    def cells(self) -> list[Cell]:
        """The cell that it is, or those that it holds, in the program's own order of a pair."""
        numbers = array("h", self.packed_cells)
        return list(zip(numbers[::2], numbers[1::2], strict=True))


class StackCall(NamedTuple):
    function: str  # It is "" at the top level of a file.
    line: int
    variables: Value | None  # Its parts are the locals. Of a deep stack, only the innermost calls keep them.
    file: str = ""  # This is as in a `CodeLine`.

    @property
    def code_line(self) -> CodeLine:
        return CodeLine(self.line, self.file)


class When(NamedTuple):
    """A place in the program's time. `Run.clock` gives the clock of a step."""

    clock: int
    lines: int = 0  # This many lines have begun since the clock last went on.


class Moment(NamedTuple):
    """With `when.lines` at 0, a step is being made. Otherwise the line is about to run."""

    when: When
    calls: tuple[StackCall, ...]  # The innermost comes first.
    depth: int  # Of a very deep stack, `calls` leaves out the middle.
    globals: Value  # These are of the file that the innermost call is in.

    @property
    def line(self) -> int:
        return self.calls[0].line if self.calls else 0

    @property
    def code_line(self) -> CodeLine:
        return self.calls[0].code_line if self.calls else NO_LINE

    def calls_by_depth(self) -> dict[int, StackCall]:
        """The innermost calls, from the inside outwards. The outermost of all has the depth 1."""
        return {self.depth - at: call for at, call in enumerate(self.calls[:INNERMOST_CALLS])}

    def changes_since(self, before: "Moment") -> set[Path]:
        """The paths of the values that are new or different: the depth of a call or "globals", then names.

        A value whose earlier state was not kept is left out.
        """
        changes: set[Path] = set()
        if self.code_line.file == before.code_line.file:
            changes.update(_changes(("globals",), self.globals, before.globals))
        earlier_calls = before.calls_by_depth()
        for depth, call in self.calls_by_depth().items():
            earlier = earlier_calls.get(depth)
            is_new_call = depth > before.depth or (earlier is not None and earlier.function != call.function)
            if call.variables and is_new_call:
                changes.update(_changes((str(depth),), call.variables, Value("")))
            elif call.variables and earlier and earlier.variables:
                changes.update(_changes((str(depth),), call.variables, earlier.variables))
        return changes


def _changes(path: Path, new: Value, old: Value) -> Iterator[Path]:
    if new.is_set:
        yield from _new_members(path, new, old)
        return
    before = dict(zip(old.names, old.parts, strict=True))
    uses = Counter(new.names)  # Keys that cannot be written out share one name.
    for name, part in zip(new.names, new.parts, strict=True):
        earlier = before.get(name)
        # Unchanged values are mostly shared, which is quick to see.
        if part is earlier or part == earlier or uses[name] > 1:
            continue
        is_known_to_be_new = earlier is None and not old.more
        if earlier or is_known_to_be_new:
            yield *path, name
        if earlier:
            yield from _changes((*path, name), part, earlier)


def _new_members(path: Path, new: Value, old: Value) -> Iterator[Path]:
    """A set may shuffle all its members when it gains one."""
    if old.more:
        return
    earlier = {part.text for part in old.parts}
    for name, part in zip(new.names, new.parts, strict=True):
        if part.text not in earlier:
            yield *path, name


class Inspection(NamedTuple):
    """Which moments a run should keep. It keeps one unbroken stretch of them, of a bounded size."""

    start: When = When(0)
    lines: bool = False  # Keep every line, and values in full. Otherwise only steps, and simple values.
    wait_for: frozenset[CodeLine] = frozenset()  # Begin at the first of these that runs from `start` on.
    conditions: range | None = None  # Trace what a watched program tests in this time, and make no steps.
