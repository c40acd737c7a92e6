"""Well-behaved scripts, and honest mistakes, each in a real child process."""

import pytest
from support import maze_from, python

import mazegui
from mazegui.core.trace.events import LINE_SHIFT
from mazegui.examples import first_example
from mazegui.navigators import NAVIGATORS
from mazegui.programs.python.commands import COMMANDS
from mazegui.programs.python.inspector import MOST_MOMENTS
from mazegui.programs.python.outline import Outline
from mazegui.programs.scripts import Script

CORRIDOR = maze_from("S...G")
WALK = "while not_done():\n    move_forward()\n"
NAVIGATE = "def navigate(robot):\n    print('in')\n    robot.move_forward()\n"
GUARD = "if __name__ == '__main__':\n    "


def play(source, maze=CORRIDOR, **limits):
    return mazegui.run(maze, Script(source), **limits)


def log(run):
    return [(note.step, note.text.english) for note in run.notes]


def test_every_command_works():
    run = play("".join(f"{snippet}\n" for snippet, _ in COMMANDS) + "print(position(), heading(), goals())")
    assert (run.outcome, log(run)) == ("stopped", [(7, "(0, 0) west ((0, 4),)")])


@pytest.mark.parametrize("navigator", NAVIGATORS.values(), ids=NAVIGATORS)
def test_a_copy_of_a_built_in_does_the_same(navigator):
    ours, copy = mazegui.run(first_example(), navigator), play(navigator.source, first_example())
    assert copy.summary() == ours.summary()
    assert (copy.trace.codes >> LINE_SHIFT).tolist() == (ours.trace.codes >> LINE_SHIFT).tolist()


@pytest.mark.parametrize(
    "source",
    [
        NAVIGATE,
        NAVIGATE + "navigate(robot)",
        NAVIGATE + GUARD + "navigate(robot)",
        NAVIGATE + GUARD + "robot = Mine(); navigate(robot)",
        NAVIGATE + GUARD + "import mazegui; mazegui.run(mazegui.load('absent'), navigate)",
        NAVIGATE + "def unused():\n    navigate(robot)",
        "def navigate():\n    print('in')\n    move_forward()\n",
        "def navigate():\n    print('in')\n    move_forward()\n" + GUARD + "navigate()",
        "def main():\n    print('in')\n    move_forward()\n" + GUARD + "main()",
        "def navigate(word):\n    print(word)\n    move_forward()\n" + GUARD + "navigate('in')",
        "ours = move_forward\ndef move_forward():\n    print('in')\n    ours()\nmove_forward()",
        "def move_forward():\n    print('in')\n    robot.move_forward()\nmove_forward()",
        "class Fake:\n    def move_forward(self): pass\n" + NAVIGATE,
    ],
)
def test_a_script_drives_once_however_it_is_laid_out(source):
    run = play(source)
    assert (run.outcome, run.path, log(run)) == ("stopped", [(0, 1)], [(1, "in")])


@pytest.mark.parametrize(
    "source",
    [
        "\ndef move_forward():\n    print('moved')\nwhile True:\n    move_forward()",
        "\ndef move_forward(): pass\ndef navigate(maze):\n    move_forward()\nnavigate([[0]])",
        "class Robot:\n    def move_forward(self): pass\nrobot = Robot()\nwhile True: robot.move_forward()",
    ],
)
def test_a_program_with_its_own_robot_is_told_so(source):
    run = play(source)
    assert Outline(source).own_robot_line is not None
    assert (run.outcome, run.ending.line) == ("stopped", 2) and "its own move_forward" in run.message


@pytest.mark.parametrize(
    ("mistake", "words"),
    [
        ("turn_lef()", "Did you mean turn_left?"),
        ("robot.turnleft()", "Did you mean turn_left?"),
        ("turn_left(); move_forward()", "edge of the maze at (0, 2)"),
        ("turn_left(2)", "takes nothing between its brackets"),
        ("colour('mauve')", "no colour 'mauve'"),
        ("import json; json.loads('')", "JSONDecodeError: Expecting value"),
        ("{}[type('K', (), {'__repr__': lambda self: turn_left()})()]", "KeyError: …"),
        ("raise KeyboardInterrupt", "KeyboardInterrupt."),
    ],
)
def test_an_error_keeps_the_run_and_marks_the_line(mistake, words):
    run = play(f"def go():\n    move_forward(); move_forward()\n    {mistake}\ngo()")
    assert (run.outcome, run.moves, run.ending.line) == ("error", 2, 3)
    assert words in run.message and run.message.count("ine 3") == 1


@pytest.mark.parametrize("mistake", ["if x", "  x = 1", "x = 'a", "return", "x = (1，2)"])
def test_a_syntax_error_marks_its_line(mistake):
    run = play(f"move_forward()\n{mistake}\n")
    assert (run.outcome, run.steps, run.ending.line) == ("error", 0, 2) and run.message.count("ine 2") == 1


def test_missing_brackets_are_pointed_out():
    assert log(play("\nmove_forward")) == [(1, "Line 2: move_forward needs brackets: move_forward().")]


def test_prints_belong_to_their_steps():
    run = play("import sys\nprint('a\\nb')\nmove_forward()\nprint('牆', end='', file=sys.stderr)")
    assert log(run) == [(1, "a"), (1, "b"), (2, "牆")]


def test_prints_through_a_wrapper_arrive():
    run = play("import io, sys\nsys.stdout = io.TextIOWrapper(sys.stdout.buffer, 'utf-8')\nprint('牆')")
    assert log(run) == [(1, "牆")]


def test_variables_are_short_bounded_and_run_no_code():
    run = play(
        "class Sly(list):\n    __repr__ = __iter__ = __len__ = lambda self: print('called')\n"
        "sly, many, huge, other = Sly([1]), list(range(99)), 9**9999, object()\n"
        "ring = []; ring.append(ring)\n"
        "def spin(n):\n    while True:\n        n += 1\n        turn_left()\nspin(0)",
        max_steps=MOST_MOMENTS + 5,
    )
    first = run.variables(1)
    assert first.pop("ring").startswith("[[") and not run.notes
    assert first == {"n": "1", "sly": "[1]", "many": "[0, 1, 2, 3, 4, 5, … +93]", "huge": "…"}
    assert run.variables(MOST_MOMENTS)["n"] == str(MOST_MOMENTS) and run.variables(MOST_MOMENTS + 1) is None


@pytest.mark.parametrize("name", ["random.py", "mazegui.py", "我的 script.txt"])
def test_any_name_works_and_siblings_can_be_imported(name, tmp_path):
    (tmp_path / "my_legs.py").write_text("def walk():\n    while not_done(): move_forward()")
    source = "import random, mazegui, my_legs\nrandom.random(), mazegui.run\nprint(__file__)\nmy_legs.walk()"
    (tmp_path / name).write_text(source)
    run = mazegui.run(CORRIDOR, Script.from_file(tmp_path / name))
    assert (run.outcome, log(run)) == ("reached", [(1, str(tmp_path / name))])
    assert run.trace.codes[-1] >> LINE_SHIFT == 4


def test_the_child_needs_no_numpy():
    assert (
        python("-c", "import sys, mazegui.programs.scripts; print('numpy' in sys.modules)").stdout
        == "False\n"
    )
