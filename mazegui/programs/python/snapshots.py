"""Turns a program's values into plain data. Nothing here runs the program's own code."""

from array import array
from collections.abc import Iterable, Mapping
from itertools import chain, islice
from operator import is_
from types import BuiltinFunctionType, FunctionType, MethodType, ModuleType
from typing import Any

from mazegui.core.geometry import Cell
from mazegui.core.map import Map
from mazegui.core.robot import Robot
from mazegui.core.tables import CellQueue, CellStack, FifoQueue, LinkTable, NumberTable
from mazegui.core.trace.moments import Value
from mazegui.programs.python import values
from mazegui.programs.python.value_texts import describe

_MOST_VARIABLES = 60
_MOST_PARTS = 100
_MOST_CELLS = 10_000
_DEEPEST = 3
_LARGEST_TABLE = 250_000  # cells; of a larger one of ours, only the size is told
_NO_DATA = (type, ModuleType, FunctionType, MethodType, BuiltinFunctionType, Map)
_OUR_TABLES, _OUR_QUEUES = (LinkTable, NumberTable), (FifoQueue, CellStack, CellQueue)
_INDEXES = tuple(f"[{index}]" for index in range(_MOST_PARTS))
_MOST_KNOWN = 100_000


def _variables(scope: Mapping[Any, Any]) -> list[tuple[str, Any]]:
    named = [
        (name, value) for name, value in list(scope.items()) if type(name) is str and name[:1] not in "_."
    ]
    return [each for each in named if not issubclass(type(each[1]), _NO_DATA)][:_MOST_VARIABLES]


def simple_scope(scope: Mapping[Any, Any]) -> Value:
    """Only numbers, texts and Python's own collections, each as one short text."""
    texts = {name: Value(text) for name, value in _variables(scope) if (text := describe(value))}
    return Value("", tuple(texts), tuple(texts.values()))


def _cell(value: Any) -> Cell | None:
    """In a record such as `(cost, row, col)` or `(cost, (row, col))`, the cell is the nested or last pair."""
    pairs = values.pairs(value)
    if pairs and type(pairs[0]) is not int:
        pairs = next((pair for key, pair in pairs if type(key) is tuple), pairs[-1][1])
    return (pairs[0], pairs[1]) if pairs and max(map(abs, pairs)) < 1 << 15 else None


def _packed(cells: Iterable[Cell | None]) -> bytes:
    return array("h", chain.from_iterable(filter(None, cells))).tobytes()


class Snapshots:
    """Most values stay the same from one line to the next, so each is kept until it changes."""

    def __init__(self) -> None:
        self._known: dict[tuple[int, int], tuple[Any, list[Any], Value]] = {}

    def scope(self, scope: Mapping[Any, Any]) -> Value:
        if len(self._known) > _MOST_KNOWN:
            self._known.clear()
        variables = _variables(scope)
        parts = (self._value(value, _DEEPEST) for _name, value in variables)
        return Value("", tuple(name for name, _value in variables), tuple(parts))

    def _value(self, value: Any, depth: int) -> Value:
        kind, known = type(value), self._known.get((id(value), depth))
        if known and not known[1]:  # It can never change.
            return known[2]
        if kind in values.SCALARS or (
            kind is tuple and len(value) <= 6 and set(map(type, value)) <= values.SCALARS
        ):
            cells = _packed([_cell(value)]) if kind is tuple else b""
            return self._keep(value, depth, [], Value(describe(value) or "", packed_cells=cells))
        if kind is Robot:
            return Value(f"{value.position}, {value.heading}", packed_cells=_packed([value.position]))
        if kind in (*_OUR_TABLES, *_OUR_QUEUES) or values.is_array(value, 1) or values.is_array(value, 2):
            return self._converted(value, depth, known)
        if (number := values.plain(value)) is not value:
            return Value(describe(number) or "…")
        return self._compound(value, depth, known)

    def _keep(self, value: Any, depth: int, state: list[Any], made: Value) -> Value:
        self._known[id(value), depth] = value, state, made
        return made

    def _converted(self, value: Any, depth: int, known: Any) -> Value:
        """These are shown as the list or the dict that they act like."""
        is_table, is_queue = type(value) in _OUR_TABLES, type(value) in _OUR_QUEUES
        size = len(value._values) if is_table else len(value) if is_queue else value.size
        if size > _LARGEST_TABLE:
            return Value(f"… +{len(value)}")
        state = value._values.tobytes() if is_table else list(value) if is_queue else value.tobytes()
        if known and known[1] == [state]:
            return known[2]  # type: ignore[no-any-return]
        like = dict(value.items()) if is_table else state if is_queue else value.tolist()
        return self._keep(value, depth, [state], self._compound(like, depth, None, keep=False))

    def _compound(self, value: Any, depth: int, known: Any, keep: bool = True) -> Value:
        members = values.members(value)
        if members is None and isinstance(text := describe(value), str):  # a named tuple, say
            return Value(text, packed_cells=_packed([_cell(value)]))
        mapping = members if type(members) in values.DICTS else None
        fields = _variables(values.attributes(value)) if members is None else []
        keys = list(islice(members or (), _MOST_CELLS))
        if isinstance(mapping, dict):
            held = list(islice(mapping.values(), _MOST_PARTS))
        else:
            held = ([each for _name, each in fields] if members is None else keys)[:_MOST_PARTS]
        flat = set(map(type, held)) <= values.SCALARS
        if flat and known and self._is_same(known[1], state := [len(keys), *keys, *held]):
            return known[2]  # type: ignore[no-any-return]
        parts = tuple(self._value(each, depth - 1) for each in held) if depth else ()
        state = [len(keys), *keys, *(held if flat or not depth else parts)]
        if known and self._is_same(known[1], state):
            return known[2]  # type: ignore[no-any-return]
        if members is None:
            names = tuple(name for name, _each in fields)
            made = Value(_object_text(value, fields), names[: len(parts)], parts, 0, _packed([_cell(value)]))
        else:
            names = (
                _INDEXES
                if mapping is None
                else tuple(f"[{describe(key) or '…'}]" for key in keys[: len(parts)])
            )
            more = len(members) - len(parts) if depth else 0
            made = Value(
                describe(members) or "", names[: len(parts)], parts, more, self._cells(members, keys)
            )
        return self._keep(value, depth, state, made) if keep else made

    @staticmethod
    def _is_same(old: list[Any], new: list[Any]) -> bool:
        return len(old) == len(new) and all(map(is_, old[1:], new[1:]))

    def _cells(self, members: Any, keys: list[Any]) -> bytes:
        kinds = set(map(type, keys))
        if kinds <= values.SCALARS or (type(members) is tuple and len(kinds) > 1):  # one record
            return _packed([_cell(members) if type(members) is tuple or len(keys) == 2 else None])
        if kinds == {list} and len(keys[0]) > 3 and values.scalar(keys[0][0]) is not None:  # rows of a table
            return b""
        return _packed(map(_cell, keys))


def _object_text(value: Any, fields: list[tuple[str, Any]]) -> str:
    name = type.__getattribute__(type(value), "__name__")
    if member := values.scalar(value):  # of an enum
        return f"{name}.{member}"
    shown = [f"{field}={describe(each, 20) or '…'}" for field, each in fields[:4]]
    return f"{name}({', '.join(shown + ['…'] * (len(fields) > 4))})" if fields else f"<{name}>"
