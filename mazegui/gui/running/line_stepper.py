"""Stepping through a program line by line, and pausing at its breakpoints."""

from __future__ import annotations

import math
import sys
from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject

from mazegui.core.code_lines import NO_LINE, CodeLine
from mazegui.core.outcome import Outcome
from mazegui.core.program import OwnCode, Program, first_author
from mazegui.gui.running.second_runs import SecondRuns
from mazegui.navigators import Navigator

if TYPE_CHECKING:
    from mazegui.core.run import Run
    from mazegui.core.trace.moments import Moment, When
    from mazegui.gui.running.live_run import LiveRun
    from mazegui.programs.debugging.debugger import Debugger


def has_debugger(program: Program) -> bool:
    """Only Python has one."""
    if isinstance(program, Navigator):
        return True
    from mazegui.programs.ordinary import OrdinaryScript
    from mazegui.programs.watching import WatchedProgram

    if isinstance(program, OrdinaryScript):
        program = program.watched
    if isinstance(program, WatchedProgram):
        return program.language is None
    return isinstance(program, OwnCode)


class LineStepper:
    """Finds the line to pause at, and says which step goes with it. `Controller` moves the cursor there.

    Finding a line may need a second run of the program. So a search is begun by one of the `look_`
    methods, and `continue_search` is then called at each tick until it has the answer.
    """

    def __init__(self, parent: QObject) -> None:
        self.second_runs = SecondRuns(parent)
        self.breakpoints: frozenset[CodeLine] = frozenset()
        self.moment: Moment | None = None  # The run is paused just before this line.
        self.has_paused = False  # This run has paused at a line at least once.
        self.are_lost = False  # The run cannot be made again, so only its steps are known.
        self._live_run: LiveRun | None = None
        self._search: Callable[[], Moment | None] | None = None
        self._step_if_no_line = 0.0
        self._next_break: Moment | None = None  # Playing pauses here.

    def follow(self, live_run: LiveRun | None) -> None:
        """Start afresh with another run, or with none. The breakpoints stay."""
        self.leave_line()
        self._live_run = live_run
        self.has_paused = False
        self.are_lost = False

    @property
    def _run(self) -> Run:
        assert self._live_run
        return self._live_run.run

    @property
    def _debugger(self) -> Debugger:
        assert self._live_run
        return self._live_run.debugger

    @property
    def searching(self) -> bool:
        """Whether the line to pause at is still being looked for."""
        return self._search is not None

    @property
    def has_line_to_run(self) -> bool:
        """Whether a line may still be ahead, even if the cursor is at the last step."""
        return bool(self.moment or self._search or self._next_break)

    @property
    def step_of_next_break(self) -> float:
        """The step that playing must not pass."""
        return self._debugger.step_of(self._next_break) if self._next_break else math.inf

    def marked(self, step: int, at_end: bool) -> tuple[CodeLine, bool]:
        """The line of the program at the cursor, or else `NO_LINE`, and whether the run failed there."""
        if self._live_run is None:
            return NO_LINE, False
        run = self._run
        if self.moment:
            return self.moment.code_line, False
        if at_end and run.ending and run.ending.code_line:
            return run.ending.code_line, run.outcome is not Outcome.REACHED
        return run.code_line(step), False

    def are_offered(self, program: Program, step: int) -> bool:
        """A built-in offers its variables and its lines only once a breakpoint has paused it."""
        has_lines = self._can_follow_at(step) if self._live_run else has_debugger(program)
        return has_lines and (self.has_paused or isinstance(first_author(program), OwnCode))

    def _can_follow_at(self, step: int) -> bool:
        """Whether the debugger can follow the code there. It cannot once another navigator has taken over."""
        first = self._run.author_of(0)
        return has_debugger(first) and self._run.author_of(step + 1) is first

    def leave_line(self) -> None:
        """Stop being at a line, and stop looking for one."""
        if self._search:
            self._debugger.close()
        self.moment = None
        self._search = None
        self._next_break = None

    def look_for_break(self, step: int) -> None:
        """Playing begins at this step, so leave the present line and look for the next breakpoint."""
        when = self._when(step)
        self.leave_line()
        if self.breakpoints and self._can_follow_at(step) and not self.are_lost:
            self._search = partial(self._debugger.next_break, when, self.breakpoints)

    def look_for_next_line(self, step: int) -> None:
        self._look_for_line(partial(self._debugger.line_after, self._when(step)), step_if_none=math.inf)

    def look_for_previous_line(self, step: int, at_end: bool) -> None:
        when = self._when(step, at_end=at_end)
        self._look_for_line(partial(self._debugger.line_before, when), step_if_none=0)

    def _look_for_line(self, search: Callable[[], Moment | None], step_if_none: float) -> None:
        self._next_break = None
        self._search = search
        self._step_if_no_line = step_if_none

    def _when(self, step: int, *, at_end: bool = False) -> When:
        from mazegui.core.trace.moments import When

        if at_end:
            return When(sys.maxsize)
        return self.moment.when if self.moment else When(self._run.clock(step))

    def continue_search(self, playing: bool) -> float | None:
        """Return the step that the cursor should jump to, or None if it should stay.

        This raises `NotYet` until the answer is known, and `MazeError` if it cannot be known.
        """
        from mazegui.programs.debugging.debugger import NotYet

        if self._search is None:
            return None
        try:
            found = self._search()
        finally:
            self.second_runs.follow(self._debugger)
        run = self._run
        if found and run.ending is None and run.clock(run.steps) < found.when.clock:
            raise NotYet(run.steps)  # The steps that lead to the line have not arrived.
        self._search = None
        if playing:
            self._next_break = found
            return None
        if found:
            return self._pause_at(found)
        self.moment = None
        return self._step_if_no_line

    def give_up_search(self, playing: bool) -> None:
        """After a breakpoint could not be found by line, later ones are found by their steps."""
        self._search = None
        if playing:
            self.are_lost = True

    def pause_between(self, before: int, after: int) -> int | None:
        """Playing has moved from one step to another. Return the step of a breakpoint that it met, if any."""
        if self._next_break and after >= self.step_of_next_break:
            return self._pause_at(self._next_break)
        if self.breakpoints and self.are_lost:
            # Where the lines are not known, a breakpoint pauses at the steps that its line made.
            numbers = set(map(self._run.step_lines.number_of, self.breakpoints)) - {0}
            return self._run.trace.first_step_on(numbers, before + 1, after) or None
        return None

    def _pause_at(self, moment: Moment) -> int:
        self.moment = moment
        self._next_break = None
        self.has_paused = True
        return self._debugger.step_of(moment)
