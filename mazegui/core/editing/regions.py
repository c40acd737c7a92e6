"""Parts of a maze: rectangles to copy and move, and connected areas to fill."""

from __future__ import annotations

from typing import NamedTuple

import numpy as np

from mazegui.core.editing.edits import with_grid
from mazegui.core.errors import MazeError
from mazegui.core.geometry import Cell, Point
from mazegui.core.maze import Costs, Grid, Maze
from mazegui.core.routes import distances
from mazegui.i18n import Message


class Region(NamedTuple):
    """A rectangle of cells."""

    top: int
    left: int
    rows: int
    cols: int

    @classmethod
    def between(cls, one: Cell, other: Cell) -> Region:
        top, bottom = sorted((one[0], other[0]))
        left, right = sorted((one[1], other[1]))
        return cls(top, left, bottom - top + 1, right - left + 1)

    def holds(self, cell: Cell) -> bool:
        return 0 <= cell[0] - self.top < self.rows and 0 <= cell[1] - self.left < self.cols

    def lattice(self, maze: Maze) -> tuple[slice, slice]:
        """Its points, with the thin walls round it."""
        top, left = self.top * maze.stride, self.left * maze.stride
        last_wall = 1 if maze.thin else 0
        height = self.rows * maze.stride + last_wall
        width = self.cols * maze.stride + last_wall
        return slice(top, top + height), slice(left, left + width)


def crop(maze: Maze, region: Region) -> Maze:
    def within(cell: Cell) -> Cell:
        return cell[0] - region.top, cell[1] - region.left

    start = within(maze.start) if maze.start and region.holds(maze.start) else None
    goals = tuple(within(goal) for goal in maze.goals if region.holds(goal))
    points = region.lattice(maze)
    costs = None if maze.costs is None else maze.costs[points]
    return Maze(maze.grid[points], maze.thin, start, maze.heading, goals, costs=costs)


def _keep_border(maze: Maze, grid: Grid) -> None:
    """The border of a thin-wall maze belongs to the maze, not to the rooms beside it."""
    if maze.thin:
        grid[[0, -1], :] |= maze.grid[[0, -1], :]
        grid[:, [0, -1]] |= maze.grid[:, [0, -1]]


def erase(maze: Maze, region: Region) -> Maze:
    grid = maze.grid.copy()
    grid[region.lattice(maze)] = False
    _keep_border(maze, grid)
    return with_grid(maze, grid, costs=_costs_with(maze, region, None))


def _costs_with(maze: Maze, region: Region, inside: Costs | None) -> Costs | None:
    """The maze's costs, with those of a region replaced. None stands for plain floor throughout."""
    if maze.costs is None and inside is None:
        return None
    costs = maze.all_costs()
    costs[region.lattice(maze)] = 1 if inside is None else inside
    return costs


class Piece(NamedTuple):
    """A part that floats over a maze, so that moving it again harms nothing that it passed over."""

    under: Maze
    part: Maze
    corner: Cell

    @classmethod
    def lift(cls, maze: Maze, region: Region) -> Piece:
        start = None if maze.start and region.holds(maze.start) else maze.start
        goals = [goal for goal in maze.goals if not region.holds(goal)]
        under = erase(maze, region).but(start=start, goals=goals)
        return cls(under, crop(maze, region), (region.top, region.left))

    @property
    def region(self) -> Region:
        """Where it lies, having been pushed inside the maze."""
        top = max(0, min(self.corner[0], self.under.rows - self.part.rows))
        left = max(0, min(self.corner[1], self.under.cols - self.part.cols))
        return Region(top, left, self.part.rows, self.part.cols)

    def markers(self) -> tuple[Cell | None, tuple[Cell, ...]]:
        """The start and goals of the whole."""
        top, left = self.region[:2]
        start = self.under.start
        if self.part.start:
            row, col = self.part.start
            start = row + top, col + left
        goals = tuple((row + top, col + left) for row, col in self.part.goals)
        return start, self.under.goals + goals

    def whole(self) -> Maze:
        """The maze with the part put down where it lies."""
        under = self.under
        part = self.part
        if part.thin != under.thin:
            raise MazeError(Message("Thin walls and block walls cannot be mixed in one maze."))
        if part.rows > under.rows or part.cols > under.cols:
            raise MazeError(
                Message(
                    "A piece of {rows} x {cols} does not fit in this maze.", rows=part.rows, cols=part.cols
                )
            )
        grid = under.grid.copy()
        grid[self.region.lattice(under)] = part.grid
        _keep_border(under, grid)
        start, goals = self.markers()
        heading = part.heading if part.start else under.heading
        costs = _costs_with(under, self.region, part.costs)
        return with_grid(under, grid, start=start, goals=goals, heading=heading, costs=costs)


def fill(maze: Maze, point: Point) -> Maze:
    """Turn connected floor to wall, or connected wall to floor."""
    unlike = maze.grid != maze.grid[point]
    area = distances(Maze(unlike), [point]) >= 0
    return with_grid(maze, maze.grid ^ area)


def fill_terrain(maze: Maze, cell: Cell, cost: int) -> Maze:
    """Give a cost to all the cells that cost the same as this one, and can be reached from it."""
    if maze.is_wall(cell):
        return maze
    costs = maze.all_costs()
    cells = np.s_[1::2, 1::2] if maze.thin else np.s_[:, :]
    barred = maze.grid.copy()
    barred[cells] |= costs[cells] != maze.cost(cell)
    costs[distances(Maze(barred), [maze.point(cell)]) >= 0] = cost
    return maze.but(costs=costs)
