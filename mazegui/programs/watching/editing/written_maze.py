"""A maze that is written in a program: a table, and what sets its start and its goal."""

from typing import NamedTuple

import numpy as np

from mazegui.core.errors import MazeError
from mazegui.core.geometry import Cell, Heading
from mazegui.core.maze import Maze
from mazegui.formats.code_tables.cells import Token, TokenRows
from mazegui.i18n import Message
from mazegui.programs.watching.editing.program_text import ProgramText, TableId

_CANNOT_MOVE_START = Message("The start is not written in one place in the program, so move it in the code.")
_CANNOT_MOVE_GOAL = Message("The goal is not written in one place in the program, so move it in the code.")
_ONLY_IN_CODE = Message(
    "Here you can draw walls and move the start and the goal. Change the rest in the code."
)


class WrittenMarker(NamedTuple):
    """Where the start or the goal is written. With no pair and no symbol, the program works it out."""

    cell: Cell | None = None
    pair: str | None = None  # a key of `ProgramText.pairs`
    swapped: bool = False  # The pair gives the column first.
    symbol: str | None = None  # the value that marks it in the table


class MazeNotation(NamedTuple):
    """How a program writes its maze. It still holds after the text has been edited."""

    table: TableId
    walls: frozenset[str]  # the values that are wall
    wall_spelling: str  # Drawing a wall writes this.
    floor_spelling: str  # Erasing one writes this.
    start: WrittenMarker
    goal: WrittenMarker
    heading: Heading


class _MarkerMove(NamedTuple):
    marker: WrittenMarker
    before: Cell | None
    after: Cell


def tokens_by_cell(rows: TokenRows) -> dict[Cell, Token]:
    return {(row, col): token for row, tokens in enumerate(rows) for col, token in enumerate(tokens)}


def shape_of(rows: TokenRows) -> tuple[int, int]:
    return len(rows), max(map(len, rows))


class WrittenMaze:
    def __init__(self, program: ProgramText, notation: MazeNotation) -> None:
        self.notation = notation
        self._program = program
        rows = program.tables[notation.table].rows
        self._tokens = tokens_by_cell(rows)
        self._starts = self._cells_of(notation.start)[:1]
        self._goals = self._cells_of(notation.goal)
        grid = np.ones(shape_of(rows), bool)  # Past the end of a short row, the program can go nowhere.
        for cell, token in self._tokens.items():
            grid[cell] = token.value in notation.walls and cell not in self._starts
        goals = tuple(goal for goal in self._goals if not grid[goal])
        self.maze = Maze(grid, False, next(iter(self._starts), None), notation.heading, goals)

    def _cells_of(self, marker: WrittenMarker) -> list[Cell]:
        if marker.pair:
            pair = self._program.pairs.get(marker.pair)
            cells = [pair.cell(marker.swapped)] if pair else []
        elif marker.symbol:
            cells = [cell for cell, token in self._tokens.items() if token.value == marker.symbol]
        else:
            cells = [marker.cell] if marker.cell else []
        return [cell for cell in cells if cell in self._tokens]

    def rewritten(self, maze: Maze) -> str:
        """The program, changed as little as gives this maze. A MazeError says why that cannot be done."""
        self._refuse_what_is_not_written(maze)
        moves = self._moves(maze)
        changes = {self._tokens[cell]: new for cell, new in self._respelt_cells(maze, moves).items()}
        for marker, _before, (row, col) in moves:
            pair = self._program.pairs.get(marker.pair or "")
            if pair:
                changes[pair.first] = str(col if marker.swapped else row)
                changes[pair.second] = str(row if marker.swapped else col)
        source = self._program.replaced(changes)
        read_back = read(source, self.notation)
        if read_back is None or read_back.maze != maze:
            raise MazeError(_ONLY_IN_CODE)
        return source

    def _refuse_what_is_not_written(self, maze: Maze) -> None:
        old = self.maze
        start = self.notation.start
        if maze.start != old.start and not (start.pair or start.symbol):
            raise MazeError(_CANNOT_MOVE_START)
        goal = self.notation.goal
        if maze.goals[:1] != old.goals[:1] and not (goal.pair or goal.symbol):
            raise MazeError(_CANNOT_MOVE_GOAL)
        keeps_its_markers = len(maze.markers) == len(old.markers) or maze.has_markers
        if maze.grid.shape != old.grid.shape or not keeps_its_markers:
            raise MazeError(_ONLY_IN_CODE)

    def _moves(self, maze: Maze) -> list[_MarkerMove]:
        starts = [maze.start] if maze.start else []
        moves = []
        for marker, old_cells, new_cells in (
            (self.notation.start, self._starts, starts),
            (self.notation.goal, self._goals, list(maze.goals)),
        ):
            before = next((cell for cell in old_cells if cell not in new_cells), None)
            after = next((cell for cell in new_cells if cell not in old_cells), None)
            if after:
                moves.append(_MarkerMove(marker, before, after))
        return moves

    def _respelt_cells(self, maze: Maze, moves: list[_MarkerMove]) -> dict[Cell, str]:
        """The new text for each cell of the table that changes."""
        notation = self.notation
        spellings: dict[Cell, str] = {}
        for row, col in np.argwhere(maze.grid != self.maze.grid).tolist():
            spellings[row, col] = notation.wall_spelling if maze.grid[row, col] else notation.floor_spelling
        for marker, before, after in moves:
            if before is None:
                continue
            token = self._tokens[before]
            if token.value == marker.symbol or token.value in notation.walls:
                spellings.setdefault(before, notation.floor_spelling)
            if token.value == marker.symbol:
                spellings[after] = self._program.spelling(token)
        return {cell: spelling for cell, spelling in spellings.items() if cell in self._tokens}


def written_in(program: ProgramText, notation: MazeNotation) -> WrittenMaze | None:
    try:
        return WrittenMaze(program, notation)
    except MazeError:  # The table may be larger than any maze.
        return None


def read(source: str, notation: MazeNotation) -> WrittenMaze | None:
    """The maze of a program that has been edited since its notation was found."""
    program = ProgramText(source)
    if notation.table not in program.tables:
        return None
    spellings = {program.spelling(token) for row in program.tables[notation.table].rows for token in row}
    if spellings.isdisjoint({notation.wall_spelling, notation.floor_spelling}):
        return None
    return written_in(program, notation)
