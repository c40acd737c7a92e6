"""The names that a script can use with no import."""

from mazegui.i18n import Message

COMMANDS: tuple[tuple[str, Message], ...] = (
    ("not_done()", Message("True until the robot stands on a goal.")),
    ("is_path_left()", Message("Is the way to the left open?")),
    ("is_path_forward()", Message("Is the way ahead open?")),
    ("is_path_right()", Message("Is the way to the right open?")),
    ("turn_left()", Message("Turn left on the spot.")),
    ("turn_right()", Message("Turn right on the spot.")),
    ("move_forward()", Message("Move one cell ahead. Walking into a wall is an error.")),
    ("avoid_visited()", Message("From now on, a visited cell does not count as a path.")),
    ("can_go_back()", Message("False only at the start.")),
    ("go_back()", Message("Go to the cell from which this one was first entered.")),
    ("position()", Message("The robot's cell, as (row, col).")),
    ("heading()", Message('The way it faces: "north", "east", "south" or "west".')),
    ("goals()", Message("The goal cells, each as (row, col).")),
    ("cost()", Message("What it costs to enter the robot's cell, or the cell given: 1 to 9.")),
    ('colour("green")', Message("Paint the robot's cell. None erases.")),
    ('label("A")', Message("Write up to ten characters on the robot's cell. None erases.")),
)
NAMES = tuple(snippet.partition("(")[0] for snippet, _meaning in COMMANDS)
BASIC = NAMES[: NAMES.index("move_forward") + 1]  # A beginner needs only these.
# Each of these makes the robot take a step.
STEPPING = frozenset({"move_forward", "turn_left", "turn_right", "go_back"})
