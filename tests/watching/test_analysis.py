"""The maze, the variables and the answer are found from what a program does, however it is written."""

import re

import pytest
from watched import (
    BFS,
    GOAL,
    GRID,
    MAZE,
    MOVES,
    NUMBERS,
    RECURSIVE,
    SEARCH,
    START,
    watch,
)

from mazegui.programs.watching import Guesses

ROUTE = ((1, 1), (1, 2), (1, 3), (2, 3), (3, 3), (3, 4), (3, 5))
TEXT = "\n".join(GRID)
IN_X_AND_Y = re.sub(r"\b(n?)r\b", r"\1x", re.sub(r"\b(n?)c\b", r"\1y", BFS)).replace("[nx][ny]", "[ny][nx]")

STYLES = {
    "tuples": f"maze = {tuple(map(tuple, NUMBERS))}" + SEARCH,
    "numpy": f"import numpy as np\nmaze = np.array({NUMBERS})" + SEARCH.replace("[nr][nc]", "[nr, nc]"),
    "numpy with lists as indexes": f"import numpy as np\nmaze = np.array({NUMBERS})\n"
    "maze[[0, 0], [1, 2]] = maze[[4, 4], 0]" + SEARCH.replace("[nr][nc]", "[nr, nc]"),
    "rows of numpy": f"import numpy as np\nmaze = np.array({NUMBERS}, float)" + SEARCH,
    "strings": f"maze = {TEXT!r}.split()" + SEARCH.replace("== 0", "!= '#'"),
    "zero is wall": f"maze = {[[1 - v for v in row] for row in NUMBERS]}" + SEARCH.replace("== 0", "== 1"),
    "weights": f"maze = {[[0 if v else 1 + c % 2 for c, v in enumerate(row)] for row in NUMBERS]}"
    + SEARCH.replace("== 0", "> 0"),
    "dict": f"maze = {{(r, c): v for r, row in enumerate({GRID}) for c, v in enumerate(row)}}"
    + SEARCH.replace("[nr][nc] == 0", "[nr, nc] == '.'"),
    "dict filled in a loop": f"maze = {{}}\nfor r, row in enumerate({GRID}):\n"
    "  for c, v in enumerate(row): maze[r, c] = v" + SEARCH.replace("[nr][nc] == 0", ".get((nr, nc)) == '.'"),
    "objects": "class Room:\n  def __init__(self, r, v): self.row, self.solid = r, v\n"
    f"maze = [[Room(r, v) for v in row] for r, row in enumerate({NUMBERS})]"
    + SEARCH.replace("maze[nr][nc] == 0", "not maze[nr][nc].solid"),
    "enum": "from enum import Enum\nKind = Enum('Kind', 'OPEN SHUT')\n"
    f"maze = [[Kind(v + 1) for v in r] for r in {NUMBERS}]" + SEARCH.replace("== 0", "is Kind.OPEN"),
    "x, y": MAZE + IN_X_AND_Y + "print(search(maze, (1, 1), (5, 3)))",
    "printed first": MAZE + "for r in range(5):\n  for c in range(7): print(maze[r][c])" + SEARCH,
    "copied first": f"plan = {NUMBERS}\nmaze = [[plan[r][c] for c in range(7)] for r in range(5)]" + SEARCH,
    "with its cost": MAZE + SEARCH.replace("return path[::-1]", "return len(path), path"),
    "guesses beside it": MAZE
    + "guess = [[r * c for c in range(7)] for r in range(5)]\n"
    + SEARCH.replace("        if cell == goal", "        print(guess[r][c])\n        if cell == goal"),
    "one setter for the maze and for a dict": f"import numpy as np\nmaze = np.array({NUMBERS})\n"
    "def put(table, cell, value): table[cell] = value"
    + SEARCH.replace("[nr][nc]", "[nr, nc]").replace(
        "parent[nr, nc] = cell", "put(parent, (nr, nc), cell); put(maze, (nr, nc), 2)"
    ),
    "marks": MAZE + RECURSIVE,
    "marks undone": MAZE
    + """
def go(r, c):
    maze[r][c] = 2
    if (r, c) == (3, 5):
        for row in maze: print(row)
    for a, b in (r + 1, c), (r, c + 1), (r - 1, c), (r, c - 1):
        if maze[a][b] == 0: go(a, b)
    maze[r][c] = 0
go(1, 1)
""",
    "letters": MAZE
    + """
queue, seen = [(1, 1, "")], {(1, 1)}
while queue:
    r, c, moves = queue.pop(0)
    if r == 3 and c == 5: print("Moves:", moves)
    for letter, a, b in ("D", 1, 0), ("R", 0, 1), ("U", -1, 0), ("L", 0, -1):
        if not maze[r + a][c + b] and (r + a, c + b) not in seen:
            seen.add((r + a, c + b))
            queue.append((r + a, c + b, moves + letter))
""",
    "nodes on self": f"""
from dataclasses import dataclass
from queue import PriorityQueue
@dataclass(order=True)
class Node:
    cost: int
    row: int
    col: int
    parent: object = None
class Solver:
    def __init__(self):
        self.grid, self.open, self.closed = {NUMBERS}, PriorityQueue(), set()
    def run(self):
        self.open.put(Node(0, 1, 1))
        while True:
            node = self.open.get()
            self.closed.add((node.row, node.col))
            if (node.row, node.col) == (3, 5):
                break
            for r, c in (node.row + 1, node.col), (node.row, node.col + 1), (node.row - 1, node.col):
                if self.grid[r][c] == 0 and (r, c) not in self.closed:
                    self.open.put(Node(node.cost + 1, r, c, node))
        way = []
        while node:
            way.insert(0, node)
            node = node.parent
        return way
Solver().run()
""",
    "waves": MAZE
    + """
far = [[0] * 7 for _ in range(5)]
far[1][1], wave, end = 1, 0, (3, 5)
while far[end[0]][end[1]] == 0:
    wave += 1
    for i in range(5):
        for j in range(7):
            if far[i][j] == wave:
                for a, b in (i + 1, j), (i, j + 1), (i - 1, j), (i, j - 1):
                    if far[a][b] == 0 and maze[a][b] == 0: far[a][b] = wave + 1
i, j = end
path = [end]
while far[i][j] > 1:
    around = [(i + 1, j), (i, j + 1), (i - 1, j), (i, j - 1)]
    i, j = next((a, b) for a, b in around if far[a][b] == far[i][j] - 1)
    path.append((i, j))
""",
}


@pytest.mark.parametrize("style", STYLES)
def test_the_maze_and_the_answer_are_found(style):
    run = watch(STYLES[style])
    found = run.findings
    assert (run.outcome, found.grid, found.start, found.goals) == ("finished", GRID, START, (GOAL,))
    assert (found.route, found.route_fault, run.mistakes) == (ROUTE, None, [])
    assert f"as short as can be: {MOVES} moves" in run.message


@pytest.mark.parametrize("side", [11, 21])
def test_a_generated_maze_is_taken_as_it_stood_when_the_search_began(side):
    run = watch(
        f"""
import random
maze = [[1] * {side} for _ in range({side})]
def carve(r, c):
    maze[r][c] = 0
    for a, b in random.sample([(0, 2), (2, 0), (0, -2), (-2, 0)], 4):
        if 0 < r + a < {side} and 0 < c + b < {side} and maze[r + a][c + b]:
            maze[r + a // 2][c + b // 2] = 0
            carve(r + a, c + b)
carve(1, 1)
for row in maze: print("".join(".#"[v] for v in row))
"""
        + RECURSIVE
    )
    assert run.findings.grid == tuple(run.output.split())
    assert [each.name for each in run.findings.variables] == ["maze", "go"]


def test_a_maze_may_come_from_a_file_or_be_typed(tmp_path):
    (tmp_path / "plan.txt").write_text(TEXT + "\n")
    search = SEARCH.replace("== 0", "== '.'")
    from_file = "import sys\nmaze = open(sys.argv[1]).readlines()" + search
    assert watch(from_file, path=str(tmp_path / "p.py"), arguments=["plan.txt"]).findings.grid == GRID
    for reading in "[input('Row? ') for _ in range(5)]", "open(0).read().split()":
        assert watch(f"maze = {reading}" + search, stdin=TEXT).findings.grid == GRID
    assert "more input than it was given" in watch("maze = [input()]" + search).message


def test_the_table_can_be_chosen():
    other = "maze = [[0, 0, 0], [1, 1, 0], [0, 0, 0]]\nfor r in range(3): print(maze[r][2 - r])"
    assert watch(MAZE + SEARCH + other).findings.tables == ("maze", "maze (2)")
    chosen = watch(MAZE + SEARCH + other, guesses=Guesses(table="maze (2)"))
    assert chosen.findings.grid == ("...", "##.", "...")


def test_a_program_that_cannot_be_compiled_is_wrong():
    assert watch("print(").rightness == "wrong"
