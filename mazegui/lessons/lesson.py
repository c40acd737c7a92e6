"""A lesson, as an immutable value."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from functools import lru_cache

from mazegui.core.geometry import Cell, Heading
from mazegui.core.maze import Maze
from mazegui.lessons.easy_mazes import SHAPES
from mazegui.lessons.editors import EDITORS

CONSTRUCTS = ("loop", "for", "while", "if", "elif", "else", "def")
CONTROL_BLOCKS = ("repeat", "until_goal", "while", "if", "elif", "else")
_DECIMALS = 6  # A sum of points is rounded to these, so that 0.1 and 0.2 make 0.3.


@dataclass(frozen=True)
class FreshMazes:
    """Mazes that pupils are not shown beforehand. The seeds are fixed, so every check meets the same ones."""

    count: int = 5
    generator: str = "kruskal"  # It may also be one of the easy `SHAPES`.
    rows: int = 9
    cols: int = 11
    thin: bool = False
    loops: int = 0  # in percent
    seed: int = 1000  # Each further maze takes the next seed.


@lru_cache(maxsize=32)
def _generated(fresh: FreshMazes) -> tuple[Maze, ...]:
    from mazegui.generators import generate  # It would slow the start of the window.

    seeds = range(fresh.seed, fresh.seed + fresh.count)
    if fresh.generator in SHAPES:
        return tuple(SHAPES[fresh.generator].make(fresh.rows, fresh.cols, seed) for seed in seeds)
    mazes = []
    for seed in seeds:
        maze = generate(
            fresh.generator, fresh.rows, fresh.cols, seed=seed, loops=fresh.loops, thin=fresh.thin
        )
        mazes.append(_mirrored(maze, upside_down=seed % 2 == 1, left_to_right=seed % 4 >= 2))
    return tuple(mazes)


def _mirrored(maze: Maze, upside_down: bool, left_to_right: bool) -> Maze:
    """A generator always starts in one corner. Mirrored, its mazes start in each corner in turn."""

    def moved(cell: Cell) -> Cell:
        row, col = cell
        return maze.rows - 1 - row if upside_down else row, maze.cols - 1 - col if left_to_right else col

    is_reversed = upside_down if maze.heading in (Heading.NORTH, Heading.SOUTH) else left_to_right
    heading = Heading((maze.heading + 2) % 4) if is_reversed else maze.heading
    start, goal = maze.markers
    grid = maze.grid[:: -1 if upside_down else 1, :: -1 if left_to_right else 1]
    return Maze(grid.copy(), maze.thin, moved(start), heading, (moved(goal),))


@dataclass(frozen=True)
class Rules:
    """None sets no limit."""

    max_statements: int | None = None
    max_moves: int | None = None
    shortest: bool = False
    commands: tuple[str, ...] | None = None
    no_counting: bool = False  # A run ends at the goal, so a large enough count would suit every maze.
    stop_on_goal: bool = False  # The goal does not end the run: the program itself must end there.
    max_visits: int | None = None  # The robot may enter one cell this often.
    must_use: tuple[str, ...] | None = None  # Each is one of `CONSTRUCTS`, or a command.
    fresh_mazes: FreshMazes | None = None
    blocks: tuple[str, ...] | None = None  # The palette has only these `CONTROL_BLOCKS`. It judges nothing.

    def in_force(self) -> dict[str, object]:
        """The rules that are set and judge an answer, by name. A limit of 0 is set."""
        judging = {name: value for name, value in vars(self).items() if name != "blocks"}
        return {name: value for name, value in judging.items() if value is not None and value is not False}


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
    editors: tuple[str, ...] = EDITORS  # The pupil is offered these tabs.
    coordinates: bool | None = None  # None leaves it to `shows_coordinates`.

    @property
    def in_blocks(self) -> bool:
        """Whether its pupils drive or use blocks, and so know nothing of lines and statements."""
        return self.editor in ("drive", "blocks")

    @property
    def shows_coordinates(self) -> bool:
        """Driving and blocks have no use for the numbers of rows and columns."""
        if self.coordinates is None:
            return not self.in_blocks
        return self.coordinates

    @property
    def all_mazes(self) -> tuple[Maze, ...]:
        """The mazes on show, and then the fresh ones. An answer must pass in all of them."""
        fresh = self.rules.fresh_mazes
        return self.mazes + _generated(fresh) if fresh else self.mazes


@dataclass(frozen=True)
class Lesson:
    title: str
    tasks: tuple[Task, ...]
    id: str = ""  # It stays the same through revisions and translations.
    extra: Mapping[str, object] = field(default_factory=dict)
    former_titles: tuple[str, ...] = ()  # A hand-in of version 1 knows its lesson only by a title.
    list_names: bool = True  # A pupil may choose from the names of those who began it on this computer.

    @property
    def identity(self) -> str:
        """What pupils' work is kept under. A lesson that was written by hand may have no id."""
        return self.id or self.title or " ".join(task.id for task in self.tasks)

    @property
    def points(self) -> float:
        return points_of(self.tasks)


def points_of(tasks: Iterable[Task]) -> float:
    return sum_of_points(task.points for task in tasks)


def sum_of_points(points: Iterable[float]) -> float:
    return round(sum(points), _DECIMALS)
