"""Side by side as a picture and an animation, and the choices of size and speed."""

import io
from pathlib import Path
from xml.etree import ElementTree

import numpy as np
import pytest
from driver import ENDLESS
from PIL import Image
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QDialog, QMessageBox, QPushButton
from support import maze_from

import mazegui
from mazegui import examples, formats
from mazegui.core.editing import edits
from mazegui.core.errors import MazeError
from mazegui.gui.canvas.thumbnail import png_of
from mazegui.gui.common.theme import DARK, LIGHT
from mazegui.gui.exporting.options import Options, Size, Speed
from mazegui.gui.exporting.render import Subject, draw
from mazegui.process.child import finish

MAZE = examples.first_example()
CORRIDOR = maze_from("S..G")


def slide(suffix, *runs, **options):
    first, *others = (Subject(run.maze, run) for run in runs)
    return finish(draw(first, Path("a" + suffix), Options(**options), others))


def texts(svg):
    return [each.text for each in ElementTree.fromstring(svg).iterfind(".//{*}text")]


def frames_of(gif):
    with Image.open(io.BytesIO(gif)) as image:
        for number in range(image.n_frames):
            image.seek(number)
            yield image


def press(window, text):
    dialog = next(each for each in window.findChildren(QDialog) if each.isVisible())
    next(each for each in dialog.findChildren(QPushButton) if each.text() == text).click()


def test_each_pane_has_its_name_its_figures_and_its_ending():
    runs = [mazegui.run(MAZE, name) for name in ("bfs", "a-star", "left-first")]
    words = " ".join(texts(slide(".svg", *runs)))
    for run in runs[:2]:
        assert f"{run.program.title} {run.moves} moves, {run.expanded} cells expanded" in words
    assert "Left first 11 moves, 5 turns" in words
    assert words.count("Reached the goal!") == 3


def test_the_legend_explains_only_what_is_large_enough_to_be_drawn():
    for maze, has_numbers in ((MAZE, True), (maze_from("S" + "." * 200 + "G"), False)):
        run = mazegui.run(maze, "a-star")
        words = texts(slide(".svg", run, run))
        assert "Route" in words
        assert ("Cost so far + guess" in words) == has_numbers


def test_a_slide_that_lost_its_metadata_is_not_taken_for_a_maze():
    run = mazegui.run(MAZE, "bfs")
    bare = io.BytesIO()
    Image.open(io.BytesIO(slide(".png", run, run, size=Size.SMALL))).save(bare, "BMP")
    with pytest.raises(MazeError):
        formats.read_data(bare.getvalue())


def test_a_name_stays_text():
    run = mazegui.run(CORRIDOR, mazegui.programs.scripts.Script("move()", "小明<b>&\x01🙂.py"))
    assert "小明<b>&\ufffd🙂.py" in "".join(texts(slide(".svg", run, run)))


@pytest.mark.parametrize("suffix", [".png", ".svg"])
def test_a_slide_reopens_as_its_maze_or_not_at_all(suffix):
    here, there = mazegui.run(MAZE, "bfs"), mazegui.run(CORRIDOR, "bfs")
    assert formats.read_data(slide(suffix, here, here)).maze == MAZE.but(title="", notes="")
    with pytest.raises(MazeError, match="side by side"):
        formats.read_data(slide(suffix, here, there))


def test_an_animated_slide_shows_the_longer_run_to_its_end_and_is_no_maze():
    runs = [mazegui.run(CORRIDOR, name) for name in ("left-first", "bfs")]
    gif = slide(".gif", *runs, size=Size.SMALL, speed=Speed.FAST)
    *_, last = (np.asarray(frame.convert("RGB")) for frame in frames_of(gif))
    assert last.shape == (540, 960, 3)
    is_trail = (abs(last.astype(int) - list(bytes.fromhex(LIGHT.accent[1:]))) < 20).all(axis=2)
    for pane in np.hsplit(is_trail, 2):
        assert pane.any(axis=0).sum() > 200  # It is over two cells long.
    with pytest.raises(MazeError, match="side by side"):
        formats.read_data(gif)


@pytest.mark.parametrize(("speed", "seconds"), [(Speed.SLOW, 1.5), (Speed.NORMAL, 0.6), (Speed.FAST, 0.2)])
def test_a_speed_is_so_many_steps_a_second(speed, seconds):
    run = mazegui.run(CORRIDOR, "left-first")
    assert run.steps == 3
    gif = slide(".gif", run, speed=speed)
    assert sum(frame.info["duration"] for frame in frames_of(gif)) == 1000 * seconds + 2000


def test_a_long_run_is_hurried_to_fit():
    run = mazegui.run(maze_from("S" + "." * 99 + "G"), "left-first")
    assert sum(frame.info["duration"] for frame in frames_of(slide(".gif", run, speed=Speed.FAST))) == 6000


def test_every_size_reopens_and_is_larger_than_the_last():
    pictures = [finish(draw(Subject(MAZE), Path("a.png"), Options(size))) for size in Size]
    small, medium, large = (Image.open(io.BytesIO(each)).width for each in pictures)
    assert 1.5 * small < medium < large / 1.5
    assert all(formats.read_data(each).maze == MAZE.but(title="", notes="") for each in pictures)


@pytest.mark.parametrize("theme", [LIGHT, DARK])
@pytest.mark.parametrize("name", ["bfs", "a-star"])
def test_a_route_is_a_broad_unbroken_band_even_in_grey(theme, name):
    run = mazegui.run(maze_from("......./S.....G/......."), name)
    with Image.open(io.BytesIO(finish(draw(Subject(run.maze, run, theme=theme), Path("a.png"))))) as image:
        grey = np.asarray(image.convert("L"), int)
    margin, cell = 16, 72
    middle_row = grey[margin + cell : margin + 2 * cell, margin + cell : margin + 6 * cell]
    floor = Image.new("RGB", (1, 1), theme.floor).convert("L").getpixel((0, 0))
    assert (abs(middle_row - floor) > 100).sum(axis=0).min() > cell / 4


def test_the_window_saves_and_copies_side_by_side(user, tmp_path):
    user.open(CORRIDOR)
    user.do("side_by_side")
    beside = user.dialog()
    user.do("export_slide")
    user.find("picture_size").setCurrentIndex(0)
    user.will_pick(tmp_path / "a.svg")
    press(beside, "Save…")
    assert user.find("difference").text() == "Exported a.svg."
    assert texts((tmp_path / "a.svg").read_bytes()).count("Reached the goal!") == 2
    user.do("copy_slide")
    image = QGuiApplication.clipboard().image()
    assert image.size().toTuple() == (1280, 720)
    assert formats.read_data(png_of(image)).maze == CORRIDOR


def test_a_slide_shows_the_step_that_is_shown_while_a_script_still_runs(user, tmp_path):
    user.open(CORRIDOR)
    user.do("new_script")
    user.find("editor").setPlainText(ENDLESS)
    user.do("side_by_side")
    beside = user.dialog()
    beside.controller.seek(2)
    user.wait(lambda: beside.controller.step == 2)
    user.will_pick(tmp_path / "a.svg")
    user.do("export_slide")
    press(beside, "Save…")
    words = texts((tmp_path / "a.svg").read_bytes())
    assert {"0 moves, 2 turns", "2 moves"} <= set(words)
    assert "Reached the goal!" not in words


def test_a_size_that_a_maze_cannot_have_is_refused_before_a_file_is_chosen(user):
    user.open(edits.starter(3, 3100))
    user.do("export_picture")
    user.find("picture_size").setCurrentIndex(0)
    user.press("Save…")
    assert "Choose medium." in user.dialog(QMessageBox).text()


def test_an_animation_is_no_longer_than_its_speed_says(user):
    user.open(CORRIDOR)
    user.do("side_by_side")
    user.do("export_slide_gif")
    run = mazegui.run(maze_from("S" + "." * 99 + "G"), "left-first")
    gif = slide(".gif", run, size=Size.SMALL, speed=Speed.FAST)
    seconds = sum(frame.info["duration"] for frame in frames_of(gif)) // 1000
    assert user.find("picture_speed").itemText(2) == f"Fast, up to {seconds} seconds"
