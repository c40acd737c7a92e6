"""Ends a script that takes no more steps. It counts processor time, so a busy machine changes nothing."""

from __future__ import annotations

import ast
import signal
import sys
import threading
import time
from itertools import islice
from types import FrameType

from mazegui.core.outcome import Ending, Outcome
from mazegui.i18n import Message
from mazegui.programs.host import TICK_SECONDS, HostRecorder
from mazegui.programs.scripts.loops import loops_round, only_senses
from mazegui.programs.scripts.shape import Shape
from mazegui.programs.scripts.variables import describe, own_frames

WAITING_SECONDS = 10
_PLAIN_SPIN_SECONDS = 0.8
_FEWEST_LOOKS = 8
_MOST_FRAMES = 20

_Loop = tuple[FrameType, ast.While]


class Watchdog:
    """`look` is called a few times a second, from the host's own thread."""

    def __init__(self, recorder: HostRecorder, shape: Shape, patience: float) -> None:
        self._recorder, self._shape, self._patience = recorder, shape, patience
        self._thread, self._threads = threading.get_ident(), threading.active_count()
        self._cpu, self._clock = time.process_time(), time.monotonic()
        self._start_again()
        if sys.platform != "win32":
            # Long sums and pattern matches keep other threads out, except while a signal is handled.
            signal.signal(signal.SIGVTALRM, lambda *_: time.sleep(0))
            signal.setitimer(signal.ITIMER_VIRTUAL, TICK_SECONDS, TICK_SECONDS)

    def _start_again(self) -> None:
        self._steps = self._recorder.steps
        self._computed = self._waited = 0.0
        self._loops: list[_Loop] | None = None  # those that it was in at every look since the last step
        self._idle: _Loop | None = None
        self._state: list[object] = []
        self._idle_seconds, self._idle_looks = 0.0, 0

    def look(self) -> Ending | None:
        used, passed = time.process_time() - self._cpu, time.monotonic() - self._clock
        ending = None
        if self._recorder.steps != self._steps:
            self._start_again()
        else:
            ending = self._judge(used, passed)
        self._cpu, self._clock = time.process_time(), time.monotonic()
        return ending

    def _judge(self, used: float, passed: float) -> Ending | None:
        self._computed += used
        # A script that is only starved of the processor still makes this thread late for its turn.
        on_time = passed < TICK_SECONDS + 0.8 * sys.getswitchinterval()
        if used < TICK_SECONDS * (0.2 if on_time else 0.02):
            self._waited += min(passed, 2 * TICK_SECONDS)
        frames = list(islice(own_frames(self._recorder, sys._current_frames()[self._thread]), _MOST_FRAMES))
        loops = [(f, loop) for f in reversed(frames) for loop in loops_round(self._shape, line_of(f))]
        self._loops = [loop for loop in loops if self._loops is None or loop in self._loops]
        line = line_of(frames[0]) if frames else None
        if idle := self._plain_spin(loops, used):
            message = Message("This loop goes round for ever: it never moves or turns the robot.")
            return Ending(Outcome.LIMIT, message, idle.lineno)
        if self._computed > self._patience:
            line = self._loops[-1][1].lineno if self._loops else line
            return Ending(Outcome.LIMIT, computed_too_long(self._patience), line)
        if self._waited > WAITING_SECONDS:
            message = Message("Stopped: the script waited {n} seconds without a step.", n=WAITING_SECONDS)
            return Ending(Outcome.LIMIT, message, line)
        return None

    def _plain_spin(self, loops: list[_Loop], used: float) -> ast.While | None:
        """A loop that could change nothing but variables, and has long changed none."""
        idle = next((loop for loop in loops if only_senses(self._shape, loop[1])), None)
        if idle is None or threading.active_count() > self._threads:
            self._idle = None
            return None
        frame, loop = idle
        state = [_mark(value) for value in (*frame.f_locals.values(), *frame.f_globals.values())]
        if idle != self._idle or state != self._state:
            self._idle, self._state, self._idle_seconds, self._idle_looks = idle, state, 0.0, 0
        self._idle_seconds += used
        self._idle_looks += 1
        if self._idle_seconds < _PLAIN_SPIN_SECONDS or self._idle_looks < _FEWEST_LOOKS:
            return None
        inner = [other for where, other in self._loops or () if where is frame]
        return max([loop, *inner], key=lambda node: node.lineno)


def computed_too_long(seconds: float) -> Message:
    return Message("Stopped: the script computed for {n:g} seconds without a step.", n=seconds)


def line_of(frame: FrameType) -> int:
    """The jump that closes a loop may have no line; then it is the last line before it."""
    earlier = (line for first, _end, line in frame.f_code.co_lines() if line and first <= frame.f_lasti)
    return frame.f_lineno or [frame.f_code.co_firstlineno, *earlier][-1]


def _mark(value: object) -> object:
    """Something to compare that runs none of the script's code."""
    return value if type(value) in (int, str) else describe(value) or id(value)
