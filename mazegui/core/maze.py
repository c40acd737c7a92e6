"""The maze: an immutable value. See `geometry` for cells and points."""

from __future__ import annotations

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from mazegui.core.errors import MazeError
from mazegui.core.geometry import Cell, Heading, Point, default_heading, to_cell, to_point
from mazegui.core.limits import check_size
from mazegui.core.storage.beeper_bag import bag_in
from mazegui.core.storage.board import Board
from mazegui.core.storage.goals import Goals
from mazegui.i18n import Message

Grid = NDArray[np.bool_]
Costs = NDArray[np.uint8]
MAX_COST = 9
_NOT_A_GRID = Message("A grid needs rows of equal length, with 1 for wall and 0 for floor.")


def _can_be_shared(array: NDArray[np.generic], kind: type[np.generic]) -> bool:
    """Nobody can change it, and it is already stored as a maze stores it."""
    flags = array.flags
    return not flags.writeable and flags.owndata and flags.c_contiguous and array.dtype == kind


def _frozen_grid(rows: ArrayLike) -> Grid:
    """A read-only array is shared. Anything else is copied, since its owner could change it."""
    try:
        grid = np.asarray(rows)
    except ValueError:  # The rows differ in length.
        raise MazeError(_NOT_A_GRID) from None
    if grid.dtype.kind in "SU":  # "#" and "." would both count as true.
        raise MazeError(_NOT_A_GRID)
    if not _can_be_shared(grid, np.bool_):
        grid = np.array(grid, dtype=bool, order="C")
        grid.flags.writeable = False
    return grid


@dataclass(frozen=True, eq=False)
class Maze:
    """`grid` is the lattice, true where solid. Everything outside it is wall.

    `costs` has the lattice's shape, and says what it costs to enter each floor cell or room. All other points
    hold 1. It is None if there is no terrain.
    """

    grid: Grid = field(repr=False)
    thin: bool = False
    start: Cell | None = None
    heading: Heading = Heading.EAST
    goals: tuple[Cell, ...] = ()
    title: str = ""
    notes: str = ""
    costs: Costs | None = field(default=None, repr=False)

    def __post_init__(self) -> None:
        start = None if self.start is None else (int(self.start[0]), int(self.start[1]))
        goals = Goals.of(self.goals)
        # A frozen dataclass refuses plain assignment, even here.
        vars(self).update(
            grid=_frozen_grid(self.grid), start=start, goals=goals, heading=Heading(self.heading)
        )
        self._check_lattice()
        self._check_markers()
        if self.costs is not None:
            vars(self).update(costs=self._tidy_costs(np.asarray(self.costs)))

    def _tidy_costs(self, costs: NDArray[np.int64]) -> Costs | None:
        """The costs as they are stored: read-only, and 1 wherever there is no cell to enter."""
        if costs.shape != self.grid.shape:
            raise MazeError(Message("The costs must have the same shape as the grid."))
        if costs.dtype.kind not in "iu" or costs.min() < 1 or costs.max() > MAX_COST:
            raise MazeError(Message("A cost is a whole number from 1 to 9."))
        no_cell = self.grid
        if self.thin:
            no_cell = np.ones_like(self.grid)
            no_cell[1::2, 1::2] = False
        if _can_be_shared(costs, np.uint8) and not (no_cell & (costs > 1)).any():
            tidy = costs.astype(np.uint8, copy=False)
        else:
            tidy = np.array(costs, np.uint8, order="C")
            tidy[no_cell] = 1
            tidy.flags.writeable = False
        return tidy if tidy.max() > 1 else None

    def _check_lattice(self) -> None:
        if self.grid.ndim != 2:
            raise MazeError(Message("A maze needs at least one row and one column."))
        check_size(self.rows, self.cols, self.thin)
        if self.thin and not fits_thin_walls(self.grid):
            raise MazeError(
                Message("A thin-wall grid needs odd sides, a post at every corner and no wall in a room.")
            )

    def _check_markers(self) -> None:
        markers = [(Message("The start"), self.start)] if self.start else []
        a_goal = Message("The goal")
        for marker, cell in markers + [(a_goal, goal) for goal in self._doubtful_goals()]:
            if not self.contains(cell):
                raise MazeError(
                    Message(
                        "{marker} {cell} is outside the {rows} x {cols} maze.",
                        marker=marker,
                        cell=cell,
                        rows=self.rows,
                        cols=self.cols,
                    )
                )
            if self.is_wall(cell):
                raise MazeError(Message("{marker} {cell} is on a wall.", marker=marker, cell=cell))

    def _doubtful_goals(self) -> tuple[Cell, ...]:
        """The goals to check one by one. There are none if a quick test finds them all on the floor."""
        with suppress(OverflowError, ValueError):  # A goal is outside the maze.
            places = np.ravel_multi_index(tuple(self.goal_table), (self.rows, self.cols))
            if self.thin or not self.grid.take(places).any():
                return ()
        return self.goals

    @classmethod
    def blank(cls, rows: int, cols: int, thin: bool = False) -> Maze:
        """All floor. A thin-wall maze has its border."""
        check_size(rows, cols, thin)
        grid = np.zeros(to_point((rows, cols), thin), dtype=bool)
        if thin:
            grid[::2, ::2] = True  # The posts.
            grid[[0, -1], :] = True
            grid[:, [0, -1]] = True
        return cls(grid, thin, heading=default_heading(thin))

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Maze):
            return NotImplemented
        return self.details == other.details and self.same_grid(other) and self.same_costs(other)

    def __hash__(self) -> int:
        return hash((self.grid.shape, self.start, self.goals[:1]))

    def __reduce__(self) -> tuple[object, ...]:
        return Maze, (self.grid, *self.details.values(), self.costs)

    @property
    def has_markers(self) -> bool:
        """Both the start and a goal are placed."""
        return bool(self.start and self.goals)

    @property
    def details(self) -> dict[str, Any]:
        """Every field but the grid and the costs, as keywords for `but`."""
        return {name: getattr(self, name) for name in ("thin", "start", "heading", "goals", "title", "notes")}

    def same_grid(self, other: Maze) -> bool:
        return self.grid is other.grid or np.array_equal(self.grid, other.grid)

    def same_costs(self, other: Maze) -> bool:
        if self.costs is None or other.costs is None:
            return self.costs is other.costs
        return self.costs is other.costs or np.array_equal(self.costs, other.costs)

    @property
    def has_terrain(self) -> bool:
        return self.costs is not None

    def cost(self, cell: Cell) -> int:
        return 1 if self.costs is None else int(self.costs[self.point(cell)])

    def all_costs(self) -> Costs:
        """A fresh copy of the costs, also where there is no terrain."""
        return np.ones(self.grid.shape, np.uint8) if self.costs is None else self.costs.copy()

    def but(self, **changes: Any) -> Maze:
        """A copy with some fields changed. A grid of another shape leaves the terrain behind."""
        if "grid" in changes and np.shape(changes["grid"]) != self.grid.shape:
            changes.setdefault("costs", None)
        return replace(self, **changes)

    @property
    def stride(self) -> int:
        """The lattice points that one move spans."""
        return 2 if self.thin else 1

    @property
    def rows(self) -> int:
        return int(self.grid.shape[0]) // self.stride

    @property
    def cols(self) -> int:
        return int(self.grid.shape[1]) // self.stride

    @property
    def markers(self) -> tuple[Cell, ...]:
        return self.goals if self.start is None else (self.start, *self.goals)

    @property
    def goal_table(self) -> NDArray[np.intp]:
        """The rows of the goals, and under them their columns."""
        return Goals.of(self.goals).table

    def contains(self, cell: Cell) -> bool:
        return 0 <= cell[0] < self.rows and 0 <= cell[1] < self.cols

    def is_wall(self, cell: Cell) -> bool:
        return not self.contains(cell) or bool(self.grid[self.point(cell)])

    def point(self, cell: Cell) -> Point:
        return to_point(cell, self.thin)

    def points(self, cells: Iterable[Cell]) -> tuple[NDArray[np.intp], NDArray[np.intp]]:
        """The points of many cells, as an index into the grid."""
        table = np.array(list(cells), dtype=np.intp).reshape(-1, 2)
        if self.thin:
            table = 2 * table + 1
        return table[:, 0], table[:, 1]

    def index(self, cell: Cell) -> int:
        """A cell's place in the flattened lattice."""
        row, col = self.point(cell)
        return row * int(self.grid.shape[1]) + col

    def cell_at(self, index: int) -> Cell:
        return to_cell(divmod(int(index), int(self.grid.shape[1])), self.thin)

    def exits(self) -> NDArray[np.uint8]:
        """For each cell, bit `h` is set if a move in heading `h` is possible."""
        # These say which cells are joined to the one below, and to the one on the right.
        if self.thin:
            down = ~self.grid[2:-1:2, 1::2]
            across = ~self.grid[1::2, 2:-1:2]
        else:
            floor = ~self.grid
            down = floor[:-1] & floor[1:]
            across = floor[:, :-1] & floor[:, 1:]
        exits = np.zeros((self.rows, self.cols), dtype=np.uint8)
        exits[1:] = down  # North is bit 0.
        exits[:, :-1] += across.view(np.uint8) * np.uint8(1 << Heading.EAST)
        exits[:-1] += down.view(np.uint8) * np.uint8(1 << Heading.SOUTH)
        exits[:, 1:] += across.view(np.uint8) * np.uint8(1 << Heading.WEST)
        return exits

    def check_runnable(self, needs_goal: bool = True) -> Cell:
        """Return the start, or say what is missing."""
        if self.start is None and not self.goals:
            raise MazeError(Message("Place a start and a goal first."))
        if self.start is None:
            raise MazeError(Message("Place a start first."))
        if needs_goal and not self.goals:
            raise MazeError(Message("Place a goal first."))
        return self.start

    def board(self) -> Board:
        start = self.check_runnable(needs_goal=False)
        exits = self.exits()
        if self.thin:
            rooms = exits
            exits = np.zeros(self.grid.shape, dtype=np.uint8)
            exits[1::2, 1::2] = rooms
        return Board(
            exits=exits.tobytes(),
            rows=self.rows,
            cols=self.cols,
            thin=self.thin,
            start=start,
            heading=int(self.heading),
            goals=tuple(self.goals),
            solid=self.grid.tobytes(),
            costs=b"" if self.costs is None else self.costs.tobytes(),
            beeper_bag=bag_in(self.notes),
        )


def fits_thin_walls(grid: Grid) -> bool:
    """Whether a lattice can be read as rooms, posts and the walls between."""
    rows, cols = grid.shape
    odd = rows % 2 == 1 and cols % 2 == 1 and min(rows, cols) >= 3
    return odd and bool(grid[::2, ::2].all()) and not grid[1::2, 1::2].any()
