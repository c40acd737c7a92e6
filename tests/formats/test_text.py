"""Text that is easily misread, and text that holds a maze among other things."""

import numpy as np
import pytest
from support import maze_from

from mazegui.core.errors import MazeError
from mazegui.formats import Ambiguous, Choices, read_data, survey
from mazegui.formats.base import SPLITS

PICTURE = "#######/#S..#G#/#.#...#/#######"
MARKED = maze_from(PICTURE)
BARE = MARKED.but(start=None, goals=())
LINES = PICTURE.split("/")
DRAWN = "\n".join(LINES) + "\n"
TABLE = f"maze = {BARE.grid.astype(int).tolist()}\n"
RAT = "[[1, 1, 0, 1], [0, 1, 0, 0], [0, 1, 1, 0], [1, 0, 1, 1]]"
RAT_MAZE = maze_from("..#./#.##/#..#/.#..")
OPEN = maze_from("S.#G/.##./....")


def read(text, **choices):
    return read_data(text.encode(), Choices(**choices))


def said(text, **choices):
    return " ".join(map(str, read(text, **choices).warnings))


def spelt(names, row="{{{}}},\n"):
    words = dict(zip("#.SG", names.split(), strict=True))
    return "".join(row.format(", ".join(map(words.get, line))) for line in LINES)


OPENS = {
    "a comment gives both": (f"# 1 = path, 0 = blocked\nm = {RAT}", RAT_MAZE),
    "a comment gives the floor": (f"// 1 means open\nm = {RAT};", RAT_MAZE),
    "a comment in Chinese": (f"# 1 代表通道\nm = {RAT}", RAT_MAZE),
    "a constant gives the wall": (f"#define WALL 0\nint m[4][4] = {RAT};", RAT_MAZE),
    "a comment gives the markers": ("# 5: wall, 8: start, 9: exit\n" + spelt("5 0 8 9", "[{}]\n"), MARKED),
    "code is no comment": (TABLE + "if n == 1: path = []\nend = n - 1\nfree = 1\n", BARE),
    "other names": (TABLE + "src = 1, 1\ndest = 1, 5", MARKED),
    "only (x, y) fits": (TABLE + "start = (1, 1)\ngoal = (5, 1)", MARKED),
    "x and y by name": (
        TABLE + "int startX = 1, startY = 2, endX = 2, endY = 1;\nreturn maze[y][x];",
        maze_from("#######/#.G.#.#/#S#...#/#######"),
    ),
    "x and y as keys": (TABLE + "const start = {x: 1, y: 2};\ndraw(maze[p.y][p.x]);", BARE.but(start=(2, 1))),
    "x is the row": (TABLE + "start_x, start_y = 1, 2\nprint(maze[x][y])", BARE.but(start=(1, 2))),
    "a pair that is used as (x, y)": (TABLE + "start = (1, 2)\nprint(maze[y][x])", BARE.but(start=(2, 1))),
    "a pair that is used as (row, col)": (
        TABLE + "start = (1, 2)\nprint(maze[r][c])",
        BARE.but(start=(1, 2)),
    ),
    "a last row of spaces": ("S #G\n ## \n    \n", OPEN),
    "an empty line inside": ("S #G\n\n ## \n#   ", maze_from("S.#G/..../.##./#...")),
    "an empty line in a framed maze": (DRAWN.replace(".", " ").replace("#\n", "#\n\n", 1), MARKED),
    "a last row of commas": ("S,,1,G\n,1,1,\n,,,\n", OPEN),
    "pasted from a spreadsheet": (
        "\t\t\t\r\nS\t\t1\tG\r\n\t\t\t\r\n\t1\t1\t\r\n\t\t\t\r\n",
        maze_from("..../S.#G/..../.##./...."),
    ),
    "an empty first column": (",S,1,G\n,,1,\n,,,\n", maze_from(".S#G/..#./....")),
    "one wall in the first row": (",1,,\n1,1,,1\n,,,", maze_from(".#../##.#/....")),
    "margins round a frame": (",,,,\n,1,1,1,\n,1,,1,\n,1,1,1,\n,,,,\n", maze_from("###/#.#/###")),
    "a wide heading": ("4x7 #.S\n" + DRAWN, MARKED),
    "a wide heading of numbers": ("4 7 1 1 1 5 0\n" + spelt("1 0 0 0", "{}\n").replace(",", ""), BARE),
    "double width": (DRAWN.translate({35: "██", 46: "  ", 83: "S ", 71: " G"}), MARKED),
    "wide gaps": ("\n".join("   ".join(line) for line in LINES), MARKED),
    "decimal commas": (spelt('"1,00" "0,00" "0,00" "0,00"', "{}\n").replace(" ", ""), BARE),
    "constants": ("int a[4][7] = {\n" + spelt("WALL OPEN START GOAL") + "};", MARKED),
    "members of an enum": ("var a = [\n" + spelt("T.Wall T.Empty T.Start T.Exit", "[{}],\n") + "];", MARKED),
    "words in a CSV": (spelt("wall path start end", "{}\n"), MARKED),
    "rows made with new": ("int[][] a = {\n" + spelt("1 0 2 3", "new int[] {{{}}},\n") + "};", MARKED),
    "a named wall letter": (f"WALL = 'H'\nlevel = {[line.replace('#', 'H') for line in LINES]}", MARKED),
    "a long string": (
        f'def f(m):\n    """Solve it."""\n    if m[0][0] == 1: pass\nmaze = """\n{DRAWN}"""\nf(maze)',
        MARKED,
    ),
    "a long string, indented": (
        "def f():\n    a = '''\n" + "".join(f"    {line}\n" for line in LINES) + "    '''\n",
        MARKED,
    ),
    "a long string, unbroken": (
        f'a = """{DRAWN.strip()}"""\nsteps = [[0, 1, 2], [3, 4, 5]]',
        MARKED,
    ),
    "a long string with an empty row": ('a = """\nS #G\n\n ## \n#   \n"""', maze_from("S.#G/..../.##./#...")),
    "a fenced drawing with an empty row": (
        "So:\n```\nS #G\n\n ## \n#   \n```\nBye\n---",
        maze_from("S.#G/..../.##./#..."),
    ),
    "conditions": (TABLE.replace("maze", "m") + 'if c in ("###", "%%%") or m[0][1] == 1: pass', BARE),
    "listed strings": ("a = [" + ", ".join(f"list({line!r})" for line in LINES) + "]", MARKED),
    "a template string": (f"const a = `\n{DRAWN}`.trim();\nif (a[0][1] == 1) {{ x = 1; y = 0; }}", MARKED),
    "joined strings": ("String a =\n" + " +\n".join(f'  "{line}\\n"' for line in LINES) + ";", MARKED),
    "numbers in a long string": (
        'a = """\n' + spelt("1 0 0 0", "{}\n") + '"""\nstart = 1, 1\ngoal = 1, 5',
        MARKED,
    ),
    "a docstring gives way": (f'"""Such as:\n\n###\n#.#\n"""\n{TABLE}', BARE),
    "a README": (
        f"# Maze\n\n---\n\n| Key | Use |\n|---|---|\n| up | walk |\n\n```\n{DRAWN}```\n\n1. Run it\n---\n",
        MARKED,
    ),
    "a block comment": (f"/* Cells:\n * 0 -> wall\n * 1 -> open\n */\nint m[4][4] = {RAT};", RAT_MAZE),
    "a comment with the word first": (f"# wall: 0, path: 1\nm = {RAT}", RAT_MAZE),
    "a comment in a sentence": (f"# 0 means the cell is blocked\nm = {RAT}", RAT_MAZE),
    "i and j": (TABLE + "var startI = 1\nvar startJ = 1\nvar endI = 1\nvar endJ = 5", MARKED),
    "initials": (TABLE + "int sx = 1, sy = 1, gx = 5, gy = 1;", MARKED),
    "states": (TABLE + "start_state = (1, 1)\ngoal_state = np.array([1, 5])", MARKED),
    "both pairs at once": (TABLE + "start, end = (1, 1), (1, 5)", MARKED),
    "keywords": (TABLE + "print(bfs(maze, start=(1, 1), goal=(1, 5)))", MARKED),
    "arguments": (TABLE + "print(bfs(maze, (1, 1), (1, 5)))", MARKED),
    "setters": (TABLE + "robot.setStart(1, 1);\nrobot.setEnd(1, 5);", MARKED),
    "constructors": (TABLE + "Node start = new Node(1, 1);\npair<int, int> end(1, 5);", MARKED),
    "defaults and comments are no markers": (TABLE + "def f(start=(1, 2)): pass\n# f(goal=(1, 3))", BARE),
    "pairs above a drawing": ("0 0\n0 3\n..#.\n.##.\n....", OPEN),
    "pairs below a drawing": ("..#.\n.##.\n....\n0 0\n3 0\n", OPEN),
    "a size and pairs": ("7 4\n1 1\n5 1\n" + spelt("1 0 0 0", "{}\n").replace(",", ""), MARKED),
    "a size and pairs in a README": (
        "Like this:\n4 7\n1 1\n1 5\n" + spelt("1 0 0 0", "{}\n").replace(", ", "") + "The end\n---",
        MARKED,
    ),
    "an empty line between two rows": ("S #G\n\n ## ", maze_from("S.#G/..../.##.")),
    "every cell in quotes": ('"S","","1","G"\n"","1","1",""\n"","","",""\n', OPEN),
    "spaces after decimal commas": (
        spelt('"1,0_" "0,0" "0,0" "0,0"', "{}\n").replace(" ", "").replace("_", " "),
        BARE,
    ),
    "spaces outside a frame": (DRAWN.replace(".", " ").replace("\n", " \n"), MARKED),
    "a case with a last line": ("4 7\n" + DRAWN + "0 0\n", MARKED),
}


@pytest.mark.parametrize("kind", OPENS)
def test_it_opens_right(kind):
    text, maze = OPENS[kind]
    assert read(text).maze == maze


ASKS = {
    "a word in one cell": (
        "#;#;#;#;#\n#;S;;;#\n#;;;起司;#\n#;#;#;#;#",
        "--symbol",
        {"symbol": "起司=goal"},
        maze_from("#####/#S..#/#..G#/#####"),
    ),
    "rat in a maze": (f"m = {RAT}", "--wall", {"wall": "0"}, RAT_MAZE),
    "only ones join the markers": (
        "S 1 0 1\n0 1 0 0\n1 1 1 G\n0 0 1 0\n1 0 0 0",
        "--wall",
        {"wall": "0"},
        maze_from("S.#./#.##/...G/##.#/.###"),
    ),
    "ones that cross from side to side": (
        "000000\n111000\n001111\n000000\n010000",
        "--wall",
        {"wall": "0"},
        maze_from("######/...###/##..../######/#.####"),
    ),
    "a frame of what is usually floor": (
        DRAWN.translate({35: "+", 46: " ", 71: "X"}),
        "--wall '+' | X",
        {"wall": "+", "symbol": "X=goal"},
        MARKED,
    ),
    "the sizes of other cases are no markers": (
        "3 4\n....\n.#..\n....\n2 2\n#.\n..\n2 3\n#..\n..#\n",
        "--table",
        {"table": 1},
        maze_from("..../.#../...."),
    ),
    "ones beside a named wall": (
        "# 2 is wall\nm = [[2, 2, 2, 2], [1, 0, 0, 2], [2, 2, 1, 2]]",
        "--symbol 1=ROLE",
        {"symbol": "1=floor"},
        maze_from("####/S..#/##G#"),
    ),
    "a judge's cases": (
        "2\n2 4\n1100\n0111\n4 4\n1101\n0100\n0110\n1011\n0 0\n",
        "--table 1 | 2",
        {"table": 2, "wall": "0"},
        RAT_MAZE,
    ),
    "zeros that make no passage": (
        "11111\n10101\n11111",
        "--wall",
        {"wall": "0"},
        maze_from("...../.#.#./....."),
    ),
    "drawn cases": (f"7 4\n{DRAWN}3 2\n#.#\n#.#\n", "--table", {"table": 1}, MARKED),
    "two drawings in a README": (
        f"Small:\n```\n###\n#.#\n```\n```text\n{DRAWN}```\nThat is all.",
        "--table",
        {"table": 2},
        MARKED,
    ),
    "private markers": (
        DRAWN.replace("S", "R").replace("G", "K"),
        "--symbol K=ROLE --symbol R=ROLE",
        {"symbol": {"R": "start", "K": "goal"}},
        MARKED,
    ),
    "any wall letter": (
        f"a = {[line.replace('#', 'W').replace('.', ' ') for line in LINES]}",
        "--wall W",
        {"wall": "W"},
        MARKED,
    ),
    "walls of zeros": (
        DRAWN.translate({35: "0", 46: " ", 83: " ", 71: " "}),
        "--wall 0",
        {"wall": "0"},
        BARE,
    ),
    "private constants": ("a = {\n" + spelt("MUR VIDE VIDE VIDE") + "}", "--wall MUR", {"wall": "MUR"}, BARE),
    "2 and 3 are no size": ("2 3 0\n1 1 0\n0 0 0", "--wall", {"wall": "1"}, maze_from("SG./##./...")),
    "a ruler": ("0123456\n" + DRAWN, "--lines", {"lines": (2, 5)}, MARKED),
    "a last line of marks": (DRAWN + "~?~?~?~\n", "--lines", {"lines": (1, 4)}, MARKED),
}


@pytest.mark.parametrize("kind", ASKS)
def test_the_question_names_the_options_that_open_it(kind):
    text, options, choices, maze = ASKS[kind]
    with pytest.raises(Ambiguous) as caught:
        read(text)
    assert options in str(caught.value)
    assert read(text, **choices).maze == maze


def test_an_answer_keeps_the_case_that_was_chosen():
    text = ASKS["a judge's cases"][0]
    with pytest.raises(Ambiguous) as caught:
        read(text, table=2)
    assert read_data(text.encode(), caught.value.answers[0].choices).maze == RAT_MAZE


def test_costs_among_walls_that_look_like_comments():
    maze = read("3 4\n# S 4 #\n2 # 1 3\n# 5 6 G", symbol="1-9=cost").maze
    assert maze.but(costs=None) == maze_from("#S.#/.#../#..G")
    assert maze.costs.tolist() == [[1, 1, 4, 1], [2, 1, 1, 3], [1, 5, 6, 1]]


@pytest.mark.parametrize(
    "change",
    [
        "maze[1][2] = 1",
        "maze[r, c] ^= 1",
        "maze.append([1] * 7)",
        "maze += [[1] * 7]",
        "maze = [[1] * 7] + maze",
        "maze = [[1 - cell for cell in row] for row in maze]",
        "walls = 1 - np.array(maze)",
        "maze = maze[::-1]",
        "walls = np.where(np.array(maze) == 1, 0, 1)",
        "cells = np.array(maze); cells[1, 2] = 1",
        "for row in maze: row.append(1)",
    ],
)
def test_a_table_that_the_program_changes_is_asked_about(change):
    seen = survey(f"{TABLE}\n{change}\n".encode())
    assert seen.changed_by_program
    assert isinstance(seen.problem, Ambiguous)
    assert all(
        words in str(seen.problem) for words in ("Line 3 changes the table", "Watch", "--changes ignore")
    )
    assert read(f"{TABLE}\n{change}\n", changes="ignore").maze == BARE


def test_a_table_that_is_inverted_where_it_stands():
    assert survey(TABLE.replace("= ", "= 1 - np.array(").replace("\n", ")").encode()).changed_by_program


def test_a_table_that_is_filled_in_row_by_row_is_refused():
    seen = survey(b"grid = ones(3, 4)\ngrid[1] = [1, 0, 0, 1]\ngrid[2] = [1, 1, 0, 1]\n")
    assert seen.changed_by_program and "Watch" in str(seen.problem)


def test_only_python_is_offered_to_be_watched():
    seen = survey(f"var {TABLE.strip()};\nmaze[1][2] = 1;".encode())
    assert not seen.changed_by_program
    assert "Line 2 changes the table" in str(seen.problem) and "Watch" not in str(seen.problem)


def test_reading_a_table_is_no_change():
    uses = "rows = len(maze) - 1\nif maze[r][c] == 1: seen[r][c] = 1\nmaze = np.array(maze)\n# maze[0][0] = 0"
    assert said(TABLE + uses) == ""


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("S #G\n ##\n\n", "Line 3 is blank, and was not read"),
        (OPENS["a last row of spaces"][0], "Line 3 is blank, and was read"),
        ("#S###\n#   #\n### #\n     \n", "Line 4 is blank, and was not read"),
        (OPENS["double width"][0], "two characters"),
        (OPENS["a wide heading"][0], "Line 1 is not part"),
    ],
)
def test_what_is_assumed_is_told(text, words):
    assert words in said(text)


@pytest.mark.parametrize(
    ("text", "choices", "maze"),
    [
        (
            "junk\nwallwall\nwhatelse\n",
            {"lines": "2-3", "split": "characters", "symbol": ["w=wall", "l=wall"], "others": "floor"},
            "#.###.##/#....#..",
        ),
        ("rows = []\nappend('#.#');\nappend('..#');", {"lines": "2-3", "split": "characters"}, "#.#/..#"),
        (
            "grid[0] = [1, 1, 1]\ngrid[1] = [1, 0, 0]",
            {"lines": "1-2", "split": "commas", "wall": "1"},
            "###/#..",
        ),
        ("1,1,1\n1,0\n1,1,1", {"lines": "1-3", "split": "commas", "others": "wall"}, "###/#.#/###"),
        (
            "stone;grass\ngrass;stone",
            {"lines": "1-2", "split": "semicolons", "symbol": "stone=wall"},
            "#./.#",
        ),
        (
            " _ _\n|_  |",
            {"lines": "1-2", "split": "characters", "symbol": ["|=wall", "_=wall"]},
            ".#.#./##..#",
        ),
        ("m = [[1, 1, 1],\n[1, 0, 1],\n[1, 1, 1],\n[1] * 3]", {"lines": "1-3"}, "###/#.#/###"),
    ],
)
def test_refused_text_opens_through_the_choices(text, choices, maze):
    with pytest.raises(MazeError, match="--lines, --split and --symbol"):
        read(text)
    assert "--" not in str(survey(text.encode()).problem)
    assert read(text, **choices).maze.grid.tolist() == maze_from(maze).grid.tolist()


def test_letters_in_rooms_take_their_roles():
    maze = read("+--+--+\n|R  K |\n+--+--+", symbol={"R": "start", "K": "goal"}).maze
    assert (maze.start, maze.goals) == ((0, 0), ((0, 1),))


@pytest.mark.parametrize("kind", OPENS)
def test_the_choices_that_the_survey_reports_give_the_same_walls(kind):
    text, maze = OPENS[kind]
    seen = survey(text.encode())
    roles = {use.symbol: use.role for use in seen.symbols}
    again = read(text, table=seen.table, lines=seen.lines, split=seen.split, symbol=roles)
    assert again.maze.same_grid(maze)


@pytest.mark.parametrize("kind", [*OPENS, *ASKS])
def test_damage_and_any_choices_give_a_maze_or_a_clear_error(kind):
    text = (OPENS | ASKS)[kind][0]
    rng, pieces = np.random.default_rng(len(text)), [*text, *"\n\n\t ,;[]'\"`#|.029", '"""', "```"]
    for _ in range(40):
        damaged = list(text)
        for _ in range(rng.integers(3)):
            at, cut = rng.integers(len(damaged) + 1), rng.choice([0, 1, 1, 9, 99])
            damaged[at : at + cut] = rng.choice(pieces, rng.integers(3)).tolist()
        first = int(rng.integers(1, 5))
        offered = {
            "lines": (first, first + int(rng.integers(6))),
            "split": str(rng.choice(SPLITS)),
            "table": first,
            "symbol": {str(rng.choice(pieces)): str(rng.choice(["wall", "floor", "start", "goal", "cost"]))},
        }
        choices = Choices(**{name: value for name, value in offered.items() if rng.random() < 0.4})
        seen = survey("".join(damaged).encode(), choices)
        assert seen.loaded or (str(seen.problem) and "\n" not in str(seen.problem))
