"""`mazegui generate` writes the maze that the library makes, and refuses bad input in one line."""

from pathlib import Path

import pytest
from support import cli

import mazegui
from mazegui.cli import main
from mazegui.generators import generate


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def test_every_option_reaches_the_maze():
    line = "generate wilson --rows 6 --cols 9 --seed -4 --loops 12.5 --thin -o a.maze"
    done = cli(*line.split())
    assert (done.returncode, done.stdout, done.stderr) == (0, "", "")
    assert mazegui.load("a.maze") == generate("wilson", 6, 9, seed=-4, loops=12.5, thin=True)


def test_without_a_seed_one_is_picked_and_printed(capsys):
    seeds = set()
    for _ in range(3):
        assert main(["generate", "kruskal", "--rows", "20", "--cols", "21", "-o", "a.maze", "--force"]) == 0
        seeds.add(seed := int(capsys.readouterr().out.removeprefix("seed: ")))
        assert mazegui.load("a.maze") == generate("kruskal", 20, 21, seed=seed)
    assert len(seeds) > 1


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("eller --rows 5 --cols 5 -o a.maze", "Try: backtracker"),
        ("prim --rows 0 --cols 5 -o a.maze", "at least one row"),
        ("prim --rows 5 --cols 99999999 -o a.maze", "too large"),
        ("prim --rows 5 --cols 5 --loops nan -o a.maze", "0 to 100"),
        ("prim --rows 5 --cols 5 --seed x -o a.maze", "--seed"),
        ("prim --rows 5 -o a.maze", "--cols"),
        ("prim --rows 5 --cols 5 -o missing/a.maze", "cannot be written"),
    ],
)
def test_bad_input_names_its_cause_and_keeps_the_old_file(line, cause, capsys):
    Path("a.maze").write_text("old")
    assert main(["generate", *line.split(), "--force"]) == 2
    out, err = capsys.readouterr()
    assert (out, err.count("\n")) == ("", 1)
    assert cause in err
    assert Path("a.maze").read_text() == "old"
