"""A run that is being recorded in a child process, under the watchdog."""

import queue
import threading
import time
from contextlib import suppress
from pathlib import Path
from weakref import WeakKeyDictionary

from mazegui.core.outcome import Ending, Outcome
from mazegui.core.program import BringsMaze, OwnCode, first_author
from mazegui.core.run import Run
from mazegui.core.storage.board import Board
from mazegui.core.trace.events import Batch
from mazegui.core.trace.replay import really_reached
from mazegui.i18n import Message, sentences
from mazegui.process.exits import describe_exit
from mazegui.process.files.originals import Originals
from mazegui.process.files.scratch import ScratchFolder, make_private
from mazegui.process.watchdog import LOOK_SECONDS, Deadline, Watchdog
from mazegui.process.worker import EXIT_SECONDS, Worker, WorkerDied
from mazegui.programs.host import STOP_FILE, Files, FilesClosed, Status, record_here

_BACKLOG = 256  # batches; past this the child waits for us
_STALE_SECONDS = 1.0  # a child that has been silent this long may be at another line by now
_CLOSING_SECONDS = 1.0  # that a child may take to write out its open files, before it is killed
_NOT_STARTED = Deadline(60, Ending(Outcome.ERROR, Message("The program's process did not start.")))
_NO_BOARD = Board(b"\0", 1, 1, False, (0, 0), 0, ())
_FALSE_CLAIM = Ending(
    Outcome.ERROR, Message("It claims a goal, but its moves do not replay on the real maze.")
)
# What each run that may be repeated found on the disk. The folder goes when the run is dropped.
_ORIGINALS: WeakKeyDictionary[Run, tuple[Originals, ScratchFolder]] = WeakKeyDictionary()


def _files_for(run: Run, guarded: bool, repeats: Run | None) -> Files:
    if repeats is not None:
        if repeats not in _ORIGINALS:
            return Files(guarded=True)
        _ORIGINALS[run] = _ORIGINALS[repeats]
        return Files(guarded=True, originals=_ORIGINALS[run][0])
    if guarded or not run.stretch.inspection.lines:
        return Files(guarded)
    folder = ScratchFolder()
    originals = Originals(folder.path, began=time.time())
    _ORIGINALS[run] = originals, folder
    return Files(originals=originals)


class ChildRecording:
    """One thread reads the pipe and one watches the time. `run` changes only in the caller's thread."""

    def __init__(
        self, run: Run, max_steps: int, max_seconds: float | None, guarded: bool, repeats: Run | None
    ) -> None:
        self._run, self._max_seconds = run, max_seconds
        self._arrivals: queue.Queue[Batch | Ending] = queue.Queue(_BACKLOG)
        self._status, self._heard = Status({"start": _NOT_STARTED}), time.monotonic()
        self._overdue: Ending | None = None
        self._closed = threading.Event()
        self._worker = Worker()
        self._files = _files_for(run, guarded, repeats)
        self._reader = threading.Thread(target=self._read, args=[max_steps], daemon=True)
        self._reader.start()
        threading.Thread(target=self._watch, daemon=True).start()

    def _read(self, max_steps: int) -> None:
        try:
            job = self._board(), self._run.program, max_steps, self._run.stretch.inspection, self._files
            ending = self._worker.call(record_here, *job, progress=self._arrive)
        except WorkerDied as died:
            message = Message("The program's process ended suddenly.")
            if died.status is not None:
                message = sentences(message, describe_exit(died.status))
            ending = self._overdue or Ending(Outcome.ERROR, message)
        except Exception as error:  # whatever goes wrong, the run must end with a reason
            cause = (str(error).strip().splitlines() or [repr(error)])[-1]
            ending = Ending(Outcome.ERROR, Message("The run failed: {cause}", cause=cause))
        self._worker.close()
        self._arrive(ending)

    def _board(self) -> Board:
        return _NO_BOARD if isinstance(self._run.program, BringsMaze) else self._run.maze.board()

    def _arrive(self, report: Batch | Status | FilesClosed | Ending) -> None:
        if isinstance(report, FilesClosed):
            self._worker.kill()
            return
        if isinstance(report, Status):
            self._status, self._heard = report, time.monotonic()
            return
        while not self._closed.is_set():
            with suppress(queue.Full):
                return self._arrivals.put(report, timeout=LOOK_SECONDS)

    def _watch(self) -> None:
        watchdog = Watchdog(self._worker.activity)
        while not self._closed.wait(LOOK_SECONDS) and self._worker.alive:
            status = self._status
            deadlines = dict(status.deadlines)
            if (most := self._max_seconds) is not None and status.timed:
                message = Message("Stopped at the time limit of {seconds:g} s.", seconds=most)
                deadlines["whole run"] = Deadline(most, Ending(Outcome.LIMIT, message, out_of_time=True))
            # While the backlog is full, the child is waiting for us.
            if ending := watchdog.look({} if self._arrivals.full() else deadlines):
                fresh = time.monotonic() - self._heard < _STALE_SECONDS
                self._overdue = status.settle(ending._replace(line=status.line if fresh else None))
                self._end_child()  # the reader hands on what was sent, and then this ending
                return

    def _end_child(self) -> None:
        """It does not wait. A child that may have files open first gets a moment to write them out."""
        if not (self._worker.alive and self._status.writes_files):
            self._worker.kill()
            return
        with suppress(OSError):
            make_private(self._worker.scratch.path)
            Path(self._worker.scratch.path, STOP_FILE).touch()
        threading.Thread(target=self._kill_soon, daemon=False).start()  # so that quitting waits for it

    def _kill_soon(self) -> None:
        self._reader.join(_CLOSING_SECONDS)
        self._worker.kill()

    def poll(self, seconds: float, block: bool) -> None:
        deadline = time.monotonic() + seconds
        with suppress(queue.Empty):
            while self._run.ending is None and (left := deadline - time.monotonic()) > 0:
                if isinstance(arrival := self._arrivals.get(block, left), Batch):
                    self._run.add(arrival)
                    continue
                # A script shares a process with its robot, so its word is not enough.
                doubtful = arrival.outcome is Outcome.REACHED and isinstance(
                    first_author(self._run.program), OwnCode
                )
                self._run.finish(_FALSE_CLAIM if doubtful and not really_reached(self._run) else arrival)

    def close(self, wait: bool) -> None:
        self._closed.set()
        self._end_child()
        if wait:
            self._reader.join(EXIT_SECONDS)
