"""Whatever the monkey clicks or types during a presentation, it changes no maze, program or mark."""

import monkey_features as features
import pytest
from driver import LEFT, RIGHT
from monkey import MOVES, SEED, Monkey
from PySide6.QtGui import QKeySequence
from PySide6.QtWidgets import QApplication
from support import maze_from

from mazegui.formats import native
from mazegui.gui.canvas.viewport import Viewport
from mazegui.gui.common.background import Job

FIRST_CLICKS = 8  # These come while the tool is still in hand. A run would put it down.
CLICKER = ("PgDown", "PgUp", "F5", "Shift+F5", "B", "C")
TYPING = ("X", "Return", "Backspace", "Del", "Tab", "Space", "Shift+Right", "Shift+Down", "Esc")

# Each of these opens a window. It returns that, and a function that gives what is on show and its content.


def main_window(user, monkey):
    user.open(maze_from("S..#\n...G"))
    user.window.script.new(features.WALK)
    return user.window, lambda: ("main", native.write(user.maze), user.find("editor").toPlainText())


def lesson(user, monkey):
    (player,) = features.lesson_player(user, monkey)
    player.go_to(1)
    bench = player.bench

    def content():
        assert bench.workspace.canvas.scene.maze in player.task.all_mazes
        return player.number, bench.answer.content

    return player, content


def replay(user, monkey):
    (window,) = features.replay(user, monkey)
    marking = window.parent().marking
    return window, lambda: (window.windowTitle(), window.code.toPlainText(), repr(marking.review))


def side_by_side(user, monkey):
    _main, content = main_window(user, monkey)
    (window,) = features.side_by_side(user, monkey)
    return window, content


@pytest.mark.parametrize("opener", [main_window, lesson, replay, side_by_side])
def test_a_monkey_changes_nothing_in_a_presentation(launch, monkeypatch, opener):
    user = launch()
    monkey = Monkey(user, SEED + 6, monkeypatch)
    with monkeypatch.context() as patch:
        patch.setattr(Job, "start", lambda *call: monkey.start_job(*call))
        window, content = opener(user, monkey)
    monkey.wanted = {"timeline", "play", "presented_end"}
    if opener is not side_by_side:
        monkey.wanted |= {"canvas", "presented_switch"}
    present = window.commands["action_present"]
    commands = [action for name, action in window.commands.items() if name != "action_quit"]
    shortcuts = [key.toString() for action in commands for key in action.shortcuts()]
    QApplication.clipboard().setText("S#\n.G")

    def press():
        key = QKeySequence(monkey.rng.choice(monkey.rng.choice([TYPING, CLICKER, shortcuts])))[0]
        user.qtbot.keyClick(window.focusWidget() or window, key.key(), key.keyboardModifiers())

    def stray_click():
        """It comes while there is no run, since during one a click never draws."""
        window.commands["action_reset"].trigger()
        view = window.findChild(Viewport)
        cell = monkey.rng.randrange(view.scene.maze.rows), monkey.rng.randrange(view.scene.maze.cols)
        user.qtbot.mouseClick(view, monkey.rng.choice([LEFT, RIGHT]), pos=view.cell_center(*cell))

    def work():
        monkey.work(window)

    first_seen = {}
    for move in range(MOVES + 500):
        if not present.isChecked():
            present.trigger()
        if QApplication.activeModalWidget() in (None, window):
            window.activateWindow()  # Only the active window's shortcuts work.
            user.wait(window.isActiveWindow)
        assert window.isFullScreen()
        shown, *before = content()
        first_seen.setdefault(shown, before)
        moves = [stray_click] if move < FIRST_CLICKS else [press, press, work, work, stray_click]
        monkey.move(*moves, within=window)
        shown, *after = content()
        assert first_seen.setdefault(shown, after) == after
        if move >= MOVES // 5 and monkey.wanted <= set(monkey.used):
            break
    assert not monkey.wanted - set(monkey.used)
    monkey.close_dialogs()
