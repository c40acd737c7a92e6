"""Short texts for a program's values. Making them never runs the program's own code."""

from collections import deque
from collections.abc import Callable
from itertools import islice
from typing import Any

from mazegui.core.geometry import Heading, Side

_MOST_ITEMS = 6
_LONGEST = 60
_BRACKETS: dict[Any, str] = {tuple: "()", list: "[]", dict: "{}", set: "{}", frozenset: "{}", deque: "[]"}
_CONTAINERS = tuple(_BRACKETS)


def _number(number: int) -> str:
    return repr(number) if number.bit_length() < 190 else "…"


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
    if plain := _PLAIN.get(kind):
        return plain(value)
    if not issubclass(kind, _CONTAINERS):
        return None
    if kind is tuple and len(value) == 2 and type(value[0]) is type(value[1]) is int:  # a cell
        return f"({_number(value[0])}, {_number(value[1])})"
    base: Any = kind if kind in _BRACKETS else next(base for base in _BRACKETS if issubclass(kind, base))
    size, parts = base.__len__(value), []
    for item in list(islice(dict.items(value) if base is dict else base.__iter__(value), _MOST_ITEMS)):
        if room <= 0:
            break
        if base is dict:
            part = f"{describe(item[0], room - 10) or '…'}: {describe(item[1], room - 10) or '…'}"
        else:
            part = describe(item, room - 10) or "…"
        parts.append(part)
        room -= len(part) + 2
    if size > len(parts):
        parts.append(f"… +{size - len(parts)}")
    elif base is tuple and size == 1:
        parts[0] += ","
    elif base in (set, frozenset) and not size:
        return "set()"
    return _BRACKETS[base][0] + ", ".join(parts) + _BRACKETS[base][1]
