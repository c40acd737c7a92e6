"""Changes that turn, flip or convert a whole maze, markers and all."""

from collections.abc import Callable
from typing import Protocol, TypeVar

import numpy as np
from numpy.typing import NDArray

from mazegui.core.editing.edits import with_grid
from mazegui.core.errors import MazeError
from mazegui.core.geometry import Cell, Heading, to_cell
from mazegui.core.maze import Maze, fits_thin_walls
from mazegui.i18n import Message

_Value = TypeVar("_Value", bound=np.generic)


class _MovePoints(Protocol):
    """Rearranges a table that has a value for each point of the lattice, be it of walls or of costs."""

    def __call__(self, table: NDArray[_Value], /) -> NDArray[_Value]: ...


def _moved(
    maze: Maze, move_points: _MovePoints, move_cell: Callable[[Cell], Cell], **changes: object
) -> Maze:
    """Move the walls and the terrain with one function, and the markers with the other."""
    start = None if maze.start is None else move_cell(maze.start)
    goals = tuple(move_cell(goal) for goal in maze.goals)
    costs = None if maze.costs is None else move_points(maze.costs)
    return maze.but(grid=move_points(maze.grid), costs=costs, start=start, goals=goals, **changes)


def _turn_clockwise(table: NDArray[_Value]) -> NDArray[_Value]:
    return table[::-1].T


def rotate(maze: Maze) -> Maze:
    """A quarter turn clockwise."""
    last_row = maze.rows - 1
    heading = maze.heading.turned(1)
    return _moved(maze, _turn_clockwise, lambda cell: (cell[1], last_row - cell[0]), heading=heading)


def mirror_across(maze: Maze) -> Maze:
    """Left and right change places."""
    last_col = maze.cols - 1
    heading = maze.heading
    if heading in (Heading.EAST, Heading.WEST):
        heading = heading.turned(2)
    return _moved(maze, np.fliplr, lambda cell: (cell[0], last_col - cell[1]), heading=heading)


def mirror_down(maze: Maze) -> Maze:
    """Top and bottom change places."""
    last_row = maze.rows - 1
    heading = maze.heading
    if heading in (Heading.NORTH, Heading.SOUTH):
        heading = heading.turned(2)
    return _moved(maze, np.flipud, lambda cell: (last_row - cell[0], cell[1]), heading=heading)


def invert(maze: Maze) -> Maze:
    """Wall and floor change places, except under markers and on the border of a thin-wall maze."""
    if not maze.thin:
        return with_grid(maze, ~maze.grid)
    grid = maze.grid.copy()
    grid[1:-1, 1:-1] ^= True
    return with_grid(maze, grid)


def to_blocks(maze: Maze) -> Maze:
    return _moved(maze, np.asarray, maze.point, thin=False)


def to_thin_walls(maze: Maze) -> Maze:
    """Raises `MazeError` if that would lose anything."""
    if maze.thin:
        return maze
    if not fits_thin_walls(maze.grid):
        raise MazeError(
            Message(
                "Thin walls cannot hold this maze. It needs an odd number of rows and columns, a wall "
                "wherever row and column are both even, and floor wherever both are odd."
            )
        )
    if maze.costs is not None and (maze.costs[::2].max() > 1 or maze.costs[:, ::2].max() > 1):
        raise MazeError(Message("Some terrain would be between rooms. Keep it to odd rows and columns."))
    for cell in maze.markers:
        if cell[0] % 2 == 0 or cell[1] % 2 == 0:
            raise MazeError(
                Message(
                    "The marker at {cell} would be between rooms. Move it to an odd row and column.",
                    cell=cell,
                )
            )
    return _moved(maze, np.asarray, lambda cell: to_cell(cell, True), thin=True)
