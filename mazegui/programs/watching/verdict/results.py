"""Reads answers out of the values that a program handed back, which the facts hold as JSON."""

import math
from collections.abc import Iterator
from itertools import pairwise

from mazegui.core.geometry import Cell

_MOST_ROUTES = 50  # Of a list of routes, only so many are read.
_DEEPEST = 2  # A route may come beside its cost, or as one of several that come beside their count.


def _pairs_of(item: object, path: str = "") -> dict[str, Cell]:
    """Every two whole numbers that stand side by side in one item of a route, by where they stand."""
    if isinstance(item, dict):
        parts = list(item.items())
    elif isinstance(item, list):
        parts = [(str(index), part) for index, part in enumerate(item)]
    else:
        return {}
    pairs = {
        f"{path}.{name}": (first, second)
        for (name, first), (_name, second) in pairwise(parts)
        if type(first) is int and type(second) is int
    }
    for name, part in parts:
        pairs |= _pairs_of(part, f"{path}.{name}")
    return pairs


def _is_route(value: object) -> bool:
    """A list of cells, and not a list of such lists."""
    if not isinstance(value, list) or not value or type(value[0]) is not type(value[-1]):
        return False
    holds_lists = isinstance(value[0], list) and value[0] and all(isinstance(part, list) for part in value[0])
    return not holds_lists and bool(_pairs_of(value[0])) and bool(_pairs_of(value[-1]))


def _readings(items: list[object]) -> list[list[Cell]]:
    """A list of cells for each place at which every item has a pair."""
    pairs = [_pairs_of(item) for item in items]
    paths = [path for path in pairs[0] if all(path in each for each in pairs)]
    return [[each[path] for each in pairs] for path in paths]


def cell_lists(value: object, depth: int = _DEEPEST) -> Iterator[list[list[Cell]]]:
    """Each list of cells in the value. Where its items hold several pairs, there is a reading for each."""
    if isinstance(value, list) and _is_route(value):
        yield _readings(value)
    elif isinstance(value, list | dict) and depth:
        parts = list(value.values()) if isinstance(value, dict) else value
        for part in parts[:_MOST_ROUTES]:
            yield from cell_lists(part, depth - 1)


def texts(value: object) -> list[str]:
    """The texts in it that may spell moves. A list of words is one text."""
    if isinstance(value, str):
        return [value]
    if isinstance(value, list) and value and all(isinstance(each, str) for each in value):
        return [" ".join(value[: _MOST_ROUTES * _MOST_ROUTES])]
    return []


def means_no_way(value: object) -> bool:
    """None, False, -1, infinity or an empty list, alone or as the first of a few values."""
    if isinstance(value, list) and 1 < len(value) <= 4 and not isinstance(value[0], int):
        value = value[0]
    return value is None or value is False or value in ([], -1, math.inf)


def number_in(value: object) -> float | None:
    return float(value) if isinstance(value, int | float) and not isinstance(value, bool) else None
