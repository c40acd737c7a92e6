"""The state of a robot during one run, and the endings that follow from that state."""

from __future__ import annotations

from types import FrameType
from typing import TYPE_CHECKING, NoReturn

from mazegui.core.errors import MazeError
from mazegui.core.geometry import OFFSETS, Cell, Side, ways_out
from mazegui.core.outcome import REACHED, Ending, Outcome
from mazegui.core.storage.board import Board
from mazegui.core.trace.events import Action, encode
from mazegui.i18n import Message

if TYPE_CHECKING:
    from mazegui.core.trace.recorder import Recorder

ENTERED_AT_START = 5  # In `Body.entered`, other cells hold 1 + the heading of their first entry, or 0.


class Body:
    """All that mazegui knows of a robot. A learner's program sees only the `Robot` that drives it.

    A place is a flat index into the maze's lattice, and a heading is a number from 0 to 3.
    """

    # Slots keep a step quick.
    __slots__ = (
        "avoids_visited", "board", "chalk", "entered", "exits", "expanded", "goals", "heading", "is_cut_off",
        "jumps", "memory", "move_reason", "moved_at", "place", "readings", "reason", "recorder",
        "stops_at_goal", "wall_error",
    )  # fmt: skip

    def __init__(self, board: Board, recorder: Recorder, stops_at_goal: bool = True) -> None:
        """Unless it `stops_at_goal`, a goal ends nothing, and the program is judged where it ends."""
        self.board = board
        self.recorder = recorder
        self.stops_at_goal = stops_at_goal
        # If this is set, a crash raises it for the program to catch.
        self.wall_error: type[MazeError] | None = None
        self.exits = board.exits
        self.jumps = board.jumps
        self.goals = frozenset(map(board.index_of, board.goals))

        self.place = board.index_of(board.start)
        self.heading = board.heading
        self.moved_at = 0  # The step of its latest move.

        # These three are bits of the next step's code.
        self.readings = 0
        self.reason = 0
        self.move_reason = 0  # It counts only if that step is a move with no other reason.

        self.avoids_visited = False
        self.memory = 0  # It rises whenever the robot remembers something that a program can ask about.
        self.entered = bytearray(len(board.exits))
        self.entered[self.place] = ENTERED_AT_START
        self.chalk = bytearray()  # It stays empty until chalk is used.
        self.expanded = bytearray()  # It stays empty until a `Map` is made.
        self.is_cut_off = False  # True once its chart shows no way to a goal.

        if stops_at_goal and self.place in self.goals:
            recorder.verdict = REACHED

    @property
    def position(self) -> Cell:
        return self.board.cell_at(self.place)

    @property
    def clock(self) -> Recorder:
        """What counts time for the proof of a loop."""
        return self.recorder

    def cell_at(self, side: Side) -> Cell:
        row, col = self.position
        down, right = OFFSETS[(self.heading + side) & 3]
        return row + down, col + right

    def has_been_on_a_goal(self) -> bool:
        return any(self.entered[place] for place in self.goals)

    def has_ruled_out_every_way(self) -> bool:
        """No goal can be reached, and it knows: from its chart, or from entering or expanding every cell."""
        if not (self.recorder.steps or self.is_cut_off):
            return False
        entered = self.entered
        expanded = self.expanded or entered
        return all(
            place not in self.goals and (entered[place] or expanded[place] or self.is_cut_off)
            for place in self.board.reachable(self.place)
        )

    def halt_repeating(self, since: int, line: int) -> NoReturn:
        """End a run whose steps after `since` are proven to repeat for ever, in the loop at this line."""
        recorder = self.recorder
        if recorder.verdict is REACHED:
            recorder.halt(REACHED)
        if since == recorder.steps:
            message = Message(
                "From here on, this loop goes round for ever without moving or turning the robot."
            )
            recorder.halt(Ending(Outcome.LIMIT, message, line))
        if self.avoids_visited and self.moved_at <= since and self._has_entered_every_neighbour():
            self._halt_stuck()
        message = Message(
            "Going round in a loop: back at {cell}, facing the same way as before.", cell=self.position
        )
        recorder.halt(Ending(Outcome.LOOPING, message, repeats_from=since))

    def _has_entered_every_neighbour(self) -> bool:
        ways = ways_out(self.jumps)[self.exits[self.place]]
        return all(self.entered[self.place + jump] for jump in ways)

    def _halt_stuck(self) -> NoReturn:
        """Another navigator may be waiting to take over. It does so only once."""
        recorder = self.recorder
        take_over = recorder.when_stuck
        recorder.when_stuck = None
        if take_over:
            recorder.halt(take_over(self))
        message = Message("Stuck at {cell}: every side is wall or already visited.", cell=self.position)
        recorder.halt(Ending(Outcome.STUCK, message))

    def crash(self, frame: FrameType) -> NoReturn:
        """Record a walk into the wall ahead. That ends the run, or raises `wall_error`."""
        recorder = self.recorder
        recorder.step(self.place, self.readings | encode(Action.CRASH, 2 * self.heading), frame)
        message = self._crash_message()
        if self.wall_error:
            self.readings = 0
            self.move_reason = 0
            raise self.wall_error(message)
        caller = recorder.program_frame(frame)
        recorder.halt(Ending(Outcome.ERROR, message, caller.f_lineno if caller else None))

    def _crash_message(self) -> Message:
        here = self.position
        ahead = self.cell_at(Side.AHEAD)
        if not self.board.contains(ahead):
            return Message("Walked into the edge of the maze at {here}.", here=here)
        if self.board.thin:
            return Message("Walked into the wall between {here} and {ahead}.", here=here, ahead=ahead)
        return Message("Walked into the wall at {ahead}, from {here}.", here=here, ahead=ahead)
