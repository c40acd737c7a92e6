"""What a release offered keeps working, and what users saved with it still opens.

The files beside this one were made by release 0.1.0. Never edit them: add to them at the next release.
"""

import json
import shutil
from pathlib import Path

import pytest
from PySide6.QtWidgets import QDockWidget, QListWidget, QMessageBox
from released import interface
from support import cli, maze_from, python

import mazegui
from mazegui.examples import EXAMPLES

HERE = Path(__file__).parent
RELEASED = json.loads((HERE / "interface.json").read_text(encoding="utf-8"))
RUNS = json.loads((HERE / "runs.json").read_text(encoding="utf-8"))["runs"]
RUN_KEYS = {"outcome", "message", "steps", "moves", "turns", "expanded", "position", "shortest_moves"}
INFO_KEYS = {"file", "format", "walls", "rows", "cols", "start", "heading", "goals", "wall_blocks"}


def assert_still_fits(then, now, name):
    """Members may be added, and so may parameters that have defaults."""
    if isinstance(then, dict):
        assert set(then) <= set(now), name
        for member, shape in then.items():
            assert_still_fits(shape, now[member], f"{name}.{member}")
    elif then is not None:
        for old, new in zip(then, now[: len(then)], strict=True):
            assert new in (old, old + "="), name
        assert all(new.endswith("=") or new.startswith("*") for new in now[len(then) :]), name


@pytest.mark.parametrize("path", RELEASED["python"])
def test_a_released_name_takes_what_it_took(path):
    assert_still_fits(RELEASED["python"][path], interface.shape(interface.find(path)), path)


def test_a_released_run_has_its_fields():
    maze = maze_from("S.G")
    run = mazegui.run(maze, mazegui.Script("print('hello')\nmove_forward()"))
    assert (run.maze, run.outcome, run.findings, run.mistakes) == (maze, "stopped", None, [])
    assert [(note.step, str(note.text)) for note in run.notes] == [(1, "hello")]


def test_the_package_offers_the_public_names_and_imports_nothing_until_asked():
    code = (
        "import sys, mazegui; print('numpy' in sys.modules)\n"
        "from mazegui import load, save, run, Maze, Robot, Map, Script, Bot, MazeError\n"
        "print('PySide6' in sys.modules, Maze.__module__, hasattr(mazegui, 'absent'))"
    )
    assert python("-c", code).stdout == "False\nFalse mazegui.core.maze False\n"


def test_every_released_flag_is_there():
    now = interface.flags()
    for command, flags in RELEASED["flags"].items():
        assert set(flags) <= set(now[command]), command


def test_every_released_json_key_is_there(tmp_path):
    def keys(*args):
        return set(json.loads(cli(*args, "--json", cwd=tmp_path).stdout))

    mazegui.save(maze_from("S.G"), tmp_path / "a.maze")
    (tmp_path / "bad.py").write_text("1 / 0")
    assert keys("run", "a.maze", "--script", "bad.py") >= RUN_KEYS | {"line"}
    assert keys("compare", "a.maze", "--bot", "absent") >= RUN_KEYS | {"maze", "navigator", "score"}
    assert keys("info", "a.maze") >= INFO_KEYS | {"shortest_moves", "warnings"}
    assert keys("info", "absent.maze") == {"file", "error"}


def test_every_released_object_name_is_there(user):
    assert set(RELEASED["object_names"]) <= set(interface.object_names(user.window))


def brief(run):
    return [run.outcome.value, run.steps, run.moves]


@pytest.mark.parametrize("name", RUNS)
def test_a_built_in_and_its_saved_copy_run_as_released(name):
    copy = mazegui.Script.from_file(HERE / "navigators" / f"my_{name.replace('-', '_')}.py")
    for example in EXAMPLES:
        if released := RUNS[name].get(example.name):
            assert brief(mazegui.run(example.load(), name)) == released, example.name
            if example.name in ("first", "island", "walled-off"):
                assert brief(mazegui.run(example.load(), copy)) == released, example.name


def test_released_settings_still_apply(home, launch):
    shutil.copy(HERE / "home" / "settings.json", home)
    user = launch()
    assert user.action("theme_dark").isChecked() and user.action("play").text() == "播放"
    assert user.find("speed").value() == 4
    assert not user.window.findChild(QDockWidget, "dock_log").isVisible()
    user.find("recent").aboutToShow.emit()
    assert [action.text() for action in user.find("recent").actions()] == ["mazes/task.maze"]
    user.do("bots")
    assert user.dialog().findChild(QListWidget).currentItem().text() == "Speedy"
    assert user.find("bot_command").text() == "python3 main.py" and user.find("stop_at_goal").isChecked()


def test_a_released_journal_is_recovered(home, launch):
    shutil.copytree(HERE / "home" / "recovery", home / "recovery")
    user = launch()
    user.do("recover")
    for _kind in ("maze", "script"):
        user.answer("Recover")
    assert user.dialog(QMessageBox) is None
    assert user.maze == maze_from("########/#S.#...#/##.#.#.#/##...#G#/########")
    assert user.find("editor").toPlainText() == "# 向前走\nmove_forward()\n"
