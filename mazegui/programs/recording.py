"""A run that is being recorded in a child process."""

from __future__ import annotations

import marshal
import pickle
import queue
import threading
import time
from typing import Any

from mazegui.core.limits import step_limit
from mazegui.core.maze import Maze
from mazegui.core.outcome import Ending, Outcome
from mazegui.core.program import Program
from mazegui.core.run import Run
from mazegui.core.steps import Batch
from mazegui.i18n import Message
from mazegui.programs import host
from mazegui.programs.child import Child

_BACKLOG = 256  # messages; past this the child waits for us
_WAIT_SECONDS = 0.05
_DIED = -1


class Recording:
    """A thread reads the pipe, but `run` changes only inside `poll`, in the caller's thread."""

    def __init__(self, maze: Maze, program: Program, max_steps: int | None = None) -> None:
        self.run = Run(maze, program)
        self._max_steps = step_limit(maze.rows * maze.cols, max_steps)
        self._messages: queue.Queue[tuple[Any, ...]] = queue.Queue(_BACKLOG)
        self._closed = False
        self._child = Child(host.__name__)
        self._reader = threading.Thread(target=self._read, daemon=True)
        self._reader.start()

    def _read(self) -> None:
        try:
            self._child.send(pickle.dumps((self.run.maze.board(), self.run.program, self._max_steps)))
            while not self._closed:
                self._post(marshal.loads(self._child.receive()))
        except (EOFError, ValueError, TypeError):
            pass
        finally:
            self._post((_DIED, self._child.close()))

    def _post(self, message: tuple[Any, ...]) -> None:
        while not self._closed:
            try:
                return self._messages.put(message, timeout=_WAIT_SECONDS)
            except queue.Full:
                continue

    def poll(self, seconds: float, *, block: bool = False) -> None:
        """Take in what has arrived, for about this long at most."""
        deadline = time.monotonic() + seconds
        while self.run.ending is None and (left := deadline - time.monotonic()) > 0:
            try:
                kind, *content = self._messages.get(block, left)
            except queue.Empty:
                break
            self._take(kind, content)

    def _take(self, kind: int, content: list[Any]) -> None:
        if kind == host.BATCH:
            self.run.add(Batch(*content))
        elif kind == host.END:
            outcome, message, line, score = content
            self.stop(Ending(Outcome(outcome), Message.unpack(message), line, score))
        elif kind == _DIED:
            message = Message(
                "The program's process ended suddenly, with status {status}.", status=content[0]
            )
            self.stop(Ending(Outcome.ERROR, message))

    def wait(self) -> Run:
        try:
            while self.run.ending is None:
                self.poll(_WAIT_SECONDS, block=True)
        finally:
            self.close()
            self._reader.join()
        return self.run

    def stop(self, ending: Ending) -> None:
        """End the run here, keeping the steps so far."""
        self.close()
        if self.run.ending is None:
            self.run.finish(ending)

    def close(self) -> None:
        self._closed = True
        self._child.kill()
