"""The monkey roams the whole window, and a bot's runs."""

import gc
import shlex
import sys
from collections import Counter

import pytest
from monkey import MOVES, SEED, Monkey
from PySide6.QtCore import QCoreApplication, QEvent
from PySide6.QtWidgets import QDialog, QMainWindow, QWidget
from support import child_processes, maze_from

from mazegui.core import limits
from mazegui.core.maze import Maze
from mazegui.core.run import Run
from mazegui.gui.common.deferred import Deferred
from mazegui.gui.comparing.results_window import ResultsWindow
from mazegui.i18n import LANGUAGES
from mazegui.lessons import course
from mazegui.programs.bots import Bot
from mazegui.programs.bots.attempts import statistics_at

# It waits for two resets, and then laps until it is ended.
BOT = """
import time
def ask(line):
    print(line, flush=True)
    return input()
for lap in range(10**9):
    print("setWall 0 0 n")
    for line in ("moveForward", "moveForward 2", "turnLeft", "turnLeft", "moveForward 3", "turnLeft"):
        ask(line)
    if lap < 2:
        while ask("wasReset") == "false":
            time.sleep(0.01)
        ask("ackReset")
    else:
        ask("turnLeft")
"""


def census(window):
    """Qt itself keeps the hidden handle of each dock that was shown and closed, so those do not count."""
    widgets = [each for each in window.findChildren(QWidget) if "extended_splitter" not in each.objectName()]
    # A window that is kept counts as one widget, since it grows with the results or the hints that it shows.
    kept = [*window.findChildren(ResultsWindow), *window.findChildren(QMainWindow)]
    own = (each for each in widgets if each in kept or each.window() not in kept)
    return Counter((type(each.parent()).__name__, type(each).__name__) for each in own)


def alive(kind):
    gc.collect()
    return sum(type(each) is kind for each in gc.get_objects())


def test_a_seed_reproduces_its_run(launch, monkeypatch, tmp_path_factory):
    def states(seed):
        with monkeypatch.context() as patch:
            patch.setenv("MAZEGUI_HOME", str(tmp_path_factory.mktemp("home")))
            user = launch()
            user.folder = tmp_path_factory.mktemp("files")
            monkey, seen = Monkey(user, SEED + seed, patch), []
            for _ in range(MOVES // 2):
                monkey.move()
                seen.append(monkey.state())
            monkey.close_dialogs()
            user.window.closing.emit()
            user.window.hide()
            return seen

    first = states(3)
    assert len(set(first)) > len(first) / 5
    for move, (state, again) in enumerate(zip(first, states(3), strict=True)):
        assert state == again, (move, [pair for pair in zip(state, again, strict=True) if pair[0] != pair[1]])


@pytest.mark.parametrize("seed", [1, 2])
def test_a_monkey_breaks_nothing_and_leaks_nothing(launch, monkeypatch, seed):
    for code in LANGUAGES:  # The course's mazes are read once, and kept.
        course.in_language(code)
    runs, mazes, processes = alive(Run), alive(Maze), child_processes()
    user = launch()
    monkey, history = Monkey(user, SEED + seed, monkeypatch), user.window.document.history
    # These parts are built once, when they are first wanted.
    user.do("tool_terrain", "tool_wall", "find", "new_script", "complete", "find")
    user.window.script.new("print(1)")
    user.do("editor_drive", "editor_blocks", "editor_python")
    user.choose("left-first")
    user.do("step")
    user.click(1, 1)  # This builds the cell's card.
    user.do("reset", "tool_wall")
    user.do("present", "present")  # Its bar is built on first use.
    user.do("edit_lesson", "draft_close")
    for part in user.window.findChildren(Deferred):
        part.get()
    widgets, first = census(user.window), user.maze
    for _ in range(MOVES):
        monkey.move()
        if not history.count():  # opening a file starts a new history
            first = user.maze
    monkey.close_dialogs()
    edits = history.count()
    while user.action("undo").isEnabled():
        user.do("undo")
    assert user.maze == first
    user.do("reset")
    user.wait(lambda: child_processes() <= processes)
    QCoreApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
    assert all(isinstance(each, ResultsWindow) for each in user.window.findChildren(QDialog))
    gained = census(user.window) - widgets
    assert gained.total() <= 10, gained
    user.wait(lambda: alive(Run) <= runs)  # A stopped run's threads hold it until they have ended.
    assert alive(Maze) <= mazes + edits + 10


def test_a_monkey_works_a_bots_runs(launch, monkeypatch):
    monkeypatch.setattr(limits, "_LOWEST_DEFAULT_STEPS", 2000)  # A bot that is let run on goes this far.
    runs, processes = alive(Run), child_processes()
    user = launch()
    monkey, offers = Monkey(user, SEED + 4, monkeypatch), set()
    user.open(maze_from("S..G"))
    user.window.script.use(Bot(shlex.join([sys.executable, "-c", BOT]), patience=2))
    bot, to_end = user.controller.program, user.action("to_end").trigger
    for _ in range(MOVES // 2):
        monkey.move(monkey.bot_controls, monkey.bot_controls, to_end, monkey.transport, monkey.key)
        offers.add(user.window.banner.button.text())
        if user.find("runs_panel").isVisible():
            now = statistics_at(user.controller.run, user.controller.step)
            assert user.find("bot_total_4").text() == f"{now.total.cost:g}"
        if not user.controller.run and user.controller.program is not bot:
            user.window.script.use(bot)
    assert {"Press reset", "Let it run on"} <= offers
    monkey.close_dialogs()
    user.do("reset")
    user.wait(lambda: child_processes() <= processes)
    assert alive(Run) <= runs
