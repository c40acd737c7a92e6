"""How much it costs to watch an ordinary program. Each side is a whole new process, start included."""

import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

from benchmarks.measure import Row, median_seconds, within
from mazegui.core.outcome import Outcome
from mazegui.core.run import Run
from mazegui.generators import generate
from mazegui.programs.runner import record
from mazegui.programs.watching import WatchedProgram

SIDE = 301

SEARCH = """
side = len(maze)
queue, parent = [(1, 1)], {(1, 1): None}
while queue:
    row, col = queue.pop(0)
    if (row, col) == (side - 2, side - 2):
        break
    for r, c in (row - 1, col), (row, col + 1), (row + 1, col), (row, col - 1):
        if maze[r][c] == 0 and (r, c) not in parent:
            parent[r, c] = row, col
            queue.append((r, c))
path = [(row, col)]
while parent[path[-1]]:
    path.append(parent[path[-1]])
print(len(path))
"""
PEAK = "print(next(line for line in open('/proc/self/status') if 'VmHWM' in line).split()[1])"


def _program(side: int) -> str:
    rows = [
        "".join(map(str, row)) for row in generate("kruskal", side, side, seed=1).grid.astype(int).tolist()
    ]
    return f"maze = [list(map(int, row)) for row in {rows}]" + SEARCH


def _watch(source: str) -> Run:
    run = record(generate("kruskal", 5, 5, seed=1), WatchedProgram(source))
    assert run.outcome is Outcome.FINISHED and run.findings and run.findings.route
    return run


def _bytes_a_step(side: int, least: int) -> tuple[float, int]:
    """The watched process's peak when the program ends, above `least`, and the number of steps."""
    run = _watch(_program(side) + PEAK)
    return (int(run.output.split()[-1]) * 1024 - least) / run.steps, run.steps


def rows() -> Iterator[Row]:
    source = _program(SIDE)
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "search.py")
        path.write_text(source)
        plain = median_seconds(
            lambda: subprocess.run([sys.executable, path], check=True, capture_output=True)
        )
    work = f"Watch a list-based BFS, {SIDE} x {SIDE}, {_watch(source).steps:,} steps"
    yield within(work, median_seconds(lambda: _watch(source)), "plain Python", plain, 25)
    if sys.platform == "linux":
        least = int(_watch(_program(7) + PEAK).output.split()[-1]) * 1024
        small, few = _bytes_a_step(SIDE // 2 | 1, least)
        large, many = _bytes_a_step(2 * SIDE - 1, least)
        work = f"Its memory for each of {many:,} steps"
        baseline = f"of {few:,} steps: {small:.0f} bytes"
        yield Row(
            work,
            f"{large:.0f} bytes",
            baseline,
            f"{large / small:.2f}x",
            "at most 1.5x",
            large <= 1.5 * small,
        )
