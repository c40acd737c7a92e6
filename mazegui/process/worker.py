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
from typing import Any

import psutil

from mazegui import i18n
from mazegui.core.errors import MazeError
from mazegui.i18n import Message
from mazegui.process.child import FAILURE, RESULT, finish, receive, send
from mazegui.process.files import scratch
from mazegui.process.system import native, python

__all__ = ["Worker", "WorkerDied", "finish"]
EXIT_SECONDS = 10  # how long a process that was killed may take to go
_LOOKS_A_LISTING = 5  # listing descendants reads every process on the machine, so it is done less often
_BOOTSTRAP = (
    "import sys; sys.path[:] = sys.argv[2:]; del sys.argv[2:]; from mazegui.process.child import main; main()"
)


class WorkerDied(MazeError):
    status: int | None = None


def _import_path() -> list[str]:
    """This process's path, less the working folder, where a `random.py` could hide Python's own."""
    here = ""
    with suppress(OSError):  # the folder may have been deleted
        here = str(Path.cwd())
    package_root = str(Path(__file__).parents[2])
    others = [folder for folder in sys.path if folder not in ("", here)]
    # The child must find this copy of mazegui, even if another is installed.
    return others if package_root in others else [package_root, *others]


def _environment(scratch_folder: str) -> dict[str, str]:
    # A fixed hash seed makes the order of sets, and so every run, repeatable.
    variables = {**os.environ, "PYTHONHASHSEED": "0", "OPENBLAS_NUM_THREADS": "1"}
    variables[scratch.VARIABLE] = scratch_folder
    if sys.flags.ignore_environment:  # as in a download, where this would lead to another Python's library
        variables.pop("PYTHONHOME", None)
    return variables


class Worker:
    """Serves any number of calls, one at a time."""

    def __init__(self) -> None:
        self._group = native.Group()
        try:
            self.scratch = scratch.ScratchFolder()
            self._process = subprocess.Popen(
                [python(), "-c", _BOOTSTRAP, str(self._group.lifeline), *_import_path()],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=subprocess.DEVNULL,
                env=_environment(self.scratch.path),
                **self._group.options,
            )
        except OSError as error:
            self._group.end()
            raise MazeError(
                Message("A helper process cannot start: {cause}.", cause=error.strerror)
            ) from None
        self.pid, self.alive = self._process.pid, True
        self._group.adopt(self.pid)
        self._killing = threading.Lock()
        self._seconds: dict[psutil.Process, float] = {}  # of processor time, at the last look
        self._looks = 0

    def call(
        self, function: Callable[..., Any], *args: Any, progress: Callable[[Any], None] | None = None
    ) -> Any:
        """Return `function(*args)`. What it yields or reports meanwhile goes to `progress`."""
        requests, replies = self._process.stdin, self._process.stdout
        assert requests and replies
        with suppress(OSError, ValueError):  # if the child has gone, the read says so
            send(requests, (i18n.language(), function, args))
        while True:
            try:
                kind, content = receive(replies)
            except (EOFError, ValueError):
                died = WorkerDied(Message("A helper process ended suddenly. Memory may have run out."))
                died.status = self.close()
                raise died from None
            if kind == RESULT:
                return content
            if kind == FAILURE:
                raise content
            if progress:
                try:
                    progress(content)
                except BaseException:
                    self.close()  # or the rest of this call would answer the next
                    raise

    def _family(self) -> list[psutil.Process]:
        try:
            child = psutil.Process(self.pid)
            return [child, *child.children(recursive=True)]
        except psutil.Error:
            return []

    def activity(self) -> tuple[float, bool]:
        """The processor time of its busiest process since the last look, and whether all are asleep now."""
        if not self._looks % _LOOKS_A_LISTING:
            self._seconds = {each: self._seconds.get(each, 0.0) for each in self._family()}
        self._looks += 1
        busiest, asleep = 0.0, True
        for process, before in self._seconds.items():
            with suppress(psutil.Error):
                self._seconds[process] = now = native.processor_seconds(process)
                busiest = max(busiest, now - before)
                asleep &= native.is_asleep(process, now - before)
        return busiest, asleep

    def kill(self) -> None:
        """Any thread may call this. A call in progress then raises."""
        with self._killing:  # or `close` could end the child before its descendants are found
            if self.alive:
                self.alive = False
                # Some may have left the group. The child goes first, or it would report the others' deaths.
                for process in self._family():
                    with suppress(psutil.Error):
                        process.kill()
                self._group.end()

    def close(self) -> int | None:
        """Kill and release the child, and return its exit status. For the thread that calls."""
        self.kill()
        for pipe in (self._process.stdin, self._process.stdout):
            with suppress(OSError):
                assert pipe
                pipe.close()
        with suppress(subprocess.TimeoutExpired):
            self._process.wait(EXIT_SECONDS)
        self.scratch.remove()
        return self._process.returncode
