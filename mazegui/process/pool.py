"""Shares work out among as many worker processes as there are cores."""

from abc import ABC, abstractmethod
from collections import deque
from collections.abc import Callable, Generator, Sequence
from functools import partial
from typing import Generic, TypeVar

from mazegui.core.errors import MazeError
from mazegui.i18n import Message
from mazegui.process.calls import Call, ChildCalls
from mazegui.process.exits import describe_fault
from mazegui.process.system import cores

_Key = TypeVar("_Key")
_Result = TypeVar("_Result")


class Pool(ABC, Generic[_Key, _Result]):
    """Finds a result for each key. It starts at once, but `results` changes only inside `collect`.

    Each group of keys goes to one worker, in one call.
    """

    def __init__(self, groups: Sequence[Sequence[_Key]], jobs: int | None) -> None:
        self.results: dict[_Key, _Result] = {}
        self.total = sum(map(len, groups))
        self.cancelled = False
        self._calls = ChildCalls(most_workers=jobs or cores())
        self._calls.start([self._call_for(group) for group in groups])

    @abstractmethod
    def _job(self, keys: Sequence[_Key]) -> Callable[[], Generator[_Result, None, None]]:
        """The work for a child process, which yields the result for each key in turn."""

    @abstractmethod
    def _failure(self, problem: Message) -> _Result:
        """The result for a key whose work went wrong."""

    @property
    def running(self) -> bool:
        return len(self.results) < self.total and not self.cancelled

    def collect(self, block: bool = False) -> int:
        """Take in the results that have arrived, and return how many. With `block`, wait for one."""
        before = len(self.results)
        while block and self.running and len(self.results) == before:
            self._calls.deliver(wait_seconds=None)
        while self._calls.deliver():
            pass
        return len(self.results) - before

    def cancel(self) -> None:
        self.cancelled = True
        self._calls.cancel()

    def join(self) -> None:
        """Wait until no worker is left."""
        self._calls.join()

    def _call_for(self, keys: Sequence[_Key]) -> Call[_Result, None]:
        unanswered = deque(keys)

        def take(result: _Result) -> None:
            self.results[unanswered.popleft()] = result

        def fail(error: Exception) -> None:
            """Whatever went wrong costs one result. The rest of the group is tried again."""
            if unanswered:
                problem = error.message if isinstance(error, MazeError) else describe_fault(error)
                take(self._failure(problem))
            if unanswered:
                self._calls.start([self._call_for(list(unanswered))])

        return Call(partial(self._job, keys), done=lambda _nothing: None, failed=fail, progress=take)
