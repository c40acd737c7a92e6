"""The `.handin` file: all of one pupil's work on one lesson. It goes to the teacher, and home with them.

It is UTF-8 JSON. `as_object` gives its keys, and each program has the fields of an `Attempt`. Only `source`
is needed. A `time` is written as `2026-09-01T08:30:00.000+00:00`, or is null if it is not known.

Version 1 has `answers`, with one program for each task's id. It names its lesson only by the title in
`lesson`.
"""

from collections.abc import Mapping
from contextlib import suppress
from datetime import datetime, timezone
from pathlib import Path
from typing import NamedTuple

from mazegui.core.errors import MazeError
from mazegui.formats import disk, native
from mazegui.formats.decoding import with_lf
from mazegui.i18n import Message
from mazegui.lessons import attempts, json_file
from mazegui.lessons.attempts import UNKNOWN_TIME, Attempt, Attempts
from mazegui.lessons.json_file import (
    JsonObject,
    optional,
    optional_flag,
    optional_text,
    required,
    required_text,
)

FORMAT = "mazegui-hand-in"
VERSION = 2
SUFFIX = ".handin"
MOST_BYTES = 8 * 1024 * 1024  # This holds thousands of programs, and a class's files still fit in memory.
_LONGEST_NAME = 200  # No real name is longer, and a longer one would swamp the class list.
_LAST_YEAR = 9000  # Later times leave no room for the ones that must follow them.


class HandIn(NamedTuple):
    pupil: str
    lesson_title: str
    lesson_id: str  # Version 1 has none.
    work: Mapping[str, Attempts]  # by the id of the task
    task_id: str = ""  # This is the task in hand.


def is_hand_in(path: Path) -> bool:
    return json_file.is_of_kind(path, FORMAT, SUFFIX)


def write(hand_in: HandIn) -> bytes:
    document = {"format": FORMAT, "version": VERSION, "saved": _time_text(attempts.now())}
    return json_file.to_bytes(document | as_object(hand_in))


def load(path: disk.StrPath) -> HandIn:
    return parse(disk.read_bytes(path, MOST_BYTES))


def parse(data: bytes) -> HandIn:
    document = json_file.from_bytes(data, FORMAT, VERSION, Message("This is not a mazegui hand-in."))
    return _from_version_1(document) if document["version"] == 1 else from_object(document)


def as_object(hand_in: HandIn) -> JsonObject:
    return {
        "pupil": hand_in.pupil,
        "lesson": hand_in.lesson_title,
        "lesson_id": hand_in.lesson_id,
        "task": hand_in.task_id,
        "tasks": {name: list(map(_attempt_as_object, kept)) for name, kept in hand_in.work.items()},
    }


def from_object(document: JsonObject) -> HandIn:
    tasks = required(document, "tasks", dict, '{"id": [{…}, …], …}')
    work = {}
    for name in tasks:
        listed = required(tasks, name, list, "[{…}, …]")
        work[name] = attempts.merged(_attempt(each) for each in listed)
    return HandIn(
        pupil=_pupil(document),
        lesson_title=optional_text(document, "lesson"),
        lesson_id=required_text(document, "lesson_id"),
        work=work,
        task_id=optional_text(document, "task"),
    )


def _from_version_1(document: JsonObject) -> HandIn:
    """Version 1 does not say whether an answer had passed, so each is kept for good."""
    answers = required(document, "answers", dict, '{"id": "…", …}')
    if not all(isinstance(source, str) for source in answers.values()):
        raise native.wrong("answers", '{"id": "…", …}')
    work = {name: (Attempt(with_lf(source)),) for name, source in answers.items()}
    return HandIn(_pupil(document), optional_text(document, "lesson"), lesson_id="", work=work)


def _pupil(document: JsonObject) -> str:
    words = required_text(document, "pupil").split()
    pupil = " ".join(words)[:_LONGEST_NAME]
    if not pupil:
        raise MazeError(Message("It does not name its pupil."))
    return pupil


def _time_text(time: datetime) -> str | None:
    return None if time == UNKNOWN_TIME else time.isoformat(timespec="milliseconds")


def _time(document: JsonObject) -> datetime:
    shape = '"2026-09-01T08:30:00.000+00:00"'
    text = optional(document, "time", str, shape, None)
    if text is None:
        return UNKNOWN_TIME
    with suppress(ValueError, OverflowError):
        time = datetime.fromisoformat(text)
        if time.tzinfo and time.year <= _LAST_YEAR:
            return time.astimezone(timezone.utc)
    raise native.wrong("time", shape)


def _attempt_as_object(attempt: Attempt) -> JsonObject:
    return vars(attempt) | {"time": _time_text(attempt.time)}


def _attempt(document: object) -> Attempt:
    if not isinstance(document, dict):
        raise native.wrong("tasks", '{"id": [{…}, …], …}')
    branch = optional_text(document, "branch")
    number = optional(document, "number", int, "1", 1)
    if number < 1:
        raise native.wrong("number", "1")
    replaces: dict[str, int] = optional(document, "replaces", dict, '{"…": 1, …}', {})
    has_numbers = all(type(each) is int for each in replaces.values())
    # An attempt can replace neither itself nor those with no branch, which are kept for good.
    if not has_numbers or "" in replaces or replaces.get(branch, 0) >= number:
        raise native.wrong("replaces", '{"…": 1, …}')
    return Attempt(
        source=with_lf(required_text(document, "source")),
        time=_time(document),
        passed=optional_flag(document, "passed"),
        demands=optional_text(document, "demands"),
        branch=branch,
        number=number,
        replaces=replaces,
    )
