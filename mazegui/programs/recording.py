"""A run that is being recorded in a child process, under the watchdog."""

import threading
import time
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path
from weakref import WeakKeyDictionary

from mazegui.core.outcome import Ending, Outcome
from mazegui.core.program import BringsMaze, OwnCode, Program, first_author
from mazegui.core.run import Run
from mazegui.core.storage.board import Board
from mazegui.core.trace.events import Batch
from mazegui.core.trace.recorder import Recorder
from mazegui.core.trace.replay import really_reached
from mazegui.i18n import Message, sentences
from mazegui.process.calls import Call, ChildCalls
from mazegui.process.exits import describe_exit, describe_fault
from mazegui.process.files.originals import Originals
from mazegui.process.files.scratch import ScratchFolder, make_private
from mazegui.process.forking.starting import start_worker
from mazegui.process.other_python import UnusablePython
from mazegui.process.watchdog import LOOK_SECONDS, Deadline, Watchdog
from mazegui.process.worker import EXIT_SECONDS, Worker, WorkerDied
from mazegui.programs.host import (
    STOP_FILE,
    Files,
    FilesClosed,
    InputFile,
    Sequel,
    SequelRecorder,
    Status,
    record_here,
    record_sequel_here,
)
from mazegui.programs.so_far import StepsSoFar

_Report = Batch | Status | FilesClosed | Sequel

_BACKLOG = 256  # With this many batches unread the child waits, so that it cannot fill this process's memory.
_STALE_SECONDS = 1.0  # A child that has been silent for this long may be at another line by now.
_CLOSING_SECONDS = 1.0  # A child has this long to write out its open files, before it is killed.
_NOT_STARTED = Deadline(60, Ending(Outcome.ERROR, Message("The program's process did not start.")))
_NO_BOARD = Board(b"\0", 1, 1, False, (0, 0), 0, ())
_FALSE_CLAIM = Ending(
    Outcome.ERROR, Message("It claims a goal, but its moves do not replay on the real maze.")
)
_NO_ROOM_FOR_STEPS = Message("Its steps could not be made. This computer's memory may have run out.")
# The process of a run imports most of these, whatever the user's program is.
_CHILDS_MODULES = (
    "ctypes",
    "dis",
    "shutil",
    "termios",
    "mazegui.process.files.commands",
    "mazegui.process.files.guard",
    "mazegui.programs.scripts.execution",
    "mazegui.programs.scripts.guarded",
    "mazegui.programs.watching.execution",
    "mazegui.programs.watching.opened_files",
    "mazegui.programs.watching.program",
)
# What each run that may be repeated found on the disk. The folder goes when the run is dropped.
_ORIGINALS: WeakKeyDictionary[Run, tuple[Originals, ScratchFolder]] = WeakKeyDictionary()


def _files_for(run: Run, guarded: bool, repeats: Run | None) -> Files:
    """Only a run that the debugger follows may be repeated, so only that keeps the original files."""
    if repeats is not None:
        if repeats not in _ORIGINALS:
            return Files(guarded=True)
        originals, folder = _ORIGINALS[repeats]
        _ORIGINALS[run] = originals, folder
        return Files(guarded=True, originals=originals)
    if guarded or not run.stretch.inspection.lines:
        return Files(guarded)
    folder = ScratchFolder()
    originals = Originals(folder.path, began=time.time())
    _ORIGINALS[run] = originals, folder
    return Files(originals=originals)


def _worker_for(program: Program) -> Worker:
    if program.shares_input:  # Only a child of this very process can.
        return Worker(shares_input=True, python=program.python)
    return start_worker(program.python, _CHILDS_MODULES)


def _ending_after(error: Exception) -> Ending:
    """Whatever goes wrong, the run ends with a reason."""
    if isinstance(error, UnusablePython):
        return Ending(Outcome.ERROR, error.message, started=False)
    if not isinstance(error, WorkerDied):
        return Ending(Outcome.ERROR, describe_fault(error))
    message = Message("The program's process ended suddenly.")
    if error.status is not None:
        message = sentences(message, describe_exit(error.status))
    return Ending(Outcome.ERROR, message)


class ChildRecording:
    """A thread watches the child's time. `run` changes only inside `poll`, in the caller's thread.

    A watched program makes no steps itself, but leaves a `Sequel`. That is recorded once the child has gone:
    here if it is small or the caller `may_block`, and otherwise in a second child. If the run is `attended`,
    its steps so far are also made whenever it waits for the person.
    """

    def __init__(
        self,
        run: Run,
        max_steps: int,
        max_seconds: float | None,
        guarded: bool,
        repeats: Run | None,
        may_block: bool,
        attended: bool,
    ) -> None:
        self._run = run
        self._max_steps = max_steps
        self._max_seconds = max_seconds
        self._may_block = may_block
        self._attended = attended and isinstance(run.program, BringsMaze)
        self._so_far = StepsSoFar(run, max_steps)
        self._gathering = run  # The sequel's steps go here: to a draft, if the run has steps so far on show.
        self._program_has_ended = False
        self._board = _NO_BOARD
        self._sequel: Sequel | None = None
        self._sequel_calls = ChildCalls(backlog=_BACKLOG)
        self._lasting_folder = ScratchFolder()
        self._status = Status({"start": _NOT_STARTED})
        self._status_time = time.monotonic()
        self._overdue: Ending | None = None  # the ending that the watchdog or the caller chose
        self._closed = threading.Event()
        self._worker = _worker_for(run.program)
        files = _files_for(run, guarded, repeats)
        prepare = partial(self._prepare, files)
        call: Call[_Report, Ending] = Call(
            prepare, self._child_ended, self._child_failed, self._add, self._intercept
        )
        self._calls = ChildCalls(backlog=_BACKLOG)
        self._current_calls = self._calls  # These are the ones that `poll` listens to.
        self._calls.start([call], self._worker)
        threading.Thread(target=self._watch, daemon=True).start()

    def _prepare(self, files: Files) -> Callable[[], Ending]:
        run = self._run
        if not isinstance(run.program, BringsMaze):
            self._board = run.maze.board()
        inspection = run.stretch.inspection
        folder = self._lasting_folder.path
        return partial(
            record_here, self._board, run.program, self._max_steps, inspection, files, folder, self._attended
        )

    def _intercept(self, report: _Report) -> bool:
        """Act at once on all but the batches, whether or not anybody is polling."""
        if isinstance(report, FilesClosed):
            self._worker.kill()
        elif isinstance(report, Status):
            self._status = report
            self._status_time = time.monotonic()
        elif isinstance(report, Sequel):
            self._sequel = report
        return not isinstance(report, Batch)

    def _add(self, report: _Report) -> None:
        assert isinstance(report, Batch)
        self._run.add(report)
        if self._attended:
            self._so_far.keep(report)

    def _gather(self, report: _Report) -> None:
        assert isinstance(report, Batch)
        self._gathering.add(report)

    def _child_failed(self, error: Exception) -> None:
        if isinstance(error, WorkerDied) and self._overdue:
            self._child_ended(self._overdue)
        else:
            self._child_ended(_ending_after(error))

    def _child_ended(self, ending: Ending) -> None:
        self._program_has_ended = True
        self._so_far.close()
        sequel = self._sequel
        if sequel is None:
            self._finish(ending)
            return
        if self._so_far.shown:
            self._gathering = self._so_far.new_draft()
        if not (self._may_block or sequel.is_small()):
            self._start_second_child(sequel, ending)
            return
        try:
            ending = sequel.run(self._board, SequelRecorder(self._gather, self._max_steps), ending)
        except Exception as error:
            self._sequel_failed(error)
        else:
            self._finish(ending)

    def _start_second_child(self, sequel: Sequel, ending: Ending) -> None:
        work = partial(record_sequel_here, sequel, self._board, self._max_steps, ending)
        call: Call[_Report, Ending] = Call(lambda: work, self._finish, self._sequel_failed, self._gather)
        self._current_calls = self._sequel_calls
        self._sequel_calls.start([call])

    def _sequel_failed(self, error: Exception) -> None:
        """What the program wrote is kept all the same."""
        run = self._gathering
        if self._sequel and not (run.output or run.error_output):
            recorder = Recorder(run.add, self._max_steps)
            with suppress(OSError):
                self._sequel.record_only_output(recorder)
            recorder.flush()
        message = _NO_ROOM_FOR_STEPS if isinstance(error, MemoryError | WorkerDied) else describe_fault(error)
        self._finish(Ending(Outcome.ERROR, message))

    def _finish(self, ending: Ending) -> None:
        if self._gathering is not self._run:
            self._so_far.adopt(self._gathering)
        # A script shares a process with its robot, so its word is not enough.
        is_script = isinstance(first_author(self._run.program), OwnCode)
        if is_script and ending.outcome is Outcome.REACHED and not really_reached(self._run):
            ending = _FALSE_CLAIM
        self._run.finish(ending)
        if self._sequel:
            self.close(wait=self._may_block)

    def _watch(self) -> None:
        watchdog = Watchdog(self._worker.activity)
        while not self._closed.wait(LOOK_SECONDS) and self._worker.alive:
            status = self._status
            ending = watchdog.look(self._deadlines(status))
            if ending:
                is_fresh = time.monotonic() - self._status_time < _STALE_SECONDS
                self._overdue = status.settle(ending.at(status.line if is_fresh else None))
                self._end_child()  # What it has sent is still delivered, and then this ending is given.
                return

    def _deadlines(self, status: Status) -> dict[str, Deadline]:
        if self._calls.backlog_is_full:
            return {}  # The child is waiting for this process, which is not its fault.
        deadlines = dict(status.deadlines)
        if self._max_seconds is not None and status.timed:
            message = Message("Stopped at the time limit of {seconds:g} s.", seconds=self._max_seconds)
            ending = Ending(Outcome.LIMIT, message, out_of_time=True)
            deadlines["whole run"] = Deadline(self._max_seconds, ending)
        return deadlines

    def _end_child(self) -> None:
        """It does not wait. A child that may have files open first gets a moment to write them out."""
        if not (self._worker.alive and self._status.writes_files):
            self._worker.kill()
            return
        with suppress(OSError):
            make_private(self._worker.scratch.path)
            Path(self._worker.scratch.path, STOP_FILE).touch()
        threading.Thread(target=self._kill_soon, daemon=False).start()  # Quitting waits for it.

    def _kill_soon(self) -> None:
        self._calls.join(_CLOSING_SECONDS)
        self._worker.kill()

    def poll(self, seconds: float, block: bool) -> None:
        deadline = time.monotonic() + seconds
        while self._run.ending is None:
            seconds_left = deadline - time.monotonic()
            if seconds_left <= 0 or not self._current_calls.deliver(seconds_left if block else 0):
                break
        self._show_steps_so_far(deadline)

    @property
    def _program_is_going(self) -> bool:
        return not (self._program_has_ended or self._overdue or self._closed.is_set())

    def _show_steps_so_far(self, deadline: float) -> None:
        status = self._status
        if not (self._sequel and status.pause and self._program_is_going):
            return
        self._so_far.catch_up(self._sequel, status.pause, is_urgent=status.prompt is not None)
        while self._so_far.deliver() and time.monotonic() < deadline:
            pass

    @property
    def awaits_person(self) -> bool:
        return self._program_is_going and self._status.awaits_person

    @property
    def prompt(self) -> str | None:
        return self._status.prompt if self._program_is_going else None

    @property
    def building(self) -> bool:
        return self._program_is_going and self._status.building

    def give_input(self, text: str) -> None:
        if self._program_is_going:
            InputFile(self._lasting_folder.path).add(text)

    def stop_for_sequel(self, ending: Ending) -> bool:
        """If the steps so far have yet to be recorded, end only the program, and return True."""
        if self._sequel is None or (self._run.steps and not self._so_far.shown):
            return False
        self._overdue = self._overdue or ending
        self._end_child()
        return True

    def close(self, wait: bool) -> None:
        self._closed.set()
        self._calls.abandon()
        self._end_child()
        self._sequel_calls.cancel()
        self._so_far.close()
        if wait:
            self._clear_away()
        else:
            threading.Thread(target=self._clear_away, daemon=True).start()

    def _clear_away(self) -> None:
        self._calls.join(EXIT_SECONDS)
        self._sequel_calls.join(EXIT_SECONDS)
        self._so_far.join(EXIT_SECONDS)
        self._lasting_folder.remove()
