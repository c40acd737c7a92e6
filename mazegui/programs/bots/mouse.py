"""The mouse that a bot steers. It lives on a lattice of half-cell pitch, whatever the kind of wall.

    + s + s +    + a post, which always blocks
    s c s c s    s the middle of a side, which blocks if it has a wall
    + s + s +    c the centre of a cell

A block maze has no place to record between two cells, so there the mouse is shown in its cell.
"""

from functools import lru_cache

from mazegui.core.geometry import EIGHTHS, Cell, Heading, Side, to_cell, to_point
from mazegui.core.storage.board import Board
from mazegui.core.trace.events import (
    HEADING_SHIFT,
    REASON_SHIFT,
    SENSOR_SHIFTS,
    Action,
    Reason,
    SensorReading,
)
from mazegui.core.trace.recorder import Recorder
from mazegui.programs.bots.laps import Laps
from mazegui.programs.bots.reset_button import ResetButton
from mazegui.programs.bots.stats import Stats

_SHIFT_BY_EIGHTHS = {2 * side % 8: SENSOR_SHIFTS[side] for side in (Side.LEFT, Side.AHEAD, Side.RIGHT)}
_WALL_AND_OPEN = [
    (SensorReading.WALL << shift, SensorReading.OPEN << shift)
    if (shift := _SHIFT_BY_EIGHTHS.get(eighths))
    else (0, 0)
    for eighths in range(8)
]
_REMEMBERED_POINTS = 1 << 16
_NORTH, _EAST, _SOUTH, _WEST = (1 << heading for heading in Heading)


class Mouse:
    def __init__(self, board: Board, recorder: Recorder, button: ResetButton, laps: Laps) -> None:
        self.stats = Stats(recorder)
        self.button, self.laps = button, laps
        self._board, self._recorder = board, recorder
        self._may_arrive = True  # it has been at the start since it last stopped on a goal
        self._goals = frozenset(board.goals)
        self._exits, self._width, self._thin = board.exits, board.width, board.thin
        self._last_row, self._last_col = 2 * board.rows, 2 * board.cols
        self._readings = 0
        self._facing_open_side = False
        self._ways = lru_cache(_REMEMBERED_POINTS)(self._find_ways)
        self._go_to_start()

    def _go_to_start(self) -> None:
        self._row, self._col = to_point(self._board.start, thin=True)
        self._eighths = 2 * self._board.heading

    @property
    def cell(self) -> Cell:
        return to_cell((self._row, self._col), thin=True)

    def _place(self, row: int, col: int) -> int:
        return row * self._width + col if self._thin else (row - 1) // 2 * self._width + col // 2

    def blocked(self, row: int, col: int) -> bool:
        if row & col & 1:
            return False
        exits, place = self._exits, self._place
        if row & 1 and 0 < col < self._last_col:
            return not (exits[place(row, col - 1)] & _EAST and exits[place(row, col + 1)] & _WEST)
        if col & 1 and 0 < row < self._last_row:
            return not (exits[place(row - 1, col)] & _SOUTH and exits[place(row + 1, col)] & _NORTH)
        return True

    def _find_ways(self, row: int, col: int) -> bytes:
        """For each of the eight headings, whether a half-step from a point is free."""
        return bytes([not self.blocked(row + down, col + right) for down, right in EIGHTHS])

    def _free_halves(self, eighths: int, most: int) -> int:
        way = (self._eighths + eighths) & 7
        down, right = EIGHTHS[way]
        row, col, free = self._row, self._col, 0
        while free < most and self._ways(row, col)[way]:
            row, col, free = row + down, col + right, free + 1
        return free

    def senses_wall(self, eighths: int, reach: int = 1) -> bool:
        """Whether anything blocks within some half-steps, at an angle clockwise from the heading."""
        free = self._ways(self._row, self._col)[(self._eighths + eighths) & 7]
        if free and reach > 1 and self._free_halves(eighths, reach) < reach:
            return True  # not logged: a reading is about the next half-step, and this wall is further off
        self._readings |= _WALL_AND_OPEN[eighths][free]
        return not free

    def turn(self, eighths: int) -> None:
        self._eighths, was_open = (self._eighths + eighths) & 7, self._readings & _WALL_AND_OPEN[eighths][1]
        self._record(Action.TURN_RIGHT if eighths > 0 else Action.TURN_LEFT)
        self._facing_open_side = bool(was_open)
        self.stats.add_turn()
        self._come_to_rest()

    def move(self, halves: int) -> bool:
        """Go as far as the walls allow, and say whether that was all the way."""
        left = free = self._free_halves(0, halves)
        if not free:
            self._record(Action.CRASH)
            self._add_to_lap()
            return False
        if self._recorder.verdict:  # a move that is never made must not be scored
            self._recorder.halt(self._recorder.verdict)
        self.stats.add_move(halves, from_start=self.cell == self._board.start)
        down, right = EIGHTHS[self._eighths]
        while left:
            stride = 2 if left > 1 and self._row & self._col & 1 else 1
            self._row, self._col, left = self._row + stride * down, self._col + stride * right, left - stride
            self._record(Action.MOVE if stride == 2 else Action.HALF_MOVE)
        if free < halves and not self._recorder.verdict:
            self._record(Action.CRASH)
        self._come_to_rest()
        return free == halves

    def reset(self) -> None:
        self._go_to_start()
        self.button.pressed, self._may_arrive = False, True
        self.stats.reset()
        self._record(Action.RESET)
        self._add_to_lap()

    def _add_to_lap(self) -> None:
        self.laps.add((self._row * self._last_col + self._col) << 3 | self._eighths)

    def _come_to_rest(self) -> None:
        self._add_to_lap()
        if (cell := self.cell) in self._goals:
            self.stats.stop_on_goal()
            if self._may_arrive:
                self._may_arrive = False
                self.laps.arrive(self.stats.best_cost, self.stats.score)
        elif cell == self._board.start:
            self.stats.stop_on_start()
            self._may_arrive = True

    def _record(self, action: Action) -> None:
        code = action | self._eighths << HEADING_SHIFT | self._readings
        if self._facing_open_side and action is Action.MOVE:
            code |= Reason.FACING_OPEN_SIDE << REASON_SHIFT
        self._recorder.step(self._place(self._row, self._col), code, None)
        self._readings, self._facing_open_side = 0, False
        if self.button.planned:
            self.button.press_if_planned()
