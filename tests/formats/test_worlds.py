"""A world of Karel's or Reeborg's opens as it is, asks, or says why it cannot."""

import json

import pytest

from mazegui import MazeError
from mazegui.core.geometry import Heading
from mazegui.core.routes import shortest_moves
from mazegui.formats import Ambiguous, Choices, native, read_data
from mazegui.formats.attempt import Content, attempt

ROBOT = {"x": 1, "y": 1, "_orientation": 0}
GOAL = {"position": {"x": 3, "y": 1}}
KAREL = "Dimension: (3, 2)\nBeeper: (3, 1); 1\nKarel: (1, 1); east\n"


def reeborg(**changes):
    return json.dumps({"rows": 2, "cols": 3, "robots": [ROBOT], "goal": GOAL} | changes)


def read(text, **choices):
    return read_data(text.encode(), Choices(**choices)).maze


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (reeborg(tiles={"2,1": ["water"]}), "stop the robot"),
        (reeborg(tiles={"2,1": ["red"]}), "coloured squares"),
        (reeborg(objects={"2,1": {"token": "1-5"}}), "objects to take"),
        (reeborg(pushables={"2,1": ["box"]}), "objects to take"),
        (reeborg(robots=[ROBOT | {"objects": {"token": "infinite"}}]), "objects to take"),
        (reeborg(goal=GOAL | {"objects": {"2,1": {"token": 1}}}), "goal asks for"),
        (reeborg(goal=GOAL | {"walls": {"2,1": ["north"]}}), "goal asks for"),
        (reeborg(goal=GOAL | {"orientation": 0}), "goal asks for"),
        (reeborg(robots=[ROBOT, ROBOT]), "several robots"),
        (reeborg(post=["RUR.check_path(path)"]), "has code"),
        (reeborg(pre_code="think(0); del move"), "has code"),
        (KAREL + "Color: (2, 1); Dark Gray", "painted corners"),
        (KAREL + "Beeper: (2, 1); 2", "several beepers"),
        (KAREL + "Beeper: (3, 1); 1", "several beepers"),
    ],
)
def test_more_than_a_maze_is_left_out_only_when_the_user_agrees(text, words):
    with pytest.raises(Ambiguous, match=f"{words}.*--others"):
        read(text)
    screen = attempt(Content(data=text.encode()), Choices(), for_screen=False)
    assert screen.adjustable
    assert not screen.settled
    assert shortest_moves(read(text, others="floor")) in (1, 2)


@pytest.mark.parametrize(
    "changes",
    [
        {"tiles": {"2,1": ["water"]}},
        {"tiles": {"2,1": "mud"}},
        {"tiles": {"2,1": ["bricks"]}, "bridges": {"2,1": ["bridge"]}},
        {"obstacles": {"2,1": ["fence_double"]}},
        {"solid_objects": {"2,1": {"fence4": 1}}},
    ],
)
def test_a_square_that_stops_the_robot_can_be_walled_off(changes):
    assert shortest_moves(read(reeborg(**changes), others="wall")) == 4


@pytest.mark.parametrize(
    "changes",
    [
        {"tiles": {"2,1": ["grass"], "3,1": "gravel"}},
        {"tiles": {"2,1": ["water"]}, "bridges": {"2,1": ["bridge"]}},
        {"goal": GOAL | {"objects": {}}, "objects": {}},
        {"goal": GOAL | {"possible_final_positions": [[2, 1]]}},
        {"robots": [{"objects": {"token": 0}} | ROBOT]},
        {"onload": ["// Looks", "RUR.state.visible_grid = true;"], "pre": ['set_trace_color("black")', ""]},
    ],
)
def test_what_changes_no_rule_needs_no_question(changes):
    assert shortest_moves(read(reeborg(**changes))) == 2


@pytest.mark.parametrize(
    "text",
    [
        reeborg(onload=["RUR.create_maze(4, 3)"]),
        reeborg(pre="RUR.add_wall('east', 1, 1)"),
        reeborg(onload="RUR.add_background_tile('water', 2, 1)"),
        json.dumps({"onload": ["build()"]}),
    ],
)
def test_a_world_that_its_code_builds_is_refused(text):
    with pytest.raises(MazeError, match="built by its own code"):
        read(text, others="floor")


def test_the_user_picks_what_reeborg_picks_at_random():
    text = reeborg(
        robots=[ROBOT | {"_orientation": -1, "possible_initial_positions": [[1, 2], [2, 2]]}],
        goal=GOAL | {"possible_final_positions": [[2, 1], [3, 2]]},
    )
    with pytest.raises(Ambiguous, match=r"at random.*--table"):
        read(text)
    mazes = [read(text, table=number) for number in range(1, 17)]
    assert {(maze.start, maze.heading, *maze.goals) for maze in mazes} == {
        (start, heading, goal)
        for start in ((0, 0), (0, 1))
        for heading in Heading
        for goal in ((1, 1), (0, 2))
    }


@pytest.mark.parametrize(
    ("line", "beepers"), [("", 0), ("BeeperBag: 3 # few", 3), ("beeperbag: INFINITE", float("inf"))]
)
def test_karels_bag_is_kept_through_saving(line, beepers):
    saved = native.write(read(KAREL + line))
    assert json.loads(saved)["version"] == 1
    assert read_data(saved).maze.board().beeper_bag == beepers


def test_a_bag_that_is_no_number_is_refused():
    with pytest.raises(MazeError, match=r"Line 4.*BeeperBag: 3"):
        read(KAREL + "BeeperBag: many")


def test_a_wall_outside_the_world_is_mentioned():
    assert "outside the world" in str(read_data(reeborg(walls={"9,9": ["east"]}).encode()).warnings[0])
