"""Short texts for a program's values. Making them never runs the program's own code."""

from collections import deque
from collections.abc import Callable
from itertools import islice
from typing import Any

from mazegui.core.geometry import Heading, Side

_MOST_ITEMS = 6  # The rest of a collection is only counted.
_LONGEST = 60  # About this many characters fit a line of the table of variables.
_MOST_BITS = 190  # A longer number would not fit that line.
_ROOM_FOR_A_LEVEL = 10  # A collection leaves its items this much less room, so that nesting ends.
_BRACKETS: dict[Any, str] = {tuple: "()", list: "[]", dict: "{}", set: "{}", frozenset: "{}", deque: "[]"}
_CONTAINERS = tuple(_BRACKETS)


def _number(number: int) -> str:
    return repr(number) if number.bit_length() < _MOST_BITS else "…"


_PLAIN: dict[type, Callable[[Any], str]] = {
    int: _number,
    str: lambda text: repr(text if len(text) <= _LONGEST else text[:_LONGEST] + "…"),
    bool: repr,
    float: repr,
    type(None): repr,
    Heading: str,
    Side: lambda side: str(side.name),
}


def describe(value: Any, room: int = _LONGEST) -> str | None:
    """None unless it is a number, a text, or one of Python's own collections."""
    kind = type(value)
    plain = _PLAIN.get(kind)
    if plain:
        return plain(value)
    if not issubclass(kind, _CONTAINERS):
        return None
    if kind is tuple and len(value) == 2 and type(value[0]) is type(value[1]) is int:
        return f"({_number(value[0])}, {_number(value[1])})"  # Cells are so common that they get a short cut.
    base = kind if kind in _BRACKETS else next(base for base in _BRACKETS if issubclass(kind, base))
    return _collection(value, base, room)


def _collection(value: Any, base: Any, room: int) -> str:
    """Only the methods of `base`, Python's own class, are called, since a subclass may have its own."""
    size = base.__len__(value)
    if not size and base in (set, frozenset):
        return "set()"
    items = dict.items(value) if base is dict else base.__iter__(value)
    parts = []
    for item in list(islice(items, _MOST_ITEMS)):
        if room <= 0:
            break
        inner_room = room - _ROOM_FOR_A_LEVEL
        if base is dict:
            key, held = item
            part = f"{describe(key, inner_room) or '…'}: {describe(held, inner_room) or '…'}"
        else:
            part = describe(item, inner_room) or "…"
        parts.append(part)
        room -= len(part) + len(", ")
    if size > len(parts):
        parts.append(f"… +{size - len(parts)}")
    elif base is tuple and size == 1:
        parts[0] += ","
    brackets = _BRACKETS[base]
    return brackets[0] + ", ".join(parts) + brackets[1]
