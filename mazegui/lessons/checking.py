"""Checks answers against tasks, many at once. A task is passed only if every one of its mazes is.

Check and marking both come here, and chance is seeded alike each time. So they can differ only for an answer
that steers by the clock or `os.urandom`, or that nearly uses up its time.
"""

from collections import Counter
from collections.abc import Callable, Generator, Sequence
from functools import partial
from typing import NamedTuple

from mazegui.core.findings import Rightness
from mazegui.core.outcome import Outcome
from mazegui.core.program import BringsMaze, Program
from mazegui.core.routes import shortest_moves
from mazegui.core.run import Run
from mazegui.core.trace.events import Action
from mazegui.i18n import Message, sentences
from mazegui.lab.compare import seconds_for
from mazegui.lessons.lesson import Rules, Task
from mazegui.lessons.rules import SOLVE, Cause, allows, first_breach, first_unused
from mazegui.process.pool import Pool
from mazegui.programs.ordinary import answer_moves, for_our_mazes, in_our_moves
from mazegui.programs.runner import record
from mazegui.programs.scripts.guarded import GuardedScript
from mazegui.programs.watching.compiled.languages import language_of

_CAUSES = {Outcome.LIMIT: Cause.ENDLESS, Outcome.LOOPING: Cause.ENDLESS}
_OVERSHOT = Message("The robot had been on a goal, but the program must also end there.")
_OWN_MOVES = Message("Its answer is right by its own rules, but it does not move as the robot does.")


class Verdict(NamedTuple):
    message: Message
    cause: Cause | None = None  # None if the task is passed
    maze: int | None = None  # This is the position, in the task's `all_mazes`, of the maze that shows it.
    line: int | None = None

    @property
    def passed(self) -> bool:
        return self.cause is None

    @property
    def is_left_to_teacher(self) -> bool:
        return self.cause is Cause.COULD_NOT_TELL


def as_script(task: Task, source: str) -> Program:
    """An answer is one file, so it is given no folder to import from. No run of it changes a real file.

    An ordinary program sees the whole maze, so it is given one only where `solve` would be.
    """
    script = GuardedScript(source, f"{task.id}.py")
    script.must_stop_itself = task.rules.stop_on_goal
    is_python = language_of(source) is None  # A task's rules can be checked in no other language.
    return for_our_mazes(script) if is_python and allows(task.rules.commands, SOLVE) else script


def check(task: Task, source: str) -> Verdict:
    """It stops at the first failure, so an endless answer costs one wait.

    A maze in which it could not be judged is no failure, and a later maze may yet show one. A failed run
    teaches more than a missing construct does, so that is named last.
    """
    breach = first_breach(source, task.rules, task.in_blocks)
    if breach:
        return Verdict(breach.message, breach.cause, line=breach.line)
    program = as_script(task, source)
    doubt = None
    for number, maze in enumerate(task.all_mazes):
        run = record(maze, program, max_seconds=seconds_for(maze), guarded=True)
        failure = judge(run, task.rules)
        if failure:
            has_started = run.ending and run.ending.started
            message = _in_maze(task, number, failure.message) if has_started else failure.message
            failure = failure._replace(message=message, maze=number)
            if not failure.is_left_to_teacher:
                return failure
            doubt = doubt or failure
    unused = first_unused(source, task.rules, task.in_blocks)
    if unused:
        return Verdict(unused.message, unused.cause)
    if doubt:
        return doubt
    count = len(task.all_mazes)
    if count > 2:
        return Verdict(Message("Passed in all {n} mazes.", n=count))
    return Verdict(Message("Passed in both mazes.") if count == 2 else Message("Passed."))


def _in_maze(task: Task, number: int, problem: Message) -> Message:
    if number >= len(task.mazes):
        return Message("In a maze that you had not seen: {problem}", problem=problem)
    if len(task.mazes) > 1:
        return Message("Maze {number}: {problem}", number=number + 1, problem=problem)
    return problem


def judge(run: Run, rules: Rules) -> Verdict | None:
    """Why one complete run does not pass, if it does not."""
    assert run.ending
    if isinstance(run.program, BringsMaze):
        return _judge_ordinary(run, rules)
    if run.outcome is Outcome.FINISHED:
        # Karel's world sets no task, so the run is unjudged. The lesson sets one: to end on a goal.
        if run.position not in run.maze.goals:
            message = Message("The program ended at {cell}, away from a goal.", cell=run.position)
            return Verdict(message, Cause.NOT_REACHED)
    elif run.outcome is not Outcome.REACHED:
        crashed = run.steps > 0 and run.trace.step(run.steps).action is Action.CRASH
        in_python = run.outcome is Outcome.ERROR and not crashed
        cause = Cause.ERROR if in_python else _CAUSES.get(run.outcome, Cause.NOT_REACHED)
        overshot = rules.stop_on_goal and crashed and not set(run.maze.goals).isdisjoint(run.path)
        message = sentences(run.ending.message, _OVERSHOT) if overshot else run.verdict
        return Verdict(message, cause, line=run.ending.line)
    return _judge_moves(run.moves, run.shortest_moves or 0, rules) or _judge_visits(run, rules)


def _judge_visits(run: Run, rules: Rules) -> Verdict | None:
    if rules.max_visits is None or not run.moves:
        return None
    cell, visits = Counter(run.path).most_common(1)[0]
    if visits <= rules.max_visits:
        return None
    message = Message(
        "It came to {cell} {visits:,} times, and this task allows {most:,}.",
        cell=cell,
        visits=visits,
        most=rules.max_visits,
    )
    return Verdict(message, Cause.MOVES)


def _judge_ordinary(run: Run, rules: Rules) -> Verdict | None:
    assert run.ending
    if run.rightness is Rightness.UNJUDGED:
        return Verdict(run.verdict, Cause.COULD_NOT_TELL)
    if run.rightness is Rightness.WRONG:
        cause = Cause.ERROR if run.outcome is Outcome.ERROR else _CAUSES.get(run.outcome, Cause.NOT_REACHED)
        return Verdict(run.verdict, cause, line=run.ending.line)
    moves = answer_moves(run)
    least = shortest_moves(run.given_maze)
    if moves is None or least is None or in_our_moves(run, run.shortest_moves) not in (least, None):
        return Verdict(Message("Could not tell. {why}", why=_OWN_MOVES), Cause.COULD_NOT_TELL)
    return _judge_moves(moves, least, rules)


def _judge_moves(moves: int, least: int, rules: Rules) -> Verdict | None:
    if rules.max_moves is not None and moves > rules.max_moves:
        message = Message(
            "It took {moves:,} moves, and this task allows {most:,}.", moves=moves, most=rules.max_moves
        )
        return Verdict(message, Cause.MOVES)
    if rules.shortest and moves > least:
        message = Message(
            "It took {moves:,} moves, and this task asks for a shortest route, of {least:,}.",
            moves=moves,
            least=least,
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
        """The answer runs in a process of its own, so this fault is not the pupil's."""
        return Verdict(Message("Could not tell. {why}", why=problem), Cause.COULD_NOT_TELL)
