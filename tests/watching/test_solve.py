"""Coursework: `solve(maze, start, goal)`, and a route that `navigate` returns."""

from random import Random

import pytest
from support import maze_from, random_maze
from watched import BFS, lines

import mazegui
from mazegui.programs.scripts import Script

SOLVE = BFS.replace("def search", "def solve").replace(
    "if maze[nr]", "if 0 <= nr < len(maze) and 0 <= nc < len(maze[0]) and maze[nr]"
)
BEND = maze_from("S../##./G..")


def answering(answer, maze=BEND):
    return mazegui.run(maze, Script(f"def solve(maze, start, goal):\n    return {answer}"))


@pytest.mark.parametrize("seed", range(12))
def test_a_search_is_right_on_any_maze(seed):
    maze = random_maze(Random(seed), thin=seed % 2 == 0)
    run = mazegui.run(maze, Script(SOLVE))
    shortest = run.shortest_moves
    assert (run.outcome, run.moves) == (("no-route", 0) if shortest is None else ("reached", shortest))


@pytest.mark.parametrize(
    ("drawing", "moves"),
    [
        ("G#S....G/.#######", 5),  # The goal that looks nearest is walled off.
        ("G#S...G/.#.####/...####", 4),  # It is six moves away.
    ],
)
def test_a_search_is_given_the_goal_that_it_is_judged_by(drawing, moves):
    run = mazegui.run(maze_from(drawing), Script(SOLVE))
    assert (run.outcome, run.moves, run.shortest_moves) == ("reached", moves, moves)


def test_the_search_is_watched_and_a_test_of_its_own_is_not():
    run = mazegui.run(BEND, Script(SOLVE + "print(solve([[0, 0, 0]] * 3, (2, 2), (0, 1)))"))
    assert [line for line in lines(run) if "gave up" in line][:2] == [
        "queue gave up (0, 0)",
        "queue gave up (0, 1)",
    ]
    assert {each.name for each in run.findings.variables} >= {"queue", "parent"} and run.moves == 6


@pytest.mark.parametrize(
    ("answer", "outcome", "moves", "words"),
    [
        ("[[0, 1], [0, 2], [1, 2], [2, 2], [2, 1], [2, 0]]", "reached", 6, "Reached"),
        ("[(0, 0), (0, 1), (1, 1), (2, 1), (2, 0)]", "error", 1, "crosses a wall at (1, 1)"),
        ("[(0, 0), (0, 2)]", "error", 0, "jumps from (0, 0) to (0, 2)"),
        ("[(0, 0), (0, -1)]", "error", 0, "leaves the maze at (0, -1)"),
        ("[(0, 0), (0, 1)]", "error", 1, "ends at (0, 1)"),
        ("[(2, 0), (2, 1), (2, 2), (1, 2), (0, 2), (0, 1), (0, 0)]", "error", 0, "reverse it"),
        ("None", "stopped", 0, "A route exists"),
        ("True", "error", 0, "must be a list of (row, col) cells, not True"),
        ("maze[3][0]", "error", 0, "Line 2: IndexError"),
    ],
)
def test_an_answer_is_judged(answer, outcome, moves, words):
    run = answering(answer)
    assert (run.outcome, run.moves) == (outcome, moves) and words in run.message


def test_navigate_may_read_cells_and_return_a_route():
    source = SOLVE + "def navigate(robot, maze): return solve(maze, robot.position, robot.goals[0])"
    assert mazegui.run(BEND, Script(source)).moves == 6
    assert mazegui.run(BEND, lambda robot, maze: [(0, 1), (1, 1)]).outcome == "error"
    thin = maze_from("#####/#S.G#/#####", thin=True)
    assert "thin walls" in mazegui.run(thin, Script(source)).message


def test_a_mistake_is_marked_on_any_maze():
    assert [each.cell for each in answering("[(0, 1), (1, 1)]").mistakes] == [(1, 1)]
    assert [each.cell for each in answering("maze[0][1]", maze_from("S/G")).mistakes] == [(0, 1)]
