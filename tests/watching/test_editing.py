"""In each style of the corpus, a preview is true, and an edit gives the maze as drawn or is refused."""

from collections import Counter
from random import Random

import numpy as np
from watching.corpus import STYLES, make_case
from watching.in_process import understood

from mazegui import MazeError
from mazegui.programs.watching import editing

CASES = [make_case(Random(f"editing {style.name}"), style) for style in STYLES]


def rows_of(maze):
    return tuple("".join(".#"[wall] for wall in row) for row in maze.grid.tolist())


def edits_of(maze, dice):
    floor = [tuple(cell) for cell in np.argwhere(~maze.grid).tolist() if tuple(cell) not in maze.markers]
    free = dice.choice([(row, col) for row, col in floor if row != col] or floor)
    grid = maze.grid.copy()
    grid[free] = True
    return {"wall": maze.but(grid=grid), "start": maze.but(start=free), "goal": maze.but(goals=[free])}


def test_a_preview_is_never_false():
    shown = [(case, editing.preview(case.source)) for case in CASES]
    shown = [(case, written.maze) for case, written in shown if written]
    for case, maze in shown:
        assert rows_of(maze) in case.true_grids, case.name
        assert maze.start in (None, case.start), case.name
        assert set(maze.goals) <= {case.goal}, case.name
    assert len(shown) > len(CASES) / 2


def test_the_edited_program_searches_the_maze_that_was_drawn():
    made = Counter()
    for case in (case for case in CASES if case.should_be_right):
        made["programs"] += 1
        try:
            written = editing.match(case.source, understood(case.source).findings)
        except MazeError:
            continue
        for kind, drawn in edits_of(written.maze, Random(case.name)).items():
            try:
                source = written.rewritten(drawn)
            except MazeError:
                continue
            made[kind] += 1
            found = understood(source).findings
            assert not found.walls_are_known or found.grid == rows_of(drawn), (case.name, kind)
            assert found.start in (None, drawn.start), (case.name, kind)
            assert set(found.goals) <= set(drawn.goals), (case.name, kind)
    assert min(made[kind] for kind in ("wall", "start", "goal")) > made["programs"] / 2
