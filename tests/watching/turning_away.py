"""Searches that are kept out of a cell, each by a test that is written in another way.

Every program has the same maze, whose only route leads along the last column. The line to blame ends in
`# here`.
"""

from textwrap import dedent, indent

ROWS = [
    [0, 0, 0, 0, 0, 0],
    [0, 1, 1, 1, 1, 0],
    [0, 0, 0, 0, 1, 0],
    [0, 1, 1, 0, 1, 0],
    [0, 0, 0, 0, 1, 0],
]
TOP = f"""from collections import deque
grid = {ROWS}
H, W = 5, 6
start, goal = (0, 0), (4, 5)
MOVES = [(0, 1), (1, 0), (0, -1), (-1, 0)]
"""
FRONTIER = """
def search():
    queue = deque([start])
    seen = {{start}}
    while queue:
        r, c = queue.popleft()
        if (r, c) == goal:
            return True
{expand}
    return False
print("found" if search() else "no path")
"""


def frontier(expand, helpers=""):
    return TOP + dedent(helpers) + FRONTIER.format(expand=indent(dedent(expand).strip("\n"), " " * 8))


def each_move(test, helpers="", moves="MOVES"):
    expand = f"""
        for dr, dc in {moves}:
            nr, nc = r + dr, c + dc
            {test}
                seen.add((nr, nc))
                queue.append((nr, nc))
        """
    return frontier(expand, helpers)


def recursion(body):
    head = "seen = set()\ndef walk(r, c):\n"
    end = '\nprint("found" if walk(*start) else "no path")\n'
    return TOP + head + indent(dedent(body).strip("\n"), "    ") + end


def marked_line(source):
    return next(number for number, line in enumerate(source.splitlines(), 1) if line.endswith("# here"))


NARROW = "0 <= nr < H and 0 <= nc < W - 1 and grid[nr][nc] == 0"
ONE_CONDITION = each_move(f"if {NARROW} and (nr, nc) not in seen:  # here")
LOOKED_EAST = "At (0, 4) it looked east, and "
STYLES = {
    "one condition": (ONE_CONDITION, LOOKED_EAST + "`nc < W - 1` was false: 5 < 5."),
    "a helper's result": (
        each_move(
            "if (nr, nc) not in seen and is_open(nr, nc):",
            """
            def inside(y, x):
                return 0 <= y < H and 0 <= x < W - 1  # here
            def is_open(y, x):
                return inside(y, x) and grid[y][x] == 0
            """,
        ),
        LOOKED_EAST + "`x < W - 1` was false: 5 < 5.",
    ),
    "a helper that says what is blocked": (
        each_move(
            "if not is_blocked((nr, nc)) and (nr, nc) not in seen:",
            """
            def is_blocked(p):
                if p[0] < 0 or p[0] >= H:
                    return True
                if p[1] < 0 or p[1] >= W - 1:  # here
                    return True
                return grid[p[0]][p[1]] == 1
            """,
        ),
        LOOKED_EAST + "`p[1] >= W - 1` was true: 5 >= 5.",
    ),
    "guards that continue": (
        frontier("""
            for dr, dc in MOVES:
                nr = r + dr
                nc = c + dc
                if nr < 0 or nr >= H:
                    continue
                if nc < 0 or nc >= H:  # here
                    continue
                if grid[nr][nc] or (nr, nc) in seen:
                    continue
                seen.add((nr, nc))
                queue.append((nr, nc))
            """),
        LOOKED_EAST + "`nc >= H` was true: 5 >= 5.",
    ),
    "a flag": (
        frontier("""
            for dr, dc in MOVES:
                nr, nc = r + dr, c + dc
                inside = 0 <= nr < H and nc in range(W - 1)  # here
                if inside and grid[nr][nc] == 0 and (nr, nc) not in seen:
                    seen.add((nr, nc))
                    queue.append((nr, nc))
            """),
        LOOKED_EAST + "`nc in range(W - 1)` was false: 5 in range(0, 5).",
    ),
    "a comprehension": (
        frontier("""
            near = [(r + dr, c + dc) for dr, dc in MOVES]
            for cell in [(y, x) for y, x in near if 0 <= y < H and 0 <= x < W - 1]:  # here
                if grid[cell[0]][cell[1]] == 0 and cell not in seen:
                    seen.add(cell)
                    queue.append(cell)
            """),
        LOOKED_EAST + "`x < W - 1` was false: 5 < 5.",
    ),
    "a generator with each move written out": (
        frontier(
            """
            for y, x in around(r, c):
                if grid[y][x] == 0 and (y, x) not in seen:
                    seen.add((y, x))
                    queue.append((y, x))
            """,
            """
            def around(r, c):
                if r > 0:
                    yield r - 1, c
                if c < W - 2:  # here
                    yield r, c + 1
                if r < H - 1:
                    yield r + 1, c
                if c > 0:
                    yield r, c - 1
            """,
        ),
        LOOKED_EAST + "`c < W - 2` was false: 4 < 4.",
    ),
    "a condition of several lines": (
        frontier("""
            for dr, dc in MOVES:
                if (0 <= r + dr < H
                        and 0 <= c + dc < W - 1  # here
                        and grid[r + dr][c + dc] == 0
                        and (r + dr, c + dc) not in seen):
                    seen.add((r + dr, c + dc))
                    queue.append((r + dr, c + dc))
            """),
        LOOKED_EAST + "`c + dc < W - 1` was false: 5 < 5.",
    ),
    "x before y": (
        frontier("""
            for dr, dc in MOVES:
                x, y = r + dr, c + dc
                if 0 <= x < W - 1 and 0 <= y < H and grid[y][x] == 0 and (x, y) not in seen:  # here
                    seen.add((x, y))
                    queue.append((x, y))
            """).replace("(4, 5)", "(5, 4)"),
        LOOKED_EAST + "`x < W - 1` was false: 5 < 5.",
    ),
    "break in the place of continue": (
        frontier("""
            for dr, dc in MOVES:
                nr, nc = r + dr, c + dc
                if not (0 <= nr < H and 0 <= nc < W):  # here
                    break
                if grid[nr][nc] == 0 and (nr, nc) not in seen:
                    seen.add((nr, nc))
                    queue.append((nr, nc))
            """),
        "At (0, 5) it left off before it had looked south, because `nc < W` was false: 6 < 6.",
    ),
    "a graph that is made first": (
        frontier(
            """
            for cell in graph[r, c]:
                if cell not in seen:
                    seen.add(cell)
                    queue.append(cell)
            """,
            """
            def around(r, c):
                near = [(r + dr, c + dc) for dr, dc in MOVES]
                return [(y, x) for y, x in near if 0 <= y < H and 0 <= x < W - 1 and grid[y][x] == 0]  # here
            graph = {(r, c): around(r, c) for r in range(H) for c in range(W) if grid[r][c] == 0}
            """,
        ),
        "Before the search, it left (0, 5) out of the neighbours of (0, 4), "
        "because `x < W - 1` was false: 5 < 5.",
    ),
    "early returns in a recursion": (
        recursion("""
            if r < 0 or r >= H:
                return False
            if c < 0 or c >= W - 1:  # here
                return False
            if grid[r][c] == 1 or (r, c) in seen:
                return False
            if (r, c) == goal:
                return True
            seen.add((r, c))
            return walk(r + 1, c) or walk(r, c + 1) or walk(r - 1, c) or walk(r, c - 1)
            """),
        "It came to (0, 5) and went no further, because `c >= W - 1` was true: 5 >= 5.",
    ),
    "a recursion inside one if": (
        recursion("""
            if 0 <= r < H and 0 <= c < W - 1 and grid[r][c] == 0 and (r, c) not in seen:  # here
                seen.add((r, c))
                if (r, c) == goal:
                    return True
                for dr, dc in MOVES:
                    if walk(r + dr, c + dc):
                        return True
            return False
            """),
        "It came to (0, 5) and went no further, because `c < W - 1` was false: 5 < 5.",
    ),
    "a recursion that tests first": (
        recursion("""
            if (r, c) == goal:
                return True
            seen.add((r, c))
            if r + 1 < H and grid[r + 1][c] == 0 and (r + 1, c) not in seen and walk(r + 1, c):
                return True
            if c + 2 < W and grid[r][c + 1] == 0 and (r, c + 1) not in seen and walk(r, c + 1):  # here
                return True
            if r > 0 and grid[r - 1][c] == 0 and (r - 1, c) not in seen and walk(r - 1, c):
                return True
            if c > 0 and grid[r][c - 1] == 0 and (r, c - 1) not in seen and walk(r, c - 1):
                return True
            return False
            """),
        LOOKED_EAST + "`c + 2 < W` was false: 6 < 6.",
    ),
    "a recursion that returns its first try": (
        recursion("""
            if (r, c) == goal:
                return True
            seen.add((r, c))
            for dr, dc in [(1, 0), (0, 1), (0, -1), (-1, 0)]:
                nr, nc = r + dr, c + dc
                if 0 <= nr < H and 0 <= nc < W and grid[nr][nc] == 0 and (nr, nc) not in seen:
                    return walk(nr, nc)  # here
            return False
            """),
        "At (0, 0) it returned before it had looked east.",
    ),
    "a direction that is never tried": (
        each_move(
            "if 0 <= nr < H and 0 <= nc < W and grid[nr][nc] == 0 and (nr, nc) not in seen:",
            "start = (2, 2)\nWAYS = [(0, 1), (1, 0), (0, -1), (1, 0)]  # here\n",
            moves="WAYS",
        ),
        "It never tries going north, from (2, 0) or from any other cell.",
    ),
    "a cell that passes and is not queued": (
        frontier("""
            for dr, dc in MOVES:
                nr, nc = r + dr, c + dc
                if not (0 <= nr < H and 0 <= nc < W) or grid[nr][nc] or (nr, nc) in seen:
                    continue
                if nr >= 0:  # here
                    seen.add((nr, nc))
                    queue.append((nr, min(nc, 4)))
            """),
        "At (0, 4), `nr >= 0` let (0, 5) pass, but that cell never joined `queue`.",
    ),
    "a goal that its test takes for wall": (
        each_move(
            "if 0 <= nr < H and 0 <= nc < W and grid[nr][nc] == 0 and (nr, nc) not in seen:  # here",
            "grid[4][5] = 'E'\n",
        ),
        "At (3, 5) it looked south, and `grid[nr][nc] == 0` was false: 'E' == 0.",
    ),
}
