"""Process trees and memory limits on Linux and macOS. `windows` has the same names.

A process that detaches into a session of its own has left the group, so it survives if the program that
started it, or mazegui itself, crashes.
"""

import fcntl
import os
import resource
import signal
import sys
import time
from collections.abc import Callable
from contextlib import suppress
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from psutil import Process

assert sys.platform != "win32"  # so that mypy checks this file only there

_PR_SET_CHILD_SUBREAPER = 36
# Unlike the address space, this limit leaves out libraries and what threads merely reserve.
_MEMORY = resource.RLIMIT_DATA
# This is for 100,000 calls that pass through C, as a memoised function's do. Python 3.12 and later have a
# lower limit of their own for such calls.
_STACK_BYTES = 64 << 20
_NUDGE_SECONDS = 0.05  # Other threads get a turn this often, which is once a tick of the recorder.


class Group:
    """A child that leads its own process group, and holds one end of a pipe that is never written to."""

    def __init__(self) -> None:
        self.lifeline, self._own_end = os.pipe()
        # These are for `subprocess.Popen`.
        self.options: dict[str, Any] = {"start_new_session": True, "pass_fds": [self.lifeline]}
        self._leader = 0

    def adopt(self, pid: int) -> None:
        self._leader = pid

    def end(self) -> None:
        if self._leader:
            with suppress(ProcessLookupError, PermissionError):
                os.killpg(self._leader, signal.SIGKILL)
        os.close(self.lifeline)
        os.close(self._own_end)


def die_with_parent(lifeline: int) -> None:
    """When the pipe closes, Linux ends the group with SIGIO, even if Python is stuck in C.

    macOS ignores that signal. There, the child ends when it next writes to its parent.
    """
    os.set_inheritable(lifeline, False)
    fcntl.fcntl(lifeline, fcntl.F_SETOWN, -os.getpid())
    fcntl.fcntl(lifeline, fcntl.F_SETFL, os.O_ASYNC)


def end_own_group() -> None:
    os.killpg(os.getpid(), signal.SIGKILL)


def after_fork(call: Callable[[], object]) -> None:
    os.register_at_fork(after_in_child=call)


def run_child(serve: Callable[[], object]) -> None:
    serve()


def decode_output(line: bytes) -> str:
    return line.decode(errors="replace")


def is_asleep(process: "Process", seconds_used: float) -> bool:
    """A process that only waits for its turn on a busy machine counts as running."""
    return process.status() != "running"


def contain_user_code() -> None:
    """Keep orphans where they can be found, deepen the stack, and let other threads run during long sums."""
    soft, hard = resource.getrlimit(resource.RLIMIT_STACK)
    if 0 <= soft < _STACK_BYTES:
        with suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_STACK, (_STACK_BYTES, hard))
    if sys.platform == "linux":
        with suppress(ImportError, OSError, AttributeError):
            import ctypes  # Only a user's program needs it, and it would slow every other child's start.

            ctypes.CDLL(None).prctl(_PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0)
    # Big numbers and pattern matches keep other threads out, except while a signal is handled.
    sleep = time.sleep  # The real one is kept, since a user's program may find another in its place.
    signal.signal(signal.SIGVTALRM, lambda *_: sleep(0))
    signal.setitimer(signal.ITIMER_VIRTUAL, _NUDGE_SECONDS, _NUDGE_SECONDS)


class MemoryLimit:
    """Limits this process to `most` bytes. The `spare` bytes are for reporting that it has run out."""

    def __init__(self, most: int, spare: int) -> None:
        self._most = most
        _soft, hard = resource.getrlimit(_MEMORY)
        self._with_spare = most + spare, hard  # It is made while there is still room for it.
        with suppress(ValueError, OSError):  # The limit is lower already.
            resource.setrlimit(_MEMORY, (most, hard))

    def release_spare(self) -> None:
        try:  # noqa: SIM105 (`suppress` needs memory)
            resource.setrlimit(_MEMORY, self._with_spare)
        except (ValueError, OSError):
            pass

    def exceeded(self) -> bool:
        """macOS does not enforce the limit, so there it has to be asked."""
        return sys.platform == "darwin" and resource.getrusage(resource.RUSAGE_SELF).ru_maxrss > self._most
