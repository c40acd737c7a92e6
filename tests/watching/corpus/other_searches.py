"""Sweeps, a wall follower, a class, numpy, and several searches in one program."""

from .answers import distance, every, letters, route
from .mazes import MARKED_STRINGS, NUMBERS, Needs
from .rules import right_and_down
from .style import FORGETS_LEFT, REPEATS_DOWN, SKIPS_FIRST_ROW, STACK_FOR_QUEUE, WRAPS_ROUND, Fault, Style

WAVES = """
a = $maze
start, end = $start, $goal
m = [[0] * len(a[0]) for _ in a]
m[start[0]][start[1]] = 1
def make_step(k):
    grew = False
    for i in range(len(m)):
        for j in range(len(m[i])):
            if m[i][j] == k:
                for nr, nc in ((i - 1, j), (i, j - 1), (i + 1, j), (i, j + 1)):
                    if 0 <= nr < len(m) and 0 <= nc < len(m[0]) and m[nr][nc] == 0 and a[nr][nc] == $floor:
                        m[nr][nc] = k + 1
                        grew = True
    return grew
k = 1
while m[end[0]][end[1]] == 0 and make_step(k):
    k += 1
if m[end[0]][end[1]] == 0:
    print("The exit is not reachable")
else:
    i, j = end
    the_path = [(i, j)]
    for k in range(m[i][j] - 1, 0, -1):
        for y, x in ((i - 1, j), (i, j - 1), (i + 1, j), (i, j + 1)):
            if 0 <= y < len(m) and 0 <= x < len(m[0]) and m[y][x] == k:
                i, j = y, x
                break
        the_path.append((i, j))
    print(the_path)
"""

RIGHT_AND_DOWN = """
grid = $maze
rows, cols = len(grid), len(grid[0])
def go(r, c, moves):
    if r >= rows or c >= cols or grid[r][c] == $wall:
        return None
    if (r, c) == (rows - 1, cols - 1):
        return moves
    return go(r + 1, c, moves + "D") or go(r, c + 1, moves + "R")
print(go(0, 0, ""))
"""

WALL_FOLLOWER = """
maze = $maze
STEP = [(-1, 0), (0, 1), (1, 0), (0, -1)]
row, col = $start
exit_row, exit_col = $goal
facing = 1
trail = [(row, col)]
for _ in range(300):
    if row == exit_row and col == exit_col:
        print(trail)
        break
    for turn in (1, 0, 3, 2):
        d = (facing + turn) % 4
        if maze[row + STEP[d][0]][col + STEP[d][1]] != $wall:
            facing = d
            row += STEP[d][0]
            col += STEP[d][1]
            trail.append((row, col))
            break
else:
    print("No way out")
"""

SOLVER_CLASS = """
from collections import deque, namedtuple
Point = namedtuple("Point", "row col")
LAYOUT = $maze
class MazeSolver:
    def __init__(self, lines):
        self.cells = [list(line) for line in lines]
        self.entry = self.locate($start_mark)
        self.exit = self.locate($goal_mark)
        self.previous = {self.entry: None}
    def locate(self, symbol):
        for r, line in enumerate(self.cells):
            for c, value in enumerate(line):
                if value == symbol:
                    return Point(r, c)
    def neighbours(self, p):
        for dr, dc in [(-1, 0), (0, -1), (1, 0), (0, 1)]:
            nr, nc = p.row + dr, p.col + dc
            if 0 <= nr < len(self.cells) and 0 <= nc < len(self.cells[0]) and self.cells[nr][nc] != $wall:
                yield Point(nr, nc)
    def solve(self):
        self.queue = deque([self.entry])
        while self.queue:
            p = self.queue.popleft()
            if p == self.exit:
                return self.trace(p)
            for n in self.neighbours(p):
                if n not in self.previous:
                    self.previous[n] = p
                    self.queue.append(n)
    def trace(self, p):
        return [] if p is None else self.trace(self.previous[p]) + [p]
solution = MazeSolver(LAYOUT).solve()
if solution:
    for p in solution:
        print(f"({p.row}, {p.col})")
else:
    print("Unsolvable")
"""

NUMPY = """
from collections import deque
import numpy as np
maze = np.array($maze)
src, dst = $start, $goal
h, w = maze.shape
dist = np.full(maze.shape, -1)
dist[src] = 0
q = deque([src])
while q:
    r, c = q.popleft()
    for dr, dc in [(1, 0), (0, -1), (-1, 0), (0, 1)]:
        nr, nc = r + dr, c + dc
        if 0 <= nr < h and 0 <= nc < w and maze[nr, nc] == $floor and dist[nr, nc] < 0:
            dist[nr, nc] = dist[r, c] + 1
            q.append((nr, nc))
print("steps:", dist[dst])
"""

GRAPH_FIRST = """
maze = $maze
graph = {}
for r in range(len(maze)):
    for c in range(len(maze[0])):
        if maze[r][c] != $wall:
            graph[r, c] = []
for r, c in graph:
    for other in [(r + 1, c), (r, c + 1)]:
        if other in graph:
            graph[r, c].append(other)
            graph[other].append((r, c))
def find_route(graph, first, last):
    routes = [[first]]
    reached = {first}
    while routes:
        route = routes.pop(0)
        if route[-1] == last:
            return route
        for node in graph[route[-1]]:
            if node not in reached:
                reached.add(node)
                routes.append(route + [node])
    return "NO WAY!"
print(find_route(graph, $start, $goal))
"""

SEVERAL = """
from collections import deque
maze = $maze
START, GOAL = $start, $goal
def moves(r, c):
    for dr, dc in [(0, 1), (1, 0), (0, -1), (-1, 0)]:
        nr, nc = r + dr, c + dc
        if 0 <= nr < len(maze) and 0 <= nc < len(maze[0]) and maze[nr][nc] != $wall:
            yield nr, nc
def dfs(cell, visited):
    if cell == GOAL:
        return [cell]
    visited.add(cell)
    for nxt in moves(*cell):
        if nxt not in visited:
            rest = dfs(nxt, visited)
            if rest:
                return [cell] + rest
def bfs():
    queue = deque([[START]])
    visited = {START}
    while queue:
        path = queue.popleft()
        if path[-1] == GOAL:
            return path
        for nxt in moves(*path[-1]):
            if nxt not in visited:
                visited.add(nxt)
                queue.append(path + [nxt])
print("DFS:", dfs(START, set()))
print("BFS:", bfs())
"""

STYLES = (
    Style(
        "waves",
        WAVES,
        route(backwards=True),
        "The exit is not reachable",
        (
            SKIPS_FIRST_ROW,
            Fault("ignores-walls", " and a[nr][nc] == $floor", ""),
        ),
    ),
    Style(
        "right-and-down",
        RIGHT_AND_DOWN,
        letters,
        "None",
        (
            Fault("dropped-return", "return go(r + 1", "go(r + 1"),
            Fault("one-row-too-many", "r >= rows", "r > rows"),
        ),
        needs=Needs(largest=8, corners=True),
        rule=right_and_down,
    ),
    Style(
        "wall-follower",
        WALL_FOLLOWER,
        route(),
        "No way out",
        (Fault("never-turns-back", "(1, 0, 3, 2)", "(1, 0, 3)"),),
        needs=Needs(border=True, tree=True),
    ),
    Style(
        "solver-class",
        SOLVER_CLASS,
        route(many_lines=True),
        "Unsolvable",
        (
            FORGETS_LEFT,
            Fault("dropped-return", "return self.trace(p)", "self.trace(p)"),
        ),
        symbols=MARKED_STRINGS,
    ),
    Style("numpy", NUMPY, distance(), "steps: -1", (STACK_FOR_QUEUE, WRAPS_ROUND), symbols=NUMBERS),
    Style(
        "graph-first",
        GRAPH_FIRST,
        route(),
        "NO WAY!",
        (Fault("links-over-a-cell", "(r, c + 1)]", "(r, c + 1), (r + 2, c)]"),),
    ),
    Style("several-searches", SEVERAL, every(route(), route()), "BFS: None", (REPEATS_DOWN, SKIPS_FIRST_ROW)),
)
