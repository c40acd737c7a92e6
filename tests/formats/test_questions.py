"""Where a text has two readings, or a marker would be lost, the reader asks and offers the likelier first."""

import shlex
from argparse import ArgumentParser

import pytest
from support import maze_from

from mazegui.cli import options
from mazegui.core.geometry import Heading
from mazegui.formats import Ambiguous, Choices, read_data
from mazegui.formats.attempt import Content, attempt
from mazegui.gui.importing.command_line import as_options

DOORS = maze_from("#.###/#...#/#.#.#/#...#/###.#")
ROWS = DOORS.grid.astype(int).tolist()
TABLE = f"maze = {ROWS}\n"
CSV = "1,0,1,1,1\n1,0,0,0,1\n1,0,1,0,1\n1,0,0,0,1\n1,1,1,0,1\n"
BY_THE_DOORS = DOORS.but(start=(0, 1), goals=((4, 3),))
ROOMS = "#####/#...#/###.#/#...#/#####"


def marked(start=None, *goals):
    return DOORS.but(start=start, goals=goals)


def rooms(start, goal):
    return maze_from(ROOMS, Heading.NORTH, thin=True).but(start=start, goals=(goal,))


# The text, words of the first question, and the maze that the first answers give.
CASES = {
    "a start on a wall": (
        TABLE + "start = (2, 2)\ngoal = (1, 1)",
        "(2, 2), which is a wall",
        marked(None, (1, 1)),
    ),
    "a start outside": (TABLE + "row, col = 9, 9", "outside the maze", marked()),
    "a start that is floor only if turned": (TABLE + "start = (1, 0)", "is a wall", marked((0, 1))),
    "pairs that fit both ways": (TABLE + "start = (1, 2)", "(col, row)", marked((1, 2))),
    "x and y that fit both ways": (TABLE + "int startX = 1, startY = 2;", "(col, row)", marked((2, 1))),
    "a bare x and y": (TABLE + "x=1; y=1", "x, y", marked((1, 1))),
    "a player's place": (TABLE + "player_pos = [3, 3]", "playerpos", marked((3, 3))),
    "a start that is set twice": (TABLE + "start = (1, 1)\nstart = (3, 3)", "more than once", marked((1, 1))),
    "a goal by a formula": (TABLE + "goal = (len(maze) - 2, 3)", "len(maze) - 2", marked()),
    "the last corner by a formula": (
        "# 1 is wall\nm = [[0, 1, 0], [0, 1, 0], [0, 0, 0]]\nstart = (0, 0)\nend = (n - 1, n - 1)",
        "n - 1",
        maze_from("S#./.#./..G"),
    ),
    "the text against the table": (
        "m = ['#####', '#S.G#', '#####']\nrow, col = 1, 2",
        "differently",
        maze_from("#####/#.SG#/#####"),
    ),
    "pairs counted from 1": (
        "3 4\n1 1\n3 4\n..#.\n.##.\n....",
        "(1, 1) and (3, 4)",
        maze_from("S.#./.##./...G"),
    ),
    "a heading out of range": (
        TABLE + "row, col = 1, 1\ncurrent_direction = 6",
        "--heading",
        marked((1, 1)).but(heading=Heading.SOUTH),
    ),
    "markers stated round a drawing of rooms": (
        'm = """\n+--+--+\n|     |\n+--+  +\n|     |\n+--+--+\n"""\nstart = (0, 0)\ngoal = (1, 0)',
        "start / goal",
        rooms((0, 0), (1, 0)),
    ),
    "lone digits": (CSV.replace("1,0,0,0,1", "1,5,0,9,1", 1), "'5', '9'", marked((1, 1), (1, 3))),
    "emoji": ("#.###\n#🧀..#\n#.#.#\n#..🐭#\n###.#", "🐭", marked((3, 3), (1, 1))),
    "emoji in rooms": ("+--+--+\n|🐭    |\n+--+  +\n|🧀    |\n+--+--+", "🐭", rooms((0, 0), (1, 0))),
    "a lone character that is usually floor": (
        "#.###\n#O..#\n#.#.#\n#..E#\n###.#",
        "'O'",
        marked((1, 1), (3, 3)),
    ),
    "a route drawn through the rooms": (
        "+--+--+\n|S ***|\n+--+* +\n|G ***|\n+--+--+",
        "'*'",
        rooms((0, 0), (1, 0)),
    ),
    "one empty cell": (CSV.replace("1,0,1,0,1", "1,,1,0,1"), "cell at (2, 1) is empty", BY_THE_DOORS),
    "one empty cell where 0 is wall": (
        "1,0,0,0\n1,,0,1\n0,1,0,0\n1,1,1,1",
        "cell at (1, 1) is empty",
        maze_from(".###/..#./#.##/...."),
    ),
    "an emptied last column": (CSV.replace(",1\n", ",\n"), "last cell of every row", None),
    "an emptied row": (CSV.replace("1,0,1,0,1", ",,,,"), "line 3 is empty", None),
    "a table six wide": (
        "0,0,0,0,0,1\n1,1,0,1,0,0\n1,0,0,0,0,0\n0,1,0,0,0,0",
        "--numbers table | rooms",
        maze_from(".....#/##.#../#...../.#...."),
    ),
    "markers that count up": ("0,1,2,3\n1,1,1,1\n1,0,0,1\n1,1,1,1", "labels", maze_from("####/#..#/####")),
    "two mazes, of which one has the name": (
        f"first = {[[1, 1, 1], [1, 0, 1], [1, 1, 1]]}\n{TABLE}",
        "--table 2 | 1",
        BY_THE_DOORS,
    ),
    "a table that its program changes": (TABLE + "maze[1][2] = 1", "Line 2 changes", BY_THE_DOORS),
    "rooms that disagree": (
        'cell,E,W,N,S\n"(1, 1)",1,0,0,0\n"(1, 2)",0,0,0,0',
        "only one of its two rooms",
        maze_from("#####/#G#S#/#####", Heading.NORTH, thin=True),
    ),
    "a letter beside a box drawing": (
        "  ╶───┬───┐\nE     │   │\n  ╷   ╵   ╵\n  │         S\n  └───────╴",
        "Which opening",
        None,
    ),
}


def read(text, **choices):
    return read_data(text.encode(), Choices(**choices)).maze


@pytest.mark.parametrize("kind", CASES)
def test_the_question_names_its_cause(kind):
    text, words, _ = CASES[kind]
    with pytest.raises(Ambiguous) as caught:
        read(text)
    assert words in str(caught.value)


@pytest.mark.parametrize("kind", CASES)
def test_the_first_answers_give_a_maze_and_options_that_repeat_it(kind):
    text, _, maze = CASES[kind]
    found = attempt(Content(data=text.encode()), Choices())
    assert found.survey.loaded and not found.settled
    assert maze is None or found.survey.loaded.maze == maze
    parser = ArgumentParser()
    options.add_markers(parser)
    options.add_reading(parser)
    typed = options.choices(parser.parse_args(shlex.split(as_options(found.choices))))
    assert read_data(text.encode(), typed).maze == found.survey.loaded.maze


def test_gold_is_no_goal_once_the_exit_is():
    text = "#######\n#S.G.E#\n#######"
    with pytest.raises(Ambiguous, match="'G'"):
        read(text, symbol="E=goal")
    assert read(text, symbol="E=goal", others="floor") == maze_from("#######/#S...G#/#######")


def test_an_emptied_column_can_be_kept():
    assert read(CSV.replace(",1\n", ",\n"), empty_cells="keep", others="wall") == BY_THE_DOORS


def test_a_comma_after_a_wall_is_no_column():
    assert read(CSV.replace("\n", ",\n")) == BY_THE_DOORS


def test_a_table_of_visited_cells_is_no_second_maze():
    assert read(TABLE + f"seen = {[[0] * 5] * 5}") == BY_THE_DOORS


def test_a_start_that_the_program_looks_up_is_the_one_in_the_table():
    assert read("m = ['#####', '#S.G#', '#####']\nstart = find(m, 'S')").start == (1, 1)


@pytest.mark.parametrize(
    ("choices", "maze"),
    [
        ({"start": (1, 1), "goal": (3, 3)}, marked((1, 1), (3, 3))),
        ({"start": "1,1", "goal": [(1, 3), (3, 3)]}, marked((1, 1), (1, 3), (3, 3))),
        ({"start": "none", "goal": "none"}, marked()),
    ],
)
def test_chosen_markers_settle_the_question(choices, maze):
    assert read(TABLE + "start = (2, 2)\ngoal = (9, 9)", **choices) == maze


def test_a_disputed_wall_can_be_left_out():
    assert not read(CASES["rooms that disagree"][0], unknown_walls="open").grid[1, 2]
