"""Makes a copy of a program that has another maze wherever it had its own.

The start and the goal move if they are symbols in the table, or numbers that are written once in the source.
Numbers in the maze's file, the input or the arguments that give the size or a marker are changed too. A size
in the source, such as `N = 8`, is changed only where it sizes an array in C, C++ or Java. Terrain is given
only to a program that pays by the cell.
"""

import copy
from collections.abc import Iterator
from pathlib import Path

from mazegui.core.editing.regions import Region, crop
from mazegui.core.errors import MazeError
from mazegui.core.findings import Findings
from mazegui.core.maze import Maze
from mazegui.core.run import Run
from mazegui.i18n import Message
from mazegui.programs.watching.giving import frames, inputs
from mazegui.programs.watching.giving.fairness import Room
from mazegui.programs.watching.giving.source import ProgramSource
from mazegui.programs.watching.giving.texts import (
    GOAL,
    SIZE,
    START,
    Edit,
    Kind,
    Table,
    Text,
    cells_of,
    edited,
)
from mazegui.programs.watching.program import WatchedProgram

_NOT_WRITTEN = Message(
    "Its maze was not found in its source, in a text file that it reads, or in its input. "
    "It may make the maze itself."
)


class Placing:
    """It raises `MazeError` if the maze that `own_run` showed is written nowhere."""

    def __init__(self, program: WatchedProgram, own_run: Run, own: Maze, opened: list[str]) -> None:
        found = own_run.findings
        assert found
        self._program = program
        source = ProgramSource(program.source, own_run.modules)
        given = [
            Text(Kind.INPUT, "", program.stdin),
            Text(Kind.ARGUMENTS, "", "\n".join(program.arguments)),
        ]
        files = {file.name: file for file in map(inputs.read_file, opened) if file}
        texts = [*files.values(), *given]
        self._tables = _tables_of(own, found, source, texts)
        self._adds_the_border = not self._tables and frames.is_walled_in(own)
        written = self._as_written(own)
        if self._adds_the_border:
            self._tables = _tables_of(written, found, source, texts)
        if not self._tables:
            raise MazeError(_NOT_WRITTEN)

        first = self._tables[0]
        in_source = list(source.markers({} if self._adds_the_border else cells_of(first.rows), found))
        self._in_source = in_source
        changed = [(table.text, table.span) for table in self._tables]
        changed += [(number.text, number.token) for number in in_source]
        self.spare_numbers = source.spare_numbers(changed)
        settable = {number.quantity for number in in_source}
        unset = [marker for marker in (START, GOAL) if marker[0] not in settable]
        maze_files = [table.text for table in self._tables if table.text.kind is Kind.FILE]
        self._readings = inputs.readings([*maze_files, *given], self._tables, written, unset)
        settable |= {number.quantity for number in self._readings[0]}
        is_told_its_size = not settable.isdisjoint(SIZE)
        self._own = own
        self._sides = [] if is_told_its_size else list(source.sides(own))
        self.room = Room(source.shortest_list(own)) if source.language else None
        self.can_move_start = bool(first.start_symbol) or START[0] in settable
        self.can_move_goal = bool(first.goal_symbol) or GOAL[0] in settable
        self.is_in_main_source = not self._adds_the_border and all(
            table.text is source.texts[""] for table in self._tables
        )

    def _as_written(self, maze: Maze) -> Maze:
        if not self._adds_the_border:
            return maze
        if not frames.is_walled_in(maze):
            raise MazeError(Message("It puts a wall all round its maze, and this one has none."))
        return crop(maze, Region(1, 1, maze.rows - 2, maze.cols - 2))

    def programs(self, maze: Maze) -> Iterator[WatchedProgram]:
        """One copy for each way to read the numbers in its input that makes a difference."""
        written = self._as_written(maze)
        certain = [edit for table in self._tables for edit in table.edits(written)]
        certain += [number.edit(maze) for number in self._in_source]
        certain += self._resized(maze)
        made = []
        for reading in self._readings:
            numbers = [number.edit(written) for number in reading]
            changes = {(edit.token, edit.spelling) for edit in numbers if edit.spelling != edit.token.value}
            if changes not in made:
                made.append(changes)
                yield self._copy_with([*certain, *numbers])

    def _resized(self, maze: Maze) -> list[Edit]:
        """A number that gives both sides, as N does in `int maze[N][N]`, allows only a square."""
        edits = {number.edit(maze) for number in self._sides}
        places = {(edit.text, edit.token) for edit in edits}
        if len(places) < len(edits) or not all(edit.spelling.isdigit() for edit in edits):
            raise MazeError(frames.own_size_only(self._own))
        return list(edits)

    def _copy_with(self, edits: list[Edit]) -> WatchedProgram:
        program = guarded_copy(self._program)
        files = dict(program.files)
        for text in {edit.text for edit in edits}:
            content = edited(text, edits)
            if text.kind is Kind.INPUT:
                program.stdin = content
            elif text.kind is Kind.ARGUMENTS:
                program.arguments = tuple(content.split("\n"))
            elif text.kind is Kind.FILE:
                files[text.name] = content.encode(text.encoding)
            elif text.name:
                module = Path(program.path or "").parent / text.name
                files[str(module.resolve())] = content.encode(text.encoding)
            else:
                program = program.with_source(content)
        program.files = files
        return program


def _tables_of(maze: Maze, found: Findings, source: ProgramSource, texts: list[Text]) -> list[Table]:
    tables = list(source.tables(maze, found))
    for text in texts:
        rows = inputs.table_in(text, maze)
        if rows:
            tables.append(Table(text, rows, maze, found))
    return tables


def guarded_copy(program: WatchedProgram) -> WatchedProgram:
    """Nobody is there to type, so it has only the input that it was given as a text."""
    guarded = copy.copy(program)
    guarded.is_always_guarded = True
    guarded.shares_input = False
    return guarded
