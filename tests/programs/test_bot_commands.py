"""Which program a bot's command starts, and how its output and its exit are read."""

import locale
from pathlib import Path

import pytest
from programs.test_bots import MAZE, notes, run_bot
from support import WINDOWS, only_on_windows

from mazegui.process.exits import describe_exit
from mazegui.process.finding import resolve
from mazegui.process.system import python
from mazegui.programs.bots import Bot
from mazegui.programs.runner import Recording

ENDING = ".exe" if WINDOWS else ""


def install(program):
    program = program.with_name(program.name + ENDING)
    program.parent.mkdir(parents=True, exist_ok=True)
    program.touch(0o755)
    return str(program)


@pytest.mark.parametrize("start", ["python", "python3", "py", "py -3", "Python.exe"])
def test_with_no_python_on_the_path_a_bot_gets_our_own(tmp_path, monkeypatch, start):
    (tmp_path / "bot.py").write_text("import sys; print(sys.executable, file=sys.stderr)")
    monkeypatch.setenv("PATH", str(tmp_path))
    run = Recording(MAZE, Bot(f"{start} bot.py", str(tmp_path))).wait()
    assert notes(run) == [(1, python())]


def test_a_python_on_the_path_comes_first(tmp_path, monkeypatch):
    theirs = install(tmp_path / "bin" / "python")
    monkeypatch.setenv("PATH", str(tmp_path / "bin"))
    assert resolve(["python", "bot.py"], tmp_path) == [theirs, "bot.py"]


def test_the_stores_stub_is_no_python_until_one_is_installed(tmp_path, monkeypatch):
    apps = tmp_path / "WindowsApps"
    link = install(apps / "python")
    monkeypatch.setenv("PATH", str(apps))
    assert resolve(["python"], tmp_path) == [python()]
    (apps / "PythonSoftwareFoundation.Python.3.12_qbz5n2kfra8p0").mkdir()
    assert resolve(["python"], tmp_path) == [link]


@pytest.mark.parametrize("word", ["mouse", "./mouse", "build/mouse", "mouse.v2", f"mouse{ENDING}"])
def test_a_program_in_the_bots_folder_needs_no_ending(tmp_path, word):
    program = install(tmp_path / word.removesuffix(".exe"))
    assert Path(resolve([word], tmp_path)[0]) == Path(program)


def test_apostrophes_in_the_path_of_a_real_bot(tmp_path):
    bot = tmp_path / "O'Neil" / "Ann's.py"
    bot.parent.mkdir()
    bot.write_text("print('turnLeft')")
    assert Recording(MAZE, Bot(f"python {bot}" if WINDOWS else f'python "{bot}"')).wait().steps == 1


def test_a_python_bot_prints_any_character_whatever_the_code_page(tmp_path, monkeypatch):
    monkeypatch.setenv("PYTHONIOENCODING", "cp950")
    (tmp_path / "bot.py").write_text("import sys; sys.exit('往左 🐭')", encoding="utf-8")
    run = Recording(MAZE, Bot("python bot.py", str(tmp_path))).wait()
    assert notes(run) == [(1, "往左 🐭")] and "“往左 🐭”" in run.message


@only_on_windows
def test_a_bot_may_print_in_the_systems_code_page():
    text = "往左 café".encode(locale.getpreferredencoding(False), "ignore").decode("mbcs")
    assert notes(run_bot(f"os.write(2, {text.encode('mbcs')!r})")) == [(1, text)]


@pytest.mark.parametrize(
    ("status", "words"),
    [
        (3, "It exited with status 3."),
        (3221225477, "It crashed: an access violation, as from a bad pointer or index (0xC0000005)."),
        (0xC0000135, "It crashed: a missing DLL (0xC0000135)."),
        (0xC0001234, "It exited with status 0xC0001234."),
        (0xFFFFFFFF, "It exited with status -1."),
    ],
)
def test_an_exit_status_in_words(status, words):
    assert describe_exit(status).english == words


def test_a_real_crash_is_named():
    run = run_bot("import ctypes; ctypes.c_char.from_address(8).value")
    assert ("access violation" if WINDOWS else "SIGSEGV") in run.message
