"""Files from other programs: notebooks, robot worlds, SVG and box drawings."""

import json

import numpy as np
import pytest

from mazegui import Maze
from mazegui.core.geometry import Heading
from mazegui.formats import Ambiguous, Choices, read_data, survey


def lattice(*rows):
    return np.array([list(row) for row in rows]) == "#"


ROOMS = lattice("#########", "#...#...#", "###.#.#.#", "#.....#.#", "#.#####.#", "#...#...#", "#########")
BLOCK_ROWS = ("#######", "S.#...#", "#.#.#.#", "#...#.G", "#######")
BLOCKS = Maze(lattice(*BLOCK_ROWS), start=(1, 0), goals=((3, 6),))
WALLS = [(row, col) for row, col in np.argwhere(ROOMS).tolist() if (row + col) % 2]


def read(content, **choices):
    return read_data(content.encode() if isinstance(content, str) else content, Choices(**choices))


def warnings(content, **choices):
    return " ".join(map(str, read(content, **choices).warnings))


def is_rooms(content, **choices):
    maze = read(content, **choices).maze
    return maze.thin and np.array_equal(maze.grid, ROOMS)


def markers(maze):
    return maze.start, maze.heading, tuple(maze.goals)


# Karel and Reeborg

KAREL = """Dimension: (4, 3)
Wall: (2, 3); east
Wall: (1, 3); South
Wall: (3, 2) east
Wall: (2, 1); north
Wall: (3, 2); south
Wall: (3, 1); west
Beeper: (4, 1); 1
Beeper: (2, 2); 0
Karel: (1, 3); West
BeeperBag: INFINITY
Speed: 0.50
"""
REEBORG = {
    "robots": [{"x": 1, "y": 3, "_orientation": 2}],
    "walls": {"2,3": ["east"], "1,2": ["north"], "3,2": ["east"], "2,1": ["north", "east"], "3,1": ["north"]},
    "goal": {"position": {"image": "house", "x": 4, "y": 1}},
    "rows": 3,
    "cols": 4,
}


@pytest.mark.parametrize("text", [KAREL, KAREL.upper(), KAREL.replace("\n", "\r"), json.dumps(REEBORG)])
def test_a_world_counts_from_the_bottom_left(text):
    assert is_rooms(text)
    assert markers(read(text).maze) == ((0, 0), Heading.WEST, ((2, 3),))


def test_a_world_with_no_size_has_the_usual_one():
    maze = read(json.dumps({"robots": [{"x": 1, "y": 1, "orientation": 1}]})).maze
    assert (maze.rows, maze.cols, maze.start, maze.heading) == (12, 14, (11, 0), Heading.NORTH)


# Box drawings

BOX = "┌───┬───┐\n├─╴ ╵ ╷ │\n│ ╶─┬─┘ │\n└───┴───┘\n"
TALL_BOX = """\
┌───────┬───────┐
│ S     │       │
├────   │   │   │
│           │   │
│   ────┬───┘   │
│       │     G │
└───────┴───────┘
"""


def redrawn(text, boxes):
    return text.translate(str.maketrans("─│┌┐└┘├┬┴", boxes))


@pytest.mark.parametrize(
    "text",
    [
        BOX,
        "┌─┬─┐\n├╴╵╷│\n│╶┬┘│\n└─┴─┘",
        redrawn(BOX, "━┃┏┓┗┛┣┳┻").translate(str.maketrans("╴╵╶╷", "╸╹╺╻")),
        redrawn(BOX, "─│╭╮╰╯├┬┴"),
        redrawn(TALL_BOX, "═║╔╗╚╝╠╦╩"),
        "My maze\n\n" + "".join(f"\t{line}\r\n\r\n" for line in BOX.splitlines()) + "The end",
    ],
)
def test_box_drawings_of_every_weight_and_spacing(text):
    assert is_rooms(text)


def test_letters_in_the_rooms_of_a_box_drawing_are_markers():
    assert markers(read(TALL_BOX).maze) == ((0, 0), Heading.NORTH, ((2, 3),))
    mouse = TALL_BOX.replace("S", "M")
    with pytest.raises(Ambiguous, match="M=start"):
        read(mouse)
    assert read(mouse, symbol="M=start").maze.start == (0, 0)


def test_two_gaps_in_the_outer_wall_are_the_start_and_the_goal():
    maze = read("╷ ╶─┬───┐\n├─╴ ╵ ╷ │\n│ ╶─┬─┘ │\n└───┴─╴ ╵\n").maze
    assert (maze.thin, maze.start, tuple(maze.goals)) == (False, (0, 1), ((6, 7),))


def test_lines_that_enclose_nothing_may_be_passages():
    text = "╶┐┌┐\n┌┴┘│\n└╴╶┘\n"
    with pytest.raises(Ambiguous, match="walls or its passages") as asked:
        read(text)
    assert np.array_equal(read_data(text.encode(), asked.value.answers[0].choices).maze.grid, ROOMS)
    with pytest.raises(Ambiguous):
        read("┌──┐\n├─╴│\n└─╴╵\n")


def test_one_of_several_box_drawings_is_chosen():
    text = f"First\n{BOX.replace('╷', ' ').replace('┘ │', '╴ │')}\nSecond\n{BOX}"
    with pytest.raises(Ambiguous, match="--table"):
        read(text)
    assert is_rooms(text, table=2) and not is_rooms(text, table=1)


def test_a_ruled_table_is_read_by_its_values():
    rows = ["│" + "│".join(row.replace(".", " ")) + "│" for row in BLOCK_ROWS]
    text = "┌" + "─┬" * 6 + "─┐\n" + f"\n├{'─┼' * 6}─┤\n".join(rows) + "\n└" + "─┴" * 6 + "─┘"
    assert read(text.replace("#", "1").replace(" ", "0")).maze == BLOCKS


def test_a_framed_title_is_no_drawing():
    assert read("╔══════╗\n║ Maze ║\n╚══════╝\n" + "\n".join(BLOCK_ROWS), lines="4-8").maze == BLOCKS
    program = "# ┌──────┐\n# │ Maze │\n# └──────┘\nmaze = " + str(list(BLOCK_ROWS))
    assert read(program).maze == BLOCKS


# SVG


def svg(body, head=""):
    return f'{head}<svg xmlns="http://www.w3.org/2000/svg" width="200" height="200">{body}</svg>'


def strokes(pattern='<line x1="{}" y1="{}" x2="{}" y2="{}"/>', pitch=20, walls=WALLS):
    ends = [(col // 2, row // 2, (col + 1) // 2, (row + 1) // 2) for row, col in walls]
    return "".join(pattern.format(*(round(pitch * each, 2) for each in end)) for end in ends)


def inked(body, more=""):
    return f'<g stroke="black" fill="none" {more}>{body}</g>'


LINES = inked(strokes())
EVERY_WALL = [(row, col) for row in range(7) for col in range(9) if (row + col) % 2]
DOORS = [point for point in EVERY_WALL if point not in WALLS]
DOCTYPE = '<?xml version="1.0"?><!DOCTYPE svg PUBLIC "-//W3C//DTD SVG 1.1//EN" "svg11.dtd"><!-- <a> -->'


@pytest.mark.parametrize(
    "text",
    [
        svg(LINES, DOCTYPE),
        svg(inked(strokes('<polyline points="{},{} {},{}"/>', 100 / 3))),
        svg(inked(f'<path d="{strokes("M{} {}L{} {}")}"/><path d="z"/>')),
        svg(inked(strokes('<line y1="{}" x1="-{}" y2="{}" x2="-{}"/>'), 'transform="rotate(-90) scale(2)"')),
        svg("<style>line { stroke: white }</style>" + '<rect width="100%" height="100%"/>' + strokes()),
        svg(f'<symbol id="a">{LINES}</symbol><use href="#a" x="7"/>'),
        svg(inked('<rect width="80" height="60"/>' + strokes(walls=WALLS[4:]))),
        svg(inked(strokes(walls=EVERY_WALL)) + f'<g stroke="#fff">{strokes(walls=DOORS)}</g>'),
        svg(f'<g stroke="#ddd">{strokes(walls=EVERY_WALL)}</g>' + LINES),
        svg(LINES + f'<g display="none">{inked(strokes(walls=DOORS))}</g><image href="other.png"/>'),
        svg(LINES + inked('<rect x="-4" y="-4" width="88" height="68" stroke-width="0.5"/>')),
    ],
    ids=range(11),
)
def test_svg_lines_however_they_are_written(text):
    assert is_rooms(text)


def test_svg_markers_and_a_drawn_route():
    dots = '<circle cx="10" cy="10" r="5" fill="green"/><text x="66" y="55">G</text>'
    text = svg(LINES + dots + '<polyline points="10,10 30,10 30,30 50,30" stroke="red" fill="none"/>')
    assert is_rooms(text) and "left out" in warnings(text)
    assert markers(read(text).maze) == ((0, 0), Heading.NORTH, ((2, 3),))


def test_svg_passages_are_asked_about_and_may_lead_out():
    passages = strokes(walls=[(row - 1, col - 1) for row, col in DOORS])
    with pytest.raises(Ambiguous, match="#000000=floor"):
        read(svg(inked(passages)))
    assert is_rooms(svg(inked(passages)), symbol="#000000=floor")
    maze = read(svg(inked(passages + '<path d="M0 0v-10M60 40h10"/>')), symbol="#000000=floor").maze
    assert (maze.start, tuple(maze.goals)) == ((0, 1), ((5, 8),))


@pytest.mark.parametrize(("size", "more"), [(10, ""), (9, ""), (10, 'stroke="gray"')])
def test_svg_rectangles_are_blocks(size, more):
    colours = {"#": "navy", ".": "white", "S": "lime", "G": "red"}
    cells = (
        f'<rect x="{10 * col}" y="{10 * row}" width="{size}" height="{size}" fill="{colours[name]}" {more}/>'
        for row, names in enumerate(BLOCK_ROWS)
        for col, name in enumerate(names)
    )
    assert read(svg("".join(cells))).maze == BLOCKS


def test_svg_walls_may_be_thin_rectangles():
    bars = (
        f'<rect x="{col // 2 * 20}" y="{row // 2 * 20}" '
        f'width="{2 + col % 2 * 20}" height="{2 + row % 2 * 20}"/>'
        for row, col in WALLS
    )
    assert np.array_equal(read(svg("".join(bars))).maze.grid, ROOMS)


# Notebooks

TABLE = "maze = [\n" + "".join(f"    {row},\n" for row in BLOCKS.grid.astype(int).tolist()) + "]"
OTHER_TABLE = "maze = [[1, 1, 1, 1], [1, 0, 0, 1], [1, 1, 1, 1]]"


def notebook(*cells, printed=""):
    outputs = [{"output_type": "stream", "text": printed.splitlines(True)}]
    code = [{"cell_type": "code", "source": cell.splitlines(True), "outputs": outputs} for cell in cells]
    title = {"cell_type": "markdown", "source": "# “Mazes”"}
    return json.dumps({"cells": [title, *code], "nbformat": 4}, ensure_ascii=False)


def test_a_notebook_is_read_across_its_cells_and_never_run(tmp_path):
    trap = f"open({str(tmp_path / 'ran')!r}, 'w')"
    maze = read(notebook(trap, TABLE, "start = (1, 1)\ngoal = (1, 5)", TABLE)).maze
    assert maze == BLOCKS.but(start=(1, 1), goals=((1, 5),))
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize(
    "other", ["print('\b')", "# ?", "points = [" + "(1, 2), " * 50_000 + "]", ""], ids=lambda text: text[:9]
)
def test_a_cell_that_is_no_maze_does_not_stop_the_others(other):
    assert read(notebook(other, TABLE, other, "start = (1, 1)")).maze.start == (1, 1)


def test_half_an_emoji_in_a_notebook_is_harmless():
    assert read(notebook(TABLE + "  # ?").replace("?", r"\ud83d")).maze.same_grid(BLOCKS)


def test_each_maze_of_a_notebook_keeps_its_own_markers():
    text = notebook(TABLE, "row, col = 3, 1", OTHER_TABLE, "start = (1, 2)")
    assert list(map(str, survey(text.encode()).tables)) == ["Cell 2", "Cell 4"]
    with pytest.raises(Ambiguous, match="--table"):
        read(text)
    assert [read(text, table=place).maze.start for place in (1, 2)] == [(3, 1), (1, 2)]


def test_a_question_about_a_cell_keeps_the_choice_of_that_cell():
    text = notebook(OTHER_TABLE, "maze = [[5, 5, 5, 5], [5, 7, 7, 5], [5, 5, 7, 5], [5, 5, 5, 5]]")
    with pytest.raises(Ambiguous) as asked:
        read(text, table=2)
    assert read_data(text.encode(), asked.value.answers[0].choices).maze.rows == 4


def test_a_notebook_that_makes_its_maze_gives_the_one_that_it_printed():
    text = notebook("show(generate())", printed="\n".join(BLOCK_ROWS))
    assert read(text).maze == BLOCKS and "cell 2 shows" in warnings(text)
