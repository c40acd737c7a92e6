"""Depth-first searches, by recursion and by a stack."""

from .answers import distance, letters, picture, route, yes
from .mazes import CHARACTERS, MARKED, NUMBERS, Needs
from .rules import right_and_down
from .style import FORGETS_LEFT, REPEATS_DOWN, SKIPS_FIRST_ROW, WRAPS_ROUND, Fault, Style

CHECKS_AFTER = """
maze = $maze
start, end = $start, $goal
visited = set()
path = []
def dfs(r, c):
    if r < 0 or c < 0 or r >= len(maze) or c >= len(maze[0]):
        return False
    if maze[r][c] == $wall or (r, c) in visited:
        return False
    visited.add((r, c))
    path.append((r, c))
    if (r, c) == end:
        return True
    for dr, dc in [(0, 1), (1, 0), (0, -1), (-1, 0)]:
        if dfs(r + dr, c + dc):
            return True
    path.pop()
    return False
if dfs(*start):
    print(path)
else:
    print("No path")
"""

CHECKS_BEFORE = """
lab = $maze
def explore(here, target, seen):
    if here == target:
        return [here]
    seen.add(here)
    for dr, dc in [(-1, 0), (0, -1), (1, 0), (0, 1)]:
        nr, nc = here[0] + dr, here[1] + dc
        if 0 <= nr < len(lab) and 0 <= nc < len(lab[0]) and lab[nr][nc] == $floor and (nr, nc) not in seen:
            rest = explore((nr, nc), target, seen)
            if rest:
                return [here] + rest
    return None
print(explore($start, $goal, set()))
"""

MARKS_THE_MAZE = """
maze = $maze
def walk(row, col):
    if not (0 <= row < len(maze) and 0 <= col < len(maze[0])):
        return False
    if maze[row][col] == $goal_mark:
        return True
    if maze[row][col] in ($wall, "o", "x"):
        return False
    maze[row][col] = "o"
    if walk(row - 1, col) or walk(row, col + 1) or walk(row + 1, col) or walk(row, col - 1):
        return True
    maze[row][col] = "x"
    return False
if walk($start_row, $start_col):
    for line in maze:
        print("".join(line))
else:
    print("This maze has no solution")
"""

SOLUTION_TABLE = """
N = $height
maze = $maze
def is_safe(x, y):
    return x >= 0 and x < N and y >= 0 and y < N and maze[x][y] == $floor
def solve_util(x, y, sol):
    if x == N - 1 and y == N - 1:
        sol[x][y] = 1
        return True
    if is_safe(x, y):
        sol[x][y] = 1
        if solve_util(x + 1, y, sol):
            return True
        if solve_util(x, y + 1, sol):
            return True
        sol[x][y] = 0
    return False
sol = [[0] * N for _ in range(N)]
if solve_util(0, 0, sol):
    for row in sol:
        print(*row)
else:
    print("Solution doesn't exist")
"""

ALL_ROUTES = """
m = $maze
n = len(m)
def rat(r, c, so_far, found, vis):
    if r == n - 1 and c == n - 1:
        found.append(so_far)
        return
    vis[r][c] = True
    for letter, dr, dc in zip("DLRU", [1, 0, 0, -1], [0, -1, 1, 0]):
        nr, nc = r + dr, c + dc
        if 0 <= nr < n and 0 <= nc < n and m[nr][nc] == $floor and not vis[nr][nc]:
            rat(nr, nc, so_far + letter, found, vis)
    vis[r][c] = False
found = []
rat(0, 0, "", found, [[False] * n for _ in range(n)])
print(" ".join(found) if found else -1)
"""

BEST_OF_ALL = """
a = $maze
p, q = $goal_row, $goal_col
book = [[0] * $width for _ in range($height)]
best = 99999
def dfs(x, y, step):
    global best
    if x == p and y == q:
        best = min(best, step)
        return
    for dx, dy in [(0, 1), (1, 0), (0, -1), (-1, 0)]:
        tx, ty = x + dx, y + dy
        if 0 <= tx < $height and 0 <= ty < $width and a[tx][ty] == $floor and book[tx][ty] == 0:
            book[tx][ty] = 1
            dfs(tx, ty, step + 1)
            book[tx][ty] = 0
book[$start_row][$start_col] = 1
dfs($start_row, $start_col, 0)
if best == 99999:
    print("走不到終點")
else:
    print(f"最短需要 {best} 步")
"""

PRINTS_ON_RETURN = """
maze = $maze
def find_path(i, j):
    if maze[i][j] != $floor:
        return False
    maze[i][j] = 2
    if (i, j) == $goal:
        print(i, j)
        return True
    for di, dj in [(0, 1), (1, 0), (0, -1), (-1, 0)]:
        if find_path(i + di, j + dj):
            print(i, j)
            return True
    return False
if not find_path($start_row, $start_col):
    print("没有找到路径")
"""

STACK_POPS = """
world = $maze
def dfs(world, source, target):
    stack = [(source, [source])]
    visited = set()
    while stack:
        node, route = stack.pop()
        if node in visited:
            continue
        visited.add(node)
        if node == target:
            return route, len(visited)
        for dr, dc in [(-1, 0), (1, 0), (0, -1), (0, 1)]:
            nr, nc = node[0] + dr, node[1] + dc
            if 0 <= nr < len(world) and 0 <= nc < len(world[0]) and world[nr][nc] != $wall:
                stack.append(((nr, nc), route + [(nr, nc)]))
    return None, len(visited)
route, explored = dfs(world, $start, $goal)
print("Explored", explored, "cells")
print("Route:", route)
"""

STACK_PEEKS = """
maze = $maze
dirs = [lambda x, y: (x + 1, y), lambda x, y: (x - 1, y), lambda x, y: (x, y - 1), lambda x, y: (x, y + 1)]
def maze_path(x1, y1, x2, y2):
    stack = [(x1, y1)]
    maze[x1][y1] = 2
    while len(stack) > 0:
        cur = stack[-1]
        if cur[0] == x2 and cur[1] == y2:
            for p in stack:
                print(p)
            return True
        for d in dirs:
            nxt = d(cur[0], cur[1])
            if maze[nxt[0]][nxt[1]] == $floor:
                stack.append(nxt)
                maze[nxt[0]][nxt[1]] = 2
                break
        else:
            stack.pop()
    print("沒有路")
    return False
maze_path($start_row, $start_col, $goal_row, $goal_col)
"""

ONE_BASED = """
g = $maze
n, m = len(g), len(g[0])
pre = {}
todo = [(0, 0)]
pre[0, 0] = None
while todo:
    r, c = todo.pop()
    if r == n - 1 and c == m - 1:
        break
    for dr, dc in [(-1, 0), (0, -1), (1, 0), (0, 1)]:
        nr, nc = r + dr, c + dc
        if 0 <= nr < n and 0 <= nc < m and g[nr][nc] == $floor and (nr, nc) not in pre:
            pre[nr, nc] = (r, c)
            todo.append((nr, nc))
def show(cell):
    if pre[cell] is not None:
        show(pre[cell])
    print("(%d,%d)" % (cell[0] + 1, cell[1] + 1))
if (n - 1, m - 1) in pre:
    show((n - 1, m - 1))
else:
    print("NO")
"""

SEARCH_WITH_TRACE = """
grid = $maze
def search(x, y):
    if grid[x][y] == $goal_mark:
        print("found at %d,%d" % (x, y))
        return True
    if grid[x][y] == $wall or grid[x][y] == "v":
        return False
    print("visiting %d,%d" % (x, y))
    grid[x][y] = "v"
    return ((x < len(grid) - 1 and search(x + 1, y))
            or (y > 0 and search(x, y - 1))
            or (x > 0 and search(x - 1, y))
            or (y < len(grid[0]) - 1 and search(x, y + 1)))
print(search($start_row, $start_col))
"""

STYLES = (
    Style(
        "dfs-checks-after",
        CHECKS_AFTER,
        route(),
        "No path",
        (
            Fault("no-unmarking", "    path.pop()\n", ""),
            Fault("no-lower-bound", "r < 0 or c < 0 or ", ""),
            Fault(
                "dropped-return", "if dfs(r + dr, c + dc):\n            return True", "dfs(r + dr, c + dc)"
            ),
        ),
    ),
    Style(
        "dfs-checks-before",
        CHECKS_BEFORE,
        route(),
        "None",
        (
            FORGETS_LEFT,
            Fault("dropped-return", "return [here] + rest", "rest = [here] + rest"),
            Fault("no-memory", "    seen.add(here)\n", ""),
        ),
    ),
    Style(
        "dfs-marks-the-maze",
        MARKS_THE_MAZE,
        picture("o"),
        "This maze has no solution",
        (
            Fault("no-unmarking", '    maze[row][col] = "x"\n', ""),
            Fault("forgets-left", " or walk(row, col - 1)", ""),
        ),
        symbols=MARKED,
        needs=Needs(largest=6),
    ),
    Style(
        "dfs-solution-table",
        SOLUTION_TABLE,
        picture("1", spaced=True),
        "Solution doesn't exist",
        (
            Fault("no-unmarking", "        sol[x][y] = 0\n", ""),
            Fault("one-row-too-many", "x < N and", "x <= N and"),
        ),
        symbols=NUMBERS,
        needs=Needs(largest=7, square=True, corners=True),
        rule=right_and_down,
    ),
    Style(
        "dfs-all-routes",
        ALL_ROUTES,
        letters,
        "-1",
        (Fault("letters-out-of-order", '"DLRU"', '"DRLU"'),),
        needs=Needs(largest=5, square=True, corners=True),
    ),
    Style(
        "dfs-best-of-all",
        BEST_OF_ALL,
        distance(),
        "走不到終點",
        (
            Fault("no-unmarking", "            book[tx][ty] = 0\n", ""),
            Fault("keeps-the-last", "min(best, step)", "step"),
        ),
        needs=Needs(largest=5),
    ),
    Style(
        "dfs-prints-on-return",
        PRINTS_ON_RETURN,
        route(many_lines=True, backwards=True),
        "没有找到路径",
        (REPEATS_DOWN,),
        symbols=NUMBERS,
        needs=Needs(border=True),
    ),
    Style(
        "dfs-stack-pops",
        STACK_POPS,
        route(),
        "Route: None",
        (
            WRAPS_ROUND,
            Fault("records-swapped", "route + [(nr, nc)]", "route + [(nc, nr)]"),
        ),
    ),
    Style(
        "dfs-stack-peeks",
        STACK_PEEKS,
        route(many_lines=True),
        "沒有路",
        (
            Fault("no-break", "                break\n        else:\n", "        if stack[-1] == cur:\n"),
            Fault("either-half-of-goal", "x2 and cur", "x2 or cur"),
        ),
        symbols=NUMBERS + CHARACTERS,
        needs=Needs(border=True),
    ),
    Style(
        "dfs-one-based",
        ONE_BASED,
        route(many_lines=True, first=1),
        "NO",
        (
            SKIPS_FIRST_ROW,
            Fault("tests-the-wrong-column", "g[nr][nc]", "g[nr][c]"),
        ),
        needs=Needs(corners=True),
    ),
    Style(
        "dfs-trace",
        SEARCH_WITH_TRACE,
        yes,
        "False",
        (Fault("skips-first-column", "y > 0", "y > 1"),),
        symbols=MARKED,
    ),
)
