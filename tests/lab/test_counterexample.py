import random
import shlex
import sys

import numpy as np
import pytest
from support import cli, maze_from, random_maze

import mazegui
from mazegui import navigators
from mazegui.cli import main
from mazegui.core.errors import MazeError
from mazegui.core.maze import Maze
from mazegui.core.trace.replay import really_reached
from mazegui.lab.counterexample import search
from mazegui.lab.difference import first_difference
from mazegui.lab.inputs import script_files
from mazegui.process.child import finish
from mazegui.programs.bots import Bot
from mazegui.programs.runner import as_program
from mazegui.programs.scripts import Script


def breaks(maze, name):
    run = mazegui.run(maze, name)
    return run.outcome != "reached" and run.shortest_moves is not None


def one_edit_away(maze):
    for cell in map(tuple, np.argwhere(~maze.grid).tolist()):
        if cell not in maze.markers:
            grid = maze.grid.copy()
            grid[cell] = True
            yield maze.but(grid=grid)
    for top, left, bottom, right in np.eye(4, dtype=int).tolist():
        grid = maze.grid[top : maze.rows - bottom, left : maze.cols - right]
        cells = [(row - top, col - left) for row, col in maze.markers]
        if all(0 <= row < grid.shape[0] and 0 <= col < grid.shape[1] for row, col in cells):
            yield Maze(grid, False, cells[0], maze.heading, cells[1:])


@pytest.mark.parametrize("seed", range(5))
@pytest.mark.parametrize(("name", "most"), [("left-first", 4), ("left-hand", 12)])
def test_the_counterexample_is_small_and_cannot_be_shrunk(name, most, seed):
    maze = finish(search(navigators.find(name), seed)).maze
    assert breaks(maze, name) and (~maze.grid).sum() <= most
    assert not any(breaks(smaller, name) for smaller in one_edit_away(maze))


def test_a_fault_that_needs_a_long_run_is_found_and_shrunk():
    # As a function it runs in this process. A script would start a child for each maze.
    names = {}
    exec(navigators.find("backtrack").source.replace("while robot.not_done():", "for _ in range(6):"), names)
    maze = finish(search(as_program(names["navigate"]))).maze
    assert breaks(maze, names["navigate"]) and 4 < (~maze.grid).sum() <= 8


def test_none_is_found_for_tremaux_and_no_proof_is_claimed(tmp_path):
    done = cli("counterexample", "--navigator", "tremaux", "-o", tmp_path / "a.maze")
    assert done.returncode == 1 and "islands" in done.stdout and "no proof" in done.stdout
    assert not (tmp_path / "a.maze").exists()


def test_a_seed_repeats(tmp_path):
    for name in "ab":
        assert main(["counterexample", "--navigator", "left-hand", "--seed=7", f"-o{tmp_path / name}"]) == 0
    assert (tmp_path / "a").read_bytes() == (tmp_path / "b").read_bytes()


def python_bot(*args, **options):
    return Bot(shlex.join([sys.executable, "-S", *args]), **options)


def test_a_bot_is_tried_on_contest_mazes():
    maze = finish(search(python_bot("-c", "print('turnLeft', flush=True); input(); 1 / 0"))).maze
    assert maze.thin and maze.start == (maze.rows - 1, 0)


@pytest.mark.parametrize(
    ("program", "cause"),
    [
        (Bot("no-such-program"), "no-such-program"),
        (python_bot("absent.py"), "status 2"),
        (python_bot("-c", "pass", build="no-such-compiler"), "The build failed"),
        (Script("while not_done()\n    move_forward()"), "':'"),
    ],
)
def test_no_maze_is_blamed_for_a_program_that_cannot_start(program, cause):
    with pytest.raises(MazeError, match=cause):
        finish(search(program))


def test_nor_for_a_script_that_cannot_be_read(tmp_path):
    with pytest.raises(MazeError, match="cannot be read"):
        finish(search(*script_files(tmp_path / "absent.py")))


@pytest.mark.parametrize(("source", "status"), [("move_forward(", 2), ("1 / 0", 0)])
def test_a_syntax_error_is_bad_input_but_an_exception_is_a_finding(source, status, tmp_path):
    (tmp_path / "s.py").write_text(source)
    assert main(["counterexample", "--script", str(tmp_path / "s.py"), "-o", str(tmp_path / "a")]) == status
    assert (tmp_path / "a").exists() == (status == 0)


def test_the_referee_agrees_with_every_honest_run():
    for seed in range(60):
        for name in ("left-first", "tremaux", "a-star"):
            run = mazegui.run(random_maze(random.Random(seed), thin=seed % 2 == 1), name)
            assert really_reached(run) == (run.outcome == "reached")


def test_the_first_difference_may_be_that_one_goes_on():
    first, back, hand = (
        mazegui.run(maze_from("#####/##.##/#S.G#"), n) for n in ("left-first", "backtrack", "left-hand")
    )
    assert first_difference([first, first]) is None
    assert first_difference([first, back, hand])[0] == 6
    cut = mazegui.run(back.maze, "backtrack", max_steps=3)
    assert first_difference([back, cut])[0] == 4
