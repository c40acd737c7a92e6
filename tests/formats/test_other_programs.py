"""Files from other programs: notebooks, workbooks, robot worlds, SVG and box drawings."""

import io
import json
import zipfile

import numpy as np
import openpyxl
import pytest
from openpyxl.styles import Border, Color, PatternFill, Side

from mazegui import Maze, MazeError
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


# Workbooks


def workbook(*painters):
    book = openpyxl.Workbook()
    for painter in painters:
        painter(book.create_sheet())
    book.save(saved := io.BytesIO())
    return saved.getvalue()


def painted(looks, **texts):
    """Each symbol of the block maze is a colour or a value. The maze begins at C4."""

    def paint(sheet):
        for row, names in enumerate(BLOCK_ROWS):
            for col, name in enumerate(names):
                cell, look = sheet.cell(row + 4, col + 3), looks.get(name)
                if isinstance(look, Color):
                    cell.fill = PatternFill("solid", look)
                else:
                    cell.value = look
        for place, text in texts.items():
            sheet[place] = text

    return paint


LETTERS = {"S": "S", "G": "G"}
NUMBERS = {"#": 1, ".": 0, "S": 2, "G": 3}
FILLED = painted({"#": Color("FF000000"), **LETTERS})
LABELS = {f"{letter}3": at for at, letter in enumerate("CDEFGHI")} | {f"B{at + 4}": at for at in range(5)}


@pytest.mark.parametrize(
    "paint",
    [
        FILLED,
        painted(NUMBERS, A1="My first maze"),
        painted(NUMBERS, **LABELS),
        painted({"#": "x", "S": "Start", "G": "終點"}),
        painted({"#": Color(theme=1), ".": Color(theme=0), "S": "start", "G": "END"}, A1="Title", **LABELS),
        painted({"#": Color(indexed=12), "S": Color("00B050"), "G": Color("FF0000")}),
        painted({"#": Color(theme=3), ".": Color(theme=3, tint=0.8), **LETTERS}),
    ],
    ids=["fills", "numbers", "labels", "letters", "theme", "indexed", "tint"],
)
def test_a_sheet_of_values_or_fills(paint):
    assert read(workbook(paint)).maze == BLOCKS


def test_a_coloured_title_and_key_are_left_out():
    def paint(sheet):
        FILLED(sheet)
        for place, colour in {"C2": "FFFF00", "D2": "FFFF00", "L5": "000000"}.items():
            sheet[place].fill = PatternFill("solid", colour)
        sheet["M5"] = "wall"

    assert read(workbook(paint)).maze == BLOCKS and "stand apart" in warnings(workbook(paint))


def test_fills_draw_the_maze_where_values_only_number_the_cells():
    def paint(sheet):
        FILLED(sheet)
        for number, cell in enumerate(cell for row in sheet["C4:I8"] for cell in row):
            cell.value = cell.value or number

    assert read(workbook(paint)).maze == BLOCKS


def test_colours_that_values_do_not_explain_are_mentioned():
    def paint(sheet):
        painted(NUMBERS)(sheet)
        sheet["D5"].fill = PatternFill("solid", "FF0000")

    with pytest.raises(Ambiguous, match="#ff0000"):
        read(workbook(paint))


def test_fills_are_symbols():
    data = workbook(painted({"#": Color(theme=4), ".": Color(indexed=13), "S": Color(theme=0, tint=-0.5)}))
    found = survey(data)
    assert isinstance(found.problem, Ambiguous)
    assert [use.symbol for use in found.symbols[:3]] == ["#4f81bd", "#ffff00", "#808080"]
    assert read(data, symbol=["#4F81BD=wall", "#808080=start", "#ffffff=goal"]).maze == BLOCKS


def test_cell_borders_are_thin_walls():
    def rule(sheet):
        for row in range(3):
            for col in range(4):
                points = {"top": (0, 1), "bottom": (2, 1), "left": (1, 0), "right": (1, 2)}
                sides = {
                    side: Side("thick" if ROOMS[2 * row + down, 2 * col + across] else "thin")
                    for side, (down, across) in points.items()
                }
                sheet.cell(row + 2, col + 2).border = Border(**sides)
        sheet["B2"], sheet["E4"] = "S", "G"

    assert is_rooms(workbook(rule))
    assert markers(read(workbook(rule)).maze) == ((0, 0), Heading.NORTH, ((2, 3),))


def test_a_sheet_is_chosen_among_those_that_are_not_empty():
    data = workbook(painted({}, A1="Notes"), painted(NUMBERS))
    with pytest.raises(Ambiguous, match="2 sheets"):
        read(data)
    assert read(data, table=2).maze == BLOCKS
    found = survey(data, Choices(table=2))
    assert (found.table, len(found.tables), found.lines) == (2, 2, (4, 8))


def repacked(data, change):
    with zipfile.ZipFile(saved := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as packed:
        for name in (members := zipfile.ZipFile(io.BytesIO(data))).namelist():
            packed.writestr(name, change(name, members.read(name)))
    return saved.getvalue()


def test_a_formula_gives_its_saved_result():
    data = workbook(painted(NUMBERS | {"S": "=1+1"}))
    with pytest.raises(MazeError, match="C5 has no saved result"):
        read(data)
    computed = repacked(
        data, lambda _, xml: xml.replace(b"<v />", b"<v>2</v>").replace(b"<v></v>", b"<v>2</v>")
    )
    assert read(computed).maze == BLOCKS


def test_a_workbook_is_measured_before_it_is_unpacked():
    data = bytearray(workbook(FILLED))
    size = data.index(b"PK\1\2") + 24
    data[size : size + 4] = (200 << 20).to_bytes(4, "little")
    with pytest.raises(MazeError, match="limit of 128 MB"):
        read(bytes(data))


def test_entities_are_never_expanded(tmp_path):
    (tmp_path / "other.txt").write_text("1")
    entity = f'<!DOCTYPE x [<!ENTITY a SYSTEM "{(tmp_path / "other.txt").as_uri()}">]>'
    with pytest.raises(MazeError, match="entities"):
        read(svg(LINES + "<text>&a;</text>", entity))
    with pytest.raises(MazeError, match="damaged"):
        read(repacked(workbook(FILLED), lambda name, xml: entity.encode() * ("sheets/" in name) + xml))


# Refusals

NESTED = "".join(f'<g id="n{at + 1}">' + f'<use href="#n{at}"/>' * 9 + "</g>" for at in range(12))


@pytest.mark.parametrize(
    ("content", "words"),
    [
        ('<map width="2" tilewidth="8">\n<layer id="1"><data>\n1,1,\n0,1\n</data></layer></map>', "Tiled"),
        ('{"layers": [{"data": [1, 1, 0, 1]}], "tilewidth": 8}', "Tiled"),
        ("4\n1,5,7,6\n3,5,14,10\n9,6,11,12\n1,13,13,4\n", "Udacity"),
        ("D3953\nB86BA\nC5546\n\n0,0\n4,2\n", "hex digit"),
        (bytes.fromhex("d0cf11e0a1b11ae1") + bytes(600), r"\.xls files"),
        (b"PK\3\4" + bytes(26) + b"mimetypeapplication/vnd.oasis.opendocument.spreadsheet", r"\.ods files"),
        (workbook(), "empty"),
        (workbook(FILLED)[:-99], "damaged"),
        (workbook(painted(NUMBERS, XFD1000000=1)), "too large"),
        (KAREL.replace("(3, 1); west", "(3, 1)"), "Line 7"),
        (KAREL.replace("Karel: (1, 3)", "Karel: (5, 3)"), "Line 10.*outside"),
        (KAREL.replace("(4, 3)", "(99999, 99999)"), "too large"),
        (json.dumps(REEBORG)[:-9], "cut short"),
        (json.dumps(REEBORG | {"rows": None}), "damaged"),
        (notebook("print('hello')"), "No cell"),
        (TALL_BOX.replace("├────", "├─   "), "Line 3"),
        (svg(LINES)[:-9], "cut short"),
        (svg(inked(strokes(), 'transform="skewX(30)"')), "regular grid"),
        (svg(inked(strokes() + '<path d="M7 0v20"/><path d="M31 0v20"/>')), "regular grid"),
        (svg(f'<g id="n0">{LINES}</g>{NESTED}'), "too large"),
        (svg('<g id="a"><use href="#a"/></g>'), "damaged"),
    ],
    ids=lambda value: value[:12] if isinstance(value, str) else "",
)
def test_a_refusal_names_its_cause(content, words):
    with pytest.raises(MazeError, match=words) as refused:
        read(content)
    assert not isinstance(refused.value, Ambiguous)


SAMPLES = {
    "karel": KAREL,
    "reeborg": json.dumps(REEBORG),
    "box": BOX,
    "tall box": TALL_BOX,
    "svg": svg(LINES + '<circle cx="10" cy="10" r="5" fill="green"/><text x="66" y="55">G</text>'),
    "svg blocks": svg(strokes('<rect x="{}" y="{}" width="20" height="20"/>')),
    "notebook": notebook(TABLE, "start = (1, 1)"),
    "hex": "D3953\nB86BA\nC5546\n",
}


def damaged(text, rng):
    letters, pieces = list(text), [*text, *'\n\t ,;[]{}<>"-.0199e┼']
    for _ in range(rng.integers(1, 4)):
        at, cut = rng.integers(len(letters) + 1), rng.choice([0, 1, 1, 1, 9])
        letters[at : at + cut] = [pieces[each] for each in rng.integers(len(pieces), size=rng.integers(3))]
    return "".join(letters)


def assert_a_maze_or_a_clear_error(data):
    found = survey(data)
    assert found.loaded or (str(found.problem) and "\n" not in str(found.problem))


@pytest.mark.parametrize("kind", SAMPLES)
def test_damage_gives_a_maze_or_a_clear_error(kind):
    rng = np.random.default_rng(len(kind))
    for _ in range(150):
        assert_a_maze_or_a_clear_error(damaged(SAMPLES[kind], rng).encode())


@pytest.mark.parametrize("part", ["sheet2", "styles", "theme1", "workbook"])
def test_damage_inside_a_workbook_gives_a_maze_or_a_clear_error(part):
    rng, data = np.random.default_rng(len(part)), workbook(FILLED)

    def change(name, xml):
        return damaged(xml.decode(), rng).encode() if name.endswith(f"{part}.xml") else xml

    for _ in range(30):
        assert_a_maze_or_a_clear_error(repacked(data, change))
