"""Mazes are values, edits make new ones, and a Diff leads there and back."""

import pickle
import random

import numpy as np
import pytest
from support import maze_from, random_maze

from mazegui.core.editing import edits
from mazegui.core.editing.diffs import Diff
from mazegui.core.errors import MazeError
from mazegui.core.geometry import Heading
from mazegui.core.maze import Maze
from mazegui.core.routes import shortest_moves


def test_a_maze_cannot_be_written_to():
    grid = np.zeros((2, 2), bool)
    maze = Maze(grid)
    grid[0, 0] = True
    assert not maze.grid.any()
    for copy in maze, pickle.loads(pickle.dumps(maze)):
        assert copy == maze
        with pytest.raises(ValueError, match="read-only"):
            copy.grid[0, 0] = True


@pytest.mark.parametrize("rows", [[[0, 1], [0]], [["#", "."], ["#", "#"]], ["#.", "##"]])
def test_a_grid_of_letters_or_of_uneven_rows_is_refused(rows):
    with pytest.raises(MazeError, match="rows of equal length, with 1 for wall"):
        Maze(rows)


def test_walls_spare_markers_and_ignore_points_outside():
    assert edits.paint(maze_from("S..G./....."), edits.line((0, -2), (0, 9)), True) == maze_from(
        "S##G#/....."
    )
    assert edits.paint(maze_from("S#/##"), edits.line((-1, -1), (1, 1)), False) == maze_from("S#/#.")


def test_thin_walls_go_only_between_rooms():
    maze = maze_from("#####/#S.G#/#####", thin=True)
    assert edits.paint(maze, edits.line((1, 0), (1, 4)), True) == maze_from("#####/#S#G#/#####", thin=True)
    assert edits.paint(maze, edits.line((0, 0), (0, 4)), False) == maze_from("#.#.#/#S.G#/#####", thin=True)


def test_a_line_skips_no_cells():
    rng = random.Random(1)
    for _ in range(300):
        first, last = ((rng.randint(-20, 20), rng.randint(-20, 20)) for _ in range(2))
        points = np.column_stack(edits.line(first, last))
        assert (tuple(points[0]), tuple(points[-1])) == (first, last)
        assert (abs(np.diff(points, axis=0)).max(axis=1) == 1).all()


def test_a_marker_clears_the_wall_under_it():
    maze = maze_from("S#G")
    assert edits.place_start(maze, (0, 1)) == maze_from(".SG")
    assert edits.place_goal(maze, (0, 1)) == maze_from("SG.")
    assert edits.place_goal(maze, (0, 1), keep=maze.goals) == maze_from("SGG")


@pytest.mark.parametrize("place", [edits.place_start, edits.place_goal])
@pytest.mark.parametrize("cell", [(-1, 0), (0, 3), (1, 0), (0, -9)])
def test_a_marker_outside_is_refused(place, cell):
    with pytest.raises(MazeError, match="outside the 1 x 3 maze"):
        place(maze_from("S#G"), cell)


def test_whole_maze_edits():
    maze = maze_from("S.#./..../.#.G")
    assert edits.add_border(maze) == maze_from("S###/#..#/###G")
    assert edits.clear(maze) == maze_from("S.../..../...G")
    assert edits.resize(maze, 2, 5) == maze_from("S.#../.....")
    assert edits.turn_start(maze).heading is Heading.SOUTH


def test_a_resized_thin_maze_keeps_a_border():
    for rows in range(1, 6):
        for cols in range(1, 6):
            maze = edits.resize(Maze.blank(3, 3, thin=True), rows, cols)
            assert (maze.rows, maze.cols) == (rows, cols)
            assert maze == edits.add_border(maze)


@pytest.mark.parametrize("size", [(0, 3), (3, -1), (4098, 1), (10**9, 10**9)])
def test_impossible_sizes_are_refused(size):
    with pytest.raises(MazeError, match=r"at least one row|too large"):
        edits.resize(maze_from("SG"), *size)


@pytest.mark.parametrize("thin", [False, True])
def test_a_new_maze_has_a_route(thin):
    assert all(shortest_moves(edits.starter(r, c, thin)) for r in range(1, 7) for c in range(2, 7))


@pytest.mark.parametrize("thin", [False, True])
def test_every_edit_can_be_undone_and_redone(thin):
    rng = random.Random(2)

    def within(rows, cols):
        return rng.randrange(rows), rng.randrange(cols)

    choices = [
        lambda m: edits.paint(m, edits.line(within(*m.grid.shape), within(40, 40)), rng.random() < 0.6),
        lambda m: edits.place_start(m, within(m.rows, m.cols)),
        lambda m: edits.place_goal(m, within(m.rows, m.cols), m.goals[:2]),
        lambda m: edits.resize(m, rng.randint(1, 30), rng.randint(1, 30)),
        lambda m: m.but(title=m.title + "x"),
        edits.turn_start,
        edits.add_border,
        edits.clear,
    ]
    for _ in range(30):
        history = [random_maze(rng, thin, max_side=30)]
        for _ in range(25):
            history.append(rng.choice(choices)(history[-1]))
        changes = list(map(Diff, history, history[1:]))
        maze = history[-1]
        for change, expected in zip(changes[::-1], history[-2::-1], strict=True):
            assert (maze := change.apply(maze, forward=False)) == expected
        for change, expected in zip(changes, history[1:], strict=True):
            assert (maze := change.apply(maze, forward=True)) == expected


def test_changes_are_small():
    maze = Maze.blank(400, 400)
    assert len(pickle.dumps(Diff(maze, edits.paint(maze, edits.line((5, 5), (5, 14)), True)))) < 1000
    assert len(pickle.dumps(Diff(maze, maze.but(grid=~maze.grid)))) < 2 * 400 * 400 // 8 + 1000


def test_resizing_moves_the_border_with_its_exit():
    maze = maze_from("####/#S.G/#.##/####")
    grown = edits.resize(maze, 5, 6)
    assert grown == maze_from("######/#S...G/#.#..#/#....#/######")
    assert edits.resize(grown, 4, 4) == maze
    assert edits.resize(Maze.blank(2, 2, thin=True), 3, 4) == Maze.blank(3, 4, thin=True)


@pytest.mark.parametrize(
    ("bottom", "is_border"),
    [("##.###.#####", True), ("##.#.#.#####", False), ("##.###", True), ("#.#.#", False)],
)
def test_a_side_with_many_gaps_is_no_border_to_move(bottom, is_border):
    width = len(bottom)
    maze = maze_from("/".join(["#" * width, "#" + "." * (width - 2) + "#", bottom]))
    assert edits.resize(maze, 6, width).grid[-1].any() == is_border


@pytest.mark.parametrize(("side", "bordered"), [(3, False), (4, True)])
def test_a_new_maze_has_a_border_if_its_markers_fit_inside(side, bordered):
    assert edits.starter(side, side).grid.any() == bordered


def test_two_rows_of_wall_are_no_border():
    assert not edits.resize(maze_from("####/####"), 6, 4).grid[-1].any()
