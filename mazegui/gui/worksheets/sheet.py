"""What a worksheet holds, and the choices of how it looks."""

from collections.abc import Generator, Iterable, Sequence
from pathlib import Path
from typing import NamedTuple

from mazegui import formats
from mazegui.core.errors import MazeError
from mazegui.core.maze import Maze
from mazegui.core.run import Run
from mazegui.formats.disk import about_file
from mazegui.gui.running.counts import counts_in_words
from mazegui.i18n import _
from mazegui.lessons import course, lesson_file, solutions
from mazegui.lessons.checking import Verdict, check
from mazegui.lessons.lesson import Lesson, Task
from mazegui.lessons.rule_words import in_words

_PROGRAM_LINES = 7  # beside a maze that comes with no task
_UNLIMITED_TASK_LINES = 12
_SPARE_LINES = 2  # beyond a task's limit on statements, for `else` and for a line that is crossed out
_MOST_PROGRAM_LINES = 20


class Solution(NamedTuple):
    """The teacher's program, and how it does in the task as that is now."""

    source: str
    verdict: Verdict


class Exercise(NamedTuple):
    title: str
    text: str
    mazes: tuple[Maze, ...]
    markdown: bool = False
    rules: tuple[str, ...] = ()
    program_lines: int = _PROGRAM_LINES  # These are ruled, if the style asks for room for a program.
    lesson_identity: str = ""
    task: Task | None = None
    run: Run | None = None  # It is drawn on the maze, as it ended.
    solution: Solution | None = None  # Only the answer key shows it.


class PageStyle(NamedTuple):
    size: str = "large"  # or "medium", "small" or "fit"
    grid: bool = False
    coordinates: bool = False
    name_line: bool = False
    light_ink: bool = False
    answers: bool = False
    program_room: bool = False


class Worksheet(NamedTuple):
    exercises: tuple[Exercise, ...]
    title: str = ""
    style: PageStyle = PageStyle()

    @property
    def texts(self) -> list[str]:
        """The words on it that are the user's, and not mazegui's own."""
        return [self.title, *(f"{each.title} {each.text}" for each in self.exercises)]

    @property
    def points(self) -> int:
        """How much work it is to draw, in lattice points. A letter counts as one."""
        return sum(len(each.text) + sum(maze.grid.size for maze in each.mazes) for each in self.exercises)

    @property
    def needs_solutions(self) -> bool:
        return self.style.answers and any(each.task for each in self.exercises)

    def with_solutions(self, found: Sequence[Solution | None]) -> "Worksheet":
        pairs = zip(self.exercises, found, strict=True)
        return self._replace(exercises=tuple(each._replace(solution=solution) for each, solution in pairs))


def check_solutions(sheet: Worksheet) -> Generator[float, None, list[Solution | None]]:
    """The solution that this computer has for each exercise. Each is run, since its task may have changed."""
    found: list[Solution | None] = []
    for exercise in sheet.exercises:
        task = exercise.task
        source = solutions.load(exercise.lesson_identity).get(task.id) if task else None
        found.append(Solution(source, check(task, source)) if task and source else None)
        yield len(found) / len(sheet.exercises)
    return found


def _read(path: Path) -> Maze | Lesson:
    if path.suffix.lower() == lesson_file.SUFFIX:
        return course.read_lesson(path)
    try:
        return formats.read_file(path).maze
    except MazeError as error:
        raise MazeError(about_file(path, error.message)) from None


def read_parts(paths: Iterable[Path]) -> list[Maze | Lesson]:
    return list(map(_read, paths))


def _program_lines(task: Task) -> int:
    if task.editor == "drive":
        return 0
    most = task.rules.max_statements
    return _UNLIMITED_TASK_LINES if most is None else min(most + _SPARE_LINES, _MOST_PROGRAM_LINES)


def _of_task(lesson: Lesson, task: Task) -> Exercise:
    rules = [str(each) for each in in_words(task.rules, task.in_blocks)]
    most = task.rules.max_statements
    if most is not None:
        rules.append(
            _("Most blocks: {most:,}", most=most)
            if task.in_blocks
            else _("Most statements: {most:,}", most=most)
        )
    return Exercise(
        task.title,
        task.text,
        task.mazes,
        markdown=True,
        rules=tuple(rules),
        program_lines=_program_lines(task),
        lesson_identity=lesson.identity,
        task=task,
    )


def _of_run(run: Run) -> Exercise:
    maze = run.maze
    title = " — ".join(filter(None, (maze.title, str(run.program.title))))
    last_mistake = str(run.mistakes[-1].text) if run.mistakes else ""
    lines = maze.notes, counts_in_words(run, run.steps), str(run.verdict), last_mistake
    return Exercise(title, "\n".join(filter(None, lines)), (maze,), run=run)


def of_parts(parts: Iterable[Maze | Run | Lesson]) -> Worksheet:
    """A maze, a run and each task of a lesson is one exercise. Several mazes are fitted to their pages."""
    exercises: list[Exercise] = []
    titles = []
    for part in parts:
        if isinstance(part, Maze):
            exercises.append(Exercise(part.title, part.notes, (part,)))
        elif isinstance(part, Run):
            exercises.append(_of_run(part))
        else:
            titles.append(part.title)
            exercises += (_of_task(part, task) for task in part.tasks)
    several = sum(len(each.mazes) for each in exercises) > 1
    return Worksheet(tuple(exercises), " · ".join(titles), PageStyle("fit" if several else "large"))
