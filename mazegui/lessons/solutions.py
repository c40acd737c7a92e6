"""The teacher's solutions. They stay on the teacher's computer, and are never part of a lesson's file.

Each lesson has one UTF-8 JSON file under `solutions`. Its `tasks` has the program for each task's id.
"""

from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path

from mazegui.formats import disk, home
from mazegui.i18n import Message
from mazegui.lessons import json_file
from mazegui.lessons.identity import digest, plain
from mazegui.lessons.json_file import required, required_text
from mazegui.lessons.lesson_file import MOST_BYTES

_FORMAT = "mazegui-solutions"
_VERSION = 1


def _path(lesson_identity: str) -> Path:
    name = digest(plain(lesson_identity).encode(errors="replace"))
    return home.folder() / "solutions" / f"{name}.json"


def load(lesson_identity: str) -> dict[str, str]:
    """The solution for each task's id. Raises if there is a file that cannot be read."""
    path = _path(lesson_identity)
    if not path.exists():
        return {}
    other_kind = Message("This is not a teacher's saved solutions.")
    document = json_file.from_bytes(disk.read_bytes(path, MOST_BYTES), _FORMAT, _VERSION, other_kind)
    tasks = required(document, "tasks", dict, "{…}")
    return {name: required_text(tasks, name) for name in tasks}


def keep(lesson_identity: str, solutions: Mapping[str, str]) -> None:
    """An empty solution is removed. Those of other tasks stay, since a task may come back."""
    stored = load(lesson_identity)
    tasks = {name: source for name, source in {**stored, **solutions}.items() if source.strip()}
    if tasks != stored:
        path = _path(lesson_identity)
        with suppress(OSError):  # Writing names the cause.
            path.parent.mkdir(parents=True, exist_ok=True)
        document: json_file.JsonObject = {"format": _FORMAT, "version": _VERSION, "tasks": tasks}
        disk.write_bytes(path, json_file.to_bytes(document))
