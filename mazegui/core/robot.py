"""The robot: the rules of sensing and moving, held once for every navigator."""

from __future__ import annotations

from collections.abc import Callable
from sys import _getframe

from mazegui.core.driving.body import ENTERED_AT_START, Body
from mazegui.core.errors import MazeError
from mazegui.core.geometry import HEADINGS, Cell, Heading, Side
from mazegui.core.outcome import REACHED
from mazegui.core.storage.board import Board
from mazegui.core.trace.colours import COLOUR_VALUES
from mazegui.core.trace.events import (
    REASON_SHIFT,
    SENSOR_SHIFTS,
    Action,
    Layer,
    Reason,
    SensorReading,
    encode,
)
from mazegui.i18n import Message

LEFT = Side.LEFT
AHEAD = Side.AHEAD
RIGHT = Side.RIGHT
BEHIND = Side.BEHIND
LONGEST_QUOTED_VALUE = 40  # A message about a program's wrong value shows this many characters of it.

_MOVES = tuple(encode(Action.MOVE, 2 * heading) for heading in range(4))
_CHALK_LAYERS = (int(Layer.CHALK_SOUTH), int(Layer.CHALK_EAST))
_SIDES_CLOCKWISE = (AHEAD, RIGHT, BEHIND, LEFT)
_MOST_CHALK_MARKS = 255  # A passage's marks are counted in one byte.
_LONGEST_LABEL = 10  # More characters would not fit on a cell.
_LARGEST_PLAIN_LABEL = 999_999_999  # Up to this, a number fits in a mark itself, and needs no text.
_WEST = int(Heading.WEST)
_FACING_OPEN_SIDE = Reason.FACING_OPEN_SIDE << REASON_SHIFT
_TURNING_ROUND = Reason.TURNING_ROUND << REASON_SHIFT


def _sensor(side: Side, doc: str) -> Callable[[Robot], bool]:
    """Build one sensor with its constants bound, since sensors are called millions of times."""
    turns = int(side)
    reads_open = SensorReading.OPEN << SENSOR_SHIFTS[side]
    reads_wall = SensorReading.WALL << SENSOR_SHIFTS[side]
    reads_visited = SensorReading.VISITED << SENSOR_SHIFTS[side]

    def sense(self: Robot) -> bool:
        body = self._body
        heading = (body.heading + turns) & 3
        if not body.exits[body.place] >> heading & 1:
            body.readings |= reads_wall
            return False
        if body.avoids_visited and body.entered[body.place + body.jumps[heading]]:
            body.readings |= reads_visited
            return False
        body.readings |= reads_open
        return True

    sense.__doc__ = doc
    return sense


def _turn(side: Side, action: Action, doc: str) -> Callable[[Robot], None]:
    """Build one of the two turns with its constants bound, for the same reason."""
    turns = int(side)
    codes = tuple(encode(action, 2 * heading) for heading in range(4))
    sensor_bits = 0b11 << SENSOR_SHIFTS[side]
    reads_open = SensorReading.OPEN << SENSOR_SHIFTS[side]

    def turn(self: Robot) -> None:
        body = self._body
        heading = (body.heading + turns) & 3
        readings = body.readings
        body.recorder.step(body.place, readings | body.reason | codes[heading], _getframe(1))
        body.heading = heading
        body.readings = 0
        body.move_reason = _FACING_OPEN_SIDE if readings & sensor_bits == reads_open else 0

    turn.__doc__ = doc
    return turn


class Robot:
    """What a navigator drives. It learns of walls only through its three sensors."""

    # Every public name here is a learner's command. With the state in a slot, `__dict__` holds only what a
    # program adds, which is part of that program's own state.
    __slots__ = ("__dict__", "_body")

    def __init__(self, body: Body) -> None:
        self._body = body

    # The commands of a first navigator.

    def not_done(self) -> bool:
        """True until the robot stands on a goal."""
        body = self._body
        return body.place not in body.goals

    is_path_left = _sensor(LEFT, "Is the way to the left open?")
    is_path_forward = _sensor(AHEAD, "Is the way ahead open?")
    is_path_right = _sensor(RIGHT, "Is the way to the right open?")
    turn_left = _turn(LEFT, Action.TURN_LEFT, "Turn left on the spot.")
    turn_right = _turn(RIGHT, Action.TURN_RIGHT, "Turn right on the spot.")

    def move_forward(self) -> None:
        """Move one cell ahead. Walking into a wall ends the run."""
        body = self._body
        heading = body.heading
        place = body.place
        if not body.exits[place] >> heading & 1:
            body.crash(_getframe(1))
        place += body.jumps[heading]
        recorder = body.recorder
        recorder.step(
            place, body.readings | (body.reason or body.move_reason) | _MOVES[heading], _getframe(1)
        )
        body.place = place
        body.readings = 0
        body.move_reason = 0
        body.moved_at = recorder.steps
        if not body.entered[place]:
            body.entered[place] = heading + 1
            if body.avoids_visited:
                body.memory += 1
            if place in body.goals and body.stops_at_goal:
                recorder.verdict = REACHED

    def avoid_visited(self) -> None:
        """From now on, the sensors do not count a visited cell as a path."""
        body = self._body
        if not body.avoids_visited:
            body.avoids_visited = True
            body.memory += 1

    # The same, with the side as a value.

    def is_path(self, side: Side) -> bool:
        """Is the way open on that side? There is no sensor behind."""
        if side == LEFT:
            return self.is_path_left()
        if side == AHEAD:
            return self.is_path_forward()
        if side == RIGHT:
            return self.is_path_right()
        raise MazeError(Message("The robot has sensors only on its left, ahead and on its right."))

    def turn(self, side: Side) -> None:
        """Turn on the spot to face that side."""
        turns = side & 3
        if turns == 3:
            self.turn_left()
        elif turns == 1:
            self.turn_right()
        elif turns:
            body = self._body
            reason = body.reason
            body.reason = reason or _TURNING_ROUND
            self.turn_right()
            self.turn_right()
            body.reason = reason

    # Where it is, and the way back.

    @property
    def position(self) -> Cell:
        """The cell that the robot is in, as (row, col)."""
        body = self._body
        return body.board.cell_at(body.place)

    @property
    def heading(self) -> Heading:
        return HEADINGS[self._body.heading]

    @property
    def goals(self) -> tuple[Cell, ...]:
        return self._body.board.goals

    @property
    def size(self) -> tuple[int, int]:
        """The rows and columns of the maze."""
        return self._body.board.rows, self._body.board.cols

    @property
    def thin_walls(self) -> bool:
        """True if walls stand between cells, false if they fill cells."""
        return self._body.board.thin

    def cell_at(self, side: Side) -> Cell:
        """The next cell on that side, whether or not a wall is in the way."""
        return self._body.cell_at(side)

    def cost(self, cell: Cell | None = None) -> int:
        """What it costs to enter a cell, by default the robot's own: 1 for plain floor, and up to 9."""
        place = self._place_of(cell)
        costs = self._body.board.costs
        return costs[place] if costs else 1

    def can_go_back(self) -> bool:
        """False only at the start."""
        body = self._body
        return body.entered[body.place] != ENTERED_AT_START

    def go_back(self) -> None:
        """Turn and move to the cell from which this one was first entered."""
        if not self.can_go_back():
            raise MazeError(Message("The robot is at the start, so it cannot go back."))
        body = self._body
        entry_heading = body.entered[body.place] - 1
        walk(self, (entry_heading + 2) & 3, Reason.GOING_BACK)

    # Drawing.

    def chalk(self, side: Side) -> None:
        """Add a chalk mark to the passage on that side."""
        slot = self._chalk_slot(side)
        if slot is None:
            return
        body = self._body
        count = min(body.chalk[slot] + 1, _MOST_CHALK_MARKS)
        body.chalk[slot] = count
        body.memory += 1
        body.recorder.mark(_CHALK_LAYERS[slot & 1], slot >> 1, count)

    def chalk_marks(self, side: Side) -> int:
        """How many chalk marks are on that side."""
        slot = self._chalk_slot(side)
        return 0 if slot is None else self._body.chalk[slot]

    def _chalk_slot(self, side: Side) -> int | None:
        """Where a passage's marks are counted. Each cell has two slots: for its south and its east side."""
        body = self._body
        if not body.chalk:
            body.chalk = bytearray(2 * len(body.exits))
        heading = (body.heading + side) & 3
        place = body.place
        jump = body.jumps[heading]
        if jump < 0:  # A passage to the north or west belongs to the cell beyond it.
            if place + jump < 0 or (heading == _WEST and place % body.board.width < -jump):
                return None  # There is no cell beyond the top or left edge.
            place += jump
        return 2 * place + (heading & 1)

    def colour(self, name: str | None, cell: Cell | None = None) -> None:
        """Paint a cell, by default the robot's own. None erases."""
        value = 0 if name is None else COLOUR_VALUES.get(str(name).lower().replace("gray", "grey"))
        if value is None:
            known = ", ".join(COLOUR_VALUES)
            raise MazeError(Message("There is no colour {name}. Try: {known}.", name=repr(name), known=known))
        self._draw(Layer.COLOUR, cell, value)

    color = colour

    def label(self, text: object, cell: Cell | None = None) -> None:
        """Write up to ten characters on a cell, by default the robot's own. None erases."""
        if type(text) is int and 0 <= text <= _LARGEST_PLAIN_LABEL:
            self._draw(Layer.LABEL, cell, text + 1)
        else:
            shown = "" if text is None else str(text)[:_LONGEST_LABEL]
            self._draw(Layer.LABEL, cell, self._body.recorder.label_value(shown))

    def _draw(self, layer: Layer, cell: Cell | None, value: int) -> None:
        self._body.recorder.mark(layer, self._place_of(cell), value)

    def _place_of(self, cell: Cell | None) -> int:
        body = self._body
        return body.place if cell is None else checked_index(body.board, cell)


def body_of(robot: Robot) -> Body:
    """The state behind a robot. This is no method, so that learners are not offered it as a command."""
    return robot._body


def walk(robot: Robot, heading: int, reason: Reason) -> None:
    """Turn to a heading and move, with the same reason for each step."""
    body = body_of(robot)
    body.reason = reason << REASON_SHIFT
    if heading != body.heading:
        robot.turn(_SIDES_CLOCKWISE[heading - body.heading])
    robot.move_forward()
    body.reason = 0


def checked_index(board: Board, cell: Cell) -> int:
    """The lattice index of a cell that a program named."""
    try:
        row, col = cell[0].__index__(), cell[1].__index__()
    except (TypeError, AttributeError, LookupError):
        raise MazeError(
            Message("A cell is (row, col), not {value}.", value=repr(cell)[:LONGEST_QUOTED_VALUE])
        ) from None
    if not board.contains((row, col)):
        raise MazeError(Message("The cell {cell} is outside the maze.", cell=(row, col)))
    return board.index_of((row, col))
