"""Real bots, well and badly behaved, each end in a clear outcome."""

import os
import pickle
import shlex
import sys

import psutil
import pytest
from programs.guests import ThreadedBot, assert_ends
from support import WINDOWS, maze_from, not_on_windows, python

from mazegui.core.errors import MazeError
from mazegui.core.geometry import Heading
from mazegui.core.outcome import Ending, Outcome
from mazegui.core.trace.events import Action, Layer
from mazegui.examples import EXAMPLES
from mazegui.i18n import verbatim
from mazegui.process.forking.starting import template_ids
from mazegui.programs.bots import Bot, example_bot
from mazegui.programs.bots.bot import split_command
from mazegui.programs.runner import Recording

MAZE = maze_from(".../.G#/S#.", Heading.NORTH)
# A bot that laps or waits for ever keeps two cores busy for a share of its patience.
LITTLE_PATIENCE = 3 if WINDOWS else 1
PRELUDE = """
import os, sys, threading
def tell(line): print(line, flush=True)
def ask(line): tell(line); return input()
def log(line): print(line, file=sys.stderr, flush=True)
def solve(): ask("moveForward"); ask("turnRight"); ask("moveForward")
think = threading.Event().wait
"""


def command(code):
    return shlex.join([sys.executable, "-I", "-S", "-c", PRELUDE + code])


def run_bot(code, maze=MAZE, max_steps=None, max_seconds=None, **options):
    return Recording(maze, Bot(command(code), **options), max_steps, max_seconds).wait()


def notes(run):
    return [(note.step, note.text.english) for note in run.notes]


@pytest.mark.parametrize("reset_at", [None, 20])
def test_the_example_bot_wins_the_contest(reset_at):
    bot = pickle.loads(pickle.dumps(example_bot()))
    bot.reset_at = reset_at
    run = Recording(EXAMPLES[-1].load(), bot).wait()
    assert run.outcome is Outcome.REACHED
    assert set(run.marks) == {Layer.COLOUR, Layer.LABEL, Layer.BELIEVED_WALLS}
    assert notes(run)[-1][1] == f"In the middle, with a score of {run.ending.score:g}"
    counts = run.trace.counts(run.steps)
    assert (counts[Action.CRASH], counts[Action.RESET]) == (0, reset_at is not None)
    assert sum(not note.printed for note in run.notes) == (reset_at is not None)


def test_importing_bots_is_light():
    code = "import sys, mazegui.programs.bots; print({'numpy', 'subprocess'} & set(sys.modules))"
    assert python("-c", code).stdout == "set()\n"


@pytest.mark.parametrize("windows", [False, True])
def test_commands_are_split_without_a_shell(windows):
    words = [r"C:\Program Files\py.exe", "it's", 'a "b"', "$HOME", "#1", "", "*"]
    assert split_command(shlex.join(words), windows) == words
    assert split_command('java  -cp "my bot" Main#2', windows) == ["java", "-cp", "my bot", "Main#2"]


def test_windows_paths_need_no_escaping():
    assert split_command(r'C:\O\bot.exe "D:\a b\" x', windows=True) == [r"C:\O\bot.exe", "D:\\a b\\", "x"]
    assert split_command(r"C:\O'Neil\bot.exe", windows=True) == [r"C:\O'Neil\bot.exe"]
    words = [r"C:\O'Neil\python.exe", r"C:\O'Neil\bot.py", "'twas", "pupils'"]
    assert split_command(" ".join(words[:3]), windows=True) == words[:3]
    assert split_command(" ".join(f'"{word}"' for word in words), windows=True) == words


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"command": " "}, "empty"),
        ({"command": '""'}, "empty"),
        ({"command": 'a "b'}, "unclosed"),
        ({"command": "a\0"}, "null"),
        ({"command": "a", "build": '"make'}, "unclosed"),
        ({"command": "a", "reset_at": -1}, "0 or more"),
        ({"command": "a", "reset_at": [3, -1]}, "0 or more"),
        ({"command": "a", "runs": 0}, "1 or more"),
        ({"command": "a", "reset_when_idle": "twice"}, "once"),
        ({"command": "a", "patience": 0}, "more than 0"),
    ],
)
def test_bad_settings_are_refused(options, cause):
    with pytest.raises(MazeError, match=cause):
        Bot(**options)


def test_a_run_goes_on_after_the_goal_unless_told_to_stop():
    code = "solve(); ask('moveForward'); ask('turnLeft'); ask('moveForward')"
    run = run_bot(code)
    assert (run.message, run.steps, run.ending.score) == (
        "Reached the goal! The bot ended at (0, 1).",
        6,
        5.8,
    )
    run = run_bot(code, stop_at_goal=True)
    assert (run.message, run.steps, run.ending.score) == ("Reached the goal!", 3, 5.5)


@pytest.mark.parametrize(
    ("code", "limits", "words", "score"),
    [
        ("sys.exit(3)", {}, "status 3", 5.5),
        ("while True: ask('turnLeft')", {"max_steps": 13}, "limit of 13 steps", 5.5),
        ("while True: ask('turnLeft')", {"max_steps": 13, "run_on": True}, "limit of 13 steps", 6.5),
        ("ask('turnLeft'); ask('moveForward')", {"max_steps": 4, "run_on": True}, "limit of 4 steps", 5.6),
        ("while True: ask('wallLeft')", {"max_seconds": 2 if WINDOWS else 0.3}, "time limit", 5.5),
    ],
)
def test_the_goal_and_the_score_count_however_the_run_ends(code, limits, words, score):
    run = run_bot(f"solve()\n{code}", **limits)
    assert (run.outcome, run.ending.score) == (Outcome.REACHED, score)
    assert words in run.message


@not_on_windows("there a line of the log may be a step away")
def test_the_log_keeps_its_place_among_the_steps():
    run = run_bot("for n in range(300): log(n); ask('turnLeft')\nos.write(2, b'caf\\xe9\\r')")
    assert notes(run) == [*((n + 1, str(n)) for n in range(300)), (301, "caf\ufffd")]


def test_stray_prints_are_listed_and_do_no_harm():
    run = run_bot("tell('hello'); think(0.4); ask('turn\\rLeft\\r'); print('turnLeft', end='')", patience=1)
    assert (run.outcome, run.steps, run.ending.score) == (Outcome.STOPPED, 1, 2000)
    assert notes(run) == [
        (1, "Ignored “hello”, which is not a command."),
        (2, "Ignored “turnLeft”, which has no newline."),
    ]


def test_an_unusual_start_and_goal_are_pointed_out():
    first, second = notes(run_bot("ask('moveForward 2')", maze_from("S.G")))
    assert "bottom left" in first[1]
    assert "middle" in second[1]


def test_a_slow_starter_that_thinks_is_not_cut():
    assert run_bot("think(0.7); ask('mazeWidth'); think(0.7); solve()", patience=1.35).steps == 3


@pytest.fixture(params=["native", "threaded"])
def record(request):
    kind = Bot if request.param == "native" else ThreadedBot
    return lambda code, **options: Recording(MAZE, kind(command(code), **options)).wait()


def test_requests_may_be_sent_far_ahead(record):
    run = record(
        "threading.Thread(target=tell, args=['mazeWidth\\nwallFront\\n' * 50_000]).start()\n"
        "for _ in range(50_000): assert sys.stdin.read(8) == '3\\nfalse\\n'\n"
        "think(0.1); solve()"
    )
    assert run.message == "Reached the goal! The bot ended at (1, 1)."


@pytest.mark.parametrize(
    ("code", "outcome", "words"),
    [
        ("ask('turnLeft'); 1 / 0", "error", "status 1. It last printed “ZeroDivisionError"),
        ("while True: tell('wallFront\\n' * 999 + 'wallLeft')", "error", "does not read the answers"),
        ("while True: log('x' * 100)", "limit", "printed too much"),
        ("while True: os.write(1, b'x' * 9999)", "limit", "a line that never ends"),
    ],
    ids=["dies", "never reads", "floods the log", "floods with no newline"],
)
def test_trouble_with_either_kind_of_pipes(record, code, outcome, words):
    # Where pipes are slow, as under Wine, a flood needs time to reach its limit.
    run = record(code, patience=60 if outcome == "limit" else 4)
    assert run.outcome == outcome, run.message
    assert words in run.message


MISBEHAVIOUR = {
    "never flushes": ("print('mazeWidth'); sys.stdin.readline()", "error", "flush"),
    "spins": ("ask('turnLeft')\nwhile True: pass", "error", "sent nothing for 1 second"),
    "closes its output": ("os.close(1); think()", "error", "sent nothing"),
    "forgets the newline": ("os.write(1, b'wallLeft'); input()", "error", "“wallLeft” with no newline"),
    "misspells": ("ask('wallfront')", "error", "waiting for an answer to “wallfront”"),
    "invents a request": ("ask('whereAmI')", "error", "“whereAmI”, is not a command"),
    "only senses": ("while True: ask('wallLeft')", "limit", "without moving or turning"),
    "senses slowly": ("while True: ask('wallLeft'); think(0.06)", "limit", "The last was “wallLeft”"),
    "only draws": ("for n in range(10**9): tell(f'setText 0 0 {n}')", "limit", "without moving"),
    "floods stdout": ("while True: tell('spam\\n' * 999)", "limit", "without moving"),
    "floods stderr with no newline": ("while True: os.write(2, b'x' * 9999)", "limit", "printed too much"),
    "only logs": ("while True: log('hm'); think(0.05)", "error", "sent nothing"),
    "closes its input": ("os.close(0); tell('turnLeft'); think(0.1); tell('turnLeft')", "stopped", "never"),
}


@pytest.mark.parametrize(("code", "outcome", "words"), MISBEHAVIOUR.values(), ids=MISBEHAVIOUR)
def test_misbehaviour(code, outcome, words):
    run = run_bot(code, patience=1)
    assert (run.outcome, run.ending.score) == (outcome, 2000)
    assert words in run.message
    assert len(run.notes) < 300


def test_a_bot_is_ended_after_the_process_that_would_report_its_death(monkeypatch):
    """Otherwise a busy machine turns the watchdog's reason into "ended by the signal SIGKILL"."""
    parents, kill = [], psutil.Process.kill
    monkeypatch.setattr(
        psutil.Process, "kill", lambda process: (parents.append(process.ppid()), kill(process))
    )
    recording = Recording(MAZE, Bot(command("ask('turnLeft'); think()")))
    while not recording.run.steps and recording.run.ending is None:
        recording.poll(0.05, block=True)
    recording.stop(Ending(Outcome.STOPPED, verbatim("Stopped.")))
    assert parents[0] in {os.getpid(), *template_ids()}


@not_on_windows("Windows has no signals")
def test_a_signal_is_named():
    assert "SIGKILL" in run_bot("os.kill(os.getpid(), 9)").message


@pytest.mark.parametrize(
    ("program", "folder", "words"),
    [
        ("no-such-bot", ".", "Cannot start “no-such-bot”: no such program"),
        ("./notes.txt", ".", "Cannot start “./notes.txt”"),
        ("bot", "absent", "folder does not exist"),
    ],
)
def test_a_bot_that_cannot_start(tmp_path, program, folder, words):
    (tmp_path / "notes.txt").write_text("not a program")
    run = Recording(MAZE, Bot(program, str(tmp_path / folder))).wait()
    assert run.outcome is Outcome.ERROR
    assert words in run.message


@pytest.mark.parametrize("program", ["./made", "made"])
def test_a_build_makes_the_bot_in_its_folder(tmp_path, program):
    name, text = ("made.bat", "@echo turnLeft\n") if WINDOWS else ("made", "#!/bin/sh\necho turnLeft")
    build = f"open({name!r}, 'w').write({text!r}); os.chmod({name!r}, 0o755); print('built')"
    run = Recording(MAZE, Bot(program, str(tmp_path), build=command(build))).wait()
    assert (run.outcome, run.steps, notes(run)) == (Outcome.STOPPED, 1, [(1, "built")])


@pytest.mark.parametrize(
    ("build", "patience", "words"),
    [
        (command("print('main.c:3: oops'); sys.exit(2)"), 10, "status 2. It last printed “main.c:3: oops”"),
        (command("input()"), 10, "EOFError"),
        (command("think()"), 0.01, "had not finished"),
        ("no-such-compiler", 10, "Cannot start “no-such-compiler”"),
    ],
    ids=["fails", "asks", "hangs", "is missing"],
)
def test_a_bad_build_stops_the_run(build, patience, words):
    run = run_bot("solve()", build=build, patience=patience)
    assert (run.outcome, run.steps) == (Outcome.ERROR, 0)
    assert run.message.startswith("The build failed.")
    assert words in run.message


@pytest.mark.parametrize("stopped", [True, False])
@pytest.mark.parametrize("orphaned", [True, False])
def test_no_process_outlives_the_run(tmp_path, stopped, orphaned):
    start = (
        "import subprocess, sys; wait = [sys.executable, '-c', 'import time; time.sleep(90)']\n"
        "with open('pid', 'w') as file: print(subprocess.Popen(wait).pid, file=file)\n"
    )
    if orphaned:
        start = f"import subprocess; subprocess.run([sys.executable, '-c', {start!r}])\n"
    code = start + "ask('turnLeft')\n" + "think()" * stopped
    recording = Recording(MAZE, Bot(command(code), str(tmp_path)))
    while not recording.run.steps and recording.run.ending is None:
        recording.poll(0.05, block=True)
    if stopped:
        recording.stop(Ending(Outcome.STOPPED, verbatim("Stopped.")))
    run = recording.wait()
    assert (run.outcome, run.steps) == (Outcome.STOPPED, 1)
    assert_ends(int((tmp_path / "pid").read_text()))
