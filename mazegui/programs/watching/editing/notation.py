"""How a program writes its maze. That still holds after its cells or its markers have been changed."""

import ast
from collections import Counter
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from mazegui.core.geometry import Cell, Heading
from mazegui.formats.code_tables.cells import Token
from mazegui.programs.watching.editing.program_text import ProgramText, TableId


class WrittenMarker(NamedTuple):
    """Where the start or the goal is written. With no pair and no symbol, it cannot be moved."""

    cells: tuple[Cell, ...] = ()
    pair: str | None = None  # a key of `ProgramText.pairs`
    swapped: bool = False  # The pair gives the column first.
    symbol: str | None = None  # the value that marks it in the table


class Spellings(NamedTuple):
    wall: str  # Drawing a wall writes this.
    floor: str  # Erasing one writes this.


class MazeNotation(NamedTuple):
    table: TableId
    walls: frozenset[str]  # the values that are wall
    spellings: Spellings | None  # None if it is not known how a wall or floor is written.
    start: WrittenMarker
    goal: WrittenMarker
    heading: Heading
    costs: Mapping[str, int]  # It has the cost of each value, if the search pays by the cell.
    is_from_run: bool  # If not, it rests on the text alone.


def spellings_for(
    program: ProgramText,
    tokens: dict[Cell, Token],
    walls: frozenset[str],
    markers: Sequence[WrittenMarker],
    costs: Mapping[str, int],
) -> Spellings | None:
    """The commonest wall, and the commonest of the cheapest floors."""
    symbols = {marker.symbol for marker in markers}
    counts = Counter(token.value for token in tokens.values() if token.value not in symbols)
    values = [value for value, _count in counts.most_common()]
    wall_values = [value for value in values if value in walls]
    floor_values = [value for value in values if value not in walls]
    if not (wall_values and floor_values):
        return None
    floor = min(floor_values, key=lambda value: costs.get(value, 1))
    spelt = {token.value: program.spelling(token) for token in tokens.values()}
    return Spellings(spelt[wall_values[0]], spelt[floor])


def written_marker(
    program: ProgramText,
    tokens: dict[Cell, Token],
    cells: tuple[Cell, ...],
    pair: str | None,
    swapped: bool,
    is_fixed: bool,
) -> WrittenMarker:
    """`is_fixed` says that numbers which cannot be changed give this cell, so a symbol must stay on it."""
    symbol = None if is_fixed else _symbol_at(tokens, cells)
    if pair and len(cells) == 1:
        if symbol and symbol.isdigit() and not _is_looked_for(program, symbol):
            symbol = None  # It is a cost that happens to come only once.
        return WrittenMarker(cells, pair, program.pairs[pair].is_swapped(program.y_is_row, swapped), symbol)
    if symbol and not pair and _is_looked_for(program, symbol):
        return WrittenMarker(cells, symbol=symbol)
    return WrittenMarker(cells)


def _symbol_at(tokens: dict[Cell, Token], cells: tuple[Cell, ...]) -> str | None:
    """The value that is in these cells and no others."""
    if cells[0] not in tokens:
        return None
    value = tokens[cells[0]].value
    marked = {cell for cell, token in tokens.items() if token.value == value}
    return value if marked == set(cells) else None


def _is_looked_for(program: ProgramText, symbol: str) -> bool:
    """Whether the code names this value in a test or a call, outside its tables."""
    for node in program.syntax.nodes:
        if isinstance(node, ast.Compare):
            values = [node.left, *node.comparators]
        elif isinstance(node, ast.Call):
            values = node.args
        else:
            continue
        for value in values:
            source = program.flow.source(value)
            is_the_constant = isinstance(source, ast.Constant) and str(source.value) == symbol
            if is_the_constant or (isinstance(value, ast.Name) and value.id == symbol):
                return True
    return False
