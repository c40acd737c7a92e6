"""Checks answers against tasks, many at once. A task is passed only if every one of its mazes is."""

from collections.abc import Callable, Generator, Sequence
from functools import partial
from typing import NamedTuple

from mazegui.core.outcome import Outcome
from mazegui.core.run import Run
from mazegui.core.trace.events import Action
from mazegui.i18n import Message
from mazegui.lab.compare import seconds_for
from mazegui.lessons.lesson import Rules, Task
from mazegui.lessons.rules import Cause, first_breach
from mazegui.process.pool import Pool
from mazegui.programs.runner import record
from mazegui.programs.scripts import Script
from mazegui.programs.scripts.guarded import GuardedScript

_CAUSES = {Outcome.LIMIT: Cause.ENDLESS, Outcome.LOOPING: Cause.ENDLESS}


class Verdict(NamedTuple):
    message: Message
    cause: Cause | None = None  # None if the task is passed
    maze: int | None = None  # This is the position of the maze that shows the failure.
    line: int | None = None

    @property
    def passed(self) -> bool:
        return self.cause is None


def as_script(task: Task, source: str) -> Script:
    """An answer is one file, so it is given no folder to import from. No run of it changes a real file."""
    return GuardedScript(source, f"{task.id}.py")


def check(task: Task, source: str) -> Verdict:
    """It stops at the first failure, so an endless answer costs one wait."""
    breach = first_breach(source, task.rules)
    if breach:
        return Verdict(breach.message, breach.cause, line=breach.line)
    for number, maze in enumerate(task.mazes):
        run = record(maze, as_script(task, source), max_seconds=seconds_for(maze))
        failure = judge(run, task.rules)
        if failure:
            message = failure.message
            if len(task.mazes) > 1 and run.ending and run.ending.started:
                message = Message("Maze {number}: {problem}", number=number + 1, problem=message)
            return failure._replace(message=message, maze=number)
    count = len(task.mazes)
    if count > 2:
        return Verdict(Message("Passed in all {n} mazes.", n=count))
    return Verdict(Message("Passed in both mazes.") if count == 2 else Message("Passed."))


def judge(run: Run, rules: Rules) -> Verdict | None:
    """Why one complete run does not pass, if it does not."""
    assert run.ending
    if run.outcome is Outcome.FINISHED:
        # Karel's world sets no task, so the run is unjudged. The lesson sets one: to end on a goal.
        if run.position not in run.maze.goals:
            message = Message("The program ended at {cell}, away from a goal.", cell=run.position)
            return Verdict(message, Cause.NOT_REACHED)
    elif run.outcome is not Outcome.REACHED:
        crashed = run.steps > 0 and run.trace.step(run.steps).action is Action.CRASH
        in_python = run.outcome is Outcome.ERROR and not crashed
        cause = Cause.ERROR if in_python else _CAUSES.get(run.outcome, Cause.NOT_REACHED)
        return Verdict(run.verdict, cause, line=run.ending.line)
    if rules.max_moves is not None and run.moves > rules.max_moves:
        message = Message(
            "It took {moves:,} moves, and this task allows {most:,}.", moves=run.moves, most=rules.max_moves
        )
        return Verdict(message, Cause.MOVES)
    if rules.shortest and run.moves > (run.shortest_moves or 0):
        message = Message(
            "It took {moves:,} moves, and this task asks for a shortest route, of {least:,}.",
            moves=run.moves,
            least=run.shortest_moves or 0,
        )
        return Verdict(message, Cause.MOVES)
    return None


def _check_in_worker(task: Task, source: str) -> Generator[Verdict, None, None]:
    yield check(task, source)


class Checking(Pool[int, Verdict]):
    """It starts at once, and never holds up the caller. Each result has the position of its answer."""

    def __init__(self, answers: Sequence[tuple[Task, str]], jobs: int | None = None) -> None:
        self._answers = answers
        super().__init__([[number] for number in range(len(answers))], jobs)

    def _job(self, keys: Sequence[int]) -> Callable[[], Generator[Verdict, None, None]]:
        task, source = self._answers[keys[0]]
        return partial(_check_in_worker, task, source)

    def _failure(self, problem: Message) -> Verdict:
        return Verdict(problem, Cause.ERROR)
