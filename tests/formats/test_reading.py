"""Each format, as people really save it."""

import io
import json
import pickle
import re

import numpy as np
import pytest
from support import maze_from

from mazegui.core.errors import MazeError
from mazegui.core.geometry import Heading
from mazegui.formats import READERS, WRITERS, Ambiguous, Choices, read_data, read_file

EXAMPLE = maze_from("########/#S.#...#/##.#.#.#/#....#G#/########")
BARE = EXAMPLE.but(start=None, goals=())
THIN = maze_from("#######/#..G#.#/#.###.#/#S....#/#######", Heading.NORTH, thin=True)
ROWS = BARE.grid.astype(int).tolist()
LISTS = "".join(f"    {row},\n" for row in ROWS)
DRAWN = WRITERS["grid"].write(EXAMPLE).decode()
POSTS = "+---+---+---+\n|     G |   |\n+   +---+   +\n| S         |\n+---+---+---+\n"
TUTORIAL = f'''"""第 3 課：機器人走迷宮"""
import time
# 方向：0=上, 1=右, 2=下, 3=左 [功能]
directions = [(-1, 0), (0, 1), (1, 0), (0, -1)]
names = ["up", "right", "down", "left"]
colours = [(255, 0, 0), (0, 0, 0), (1, 1, 1)]
maze = [  # 1 代表牆，0 代表路
{LISTS}]
visited = [[False] * len(maze[0]) for _ in range(len(maze))]
row, col = 1, 1  # 起點
goal_row, goal_col = 3, 6
current_direction = 1

def turn_left():
    global current_direction
    current_direction = (current_direction - 1) % 4

while (row, col) != (goal_row, goal_col):
    row, col = row + directions[current_direction][0], col + directions[current_direction][1]
    print(f"Moved to ({{row}}, {{col}})")  # it's a move
'''


def table(separator, end="\n"):
    return "".join(separator.join(map(str, row)) + end for row in ROWS)


def npy(array):
    file = io.BytesIO()
    np.save(file, array)
    return file.getvalue()


def read(text, **choices):
    return read_data(text if isinstance(text, bytes) else text.encode(), Choices(**choices))


def full_width(text):
    return re.sub("[!-~]", lambda found: chr(ord(found[0]) + 0xFEE0), text)


CLEAN = {
    "program": (TUTORIAL, EXAMPLE),
    "json": (f'{{"maze": {ROWS}, "start": [1, 1], "goal": [3, 6]}}', EXAMPLE),
    "json, spread out": (
        json.dumps({"goal": {"col": 6, "row": 3}, "maze": ROWS, "start": [1.0, "1"]}, indent=1),
        EXAMPLE,
    ),
    "labels": ("a,b,c,d,e,f,g,h\n" + table(","), BARE),
    "commented digits": (table("", "  # row\n"), BARE),
    "java": ("int[][] m = {\n" + LISTS.replace("[", "{").replace("]", "}") + "}; // 5 x 8\n", BARE),
    "printed numpy": (str(np.array(ROWS, float)), BARE),
    "printed rows": (LISTS.replace("],", "]"), BARE),
    "matlab": ("m = [" + table(" ", "; ") + "]", BARE),
    "strings": (f"maze = {DRAWN.split()}", EXAMPLE),
    "characters": (f"maze = {[list(row) for row in DRAWN.replace('.', ' ').splitlines()]}", EXAMPLE),
    "csv": (table(","), BARE),
    "trailing commas": (table(",", ",,\n"), BARE),
    "semicolons": ("sep=;\n" + table(";").replace("1", "1,0"), BARE),
    "tabs": (table("\t"), BARE),
    "spaces": ("5 8\n" + table(" "), BARE),
    "pandas": (
        ",0,1,2,3,4,5,6,7\n" + "".join(f"{n},{row}\n" for n, row in enumerate(table(",").split())),
        BARE,
    ),
    "blank cells": (table(",").replace("0", ""), BARE),
    "digits": (table(""), BARE),
    "sized digits": ("5 8\n" + table(""), BARE),
    "sized grid": ("5 8\n" + DRAWN, EXAMPLE),
    "grid": (DRAWN, EXAMPLE),
    "lower case": (DRAWN.lower().replace(".", " "), EXAMPLE),
    "pacman": (DRAWN.translate(str.maketrans("#.SG", "% P.")), EXAMPLE),
    "posts": (POSTS, THIN),
    "narrow posts": ("+-+-+-+\n|  g| |\n+ +-+ +\n|s    |\n+-+-+-+", THIN),
    "mms": (WRITERS["mms"].write(THIN).decode(), THIN.but(goals=((0, 1), (1, 1)))),
    "pyamaze": (
        '  cell  ,E,W,N,S\n"(1, 1)",1,0,0,1\n"(2, 1)",1,0,1,0\n"(1, 2)",0,1,0,0\n'
        '"(2, 2)",1,1,0,0\n"(1, 3)",0,0,0,1\n"(2, 3)",0,1,1,0\n',
        THIN.but(start=(1, 2), goals=((0, 0),)),
    ),
    "movingai": ("type octile\nheight 5\nwidth 8\nmap\n" + DRAWN.replace("#", "@"), BARE),
}
SAVED = {
    "clean": str.encode,
    "bom": lambda text: text.encode("utf-8-sig"),
    "utf-16": lambda text: text.encode("utf-16"),
    "utf-16 big-endian": lambda text: ("\ufeff" + text).encode("utf-16-be"),
    "crlf": lambda text: text.replace("\n", "\r\n").encode(),
    "cr": lambda text: text.replace("\n", "\r").encode(),
    "title": lambda text: f"Maze number 1\n\n{text}\n\n".encode(),
    "empty rows": lambda text: text.replace("\n", "\n\n").encode(),
    "fenced": lambda text: f"```text\n{text}\n```\n".encode(),
    "full width": lambda text: full_width(text).encode(),
    "big5": lambda text: ("# 許功蓋\n" + text.replace("1", "１").replace(",", "，")).encode("big5"),
    "gbk": lambda text: ("# 我的迷宫\n" + text.replace("1", "１").replace(",", "，")).encode("gbk"),
}


@pytest.mark.parametrize("kind", CLEAN)
def test_however_it_was_saved_the_maze_is_the_same(kind):
    text, maze = CLEAN[kind]
    assert {how: read(save(text)).maze for how, save in SAVED.items()} == dict.fromkeys(SAVED, maze)


def test_a_program_gives_its_heading_and_needs_no_assumption():
    loaded = read(TUTORIAL.replace("direction = 1", "direction = 2"))
    assert (loaded.maze, loaded.warnings) == (EXAMPLE.but(heading=Heading.SOUTH), ())


@pytest.mark.parametrize("kind", [bool, "<i2", ">f8", np.uint8])
def test_npy(kind):
    assert read(npy(np.asfortranarray(ROWS, kind))).maze == BARE


def test_binary_maz_and_its_c_array():
    rooms = bytearray(
        (y == 15) + 2 * (x == 15) + 4 * (y == 0) + 8 * (x == 0) for x in range(16) for y in range(16)
    )
    rooms[0] |= 2
    rooms[16] |= 8
    maze = read(bytes(rooms)).maze
    assert (maze.start, maze.goals[0], np.argwhere(maze.grid[1::2, 2:-1:2]).tolist()) == (
        (15, 0),
        (7, 7),
        [[15, 0]],
    )
    assert read("const char maze[] = {" + ", ".join(f"0x{room:02X}" for room in rooms) + "};").maze == maze


def test_a_scenario_finds_its_map_beside_it(tmp_path):
    (tmp_path / "a.scen").write_text("version 1\n0\told/place/a.map\t8\t5\t1\t1\t6\t3\t9.2\n")
    with pytest.raises(MazeError, match=r"needs its map, a\.map"):
        read_file(tmp_path / "a.scen")
    (tmp_path / "a.map").write_text(CLEAN["movingai"][0])
    assert read_file(tmp_path / "a.scen").maze == EXAMPLE


@pytest.mark.parametrize(
    ("text", "option", "likeliest"),
    [
        ("11111\n10201\n10001\n11111", "--two", "#####/#.G.#/#...#/#####"),
        ("11111\n12201\n10001\n11111", "--two", "#####/#...#/#...#/#####"),
        ("9 9 9 9\n9 5 5 9\n9 9 9 9", "--wall", "####/#..#/####"),
        ("xxxxx\nxs**x\nxxxex", "--wall", "#####/#S..#/###G#"),
        ("1,1,1,1\n1,0,,1\n1,0,0,1\n1,1,1,1", "--others", "####/#..#/#..#/####"),
        ("11111\n10²01\n10001\n11111", "--others", "#####/#.S.#/#...#/#####"),
        ("#####\n#S?G#\n#####", "--others", "#####/#S.G#/#####"),
        (
            table(",").translate(str.maketrans("01", "10")),
            "--wall",
            "########/#..#...#/##.#.#.#/#....#.#/########",
        ),
        ("A   \n###\nB   ", "--trailing-spaces", "S.../###./G..."),
        ("1110\n0010\n1111\n0100", "--wall", "...#/##.#/..../#.##"),
        (f"a = {ROWS}\nb = {ROWS[::-1]}", "--table", "########/#..#...#/##.#.#.#/#....#.#/########"),
        ("###\n#.#\n###\n\n###\n#S#\n###", "--table", "###/#.#/###"),
    ],
)
def test_what_content_cannot_settle_is_asked(text, option, likeliest):
    with pytest.raises(Ambiguous, match=option) as caught:
        read(text)
    asked = pickle.loads(pickle.dumps(caught.value))
    assert "--" not in str(asked.question)
    mazes = [read_data(text.encode(), answer.choices).maze for answer in asked.answers]
    assert mazes[0] == maze_from(likeliest)
    assert len(set(mazes)) == len(mazes) > 1


@pytest.mark.parametrize(
    ("text", "words", "maze"),
    [
        (
            "\n".join(["01000000", *["01111110", "00000010", "01111110", "01000000"] * 2]),
            "0 was read as wall",
            maze_from(
                "/".join(["#S######", *["#......#", "######.#", "#......#", "#.######"] * 2])[:-8]
                + "#G######"
            ),
        ),
        ("11111\n12031\n11111", "'2' was read as the start", maze_from("#####/#S.G#/#####")),
        ("#.##\n#..#\n##.#", "two openings", maze_from("#S##/#..#/##G#")),
        (POSTS.replace("|     G", "|   . G"), "1 unknown wall", THIN),
        (
            "0.0 0.0 1.0 1.0 1.0 1.0",
            "bottom-left",
            maze_from("###/#S#/###", Heading.NORTH, thin=True).but(goals=((0, 0),)),
        ),
        ("5\n8\n" + DRAWN, "2 lines", EXAMPLE),
        ("```json\n" + WRITERS["mazegui"].write(THIN).decode() + "```", "2 lines", THIN),
        ("+-+-+\n    |\n+-+ +", "became blocks", maze_from("#####/S...#/###G#")),
    ],
)
def test_what_is_assumed_is_told(text, words, maze):
    loaded = read(text)
    assert loaded.maze == maze
    assert words in " ".join(map(str, loaded.warnings))


def test_unknown_walls_can_be_closed():
    assert read(POSTS.replace("|     G", "|   . G"), unknown_walls="wall").maze.grid[1, 2]


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("Dear class,\nplease bring a maze on Monday.\n", "No maze"),
        ("5,4\n4,2\n4,5\n3,0\n", "list of pairs"),
        ("name,age\nAlice,31\nBruno,7\n", "No maze"),
        (table(",").replace("0,1\n1,1,0", "0,1\n1,0", 1), "Line 3: This row is 7 long"),
        ("about " + table("\t"), "Line 1"),
        ("#DIV/0!" + table(",")[1:], "Line 1"),
        (table(",") + "1 1 1 1 1 1 1 1", "Line 6"),
        (table("")[:-3], "Line 5: This row is 6 long"),
        (table(",")[:-15], "Line 5"),
        ("maze = [\n" + LISTS, "Line 6: The table is cut short"),
        ("maze = [\n    [1] * 8,\n" + LISTS + "]", "not a plain list"),
        (str(np.ones((99, 99), int)), "left out|cut short"),
        (POSTS.replace("| S  ", "| S| "), "Line 4: This line is out of step"),
        (POSTS[:-14], "last line of posts"),
        (CLEAN["mms"][0] + "9 9 1 1 1 1\n" * 2 + "3 0 1 1 1 1\n3 1 1 1 1 1\n", "1 repeated"),
        (CLEAN["pyamaze"][0].replace("1,1,0,0", "1,7,0,0"), "Line 5"),
        (CLEAN["movingai"][0].replace("height 5", "height 4"), "header says 4 rows"),
        ("height 1000000000\nwidth 8\nmap\n", "too large"),
        ("cell,E,W,N,S\n(999999999, 1),0,0,0,0", "too large"),
        ("[" * 100_000 + "]" * 100_000, "nests too deeply"),
        ("#" * 5000 + "\n" + "." * 5000, "too large"),
        (b"PK\3\4\0\0\1\2", "save the maze as CSV"),
        (npy(np.array([[{}]])), "pickled"),
        (npy(np.array(ROWS))[:-1], "cut short"),
        (npy(np.array(ROWS)).replace(b"(5, 8), }" + b" " * 9, b"(1000000000, 8), }"), "too large"),
    ],
    ids=lambda value: value[:20] if isinstance(value, str) else "",
)
def test_what_is_no_maze_is_refused(text, words):
    with pytest.raises(MazeError, match=words):
        read(text)


@pytest.mark.parametrize("kind", [*CLEAN, "npy", "maz"])
def test_damage_gives_a_maze_or_a_clear_error(kind):
    data = {"npy": npy(np.array(ROWS)), "maz": bytes([15] * 256)}.get(kind) or CLEAN[kind][0].encode()
    rng, pieces = np.random.default_rng(len(data)), [*data, *b"\n\n\t ,;[]'\"#-+|.29S\0\xff"]
    for _ in range(120):
        damaged = bytearray(data)
        for _ in range(rng.integers(1, 4)):
            at, cut, added = rng.integers(len(damaged) + 1), rng.choice([0, 1, 1, 9, 99]), rng.integers(3)
            damaged[at : at + cut] = rng.choice(pieces, added).tolist()
        try:
            assert read_data(bytes(damaged)).format in READERS
        except MazeError as error:
            assert str(error) and "\n" not in str(error)
