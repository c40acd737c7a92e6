"""The `.lesson` file."""

import json
import re
from dataclasses import asdict, fields
from pathlib import Path

from mazegui import generators
from mazegui.core.errors import MazeError
from mazegui.core.maze import Maze
from mazegui.formats import disk, native
from mazegui.formats.decoding import with_lf
from mazegui.i18n import Message
from mazegui.lessons import json_file
from mazegui.lessons.easy_mazes import SHAPES
from mazegui.lessons.editors import EDITORS
from mazegui.lessons.json_file import (
    JsonObject,
    optional,
    optional_flag,
    optional_text,
    optional_texts,
    required,
    required_text,
)
from mazegui.lessons.lesson import CONSTRUCTS, CONTROL_BLOCKS, FreshMazes, Lesson, Rules, Task
from mazegui.lessons.rules import COMMAND_NAMES

FORMAT = "mazegui-lesson"
VERSION = 2
SUFFIX = ".lesson"
# These limits are far past any real lesson. They keep a damaged file from holding up the window.
MOST_BYTES = 16 * 1024 * 1024
MOST_TASKS = 200
MOST_MAZES = 50
MOST_POINTS = 1000
LEAST_FRESH_SIDE = 5  # A smaller maze may have only one room.
MOST_FRESH_SIDE = 51  # Fresh mazes are made whenever they are needed, so they must be quick to make.
MOST_SEED = 2**31 - 1
_LONGEST_TEXT = 100_000
_LONGEST_ID = 100  # With its suffix, an id must fit in a file name.
_LONGEST_QUOTE = 40  # A message quotes no more than this of a name from the file.
_NOT_IN_A_FILE_NAME = re.compile(r'[<>:"/\\|?*\x00-\x1f]')
_LESSON_KEYS = {"format", "version", *(each.name for each in fields(Lesson))} - {"extra"}
_TASK_KEYS = {"blocks", *(each.name for each in fields(Task))} - {"extra"}
_RULE_KEYS = [each.name for each in fields(Rules) if each.name != "blocks"]
_RULES_OF_VERSION_1 = {"max_statements", "max_moves", "shortest", "commands", "no_counting"}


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
    listed = required(document, "tasks", list, "[{…}, …]")
    if not 1 <= len(listed) <= MOST_TASKS:
        raise MazeError(
            Message("A lesson has from 1 to {most} tasks, not {n:,}.", most=MOST_TASKS, n=len(listed))
        )
    tasks: list[Task] = []
    for number, each in enumerate(listed, 1):
        try:
            task = _task(each)
            if not draft:
                _check_task(task)
            # Answers are files, and on Windows letter case does not tell those apart.
            if any(other.id.casefold() == task.id.casefold() for other in tasks):
                raise MazeError(Message("An earlier task has the same id."))
        except MazeError as error:
            where = _task_label(number, each)
            raise MazeError(Message("Task {task}: {problem}", task=where, problem=error.message)) from None
        tasks.append(task)
    return Lesson(
        title=_checked("title", with_lf(optional_text(document, "title"))),
        tasks=tuple(tasks),
        id=_checked("id", with_lf(optional_text(document, "id"))),
        extra={key: value for key, value in document.items() if key not in _LESSON_KEYS},
        former_titles=optional_texts(document, "former_titles") or (),
        list_names=optional(document, "list_names", bool, "true | false", True),
    )


def _task_label(number: int, document: object) -> str:
    """How a message names a task that could not be read: by its number, and by its id if it has one."""
    name = document.get("id") if isinstance(document, dict) else None
    if isinstance(name, str) and name:
        return f"{number} ({name[:_LONGEST_QUOTE]})"
    return str(number)


def _check_task(task: Task) -> None:
    name = task.id
    if not 0 < len(name) <= _LONGEST_ID or name != name.strip() or _NOT_IN_A_FILE_NAME.search(name):
        raise MazeError(Message("Its id names the file of an answer, so it must be fit for a file name."))
    if not task.mazes:
        raise _wrong_number_of_mazes(0)
    _checked("title", task.title)
    _checked("text", task.text)
    _checked("starter", task.starter)
    for hint in task.hints:
        _checked("hints", hint)


def _checked(key: str, text: str) -> str:
    if len(text) > _LONGEST_TEXT:
        raise MazeError(
            Message('"{key}" is too long: the limit is {most:,} characters.', key=key, most=_LONGEST_TEXT)
        )
    return text


def _task(document: object) -> Task:
    if not isinstance(document, dict):
        raise native.wrong("tasks", "[{…}, …]")
    name = with_lf(required_text(document, "id"))
    points = _points(document)
    editor = document.get("editor")
    editors = _choices(document, "editors", EDITORS) or EDITORS
    if editor not in (None, *editors):
        raise native.wrong("editor", " | ".join(map(json.dumps, editors)))
    return Task(
        id=name,
        title=with_lf(required_text(document, "title")),
        mazes=_mazes(required(document, "mazes", list, "[{…}, …]")),
        text=with_lf(optional_text(document, "text")),
        hints=tuple(with_lf(hint) for hint in optional_texts(document, "hints") or ()),
        starter=with_lf(optional_text(document, "starter")),
        points=points,
        rules=_rules(
            optional(document, "rules", dict, "{…}", {}), _choices(document, "blocks", CONTROL_BLOCKS)
        ),
        editor=editor,
        editors=editors,
        coordinates=optional(document, "coordinates", bool, "true | false", None),
        extra={key: value for key, value in document.items() if key not in _TASK_KEYS},
    )


def _choices(document: JsonObject, key: str, known: tuple[str, ...]) -> tuple[str, ...] | None:
    chosen = optional_texts(document, key)
    if chosen and not set(chosen) <= set(known):
        raise native.wrong(key, json.dumps(known))
    return chosen


def _points(document: JsonObject) -> float:
    points = document.get("points")
    if not isinstance(points, float):
        points = optional(document, "points", int, "1", 1)
    if not 0 <= points <= MOST_POINTS:
        raise MazeError(Message("Its points must be from 0 to {most:,}.", most=MOST_POINTS))
    return points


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
            maze = native.from_object({"format": "mazegui", "version": native.VERSION} | each)
            maze.check_runnable()
            mazes.append(maze)
        except MazeError as error:
            raise MazeError(
                Message("Maze {number}: {problem}", number=number, problem=error.message)
            ) from None
    return tuple(mazes)


def _refuse_unknown(document: JsonObject, keys: list[str]) -> None:
    """To pass over a rule would give marks that the teacher did not mean."""
    unknown = [key for key in document if key not in keys]
    if unknown:
        known = ", ".join(keys)
        rule = unknown[0][:_LONGEST_QUOTE]
        raise MazeError(Message('There is no rule "{rule}". Try: {known}.', rule=rule, known=known))


def _rules(document: JsonObject, blocks: tuple[str, ...] | None) -> Rules:
    _refuse_unknown(document, _RULE_KEYS)
    fresh = optional(document, "fresh_mazes", dict, "{…}", None)
    return Rules(
        max_statements=_limit(document, "max_statements"),
        max_moves=_limit(document, "max_moves"),
        commands=_commands(document, "commands"),
        shortest=optional_flag(document, "shortest"),
        no_counting=optional_flag(document, "no_counting"),
        stop_on_goal=optional_flag(document, "stop_on_goal"),
        max_visits=_limit(document, "max_visits"),
        must_use=_commands(document, "must_use", CONSTRUCTS) or None,
        fresh_mazes=None if fresh is None else _fresh_mazes(fresh),
        blocks=blocks,
    )


def _fresh_mazes(document: JsonObject) -> FreshMazes:
    _refuse_unknown(document, [each.name for each in fields(FreshMazes)])
    usual = FreshMazes()

    def number(key: str, least: int, most: int) -> int:
        shape = f"{least} … {most}"
        value: int = optional(document, key, int, shape, getattr(usual, key))
        if not least <= value <= most:
            raise native.wrong(key, shape)
        return value

    kind = optional_text(document, "generator") or usual.generator
    return FreshMazes(
        count=number("count", 1, MOST_MAZES),
        generator=kind if kind in SHAPES else generators.find(kind).name,
        rows=number("rows", LEAST_FRESH_SIDE, MOST_FRESH_SIDE),
        cols=number("cols", LEAST_FRESH_SIDE, MOST_FRESH_SIDE),
        thin=optional_flag(document, "thin"),
        loops=number("loops", 0, 100),
        seed=number("seed", 0, MOST_SEED),
    )


def _limit(rules: JsonObject, key: str) -> int | None:
    limit = optional(rules, key, int, "1", None)
    if limit is not None and limit < 0:
        raise native.wrong(key, "1")
    return limit


def _commands(rules: JsonObject, key: str, others: tuple[str, ...] = ()) -> tuple[str, ...] | None:
    """A teacher may write a command with its brackets, as in `move_forward()`."""
    written = optional_texts(rules, key)
    if written is None:
        return None
    names = tuple(each.partition("(")[0].strip() for each in written)
    for name in names:
        if name not in COMMAND_NAMES and name not in others:
            raise MazeError(Message('There is no command "{name}".', name=name[:_LONGEST_QUOTE]))
    return names


def _version_for(lesson: Lesson) -> int:
    """The oldest that will do, so that the lesson opens on as many of a school's computers as it can."""
    rules = {name for task in lesson.tasks for name in task.rules.in_force()}
    return 1 if lesson.list_names and rules <= _RULES_OF_VERSION_1 else VERSION


def write(lesson: Lesson) -> bytes:
    document: JsonObject = {"format": FORMAT, "version": _version_for(lesson), "title": lesson.title}
    if lesson.id:
        document["id"] = lesson.id
    if lesson.former_titles:
        document["former_titles"] = lesson.former_titles
    if not lesson.list_names:
        document["list_names"] = False
    document.update(lesson.extra)
    document["tasks"] = [_as_object(task) for task in lesson.tasks]
    return json_file.to_bytes(document)


def _as_object(task: Task) -> JsonObject:
    rules = task.rules.in_force()
    if task.rules.fresh_mazes:
        rules["fresh_mazes"] = asdict(task.rules.fresh_mazes)
    left_out_if_none = {"blocks": task.rules.blocks, "coordinates": task.coordinates}
    left_out_if_empty = {
        "text": task.text,
        "hints": task.hints,
        "starter": task.starter,
        "editor": task.editor,
        "editors": () if task.editors == EDITORS else task.editors,
        "rules": rules,
    }
    return {
        "id": task.id,
        "title": task.title,
        "points": task.points,
        **{key: value for key, value in left_out_if_empty.items() if value},
        **{key: value for key, value in left_out_if_none.items() if value is not None},
        **task.extra,
        "mazes": [json.loads(native.write(maze)) for maze in task.mazes],
    }
