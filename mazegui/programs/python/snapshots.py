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

# These bound the work for one moment, however much the program holds.
_MOST_VARIABLES = 60
_MOST_PARTS = 100  # The rest of a collection's parts are only counted.
_MOST_CELLS = 10_000  # Pointing at a collection lights up to this many of its cells.
_DEEPEST = 3  # A value unfolds this many levels.
_LARGEST_TABLE = 250_000  # Of an array or one of our tables with more cells, only the size is shown.
_MOST_KNOWN = 100_000  # Beyond this many remembered values, all are forgotten.

_LONGEST_RECORD = 6  # A short tuple of numbers and texts is one value, and does not unfold.
_LONGEST_CELL_LIST = 3  # A longer list of numbers is a row of a table, and not `[row, col, cost]`.
_COORDINATE_LIMIT = 1 << 15  # Cells are packed as 16-bit numbers.
_FIELDS_IN_TEXT = 4  # An object's text names this many of its fields,
_FIELD_ROOM = 20  # with about this many characters for each.
_NO_DATA = (type, ModuleType, FunctionType, MethodType, BuiltinFunctionType, Map)
_OUR_TABLES = (LinkTable, NumberTable)
_OUR_QUEUES = (FifoQueue, CellStack, CellQueue)
_INDEXES = tuple(f"[{index}]" for index in range(_MOST_PARTS))

# A value as it was last seen: the value itself, so that its id is not reused; its state, which is empty
# if it can never change; and its snapshot. A plain tuple is the quickest to make.
_Known = tuple[Any, list[Any], Value]


def _variables(scope: Mapping[Any, Any]) -> list[tuple[str, Any]]:
    """The names and values that are worth showing. Python's hidden names begin with "_" or "."."""
    public = [
        (name, value) for name, value in list(scope.items()) if type(name) is str and name[:1] not in "_."
    ]
    data = [(name, value) for name, value in public if not issubclass(type(value), _NO_DATA)]
    return data[:_MOST_VARIABLES]


def simple_scope(scope: Mapping[Any, Any]) -> Value:
    """Only numbers, texts and Python's own collections, each as one short text."""
    texts = {}
    for name, value in _variables(scope):
        text = describe(value)
        if text:
            texts[name] = Value(text)
    return Value("", tuple(texts), tuple(texts.values()))


def _cell(value: Any) -> Cell | None:
    """In a record such as `(cost, row, col)` or `(cost, (row, col))`, the cell is the nested or last pair."""
    pairs = values.pairs(value)
    if pairs and type(pairs[0]) is not int:
        pairs = next((pair for key, pair in pairs if type(key) is tuple), pairs[-1][1])
    return (pairs[0], pairs[1]) if pairs and max(map(abs, pairs)) < _COORDINATE_LIMIT else None


def _packed(cells: Iterable[Cell | None]) -> bytes:
    return array("h", chain.from_iterable(filter(None, cells))).tobytes()


class Snapshots:
    """Most values stay the same from one line to the next, so each is kept until it changes."""

    def __init__(self) -> None:
        self._known: dict[tuple[int, int], _Known] = {}  # The key is the value's id and its depth.

    def scope(self, scope: Mapping[Any, Any]) -> Value:
        if len(self._known) > _MOST_KNOWN:
            self._known.clear()
        variables = _variables(scope)
        parts = (self._value(value, _DEEPEST) for _name, value in variables)
        return Value("", tuple(name for name, _value in variables), tuple(parts))

    def _value(self, value: Any, depth: int) -> Value:
        """The snapshot of a value, with `depth` levels of its parts."""
        known = self._known.get((id(value), depth))
        if known:
            _original, state, snapshot = known
            if not state:  # It can never change.
                return snapshot
        kind = type(value)
        if kind in values.SCALARS:
            return self._keep(value, depth, [], Value(describe(value) or ""))
        if kind is tuple and len(value) <= _LONGEST_RECORD and set(map(type, value)) <= values.SCALARS:
            record = Value(describe(value) or "", packed_cells=_packed([_cell(value)]))
            return self._keep(value, depth, [], record)
        if kind is Robot:
            return Value(f"{value.position}, {value.heading}", packed_cells=_packed([value.position]))
        if _acts_like_list_or_dict(value):
            return self._converted(value, depth, known)
        number = values.plain(value)
        if number is not value:  # It is one of numpy's numbers.
            return Value(describe(number) or "…")
        return self._compound(value, depth, known)

    def _keep(self, value: Any, depth: int, state: list[Any], snapshot: Value) -> Value:
        self._known[id(value), depth] = value, state, snapshot
        return snapshot

    def _converted(self, value: Any, depth: int, known: _Known | None) -> Value:
        """An array, or one of our tables or queues, is shown as the list or the dict that it acts like."""
        if _size(value) > _LARGEST_TABLE:
            return Value(f"… +{len(value)}")
        state = [list(value) if type(value) in _OUR_QUEUES else value.tobytes()]
        if known:
            _original, old_state, snapshot = known
            if old_state == state:
                return snapshot
        snapshot = self._compound(_as_list_or_dict(value), depth, None, keep=False)
        return self._keep(value, depth, state, snapshot)

    def _compound(self, value: Any, depth: int, known: _Known | None, keep: bool = True) -> Value:
        """The snapshot of a collection, or of an object with fields."""
        members = values.members(value)
        if members is None:
            text = describe(value)
            if text is not None:  # It is a subclass of a collection, such as a named tuple.
                return Value(text, packed_cells=_packed([_cell(value)]))
            fields = _variables(values.attributes(value))
            keys = []
            held = [each for _name, each in fields]
        else:
            keys = list(islice(members, _MOST_CELLS))
            held = list(islice(members.values() if isinstance(members, dict) else keys, _MOST_PARTS))
        # Numbers and texts show a change by themselves. Any other part shows it in its snapshot.
        is_flat = not depth or set(map(type, held)) <= values.SCALARS
        parts = () if is_flat else self._parts(held, depth)
        state = [len(keys), *keys, *(held if is_flat else parts)]
        if known:
            _original, old_state, snapshot = known
            if _is_same(old_state, state):
                return snapshot
        if is_flat:
            parts = self._parts(held, depth)
        if members is None:
            snapshot = _of_object(value, fields, parts)
        else:
            snapshot = _of_collection(members, keys, parts, depth)
        return self._keep(value, depth, state, snapshot) if keep else snapshot

    def _parts(self, held: list[Any], depth: int) -> tuple[Value, ...]:
        return tuple([self._value(each, depth - 1) for each in held]) if depth else ()


def _acts_like_list_or_dict(value: Any) -> bool:
    is_ours = type(value) in _OUR_TABLES or type(value) in _OUR_QUEUES
    return is_ours or values.is_array(value, 1) or values.is_array(value, 2)


def _size(value: Any) -> int:
    """The cells of an array or of one of our tables, whether filled or not, or those in one of our queues."""
    return len(value) if type(value) in _OUR_QUEUES else int(value.size)


def _as_list_or_dict(value: Any) -> Any:
    if type(value) in _OUR_TABLES:
        return dict(value.items())
    return list(value) if type(value) in _OUR_QUEUES else value.tolist()


def _is_same(old: list[Any], new: list[Any]) -> bool:
    """A state begins with a count. The rest is compared by identity, which runs no code of the program's."""
    return len(old) == len(new) and all(map(is_, old[1:], new[1:]))


def _of_object(value: Any, fields: list[tuple[str, Any]], parts: tuple[Value, ...]) -> Value:
    names = tuple(name for name, _each in fields[: len(parts)])
    return Value(_object_text(value, fields), names, parts, packed_cells=_packed([_cell(value)]))


def _of_collection(members: Any, keys: list[Any], parts: tuple[Value, ...], depth: int) -> Value:
    if type(members) in values.DICTS:
        names = tuple(f"[{describe(key) or '…'}]" for key in keys[: len(parts)])
    else:
        names = _INDEXES[: len(parts)]
    more = len(members) - len(parts) if depth else 0
    is_set = type(members) in (set, frozenset)
    return Value(describe(members) or "", names, parts, more, _cells_in(members, keys), is_set)


def _cells_in(members: Any, keys: list[Any]) -> bytes:
    """The cells to light when the user points at this collection."""
    kinds = set(map(type, keys))
    is_tuple = type(members) is tuple
    is_one_record = kinds <= values.SCALARS or (is_tuple and len(kinds) > 1)
    if is_one_record:
        return _packed([_cell(members)]) if is_tuple or len(keys) == 2 else b""
    is_table = kinds == {list} and len(keys[0]) > _LONGEST_CELL_LIST and values.scalar(keys[0][0]) is not None
    return b"" if is_table else _packed(map(_cell, keys))


def _object_text(value: Any, fields: list[tuple[str, Any]]) -> str:
    name = type.__getattribute__(type(value), "__name__")
    enum_member = values.scalar(value)
    if enum_member:
        return f"{name}.{enum_member}"
    if not fields:
        return f"<{name}>"
    shown = [f"{field}={describe(each, _FIELD_ROOM) or '…'}" for field, each in fields[:_FIELDS_IN_TEXT]]
    if len(fields) > _FIELDS_IN_TEXT:
        shown.append("…")
    return f"{name}({', '.join(shown)})"
