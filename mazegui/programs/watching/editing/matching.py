"""Finds where a maze is written in a program.

The maze is the one that a run found or, before any run, the one that opening the file would give.
"""

import re
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from mazegui.core.findings import Findings
from mazegui.core.geometry import Cell, Heading
from mazegui.formats import literal
from mazegui.formats.code_tables.cells import Token
from mazegui.programs.watching.editing.program_text import ProgramText, TableId
from mazegui.programs.watching.editing.written_maze import (
    MazeNotation,
    WrittenMarker,
    WrittenMaze,
    shape_of,
    tokens_by_cell,
    written_in,
)

# Names only settle which of two equal pairs of numbers is meant.
_START_NAME = re.compile(r"start|begin|src|source|entr|\bs[xyrc]\b|起|入口", re.IGNORECASE)
_GOAL_NAME = re.compile(r"goal|end|dest|target|exit|finish|\b[ge][xyrc]\b|終|终|出口", re.IGNORECASE)
_X_BEFORE_Y = re.compile(r"\b\w?x, *\w?y\b")
_LEAST_GUESSED_SIDE = 3  # A narrower table is likelier a list of steps or cells, until a run shows it.


class _Sought(NamedTuple):
    """The maze to look for."""

    walls: Sequence[Sequence[bool]]
    start: Cell | None
    goals: tuple[Cell, ...]
    heading: Heading
    swapped: bool  # The program's pairs give the column first, unless their own names say otherwise.


def match(source: str, found: Findings) -> WrittenMaze | None:
    """The table that has just the walls that a run found, if there is one."""
    if not found.grid:
        return None
    program = ProgramText(source)
    walls = [[kind == "#" for kind in row] for row in found.grid]
    sought = _Sought(walls, found.start, found.goals, Heading(found.heading), found.swapped)
    # Of two equal tables, the one with the right name is the maze.
    name = (found.table or "").rpartition(".")[2]
    for table_id in sorted(program.tables, key=lambda table_id: table_id.name != name):
        notation = _notation(program, table_id, sought)
        if notation:
            return written_in(program, notation)
    return None


def guess(source: str) -> WrittenMaze | None:
    """The maze of a program that has not been run."""
    program = ProgramText(source)
    candidates = [
        (table_id, written)
        for table_id, written in program.tables.items()
        if min(shape_of(written.rows)) >= _LEAST_GUESSED_SIDE
    ]
    table = literal.likeliest_table([written.table for _, written in candidates], program.code)
    if table is None:
        return None
    table_id, written = next(each for each in candidates if each[1].table is table)
    cells = [[token.value for token in row] for row in written.rows]
    maze = literal.likeliest_maze(table, program.code, cells)
    if maze is None:
        return None
    # The program's habit decides the order of a pair, unless only the other order gives the markers.
    habit = program.y_is_row and bool(_X_BEFORE_Y.search(source))
    swapped = max((habit, not habit), key=lambda order: _count_pairs(program, maze.markers, order))
    sought = _Sought(maze.grid.tolist(), maze.start, tuple(maze.goals), maze.heading, swapped)
    notation = _notation(program, table_id, sought)
    return written_in(program, notation) if notation else None


def _pairs_at(program: ProgramText, cell: Cell, swapped: bool) -> list[str]:
    """The keys of the pairs that give this cell."""
    pairs = program.pairs.items()
    return [key for key, pair in pairs if pair.cell(pair.is_swapped(program.y_is_row, swapped)) == cell]


def _count_pairs(program: ProgramText, cells: Sequence[Cell], swapped: bool) -> int:
    return sum(bool(_pairs_at(program, cell, swapped)) for cell in cells)


def _marker(
    program: ProgramText,
    tokens: dict[Cell, Token],
    cells: Sequence[Cell],
    name: re.Pattern[str],
    swapped: bool,
) -> WrittenMarker:
    """Where the start, or the goals, at these cells are written."""
    if not cells:
        return WrittenMarker()
    marker = WrittenMarker(cells[0])
    if cells[0] in tokens:
        value = tokens[cells[0]].value
        marked = {cell for cell, token in tokens.items() if token.value == value}
        if marked <= set(cells):
            marker = marker._replace(symbol=value)
        if marker.symbol and len(marked) > 1:  # No pair can stand for several goals.
            return marker
    keys = _pairs_at(program, cells[0], swapped)
    keys = [key for key in keys if name.search(key)] or keys
    if len(keys) == 1 and program.pairs[keys[0]].movable:
        pair = program.pairs[keys[0]]
        marker = marker._replace(pair=keys[0], swapped=pair.is_swapped(program.y_is_row, swapped))
    return marker


def _wall_values(tokens: dict[Cell, Token], sought: _Sought) -> set[str] | None:
    """None if some value would be wall in one cell and floor in another."""
    walls: set[str] = set()
    floors: set[str] = set()
    markers = {sought.start, *sought.goals}
    for (row, col), token in tokens.items():
        if (row, col) not in markers:
            values = walls if sought.walls[row][col] else floors
            values.add(token.value)
    return walls if walls.isdisjoint(floors) else None


def _notation(program: ProgramText, table_id: TableId, sought: _Sought) -> MazeNotation | None:
    """How this table writes the maze. None if it writes another."""
    rows = program.tables[table_id].rows
    if shape_of(rows) != (len(sought.walls), len(sought.walls[0])):
        return None
    tokens = tokens_by_cell(rows)
    walls = _wall_values(tokens, sought)
    if not walls:
        return None
    start = _marker(program, tokens, [sought.start] if sought.start else [], _START_NAME, sought.swapped)
    goal = _marker(program, tokens, sought.goals, _GOAL_NAME, sought.swapped)
    # Drawing and erasing write the commonest wall and the commonest floor.
    counts = Counter(token.value for token in tokens.values())
    values = [value for value, _count in counts.most_common() if value not in (start.symbol, goal.symbol)]
    wall = next((value for value in values if value in walls), None)
    floor = next((value for value in values if value not in walls), None)
    if wall is None or floor is None:
        return None
    spellings = {token.value: program.spelling(token) for token in tokens.values()}
    return MazeNotation(
        table_id, frozenset(walls), spellings[wall], spellings[floor], start, goal, sought.heading
    )
