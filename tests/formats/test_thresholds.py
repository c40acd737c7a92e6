"""The numbers by which the text readers tell a maze from other things, each with a case on either side."""

import json

import pytest

from mazegui import MazeError
from mazegui.core.limits import MAX_SIDE
from mazegui.formats import Choices, read_data, survey
from mazegui.formats.code_tables.finding import find_tables
from mazegui.formats.code_tables.likeness import Likeness, likeness
from mazegui.formats.source import is_prose
from mazegui.programs.watching import editing

STEPS = [[-1, 0, 1], [1, 0, 1], [0, -1, 1], [0, 1, 1]]


@pytest.mark.parametrize(
    ("code", "wanted"),
    [
        ("a = [[1, 1, 1], [1, 5, 0], [1, 1, 1]]", Likeness.LIKELY),
        ("a = [[1, 4, 7], [1, 5, 0], [6, 8, 1]]", Likeness.POSSIBLE),
        ("a = [[1, 1, 1], [1, 25, 0], [1, 1, 1]]", Likeness.LIKELY),
        ("a = [[1, 1, 1], [1, 255, 0], [1, 1, 1]]", Likeness.POSSIBLE),
        ("a = [[0, 1], [1, 0], [1, 1]]", Likeness.NONE),
        (f"a = {STEPS * 3}", Likeness.NONE),
        (f"a = {STEPS * 4}", Likeness.LIKELY),
        ("a = ['#....', '...#.']", Likeness.LIKELY),
        ("a = ['#.........', '.........']", Likeness.NONE),
        ("a = ['WWWW', 'WSGW', 'WWWW']", Likeness.POSSIBLE),
        ("a = ['tea.', 'sea.', 'pea.', 'lea.']", Likeness.NONE),
    ],
)
def test_how_much_a_table_looks_like_a_maze(code, wanted):
    (table,) = find_tables(code).tables
    assert likeness(table) == wanted


def test_a_table_keeps_its_name_across_a_type_and_a_deep_indent():
    code = "board: list[list[int]] = numpy.array([\n" + " " * 60 + "[0, 1], [1, 0]])"
    assert find_tables(code).tables_at(2)[0].name == "board"


@pytest.mark.parametrize(
    ("line", "wanted"),
    [("WWSGW", False), ("WSGWWWWW", False), ("eels", True), ("eeets", False), ("east", True), ("迷宮", True)],
)
def test_a_word_is_told_from_a_wall_of_letters(line, wanted):
    assert is_prose(line) is wanted


def test_a_few_words_among_rows_are_damage_and_many_make_a_text():
    with pytest.raises(MazeError, match="Line 2: This is not a row"):
        read_data(b"1111\nsome words\n1001\n")
    with pytest.raises(MazeError, match="No maze was found"):
        read_data(b"1111\nsome words\nmore words\n1001\n")


def test_a_size_is_skipped_below_a_few_titles():
    assert (
        read_data(b"My maze\nFirst try\nNot hard\n3 5\n10101\n10001\n11111\n", Choices(wall="1")).maze.rows
        == 3
    )


@pytest.mark.parametrize(("text", "cols"), [("# # #\nS . G\n# # #\n", 3), ("# #\nS G\n# #\n", 3)])
def test_spaces_part_cells_only_from_three_cells_a_row(text, cols):
    assert read_data(text.encode()).maze.cols == cols


@pytest.mark.parametrize(("top", "rows"), [("1,2,3,4", 2), ("0,1,2", 3)])
def test_a_first_row_that_counts_up_is_labels_only_from_four_cells(top, rows):
    width = top.count(",") + 1
    text = "\n".join([top, ",".join("1" * width), ",".join("0" * width)])
    assert read_data(text.encode(), Choices(wall="1", two="goal")).maze.rows == rows


def test_two_rows_have_labels_under_a_corner_cell():
    text = ",A,B,C\n1,0,0,1\n2,1,0,0\n"
    assert read_data(text.encode(), Choices(wall="1")).maze.grid.shape == (2, 3)


def test_two_columns_are_a_maze_with_two_markers_and_a_list_with_more_numbers():
    assert read_data(b"1,2\n0,0\n3,1\n", Choices(wall="1")).maze.has_markers
    with pytest.raises(MazeError, match="list of pairs"):
        read_data(b"1,2\n0,4\n3,1\n")


def test_a_question_offers_nine_of_many_tables():
    text = "\n".join(f"t{n} = [[1, 1, 1], [1, {n}, 1], [0, 0, 0]]" for n in range(12))
    assert len(survey(text.encode()).problem.answers) == 9


def test_a_question_offers_six_of_many_starts():
    text = "maze = ['##########', '#........#', '##########']\n"
    text += "".join(f"row, col = 1, {col}\n" for col in range(1, 9))
    assert len(survey(text.encode()).problem.answers) == 6


def test_what_follows_a_long_program_still_counts():
    table = "maze = [[1, 1, 1], [1, 0, 1], [0, 0, 0]]\n" + "count = count + 1\n" * 5000
    assert read_data(f"{table}# 0 is wall\nrow, col = 1, 2\n".encode()).maze.start == (1, 2)
    assert "changes the table" in str(survey(f"{table}maze[0][0] = 0\n".encode()).problem)


def test_a_programs_maze_is_previewed_unless_it_is_very_narrow_or_the_program_very_long():
    table = "maze = ['###', '#.#', '#..']\n"
    assert editing.preview(table + "# note\n" * 10_000)
    assert editing.preview(table + "# note\n" * 50_000) is None
    assert editing.preview("maze = ['###', '#.#']\n") is None


def tall(row):
    return [row] * MAX_SIDE


@pytest.mark.parametrize(
    "text",
    [str(tall([1, 0, 1])), str(tall("#.#")), "\n\n".join(tall("1,0,1"))],
    ids=["lists", "strings", "double-spaced"],
)
def test_the_tallest_maze_opens(text):
    assert read_data(text.encode(), Choices(symbol={"1": "wall", "#": "wall"})).maze.rows == MAX_SIDE


@pytest.mark.parametrize(
    "row",
    [", ".join("1" + "0" * (MAX_SIDE - 1)), " ".join(["'1'"] + ["'0'"] * (MAX_SIDE - 1))],
    ids=["numbers", "printed strings"],
)
def test_the_widest_maze_opens(row):
    assert read_data(f"[[{row}]\n [{row}]\n [{row}]]".encode(), Choices(wall="1")).maze.cols == MAX_SIDE


def test_a_binary_file_is_told_by_more_than_its_first_lines():
    with pytest.raises(MazeError, match="neither text"):
        read_data(b"#####\n#...#\n" * 500 + b"\x01")


def test_a_lesson_is_told_from_a_maze_when_its_title_comes_first():
    text = json.dumps({"title": "A title of some length. " * 10, "format": "mazegui-lesson"})
    with pytest.raises(MazeError, match="a lesson or a hand-in"):
        read_data(text.encode())


def test_a_notebook_may_show_a_maze_of_three_rows():
    cell = {"cell_type": "markdown", "source": ["#####\n", "#S.G#\n", "#####"]}
    assert read_data(json.dumps({"nbformat": 4, "cells": [cell]}).encode()).maze.has_markers


def test_three_rows_of_hex_rooms_are_refused_by_name():
    with pytest.raises(MazeError, match="one hex digit"):
        read_data(b"9553\nAD3A\nC546\n")


def test_markers_are_read_from_a_full_line_of_code():
    text = "maze = ['####', '#..#', '####']\n" + "steps = 0; " * 8 + "row, col = 1, 2\n"
    assert read_data(text.encode()).maze.start == (1, 2)


def test_a_question_quotes_an_ordinary_statement_whole():
    statement = "goal = (len(maze) - 2, len(maze[0]) - 2)"
    assert statement in str(survey(f"maze = ['####', '#..#', '####']\n{statement}\n".encode()).problem)


@pytest.mark.parametrize(
    "text",
    [
        "maze = 1 - numpy.array([[1, 1, 1], [1, 0, 1], [0, 0, 0]])",
        "maze = [[1, 1, 1], [1, 0, 1], [0, 0, 0]]\nfor row in maze:\n    row[0] = 0",
    ],
)
def test_a_change_is_seen_before_a_table_and_through_another_name(text):
    assert "changes the table" in str(survey(text.encode()).problem)


def test_spaces_outside_the_smallest_frame_are_dropped():
    assert read_data(b"###  \n# #  \n###  \n").maze.cols == 3


def test_a_size_with_spaces_round_it_is_skipped():
    assert read_data(b"  3 x 4 \n1111\n1001\n1111\n").maze.rows == 3
