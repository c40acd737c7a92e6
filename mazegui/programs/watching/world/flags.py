"""Finds the flags that a program's cells have, and what their names say of sides and walls.

A *flag* is true or false of each cell. It may be an attribute, an item of a cell's dict or list, a member of
its set, a letter of its text, or a bit of its number.

These are not read as flags: an attribute such as `north` that holds the next cell, a list of open offsets as
tuples, and a mask with only two bits.
"""

import ast
import re
from collections import defaultdict
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from mazegui.programs.watching.facts.format import ARROWS
from mazegui.programs.watching.world.tables import MISSING, Symbols, Table

Mask = NDArray[np.bool_]
_TRUE = frozenset({"True", "1"})
_FALSE = frozenset({"False", "0", "None", MISSING})
_MOST_FLAGS = 8
_LARGEST_MASK = 2**_MOST_FLAGS - 1
_SMALLEST_FULL_MASK = 8  # A table with no number so large does not use four bits.
_LETTERS = re.compile(r"[NESW]{1,4}|[UDLR]{1,4}|[TBLR]{1,4}", re.IGNORECASE)
_DIGITS = re.compile(r"[01]{4}")
# These go clockwise, so a side's opposite is two places on.
_SIDE_WORDS = (
    {"top", "north", "up", "upper", "above", "n", "u", "t", "上", "北"},
    {"right", "east", "e", "r", "右", "東", "东"},
    {"bottom", "bot", "south", "down", "lower", "below", "s", "d", "b", "下", "南"},
    {"left", "west", "w", "l", "左", "西"},
)
_FILLERS = frozenset(
    {"", "has", "is", "no", "can", "go", "move", "to", "the", "side", "edge", "line", "cell"}
)
_WALL_WORD = re.compile(r"wall|block|barrier|border|closed|牆|墙", re.IGNORECASE)
_WAY_WORD = re.compile(
    r"open|link|passage|exit|door|connect|can_?(go|move)|path|neighbo|(?<![a-z])no_", re.IGNORECASE
)


class Flag(NamedTuple):
    table: Table
    key: str | int | None = None  # This is a key, an index or a bit. With none, the table is the flag.

    @property
    def name(self) -> str:
        return self.key if isinstance(self.key, str) else self.table.short_name if self.key is None else ""

    def is_set_in(self, symbol: str) -> bool:
        return symbol in _TRUE if self.key is None else self.key in (_keys_in(symbol) or _NO_KEYS).set

    def where(self, symbols: Symbols) -> Mask:
        return symbols.where(set(filter(self.is_set_in, symbols.names)))

    @property
    def side(self) -> int | None:
        """The side that its name says, counted clockwise from the top. `visited_s` says something else."""
        words = re.findall(r"[A-Z]?[a-z]+|[A-Z]+(?![a-z])|[^\x00-\x7f]", self.name)
        stems = {re.sub("^walls?|walls?$", "", word.lower()) for word in words}
        sides = [side for side, names in enumerate(_SIDE_WORDS) if names & stems]
        others = stems.difference(_FILLERS, *_SIDE_WORDS)
        says_no_more = all(_WALL_WORD.search(word) or _WAY_WORD.search(word) for word in others)
        is_a_short_variable = self.key is None and not self.table.part_of and len(self.name) == 1
        return sides[0] if len(sides) == 1 and says_no_more and not is_a_short_variable else None

    @property
    def is_named_a_wall(self) -> bool | None:
        """Whether its names say that it is set for a wall, or for a way through. None if they do not say."""
        for name in (self.name, self.table.short_name):
            if _WAY_WORD.search(name) or _WALL_WORD.search(name):
                return not _WAY_WORD.search(name)
        return None


class _Keys(NamedTuple):
    every: tuple[str | int, ...]
    set: frozenset[str | int]


_NO_KEYS = _Keys((), frozenset())


def _keys_of(flags: dict[str | int, object]) -> _Keys | None:
    if not all(flag in (0, 1, None) for flag in flags.values()):
        return None
    return _Keys(tuple(flags), frozenset(key for key, flag in flags.items() if flag))


@lru_cache(maxsize=4096)
def _keys_in(symbol: str) -> _Keys | None:
    """None if the symbol is not made of flags."""
    if symbol in (MISSING, "{}", "None"):
        return _NO_KEYS
    if _DIGITS.fullmatch(symbol):
        return _keys_of(dict(enumerate(map(int, symbol))))
    if symbol.isascii() and symbol.isdecimal():
        is_a_mask = len(symbol) <= len(str(_LARGEST_MASK)) and int(symbol) <= _LARGEST_MASK
        return _keys_of({bit: int(symbol) >> bit & 1 for bit in range(_MOST_FLAGS)}) if is_a_mask else None
    if _LETTERS.fullmatch(symbol):
        return _keys_of(dict.fromkeys(symbol, True))
    held = _collection_in(symbol)
    if isinstance(held, dict):
        return _keys_of({str(key): flag for key, flag in held.items()})
    if not isinstance(held, list | tuple | set):
        return None
    if all(isinstance(item, str) for item in held):
        return _keys_of(dict.fromkeys(held, True))
    return _keys_of(dict.fromkeys(map(str, held), True) if isinstance(held, set) else dict(enumerate(held)))


def _collection_in(symbol: str) -> object:
    try:
        return ast.literal_eval(symbol) if symbol[0] in "[{(" else None
    except (ValueError, SyntaxError, TypeError):  # It is a text that only begins with a bracket.
        return None


def _flags_within(table: Table, symbols: Symbols) -> list[Flag]:
    found = []
    for symbol in symbols.counts:
        keys = _keys_in(symbol)
        if keys is None:
            return []
        found.append(keys)
    if (
        all(symbol.isdecimal() for symbol in symbols.counts)
        and max(map(int, symbols.counts)) < _SMALLEST_FULL_MASK
    ):
        return []
    flags = [Flag(table, key) for key in dict.fromkeys(key for each in found for key in each.every)]
    return flags if 2 <= len(flags) <= _MOST_FLAGS else []


def are_links(flags: list[Flag]) -> bool:
    return any(flag.key in ARROWS.values() for flag in flags)


def flag_families(tables: list[Table], time: int) -> Iterator[list[Flag]]:
    """Each group of flags that may be the sides of some cells."""
    single: dict[object, list[Flag]] = defaultdict(list)
    for table in tables:
        symbols = table.symbols_at(time)
        if min(symbols.size) < 2 or not symbols.counts:
            continue
        if set(symbols.counts) <= _TRUE | _FALSE:
            flag = Flag(table)
            if table.part_of or flag.side is not None:
                single[table.part_of, symbols.size].append(flag)
        elif flags := _flags_within(table, symbols):
            yield flags
    yield from (flags for flags in single.values() if 2 <= len(flags) <= 2 * _MOST_FLAGS)
