"""Tables of symbols: as read, before it is known which is wall, and as written."""

from __future__ import annotations

import re
from collections.abc import Iterable, Sequence
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from mazegui.core.errors import MazeError, at_line
from mazegui.core.limits import MAX_SIDE, check_size
from mazegui.core.maze import Grid, Maze
from mazegui.formats.common.masks import border
from mazegui.formats.source import Line
from mazegui.i18n import Message

Codes = NDArray[np.unsignedinteger]  # a table of characters, each as its code point

_NUMBER = re.compile(r"[-+]?(?:\d{1,30}(?:[.,]\d{0,30})?|\.\d{1,30})(?:[eE][-+]?\d{1,3})?", re.A)
_SPARE = 0xF0000  # private-use characters stand for symbols that take more than one to spell
_MOST_SPELLINGS = 3 * MAX_SIDE  # row and column labels are all different
_LONGEST_NAME = 40  # characters of a field that are kept, so that a question about it stays short
_ROWS_AT_ONCE = 256  # Counting widens its input eightfold, so a large table is counted in parts.
# What programs and their comments call each role.
ROLE_WORDS = {
    "wall": "wall|blocked|obstacle|barrier|impassable|dead end|牆|墙|障礙|障碍",
    "floor": "floor|open|free|empty|path|passage|corridor|road|space|walkable|passable|"
    "通道|通路|道路|路|空地",
    "start": "start|entrance|entry|起點|起点|入口",
    "goal": "goal|end|exit|finish|target|destination|終點|终点|出口",
}
TOO_MANY_VALUES = Message("This is not a maze: it has too many different values to tell wall from floor.")


def number(token: str) -> str | None:
    """A number or a truth value in its shortest spelling; None for anything else."""
    if _NUMBER.fullmatch(token):
        value = float(token.replace(",", ".")) + 0.0  # Adding zero turns -0 into 0.
        return f"{value:.12g}"
    return {"true": "1", "false": "0"}.get(token.lower())


def bare(token: str) -> str:
    """The token without the spaces and the quotes round it."""
    token = token.strip()
    is_quoted = len(token) > 1 and token[0] == token[-1] and token[0] in "\"'"
    return token[1:-1].strip() if is_quoted else token


def role_of_word(name: str) -> str | None:
    """The role that a name such as WALL, Tile.Open or CELL_EXIT stands for."""
    word = re.split("[._:]", name)[-1].lower()
    return next((role for role, words in ROLE_WORDS.items() if word in words.split("|")), None)


def is_cell(token: str) -> bool:
    token = bare(token)
    return len(token) <= 1 or number(token) is not None or role_of_word(token) is not None


class Alphabet(dict[str, str]):
    """Gives each field one character, so that a row is a string. An empty field is a space."""

    def __init__(self) -> None:
        self._spares: dict[str, str] = {}

    def __missing__(self, token: str) -> str:
        if len(self) > _MOST_SPELLINGS:
            raise MazeError(TOO_MANY_VALUES)
        name = number(bare(token)) or " ".join(bare(token)[:_LONGEST_NAME].split()) or " "
        if len(name) > 1:
            name = self._spares.setdefault(name, chr(_SPARE + len(self._spares)))
        self[token] = name
        return name

    def spell(self, fields: Sequence[str]) -> str:
        if len(fields) > MAX_SIDE + 2:  # a label and a trailing comma may still go
            raise MazeError(Message("A row is too long: the limit is {most} cells a side.", most=MAX_SIDE))
        return "".join(map(self.__getitem__, fields))

    @property
    def names(self) -> dict[str, str]:
        return {spare: name for name, spare in self._spares.items()}


def code_points(rows: Sequence[str]) -> Codes:
    """Rows of equal length as an array."""
    text = "".join(rows)
    if text.isascii():
        return np.frombuffer(text.encode(), np.uint8).reshape(len(rows), -1)
    return np.frombuffer(text.encode("utf-32-le", "replace"), "<u4").reshape(len(rows), -1)


def is_any_of(codes: Codes, characters: Iterable[str]) -> Grid:
    mask = np.zeros(codes.shape, bool)
    for character in characters:
        mask |= codes == ord(character)
    return mask


class Symbols:
    """A table of symbols. `names` has the spelling of each that `Alphabet` gave a spare character."""

    def __init__(self, codes: Codes, names: dict[str, str] | None = None) -> None:
        self.codes = codes
        self._names = names or {}
        self._spares = {name: spare for spare, name in self._names.items()}

    @classmethod
    def from_rows(cls, rows: Sequence[Line], names: dict[str, str] | None = None) -> Symbols:
        widths = [len(row) for _, row in rows]
        check_size(len(rows), max(widths, default=0))
        usual = max(dict.fromkeys(widths), key=widths.count)
        for line, row in rows:
            if len(row) != usual:
                problem = Message(
                    "This row is {length} long, but others are {width} long.", length=len(row), width=usual
                )
                raise at_line(line, problem)
        return cls(code_points([row for _, row in rows]), names)

    @cached_property
    def counts(self) -> dict[str, int]:
        """How often each symbol occurs, the commonest first."""
        size = int(self.codes.max()) + 1
        tally = np.zeros(size, np.int64)
        for top in range(0, len(self.codes), _ROWS_AT_ONCE):
            tally += np.bincount(self.codes[top : top + _ROWS_AT_ONCE].ravel(), minlength=size)
        present = sorted(np.flatnonzero(tally).tolist(), key=lambda code: -tally[code])
        return {self._names.get(chr(code), chr(code)): int(tally[code]) for code in present}

    @cached_property
    def numeric(self) -> bool:
        """Whether this is a table of numbers, as opposed to a drawing that has digits in it."""
        numbers = sum(count for name, count in self.counts.items() if number(name) is not None)
        drawn = sum(self.counts.get(name, 0) for name in "#%*xX█")
        if "1" in self.counts:
            return numbers > drawn and ("0" in self.counts or self.counts.keys().isdisjoint("#%█"))
        return not drawn and numbers > 0 and numbers >= self.counts.get(".", 0)

    def where(self, *names: str) -> Grid:
        return is_any_of(self.codes, (self._spares.get(name, name) for name in names if name in self.counts))

    def border_share(self, name: str) -> float:
        return float(np.mean(border(self.codes) == ord(self._spares.get(name, name))))


def letters(maze: Maze, legend: str) -> NDArray[np.uint8]:
    """A block maze as characters. The legend is wall, floor, start, goal."""
    wall, floor, start, goal = legend.encode()
    cells = np.where(maze.grid, np.uint8(wall), np.uint8(floor))
    cells[maze.points(maze.goals)] = goal
    if maze.start:
        cells[maze.start] = start
    return cells


def text_of(cells: NDArray[np.uint8]) -> bytes:
    return b"".join(row.tobytes() + b"\n" for row in cells)
