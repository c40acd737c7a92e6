"""The moves from a cell to the nearest goal if there were no walls, as quickly for many goals as for one."""

from array import array
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterable

from mazegui.core.geometry import Cell

_FAR = 1 << 29  # Each list has a made-up goal this far off at both ends, so no search runs off its end.


class NearestGoal:
    """Such a route can go along the cell's row to a column that has a goal, and then up or down.

    So for each row that is asked about, it keeps the moves from where that row crosses those columns.
    """

    def __init__(self, goals: Iterable[Cell]) -> None:
        self._goal_rows: dict[int, list[int]] = defaultdict(lambda: [-_FAR])
        for row, col in sorted(goals):
            self._goal_rows[col].append(row)
        for rows in self._goal_rows.values():
            rows.append(_FAR)
        self._cols = [-_FAR, *sorted(self._goal_rows), _FAR]
        self._crossings: dict[int, array[int]] = {}

    def moves(self, row: int, col: int) -> int:
        cols = self._cols
        moves = self._crossings.get(row) or self._cross(row)
        east = bisect_left(cols, col)
        by_east = moves[east] + cols[east] - col
        by_west = moves[east - 1] + col - cols[east - 1]
        return by_east if by_east < by_west else by_west  # This is quicker than `min`.

    def _cross(self, row: int) -> "array[int]":
        """For each column that has a goal, the moves to the nearest goal from where this row crosses it."""
        cols = self._cols
        moves = [_FAR]
        # Going east, take the best of the goals in this column and those further west.
        for at in range(1, len(cols) - 1):
            rows = self._goal_rows[cols[at]]
            below = bisect_left(rows, row)
            by_west = moves[-1] + cols[at] - cols[at - 1]
            moves.append(min(rows[below] - row, row - rows[below - 1], by_west))
        moves.append(_FAR)
        # Coming back, allow for those further east.
        for at in range(len(cols) - 2, 0, -1):
            by_east = moves[at + 1] + cols[at + 1] - cols[at]
            moves[at] = min(moves[at], by_east)
        self._crossings[row] = array("i", moves)
        return self._crossings[row]
