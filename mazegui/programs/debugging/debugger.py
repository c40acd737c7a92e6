"""Answers questions about any moment of a run.

A run keeps only its first stretch of moments. For another, the program is run again, as far as is needed.
Chance is seeded, so it does the same again. If it does not, that is seen, and the second run is not used.
It changes no real file, and finds the files as the first run found them.
"""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator

import numpy as np

from mazegui.core.errors import MazeError
from mazegui.core.outcome import Ending, Outcome
from mazegui.core.program import OwnCode
from mazegui.core.run import Run
from mazegui.core.trace.events import LINE_SHIFT
from mazegui.core.trace.loops import nested_code
from mazegui.core.trace.moments import Inspection, Moment, When
from mazegui.core.trace.stretch import Stretch
from mazegui.i18n import Message
from mazegui.programs.host import READ_A_LOST_FILE
from mazegui.programs.python.outline import UNREADABLE, Outline
from mazegui.programs.runner import Recording
from mazegui.programs.scripts import Script
from mazegui.silenced_warnings import without_warnings

IN_FULL = Inspection(lines=True)  # Give this to the first run, and a short program never needs a second.
_MOST_STRETCHES = 8
_LEAD = 20  # of the clock; a stretch begins this much early, so that a step back needs no other
_LINES_BACK = 200
_DROPPED = Ending(Outcome.STOPPED, Message("You stopped the run."))
_DIFFERS = Message("The variables are not known here: run again, the program did something else.")
_FILE_CHANGED = Message("The variables are not known here: a file that the program reads has changed.")
_TOO_FAR = Message("Too many lines ran without a step to go back by line. Set a breakpoint, and play again.")


class NotYet(Exception):
    """Ask again after `Debugger.poll`. The answer will not be at a step before `step`."""

    def __init__(self, step: int = 0) -> None:
        super().__init__()
        self.step = step


def _when(moment: Moment) -> When:
    return moment.when


def _after(when: When) -> When:
    return When(when.clock, when.lines + 1)


class Debugger:
    """Each question may raise `NotYet`, or `MazeError` if the program does not repeat itself."""

    def __init__(self, run: Run) -> None:
        self._run = run
        self._stretches: list[Stretch] = []  # The latest comes last.
        self._again: Recording | None = None
        self._differs_from: int | None = None  # a clock
        self._why_it_differs = _DIFFERS

    @property
    def busy(self) -> bool:
        return self._again is not None

    def step_of(self, moment: Moment) -> int:
        """The step whose picture goes with a moment."""
        return self._run.step_at(moment.when.clock)

    def at_step(self, step: int, *, fetch: bool = True) -> Moment | None:
        """As the step was made, or None before the first. `Stretch.last_moment` comes after the last."""
        if not (clock := self._run.clock(step)):
            return None
        if not (fetch or any(self._covering(When(clock)))):
            raise NotYet(step)
        return self._first_from(When(clock), When(max(clock - _LEAD, 0))) or self._run.stretch.last_moment

    def line_after(self, when: When) -> Moment | None:
        """The next line to run, or None at the end."""
        while (moment := self._first_from(_after(when), _after(when))) and not moment.when.lines:
            when = moment.when
        return moment

    def line_before(self, when: When) -> Moment | None:
        """The last line to begin before then, or None at the start."""
        when = min(when, When(self._run.clock(self._run.steps) + 1))
        start = When(when.clock, when.lines - _LINES_BACK) if when.lines > _LINES_BACK else None
        lead = _LEAD
        for stretch in self._covering(when):
            earlier = stretch.moments[: bisect_left(stretch.moments, when, key=_when)]
            if found := next((each for each in reversed(earlier) if each.when.lines), None):
                return found
        while True:
            start = start or When(max(when.clock - lead, 0))
            found = self._last_line_between(_after(start), when)
            if found or start == When(0):
                return found
            start, lead = None, 8 * lead

    def _last_line_between(self, start: When, end: When) -> Moment | None:
        found = None
        for _stretch in range(_MOST_STRETCHES - 1):  # Any more would push out the first of them.
            if not (first := self._first_from(start, start)) or first.when >= end:
                return found
            between = [each for each in next(self._covering(start)).moments if start <= each.when < end]
            found = next((each for each in reversed(between) if each.when.lines), found)
            start = _after(between[-1].when)
        raise MazeError(_TOO_FAR)

    def next_break(self, when: When, lines: frozenset[int]) -> Moment | None:
        """The first time after `when` that one of these lines is about to run, or None if none does."""
        start = _after(when)
        while stretch := next(self._covering(start), None):
            later = stretch.moments[bisect_left(stretch.moments, start, key=_when) :]
            if found := next((each for each in later if each.when.lines and each.line in lines), None):
                return found
            if not stretch.is_full and not self._is_growing(stretch):
                return None
            start = _after(later[-1].when)
        for stretch in self._stretches:
            asked = stretch.inspection
            if asked.wait_for == lines and asked.start <= start and not stretch.moments:
                return None
            if asked.wait_for == lines and asked.start <= start <= stretch.moments[0].when:
                return stretch.moments[0]
        raise self._fetch(Inspection(start, True, lines))

    def _is_growing(self, stretch: Stretch) -> bool:
        return stretch is self._run.stretch and self._run.ending is None and not stretch.is_full

    def _covering(self, when: When) -> Iterator[Stretch]:
        """The stretches that hold the first moment from then on, or that show that there is none."""
        own = [self._run.stretch] if self._run.stretch.inspection.lines else []
        for stretch in (*own, *reversed(self._stretches)):
            moments, asked = stretch.moments, stretch.inspection
            if asked.wait_for and not moments:
                continue
            to_the_end = not (stretch.is_full or self._is_growing(stretch))
            first = moments[0].when if asked.wait_for else asked.start
            if first <= when and (to_the_end or (moments and when <= moments[-1].when)):
                yield stretch

    def _first_from(self, when: When, start: When) -> Moment | None:
        if stretch := next(self._covering(when), None):
            at = bisect_right(stretch.moments, When(when.clock, when.lines - 1), key=_when)
            return stretch.moments[at] if at < len(stretch.moments) else None
        # The lead may have filled a whole stretch.
        tried = any(each.inspection == Inspection(start, True) for each in self._stretches)
        raise self._fetch(Inspection(when if tried else start, True))

    def _fetch(self, inspection: Inspection) -> Exception:
        run = self._run
        if self._differs_from is not None and inspection.start.clock + _LEAD >= self._differs_from:
            return MazeError(self._why_it_differs)
        if self._is_growing(run.stretch) and run.stretch.inspection.lines:
            return NotYet(self.step_of(run.stretch.moments[-1]) if run.stretch.moments else 0)
        if self._again and self._again.run.stretch.inspection != inspection:
            self.close()
        if not self._again:
            # A copy of a built-in does the same as the built-in.
            program = run.author_of(0)
            program = program if isinstance(program, OwnCode) else Script(program.source)
            self._again = Recording(run.given_maze, program, inspection=inspection, repeats=run)
        again = self._again.run
        searched = self.step_of(again.stretch.moments[0]) if again.stretch.moments else again.steps
        return NotYet(max(searched - 1, run.step_at(inspection.start.clock)))

    def poll(self, seconds: float, *, block: bool = False) -> None:
        if not self._again:
            return
        self._again.poll(seconds, block=block)
        run, again = self._run, self._again.run
        if again.ending == READ_A_LOST_FILE:
            self.close()
            self._differs_from = again.stretch.inspection.start.clock
            self._why_it_differs = _FILE_CHANGED
            return
        moments = again.stretch.moments
        # A watched program's steps come only after it has ended.
        filled = again.stretch.is_full and again.clock(again.steps) >= moments[-1].when.clock and again.steps
        overtook = run.ending is not None and again.steps > run.steps  # The first run was stopped.
        if again.ending is None and not (filled or overtook):
            return
        last = again.step_at(moments[-1].when.clock) if again.stretch.is_full else again.steps
        last = min(last, again.steps)
        if run.ending is None and run.steps < last:
            return
        self.close()
        shared = slice(min(last, run.steps) + 1)
        differs = (run.trace.places[shared] != again.trace.places[shared]) | (
            run.trace.codes[shared] >> LINE_SHIFT != again.trace.codes[shared] >> LINE_SHIFT
        )
        handed_over = run.author_of(again.steps + 1) is not run.author_of(0)
        cut_short = not (again.stretch.is_full or handed_over) and run.ending and again.steps < run.steps
        if overtook and moments and moments[-1].when.clock > (end := run.clock(run.steps)):
            again.stretch.moments = [each for each in moments if each.when.clock <= end]
            again.stretch.is_full = False
        if differs.any() or cut_short:
            step = int(np.argmax(differs)) if differs.any() else again.steps
            clock = 0 if again.findings else step  # A watched program's clock does not count its steps.
            self._differs_from = min(clock, again.stretch.inspection.start.clock + _LEAD)
        else:
            self._stretches = [*self._stretches[1 - _MOST_STRETCHES :], again.stretch]

    def close(self) -> None:
        """End any second run that is under way."""
        if self._again:
            self._again.stop(_DROPPED)
            self._again = None


def lines_that_run(source: str) -> set[int] | None:
    """The lines on which a breakpoint can pause, or None if the text is not Python."""
    try:
        with without_warnings():
            code = compile(Outline(source).tree, "<script>", "exec", dont_inherit=True)
    except UNREADABLE:
        return None
    return {line for each in nested_code(code) for _first, _end, line in each.co_lines() if line}
