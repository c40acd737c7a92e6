"""A lesson, as an immutable value."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field

from mazegui.core.maze import Maze

EDITORS = ("drive", "blocks", "python")
_DECIMALS = 6  # A sum of points is rounded to these, so that 0.1 and 0.2 make 0.3.


@dataclass(frozen=True)
class Rules:
    """None sets no limit."""

    max_statements: int | None = None
    max_moves: int | None = None
    shortest: bool = False
    commands: tuple[str, ...] | None = None
    no_counting: bool = False  # A run ends at the goal, so a large enough count would suit every maze.

    def in_force(self) -> dict[str, object]:
        """The rules that are set, by name. A limit of 0 is set."""
        return {name: value for name, value in vars(self).items() if value is not None and value is not False}


@dataclass(frozen=True)
class Task:
    id: str  # It also names the file of an answer, so it outlives a change of title.
    title: str
    mazes: tuple[Maze, ...]
    text: str = ""  # Markdown
    hints: tuple[str, ...] = ()
    starter: str = ""
    points: float = 1
    rules: Rules = Rules()
    editor: str | None = None  # This is the one of `EDITORS` in which the task opens.
    extra: Mapping[str, object] = field(default_factory=dict)  # Keys that a later version added are kept.


@dataclass(frozen=True)
class Lesson:
    title: str
    tasks: tuple[Task, ...]
    id: str = ""  # It stays the same through revisions and translations.
    extra: Mapping[str, object] = field(default_factory=dict)
    former_titles: tuple[str, ...] = ()  # A hand-in of version 1 knows its lesson only by a title.

    @property
    def identity(self) -> str:
        """What pupils' work is kept under. A lesson that was written by hand may have no id."""
        return self.id or self.title or " ".join(task.id for task in self.tasks)

    @property
    def points(self) -> float:
        return points_of(self.tasks)


def points_of(tasks: Iterable[Task]) -> float:
    return round(sum(task.points for task in tasks), _DECIMALS)
