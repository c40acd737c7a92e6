"""The events of a run. There are three families.

A *step* is one tick of the timeline. It is two integers: a flat lattice index, and a code.

    bits 0-3    the action
    bits 4-6    the robot's heading after the step, in eighths of a turn clockwise from north
    bits 7-12   what the left, forward and right sensors read before the step
    bits 13-15  the reason for the step, where no sensor gave one
    bits 16-30  the line of the program that made the step, or 0. `step_lines.py` numbers them

A step may have a *caption*, which says in the program's own names what it did.

A *mark* changes one cell of a layer, and a *note* is anything else, such as a printed line.
A mark names the step that it leads up to. `notes.py` has the kinds of note.
"""

from __future__ import annotations

from enum import IntEnum
from typing import TYPE_CHECKING, NamedTuple

from mazegui.core.geometry import Side
from mazegui.i18n import Message

if TYPE_CHECKING:
    from mazegui.core.trace.notes import NoteRecord

# A watched program's last step does nothing. It carries the last marks and output, and the log leaves it out.
THE_END = Message("The end")
SO_FAR = Message("The program has got this far")

ACTION_MASK = 15
HEADING_SHIFT = 4
POSE_MASK = 127  # the action and the heading
SENSOR_SHIFTS = {Side.LEFT: 7, Side.AHEAD: 9, Side.RIGHT: 11}
SENSOR_MASK = 0b111111 << 7
REASON_SHIFT = 13
LINE_SHIFT = 16
MAX_LINE = (1 << 15) - 1
CAPTION_INTS = 5
UNORDERED = 2**31 - 1  # the FRONTIER mark of a cell whose priority is not recorded
NOWHERE = -1  # the index of a step that concerns no cell, and of the robot in a run that has none


class Action(IntEnum):
    # The robot's own actions. The step's index is where the robot is afterwards.
    START = 0
    MOVE = 1
    TURN_LEFT = 2
    TURN_RIGHT = 3
    HALF_MOVE = 4
    CRASH = 5
    RESET = 6
    # From here on, the robot stands still. The step's index is the cell that the program looked at.
    EXPAND = 8
    # A watched program does these with its own tables, collections and functions.
    READ = 9
    WRITE = 10
    GAIN = 11
    LOSE = 12
    OTHER = 13


FIRST_WITHOUT_ROBOT = Action.EXPAND


class SensorReading(IntEnum):
    UNREAD = 0
    OPEN = 1
    WALL = 2
    VISITED = 3


class Reason(IntEnum):
    NONE = 0
    FACING_OPEN_SIDE = 1  # the robot has just turned to a side that it sensed open
    TURNING_ROUND = 2
    GOING_BACK = 3
    FOLLOWING_ROUTE = 4


class Layer(IntEnum):
    """What can be marked on a cell. In each layer, the value 0 erases."""

    COLOUR = 0  # 1 + a position in COLOURS
    LABEL = 1  # 1 + a number, or -1 - a position in the run's table of texts
    CHALK_EAST = 2  # the number of marks on the passage that leaves the cell that way
    CHALK_SOUTH = 3
    BELIEVED_WALLS = 4  # bit h is set for a wall in heading h
    FRONTIER = 5  # not 0 while the cell waits in a search's queue; among equal priorities, the lowest is next
    CAME_FROM = 6  # 1 + the direction, in eighths, of the cell that a search came from
    # Each of these is 1 + a number. Their sum is the priority of a waiting cell.
    COST = 7
    GUESS = 8
    FIRST_VARIABLE = 16  # a watched program's variables take the numbers from here on


class Batch(NamedTuple):
    """Some events, as plain data."""

    steps: bytes  # int32 (index, code)
    marks: bytes  # int32 (step, layer, index, value)
    texts: list[str]  # additions to the table of label texts
    notes: list[NoteRecord]
    captions: bytes = b""  # int32 (step, phrase, first, second, third)


def encode(action: Action, eighths: int) -> int:
    return action | eighths << HEADING_SHIFT
