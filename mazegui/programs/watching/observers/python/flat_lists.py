"""The hook on a table that is kept in one flat list, row after row.

    cells[r * width + c]   becomes   hook.flat(cells)[r * width + c]

The facts are those of any table: the index is recorded as its row and its column.
"""

import ast
import re
import sys
from types import FrameType
from typing import Any

from mazegui.programs.python import values
from mazegui.programs.watching.facts.format import READ, WRITE
from mazegui.programs.watching.observers.python.expressions import work_out
from mazegui.programs.watching.observers.python.observer import FollowedTable, Observer, hide_hook
from mazegui.programs.watching.observers.python.syntax import dotted, nodes_in
from mazegui.programs.watching.observers.python.tables import TableHook

_NAME_OF_A_WIDTH = re.compile(r"((^|[._])(w|n)|width|cols|columns|size(\.x)?|side)$", re.IGNORECASE)
_SHORTEST_SIDE = 3  # A shorter list is one of directions.
_MOST_LISTS = 32  # A site that meets more lists than this makes one at every step.


def widths_in(tree: ast.AST) -> list[ast.expr]:
    """The `width` of each `row * width + col`. Of the two factors, it is the one that is called a width."""
    found = {}
    for node in nodes_in(tree):
        match node:
            case ast.BinOp(ast.BinOp(first, ast.Mult(), second), ast.Add(), other) | ast.BinOp(
                other, ast.Add(), ast.BinOp(first, ast.Mult(), second)
            ) if not isinstance(other, ast.Constant):
                widths = list(filter(_may_be_a_width, (first, second)))
                if len(widths) == 1:
                    found[ast.unparse(widths[0])] = widths[0]
    return list(found.values())


def _may_be_a_width(factor: ast.expr) -> bool:
    if isinstance(factor, ast.Constant):
        return type(factor.value) is int and factor.value >= _SHORTEST_SIDE
    return bool(_NAME_OF_A_WIDTH.search(dotted(factor) or ""))


def _is_flat(held: Any) -> bool:
    if type(held) not in (list, tuple, str, bytearray) and not values.is_array(held, 1):
        return False
    return len(held) >= _SHORTEST_SIDE**2 and not values.looks_like_table(held)


class FlatHook(TableHook):
    def __init__(self, observer: Observer, site: int, name: str, widths: list[ast.expr]) -> None:
        super().__init__(observer, site, name, None)
        self._widths = widths
        self._met = 0
        self._stand_in: _FlatStandIn | None = None

    def flat(self, held: Any) -> Any:
        if held is not self._held:
            self._held = held
            self._stand_in = self._stand_in_for(held, sys._getframe(1))
        return held if self._stand_in is None else self._stand_in

    def _stand_in_for(self, held: Any, frame: FrameType) -> "_FlatStandIn | None":
        if self._met >= _MOST_LISTS or not _is_flat(held):
            return None
        self._met += 1
        known = self.observer.tables.get(id(held))
        width = known.flat_width if known else self._width_of(held, frame)
        if not width:
            return None
        return _FlatStandIn(self, self.observer.meet_table(held, self.name, self.site, width))

    def _width_of(self, held: Any, frame: FrameType) -> int:
        """The one width that divides the list into whole rows, or else 0."""
        numbers = [values.plain(work_out(width, frame)) for width in self._widths]
        widths = {number for number in numbers if type(number) is int and number >= _SHORTEST_SIDE}
        fitting = [each for each in widths if len(held) % each == 0 and len(held) // each >= _SHORTEST_SIDE]
        return fitting[0] if len(fitting) == 1 else 0


class _FlatStandIn:
    def __init__(self, hook: FlatHook, table: FollowedTable) -> None:
        self._hook = hook
        self._table = table

    def __getitem__(self, index: Any) -> Any:
        try:
            value = self._table.held[index]
        except BaseException as error:
            self._failed(error, index)
            raise
        self._used(READ, index, value)
        return value

    def __setitem__(self, index: Any, value: Any) -> None:
        try:
            self._table.held[index] = value
        except BaseException as error:
            self._failed(error, index)
            raise
        self._used(WRITE, index, value)

    def _used(self, kind: int, index: Any, value: Any) -> None:
        index = values.plain(index)
        if type(index) is int:
            self._hook.used(kind, self._table.subject, *divmod(index, self._table.flat_width), value)

    def _failed(self, error: BaseException, index: Any) -> None:
        index = values.plain(index)
        if type(error) is IndexError and type(index) is int:
            self._hook.outside(self._table.subject, *divmod(index, self._table.flat_width))
        hide_hook(error)
