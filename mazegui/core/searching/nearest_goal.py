"""The moves from a cell to the nearest goal if there were no walls, as quickly for many goals as for one."""

from array import array
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterable

from mazegui.core.geometry import Cell

_FAR = 1 << 29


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
        cols, moves = self._cols, self._crossings.get(row) or self._cross(row)
        east = bisect_left(cols, col)
        by_east, by_west = moves[east] + cols[east] - col, moves[east - 1] + col - cols[east - 1]
        return by_east if by_east < by_west else by_west

    def _cross(self, row: int) -> "array[int]":
        cols, moves = self._cols, [_FAR]
        for at in range(1, len(cols) - 1):
            rows = self._goal_rows[cols[at]]
            below = bisect_left(rows, row)
            moves.append(min(rows[below] - row, row - rows[below - 1], moves[-1] + cols[at] - cols[at - 1]))
        moves.append(_FAR)
        for at in range(len(cols) - 2, 0, -1):
            moves[at] = min(moves[at], moves[at + 1] + cols[at + 1] - cols[at])
        self._crossings[row] = array("i", moves)
        return self._crossings[row]
