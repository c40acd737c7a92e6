"""`mazegui convert`, and the options that settle an ambiguous file."""

import json

import pytest

import mazegui
from tests.support import cli, maze_from

MAZE = maze_from("#####/#S.G#/#####")


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    mazegui.save(MAZE.but(title="Corridor"), "in.maze")
    (tmp_path / "two.txt").write_text("11111\n1S021\n11111\n")
    return tmp_path


def test_the_suffix_gives_the_format_and_losses_are_told(folder):
    done = cli("convert", "in.maze", "out.CSV")
    assert (done.returncode, done.stderr) == (0, "mazegui: out.CSV: The title and notes are dropped.\n")
    assert (folder / "out.CSV").read_text() == "1,1,1,1,1\n1,2,0,3,1\n1,1,1,1,1\n"


def test_an_unknown_suffix_needs_a_format(folder):
    done = cli("convert", "in.maze", "out.dat")
    assert (done.returncode, "--to" in done.stderr, (folder / "out.dat").exists()) == (2, True, False)
    assert cli("convert", "in.maze", "out.dat", "--to", "grid").returncode == 0
    assert mazegui.load("out.dat") == MAZE


def test_a_maze_that_does_not_fit_leaves_the_old_file(folder):
    mazegui.save(maze_from("S./.G"), "in.maze")
    (folder / "out.num").write_text("old")
    assert cli("convert", "in.maze", "out.num").returncode == 2
    assert (folder / "out.num").read_text() == "old"


def test_an_ambiguous_file_names_the_option_that_settles_it():
    done = cli("run", "two.txt")
    assert (done.returncode, done.stderr.count("\n"), "--two goal" in done.stderr) == (2, 1, True)
    assert cli("run", "two.txt", "--two", "goal").returncode == 0
    assert json.loads(cli("info", "two.txt", "--two", "goal", "--json").stdout)["goals"] == [[1, 3]]
    assert mazegui.load("two.txt", two="goal") == MAZE


def test_the_help_says_that_cells_is_for_drawings_too():
    words = " ".join(cli("convert", "--help").stdout.split())
    assert "--cells ROWSxCOLS the rows and columns of a picture or a drawing" in words
