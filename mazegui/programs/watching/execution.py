"""Watches an ordinary program, or a script's `solve`, in the host process."""

import os
import sys
from collections.abc import Sequence
from typing import Any

from mazegui.core.answers.route_walker import goal_to_give, walk_answer
from mazegui.core.driving.body import Body
from mazegui.core.findings import Guesses
from mazegui.core.geometry import to_point
from mazegui.core.outcome import Ending, Outcome
from mazegui.core.robot import Robot
from mazegui.core.storage.board import Board
from mazegui.i18n import Message, sentences
from mazegui.programs.host import HostRecorder
from mazegui.programs.python import values
from mazegui.programs.python.console import unbuffer
from mazegui.programs.python.errors import explain, never_started
from mazegui.programs.python.outline import UNREADABLE, Outline
from mazegui.programs.python.program import Patience
from mazegui.programs.python.takeover import allow_calls, new_module
from mazegui.programs.watching.analysis import Given
from mazegui.programs.watching.environment import supply_input
from mazegui.programs.watching.observers.python.facts import Facts, Table
from mazegui.programs.watching.watcher import LoopDriver, Watcher, compile_watched

_PYTHONS_OWN_DEPTH = 1000
_HOOK_FRAMES = 8
_FINISHED = Ending(Outcome.FINISHED, Message("The program finished."))
_NO_MORE_INPUT = Message("It asked for more input than it was given.")


def watch(
    outline: Outline,
    path: str | None,
    arguments: Sequence[str],
    stdin: str,
    folder: str | None,
    guesses: Guesses,
    patience: Patience,
    recorder: HostRecorder,
) -> Ending:
    facts = Facts()
    try:
        code = compile_watched(outline, facts, LoopDriver(facts, recorder))
    except UNREADABLE as error:
        return never_started(error, outline.filename)
    module = vars(new_module("__main__", outline.filename, path))
    sys.argv += arguments
    if folder:
        os.chdir(folder)
    watcher = Watcher(recorder, outline, module, patience, facts, guesses)
    supply_input(stdin)
    allow_calls(_PYTHONS_OWN_DEPTH + _HOOK_FRAMES)
    try:
        watcher.begin()
        exec(code, module)
    except BaseException as error:
        watcher.failed(error)
        ending = explain(error, outline.filename)
        if isinstance(error, SystemExit) and ending.outcome is Outcome.STOPPED:
            return _FINISHED
        if isinstance(error, EOFError):
            return ending._replace(message=sentences(ending.message, _NO_MORE_INPUT))
        return ending
    finally:
        unbuffer()
    return _FINISHED


def solve(
    outline: Outline, path: str | None, patience: Patience, board: Board, recorder: HostRecorder
) -> Ending:
    """Give the maze to `solve(maze, start, goal)`, show its search, and then walk its answer."""
    facts = Facts()
    try:
        code = compile_watched(outline, facts, LoopDriver(facts, recorder))
    except UNREADABLE as error:
        return never_started(error, outline.filename)
    module: dict[str, Any] = vars(new_module("__script__", outline.filename, path))
    rows = board.as_table()
    goal = goal_to_give(board)
    given = Given(rows, to_point(board.start, board.thin), to_point(goal, board.thin))
    watcher = Watcher(recorder, outline, module, patience, facts, Guesses())
    watcher.heading = board.heading
    try:
        exec(code, module)
        # A test of its own, at the top of the file, is no part of this run.
        facts.begin_again()
        watcher.given = given
        table = Table(rows, outline.solve.args.args[0].arg if outline.solve else "")
        facts.tables[id(rows)] = table
        table.add_copy(0, values.copy_rows)
        watcher.begin()
        answer = module["solve"](*given)
        unbuffer()
        watcher.record(_FINISHED)
        return walk_answer(Robot(Body(board, recorder)), answer, on_lattice=True)
    except BaseException as error:
        watcher.failed(error)
        return explain(error, outline.filename)
