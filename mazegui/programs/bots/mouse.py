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
_REMEMBERED_POINTS = 1 << 16  # This covers a maze of 128 by 128, and bounds the memory in a larger one.
_NORTH, _EAST, _SOUTH, _WEST = (1 << heading for heading in Heading)


def _reading_bits(reading: SensorReading) -> list[int]:
    """For each angle in eighths, the bits of a step that record this reading. Only three angles have any."""
    return [reading << _SHIFT_BY_EIGHTHS[angle] if angle in _SHIFT_BY_EIGHTHS else 0 for angle in range(8)]


_WALL_BITS = _reading_bits(SensorReading.WALL)
_OPEN_BITS = _reading_bits(SensorReading.OPEN)


class Mouse:
    def __init__(self, board: Board, recorder: Recorder, button: ResetButton, laps: Laps) -> None:
        self.stats = Stats(recorder)
        self.button = button
        self.laps = laps
        self._board = board
        self._recorder = recorder
        self._may_arrive = True  # It has been at the start since it last stopped on a goal.
        self._goals = frozenset(board.goals)
        self._exits = board.exits
        self._width = board.width
        self._thin = board.thin
        self._last_row, self._last_col = 2 * board.rows, 2 * board.cols
        self._readings = 0  # the bits of what it has sensed since its last step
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
        """The index on the board at which a point is recorded."""
        if self._thin:
            return row * self._width + col
        return (row - 1) // 2 * self._width + col // 2

    def blocked(self, row: int, col: int) -> bool:
        is_within_a_row = row % 2 == 1
        is_within_a_column = col % 2 == 1
        if is_within_a_row and is_within_a_column:  # the centre of a cell
            return False
        if is_within_a_row and 0 < col < self._last_col:
            western = self._exits[self._place(row, col - 1)]
            eastern = self._exits[self._place(row, col + 1)]
            return not (western & _EAST and eastern & _WEST)
        if is_within_a_column and 0 < row < self._last_row:
            northern = self._exits[self._place(row - 1, col)]
            southern = self._exits[self._place(row + 1, col)]
            return not (northern & _SOUTH and southern & _NORTH)
        return True  # a post, or the outer wall

    def _find_ways(self, row: int, col: int) -> bytes:
        """For each of the eight headings, whether a half-step from a point is free."""
        return bytes([not self.blocked(row + down, col + right) for down, right in EIGHTHS])

    def _free_halves(self, eighths: int, most: int) -> int:
        way = (self._eighths + eighths) % 8
        down, right = EIGHTHS[way]
        row, col = self._row, self._col
        free = 0
        while free < most and self._ways(row, col)[way]:
            row += down
            col += right
            free += 1
        return free

    def senses_wall(self, eighths: int, reach: int = 1) -> bool:
        """Whether anything blocks within some half-steps, at an angle clockwise from the heading."""
        free = self._ways(self._row, self._col)[(self._eighths + eighths) % 8]
        if free and reach > 1 and self._free_halves(eighths, reach) < reach:
            return True  # This is not recorded, since a reading is about the next half-step only.
        self._readings |= _OPEN_BITS[eighths] if free else _WALL_BITS[eighths]
        return not free

    def turn(self, eighths: int) -> None:
        was_open = self._readings & _OPEN_BITS[eighths]
        self._eighths = (self._eighths + eighths) % 8
        self._record(Action.TURN_RIGHT if eighths > 0 else Action.TURN_LEFT)
        self._facing_open_side = bool(was_open)
        self.stats.add_turn()
        self._come_to_rest()

    def move(self, halves: int) -> bool:
        """Go as far as the walls allow, and say whether that was all the way."""
        free = self._free_halves(0, halves)
        if not free:
            self._record(Action.CRASH)
            self._add_to_lap()
            return False
        if self._recorder.verdict:  # The run is over, and a move that is never made must not be scored.
            self._recorder.halt(self._recorder.verdict)
        self.stats.add_move(halves, from_start=self.cell == self._board.start)
        down, right = EIGHTHS[self._eighths]
        remaining = free
        while remaining:
            is_at_a_centre = self._row % 2 == 1 and self._col % 2 == 1
            stride = 2 if remaining > 1 and is_at_a_centre else 1
            self._row += stride * down
            self._col += stride * right
            remaining -= stride
            self._record(Action.MOVE if stride == 2 else Action.HALF_MOVE)
        if free < halves and not self._recorder.verdict:
            self._record(Action.CRASH)
        self._come_to_rest()
        return free == halves

    def reset(self) -> None:
        self._go_to_start()
        self.button.pressed = False
        self._may_arrive = True
        self.stats.reset()
        self._record(Action.RESET)
        self._add_to_lap()

    def _add_to_lap(self) -> None:
        point = self._row * self._last_col + self._col
        self.laps.add(8 * point + self._eighths)

    def _come_to_rest(self) -> None:
        self._add_to_lap()
        cell = self.cell
        if cell in self._goals:
            self.stats.stop_on_goal()
            if self._may_arrive:
                self._may_arrive = False
                self.laps.arrive(self.stats.best_cost, self.stats.score)
        elif cell == self._board.start:
            self.stats.stop_on_start()
            self._may_arrive = True

    def _record(self, action: Action) -> None:
        code = action | (self._eighths << HEADING_SHIFT) | self._readings
        if self._facing_open_side and action is Action.MOVE:
            code |= Reason.FACING_OPEN_SIDE << REASON_SHIFT
        self._recorder.step(self._place(self._row, self._col), code, None)
        self._readings = 0
        self._facing_open_side = False
        if self.button.planned:
            self.button.press_if_planned()
