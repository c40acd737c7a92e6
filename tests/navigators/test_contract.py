"""What every registered navigator must do, on seeded random mazes of both kinds."""

import random
from collections import Counter
from functools import cache
from itertools import pairwise

import naive
import numpy as np
import pytest
from support import random_maze

import mazegui
from mazegui.core.geometry import Heading
from mazegui.core.limits import step_limit
from mazegui.core.maze import Maze
from mazegui.core.trace.colours import COLOUR_VALUES
from mazegui.core.trace.events import Action, Layer
from mazegui.navigators import NAVIGATORS, Kind

COMPLETE = [
    "backtrack",
    "tremaux",
    "flood-fill",
    "bfs",
    "dfs",
    "dijkstra",
    "greedy",
    "a-star",
    "dead-end-fill",
]
SENSING = [name for name, navigator in NAVIGATORS.items() if not navigator.sees_map]
FAILURES = {
    Kind.MEMORYLESS: {"stuck", "looping"},
    Kind.COMPLETE: {"no-route"},
    Kind.OTHER: {"limit", "stopped"},
}
PATIENCE = 1000  # steps, for navigators that cannot tell when to give up
both_walls = pytest.mark.parametrize("thin", [False, True], ids=["block", "thin"])


def perfect_maze(rng, thin, rooms):
    grid = np.ones((2 * rooms + 1, 2 * rooms + 1), bool)
    grid[1, 1], growing = False, [(1, 1)]
    while growing:
        at = -1 if rng.random() < 0.7 else rng.randrange(len(growing))
        row, col = growing[at]
        near = [(row + 2 * down, col + 2 * right) for down, right in naive.WAYS]
        if fresh := [point for point in near if min(point) > 0 and max(point) < 2 * rooms and grid[point]]:
            point = rng.choice(fresh)
            grid[point] = grid[(row + point[0]) // 2, (col + point[1]) // 2] = False
            growing.append(point)
        else:
            del growing[at]
    cells = [divmod(place, rooms) for place in rng.sample(range(rooms * rooms), 2)]
    start, goal = cells if thin else [(2 * row + 1, 2 * col + 1) for row, col in cells]
    return Maze(grid, thin, start, Heading(rng.randrange(4)), (goal,))


@cache
def perfect_mazes(thin):
    rng = random.Random(thin)
    return [perfect_maze(rng, thin, rng.randint(2, 7)) for _ in range(30)]


@cache
def mazes(thin):
    rng = random.Random(10 + thin)
    return [random_maze(rng, thin, max_side=12) for _ in range(200)] + perfect_mazes(thin)


def run_of(maze, name):
    return mazegui.run(maze, name, max_steps=PATIENCE if NAVIGATORS[name].kind is Kind.OTHER else None)


@cache
def runs(name, thin):
    return [run_of(maze, name) for maze in mazes(thin)]


def layer(run, kind, step=None):
    """What is drawn on each cell, by default at the end."""
    maze = run.maze
    rows, cols = (range(int(maze.thin), side, maze.stride) for side in maze.grid.shape)
    if kind not in run.marks:
        return np.zeros((maze.rows, maze.cols), int)
    return run.marks[kind].window(run.steps + 1 if step is None else step, rows, cols)


@both_walls
@pytest.mark.parametrize("name", NAVIGATORS)
def test_every_run_ends_and_none_passes_through_a_wall(name, thin):
    for run in runs(name, thin):
        for cell, following in pairwise([run.maze.start, *run.path]):
            assert following in [naive.beyond(run.maze, cell, heading) for heading in range(4)]
        assert run.outcome in ({"reached"} if run.position in run.maze.goals else FAILURES[run.program.kind])
        assert not set(run.path[:-1]) & set(run.maze.goals)
        assert bool(run.expanded) == run.program.sees_map


def test_the_complete_navigators_say_so():
    assert set(COMPLETE) <= {
        name for name, navigator in NAVIGATORS.items() if navigator.kind is Kind.COMPLETE
    }


@both_walls
@pytest.mark.parametrize("name", [name for name in NAVIGATORS if NAVIGATORS[name].kind is Kind.COMPLETE])
class TestCompleteNavigators:
    def test_reach_a_goal_exactly_when_a_route_exists(self, name, thin):
        outcomes = [run.outcome for run in runs(name, thin)]
        assert outcomes == ["no-route" if naive.shortest(maze) is None else "reached" for maze in mazes(thin)]
        assert outcomes.count("no-route") > 10

    def test_stay_far_below_the_default_step_limit(self, name, thin):
        allowance = step_limit(10**6) / 10**6
        field = Maze.blank(40, 40, thin)
        walled, (row, col) = field.grid.copy(), field.point((20, 20))
        walled[row - 1 : row + 2, col - 1 : col + 2], walled[row, col] = True, False
        large = (
            field.but(grid=walled, start=(0, 0), goals=((20, 20),)),
            perfect_maze(random.Random(1), thin, 40),
        )
        for run in *runs(name, thin), *(mazegui.run(maze, name) for maze in large):
            assert run.steps < allowance / 2 * run.maze.rows * run.maze.cols


@both_walls
@pytest.mark.parametrize("name", SENSING)
def test_walls_that_were_never_sensed_change_nothing(name, thin):
    rng, changed = np.random.default_rng(1), 0
    for run in runs(name, thin)[::2]:
        maze, trace = run.maze, run.trace
        known = np.zeros(np.add(maze.grid.shape, 2), bool)  # with a margin, for looks over the edge
        points = np.column_stack(np.divmod(trace.places, maze.grid.shape[1])) + 1
        known[tuple(points.T)] = True
        for number in range(1, run.steps + 1):
            step, heading = trace.step(number), trace.step(number - 1).eighths // 2
            for side in [*step.readings] + [0] * (step.action is Action.MOVE):
                known[tuple(points[number - 1] + naive.WAYS[(heading + side) % 4])] = True
        for way in naive.WAYS:  # the last readings lead to no step, so the trace lacks them
            known[tuple(points[-1] + way)] = True
        free = ~known[1:-1, 1:-1]
        free[maze.points(maze.markers)] = False
        if thin:
            free[::2, ::2] = free[1::2, 1::2] = False
        other = run_of(maze.but(grid=maze.grid ^ (free & (rng.random(free.shape) < 0.6))), name)
        assert np.array_equal(other.trace.codes, trace.codes)
        assert (other.path, other.outcome) == (run.path, run.outcome)
        assert np.array_equal(layer(other, Layer.LABEL), layer(run, Layer.LABEL))
        changed += not maze.same_grid(other.maze)
    assert changed > 50


@both_walls
@pytest.mark.parametrize("name", ["bfs", "a-star", "dead-end-fill"])
def test_searches_expand_no_cell_twice_and_take_a_shortest_route(name, thin):
    for run in runs(name, thin):
        assert run.moves == (naive.shortest(run.maze) or 0)
        assert len(set(run.trace.places[1 : run.expanded + 1].tolist())) == run.expanded


@both_walls
def test_a_star_never_expands_more_than_bfs(thin):
    for a_star, bfs in zip(runs("a-star", thin), runs("bfs", thin), strict=True):
        assert a_star.expanded <= bfs.expanded


@both_walls
def test_tremaux_chalks_each_use_of_a_passage_and_uses_none_more_than_twice(thin):
    for run in runs("tremaux", thin):
        uses = Counter(tuple(sorted(pair)) for pair in pairwise([run.maze.start, *run.path]))
        assert set(uses.values()) <= {1, 2}
        east, south = layer(run, Layer.CHALK_EAST), layer(run, Layer.CHALK_SOUTH)
        assert east.sum() + south.sum() == run.moves
        assert all((east if a[0] == b[0] else south)[a] == count for (a, b), count in uses.items())


@both_walls
def test_flood_fill_walks_down_labels_that_are_never_too_high(thin):
    for run in runs("flood-fill", thin)[::2]:
        labels = layer(run, Layer.LABEL) - 1
        assert all(
            0 <= labels[at] <= moves for at, moves in naive.distances(run.maze, run.maze.goals).items()
        )
        steps = run.trace.moving_steps(1, run.steps).tolist()
        for step, (cell, following) in zip(steps, pairwise([run.maze.start, *run.path]), strict=True):
            shown = layer(run, Layer.LABEL, step)
            assert shown[following] == shown[cell] - 1


@both_walls
def test_dead_end_fill_leaves_only_the_route_of_a_maze_without_loops(thin):
    for maze in perfect_mazes(thin):
        run = mazegui.run(maze, "dead-end-fill")
        grey = layer(run, Layer.COLOUR) == COLOUR_VALUES["grey"]
        assert {cell for cell in naive.distances(maze, [maze.start]) if not grey[cell]} == {
            maze.start,
            *run.path,
        }


@both_walls
@pytest.mark.parametrize("name", ["left-hand", "right-hand", "pledge"])
def test_wall_followers_solve_any_maze_without_loops(name, thin):
    assert {mazegui.run(maze, name).outcome.value for maze in perfect_mazes(thin)} == {"reached"}


@both_walls
def test_pledge_finds_any_reachable_goal_beside_the_outer_wall(thin):
    tried = 0
    for run in runs("pledge", thin):
        maze, reachable = run.maze, naive.distances(run.maze, [run.maze.start])
        goals = [goal for goal in maze.goals if goal in reachable]
        if any(row in (0, maze.rows - 1) or col in (0, maze.cols - 1) for row, col in goals):
            assert run.outcome == "reached"
            tried += 1
    assert tried > 50


@both_walls
def test_right_hand_mirrors_left_hand(thin):
    for run in runs("left-hand", thin):
        maze = run.maze
        start, *others = ((row, maze.cols - 1 - col) for row, col in (*maze.markers, *run.path))
        goals, path = others[: len(maze.goals)], others[len(maze.goals) :]
        mirrored = maze.but(grid=maze.grid[:, ::-1], start=start, goals=goals, heading=-maze.heading % 4)
        assert mazegui.run(mirrored, "right-hand").path == path


@pytest.mark.parametrize("name", NAVIGATORS)
def test_the_source_fits_a_dock(name):
    navigator = NAVIGATORS[name]
    lines = navigator.source.splitlines()
    assert len(lines) <= 42 and max(map(len, lines)) <= 62
    assert len(navigator.guarantee.english) <= 60
    assert all(line.startswith("from mazegui.core.") for line in lines if "mazegui" in line)
