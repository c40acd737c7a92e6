"""Each pupil's work on a lesson, kept apart from the lesson file. Every write of it is a merge.

The file has the keys of a hand-in, less `saved`. In version 1, each task has its `answer`, the `passing`
program, and the `demands` that this passed, which are empty if none did.
"""

import os
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path

from mazegui.core.errors import MazeError
from mazegui.formats import disk
from mazegui.i18n import Message
from mazegui.lessons import attempts, course, hand_in, json_file
from mazegui.lessons.attempts import Attempt, Attempts
from mazegui.lessons.hand_in import HandIn
from mazegui.lessons.identity import demands_of, digest, for_another_lesson, is_for, plain
from mazegui.lessons.json_file import JsonObject, required, required_text
from mazegui.lessons.lesson import Lesson, Task

_FORMAT = "mazegui-progress"
_VERSION = 2
_MOST_BYTES = 2 * hand_in.MOST_BYTES  # Work that has grown too large to hand in can still be saved.


class TargetTakenError(MazeError):
    """The file to hand in to holds something that is not this pupil's work on this lesson."""


def _file_name(text: str) -> str:
    return digest(plain(text).encode(errors="replace"))


def _folder_of(root: Path, lesson: Lesson) -> Path:
    return root / _file_name(lesson.identity)


def _parse(data: bytes) -> HandIn:
    document = json_file.from_bytes(data, _FORMAT, _VERSION, Message("This is not a pupil's saved work."))
    return _from_version_1(document) if document["version"] == 1 else hand_in.from_object(document)


def _from_version_1(document: JsonObject) -> HandIn:
    tasks = required(document, "tasks", dict, "{…}")
    work: dict[str, Attempts] = {}
    for name in tasks:
        entry = required(tasks, name, dict, "{…}")
        answer = required_text(entry, "answer")
        passing = required_text(entry, "passing")
        demands = required_text(entry, "demands")
        work[name] = (Attempt(answer),)
        if demands:
            work[name] += (Attempt(passing, passed=True, demands=demands),)
    pupil = required_text(document, "pupil")
    return HandIn(pupil, lesson_title="", lesson_id="", work=work, task_id=required_text(document, "task"))


def _has_content(path: Path) -> bool:
    with suppress(OSError, ValueError):  # Writing names the cause.
        return path.is_file() and path.stat().st_size > 0
    return False


def _write_within(path: Path, data: bytes, most: int) -> None:
    """No file is written that would be too large to open."""
    if len(data) > most:
        raise MazeError(Message("The file is too large: the limit is {most} MB.", most=most >> 20))
    disk.write_bytes(path, data)


def pupils(root: Path, lesson: Lesson) -> list[str]:
    """The names of those who have begun this lesson."""
    names = []
    for path in _folder_of(root, lesson).glob("*.json"):
        with suppress(MazeError):
            names.append(_parse(disk.read_bytes(path, _MOST_BYTES)).pupil)
    return sorted(names, key=str.casefold)


class Progress:
    """One window's hold on a pupil's work. With no `root` folder, nothing is saved on this computer.

    A change that cannot be written is still held.
    """

    def __init__(self, lesson: Lesson, pupil: str = "", root: Path | None = None) -> None:
        self.pupil = " ".join(pupil.split())
        self.problem: Message | None = None  # It says why earlier work could not be read.
        self.task_id = ""  # This is the task in hand.
        self._lesson = lesson
        self._path = None if root is None else _folder_of(root, lesson) / f"{_file_name(pupil)}.json"
        self._digests: dict[str, str] = {}
        self._released_demands = course.released_demands(lesson)
        self._work: dict[str, Attempts] = {}  # Tasks that a revision dropped stay, since they may come back.
        self._saved: Mapping[str, Attempts] = {}
        self._in_editor: dict[str, Attempt] = {}  # The next edit is written over this, and over no other.
        self._writer = attempts.AttemptWriter()
        self.has_new_work = False  # It says whether this window has written or passed a program.
        try:
            stored = self._take_in_stored()
        except MazeError as error:
            self.problem = error.message
            return
        if stored:
            self.pupil = stored.pupil
            self.task_id = stored.task_id
            self._saved = dict(self._work)

    @property
    def unsaved(self) -> bool:
        return self._path is not None and self._work != self._saved

    def _demands(self, task: Task) -> str:
        if task.id not in self._digests:
            self._digests[task.id] = demands_of(task)
        return self._digests[task.id]

    def _attempts(self, task: Task) -> Attempts:
        return self._work.get(task.id, ())

    def answer(self, task: Task) -> str:
        latest = attempts.latest(self._attempts(task))
        return latest.source if latest else task.starter

    def last_pass(self, task: Task) -> Attempt | None:
        """The last program that passed, even if the task has been revised since."""
        return attempts.last_pass(self._attempts(task), self._demands(task))

    def is_current(self, task: Task, attempt: Attempt) -> bool:
        """Whether it was written for the task's present mazes and rules, or for the course as released."""
        return attempt.demands in (self._demands(task), self._released_demands.get(task.id))

    def passed(self, task: Task) -> bool:
        last = self.last_pass(task)
        return last is not None and self.is_current(task, last)

    def programs(self, task: Task) -> list[Attempt]:
        """Each different program that is kept, newest first. One that has passed appears as its pass."""

        def standing(attempt: Attempt) -> tuple[bool, bool]:
            return attempt.passed, attempt.passed and self.is_current(task, attempt)

        by_source: dict[str, Attempt] = {}
        for each in self._attempts(task):
            best = by_source.get(each.source)
            if best is None or standing(each) > standing(best):
                by_source[each.source] = each
        return [each for each in by_source.values() if each.source.strip()]

    def open_task(self, task: Task) -> str:
        """The program to put in the editor."""
        self.task_id = task.id
        self._in_editor[task.id] = attempts.latest(self._attempts(task)) or Attempt(task.starter)
        return self._in_editor[task.id].source

    def keep_answer(self, task: Task) -> None:
        """The program in the editor is about to give way to another. It stays among the task's programs."""
        self._in_editor[task.id] = Attempt(self._in_editor[task.id].source)

    def set_answer(self, task: Task, source: str) -> None:
        """The pupil has edited what `open_task` gave."""
        before = self._in_editor[task.id]
        if source != before.source:
            self._in_editor[task.id] = self._add(task, source, before, passed=False)

    def set_passed(self, task: Task, source: str) -> None:
        self._add(task, source, self.last_pass(task), passed=True)

    def _add(self, task: Task, source: str, over: Attempt | None, passed: bool) -> Attempt:
        with suppress(MazeError):  # Saving names the cause.
            self._take_in_stored()  # The attempt must be newer than another window's too.
        attempt = self._writer.write(source, passed, self._demands(task), over, self._attempts(task))
        self._work[task.id] = attempts.merged([attempt], self._attempts(task))
        self.has_new_work = True
        return attempt

    def take_in(self, other: HandIn) -> None:
        for name, theirs in other.work.items():
            self._work[name] = attempts.merged(self._work.get(name, ()), theirs)

    def as_hand_in(self) -> HandIn:
        return HandIn(self.pupil, self._lesson.title, self._lesson.identity, dict(self._work), self.task_id)

    def is_all_in(self, other: HandIn) -> bool:
        """Whether a hand-in already has all of this work."""
        for name, ours in self._work.items():
            theirs = other.work.get(name, ())
            if attempts.merged(theirs, ours) != theirs:
                return False
        return True

    def hand_in_to(self, path: Path) -> None:
        """The file's own work is merged in first. A file that holds anything else is left alone."""
        with suppress(MazeError):
            self._take_in_stored()
        if _has_content(path):
            self.take_in(self._own_work_in(path))
        _write_within(path, hand_in.write(self.as_hand_in()), hand_in.MOST_BYTES)

    def _own_work_in(self, path: Path) -> HandIn:
        try:
            there = hand_in.load(path)
        except MazeError as error:
            raise TargetTakenError(error.message) from None
        if plain(there.pupil) != plain(self.pupil):
            raise TargetTakenError(Message("It holds the work of {pupil}.", pupil=there.pupil))
        if not is_for(there, self._lesson):
            raise TargetTakenError(for_another_lesson(there))
        return there

    def save(self) -> None:
        if not self._path:
            return
        stored = self._take_in_stored()
        if stored != self.as_hand_in():
            with suppress(OSError):  # Writing names the cause.
                self._path.parent.mkdir(parents=True, exist_ok=True)
            document = {"format": _FORMAT, "version": _VERSION} | hand_in.as_object(self.as_hand_in())
            _write_within(self._path, json_file.to_bytes(document), _MOST_BYTES)
        self._saved = dict(self._work)

    def _take_in_stored(self) -> HandIn | None:
        """Merge in what any window has saved. Raises if there is a file that must not be written over."""
        if not (self._path and os.path.lexists(self._path)):
            return None
        try:
            data = disk.read_bytes(self._path, _MOST_BYTES)
        except MazeError as error:
            raise MazeError(disk.about_file(self._path, error.message)) from None
        try:
            stored = _parse(data)
        except MazeError as error:
            self._set_aside(self._path, error.message)
            return None
        self.take_in(stored)
        return stored

    def _set_aside(self, path: Path, damage: Message) -> None:
        """Rename a damaged file, so that the next save does not write over it."""
        try:
            kept = path.rename(path.with_suffix(f".{os.urandom(4).hex()}.damaged"))
        except OSError:
            raise MazeError(disk.about_file(path, damage)) from None
        self.problem = disk.about_file(kept, damage)
