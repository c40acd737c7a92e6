"""Where the start and the goal go when a file does not mark them."""

import numpy as np

from mazegui.core.errors import MazeError
from mazegui.core.geometry import Cell, Heading
from mazegui.core.maze import Grid, Maze
from mazegui.formats.base import Reading
from mazegui.i18n import Message


def cells_of(mask: Grid) -> tuple[Cell, ...]:
    rows, cols = np.nonzero(mask)
    return tuple(zip(rows.tolist(), cols.tolist(), strict=True))


def only_start(mask: Grid) -> Cell | None:
    if np.count_nonzero(mask) > 1:
        raise MazeError(Message("The maze has more than one start."))
    return next(iter(cells_of(mask)), None)


def openings(grid: Grid) -> tuple[Cell, ...]:
    """The floor on the border, in reading order."""
    floor = ~grid
    floor[1:-1, 1:-1] = False
    return cells_of(floor)


def with_openings(maze: Maze) -> Reading:
    """Give a block maze the markers that its border suggests."""
    if maze.start is not None:
        return maze, []
    goals = set(maze.goals)
    gaps = [cell for cell in openings(maze.grid) if cell not in goals]
    if not goals and len(gaps) == 2:
        note = Message("No start or goal is marked, so the two openings in the border were taken.")
        return maze.but(start=gaps[0], goals=(gaps[1],)), [note]
    if goals and len(gaps) == 1:
        note = Message("No start is marked, so the opening in the border was taken.")
        return maze.but(start=gaps[0]), [note]
    return maze, []


def micromouse(grid: Grid, start: Cell | None = None, goals: tuple[Cell, ...] = ()) -> Reading:
    """A thin-wall maze, with the contest's start and goals where none are given."""
    rows, cols = grid.shape[0] // 2, grid.shape[1] // 2
    warnings = []
    if start is None:
        start = (rows - 1, 0)
        warnings.append(Message("No start is marked, so the bottom-left room was taken."))
    if not goals:
        middle_rows = (rows - 1) // 2, rows // 2
        middle_cols = (cols - 1) // 2, cols // 2
        goals = tuple((row, col) for row in middle_rows for col in middle_cols)
        warnings.append(Message("No goal is marked, so the centre was taken."))
    return Maze(grid, True, start, Heading.NORTH, goals), warnings
