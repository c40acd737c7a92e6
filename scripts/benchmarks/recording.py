"""How much it costs to record a navigator or a script, and to serve a bot.

The baseline of a navigator is `BARE`: the same loop as a first program would have it, with plain
functions over a grid and globals for the row, column and direction. It records nothing, and it
detects no loop or crash. It is plain and not tuned: inlining its functions would make it faster.
Our times are of whole runs, so they include the start of any child process.
"""

import shlex
import statistics
import subprocess
import sys
from collections.abc import Callable, Iterator

from benchmarks.measure import Row, duration, faster, median_seconds, seconds, within
from mazegui import navigators
from mazegui.core.geometry import Heading
from mazegui.core.maze import Maze
from mazegui.core.outcome import Outcome
from mazegui.core.program import Program
from mazegui.core.run import Run
from mazegui.core.trace.events import Layer
from mazegui.core.trace.moments import Inspection
from mazegui.generators import generate
from mazegui.programs.bots import Bot
from mazegui.programs.debugging.debugger import IN_FULL
from mazegui.programs.runner import Recording, record
from mazegui.programs.scripts import Script

SIDE = 2001
TIMES = 3
BOT_ROUNDS = 10_000  # of four requests
REDRAWS = 1_500

LOOP = """
while not_done():
    if is_path_left():
        turn_left()
        move_forward()
    elif is_path_forward():
        move_forward()
    elif is_path_right():
        turn_right()
        move_forward()
    else:
        turn_right()
"""

BARE = """
DIRECTIONS = [(-1, 0), (0, 1), (1, 0), (0, -1)]

def is_open(towards):
    down, right = DIRECTIONS[towards]
    r, c = row + down, col + right
    return 0 <= r < len(grid) and 0 <= c < len(grid[0]) and grid[r][c] == 0

def not_done():
    return (row, col) != goal

def is_path_left():
    return is_open((direction - 1) % 4)

def is_path_forward():
    return is_open(direction)

def is_path_right():
    return is_open((direction + 1) % 4)

def turn_left():
    global direction
    direction = (direction - 1) % 4

def turn_right():
    global direction
    direction = (direction + 1) % 4

def move_forward():
    global row, col
    down, right = DIRECTIONS[direction]
    row += down
    col += right
"""

BOT = f"""
import sys
for _ in range({BOT_ROUNDS}):
    for request in ("wallLeft", "wallFront", "wallRight", "turnRight"):
        sys.stdout.write(request + "\\n")
        sys.stdout.flush()
        sys.stdin.readline()
"""

# As contest bots do, it writes a number in every cell at each step, and flushes each line. Few change.
REDRAWING_BOT = f"""
import sys
def tell(line):
    sys.stdout.write(line + "\\n")
    sys.stdout.flush()
for step in range({REDRAWS}):
    for x in range(16):
        for y in range(16):
            tell(f"setText {{x}} {{y}} {{x + y + (step if x == y == 0 else 0)}}")
    for request in ("wallLeft", "wallFront", "wallRight", "turnRight"):
        tell(request)
        sys.stdin.readline()
"""


def _in_turn(*works: Callable[[], object]) -> list[float]:
    """The median time of each. They take turns, so that a busy spell slows them all."""
    rounds = [[seconds(work) for work in works] for _ in range(TIMES)]
    return [statistics.median(times) for times in zip(*rounds, strict=True)]


def _bare_run(maze: Maze) -> Callable[[], None]:
    assert maze.start
    row, col = maze.start
    state = {"grid": maze.grid.astype(int).tolist(), "goal": maze.goals[0], "row": row, "col": col}
    return lambda: exec(BARE + LOOP, {**state, "direction": int(maze.heading)})


def _solve(maze: Maze, program: Program, inspection: Inspection | None = None) -> int:
    run = Recording(maze, program, may_block=True, inspection=inspection).wait()
    if run.outcome is not Outcome.REACHED:
        raise RuntimeError(f"{program.name}: {run.message}")
    return run.steps


def _navigator_rows() -> Iterator[Row]:
    maze = generate("kruskal", SIDE, SIDE, seed=1)
    built_in = navigators.find("left-hand")
    script = Script(LOOP)
    steps = f"{_solve(maze, built_in):,} steps"
    bare, ours, scripted, inspected = _in_turn(
        _bare_run(maze),
        lambda: _solve(maze, built_in),
        lambda: _solve(maze, script),
        lambda: _solve(maze, script, IN_FULL),
    )
    yield faster(f"Record `left-hand`, {steps}", ours, "bare Python", bare, 1 / 2)
    row = faster(f"Record the same loop as a script, {steps}", scripted, "bare Python", bare, 1 / 3)
    yield row._replace(target="at least 0.33x the speed")
    row = faster("The same script, as the window records it", inspected, "bare Python", bare, 1 / 3)
    yield row._replace(target="at least 0.33x the speed")
    small = generate("kruskal", 11, 11, seed=1)
    yield Row("Record a script on 11 x 11", duration(median_seconds(lambda: _solve(small, script))))


def _echo(words: list[str]) -> None:
    with subprocess.Popen(words, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as bot:
        assert bot.stdin
        assert bot.stdout
        for line in bot.stdout:
            bot.stdin.write(line)
            bot.stdin.flush()


def _answer_requests(words: list[str]) -> None:
    with subprocess.Popen(words, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as bot:
        assert bot.stdin
        assert bot.stdout
        for line in bot.stdout:
            if not line.startswith(b"set"):
                bot.stdin.write(line)
                bot.stdin.flush()


def _serve(words: list[str], turns: int) -> Run:
    maze = generate("kruskal", 16, 16, thin=True).but(start=(15, 0), heading=Heading.NORTH, goals=((7, 7),))
    run = record(maze, Bot(shlex.join(words), run_on=True))
    if run.turns != turns:
        raise RuntimeError(f"the bot: {run.message}")
    return run


def _bot_rows() -> Iterator[Row]:
    asking, drawing = ([sys.executable, "-c", code] for code in (BOT, REDRAWING_BOT))
    echo, ours = _in_turn(lambda: _echo(asking), lambda: _serve(asking, BOT_ROUNDS))
    yield faster(f"Serve a bot {4 * BOT_ROUNDS:,} requests", ours, "pipe echo", echo, 1 / 2)
    bare, ours = _in_turn(lambda: _answer_requests(drawing), lambda: _serve(drawing, REDRAWS))
    yield within(f"Serve a bot that redraws 256 cells at {REDRAWS:,} steps", ours, "a bare reader", bare, 2)
    kept = len(_serve(drawing, REDRAWS).marks[Layer.LABEL].made(0)[0])
    changes = 256 + REDRAWS - 1
    work = f"Of its {256 * REDRAWS:,} drawings, those kept"
    yield Row(work, f"{kept:,}", f"those that change a cell: {changes:,}", "", "no others", kept == changes)


def rows() -> Iterator[Row]:
    yield from _navigator_rows()
    yield from _bot_rows()
