"""A running command, whether bot or build: its output, its log and its exit."""

import time
from collections.abc import Iterator
from contextlib import suppress

from mazegui.core.outcome import Halt
from mazegui.core.trace.recorder import Recorder
from mazegui.i18n import Message, sentences
from mazegui.process.exits import describe_exit
from mazegui.process.pipes import Pipes
from mazegui.process.system import native

_TICK_SECONDS = 0.05  # An exit is noticed within this time, which nobody perceives.
_LONGEST_LOG_LINE = 1 << 16  # Output with no newline is cut into lines here, or it would never be shown.
_LONGEST_QUOTE = 120  # So many characters fit in a message.
_LAST_READS = 16  # Only so many reads follow an exit, since a process left behind could write for ever.


def quote(line: bytes) -> str:
    """Part of a line, with what cannot be seen spelt out."""
    text = native.decode_output(line)
    shown = "".join(char if char.isprintable() else ascii(char)[1:-1] for char in text[:_LONGEST_QUOTE])
    return shown + "…" if len(text) > _LONGEST_QUOTE else shown


class LogStream:
    """Turns what a process prints into lines of the log."""

    def __init__(self, recorder: Recorder) -> None:
        self.last_line = b""
        self._recorder = recorder
        self._rest = b""

    def add(self, data: bytes) -> None:
        *lines, self._rest = (self._rest + data).split(b"\n")
        for line in lines:
            self._print(line)
        if len(self._rest) > _LONGEST_LOG_LINE:
            self.finish_line()

    def finish_line(self) -> None:
        rest = self._rest
        if rest:
            self._rest = b""
            self._print(rest)

    def _print(self, line: bytes) -> None:
        self.last_line = line.strip() or self.last_line
        self._recorder.output(native.decode_output(line.replace(b"\r", b"")))


class Command:
    def __init__(self, pipes: Pipes, recorder: Recorder) -> None:
        self.pipes = pipes
        self.log = LogStream(recorder)

    def output(self) -> Iterator[bytes]:
        """The standard output, until the process exits. Its standard error goes to the log.

        An empty piece comes at each tick, whether or not the process says anything.
        """
        pipes = self.pipes
        looked = time.monotonic()
        while True:
            output, log = pipes.receive(_TICK_SECONDS)
            if log:
                self.log.add(log)
            if output:
                yield output
            now = time.monotonic()
            if now - looked >= _TICK_SECONDS or pipes.output_closed:
                if pipes.process.poll() is not None:
                    break
                looked = now
                yield b""
        for _ in range(_LAST_READS):
            output, log = pipes.receive(_TICK_SECONDS)
            if not (output or log):
                break
            self.log.add(log)
            yield output
        self.log.finish_line()

    def failure(self) -> Message | None:
        """How it ended, unless that was a success."""
        status = self.pipes.process.returncode
        if status == 0:
            return None
        message = describe_exit(status)
        if self.log.last_line:
            return sentences(message, Message("It last printed “{line}”.", line=quote(self.log.last_line)))
        return message

    def close(self) -> None:
        self.pipes.close()
        with suppress(Halt):  # The run already has its ending.
            self.log.finish_line()
