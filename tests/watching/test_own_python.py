"""A watched program can run in the learner's own Python, and sees only that Python's packages."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import numpy as np
import psutil
import PySide6
import pytest
from pythons import Environment
from support import MEMORY_IS_LIMITED, cli, not_on_windows, python
from watched import MAZE, SEARCH, lines, watch

import mazegui
from mazegui.core.outcome import Ending, Outcome
from mazegui.examples import first_example
from mazegui.i18n import Message
from mazegui.process import worker
from mazegui.process.pythons.search import find_pythons, is_ours
from mazegui.programs.debugging.debugger import IN_FULL, Debugger, NotYet
from mazegui.programs.runner import Recording, record
from mazegui.programs.scripts import Script
from mazegui.programs.watching import WatchedProgram, is_ordinary

SOLVER = MAZE + SEARCH + "print(answer)\n"
NEEDY = "import maze_paint\n" + SOLVER
WHAT_IT_SEES = """
import importlib.util, sys
print(list(filter(importlib.util.find_spec, ["numpy", "PySide6", "psutil", "PIL", "maze_paint"])))
"""


@pytest.fixture
def theirs(tmp_path):
    return Environment(tmp_path / "my 環境", "maze_paint")


def test_it_is_watched_there_as_it_is_here(theirs):
    before = theirs.files()
    there = watch(NEEDY, python=theirs.python)
    here = watch("pass\n" + SOLVER)
    assert there.rightness == "right"
    assert (there.output, lines(there)) == (here.output, lines(here))
    assert theirs.files() == before
    assert watch(NEEDY).rightness == "unjudged"


def test_every_python_on_this_computer_gives_the_same_run():
    others = {each.version[:2]: each for each in find_pythons(None, ()) if not is_ours(each)}
    if not others:
        pytest.skip("there is no other Python")
    expected = lines(watch(SOLVER))
    for other in others.values():
        run = watch(SOLVER, python=other.path)
        assert (run.rightness, lines(run)) == ("right", expected), other


def test_it_sees_its_own_packages_and_none_of_ours(theirs, monkeypatch, tmp_path):
    monkeypatch.setenv("PYTHONPATH", str(Path(np.__file__).parents[1]))
    monkeypatch.setenv("PYTHONHOME", str(tmp_path / "nowhere"))
    assert watch(WHAT_IT_SEES, python=theirs.folder).output == "['maze_paint']\n"


def test_the_folder_that_our_qt_puts_on_the_path_is_taken_off(theirs, monkeypatch, tmp_path):
    monkeypatch.setenv("PATH", os.pathsep.join([PySide6.__path__[0], str(tmp_path)]))
    folders = watch("import os; print(os.environ['PATH'])", python=theirs.python).output
    assert "PySide6" not in folders and folders.endswith(f"{os.pathsep}{tmp_path}\n")


def test_what_is_installed_beside_mazegui_stays_hidden(theirs, tmp_path):
    site = tmp_path / "site-packages"
    shutil.copytree(Path(mazegui.__file__).parent, site / "mazegui")
    (site / "beside.py").touch()
    source = "import mazegui; print(mazegui.__file__)\nimport beside\n"
    caller = f"""
import sys; sys.path.insert(0, {str(site)!r})
import mazegui
run = mazegui.run(mazegui.Maze([[0]]), mazegui.WatchedProgram({source!r}, python=sys.argv[1]))
print(run.output, run.message)
"""
    said = python("-c", caller, theirs.python).stdout
    assert "site-packages" in said and "No module named 'beside'" in said


def test_the_learners_own_pythonpath_is_kept(theirs, monkeypatch, tmp_path):
    (tmp_path / "course").mkdir()
    (tmp_path / "course" / "course_tools.py").write_text("print('found')")
    monkeypatch.setenv("PYTHONPATH", str(tmp_path / "course"))
    assert watch("import course_tools", python=theirs.python).output == "found\n"


def test_a_python_may_print_as_it_starts(theirs):
    theirs.at_start("os.write(1, b'Welcome\\nto class')")
    assert watch(NEEDY, python=theirs.python).rightness == "right"


def test_a_file_in_the_working_folder_hides_nothing_that_we_need(theirs, tmp_path, monkeypatch):
    for name in ("pickle", "pathlib", "threading"):
        (tmp_path / f"{name}.py").write_text("raise SystemExit")
    monkeypatch.chdir(tmp_path)
    assert watch(NEEDY, python=theirs.python).rightness == "right"


def refusal(python):
    run = watch(SOLVER, python=python)
    assert (run.outcome, run.rightness, run.ending.started) == ("error", "unjudged", False)
    return run.message


def test_what_is_no_python_is_named(tmp_path):
    (tmp_path / "notes.txt").write_text("hello")
    assert refusal(tmp_path / "gone") == f"There is no Python at {tmp_path / 'gone'}."
    assert "has no Python in it" in refusal(tmp_path)
    assert "cannot be started as Python" in refusal(tmp_path / "notes.txt")


@pytest.mark.parametrize("version", [(2, 7, 18), (3, 9, 6)])
def test_an_old_python_is_refused_with_its_version(theirs, version):
    theirs.at_start(f"sys.version_info = {version}")
    assert "is Python {}.{}.{}, and".format(*version) in refusal(theirs.python)


@not_on_windows("these are shell scripts")
@pytest.mark.parametrize("body", ["exit 1", "echo hello", "yes", "read line"])
def test_another_program_is_not_taken_for_python(tmp_path, monkeypatch, body):
    monkeypatch.setattr(worker, "_GREETING_SECONDS", 0.5)
    program = tmp_path / "tool"
    program.write_text(f"#!/bin/sh\n{body}\n")
    program.chmod(0o755)
    assert "is not Python" in refusal(program)


def test_stop_keeps_the_steps_and_ends_the_process(theirs, tmp_path):
    sign = tmp_path / "pid"
    source = NEEDY + f"import os\nos.mkdir({str(sign)!r} + str(os.getpid()))\nn = 0\nwhile True: n += 1\n"
    recording = Recording(first_example(), WatchedProgram(source, python=theirs.python), may_block=True)
    while not list(tmp_path.glob("pid*")):
        assert recording.run.ending is None
        recording.poll(0.02, block=True)
    recording.stop(Ending(Outcome.STOPPED, Message("Stopped.")))
    run = recording.wait()
    assert run.outcome == "stopped" and run.steps and run.has_own_maze
    assert not psutil.pid_exists(int(next(tmp_path.glob("pid*")).name[3:]))


@pytest.mark.parametrize(
    ("end", "words"),
    [
        ("while True: pass", "for ever"),
        ("while True: print('x' * 1000, id([]), answer.append(1))", "printed too much"),
        pytest.param(
            "hoard = [bytearray(1 << 26) for _ in range(40)]", "out of memory", marks=MEMORY_IS_LIMITED
        ),
    ],
)
def test_the_limits_hold(theirs, end, words):
    assert words in watch(NEEDY + end, python=theirs.python).message


def test_a_guarded_run_changes_no_file(theirs, tmp_path):
    notes = tmp_path / "notes.txt"
    notes.write_text("mine")
    source = NEEDY + "open('notes.txt', 'w').write('lost')\nprint(open('notes.txt').read())\n"
    program = WatchedProgram(source, folder=str(tmp_path), python=theirs.python)
    assert record(first_example(), program, guarded=True).output.endswith("lost\n")
    assert notes.read_text() == "mine"


def test_the_debugger_runs_it_again_in_the_same_python(theirs, tmp_path):
    source = "name = __import__('maze_paint').NAME\nopen('runs', 'a').write('x')\n"
    source += "for n in range(30000):\n    half = n // 2\n" + SOLVER
    program = WatchedProgram(source, folder=str(tmp_path), python=theirs.python)
    run = Recording(first_example(), program, inspection=IN_FULL).wait()
    debugger = Debugger(run, Script)
    with pytest.raises(NotYet):
        debugger.at_step(run.steps - 3)
    while debugger.busy:
        debugger.poll(0.05, block=True)
    variables = debugger.at_step(run.steps - 3).globals
    assert variables.parts[variables.names.index("name")].text == "'maze_paint'"
    assert (tmp_path / "runs").read_text() == "x"


@pytest.fixture
def no_path(monkeypatch, tmp_path):
    """No Python is on the PATH, and conda knows of none."""
    (tmp_path / "path").mkdir()
    monkeypatch.setenv("PATH", str(tmp_path / "path"))
    for name in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(name, str(tmp_path))
    return tmp_path / "path"


def found_in(folder, start, *modules):
    pythons = find_pythons(str(start), modules)
    return [(each.path, each.lacks) for each in pythons if Path(each.path).is_relative_to(folder)]


def test_environments_are_found_nearest_first_and_never_run(tmp_path, no_path, monkeypatch):
    work = tmp_path / "course" / "week 3"
    above = Environment(tmp_path / "course" / ".venv", "maze_paint")
    beside = Environment(work / "env")
    Environment(tmp_path / "elsewhere" / "env", "maze_paint")
    signs = [above.note_starts(), beside.note_starts()]
    monkeypatch.setenv("PATH", str(Path(above.python).parent))  # It is activated, and still listed once.
    assert found_in(tmp_path, work, "maze_paint") == [(beside.python, ("maze_paint",)), (above.python, ())]
    assert not any(sign.exists() for sign in signs)


def test_reading_an_environment_agrees_with_importing_in_it(tmp_path, no_path):
    theirs = Environment(tmp_path / "env", "single")
    (theirs.packages / "package").mkdir()
    (theirs.packages / "package" / "__init__.py").touch()
    (theirs.packages / "removed-1.0.dist-info").mkdir()
    (theirs.packages / "notes.txt").touch()
    (tmp_path / "source").mkdir()
    (tmp_path / "source" / "linked.py").touch()
    (theirs.packages / "linked.pth").write_text(f"# a remark\n{tmp_path / 'source'}\n")
    modules = ("single", "package", "removed", "notes", "linked", "numpy", "tkinter")
    failing = tuple(
        module
        for module in modules
        if subprocess.run([theirs.python, "-c", f"import {module}"], capture_output=True).returncode
    )
    assert found_in(tmp_path, tmp_path, *modules) == [(theirs.python, failing)]


@not_on_windows("it lays out a conda environment as on Linux")
def test_a_conda_environment_is_found_from_condas_list(tmp_path, no_path):
    home = tmp_path / "miniconda" / "envs" / "class"
    for folder in ("bin", "conda-meta", "lib/python3.12/site-packages/maze_paint"):
        (home / folder).mkdir(parents=True)
    for file in (
        "bin/python",
        "conda-meta/python-dateutil-2.9.0-0.json",
        "conda-meta/python-3.12.4-h1_0.json",
    ):
        (home / file).touch()
    (tmp_path / ".conda").mkdir()
    (tmp_path / ".conda" / "environments.txt").write_text(f"{home}\n{home}-deleted\n")
    (found,) = [each for each in find_pythons(None, ["maze_paint"]) if each.home == str(home)]
    assert (found.version, found.lacks) == ((3, 12, 4), ())


def test_a_damaged_or_old_environment_is_left_out(tmp_path, no_path):
    copied, old, garbled = (
        Environment(tmp_path / name, "maze_paint") for name in ("copied", "old", "garbled")
    )
    shutil.rmtree(Path(copied.python).parent)
    (old.folder / "pyvenv.cfg").write_text("version_info = 3.8.10.final.0\n")
    (garbled.folder / "pyvenv.cfg").write_bytes(b"\xff\0home\n=\n")
    assert found_in(tmp_path, tmp_path, "maze_paint") == []


@not_on_windows("these are shell scripts")
def test_the_path_and_the_launcher_are_asked_and_nothing_hangs(tmp_path, no_path, monkeypatch):
    monkeypatch.setattr("mazegui.process.pythons.search.ANSWER_SECONDS", 3)
    shimmed, listed, local = (
        Environment(tmp_path / "far" / name, "maze_paint") for name in ("a", "b c", "d")
    )
    scripts = {
        no_path / "python3": f'exec "{shimmed.python}" "$@"',
        no_path / "python3.11": "read line",
        no_path / "python3.12": "exit 127",
        no_path / "py.exe": f"echo 'Installed Pythons found'; echo ' -V:3.12 *        {listed.python}'",
        tmp_path / "python": f'exec "{local.python}" "$@"',
    }
    for path, body in scripts.items():
        path.write_text(f"#!/bin/sh\n{body}\n")
        path.chmod(0o755)
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PATH", os.pathsep.join([".", str(no_path)]))
    assert found_in(tmp_path, tmp_path, "maze_paint") == [(shimmed.python, ()), (listed.python, ())]


def last_line(tmp_path, source, *options):
    (tmp_path / "mine.py").write_text(source)
    done = cli(
        "watch", tmp_path / "mine.py", *options, encoding="utf-8", env=os.environ | {"PYTHONUTF8": "1"}
    )
    return done.returncode, done.stderr.splitlines()[-1]


def test_the_command_line_names_the_option_that_helps(theirs, tmp_path, no_path):
    status, advice = last_line(tmp_path, NEEDY)
    assert status == 1 and "For maze_paint, add --python " in advice and theirs.python in advice
    status, verdict = last_line(tmp_path, NEEDY, "--python", theirs.python)
    assert status == 0 and "Verdict: right." in verdict
    status, advice = last_line(
        tmp_path, "import maze_paint, maze_sound\n" + SOLVER, "--python", theirs.python
    )
    assert "If it is your own file" in advice and "pip" not in advice
    assert last_line(tmp_path, NEEDY, "--python", tmp_path / "gone")[0] == 2


def test_the_command_line_says_what_to_install(theirs, tmp_path, no_path):
    _status, advice = last_line(tmp_path, "import pgzrun, pyamaze\n" + SOLVER, "--python", theirs.python)
    assert advice.endswith(" -m pip install pgzero pyamaze") and theirs.python in advice


def test_a_module_that_only_we_have_leads_back_to_us(theirs, tmp_path, no_path):
    (tmp_path / "mine.py").write_text("import pytestqt\n" + SOLVER)
    assert "leave out --python" in cli("watch", tmp_path / "mine.py", "--python", theirs.python).stderr


def test_a_program_of_several_files_that_asks_needs_none_of_our_packages(theirs, tmp_path):
    (tmp_path / "search.py").write_bytes(("# coding: big5\n# 迷宮\n" + MAZE + SEARCH).encode("big5"))
    (tmp_path / "mine.py").write_text("input('Ready? ')\nfrom search import answer\nprint(answer)\n")
    done = cli("watch", tmp_path / "mine.py", "--python", theirs.python, input="yes\n")
    assert "Verdict: right." in done.stderr


before_3_12 = pytest.mark.skipif(sys.version_info >= (3, 12), reason="this Python reads such f-strings")


@before_3_12
@pytest.mark.parametrize(
    "line",
    [
        'print(f"{dict(a=1)["a"]}")',
        'print(f"{" -> ".join("ab")}", f"{1}")',
        'print(f"{"yes" if answer else "no"}!")',
        'print(f"{"#" * 3}")',
        "print(f'{len('ab'):>3}')",
        "print(f\"{'\\n'.join('ab')}\")",
    ],
)
def test_what_a_newer_python_reads_is_not_called_wrong(line):
    run = watch(SOLVER + line)
    assert run.rightness == "unjudged" and "need Python 3.12" in run.message
    assert is_ordinary(SOLVER + line) and is_ordinary(line + "\nmove_forward()") is False


@before_3_12
def test_nor_is_it_called_wrong_in_a_module(tmp_path):
    (tmp_path / "report.py").write_text('print(f"{"done"}")\n')
    (tmp_path / "mine.py").write_text(MAZE + "import report\n")
    said = cli("watch", tmp_path / "mine.py").stderr
    assert "not judged" in said and "report.py" in said and "use --python" in said


@pytest.mark.parametrize("line", ['print(f"{answer")', 'print(f"{answer +}")', 'print(f"{answer}", "a"'])
def test_an_f_string_that_no_python_reads_is_wrong(line):
    assert watch(SOLVER + line).rightness == "wrong"
