"""No command destroys its input, and an output that cannot be written is found before the work."""

import os
import shlex
import subprocess
from pathlib import Path

import pytest
from support import cli, maze_from, not_on_windows, only_on_windows

import mazegui
from mazegui import formats
from mazegui.cli import main

MAZE = maze_from("#####/#S.G#/#####")
DRAWN = "#####\n#S.G#\n#####\n"
LEAVES_A_TRACE = "open(__file__ + '.ran', 'w').close()\n"


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in ("mazes", "class", "bot"):
        Path(name).mkdir()
    for name in ("a.maze", "mazes/b.maze", "maze.png"):
        mazegui.save(MAZE, name)
    for name in ("s.py", "s.svg", "class/ann.py", "bot/mouse.py"):
        Path(name).write_text(LEAVES_A_TRACE)
    formats.write_file(MAZE, "p.py", "python")
    Path("table.maze").write_text(DRAWN)
    Path("class/broken.py").write_bytes(bytes(range(256)))
    Path("a.map").write_text("type octile\nheight 1\nwidth 3\nmap\n...\n")
    Path("a.scen").write_text("version 1\n0 a.map 3 1 0 0 2 0 2\n")


def everything():
    return {path: path.read_bytes() for path in Path().rglob("*") if path.is_file()}


def assert_refused_untouched(command, words, capsys):
    before = everything()
    assert main(shlex.split(command)) == 2
    assert words in capsys.readouterr().err and everything() == before


@pytest.mark.parametrize(
    "command",
    [
        "convert p.py p.py",
        "convert p.py mazes/../p.py",
        "convert a.maze a.maze --to csv",
        "convert table.maze table.maze",
        "convert a.scen a.map --to grid",
        "render maze.png -o maze.png",
        "render a.maze --script s.svg -o s.svg",
        "compare a.maze --script s.py --csv a.maze",
        "compare a.maze --script s.py --csv s.py",
        "compare mazes --script s.py --csv mazes/b.maze",
        "compare a.scen --script s.py --csv a.map",
        "compare a.maze --script class --csv class/ann.py",
        "compare a.maze --script class --csv class/broken.py",
        "compare a.maze --bot 'python s.py' --csv s.py",
        "counterexample --script s.py -o s.py",
        "counterexample --bot 'python mouse.py' --bot-folder bot -o bot/mouse.py",
        "counterexample --bot 'python s.py --table=p.py' -o p.py",
        "counterexample --bot \"sh -c 'python s.py'\" -o s.py",
    ],
)
def test_an_input_is_never_an_output(command, capsys):
    assert_refused_untouched(command, "would destroy the input", capsys)


@pytest.mark.parametrize(
    "link", [os.link, pytest.param(os.symlink, marks=not_on_windows("there it takes a privilege"))]
)
@pytest.mark.parametrize("command", ["convert p.py other.py", "convert other.py p.py"])
def test_nor_through_a_link(command, link, capsys):
    link("p.py", "other.py")
    assert_refused_untouched(command, "would destroy the input", capsys)


def test_a_maze_file_may_be_rewritten_as_one():
    assert main(["convert", "a.maze", "a.maze", "--start", "1,2", "--force"]) == 0
    assert mazegui.load("a.maze") == MAZE.but(start=(1, 2))


def test_force_does_not_destroy_an_input(capsys):
    assert_refused_untouched("convert p.py p.py --force", "would destroy the input", capsys)


WRITES_A_MAZE = [
    "convert a.maze --start 1,2 --to mazegui",
    "generate prim --rows 7 --cols 7 --seed 1 -o",
    "counterexample --navigator left-first -o",
]


@pytest.mark.parametrize("output", ["mazes/b.maze", "p.py"])
@pytest.mark.parametrize("command", WRITES_A_MAZE)
def test_a_maze_replaces_other_content_only_by_force(command, output, capsys):
    fresh = "fresh" + Path(output).suffix
    assert_refused_untouched(f"{command} {output}", "add --force", capsys)
    assert main(shlex.split(f"{command} {output} --force")) == 0
    assert main(shlex.split(f"{command} {fresh}")) == 0
    assert Path(output).read_bytes() == Path(fresh).read_bytes()


@pytest.mark.parametrize("command", WRITES_A_MAZE)
def test_an_empty_file_or_the_same_content_needs_no_force(command):
    Path("out.maze").touch()
    assert main(shlex.split(f"{command} out.maze")) == 0
    assert main(shlex.split(f"{command} out.maze")) == 0
    assert mazegui.load("out.maze").has_markers


@pytest.mark.parametrize(
    "command", ["generate prim --rows 0 --cols 0 -o a.maze", "counterexample --bot absent -o s.py"]
)
def test_the_refusal_comes_before_the_work_where_it_can(command, capsys):
    assert_refused_untouched(command, "add --force", capsys)


@pytest.mark.parametrize(
    "output", ["mazes/b.maze", "s.py", "a.map", "drawn.txt", "maze.csv", "ann.handin", "lesson.json"]
)
def test_results_never_land_on_work(output, capsys):
    Path("drawn.txt").write_text(DRAWN)
    formats.write_file(MAZE, "maze.csv", "csv")
    Path("ann.handin").write_text("damaged, but hers")
    Path("lesson.json").write_text('{"format": "mazegui-lesson", "version": 1}')
    assert_refused_untouched(f"compare a.maze --navigator bfs --csv {output}", "not written over", capsys)


@pytest.mark.parametrize("heading", ["Pupil", "學生"])
def test_an_earlier_class_list_is_replaced_though_it_is_a_table_of_ones_and_zeros(heading):
    Path("marks.csv").write_text(
        f"{heading},1,2,3\n1,1,1,1\n1,0,0,1\n1,0,1,1\n1,1,1,1\n", encoding="utf-8-sig"
    )
    assert main(["compare", "a.maze", "--navigator", "bfs", "--csv", "marks.csv"]) == 0
    assert "a.maze,bfs,reached" in Path("marks.csv").read_text(encoding="utf-8")


def test_a_picture_never_lands_on_a_maze_file(capsys):
    assert_refused_untouched("render a.maze -o maze.png", "not written over", capsys)


@pytest.mark.parametrize(
    ("command", "output"),
    [("render a.maze -o", "out.svg"), ("compare a.maze --navigator bfs --csv", "out.csv")],
)
def test_earlier_results_are_replaced(command, output):
    assert cli(*command.split(), output).returncode == 0
    earlier = Path(output).read_bytes()
    mazegui.save(MAZE.but(start=(1, 2)), "a.maze")
    assert cli(*command.split(), output).returncode == 0
    assert Path(output).read_bytes() != earlier


@pytest.mark.parametrize("output", ["absent/out.png", "folder.png", "a.maze/out.png"])
@pytest.mark.parametrize(
    "command",
    [
        "generate prim --rows 0 --cols 0 -o",
        "convert a.maze --to grid",
        "render a.maze --script s.py -o",
        "compare a.maze --script s.py --csv",
        "counterexample --script s.py -o",
    ],
)
def test_an_unwritable_output_is_found_before_the_work(command, output, capsys):
    Path("folder.png").mkdir()
    assert_refused_untouched(f"{command} {output}", "cannot be written", capsys)


def test_so_is_a_picture_of_no_known_kind(capsys):
    assert_refused_untouched("render a.maze --script s.py -o out.doc", "must end in", capsys)


@pytest.mark.parametrize("output", ["a.maze", "new.maze"])
def test_the_check_leaves_nothing_behind(output, capsys):
    assert_refused_untouched(
        f"generate prim --rows 0 --cols 0 --force -o {output}", "at least one row", capsys
    )


@not_on_windows("Windows has no /dev")
@pytest.mark.parametrize("output", ["/dev/stdout", "/dev/fd/{}"])
def test_a_file_that_the_shell_opened_is_appended_to(output):
    Path("log").write_text("earlier\n")
    with Path("log").open("a") as log:
        options = {"stdout": log} if "stdout" in output else {"pass_fds": [log.fileno()]}
        assert (
            cli("convert", "a.maze", output.format(log.fileno()), "--to", "grid", **options).returncode == 0
        )
    assert Path("log").read_text() == "earlier\n" + DRAWN


@only_on_windows
def test_a_csv_that_is_held_open_is_found_before_the_work(capsys):
    with Path("marks.csv").open("w"):
        assert_refused_untouched("compare a.maze --script s.py --csv marks.csv", "another program", capsys)


def test_the_marks_are_written_though_the_pipe_has_closed():
    Path("marks.csv").write_text("old")
    reader, writer = os.pipe()
    os.close(reader)
    options = {"stdout": writer, "stderr": subprocess.DEVNULL, "env": os.environ | {"PYTHONUNBUFFERED": "1"}}
    done = cli("compare", "a.maze", "--navigator", "bfs", "--csv", "marks.csv", **options)
    os.close(writer)
    assert done.returncode == 1 and "a.maze,bfs,reached" in Path("marks.csv").read_text(encoding="utf-8")


@pytest.mark.parametrize("name", ["maze.png", "marks.xlsx", "essay.txt"])
def test_a_table_replaces_nothing_but_a_table(name, capsys):
    Path("marks.xlsx").write_bytes(b"PK\3\4 a workbook")
    Path("essay.txt").write_text("What I did in the holidays\n")
    assert_refused_untouched(f"compare a.maze --navigator bfs --csv {name}", "Choose another name", capsys)


@pytest.mark.parametrize("suffix", [".csv", ".py", ".txt"])
@pytest.mark.parametrize("command", ["generate prim --rows 5 --cols 5 --seed 1", "counterexample"])
def test_a_new_maze_is_written_in_the_format_of_its_suffix(command, suffix):
    for name in ("new.maze", f"new{suffix}", f"new{suffix}"):
        assert main([*command.split(), "-o", name]) == 0
    assert main(["convert", "new.maze", f"converted{suffix}"]) == 0
    assert Path(f"new{suffix}").read_bytes() == Path(f"converted{suffix}").read_bytes()


def test_a_new_maze_is_not_passed_off_as_a_picture(capsys):
    assert_refused_untouched("generate prim --rows 5 --cols 5 -o new.png", "mazegui render", capsys)
