"""Calls that run in child processes while the caller goes on, and that the caller polls.

Threads wait on the workers, and queue what they hear. The handlers of a call run only inside
`ChildCalls.deliver`, in the caller's own thread, so the caller needs no locks.
"""

import queue
import threading
from collections import deque
from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from typing import Generic, TypeVar

from mazegui.process.child import Work
from mazegui.process.forking.starting import start_helper
from mazegui.process.worker import Worker

_Report = TypeVar("_Report")
_Result = TypeVar("_Result")
_Delivery = Callable[[], object]  # a handler, with its argument filled in

_ROOM_SECONDS = 0.1  # A thread that waits for room in the queue checks this often whether it is still wanted.


def _ignore(_value: object) -> None:
    pass


def _never(_report: object) -> bool:
    return False


@dataclass(frozen=True)
class Call(Generic[_Report, _Result]):
    """Work for a child process, and what to do with its result, its exception and its reports."""

    # This gives the work. It runs in the waiting thread, so it may be slow, as with a huge maze's board.
    prepare: Callable[[], Work[_Report, _Result]]
    done: Callable[[_Result], object]
    failed: Callable[[Exception], object]
    progress: Callable[[_Report], object] = _ignore
    # This sees each report at once, in the waiting thread. If it returns True, the report is not queued.
    intercept: Callable[[_Report], bool] = _never

    def make(self, worker: Worker, post: Callable[[_Delivery], None]) -> _Delivery:
        """Post each report as it comes, and return the delivery of the result."""

        def hear(report: _Report) -> None:
            if not self.intercept(report):
                post(partial(self.progress, report))

        return partial(self.done, worker.call(self.prepare(), hear))


@dataclass(frozen=True)
class _Errand:
    """A call whose types need not be known, so that calls of any kind can wait in one line."""

    make: Callable[[Worker, Callable[[_Delivery], None]], _Delivery]
    failed: Callable[[Exception], object]


class ChildCalls:
    """Makes calls in their order, on at most `most_workers` workers at a time.

    A worker serves one call after another, is replaced if it dies, and ends when no call is waiting.
    With a `backlog`, the children are held up while that many deliveries are queued.
    """

    def __init__(self, most_workers: int = 1, backlog: int = 0) -> None:
        self._most_workers = most_workers
        self._deliveries: queue.Queue[_Delivery] = queue.Queue(backlog)
        self._workers: list[Worker] = []
        self._threads: list[threading.Thread] = []
        self._abandoned = False
        self._lock = threading.Lock()  # It guards the next two.
        self._waiting: deque[_Errand] = deque()
        self._serving = 0  # how many threads will still look for a waiting call

    def start(self, calls: Iterable[Call[_Report, _Result]], worker: Worker | None = None) -> None:
        """A caller that needs to watch the process starts a `worker` itself, and hands it over here."""
        if worker:
            self._workers.append(worker)
        with self._lock:
            self._waiting.extend(_Errand(call.make, call.failed) for call in calls)
            new_threads = min(len(self._waiting), self._most_workers - self._serving)
            self._serving += new_threads
        for _ in range(new_threads):
            thread = threading.Thread(target=self._serve, args=[worker], daemon=True)
            self._threads.append(thread)
            thread.start()
            worker = None

    def deliver(self, wait_seconds: float | None = 0) -> bool:
        """Run the handler of the next thing that a child said. Return False if nothing came in time.

        With `None`, it waits for as long as that takes.
        """
        try:
            delivery = self._deliveries.get(timeout=wait_seconds)
        except queue.Empty:
            return False
        delivery()
        return True

    @property
    def backlog_is_full(self) -> bool:
        return self._deliveries.full()

    def abandon(self) -> None:
        """Begin no further call, and queue nothing more. What is queued can still be delivered."""
        self._abandoned = True

    def cancel(self) -> None:
        """Abandon the calls, and end their processes at once."""
        self.abandon()  # This comes first, so that a worker which starts meanwhile is ended too.
        for worker in self._workers:
            worker.kill()

    def join(self, seconds: float | None = None) -> None:
        """Wait until no worker is left, and for each no longer than `seconds`."""
        for thread in self._threads:
            thread.join(seconds)

    def _serve(self, worker: Worker | None) -> None:
        errand = self._take_next()
        last_delivery = None
        while errand:
            try:
                if worker is None or not worker.alive:
                    worker = self._start_worker()
                last_delivery = errand.make(worker, self._post)
            except Exception as error:
                last_delivery = partial(errand.failed, error)
            errand = self._take_next()
            if errand:
                self._post(last_delivery)
        # Whoever hears that the last call has ended can rely on its processes and scratch files being gone.
        if worker:
            worker.close()
        if last_delivery:
            self._post(last_delivery)

    def _take_next(self) -> _Errand | None:
        with self._lock:
            if self._waiting and not self._abandoned:
                return self._waiting.popleft()
            self._serving -= 1
            return None

    def _start_worker(self) -> Worker:
        worker = start_helper()
        self._workers.append(worker)
        if self._abandoned:
            worker.kill()
        return worker

    def _post(self, delivery: _Delivery) -> None:
        while not self._abandoned:
            with suppress(queue.Full):
                self._deliveries.put(delivery, timeout=_ROOM_SECONDS)
                return
