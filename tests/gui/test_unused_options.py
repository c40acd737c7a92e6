"""No option is accepted and then passed over."""

import re
import zlib

import pytest
from PIL import Image
from support import maze_from

import mazegui
from mazegui.cli import main
from mazegui.gui.common.theme import LIGHT
from mazegui.lessons import course


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    mazegui.save(maze_from("S..G"), "a.maze")
    (tmp_path / "a.lesson").write_bytes(course.path().read_bytes())
    (tmp_path / "a.py").write_text("print(1)\n")
    (tmp_path / "a.c").write_text("int main(void) { return 0; }\n")


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        ("render a.maze --dark -o out.pdf", "--dark"),
        ("render a.lesson --dark -o out.pdf", "--dark"),
        ("render a.maze --speed slow -o out.png", "--speed"),
        ("render a.maze --size fit -o out.gif", ".pdf"),
        ("render a.maze --max-steps 5 -o out.svg", "--max-steps"),
        ("render a.maze a.maze --max-steps 5 -o out.pdf", "--max-steps"),
        ("render a.lesson --wall 1 -o out.pdf", "--wall"),
        ("render a.lesson --start none -o out.pdf", "--start"),
        ("render a.maze --runs 0 -o out.gif", "--runs"),
        ("render a.maze -o out.png" + " --navigator bfs" * 5, "At most 4"),
        ("run --table 2", "--table"),
        ("run --patience 10", "--patience"),
        ("run --script a.py --reset-when-idle never", "--reset-when-idle"),
        ("compare a.maze --navigator bfs --bot-name x", "--bot-name"),
        ("counterexample --stop-at-goal -o out.maze", "--stop-at-goal"),
        ("watch a.py --compiler gcc", "--compiler"),
        ("watch a.c --python python3", "--python"),
    ],
)
def test_an_option_with_no_use_is_refused(command, cause, capsys, tmp_path):
    assert main(command.split()) == 2
    assert cause in capsys.readouterr().err
    assert not list(tmp_path.glob("out.*"))


def test_several_programs_make_a_slide_of_the_size_asked_for():
    command = "render a.maze --navigator bfs --navigator dfs --size small -o out.png"
    assert main(command.split()) == 0
    with Image.open("out.png") as image:
        assert image.size == (1280, 720)


def test_a_pdf_draws_the_run(tmp_path):
    def has_the_colour_of_a_trail(*program):
        assert main(["render", "a.maze", *program, "-o", "out.pdf"]) == 0
        streams = re.findall(rb"stream\r?\n(x.*?)endstream", (tmp_path / "out.pdf").read_bytes(), re.DOTALL)
        drawn = b"".join(zlib.decompressobj().decompress(stream) for stream in streams)
        strokes = re.findall(rb"([\d.]+) ([\d.]+) ([\d.]+) SCN", drawn)
        colours = {bytes(round(255 * float(part)) for part in stroke).hex() for stroke in strokes}
        return LIGHT.accent[1:] in colours

    assert has_the_colour_of_a_trail("--navigator", "bfs")
    assert not has_the_colour_of_a_trail()
