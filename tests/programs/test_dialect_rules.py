"""Reeborg, Karel and Blockly's robot are judged where their program ends."""

import json
import subprocess
import sys

import pytest
from support import maze_from

import mazegui
from mazegui.formats import read_data
from mazegui.lessons.checking import judge
from mazegui.lessons.lesson import Rules
from mazegui.programs.scripts import Script

HALL = maze_from("S.G..")
KAREL = "from stanfordkarel import *\n"


def play(source, maze=HALL):
    return mazegui.run(maze, Script(source))


def karel_world(*lines):
    return read_data("\n".join(["Dimension: (4, 1)", *lines]).encode()).maze


@pytest.mark.parametrize(
    ("source", "outcome", "column"),
    [
        ("repeat 2: move()", "reached", 2),
        ("repeat 3: move()", "stopped", 3),
        ("repeat 20: move()", "error", 4),
        ("move(); move(); move()", "stopped", 3),
        ("repeat 3: move()\nrepeat 2: turn_left()\nmove()", "reached", 2),
        ("repeat 2: move()\n1 / 0", "error", 2),
        ("repeat 2: move()\ninput()", "error", 2),
        ("repeat 2: move()\nwhile True: turn_left()", "looping", 2),
        ("repeat 2: move()\nraise SystemExit", "reached", 2),
        ("repeat 2: move()\nraise SystemExit(1)", "error", 2),
        ("repeat 3: move()\ndone()", "stopped", 3),
        ("repeat 2: move()\ntry: build_wall()\nexcept: pass", "error", 2),
        ("repeat 2: move()\ntry: take()\nexcept MissingObjectError: pass", "reached", 2),
        ("turn_left()\ntry: move()\nexcept ReeborgError: turn_right()\nrepeat 2: move()", "reached", 2),
        (KAREL + "def main():\n  while front_is_clear(): move()", "stopped", 4),
        ("for _ in range(3): moveForward()", "stopped", 3),
        # These move with our own command, so they stop at the goal.
        ("for _ in range(20): move_forward()", "reached", 2),
        ("repeat 20: move_forward()", "reached", 2),
    ],
)
def test_a_run_and_its_mark_go_by_where_the_program_ends(source, outcome, column):
    run = play(source)
    assert (run.outcome, run.position) == (outcome, (0, column))
    assert (judge(run, Rules()) is None) == (outcome == "reached")


def test_it_says_that_touching_the_goal_is_not_enough():
    assert "must also end there" in play("repeat 3: move()").message
    assert "must also end there" not in play("move()").message


@pytest.mark.parametrize(
    ("source", "outcome"),
    [("move()", "stopped"), ("turn_left()", "reached"), ("turn_left()\nmvoe()", "error")],
)
def test_a_world_that_begins_on_its_goal(source, outcome):
    assert play(source, HALL.but(goals=(HALL.start,))).outcome == outcome


@pytest.mark.parametrize(
    ("bag", "source", "outcome"),
    [
        ("", "put_beeper()", "error"),
        ("", "move(); pick_beeper(); put_beeper()", "reached"),
        ("", "move(); pick_beeper()", "reached"),
        ("", "move(); move()", "stopped"),
        ("", "move(); pick_beeper(); move()", "finished"),
        ("", "paint_corner(RED)", "finished"),
        ("BeeperBag: 2", "while beepers_in_bag(): put_beeper()", "finished"),
    ],
)
def test_karels_bag_and_the_tasks_that_its_worlds_do_not_state(bag, source, outcome):
    assert play(KAREL + source, karel_world("Beeper: (2, 1); 1", bag)).outcome == outcome


def test_ending_on_one_of_several_beepers_does_not_pass_a_building_task():
    world = karel_world("Beeper: (2, 1); 1", "Beeper: (4, 1); 1", "BeeperBag: 9")
    assert play(KAREL + "put_beeper(); move()", world).outcome == "finished"


def test_only_these_robots_run_with_no_goal(tmp_path):
    assert play("move()", karel_world()).message.endswith("so it is not judged.")
    assert "no goal" in play("while not at_goal(): move()", karel_world()).message
    with pytest.raises(mazegui.MazeError, match="Place a goal"):
        play("move_forward()", karel_world())
    (tmp_path / "empty.w").write_text("Dimension: (4, 1)")
    (tmp_path / "mine.py").write_text("move()")
    command = [sys.executable, "-m", "mazegui", "run", "empty.w", "--script", "mine.py", "--json"]
    printed = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, check=False).stdout
    assert json.loads(printed)["outcome"] == "finished"


@pytest.mark.parametrize("colour", ["gray", "LightBlue", "#ff0000", "rgb(0, 0, 200)"])
def test_reeborg_paints_in_any_colour_and_reads_it_back_as_given(colour):
    run = play(f"paint_square({colour!r})\nprint(color_here())")
    assert [note.text.english for note in run.notes] == [colour]
