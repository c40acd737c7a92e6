"""The `.lesson` file."""

import json
import re
from dataclasses import fields
from pathlib import Path
from typing import Any

from mazegui.core.errors import MazeError
from mazegui.core.maze import Maze
from mazegui.formats import disk, native
from mazegui.formats.decoding import with_lf
from mazegui.i18n import Message
from mazegui.lessons import json_file
from mazegui.lessons.json_file import field, texts
from mazegui.lessons.lesson import EDITORS, Lesson, Rules, Task
from mazegui.lessons.rules import COMMAND_NAMES

FORMAT, VERSION, SUFFIX = "mazegui-lesson", 1, ".lesson"
MOST_BYTES = 16 * 1024 * 1024
MOST_TASKS, MOST_MAZES, MOST_POINTS = 200, 50, 1000
_LONGEST_TEXT = 100_000
_NOT_IN_A_FILE_NAME = re.compile(r'[<>:"/\\|?*\x00-\x1f]')
_LESSON_KEYS = {"format", "version", *(each.name for each in fields(Lesson))} - {"extra"}
_TASK_KEYS = {each.name for each in fields(Task)} - {"extra"}
_RULE_KEYS = [each.name for each in fields(Rules)]


def is_lesson(path: Path) -> bool:
    return json_file.is_of_kind(path, FORMAT, SUFFIX)


def load(path: disk.StrPath) -> Lesson:
    try:
        return parse(disk.read_bytes(path, MOST_BYTES))
    except MazeError as error:
        raise MazeError(disk.about_file(path, error.message)) from None


def parse(data: bytes, *, draft: bool = False) -> Lesson:
    """A draft has the shape of a lesson, but may lack mazes and proper ids, or have too long a text."""
    document = json_file.from_bytes(data, FORMAT, VERSION, Message("This is not a mazegui lesson."))
    listed = field(document, "tasks", list, "[{…}, …]")
    if not 1 <= len(listed) <= MOST_TASKS:
        raise MazeError(
            Message("A lesson has from 1 to {most} tasks, not {n:,}.", most=MOST_TASKS, n=len(listed))
        )
    tasks: list[Task] = []
    for number, each in enumerate(listed, 1):
        try:
            tasks.append(task := _task(each))
            if not draft:
                _check_task(task)
            # Answers are files, and on Windows letter case does not tell those apart.
            if any(other.id.casefold() == task.id.casefold() for other in tasks[:-1]):
                raise MazeError(Message("An earlier task has the same id."))
        except MazeError as error:
            name = each.get("id") if isinstance(each, dict) else None
            where = f"{number} ({name[:40]})" if isinstance(name, str) and name else str(number)
            raise MazeError(Message("Task {task}: {problem}", task=where, problem=error.message)) from None
    extra = {key: value for key, value in document.items() if key not in _LESSON_KEYS}
    title, name = (_checked(key, _text(document, key)) for key in ("title", "id"))
    return Lesson(title, tuple(tasks), name, extra, tuple(texts(document, "former_titles") or ()))


def _check_task(task: Task) -> None:
    name = task.id
    if not 0 < len(name) <= 100 or name != name.strip() or _NOT_IN_A_FILE_NAME.search(name):
        raise MazeError(Message("Its id names the file of an answer, so it must be fit for a file name."))
    if not task.mazes:
        raise _wrong_number_of_mazes(0)
    for key in ("title", "text", "starter"):
        _checked(key, getattr(task, key))
    for hint in task.hints:
        _checked("hints", hint)


def _text(document: dict[str, Any], key: str, default: Any = "") -> str:
    return with_lf(field(document, key, str, '"…"', default))


def _checked(key: str, text: str) -> str:
    if len(text) > _LONGEST_TEXT:
        raise MazeError(
            Message('"{key}" is too long: the limit is {most:,} characters.', key=key, most=_LONGEST_TEXT)
        )
    return text


def _task(document: object) -> Task:
    if not isinstance(document, dict):
        raise native.wrong("tasks", "[{…}, …]")
    name = _text(document, "id", ...)
    points = field(document, "points", int | float, "1", 1)
    if not 0 <= points <= MOST_POINTS:
        raise MazeError(Message("Its points must be from 0 to {most:,}.", most=MOST_POINTS))
    if (editor := document.get("editor")) not in (None, *EDITORS):
        raise native.wrong("editor", " | ".join(map(json.dumps, EDITORS)))
    return Task(
        name,
        _text(document, "title", ...),
        _mazes(field(document, "mazes", list, "[{…}, …]")),
        _text(document, "text"),
        tuple(map(with_lf, texts(document, "hints") or ())),
        _text(document, "starter"),
        points,
        _rules(field(document, "rules", dict, "{…}", {})),
        editor,
        {key: value for key, value in document.items() if key not in _TASK_KEYS},
    )


def _wrong_number_of_mazes(count: int) -> MazeError:
    return MazeError(Message("A task has from 1 to {most} mazes, not {n:,}.", most=MOST_MAZES, n=count))


def _mazes(listed: list[object]) -> tuple[Maze, ...]:
    if len(listed) > MOST_MAZES:
        raise _wrong_number_of_mazes(len(listed))
    mazes = []
    for number, each in enumerate(listed, 1):
        try:
            if not isinstance(each, dict):
                raise native.wrong("mazes", "[{…}, …]")
            mazes.append(native.from_object({"format": "mazegui", "version": native.VERSION} | each))
            mazes[-1].check_runnable()
        except MazeError as error:
            raise MazeError(
                Message("Maze {number}: {problem}", number=number, problem=error.message)
            ) from None
    return tuple(mazes)


def _rules(document: dict[str, Any]) -> Rules:
    # To pass over a rule would give marks that the teacher did not mean.
    if unknown := [key for key in document if key not in _RULE_KEYS]:
        known = ", ".join(_RULE_KEYS)
        raise MazeError(
            Message('There is no rule "{rule}". Try: {known}.', rule=unknown[0][:40], known=known)
        )
    limits = {key: field(document, key, int, "1", None) for key in ("max_statements", "max_moves")}
    for key, limit in limits.items():
        if limit is not None and limit < 0:
            raise native.wrong(key, "1")
    if (commands := texts(document, "commands")) is not None:
        commands = tuple(name.partition("(")[0].strip() for name in commands)
        if unknown := [name for name in commands if name not in COMMAND_NAMES]:
            raise MazeError(Message('There is no command "{name}".', name=unknown[0][:40]))
    switches = {key: field(document, key, bool, "true | false", False) for key in ("shortest", "no_counting")}
    return Rules(**limits, **switches, commands=commands)


def write(lesson: Lesson) -> bytes:
    head = {
        "format": FORMAT,
        "version": VERSION,
        "title": lesson.title,
        **({"id": lesson.id} if lesson.id else {}),
        **({"former_titles": lesson.former_titles} if lesson.former_titles else {}),
    }
    return json_file.to_bytes({**head, **lesson.extra, "tasks": list(map(_as_object, lesson.tasks))})


def _as_object(task: Task) -> dict[str, Any]:
    optional = {
        "text": task.text,
        "hints": task.hints,
        "starter": task.starter,
        "editor": task.editor,
        "rules": task.rules.in_force(),
    }
    return {
        "id": task.id,
        "title": task.title,
        "points": task.points,
        **{key: value for key, value in optional.items() if value},
        **task.extra,
        "mazes": [json.loads(native.write(maze)) for maze in task.mazes],
    }
