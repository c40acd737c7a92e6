"""A class's work: a row for each pupil, the work that matches nobody, and what became of every file."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from mazegui.formats.disk import about_file
from mazegui.i18n import Message

Answer = str | Message  # It is a program, or the reason why its file cannot be read.


class Pupil(NamedTuple):
    name: str
    path: Path
    answers: Mapping[str, Sequence[Answer]]  # For each task, the latest comes first.
    problem: Message | None = None
    files: tuple[Path, ...] = ()  # These were read.
    number: str = ""  # It comes from the roster, or else from the download.
    key: str = ""  # No other row has it, and it stays the same when the class is downloaded again.
    is_absent: bool = False  # The pupil is on the roster, and no work is known to be theirs.
    candidates: tuple[str, ...] = ()  # Of work that matches nobody: the keys of the rows that it may be for.
    senders: tuple[str, ...] = ()  # These are the keys that this work has when it is read with no roster.

    @property
    def is_left_to_teacher(self) -> bool:
        """Nothing of this pupil's could be marked, so a total of 0 would say more than we know."""
        return self.problem is not None and not self.answers


class FoundFile(NamedTuple):
    name: str  # This is its path within the class's folder.
    marked: bool
    fate: Message

    @property
    def report(self) -> Message:
        return about_file(self.name, self.fate)


class ClassWork(NamedTuple):
    pupils: list[Pupil]
    files: list[FoundFile]
    unmatched: Sequence[Pupil] = ()  # This work has no row until the teacher says whose it is.
    assigned: Sequence[Pupil] = ()  # The teacher gave this work to a row. Here it is as it came.
