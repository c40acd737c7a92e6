"""Finds where the maze that a run showed is written in the program."""

from mazegui.core.errors import MazeError
from mazegui.core.findings import Findings
from mazegui.core.geometry import Cell, Heading
from mazegui.formats.code_tables.cells import Token
from mazegui.i18n import Message
from mazegui.programs.watching.editing import marker_source
from mazegui.programs.watching.editing.marker_source import Part
from mazegui.programs.watching.editing.notation import (
    MazeNotation,
    WrittenMarker,
    spellings_for,
    written_marker,
)
from mazegui.programs.watching.editing.program_text import ProgramText, TableId
from mazegui.programs.watching.editing.table_source import tables_behind
from mazegui.programs.watching.editing.written_maze import WrittenMaze

_NOT_WRITTEN = Message(
    "This maze cannot be drawn on, because the program makes or reads it, and does not write it out."
)
_CHANGED = Message("This maze cannot be drawn on, because the program changes its table before the search.")
_SEVERAL = Message(
    "This maze cannot be drawn on, because more than one table in the program could be its source."
)


def match(source: str, found: Findings) -> WrittenMaze:
    """The text that the run shows to be its maze. A `MazeError` says why there is none."""
    program = ProgramText(source)
    if not (program.tables and found.grid and found.origins.table):
        raise MazeError(_NOT_WRITTEN)
    shape = len(found.grid), len(found.grid[0])
    behind = tables_behind(program, found.origins.table)
    fitting = [table_id for table_id in behind if program.tables[table_id].shape == shape]
    if not fitting:
        raise MazeError(_NOT_WRITTEN)
    same = [table_id for table_id in fitting if _has_the_walls(program.tables[table_id].tokens, found)]
    if not same:
        raise MazeError(_CHANGED)
    if len({program.tables[table_id].node for table_id in same}) > 1:
        raise MazeError(_SEVERAL)
    return WrittenMaze(program, _notation(program, same[0], found))


def _values_drawn_as(kind: str, tokens: dict[Cell, Token], found: Findings) -> set[str]:
    """A marker is drawn on floor, whatever is under it."""
    markers = {found.start, *found.goals}
    cells = [(row, col) for row, col in tokens if found.grid[row][col] == kind]
    return {tokens[cell].value for cell in cells if cell not in markers}


def _has_the_walls(tokens: dict[Cell, Token], found: Findings) -> bool:
    """Whether no value is wall in one cell and floor in another."""
    return _values_drawn_as("#", tokens, found).isdisjoint(_values_drawn_as(".", tokens, found))


def _notation(program: ProgramText, table_id: TableId, found: Findings) -> MazeNotation:
    tokens = program.tables[table_id].tokens
    walls = frozenset(_values_drawn_as("#", tokens, found))
    costs = {}
    if found.costs:
        width = len(found.grid[0])
        costs = {token.value: found.costs[row * width + col] for (row, col), token in tokens.items()}
    start = _start(program, tokens, found)
    goal = _goal(program, tokens, found)
    spellings = spellings_for(program, tokens, walls, (start, goal), costs) if found.walls_are_known else None
    return MazeNotation(
        table_id, walls, spellings, start, goal, Heading(found.heading), costs, is_from_run=True
    )


def _start(program: ProgramText, tokens: dict[Cell, Token], found: Findings) -> WrittenMarker:
    if found.start is None:
        return WrittenMarker()
    line = found.origins.start
    parts = marker_source.parts_taken_in(program, line) if line else []
    parts = _with_the_other_half(program, parts, line)
    key = marker_source.pair_among(program, parts, found.start, found.swapped)
    if key:
        others = [part for part in parts if part not in program.pairs[key].nodes]
        if None in others or marker_source.spells(others, found.start):  # These could be the start as well.
            key = None
    is_fixed = key is None and marker_source.spells(parts, found.start)
    return written_marker(program, tokens, (found.start,), key, found.swapped, is_fixed)


def _with_the_other_half(program: ProgramText, parts: list[Part], line: int | None) -> list[Part]:
    """A position may be set in two lines, as `row = 1` and then `col = 1`."""
    if len(parts) == 1 and getattr(parts[0], "lineno", None) == line:
        for pair in program.pairs.values():
            if parts[0] in pair.nodes and pair.has_axes:
                return list(pair.nodes)
    return parts


def _goal(program: ProgramText, tokens: dict[Cell, Token], found: Findings) -> WrittenMarker:
    if not found.goals:
        return WrittenMarker()
    line = found.origins.goal
    parts = marker_source.parts_compared(program, line) if line else []
    key = marker_source.pair_among(program, parts, found.goals[0], found.swapped)
    is_fixed = key is None and marker_source.spells(parts, found.goals[0])
    return written_marker(program, tokens, found.goals, key, found.swapped, is_fixed)
