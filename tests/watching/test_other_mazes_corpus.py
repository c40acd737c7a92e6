"""No right program of the corpus is blamed on another maze, whatever its size, border, start and goal."""

import sys
from collections import Counter
from itertools import count
from random import Random

import numpy as np
from watching import corpus
from watching.corpus import mazes
from watching.in_process import facts_of

from mazegui.core.findings import Guesses
from mazegui.core.limits import MAX_STEPS
from mazegui.core.maze import Maze
from mazegui.core.outcome import Ending, Outcome
from mazegui.core.run import Run
from mazegui.core.trace.recorder import Recorder
from mazegui.i18n import verbatim
from mazegui.programs.watching.facts.log import FactLog
from mazegui.programs.watching.giving import Giver
from mazegui.programs.watching.program import WatchedProgram
from mazegui.programs.watching.timeline import record_timeline

# This stands for the time limit, since a program may run for ever on a strange maze.
MOST_CALLS = 150_000


class OutOfTime(BaseException):
    pass


def facts_in_time(source):
    calls = count()

    def count_call(_frame, _event, _argument):
        if next(calls) > MOST_CALLS:
            raise OutOfTime

    trace = sys.gettrace()
    sys.settrace(count_call)
    try:
        return facts_of(source)
    finally:
        sys.settrace(trace)


def record_in_process(maze, program, _max_steps, _max_seconds):
    run = Run(maze, program)
    try:
        data, error = facts_in_time(program.source)
    except OutOfTime:
        run.finish(Ending(Outcome.LIMIT, verbatim("It ran out of time.")))
        return run
    ending = Ending(Outcome.FINISHED, verbatim("It finished."))
    if error:
        ending = Ending(Outcome.ERROR, verbatim(f"{type(error).__name__}: {error}"))
    recorder = Recorder(run.add, MAX_STEPS)
    ending = record_timeline(FactLog(data), recorder, ending, Guesses())
    recorder.flush()
    run.finish(ending)
    return run


def other_mazes(random, style, own):
    """One differs only in its inner walls. The others heed nothing but the size that it can do in time."""
    grid = own.grid.copy()
    for row, col in np.ndindex(own.rows - 2, own.cols - 2):
        grid[row + 1, col + 1] = random.random() < 0.25 and (row + 1, col + 1) not in own.markers
    yield own.but(grid=grid, costs=None)
    largest = max(min(style.needs.largest, 9), 5)
    for needs in (
        mazes.Needs(largest),
        mazes.Needs(largest, border=True),
        mazes.Needs(largest, corners=True),
    ):
        drawn = mazes.draw(random, needs)
        walls = [[mark == "#" for mark in row] for row in drawn.grid]
        yield Maze(np.array(walls), start=drawn.start, goals=(drawn.goal,))


def attempts_of_right_programs(seed):
    for style in corpus.STYLES:
        random = Random(f"{seed} {style.name}")
        case = corpus.make_case(random, style)
        giver = Giver(WatchedProgram(case.source), record=record_in_process)
        if giver.own_maze:
            for maze in other_mazes(random, style, giver.own_maze):
                yield style, case, maze, giver.attempt(maze)


def test_no_right_program_is_blamed_and_most_are_judged():
    attempts = list(attempts_of_right_programs(seed=0))
    blamed = [
        (style.name, attempt.reason.english) for style, *_, attempt in attempts if attempt.correct is False
    ]
    assert blamed == []
    verdicts = Counter(attempt.correct for *_, attempt in attempts)
    assert verdicts[True] > verdicts[None] > 0
    assert len({style.name for style, *_ in attempts}) > len(corpus.STYLES) * 3 / 4
