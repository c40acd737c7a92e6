"""A run that nobody watches finds files as plain Python would, and leaves the real ones as they were."""

import os
import random
import shlex
import subprocess
import sys

import pytest
from support import maze_from

from mazegui.core.errors import MazeError
from mazegui.core.outcome import Outcome
from mazegui.lab.compare import Comparison
from mazegui.lab.counterexample import search
from mazegui.lab.inputs import made
from mazegui.lessons.checking import as_script, check
from mazegui.lessons.lesson import Task
from mazegui.process.child import finish
from mazegui.process.files.scratch import VARIABLE
from mazegui.programs.bots import Bot
from mazegui.programs.debugging.debugger import IN_FULL, Debugger, NotYet
from mazegui.programs.runner import Recording, record
from mazegui.programs.scripts import Script

CORRIDOR = maze_from("S.G")
WALK = "\nwhile not_done():\n    move_forward()\n"
IMPORTS = "import glob, io, os, shutil, sys, tempfile\nfrom pathlib import Path\n"
LISTING = """
for folder, folders, files in sorted(os.walk(".")):
    print(folder, sorted(folders), [(name, Path(folder, name).read_bytes()[:40]) for name in sorted(files)])
"""
CARELESS = "import os\nopen('result.txt', 'x').write('done')\nos.remove('log.txt')\n"


def has_landlock():
    if sys.platform != "linux":
        return False
    import ctypes

    return ctypes.CDLL(None).syscall(444, 0, 0, 1) > 0


def fill(folder):
    (folder / "data" / "deep").mkdir(parents=True)
    (folder / "empty").mkdir()
    for name in ("log.txt", "maze.txt", "data/a.txt", "data/deep/b.txt"):
        (folder / name).write_text(f"this is {name}\n")
    (folder / "beside.py").write_text("NUMBER = 7\n")
    return folder


def state(folder):
    return {
        path: (path.is_file() and path.read_bytes(), path.stat().st_mode, path.stat().st_mtime_ns)
        for path in folder.rglob("*")
    }


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(fill(tmp_path / "work"))
    return tmp_path / "work"


@pytest.fixture
def scratch(tmp_path, monkeypatch):
    """All scratch folders are made in this one."""
    (tmp_path / "scratch").mkdir()
    monkeypatch.setenv(VARIABLE, str((tmp_path / "scratch").resolve()))
    return tmp_path / "scratch"


def script(source, folder):
    return Script(source, "mine.py", str(folder / "mine.py"))


def printed(run):
    return [str(note.text) for note in run.notes if note.printed]


def assert_as_in_plain_python(source, folder):
    source = IMPORTS + source + LISTING
    twin = fill(folder.parent / "twin" / "work")
    code = f"__file__ = {str(twin / 'mine.py')!r}\n{source}"
    plain = subprocess.run([sys.executable, "-Bc", code], cwd=twin, capture_output=True, text=True)
    assert plain.returncode == 0, plain.stderr
    before = state(folder)
    run = record(CORRIDOR, script(source + WALK, folder), guarded=True)
    assert run.outcome is Outcome.REACHED, run.verdict
    assert printed(run) == plain.stdout.splitlines()
    assert state(folder) == before


HABITS = {
    "reads": "import beside\nprint(beside.NUMBER, open('maze.txt').read(), os.path.exists(''))",
    "writes": "with open('out.txt', 'w') as f:\n    print(f.name, file=f)\nprint(os.path.getsize('out.txt'))",
    "appends": "with open('log.txt', 'a') as f:\n    f.write('more')",
    "updates": "with open(file='log.txt', mode='r+') as f:\n    f.write('THAT')",
    "removes": "os.remove('log.txt')\nprint(os.path.exists('log.txt'), sorted(glob.glob('*.txt')))",
    "renames": "os.rename('data', 'old')\nos.replace(src='log.txt', dst='maze.txt')\nos.mkdir('data')",
    "folders": "os.makedirs('a/b')\nos.chdir('a/b')\nopen('c', 'w').close()\n"
    "print(Path.cwd().parts[-3:], open('../../log.txt').read())\nos.chdir('../..')",
    "pathlib": "here = Path(__file__).resolve().parent\n(here / 'x').write_text('1')\n(here / 'y').touch()\n"
    "(here / 'log.txt').unlink()\nprint(sorted(each.name for each in here.rglob('*')))",
    "shutil": "shutil.copy2('log.txt', 'empty')\nshutil.copytree('data', 'copy')\nshutil.rmtree('data')\n"
    "shutil.move('copy', 'empty')",
    "tempfile": "with tempfile.TemporaryDirectory() as d:\n"
    "    shutil.move('log.txt', d)\n    print(os.listdir(d))\n"
    "with tempfile.NamedTemporaryFile('w', dir='.', delete=False) as f:\n    f.write('new')\n"
    "os.replace(f.name, 'maze.txt')\ntempfile.TemporaryFile().close()",
    "modes": "os.chmod('log.txt', 0o444)\nos.utime('maze.txt', (5, 5))\nos.truncate('data/a.txt', 2)\n"
    "print(os.stat('log.txt').st_mode, os.path.getmtime('maze.txt'))",
    "errors": "try:\n    open('no/such', 'w')\nexcept OSError as error:\n    print(error)",
    "devices": "with open(os.devnull, 'w') as f:\n    f.write('x')",
    "logging": "import logging\nlogging.basicConfig(filename='log.txt')\nlogging.error('oh')",
    "sqlite": "import sqlite3\nfor _ in 'ab':\n    db = sqlite3.connect('runs.db')\n"
    "    db.execute('create table if not exists t (n)')\n    db.execute('insert into t values (1)')\n"
    "    db.commit()\n    print(db.execute('select * from t').fetchall())\n    db.close()",
    "shelve": "import shelve\nfor _ in 'ab':\n    with shelve.open('memo') as memo:\n"
    "        print(memo.get('n'))\n        memo['n'] = 1",
    "numpy": "import numpy\nnumpy.save('t.npy', [1, 2])\nprint(numpy.load('t.npy'))",
    "archives": "import tarfile\nwith tarfile.open('t.tar', 'w') as tar:\n    tar.add('data', 'again')\n"
    "with tarfile.open('t.tar') as tar:\n    print(tar.getnames())",
}
if os.name == "posix":
    HABITS["links"] = (
        "os.symlink('log.txt', 'link')\nPath('link').write_text('by link')\nos.link('maze.txt', 'm')"
    )


@pytest.mark.parametrize("habit", HABITS)
def test_a_script_uses_files_as_in_plain_python(habit, folder, scratch):
    assert_as_in_plain_python(HABITS[habit], folder)
    assert not list(scratch.iterdir())


def any_operations(seed):
    chance = random.Random(seed)
    names = ["log.txt", "new", "data", "empty", "data/a.txt", "data/deep", "new/a.txt", "empty/new"]
    calls = [
        "Path({0!r}).write_text({1!r})",
        "open({0!r}, 'a').close()",
        "open({0!r}, 'x').close()",
        "Path({0!r}).read_text()",
        "sorted(os.listdir({0!r}))",
        "os.remove({0!r})",
        "os.mkdir({0!r})",
        "os.rmdir({0!r})",
        "os.replace({0!r}, {1!r})",
        "shutil.rmtree({0!r})",
        "shutil.copy({0!r}, {1!r})",
    ]
    chosen = (chance.choice(calls).format(*chance.choices(names, k=2)) for _ in range(60))
    return "".join(f"try:\n    print({call})\nexcept OSError:\n    print('refused')\n" for call in chosen)


@pytest.mark.parametrize("seed", range(6))
def test_any_series_of_operations_goes_as_in_plain_python(seed, folder):
    assert_as_in_plain_python(any_operations(seed), folder)


@pytest.mark.parametrize("call", ["io.FileIO('log.txt', 'w')", "__import__(os.name).remove('log.txt')"])
def test_what_is_not_redirected_is_refused(call, folder):
    before = state(folder)
    run = record(CORRIDOR, script(IMPORTS + call + WALK, folder), guarded=True)
    assert "may not change real files" in str(run.verdict)
    assert state(folder) == before


@pytest.mark.skipif(not has_landlock(), reason="only Landlock covers other processes")
def test_a_command_that_a_script_starts_changes_nothing(folder):
    before = state(folder)
    source = IMPORTS + "os.system('rm log.txt; echo no > maze.txt')\nprint(os.popen('cat log.txt').read())"
    run = record(CORRIDOR, script(source + WALK, folder), guarded=True)
    assert printed(run)[0] == "this is log.txt"
    assert state(folder) == before


def test_an_answer_passes_every_time_and_also_in_a_replay(folder):
    task = Task(id="walk", title="Walk", mazes=(CORRIDOR, CORRIDOR))
    before = state(folder)
    assert check(task, CARELESS + WALK).passed
    assert record(CORRIDOR, as_script(task, CARELESS + WALK)).outcome is Outcome.REACHED
    assert state(folder) == before


def compare(program):
    comparison = Comparison([made("maze", CORRIDOR.but)] * 2, [program], jobs=1)
    while comparison.running:
        comparison.collect(block=True)
    comparison.join()
    return [result.outcome for result in comparison.results.values()]


def test_compare_and_the_search_for_a_counterexample_are_guarded(folder):
    before = state(folder)
    assert compare(script(CARELESS + WALK, folder)) == [Outcome.REACHED] * 2
    finding = finish(search(script(CARELESS + "turn_left()", folder)))
    assert "away from a goal" in str(finding.message)
    assert state(folder) == before


def test_a_cancelled_comparison_leaves_no_scratch_folder(folder, scratch):
    source = "open('mark.txt', 'w').close()\nturn_left()\nimport time\ntime.sleep(60)"
    comparison = Comparison([made("maze", CORRIDOR.but)], [script(source, folder)])
    while not list(scratch.rglob("mark.txt")):
        assert not comparison.collect()
    comparison.cancel()
    comparison.join()
    assert not list(scratch.iterdir())


def test_what_a_killed_mazegui_left_is_cleared_away(tmp_path):
    make = "from mazegui.process.files.scratch import *; s = ScratchFolder(); make_private(s.path)"
    environment = {**os.environ, "TMPDIR": str(tmp_path)}
    subprocess.run([sys.executable, "-c", make + "; os._exit(0)"], env=environment, check=True)
    assert len(list(tmp_path.iterdir())) == 1
    subprocess.run([sys.executable, "-c", make], env=environment, check=True)
    assert not list(tmp_path.iterdir())


def test_a_bot_is_built_in_its_folder_and_runs_in_a_copy(folder):
    bot = CARELESS + "open('data/a.txt', 'a').write(open('../outside.txt').read())\n"
    bot += "open(os.path.join(os.path.dirname(__file__), 'own.log'), 'x')\n"
    bot += "for _ in 'ab':\n    print('moveForward', flush=True)\n    input()\n"
    (folder / "bot.txt").write_text(bot)
    (folder.parent / "outside.txt").write_text("outside")
    build = shlex.join([sys.executable, "-c", "import shutil; shutil.copy('bot.txt', 'bot.py')"])
    command = shlex.join([sys.executable, str(folder / "bot.py")])
    before = state(folder)
    assert compare(Bot(command, str(folder), build=build)) == [Outcome.REACHED] * 2
    after = state(folder)
    assert after.pop(folder / "bot.py")
    assert after == before


SPIN = "\nfor n in range(9000):\n    turn_left()\n"


def late_globals(run):
    """The variables at a step for which the program must be run again."""
    debugger = Debugger(run, Script)
    while True:
        try:
            scope = debugger.at_step(8000).globals
            return {name: part.text for name, part in zip(scope.names, scope.parts, strict=True)}
        except NotYet:
            debugger.poll(0.05, block=True)


def debugged(source, folder):
    return Recording(CORRIDOR, script(source + SPIN, folder), inspection=IN_FULL).wait()


def test_the_debugger_repeats_no_write_and_shows_what_the_first_run_read(folder):
    source = (
        "import os, shutil\nsize = len(open('log.txt').read())\nnames = len(os.listdir())\n"
        "with open('log.txt', 'a') as f:\n    f.write('more')\n"
        "inner = open('data/deep/b.txt').read(4)\nshutil.rmtree('data')\nos.mkdir('made')\n"
    )
    run = debugged(source, folder)
    assert (folder / "log.txt").read_text() == "this is log.txt\nmore"
    before = state(folder)
    shown = late_globals(run)
    assert (shown["size"], shown["names"], shown["inner"]) == ("16", "5", "'this'")
    assert state(folder) == before


@pytest.mark.parametrize("seed", range(6))
def test_any_series_of_operations_is_repeated_exactly(seed, folder):
    first = debugged(IMPORTS + LISTING + any_operations(seed) + LISTING, folder)
    before = state(folder)
    again = Recording(CORRIDOR, first.program, repeats=first).wait()
    assert printed(again) == printed(first)
    assert state(folder) == before


def test_the_debugger_shows_no_values_from_a_file_that_was_edited_since(folder):
    run = debugged("text = open('log.txt').read()", folder)
    (folder / "log.txt").write_text("edited")
    with pytest.raises(MazeError, match="a file that the program reads has changed"):
        late_globals(run)


def test_a_bot_that_lies_outside_its_folder_may_write_beside_itself(folder):
    bot = "import os\nos.chdir(os.path.dirname(__file__))\n" + CARELESS
    bot += "for _ in 'ab':\n    print('moveForward', flush=True)\n    input()\n"
    (folder / "bot.py").write_text(bot)
    before = state(folder)
    command = shlex.join([sys.executable, str(folder / "bot.py")])
    assert compare(Bot(command, str(folder / "empty"))) == [Outcome.REACHED] * 2
    assert state(folder) == before


@pytest.mark.parametrize(
    "source",
    [
        "Path('made.py').write_text('NUMBER = 1')\nimport made\nprint(made.NUMBER, Path(made.__file__).name)",
        "Path('beside.py').write_text('NUMBER = 88')\nimport beside\nprint(beside.NUMBER)",
        "Path('empty/__init__.py').touch()\nPath('empty/part.py').write_text('NUMBER = 2')\n"
        "from empty import part\nimport beside\nprint(part.NUMBER, beside.NUMBER)",
        "Path('_csv.txt').touch()\nimport csv, beside\nprint(csv.QUOTE_ALL, beside.NUMBER)",
    ],
)
def test_a_module_is_imported_as_the_run_has_written_it(source, folder):
    assert_as_in_plain_python(source, folder)
