"""The child process in which a program drives a robot. It never imports numpy.

It reads one pickled job. It answers in `marshal` frames, which are plain data:
(BATCH, ...) any number of times, (ALIVE,) while it works, and last (END, ...).
"""

from __future__ import annotations

import marshal
import pickle
import sys
import threading
import time
from types import FrameType
from typing import IO, NoReturn

from mazegui.core.outcome import Ending
from mazegui.core.recorder import BATCH_STEPS, Recorder
from mazegui.core.steps import Batch
from mazegui.programs.child import end_own_group, read_frame, take_pipes, write_frame

BATCH, ALIVE, END = range(3)
_FLUSH_SECONDS = 0.05
_EAGER_STEPS = 256  # sent one by one, so that even a hard crash keeps a short run whole


class HostRecorder(Recorder):
    """Sends the run to the parent, also while the program is busy between steps."""

    def __init__(self, replies: IO[bytes], max_steps: int) -> None:
        super().__init__(self._send_batch, max_steps)
        self._replies = replies
        threading.Thread(target=self._keep_flushing, daemon=True).start()

    def _send(self, *message: object) -> None:
        with self._flushing:
            try:
                write_frame(self._replies, marshal.dumps(message))  # type: ignore[arg-type]
            except OSError:
                end_own_group()

    def _send_batch(self, batch: Batch) -> None:
        self._send(BATCH, *batch)

    def _keep_flushing(self) -> None:
        while True:
            time.sleep(_FLUSH_SECONDS)
            self.flush()
            self._send(ALIVE)

    def checkpoint(self, frame: FrameType | None) -> int:
        self.flush()
        return 1 if self.steps < _EAGER_STEPS else BATCH_STEPS

    def finish(self, ending: Ending) -> NoReturn:
        with self._flushing:
            self.flush()
            self._send(END, ending.outcome.value, ending.message.pack(), ending.line, ending.score)
            end_own_group()


def _die_with_parent(lifeline: IO[bytes]) -> None:
    """Elsewhere than on Linux, the next write to the parent fails, which has the same effect."""
    if sys.platform == "linux":
        import fcntl
        import os

        # When the pipe closes, the kernel ends the group with SIGIO, even if Python is stuck in C.
        fcntl.fcntl(lifeline, fcntl.F_SETOWN, -os.getpid())
        fcntl.fcntl(lifeline, fcntl.F_SETFL, fcntl.fcntl(lifeline, fcntl.F_GETFL) | os.O_ASYNC)


def main() -> None:
    requests, replies = take_pipes()
    board, program, max_steps = pickle.loads(read_frame(requests))
    _die_with_parent(requests)
    recorder = HostRecorder(replies, max_steps)
    recorder.finish(program.run(board, recorder))
