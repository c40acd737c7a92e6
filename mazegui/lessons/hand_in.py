"""The `.handin` file: all of one pupil's work on one lesson. It goes to the teacher, and home with them."""

from collections.abc import Mapping
from contextlib import suppress
from datetime import datetime, timezone
from pathlib import Path
from typing import Any, NamedTuple

from mazegui.core.errors import MazeError
from mazegui.formats import disk, native
from mazegui.formats.decoding import with_lf
from mazegui.i18n import Message
from mazegui.lessons import attempts, json_file
from mazegui.lessons.attempts import UNKNOWN_TIME, Attempt, Attempts
from mazegui.lessons.json_file import field

FORMAT, VERSION, SUFFIX = "mazegui-hand-in", 2, ".handin"
MOST_BYTES = 8 * 1024 * 1024
_LONGEST_NAME = 200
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
    data = disk.read_bytes(path, MOST_BYTES)
    document = json_file.from_bytes(data, FORMAT, VERSION, Message("This is not a mazegui hand-in."))
    return _from_version_1(document) if document["version"] == 1 else from_object(document)


def as_object(hand_in: HandIn) -> dict[str, Any]:
    return {
        "pupil": hand_in.pupil,
        "lesson": hand_in.lesson_title,
        "lesson_id": hand_in.lesson_id,
        "task": hand_in.task_id,
        "tasks": {name: list(map(_attempt_as_object, kept)) for name, kept in hand_in.work.items()},
    }


def from_object(document: dict[str, Any]) -> HandIn:
    tasks = field(document, "tasks", dict, '{"id": [{…}, …], …}')
    work = {name: attempts.merged(map(_attempt, field(tasks, name, list, "[{…}, …]"))) for name in tasks}
    return HandIn(
        _pupil(document),
        field(document, "lesson", str, '"…"', ""),
        field(document, "lesson_id", str, '"…"'),
        work,
        field(document, "task", str, '"…"', ""),
    )


def _from_version_1(document: dict[str, Any]) -> HandIn:
    """It does not say whether an answer had passed, so each is kept for good."""
    answers = field(document, "answers", dict, '{"id": "…", …}')
    if not all(isinstance(source, str) for source in answers.values()):
        raise native.wrong("answers", '{"id": "…", …}')
    work = {name: (Attempt(with_lf(source)),) for name, source in answers.items()}
    return HandIn(_pupil(document), field(document, "lesson", str, '"…"', ""), "", work)


def _pupil(document: dict[str, Any]) -> str:
    pupil = " ".join(field(document, "pupil", str, '"…"').split())[:_LONGEST_NAME]
    if not pupil:
        raise MazeError(Message("It does not name its pupil."))
    return pupil


def _time_text(time: datetime) -> str | None:
    return None if time == UNKNOWN_TIME else time.isoformat(timespec="milliseconds")


def _time(document: dict[str, Any]) -> datetime:
    shape = '"2026-09-01T08:30:00.000+00:00"'
    text = field(document, "time", str, shape, None)
    if text is None:
        return UNKNOWN_TIME
    with suppress(ValueError, OverflowError):
        time = datetime.fromisoformat(text)
        if time.tzinfo and time.year <= _LAST_YEAR:
            return time.astimezone(timezone.utc)
    raise native.wrong("time", shape)


def _attempt_as_object(attempt: Attempt) -> dict[str, Any]:
    return vars(attempt) | {"time": _time_text(attempt.time)}


def _attempt(document: object) -> Attempt:
    if not isinstance(document, dict):
        raise native.wrong("tasks", '{"id": [{…}, …], …}')
    branch = field(document, "branch", str, '"…"', "")
    number = field(document, "number", int, "1", 1)
    if number < 1:
        raise native.wrong("number", "1")
    replaces = field(document, "replaces", dict, '{"…": 1, …}', {})
    has_numbers = all(type(each) is int for each in replaces.values())
    if not has_numbers or "" in replaces or replaces.get(branch, 0) >= number:
        raise native.wrong("replaces", '{"…": 1, …}')
    return Attempt(
        with_lf(field(document, "source", str, '"…"')),
        _time(document),
        field(document, "passed", bool, "true | false", False),
        field(document, "demands", str, '"…"', ""),
        branch,
        number,
        replaces,
    )
