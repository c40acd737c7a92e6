"""How much it costs to watch an ordinary program. Both times include the start of the program's process."""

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
print(path[::-1])
"""
PEAK = "print(next(line for line in open('/proc/self/status') if 'VmHWM' in line).split()[1])"
# This runs in a fresh process, which makes the steps. It prints the peak of each process, in KiB.
MEASURE = f"""
import sys
import mazegui
from mazegui.examples import first_example
from mazegui.programs.watching import WatchedProgram
run = mazegui.run(first_example(), WatchedProgram(sys.stdin.read()))
print(run.steps, run.output.split()[-1])
{PEAK}
"""
# Both processes took this much for a step when the steps were made in the program's own process.
MOST_BYTES_A_STEP = 550


def _program(side: int) -> str:
    rows = [
        "".join(map(str, row)) for row in generate("kruskal", side, side, seed=1).grid.astype(int).tolist()
    ]
    return f"maze = [list(map(int, row)) for row in {rows}]" + SEARCH


def _watch(source: str) -> Run:
    run = record(generate("kruskal", 5, 5, seed=1), WatchedProgram(source))
    assert run.outcome is Outcome.FINISHED and run.findings and run.findings.route
    return run


def _memory(side: int) -> tuple[int, int]:
    """The peak of the program's process, with its file of facts, plus that of the one that makes the steps.

    The two peaks come one after the other, so their sum is more than is ever in use.
    The number of steps is returned too.
    """
    measured = subprocess.run(
        [sys.executable, "-c", MEASURE],
        input=_program(side) + PEAK,
        check=True,
        capture_output=True,
        text=True,
    )
    steps, *peaks = map(int, measured.stdout.split())
    return 1024 * sum(peaks), steps


def _memory_row() -> Row:
    least, _few_steps = _memory(7)
    peak, steps = _memory(SIDE)
    a_step = (peak - least) / steps
    target = f"at most {MOST_BYTES_A_STEP} bytes"
    work = "Its memory for each step, in both processes"
    return Row(work, f"{a_step:.0f} bytes", target=target, met=a_step <= MOST_BYTES_A_STEP)


def rows() -> Iterator[Row]:
    source = _program(SIDE)
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "search.py")
        path.write_text(source)
        plain = median_seconds(
            lambda: subprocess.run([sys.executable, path], check=True, capture_output=True)
        )
    work = f"Watch a list-based BFS, {SIDE} x {SIDE}, {_watch(source).steps:,} steps"
    yield within(work, median_seconds(lambda: _watch(source)), "plain Python", plain, 20)
    if sys.platform == "linux":
        yield _memory_row()
