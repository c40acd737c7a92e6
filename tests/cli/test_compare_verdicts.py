"""What `compare` counts as correct, and against which markers."""

import csv
import json
from pathlib import Path

import pytest

from mazegui.cli import main


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("goal.txt").write_text("#####\n#SG.#\n#####\n")
    Path("free.txt").write_text("#####\n#S..#\n#####\n")
    Path("step.py").write_text("move()\n")


def test_a_run_that_cannot_be_judged_is_neither_right_nor_wrong(capsys):
    command = ["compare", "goal.txt", "free.txt", "--script", "step.py"]
    assert main([*command, "--json", "--csv", "out.csv"]) == 0
    assert [json.loads(line)["correct"] for line in capsys.readouterr().out.splitlines()] == [True, None]
    rows = csv.DictReader(Path("out.csv").read_text("utf-8-sig").splitlines())
    assert [row["correct"] for row in rows] == ["1", ""]
    assert main(command) == 0
    assert "1 / 1" in capsys.readouterr().out


def test_markers_can_be_given(capsys):
    assert main(["compare", "free.txt", "--navigator", "bfs", "--goal", "1,3", "--json"]) == 0
    assert json.loads(capsys.readouterr().out)["position"] == [1, 3]
