import json
import shlex
import sys

import pytest
from programs.test_bot_endings import LAPS, WAITS
from programs.test_bots import LITTLE_PATIENCE, MAZE, PRELUDE, command, run_bot
from support import cli, maze_from

import mazegui
from mazegui.cli import bot_options
from mazegui.core.geometry import Heading

MAIN = shlex.join([sys.executable, "-S", "main.py"])
SOON = f"--patience {LITTLE_PATIENCE}"


@pytest.fixture
def folder(tmp_path):
    mazegui.save(MAZE, tmp_path / "a.maze")
    mazegui.save(maze_from("..G/.##/S#.", Heading.NORTH), tmp_path / "b.maze")
    for name, code in {"A": "solve()", "B": "ask('turnLeft')"}.items():
        (tmp_path / name).mkdir()
        (tmp_path / name / "main.py").write_text(PRELUDE + code)
    return tmp_path


def compare(folder, *args):
    done = cli("compare", "a.maze", *args, "--json", cwd=folder)
    assert done.returncode == 0, done.stderr
    return [(row["navigator"], row["steps"]) for row in map(json.loads, done.stdout.splitlines())]


def test_each_bot_has_its_own_folder_and_name(folder):
    a, b = (("--bot", MAIN, "--bot-folder", name) for name in "AB")
    assert compare(folder, *a, *b) == [(f"{MAIN} (A)", 3), (f"{MAIN} (B)", 1)]
    assert compare(folder, *a, "--bot-name", "x", *b, "--bot-name", "y") == [("x", 3), ("y", 1)]


def test_a_folder_given_once_serves_all(folder):
    rows = compare(folder, "--bot-folder", "A", "--bot", MAIN, "--bot", MAIN)
    assert rows == [(f"{MAIN} (1)", 3), (f"{MAIN} (2)", 3)]


@pytest.mark.parametrize(
    ("args", "words"),
    [
        ("--bot-folder A --bot a --bot-folder B --bot b", "after its own --bot"),
        ("--bot a --bot b --bot-folder A --bot-folder B", "after its own --bot"),
        ("--bot a --runs 2 --stop-at-goal", "only one"),
        ("--bot a --runs 0", "1 or more"),
        ("--bot a --patience nan", "more than 0"),
    ],
)
def test_unclear_options_are_refused(folder, args, words):
    done = cli("compare", "a.maze", *args.split(), cwd=folder)
    assert done.returncode == 2
    assert words in done.stderr


def test_bots_that_are_built_in_one_folder_take_turns_and_are_built_once(folder):
    args = []
    for name in "AB":
        build = (
            f"open('main.py', 'w').write(open('{name}/main.py').read()); open('built', 'a').write('{name}')"
        )
        args += ["--bot", MAIN, "--bot-name", name, "--bot-build", command(build)]
    assert compare(folder, "a.maze", "--jobs", "3", *args) == [("A", 3), ("B", 1)] * 2
    assert (folder / "built").read_text() == "AB"


def test_a_failed_build_never_lets_an_old_bot_run(folder):
    rows = compare(folder, "a.maze", "--bot", MAIN, "--bot-folder", "A", "--bot-build", command("1 / 0"))
    assert rows == [(MAIN, 0)] * 2


def test_the_mean_score_counts_failures(folder):
    done = cli("compare", "a.maze", "b.maze", "--bot", MAIN, "--bot-folder", "A", cwd=folder)
    *_, means, note = done.stdout.splitlines()
    assert means.endswith(f"{(5.5 + 2000) / 2:.1f}")
    assert "a failure counts 2,000" in note


def test_a_comparison_names_a_bot_that_was_left_waiting_once(folder):
    bots = "--bot", command(WAITS), "--bot-name", "waits", "--bot", command(LAPS), "--bot-name", "laps"
    (line,) = cli("compare", "a.maze", "a.maze", *bots, *SOON.split(), cwd=folder).stderr.splitlines()
    assert "waits: a.maze: Reached the goal! The bot is waiting" in line
    assert "--reset-when-idle once" in line


def test_a_bot_that_runs_out_of_time_keeps_its_score_and_is_pointed_to_patience():
    run = run_bot("solve(); ask('turnLeft'); think()", max_seconds=2)
    assert run.ending.score == 5.5
    assert "--patience" in bot_options.advice(run.ending).english


@pytest.mark.parametrize(
    ("code", "args", "steps", "advice"),
    [
        (WAITS, SOON, 5, "--reset-when-idle once or"),
        (WAITS, f"--reset-at 5 --reset-at 9 {SOON}", 13, "--reset-when-idle always"),
        (WAITS, "--reset-when-idle always --runs 4", 17, ""),
        (LAPS, SOON, 135, "--run-on"),
        (LAPS, "--run-on --max-steps 300", 300, ""),
        ("think(5); ask('turnLeft'); think()", "--patience 0.1", 0, ""),
    ],
    ids=["waits", "two resets", "always", "laps", "runs on", "patience"],
)
def test_the_options_that_end_a_run(folder, code, args, steps, advice):
    done = cli("run", "a.maze", "--json", "--bot", command(code), *args.split(), cwd=folder)
    assert json.loads(done.stdout)["steps"] == steps
    assert advice in done.stderr if advice else "add --" not in done.stderr
