"""Shares work out among as many worker processes as there are cores."""

import queue
import threading
from abc import ABC, abstractmethod
from collections import deque
from collections.abc import Sequence
from typing import Any, Generic, TypeVar

from mazegui.core.errors import MazeError
from mazegui.i18n import Message
from mazegui.process.system import cores
from mazegui.process.worker import Worker

_Key = TypeVar("_Key")
_Result = TypeVar("_Result")


class Pool(ABC, Generic[_Key, _Result]):
    """It starts at once. Threads wait on the workers, but `results` changes only inside `collect`.

    Each group of keys goes to one worker, in one call.
    """

    def __init__(self, groups: Sequence[Sequence[_Key]], jobs: int | None) -> None:
        self.results: dict[_Key, _Result] = {}
        self.total = sum(map(len, groups))
        self.cancelled = False
        self._arrivals: queue.SimpleQueue[tuple[_Key, _Result]] = queue.SimpleQueue()
        self._workers: list[Worker] = []
        self._groups = iter(groups)  # Each thread takes the next.
        self._threads = [threading.Thread(target=self._work, daemon=True) for _ in groups[: jobs or cores()]]
        for thread in self._threads:
            thread.start()

    @abstractmethod
    def _job(self, keys: Sequence[_Key]) -> tuple[Any, ...]:
        """A function that yields the result for each key in turn, and then its arguments."""

    @abstractmethod
    def _failure(self, problem: Message) -> _Result:
        """The result for a key whose work went wrong."""

    @property
    def running(self) -> bool:
        return len(self.results) < self.total and not self.cancelled

    def collect(self, block: bool = False) -> list[_Key]:
        """Take in the results that have arrived."""
        keys: list[_Key] = []
        while (block and not keys and self.running) or not self._arrivals.empty():
            key, self.results[key] = self._arrivals.get()
            keys.append(key)
        return keys

    def cancel(self) -> None:
        self.cancelled = True  # This comes first, so that a worker which starts meanwhile is ended too.
        for worker in self._workers:
            worker.kill()

    def join(self) -> None:
        """Wait until no worker is left."""
        for thread in self._threads:
            thread.join()

    def _work(self) -> None:
        worker = None
        for group in self._groups:
            left = deque(group)
            while left and not self.cancelled:
                try:
                    worker = worker if worker and worker.alive else self._start_worker()
                    self._do(worker, left)
                except Exception as error:
                    # Whatever went wrong costs one result. The others are tried again.
                    problem = error.message if isinstance(error, MazeError) else _fault(error)
                    if left and not self.cancelled:
                        self._arrivals.put((left.popleft(), self._failure(problem)))
        if worker:
            worker.close()

    def _start_worker(self) -> Worker:
        self._workers.append(worker := Worker())
        if self.cancelled:
            worker.kill()
        return worker

    def _do(self, worker: Worker, left: deque[_Key]) -> None:
        def arrive(result: _Result) -> None:
            self._arrivals.put((left.popleft(), result))

        worker.call(*self._job(list(left)), progress=arrive)


def _fault(error: Exception) -> Message:
    return Message("The run failed: {cause}", cause=(str(error).strip().splitlines() or [repr(error)])[-1])
