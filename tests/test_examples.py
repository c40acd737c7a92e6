"""Each example's note is true. A claim checks its words, and returns the note's numbers in order."""

import re
from collections import Counter
from itertools import pairwise

import naive
import numpy as np
import pytest

from mazegui import run
from mazegui.core.trace.colours import COLOUR_VALUES
from mazegui.core.trace.events import Layer
from mazegui.examples import EXAMPLES, first_example
from mazegui.locate import resource
from mazegui.navigators import NAVIGATORS

HANDS = ("left-hand", "right-hand")


def ends(maze, name, outcome="reached"):
    result = run(maze, name)
    assert result.outcome == outcome, name
    return result


def has_loops(maze):
    cells = naive.distances(maze, [maze.start])
    return sum(bool(naive.beyond(maze, cell, heading)) for cell in cells for heading in (1, 2)) >= len(cells)


def first(maze):
    result = ends(maze, "left-first")
    return result.moves, result.turns


def dead_end(maze):
    stuck = ends(maze, "left-first", "stuck")
    assert sum(bool(naive.beyond(maze, stuck.position, heading)) for heading in range(4)) == 1
    return stuck.moves, ends(maze, "backtrack").moves


def one_hand(maze):
    assert not has_loops(maze)
    return [ends(maze, hand).moves for hand in HANDS]


def island(maze):
    bridge, grid = (7, 5), maze.grid.copy()
    grid[bridge] = True
    for hand in HANDS:
        ends(maze, hand, "looping")
        ends(maze.but(grid=grid), hand)
    return bridge


def pledge(maze):
    without_border = maze.grid.copy()
    without_border[[0, -1], :] = without_border[:, [0, -1]] = False
    assert ends(maze, "left-hand", "looping").path == run(maze.but(grid=without_border), "left-hand").path
    assert ends(maze, "pledge").position[1] == maze.cols - 1
    return ()


def chalk(maze):
    for hand in HANDS:
        ends(maze, hand, "looping")
    assert ends(maze, "pledge", "limit").loop
    result = ends(maze, "tremaux")
    assert max(Counter(map(frozenset, pairwise([maze.start, *result.path]))).values()) == 2
    return [result.moves]


def open_field(maze):
    a_star, bfs = ends(maze, "a-star"), ends(maze, "bfs")
    assert a_star.moves == bfs.moves == naive.shortest(maze)
    return bfs.moves, a_star.expanded, bfs.expanded


def marsh(maze):
    bfs, dijkstra, a_star = (ends(maze, name) for name in ("bfs", "dijkstra", "a-star"))
    paid = [sum(map(maze.cost, each.path)) for each in (bfs, dijkstra, a_star)]
    assert bfs.moves == naive.shortest(maze) and paid[1] == paid[2] == dijkstra.moves
    return bfs.moves, paid[0], dijkstra.moves, paid[1], a_star.expanded, dijkstra.expanded


def lure(maze):
    greedy, a_star = ends(maze, "greedy"), ends(maze, "a-star")
    assert greedy.path[0][0] == maze.goals[0][0] and greedy.path[0] not in a_star.path
    return greedy.moves, a_star.moves


def many_dead_ends(maze):
    assert not has_loops(maze)
    result = ends(maze, "dead-end-fill")
    colours = result.marks[Layer.COLOUR].window(result.steps, *map(range, maze.grid.shape))[1::2, 1::2]
    grey = colours == COLOUR_VALUES["grey"]
    assert set(map(tuple, np.argwhere(~grey).tolist())) == {maze.start, *result.path}
    return grey.sum(), grey.size, result.moves


def walled_off(maze):
    visited = {maze.start, *ends(maze, "backtrack", "no-route").path}
    assert visited == set(naive.distances(maze, [maze.start]))
    ends(maze, "random-mouse", "limit")
    return [len(visited)]


def contest(maze):
    assert maze.thin and maze.goals == ((7, 7), (7, 8), (8, 7), (8, 8))
    for hand in HANDS:
        ends(maze, hand, "looping")
    moves = [ends(maze, name).moves for name in ("flood-fill", "tremaux")]
    return maze.rows, maze.cols, len(maze.goals), *moves, naive.shortest(maze)


@pytest.mark.parametrize("example", EXAMPLES, ids=lambda example: example.name)
def test_the_note_is_true(example):
    maze, claim = example.load(), globals()[example.name.replace("-", "_")]
    assert (maze.title, maze.notes) == (str(example.title), str(example.note))
    assert example.navigator in NAVIGATORS
    assert [int(number) for number in re.findall(r"\d+", example.note.english)] == list(claim(maze))


def test_every_file_is_listed_and_both_kinds_of_wall_appear():
    files = sorted(path.name for path in resource("examples").iterdir())
    assert files == sorted(f"{example.name}.maze" for example in EXAMPLES)
    assert {example.load().thin for example in EXAMPLES} == {False, True}


def test_the_first_example_comes_first_and_has_no_text_of_its_own():
    assert first_example() == EXAMPLES[0].load().but(title="", notes="")
