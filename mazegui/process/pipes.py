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

_CHUNK = 1 << 16
_MOST_UNSENT = 1 << 18  # bytes of answers; past this the bot must read before it is heard again
_EXIT_SECONDS = 0.002  # how often to look for an exit once the output has closed
_KILL_SECONDS = 10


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
        import psutil  # only now, since it would slow every start

        with suppress(psutil.Error):
            return psutil.Process(self.process.pid).status() in (
                psutil.STATUS_STOPPED,
                psutil.STATUS_TRACING_STOP,
            )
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
    """For Windows, where pipes cannot be polled: each has a thread, which also closes it."""

    def __init__(self, process: subprocess.Popen[bytes]) -> None:
        super().__init__(process)
        self._outputs: queue.Queue[bytes] = queue.Queue(4)
        self._logs: queue.Queue[bytes] = queue.Queue(4)
        self._answers: queue.SimpleQueue[bytes] = queue.SimpleQueue()
        self._news = threading.Event()
        self._queued = self._written = 0
        self._closed = False
        answers, output, log = self._files
        for job in ((output, self._outputs), (log, self._logs)):
            threading.Thread(target=self._keep_reading, args=job, daemon=True).start()
        threading.Thread(target=self._keep_writing, args=(answers,), daemon=True).start()

    @property
    def clogged(self) -> bool:
        return self._queued - self._written > _MOST_UNSENT

    def _keep_reading(self, pipe: IO[bytes], chunks: queue.Queue[bytes]) -> None:
        with suppress(OSError), pipe:
            while not self._closed and (chunk := pipe.read(_CHUNK)):
                chunks.put(chunk)
                self._news.set()

    def _keep_writing(self, pipe: IO[bytes]) -> None:
        while data := self._answers.get():
            with suppress(OSError):
                sent = 0
                while sent < len(data):
                    sent += pipe.write(data[sent:])
            was_clogged = self.clogged
            self._written += len(data)
            if was_clogged:
                self._news.set()
        pipe.close()

    def receive(self, seconds: float) -> tuple[bytes, bytes]:
        self._news.clear()
        if self._logs.empty() and (self._outputs.empty() or self.clogged):
            self._news.wait(seconds)
        output = b"" if self._outputs.empty() or self.clogged else self._outputs.get()
        return output, b"" if self._logs.empty() else self._logs.get()

    def send(self, data: bytes) -> None:
        self._queued += len(data)
        self._answers.put(data)

    def close(self) -> None:
        super().close()
        self._closed = True
        self._answers.put(b"")
        for chunks in (self._outputs, self._logs):
            while not chunks.empty():  # its reader may be waiting for room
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
            self._poll = select.poll()
            if not (self.output_closed or self.clogged):
                self._poll.register(self._output, select.POLLIN)
            if not self._log_closed:
                self._poll.register(self._log, select.POLLIN)
            if self._unsent:
                self._poll.register(self._input, select.POLLOUT)

        def receive(self, seconds: float) -> tuple[bytes, bytes]:
            output = log = b""
            for pipe, _ in self._poll.poll(1000 * (_EXIT_SECONDS if self.output_closed else seconds)):
                if pipe == self._output:
                    if not (output := os.read(pipe, _CHUNK)):
                        self.output_closed = True
                        self._watch()
                elif pipe == self._input:
                    self.send(b"")
                elif not (log := os.read(pipe, _CHUNK)):
                    self._log_closed = True
                    self._watch()
            return output, log

        def send(self, data: bytes) -> None:
            data = self._unsent + data
            try:
                sent = os.write(self._input, data)
            except BlockingIOError:
                sent = 0
            except OSError:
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
            env=os.environ | {"PYTHONIOENCODING": "utf-8"},  # a code page lacks most characters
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
