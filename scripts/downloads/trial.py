"""Uses each download as a user would, from a read-only folder with spaces and Chinese in its path."""

from __future__ import annotations

import json
import re
import shutil
from pathlib import Path

from bootstrap import ROOT, SetupError, say
from check_wheel import SHOW_WINDOW

from downloads import machines, tools
from downloads.machines import Linux, Wine

_FOLDER = "學校 的 程式"
_SCRIPT = """
import fractions, statistics
print("往前走", statistics.mean([fractions.Fraction(1, 2)]))
while not_done():
    move_forward()
"""
_NEEDS_A_LIBRARY = """
import importlib.util, maze_paint, 搜尋
assert not importlib.util.find_spec("numpy")
"""
_MAKE_ENVIRONMENT = """
import pathlib, venv
venv.create("環境", clear=True)
next(pathlib.Path("環境").rglob("site-packages")).joinpath("maze_paint.py").touch()
"""
# The machines of the trial have no compiler, so this goes only as far as the files that one would be given.
_READY_TO_BUILD = """
from mazegui.programs.watching.compiled import console, languages
assert console.support()
for language in languages.LANGUAGES:
    text = b"class A {}" if language is languages.JAVA else b"int main() {}"
    assert len(language.rewrite({"A" + language.suffixes[0]: text}).files) > 1
"""
# It prints the modules that are not found. One whose library was left out raises another error, as `crypt`
# does on Windows. The other two that are skipped act when they are imported.
_WHOLE_LIBRARY = """
import importlib, sys, tkinter, warnings
warnings.simplefilter("ignore")
for name in sorted(sys.stdlib_module_names - {"antigravity", "this", "crypt"}):
    try:
        importlib.import_module(name)
    except ModuleNotFoundError as error:
        print(error.name)
tkinter.Tk().destroy()
"""
# It imports all of mazegui, so that a part of Qt that was left out is missed here, and not by a user. It
# prints each file that Python has to compile for that, since a read-only folder would do so at every start.
_WHOLE_PROGRAM = """
import sys
from importlib.machinery import SourceFileLoader

compile_source = SourceFileLoader.source_to_code
def announce(loader, source, path, **options):
    print(ascii(path))
    return compile_source(loader, source, path, **options)
SourceFileLoader.source_to_code = announce

import importlib, pkgutil, mazegui
for module in pkgutil.walk_packages(mazegui.__path__, "mazegui."):
    if not module.name.startswith(("mazegui.__main__", "mazegui.process.")):
        importlib.import_module(module.name)
"""
_MAKE_ROSTER = """
import openpyxl
book = openpyxl.Workbook()
for row in (("座號", "姓名"), (1, "小明"), (2, "小華")):
    book.active.append(row)
book.save("名單.xlsx")
"""
# It prints the id that the window gives to Windows as it starts. Wine cannot be asked for it afterwards.
_ID_OF_THE_WINDOW = """
import ctypes
from mazegui.gui import app
ctypes.windll.shell32.SetCurrentProcessExplicitAppUserModelID = print
app.Application.exec = lambda self: 0
app.launch(None)
"""
_ONLY_ON_WINDOWS = {"_msi", "_overlapped", "_winapi", "msilib", "msvcrt", "nt", "winreg", "winsound"}
_ONLY_ON_UNIX = {
    "_crypt", "_curses", "_curses_panel", "_posixshmem", "_posixsubprocess", "fcntl", "grp", "nis",
    "ossaudiodev", "posix", "pwd", "readline", "resource", "spwd", "syslog", "termios",
}  # fmt: skip
_ON_NEITHER = {"_dbm", "_gdbm", "_scproxy"}


def _expect(what: str, found: object, wanted: object) -> None:
    if found != wanted:
        raise SetupError(f"The trial failed at {what}: {found!r} should be {wanted!r}.")
    say(f"  {what}")


def _write_work(home: Path) -> None:
    """A user's files."""
    examples = ROOT / "resources"
    (home / "走廊.txt").write_text("######\n#S..G#\n######\n", encoding="utf-8")
    (home / "腳本.py").write_text(_SCRIPT, encoding="utf-8")
    shutil.copy(examples / "programs" / "breadth_first.py", home / "搜尋.py")
    (home / "畫圖.py").write_text(_NEEDS_A_LIBRARY, encoding="utf-8")
    shutil.copy(examples / "examples" / "contest.maze", home / "我的 迷宮.maze")
    shutil.copy(examples / "lessons" / "course.lesson", home / "第一課.lesson")
    shutil.copy(examples / "bots" / "flood_fill.py", home)
    for pupil, moves in (("小明", 3), ("小華", 2)):
        (home / "班級" / pupil).mkdir(parents=True)
        (home / "班級" / pupil / "three-moves.py").write_text("move_forward()\n" * moves, encoding="utf-8")


def _use(machine: Linux, folder: Path) -> None:
    def mazegui(*args: str) -> str:
        return machine.run(folder / machine.command_line, *args)

    def outcome(*args: str) -> object:
        return json.loads(mazegui(*args, "--json"))["outcome"]

    with machine.showing("我的 迷宮", folder / machine.launcher, "我的 迷宮.maze"):
        say("  the window, on a maze")
    machine.run(folder / machine.windowed_python, "-I", "-c", SHOW_WINDOW)
    say("  its icons, manual and course")
    _expect("a script", outcome("run", "走廊.txt", "--script", "腳本.py"), "reached")
    _expect("a watched program", outcome("watch", "搜尋.py"), "finished")
    machine.run(folder / machine.python, "-I", "-c", _READY_TO_BUILD)
    say("  the observers of C, C++ and Java")
    machine.run(folder / machine.python, "-I", "-c", _MAKE_ENVIRONMENT)
    _expect("one in the user's own Python", outcome("watch", "畫圖.py", "--python", "環境"), "finished")
    _expect("the example bot", outcome("run", "我的 迷宮.maze", "--bot", "python flood_fill.py"), "reached")
    machine.run(folder / machine.python, "-I", "-c", _MAKE_ROSTER)
    marking = ("mark", "第一課.lesson", "班級", "--roster", "名單.xlsx", "--feedback", "評語", "--json")
    marks = map(json.loads, mazegui(*marking).splitlines())
    _expect("marking", {each["pupil"]: each["points"] for each in marks}, {"小明": 1, "小華": 0})
    pages = [page.read_bytes()[:4] for page in (machine.home / "評語").iterdir()]
    _expect("a page of feedback for each pupil", pages, [b"%PDF"] * 2)
    for picture in ("圖.png", "圖.svg"):
        mazegui("render", "走廊.txt", "-o", picture)
        _expect(f"writing and reading {picture}", outcome("run", picture), "reached")
    foreign = _ONLY_ON_UNIX if isinstance(machine, Wine) else _ONLY_ON_WINDOWS
    absent = set(machine.run(folder / machine.python, "-I", "-c", _WHOLE_LIBRARY).split())
    _expect("the standard library", absent - foreign - _ON_NEITHER, set())
    compiled = machine.run(folder / machine.python, "-I", "-c", _WHOLE_PROGRAM).splitlines()
    _expect("all of mazegui, with nothing left to compile", compiled, [])


def _replace_pyside(machine: Linux, folder: Path) -> None:
    """The licence allows this, so the bytecode of the old file must not hide the new one."""
    source = next(folder.rglob("site-packages/PySide6/__init__.py"))
    source.write_bytes(source.read_bytes() + b"\nprint('replaced')\n")
    printed = machine.run(folder / machine.python, "-I", "-c", "import PySide6")
    _expect("replacing a file of PySide6", printed.strip(), "replaced")


def _try_portable(machine: Linux, archive: Path) -> None:
    place = machine.home.with_name(f"{machine.home.name} {_FOLDER}")
    shutil.unpack_archive(archive, place)
    machine.prepare(place / "mazegui")
    tools.run("chmod", "-R", "a-w", place)
    try:
        _use(machine, place / "mazegui")
    finally:
        tools.run("chmod", "-R", "u+w", place)
    _replace_pyside(machine, place / "mazegui")


def _check_app_id(wine: Wine, folder: Path, installers_calls: list[str]) -> None:
    """The taskbar takes the window, the shortcut and the file types for one program if they share an id.

    Wine's shortcuts accept a property and forget it, so the id cannot be read back from the file. Two checks
    stand for that: the installer made the calls on its shortcut, and the same calls put the id in a store.
    """
    app_id = wine.run(folder / wine.python, "-I", "-c", _ID_OF_THE_WINDOW).strip()
    for kind in ("maze", "lesson", "handin"):
        value = wine.run("reg", "query", rf"HKCU\Software\Classes\mazegui.{kind}", "/v", "AppUserModelID")
        _expect(f"the window's id on .{kind} files", value.split()[-2:], ["REG_SZ", app_id])
    on_the_shortcut = r"IPersistFile_fn(Load|Save) .*mazegui\.lnk|propertystore_(SetValue|Commit)"
    calls = [match[1] or match[2] for match in re.finditer(on_the_shortcut, "\n".join(installers_calls))]
    _expect("giving the shortcut a property", calls[-4:], ["Load", "SetValue", "Commit", "Save"])
    tools.make_exe("app_id_trial.nsi", wine.home / "id.exe", APP_ID=app_id)
    wine.run(wine.home / "id.exe")
    _expect("which is the window's id", (wine.home / "id.txt").read_text(encoding="ascii"), app_id)


def _try_installer(wine: Wine, installer: Path) -> None:
    folder = wine.app_data / "Local" / "Programs" / "mazegui"
    shortcut = wine.app_data / "Roaming/Microsoft/Windows/Start Menu/Programs/mazegui.lnk"
    wine.run(installer, "/S")
    (folder / "python" / "作業.py").touch()
    calls = wine.calls_to_shell(installer, "/S")  # as an upgrade does
    wine.prepare(folder)
    _check_app_id(wine, folder, calls)
    wine.merge_classes()
    with wine.showing("mazegui", "start", wine.path(shortcut)):
        say("  the window, from the Start menu")
    lesson = json.loads((wine.home / "第一課.lesson").read_bytes())
    for file, title in (("我的 迷宮.maze", "我的 迷宮"), ("第一課.lesson", lesson["title"])):
        with wine.showing(title, "start", wine.path(wine.home / file)):
            say(f"  a double click on {file}")
    _use(wine, folder)

    (folder / machines.STAND_IN).unlink()
    wine.run(folder / "uninstall-mazegui.exe", "/S")
    wine.wait_for_all()
    left = sorted(path.name for path in folder.rglob("*"))
    _expect("uninstalling, which leaves the user's file", left, ["python", "作業.py"])
    _expect("and the settings", (wine.app_data / "Local" / "mazegui" / "settings.json").exists(), True)
    registry = (wine.home / ".wine" / "user.reg").read_text(encoding="utf-8")
    traces = [line for line in registry.splitlines() if "mazegui" in line or ".maze" in line]
    _expect("and nothing else", (traces, shortcut.exists()), ([], False))


def try_portable(machine: Linux, archive: Path) -> None:
    _write_work(machine.home)
    try:
        _try_portable(machine, archive)
    finally:
        machine.end_all()


def try_installer(wine: Wine, installer: Path) -> None:
    _write_work(wine.home)
    try:
        _try_installer(wine, installer)
    finally:
        wine.end_all()
