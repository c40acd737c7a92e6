"""A started command and its three pipes. Nothing here waits for longer than it is told to."""

import os
import queue
import select
import subprocess
import sys
import threading
from abc import ABC, abstractmethod
from contextlib import suppress
from pathlib import Path
from typing import IO

from mazegui.core.outcome import Ending, Halt, Outcome
from mazegui.i18n import Message
from mazegui.process.finding import resolve

_CHUNK = 1 << 16  # bytes in one read, which is what a pipe holds on Linux
_QUEUED_CHUNKS = 4  # A reading thread stops at this many, so that a flood of output cannot fill the memory.
_MOST_UNSENT = 1 << 18  # With more bytes of answers unread, the bot must read before it is heard again.
_EXIT_SECONDS = 0.002  # Once the output has closed, an exit is due, and is looked for this often.
_KILL_SECONDS = 10  # A process that was killed may take this long to go.


class Pipes(ABC):
    def __init__(self, process: subprocess.Popen[bytes]) -> None:
        assert process.stdin and process.stdout and process.stderr
        self.process = process
        self.output_closed = False
        self._files = process.stdin, process.stdout, process.stderr

    @property
    @abstractmethod
    def clogged(self) -> bool:
        """Whether so many answers are unread that `receive` leaves the standard output alone."""

    @property
    def suspended(self) -> bool:
        """Whether a debugger or a signal holds the process still."""
        import psutil  # It is imported here, since it would slow every child's start.

        with suppress(psutil.Error):
            status = psutil.Process(self.process.pid).status()
            return status in (psutil.STATUS_STOPPED, psutil.STATUS_TRACING_STOP)
        return False

    @abstractmethod
    def receive(self, seconds: float) -> tuple[bytes, bytes]:
        """What has come on the standard output and the standard error. Both may be empty."""

    @abstractmethod
    def send(self, data: bytes) -> None:
        """Data for a closed input is dropped."""

    def close(self) -> None:
        """Whatever the command started ends later, with the group of this process."""
        self.process.kill()
        with suppress(subprocess.TimeoutExpired):
            self.process.wait(_KILL_SECONDS)


class ThreadedPipes(Pipes):
    """For Windows, where pipes cannot be polled: each has a thread, which also closes it.

    So a line of the log may appear a step away from where it was printed.
    """

    def __init__(self, process: subprocess.Popen[bytes]) -> None:
        super().__init__(process)
        self._outputs: queue.Queue[bytes] = queue.Queue(_QUEUED_CHUNKS)
        self._logs: queue.Queue[bytes] = queue.Queue(_QUEUED_CHUNKS)
        self._answers: queue.SimpleQueue[bytes] = queue.SimpleQueue()
        self._news = threading.Event()  # It is set when `receive` may have something to return.
        self._queued_bytes = 0
        self._written_bytes = 0
        self._closed = False
        answers, output, log = self._files
        threading.Thread(target=self._keep_reading, args=(output, self._outputs), daemon=True).start()
        threading.Thread(target=self._keep_reading, args=(log, self._logs), daemon=True).start()
        threading.Thread(target=self._keep_writing, args=(answers,), daemon=True).start()

    @property
    def clogged(self) -> bool:
        return self._queued_bytes - self._written_bytes > _MOST_UNSENT

    def _keep_reading(self, pipe: IO[bytes], chunks: queue.Queue[bytes]) -> None:
        with suppress(OSError), pipe:
            while not self._closed:
                chunk = pipe.read(_CHUNK)
                if not chunk:
                    return
                chunks.put(chunk)
                self._news.set()

    def _keep_writing(self, pipe: IO[bytes]) -> None:
        for data in iter(self._answers.get, b""):  # `close` sends the empty answer that ends this.
            with suppress(OSError):
                sent = 0
                while sent < len(data):
                    sent += pipe.write(data[sent:])
            was_clogged = self.clogged
            self._written_bytes += len(data)
            if was_clogged:
                self._news.set()
        pipe.close()

    def receive(self, seconds: float) -> tuple[bytes, bytes]:
        self._news.clear()
        if self._logs.empty() and not self._has_output:
            self._news.wait(seconds)
        output = self._outputs.get() if self._has_output else b""
        log = b"" if self._logs.empty() else self._logs.get()
        return output, log

    @property
    def _has_output(self) -> bool:
        return not self._outputs.empty() and not self.clogged

    def send(self, data: bytes) -> None:
        self._queued_bytes += len(data)
        self._answers.put(data)

    def close(self) -> None:
        super().close()
        self._closed = True
        self._answers.put(b"")
        for chunks in (self._outputs, self._logs):
            while not chunks.empty():  # Its reader may be waiting for room.
                chunks.get()


NATIVE: type[Pipes] = ThreadedPipes

if sys.platform != "win32":

    class PolledPipes(Pipes):
        """One thread serves all three, so a log line is always seen before the request that follows it."""

        def __init__(self, process: subprocess.Popen[bytes]) -> None:
            super().__init__(process)
            self._input, self._output, self._log = (file.fileno() for file in self._files)
            os.set_blocking(self._input, False)
            self._unsent = b""
            self._log_closed = False
            self._watch()

        @property
        def clogged(self) -> bool:
            return len(self._unsent) > _MOST_UNSENT

        def _watch(self) -> None:
            """Choose the pipes that are worth waiting for."""
            self._poll = select.poll()
            if not (self.output_closed or self.clogged):
                self._poll.register(self._output, select.POLLIN)
            if not self._log_closed:
                self._poll.register(self._log, select.POLLIN)
            if self._unsent:
                self._poll.register(self._input, select.POLLOUT)

        def receive(self, seconds: float) -> tuple[bytes, bytes]:
            output = b""
            log = b""
            if self.output_closed:
                seconds = _EXIT_SECONDS
            for pipe, _events in self._poll.poll(1000 * seconds):
                if pipe == self._output:
                    output = os.read(pipe, _CHUNK)
                    if not output:
                        self.output_closed = True
                        self._watch()
                elif pipe == self._input:
                    self.send(b"")  # There is room for more of what is unsent.
                else:
                    log = os.read(pipe, _CHUNK)
                    if not log:
                        self._log_closed = True
                        self._watch()
            return output, log

        def send(self, data: bytes) -> None:
            data = self._unsent + data
            try:
                sent = os.write(self._input, data)
            except BlockingIOError:
                sent = 0
            except OSError:  # The input is closed, so the data is dropped.
                sent = len(data)
            if self._unsent or sent < len(data):
                self._unsent = data[sent:]
                self._watch()

        def close(self) -> None:
            super().close()
            for file in self._files:
                file.close()

    NATIVE = PolledPipes


def _guarded(words: list[str], place: Path) -> tuple[list[str], Path]:
    # This is imported here, since it would slow the start of every bot that is not guarded.
    from mazegui.process.files.commands import guard_command

    words, folder = guard_command(words, str(place))
    return words, Path(folder)


def start(words: list[str], folder: str, *, guarded: bool) -> Pipes:
    """The process stays in this one's group, so that ending the group ends it too.

    If it is `guarded`, it is kept from the real files.
    """
    place = Path(os.path.expanduser(folder))  # noqa: PTH111 (pathlib raises for an unknown user)
    try:
        if not place.is_dir():
            message = Message("The bot's folder does not exist: {folder}", folder=folder)
            raise Halt(Ending(Outcome.ERROR, message, started=False))
        command = resolve(words, place)
        if guarded:
            command, place = _guarded(command, place)
        process = subprocess.Popen(
            command,
            bufsize=0,
            cwd=place,
            env=os.environ | {"PYTHONIOENCODING": "utf-8"},  # A code page lacks most characters.
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
        )
    except FileNotFoundError:
        message = Message("Cannot start “{program}”: no such program was found.", program=words[0])
    except (OSError, ValueError) as error:
        reason = getattr(error, "strerror", None) or str(error)
        message = Message("Cannot start “{program}”: {reason}.", program=words[0], reason=reason)
    else:
        return NATIVE(process)
    raise Halt(Ending(Outcome.ERROR, message, started=False))
