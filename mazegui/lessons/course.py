"""The course that comes with mazegui.

Its one lesson file holds the mazes, the rules and the English. Each other language adds only its words.
"""

import json
from dataclasses import replace
from functools import cache
from pathlib import Path

from mazegui import i18n
from mazegui.formats.disk import StrPath
from mazegui.lessons import lesson_file
from mazegui.lessons.lesson import Lesson
from mazegui.locate import resource

ID = "mazegui-course"


def path() -> Path:
    return resource("lessons", "course.lesson")


@cache
def in_language(code: str) -> Lesson:
    if code == i18n.ENGLISH:
        return lesson_file.load(path())
    words = json.loads(resource("lessons", f"course.{code}.json").read_bytes())
    english = in_language(i18n.ENGLISH)
    tasks = []
    for task in english.tasks:
        own = words["tasks"][task.id]
        tasks.append(replace(task, title=own["title"], text=own["text"], hints=tuple(own["hints"])))
    return replace(english, title=words["title"], tasks=tuple(tasks))


def load() -> Lesson:
    return in_language(i18n.language())


def reworded(lesson: Lesson) -> Lesson:
    """The course in the present language. Any other lesson, or a changed course, stays as it is."""
    is_the_course = any(lesson == in_language(code) for code in i18n.LANGUAGES)
    return load() if is_the_course else lesson


def read_lesson(file: StrPath) -> Lesson:
    """Any lesson file. If it is the course, it comes in the present language."""
    return reworded(lesson_file.load(file))
