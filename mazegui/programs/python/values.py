"""Looks into a program's values. Nothing here runs the program's own code."""

from collections import Counter, OrderedDict, defaultdict, deque
from collections.abc import Collection, Iterator
from contextlib import suppress
from typing import Any

Pair = tuple[int, int]
# A value that may stand for a cell is either a plain pair, or several pairs that each have a key.
# The key says where in the value the pair was: in `(cost, row, col)`, the pair at 1 is the cell.
Pairs = tuple[Any, ...]

DICTS = frozenset({dict, defaultdict, OrderedDict, Counter})
COLLECTIONS = frozenset({list, deque, set, frozenset, tuple, *DICTS})
SCALARS = frozenset({int, bool, str, float, type(None)})
_NUMBERS = (int, float)
_ROWS = frozenset({list, tuple, str, bytes, bytearray})
_MOST_FIELDS = 6  # A longer tuple is a row or a route, and not a record such as `(f, g, h, row, col)`.
_MOST_ATTRIBUTES = 12
_DEEPEST = 3  # This reaches the numbers in `(priority, node)`, where the node has a position.
_WRITTEN_IN_PYTHON = 1 << 9  # This flag is set on every class that a class statement made.


def is_array(value: Any, dimensions: int) -> bool:
    return (
        type(value).__name__ == "ndarray" and type(value).__module__ == "numpy" and value.ndim == dimensions
    )


def plain(value: Any) -> Any:
    """A number from numpy as one of Python's own. Any other value is left as it is."""
    kind = type(value)
    if kind not in SCALARS and kind.__module__ == "numpy" and getattr(value, "ndim", None) == 0:
        return value.item()
    return value


def scalar(value: Any) -> Any:
    """The number or text that a value is, or else None."""
    if type(value := plain(value)) in SCALARS:
        return value
    name = attributes(value).get("_name_")  # An enum's member is known by its name.
    return name if type(name) is str else None


def attributes(value: Any) -> dict[str, Any]:
    kind = type(value)
    if not kind.__flags__ & _WRITTEN_IN_PYTHON or issubclass(kind, type):
        return {}
    found: dict[str, Any] = {}
    with suppress(AttributeError):
        if kind.__dictoffset__:
            return object.__getattribute__(value, "__dict__")  # type: ignore[no-any-return]
        for name in vars(kind).get("__slots__", ()):
            found[name] = object.__getattribute__(value, name)
    return found


def members(value: Any) -> Collection[Any] | None:
    """What one of Python's own collections or queues holds."""
    kind = type(value)
    if kind in COLLECTIONS:
        return value  # type: ignore[no-any-return]
    return attributes(value).get("queue") if kind.__module__ == "queue" else None


def pairs(value: Any) -> Pairs | None:
    if type(value) is tuple and len(value) == 2 and type(value[0]) is int and type(value[1]) is int:
        return value
    found = tuple(_keyed_pairs(value, _DEEPEST))
    return found[0][1] if len(found) == 1 else found or None


def _fields(value: Any) -> list[tuple[Any, Any]]:
    kind = type(value)
    if issubclass(kind, (tuple, list)):
        items = value if kind in _ROWS else list((tuple if issubclass(kind, tuple) else list).__iter__(value))
        if items and (kind is list or len(items) > _MOST_FIELDS):
            first, last = plain(items[0]), plain(items[-1])
            if type(first) is type(last) and type(first) not in SCALARS:
                return [(-1, last), (0, first)]  # A route stands for the cell at one of its ends.
        return list(enumerate(items)) if len(items) <= _MOST_FIELDS else []
    if is_array(value, 1):
        return list(enumerate(value.tolist())) if len(value) <= _MOST_FIELDS else []
    named = value if kind is dict else attributes(value)
    if len(named) > _MOST_ATTRIBUTES:
        return []
    # A field of the value's own class is its parent or its neighbour, and not its own place.
    return [(name, each) for name, each in named.items() if type(name) is str and type(each) is not kind]


def _keyed_pairs(value: Any, depth: int) -> Iterator[tuple[Any, Pair]]:
    before: tuple[Any, int] | None = None
    for key, field in _fields(value):
        if type(field) is not int:
            field = plain(field)
        if type(field) is int:
            if before:
                yield before[0], (before[1], field)
            before = key, field
            continue
        before = None
        if depth > 1 and type(field) not in SCALARS:
            for inner, pair in _keyed_pairs(field, depth - 1):
                yield (key, inner), pair


def looks_like_table(value: Any) -> bool:
    """A quick look at the first and the last row."""
    if type(value) in (list, tuple):
        return len(value) > 1 and all(_is_row(row) for row in (value[0], value[-1])) and len(value[0]) > 1
    return is_array(value, 2) and min(value.shape) > 1


def _is_row(value: Any) -> bool:
    return type(value) in _ROWS or is_array(value, 1)


def copy_rows(table: Any) -> list[Any]:
    """The rows of a table as they stand. A dict's rows come from its keys, which are all pairs."""
    if type(table) in DICTS:
        cells = [cell for cell in table if type(cell) is tuple and pairs(cell) is cell]
        height, width = (max((cell[axis] for cell in cells), default=0) + 1 for axis in (0, 1))
        if height * width > 2 * len(cells):
            return []
        return [[dict.get(table, (row, col)) for col in range(width)] for row in range(height)]
    if is_array(table, 2):
        return table.tolist()  # type: ignore[no-any-return]
    return [(row[:] if type(row) in _ROWS else row.tolist()) if _is_row(row) else () for row in table]


def fills_a_table(value: Any) -> bool:
    """Whether a dict has a number or a text for every cell of a rectangle that begins at (0, 0) or (1, 1)."""
    if len(value) < 9 or not all(type(key) is tuple and pairs(key) is key for key in value):
        return False
    rows, first = copy_rows(value), int((0, 0) not in value)
    area = (len(rows) - first) * (len(rows[0]) - first) if rows else 0
    return area == len(value) and scalar(rows[-1][-1]) is not None


def text(value: Any) -> str:
    """A value as the program would write it."""
    if type(value) is tuple and pairs(value) is value:
        return repr(value)
    if (known := scalar(value)) is None and value is not None:
        return str(found) if (found := pairs(value)) and type(found[0]) is int else "…"
    if type(known) is int and known.bit_length() > 64:
        return "…"
    return f"{known:g}" if type(known) is float else repr(known)[:24]
