"""What each pupil is told about their marks.

A page is made from one pupil's name, marks, reasons and comments alone. The notes for the teacher stay out,
since they name files, folders and other pupils.
"""

import re
from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from mazegui.core.run import Run
from mazegui.i18n import _
from mazegui.lab.compare import seconds_for
from mazegui.lessons.checking import Verdict, as_script, judge
from mazegui.lessons.export import is_not_attempted
from mazegui.lessons.identity import plain
from mazegui.lessons.lesson import Task
from mazegui.lessons.marking import Marking
from mazegui.lessons.pupils import Pupil
from mazegui.programs.runner import record

# Python's errors name files by their full paths, which show the teacher's account and folders.
# This matches such a path up to its last separator, as in /home/lin/ or C:\Users\Ms Lin\ on Windows.
_FOLDERS = re.compile(r"(?<![^\s'\"(])(?:[A-Za-z]:|~)?[\\/]+(?!\s)(?:[^\\/\n]+[\\/]+)+")


class Failure(NamedTuple):
    """An answer that failed in a maze, and so has a run to show."""

    task: Task
    source: str
    verdict: Verdict

    def run_again(self) -> Run | None:
        """None if it does not fail in the same way, as a random walk may not: that picture would mislead."""
        assert self.verdict.maze is not None
        maze = self.task.all_mazes[self.verdict.maze]
        run = record(maze, as_script(self.task, self.source), max_seconds=seconds_for(maze), guarded=True)
        again = judge(run, self.task.rules)
        is_the_same = again is not None and again.message.english in self.verdict.message.english
        return run if is_the_same and run.ending and run.ending.started else None


class TaskResult(NamedTuple):
    """What is said about one task."""

    title: str
    mark: float | None
    out_of: float
    attempted: bool = True
    reason: str = ""
    comment: str = ""
    failure: Failure | None = None


class Page(NamedTuple):
    lesson_title: str
    name: str
    number: str
    points: float | None
    out_of: float
    comment: str
    tasks: tuple[TaskResult, ...]
    is_absent: bool = False
    origin: str = ""  # It tells namesakes' files apart, and is not on the page.

    @property
    def texts(self) -> list[str]:
        """The words on it that are the teacher's or the pupil's."""
        of_tasks = [text for task in self.tasks for text in (task.title, task.comment)]
        programs = [task.failure.source for task in self.tasks if task.failure]
        return [self.lesson_title, self.name, self.comment, *of_tasks, *programs]


def _own_name(pupil: Pupil) -> str:
    """A pupil who is known only by a folder is named by its path, and the folders above may be others'."""
    is_a_path = pupil.path.as_posix().endswith(pupil.name)
    return pupil.name.rpartition("/")[2] if is_a_path else pupil.name


def _origins(pupils: Sequence[Pupil]) -> dict[str, str]:
    """For each pupil's key, what their path has and a namesake's has not: the `7A` of `7A/Amy`."""
    namesakes = defaultdict(list)
    for pupil in pupils:
        if not pupil.is_absent:
            namesakes[pupil.number, plain(_own_name(pupil))].append(pupil)
    origins = {}
    for group in namesakes.values():
        shared = set.intersection(*(set(pupil.path.parts) for pupil in group))
        for pupil in group:
            origins[pupil.key] = " ".join(part for part in pupil.path.parts if part not in shared)
    return origins


def _result(marking: Marking, pupil: Pupil, task: Task) -> TaskResult:
    mark = marking.mark(pupil, task)
    result = TaskResult(task.title, mark, task.points, comment=marking.comment(pupil, task))
    verdict = marking.verdict(pupil, task)
    answer = marking.counted(pupil, task)
    if is_not_attempted(marking, pupil, task):
        return result._replace(attempted=False)
    if mark is None or verdict is None:
        return result
    reasons = []
    failure = None
    if marking.override(pupil, task) is not None:
        reasons.append(_("The teacher gave this mark."))
    has_full_marks_by_hand = bool(reasons) and mark >= task.points
    has_failed = answer is not None and not verdict.passed and not verdict.is_left_to_teacher
    if has_failed and not has_full_marks_by_hand:
        if isinstance(answer, str):
            reasons.append(_FOLDERS.sub("…/", str(verdict.message)))
            failure = None if verdict.maze is None else Failure(task, answer, verdict)
        else:  # The verdict names the file.
            reasons.append(_("Your file could not be read."))
    return result._replace(reason=" ".join(reasons), failure=failure)


def pages_of(marking: Marking) -> list[Page]:
    """A page for each pupil, in the order of the class list."""
    lesson = marking.lesson
    origins = _origins(marking.pupils)
    return [
        Page(
            lesson_title=lesson.title,
            name=_own_name(pupil),
            number=pupil.number,
            points=marking.points(pupil),
            out_of=lesson.points,
            comment=marking.comment(pupil),
            tasks=tuple(_result(marking, pupil, task) for task in lesson.tasks),
            is_absent=pupil.is_absent,
            origin=origins.get(pupil.key, ""),
        )
        for pupil in marking.pupils
    ]
