"""Records a program in a child process, and streams its events to the parent. It never imports numpy.

Steps are sent at each tick, so a crash of Python itself can lose those since the last one.
"""

from __future__ import annotations

import math
import os
import sys
import threading
from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping
from contextlib import suppress
from pathlib import Path
from time import sleep
from types import FrameType
from typing import TYPE_CHECKING, NamedTuple, NoReturn

from mazegui.core.code_lines import CodeLine
from mazegui.core.outcome import REACHED, Ending, Halt, Outcome
from mazegui.core.program import Program
from mazegui.core.storage.board import Board
from mazegui.core.trace.moments import Inspection
from mazegui.core.trace.recorder import BATCH_STEPS, Recorder
from mazegui.i18n import Message, sentences
from mazegui.process.child import Parent
from mazegui.process.files.left_open import OpenFiles
from mazegui.process.files.originals import Keeper, Originals
from mazegui.process.files.scratch import make_private, own_folder
from mazegui.process.system import native

if TYPE_CHECKING:
    from mazegui.process.watchdog import Deadline

_TICK_SECONDS = 0.05  # Steps and a status are sent this often, which is twice for each look of the watchdog.
# So many steps are sent one by one, so that a program that soon crashes or hangs in C still shows them.
_EAGER_STEPS = 32
_FRAMES_TO_FINISH = 100  # Ending a run needs this much room on a stack that may be nearly full.
STOP_FILE = "stop"  # The parent makes this in the scratch folder, to ask for open files to be written out.
END_OF_INPUT = "\x04"  # As Ctrl+D does in a terminal, this ends a program's input if it comes last.
READ_A_LOST_FILE = Ending(Outcome.ERROR, Message("It reads a file that has changed since its first run."))


class Files(NamedTuple):
    """What a run may do to files. A guarded run starts from the `originals`, and any other fills them."""

    guarded: bool = False
    originals: Originals | None = None


class FilesClosed:
    """The child's answer to `STOP_FILE`. It can now be killed with no loss."""


class InputFile:
    """A watched program's standard input. The parent adds to it what a person types."""

    def __init__(self, lasting_folder: str) -> None:
        self.path = Path(lasting_folder, "input")
        self._end_sign = Path(lasting_folder, "input-has-ended")

    def add(self, text: str) -> None:
        with self.path.open("ab") as file:
            file.write(text.removesuffix(END_OF_INPUT).encode(errors="replace"))
        if text.endswith(END_OF_INPUT):
            self._end_sign.touch()

    @property
    def has_ended(self) -> bool:
        return os.access(self._end_sign, os.F_OK)


class Pause(NamedTuple):
    """A point at which a program waited for a person."""

    clock: int
    line: CodeLine | None


class SequelRecorder(Recorder):
    steps_held_back = 0  # These are kept for later, and do not count among the `steps_left`.

    @property
    def steps_left(self) -> int:
        return super().steps_left - self.steps_held_back


class Sequel(ABC):
    """Makes a run's steps from what its program left in the lasting folder, once its process has gone.

    The child sends it before the program begins, so it is there however the program ends.
    """

    @abstractmethod
    def is_small(self) -> bool:
        """Whether recording it takes no longer than about a frame of the window."""

    @abstractmethod
    def record(self, board: Board, recorder: SequelRecorder, ending: Ending) -> Ending:
        """Given how the program ended, this returns how the run ends, or raises that as `Halt`."""

    @abstractmethod
    def record_until(self, pause: Pause, recorder: SequelRecorder) -> None:
        """Record the steps so far of a program that is still going, and give no verdict."""

    @abstractmethod
    def record_only_output(self, recorder: Recorder) -> None:
        """This is for a run whose steps could not be made."""

    def run(self, board: Board, recorder: SequelRecorder, ending: Ending) -> Ending:
        """Record, and hand on all that was recorded, however it ends."""
        try:
            return self.record(board, recorder, ending)
        except Halt as halt:
            return halt.ending
        finally:
            recorder.flush()


class Status(NamedTuple):
    """What the parent needs in order to end the run by itself. The child sends one at every tick."""

    deadlines: dict[str, Deadline]
    line: CodeLine | None = None  # where the program is busy
    reached: bool = False
    score: float | None = None
    timed: bool = True  # whether this moment counts towards the time limit of the run
    after_best: tuple[int, float] | None = None  # the step and the score as a bot's best attempt ended
    writes_files: bool = False  # whether it should be asked to close its files before it is killed
    awaits_person: bool = False
    prompt: str | None = None  # what it has asked, if it waits for a line of input
    pause: Pause | None = None  # how far its steps can be shown
    building: bool = False  # whether a compiler is at work on it

    def settle(self, ending: Ending) -> Ending:
        """However a run ends, a goal that it has reached still counts, and so does its score."""
        ending = ending._replace(score=self.score)
        if self.after_best and ending.outcome in (Outcome.LOOPING, Outcome.LIMIT):
            step, score = self.after_best
            message = Message("The score is as it stood at step {step:,}, after its best run.", step=step)
            ending = ending._replace(message=sentences(ending.message, message), score=score)
        if self.reached and ending.outcome is not Outcome.REACHED:
            message = sentences(REACHED.message, ending.message)
            ending = ending._replace(outcome=Outcome.REACHED, message=message, started=True).at(None)
        return ending


def _unchanged(ending: Ending) -> Ending:
    return ending


class HostRecorder(Recorder):
    """A thread sends what is recorded, also while the program is busy between steps."""

    def __init__(
        self, max_steps: int, inspection: Inspection, files: Files, lasting_folder: str, attended: bool
    ) -> None:
        super().__init__(Parent.current.report, max_steps)
        self.inspection = inspection
        self.files = files
        self.attended = attended  # A person is there to answer the program.
        self.lasting_folder = lasting_folder  # This scratch folder outlives the process, for a `Sequel`.
        self._writing_process: int | None = None  # It is set if a user's Python program may write real files.
        self._stop_file = Path(own_folder(), STOP_FILE)
        self.status: Callable[[], Status] = lambda: Status({})
        self.halts_at_once = False  # for a program that might swallow `Halt`
        # It is called at the first step, and returns the steps until its next call, or 0 for never.
        self.at_a_step: Callable[[FrameType | None], int] | None = None
        # This is called if the program ends of its own accord.
        self.on_return: Callable[[], None] = lambda: None
        # This is called however the run ends, and may change the ending.
        self.at_the_end: Callable[[Ending], Ending] = _unchanged
        # This is called if the parent stops the run, and has time to ask first.
        self.when_stopped: Callable[[], None] = lambda: None
        self.out_of_memory: Callable[[], None] = lambda: None
        native.after_fork(self._renew_lock)
        threading.Thread(target=self._keep_ticking, daemon=True).start()

    def _renew_lock(self) -> None:
        """A fork copies no other thread, so a lock that a tick held would never be released."""
        self._flushing = threading.RLock()

    def _keep_ticking(self) -> None:
        while True:
            try:
                sleep(_TICK_SECONDS)
                if self._writes_files and os.access(self._stop_file, os.F_OK):
                    self._close_files_and_wait()
                self.tick()
            except MemoryError:
                self.out_of_memory()

    def leave_sequel(self, sequel: Sequel) -> None:
        """It takes the place of any that was left before."""
        Parent.current.report(sequel)

    def guard_files(self, replaced: Mapping[str, bytes]) -> None:
        """Make this a guarded run, which finds these bytes in place of the files at these full paths."""
        if not replaced:
            self.files = self.files._replace(guarded=True)
            return
        originals = Originals(os.path.join(own_folder(), "replaced"), began=math.inf)  # noqa: PTH118
        for path, content in replaced.items():
            copy = Path(originals.copy_of(path))
            make_private(str(copy.parent))
            copy.write_bytes(content)
        self.files = Files(guarded=True, originals=originals)

    def take_charge_of_files(self) -> None:
        """Call this just before a user's Python program runs in this process."""
        guarded, originals = self.files
        if guarded:
            # This is imported here, since it would slow the start of every run that is not guarded.
            from mazegui.process.files.guard import guard_python

            guard_python(originals, on_lost_file=self._give_up_repeating)
            return
        self._writing_process = os.getpid()
        if originals:
            Keeper(originals).start()

    def _give_up_repeating(self) -> NoReturn:
        self.at_the_end = _unchanged
        self.finish(READ_A_LOST_FILE)

    @property
    def _writes_files(self) -> bool:
        """False in a forked copy, which would write the same buffers a second time."""
        return self._writing_process == os.getpid()

    def _close_files_and_wait(self) -> None:
        with self._flushing:  # It is never released, so nothing that the program does next is reported.
            self.flush()
            OpenFiles().close()
            self.when_stopped()
            self.flush()
            Parent.current.report(FilesClosed())
            threading.Event().wait()

    def tick(self) -> None:
        with self._flushing:
            self.flush()
            Parent.current.report(self.status()._replace(writes_files=self._writes_files))

    def checkpoint(self, frame: FrameType | None) -> int:
        """Return the number of steps until the next checkpoint."""
        steps_to_next_call = self.at_a_step(frame) if self.at_a_step else 0
        if steps_to_next_call == 0:
            self.at_a_step = None
        # To send a batch at every step would be slow, so that is left to the ticks.
        if self.steps <= _EAGER_STEPS or steps_to_next_call != 1:
            self.flush()
        if self.steps < _EAGER_STEPS:
            return 1
        return min(steps_to_next_call or BATCH_STEPS, BATCH_STEPS)

    def halt(self, ending: Ending) -> NoReturn:
        if self.halts_at_once:
            sys.setrecursionlimit(sys.getrecursionlimit() + _FRAMES_TO_FINISH)
            self.finish(ending)
        super().halt(ending)

    def finish(self, ending: Ending) -> NoReturn:
        with self._flushing:
            at_the_end = self.at_the_end
            self.at_the_end = _unchanged  # It may itself halt the run, and must not then be called again.
            # The files are flushed first, as `at_the_end` may take long. It may also still use them.
            open_files = OpenFiles() if self._writes_files else None
            if open_files:
                open_files.flush()
            ending = at_the_end(ending)
            if open_files:
                open_files.close()
            self.flush()
            Parent.current.answer_and_end(ending)


def hosting(recorder: Recorder) -> HostRecorder:
    if not isinstance(recorder, HostRecorder):
        raise RuntimeError("this program runs only in a child process: use `mazegui.run`")
    return recorder


def record_here(
    board: Board,
    program: Program,
    max_steps: int,
    inspection: Inspection,
    files: Files,
    lasting_folder: str,
    attended: bool,
) -> NoReturn:
    recorder = HostRecorder(max_steps, inspection, files, lasting_folder, attended)
    ending = program.run(board, recorder)
    recorder.on_return()
    recorder.finish(ending)


def record_so_far(sequel: Sequel, recorder: SequelRecorder, pause: Pause) -> None:
    with suppress(Halt):  # A limit that is reached here is reported when the run ends.
        sequel.record_until(pause, recorder)
    recorder.flush()


def record_so_far_here(sequel: Sequel, max_steps: int, pause: Pause) -> None:
    record_so_far(sequel, SequelRecorder(Parent.current.report, max_steps), pause)


def record_sequel_here(sequel: Sequel, board: Board, max_steps: int, ending: Ending) -> Ending:
    return sequel.run(board, SequelRecorder(Parent.current.report, max_steps), ending)
