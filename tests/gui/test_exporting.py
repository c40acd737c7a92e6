import os
from xml.etree import ElementTree

import numpy as np
import pytest
from driver import ENDLESS, qt_print_dialog
from PIL import Image
from PySide6.QtCore import QTimer
from PySide6.QtGui import QImage, QPainter
from PySide6.QtPrintSupport import QPrintDialog
from PySide6.QtSvg import QSvgRenderer
from PySide6.QtWidgets import QProgressDialog
from support import cli, maze_from

import mazegui
from mazegui import examples, generators
from mazegui.gui.common.theme import LIGHT

NO_DISPLAY = {name: value for name, value in os.environ.items() if name not in ("DISPLAY", "QT_QPA_PLATFORM")}


def render(tmp_path, maze, name, *more):
    mazegui.save(maze, tmp_path / "in.maze")
    done = cli("render", tmp_path / "in.maze", "-o", tmp_path / name, *more, env=NO_DISPLAY)
    assert (done.returncode, done.stderr) == (0, "")
    return tmp_path / name


def colours(path):
    with Image.open(path) as image:
        return {"#" + bytes(rgb).hex() for _count, rgb in image.convert("RGB").getcolors(1 << 20)}


@pytest.mark.parametrize("thin", [False, True])
def test_a_rendered_png_opens_again_with_the_same_walls(tmp_path, thin):
    maze = generators.generate("kruskal", 11, 15, thin=thin)
    assert mazegui.load(render(tmp_path, maze, "a.png")).same_grid(maze)


def test_the_svg_looks_like_the_png_and_keeps_the_title_as_text(tmp_path, qapp):
    maze = examples.first_example().but(title="</title><script>&\x01")
    svg, png = (render(tmp_path, maze, name, "--navigator", "left-first") for name in ("a.svg", "a.png"))
    assert ElementTree.parse(svg).find("{*}title").text == "</title><script>&"
    wanted = QImage(str(png))
    drawn = QImage(wanted.size(), wanted.format())
    with QPainter(drawn) as painter:
        QSvgRenderer(str(svg)).render(painter)
    one, other = (np.frombuffer(image.constBits(), np.uint8).astype(int) for image in (drawn, wanted))
    assert (abs(one - other) > 40).mean() < 0.005 and LIGHT.accent in colours(png)


def test_the_gif_of_a_long_run_is_bounded(tmp_path):
    path = render(tmp_path, generators.generate("backtracker", 31, 31), "a.gif", "--navigator", "tremaux")
    with Image.open(path) as image:
        assert 50 < image.n_frames <= 240 and max(image.size) <= 760


def test_an_unknown_suffix_is_refused(tmp_path):
    mazegui.save(examples.first_example(), tmp_path / "in.maze")
    done = cli("render", tmp_path / "in.maze", "-o", tmp_path / "a.tiff")
    assert done.returncode == 2 and ".png" in done.stderr


def test_the_window_exports_with_and_without_the_run(user, tmp_path):
    user.open(maze_from("S..G"))
    user.do("step", "step")
    for command, name in (("picture", "a.png"), ("run", "b.png"), ("gif", "c.gif")):
        user.will_pick(tmp_path / name)
        user.do(f"export_{command}")
        user.press("Save…")
        assert user.banner == f"Exported {name}."
    assert LIGHT.accent in colours(tmp_path / "b.png") - colours(tmp_path / "a.png")


def test_a_picture_taken_while_recording_shows_the_steps_so_far_and_runs_nothing(user, tmp_path):
    starts = tmp_path / "starts"
    user.do("new_script")
    user.find("editor").setPlainText(f"open({str(starts)!r}, 'a').write('x')\n{ENDLESS}")
    user.do("step")
    user.wait(lambda: user.controller.step == 1)
    user.will_pick(tmp_path / "a.png")
    user.do("export_run")
    user.press("Save…")
    assert user.controller.recording and starts.read_text() == "x"
    assert LIGHT.accent in colours(tmp_path / "a.png")


def test_cancel_leaves_no_file(user, tmp_path):
    user.open(generators.generate("backtracker", 301, 301))
    user.choose("tremaux")
    user.will_pick(tmp_path / "a.gif")
    timer = QTimer(interval=20)
    timer.timeout.connect(lambda: user.dialog(QProgressDialog) and user.dialog(QProgressDialog).reject())
    timer.start()
    user.do("export_gif")
    user.press("Save…")
    timer.stop()
    assert not (tmp_path / "a.gif").exists() and not user.dialog()


@qt_print_dialog
def test_print_draws_a_page(user, tmp_path):
    user.do("print")
    dialog = user.dialog(QPrintDialog)
    dialog.printer().setOutputFileName(str(tmp_path / "page.pdf"))
    dialog.done(1)
    assert (tmp_path / "page.pdf").read_bytes().startswith(b"%PDF")
