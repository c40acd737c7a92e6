"""Programs written for Reeborg's World, Karel and Blockly's Maze, each in a real child process."""

import pytest
from support import maze_from

import mazegui
from mazegui.core.geometry import Side
from mazegui.core.trace.events import SensorReading
from mazegui.examples import first_example
from mazegui.programs.python.commands import COMMANDS
from mazegui.programs.python.dialects import DIALECTS
from mazegui.programs.python.outline import Outline
from mazegui.programs.scripts import Script

CORRIDOR = maze_from("S...G")
SHUT = maze_from("S..#G")
KAREL = "from stanfordkarel import *\n"
MAIN = "def main():\n    print('in')\n    move()\n"
GUARD = "if __name__ == '__main__':\n    "
FOLLOWER = "while {}:\n  if {}:\n    {}()\n    {}()\n  elif {}:\n    {}()\n  else:\n    {}()\n"


def play(source, maze=CORRIDOR):
    return mazegui.run(maze, Script(source))


def log(run):
    return [note.text.english for note in run.notes]


def follower(going, right, ahead, move="move", turn_left="turn_left", turn_right="turn_right"):
    return FOLLOWER.format(going, right, turn_right, move, ahead, move, turn_left)


@pytest.mark.parametrize(
    "source",
    [
        follower("not at_goal()", "right_is_clear()", "front_is_clear()"),
        follower("not at_goal()", "not wall_on_right()", "not wall_in_front()"),
        follower("no_beepers_present()", "right_is_clear()", "not front_is_blocked()"),
        follower("not beepers_present()", "not right_is_blocked()", "front_is_clear()"),
        follower("notDone()", "isPathRight()", "isPathForward()", "moveForward", "turnLeft", "turnRight"),
    ],
)
def test_steps_lines_readings_and_proofs_are_those_of_our_own_words(source):
    ours = follower("not_done()", "is_path_right()", "is_path_forward()", "move_forward")
    for maze, outcome in (first_example(), "reached"), (SHUT, "looping"):
        theirs, expected = play(source, maze), play(ours, maze)
        assert theirs.outcome == outcome
        assert theirs.trace.codes.tolist() == expected.trace.codes.tolist()


@pytest.mark.parametrize("blocked", ["left_is_blocked()", "not left_is_clear()", "not isPathLeft()"])
def test_the_left_sensor(blocked):
    step = play(f"if {blocked}:\n    move_forward()").trace.step(1)
    assert (step.line, dict(step.readings)) == (2, {Side.LEFT: SensorReading.WALL})


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ("move()", True),
        ("import stanfordkarel as k\nk.move()", True),
        ("from karel import stanfordkarel", True),
        ("from library import *\nmove()", True),
        ("from library import turn_right\nturn_right()", True),
        ("repeat 2:\n    turn_left()", True),
        ("def move_forward(): move()", True),
        ("while not done(): move_forward()", False),
        ("def move(): pass\nmove()", False),
        ("for move in 'NESW': print(move)", False),
        ("from shutil import move\nmove('a', 'b')", False),
        ("from game import *\nmove(1, 2)", False),
        ("player.move()", False),
    ],
)
def test_which_scripts_use_a_dialect(source, expected):
    assert Outline(source).uses_dialect is expected


@pytest.mark.parametrize("dialect", DIALECTS)
def test_every_command_is_defined_and_kept_from_beginners(dialect):
    names = sorted(dialect.commands)
    assert log(play(f"print(all(map(callable, [{', '.join(names)}])))")) == ["True"]
    assert dialect.commands.isdisjoint(snippet.partition("(")[0] for snippet, _ in COMMANDS)


def test_only_a_script_in_a_dialect_is_offered_its_words():
    assert "Did you mean" not in play("turn_left()\nwall_in_frnt()").ending.message.english
    assert "Did you mean wall_in_front?" in play("move()\nwall_in_frnt()").ending.message.english
    assert "Did you mean" not in play("moveForward()\nwall_in_frnt()").ending.message.english


def test_a_command_with_no_brackets_is_pointed_out():
    assert log(play("if at_goal:\n    move()")) == ["Line 1: at_goal needs brackets: at_goal()."]


def test_a_script_may_define_our_names_itself():
    run = play(
        "def turn_right():\n  repeat 3: turn_left()\ndef move_forward(): move()\nmove_forward()\nturn_right()"
    )
    assert [run.trace.step(n).line for n in range(1, len(run.trace) + 1)] == [3, 2, 2, 2]


@pytest.mark.parametrize("newline", ["\n", "\r\n"])
def test_repeat_nests_and_leaves_other_uses_of_the_word(newline):
    source = (
        'repeat = 2\nrepeat repeat:  # a: b\n  repeat len("abc"[1:]):\n    move()\nprint("""\nrepeat 3:""")\n'
    )
    run = play(source.replace("\n", newline))
    assert (run.outcome, log(run)[-1]) == ("reached", "repeat 3:")
    assert [run.trace.step(n).line for n in range(1, 5)] == [4] * 4


@pytest.mark.parametrize(
    ("source", "outcome", "line", "words"),
    [
        ("repeat 3\n  move()", "error", 2, "expected ':'"),
        ("repeat 2:\nmove()", "error", 3, "indented block after line 2"),
        ("repeat 'a':\n  move()", "error", 2, "TypeError"),
        ("turn_left()\nmove()", "error", 3, "Walked into"),
        ("try: done()\nexcept: move()", "stopped", 2, "ended at (0, 1)"),
        ("repeat 3: move()\ndone()\n1 / 0", "reached", None, "Reached"),
        ("build_wall()", "error", 2, "build_wall() has no meaning here"),
        ("take('token')", "error", 2, "take() has no meaning here"),
        ("RUR.add_wall('east', 1, 1)", "error", 2, "RUR.add_wall has no meaning here"),
        ("UsedRobot()\nUsedRobot()", "error", 3, "only one robot"),
        ("isPathBackward()", "error", 2, "no sensor behind"),
        ("pick_beeper()", "error", 2, "no beeper to pick up at (0, 1)"),
        ("wall_in_front(2)", "error", 2, "wall_in_front() takes 0"),
        ("run_karel_program()", "error", 2, "function called main"),
        ("from library import jump", "error", 2, "The library has no jump"),
        ("while not at_goal():\n  think(0)", "limit", 2, "for ever"),
        ("while True:\n  if object_here(): take()\n  repeat 2: turn_left()", "looping", None, "loop"),
        ("while True:\n  paint_corner(RED)\n  turn_left()", "looping", None, "loop"),
        ("r = UsedRobot()\nwhile not r.at_goal():\n  r.turn_left()", "looping", None, "loop"),
        # These repeat a pose, but not for ever.
        (
            "for _ in range(99): put_beeper()\nwhile beepers_present(): pick_beeper()",
            "stopped",
            None,
            "ended",
        ),
        ("while not facing_east() or not random(0.01): turn_left()", "stopped", None, "ended"),
    ],
)
def test_endings(source, outcome, line, words):
    run = play("move()\n" + source)
    assert (run.outcome, run.ending.line) == (outcome, line)
    assert words in run.ending.message.english


def test_what_reeborg_knows():
    run = play(
        "think(0); sound(True); pause(); set_trace_color('red')\nturn_left()\npaint_square('blue')\n"
        "print(is_facing_north(), position_here(), position_in_front(), color_here(), carries_object())",
        maze_from("S...G\n.####"),
    )
    assert log(run) == ["True (1, 2) () blue 0"]


def test_a_class_built_on_used_robot():
    run = play(
        "class My(UsedRobot):\n  def run(self):\n    while not self.at_goal(): self.move()\nMy(3, 3).run()"
    )
    assert run.outcome == "reached"
    assert "begins at this maze's start" in log(run)[0]


def test_the_library_is_the_file_beside_the_script_or_two_turns(tmp_path):
    script = tmp_path / "mine.py"
    script.write_text("from library import *\nmove()\nturn_around()\n")
    run = mazegui.run(CORRIDOR, Script.from_file(script))
    assert (len(run.trace), "no library.py" in log(run)[0]) == (3, True)
    (tmp_path / "library.py").write_text("def turn_around():\n    repeat 6:\n        turn_left()\n")
    run = mazegui.run(CORRIDOR, Script.from_file(script))
    assert (len(run.trace), run.trace.step(7).line, log(run)) == (7, 3, [])


@pytest.mark.parametrize(
    "source",
    [
        MAIN,
        KAREL + MAIN,
        KAREL + MAIN + "main()",
        KAREL + MAIN + GUARD + "main()",
        KAREL + MAIN + GUARD + "run_karel_program()",
        KAREL + MAIN + "run_karel_program()\nmain()",
        KAREL + MAIN + "main()\nrun_karel_program()",
        KAREL + "run_karel_program()\n" + MAIN,
        KAREL + MAIN + "def go(): main()\ngo()",
        KAREL + MAIN + "def unused(): main()",
        KAREL + MAIN + "def navigate(): move()",
        "from karel.stanfordkarel import *\n" + MAIN + GUARD + "main()",
        "import stanfordkarel as k\n" + MAIN.replace("move", "k.move") + "k.run_karel_program()",
    ],
)
def test_main_runs_once(source):
    run = play(source)
    assert (run.outcome, len(run.trace), log(run)) == ("stopped", 1, ["in"])


def test_a_named_world_is_not_loaded():
    run = play(KAREL + MAIN + "run_karel_program('hall.w')")
    assert log(run) == ["The world 'hall.w' is not loaded: the robot runs in this maze.", "in"]


def test_a_goal_holds_one_beeper_and_others_can_be_put_down():
    look = "print(beepers_present())\n"
    run = play(f"{look}put_beeper()\n{look}move()\nwhile no_beepers_present(): move()\npick_beeper()\n{look}")
    assert (run.outcome, log(run)) == ("reached", ["False", "True", "False"])


def test_karel_knows_its_heading_and_its_paint():
    facing = "facing_north(), facing_west(), facing_south(), facing_east()"
    run = play(
        f"for _ in range(4):\n  turn_left()\n  print([{facing}].index(True), not_facing_west())\n"
        "paint_corner(LIGHT_GRAY)\nprint(corner_color_is('Light Gray'), corner_color_is(GRAY))\n"
        "paint_corner(BLANK)\nprint(corner_color_is(BLANK))"
    )
    assert log(run) == ["0 True", "1 False", "2 True", "3 True", "True False", "True"]


def test_moving_backward_keeps_the_heading():
    assert log(play("moveForward()\nmoveBackward()\nprint(position(), heading())")) == ["(0, 0) east"]
