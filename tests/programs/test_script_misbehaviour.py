"""Whatever a script does, its run ends with a reason and leaves nothing behind."""

import multiprocessing
import sys

import pytest
from programs.guests import assert_ends
from support import MEMORY_IS_LIMITED, maze_from

from mazegui.core.errors import MazeError
from mazegui.core.outcome import Ending, Outcome
from mazegui.i18n import verbatim
from mazegui.navigators import NAVIGATORS
from mazegui.programs.python import program as python_program
from mazegui.programs.runner import Recording, record
from mazegui.programs.scripts import Script

CORRIDOR = maze_from("S...G")
FIRST = "import os, sys; move_forward()\n"
WALK = "while not_done(): move_forward()\n"


def play(source, **limits):
    return record(CORRIDOR, Script(FIRST + source), **limits)


@pytest.fixture
def hasty(monkeypatch):
    """The real guards, with less to wait for."""
    monkeypatch.setattr(python_program, "_PATIENCE", python_program.Patience(computing=1.2, waiting=0.7))


@pytest.mark.parametrize(
    ("source", "outcome", "line", "words"),
    [
        ("while True: pass", "limit", 2, "goes round for ever"),
        (
            "n = 0\nwhile not_done():\n  if is_path_left():\n    move_forward(); n += 1",
            "limit",
            3,
            "for ever",
        ),
        ("def open(): return is_path_left()\nwhile not open():\n  seen = heading()", "limit", 3, "for ever"),
        ("while True: print('again')", "limit", 2, "goes round for ever"),
        ("for n in range(10**9): print(n)", "limit", None, "printed too much"),
        ("for n in range(10**9): print('x' * 999, end='')", "limit", None, "printed too much"),
        (
            "for n in range(10**9):\n  try: print('x' * 999)\n  except: pass",
            "limit",
            None,
            "printed too much",
        ),
        ("def f(): f()\nf()", "error", 2, "RecursionError"),
        ("sys.exit()", "stopped", 2, "exited"),
        ("sys.exit('no way')", "error", 2, "no way"),
        ("os._exit(0)", "stopped", 2, "exited"),
        ("os._exit(3)", "error", 2, "status 3"),
        ("input('Which way? ')", "error", 2, "input()"),
        ("for line in sys.stdin: pass", "error", 2, "input()"),
        ("breakpoint()", "error", 2, "breakpoint()"),
        pytest.param(
            "x = []\nwhile True: x.append(b'x' * (1 << 20))",
            "error",
            3,
            "out of memory",
            marks=MEMORY_IS_LIMITED,
        ),
        pytest.param("x = bytes(2 << 30)", "error", 2, "out of memory", marks=MEMORY_IS_LIMITED),
    ],
)
def test_a_misbehaving_script_gets_a_clear_outcome(source, outcome, line, words):
    run = play(source)
    assert (run.outcome, run.ending.line, run.path) == (outcome, line, [(0, 1)]) and words in run.message


@pytest.mark.parametrize(
    ("action", "outcome"),
    [("move_forward()", "reached"), ("turn_left()", "looping"), ("turn_left(); move_forward()", "error")],
)
def test_a_bare_except_cannot_swallow_the_end(action, outcome):
    assert play(f"while True:\n  try: {action}\n  except: pass").outcome == outcome


@pytest.mark.parametrize("last", ["sys.exit(1)", "os._exit(0)", "input()", "while True: pass"])
def test_idling_on_the_goal_has_reached_it(last):
    assert play(WALK + last).outcome == "reached"


@pytest.mark.parametrize(
    ("source", "line"),
    [
        ("n = 0\nwhile True:\n  n += 1", 3),
        ("import re\nre.match('(a*)*b', 'a' * 99)", 3),
        ("x = 10 ** 10 ** 9", 2),
        ("import time; time.sleep(0.2); sum(range(10**15))", None),
    ],
)
def test_computing_for_ever_is_cut(source, line, hasty):
    run = play(source)
    assert (run.outcome, run.ending.line, run.steps) == ("limit", line, 1) and "computed for" in run.message


def test_waiting_for_ever_is_cut(hasty):
    run = play("\nimport threading; threading.Event().wait()")
    assert (run.outcome, run.ending.line) == ("limit", 3) and "waited" in run.message


@pytest.mark.skipif(sys.platform != "linux", reason="needs SIGSTOP, and Linux's word for a stopped process")
def test_a_stopped_process_is_cut(hasty):
    run = play("import signal; os.kill(os.getpid(), signal.SIGSTOP)")
    assert (run.outcome, run.steps) == ("limit", 1) and "waited" in run.message


THINK = "from time import process_time as now\ndef think(s):\n  end = now() + s\n  while now() < end: pass\n"


def test_a_long_think_is_no_spin():
    assert play(THINK + "think(0.5)\n" + WALK).outcome == "reached"


def test_a_script_that_keeps_stepping_meets_only_the_time_limit(hasty):
    source = THINK + "while not_done():\n  think(0.5)\n  move_forward()"
    assert play(source).outcome == "reached"
    run = play(source, max_seconds=0.2)
    assert run.outcome == "limit" and "time limit of 0.2 s" in run.message


def test_the_time_limit_holds_for_built_ins_too():
    run = record(maze_from("S..#G"), NAVIGATORS["random-mouse"], 50_000_000, 0.05)
    assert run.outcome == "limit" and "time limit" in run.message
    with pytest.raises(MazeError, match="more than 0"):
        play("", max_seconds=0)


def test_sleeping_counts_towards_the_time_limit():
    run = play(
        "import time\nwhile not_done():\n  time.sleep(0.05)\n  turn_left()\n  time.time()", max_seconds=0.5
    )
    assert run.outcome == "limit" and "time limit of 0.5 s" in run.message and run.steps < 100


@pytest.mark.parametrize("turns", [0, 30])
def test_a_hard_crash_keeps_the_first_steps(turns):
    run = play(f"for _ in range({turns}): turn_left()\nos.abort()")
    assert (run.outcome, run.moves, run.turns) == ("error", 1, turns) and "ended suddenly" in run.message


def test_numpy_and_deep_recursion_fit():
    source = (
        "import numpy\nnumpy.ones((300, 300)) @ numpy.ones(300)\ndef f(n): return n and f(n - 1)\nf(5000)\n"
    )
    assert play(source + WALK).outcome == "reached"


POOL = """
import multiprocessing

def same(n):
    return n

if __name__ == "__main__":
    with multiprocessing.get_context({method!r}).Pool(2) as pool:
        print(pool.map(same, [7]))
    while not_done():
        move_forward()
"""


@pytest.mark.parametrize("guarded", [False, True])
@pytest.mark.parametrize("method", multiprocessing.get_all_start_methods())
def test_a_pool_of_processes_works(method, guarded, tmp_path):
    (tmp_path / "mine.py").write_text(POOL.format(method=method))
    run = record(CORRIDOR, Script.from_file(tmp_path / "mine.py"), guarded=guarded)
    assert (run.outcome, [note.text.english for note in run.notes]) == ("reached", ["[7]"])


@pytest.mark.parametrize("stopped", [False, True])
@pytest.mark.parametrize("detached", [False, True])
def test_no_process_or_thread_outlives_the_run(detached, stopped, tmp_path):
    source = (
        "import os, subprocess, sys, threading, time\n"
        "threading.Thread(target=threading.Event().wait).start()\n"
        "wait = [sys.executable, '-c', 'import time; time.sleep(90)']\n"
        f"print(subprocess.Popen(wait, start_new_session={detached}).pid)\n"
        f"while not os.path.exists({str(tmp_path / 'gate')!r}): time.sleep(0.01)\n"
    )
    recording = Recording(CORRIDOR, Script(source))
    while not (recording.run.notes or recording.run.ending):
        recording.poll(0.01, block=True)
    if stopped:
        recording.stop(Ending(Outcome.STOPPED, verbatim("Enough.")))
    else:
        (tmp_path / "gate").write_text("")
    assert recording.wait().outcome == "stopped"
    assert_ends(int(recording.run.notes[0].text.english))


@pytest.mark.parametrize(
    ("moves", "status", "outcome"), [(4, 0, "reached"), (3, 0, "stopped"), (4, 1, "error")]
)
@pytest.mark.parametrize("leave", ["os._exit", "sys.exit"])
def test_another_robots_program_that_exits_is_judged_where_it_stands(leave, moves, status, outcome):
    run = record(CORRIDOR, Script("import os, sys\n" + "move()\n" * moves + f"{leave}({status})"))
    assert run.outcome == outcome
