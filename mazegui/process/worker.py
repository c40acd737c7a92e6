"""Calls a function in a child process, which can be measured, and ended at once with all that it started.

A busy thread would stretch the window's frames; a process does not.
"""

import os
import subprocess
import sys
import threading
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import IO, Protocol, TypeVar, cast

import psutil

from mazegui import i18n
from mazegui.core.errors import MazeError
from mazegui.i18n import Message
from mazegui.process import other_python
from mazegui.process.child import FAILURE, RESULT, Work, receive, send
from mazegui.process.family import family_of
from mazegui.process.files import scratch
from mazegui.process.system import native
from mazegui.process.system import python as our_python

_Report = TypeVar("_Report")
_Result = TypeVar("_Result")

EXIT_SECONDS = 10  # how long a process that was killed may take to go
# Listing a child's descendants may read every process on the machine, so only every so many looks do that.
_LOOKS_A_LISTING = 5
_GREETING_SECONDS = 20  # Another Python has this long to say that it is one, even from a slow network drive.
_BOOTSTRAP = (
    "import sys; sys.path[:] = sys.argv[2:]; del sys.argv[2:]; from mazegui.process.child import main; main()"
)


class WorkerDied(MazeError):
    status: int | None = None


class Process(Protocol):
    """What a worker needs of `subprocess.Popen`."""

    pid: int
    stdin: IO[bytes] | None
    stdout: IO[bytes] | None
    returncode: int | None

    def wait(self, timeout: float) -> object: ...


def import_path() -> list[str]:
    """This process's path, less the working folder, where a `random.py` could hide Python's own."""
    here = ""
    with suppress(OSError):  # The folder may have been deleted.
        here = str(Path.cwd())
    package_root = str(Path(__file__).parents[2])
    others = [folder for folder in sys.path if folder not in ("", here)]
    # The child must find this copy of mazegui, even if another is installed.
    return others if package_root in others else [package_root, *others]


def environment(python: str | None, scratch_folder: str) -> dict[str, str]:
    # A fixed hash seed makes the order of sets, and so every run, repeatable.
    variables = {**os.environ, "PYTHONHASHSEED": "0", "OPENBLAS_NUM_THREADS": "1"}
    variables[scratch.VARIABLE] = scratch_folder
    if sys.flags.ignore_environment:
        # A download runs so. There, this variable would lead the child to another Python's library.
        variables.pop("PYTHONHOME", None)
    return other_python.environment(python, variables) if python else variables


class Worker:
    """Serves any number of calls, one at a time."""

    def __init__(self, shares_input: bool = False, python: str | None = None) -> None:
        """If it `shares_input`, the child can read this process's standard input, as far as it wants to.

        That goes in the place of its standard error, the one spare descriptor that every system passes on.

        Another `python` can do only work that needs none of our libraries. If it cannot be used,
        `UnusablePython` is raised here or by the first call.
        """
        self._group = native.Group()
        self._unproven_python = python  # It has yet to say that it is a Python that we can use.
        try:
            self.scratch = scratch.ScratchFolder()
            self._process = self._start(python, 0 if shares_input else subprocess.DEVNULL)
        except OSError as error:
            self._group.end()
            if python:
                raise other_python.cannot_start(python, error) from None
            raise MazeError(
                Message("A helper process cannot start: {cause}.", cause=error.strerror)
            ) from None
        self.pid = self._process.pid
        self.alive = True
        self._group.adopt(self.pid)
        self._killing = threading.Lock()
        self._seconds: dict[psutil.Process, float] = {}  # of processor time, at the last look
        self._looks = 0

    def _start(self, python: str | None, spare_descriptor: int) -> Process:
        if python:
            command = other_python.command(python, self._group.lifeline)
        else:
            command = [our_python(), "-c", _BOOTSTRAP, str(self._group.lifeline), *import_path()]
        return subprocess.Popen(
            command,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=spare_descriptor,
            env=environment(python, self.scratch.path),
            **self._group.options,
        )

    def call(
        self, work: Work[_Report, _Result], progress: Callable[[_Report], object] | None = None
    ) -> _Result:
        """Return the result of `work`. What it yields or reports meanwhile goes to `progress`."""
        assert self._process.stdin
        if self._unproven_python:
            self._await_greeting(self._unproven_python)
        with suppress(OSError, ValueError):  # If the child has gone, the next read says so.
            send(self._process.stdin, (i18n.language(), work))
        while True:
            kind, content = self._next_reply()
            if kind == RESULT:
                return cast("_Result", content)
            if kind == FAILURE:
                raise cast("Exception", content)
            if progress:
                try:
                    progress(cast("_Report", content))
                except BaseException:
                    self.close()  # Otherwise the rest of this call would answer the next.
                    raise

    def _await_greeting(self, python: str) -> None:
        assert self._process.stdout
        self._unproven_python = None
        timer = threading.Timer(_GREETING_SECONDS, self.kill)
        timer.daemon = True
        timer.start()
        try:
            other_python.await_greeting(python, self._process.stdout)
        except other_python.UnusablePython:
            self.close()
            raise
        finally:
            timer.cancel()

    def _next_reply(self) -> tuple[int, object]:
        assert self._process.stdout
        try:
            return cast("tuple[int, object]", receive(self._process.stdout))
        except (EOFError, ValueError):
            died = WorkerDied(Message("A helper process ended suddenly. Memory may have run out."))
            died.status = self.close()
            raise died from None

    def activity(self) -> tuple[float, bool]:
        """The processor time of its busiest process since the last look, and whether all are asleep now."""
        if self._looks % _LOOKS_A_LISTING == 0:
            self._seconds = {each: self._seconds.get(each, 0.0) for each in family_of(self.pid)}
        self._looks += 1
        busiest = 0.0
        asleep = True
        for process, before in self._seconds.items():
            with suppress(psutil.Error):
                times = process.cpu_times()
                now = times.user + times.system
                self._seconds[process] = now
                busiest = max(busiest, now - before)
                asleep &= native.is_asleep(process, now - before)
        return busiest, asleep

    def kill(self) -> None:
        """Any thread may call this. A call in progress then raises."""
        with self._killing:  # Otherwise `close` could end the child before its descendants are found.
            if self.alive:
                self.alive = False
                # Some may have left the group. The child goes first, or it would report the others' deaths.
                for process in family_of(self.pid):
                    with suppress(psutil.Error):
                        process.kill()
                self._group.end()

    def close(self) -> int | None:
        """Kill and release the child, and return its exit status. Only the calling thread does this."""
        self.kill()
        for pipe in (self._process.stdin, self._process.stdout):
            with suppress(OSError):
                assert pipe
                pipe.close()
        with suppress(subprocess.TimeoutExpired):
            self._process.wait(EXIT_SECONDS)
        self.scratch.remove()
        return self._process.returncode
