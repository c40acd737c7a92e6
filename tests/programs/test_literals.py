"""Drawing on a program's maze edits just the literal, however it is written."""

import random

import numpy as np
import pytest

from mazegui import Maze, MazeError
from mazegui.core.findings import Findings
from mazegui.formats import read_data
from mazegui.formats.code_tables.finding import find_tables
from mazegui.programs.scripts.recognising import is_program
from mazegui.programs.watching import editing


def cells(wall, floor, opener="[", closer="]"):
    def write(grid):
        rows = (", ".join(wall if solid else floor for solid in row) for row in grid)
        return opener + "".join(f"\n    {opener}{row}{closer},  # 第 1 列" for row in rows) + "\n" + closer

    return write


def lines(grid, gap=""):
    return [gap.join(".#"[solid] for solid in row) for row in grid]


# Each style writes a table, and says what its wall is once Python has evaluated it.
STYLES = [
    (cells("1", "0"), 1),
    (cells("0", "1", "(", ")"), 0),
    (cells("True", "False"), True),
    (cells("'█'", '" "'), "█"),
    (cells("W", "P"), 7),
    (lambda grid: f"np.array({cells('-1', '0')(grid)})", -1),
    (lambda grid: repr(lines(grid)), "#"),
    (lambda grid: "[" + ", ".join(f"list({row!r})" for row in lines(grid)) + "]", "#"),
    (lambda grid: '"""\\\n' + "\n".join(lines(grid)) + '""".split()', "#"),
    (lambda grid: "'''\n    " + "\n    ".join(lines(grid)) + "\n    '''.split()", "#"),
    (lambda grid: "(" + " # it's a row\n".join(repr(row + "\n") for row in lines(grid)) + ").split()", "#"),
    (lambda grid: "[r.split() for r in '''" + "\n".join(lines(grid, " ")) + "'''.splitlines()]", "#"),
]
MARKERS = [
    ("start = ({}, {})\ngoal = [{}, {}]\nplaces = (*start, *goal)", False),
    ("start, goal = ({}, {}), ({}, {})\nplaces = (*start, *goal)", True),
    ("sr = {}\nsc = {}\ngr = {}\ngc = {}\nplaces = sr, sc, gr, gc", False),
    ("col, row = {}, {}\nend_col, end_row = {}, {}\nplaces = col, row, end_col, end_row", True),
    ("def go(*given): return given\nplaces = go({}, {}, {}, {})", False),
]


def random_maze(dice, size):
    grid = np.array([[dice.random() < 0.5 for _ in range(size[1])] for _ in range(size[0])])
    start, goal, floor, wall = dice.sample(list(np.ndindex(size)), 4)
    grid[start] = grid[goal] = grid[floor] = False
    grid[wall] = True
    return Maze(grid, start=start, goals=(goal,))


def found_in(maze, swapped=False):
    grid = tuple(lines(maze.grid.tolist()))
    return Findings("maze", grid=grid, start=maze.start, goals=maze.goals, swapped=swapped)


@pytest.mark.parametrize("seed", range(len(STYLES) * len(MARKERS)))
def test_the_edited_program_is_the_one_that_would_have_been_written(seed):
    dice = random.Random(seed)
    (table, wall), (markers, swapped) = STYLES[seed % len(STYLES)], MARKERS[seed % len(MARKERS)]

    def numbers(maze):
        return tuple(n for cell in (maze.start, *maze.goals) for n in (cell[::-1] if swapped else cell))

    def program(maze):
        head = "W = 7\nP = 8\nways = [(0, 1), (1, 0)]\n名 = '迷宮'; maze = "
        return f"{head}{table(maze.grid.tolist())}\n{markers.format(*numbers(maze))}\n"

    size = dice.randint(3, 12), dice.randint(3, 12)
    maze = random_maze(dice, size)
    written = editing.match(program(maze), found_in(maze, swapped))
    for _edit in range(3):
        assert written.maze == maze
        maze = random_maze(dice, size)
        source = written.rewritten(maze)
        assert source == program(maze)
        exec(source, names := {"np": np})
        assert [[cell == wall for cell in row] for row in names["maze"]] == maze.grid.tolist()
        assert names["places"] == numbers(maze)
        written = editing.read(source, written.notation)


def test_symbols_move_within_the_table_and_may_change_places():
    source = "class A:\n    def __init__(self):\n        self.rows = ['#####', '#S G#', '#####']\n"
    written = editing.guess(source)
    assert written.rewritten(written.maze.but(start=(1, 2))) == source.replace("S G", " SG")
    assert written.rewritten(written.maze.but(start=(1, 3), goals=[(1, 1)])) == source.replace("S G", "G S")


@pytest.mark.parametrize("start", ["todo = [(0, 0)]\nseen[0][0] = 1", "todo = [(0, 0, 1)]", "at = find()"])
def test_a_start_that_is_not_in_one_place_is_not_moved(start):
    maze = Maze(np.array([[0, 0, 1], [1, 0, 1], [1, 0, 0]]), start=(0, 0))
    written = editing.match(f"maze = {maze.grid.astype(int).tolist()}\n{start}\n", found_in(maze))
    with pytest.raises(MazeError, match="not written in one place"):
        written.rewritten(maze.but(start=(1, 1)))


def test_a_table_with_other_walls_than_the_run_found_is_not_its_maze():
    maze = Maze(np.array([[0, 0, 1], [1, 0, 1], [1, 0, 0]]))
    assert editing.match("maze = [[0, 1, 1], [1, 0, 1], [1, 0, 0]]", found_in(maze)) is None
    assert editing.guess("ways = [(0, 1), (1, 0), (0, -1), (-1, 0)]") is None


@pytest.mark.parametrize(
    ("text", "wanted"),
    [
        ("maze = [[0, 1], [1, 0]]\nfor row in maze:\n    print(row)\n", False),
        ("###\n#.#\n###\n", False),
        ("int m[2][2] = {{0, 1}, {1, 0}};\nfor (;;) {\n  go();\n}\n", False),
        ("move_forward()\n", True),
        ("def go():\n    print 'old'\n", True),
    ],
)
def test_a_program_is_told_from_a_maze(text, wanted):
    assert is_program(text) is wanted


AGREED = [
    "地圖 = ['####', '#..#', '####']\n起點 = (1, 2)\n出口 = (1, 1)",
    "def go(m, start, goal): pass\nplan = ['####', '#..#', '####']\ngo(plan, (1, 2), (1, 1))  # (row, col)",
    "maze = ['####', '#..#', '####']\nsr, sc = 1, 2\ner, ec = 1, 1",
    "maze = [[0, 0, 1], [1, 0, 1], [1, 0, 0]]\nstart = (0, 1)\ngoal = (2, 2)",
    "# 1 is path, 0 is wall\nmaze = [[1, 1, 0], [0, 1, 0], [0, 1, 1]]",
    "WALL = 0\nmaze = [[1, 1, 0, 1], [0, 1, 0, 1], [0, 1, 1, 1]]\nrow, col = 0, 1\ncurrent_direction = 2",
    "maze = [[1, 1, 1, 1, 1], [1, 2, 0, 3, 1], [1, 1, 1, 1, 1]]  # 1 is wall",
    "maze = ['#######', '#G.S.G#', '#######']",
    "maze = ['＃＃＃＃＃', '＃S　G＃', '＃＃＃＃＃']",
    "maze = '#####\\n#a.b#\\n#####'",
    "maze = ('#####\\n'  # top\n        '#S.T#\\n'\n        '#####\\n')",
    "def load():\n    return '''\n    #####\n    #A B#\n    #####\n    '''",
    "colours = [[255, 0, 0], [0, 255, 0], [0, 0, 255]]\ngrid = [list('XXXXX'), list('XS.EX'), list('XXXXX')]",
    "maze = ['####', '#..#', '#..#', '####']\nstart = (2, 1)\nend = (1, 2)\nprint(maze[y][x])",
]


@pytest.mark.parametrize("source", AGREED)
def test_opening_a_program_and_drawing_on_it_show_the_same_maze(source):
    written = editing.guess(source)
    assert written.maze == read_data(source.encode()).maze
    grid = written.maze.grid.copy()
    grid[-1, 0] = not grid[-1, 0]
    drawn = written.maze.but(grid=grid)
    assert read_data(written.rewritten(drawn).encode()).maze == drawn


@pytest.mark.parametrize("source", AGREED[:3])
def test_markers_under_other_names_are_found(source):
    assert editing.guess(source).maze.markers == ((1, 2), (1, 1))


def test_one_of_several_goals_moves_alone():
    source = "maze = ['#######', '#G.S.G#', '#######']"
    written = editing.guess(source)
    assert written.rewritten(written.maze.but(goals=[(1, 1), (1, 4)])) == source.replace(".G#", "G.#")


def test_a_table_in_a_docstring_is_never_drawn_on():
    table = "[[0, 0, 1], [1, 0, 1], [1, 0, 0]]"
    source = f'"""For example:\nmaze = {table}\n"""\nmaze = {table}\nstart = (0, 0)\n'
    maze = editing.guess(source).maze
    drawn = editing.guess(source).rewritten(maze.but(grid=np.array([[0, 0, 0], [1, 0, 1], [1, 0, 0]])))
    assert drawn.startswith(f'"""For example:\nmaze = {table}\n"""\nmaze = [[0, 0, 0]')


def test_a_table_is_found_by_its_line():
    source = "a = [  # first\n  [0, 1],\n  [1, 0]]\nprint(a)\nb = '''\n###\n#.#\n'''\nc = ['#.', '.#']\n"
    scanned = find_tables(source)
    names = ["".join(table.name for table in scanned.tables_at(line)) for line in range(1, 10)]
    assert names == ["a", "a", "a", "", "b", "b", "b", "", "c"]
