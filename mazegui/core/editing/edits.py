"""Changes to a maze. Each returns a new one, and none lets a wall land on a marker."""

from collections.abc import Iterable
from typing import cast

import numpy as np
from numpy.typing import NDArray

from mazegui.core.geometry import Cell, Point, to_point
from mazegui.core.limits import check_size
from mazegui.core.maze import Grid, Maze
from mazegui.core.storage.goals import Goals

Points = tuple[NDArray[np.intp], NDArray[np.intp]]  # rows and columns, as an index into a grid

# A side of a border may have a way in and a way out, so long as most of it is wall.
_MOST_GAPS_IN_A_SIDE = 2
_FEWEST_CELLS_PER_GAP = 3
# A border needs a cell inside it. That of a new maze needs room for a start and a goal in opposite corners.
_SMALLEST_WITH_BORDER = 3
_SMALLEST_STARTER_WITH_BORDER = 4


def with_grid(maze: Maze, grid: Grid, **changes: object) -> Maze:
    """The maze with another grid, which is changed in place and then frozen.

    The cells under markers become floor. With thin walls, every post becomes wall and every room floor.
    """
    if maze.thin:
        grid[::2, ::2] = True
        grid[1::2, 1::2] = False
    else:
        start = cast(Cell | None, changes.get("start", maze.start))
        goals = Goals.of(cast(Iterable[Cell], changes.get("goals", maze.goals)))
        changes["goals"] = goals
        grid[tuple(goals.table)] = False
        if start:
            grid[start] = False
    grid.flags.writeable = False
    return maze.but(grid=grid, **changes)


def editable(maze: Maze, points: Points) -> Points:
    """Those of the points that lie in the maze and may be wall or floor."""
    rows, cols = points
    height, width = maze.grid.shape
    keep = (rows >= 0) & (rows < height) & (cols >= 0) & (cols < width)
    if maze.thin:
        is_between_rooms = (rows + cols) % 2 == 1
        keep &= is_between_rooms
    else:
        marked = np.zeros(maze.grid.shape, bool)
        marked[tuple(maze.goal_table)] = True
        if maze.start:
            marked[maze.start] = True
        keep &= ~marked.take(rows * width + cols, mode="clip")
    return rows[keep], cols[keep]


def paint(maze: Maze, points: Points, wall: bool) -> Maze:
    grid = maze.grid.copy()
    grid[editable(maze, points)] = wall
    return with_grid(maze, grid)


def paint_terrain(maze: Maze, points: Points, cost: int) -> Maze:
    """Give a cost to those of the points that are floor cells or rooms. A cost of 1 is plain floor."""
    rows, cols = points
    costs = maze.all_costs()
    inside = (rows >= 0) & (rows < costs.shape[0]) & (cols >= 0) & (cols < costs.shape[1])
    costs[rows[inside], cols[inside]] = cost
    return maze.but(costs=costs)


def line(first: Point, last: Point) -> Points:
    """Every point from one to the other, with no gap that a robot could pass."""
    count = max(abs(last[0] - first[0]), abs(last[1] - first[1])) + 1
    rows, cols = np.floor(np.linspace(first, last, count) + 0.5).astype(np.intp).T
    return rows, cols


def _with_markers(maze: Maze, cell: Cell, **markers: object) -> Maze:
    if maze.contains(cell) and maze.is_wall(cell):
        return with_grid(maze, maze.grid.copy(), **markers)
    return maze.but(**markers)


def place_start(maze: Maze, cell: Cell) -> Maze:
    return _with_markers(maze, cell, start=cell)


def place_goal(maze: Maze, cell: Cell, keep: tuple[Cell, ...] = ()) -> Maze:
    """Put a goal here. Of the old goals, only those in `keep` stay."""
    return _with_markers(maze, cell, goals=Goals.of(keep).plus(cell))


def turn_start(maze: Maze) -> Maze:
    return maze.but(heading=maze.heading.turned(1))


def add_border(maze: Maze) -> Maze:
    grid = maze.grid.copy()
    grid[[0, -1], :] = True
    grid[:, [0, -1]] = True
    return with_grid(maze, grid)


def clear(maze: Maze) -> Maze:
    """Remove the walls and the terrain. The markers stay, and so does the border of a thin-wall maze."""
    return maze.but(grid=Maze.blank(maze.rows, maze.cols, maze.thin).grid, costs=None)


def _has_border(maze: Maze) -> bool:
    grid = maze.grid
    if min(grid.shape) < _SMALLEST_WITH_BORDER:
        return False
    for side in (grid[0], grid[-1], grid[:, 0], grid[:, -1]):
        most_gaps = min(_MOST_GAPS_IN_A_SIDE, len(side) // _FEWEST_CELLS_PER_GAP)
        if np.count_nonzero(~side) > most_gaps:
            return False
    return True


def _with_height(grid: Grid, height: int, bordered: bool) -> Grid:
    """Add or drop rows at the bottom. With a border, the last row stays last, and new rows get side walls."""
    resized = np.zeros((height, grid.shape[1]), dtype=bool)
    kept = min(height, len(grid))
    if bordered:
        kept -= 1
        resized[:, [0, -1]] = True
        resized[-1] = grid[-1]
    resized[:kept] = grid[:kept]
    return resized


def resize(maze: Maze, rows: int, cols: int) -> Maze:
    """Keep the top-left corner. A border moves to the new edge, with its gaps and their markers.

    Markers that no longer fit are dropped.
    """
    check_size(rows, cols, maze.thin)
    height, width = to_point((rows, cols), maze.thin)
    bordered = maze.thin or (_has_border(maze) and min(rows, cols) >= _SMALLEST_WITH_BORDER)
    widened = _with_height(maze.grid.T, width, bordered).T
    grid = _with_height(widened, height, bordered)

    def moved(cells: Iterable[Cell]) -> tuple[Cell, ...]:
        if bordered and not maze.thin:
            # A marker in the bottom or the right border goes with it.
            new_row = {maze.rows - 1: rows - 1}
            new_col = {maze.cols - 1: cols - 1}
            cells = [(new_row.get(row, row), new_col.get(col, col)) for row, col in cells]
        inside = [(row, col) for row, col in cells if row < rows and col < cols]
        return tuple(dict.fromkeys(inside))

    starts = moved([maze.start] if maze.start else [])
    start = starts[0] if starts else None
    old_height, old_width = maze.grid.shape
    costs = np.ones(grid.shape, np.uint8)
    costs[:old_height, :old_width] = maze.all_costs()[:height, :width]
    return with_grid(maze, grid, start=start, goals=moved(maze.goals), costs=costs)


def starter(rows: int, cols: int, thin: bool = False) -> Maze:
    """A new maze that can be played at once: a border, a start and a goal."""
    maze = Maze.blank(rows, cols, thin)
    if thin:
        return maze.but(start=(rows - 1, 0), goals=((0, cols - 1),))
    if min(rows, cols) < _SMALLEST_STARTER_WITH_BORDER:
        return maze.but(start=(0, 0), goals=((rows - 1, cols - 1),))
    return add_border(maze.but(start=(1, 1), goals=((rows - 2, cols - 2),)))
