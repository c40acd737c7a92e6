"""Process trees, stacks and memory limits on Windows. `posix` has the same names."""

import ctypes
import os
import signal
import sys
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from ctypes import c_size_t, c_uint32, c_uint64, c_void_p
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from psutil import Process

assert sys.platform == "win32"  # so that mypy checks this file only there

_KERNEL = ctypes.WinDLL("kernel32")
# These return handles, which ctypes would otherwise cut to 32 bits.
_KERNEL.CreateJobObjectW.restype = c_void_p
_KERNEL.OpenProcess.restype = c_void_p
_KERNEL.ConvertThreadToFiber.restype = c_void_p
_KERNEL.CreateFiberEx.restype = c_void_p

_CREATE_NO_WINDOW = 0x08000000
_CREATE_SUSPENDED = 0x0004
_NO_ERROR_BOXES = 0x8003  # SEM_FAILCRITICALERRORS, SEM_NOGPFAULTERRORBOX and SEM_NOOPENFILEERRORBOX
_STACK_BYTES = 128 << 20  # twice that of `posix`, since a call takes about twice the room here
_THREAD_STACK_BYTES = 16 << 20  # likewise twice that of a thread on Linux
_NUDGE_MS = 50  # Other threads get a turn this often, which is once a tick of the recorder.
_IDLE_SECONDS = 0.01  # Windows counts processor time in ticks of 1/64 s, so this means none.
_SET_QUOTA_AND_TERMINATE = 0x0101
_EXTENDED_LIMIT_INFORMATION = 9
_THIS_PROCESS = c_void_p(-1)
_LIMIT_PROCESS_MEMORY = 0x0100
_KILL_ON_JOB_CLOSE = 0x2000


class _Limits(ctypes.Structure):
    """JOBOBJECT_EXTENDED_LIMIT_INFORMATION, with the fields that are not used here run together."""

    _fields_ = (
        ("times", c_uint64 * 2),
        ("flags", c_uint32),
        ("working_set_and_affinity", c_size_t * 4),
        ("priority_and_counters", c_uint64 * 7),
        ("process_memory", c_size_t),
        ("job_memory_and_peaks", c_size_t * 3),
    )


class _Job:
    def __init__(self, limits: _Limits) -> None:
        self._handle = c_void_p(_KERNEL.CreateJobObjectW(None, None))
        self._set(limits)

    def _set(self, limits: _Limits) -> None:
        size = ctypes.sizeof(limits)
        _KERNEL.SetInformationJobObject(self._handle, _EXTENDED_LIMIT_INFORMATION, ctypes.byref(limits), size)

    def adopt(self, pid: int) -> None:
        process = c_void_p(_KERNEL.OpenProcess(_SET_QUOTA_AND_TERMINATE, False, pid))
        _KERNEL.AssignProcessToJobObject(self._handle, process)
        _KERNEL.CloseHandle(process)


class Group(_Job):
    """A child and all that it starts. They end when the job's handle closes, also if this process dies."""

    lifeline = 0

    def __init__(self) -> None:
        super().__init__(_Limits(flags=_KILL_ON_JOB_CLOSE))
        # These are for `subprocess.Popen`.
        self.options: dict[str, Any] = {"creationflags": _CREATE_NO_WINDOW | _CREATE_SUSPENDED}

    def adopt(self, pid: int) -> None:
        """Put the child in the job, and only then let it run.

        A virtual environment's `python.exe` at once starts another process, which must be in the job too.
        """
        import psutil  # It is imported here, since it would slow every child's start.

        super().adopt(pid)
        with suppress(psutil.Error):  # It has gone, which its first call will say.
            psutil.Process(pid).resume()

    def end(self) -> None:
        _KERNEL.TerminateJobObject(self._handle, 1)
        _KERNEL.CloseHandle(self._handle)


def die_with_parent(lifeline: int) -> None:
    """There is nothing to do: when the parent dies, its job closes and ends this process."""


def end_own_group() -> None:
    """There is nothing to do: the parent ends the whole job."""


def after_fork(call: Callable[[], object]) -> None:
    """Windows never forks."""


def run_child(serve: Callable[[], object]) -> None:
    """Serve on a deeper stack: `python.exe` has 2 MB, which a memoised recursion fills in 2,000 calls.

    A fiber gives one to the main thread. Another thread would not do, since it could handle no signals.
    """
    _KERNEL.SetErrorMode(_NO_ERROR_BOXES)  # Otherwise a crash, also a bot's, would wait for a click.

    def on_the_fiber(_: object) -> None:
        try:
            serve()
        finally:
            _KERNEL.TerminateProcess(_THIS_PROCESS, 1)  # A fiber has nowhere to return to.

    start = ctypes.WINFUNCTYPE(None, c_void_p)(on_the_fiber)
    # From 3.14 on, Python notes where its stack lies, and guards that itself.
    if sys.version_info < (3, 14) and _KERNEL.ConvertThreadToFiber(None):
        fiber = _KERNEL.CreateFiberEx(c_size_t(0), c_size_t(_STACK_BYTES), 0, start, None)
        if fiber:
            _KERNEL.SwitchToFiber(c_void_p(fiber))
    serve()


def decode_output(line: bytes) -> str:
    """Some compilers' programs print UTF-8, and others' the system's code page."""
    if line.isascii():  # Both read it alike, and asking chardet takes about a millisecond a line.
        return line.decode()

    import chardet  # It is imported here, since it would slow every child's start.

    candidates = ("utf-8", f"cp{_KERNEL.GetACP()}")
    found = chardet.detect(line, include_encodings=candidates, no_match_encoding="utf-8", compat_names=False)
    # chardet names no encoding for a line with control characters, such as those that set a colour.
    return line.decode(found["encoding"] or "utf-8", errors="replace")


def is_asleep(process: "Process", seconds_used: float) -> bool:
    """Windows calls every process running, so go by the processor time since the last look."""
    return seconds_used < _IDLE_SECONDS


def contain_user_code() -> None:
    """Deepen the stacks of threads, and let other threads run during long sums."""
    threading.stack_size(_THREAD_STACK_BYTES)
    # Big numbers and pattern matches keep other threads out, except while a signal is handled.
    # No timer here sends signals, so one calls Python's function that simulates a signal.
    sleep = time.sleep  # The real one is kept, since a user's program may find another in its place.
    signal.signal(signal.SIGBREAK, lambda *_: sleep(0))
    nudge = ctypes.pythonapi.PyErr_SetInterruptEx
    timer = ctypes.byref(c_void_p())
    _KERNEL.CreateTimerQueueTimer(timer, None, nudge, c_void_p(signal.SIGBREAK), _NUDGE_MS, _NUDGE_MS, 0)


class MemoryLimit(_Job):
    """Limits this process to `most` bytes. The `spare` bytes are for reporting that it has run out."""

    def __init__(self, most: int, spare: int) -> None:
        super().__init__(_Limits(flags=_LIMIT_PROCESS_MEMORY, process_memory=most))
        self._with_spare = _Limits(flags=_LIMIT_PROCESS_MEMORY, process_memory=most + spare)
        self.adopt(os.getpid())

    def release_spare(self) -> None:
        self._set(self._with_spare)

    def exceeded(self) -> bool:
        """Windows enforces the limit itself, by refusing the memory."""
        return False
