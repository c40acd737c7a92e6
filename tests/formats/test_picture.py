"""Pictures drawn here from generated mazes must come back as those mazes, or be refused."""

import io
import random
import struct
import subprocess
import sys
import zlib

import numpy as np
import pytest
from PIL import Image, ImageDraw, ImageFilter, ImageOps

from mazegui.core.errors import MazeError
from mazegui.formats import Ambiguous, Choices, picture
from mazegui.formats.source import Source
from mazegui.generators import generate


def lattice(rows=9, cols=12, seed=1, openings=True):
    grid = generate("backtracker", rows, cols, seed=seed, thin=True).grid.copy()
    grid[0, 3] = grid[-1, -2] = not openings
    return grid


def draw(grid, wall=1, room=None, margin=0, dark="black", light="white"):
    pixels = grid
    for axis, count in enumerate(grid.shape):
        pixels = pixels.repeat(np.resize([wall, room or wall], count), axis)
    grey = Image.fromarray(np.where(np.pad(pixels, margin), 0, 255).astype(np.uint8))
    return ImageOps.colorize(grey, dark, light)


def scaled(image, factor, method):
    return image.resize((round(image.width * factor), round(image.height * factor)), method)


def saved(image, kind="PNG", **options):
    file = io.BytesIO()
    image.save(file, kind, **options)
    return file.getvalue()


def read(data, **options):
    return picture.read(Source(data, Choices(**options)))


def reads_as(grid, data, **options):
    maze, warnings = read(data, **options)
    assert np.array_equal(maze.grid, grid)
    return maze, " ".join(map(str, warnings))


def answers(data, **options):
    """The maze that each answer to the reader's question gives."""
    with pytest.raises(Ambiguous) as asked:
        read(data, **options)
    return [picture.read(Source(data, answer.choices))[0] for answer in asked.value.answers]


@pytest.mark.parametrize("kind", ["PNG", "GIF", "BMP", "JPEG"])
@pytest.mark.parametrize("margin", [0, 7])
@pytest.mark.parametrize(
    ("wall", "room"), [(1, 1), (2, 2), (3, 3), (10, 10), (1, 2), (1, 9), (2, 14), (8, 12)]
)
def test_cells_of_every_size_in_every_format(kind, margin, wall, room):
    data = saved(draw(grid := lattice(), wall, room, margin), kind, quality=90)
    assert picture.is_picture(data)
    maze, said = reads_as(grid, data)
    assert (maze.thin, maze.start, maze.goals) == (False, (0, 3), ((18, 23),))
    assert "opening" in said


def test_a_closed_drawing_of_lines_has_thin_walls():
    maze, said = reads_as(grid := lattice(openings=False), saved(draw(grid, 2, 14, 5)))
    assert (maze.thin, maze.start, said) == (True, None, "")


@pytest.mark.parametrize("method", [Image.NEAREST, Image.BILINEAR, Image.LANCZOS])
@pytest.mark.parametrize("factor", [0.6, 0.83, 1.37, 2.5])
@pytest.mark.parametrize(("wall", "room"), [(8, 8), (2, 14)])
def test_resampled_pictures(method, factor, wall, room):
    reads_as(grid := lattice(), saved(scaled(draw(grid, wall, room, 9), factor, method)))


@pytest.mark.parametrize("size", [(38, 29), (63, 48), (500, 190)])
def test_small_uneven_and_stretched_scales(size):
    reads_as(grid := lattice(), saved(draw(grid).resize(size, Image.NEAREST)))


@pytest.mark.parametrize("scale", [1, 4, 11])
def test_blocks_that_are_not_rooms_and_walls(scale):
    grid = generate("caves", 30, 40, seed=3).grid.copy()
    grid[[0, -1]] = grid[:, [0, -1]] = True
    reads_as(grid, saved(draw(grid, scale)))


def test_blank_edges_of_a_maze_without_a_border_are_asked_about():
    grid = np.pad(np.random.default_rng(2).random((8, 9)) < 0.3, ((1, 0), (2, 1)))
    as_floor, as_margin = answers(saved(draw(grid, 12)))
    assert np.array_equal(as_floor.grid, grid)
    assert np.array_equal(as_margin.grid, grid[1:, 2:-1])


@pytest.mark.parametrize(("dark", "light"), [("navy", "#ffffe0"), ("#c00", "white"), ("#888", "#ddd")])
def test_colours_and_palettes(dark, light):
    reads_as(grid := lattice(), saved(draw(grid, 3, 12, 4, dark, light).quantize(4)))


@pytest.mark.parametrize("mode", ["RGBA", "LA", "P"])
def test_clear_black_is_floor(mode):
    shape = draw(grid := lattice(), 5).convert("L")
    if mode == "P":
        image = shape.point(lambda level: level // 255).convert("P")
        image.putpalette([0] * 6)
        image.info["transparency"] = 1
    else:
        image = Image.new(mode, shape.size)
        image.putalpha(ImageOps.invert(shape))
    reads_as(grid, saved(image))


def test_sixteen_bits():
    reads_as(grid := lattice(), saved(Image.fromarray(np.where(grid, 3000, 60000).astype(np.uint16))))


def test_a_camera_rotation_is_applied():
    exif = Image.Exif()
    exif[0x0112] = 6
    reads_as(grid := lattice(), saved(draw(np.rot90(grid), 8), "JPEG", exif=exif, quality=40))


@pytest.mark.parametrize("kind", ["PNG", "JPEG"])
def test_a_red_route_is_floor(kind):
    pen = ImageDraw.Draw(image := draw(grid := lattice(), 2, 14))
    for row, col in np.argwhere(~grid[1:-1:2, 2:-1:2]) * 16 + 9:
        pen.line((col, row, col + 16, row), "red", 2)
    assert "route" in reads_as(grid, saved(image, kind))[1]


def marked(grid, wall, room):
    image = draw(grid, wall, room, 0, "#334155", "#fbfcfd")
    pen, left = ImageDraw.Draw(image), image.width - wall - room
    pen.line((wall, wall + room - 1, wall + room - 1, wall + room - 1), "#dfe4ec")
    pen.rectangle((wall + 5, wall + 5, wall + room - 5, wall + room - 5), "#16a34a")
    pen.polygon([(left + 12, wall + 7), (left + 30, wall + 14), (left + 12, wall + 21)], "#f59e0b")
    pen.line((left + 11, wall + 6, left + 11, wall + 31), "#0f172a", 2)
    return saved(ImageOps.expand(image, 16, "white"))


@pytest.mark.parametrize(("wall", "room"), [(40, 40), (5, 35)])
def test_markers_are_offered_and_a_hairline_grid_is_floor(wall, room):
    grid = lattice(5, 5)
    maze = answers(marked(grid, wall, room))[0]
    assert np.array_equal(maze.grid, grid)
    assert (maze.start, maze.goals) == ((1, 1), ((1, 9),))


def test_a_flagpole_that_outweighs_the_walls_does_not_set_the_cell_size():
    with pytest.raises(MazeError, match="no clean maze"):
        read(marked(lattice(2, 3), 5, 35))


def test_an_animation_offers_its_first_and_its_last_frame():
    data = saved(draw(grid := lattice(), 4), "GIF", save_all=True, append_images=[draw(lattice(seed=2), 4)])
    first, last = answers(data)
    assert np.array_equal(first.grid, grid)
    assert np.array_equal(last.grid, lattice(seed=2))


@pytest.mark.parametrize(
    ("wall", "room", "margin"), [(1, 1, 0), (6, 6, 0), (6, 6, 12), (2, 14, 0), (2, 14, 9)]
)
def test_light_walls_must_be_asked_for(wall, room, margin):
    data = saved(draw(grid := lattice(), wall, room, margin, "white", "black"))
    with pytest.raises(MazeError, match="Choose with --wall light"):
        read(data)
    reads_as(grid, data, wall="light")


def _no_mazes():
    maze = draw(lattice(), 2, 14, 30)
    noise = Image.fromarray(np.random.default_rng(0).integers(256, size=(200, 300), dtype=np.uint8))
    photo = ImageOps.autocontrast(noise.filter(ImageFilter.GaussianBlur(6)))
    page, rings = Image.new("1", (300, 200), 1), Image.new("1", (300, 300), 1)
    crossed = maze.copy()
    for step in range(10, 140, 14):
        ImageDraw.Draw(page).text((5, step), "These words are no maze at all, and never were.")
        ImageDraw.Draw(rings).arc((step, step, 300 - step, 300 - step), step, step + 330, width=2)
    ImageDraw.Draw(crossed).line((40, 40, 200, 150), "black", 3)
    ImageDraw.Draw(blotted := maze.copy()).rectangle((58, 58, 84, 84), "green")
    paper = np.ones((21, 21), bool)
    paper[1::2, 1::2] = False
    return {
        "blank": Image.new("L", (50, 50), 255),
        "noise": noise,
        "photo": photo,
        "dithered": photo.convert("1"),
        "page": page,
        "rings": rings,
        "crossed": crossed,
        "blotted": blotted,
        "tilted": maze.rotate(3, fillcolor="white"),
        "graph paper": draw(paper, 1, 12),
        "chessboard": draw(np.indices((8, 8)).sum(0) % 2 == 0, 20),
    }


@pytest.mark.parametrize("name", _no_mazes())
def test_what_is_no_clean_maze_is_refused(name):
    with pytest.raises(MazeError, match=r"no (clean )?maze"):
        read(saved(_no_mazes()[name]))


@pytest.mark.parametrize(
    "text", [b"", b"BM", b"BMW maze\n#####\n#S.G#\n#####", b"GIF89a maze\n###\n#.#\n###"]
)
def test_text_is_no_picture(text):
    assert not picture.is_picture(text)


def test_claiming_does_not_load_pillow():
    code = "import sys, mazegui.formats.picture as p; p.is_picture(b'BM'); print('PIL' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "False"


@pytest.mark.parametrize("size", [(7000, 7000), (12_000, 12_000), (10**9, 10**9), (1, 10**6)])
def test_a_header_that_claims_a_huge_picture(size):
    data = saved(draw(lattice()))
    header = b"IHDR" + struct.pack(">II", *size) + data[24:29]
    with pytest.raises(MazeError, match="too large"):
        read(data[:12] + header + struct.pack(">I", zlib.crc32(header)) + data[33:])


def test_too_many_cells():
    with pytest.raises(MazeError, match="4097 a side"):
        read(saved(draw(lattice(3, 2000)[:, np.r_[:4000, :201, 4000]])))


@pytest.mark.parametrize("kind", ["PNG", "GIF", "BMP", "JPEG"])
def test_damage_gives_a_maze_or_a_clear_error(kind):
    dice, whole, refused = random.Random(kind), saved(draw(grid := lattice(4, 5), 3), kind), 0
    for _ in range(120):
        data = bytearray(whole[: dice.choice([None, None, dice.randrange(1, len(whole))])])
        for _ in range(dice.randrange(4)):
            data[dice.randrange(min(len(data), dice.choice([60, 10**6])))] = dice.randrange(256)
        try:
            maze, _ = read(bytes(data))
        except MazeError:
            refused += 1
        else:
            assert kind != "PNG" or np.array_equal(maze.grid, grid)  # only PNG has checksums
    assert 0 < refused < 120


def test_random_drawings_are_read_right_or_refused():
    dice, opened = random.Random(0), 0
    for seed in range(120):
        grid = lattice(dice.randint(3, 14), dice.randint(3, 14), seed)
        wall = dice.randint(2, 8)
        image = draw(grid, wall, dice.choice([wall, wall * 3, wall + 9]), dice.randrange(20))
        image = scaled(image, dice.uniform(0.6, 2), dice.choice([Image.NEAREST, Image.BOX, Image.BICUBIC]))
        try:
            reads_as(grid, saved(image, dice.choice(["PNG", "JPEG"]), quality=dice.randint(40, 95)))
        except MazeError:
            continue
        opened += 1
    assert opened >= 108
