"""The parent's end of a template, and of the workers that are copied from it."""

import os
import socket
import sys
import threading
import time
from contextlib import ExitStack, suppress
from functools import partial
from typing import IO

from mazegui.core.errors import MazeError
from mazegui.process.forking import copying
from mazegui.process.worker import Process, Worker, WorkerDied, environment

assert sys.platform == "linux"  # so that mypy checks this file only there

_EXIT_LOOK_SECONDS = 0.001  # A small process that was killed goes within a few of these.


class Template(Worker):
    """Any thread may use it, once it is `loaded`. Its methods raise `WorkerDied` if its process has gone."""

    def __init__(self, python: str | None, modules: tuple[str, ...]) -> None:
        self._calling = threading.Lock()
        # Descriptors cannot go through a pipe, so the pipes of each copy are sent through this.
        self._socket, self._its_socket = socket.socketpair()
        with self._its_socket:
            super().__init__(python=python)
        self._python = python
        self._variables = environment(python, self.scratch.path)
        self.loaded = threading.Event()
        threading.Thread(target=self._load, args=[modules], daemon=True).start()

    def _load(self, modules: tuple[str, ...]) -> None:
        try:
            self.call(partial(copying.become_template, modules))
        except Exception:  # A new Python then does the work, and reports the cause if it meets it too.
            self.close()
        self.loaded.set()

    def _start(self, python: str | None, spare_descriptor: int) -> Process:
        return super()._start(python, self._its_socket.fileno())

    def fork(self, requests: int, replies: int, lifeline: int, scratch_folder: str) -> int:
        """Return the id of a new process that serves calls on these descriptors."""
        wanted = environment(self._python, scratch_folder)
        names = [*self._variables, *wanted]
        changed = {name: wanted.get(name) for name in names if wanted.get(name) != self._variables.get(name)}
        with self._calling, ExitStack() as opened:
            working_folder = os.open("/proc/self/cwd", os.O_PATH)  # It may be deleted, or not readable.
            opened.callback(os.close, working_folder)
            with suppress(OSError):  # If the template has gone, the call says so.
                socket.send_fds(self._socket, [b"\0"], [requests, replies, lifeline, working_folder])
            return self.call(partial(copying.fork, changed))

    def exit_status(self, pid: int, seconds: float) -> int | None:
        """Other copies can be made while this waits."""
        deadline = time.monotonic() + seconds
        status = None
        while status is None and time.monotonic() < deadline:
            time.sleep(_EXIT_LOOK_SECONDS)
            with self._calling:
                status = self.call(partial(copying.exit_status, pid))
        return status

    def close(self) -> int | None:
        self._socket.close()
        return super().close()


class _Copy:
    """Stands for the `subprocess.Popen` of a process that is the template's child, and not ours."""

    def __init__(self, template: Template, lifeline: int, scratch_folder: str) -> None:
        self._template = template
        self.returncode: int | None = None
        with ExitStack() as its_ends, ExitStack() as our_ends:
            its_requests, requests = os.pipe()
            its_ends.callback(os.close, its_requests)
            self.stdin: IO[bytes] | None = our_ends.enter_context(os.fdopen(requests, "wb"))
            replies, its_replies = os.pipe()
            its_ends.callback(os.close, its_replies)
            self.stdout: IO[bytes] | None = our_ends.enter_context(os.fdopen(replies, "rb"))
            self.pid = template.fork(its_requests, its_replies, lifeline, scratch_folder)
            our_ends.pop_all()  # They stay open, now that the copy exists.

    def wait(self, timeout: float) -> None:
        if self.returncode is None:
            with suppress(WorkerDied):
                self.returncode = self._template.exit_status(self.pid, timeout)


class ForkedWorker(Worker):
    def __init__(self, template: Template) -> None:
        self._template = template
        super().__init__()

    def _start(self, python: str | None, spare_descriptor: int) -> Process:
        try:
            return _Copy(self._template, self._group.lifeline, self.scratch.path)
        except MazeError:
            self._group.end()
            raise
