"""A maze that is written in a program: a table, and what sets its start and its goal."""

import re
from collections import Counter
from contextlib import suppress
from typing import NamedTuple

import numpy as np

from mazegui.core.errors import MazeError
from mazegui.core.findings import Findings
from mazegui.core.geometry import Cell, Heading
from mazegui.core.maze import Maze
from mazegui.i18n import Message
from mazegui.programs.python.outline import UNREADABLE
from mazegui.programs.watching.analysis.walls import by_convention
from mazegui.programs.watching.editing.pairs import Pair, find_pairs
from mazegui.programs.watching.editing.tables import Rows, find_tables
from mazegui.programs.watching.editing.text import Text, Token

_LONGEST = 200_000  # characters. The text is read again at every key press.
_MOST_VALUES = 8
# Names settle only what a run cannot: what to show before it, and which of two equal pairs is meant.
_NAMES = (
    re.compile(r"start|begin|src|source|entr|\bs[xyrc]\b|起|入口", re.IGNORECASE),
    re.compile(r"goal|end|dest|target|exit|finish|\b[ge][xyrc]\b|終|终|出口", re.IGNORECASE),
)
_SYMBOLS = (("S", "s", "A"), ("G", "g", "E", "e", "F", "B"))
_Y_IS_ROW = re.compile(r"\[\w*y\b[^][]*(\]\[|, *)\w*x\b")
_CANNOT_MOVE = (
    Message("The start is not written in one place in the program, so move it in the code."),
    Message("The goal is not written in one place in the program, so move it in the code."),
)
_ONLY_IN_CODE = Message(
    "Here you can draw walls and move the start and the goal. Change the rest in the code."
)


class Marker(NamedTuple):
    """Where the start or the goal is written. With no pair and no symbol, the program works it out."""

    cell: Cell | None = None
    pair: str | None = None
    swapped: bool = False
    symbol: str | None = None


class Key(NamedTuple):
    """How to read a program's maze. It still holds after the text has been edited."""

    table: str
    walls: frozenset[str]
    wall: str  # This is the text that draws a wall, and the next the text that erases one.
    floor: str
    markers: tuple[Marker, ...]  # The start, and then the goal.
    heading: int = Heading.EAST


class _Literals:
    def __init__(self, source: str) -> None:
        self.tables: dict[str, Rows] = {}
        self.pairs: dict[str, Pair] = {}
        if len(source) <= _LONGEST:
            with suppress(*UNREADABLE):
                self.text = Text(source)
                self.tables, self.pairs = find_tables(self.text), find_pairs(self.text)
        self.y_is_row = bool(self.tables and _Y_IS_ROW.search(source))


def _cells(rows: Rows) -> dict[Cell, Token]:
    return {(r, c): token for r, row in enumerate(rows) for c, token in enumerate(row)}


def _counts(rows: Rows) -> Counter[str]:
    return Counter(token.value for row in rows for token in row)


def _size(rows: Rows) -> tuple[int, int]:
    return len(rows), max(map(len, rows))


class WrittenMaze:
    def __init__(self, literals: _Literals, key: Key) -> None:
        self.key, self._literals = key, literals
        rows = literals.tables[key.table]
        self._cells = _cells(rows)
        start, goal = self._places = [self._place(marker) for marker in key.markers]
        grid = np.ones(_size(rows), bool)
        for cell, token in self._cells.items():
            grid[cell] = token.value in key.walls and cell != start
        goals = (goal,) if goal and not grid[goal] else ()
        self.maze = Maze(grid, False, start, Heading(key.heading), goals)

    def _place(self, marker: Marker) -> Cell | None:
        cell = marker.cell
        if marker.pair:
            pair = self._literals.pairs.get(marker.pair)
            cell = pair.cell(marker.swapped) if pair else None
        elif marker.symbol:
            cell = next((at for at, token in self._cells.items() if token.value == marker.symbol), None)
        return cell if cell in self._cells else None

    def rewritten(self, maze: Maze) -> str:
        """The program, changed as little as gives this maze. A MazeError says why that cannot be done."""
        old, key, text = self.maze, self.key, self._literals.text
        same_kind = (maze.grid.shape, len(maze.markers)) == (old.grid.shape, len(old.markers))
        moved = maze.start, maze.goals[0] if maze.goals else None
        were = old.start, old.goals[0] if old.goals else None
        for marker, before, after, refusal in zip(key.markers, were, moved, _CANNOT_MOVE, strict=True):
            if before != after and not (marker.pair or marker.symbol):
                raise MazeError(refusal)
        if maze.grid.shape != old.grid.shape or not (same_kind or maze.has_markers):
            raise MazeError(_ONLY_IN_CODE)
        spelt: dict[Cell, str] = {}
        for row, col in np.argwhere(maze.grid != old.grid).tolist():
            spelt[row, col] = key.wall if maze.grid[row, col] else key.floor
        changes: dict[Token, str] = {}
        symbols: dict[Cell, str] = {}
        for marker, before, after in zip(key.markers, self._places, moved, strict=True):
            if after is None or after == before:
                continue
            if pair := self._literals.pairs.get(marker.pair or ""):
                numbers = after[::-1] if marker.swapped else after
                changes |= {pair.first: str(numbers[0]), pair.second: str(numbers[1])}
            if before and (token := self._cells[before]).value == marker.symbol:
                spelt.setdefault(before, key.floor)
                symbols[after] = text.source[token.start : token.stop]
            elif before and token.value in key.walls:
                spelt.setdefault(before, key.floor)
        changes |= {self._cells[at]: new for at, new in (spelt | symbols).items() if at in self._cells}
        source = text.replaced(changes)
        if not (again := read(source, key)) or again.maze != maze:
            raise MazeError(_ONLY_IN_CODE)
        return source


def read(source: str, key: Key) -> WrittenMaze | None:
    """The maze of a program that has been edited since its key was made."""
    literals = _Literals(source)
    spelt = {source[each.start : each.stop] for row in literals.tables.get(key.table, ()) for each in row}
    return _written(literals, key) if spelt & {key.wall, key.floor} else None


def _written(literals: _Literals, key: Key) -> WrittenMaze | None:
    with suppress(MazeError):  # The table may be larger than any maze.
        return WrittenMaze(literals, key)
    return None


def match(source: str, found: Findings) -> WrittenMaze | None:
    """The literal that has just the walls that a run found, if there is one."""
    literals, places = _Literals(source), (found.start, found.goals[0] if found.goals else None)
    # Of two equal tables, the one with the right name is the maze.
    named = sorted(literals.tables.items(), key=lambda item: item[0].split(" ")[0] != found.table)
    for name, rows in named:
        if not found.grid or _size(rows) != (len(found.grid), len(found.grid[0])):
            continue
        cells, counts = _cells(rows), _counts(rows)
        kinds = {(token.value, found.grid[r][c]) for (r, c), token in cells.items() if (r, c) not in places}
        walls = {value for value, kind in kinds if kind == "#"}
        if any((value, ".") in kinds for value in walls):
            continue
        markers = []
        for cell, likely in zip(places, _NAMES, strict=True):
            value = cells[cell].value if cell in cells else ""
            pair, swapped = _pair_at(literals, cell, likely, found.swapped)
            markers.append(Marker(cell, pair, swapped, value if counts[value] == 1 else None))
        if key := _key(literals, name, walls, markers):
            return _written(literals, key._replace(heading=found.heading))
    return None


def _pair_at(
    literals: _Literals, cell: Cell | None, likely: re.Pattern[str], usually: bool
) -> tuple[str | None, bool]:
    orders = {name: pair.is_swapped(literals.y_is_row, usually) for name, pair in literals.pairs.items()}
    equal = [name for name, pair in literals.pairs.items() if pair.cell(orders[name]) == cell]
    equal = [name for name in equal if likely.search(name)] or equal
    if len(equal) == 1 and literals.pairs[equal[0]].movable:
        return equal[0], orders[equal[0]]
    return None, False


def _key(literals: _Literals, table: str, walls: set[str], markers: list[Marker]) -> Key | None:
    rows, source = literals.tables[table], literals.text.source
    spelling = {token.value: source[token.start : token.stop] for row in rows for token in row}
    symbols = {marker.symbol for marker in markers}
    values = [value for value, _count in _counts(rows).most_common() if value not in symbols]
    wall = next((value for value in values if value in walls), None)
    floor = next((value for value in values if value not in walls), None)
    if wall is None or floor is None:
        return None
    return Key(table, frozenset(walls), spelling[wall], spelling[floor], tuple(markers))


def guess(source: str) -> WrittenMaze | None:
    """The maze of a program that has not been run, going by convention."""
    literals = _Literals(source)
    for name, rows in literals.tables.items():
        counts, (height, width) = _counts(rows), _size(rows)
        even = min(map(len, rows)) >= width - 1
        if min(height, width) < 3 or not even or not 2 <= len(counts) <= _MOST_VALUES:
            continue
        cells = _cells(rows)
        markers = _likely_markers(literals, cells, counts)
        values = tuple(tuple(token.value for token in row) for row in rows)
        common = [value for value, _count in counts.most_common(2)]
        under = {cells[marker.cell].value for marker in markers if marker.cell}
        others = [value for value in common if value not in under]
        walls = {others[0] if len(others) == 1 else by_convention(values, counts)}
        if walls <= set("+-|"):
            walls = set("+-|")
        if key := _key(literals, name, walls, markers):
            return _written(literals, key)
    return None


def _likely_markers(literals: _Literals, cells: dict[Cell, Token], counts: Counter[str]) -> list[Marker]:
    usually = literals.y_is_row and bool(re.search(r"\b\w?x, *\w?y\b", literals.text.source))
    inside = {}
    for name, pair in literals.pairs.items():
        swapped = pair.is_swapped(literals.y_is_row, usually)
        if pair.movable and any(pair.names) and pair.cell(swapped) in cells:
            inside[name] = Marker(pair.cell(swapped), name, swapped)
    markers = []
    for likely, symbols in zip(_NAMES, _SYMBOLS, strict=True):
        marker = next((each for name, each in inside.items() if likely.search(name)), Marker())
        if symbol := next((each for each in symbols if counts[each] == 1), None):
            cell = next(at for at, token in cells.items() if token.value == symbol)
            marker = (marker if marker.cell == cell else Marker(cell))._replace(symbol=symbol)
        markers.append(marker)
    rest = [each for each in inside.values() if each.pair != markers[1].pair]
    if markers[0].cell is None and len(rest) == 1:
        markers[0] = rest[0]
    return markers
