"""In a batch or a window, runs are copies of a template. They must not differ from runs in a new Python."""

import os
import sys
from contextlib import closing
from functools import partial

import psutil
import pytest
from support import maze_from

from mazegui import WatchedProgram
from mazegui.process.forking import keeping, starting
from mazegui.process.worker import Worker
from mazegui.programs.runner import record

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="only Linux uses templates")
MAZE = maze_from("S..G")
SHOW_PARENT = "import os\nprint(os.getppid())"


@pytest.fixture
def worker():
    """Its next guarded run is a copy."""
    worker = Worker()
    run_in(worker, "pass")
    yield worker
    worker.close()


def run_in(worker, source, seconds=None, python=None):
    return worker.call(
        partial(record, MAZE, WatchedProgram(source, python=python), None, seconds, guarded=True)
    )


def in_new_python(source, seconds=None):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(keeping, "_helpers_modules", None)
        return record(MAZE, WatchedProgram(source), None, seconds, guarded=True)


def is_gone(pid):
    try:
        return psutil.Process(pid).status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


@pytest.mark.parametrize("python", [None, sys.executable])
def test_later_runs_come_from_one_template_which_ends_with_the_worker(python):
    worker = Worker()
    first, second, third = (int(run_in(worker, SHOW_PARENT, python=python).output) for _ in range(3))
    assert first == worker.pid and second == third != worker.pid
    template = psutil.Process(second)
    assert template.children() == []
    worker.close()
    psutil.wait_procs([template], timeout=1)
    assert is_gone(second)


def test_no_run_affects_the_next(worker, tmp_path):
    source = f"""
import builtins, json, os, random, sys, tempfile
note = {str(tmp_path / "note")!r}
print(hasattr(builtins, "left"), "LEFT" in os.environ, os.path.exists(note), os.getcwd())
print(os.listdir(tempfile.gettempdir()), random.random(), hasattr(json, "left"), {{"a", "b", "c"}})
builtins.left = json.left = os.environ["LEFT"] = "behind"
open(note, "w").close()
open(os.path.join(tempfile.gettempdir(), "note"), "w").close()
os.chdir("/")
"""
    new_python = in_new_python(source)
    assert new_python.output.startswith("False False False")
    assert [run_in(worker, source).output for _ in range(3)] == [new_python.output] * 3
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize(
    "source",
    [
        "import os, signal\nos.kill(os.getpid(), signal.SIGTERM)",
        "import time\nwhile time.time(): pass",
        "def down(n): down(n + 1)\ndown(0)",
        "input()",
    ],
)
def test_a_copy_ends_as_a_new_python_does(worker, source):
    new_python = in_new_python(source, seconds=0.3)
    assert str(run_in(worker, source, seconds=0.3).verdict) == str(new_python.verdict)
    assert run_in(worker, "print(1)").output.strip() == "1"


def test_what_a_copy_started_ends_with_it(worker):
    source = "import subprocess\nprint(subprocess.Popen(['sleep', '60']).pid)"
    pid = int(run_in(worker, source).output)
    if not is_gone(pid):
        psutil.wait_procs([psutil.Process(pid)], timeout=1)
    assert is_gone(pid)


def test_a_lost_template_is_replaced(worker):
    lost = int(run_in(worker, SHOW_PARENT).output)
    psutil.Process(lost).kill()
    parents = [int(run_in(worker, SHOW_PARENT).output) for _ in range(2)]
    assert lost not in parents and parents[-1] != worker.pid


def test_a_copy_starts_in_the_folder_that_the_worker_is_now_in(worker, tmp_path):
    run_in(worker, "pass")
    worker.call(partial(os.chdir, tmp_path))
    folders = [run_in(worker, "import os\nprint(os.getcwd())").output.strip() for _ in range(2)]
    assert folders == [str(tmp_path)] * 2


def test_a_copy_has_the_variables_that_the_worker_now_has(worker):
    show = "import os\nprint(os.getppid(), os.environ.get('NEW'), 'MAZEGUI_HOME' in os.environ)"
    template, *before = run_in(worker, show).output.split()
    worker.call(partial(exec, "import os; os.environ['NEW'] = 'set'; del os.environ['MAZEGUI_HOME']"))
    assert before == ["None", "True"]
    assert run_in(worker, show).output.split() == [template, "set", "False"]


def test_a_variable_that_python_reads_as_it_starts_takes_effect(worker):
    run_in(worker, "pass")
    worker.call(partial(exec, "import os; os.environ['PYTHONOPTIMIZE'] = '1'"))
    assert [run_in(worker, "print(__debug__)").output.strip() for _ in range(2)] == ["False"] * 2


def test_a_window_keeps_templates_of_our_own_python_only(monkeypatch):
    monkeypatch.setattr(keeping, "_helpers_modules", ("colorsys",))

    def parent_of(worker):
        with closing(worker):
            return worker.call(os.getppid)

    assert {parent_of(starting.start_worker(sys.executable, ())) for _ in range(3)} == {os.getpid()}
    assert parent_of(starting.start_helper()) == os.getpid()
    parent_of(starting.start_helper())
    for template in starting._templates.values():
        template.loaded.wait()
    assert parent_of(starting.start_helper()) in starting.template_ids()
