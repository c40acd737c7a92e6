"""Why? names the test that kept a search out of the first cell of a real route, however it is written."""

import json
import subprocess
import sys
from textwrap import dedent

import pytest
from watching.turning_away import (
    LOOKED_EAST,
    ONE_CONDITION,
    ROWS,
    STYLES,
    each_move,
    marked_line,
)

from mazegui import examples
from mazegui.core.causes import Symptom
from mazegui.core.code_lines import CodeLine
from mazegui.core.maze import Maze
from mazegui.programs.runner import record
from mazegui.programs.scripts.script import Script
from mazegui.programs.watching import WatchedProgram, why
from mazegui.programs.watching.why.questions import first_cause
from mazegui.programs.watching.why.turned_away import turned_away

from .tracing_in_process import case_of


@pytest.mark.parametrize("style", STYLES)
def test_the_part_that_turned_it_away_is_named(style):
    source, sentence = STYLES[style]
    cause = first_cause(case_of(source))
    assert (cause.sentence.english, cause.line) == (sentence, CodeLine(marked_line(source)))


@pytest.mark.parametrize("style", [style for style in STYLES if "W - 1" in STYLES[style][0]])
def test_a_mended_program_has_no_cause(style):
    source = STYLES[style][0].replace("W - 1", "W")
    assert first_cause(case_of(source)) is None


def test_a_room_whose_neighbours_are_all_refused_is_not_said_to_be_refused_itself():
    """At (0, 2) it reads only its own walls, so the facts alone do not show that it went on."""
    source = dedent("""
        class Room:
            def __init__(self):
                self.walls = {"N": True, "E": True, "S": True, "W": True}
        grid = [[Room() for c in range(4)] for r in range(3)]
        WAYS = {"N": (-1, 0), "E": (0, 1), "S": (1, 0), "W": (0, -1)}
        for r, c, way in [(0, 0, "E"), (0, 1, "E"), (0, 2, "E"), (0, 3, "S"), (1, 3, "S"), (0, 0, "S"),
                          (1, 0, "S"), (1, 0, "E"), (1, 1, "E"), (2, 0, "E"), (2, 1, "E")]:
            grid[r][c].walls[way] = False
            grid[r + WAYS[way][0]][c + WAYS[way][1]].walls["W" if way == "E" else "N"] = False
        def search(start, goal):
            queue = [start]
            seen = {start}
            while queue:
                r, c = queue.pop(0)
                if (r, c) == goal:
                    return True
                for way, (dr, dc) in WAYS.items():
                    nr, nc = r + dr, c + dc
                    if not grid[r][c].walls[way] and nc < 3 and (nr, nc) not in seen:
                        seen.add((nr, nc))
                        queue.append((nr, nc))
            return False
        print("found" if search((0, 0), (2, 3)) else "no path")
        """)
    sentence = first_cause(case_of(source)).sentence.english
    assert sentence == "At (0, 2) it looked east, and `nc < 3` was false: 3 < 3."


def test_any_cell_can_be_asked_about():
    case = case_of(ONE_CONDITION)
    assert turned_away(case, (2, 2)) is None
    wall = turned_away(case, (1, 2))
    assert wall.sentence.english == "At (0, 2) it looked south, and `grid[nr][nc] == 0` was false: 1 == 0."
    assert (wall.cell, wall.other_cell) == ((1, 2), (0, 2))
    far = turned_away(case, (3, 5))
    assert (far.sentence.english, far.line) == ("The search never went on from any cell beside (3, 5).", None)


def run_of(folder, source, **options):
    path = folder / "main.py"
    path.write_text(source, encoding="utf-8")
    return record(examples.first_example(), WatchedProgram(source, path.name, str(path), **options))


def test_a_test_in_another_file_is_blamed_there_and_the_second_run_writes_nothing(tmp_path):
    (tmp_path / "rules.py").write_text("def fits(y, x):\n    return 0 <= y < 5 and 0 <= x < 5\n")
    helpers = "from rules import fits\nopen('runs.txt', 'a').write('run')\n"
    test = "if fits(nr, nc) and grid[nr][nc] == 0 and (nr, nc) not in seen:"
    run = run_of(tmp_path, each_move(test, helpers))
    cause = why.Inquiry(run).wait()
    assert (cause.symptom, cause.line, cause.cell) == (Symptom.NO_ROUTE, CodeLine(2, "rules.py"), (0, 5))
    assert "(0, 4)" in run.caption(cause.step).english
    assert (tmp_path / "runs.txt").read_text() == "run"


def test_nothing_is_said_of_a_test_if_the_second_run_goes_differently(tmp_path):
    """The file that it reads has changed, so the second run has a narrower maze."""
    (tmp_path / "width.txt").write_text("6")
    run = run_of(tmp_path, ONE_CONDITION.replace("5, 6", "5, int(open('width.txt').read())"))
    (tmp_path / "width.txt").write_text("4")
    cause = why.cause_of(run)
    assert cause is None


def test_the_tutorial_in_a_dead_end_cannot_go_back(tmp_path):
    source = dedent("""
        maze = [[1, 1, 1, 1, 1], [1, 0, 0, 0, 1], [1, 0, 1, 1, 1], [1, 0, 0, 0, 1], [1, 1, 1, 1, 1]]
        row, col = 1, 1
        ways = [(-1, 0), (0, 1), (1, 0), (0, -1)]
        facing = 1
        def is_clear():
            down, across = ways[facing]
            return maze[row + down][col + across] == 0  # here
        maze[row][col] = 2
        while (row, col) != (3, 3):
            if is_clear():
                row += ways[facing][0]
                col += ways[facing][1]
                maze[row][col] = 2
            else:
                facing = (facing + 1) % 4
        """)
    cause = why.cause_of(run_of(tmp_path, source))
    sentence = "(1, 3) is a dead end. The way back, (1, 2), now holds 2, and so fails `== 0`."
    assert (cause.sentence.english, cause.line.line) == (sentence, marked_line(source))


def test_a_solve_script_is_asked_too():
    source = dedent("""
        def solve(maze, start, goal):
            paths = [[start]]
            seen = {start}
            while paths:
                path = paths.pop(0)
                r, c = path[-1]
                if (r, c) == goal:
                    return path
                for y, x in (r + 1, c), (r - 1, c), (r, c + 1), (r, c - 1):
                    if 0 <= y < 5 and 0 <= x < 5 and not maze[y][x] and (y, x) not in seen:
                        seen.add((y, x))
                        paths.append(path + [(y, x)])
        """)
    run = record(Maze(ROWS, start=(0, 0), goals=[(4, 5)]), Script(source))
    assert why.cause_of(run).sentence.english == LOOKED_EAST + "`x < 5` was false: 5 < 5."


def test_watch_gives_the_line_and_the_cause_of_a_program_that_reads_a_pipe(tmp_path):
    source = ONE_CONDITION.replace("5, 6", "map(int, input().split())")
    (tmp_path / "search.py").write_text(source)
    command = [sys.executable, "-m", "mazegui", "watch", "search.py", "--json"]
    done = subprocess.run(command, input="5 6\n", cwd=tmp_path, capture_output=True, text=True, check=True)
    summary = json.loads(done.stdout)
    assert (summary["file"], summary["line"]) == ("search.py", marked_line(source))
    assert (summary["why"]["symptom"], summary["why"]["cell"]) == ("no-route", [0, 5])
