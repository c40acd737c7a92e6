"""Ordinary programs to paste into the window, and ways to read what it then shows."""

import projects
from PySide6.QtGui import QGuiApplication
from support import maze_from

WALKER = """field = [
    [1, 1, 1, 1, 1, 1],  # 上 🧱
    [1, 0, 0, 0, 0, 1],
    [1, 1, 1, 1, 0, 1],
    [1, 1, 1, 1, 1, 1],
]
row, col = 1, 1
goal_row, goal_col = 2, 4
ways = [(-1, 0), (0, 1), (1, 0), (0, -1)]
facing = 1
while (row, col) != (goal_row, goal_col):
    down, across = ways[facing]
    if field[row + down][col + across] == 0:
        row += down
        col += across
        field[row][col] = 2
    else:
        facing = (facing + 1) % 4
print("out")
"""
ITS_MAZE = "######/#S...#/####G#/######"
SEARCH = projects.SEARCH.replace("def find(", "def solve(")
# It keeps its links and its distances in tables, so its run has several layers.
SOLVE = """\
def solve(maze, start, goal):
    queue, parent, far = [start], {start: None}, {start: 0}
    while queue:
        row, col = queue.pop(0)
        for r, c in (row, col + 1), (row + 1, col), (row, col - 1), (row - 1, col):
            if maze[r][c] == 0 and (r, c) not in parent:
                parent[r, c] = row, col
                far[r, c] = far[row, col] + 1
                queue.append((r, c))
    route = [goal]
    while route[-1] != start:
        route.append(parent[route[-1]])
    return route[::-1]
"""
WRITTEN = (
    SEARCH + "plan = [[1, 1, 1, 1, 1], [1, 0, 0, 0, 1], [1, 0, 1, 0, 1], [1, 1, 1, 1, 1]]\n"
    "print(solve(plan, (2, 1), (2, 3)))\n"
)
SEARCHED = "#####/#...#/#S#G#/#####"


def paste(user, text):
    QGuiApplication.clipboard().setText(text)
    user.do("paste")


def code(user):
    return user.window.script.content


def walls_and_markers(maze):
    return maze.grid.tolist(), maze.start, maze.goals


def shows(user, drawing):
    return walls_and_markers(user.canvas.scene.maze) == walls_and_markers(maze_from(drawing))
