"""Pictures with markers, grid lines, titles and frames, and the choices that open any other."""

import random

import numpy as np
import pytest
from PIL import Image, ImageDraw, ImageOps

from mazegui.core.errors import MazeError
from mazegui.formats import Ambiguous, Choices, read_data, survey
from mazegui.formats.attempt import Content, attempt
from mazegui.formats.roles import ROLES
from tests.formats.test_picture import answers, draw, lattice, read, reads_as, saved, scaled

CLOSED = lattice(5, 7, openings=False)
START, GOAL = (1, 1), (9, 13)


def filled(image, size, colours, inset=0):
    pen = ImageDraw.Draw(image)
    for (row, col), colour in colours.items():
        left, top, side = col * size + inset, row * size + inset, size - 2 * inset - 1
        pen.rectangle((left, top, left + side, top + side), colour)
    return image


def ruled(image, size, colour, width=1):
    pen = ImageDraw.Draw(image)
    for at in range(0, max(image.size) + 1, size):
        pen.line((at, 0, at, image.height), colour, width)
        pen.line((0, at, image.width, at), colour, width)
    return image


def titled(image, bar="white"):
    image = ImageOps.expand(image, (6, 40, 6, 24), "white")
    pen = ImageDraw.Draw(image)
    pen.rectangle((0, 0, image.width, 26), bar)
    pen.text((30, 8), "Puzzle of the week", "black")
    pen.text((8, image.height - 16), "Page 3", "black")
    return image


def question(data, **options):
    with pytest.raises(Ambiguous) as asked:
        read(data, **options)
    return asked.value


@pytest.mark.parametrize(
    ("size", "inset", "kind"), [(1, 0, "PNG"), (16, 0, "PNG"), (16, 4, "PNG"), (20, 0, "JPEG")]
)
@pytest.mark.parametrize(("green", "red"), [("lime", "red"), ("#2ecc71", "#e74c3c")])
def test_a_green_start_and_a_red_goal(size, inset, kind, green, red):
    image = filled(draw(CLOSED, size), size, {START: green, GOAL: red}, inset)
    maze, said = reads_as(CLOSED, saved(image, kind))
    assert (maze.start, maze.goals) == (START, (GOAL,))
    assert "green cell" in said
    assert "red cell" in said


def test_markers_between_thin_walls():
    pen = ImageDraw.Draw(image := draw(CLOSED, 2, 18))
    pen.ellipse((6, 6, 16, 16), "green")
    pen.ellipse((126, 86, 136, 96), "red")
    maze, _ = reads_as(CLOSED, saved(image))
    assert (maze.thin, maze.start, maze.goals) == (True, (0, 0), ((4, 6),))


def test_two_red_cells_are_asked_about():
    image = filled(draw(CLOSED, 12), 12, {START: "green", GOAL: "red", (1, 3): "red"})
    marked, plain = answers(saved(image))
    assert (marked.start, marked.goals) == (START, ((1, 3), GOAL))
    assert (plain.start, plain.goals) == (None, ())


@pytest.mark.parametrize(("size", "inset"), [(1, 0), (16, 0), (16, 4), (40, 18)])
@pytest.mark.parametrize(("first", "second"), [("blue", "red"), ("lime", "orange"), ("blue", "magenta")])
def test_dots_of_any_colour_come_before_the_openings(size, inset, first, second):
    grid = lattice(5, 7)
    maze = answers(saved(filled(draw(grid, size), size, {START: first, GOAL: second}, inset)))[0]
    assert np.array_equal(maze.grid, grid)
    assert (maze.start, maze.goals) == (START, (GOAL,))


def test_a_route_from_opening_to_opening_is_floor():
    grid = lattice(5, 7)
    everywhere = {
        (row, col): "blue" for row, col in np.argwhere(~grid).tolist() if row % 4 != 3 or col % 2 == 0
    }
    maze, said = reads_as(grid, saved(filled(draw(grid, 12), 12, everywhere, 3)))
    assert (maze.start, maze.goals) == ((0, 3), ((10, 13),))
    assert "route" in said


def test_a_pale_cell_is_asked_about():
    assert answers(saved(filled(draw(CLOSED, 12), 12, {START: "#ccffcc"})))[0].start == START


def test_dots_outside_the_openings_say_which_is_the_start():
    image = draw(grid := lattice(5, 7), 2, 18, 30)
    pen = ImageDraw.Draw(image)
    pen.ellipse((56, 16, 66, 26), "red")
    pen.ellipse((156, 136, 166, 146), "green")
    maze, _ = reads_as(grid, saved(image))
    assert (maze.start, maze.goals) == ((10, 13), ((0, 3),))


def test_a_red_goal_among_red_walls():
    image = filled(draw(CLOSED, 12, dark="#b00000"), 12, {START: "lime", GOAL: "red"})
    maze, _ = reads_as(CLOSED, saved(image))
    assert (maze.start, maze.goals) == (START, (GOAL,))


@pytest.mark.parametrize("size", [1, 10])
@pytest.mark.parametrize("grid", [CLOSED, lattice(5, 7)], ids=["closed", "open"])
@pytest.mark.parametrize("layers", [1, 2])
def test_a_dark_margin_of_whole_cells_is_asked_about(size, grid, layers):
    padded = np.pad(grid, layers, constant_values=True)
    trimmed, whole = answers(saved(draw(padded, size)), wall="dark")
    assert np.array_equal(trimmed.grid, grid)
    assert np.array_equal(whole.grid, padded)


@pytest.mark.parametrize("size", [1, 10])
def test_thick_walls_are_kept(size):
    both_sides = np.pad(CLOSED, ((0, 0), (1, 1)), constant_values=True)
    assert np.array_equal(answers(saved(draw(both_sides, size, margin=size)))[0].grid, both_sides)
    one_corner = np.pad(CLOSED, (0, 1), constant_values=True)
    reads_as(one_corner, saved(draw(one_corner, size, margin=size)))


@pytest.mark.parametrize("lines", ["black", "#888", "#ccc", "white"])
@pytest.mark.parametrize("walls", ["black", "#282828", "navy"])
def test_grid_lines(lines, walls):
    image = filled(draw(CLOSED, 24, dark=walls), 24, {START: "lime", GOAL: "red"})
    maze, _ = reads_as(CLOSED, saved(ruled(image, 24, lines, 3)))
    assert (maze.start, maze.goals) == (START, (GOAL,))


def test_grid_lines_show_the_blank_edges_of_a_maze_without_a_border():
    grid = np.pad(np.random.default_rng(2).random((8, 9)) < 0.3, ((1, 0), (0, 1)))
    image = ruled(ImageOps.expand(draw(grid, 20), (0, 0, 1, 1)), 20, "#888")
    reads_as(grid, saved(ImageOps.expand(image, 20, "white")))


@pytest.mark.parametrize("factor", [0.37, 0.45, 0.6])
def test_a_thumbnail_with_thin_grey_lines(factor):
    image = scaled(draw(grid := lattice(), 1, 19, 20), factor, Image.BILINEAR).convert("L")
    reads_as(grid, saved(image, "JPEG", quality=70))


@pytest.mark.parametrize(("wall", "room"), [(12, 12), (2, 16)])
@pytest.mark.parametrize(
    "dress",
    [
        titled,
        lambda image: titled(image, "#333"),
        lambda image: titled(image, "#36c"),
        lambda image: ImageOps.expand(ImageOps.expand(image, 12, "white"), 12, "black"),
        lambda image: ImageOps.expand(ImageOps.expand(image, 16, "white"), 2, "black"),
    ],
)
def test_a_title_or_a_frame_is_asked_about(wall, room, dress):
    asked = question(data := saved(dress(draw(grid := lattice(), wall, room))))
    choices = asked.answers[0].choices
    assert "--crop {},{},{},{}".format(*choices.crop) in str(asked)
    assert np.array_equal(read_data(data, choices).maze.grid, grid)


def test_a_frame_may_be_part_of_the_maze():
    data = saved(draw(grid := np.pad(np.pad(lattice(), 1), 1, constant_values=True), 10))
    assert np.array_equal(read_data(data, question(data).answers[1].choices).maze.grid, grid)


def test_a_maze_that_reads_in_either_shade_is_asked_about():
    data = saved(draw(lattice(), 10, margin=10, dark="white", light="black"))
    assert np.array_equal(answers(data)[0].grid, lattice())
    assert "light walls" in str(question(saved(draw(CLOSED, 10, margin=10, dark="white", light="black"))))


def first_answer(data):
    """The maze that comes of taking the likeliest answer to each question. There must be one."""
    found = attempt(Content(data=data), Choices())
    assert not found.settled
    return found.survey.loaded.maze


def with_axes(image):
    """As a plotting library draws them: a frame, ticks that touch it, and numbers."""
    width, height = image.size
    pen = ImageDraw.Draw(image := ImageOps.expand(image, 50, "white"))
    pen.rectangle((50, 50, 49 + width, 49 + height), outline="black")
    pen.text((90, 25), "Breadth first", "black")
    for at in range(60, 50 + min(width, height), 50):
        pen.line((45, at, 50, at), "black")
        pen.line((at, 50 + height, at, 55 + height), "black")
        pen.text((22, at - 6), "2.5", "black")
        pen.text((at - 6, 60 + height), "2.5", "black")
    return image


FIELD = np.random.default_rng(3).random((8, 10)) < 0.3


@pytest.mark.parametrize(("wall", "floor"), [("yellow", "indigo"), ("blue", "black")])
@pytest.mark.parametrize("margin", [0, 33])
def test_light_coloured_walls_are_asked_about(wall, floor, margin):
    image = ImageOps.expand(draw(CLOSED, 20, dark=wall, light=floor), margin, "white")
    assert np.array_equal(first_answer(saved(image)).grid, CLOSED)


def test_white_walls_on_a_white_page_are_asked_about():
    image = ImageOps.expand(draw(CLOSED, 20, dark="white", light="black"), 33, "white")
    assert "light walls" in str(question(saved(image)))


def test_many_openings_that_lead_to_each_other_are_no_sign_of_light_walls():
    grid = CLOSED.copy()
    grid[0, [1, 5, 9]] = False
    reads_as(grid, saved(draw(grid, 10, margin=15)))


@pytest.mark.parametrize("size", [1, 20])
def test_markers_do_not_hide_that_walls_are_light(size):
    image = filled(draw(CLOSED, size, dark="white", light="black"), size, {START: "lime", GOAL: "red"})
    maze = first_answer(saved(ImageOps.expand(image, size, "black")))
    assert np.array_equal(maze.grid, CLOSED) and (maze.start, maze.goals) == (START, (GOAL,))


def test_light_obstacles_on_a_dark_ground_are_asked_about():
    assert np.array_equal(first_answer(saved(draw(FIELD, 24, dark="silver", light="black"))).grid, FIELD)


def test_grey_obstacles_between_black_grid_lines_are_offered_as_walls():
    image = ruled(draw(FIELD, 32, dark="#a0a0a0"), 32, "black", 3)
    assert np.array_equal(first_answer(saved(image)).grid, FIELD)


@pytest.mark.parametrize(
    ("grid", "wall", "floor"),
    [(CLOSED, "black", "white"), (CLOSED, "yellow", "indigo"), (FIELD, "black", "white")],
)
def test_the_axes_of_a_plot_are_cropped_off(grid, wall, floor):
    assert np.array_equal(first_answer(saved(with_axes(draw(grid, 20, dark=wall, light=floor)))).grid, grid)


def test_the_numbers_beside_a_coloured_plot_are_no_cells():
    image = with_axes(draw(FIELD, 28, dark="#08306b", light="#f7fbff"))
    untitled = image.crop((0, 42, *image.size))
    assert np.array_equal(first_answer(saved(untitled)).grid, FIELD)


def test_a_refusal_names_the_options_except_to_the_import_screen():
    ImageDraw.Draw(image := Image.new("L", (200, 200), 255)).ellipse((20, 20, 180, 180), 0)
    with pytest.raises(MazeError, match=r"--crop.*--cells"):
        read_data(saved(image))
    assert "--" not in str(survey(saved(image)).problem)


def test_letters_in_cells_are_asked_about_with_the_grid_that_fits():
    pen = ImageDraw.Draw(image := draw(CLOSED, 18))
    pen.text((24, 21), "S", "black")
    asked = question(data := saved(image))
    assert "--cells 11x15" in str(asked)
    maze = first_answer(data)
    assert np.array_equal(maze.grid, CLOSED)
    assert maze.start == START


def test_grey_cells_are_asked_about():
    data = saved(filled(draw(CLOSED, 8), 8, {START: "#909090"}))
    assert "--symbol '#909090=" in str(asked := question(data))
    assert ("#909090", 1, None) in survey(data).symbols
    assert [read_data(data, answer.choices).maze.is_wall(START) for answer in asked.answers] == [False, True]


@pytest.mark.parametrize(("wall", "room", "cells"), [(12, 12, "19x25"), (2, 16, "9x12")])
def test_a_scribbled_picture_opens_by_its_crop_and_cells(wall, room, cells):
    image = draw(grid := lattice(), wall, room, 30)
    ImageDraw.Draw(image).line((0, 0, image.width, image.height - 40), "black")
    with pytest.raises(MazeError, match=r"--crop.*--cells"):
        read_data(data := saved(image))
    reads_as(grid, data, crop=(30, 30, image.width - 30, image.height - 30), cells=cells, others="floor")


def test_given_cells_overrule_those_found():
    reads_as(CLOSED.repeat(2, 0).repeat(2, 1), saved(draw(CLOSED, 12, margin=7)), cells=(22, 30))


def test_given_cells_open_a_faint_picture():
    with pytest.raises(MazeError, match="too faint"):
        read(data := saved(draw(CLOSED, 8, dark="#eee")))
    reads_as(CLOSED, data, crop=(0, 0, 120, 88), cells=(11, 15))


def test_a_role_goes_to_the_nearest_colour():
    colours = {START: "#1010e0", GOAL: "#f0e010", (1, 3): "#d0b080", (1, 5): "#806020", (3, 1): "#e010e0"}
    data = saved(filled(draw(CLOSED, 12), 12, colours))
    roles = {"#0000ff": "start", "#FFFF00": "goal", "#d0b080": "cost", "#806020": "cost", "#ff00ff": "wall"}
    maze, warnings = read(data, symbol=roles)
    assert (maze.start, maze.goals, maze.cost((1, 3)), maze.cost((1, 5))) == (START, (GOAL,), 2, 3)
    assert np.argwhere(maze.grid != CLOSED).tolist() == [[3, 1]]
    assert list(map(str, warnings)) == ["Darker colours cost more: #d0b080 = 2, #806020 = 3."]


def test_roles_overrule_green_and_red():
    data = saved(filled(draw(CLOSED, 12), 12, {START: "red", GOAL: "lime"}))
    maze, said = reads_as(CLOSED, data, symbol=["#ff0000=start", "#00ff00=goal"])
    assert (maze.start, maze.goals, said) == (START, (GOAL,), "")


def test_a_role_says_that_walls_are_light():
    reads_as(lattice(), saved(draw(lattice(), 2, 14, 9, "white", "black")), symbol="#ffffff=wall")


def test_a_colour_that_is_absent_is_named():
    assert "near #00ff00" in reads_as(CLOSED, saved(draw(CLOSED, 8)), symbol="#00ff00=cost")[1]
    with pytest.raises(MazeError, match="near #00ff00"):
        read(saved(draw(lattice(), 8)), symbol="#00ff00=start")


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"crop": (500, 0, 600, 50)}, "120 x 88 pixels"),
        ({"crop": (50, 50, 20, 20)}, "leaves nothing"),
        ({"cells": (0, 3)}, "at least one row"),
        ({"cells": (500, 3)}, "more cells"),
        ({"symbol": "x=wall"}, "takes a colour"),
    ],
)
def test_bad_choices_are_named(options, cause):
    with pytest.raises(MazeError, match=cause):
        read(saved(draw(CLOSED, 8)), **options)


def test_the_survey_tells_what_was_seen():
    found = survey(saved(titled(filled(draw(CLOSED, 10), 10, {START: "lime", GOAL: "red"}))))
    assert (found.picture_size, found.crop, found.cells) == ((162, 174), (6, 40, 156, 150), (11, 15))
    assert set(found.symbols) == {
        ("#000000", CLOSED.sum(), "wall"),
        ("#ffffff", (~CLOSED).sum() - 2, "floor"),
        ("#00ff00", 1, "start"),
        ("#ff0000", 1, "goal"),
    }


def _random_picture(dice):
    grid = lattice(dice.randint(4, 10), dice.randint(4, 10), dice.randrange(1000))
    size, thin = dice.randint(12, 24), dice.random() < 0.4
    image = draw(grid, 2 if thin else size, size, 0, dice.choice(["black", "#444", "navy"]))
    if not thin and dice.random() < 0.6:
        ruled(image, size, dice.choice(["black", "#888", "#ccc"]))
    image = titled(image) if dice.random() < 0.3 else ImageOps.expand(image, dice.randrange(20), "white")
    image = scaled(image, dice.uniform(0.7, 1.5), dice.choice([Image.BOX, Image.BICUBIC]))
    return grid, saved(image, dice.choice(["PNG", "JPEG"]), quality=dice.randint(60, 95))


def test_random_pictures_open_right_or_ask_and_their_surveys_read_the_same():
    dice, right = random.Random(0), 0
    for _ in range(50):
        grid, data = _random_picture(dice)
        found = survey(data)
        if found.loaded:
            assert np.array_equal(found.loaded.maze.grid, grid)
        else:
            assert "--" in str(found.problem)
        roles = [(use.symbol, use.role or "floor") for use in found.symbols]
        again = survey(data, Choices(crop=found.crop, cells=found.cells, symbol=roles)).loaded
        right += bool(again and np.array_equal(again.maze.grid, grid))
    assert right >= 47


def test_random_choices_give_a_maze_or_a_clear_error():
    dice, opened = random.Random(1), 0
    pictures = [_random_picture(dice)[1] for _ in range(6)]
    for _ in range(150):
        left, top = dice.randrange(80), dice.randrange(80)
        crop = left, top, left + dice.choice([1, 2, 5, 40, 200]), top + dice.choice([1, 3, 9, 60, 999])
        cells = dice.choice([1, 2, 3, 9, 40]), dice.choice([1, 2, 5, 17])
        role = f"#{dice.choice([0, 0xFFFFFF, dice.randrange(1 << 24)]):06x}", dice.choice(ROLES)
        choices = Choices(
            crop=dice.choice([crop, crop, None]), cells=dice.choice([cells, cells, None]), symbol=[role]
        )
        opened += survey(dice.choice(pictures), choices).loaded is not None
    assert 0 < opened < 150
