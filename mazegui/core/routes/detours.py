"""A shortest route across open or scattered walls, by Hadlock's algorithm.

Each move leads either towards the goal or away from it, so a shortest route has the fewest moves away: the
fewest *detours*. Round k finds the cells that need k of them. Each row is one integer with a bit for each
column, so a whole row moves at once.
"""

import numpy as np
from numpy.typing import NDArray

from mazegui.core.geometry import OFFSETS, Cell
from mazegui.core.maze import Grid

# One round is allowed for every so many columns. With more rounds, breadth-first search is quicker.
_COLUMNS_PER_ROUND = 24
# However narrow the maze, these rounds cost too little to matter.
_FEWEST_ROUNDS = 16
# A search that after those rounds is in a smaller share of the rows is following a corridor, and gives up.
_LEAST_SHARE_OF_ROWS = 1 / 16


class TooManyDetours(Exception):
    """The maze winds too much for this way of searching."""


class _Rounds:
    def __init__(self, grid: Grid, goal: Cell) -> None:
        packed = np.packbits(~grid, axis=1, bitorder="little")
        self._free = [int.from_bytes(row, "little") for row in map(bytes, packed)]  # floor not yet reached
        self._goal_row, goal_col = goal
        # These are the columns on each side of the goal. Both include the goal's own.
        self._west = (2 << goal_col) - 1
        self._east = (1 << grid.shape[1]) - (1 << goal_col)
        self.reached: list[list[int]] = []  # For each round, these are the new cells of each row.

    def spread(self, seeds: list[int]) -> None:
        """Add the round that begins with these cells, and goes only towards the goal."""
        free = self._free
        west = self._west
        east = self._east
        goal_row = self._goal_row
        downwards = range(goal_row)
        upwards = range(len(free) - 1, goal_row, -1)
        for rows in (downwards, upwards, [goal_row]):
            cells = 0
            for row in rows:
                floor = free[row]
                cells = (cells | seeds[row]) & floor
                if cells:
                    # Adding a bit to a run of bits carries along it, and so fills the run eastwards.
                    runs = floor & west
                    carried = (cells & runs) + runs
                    cells |= (carried ^ runs) & runs
                    # Nothing carries westwards, so that way is filled a column at a time.
                    runs = floor & east
                    front = ((cells & east) >> 1) & runs & ~cells
                    while front:
                        cells |= front
                        front = (front >> 1) & runs & ~cells
                    free[row] = floor ^ cells
                seeds[row] = cells
            seeds[goal_row] |= cells
        self.reached.append(seeds)

    def detours(self) -> list[int]:
        """The cells that are one move further from the goal than those of the last round."""
        last = self.reached[-1]
        west = self._west
        east = self._east
        moved_north = last[1 : self._goal_row + 1]
        moved_south = last[self._goal_row : -1]
        from_other_rows = [*moved_north, 0, *moved_south]
        return [
            arrived | ((own & west) >> 1) | ((own & east) << 1)
            for arrived, own in zip(from_other_rows, last, strict=True)
        ]


def fewest_detours(grid: Grid, start: Cell, goal: Cell) -> NDArray[np.int32] | None:
    """A shortest route, or None if there is none. Raises `TooManyDetours` if another search is quicker."""
    height, width = grid.shape
    goal_row, goal_col = goal
    rounds = _Rounds(grid, goal)
    seeds = [0] * height
    seeds[start[0]] = 1 << start[1]
    for number in range(max(width // _COLUMNS_PER_ROUND, _FEWEST_ROUNDS)):
        rounds.spread(seeds)
        newest = rounds.reached[-1]
        if (newest[goal_row] >> goal_col) & 1:
            return _trace_back(rounds.reached, start, goal)
        if not any(newest):
            return None
        if number == _FEWEST_ROUNDS:
            busy_rows = height - newest.count(0)
            if busy_rows < _LEAST_SHARE_OF_ROWS * height:
                break
        seeds = rounds.detours()
    raise TooManyDetours


def _trace_back(reached: list[list[int]], start: Cell, goal: Cell) -> NDArray[np.int32]:
    """A cell was entered from a further one in its own round, or from a nearer one in the round before."""
    height = len(reached[0])
    goal_row, goal_col = goal
    row, col = goal
    detours = len(reached) - 1
    route = [goal]
    while (row, col) != start:
        for down, right in OFFSETS:
            is_nearer = (row - goal_row) * down + (col - goal_col) * right < 0
            its_round = detours - 1 if is_nearer else detours
            its_row = row + down
            its_col = col + right
            exists = its_round >= 0 and 0 <= its_row < height and its_col >= 0
            if exists and (reached[its_round][its_row] >> its_col) & 1:
                row, col = its_row, its_col
                detours = its_round
                break
        route.append((row, col))
    return np.array(route[::-1], np.int32)
