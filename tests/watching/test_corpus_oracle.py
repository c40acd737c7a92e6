"""The corpus and its oracle, checked without mazegui's analysis."""

from functools import cache
from random import Random

import pytest
from watching import corpus
from watching.corpus import answers, rules
from watching.corpus.mazes import Maze

from mazegui.core.findings import Findings, Rightness

FAULTS = [(style, fault) for style in corpus.STYLES for fault in style.faults]
RING = Maze(("...", ".#.", "..."), (0, 0), (1, 2), {}, ())


@cache
def all_cases():
    return list(corpus.cases(0))


def named(prefix):
    return next(case for case in all_cases() if case.name.startswith(prefix))


def test_there_are_many_styles_and_most_have_faults():
    assert len({style.template for style in corpus.STYLES}) >= 40
    assert sum(bool(style.faults) for style in corpus.STYLES) >= 35
    assert len({case.name for case in all_cases()}) == len(all_cases()) >= 280


def test_a_seed_decides_the_cases():
    assert list(corpus.cases(0)) == all_cases()
    assert next(corpus.cases(1)).source != all_cases()[0].source


def test_the_mazes_vary():
    heights = {len(case.grid) for case in all_cases()}
    assert heights == set(range(4, 13))
    assert any(len(case.grid) != len(case.grid[0]) for case in all_cases())
    assert any(case.should_be_right and case.shortest_moves is None for case in all_cases())
    assert {"." in case.grid[0] for case in all_cases()} == {True, False}


@pytest.mark.parametrize("style", corpus.STYLES, ids=lambda style: style.name)
def test_an_unfaulted_style_is_right(style):
    random = Random(style.name)
    expected = {"right", "unjudged"} if style.answer else {"unjudged"}
    for solvable in (True, True, False) * 3:
        case = corpus.make_case(random, style, solvable=solvable)
        assert case.true_verdicts == expected, case.source


@pytest.mark.parametrize(("style", "fault"), FAULTS, ids=lambda part: part.name)
def test_a_fault_shows_on_some_maze(style, fault):
    assert fault.old in style.template
    random = Random(fault.name)
    tries = (corpus.make_case(random, style, fault) for _ in range(200))
    assert any("wrong" in case.true_verdicts for case in tries)


@pytest.mark.parametrize(
    ("form", "right", "wrong"),
    [
        (answers.route(), "(0, 0) (0, 1) (0, 2) (1, 2)", "(0, 0) (0, 1) (1, 1) (1, 2)"),
        (answers.route(), "(0, 0) (1, 0) (2, 0) (2, 1) (2, 2) (1, 2)", "(0, 0) (0, 1) (1, 2)"),
        (answers.distance(), "3", "5"),
        (answers.distance(in_cells=True), "4", "3"),
        (answers.letters, "RRD DDRRU", "RRD RR"),
        (answers.picture("*"), "***\n.#*\n...", "***\n*#*\n..."),
    ],
)
def test_the_oracle_tells_right_from_wrong(form, right, wrong):
    assert form(right.splitlines(), RING, rules.four_ways)
    assert not form(wrong.splitlines(), RING, rules.four_ways)


def test_silence_and_the_truth_are_not_untrue():
    for case in all_cases():
        assert corpus.untruths(case, Findings(grid=("#",))) == []
        for verdict in case.true_verdicts:
            truth = Findings(
                verdict=Rightness(verdict),
                grid=case.grid,
                walls_are_known=True,
                start=case.start,
                goals=(case.goal,) if case.goal else (),
                shortest_moves=case.shortest_moves,
            )
            assert corpus.untruths(case, truth) == []


@pytest.mark.parametrize(
    ("name", "lie"),
    [
        ("bfs-parents/unfaulted", {"verdict": Rightness.WRONG}),
        ("bfs-parents/unfaulted", {"grid": ("#",), "walls_are_known": True}),
        ("bfs-parents/unfaulted", {"start": (99, 0)}),
        ("bfs-parents/unfaulted", {"goals": ((99, 0),)}),
        ("bfs-parents/unfaulted", {"shortest_moves": 0}),
        ("bfs-parents/unfaulted", {"route_fault": "It crosses a wall."}),
        ("bfs-parents/dropped-return", {"verdict": Rightness.RIGHT}),
        ("knight", {"verdict": Rightness.WRONG}),
        ("counts-cells", {"verdict": Rightness.RIGHT}),
        ("counts-cells", {"goals": ((0, 0),)}),
    ],
)
def test_a_planted_lie_is_caught(name, lie):
    assert len(corpus.untruths(named(name), Findings(**lie))) == 1
