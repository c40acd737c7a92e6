"""Whose work this is, and for which lesson, and for which revision of a task."""

import hashlib
import unicodedata
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from mazegui import i18n
from mazegui.core.errors import MazeError
from mazegui.core.maze import Maze
from mazegui.core.storage.beeper_bag import bag_in, bag_note
from mazegui.formats import native
from mazegui.i18n import Message
from mazegui.lessons import course, lesson_file
from mazegui.lessons.hand_in import HandIn
from mazegui.lessons.lesson import Lesson, Task

_DIGEST_LENGTH = 24  # Digests name the files of pupils' work, so this length must never change.
_LONGEST_TITLE_SHOWN = 80  # The title comes from a file, and must not crowd out the message.


def plain(name: str) -> str:
    """Letter case, spacing and full-width letters do not make another name."""
    return " ".join(unicodedata.normalize("NFKC", name).casefold().split())


def digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()[:_DIGEST_LENGTH]


def _without_words(maze: Maze) -> Maze:
    """Of a maze's title and notes, only the size of Karel's bag changes what a program does."""
    bag = bag_in(maze.notes)
    return maze.but(title="", notes="" if bag is None else bag_note(bag))


def demands_of(task: Task) -> str:
    """A digest of the mazes and rules. A pass holds for as long as this stays the same."""
    rules = task.rules
    if rules.commands:
        rules = replace(rules, commands=tuple(sorted(rules.commands)))
    mazes = sorted(native.write(_without_words(maze)) for maze in task.mazes)
    # Only the rules in force count, so that a version with a new kind of rule takes no tick away.
    in_force = sorted(rules.in_force().items())
    return digest(b"".join(mazes) + repr(in_force).encode())


def is_for(work: HandIn, lesson: Lesson) -> bool:
    """A hand-in of version 1 names only the lesson's title, in the pupil's language, if even that."""
    if work.lesson_id:
        return plain(work.lesson_id) == plain(lesson.identity)
    if not work.lesson_title:
        return shares_tasks(work, lesson)
    titles = [lesson.title, lesson.identity, *lesson.former_titles]
    if lesson.id == course.ID:
        titles += [course.in_language(code).title for code in i18n.LANGUAGES]
    return plain(work.lesson_title) in map(plain, titles)


def shares_tasks(work: HandIn, lesson: Lesson) -> bool:
    return any(task.id in work.work for task in lesson.tasks)


def for_another_lesson(work: HandIn) -> Message:
    title = work.lesson_title[:_LONGEST_TITLE_SHOWN] or "?"
    return Message("The hand-in is for another lesson: {title}.", title=title)


def find_lesson(work: HandIn, known: Iterable[str], folder: Path) -> Path | None:
    """The file of a hand-in's lesson, from those known or in the folder. Of revisions, it is the newest."""
    paths = set(map(Path, known))
    with suppress(OSError):
        paths.update(folder.iterdir())
    changed: dict[Path, float] = {}
    for path in sorted(paths):
        with suppress(OSError, ValueError):
            if lesson_file.is_lesson(path) and path.is_file():
                changed[path] = path.stat().st_mtime
    newest_first = sorted(changed, key=lambda path: changed[path], reverse=True)
    for path in [*newest_first, course.path()]:
        with suppress(MazeError):
            if is_for(work, lesson_file.load(path)):
                return path
    return None
