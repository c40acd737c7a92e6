"""The words of Blockly's Maze game, in Python."""

from mazegui.core.geometry import Side
from mazegui.i18n import Message
from mazegui.programs.python.dialects.dialect import Dialect, Stage, Word

_OURS = {
    "notDone": "not_done",
    "moveForward": "move_forward",
    "turnLeft": "turn_left",
    "turnRight": "turn_right",
    "isPathForward": "is_path_forward",
    "isPathLeft": "is_path_left",
    "isPathRight": "is_path_right",
}


def _words(stage: Stage) -> dict[str, Word]:
    robot = stage.robot

    def move_backward() -> None:
        robot.turn(Side.BEHIND)
        robot.move_forward()
        robot.turn(Side.BEHIND)

    return stage.trusted(
        {
            **{theirs: getattr(robot, ours) for theirs, ours in _OURS.items()},
            "moveBackward": move_backward,
            **stage.meaningless("isPathBackward", Message("the robot has no sensor behind it.")),
        }
    )


DIALECT = Dialect((), frozenset({*_OURS, "moveBackward", "isPathBackward"}), _words)
