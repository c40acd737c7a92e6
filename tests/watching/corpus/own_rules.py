"""Programs with rules of their own, and programs that give no answer to a maze."""

from . import rules
from .answers import distance, route
from .mazes import NUMBERED, Needs
from .style import Style

KEY = """
from collections import deque
dungeon = $maze
key, door = $first_thing, $second_thing
def escape(start, goal):
    queue = deque([(start[0], start[1], False, 0)])
    seen = {(start[0], start[1], False)}
    while queue:
        r, c, has_key, steps = queue.popleft()
        if (r, c) == goal:
            return steps
        for nr, nc in ((r + 1, c), (r - 1, c), (r, c + 1), (r, c - 1)):
            if not (0 <= nr < $height and 0 <= nc < $width) or dungeon[nr][nc] == $wall:
                continue
            if (nr, nc) == door and not has_key:
                continue
            state = (nr, nc, has_key or (nr, nc) == key)
            if state not in seen:
                seen.add(state)
                queue.append((*state, steps + 1))
    return -1
print(escape($start, $goal))
"""

BREAKS_A_WALL = """
from collections import deque
board = $maze
n, m = len(board), len(board[0])
visited = [[[0, 0] for _ in range(m)] for _ in range(n)]
def bfs():
    q = deque([(0, 0, 0)])
    visited[0][0][0] = 1
    while q:
        x, y, broken = q.popleft()
        if x == n - 1 and y == m - 1:
            return visited[x][y][broken]
        for nx, ny in ((x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)):
            if 0 <= nx < n and 0 <= ny < m:
                used = broken + (board[nx][ny] == $wall)
                if used <= 1 and not visited[nx][ny][used]:
                    visited[nx][ny][used] = visited[x][y][broken] + 1
                    q.append((nx, ny, used))
    return -1
print(bfs())
"""

KNIGHT = """
from collections import deque
board = $maze
JUMPS = [(2, 1), (1, 2), (-1, 2), (-2, 1), (-2, -1), (-1, -2), (1, -2), (2, -1)]
def tour(start, goal):
    queue = deque([[start]])
    seen = {start}
    while queue:
        path = queue.popleft()
        if path[-1] == goal:
            return path
        for dr, dc in JUMPS:
            r, c = path[-1][0] + dr, path[-1][1] + dc
            if 0 <= r < $height and 0 <= c < $width and board[r][c] != $wall and (r, c) not in seen:
                seen.add((r, c))
                queue.append(path + [(r, c)])
print(tour($start, $goal))
"""

ROLLS = """
maze = $maze
def fewest_kicks(ball, hole):
    kicks = {ball: 0}
    queue = [ball]
    while queue:
        stop = queue.pop(0)
        if stop == hole:
            return kicks[stop]
        for dr, dc in [(0, 1), (0, -1), (1, 0), (-1, 0)]:
            r, c = stop
            while 0 <= r + dr < $height and 0 <= c + dc < $width and maze[r + dr][c + dc] == $floor:
                r += dr
                c += dc
            if (r, c) not in kicks:
                kicks[r, c] = kicks[stop] + 1
                queue.append((r, c))
    return -1
print(fewest_kicks($start, $goal))
"""

HEIGHTS = """
from collections import deque
hills = $maze
start, summit = $start, $goal
steps = {start: 0}
queue = deque([start])
while queue:
    r, c = queue.popleft()
    for nr, nc in ((r + 1, c), (r - 1, c), (r, c + 1), (r, c - 1)):
        if 0 <= nr < $height and 0 <= nc < $width and (nr, nc) not in steps:
            if hills[nr][nc] != $wall and hills[nr][nc] - hills[r][c] <= 2:
                steps[nr, nc] = steps[r, c] + 1
                queue.append((nr, nc))
print(steps.get(summit, "no path"))
"""

TRAPS = """
from collections import deque
maze = $maze
traps = {$first_thing, $second_thing}
def bfs(start, goal):
    queue = deque([(start, 0)])
    visited = {start}
    while queue:
        (r, c), moves = queue.popleft()
        if (r, c) == goal:
            return moves
        for cell in ((r + 1, c), (r - 1, c), (r, c + 1), (r, c - 1)):
            if cell in visited or cell in traps:
                continue
            if 0 <= cell[0] < $height and 0 <= cell[1] < $width and maze[cell[0]][cell[1]] != $wall:
                visited.add(cell)
                queue.append((cell, moves + 1))
print(bfs($start, $goal))
"""

COUNTS_CELLS = """
room = $maze
seen = set()
def fill(r, c):
    if not (0 <= r < len(room) and 0 <= c < len(room[0])) or room[r][c] == $wall or (r, c) in seen:
        return 0
    seen.add((r, c))
    return 1 + fill(r + 1, c) + fill(r - 1, c) + fill(r, c + 1) + fill(r, c - 1)
print(fill($start_row, $start_col))
"""

COUNTS_ROUTES = """
maze = $maze
goal = $goal
def count(r, c, visited):
    if (r, c) == goal:
        return 1
    total = 0
    for nr, nc in ((r + 1, c), (r - 1, c), (r, c + 1), (r, c - 1)):
        if 0 <= nr < $height and 0 <= nc < $width and maze[nr][nc] == $floor and (nr, nc) not in visited:
            total += count(nr, nc, visited | {(r, c)})
    return total
print(count($start_row, $start_col, set()))
"""

COUNTS_BY_TABLE = """
grid = $maze
ways = [[0] * $width for _ in range($height)]
ways[0][0] = 1
for i in range($height):
    for j in range($width):
        if grid[i][j] == $wall:
            continue
        if i > 0:
            ways[i][j] += ways[i - 1][j]
        if j > 0:
            ways[i][j] += ways[i][j - 1]
print(ways[-1][-1])
"""

STYLES = (
    Style("key-and-door", KEY, distance(), "-1", rule=rules.key_and_door),
    Style(
        "breaks-a-wall",
        BREAKS_A_WALL,
        distance(in_cells=True),
        "-1",
        needs=Needs(corners=True),
        rule=rules.break_one_wall,
    ),
    Style("knight", KNIGHT, route(), "None", rule=rules.knight),
    Style("rolls", ROLLS, distance(), "-1", rule=rules.roll),
    Style("heights", HEIGHTS, distance(), "no path", symbols=NUMBERED, rule=rules.climb),
    Style("traps", TRAPS, distance(), "None", rule=rules.avoid_traps),
    Style("counts-cells", COUNTS_CELLS, None, has_goal=False),
    Style("counts-routes", COUNTS_ROUTES, None, needs=Needs(largest=5)),
    Style(
        "counts-by-table",
        COUNTS_BY_TABLE,
        None,
        needs=Needs(largest=8, corners=True),
        rule=rules.right_and_down,
    ),
)
