"""Each converter turns the facts about one of the program's variables into steps, and marks on its layer."""

from abc import ABC, abstractmethod
from typing import Any

from mazegui.core.findings import UNLINKED, Style
from mazegui.core.geometry import Cell, heading_between
from mazegui.core.trace.events import NOWHERE, Action
from mazegui.i18n import Message
from mazegui.programs.python import values
from mazegui.programs.watching.analysis.holders import CellHolder, cell_in, keys_in
from mazegui.programs.watching.analysis.walker import Compass
from mazegui.programs.watching.observers.python.facts import CALL, GAIN, HOLD, LOSE, READ, WRITE, Site, Table
from mazegui.programs.watching.timeline.buffer import EventBuffer

_LONGEST_LABEL = 10
_IS = Message("{name}[{first}][{second}] is {value}")
_IS_WALL = Message("{name}[{first}][{second}] is {value} (wall)")
_BECOMES = Message("{name}[{first}][{second}] = {value}")
_OUTSIDE = Message("{name}[{first}][{second}] is past the edge")
_NO_ROW = Message("{name}[{first}] is past the edge")
_GAINED = Message("{name} gained ({first}, {second})")
_LOST = Message("{name} gave up ({first}, {second})")
_STORED = Message("{name}[({first}, {second})] = {value}")
_REFILLED = Message("{name} is new, and its size is {first}")
_CALLED = Message("{name} is called for ({first}, {second})")
_RETURNED = Message("{name} returns from ({first}, {second})")
_MOVED = Message("Moved: {name} is ({first}, {second})")
_JUMPED = Message("Jumped: {name} is ({first}, {second})")
_TURNED_LEFT = Message("Turned left: {name} = {value}")
_TURNED_RIGHT = Message("Turned right: {name} = {value}")
_TURNED_ROUND = Message("Turned round: {name} = {value}")
_READ, _WRITE, _GAIN, _LOSE = (int(each) for each in (Action.READ, Action.WRITE, Action.GAIN, Action.LOSE))


def link(cell: Cell, parent: Cell | None) -> int:
    heading = heading_between(cell, parent) if parent else None
    return UNLINKED if heading is None else heading + 1


class Converter(ABC):
    def __init__(self, buffer: EventBuffer, name: str, style: Style = Style.CELLS) -> None:
        self._buffer, self.name, self.style = buffer, name, style
        self.layer: int | None = None  # None if it is not shown on the maze
        self._marks: dict[int, int] = {}

    @abstractmethod
    def convert(
        self, kind: int, site: Site, subject: Any, first: Any, second: Any, value: Any, swept: bool
    ) -> None:
        """A fact that belongs to a sweep changes the marks, but makes no step."""

    def clear(self) -> None:
        for place in list(self._marks):
            self._mark(place, 0)

    def _mark(self, place: int, value: int) -> None:
        if self.layer is not None and self._marks.get(place, 0) != value:
            self._buffer.mark(self.layer, place, value)
            if value:
                self._marks[place] = value
            else:
                del self._marks[place]

    def _label(self, value: Any) -> int:
        """The value as the program would write it."""
        if type(value) is int and 0 <= value < 10**9:
            return value + 1
        return self._buffer.recorder.label_value(values.text(value))

    def _mark_for(self, cell: Cell, value: Any, swapped: bool) -> int:
        if self.style is Style.CELLS:
            return 1
        if self.style is Style.LINKS:
            if not keys_in(pairs := values.pairs(value)):
                return link(cell, cell_in(pairs, None, swapped))
            parents = (cell_in(pairs, key, swapped) for key in keys_in(pairs))
            return min(link(cell, parent) for parent in parents)
        text = values.scalar(value)
        return (
            self._buffer.recorder.label_value(text[:_LONGEST_LABEL])
            if type(text) is str
            else self._label(value)
        )


class TableConverter(Converter):
    """Marks the cells that differ from how the table began. It serves every table that goes by one name."""

    def __init__(
        self, buffer: EventBuffer, name: str, style: Style, walls: set[int], swapped: bool, began: int
    ) -> None:
        super().__init__(buffer, name, style)
        self._walls, self._swapped, self._began = walls, swapped, began
        self._table: Table | None = None
        self._rows: list[Any] = []
        self._phrases: dict[Site, tuple[int, int]] = {}

    def convert(
        self, kind: int, site: Site, subject: Any, first: Any, second: Any, value: Any, swept: bool
    ) -> None:
        buffer = self._buffer
        if kind > WRITE:
            words = _NO_ROW if second is None else _OUTSIDE
            buffer.step(_READ, NOWHERE, site, buffer.phrase(words, site.name), first, second or 0)
            return
        row, col = first + buffer.rows if first < 0 else first, second + buffer.cols if second < 0 else second
        place = row * buffer.cols + col if 0 <= row < buffer.rows and 0 <= col < buffer.cols else NOWHERE
        if kind == READ:
            if not swept:
                if site not in self._phrases:
                    self._phrases[site] = buffer.phrase(_IS, site.name), buffer.phrase(_IS_WALL, site.name)
                phrase = self._phrases[site][place in self._walls]
                buffer.step(_READ, place, site, phrase, first, second, self._label(value))
            return
        if subject is not self._table:
            self.clear()
            self._table, self._rows = subject, subject.rows_at(self._began)
        known, before = values.scalar(value), self._rows[row] if 0 <= row < len(self._rows) else ()
        erased = 0 <= col < len(before) and known == values.scalar(before[col]) and not values.pairs(value)
        self._mark(place, 0 if erased else self._mark_for((row, col), value, self._swapped))
        if not swept:
            buffer.step(
                _WRITE, place, site, buffer.phrase(_BECOMES, site.name), first, second, self._label(value)
            )


class HolderConverter(Converter):
    def __init__(self, buffer: EventBuffer, holder: CellHolder, style: Style) -> None:
        super().__init__(buffer, holder.variable.name, style)
        self._holder = holder

    def _step(self, action: int, cell: Cell, site: Site, phrase: int, third: int = 0) -> None:
        """The caption has the pair in the program's own order."""
        first, second = cell[::-1] if self._holder.swapped else cell
        self._buffer.step(action, self._buffer.place(cell), site, phrase, first, second, third)


class CollectionConverter(HolderConverter):
    def __init__(self, buffer: EventBuffer, holder: CellHolder, style: Style) -> None:
        super().__init__(buffer, holder, style)
        self._counts: dict[Cell, int] = {}  # A queue may hold a cell more than once.
        self._gained, self._lost, self._stored = (
            buffer.phrase(each, self.name) for each in (_GAINED, _LOST, _STORED)
        )

    def clear(self) -> None:
        super().clear()
        self._counts.clear()

    def convert(
        self, kind: int, site: Site, subject: Any, first: Any, second: Any, value: Any, swept: bool
    ) -> None:
        if kind not in (GAIN, LOSE):
            self._refill(site, value or [])
        elif cell := self._holder.cell(first):
            count = self._counts[cell] = max(self._counts.get(cell, 0) + (1 if kind == GAIN else -1), 0)
            if kind == GAIN:
                self._mark(self._buffer.place(cell), self._mark_for(cell, value, self._holder.swapped))
            elif not count or self.style is not Style.CELLS:
                self._mark(self._buffer.place(cell), 0)
            if swept:
                return
            if kind == GAIN and value is not None:
                self._step(_GAIN, cell, site, self._stored, self._label(value))
            elif kind == GAIN:
                self._step(_GAIN, cell, site, self._gained)
            else:
                self._step(_LOSE, cell, site, self._lost)

    def _refill(self, site: Site, members: list[Any]) -> None:
        buffer, holder, before = (
            self._buffer,
            self._holder,
            {cell for cell, count in self._counts.items() if count},
        )
        self._counts, marks = {}, {}
        for pairs, value in members:
            if cell := holder.cell(pairs):
                self._counts[cell] = self._counts.get(cell, 0) + 1
                marks[buffer.place(cell)] = self._mark_for(cell, value, holder.swapped)
        for place in self._marks.keys() | marks.keys():
            self._mark(place, marks.get(place, 0))
        new = self._counts.keys() - before
        if len(new) == 1 and len(self._counts) == len(before) + 1:
            self._step(_GAIN, new.pop(), site, self._gained)
        elif self._counts.keys() != before:
            buffer.step(Action.OTHER, NOWHERE, site, buffer.phrase(_REFILLED, self.name), len(members))


class ChainConverter(HolderConverter):
    def __init__(self, buffer: EventBuffer, holder: CellHolder) -> None:
        super().__init__(buffer, holder, Style.CHAIN)
        self._stack: list[tuple[Cell | None, int]] = []  # Each call has the mark that it covers.
        self._called, self._returned = buffer.phrase(_CALLED, self.name), buffer.phrase(_RETURNED, self.name)

    def convert(
        self, kind: int, site: Site, subject: Any, first: Any, second: Any, value: Any, swept: bool
    ) -> None:
        if kind == CALL:
            place = self._buffer.place(cell := self._holder.cell(first))
            caller = self._stack[-1][0] if self._stack else None
            self._stack.append((cell, covered := self._marks.get(place, 0)))
            if cell:
                self._mark(place, covered or link(cell, caller))
                self._step(_GAIN, cell, site, self._called)
        elif self._stack:
            cell, covered = self._stack.pop()
            if cell:
                self._mark(self._buffer.place(cell), covered)
                self._step(_LOSE, cell, site, self._returned)


class PointerConverter(HolderConverter):
    """A position that jumps about. It moves with the next step, and makes none of its own."""

    def __init__(self, buffer: EventBuffer, holder: CellHolder) -> None:
        super().__init__(buffer, holder, Style.POINTER)

    def convert(
        self, kind: int, site: Site, subject: Any, first: Any, second: Any, value: Any, swept: bool
    ) -> None:
        if (
            kind == HOLD
            and not swept
            and (place := self._buffer.place(self._holder.cell(first))) not in self._marks
        ):
            self.clear()
            self._mark(place, 1)


class RobotConverter(HolderConverter):
    """Converts the facts about the walker, and about its heading if it has one."""

    def __init__(self, buffer: EventBuffer, holder: CellHolder, compass: Compass | None) -> None:
        super().__init__(buffer, holder, Style.POINTER)
        self._compass, self.cell = compass, holder.visits[0][1]

    def convert(
        self, kind: int, site: Site, subject: Any, first: Any, second: Any, value: Any, swept: bool
    ) -> None:
        buffer = self._buffer
        if self._compass and subject is self._compass.variable:
            self._turn(site, self._compass, first if kind == HOLD else value)
        elif (
            kind == HOLD
            and (cell := self._holder.cell(first))
            and cell != self.cell
            and buffer.place(cell) >= 0
        ):
            heading = heading_between(self.cell, cell)
            self.cell = cell
            if heading is None:
                self._step(Action.RESET, cell, site, buffer.phrase(_JUMPED, self.name))
            else:
                buffer.face(heading)
                self._step(Action.MOVE, cell, site, buffer.phrase(_MOVED, self.name))

    def _turn(self, site: Site, compass: Compass, value: Any) -> None:
        buffer = self._buffer
        if turns := (compass.headings.get(value, buffer.heading) - buffer.heading) % 4:
            buffer.face(compass.headings[value])
            phrase = buffer.phrase(
                (_TURNED_RIGHT, _TURNED_ROUND, _TURNED_LEFT)[turns - 1], compass.variable.name
            )
            action = Action.TURN_LEFT if turns == 3 else Action.TURN_RIGHT
            buffer.step(action, buffer.place(self.cell), site, phrase, c=self._label(value))
