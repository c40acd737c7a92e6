"""The hooks on subscripts. Each does what the program asked for, and then writes down that it did.

    maze[r][c]   becomes   site.row(maze, r)[c]
    far[cell]    becomes   site.keyed(far)[cell]

A hook hands back a stand-in only for one of Python's or numpy's own types. So it never calls the program's
code, and all else is subscripted as it was.
"""

import ast
import sys
from typing import Any

from mazegui.programs.python import values
from mazegui.programs.watching.observers.python.facts import OUTSIDE, READ, WRITE, Facts, Site, Table
from mazegui.programs.watching.observers.python.variables import CollectionSite, hide_hook

_MOST_TABLES = 16  # at one site; any later one counts as the last of them
_SEQUENCES = (list, tuple)


class TableSite(Site):
    """`written` is true if an index is a constant, so that a negative one is meant."""

    def __init__(
        self, facts: Facts, line: int, name: str, second: ast.expr | None, written: bool, sweeps: bool
    ) -> None:
        super().__init__(facts, line, name)
        self.second, self.written, self.sweeps = second, written, sweeps
        # A function's subscript may be handed the maze in one call, and a dict of parents in the next.
        self.for_dicts = CollectionSite(facts, line, name)
        self.for_dicts.sweeps = sweeps
        self._known: dict[int, tuple[Any, Table | None]] = {}
        self._held: Any = self
        self._table: Table | None = None

    def _meet(self, held: Any, is_table: bool) -> None:
        if id(held) in self._known:
            self._table = self._known[id(held)][1]
        elif not is_table:
            self._table = None
        elif len(self._known) < _MOST_TABLES:
            self._table = self.facts.tables.setdefault(id(held), Table(held, self.name))
            self._table.add_copy(len(self.facts), values.copy_rows)
            self._known[id(held)] = held, self._table
        else:
            self._table = next(reversed(self._known.values()))[1]
        # A list that is no table yet may grow into one.
        self._held = held if self._table else self

    def row(self, held: Any, first: Any) -> Any:
        if held is not self._held:
            self._meet(held, id(held) in self.facts.tables or values.looks_like_table(held))
        table = self._table
        try:
            row = held[first]
        except BaseException as error:
            if table and type(error) is IndexError:
                self.outside(table, first, _work_out(self.second, sys._getframe(1)))
            hide_hook(error)
            raise
        if table is None or (type(first) is not int and type(first := values.plain(first)) is not int):
            return row
        if type(row) is not list and type(row) not in (str, tuple, bytearray) and not values.is_array(row, 1):
            return row
        stand_in = Row()
        stand_in.site, stand_in.table, stand_in.first, stand_in.row = self, table, first, row
        return stand_in

    def keyed(self, held: Any) -> Any:
        kind = type(held)
        if kind is list or not (kind in values.DICTS or values.is_array(held, 2)):
            return held
        if held is not self._held:
            is_table = kind not in values.DICTS or id(held) in self.facts.tables
            self._meet(held, is_table)
            self._held = held
        stand_in = Keyed()
        stand_in.site, stand_in.table, stand_in.held = self, self._table, held
        return stand_in

    def outside(self, table: Table, first: Any, second: Any) -> None:
        first, second = values.plain(first), values.plain(second)
        if type(first) is int and (second is None or type(second) is int):
            self.facts.add((OUTSIDE, self, table, first, second, None))


class Row:
    __slots__ = ("first", "row", "site", "table")
    site: TableSite
    table: Table
    first: int
    row: Any

    def __getitem__(self, second: Any) -> Any:
        try:
            value = self.row[second]
        except BaseException as error:
            if type(error) is IndexError:
                self.site.outside(self.table, self.first, second)
            hide_hook(error)
            raise
        if type(second) is int or type(second := values.plain(second)) is int:
            site = self.site
            site.facts.add((READ, site, self.table, self.first, second, value))
        return value

    def __setitem__(self, second: Any, value: Any) -> None:
        try:
            self.row[second] = value
        except BaseException as error:
            if type(error) is IndexError:
                self.site.outside(self.table, self.first, second)
            hide_hook(error)
            raise
        if type(second) is int or type(second := values.plain(second)) is int:
            site = self.site
            site.facts.add((WRITE, site, self.table, self.first, second, value))


class Keyed:
    """A dict, or an array from numpy, that may be subscripted with a cell."""

    __slots__ = ("held", "site", "table")
    site: TableSite
    table: Table | None
    held: Any

    def __getitem__(self, key: Any) -> Any:
        try:
            value = self.held[key]
        except BaseException as error:
            self._failed(error, key)
            raise
        if self.table:
            self._note(READ, key, value)
        return value

    def __setitem__(self, key: Any, value: Any) -> None:
        try:
            self.held[key] = value
        except BaseException as error:
            self._failed(error, key)
            raise
        if self.table:
            self._note(WRITE, key, value)
        else:
            self.site.for_dicts.stored(self.held, key, value)

    def _note(self, kind: int, key: Any, value: Any) -> None:
        if cell := _cell(key):
            self.site.facts.add((kind, self.site, self.table, cell[0], cell[1], value))

    def _failed(self, error: BaseException, key: Any) -> None:
        if self.table and type(error) in (IndexError, KeyError) and (cell := _cell(key)):
            self.site.outside(self.table, *cell)
        hide_hook(error)


def _cell(key: Any) -> values.Pair | None:
    """None for numpy's other indexes, such as a list of rows and a list of columns."""
    if not isinstance(key, tuple) or tuple.__len__(key) != 2:
        return None
    first, second = tuple.__iter__(key)
    if type(first) is not int or type(second) is not int:
        first, second = values.plain(first), values.plain(second)
    return (first, second) if type(first) is int and type(second) is int else None


def _work_out(index: ast.expr | None, frame: Any) -> Any:
    """The second index of a subscript whose first was already outside, if it is only a sum of variables."""
    match index:
        case ast.Constant(value):
            return value
        case ast.Name(name):
            return frame.f_locals.get(name, frame.f_globals.get(name))
        case ast.Attribute(owner, name):
            return values.attributes(_work_out(owner, frame)).get(name)
        case ast.Subscript(owner, inner):
            items, at = _work_out(owner, frame), _work_out(inner, frame)
            return (
                items[at] if type(items) in _SEQUENCES and type(at) is int and 0 <= at < len(items) else None
            )
        case ast.BinOp(left, ast.Add() | ast.Sub() as sign, right):
            first, second = (values.plain(_work_out(side, frame)) for side in (left, right))
            if type(first) is int and type(second) is int:
                return first + second if type(sign) is ast.Add else first - second
    return None
