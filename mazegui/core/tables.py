"""Containers keyed by cell, which take a few bytes a cell where a dict takes over a hundred."""

from __future__ import annotations

from array import array
from collections import deque
from collections.abc import Iterator, MutableMapping
from heapq import heappop, heappush
from typing import Any, TypeVar

from mazegui.core.errors import MazeError
from mazegui.core.geometry import Cell
from mazegui.core.searching.search_recorder import Explainer, Order
from mazegui.i18n import Message

_V = TypeVar("_V")
_ABSENT = -(2**31)  # It stands for a cell that is not in a table.
_NOWHERE = -1  # It stands for a link to None.


class _CellContainer:
    """It numbers the cells row by row. An `explainer` shows on the maze what is done with it."""

    def __init__(self, rows: int, cols: int, explainer: Explainer | None = None) -> None:
        self._rows, self._cols = rows, cols
        self._explainer = explainer

    def _slot(self, cell: Cell) -> int:
        row, col = cell
        if 0 <= row < self._rows and 0 <= col < self._cols:
            return row * self._cols + col
        raise MazeError(Message("The cell {cell} is outside the maze.", cell=(row, col)))


class _CellTable(_CellContainer, MutableMapping[Cell, _V]):
    """It iterates row by row, and not in the order of insertion."""

    def __init__(self, rows: int, cols: int, explainer: Explainer | None = None) -> None:
        super().__init__(rows, cols, explainer)
        self._values = array("i", [_ABSENT]) * (rows * cols)
        self._count = 0

    def __contains__(self, cell: Any) -> bool:  # A learner's program may ask about any value.
        try:
            row, col = cell
            if 0 <= row < self._rows and 0 <= col < self._cols:
                value: int = self._values[row * self._cols + col]
                return value != _ABSENT
        except (TypeError, ValueError):
            pass
        return False

    def __iter__(self) -> Iterator[Cell]:
        return (divmod(slot, self._cols) for slot, value in enumerate(self._values) if value != _ABSENT)

    def __len__(self) -> int:
        return self._count

    @property
    def size(self) -> int:
        """How many cells it has room for."""
        return len(self._values)

    def tobytes(self) -> bytes:
        """All that it holds, in a form that is quick to compare with what it held before."""
        return self._values.tobytes()

    def __delitem__(self, cell: Cell) -> None:
        if cell not in self:
            raise KeyError(cell)
        self._values[self._slot(cell)] = _ABSENT
        self._count -= 1


class NumberTable(_CellTable[int]):
    """Like a dict from a cell to a whole number of up to nine digits."""

    def __getitem__(self, cell: Cell) -> int:
        row, col = cell
        if 0 <= row < self._rows and 0 <= col < self._cols:
            number = self._values[row * self._cols + col]
            if number != _ABSENT:
                return number
        raise KeyError(cell)

    def __setitem__(self, cell: Cell, number: int) -> None:
        slot = self._slot(cell)
        old = self._values[slot]
        self._values[slot] = number
        if old == _ABSENT:
            self._count += 1


class LinkTable(_CellTable[Cell | None]):
    """Like a dict from a cell to another cell, or to None."""

    def __getitem__(self, cell: Cell) -> Cell | None:
        row, col = cell
        if 0 <= row < self._rows and 0 <= col < self._cols:
            link = self._values[row * self._cols + col]
            if link != _ABSENT:
                return None if link == _NOWHERE else divmod(link, self._cols)
        raise KeyError(cell)

    def __setitem__(self, cell: Cell, other: Cell | None) -> None:
        slot = self._slot(cell)
        old = self._values[slot]
        self._values[slot] = _NOWHERE if other is None else self._slot(other)
        if old == _ABSENT:
            self._count += 1
        if self._explainer:
            self._explainer.link(cell, other)


class _Queue(_CellContainer):
    """Cells that wait their turn. A cell that is put twice while it waits comes out once."""

    _order: Order

    def __init__(self, rows: int, cols: int, explainer: Explainer | None = None) -> None:
        super().__init__(rows, cols, explainer)
        self._waiting = bytearray(rows * cols)
        self._count = 0

    def __len__(self) -> int:
        return self._count

    def _take(self, slot: int) -> Cell:
        cell = divmod(slot, self._cols)
        self._waiting[slot] = False
        if self._explainer:
            self._explainer.take(cell, self._order, self._count)
        self._count -= 1
        return cell


class FifoQueue(_Queue):
    """The oldest comes out first."""

    _order = Order.OLDEST

    def __init__(self, rows: int, cols: int, explainer: Explainer | None = None) -> None:
        super().__init__(rows, cols, explainer)
        self._slots: deque[int] = deque()
        self._add = self._slots.append if self._order is Order.OLDEST else self._slots.appendleft

    def put(self, cell: Cell) -> None:
        slot = self._slot(cell)
        if not self._waiting[slot]:
            self._add(slot)
            self._waiting[slot] = True
            self._count += 1
            if self._explainer:
                self._explainer.put(cell, self._order)

    def __iter__(self) -> Iterator[Cell]:
        return (divmod(slot, self._cols) for slot in self._slots)

    def pop(self) -> Cell:
        return self._take(self._slots.popleft())


class CellStack(FifoQueue):
    """The newest comes out first."""

    _order = Order.NEWEST


class CellQueue(_Queue):
    """The lowest priority comes out first, and the newest among equals."""

    _order = Order.LOWEST

    def __init__(self, rows: int, cols: int, explainer: Explainer | None = None) -> None:
        super().__init__(rows, cols, explainer)
        self._priorities: list[float] = []  # A heap of the keys of `_stacks`.
        self._stacks: dict[float, array[int]] = {}

    def put(self, cell: Cell, priority: float | None = None, guess: float | None = None) -> None:
        """The cost so far is the usual `priority`. A `guess` is added to it, and is shown beside it."""
        slot = self._slot(cell)
        key = priority or 0
        if guess is not None:
            key += guess
        stack = self._stacks.get(key)
        if stack is None:
            stack = array("i")
            self._stacks[key] = stack
            heappush(self._priorities, key)
        stack.append(slot)
        if not self._waiting[slot]:
            self._waiting[slot] = True
            self._count += 1
        if self._explainer:
            self._explainer.put(divmod(slot, self._cols), self._order, (priority, guess))

    def __iter__(self) -> Iterator[Cell]:
        """The cells in the order in which they would come out."""
        slots = (slot for priority in sorted(self._priorities) for slot in reversed(self._stacks[priority]))
        return (divmod(slot, self._cols) for slot in dict.fromkeys(slots) if self._waiting[slot])

    def pop(self) -> Cell:
        while self._count:
            stack = self._stacks[self._priorities[0]]
            slot = stack.pop()
            if not stack:
                del self._stacks[heappop(self._priorities)]
            if self._waiting[slot]:
                return self._take(slot)
        raise IndexError("pop from an empty queue")
