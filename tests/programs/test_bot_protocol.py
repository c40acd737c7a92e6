"""What a bot is told, and what is written down about it."""

import pytest
from support import maze_from

from mazegui.core.geometry import Heading, Side
from mazegui.core.run import Run
from mazegui.core.trace.colours import COLOUR_VALUES
from mazegui.core.trace.events import Action, Layer, SensorReading
from mazegui.core.trace.log import what_happened, why
from mazegui.core.trace.playback import Playback
from mazegui.programs.bots import Bot
from mazegui.programs.bots.drawing import Drawing
from mazegui.programs.bots.laps import Laps
from mazegui.programs.bots.mouse import Mouse
from mazegui.programs.bots.protocol import Protocol
from mazegui.programs.bots.reset_button import ResetButton
from mazegui.programs.bots.trial import Trial

ROOMS = maze_from(
    """
    #######
    #.....#
    #.#.#.#
    #..G#.#
    #.###.#
    #S#...#
    #######
    """,
    Heading.NORTH,
    thin=True,
)
BLOCKS = maze_from(".../.G#/S#.", Heading.NORTH)


def talk(conversation, maze=ROOMS, reset_at=()):
    """Check `line > reply` pairs, split by `;`. No reply means a drawing, and `?` a bad line."""
    run, board = Run(maze, Bot("unused")), maze.board()
    trial = Trial(run.add, 1000, 0)
    recorder = trial.recorder
    mouse = Mouse(board, recorder, ResetButton(recorder, reset_at), Laps(trial))
    drawing = Drawing(board, recorder, mouse.blocked)
    protocol = Protocol(board, mouse, drawing)
    for exchange in conversation.split("; "):
        line, _, reply = exchange.partition(" > ")
        wanted = None if reply == "?" else f"{reply}\n".lstrip().encode()
        assert protocol.answer(line.encode()) == wanted, line
    drawing.record()
    recorder.flush()
    return run


def steps(run):
    return [run.trace.step(number) for number in range(1, run.steps + 1)]


def drawn(run, layer, cell, step=None):
    row, col = divmod(run.maze.index(cell), run.maze.grid.shape[1])
    step = run.steps + 1 if step is None else step
    return int(run.marks[layer].window(step, range(row, row + 1), range(col, col + 1))[0, 0])


TO_THE_GOAL = "moveForward > ack; turnRight > ack; moveForward > ack"
CONVERSATIONS = {
    "sensors": "wallFront > false; wallRight > true; wallBack > true; wallLeft > true; "
    "wallFrontLeft > true; wallBackRight > true; wallFront 4 > false; wallFront 5 > true",
    "a ray leaves in the sensor's direction": "moveForward > ack; wallRight 2 > false; wallRight 3 > true",
    "between rooms": "moveForwardHalf > ack; wallLeft > true; wallRight > true; wallBack > false; "
    "wallFrontRight > false; wallFrontLeft > true; wallBackRight > true",
    "a diagonal": "moveForwardHalf > ack; turnRight45 > ack; wallFront 3 > false; wallFront 4 > true; "
    "moveForwardHalf > ack; getStat best-run-turns > 1; getStat best-run-distance > 2; moveForward 2 > crash",
    "no diagonal from a centre": "turnRight45 > ack; moveForwardHalf > crash; getStat total-distance > 0",
    "a crash part-way": "moveForward 7 > crash; wallFront > true; getStat total-distance > 14; "
    "getStat total-effective-distance > 8; turnRight90 > ack; moveForward 2 > ack",
    "odd half-steps": "moveForwardHalf 3 > ack; getStat total-effective-distance > 2.5",
    "counts": "moveForward 0 > crash; moveForward -1 > crash; moveForward x > crash; "
    "moveForward 1_0 > crash; moveForward 2147483648 > crash; getStat total-distance > 0; "
    "wallBack -9 > true; moveForward +00000000000001 > ack; getStat total-distance > 2",
    "spaces": "   mazeWidth   > 3; wallFront   5 > true; getStat  score > 2000; mazeHeight\t > ?",
    "bad lines": " > ?; turnleft > ?; turnLeft 2 > ?; wallLeft 1 1 > ?; getStat > ?; getStat total- > ?; "
    "ackReset now > ?; setWall 0 0 > ?; setWall a 0 n > ?; setWall 0 0 x > ?; setColor 0 0 v > ?; "
    " clearAllText > ?; clearText 0 0 0 > ?; settle 0 0 > ?; setText 0 > ?; setText  0 0 a > ?",
    "outside the maze": "setWall -1 0 n; setColor 3 0 r; setText 0 99 far; clearText 5 5",
    "the score is live": f"getStat best-run-turns > -1; {TO_THE_GOAL}; getStat score > 5.5; "
    "turnLeft > ack; getStat score > 5.6; getStat current-run-turns > 1; getStat total-turns > 2",
    "passing through the goal": "moveForwardHalf > ack; turnRight45 > ack; moveForwardHalf 3 > ack; "
    "getStat score > 2000",
    "the reset penalty comes once": f"wasReset > false; ackReset > ack; ackReset > ack; {TO_THE_GOAL}; "
    "getStat best-run-effective-distance > 19; getStat score > 22",
    "a worse attempt is not the best": f"{TO_THE_GOAL}; ackReset > ack; {TO_THE_GOAL}; "
    "getStat best-run-effective-distance > 4; getStat current-run-effective-distance > 19",
    "coming home closes an attempt": "moveForward > ack; turnLeft > ack; turnLeft > ack; moveForward > ack; "
    "turnLeft > ack; getStat current-run-turns > 2; getStat total-turns > 3",
}


@pytest.mark.parametrize("conversation", CONVERSATIONS.values(), ids=CONVERSATIONS)
def test_conversation(conversation):
    talk(conversation)


def test_steps_are_rooms_or_half_steps_and_keep_their_readings():
    run = talk(
        "wallLeft > true; wallFront > false; moveForwardHalf > ack; moveForward 9 > crash; ackReset > ack"
    )
    assert [(step.action, divmod(step.place, 7)) for step in steps(run)] == [
        (Action.HALF_MOVE, (4, 1)),
        (Action.HALF_MOVE, (3, 1)),
        (Action.MOVE, (1, 1)),
        (Action.CRASH, (1, 1)),
        (Action.RESET, (5, 1)),
    ]
    assert [step.readings for step in steps(run)[:2]] == [
        {Side.LEFT: SensorReading.WALL, Side.AHEAD: SensorReading.OPEN},
        {},
    ]
    assert run.moves == 2


def test_a_distant_wall_is_not_logged_as_the_next_one():
    assert steps(talk("wallFront 5 > true; moveForward > ack"))[0].readings == {}


def test_a_solid_cell_is_a_room_with_walls():
    run = talk(
        "mazeWidth > 3; wallRight > true; wallLeft > true; moveForwardHalf > ack; turnRight45 > ack; "
        "moveForwardHalf > ack; getStat score > 3.3; turnRight45 > ack; moveForward 2 > crash; setWall 1 1 e",
        BLOCKS,
    )
    assert run.path == [(1, 0), (1, 1), (1, 1)]
    assert run.notes == []


def test_the_reset_button_stays_down_until_it_is_acknowledged():
    talk(
        "turnLeft > ack; wasReset > false; turnLeft > ack; wasReset > true; turnLeft > ack; wasReset > true; "
        "ackReset > ack; wasReset > false; wallFront > false",
        reset_at=[2],
    )
    talk("wasReset > true; ackReset > ack; wasReset > false", reset_at=[0])


def test_drawings_rewind():
    run = talk("setColor 0 2 V; setText 2 0 7; turnLeft > ack; clearAllColor; clearText 2 0; turnLeft > ack")
    assert [drawn(run, Layer.COLOUR, (0, 0), step) for step in (1, 2)] == [COLOUR_VALUES["dark violet"], 0]
    assert run.label(drawn(run, Layer.LABEL, (2, 2), 1)) == "7"
    assert drawn(run, Layer.LABEL, (2, 2), 2) == 0


@pytest.mark.parametrize(
    ("rest", "shown"), [(" a b  c d e f g", "a b  c d e"), (" é\\x", "??x"), ("", "setText 0 ")]
)
def test_text(rest, shown):
    run = talk(f"setText 0 0{rest}")
    assert run.label(drawn(run, Layer.LABEL, (2, 0))) == shown


def test_a_wall_has_two_faces_and_a_false_one_is_flagged_once():
    run = talk("setWall 0 0 e; setWall 0 0 w; setWall 0 0 n; setWall 0 1 s; turnLeft > ack; clearWall 1 0 w")
    faces = [
        [drawn(run, Layer.BELIEVED_WALLS, cell, step) for cell in ((2, 0), (2, 1), (1, 0))] for step in (1, 2)
    ]
    assert faces == [[0b1011, 0b1000, 0b0100], [0b1001, 0, 0b0100]]
    assert [note.text.english for note in run.notes] == [
        "The bot believes in a wall between (2, 0) and (1, 0), but there is none (setWall 0 0 n)."
    ]


def test_two_slight_turns_are_not_turning_round():
    run = talk("moveForward > ack; turnRight45 > ack; turnRight45 > ack; moveForward > ack")
    assert what_happened(run, 3).english == "Turned 45° right"
    assert [why(run, 3), why(run, 4)] == [""] * 2


def test_a_diagonal_reading_reveals_the_diagonal_point():
    run = talk("moveForwardHalf > ack; turnRight45 > ack; wallFront > false; turnLeft > ack")
    seen = Playback(run).sensed.by(run.steps, slice(None), slice(None))
    assert (seen[3, 2], seen[3, 1]) == (True, False)
