"""However an ordinary run ends, a file that the program left open gets its content."""

import gzip
import zipfile

import pytest
from support import maze_from

from mazegui.core.outcome import Ending, Outcome
from mazegui.i18n import verbatim
from mazegui.programs.runner import Recording, record
from mazegui.programs.scripts import Script
from mazegui.programs.watching import WatchedProgram

CORRIDOR = maze_from("S.G")
OPENING = """
import csv, gzip, os, sys, time, zipfile
plain = open("plain.txt", "w")
plain.write("plain")
def work():
    table = csv.writer(open("table.csv", "w", newline=""))
    table.writerow([1, 2])
    packed = gzip.open("packed.gz", "wt")
    packed.write("packed")
    archive = zipfile.ZipFile("archive.zip", "w")
    archive.writestr("member", "member")
    with open("raw.bin", "wb") as raw:
        raw.write(b"raw")
        {}
"""


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def assert_written(folder):
    assert (folder / "plain.txt").read_text() == "plain"
    assert (folder / "table.csv").read_text() == "1,2\n"
    assert (folder / "raw.bin").read_bytes() == b"raw"
    assert gzip.decompress((folder / "packed.gz").read_bytes()) == b"packed"
    with zipfile.ZipFile(folder / "archive.zip") as archive:
        assert archive.read("member") == b"member"


@pytest.mark.parametrize(
    "ending",
    ["pass", "1 / 0", "sys.exit(3)", "input()", "while True: turn_left()", "while True: move_forward()"],
)
def test_a_script(ending, tmp_path):
    record(CORRIDOR, Script(OPENING.format(ending) + "turn_left(); turn_right(); work()"))
    assert_written(tmp_path)


@pytest.mark.parametrize("ending", ["pass", "1 / 0", "while True: pass"])
def test_a_watched_program(ending, tmp_path):
    record(CORRIDOR, WatchedProgram(OPENING.format(ending) + "work()"))
    assert_written(tmp_path)


def test_solve(tmp_path):
    source = OPENING.format("pass") + "def solve(maze, start, goal):\n    work()\n    return []"
    record(CORRIDOR, Script(source))
    assert_written(tmp_path)


def test_a_script_that_runs_out_of_time(tmp_path):
    run = record(CORRIDOR, Script(OPENING.format("time.sleep(60)") + "turn_left(); work()"), max_seconds=1)
    assert run.outcome is Outcome.LIMIT
    assert_written(tmp_path)


def test_a_script_that_is_stopped(tmp_path):
    recording = Recording(CORRIDOR, Script(OPENING.format("turn_left(); time.sleep(60)") + "work()"))
    while not recording.run.steps:
        recording.poll(0.05, block=True)
    recording.stop(Ending(Outcome.STOPPED, verbatim("Stopped.")))
    recording.wait()
    assert_written(tmp_path)


@pytest.mark.parametrize("kind", [Script, WatchedProgram])
def test_what_a_program_saves_at_exit(kind, tmp_path):
    source = "import atexit\natexit.register(work)\natexit.register(lambda: 1 / 0)\n"
    source += "atexit.register(os.remove, 'plain.txt')\natexit.unregister(os.remove)"
    record(CORRIDOR, kind(OPENING.format("pass") + source))
    assert_written(tmp_path)
