"""Marks a class: every pupil's programs are run again, and the best for each task counts."""

from collections import Counter
from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import replace
from enum import IntEnum

from mazegui.core.errors import MazeError
from mazegui.formats.disk import StrPath
from mazegui.i18n import Message, _
from mazegui.lessons import course
from mazegui.lessons.checking import Checking, Verdict
from mazegui.lessons.identity import plain
from mazegui.lessons.intake import read_class
from mazegui.lessons.lesson import Lesson, Task, sum_of_points
from mazegui.lessons.pupils import Answer, ClassWork, Pupil
from mazegui.lessons.review import WHOLE_LESSON, Remark, Review, answers_digest, keys_of
from mazegui.lessons.review_file import ReviewFile
from mazegui.lessons.roster import Entry
from mazegui.lessons.rules import Cause
from mazegui.lessons.same_answers import same_answers

_NO_ANSWER = Verdict(Message("No answer."), Cause.NO_ANSWER)


class _Rank(IntEnum):
    """Of a pupil's answers to one task, the one that comes first in this order gives the mark."""

    PASSED = 0
    STILL_TO_RUN = 1  # It may yet pass, so no failure counts before it.
    LEFT_TO_TEACHER = 2
    FAILED = 3
    EMPTY = 4


def read_work(
    lesson_path: StrPath,
    folder: StrPath,
    roster: Sequence[Entry] | None = None,
    tasks: Collection[str] | None = None,
    assigned: Mapping[str, str] | None = None,
) -> tuple[Lesson, ClassWork]:
    """The lesson, with only the chosen tasks, and the work in a folder or a zip.

    `assigned` maps the key of work that matches nobody to the key of the row that the teacher gave it to.
    """
    lesson = course.read_lesson(lesson_path)
    chosen = with_only(lesson, tasks) if tasks else lesson
    return chosen, read_class(folder, lesson, roster or (), assigned)


def with_only(lesson: Lesson, task_ids: Collection[str]) -> Lesson:
    known = [task.id for task in lesson.tasks]
    for name in task_ids:
        if plain(name) not in map(plain, known):
            problem = Message(
                'The lesson has no task "{name}". Its tasks are: {known}.', name=name, known=", ".join(known)
            )
            raise MazeError(problem)
    wanted = set(map(plain, task_ids))
    tasks = tuple(task for task in lesson.tasks if plain(task.id) in wanted)
    return replace(lesson, tasks=tasks, id=lesson.identity)


def _summary_of(verdict: Verdict) -> dict[str, object]:
    passed = None if verdict.is_left_to_teacher else verdict.passed
    return {"passed": passed, "message": verdict.message.english}


class Marking(Checking):
    """Answers that are the same, letter for letter, are run once."""

    def __init__(
        self, lesson: Lesson, work: ClassWork, jobs: int | None = None, saved: ReviewFile | None = None
    ) -> None:
        """`saved` has the teacher's own marks and comments."""
        self.saved = saved
        self.lesson = lesson
        self.pupils = work.pupils
        self.files = work.files
        self.unmatched = work.unmatched
        self.assigned = work.assigned
        distinct = {
            (task.id, answer): (task, answer)
            for pupil in self.pupils
            for task in lesson.tasks
            for answer in pupil.answers.get(task.id, ())
            if isinstance(answer, str)
        }
        self._numbers = {key: number for number, key in enumerate(distinct)}
        super().__init__(list(distinct.values()), jobs)

    def _verdict_on(self, task: Task, answer: Answer) -> Verdict | None:
        if isinstance(answer, str):
            return self.results.get(self._numbers[task.id, answer])
        return Verdict(answer, Cause.ERROR)

    def counted(self, pupil: Pupil, task: Task) -> Answer | None:
        """The answer that gives the mark: the best by `_Rank`, and of equals the latest."""

        def rank(answer: Answer) -> _Rank:
            verdict = self._verdict_on(task, answer)
            if verdict is None:
                return _Rank.STILL_TO_RUN
            if verdict.passed:
                return _Rank.PASSED
            if verdict.is_left_to_teacher:
                return _Rank.LEFT_TO_TEACHER
            return _Rank.EMPTY if verdict.cause is Cause.NO_ANSWER else _Rank.FAILED

        return min(pupil.answers.get(task.id, ()), key=rank, default=None)

    def verdict(self, pupil: Pupil, task: Task) -> Verdict | None:
        """None while it is still to be run."""
        answer = self.counted(pupil, task)
        return _NO_ANSWER if answer is None else self._verdict_on(task, answer)

    def file_count(self) -> str:
        marked = sum(each.marked for each in self.files)
        return _(
            "Files marked: {marked:,}. Not marked: {rest:,}.", marked=marked, rest=len(self.files) - marked
        )

    @property
    def review(self) -> Review:
        return self.saved.review if self.saved else Review()

    def remark(self, pupil: Pupil, task: Task) -> Remark:
        """What the teacher wrote, even if it is outdated."""
        return self.review.remark(pupil, task.id)

    def new_remark(self, pupil: Pupil, task: Task, points: float | None, comment: str) -> Remark:
        """A remark on the work as it is now."""
        return Remark(points, comment, answers_digest(pupil.answers.get(task.id, ())), task.points)

    def outdated(self, pupil: Pupil, task: Task) -> Message | None:
        """Why the teacher's remark is not applied, if it is not."""
        remark = self.remark(pupil, task)
        if remark.is_empty:
            return None
        if remark.answers != answers_digest(pupil.answers.get(task.id, ())):
            return Message("The answer has changed, so your earlier mark or comment is not applied.")
        if remark.points is not None and remark.out_of != task.points:
            return Message("The task's points have changed, so your earlier mark or comment is not applied.")
        return None

    def override(self, pupil: Pupil, task: Task) -> float | None:
        return None if self.outdated(pupil, task) else self.remark(pupil, task).points

    def comment(self, pupil: Pupil, task: Task | None = None) -> str:
        """With no task, it is the comment on all of the pupil's work."""
        if task is None:
            return self.review.remark(pupil, WHOLE_LESSON).comment
        return "" if self.outdated(pupil, task) else self.remark(pupil, task).comment

    def saved_work_problems(self) -> list[Message]:
        """What the teacher saved, and is not in the list."""
        problems = list(self.saved.problems) if self.saved else []
        with_rows = {key for pupil in self.pupils for key in keys_of(pupil)}
        without_rows = sorted({key for key, _task in self.review.remarks} - with_rows)
        if without_rows:
            names = ", ".join(without_rows)
            problems.append(
                Message(
                    "Your marks or comments are kept for these, who have no row now: {names}.", names=names
                )
            )
        return problems

    def mark(self, pupil: Pupil, task: Task) -> float | None:
        """The teacher's mark, or else the run's. None while it is unknown."""
        override = self.override(pupil, task)
        if override is not None:
            return override
        verdict = self.verdict(pupil, task)
        if verdict is None or verdict.is_left_to_teacher or pupil.is_left_to_teacher:
            return None
        return task.points if verdict.passed else 0

    def points(self, pupil: Pupil) -> float | None:
        """None until every task has a mark."""
        marks = [self.mark(pupil, task) for task in self.lesson.tasks]
        known = [mark for mark in marks if mark is not None]
        return sum_of_points(known) if len(known) == len(marks) else None

    def same_answers(self, task: Task) -> list[list[Pupil]]:
        """The groups of pupils whose answers are identical, where they need not have been."""
        answers = {}
        for row, pupil in enumerate(self.pupils):
            answer = self.counted(pupil, task)
            verdict = self.verdict(pupil, task)
            if isinstance(answer, str) and verdict:
                answers[row] = answer, verdict.passed
        return [[self.pupils[row] for row in group] for group in same_answers(task, answers)]

    def likenesses(self, name: Callable[[Task], str]) -> list[str]:
        """A line for each group of identical answers."""
        lines = []
        for task in self.lesson.tasks:
            for group in self.same_answers(task):
                pupils = _(", ").join(pupil.name for pupil in group)
                lines.append(_("{task} — the same answer: {pupils}", task=name(task), pupils=pupils))
        return lines

    def left_to_teacher(self, pupil: Pupil) -> list[Message]:
        """Each of the pupil's tasks that could not be judged, or that has an outdated remark."""
        reasons = []
        for task in self.lesson.tasks:
            verdict = self.verdict(pupil, task)
            if verdict and verdict.is_left_to_teacher and self.override(pupil, task) is None:
                reasons.append(Message("{task}: {reason}", task=task.title, reason=verdict.message))
            outdated = self.outdated(pupil, task)
            if outdated:
                reasons.append(Message("{task}: {reason}", task=task.title, reason=outdated))
        return reasons

    def note(self, pupil: Pupil) -> str:
        """All that the teacher must look into for this pupil."""
        problems = [pupil.problem] if pupil.problem else []
        return " ".join(map(str, [*problems, *self.left_to_teacher(pupil)]))

    def difficulties(self, name: Callable[[Task], str]) -> list[str]:
        """A line for each task that most pupils did not pass, with the most wrong answers first.

        Only those who handed in any work count. Tasks that nobody got wrong, as when the class has not
        reached them yet, share the last line.
        """
        present = [pupil for pupil in self.pupils if pupil.answers]
        found = []
        unanswered = []
        for task in self.lesson.tasks:
            verdicts = (self.verdict(pupil, task) for pupil in present)
            causes = Counter(verdict.cause for verdict in verdicts if verdict and verdict.cause)
            del causes[Cause.COULD_NOT_TELL]
            failed = causes.total()
            if failed <= len(present) / 2:
                continue
            wrong = failed - causes[Cause.NO_ANSWER]
            if wrong:
                why = _(", ").join(f"{cause.value} ({count})" for cause, count in causes.most_common())
                line = _("{task} — {n} did not pass. {causes}", task=name(task), n=failed, causes=why)
                found.append((wrong, line))
            else:
                unanswered.append(name(task))
        lines = [line for _wrong, line in sorted(found, key=lambda each: -each[0])]
        if unanswered:
            lines.append(_("Most gave no answer to: {tasks}", tasks=" · ".join(unanswered)))
        return lines

    def summary(self, pupil: Pupil) -> dict[str, object]:
        """What `--json` prints."""
        tasks = {}
        for task in self.lesson.tasks:
            verdict = self.verdict(pupil, task)
            if verdict:
                tasks[task.id] = _summary_of(verdict) | self._summary_of_remark(pupil, task)
        summary: dict[str, object] = {
            "pupil": pupil.name,
            "number": pupil.number or None,
            "points": self.points(pupil),
            "out_of": self.lesson.points,
            "tasks": tasks,
            "problem": pupil.problem.english if pupil.problem else None,
        }
        if self.comment(pupil):
            summary["comment"] = self.comment(pupil)
        return summary

    def _summary_of_remark(self, pupil: Pupil, task: Task) -> dict[str, object]:
        if self.remark(pupil, task).is_empty:
            return {}
        outdated = self.outdated(pupil, task)
        return {
            "override": self.override(pupil, task),
            "comment": self.comment(pupil, task) or None,
            "outdated": outdated.english if outdated else None,
        }
