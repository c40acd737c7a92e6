"""The programs that a pupil has for one task, and how two collections of them merge.

A program goes only when the pupil has written over that very program. Each attempt names those that it
was written over, as a version vector does, so no clock decides what is kept. Times only give the order.
"""

import os
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from datetime import datetime, timedelta, timezone

UNKNOWN_TIME = datetime(1970, 1, 1, tzinfo=timezone.utc)
_TICK = timedelta(milliseconds=1)


@dataclass(frozen=True)
class Attempt:
    source: str
    time: datetime = UNKNOWN_TIME
    passed: bool = False  # Check passed it. Marking does not take that on trust.
    demands: str = ""  # This is the digest of the mazes and rules that it was written for.
    branch: str = ""  # A branch is one window's unbroken series of edits. With none, it is kept for good.
    number: int = 1  # This is its place in the branch.
    replaces: Mapping[str, int] = field(default_factory=dict)  # It replaces each branch up to this number.


Attempts = tuple[Attempt, ...]  # The newest comes first.


def merged(*collections: Iterable[Attempt]) -> Attempts:
    """The attempts that nothing has replaced. Of two with the same time, the one given first is the newer."""
    distinct: dict[object, Attempt] = {}
    replaced: dict[str, int] = {}
    for collection in collections:
        for each in collection:
            identity = (each.branch, each.number, each.passed, each.demands, each.source)
            distinct.setdefault(identity, each)
            for branch, number in each.replaces.items():
                replaced[branch] = max(number, replaced.get(branch, 0))
    kept = [each for each in distinct.values() if each.number > replaced.get(each.branch, 0)]
    return tuple(sorted(kept, key=lambda each: each.time, reverse=True))


def latest(attempts: Attempts) -> Attempt | None:
    """The program that was last in the editor."""
    return next((each for each in attempts if not each.passed), None)


def last_pass(attempts: Attempts, demands: str) -> Attempt | None:
    """A pass of the task as it stands comes before a pass of another revision of it."""
    passes = [each for each in attempts if each.passed]
    current = [each for each in passes if each.demands == demands]
    if current:
        return current[0]
    return passes[0] if passes else None


def now() -> datetime:
    """The time in whole milliseconds, which is all that a file keeps."""
    time = datetime.now(timezone.utc)
    return time.replace(microsecond=time.microsecond // 1000 * 1000)


class AttemptWriter:
    """Makes one window's attempts. It extends a branch only at its end, so that no branch ever forks."""

    def __init__(self) -> None:
        self._ends: dict[str, int] = {}

    def write(
        self, source: str, passed: bool, demands: str, over: Attempt | None, known: Attempts
    ) -> Attempt:
        """The attempt is newer than all that are `known`, even if this computer's clock is behind.

        It replaces `over`, unless that was written for another revision of the task.
        """
        replaces: dict[str, int] = {}
        branch = os.urandom(6).hex()
        if over and over.branch and over.demands == demands:
            replaces = {**over.replaces, over.branch: over.number}
            if self._ends.get(over.branch) == over.number:
                branch = over.branch
        number = self._ends.get(branch, 0) + 1
        self._ends[branch] = number
        newest = known[0].time if known else UNKNOWN_TIME
        time = max(now(), newest + _TICK)
        return Attempt(source, time, passed, demands, branch, number, replaces)
