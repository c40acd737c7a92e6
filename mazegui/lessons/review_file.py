"""Keeps each `Review` in mazegui's own folder, where no pupil is given it and no new download replaces it.

A class is known by its pupils. Its path says little: the next download is `Loops (1).zip`, and another
class's may take the place of `Loops.zip`.

Each class has one UTF-8 JSON file for each lesson, under `marks`. Beside `format` and `version`, it has:

    lesson                the lesson's title, for people to read
    places, names, works  the lists by which the class is recognised, as in `_Class`
    roster                a `name`, a `number` and further `ids` for each pupil
    assigned              the key of a row, for the key of each piece of work that the teacher assigned
    tasks                 the ids of the tasks to mark, or none for all of them
    remarks               each with its `pupil` and `task`, and the fields of a `Remark`
"""

import math
import os
import re
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from mazegui.core.errors import MazeError
from mazegui.formats import disk, home, native
from mazegui.i18n import Message
from mazegui.lessons import json_file
from mazegui.lessons.identity import digest, plain
from mazegui.lessons.json_file import JsonObject, optional_text, optional_texts, required, required_text
from mazegui.lessons.lesson import Lesson
from mazegui.lessons.pupils import Pupil
from mazegui.lessons.review import Remark, Review, answers_digest
from mazegui.lessons.roster import Entry

_FORMAT = "mazegui-review"
_VERSION = 1
_MOST_BYTES = 32 * 1024 * 1024  # This holds a page of comment on every task for hundreds of pupils.


def _mostly_shared(one: frozenset[str], other: frozenset[str]) -> bool:
    """Most of the shorter list is in the longer, as when late work has come in."""
    return len(one & other) > min(len(one), len(other)) / 2


class _Class(NamedTuple):
    """What a class is recognised by."""

    places: frozenset[str]  # These are the folders and zips from which it was marked.
    names: frozenset[str]  # The work came under these.
    works: frozenset[str]  # Each is a digest of one name, with all of that pupil's programs.

    def is_same(self, other: "_Class") -> bool:
        """One shared name may be a namesake, and every class has a "01" and a "02". Those need more proof."""
        if not _mostly_shared(self.names, other.names):
            return False
        real_names = {re.sub(r"\d", "", name) for name in self.names & other.names}
        has_same_place = bool(self.places & other.places)
        return len(real_names) > 1 or has_same_place or _mostly_shared(self.works, other.works)

    def joined(self, other: "_Class") -> "_Class":
        return _Class(self.places | other.places, self.names | other.names, self.works | other.works)


class _Stored(NamedTuple):
    known_by: _Class
    review: Review


def _work_digest(pupil: Pupil) -> str:
    programs = [answer for answers in pupil.answers.values() for answer in answers]
    return answers_digest([plain(pupil.name), *programs])


def _entry(document: JsonObject) -> Entry:
    ids = optional_texts(document, "ids") or ()
    return Entry(required_text(document, "name"), optional_text(document, "number"), ids)


def _objects(document: JsonObject, key: str) -> list[JsonObject]:
    listed = required(document, key, list, "[{…}, …]")
    if not all(isinstance(each, dict) for each in listed):
        raise native.wrong(key, "[{…}, …]")
    return listed


def _number(document: JsonObject, key: str) -> float:
    value = document.get(key)
    if isinstance(value, bool) or not isinstance(value, int | float) or not 0 <= value < math.inf:
        raise native.wrong(key, "1")
    return value


def _remark(document: JsonObject) -> Remark:
    return Remark(
        points=None if document.get("points") is None else _number(document, "points"),
        comment=optional_text(document, "comment"),
        answers=optional_text(document, "answers"),
        out_of=_number(document, "out_of"),
    )


def _parse(data: bytes) -> _Stored:
    document = json_file.from_bytes(data, _FORMAT, _VERSION, Message("These are not a teacher's marks."))
    assigned = required(document, "assigned", dict, '{"…": "…", …}')
    review = Review(
        roster=tuple(map(_entry, _objects(document, "roster"))),
        assigned={sender: required_text(assigned, sender) for sender in assigned},
        tasks=optional_texts(document, "tasks") or (),
        remarks={
            (required_text(each, "pupil"), optional_text(each, "task")): _remark(each)
            for each in _objects(document, "remarks")
        },
    )
    known_by = _Class(*(frozenset(optional_texts(document, key) or ()) for key in _Class._fields))
    return _Stored(known_by, review)


def _as_bytes(stored: _Stored, lesson_title: str) -> bytes:
    review = stored.review
    return json_file.to_bytes(
        {
            "format": _FORMAT,
            "version": _VERSION,
            "lesson": lesson_title,
            **{key: sorted(values) for key, values in stored.known_by._asdict().items()},
            "roster": [each._asdict() for each in review.roster],
            "assigned": dict(review.assigned),
            "tasks": list(review.tasks),
            "remarks": [
                {"pupil": pupil, "task": task, **remark._asdict()}
                for (pupil, task), remark in review.remarks.items()
            ],
        }
    )


def _load(path: Path) -> _Stored:
    try:
        return _parse(disk.read_bytes(path, _MOST_BYTES))
    except MazeError as error:
        raise MazeError(disk.about_file(path, error.message)) from None


class ReviewFile:
    """Set `review`, and `save` it. A change that cannot be written is still held."""

    def __init__(self, lesson: Lesson, place: disk.StrPath, senders: Sequence[Pupil]) -> None:
        """`senders` is the work as it came, with no roster."""
        self._folder = home.folder() / "marks" / digest(plain(lesson.identity).encode(errors="replace"))
        self._lesson_title = lesson.title
        self._class = _Class(
            places=frozenset([os.path.normcase(os.path.realpath(place))]),
            names=frozenset(plain(each.name) for each in senders),
            works=frozenset(_work_digest(each) for each in senders if each.answers),
        )
        self.problems: list[Message] = []  # Each names a file that cannot be read, and is left as it is.
        self._path = self._find()
        self.review = _load(self._path).review if self._path else Review()
        self._saved = self.review

    @property
    def unsaved(self) -> bool:
        return self.review != self._saved

    def _find(self) -> Path | None:
        """Of the files that may be this class's, it takes the one whose pupils differ least."""
        self.problems = []
        differences = {}
        for path in sorted(self._folder.glob("*.json")):
            try:
                stored = _load(path)
            except MazeError as error:
                problem = Message("Saved marks and comments were not read. {why}", why=error.message)
                self.problems.append(problem)
                continue
            if self._class.is_same(stored.known_by):
                differences[path] = len(stored.known_by.names ^ self._class.names)
        return min(differences, key=lambda path: differences[path], default=None)

    def save(self) -> None:
        """What another window has saved meanwhile is merged in."""
        if not self.unsaved:
            return
        self._path = self._path or self._find() or self._folder / f"{os.urandom(8).hex()}.json"
        stored = _Stored(self._class, self._saved)
        if os.path.lexists(self._path):
            stored = _load(self._path)
        review = stored.review.with_changes(self._saved, self.review)
        data = _as_bytes(_Stored(stored.known_by.joined(self._class), review), self._lesson_title)
        if len(data) > _MOST_BYTES:  # It could not be opened again.
            raise MazeError(Message("The file is too large: the limit is {most} MB.", most=_MOST_BYTES >> 20))
        with suppress(OSError):  # Writing names the cause.
            self._folder.mkdir(parents=True, exist_ok=True)
        disk.write_bytes(self._path, data)
        self.review = review
        self._saved = review
