"""A script that is only moves and turns, as steering the robot writes it."""

from mazegui.core.driving.body import Body
from mazegui.core.driving.navigating import ending_on_return
from mazegui.core.outcome import Ending
from mazegui.core.program import Program, StandIn
from mazegui.core.robot import Robot
from mazegui.core.storage.board import Board
from mazegui.core.trace.recorder import Recorder
from mazegui.i18n import Message
from mazegui.programs.blocks.block import FORWARD, LEFT, RIGHT, STEERING, BlockKind, Blocks
from mazegui.programs.blocks.text import NotShown, parse

_QUARTER_TURNS = {LEFT: -1, RIGHT: 1}  # Headings count clockwise.
_FILENAME = "<driving>"


def parse_steps(source: str) -> Blocks:
    """Raises `NotShown` for the first line that is not a move, a turn or a comment."""
    blocks = parse(source)
    for block in blocks:
        if block.kind is not BlockKind.COMMENT and block.name not in STEERING:
            message = Message(
                "Drive cannot show line {line}: it shows only moves and turns.", line=block.line
            )
            raise NotShown(block.line, message)
    return blocks


def refusal(board: Board, steps: Blocks, command: str) -> Message | None:
    """Why the robot cannot do this after its steps so far, if it cannot."""
    place = board.index_of(board.start)
    heading = int(board.heading)
    goals = {board.index_of(goal) for goal in board.goals}
    for number, name in enumerate([*(step.name for step in steps), command]):
        if not name:  # This step is a comment.
            continue
        if place in goals:
            return Message("The robot is at the goal. Press Play to watch your program.")
        if name != FORWARD:
            heading = (heading + _QUARTER_TURNS[name]) % 4
        elif board.exits[place] & (1 << heading):
            place += board.jumps[heading]
        elif number == len(steps):
            return Message("A wall is in the way. Turn left or right first.")
        else:
            return Message("An earlier move walks into a wall. Take steps back until it is gone.")
    return None


class Driving(StandIn):
    """It stands in for such a script, and needs no child process, so the robot moves at once."""

    def __init__(self, script: Program) -> None:
        parse_steps(script.source)  # Nothing but moves and turns may run in this process.
        self._script = script
        self.name = script.name
        self.title = script.title

    def author(self, after_handover: bool) -> Program:
        return self._script

    def drive(self, board: Board, recorder: Recorder) -> Ending:
        robot = Robot(Body(board, recorder))
        recorder.follow(_FILENAME)
        code = compile(self._script.source, _FILENAME, "exec", dont_inherit=True)
        exec(code, {name: getattr(robot, name) for name in STEERING})
        return ending_on_return(robot)
