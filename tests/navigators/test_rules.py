"""The built-in navigators do what they promise."""

import random
import re
from collections import Counter

import naive
import pytest
from support import maze_from, random_maze

import mazegui
from mazegui.core.errors import MazeError
from mazegui.core.trace.events import Action
from mazegui.core.trace.log import StepLog
from mazegui.examples import first_example
from mazegui.navigators import NAVIGATORS, Relay

LETTERS = {Action.MOVE: "F", Action.TURN_LEFT: "L", Action.TURN_RIGHT: "R"}
COMMAND = re.compile(r"robot\.(move|turn|go_back)|maze\.(expand|walk_to)")
DEAD_END = "#####/##.##/#S.G#/#####"
LEFT_FIRST, BACKTRACK = NAVIGATORS["left-first"], NAVIGATORS["backtrack"]
both_walls = pytest.mark.parametrize("thin", [False, True])


def letters(run):
    return "".join(LETTERS[action] for action in run.trace.actions(1, run.steps).tolist())


def mazes(count, thin):
    rng = random.Random(count + thin)
    return (random_maze(rng, thin) for _ in range(count))


def test_the_example_takes_sixteen_steps():
    run = mazegui.run(first_example())
    assert letters(run) == "FRFFLFFLFFRFFRFF"
    assert (run.steps, run.moves, run.turns, run.message) == (16, 11, 5, "Reached the goal!")
    assert " ".join(f"{row}{col}" for row, col in run.path) == "12 22 32 33 34 24 14 15 16 26 36"


@both_walls
@pytest.mark.parametrize(("name", "failure"), [("left-first", "stuck"), ("left-hand", "looping")])
def test_left_rules_agree_with_a_naive_statement(name, failure, thin):
    outcomes = Counter()
    for maze in mazes(2000, thin):
        run = mazegui.run(maze, name)
        assert (run.outcome, letters(run), run.path) == naive.follow_left(maze, name == "left-first")
        outcomes[run.outcome] += 1
    assert min(outcomes["reached"], outcomes[failure]) > 200


@both_walls
def test_backtrack_reaches_the_goal_exactly_when_a_route_exists(thin):
    outcomes = Counter()
    for maze in mazes(2001, thin):
        run, moves = mazegui.run(maze, "backtrack"), naive.shortest(maze)
        assert (run.outcome, run.shortest_moves) == ("no-route" if moves is None else "reached", moves)
        if moves is None:
            assert {maze.start, *run.path} == set(naive.distances(maze, [maze.start]))
        _, _, path = naive.follow_left(maze, marking=True)
        assert run.path[: len(path)] == path
        outcomes[run.outcome] += 1
    assert min(outcomes["reached"], outcomes["no-route"]) > 100


def test_a_dead_end_stops_left_first_but_not_backtrack():
    run = mazegui.run(maze_from(DEAD_END))
    assert (run.outcome, run.position, run.shortest_moves) == ("stuck", (1, 2), 2)
    assert run.message == "Stuck at (1, 2): every side is wall or already visited. A route exists (2 moves)."
    assert mazegui.run(maze_from(DEAD_END), "backtrack").path == [(2, 2), (1, 2), (2, 2), (2, 3)]


def test_the_edge_does_not_wrap_around():
    run = mazegui.run(maze_from("GS."))
    assert (run.outcome, run.position) == ("stuck", (0, 2))
    assert run.message.endswith("A route exists (1 move).")


def test_one_idle_turn_reveals_the_cell_behind_the_start():
    run = mazegui.run(maze_from("GS#"))
    assert (run.outcome, letters(run)) == ("reached", "RRF")


@pytest.mark.parametrize("name", NAVIGATORS)
class TestEveryNavigator:
    def test_says_when_no_route_exists(self, name):
        run = mazegui.run(maze_from("S#G"), name)
        assert run.message.endswith("no route exists.")
        assert (run.position, run.shortest_moves) == ((0, 0), None)

    def test_takes_no_step_from_a_goal(self, name):
        run = mazegui.run(maze_from("S.").but(goals=((0, 0),)), name)
        assert (run.outcome, run.steps) == ("reached", 0)

    def test_repeats_itself_and_leaves_the_maze_alone(self, name):
        maze = maze_from(DEAD_END)
        first, second = mazegui.run(maze, name), mazegui.run(maze, name)
        assert first.trace.codes.tolist() == second.trace.codes.tolist()
        assert maze == maze_from(DEAD_END)

    def test_credits_steps_to_lines_of_its_source(self, name):
        run = mazegui.run(maze_from(DEAD_END), name)
        lines = run.program.source.splitlines()
        assert all(COMMAND.search(lines[run.trace.step(n).line - 1]) for n in range(1, run.steps + 1))


@pytest.mark.parametrize(
    ("text", "missing"), [("..", "a start and a goal"), ("S.", "a goal"), (".G", "a start")]
)
def test_a_run_says_what_to_place(text, missing):
    with pytest.raises(MazeError, match=f"^Place {missing} first"):
        mazegui.run(maze_from(text))


@both_walls
def test_relay_goes_on_from_the_very_step(thin):
    handovers = 0
    for maze in mazes(500, thin):
        alone, run = mazegui.run(maze), mazegui.run(maze, Relay(LEFT_FIRST, BACKTRACK))
        assert letters(run).startswith(letters(alone))
        assert run.outcome == ("no-route" if naive.shortest(maze) is None else "reached")
        authors = [run.author_of(step) for step in range(run.steps + 1)]
        assert authors == [LEFT_FIRST] * (alone.steps + 1) + [BACKTRACK] * (run.steps - alone.steps)
        if alone.outcome == "stuck":
            handovers += 1
            assert StepLog(run).row(alone.steps).what == "Stuck, so Backtrack takes over."
    assert handovers > 50


def test_relay_keeps_the_step_limit_wherever_it_falls():
    maze, relay = maze_from(DEAD_END), Relay(LEFT_FIRST, BACKTRACK)
    for limit in range(1, mazegui.run(maze, relay).steps):
        run = mazegui.run(maze, relay, max_steps=limit)
        assert (run.outcome, run.steps) == ("limit", limit)


def test_the_second_navigator_keeps_its_own_view_of_visited_cells():
    assert mazegui.run(maze_from(DEAD_END), Relay(LEFT_FIRST, NAVIGATORS["left-hand"])).outcome == "reached"
