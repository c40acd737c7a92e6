"""What every registered generator promises, for both kinds of wall."""

import hashlib
import itertools
import random
from collections import Counter

import numpy as np
import pytest
from support import python

from mazegui.core.errors import MazeError
from mazegui.core.routes import distances
from mazegui.generators import GENERATORS, generate
from mazegui.generators._dice import Dice
from mazegui.generators._forest import lightest_forest

PERFECT = [name for name, generator in GENERATORS.items() if generator.perfect]
SIZES = [*itertools.product(range(1, 9), repeat=2), (1, 150), (150, 2), (5, 120), (40, 41), (64, 90)]
every_generator = pytest.mark.parametrize("name", GENERATORS)
both_kinds = pytest.mark.parametrize("thin", [False, True], ids=["block", "thin"])


def spare_passages(maze):
    """How many more passages the start's part of the maze has than a tree would."""
    exits = maze.exits()[distances(maze, [maze.start]) >= 0]
    return int(np.unpackbits(exits).sum()) // 2 - (len(exits) - 1)


@every_generator
@both_kinds
@pytest.mark.parametrize("loops", [0, 30])
def test_any_size_is_exact_connected_and_perfect_if_promised(name, thin, loops):
    for seed, (rows, cols) in enumerate(SIZES * 2):
        maze = generate(name, rows, cols, seed=seed, loops=loops, thin=thin)
        case = (rows, cols, seed)
        assert (maze.rows, maze.cols, maze.thin) == (rows, cols, thin), case
        moves = distances(maze, [maze.start])
        (goal,) = maze.goals
        assert moves[goal] >= min(1, rows * cols - 1), case
        floor = (maze.exits() > 0) | (name in PERFECT) if thin else ~maze.grid
        assert (moves[floor] >= 0).all(), case
        if thin or min(rows, cols) >= 5:
            assert maze.grid[[0, -1]].all() and maze.grid[:, [0, -1]].all(), case
        if name in PERFECT and not loops:
            assert spare_passages(maze) == 0, case


def test_only_caves_are_excused_from_being_perfect():
    assert set(GENERATORS) - set(PERFECT) == {"caves"}


@pytest.mark.parametrize("name", PERFECT)
@pytest.mark.parametrize(("rows", "cols", "most"), [(20, 31, 0), (31, 20, 0), (4, 9, 0), (20, 30, 1)])
def test_an_even_size_has_no_doubled_wall(name, rows, cols, most):
    """The one solid 2 x 2 square allowed is where the extra row and the extra column cross."""
    for seed in range(5):
        grid = generate(name, rows, cols, seed=seed).grid
        assert (grid[:-1, :-1] & grid[1:, :-1] & grid[:-1, 1:] & grid[1:, 1:]).sum() <= most


@every_generator
@both_kinds
def test_more_loops_only_take_walls_away(name, thin):
    mazes = [generate(name, 40, 50, seed=3, loops=loops, thin=thin) for loops in (0, 20, 60, 100)]
    for fewer, more in itertools.pairwise(mazes):
        assert not (more.grid & ~fewer.grid).any()
        assert spare_passages(more) > spare_passages(fewer)


@pytest.mark.parametrize("loops", [0.5, 25, 100])
def test_loops_are_a_percent_of_the_inner_walls(loops):
    maze = generate("kruskal", 201, 201, loops=loops, thin=True)
    assert spare_passages(maze) == pytest.approx(200 * 200 * loops / 100, rel=0.02, abs=50)


@every_generator
def test_any_integer_is_a_seed_with_a_maze_of_its_own(name):
    seeds = (0, 1, -1, 2**64, -(10**40))
    assert len({generate(name, 21, 21, seed=seed).grid.tobytes() for seed in seeds}) == len(seeds)


DIGESTS = {
    "backtracker": "2c0b94d6e621",
    "kruskal": "7d80a9003f90",
    "prim": "6375674d0306",
    "wilson": "873a251d0171",
    "division": "08e10fe04fac",
    "caves": "2a030175c77e",
}


def digest(name):
    mazes = [generate(name, 70, 91, seed=7, loops=5), generate(name, 9, 12, seed=-7, thin=True)]
    text = repr([(maze.grid.tolist(), maze.start, maze.goals) for maze in mazes])
    return hashlib.sha256(text.encode()).hexdigest()[:12]


@every_generator
def test_a_seed_keeps_its_maze(name):
    """People share seeds, so these must not change with the machine, numpy or a new release."""
    assert digest(name) == DIGESTS.get(name)


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"name": "eller"}, "no generator 'eller'"),
        ({"rows": 0}, "at least one row"),
        ({"cols": 10**12}, "too large"),
        ({"rows": 2049, "thin": True}, "limit is 2048"),
        ({"rows": 2.5}, "whole numbers"),
        ({"seed": "x"}, "whole numbers"),
        *(({"loops": loops}, "0 to 100") for loops in (-1, 100.5, float("nan"), "5")),
    ],
)
def test_bad_values_are_refused(change, cause):
    with pytest.raises(MazeError, match=cause):
        generate(**{"name": "prim", "rows": 5, "cols": 5} | change)


def test_an_algorithm_is_imported_only_when_used():
    code = "import sys, mazegui.generators as g; g.generate('prim', 5, 5); print(*sys.modules)"
    loaded = python("-c", code).stdout.split()
    assert [name for name in GENERATORS if f"mazegui.generators.{name}" in loaded] == ["prim"]


def test_wilson_makes_every_maze_equally_often():
    """3 x 3 rooms have 192 perfect mazes. Fair draws pass a chi-squared of 260 once in a thousand tries."""
    counts = Counter(
        generate("wilson", 3, 3, seed=seed, thin=True).grid.tobytes() for seed in range(192 * 30)
    )
    assert len(counts) == 192
    assert sum((count - 30) ** 2 / 30 for count in counts.values()) < 260


def test_choices_are_fair_when_the_options_do_not_divide_256():
    counts = Counter(itertools.islice(Dice(0).choices(range(200)), 200_000))
    assert len(counts) == 200
    assert max(counts.values()) < 1.3 * min(counts.values())


def test_the_forest_is_the_one_that_kruskals_own_method_finds():
    rng = random.Random(1)
    for _ in range(100):
        nodes = rng.randint(1, 40)
        links = [[rng.randrange(limit) for limit in (nodes, nodes, 6)] for _ in range(rng.randrange(80))]
        group, expected = list(range(nodes)), [False] * len(links)
        for at, (first, second, _weight) in sorted(enumerate(links), key=lambda link: link[1][2]):
            expected[at] = group[first] != group[second]
            group = [group[first] if old == group[second] else old for old in group]
        taken, groups = lightest_forest(nodes, *np.array(links, np.int32).reshape(-1, 3).T)
        assert taken.tolist() == expected
        assert np.array_equal(np.equal.outer(groups, groups), np.equal.outer(group, group))


def test_a_seed_keeps_its_terrain_and_a_large_maze():
    """Only a large maze uses the largest batches of random numbers."""
    digests = [
        hashlib.sha256(table.tobytes()).hexdigest()[:12]
        for table in (
            generate("backtracker", 400, 400, seed=7, loops=5, thin=True).grid,
            generate("wilson", 400, 400, seed=7, thin=True).grid,
            generate("prim", 40, 50, seed=7, terrain=30).costs,
        )
    ]
    assert digests == ["311972606269", "51836335a75b", "135dcf6ef82c"]
