"""Puts into words how a process, or a call to one, went wrong."""

from signal import Signals

from mazegui.i18n import Message

_FIRST_OWN_NEGATIVE = 0xFFFF0000  # Windows shows a program's own `return -1` as 0xFFFFFFFF.
_FIRST_NTSTATUS = 0x80000000  # Windows' warnings and errors begin here, and are best known in hexadecimal.
# These are the NTSTATUS codes that a crash commonly gives.
_CRASHES = {
    0x80000003: Message("a breakpoint, with no debugger"),
    0xC0000005: Message("an access violation, as from a bad pointer or index"),
    0xC0000017: Message("no memory left"),
    0xC000001D: Message("an illegal instruction"),
    0xC000007B: Message("a DLL that is damaged, or for another processor"),
    0xC0000094: Message("a division by zero"),
    0xC00000FD: Message("a stack overflow, as from endless recursion"),
    0xC0000135: Message("a missing DLL"),
    0xC0000139: Message("a DLL of the wrong version"),
    0xC0000374: Message("a corrupted heap"),
    0xC0000409: Message("an abort, or a buffer overrun"),
    0xE06D7363: Message("an uncaught C++ exception"),
}


def describe_fault(error: Exception) -> Message:
    """For an exception that nothing expected. The last line of a child's traceback names its cause."""
    lines = str(error).strip().splitlines()
    return Message("The run failed: {cause}", cause=lines[-1] if lines else repr(error))


def describe_exit(status: int) -> Message:
    if status < 0:
        return Message("It was ended by the signal {signal}.", signal=_signal_name(-status))
    if status in _CRASHES:
        return Message("It crashed: {cause} ({code}).", cause=_CRASHES[status], code=f"0x{status:X}")
    if status >= _FIRST_OWN_NEGATIVE:
        status -= 1 << 32
    shown = f"0x{status:X}" if status >= _FIRST_NTSTATUS else status
    return Message("It exited with status {status}.", status=shown)


def _signal_name(number: int) -> str:
    try:
        return Signals(number).name
    except ValueError:
        return str(number)
