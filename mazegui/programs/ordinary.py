"""An ordinary program where a script is expected: it is given our maze, in its own symbols."""

from __future__ import annotations

import ast
from contextlib import suppress
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from mazegui.core.errors import MazeError
from mazegui.core.findings import Findings, Rightness
from mazegui.core.maze import Maze
from mazegui.core.outcome import Ending, Outcome
from mazegui.core.program import OwnCode
from mazegui.core.run import Run
from mazegui.formats.decoding import decode, with_lf
from mazegui.formats.disk import read_bytes
from mazegui.i18n import Message, sentences, verbatim
from mazegui.programs.python.neighbours import has_maze_in_modules, neighbours
from mazegui.programs.python.outline import UNREADABLE, Outline
from mazegui.programs.runner import record
from mazegui.programs.scripts import Script
from mazegui.programs.scripts.guarded import GuardedScript
from mazegui.programs.watching import WatchedProgram, is_ordinary
from mazegui.programs.watching.compiled.languages import language_of
from mazegui.programs.whole_runs import RecordedWhole

if TYPE_CHECKING:
    from mazegui.programs.watching.giving import Attempt, Giver

_AS_BLOCKS = Message("It was given the thin walls as blocks, so each room is two of its moves.")


class OrdinaryScript(RecordedWhole, OwnCode):
    """No run of it changes a real file. The `program` of each run is the copy that held the maze."""

    def __init__(self, watched: WatchedProgram) -> None:
        self.watched = watched
        self.name = watched.name
        self.title = verbatim(watched.name)
        self.path = watched.path

    @property
    def source(self) -> str:
        return self.watched.source

    @property
    def description(self) -> Message:
        return Message("An ordinary program. It is given this maze in place of its own, if it can take one.")

    @cached_property
    def giver(self) -> Giver:
        """Making it runs the program on its own maze, which then serves for every other."""
        from mazegui.programs.watching.giving import Giver  # It would slow the start of the window.

        return Giver(self.watched)

    @property
    def has_solve(self) -> bool:
        outline = _outline(self.source)
        return outline is not None and outline.solve is not None

    @property
    def as_script(self) -> Script:
        return GuardedScript(self.source, self.name, self.path)

    def whole_run(self, maze: Maze, max_steps: int | None, max_seconds: float | None) -> Run:
        """A `solve` is called first, as a script's is. If that fails, it may only want other symbols."""
        solved = (
            record(maze, self.as_script, max_steps, max_seconds, guarded=True) if self.has_solve else None
        )
        if solved and _is_solved(solved):
            return solved
        attempt = self.giver.attempt(maze, max_steps, max_seconds)
        if solved and attempt.verdict is Rightness.UNJUDGED:
            as_solve = Message("When its solve was called as a script's is: {result}", result=solved.verdict)
            attempt = attempt._replace(reason=sentences(attempt.reason, as_solve))
        return self._run_of(attempt, maze)

    def _run_of(self, attempt: Attempt, maze: Maze) -> Run:
        """The attempt's run, with the attempt's verdict, which may rest on other runs too."""
        run = attempt.run or Run(maze, self.watched)
        # It searched the same lattice, so its steps can be drawn on our maze, thin walls and all.
        run.given_maze = run.maze = maze
        found = run.findings or Findings()
        if maze.thin:
            rooms = [(row // 2, col // 2) for row, col in found.best_route if row % 2 and col % 2]
            found = found._replace(best_route=tuple(rooms))
        if attempt.verdict is Rightness.UNJUDGED or run.outcome is Outcome.FINISHED:
            run.ending = Ending(Outcome.FINISHED, attempt.reason)
            found = found._replace(verdict=attempt.verdict, reason=None, question=None)
        if maze.thin and attempt.run:
            found = found._replace(reason=sentences(found.reason, _AS_BLOCKS) if found.reason else _AS_BLOCKS)
        run.findings = found
        return run


def _is_solved(run: Run) -> bool:
    return run.outcome is Outcome.REACHED or (run.outcome is Outcome.NO_ROUTE and run.shortest_moves is None)


def answer_moves(run: Run) -> int | None:
    """The moves of an ordinary program's right answer in the maze that it was given, if they are known."""
    found = run.findings
    if not (found and found.verdict is Rightness.RIGHT):
        return None
    # With no route, a right answer is the length of the best one.
    return in_our_moves(run, found.route_moves if found.route else found.shortest_moves)


def in_our_moves(run: Run, moves: int | None) -> int | None:
    """Thin walls are given as blocks, where one room is two moves from the next."""
    if moves is not None and run.maze.thin:
        return moves // 2
    return moves


def for_our_mazes(script: Script) -> Script | OrdinaryScript:
    """The script itself, unless its text is that of an ordinary program."""
    if not _searches_own_maze(script):
        return script
    stdin = _input_beside(Path(script.path)) if script.path else ""
    return OrdinaryScript(WatchedProgram(script.source, script.name, script.path, stdin=stdin))


def _outline(source: str) -> Outline | None:
    try:
        return Outline(source)
    except UNREADABLE:
        return None


def _searches_own_maze(script: Script) -> bool:
    if language_of(script.source, script.name):
        return True
    outline = _outline(script.source)
    if outline is None:
        return bool(is_ordinary(script.source))  # Its syntax may only be newer than our Python's.
    if outline.wants_our_maze:
        return False
    modules = [each.outline for each in neighbours(outline, script.path)] if script.path else []
    if any(each and each.uses_our_commands and each.own_robot_line is None for each in modules):
        return bool(script.path and has_maze_in_modules(script.source, script.path))
    # A maze may be a set of cells, which is never indexed.
    tests_membership = any(isinstance(node, ast.In | ast.NotIn) for node in outline.nodes)
    if outline.is_ordinary or tests_membership:
        return True
    return bool(script.path and has_maze_in_modules(script.source, script.path))


def _input_beside(program: Path) -> str:
    """The sample input that shows how a program which reads standard input wants its maze."""
    for path in (program.with_suffix(".in"), program.with_suffix(".txt"), program.with_name("input.txt")):
        with suppress(MazeError):
            text, _encoding = decode(read_bytes(path), Message("The file is not text."))
            return with_lf(text)
    return ""
