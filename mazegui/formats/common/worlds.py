"""Worlds of teaching robots, in which (x, y) counts rooms from (1, 1) at the bottom-left."""

from functools import reduce

from mazegui.core.errors import MazeError
from mazegui.core.geometry import OFFSETS, Cell, Heading, to_point
from mazegui.core.maze import Maze
from mazegui.formats.base import Choices, Reading, ask
from mazegui.i18n import Message, Plural, sentences

_WITHOUT_THEM = Message("Open only its walls, start and goals")
_WITH_WALLS = Message("Put walls round the squares that stop the robot")
_WITH_FLOOR = Message("Make those squares plain floor")


def agree_to_leave_out(extras: list[Message], choices: Choices, has_hazards: bool = False) -> list[Message]:
    """Ask before opening a world that has more than a maze can hold. Returns the warning to show with it.

    Each of `extras` is a sentence. `--others` is the answer, and also says what the hazards become.
    """
    if not extras:
        return []
    described = reduce(sentences, extras)
    if choices.roles.others is None:
        question = Message("A maze cannot hold that, so a program may fare differently here. Open it anyway?")
        labels = {"wall": _WITH_WALLS, "floor": _WITH_FLOOR} if has_hazards else {"floor": _WITHOUT_THEM}
        raise ask(sentences(described, question), choices, "others", labels)
    return [sentences(described, Message("As you chose, it was opened as a plain maze."))]


class World:
    """Collects the walls of a world, and turns its (x, y) into rows and columns."""

    def __init__(self, width: int, height: int) -> None:
        self._blank = Maze.blank(height, width, thin=True)
        self._grid = self._blank.grid.copy()
        self._strays = 0  # how many walls lie outside the world

    def room(self, x: int, y: int) -> Cell:
        rows, cols = self._blank.rows, self._blank.cols
        if not (1 <= x <= cols and 1 <= y <= rows):
            raise MazeError(
                Message(
                    "({x}, {y}) is outside the world, which is {cols} wide and {rows} high.",
                    x=x,
                    y=y,
                    cols=cols,
                    rows=rows,
                )
            )
        return rows - y, x - 1

    def add_wall(self, x: int, y: int, side: Heading) -> None:
        row, col = to_point((self._blank.rows - y, x - 1), thin=True)
        row, col = row + OFFSETS[side][0], col + OFFSETS[side][1]
        if 0 <= row < self._grid.shape[0] and 0 <= col < self._grid.shape[1]:
            self._grid[row, col] = True
        else:
            self._strays += 1

    def wall_off(self, x: int, y: int) -> None:
        """Put walls all round a square. One outside the world is out of reach already."""
        if self._blank.contains((self._blank.rows - y, x - 1)):
            for side in Heading:
                self.add_wall(x, y, side)

    def maze(self, start: Cell | None, heading: Heading, goals: list[Cell]) -> Reading:
        strays = Plural(
            "{n} wall lies outside the world and was left out.",
            "{n} walls lie outside the world and were left out.",
            n=self._strays,
        )
        return Maze(self._grid, True, start, heading, tuple(goals)), [strays] if self._strays else []
