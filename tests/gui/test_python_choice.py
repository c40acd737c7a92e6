"""The window offers a Python that has what a watched program lacks, and remembers the choice."""

import json
import shutil
import sys
from pathlib import Path

import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QMenu
from pythons import Environment
from watched import MAZE, SEARCH

NEEDY = "import maze_paint\n" + MAZE + SEARCH + "print(answer)\n"


@pytest.fixture(autouse=True)
def few_installed_pythons(monkeypatch):
    """A search starts every Python on the PATH, and a developer may have dozens."""
    if sys.platform != "win32":  # There, libraries are found through the PATH too.
        monkeypatch.setenv("PATH", str(Path(sys.executable).resolve().parent))


@pytest.fixture
def program(tmp_path):
    path = tmp_path / "week 3" / "mine.py"
    path.parent.mkdir()
    path.write_text(NEEDY)
    return path


@pytest.fixture
def theirs(program):
    return Environment(program.parent / ".venv", "maze_paint")


def pick(user, menu_name, text):
    menu = user.window.findChild(QMenu, menu_name)
    menu.aboutToShow.emit()
    next(action for action in menu.actions() if action.text() == text).trigger()


def wait_for_offer(user, text):
    user.wait(lambda: user.window.banner.button.text() == text)


def is_right(user):
    user.finish()
    return user.window.banner.notice.mood == "good"


def test_the_offer_is_taken_shown_remembered_and_undone(launch, program, theirs, tmp_path):
    started = theirs.note_starts()
    user = launch()
    user.window.open_file(program)
    user.finish()
    assert user.window.banner.notice.mood == "hint" and "needs maze_paint" in user.banner
    wait_for_offer(user, "Use it")
    assert ".venv" in user.banner and not started.exists()
    assert not user.action("program_python").isVisible()
    user.take_offer()
    assert is_right(user) and user.action("program_python").isVisible()

    started.unlink()
    user = launch()
    user.window.open_file(shutil.copy(program, program.with_name("other.py")))
    assert user.action("program_python").isVisible() and not started.exists()
    assert is_right(user)
    user.window.open_file(shutil.copy(program, tmp_path / "far.py"))
    assert not user.action("program_python").isVisible()
    user.window.open_file(program.parent / ".venv" / ".." / program.name)
    assert user.action("program_python").isVisible()
    pick(user, "program_python", "Use mazegui's own")
    assert not user.action("program_python").isVisible() and not is_right(user)
    user = launch()
    user.window.open_file(program)
    assert user.controller.program.python is None


def test_with_none_it_can_be_installed_and_tried_again(user, program):
    theirs = Environment(program.parent / ".venv")
    user.window.open_file(program)
    user.finish()
    wait_for_offer(user, "Try again")
    assert "was found that has maze_paint" in user.banner
    theirs.install("maze_paint")
    user.take_offer()
    user.finish()
    wait_for_offer(user, "Use it")


def test_the_command_that_installs_a_known_library_can_be_copied(user, program, theirs):
    program.write_text("import pyamaze\n" + NEEDY)
    user.window.open_file(program)
    user.finish()
    user.wait(lambda: user.window.banner.button.text() in ("Try again", "Use it"))
    if user.window.banner.button.text() == "Use it":
        pytest.skip("a Python on this computer has the library")
    user.window.banner.second_button.click()
    command = QGuiApplication.clipboard().text()
    assert theirs.python in command and command.endswith(" -m pip install pyamaze")


def test_the_dialog_lists_what_each_lacks_and_runs_none_beside_the_program(user, program, theirs):
    bare = Environment(program.parent / "bare")
    signs = theirs.note_starts(), bare.note_starts()
    user.window.open_file(program)
    pick(user, "program_more", "Choose a Python…")
    user.wait(lambda: not user.find("python_status").isVisible())
    pythons = user.find("pythons")
    assert "without maze_paint" in pythons.findItems(bare.python, Qt.MatchFlag.MatchStartsWith)[0].text()
    assert pythons.item(1).text().startswith(theirs.python) and "without" not in pythons.item(1).text()
    assert not any(sign.exists() for sign in signs)
    pythons.setCurrentRow(1)
    user.press("Play in this Python")
    assert is_right(user)


def test_a_pasted_program_takes_a_browsed_python_to_its_folder(launch, tmp_path, program):
    theirs = Environment(tmp_path / "far" / "away", "maze_paint")
    user = launch()
    QGuiApplication.clipboard().setText(NEEDY)
    user.do("paste")
    pick(user, "program_more", "Choose a Python…")
    user.will_pick(theirs.python)
    user.press("Browse…")
    user.press("Play in this Python")
    assert is_right(user)
    user.will_pick(program.with_name("saved.py"))
    user.window.script.save_as()
    user = launch()
    user.window.open_file(program)
    assert is_right(user)


def test_a_python_that_has_gone_is_named_and_can_be_replaced(user, program, theirs):
    user.window.open_file(program)
    user.finish()
    wait_for_offer(user, "Use it")
    user.take_offer()
    assert is_right(user)
    shutil.rmtree(theirs.folder)
    user.window.open_file(program)
    user.finish()
    assert "There is no Python at" in user.banner and user.window.banner.notice.mood == "hint"
    user.window.banner.second_button.click()
    assert user.controller.program.python is None


@pytest.mark.parametrize("damage", [[], 7, "\0", ""])
def test_a_damaged_choice_gives_way_to_our_python(launch, home, program, damage):
    (home / "settings.json").write_text(json.dumps({"pythons": {str(program.parent): damage}}))
    user = launch()
    user.window.open_file(program)
    assert user.controller.program.python is None


@pytest.mark.skipif(sys.version_info >= (3, 12), reason="this Python reads such f-strings")
def test_a_program_for_a_newer_python_is_watched_and_offered_a_choice(user, program):
    program.write_text(MAZE + SEARCH + 'print(f"{" ".join(map(str, answer))}")\n')
    user.window.open_file(program)
    user.finish()
    assert user.window.banner.notice.mood == "hint" and "need Python 3.12" in user.banner
    user.take_offer()
    assert user.find("pythons").isVisible()
