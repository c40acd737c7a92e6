"""Hands the host process over to a user's Python program for good, within its limits."""

import ast
import os
import sys
import threading
from collections.abc import Callable
from itertools import islice
from types import ModuleType
from typing import Any, NoReturn

from mazegui.core.outcome import REACHED, Ending, Outcome
from mazegui.i18n import Message, sentences
from mazegui.process.system import native
from mazegui.process.watchdog import Deadline
from mazegui.programs.host import HostRecorder, Status
from mazegui.programs.python.console import Input, Output
from mazegui.programs.python.errors import OUT_OF_MEMORY, exit_ending
from mazegui.programs.python.exit_handlers import ExitHandlers
from mazegui.programs.python.inspector import Inspector, line_of, own_frames
from mazegui.programs.python.outline import Outline
from mazegui.programs.python.program import Patience
from mazegui.programs.python.seeding import seed_chance

_DEEPEST = 10_000  # calls; a recursive search needs one for each cell of its route
_SHALLOW = 200
_MOST_BYTES = 1 << 30
_MOST_FRAMES = 20
_EAGER_LINES = 100  # sent one by one, so that a hard crash does not take them with it


def new_module(name: str, filename: str, path: str | None) -> ModuleType:
    module = sys.modules[name] = ModuleType(name)
    sys.argv[:] = [filename]
    sys.dont_write_bytecode = True  # leave no `__pycache__` in the user's folder
    if path:
        module.__file__ = path
        # Last, so that a `random.py` beside the script, or the script itself, hides nothing.
        sys.path.append(os.path.dirname(path))  # noqa: PTH120 (pathlib would slow every start)
    return module


def allow_calls(depth: int) -> None:
    """Count from here, since the calls that led here differ between systems."""
    sys.setrecursionlimit(_SHALLOW)  # so that the room is soon measured
    sys.setrecursionlimit(_SHALLOW - _calls_left() + depth)


def _calls_left() -> int:
    try:
        return _calls_left() + 1
    except RecursionError:
        return 1


class Takeover:
    """`patience` is how many seconds the program may compute between two steps, and how many it may wait."""

    spare_bytes = 1 << 26  # for reporting that the rest has gone

    def __init__(
        self, recorder: HostRecorder, outline: Outline, module: dict[str, Any], patience: Patience
    ) -> None:
        self._recorder, self._patience = recorder, patience
        self._whiles = [node for node in outline.nodes if isinstance(node, ast.While)]
        self._busy_in: tuple[int, list[tuple[int, int]]] = -1, []  # since this step: frames and loop lines
        self._process, self._thread, self._real_exit = os.getpid(), threading.get_ident(), os._exit
        self.output = Output(self._print)
        self.lines_printed = 0
        self.slip: tuple[int, Message] | None = None  # the likely cause of any failure, with its line
        self.inspector = Inspector(recorder, recorder.inspection, outline.filename, module)
        self.input_hint: Message | None = None
        self.judge_exit: Callable[[Ending], Ending] = lambda ending: ending  # for `os._exit`
        seed_chance()
        native.contain_user_code()
        self.memory = native.MemoryLimit(_MOST_BYTES, self.spare_bytes)
        recorder.follow(outline.filename)
        recorder.halts_at_once = True
        recorder.status, recorder.out_of_memory = self._status, self._out_of_memory
        recorder.at_the_end = self._last_words
        recorder.on_return = ExitHandlers(recorder).call
        sys.stdout = sys.stderr = self.output
        sys.stdin = Input(self._refuse_input)
        sys.breakpointhook = self._refuse_breakpoint
        os._exit = self._exit
        recorder.take_charge_of_files()
        allow_calls(_DEEPEST)
        recorder.tick()

    def _print(self, line: str) -> None:
        self._recorder.output(line)
        self.lines_printed += 1
        if self.lines_printed <= _EAGER_LINES:
            self._recorder.flush()

    def _last_words(self, ending: Ending) -> Ending:
        self.output.end_line()
        self._keep_last_moment()
        if self.slip and ending.outcome is not Outcome.REACHED and not self.inspector.failed_in_python:
            line, cause = self.slip
            return ending._replace(message=sentences(cause, ending.message), line=line)
        return ending

    def _keep_last_moment(self) -> None:
        self.inspector.end(sys._current_frames()[self._thread])

    def failed(self, error: BaseException) -> None:
        self.memory.release_spare()
        self.inspector.note_failure(error)

    def _progress(self) -> int:
        return self._recorder.steps

    def _status(self) -> Status:
        if self.memory.exceeded():
            self._out_of_memory()
        steps, (computing, waiting) = self._progress(), self._patience
        computed = Message("Stopped: the script computed for {n:g} seconds without a step.", n=computing)
        waited = Message("Stopped: the script waited {n:g} seconds without a step.", n=waiting)
        deadlines = {
            "computing": Deadline(computing, Ending(Outcome.LIMIT, computed), steps, waiting=False),
            "waiting": Deadline(waiting, Ending(Outcome.LIMIT, waited), steps, computing=False),
        }
        return Status(deadlines, self._busy_line(steps), self._recorder.verdict is REACHED)

    def _busy_line(self, steps: int) -> int | None:
        """The innermost loop that it has been in at every tick since its last step, or else its line."""
        frames = list(islice(own_frames(self._recorder, sys._current_frames()[self._thread]), _MOST_FRAMES))
        lines = [(id(frame), line_of(frame)) for frame in reversed(frames)]
        loops = [
            (frame, loop.lineno)
            for frame, line in lines
            for loop in self._whiles
            if loop.lineno <= line <= (loop.end_lineno or 0)
        ]
        since, earlier = self._busy_in
        loops = [loop for loop in loops if loop in earlier] if since == steps and earlier else loops
        self._busy_in = steps, loops
        return (loops or lines)[-1][1] if lines else None

    def end(self, ending: Ending) -> NoReturn:
        """A robot on the goal has reached it, even if its script then idles or waits for a key."""
        self._recorder.halt(REACHED if self._recorder.verdict is REACHED else ending)

    def _line(self) -> int | None:
        own = self._recorder.program_frame(sys._current_frames()[self._thread])
        return line_of(own) if own else None

    def _out_of_memory(self) -> NoReturn:
        self.memory.release_spare()
        self.end(Ending(Outcome.ERROR, OUT_OF_MEMORY, self._line()))

    def _refuse_input(self) -> NoReturn:
        message = Message("A script cannot use input(): there is no keyboard to read.")
        message = sentences(message, self.input_hint) if self.input_hint else message
        self.end(Ending(Outcome.ERROR, message, self._line()))

    def _refuse_breakpoint(self, *args: object, **options: object) -> NoReturn:
        message = Message("A script cannot use breakpoint(). Click beside a line number instead.")
        self.end(Ending(Outcome.ERROR, message, self._line()))

    def _exit(self, status: int) -> NoReturn:
        if os.getpid() != self._process:
            self._real_exit(status)
        self.end(self.judge_exit(exit_ending(status, self._line())))
