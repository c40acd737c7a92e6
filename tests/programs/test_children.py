"""Work in a child process gives the same answers, and leaves no process behind."""

import copy
import os
import random
import subprocess
import sys
from functools import partial

import pytest
from programs import guests
from support import maze_from, not_on_windows, random_maze

import mazegui
from mazegui.core.errors import MazeError
from mazegui.core.outcome import Ending, Outcome
from mazegui.core.routes import shortest_moves
from mazegui.core.trace.events import Layer
from mazegui.i18n import verbatim
from mazegui.navigators import NAVIGATORS, Relay
from mazegui.process.worker import Worker
from mazegui.programs.runner import Function, Recording

CORRIDOR = maze_from("S.G")
PROGRAMS = [*NAVIGATORS.values(), Relay(NAVIGATORS["left-first"], NAVIGATORS["backtrack"])]


def facts(run):
    return run.summary(), run.trace.places.tolist(), run.trace.codes.tolist(), run.notes, run.loop


def label_at_start(run):
    return run.label(int(run.marks[Layer.LABEL].window(run.steps, range(1), range(1))[0, 0]))


def in_child(maze, program):
    program = copy.copy(program)
    program.isolated = True
    return mazegui.run(maze, program)


@pytest.mark.parametrize("thin", [False, True])
@pytest.mark.parametrize("program", PROGRAMS, ids=lambda program: program.name)
def test_a_recording_equals_a_run_in_this_process(program, thin):
    maze = random_maze(random.Random(11), thin, max_side=60)
    assert facts(in_child(maze, program)) == facts(mazegui.run(maze, program))


def test_a_long_noisy_recording_equals_it_too():
    there = mazegui.run(CORRIDOR, guests.Isolated(guests.paint_for_ever), max_steps=40_000)
    here = mazegui.run(CORRIDOR, Function(guests.paint_for_ever), max_steps=40_000)
    assert facts(there) == facts(here)
    assert label_at_start(there) == "n0"  # This was written after the last step.


def test_a_crash_keeps_the_steps_so_far():
    run = mazegui.run(CORRIDOR, guests.Isolated(guests.crash))
    assert (run.outcome, run.path) == ("error", [(0, 1)])
    assert "ended suddenly" in run.message


def test_a_finished_recording_leaves_no_process():
    run = mazegui.run(CORRIDOR, mazegui.Script("import os; print(os.getpid())"))
    guests.assert_ends(int(str(run.notes[0].text)))


def test_stopping_a_hung_program_leaves_no_process():
    recording = Recording(CORRIDOR, guests.Isolated(guests.hang))
    while not (recording.run.steps or recording.run.ending):
        recording.poll(0.01, block=True)
    recording.stop(Ending(Outcome.STOPPED, verbatim("Enough.")))
    run = recording.wait()
    assert (run.outcome, run.steps) == ("stopped", 1)
    guests.assert_ends(int(label_at_start(run)))


def test_a_child_that_is_stuck_in_c_dies_with_its_parent():
    code = (
        "import sys, mazegui; from mazegui.examples import first_example\n"
        "from mazegui.programs.runner import Recording\n"
        "script = mazegui.Script('import os; print(os.getpid()); sum(range(10**11))')\n"
        "recording = Recording(first_example(), script)\n"
        "while not (recording.run.notes or recording.run.ending): recording.poll(0.01, block=True)\n"
        "print(recording.run.notes[0].text, flush=True); sys.stdin.read()"
    )
    with subprocess.Popen(
        [sys.executable, "-c", code], stdin=subprocess.PIPE, stdout=subprocess.PIPE
    ) as parent:
        child = int(parent.stdout.readline())
        parent.kill()
    guests.assert_ends(child)


@not_on_windows("Windows cannot delete a working folder")
def test_a_deleted_working_folder_does_not_stop_a_run(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    tmp_path.rmdir()
    assert in_child(CORRIDOR, PROGRAMS[0]).outcome == "reached"


def test_files_in_the_working_folder_hide_no_module(tmp_path, monkeypatch):
    (tmp_path / "pickle.py").write_text("raise SystemExit(3)")
    monkeypatch.chdir(tmp_path)
    monkeypatch.syspath_prepend(tmp_path)
    assert in_child(CORRIDOR, PROGRAMS[0]).outcome == "reached"


@pytest.fixture
def worker():
    worker = Worker()
    yield worker
    worker.close()


def test_a_worker_serves_results_progress_and_errors(worker, tmp_path):
    reports = []
    assert worker.call(partial(guests.count_to, 3), progress=reports.append) == "done"
    assert reports == [0, 1, 2]
    with pytest.raises(MazeError, match="no such file"):
        worker.call(partial(mazegui.load, tmp_path / "absent.maze"))
    with pytest.raises(RuntimeError, match="ZeroDivisionError"):
        worker.call(partial(divmod, 1, 0))
    assert worker.call(partial(shortest_moves, CORRIDOR)) == 2


def test_killing_a_worker_ends_its_call(worker):
    pid = worker.call(os.getpid)
    with pytest.raises(MazeError, match="ended suddenly"):
        worker.call(guests.report_then_hang, progress=lambda _: worker.kill())
    worker.close()
    guests.assert_ends(pid)
    with pytest.raises(MazeError, match="ended suddenly"):
        worker.call(partial(abs, -1))


def test_an_abandoned_call_never_answers_the_next(worker):
    with pytest.raises(ZeroDivisionError):
        worker.call(partial(guests.count_to, 3), progress=lambda report: 1 / report)
    with pytest.raises(MazeError, match="ended suddenly"):
        worker.call(partial(abs, -1))
