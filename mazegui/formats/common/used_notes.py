"""Tells the lines round a drawing that gave the maze something from those that were skipped."""

from mazegui.core.geometry import Cell
from mazegui.core.maze import Maze
from mazegui.formats.common import text_hints
from mazegui.formats.common.assignments import numbers_by_name
from mazegui.formats.common.text_hints import StatedCell, TextHints
from mazegui.formats.source import Line, Source, skipped
from mazegui.i18n import Message

_LONGEST_NOTE = 400  # characters. A longer line is data, and would be slow to search.


def _ways_to_write(cells: list[Cell]) -> set[Cell]:
    """In either order, and counted from 0 or from 1."""
    counted = [(row + first, col + first) for row, col in cells for first in (0, 1)]
    return {*counted, *((col, row) for row, col in counted)}


class _Taken:
    """The hints that the maze agrees with. The user's choices may have overruled others."""

    def __init__(self, maze: Maze, hints: TextHints, source: Source) -> None:
        written = {
            "start": _ways_to_write([maze.start] if maze.start else []),
            "goal": _ways_to_write(list(maze.goals[:1])),
        }
        self.places: list[StatedCell] = [
            place for role, place in hints.places.items() if written[role].intersection(place.cells)
        ]
        self.variables = {name for place in self.places for name in place.variables}
        if maze.heading in hints.turns:
            self.variables.add("currentdirection")
        self.pairs: set[Cell] = set()
        if not hints.places and all(each.intersection(hints.pairs) for each in written.values()):
            self.pairs = (written["start"] | written["goal"]).intersection(hints.pairs)
        self.symbols = {
            use.symbol
            for use in source.survey.symbols
            if use.role and hints.roles.get(use.symbol) == use.role
        }

    def are_in(self, line: str) -> bool:
        if self.variables and not self.variables.isdisjoint(numbers_by_name(line)):
            return True
        if self.symbols and any(symbol in self.symbols for symbol, _word in text_hints.explanations(line)):
            return True
        if self.pairs and text_hints.bare_pair(line) in self.pairs:
            return True
        return any(place.words in line for place in self.places if place.words)


def skipped_notes(notes: list[Line], hints: TextHints, maze: Maze, source: Source) -> list[Message]:
    """The warning for the lines that gave no marker, no heading and no symbol's meaning."""
    taken = _Taken(source.choices.mark(maze), hints, source)
    return skipped([(number, line) for number, line in notes if not taken.are_in(line[:_LONGEST_NOTE])])
