"""Answers questions about any moment of a run.

A run keeps only its first stretch of moments. For another, the program is run again, as far as is needed.
Chance is seeded, so it does the same again. If it does not, that is seen, and the second run is not used.
It changes no real file, and finds the files as the first run found them.

Clicks in a program's own window are not kept, so a second run cannot repeat them. Where the second run is not
used, a breakpoint pauses only at the steps that its line made.
"""

from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterator, Sequence

import numpy as np

from mazegui.core.code_lines import CodeLine
from mazegui.core.errors import MazeError
from mazegui.core.outcome import Ending, Outcome
from mazegui.core.program import OwnCode, Program
from mazegui.core.run import Run
from mazegui.core.trace.events import LINE_SHIFT
from mazegui.core.trace.loops import nested_code
from mazegui.core.trace.moments import Inspection, Moment, StackCall, When
from mazegui.core.trace.stretch import Stretch
from mazegui.i18n import Message
from mazegui.programs.debugging.ended_calls import EndedCalls, may_have_ended_calls
from mazegui.programs.host import READ_A_LOST_FILE
from mazegui.programs.python.outline import UNREADABLE, Outline
from mazegui.programs.runner import Recording
from mazegui.silenced_warnings import without_warnings

IN_FULL = Inspection(lines=True)  # Give this to the first run, and a short program never needs a second.
_MOST_STRETCHES = 8  # Each may hold megabytes, so only the latest are kept.
_LEAD = 20  # A stretch begins this many ticks of the clock early, so that a step back needs no other.
_LINES_BACK = 200  # Within one long step, the search for an earlier line begins this many lines back.
_WIDENING = 8  # If that search finds no line, it begins this many times as far back.
_DROPPED = Ending(Outcome.STOPPED, Message("You stopped the run."))
_DIFFERS = Message("The variables are not known here: run again, the program did something else.")
_FILE_CHANGED = Message("The variables are not known here: a file that the program reads has changed.")
_GOES_ON = Message("The program is still running. Step back to see its variables.")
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


def _last_line_among(moments: Sequence[Moment]) -> Moment | None:
    return next((each for each in reversed(moments) if each.when.lines), None)


def _has_steps_so_far(run: Run) -> bool:
    """Whether it is a watched program that has waited for a person, and has not ended."""
    return run.findings is not None and run.ending is None


def _has_its_steps(run: Run) -> bool:
    return run.ending is not None or _has_steps_so_far(run)


def _first_different_step(run: Run, again: Run, last: int) -> int | None:
    """Where a second run first has another place or line, up to the last step that matters."""
    if run.findings and (run.ending is None or run.outcome in (Outcome.STOPPED, Outcome.LIMIT)):
        last = min(last, run.steps - 1)  # A watched program's last step only says how far it got.
    shared = slice(min(last, run.steps) + 1)
    other_place = run.trace.places[shared] != again.trace.places[shared]
    other_line = (run.trace.codes[shared] >> LINE_SHIFT) != (again.trace.codes[shared] >> LINE_SHIFT)
    differs = other_place | other_line
    if differs.any():
        return int(np.argmax(differs))
    # A second run may also differ by ending early. It is meant to, where another program took over.
    handed_over = run.author_of(again.steps + 1) is not run.author_of(0)
    ended_early = _has_its_steps(run) and again.steps < run.steps and not again.stretch.is_full
    return again.steps if ended_early and not handed_over else None


def _has_a_changed_module(run: Run, again: Run) -> bool:
    return any(run.modules.get(file, source) != source for file, source in again.modules.items())


def _has_filled_its_stretch(again: Run) -> bool:
    """Its steps must have caught up too, since a watched program's come only after it has ended."""
    if not (again.stretch.is_full and again.steps):
        return False
    return again.clock(again.steps) >= again.stretch.moments[-1].when.clock


def _cut_off(stretch: Stretch, clock: int) -> None:
    """Drop the moments after this clock, which is then the stretch's end."""
    if stretch.moments and stretch.moments[-1].when.clock > clock:
        stretch.moments = [each for each in stretch.moments if each.when.clock <= clock]
        stretch.is_full = False


class Debugger:
    """Each question may raise `NotYet`, or `MazeError` if the program does not repeat itself.

    A question that is asked without `fetch` starts no second run.
    """

    def __init__(self, run: Run, as_script: Callable[[str], Program]) -> None:
        """A built-in keeps no moments, so `as_script` makes a program of its source, which does the same."""
        self._run = run
        self._as_script = as_script
        self._stretches: list[Stretch] = []  # The latest comes last.
        self._again: Recording | None = None  # This is the second run, while one is under way.
        self._differs_from: int | None = None  # From this clock on, no second run can be trusted.
        self._why_it_differs = _DIFFERS
        self._ended_calls: tuple[StackCall, ...] | None = None  # They are kept once they are known.

    @property
    def busy(self) -> bool:
        return self._again is not None

    def step_of(self, moment: Moment) -> int:
        """The step whose picture goes with a moment."""
        return self._run.step_at(moment.when.clock)

    def at_step(self, step: int, *, fetch: bool = True) -> Moment | None:
        """As the step was made, or None before the first. `Stretch.last_moment` comes after the last."""
        clock = self._run.clock(step)
        if not clock:
            return None
        if _has_steps_so_far(self._run) and step == self._run.steps:
            return self._moment_of_question(clock)
        moment = self._first_from(When(clock), When(max(clock - _LEAD, 0)), fetch=fetch)
        return moment or self._run.stretch.last_moment

    def _moment_of_question(self, clock: int) -> Moment:
        """The last of the steps so far is one tick past the point at which the program waits."""
        moment = self._run.stretch.waiting_moment
        if moment is None or moment.when.clock != clock - 1:
            raise MazeError(_GOES_ON)
        return moment

    def line_after(self, when: When) -> Moment | None:
        """The next line to run, or None at the end."""
        while True:
            moment = self._first_from(_after(when), _after(when))
            if moment is None or moment.when.lines:
                return moment
            when = moment.when  # That moment is a step's, and not a line's.

    def line_before(self, when: When, *, fetch: bool = True) -> Moment | None:
        """The last line to begin before then, or None at the start."""
        when = min(when, When(self._run.clock(self._run.steps) + 1))
        for stretch in self._covering(when):
            found = _last_line_among(stretch.moments[: bisect_left(stretch.moments, when, key=_when)])
            if found:
                return found
        lead = _LEAD
        if when.lines > _LINES_BACK:
            start = When(when.clock, when.lines - _LINES_BACK)
        else:
            start = When(max(when.clock - lead, 0))
        while True:
            found = self._last_line_between(_after(start), when, fetch)
            if found or start == When(0):
                return found
            lead *= _WIDENING
            start = When(max(when.clock - lead, 0))

    def _last_line_between(self, start: When, end: When, fetch: bool) -> Moment | None:
        found = None
        for _stretch in range(_MOST_STRETCHES - 1):  # Any more would push out the first of them.
            first = self._first_from(start, start, fetch=fetch)
            if first is None or first.when >= end:
                return found
            between = [each for each in next(self._covering(start)).moments if start <= each.when < end]
            found = _last_line_among(between) or found
            start = _after(between[-1].when)
        raise MazeError(_TOO_FAR)

    def ended_calls(self, end: Moment, *, fetch: bool = True) -> tuple[StackCall, ...]:
        """The calls that made the search and had ended by the program's `end`, each as it last was."""
        if self._ended_calls is None:
            is_worth_a_look = may_have_ended_calls(self._run, end)
            self._ended_calls = self._find_ended_calls(end, fetch) if is_worth_a_look else ()
        return self._ended_calls

    def _find_ended_calls(self, end: Moment, fetch: bool) -> tuple[StackCall, ...]:
        """Where no search was seen, the last line that ran stands for its last round."""
        last_round = self._run.findings.last_round if self._run.findings else None
        if last_round:
            start = When(last_round[0])
            first = self._first_from(start, start, fetch=fetch)
        else:
            first = self.line_before(end.when, fetch=fetch)
        if first is None:
            return ()
        calls = EndedCalls(first, last_round[1] if last_round else 0)
        start = _after(first.when)
        for _stretch in range(_MOST_STRETCHES - 2):  # Any more would push out the first of them.
            # The callers of the search are not worth another run.
            if calls.is_complete or (calls.found and not any(self._covering(start))):
                break
            if self._first_from(start, start, fetch=fetch) is None:
                calls.follow(end)
                break
            later = [each for each in next(self._covering(start)).moments if each.when >= start]
            for moment in later:
                calls.follow(moment)
            start = _after(later[-1].when)
        return tuple(calls.found)

    def next_break(self, when: When, lines: frozenset[CodeLine]) -> Moment | None:
        """The first time after `when` that one of these lines is about to run, or None if none does."""
        start = _after(when)
        stretch = next(self._covering(start), None)
        while stretch:
            later = stretch.moments[bisect_left(stretch.moments, start, key=_when) :]
            found = next((each for each in later if each.when.lines and each.code_line in lines), None)
            if found or self._reaches_the_end(stretch):
                return found
            start = _after(later[-1].when)
            stretch = next(self._covering(start), None)
        return self._break_by_second_run(start, lines)

    def _break_by_second_run(self, start: When, lines: frozenset[CodeLine]) -> Moment | None:
        """Such a run waits for one of the lines, so its stretch begins at the break, or is empty."""
        for stretch in self._stretches:
            asked = stretch.inspection
            if asked.wait_for == lines and asked.start <= start:
                if not stretch.moments:
                    return None
                if start <= stretch.moments[0].when:
                    return stretch.moments[0]
        raise self._fetch(Inspection(start, lines=True, wait_for=lines))

    def _reaches_the_end(self, stretch: Stretch) -> bool:
        return not (stretch.is_full or self._is_growing(stretch))

    def _is_growing(self, stretch: Stretch) -> bool:
        return stretch is self._run.stretch and self._run.ending is None and not stretch.is_full

    def _covering(self, when: When) -> Iterator[Stretch]:
        """The stretches that hold the first moment from then on, or that show that there is none."""
        own = [self._run.stretch] if self._run.stretch.inspection.lines else []
        for stretch in (*own, *reversed(self._stretches)):
            moments = stretch.moments
            asked = stretch.inspection
            if asked.wait_for and not moments:
                continue
            first = moments[0].when if asked.wait_for else asked.start
            is_before_its_last = bool(moments) and when <= moments[-1].when
            if first <= when and (is_before_its_last or self._reaches_the_end(stretch)):
                yield stretch

    def _first_from(self, when: When, start: When, *, fetch: bool = True) -> Moment | None:
        """The first moment from `when` on. If no stretch has it, one is fetched that begins at `start`."""
        stretch = next(self._covering(when), None)
        if stretch:
            at = bisect_right(stretch.moments, When(when.clock, when.lines - 1), key=_when)
            return stretch.moments[at] if at < len(stretch.moments) else None
        if not fetch:
            raise NotYet
        # The lead may have filled a whole stretch.
        tried = any(each.inspection == Inspection(start, lines=True) for each in self._stretches)
        raise self._fetch(Inspection(when if tried else start, lines=True))

    def _fetch(self, inspection: Inspection) -> Exception:
        """Start a second run for this stretch, if that can help. Returns the exception to raise meanwhile."""
        run = self._run
        if self._differs_from is not None and inspection.start.clock + _LEAD >= self._differs_from:
            return MazeError(self._why_it_differs)
        if self._is_growing(run.stretch) and run.stretch.inspection.lines:
            if _has_steps_so_far(run):  # The moments up to its last step came before the steps did.
                return NotYet(run.steps)
            return NotYet(self.step_of(run.stretch.moments[-1]) if run.stretch.moments else 0)
        if self._again and self._again.run.stretch.inspection != inspection:
            self.close()
        if not self._again:
            program = run.author_of(0)
            if not isinstance(program, OwnCode):
                program = self._as_script(program.source)
            self._again = Recording(run.given_maze, program, inspection=inspection, repeats=run)
        again = self._again.run
        searched = self.step_of(again.stretch.moments[0]) if again.stretch.moments else again.steps
        return NotYet(max(searched - 1, run.step_at(inspection.start.clock)))

    def poll(self, seconds: float, *, block: bool = False) -> None:
        """Follow the second run. When it has gone far enough, check it and keep its stretch."""
        if not self._again:
            return
        self._again.poll(seconds, block=block)
        run = self._run
        again = self._again.run
        if again.ending == READ_A_LOST_FILE or _has_a_changed_module(run, again):
            self.close()
            self._differs_from = again.stretch.inspection.start.clock
            self._why_it_differs = _FILE_CHANGED
            return
        overtook = _has_its_steps(run) and again.steps > run.steps  # The first run was stopped, or waits.
        if again.ending is None and not (overtook or _has_filled_its_stretch(again)):
            return
        last = again.steps
        if again.stretch.is_full:
            last = min(last, again.step_at(again.stretch.moments[-1].when.clock))
        if run.steps < last and not _has_its_steps(run):  # It has yet to make the steps to compare.
            return
        self.close()
        step = _first_different_step(run, again, last)
        if step is not None:
            clock = 0 if again.findings else step  # A watched program's clock does not count its steps.
            self._differs_from = min(clock, again.stretch.inspection.start.clock + _LEAD)
            return
        if overtook:
            _cut_off(again.stretch, run.clock(run.steps))
        self._stretches = [*self._stretches, again.stretch][-_MOST_STRETCHES:]

    def forget(self) -> None:
        """The run's steps have been made anew, so what second runs showed may be out of date."""
        self.close()
        self._stretches = []
        self._differs_from = None
        self._ended_calls = None

    def close(self) -> None:
        """End any second run that is under way."""
        if self._again:
            self._again.drop(_DROPPED)
            self._again = None


def lines_that_run(source: str) -> set[int] | None:
    """The lines on which a breakpoint can pause, or None if the text is not Python."""
    try:
        with without_warnings():
            code = compile(Outline(source).tree, "<script>", "exec", dont_inherit=True)
    except UNREADABLE:
        return None
    return {line for each in nested_code(code) for _first, _end, line in each.co_lines() if line}
