"""What a file shows is kept or asked about: markers in words, marks alike, two kinds of wall, room sizes."""

import io
import json

import numpy as np
import openpyxl
import pytest
from openpyxl.styles import Border, PatternFill, Side
from PIL import Image, ImageDraw

from mazegui import Maze, MazeError
from mazegui.formats import Ambiguous, Choices, read_data
from mazegui.formats.attempt import Content, attempt
from mazegui.formats.picture import embedded

ROWS = ("#########", "#...#...#", "###.#.#.#", "#...#.#.#", "#.###.#.#", "#.....#.#", "#########")
GRID = np.array([list(row) for row in ROWS]) == "#"
TEXT = "\n".join(ROWS) + "\n"
BOX = "┌───┬───────┐\n│   │       │\n│   ╵   ╷   │\n│       │   │\n└───────┴───┘\n"


def after_first_answers(data, question):
    """The maze that Enter opens on the import screen. The command line must ask `question`."""
    with pytest.raises(Ambiguous, match=question):
        read_data(data)
    return attempt(Content(data=data), Choices()).survey.loaded.maze


def ends(maze):
    return maze.start, tuple(maze.goals)


def picture(dots=(), colour="blue"):
    image = Image.fromarray(np.uint8(255) * ~GRID).resize((180, 140), Image.Resampling.NEAREST).convert("RGB")
    for row, col in dots:
        ImageDraw.Draw(image).ellipse([20 * col + 3, 20 * row + 3, 20 * col + 16, 20 * row + 16], fill=colour)
    return image


def saved(image, kind="PNG", **options):
    data = io.BytesIO()
    image.save(data, kind, **options)
    return data.getvalue()


def svg(body):
    return f'<svg xmlns="http://www.w3.org/2000/svg" stroke="black" fill="none">{body}</svg>'.encode()


@pytest.mark.parametrize("kind", ["mazegui-lesson", "mazegui-hand-in"])
@pytest.mark.parametrize("indent", [None, 2])
def test_a_lesson_or_a_hand_in_is_named_and_not_called_damaged(kind, indent):
    data = json.dumps({"format": kind, "version": 1, "tasks": []}, indent=indent).encode()
    with pytest.raises(MazeError, match="a lesson or a hand-in, not a maze"):
        read_data(data)


def test_an_exported_picture_keeps_karels_bag_and_no_other_note():
    maze = Maze(GRID, notes="The answer is left, left.\nBeeperBag: 3")
    for data in (embedded.into_png(saved(picture()), maze), embedded.into_svg(svg(""), maze)):
        assert read_data(data).maze.notes == "BeeperBag: 3"


@pytest.mark.parametrize(("table", "shown"), [(1, (255, 255, 255)), (2, (0, 0, 255))])
def test_the_preview_of_an_animation_is_the_chosen_frame(table, shown):
    data = saved(picture(), "GIF", save_all=True, append_images=[picture([(1, 1)])])
    width, height, rgb = attempt(Content(data=data), Choices(table=table)).pixels
    assert Image.frombytes("RGB", (width, height), rgb).getpixel((30, 30)) == shown


def test_markers_stated_round_a_box_drawing_are_asked_about():
    data = f"start = (0, 0)\ngoal = (1, 2)\n{BOX}".encode()
    assert ends(after_first_answers(data, "Which cell is meant")) == ((0, 0), ((1, 2),))


@pytest.mark.parametrize(
    "words",
    [
        "起點 (3,1)\n終點 (1,7)",
        "起點：（3，1），終點 （1，7）",
        "起點：3，1。終點：1，7。",
        "起點在第3列第1行，終點在第1列第7行",
        "Start: 3, 1. Goal: 1, 7.",
        "Start: (3; 1)\nGoal: (1\t 7)",
        "Start (3, 1)\nGoal (1, 7)",
        "The start is at row 3, column 1 and the exit at row 1, column 7.",
    ],
)
def test_markers_given_in_words_are_asked_about(words):
    maze = after_first_answers(f"{TEXT}{words}\n".encode(), "place the start or the goal")
    assert ends(maze) == ((3, 1), ((1, 7),))


@pytest.mark.parametrize(
    "words",
    [
        "起點：（3，1），終點：（1，7）",
        "入口：(3,1) 出口：(1,7)",
        "起點：3，1\n終點：1，7",
        "起點：3，1，終點：1，7",
        "Start: (3, 1), Goal: (1, 7)",
        "start_row = 3\nstart_col = 1\ngoal_row = 1\ngoal_col = 7\ncurrent_direction = 2",
        "3 1\n1 7",
    ],
)
def test_stated_markers_that_fit_one_way_are_read_and_their_lines_are_not_called_skipped(words):
    loaded = read_data(f"{TEXT}{words}\n".encode())
    assert ends(loaded.maze) == ((3, 1), ((1, 7),))
    assert loaded.warnings == ()


@pytest.mark.parametrize(
    ("words", "question"),
    [
        ("起點：（1，3），終點：（3，1）", "does not say whether"),
        ("起點：（4，2），終點：（2，8）", "is a wall"),
    ],
)
def test_markers_with_chinese_names_are_asked_about_where_they_are_unclear(words, question):
    with pytest.raises(Ambiguous, match=question):
        read_data(f"{TEXT}{words}\n".encode())


def skipped_lines(text, **choices):
    return [
        str(each) for each in read_data(text.encode(), Choices(**choices)).warnings if "skip" in str(each)
    ]


@pytest.mark.parametrize(
    "drawing",
    [
        TEXT,
        "".join(",".join(row) + "\n" for row in np.where(GRID, "1", "0")),
        f"```\n{TEXT}```\n",
        BOX,
        "+---+---+---+\n|   |       |\n+   +   +   +\n|       |   |\n+---+---+---+\n",
    ],
)
@pytest.mark.parametrize("words", ["start = (1, 1)\ngoal = (1, 2)", "Start at (1, 1)\nExit at (1, 2)"])
def test_only_the_lines_that_gave_nothing_are_called_skipped(drawing, words):
    text = f"My homework\n{words}\n{drawing}"
    assert skipped_lines(text, start=(1, 1), goal=(1, 2)) == [
        "Line 1 is not part of the maze and was skipped."
    ]
    assert skipped_lines(text, start="none", goal="none")[0].startswith("3 lines")


def test_a_line_that_explains_the_symbols_is_not_called_skipped():
    table = "".join(",".join(row) + "\n" for row in np.where(GRID, "0", "1"))
    assert skipped_lines(f"0 is wall\n{table}") == []


STRAY_STROKE = """
┌───┬─────┬─┬───┐
│   │     │ │   │
│   ╵   ╷ ╵ ╵   │
│       │       │
└───────┴───────┘
"""
ONE_SHORT_WALL = """
┌───┬───────────────┐
│   │               │
│   ╵               │
│                   │
└───────────────────┘
"""
TALL_ROOMS = "┌───┬───┐\n│   │   │\n│   │   │\n│   │   │\n└───┴───┘\n"
WIDE_ROOMS = "┌───────┐\n│       │\n├───────┤\n│       │\n└───────┘\n"


@pytest.mark.parametrize(
    ("drawing", "sizes"),
    [(STRAY_STROKE, [(2, 4), (2, 8)]), (TALL_ROOMS, [(2, 2), (1, 2)]), (WIDE_ROOMS, [(2, 2), (2, 1)])],
)
def test_a_box_drawing_that_fits_two_sizes_of_room_is_asked_about(drawing, sizes):
    with pytest.raises(Ambiguous, match="two sizes of room") as asked:
        read_data(drawing.encode())
    readings = [read_data(drawing.encode(), answer.choices) for answer in asked.value.answers]
    assert [(each.maze.rows, each.maze.cols) for each in readings] == sizes
    assert not any(each.warnings for each in readings)


def test_the_larger_rooms_keep_every_wall_but_the_stray_stroke():
    clean = STRAY_STROKE.replace("──┬─┬", "────┬").replace("│ │   │\n│   ╵   ╷ ╵", "  │   │\n│   ╵   ╷  ")
    assert after_first_answers(STRAY_STROKE.encode(), "two sizes") == read_data(clean.encode()).maze


@pytest.mark.parametrize(
    ("drawing", "size"),
    [
        ("┌───┬───┐\n│   │   │\n└───┴───┘\n", (1, 2)),
        ("┌───┬───────┐\n│   │       │\n│ S │     G │\n│   │       │\n└───┴───────┘\n", (1, 3)),
        (ONE_SHORT_WALL, (2, 5)),
    ],
)
def test_a_box_drawing_with_few_walls_and_one_reading_opens_without_a_word(drawing, size):
    loaded = read_data(drawing.encode())
    assert (loaded.maze.rows, loaded.maze.cols) == size
    assert loaded.warnings == ()


@pytest.mark.parametrize("cells", ["3x3", "0x3", "2x99"])
def test_a_size_that_a_box_drawing_cannot_have_is_refused(cells):
    with pytest.raises(MazeError, match="does not divide evenly"):
        read_data(BOX.encode(), Choices(cells=cells))


def test_words_do_not_question_markers_that_are_drawn():
    drawn = TEXT.replace("#...#...#", "#S..#..G#")
    assert ends(read_data(f"{drawn}Start at (2, 2), exit at (2, 8).\n".encode()).maze) == ((1, 1), ((1, 7),))


@pytest.mark.parametrize("colour", ["blue", "red"])
def test_two_dots_alike_become_the_start_and_the_goal_in_either_order(colour):
    data = saved(picture([(1, 7), (3, 1)], colour))
    assert ends(after_first_answers(data, "these marks")) == ((1, 7), ((3, 1),))
    found = attempt(Content(data=data), Choices())
    _label, other_order = found.questions[-1].answers[1]
    maze = read_data(data, Choices(symbol=found.choices.symbol, **other_order)).maze
    assert ends(maze) == ((3, 1), ((1, 7),))


def test_two_dots_alike_in_a_drawing_of_lines_stand_in_rooms():
    dots = "".join(
        f'<circle cx="{x}" cy="{y}" r="4" fill="blue" stroke="none"/>' for x, y in ((10, 10), (50, 30))
    )
    data = svg(f'<rect width="60" height="40"/><path d="M20 0V20 M40 40V20"/>{dots}')
    assert ends(after_first_answers(data, "these marks")) == ((0, 0), ((1, 2),))


def test_two_starts_in_a_text_are_offered_one_by_one():
    data = TEXT.replace("#...#...#", "#S.S#..G#").encode()
    assert ends(after_first_answers(data, "'S'")) == ((1, 1), ((1, 7),))


def test_a_few_oblong_rooms_may_be_more_square_ones():
    data = svg('<rect width="60" height="40"/><path d="M20 0V40"/>')
    maze = after_first_answers(data, "--cells 2x3 . --cells 1x3")
    assert (maze.rows, maze.cols) == (2, 3)
    assert read_data(data, Choices(cells=(1, 3))).maze.rows == 1


def test_a_stray_stroke_does_not_halve_the_rooms_unasked():
    walls = '<rect width="60" height="60"/><path d="M20 0V20 M40 60V20 M0 40H20 M40 20H60"/>'
    clean = read_data(svg(walls))
    assert not clean.warnings
    maze = after_first_answers(svg(walls + '<path d="M10 40V60"/>'), "--cells 3x3 .* --cells 3x6")
    assert np.array_equal(maze.grid, clean.maze.grid)


def filled_sheet(borders):
    book = openpyxl.Workbook()
    for row, col in np.argwhere(GRID).tolist():
        book.active.cell(row + 1, col + 1).fill = PatternFill("solid", fgColor="000000")
    corners = {(0, 0): "top", (1, 0): "left", (6, 8): "bottom", (5, 8): "right"}
    for (row, col), side in (corners | borders).items():
        book.active.cell(row + 1, col + 1).border = Border(**{side: Side("thick")})
    data = io.BytesIO()
    book.save(data)
    return data.getvalue()


def test_borders_across_the_floor_of_a_filled_sheet_are_asked_about():
    data = filled_sheet({(1, 1): "right", (3, 5): "bottom"})
    assert np.array_equal(after_first_answers(data, "both filled cells and borders").grid, GRID)


def test_borders_that_outline_the_fills_are_not_asked_about():
    data = filled_sheet({(1, 1): "left", (3, 5): "right", (5, 2): "top"})
    assert np.array_equal(read_data(data).maze.grid, GRID)


def test_borders_on_a_tinted_sheet_are_offered_as_the_walls():
    book = openpyxl.Workbook()
    for row, col in np.ndindex(3, 4):
        around = {"top": (0, 1), "bottom": (2, 1), "left": (1, 0), "right": (1, 2)}
        sides = [side for side, (down, across) in around.items() if GRID[2 * row + down, 2 * col + across]]
        cell = book.active.cell(row + 1, col + 1)
        cell.border = Border(**dict.fromkeys(sides, Side("thick")))
        cell.fill = PatternFill("solid", fgColor="FFF2CC")
    data = io.BytesIO()
    book.save(data)
    maze = after_first_answers(data.getvalue(), "both filled cells and borders")
    assert maze.thin
    assert np.array_equal(maze.grid, GRID)
