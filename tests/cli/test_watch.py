"""`mazegui watch` prints what the program prints, and judges its search."""

import json
import shlex
import shutil
from argparse import ArgumentParser
from pathlib import Path

import pytest
from PIL import Image
from watched import MAZE, SEARCH

from mazegui.cli import main, watch_guesses
from mazegui.core.findings import Guesses, Question
from mazegui.i18n import Message
from mazegui.locate import resource

WRAPS = """\
maze = [[0, 1, 0], [0, 1, 0], [0, 1, 0]]
seen, stack = set(), [(0, 0)]
while stack:
    r, c = stack.pop()
    seen.add((r, c))
    for cell in (r + 1, c), (r, c - 1):
        if cell[0] < 3 and maze[cell[0]][cell[1]] == 0 and cell not in seen:
            stack.append(cell)
"""


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    shutil.copy(resource("programs", "breadth_first.py"), "bfs.py")
    Path("plain.py").write_text("print('hello')")


@pytest.fixture
def watch(capsys):
    return lambda *args: (main(["watch", *args]), *capsys.readouterr())


def test_stdout_is_the_programs_own_and_the_verdict_is_on_stderr(watch):
    status, out, err = watch("bfs.py")
    assert (status, out) == (0, "16 moves\n") and "Verdict: right." in err and "16" in err


def test_json_holds_the_maze_and_the_answer(watch):
    got = json.loads(watch("bfs.py", "--json")[1])
    assert (got["outcome"], got["line"], got["output"], got["warnings"]) == (
        "finished",
        None,
        "16 moves\n",
        [],
    )
    assert got["grid"][1] == "#...#.....#.#" and got["goals"] == [[7, 11]]
    assert got["route"][0] == got["start"] == [1, 1] and got["route_fault"] is None
    assert len(got["route"]) - 1 == got["shortest_moves"] == 16


def test_with_no_table_there_is_output_but_no_picture(qapp, watch):
    got = json.loads(watch("plain.py", "--json")[1])
    assert [got[key] for key in ("grid", "start", "route", "shortest_moves")] == [None] * 4
    status, out, err = watch("plain.py", "-o", "a.png")
    assert (status, out) == (2, "hello\n") and "nothing to draw" in err and not Path("a.png").exists()


def test_mistakes_are_warnings(watch):
    Path("wraps.py").write_text(WRAPS)
    assert "wraps round" in json.loads(watch("wraps.py", "--json")[1])["warnings"][0]
    assert "wraps round" in watch("wraps.py")[2]


def test_an_error_exits_1_and_names_its_line(watch):
    Path("bad.py").write_text("print(1)\n1 / 0")
    status, out, _err = watch("bad.py", "--json", "--wall", "1")
    assert (status, json.loads(out)["line"], json.loads(out)["output"]) == (1, 2, "1\n")


def test_it_gets_its_arguments_its_input_and_the_callers_folder(watch):
    Path("sub").mkdir()
    Path("sub/echo.py").write_text("import sys\nprint(sys.argv[1:], input(), open('in.txt').read(2))")
    Path("in.txt").write_bytes(b"typed\r\n")
    out = watch("sub/echo.py", "--stdin", "in.txt", "--", "--json", "--", "a b")[1]
    assert out == "['--json', '--', 'a b'] typed ty\n"


@pytest.mark.parametrize(
    "source",
    [
        "def solve(maze, start, goal):\n    return [start]",
        "def navigate(robot):\n    robot.move_forward()",
        "while not_done():\n    move_forward()",
        "while not at_goal():\n    move()",
    ],
)
def test_a_script_that_needs_a_maze_is_pointed_to_run(watch, source):
    Path("mine.py").write_text(source)
    status, _out, err = watch("mine.py")
    assert status == 2 and "mazegui run MAZE --script mine.py" in err and "NameError" not in err


@pytest.mark.parametrize(
    ("source", "given", "advice"),
    [
        ("int(input())", ["--stdin", "plain.py"], "use --stdin FILE"),
        ("import sys\nint(sys.argv[1])", ["--", "x"], "use -- ARGUMENTS"),
    ],
)
def test_it_says_how_to_give_what_was_not_given(watch, source, given, advice):
    Path("needs.py").write_text(source)
    assert advice in watch("needs.py")[2] and advice not in watch("needs.py", *given)[2]


def test_an_exit_with_words_is_not_called_a_status(watch):
    Path("usage.py").write_text("raise SystemExit('Name a file')")
    assert "exited with the message 'Name a file'" in watch("usage.py")[2]


def test_guesses_can_be_settled(watch):
    got = json.loads(watch("bfs.py", "--json", "--table", "maze", "--wall", "#", "--wall", "G")[1])
    assert got["grid"][7] == "#.#.......###"


@pytest.mark.parametrize(
    ("args", "says"),
    [
        (["bfs.py", "--table", "grid"], "'grid' is not one of 'maze'"),
        (["bfs.py", "--wall", "1"], "'1' is not one of '#', '.'"),
        (["bfs.py", "--goal", "9,0"], "outside the 9 x 13 maze"),
        (["bfs.py", "--answer", "way"], "'way' is not one of"),
        (["plain.py", "--table", "maze"], "no table of cells"),
        (["absent.py"], "absent.py: The file cannot be read"),
        (["bfs.py", "--stdin", "absent.txt"], "absent.txt: The file cannot be read"),
        (["bfs.py", "-o", "a.jpg"], "must end in"),
    ],
)
def test_bad_input_exits_2_with_its_cause(watch, args, says):
    status, out, err = watch(*args)
    assert (status, out) == (2, "") and says in err


@pytest.mark.parametrize("args", [["in.svg"], ["bfs.py", "--stdin", "in.svg"], ["bfs.py", "--", "in.svg"]])
def test_no_input_is_overwritten(qapp, watch, args):
    shutil.copy("bfs.py", "in.svg")
    status, _out, err = watch("-o", "in.svg", *args)
    assert status == 2 and "destroy" in err and Path("in.svg").read_text() == Path("bfs.py").read_text()


def test_the_picture_is_of_the_programs_own_maze(qapp, watch):
    assert watch("bfs.py", "-o", "a.gif")[0] == 0
    with Image.open("a.gif") as gif:
        assert gif.n_frames > 50 and 1.1 < gif.width / gif.height < 13 / 9


def test_a_question_names_the_option_that_answers_it(watch):
    Path("sum.py").write_text(MAZE + SEARCH.replace("cell == goal", "r + c == 8") + "print(answer)")
    err = watch("sum.py")[2]
    assert "Not judged" in err and "Is (3, 5) the goal? If so, use --goal 3,5" in err
    assert "Verdict: right." in watch("sum.py", "--goal", "3,5")[2]


def test_json_gives_the_verdict_and_the_programs_own_rules(watch):
    keys = ("verdict", "walls", "directions", "file")
    got = json.loads(watch("bfs.py", "--json")[1])
    assert [got[key] for key in keys] == ["right", "block", 4, None]
    got = json.loads(watch("plain.py", "--json")[1])
    assert [got[key] for key in keys] == ["unjudged", None, None, None]
    Path("bad.py").write_text("1 / 0")
    got = json.loads(watch("bad.py", "--json")[1])
    assert [got[key] for key in keys] == ["wrong", None, None, "bad.py"]


@pytest.mark.parametrize(
    "guesses",
    [
        Guesses("self.rows", ("#", "-", " "), True, (0, 0), (2, 3), "solve()"),
        Guesses(walls=(), swapped=False, answer=""),
    ],
)
def test_the_advised_options_settle_what_was_asked(guesses):
    advice = watch_guesses.advice(Question(Message("Yes"), guesses)).english
    parser = ArgumentParser()
    watch_guesses.add_arguments(parser)
    typed = shlex.split(advice.partition(" use ")[2])
    assert watch_guesses.from_arguments(parser.parse_args(typed)) == guesses
