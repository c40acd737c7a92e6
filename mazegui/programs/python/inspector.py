"""Keeps the moments that an `Inspection` asks for, and the moment at which the program ended."""

import sys
import time
from collections.abc import Callable, Iterable, Iterator
from types import FrameType, TracebackType
from typing import Any

from mazegui.core.trace.moments import INNERMOST_CALLS, OUTERMOST_CALLS, Call, Inspection, Moment, When
from mazegui.core.trace.notes import KeptMoment, LastMoment, NoMoreMoments
from mazegui.core.trace.recorder import Recorder
from mazegui.programs.python.snapshots import Snapshots, simple_scope

MOST_MOMENTS = 3_000
_MOST_SECONDS = 0.25  # on values in full, so that keeping them never holds a run up for long
_FEWEST_MOMENTS = 8
_CALLS_WITH_VARIABLES = 8


def line_of(frame: FrameType) -> int:
    """The jump that closes a loop may have no line; then it is the last line before it."""
    if frame.f_lineno:
        return frame.f_lineno
    earlier = (line for first, _end, line in frame.f_code.co_lines() if line and first <= frame.f_lasti)
    return [frame.f_code.co_firstlineno, *earlier][-1]


def own_frames(recorder: Recorder, frame: FrameType | None) -> Iterator[FrameType]:
    """The program's frames, from the innermost outwards."""
    while frame := recorder.program_frame(frame):
        yield frame
        frame = frame.f_back


def _is_comprehension(frame: FrameType) -> bool:
    return frame.f_code.co_name in ("<listcomp>", "<setcomp>", "<dictcomp>", "<genexpr>")


class Inspector:
    """Call `tick` whenever the program's clock goes on. Lines are traced only while moments are wanted."""

    def __init__(
        self, recorder: Recorder, inspection: Inspection, filename: str, module: dict[str, Any]
    ) -> None:
        self._recorder, self._inspection = recorder, inspection
        self._filename, self._module = filename, module
        self._scope: Callable[[Any], Any] = Snapshots().scope if inspection.lines else simple_scope
        self._clock = self._lines = self._kept = 0
        self._seconds = 0.0
        self._last_line: tuple[int, int] = 0, 0  # with the id of its frame
        self._tracing = self._full = False
        self._waiting = bool(inspection.wait_for)
        self._failure: TracebackType | None = None

    def tick(self, clock: int, frame: FrameType | None) -> int:
        """Returns how much further the clock may go before the next call, or 0 if none is wanted."""
        if clock < self._inspection.start.clock:
            return self._inspection.start.clock - clock
        self._clock, self._lines, self._last_line = clock, 0, (0, 0)
        if self._inspection.lines and not (self._tracing or self._full):
            self._tracing = True
            for own in own_frames(self._recorder, frame):
                own.f_trace = self._trace
            sys.settrace(self._trace)
        if clock and not self._waiting:
            self._keep(frame)
        return 0 if self._full else 1

    def _trace(self, frame: FrameType, event: str, _argument: object) -> Any:
        code = frame.f_code
        if event == "call":
            return (
                self._trace if code.co_filename == self._filename and not _is_comprehension(frame) else None
            )
        # Our own hooks stand on the lines that they belong to, and a function's on its `def`.
        if event == "line" and (line := (frame.f_lineno, id(frame))) != self._last_line:
            self._last_line = line
            if line[0] != code.co_firstlineno or code.co_name == "<module>" or _is_one_line(frame):
                self._lines += 1
                if self._waiting and line[0] in self._inspection.wait_for:
                    self._waiting = When(self._clock, self._lines) < self._inspection.start
                if not self._waiting:
                    self._keep(frame)
        return self._trace

    def _keep(self, frame: FrameType | None) -> None:
        if self._full or (when := When(self._clock, self._lines)) < self._inspection.start:
            return
        if self._kept == MOST_MOMENTS or (self._seconds > _MOST_SECONDS and self._kept >= _FEWEST_MOMENTS):
            self._full = True
            self._recorder.note(NoMoreMoments())
            if self._tracing:
                sys.settrace(None)
            return
        began = time.thread_time()
        frames = ((own, line_of(own)) for own in own_frames(self._recorder, frame))
        self._recorder.note(KeptMoment(self._moment(when, frames)))
        self._kept += 1
        self._seconds += (time.thread_time() - began) * self._inspection.lines

    def _moment(self, when: When, frames: Iterable[tuple[FrameType, int]]) -> Moment:
        stack = list(frames)
        shown = stack[:INNERMOST_CALLS] + stack[INNERMOST_CALLS:][-OUTERMOST_CALLS:]
        calls = []
        for at, (frame, line) in enumerate(shown):
            name = frame.f_code.co_name.replace("<module>", "")
            kept = name and at < _CALLS_WITH_VARIABLES
            calls.append(Call(name, line, self._scope(frame.f_locals) if kept else None))
        return Moment(when, tuple(calls), len(stack), self._scope(self._module))

    def note_failure(self, error: BaseException) -> None:
        """The frames that an exception passed through still hold their variables as they were."""
        self._failure = error.__traceback__

    @property
    def failed_in_python(self) -> bool:
        return self._failure is not None

    def end(self, frame: FrameType | None) -> None:
        """Keep the last moment, whichever stretch was asked for."""
        sys.settrace(None)
        self._full, frames = True, [(own, line_of(own)) for own in own_frames(self._recorder, frame)]
        trace = self._failure
        while trace:
            if trace.tb_frame.f_code.co_filename == self._filename:
                frames.insert(0, (trace.tb_frame, trace.tb_lineno))
            trace = trace.tb_next
        if self._inspection.lines:
            self._recorder.note(LastMoment(self._moment(When(sys.maxsize), frames)))


def _is_one_line(frame: FrameType) -> bool:
    code = frame.f_code
    return all(line in (None, code.co_firstlineno) for _first, _end, line in code.co_lines())
