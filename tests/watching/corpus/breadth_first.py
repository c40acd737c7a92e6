"""Breadth-first searches."""

from .answers import distance, letters, picture, route, yes
from .mazes import MARKED_STRINGS, NUMBERS, Needs
from .style import FORGETS_LEFT, REPEATS_DOWN, SKIPS_FIRST_ROW, STACK_FOR_QUEUE, WRAPS_ROUND, Fault, Style

PARENTS = """
from collections import deque
maze = $maze
def bfs(maze, start, goal):
    rows, cols = len(maze), len(maze[0])
    queue = deque([start])
    parent = {start: None}
    while queue:
        current = queue.popleft()
        if current == goal:
            path = []
            while current is not None:
                path.append(current)
                current = parent[current]
            return path[::-1]
        r, c = current
        for dr, dc in [(-1, 0), (1, 0), (0, -1), (0, 1)]:
            nr, nc = r + dr, c + dc
            if 0 <= nr < rows and 0 <= nc < cols and maze[nr][nc] != $wall and (nr, nc) not in parent:
                parent[(nr, nc)] = current
                queue.append((nr, nc))
    return None
print(bfs(maze, $start, $goal))
"""

PATHS_IN_QUEUE = """
from collections import deque
grid = $maze
def shortest_path(grid, src, dst):
    q = deque([(src, [src])])
    seen = {src}
    while q:
        (r, c), path = q.popleft()
        if (r, c) == dst:
            return path
        for dr, dc in ((0, 1), (1, 0), (0, -1), (-1, 0)):
            nr, nc = r + dr, c + dc
            if 0 <= nr < len(grid) and 0 <= nc < len(grid[0]):
                if grid[nr][nc] == $floor and (nr, nc) not in seen:
                    seen.add((nr, nc))
                    q.append(((nr, nc), path + [(nr, nc)]))
result = shortest_path(grid, $start, $goal)
if result:
    print("Path found:", result)
else:
    print("No path found.")
"""

LEVELS = """
board = $maze
def min_steps(board, entrance, exit_):
    layer = [entrance]
    seen = {entrance}
    steps = 0
    while layer:
        next_layer = []
        for r, c in layer:
            if (r, c) == exit_:
                return steps
            for nr, nc in ((r + 1, c), (r - 1, c), (r, c + 1), (r, c - 1)):
                if 0 <= nr < len(board) and 0 <= nc < len(board[0]):
                    if board[nr][nc] != $wall and (nr, nc) not in seen:
                        seen.add((nr, nc))
                        next_layer.append((nr, nc))
        layer = next_layer
        steps += 1
    return -1
print(min_steps(board, $start, $goal))
"""

DISTANCE_TABLE = """
from collections import deque
H, W = $height, $width
a = $maze
sy, sx = $start_row, $start_col
gy, gx = $goal_row, $goal_col
dist = [[-1] * W for _ in range(H)]
dist[sy][sx] = 0
que = deque([(sy, sx)])
while que:
    y, x = que.popleft()
    for dy, dx in [(1, 0), (0, -1), (-1, 0), (0, 1)]:
        ny, nx = y + dy, x + dx
        if ny < 0 or ny >= H or nx < 0 or nx >= W:
            continue
        if a[ny][nx] == $wall or dist[ny][nx] != -1:
            continue
        dist[ny][nx] = dist[y][x] + 1
        que.append((ny, nx))
print(dist[gy][gx])
"""

COUNTS_IN_MAZE = """
from collections import deque
graph = $maze
n, m = len(graph), len(graph[0])
dx = [-1, 1, 0, 0]
dy = [0, 0, -1, 1]
def bfs(x, y):
    queue = deque()
    queue.append((x, y))
    while queue:
        x, y = queue.popleft()
        for i in range(4):
            nx = x + dx[i]
            ny = y + dy[i]
            if 0 <= nx < n and 0 <= ny < m and graph[nx][ny] == 1:
                graph[nx][ny] = graph[x][y] + 1
                queue.append((nx, ny))
    return graph[n - 1][m - 1]
answer = bfs(0, 0)
print(answer if answer > 1 else -1)
"""

DISTANCE_IN_QUEUE = """
from collections import deque
mat = $maze
def find_length(mat, i, j, x, y):
    visited = [[False] * len(mat[0]) for _ in mat]
    visited[i][j] = True
    q = deque([(i, j, 0)])
    while q:
        i, j, d = q.popleft()
        if i == x and j == y:
            return d
        for a, b in [(-1, 0), (0, -1), (0, 1), (1, 0)]:
            nr, nc = i + a, j + b
            if 0 <= nr < len(mat) and 0 <= nc < len(mat[0]) and mat[nr][nc] == $floor and not visited[nr][nc]:
                visited[nr][nc] = True
                q.append((nr, nc, d + 1))
length = find_length(mat, $start_row, $start_col, $goal_row, $goal_col)
if length is None:
    print("Destination cannot be reached")
else:
    print("The shortest path has length", length)
"""

FROM_THE_GOAL = """
from collections import deque
maze = $maze
mouse = $start
cheese = $goal
def neighbours(cell):
    for dr, dc in [(-1, 0), (0, -1), (1, 0), (0, 1)]:
        nr, nc = cell[0] + dr, cell[1] + dc
        if 0 <= nr < len(maze) and 0 <= nc < len(maze[0]) and maze[nr][nc] != $wall:
            yield nr, nc
flood = {cheese: 0}
todo = deque([cheese])
while todo:
    cell = todo.popleft()
    for other in neighbours(cell):
        if other not in flood:
            flood[other] = flood[cell] + 1
            todo.append(other)
if mouse not in flood:
    print("The mouse cannot reach the cheese")
else:
    walk = [mouse]
    while walk[-1] != cheese:
        walk.append(min(neighbours(walk[-1]), key=flood.get))
    print(" -> ".join(str(cell) for cell in walk))
"""

HEAD_AND_TAIL = """
migong = $maze
qidian = $start
zhongdian = $goal
que = [None] * 200
que[0] = (qidian[0], qidian[1], -1)
head, tail = 0, 1
book = [qidian]
found = False
while head < tail:
    x, y, _ = que[head]
    if x == zhongdian[0] and y == zhongdian[1]:
        found = True
        break
    for dx, dy in [(0, 1), (1, 0), (0, -1), (-1, 0)]:
        tx, ty = x + dx, y + dy
        if migong[tx][ty] == $floor and (tx, ty) not in book:
            book.append((tx, ty))
            que[tail] = (tx, ty, head)
            tail += 1
    head += 1
if found:
    print("從終點倒推的路徑：")
    while head != -1:
        print(que[head][:2])
        head = que[head][2]
else:
    print("找不到出口")
"""

FRONTIER_CLASS = """
class Node:
    def __init__(self, state, parent):
        self.state = state
        self.parent = parent
class QueueFrontier:
    def __init__(self):
        self.frontier = []
    def add(self, node):
        self.frontier.append(node)
    def contains_state(self, state):
        return any(node.state == state for node in self.frontier)
    def remove(self):
        node = self.frontier[0]
        self.frontier = self.frontier[1:]
        return node
walls = $maze
def solve(start, goal):
    frontier = QueueFrontier()
    frontier.add(Node(start, None))
    explored = set()
    while frontier.frontier:
        node = frontier.remove()
        if node.state == goal:
            print("States explored:", len(explored))
            cells = []
            while node.parent is not None:
                cells.append(node.state)
                node = node.parent
            cells.reverse()
            return cells
        explored.add(node.state)
        r, c = node.state
        for nr, nc in [(r - 1, c), (r + 1, c), (r, c - 1), (r, c + 1)]:
            if 0 <= nr < $height and 0 <= nc < $width and walls[nr][nc] != $wall:
                if (nr, nc) not in explored and not frontier.contains_state((nr, nc)):
                    frontier.add(Node((nr, nc), node))
print(solve($start, $goal) or "no solution")
"""

SYMBOLS_AND_PICTURE = """
from queue import Queue
level = $maze
def find(symbol):
    for r, row in enumerate(level):
        if symbol in row:
            return r, row.index(symbol)
def search():
    q = Queue()
    q.put([find($start_mark)])
    visited = {find($start_mark)}
    while not q.empty():
        trail = q.get()
        r, c = trail[-1]
        if level[r][c] == $goal_mark:
            return trail
        for dr, dc in [(-1, 0), (0, -1), (1, 0), (0, 1)]:
            nr, nc = r + dr, c + dc
            if 0 <= nr < len(level) and 0 <= nc < len(level[0]) and (nr, nc) not in visited:
                if level[nr][nc] != $wall:
                    visited.add((nr, nc))
                    q.put(trail + [(nr, nc)])
trail = search()
if trail is None:
    print("There is no way out!")
else:
    canvas = [list(row) for row in level]
    for r, c in trail[1:-1]:
        canvas[r][c] = "*"
    for row in canvas:
        print("".join(row))
"""

X_THEN_Y = """
tiles = $maze
player = ($start_col, $start_row)
treasure = ($goal_col, $goal_row)
width, height = len(tiles[0]), len(tiles)
came_from = {player: None}
frontier = [player]
while frontier:
    x, y = frontier.pop(0)
    for nx, ny in [(x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)]:
        if 0 <= nx < width and 0 <= ny < height and tiles[ny][nx] != $wall and (nx, ny) not in came_from:
            came_from[(nx, ny)] = (x, y)
            frontier.append((nx, ny))
way = []
if treasure in came_from:
    spot = treasure
    while spot:
        way.insert(0, spot)
        spot = came_from[spot]
print(way)
"""

LETTERS = """
from collections import deque
field = $maze
MOVES = {"U": (-1, 0), "D": (1, 0), "L": (0, -1), "R": (0, 1)}
def directions(a, b):
    pending = deque([(a, "")])
    done = set()
    while pending:
        pos, moves = pending.popleft()
        if pos == b:
            return moves
        if pos in done:
            continue
        done.add(pos)
        for letter, (dr, dc) in MOVES.items():
            nr, nc = pos[0] + dr, pos[1] + dc
            if 0 <= nr < len(field) and 0 <= nc < len(field[0]) and field[nr][nc] == $floor:
                pending.append(((nr, nc), moves + letter))
    return "IMPOSSIBLE"
print(directions($start, $goal))
"""

TRACE = """
maze = $maze
begin, end = $start, $goal
queue = [begin]
steps = {begin: 0}
for r, c in queue:
    print("走到", (r, c))
    if (r, c) == end:
        print("最少步數：", steps[end])
        break
    for dr, dc in [(0, 1), (0, -1), (1, 0), (-1, 0)]:
        nr, nc = r + dr, c + dc
        if 0 <= nr < len(maze) and 0 <= nc < len(maze[0]) and maze[nr][nc] != $wall and (nr, nc) not in steps:
            steps[nr, nc] = steps[r, c] + 1
            queue.append((nr, nc))
else:
    print("無解")
"""

REACHABLE = """
from collections import deque
room = $maze
def can_escape(room, me, door):
    q = deque([me])
    visited = {me}
    while q:
        r, c = q.popleft()
        for dr, dc in [(1, 0), (0, -1), (-1, 0), (0, 1)]:
            nr, nc = r + dr, c + dc
            if 0 <= nr < len(room) and 0 <= nc < len(room[0]) and room[nr][nc] == $floor:
                if (nr, nc) == door:
                    return True
                if (nr, nc) not in visited:
                    visited.add((nr, nc))
                    q.append((nr, nc))
    return False
print(can_escape(room, $start, $goal))
"""

STYLES = (
    # Walls enter this queue, but nothing is reached from them.
    Style("bfs-tests-on-leaving", PARENTS.replace("maze[nr][nc]", "maze[r][c]"), route(), "None"),
    Style(
        "bfs-parents",
        PARENTS,
        route(),
        "None",
        (
            FORGETS_LEFT,
            Fault("one-row-too-many", "nr < rows", "nr <= rows"),
            Fault("compares-a-row-with-wall", "maze[nr][nc]", "maze[nr]"),
            Fault("dropped-return", "return path[::-1]", "path.reverse()\n            break"),
        ),
    ),
    Style(
        "bfs-paths-in-queue",
        PATHS_IN_QUEUE,
        route(),
        "No path found.",
        (
            WRAPS_ROUND,
            REPEATS_DOWN,
            Fault(
                "shared-list",
                "q.append(((nr, nc), path + [(nr, nc)]))",
                "path.append((nr, nc))\n                    q.append(((nr, nc), path))",
            ),
        ),
    ),
    Style(
        "bfs-levels",
        LEVELS,
        distance(),
        "-1",
        (
            SKIPS_FIRST_ROW,
            Fault(
                "counts-each-cell",
                "        layer = next_layer\n        steps += 1",
                "            steps += 1\n        layer = next_layer",
            ),
        ),
    ),
    Style(
        "bfs-distance-table",
        DISTANCE_TABLE,
        distance(),
        "-1",
        (
            STACK_FOR_QUEUE,
            Fault("shared-rows", "[[-1] * W for _ in range(H)]", "[[-1] * W] * H"),
            Fault("looks-up-swapped", "dist[gy][gx]", "dist[gx][gy]"),
        ),
    ),
    Style(
        "bfs-counts-in-maze",
        COUNTS_IN_MAZE,
        distance(in_cells=True),
        "-1",
        (
            STACK_FOR_QUEUE,
            Fault("three-directions", "range(4)", "range(3)"),
        ),
        symbols=NUMBERS[1:],
        needs=Needs(corners=True),
    ),
    Style(
        "bfs-distance-in-queue",
        DISTANCE_IN_QUEUE,
        distance(),
        "Destination cannot be reached",
        (
            STACK_FOR_QUEUE,
            Fault("either-half-of-goal", "i == x and j == y", "i == x or j == y"),
            Fault("adds-two", "d + 1", "d + 2"),
        ),
    ),
    Style(
        "bfs-from-the-goal", FROM_THE_GOAL, route(), "The mouse cannot reach the cheese", (SKIPS_FIRST_ROW,)
    ),
    Style(
        "bfs-head-and-tail",
        HEAD_AND_TAIL,
        route(many_lines=True, backwards=True),
        "找不到出口",
        (
            FORGETS_LEFT,
            Fault("wrong-parent", "(tx, ty, head)", "(tx, ty, tail - 1)"),
        ),
        needs=Needs(border=True),
    ),
    Style(
        "bfs-frontier-class",
        FRONTIER_CLASS,
        route(without_start=True),
        "no solution",
        (
            WRAPS_ROUND,
            Fault("ignores-walls", " and walls[nr][nc] != $wall", ""),
        ),
    ),
    Style(
        "bfs-symbols-and-picture",
        SYMBOLS_AND_PICTURE,
        picture("*"),
        "There is no way out!",
        (
            FORGETS_LEFT,
            Fault("wrong-wall-symbol", "!= $wall", '!= "W"'),
        ),
        symbols=MARKED_STRINGS,
    ),
    Style(
        "bfs-x-then-y",
        X_THEN_Y,
        route(xy=True),
        "[]",
        (
            Fault("swapped-indices", "tiles[ny][nx]", "tiles[nx][ny]"),
            Fault("skips-last-column", "nx < width", "nx < width - 1"),
        ),
    ),
    Style(
        "bfs-letters",
        LETTERS,
        letters,
        "IMPOSSIBLE",
        (
            Fault("left-for-right", '"L": (0, -1), "R": (0, 1)', '"R": (0, -1), "L": (0, 1)'),
            SKIPS_FIRST_ROW,
        ),
    ),
    Style(
        "bfs-trace",
        TRACE,
        distance(),
        "無解",
        (
            REPEATS_DOWN,
            Fault("prints-cells-seen", "steps[end])", "len(steps))"),
        ),
    ),
    Style(
        "bfs-reachable",
        REACHABLE,
        yes,
        "False",
        (
            FORGETS_LEFT,
            Fault("returns-inside-loop", "    return False", "        return False"),
        ),
    ),
)
