"""The robot: the rules of sensing and moving, held once for every navigator."""

from __future__ import annotations

from collections.abc import Callable
from sys import _getframe
from types import FrameType
from typing import NoReturn

from mazegui.core.errors import MazeError
from mazegui.core.geometry import HEADINGS, OFFSETS, Cell, Heading, Side, ways_out
from mazegui.core.outcome import REACHED, Ending, Outcome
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
from mazegui.core.trace.recorder import Recorder
from mazegui.i18n import Message

LEFT, AHEAD, RIGHT, BEHIND = Side.LEFT, Side.AHEAD, Side.RIGHT, Side.BEHIND

_MOVES = tuple(encode(Action.MOVE, 2 * heading) for heading in range(4))
_CHALK_LAYERS = (int(Layer.CHALK_SOUTH), int(Layer.CHALK_EAST))
_START = 5  # in `_entered`, where other cells hold 1 + the heading of their first entry
_LONGEST_LABEL = 10
_WEST = int(Heading.WEST)
_FACING_OPEN_SIDE = Reason.FACING_OPEN_SIDE << REASON_SHIFT


def _sensor(side: Side, doc: str) -> Callable[[Robot], bool]:
    """Build one sensor with its constants bound, since sensors are called millions of times."""
    turns, shift = int(side), SENSOR_SHIFTS[side]
    clear, wall, visited = (
        SensorReading.OPEN << shift,
        SensorReading.WALL << shift,
        SensorReading.VISITED << shift,
    )

    def sense(self: Robot) -> bool:
        heading = (self._heading + turns) & 3
        if not self._exits[self._place] >> heading & 1:
            self._readings |= wall
            return False
        if self._avoiding and self._entered[self._place + self._jumps[heading]]:
            self._readings |= visited
            return False
        self._readings |= clear
        return True

    sense.__doc__ = doc
    return sense


def _turn(side: Side, action: Action, doc: str) -> Callable[[Robot], None]:
    turns, codes = int(side), tuple(encode(action, 2 * heading) for heading in range(4))
    sensor, was_open = 3 << SENSOR_SHIFTS[side], SensorReading.OPEN << SENSOR_SHIFTS[side]

    def turn(self: Robot) -> None:
        heading, readings = (self._heading + turns) & 3, self._readings
        self._recorder.step(self._place, readings | self._reason | codes[heading], _getframe(1))
        self._heading, self._readings = heading, 0
        self._move_reason = _FACING_OPEN_SIDE if readings & sensor == was_open else 0

    turn.__doc__ = doc
    return turn


class Robot:
    """What a navigator drives. It learns of walls only through its three sensors."""

    # So `__dict__` holds only what a program adds, which is part of that program's state.
    __slots__ = (
        "__dict__", "_avoiding", "_board", "_chalk", "_cut_off", "_entered", "_exits", "_expanded",
        "_goals", "_heading", "_jumps", "_memory", "_move_reason", "_moved_at", "_place", "_readings",
        "_reason", "_recorder", "_stops_at_goal", "_wall_error", "_width",
    )  # fmt: skip

    def __init__(self, board: Board, recorder: Recorder, stops_at_goal: bool = True) -> None:
        """Unless it `stops_at_goal`, a goal ends nothing, and the program is judged where it ends."""
        self._stops_at_goal = stops_at_goal
        self._wall_error: type[MazeError] | None = None  # raised at a wall, for a program that may catch it
        self._board = board
        self._recorder = recorder
        self._exits = board.exits
        self._jumps = board.jumps
        self._width = board.width
        self._goals = frozenset(map(board.index_of, board.goals))
        self._place = board.index_of(board.start)
        self._heading = board.heading
        self._readings = self._reason = self._move_reason = 0  # for the next step, as bits of its code
        self._moved_at = 0  # the step of its latest move
        self._avoiding = False
        self._memory = 0  # rises whenever it remembers something that a program can ask about
        self._entered = bytearray(len(board.exits))
        self._entered[self._place] = _START
        self._chalk = bytearray()
        self._expanded = bytearray()  # a `Map` makes room in it
        self._cut_off = False  # its chart shows no way to a goal
        if stops_at_goal and self._place in self._goals:
            recorder.verdict = REACHED

    # The commands of a first navigator.

    def not_done(self) -> bool:
        """True until the robot stands on a goal."""
        return self._place not in self._goals

    is_path_left = _sensor(LEFT, "Is the way to the left open?")
    is_path_forward = _sensor(AHEAD, "Is the way ahead open?")
    is_path_right = _sensor(RIGHT, "Is the way to the right open?")
    turn_left = _turn(LEFT, Action.TURN_LEFT, "Turn left on the spot.")
    turn_right = _turn(RIGHT, Action.TURN_RIGHT, "Turn right on the spot.")

    def move_forward(self) -> None:
        """Move one cell ahead. Walking into a wall ends the run."""
        heading = self._heading
        if not self._exits[self._place] >> heading & 1:
            self._halt_at_wall(_getframe(1))
        place = self._place + self._jumps[heading]
        code = self._readings | (self._reason or self._move_reason) | _MOVES[heading]
        self._recorder.step(place, code, _getframe(1))
        self._place, self._readings, self._move_reason = place, 0, 0
        self._moved_at = self._recorder._steps
        if not self._entered[place]:
            self._entered[place] = heading + 1
            self._memory += self._avoiding
            if place in self._goals and self._stops_at_goal:
                self._recorder.verdict = REACHED

    def avoid_visited(self) -> None:
        """From now on, the sensors do not count a visited cell as a path."""
        self._memory += not self._avoiding
        self._avoiding = True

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
            reason, self._reason = self._reason, self._reason or Reason.TURNING_ROUND << REASON_SHIFT
            self.turn_right()
            self.turn_right()
            self._reason = reason

    def _walk(self, heading: int, reason: Reason) -> None:
        """Turn to a heading, and move."""
        self._reason = reason << REASON_SHIFT
        if heading != self._heading:
            self.turn((AHEAD, RIGHT, BEHIND, LEFT)[heading - self._heading])
        self.move_forward()
        self._reason = 0

    # Where it is, and the way back.

    @property
    def position(self) -> Cell:
        """The cell that the robot is in, as (row, col)."""
        return self._board.cell_at(self._place)

    @property
    def heading(self) -> Heading:
        return HEADINGS[self._heading]

    @property
    def goals(self) -> tuple[Cell, ...]:
        return self._board.goals

    @property
    def size(self) -> tuple[int, int]:
        """The rows and columns of the maze."""
        return self._board.rows, self._board.cols

    @property
    def thin_walls(self) -> bool:
        """True if walls stand between cells, false if they fill cells."""
        return self._board.thin

    def cell_at(self, side: Side) -> Cell:
        """The next cell on that side, whether or not a wall is in the way."""
        (row, col), (down, right) = self.position, OFFSETS[(self._heading + side) & 3]
        return row + down, col + right

    def cost(self, cell: Cell | None = None) -> int:
        """What it costs to enter a cell, by default the robot's own: 1 for plain floor, and up to 9."""
        place = self._place if cell is None else checked_index(self._board, cell)
        return self._board.costs[place] if self._board.costs else 1

    def can_go_back(self) -> bool:
        """False only at the start."""
        return self._entered[self._place] != _START

    def go_back(self) -> None:
        """Turn and move to the cell from which this one was first entered."""
        if not self.can_go_back():
            raise MazeError(Message("The robot is at the start, so it cannot go back."))
        self._walk((self._entered[self._place] - 1) ^ 2, Reason.GOING_BACK)

    # Drawing.

    def chalk(self, side: Side) -> None:
        """Add a chalk mark to the passage on that side."""
        slot = self._chalk_slot(side)
        if slot is not None:
            self._memory += 1
            count = self._chalk[slot] = min(self._chalk[slot] + 1, 255)
            self._recorder.mark(_CHALK_LAYERS[slot & 1], slot >> 1, count)

    def chalk_marks(self, side: Side) -> int:
        """How many chalk marks are on that side."""
        slot = self._chalk_slot(side)
        return 0 if slot is None else self._chalk[slot]

    def _chalk_slot(self, side: Side) -> int | None:
        """A passage is filed under the cell north or west of it."""
        if not self._chalk:
            self._chalk = bytearray(2 * len(self._exits))
        heading = (self._heading + side) & 3
        place, jump = self._place, self._jumps[heading]
        if jump < 0:
            if place + jump < 0 or (heading == _WEST and place % self._width < -jump):
                return None  # the top or left edge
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
        if type(text) is int and 0 <= text < 10**9:
            self._draw(Layer.LABEL, cell, text + 1)
        else:
            shown = "" if text is None else str(text)[:_LONGEST_LABEL]
            self._draw(Layer.LABEL, cell, self._recorder.label_value(shown))

    def _draw(self, layer: Layer, cell: Cell | None, value: int) -> None:
        place = self._place if cell is None else checked_index(self._board, cell)
        self._recorder.mark(layer, place, value)

    # Endings that the robot itself can prove.

    def _halt_repeating(self, since: int, line: int) -> NoReturn:
        """End a run whose steps after `since` are proven to repeat for ever, in the loop at this line."""
        recorder, here = self._recorder, self.position
        ways = ways_out(self._jumps)[self._exits[self._place]]
        if recorder.verdict is REACHED:
            recorder.halt(REACHED)
        if since == recorder.steps:
            message = Message("This loop goes round for ever: it never moves or turns the robot.")
            recorder.halt(Ending(Outcome.LIMIT, message, line))
        if self._avoiding and self._moved_at <= since and all(self._entered[self._place + w] for w in ways):
            message = Message("Stuck at {cell}: every side is wall or already visited.", cell=here)
            rescue, recorder.when_stuck = recorder.when_stuck, None
            recorder.halt(rescue(self) if rescue else Ending(Outcome.STUCK, message))
        message = Message("Going round in a loop: back at {cell}, facing the same way as before.", cell=here)
        recorder.halt(Ending(Outcome.LOOPING, message, repeats_from=since))

    def _has_been_on_a_goal(self) -> bool:
        return any(self._entered[place] for place in self._goals)

    def _ruled_out_every_way(self) -> bool:
        """No goal can be reached, and it knows: from its chart, or from entering or expanding every cell."""
        if not (self._recorder.steps or self._cut_off):
            return False
        entered, expanded = self._entered, self._expanded or self._entered
        return all(
            place not in self._goals and (entered[place] or expanded[place] or self._cut_off)
            for place in self._board.reachable(self._place)
        )

    def _halt_at_wall(self, frame: FrameType) -> NoReturn:
        recorder, here, ahead = self._recorder, self.position, self.cell_at(AHEAD)
        recorder.step(self._place, self._readings | encode(Action.CRASH, 2 * self._heading), frame)
        if not self._board.contains(ahead):
            message = Message("Walked into the edge of the maze at {here}.", here=here)
        elif self._board.thin:
            message = Message("Walked into the wall between {here} and {ahead}.", here=here, ahead=ahead)
        else:
            message = Message("Walked into the wall at {ahead}, from {here}.", here=here, ahead=ahead)
        if self._wall_error:
            self._readings = self._move_reason = 0
            raise self._wall_error(message)
        caller = recorder.program_frame(frame)
        recorder.halt(Ending(Outcome.ERROR, message, caller.f_lineno if caller else None))


def checked_index(board: Board, cell: Cell) -> int:
    """The lattice index of a cell that a program named."""
    try:
        row, col = cell[0].__index__(), cell[1].__index__()
    except (TypeError, AttributeError, LookupError):
        raise MazeError(Message("A cell is (row, col), not {value}.", value=repr(cell)[:40])) from None
    if not board.contains((row, col)):
        raise MazeError(Message("The cell {cell} is outside the maze.", cell=(row, col)))
    return board.index_of((row, col))
