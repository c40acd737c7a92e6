"""A*, Dijkstra's algorithm and greedy search."""

from .answers import distance, route
from .mazes import NUMBERED, Needs
from .rules import eight_ways, round_corners
from .style import FORGETS_LEFT, REPEATS_DOWN, SKIPS_FIRST_ROW, STACK_FOR_QUEUE, WRAPS_ROUND, Fault, Style

TUPLES = """
import heapq
grid = $maze
def heuristic(a, b):
    return abs(a[0] - b[0]) + abs(a[1] - b[1])
def astar(grid, start, goal):
    open_set = [(heuristic(start, goal), start)]
    came_from = {}
    g_score = {start: 0}
    while open_set:
        _, current = heapq.heappop(open_set)
        if current == goal:
            path = [current]
            while current in came_from:
                current = came_from[current]
                path.append(current)
            return path[::-1]
        for dr, dc in [(0, 1), (0, -1), (1, 0), (-1, 0)]:
            nr, nc = neighbor = (current[0] + dr, current[1] + dc)
            if 0 <= nr < len(grid) and 0 <= nc < len(grid[0]) and grid[nr][nc] != $wall:
                tentative = g_score[current] + 1
                if tentative < g_score.get(neighbor, float("inf")):
                    came_from[neighbor] = current
                    g_score[neighbor] = tentative
                    heapq.heappush(open_set, (tentative + heuristic(neighbor, goal), neighbor))
    return False
print(astar(grid, $start, $goal))
"""

NODES_IN_HEAP = """
from heapq import heappop, heappush
class Node:
    def __init__(self, position, parent=None):
        self.position = position
        self.parent = parent
        self.g = self.h = self.f = 0
    def __lt__(self, other):
        return self.f < other.f
maze = $maze
def a_star(maze, start, end):
    open_list = [Node(start)]
    closed = set()
    while open_list:
        node = heappop(open_list)
        if node.position in closed:
            continue
        closed.add(node.position)
        if node.position == end:
            path = []
            while node:
                path.append(node.position)
                node = node.parent
            return path[::-1]
        for move in [(0, -1), (0, 1), (-1, 0), (1, 0)]:
            nr, nc = node.position[0] + move[0], node.position[1] + move[1]
            if not (0 <= nr < len(maze) and 0 <= nc < len(maze[0])) or maze[nr][nc] != $floor:
                continue
            child = Node((nr, nc), node)
            child.g = node.g + 1
            child.h = abs(nr - end[0]) + abs(nc - end[1])
            child.f = child.g + child.h
            heappush(open_list, child)
def main():
    path = a_star(maze, $start, $goal)
    if path is None:
        print("Could not find a path")
    else:
        print("Steps:", len(path) - 1)
        print(path)
if __name__ == "__main__":
    main()
"""

MIN_AND_REMOVE = """
class Spot:
    def __init__(self, x, y, g, father):
        self.x, self.y, self.g, self.father = x, y, g, father
area = $maze
ex, ey = $goal_col, $goal_row
opened = [Spot($start_col, $start_row, 0, None)]
closed = []
last = None
while opened:
    best = min(opened, key=lambda s: s.g + abs(s.x - ex) + abs(s.y - ey))
    opened.remove(best)
    closed.append((best.x, best.y))
    if best.x == ex and best.y == ey:
        last = best
        break
    for dx, dy in [(1, 0), (0, -1), (-1, 0), (0, 1)]:
        x, y = best.x + dx, best.y + dy
        if x < 0 or y < 0 or x >= $width or y >= $height or area[y][x] == $wall or (x, y) in closed:
            continue
        same = [s for s in opened if s.x == x and s.y == y]
        if not same:
            opened.append(Spot(x, y, best.g + 1, best))
        elif best.g + 1 < same[0].g:
            same[0].g, same[0].father = best.g + 1, best
result = []
while last:
    result.append([last.x, last.y])
    last = last.father
print(result if result else "unreachable")
"""

GREEDY = """
from queue import PriorityQueue
plan = $maze
home, school = $start, $goal
pq = PriorityQueue()
pq.put((0, home, []))
seen = {home}
answer = None
while not pq.empty():
    _, (r, c), steps = pq.get()
    if (r, c) == school:
        answer = steps
        break
    for dr, dc in [(1, 0), (0, -1), (-1, 0), (0, 1)]:
        nr, nc = r + dr, c + dc
        if 0 <= nr < len(plan) and 0 <= nc < len(plan[0]) and plan[nr][nc] == $floor and (nr, nc) not in seen:
            seen.add((nr, nc))
            pq.put((abs(nr - school[0]) + abs(nc - school[1]), (nr, nc), steps + [(nr, nc)]))
print(answer)
"""

DIJKSTRA_ROUTE = """
import heapq
terrain = $maze
def dijkstra(terrain, source, target):
    dist = {source: 0}
    prev = {}
    heap = [(0, source)]
    while heap:
        d, (r, c) = heapq.heappop(heap)
        if (r, c) == target:
            path = [target]
            while path[-1] != source:
                path.append(prev[path[-1]])
            return d, list(reversed(path))
        for dr, dc in [(1, 0), (0, -1), (-1, 0), (0, 1)]:
            nr, nc = r + dr, c + dc
            if 0 <= nr < len(terrain) and 0 <= nc < len(terrain[0]) and terrain[nr][nc] != $wall:
                nd = d + terrain[nr][nc]
                if (nr, nc) not in dist or nd < dist[nr, nc]:
                    dist[nr, nc] = nd
                    prev[nr, nc] = (r, c)
                    heapq.heappush(heap, (nd, (nr, nc)))
    return None, None
cost, path = dijkstra(terrain, $start, $goal)
if path:
    print("Total cost:", cost)
    print("Path:", path)
else:
    print("No route exists")
"""

DIJKSTRA_COST = """
import heapq
cost = $maze
R, C = len(cost), len(cost[0])
INF = float("inf")
best = [[INF] * C for _ in range(R)]
best[$start_row][$start_col] = 0
pq = [(0, $start_row, $start_col)]
while pq:
    d, r, c = heapq.heappop(pq)
    if d > best[r][c]:
        continue
    for nr, nc in ((r + 1, c), (r - 1, c), (r, c + 1), (r, c - 1)):
        if 0 <= nr < R and 0 <= nc < C and cost[nr][nc] > 0 and d + cost[nr][nc] < best[nr][nc]:
            best[nr][nc] = d + cost[nr][nc]
            heapq.heappush(pq, (best[nr][nc], nr, nc))
total = best[$goal_row][$goal_col]
print(-1 if total == INF else total)
"""

DIJKSTRA_BY_SCAN = """
maze = $maze
origin, destination = $start, $goal
unvisited = {(r, c): 9999 for r in range($height) for c in range($width) if maze[r][c] != $wall}
unvisited[origin] = 0
settled = {}
while unvisited:
    u = min(unvisited, key=unvisited.get)
    if unvisited[u] == 9999:
        break
    settled[u] = unvisited.pop(u)
    for dr, dc in [(1, 0), (0, -1), (-1, 0), (0, 1)]:
        v = (u[0] + dr, u[1] + dc)
        if v in unvisited and settled[u] + 1 < unvisited[v]:
            unvisited[v] = settled[u] + 1
print("Distance:", settled.get(destination))
"""

EIGHT_WAYS_CELLS = """
from collections import deque
grid = $maze
def shortest_path_binary_matrix(grid):
    n = len(grid)
    q = deque([(0, 0, 1)])
    seen = {(0, 0)}
    while q:
        r, c, length = q.popleft()
        if r == n - 1 and c == n - 1:
            return length
        for nr in (r - 1, r, r + 1):
            for nc in (c - 1, c, c + 1):
                if 0 <= nr < n and 0 <= nc < n and grid[nr][nc] == $floor and (nr, nc) not in seen:
                    seen.add((nr, nc))
                    q.append((nr, nc, length + 1))
    return -1
print(shortest_path_binary_matrix(grid))
"""

EIGHT_WAYS = """
import heapq
import math
world = $maze
NEIGHBOURS = [(0, 1), (0, -1), (1, 0), (-1, 0), (1, 1), (1, -1), (-1, 1), (-1, -1)]
def plan(init, dest):
    heap = [(0, 0, init, [init])]
    closed = set()
    while heap:
        f, g, (r, c), way = heapq.heappop(heap)
        if (r, c) == dest:
            return way
        if (r, c) in closed:
            continue
        closed.add((r, c))
        for dr, dc in NEIGHBOURS:
            nr, nc = r + dr, c + dc
            if not (0 <= nr < len(world) and 0 <= nc < len(world[0])) or world[nr][nc] == $wall:
                continue
            if dr and dc and (world[r][nc] == $wall or world[nr][c] == $wall):
                continue
            ng = g + math.hypot(dr, dc)
            heapq.heappush(heap, (ng + math.dist((nr, nc), dest), ng, (nr, nc), way + [(nr, nc)]))
    return []
print(plan($start, $goal))
"""

CORNER_TEST = """
            if dr and dc and (world[r][nc] == $wall or world[nr][c] == $wall):
                continue"""

CUTS_CORNERS = EIGHT_WAYS.replace(CORNER_TEST, "")

STYLES = (
    Style(
        "astar-tuples",
        TUPLES,
        route(),
        "False",
        (
            REPEATS_DOWN,
            Fault("rows-for-columns", "nc < len(grid[0])", "nc < len(grid)"),
            Fault("returns-the-reverse-call", "path[::-1]", "path.reverse() or False"),
        ),
    ),
    Style(
        "astar-nodes-in-heap",
        NODES_IN_HEAP,
        route(),
        "Could not find a path",
        (
            Fault("grandparent", "Node((nr, nc), node)", "Node((nr, nc), node.parent or node)"),
            Fault("nodes-do-not-compare", "__lt__", "less"),
        ),
    ),
    Style(
        "astar-min-and-remove",
        MIN_AND_REMOVE,
        route(xy=True, backwards=True),
        "unreachable",
        (
            FORGETS_LEFT._replace(name="forgets-up"),
            Fault("swapped-indices", "area[y][x]", "area[x][y]"),
        ),
    ),
    Style("greedy", GREEDY, route(without_start=True), "None", (WRAPS_ROUND, FORGETS_LEFT)),
    Style(
        "dijkstra-route",
        DIJKSTRA_ROUTE,
        route(),
        "No route exists",
        (
            SKIPS_FIRST_ROW,
            FORGETS_LEFT,
        ),
        symbols=NUMBERED,
    ),
    Style(
        "dijkstra-cost",
        DIJKSTRA_COST,
        distance(paying=True),
        "-1",
        (
            SKIPS_FIRST_ROW,
            Fault("forgets-the-total", "best[nr][nc] = d + cost[nr][nc]", "best[nr][nc] = cost[nr][nc]"),
        ),
        symbols=NUMBERED,
    ),
    Style("dijkstra-by-scan", DIJKSTRA_BY_SCAN, distance(), "Distance: None", (REPEATS_DOWN,)),
    Style(
        "eight-ways-cells",
        EIGHT_WAYS_CELLS,
        distance(in_cells=True),
        "-1",
        (
            STACK_FOR_QUEUE,
            SKIPS_FIRST_ROW,
        ),
        needs=Needs(square=True, corners=True),
        rule=eight_ways,
    ),
    Style("eight-ways-round-corners", EIGHT_WAYS, route(), "[]", (SKIPS_FIRST_ROW,), rule=round_corners),
    Style("eight-ways-cuts-corners", CUTS_CORNERS, route(), "[]", (WRAPS_ROUND,), rule=eight_ways),
)
