"""An exported PNG or SVG opens as the maze that it shows, and never silently as another."""

import base64
import io
import random
import zlib
from pathlib import Path

import numpy as np
import pytest
from PIL import Image, ImageDraw, PngImagePlugin

from mazegui.core.errors import MazeError
from mazegui.core.geometry import Heading
from mazegui.formats import Ambiguous, Choices, read_data, survey
from mazegui.formats.attempt import Content, attempt
from mazegui.formats.picture import embedded
from mazegui.generators import generate
from mazegui.gui.canvas.switches import MazeOverlay
from mazegui.gui.common.theme import DARK, LIGHT
from mazegui.gui.exporting.render import Subject, draw
from mazegui.navigators import NAVIGATORS

pytestmark = pytest.mark.usefixtures("qapp")
SUFFIXES = [".png", ".svg"]


def exported(subject, suffix):
    steps = draw(subject, Path("maze" + suffix))
    with pytest.raises(StopIteration) as done:
        next(steps)
    return done.value.value


def sample(size=9, thin=False):
    maze = generate("backtracker", size, size, seed=1, thin=thin)
    costs = np.random.default_rng(0).integers(1, 10, maze.grid.shape)
    return maze.but(heading=Heading.WEST, costs=costs, title="", notes="")


def saved_again(data, change):
    """As by an editor that keeps metadata."""
    image, info, file = Image.open(io.BytesIO(data)), PngImagePlugin.PngInfo(), io.BytesIO()
    info.add_text("mazegui", image.info["mazegui"])
    change(image).save(file, "PNG", pnginfo=info)
    return file.getvalue()


@pytest.mark.parametrize("suffix", SUFFIXES)
@pytest.mark.parametrize(
    ("size", "thin", "theme"), [(5, False, DARK), (9, True, LIGHT), (9, True, DARK), (351, False, LIGHT)]
)
def test_an_export_reopens_exactly(suffix, size, thin, theme):
    maze = sample(size, thin) if size < 100 else sample(size).but(costs=None)
    loaded = read_data(exported(Subject(maze, theme=theme), suffix))
    assert (loaded.maze, loaded.warnings) == (maze, ())


@pytest.mark.parametrize("suffix", SUFFIXES)
def test_a_picture_tells_no_more_than_it_shows(suffix):
    maze = sample().but(title="Test 2", notes="The answer is 14.")
    assert read_data(exported(Subject(maze), suffix)).maze == sample()
    run = Subject(maze, program=NAVIGATORS["left-hand"])
    assert read_data(exported(run, suffix)).maze == sample()
    assert b"mazegui" not in exported(run._replace(overlays=frozenset({MazeOverlay.FOG})), suffix)


def test_saving_again_without_loss_changes_nothing():
    data = saved_again(exported(Subject(sample()), ".png"), lambda image: image.convert("RGBA"))
    assert read_data(data).maze == sample()
    loaded = read_data(exported(Subject(sample()), ".svg").replace(b"\n", b"\r\n"))
    assert (loaded.maze, loaded.warnings) == (sample(), ())


def edited(maze, suffix, box):
    """The export, with a wall painted over the box."""
    data = exported(Subject(maze), suffix)
    left, top, right, bottom = box
    if suffix == ".svg":
        wall = (
            f'<rect x="{left}" y="{top}" width="{right - left}" height="{bottom - top}" fill="{LIGHT.wall}"/>'
        )
        return data.replace(b"</svg>", wall.encode() + b"</svg>")

    def paint(image):
        ImageDraw.Draw(image).rectangle((left, top, right - 1, bottom - 1), LIGHT.wall)
        return image

    return saved_again(data, paint)


@pytest.mark.parametrize("suffix", SUFFIXES)
@pytest.mark.parametrize(
    ("thin", "box", "point"), [(False, (160, 88, 232, 160), [1, 2]), (True, (93, 30, 102, 93), [1, 2])]
)
def test_an_edited_export_is_asked_about_and_offered_with_its_edits(suffix, thin, box, point):
    maze = sample(7, thin).but(costs=None)
    data = edited(maze, suffix, box)
    with pytest.raises(Ambiguous, match=r"was changed.*--table"):
        read_data(data)
    assert read_data(data, Choices(table=2)).maze == maze
    offered = attempt(Content(data=data), Choices()).survey.loaded.maze
    assert np.argwhere(offered.grid != maze.grid).tolist() == [point]
    assert (offered.thin, offered.start, offered.goals) == (thin, maze.start, maze.goals)
    assert offered.heading == maze.heading


@pytest.mark.parametrize(
    "change", [lambda i: i.crop((0, 0, 376, 376)), lambda i: i.transpose(Image.ROTATE_90)]
)
def test_a_cropped_or_turned_png_is_not_the_old_maze(change):
    found = survey(saved_again(exported(Subject(sample()), ".png"), change))
    assert found.problem or not found.loaded.maze.same_grid(sample())


def test_choices_read_the_pixels_of_an_export():
    data = exported(Subject(maze := sample().but(costs=None)), ".png")
    part = read_data(data, Choices(crop=(16, 16, 376, 232), cells=(3, 5), others="floor")).maze
    assert np.array_equal(part.grid, maze.grid[:3, :5])


def test_the_stored_maze_is_held_to_the_size_limit(monkeypatch):
    monkeypatch.setattr(embedded, "MAX_FILE_BYTES", 1000)
    packed = base64.b64encode(zlib.compress(b" " * 2000))
    with pytest.raises(MazeError, match="too large"):
        read_data(b'<svg><metadata id="mazegui">0:' + packed + b"</metadata></svg>", Choices(table=2))


@pytest.mark.parametrize("suffix", SUFFIXES)
def test_damage_never_gives_another_maze_silently(suffix):
    dice, whole, refused = random.Random(suffix), exported(Subject(maze := sample(5)), suffix), 0
    for _ in range(100):
        data = bytearray(whole)
        data[dice.randrange(900)] = dice.randrange(256)
        found = survey(bytes(data))
        refused += found.loaded is None
        assert found.problem or found.loaded.maze == maze
    assert refused
