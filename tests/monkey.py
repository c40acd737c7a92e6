"""Makes random clicks, keys and commands in the real window.

A seed reproduces its run: the monkey owns the clock, and each move is worked out in full before the next.
MAZEGUI_MONKEY=5000 makes the tests go on for longer, and MAZEGUI_MONKEY_SEED=7 gives them other seeds.
"""

import os
import random
from collections import Counter
from types import SimpleNamespace

import pytest
from PySide6.QtCore import QCoreApplication, QEvent, QPoint, Qt, QTimer
from PySide6.QtGui import QContextMenuEvent
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractItemView,
    QAbstractScrollArea,
    QApplication,
    QComboBox,
    QDialog,
    QDoubleSpinBox,
    QFileDialog,
    QLineEdit,
    QListWidget,
    QMainWindow,
    QMenu,
    QPlainTextEdit,
    QProgressDialog,
    QSlider,
    QSpinBox,
    QTabBar,
    QToolButton,
    QWidget,
)
from shiboken6 import isValid
from support import random_maze

from mazegui import formats
from mazegui.formats import native
from mazegui.gui.asking.cause_finder import CauseFinder
from mazegui.gui.common import background
from mazegui.gui.comparing.results_window import ResultsWindow
from mazegui.gui.lessons.checker import AnswerChecker
from mazegui.gui.running import controller
from mazegui.gui.watching.python_dialog import PythonDialog
from mazegui.gui.worksheets import commands as worksheets

MOVES = int(os.environ.get("MAZEGUI_MONKEY", 200))
SEED = int(os.environ.get("MAZEGUI_MONKEY_SEED", 0))
LONGEST_CHAIN = 10
OFF_LIMITS = {"action_quit", "action_install", "more_tools", "menu_recent"}
FREQUENT = ("play", "step", "step_back", "to_end", "reset", "undo", "redo", "go_on", "faster", "slower")
KEYS = (
    "Up",
    "Down",
    "Left",
    "Right",
    "Return",
    "Backspace",
    "Escape",
    "Space",
    "Period",
    "W",
    "M",
    "Tab",
    "Delete",
)
SNIPPETS = ("turn_left()\n", "move_forward()\n", "while not_done():\n    turn_right()\n", "print(1)\n", "(")
WORDS = ("7", "tu", "<b>a & b</b>", "[*]", " ", "迷宮 🧱", "'")
NOT_TYPED_IN = {"bot_command", "bot_build"}  # What is typed there would be run.
CONTROLS = (
    QAbstractButton,
    QAbstractScrollArea,
    QComboBox,
    QDoubleSpinBox,
    QLineEdit,
    QSlider,
    QSpinBox,
    QTabBar,
)
SURFACES = {"blocks", "canvas", "drive", "gutter", "import_picture", "overview"}  # These paint themselves.
BUTTONS = (Qt.MouseButton.LeftButton,) * 3 + (Qt.MouseButton.RightButton, Qt.MouseButton.MiddleButton)
HELD = (Qt.KeyboardModifier.NoModifier,) * 4 + (Qt.KeyboardModifier.ShiftModifier,)


def name_of(control):
    action = control.defaultAction() if isinstance(control, QToolButton) else None
    text = control.text() if isinstance(control, QAbstractButton) else ""
    return control.objectName() or (action and action.objectName()) or text or type(control).__name__


def controls_in(root):
    """A field that is part of a larger control does not count, and nor does another window's."""
    return [
        each
        for each in (root, *root.findChildren(QWidget))
        if (isinstance(each, CONTROLS) or each.objectName() in SURFACES)
        and each.isVisible()
        and each.isEnabled()
        and each.window() is root.window()
        and not each.objectName().startswith("qt_")
        and each.objectName() not in NOT_TYPED_IN
    ]


def is_working(controller):
    """A program that asks for input is waiting for the monkey, and so is the search for its next line."""
    recording = [each for each in controller.live_runs if each.recording]
    if recording:
        return any(each.prompt is None for each in recording)
    return controller.lines.searching


class Monkey:
    def __init__(self, user, seed, monkeypatch):
        self.user, self.rng, self.qtbot = user, random.Random(seed), user.qtbot
        self.now = 0.0
        self.used = Counter()  # by the name of the control, and by the class of its window
        self.wanted = set()  # Controls with these names come first, until they have been used.
        self.folder = ""  # The chooser of folders answers with this.
        self._start_job = background.Job.start
        monkeypatch.setattr(controller, "time", SimpleNamespace(monotonic=lambda: self.now))
        monkeypatch.setattr(random, "randrange", self.rng.randrange)  # The button for another seed uses it.
        monkeypatch.setattr(background, "_BRIEF_MS", 0)
        monkeypatch.setattr(background.Job, "start", lambda *call: self.start_or_cancel(*call))
        monkeypatch.setattr(QFileDialog, "getOpenFileName", lambda *_: (str(self.rng.choice(self.files)), ""))
        monkeypatch.setattr(
            QFileDialog, "getOpenFileNames", lambda *_: ([str(self.rng.choice(self.files))], "")
        )
        monkeypatch.setattr(QFileDialog, "getExistingDirectory", lambda *_: str(self.folder))
        monkeypatch.setattr(QFileDialog, "getSaveFileName", lambda *_: (str(user.folder / "out"), ""))
        monkeypatch.setattr(worksheets, "_print", lambda *_: None)  # It would reach a real printer.
        QApplication.clipboard().clear()
        self.files = [user.folder / name for name in ("a.maze", "b.maze", "c.csv", "junk.txt", "missing")]
        for number, path in enumerate(self.files[:3]):
            maze = random_maze(self.rng, thin=number == 1, max_side=90 if number == 0 else 12)
            formats.write_file(maze, path, "csv" if number == 2 else formats.NATIVE)
        self.files[3].write_text("not a maze")
        self.files.append(user.folder / "doubtful.txt")
        self.files[-1].write_text("11100\n00101\n01K11\n\n0110\n0100\n0111\n")

    def start_job(self, job, *call):
        """The search for other Pythons is left out, since it starts every one on this computer."""
        if not isinstance(job.parent(), PythonDialog):
            self._start_job(job, *call)

    def start_or_cancel(self, job, *call):
        """The seed, and not the speed of the work, decides whether its progress dialog is cancelled."""
        if isinstance(dialog := job.parent(), QProgressDialog) and self.rng.random() < 0.8:
            timer = QTimer(dialog)
            timer.timeout.connect(lambda: dialog.isVisible() and dialog.reject())
            timer.start()
        else:
            self.start_job(job, *call)

    @property
    def player(self):
        return self.user.window.lessons.player

    def parts(self, kind):
        return [
            part for window in (self.user.window, self.player) if window for part in window.findChildren(kind)
        ]

    def busy(self):
        controllers = self.parts(controller.Controller)
        return (
            any(job.busy for job in self.parts(background.Job))
            or any(finder.busy for finder in self.parts(CauseFinder))
            or any(map(is_working, controllers))
            or any(live_run.debugger.busy for each in controllers for live_run in each.live_runs)
            or any(each.running for each in self.parts(ResultsWindow))
            or any(checker.busy for checker in self.parts(AnswerChecker))
        )

    def wait_for_children(self):
        QCoreApplication.processEvents()
        if self.busy():
            self.user.wait(lambda: not self.busy())

    def settle(self):
        """Wait for all child processes, advance the clock, and fire each timer without waiting for it."""
        self.wait_for_children()
        self.now += self.rng.choice([0.001, 0.02, 1])
        self.fire(self.timers())
        # One delay may start another. Left running, it would fire before or after the next move by chance.
        for _round in range(LONGEST_CHAIN):
            if not (delays := [timer for timer in self.timers() if timer.isSingleShot()]):
                return
            self.fire(delays)
        pytest.fail(f"The delays of {[timer.parent() for timer in delays]} keep starting one another.")

    def timers(self):
        return [
            timer
            for timer in self.parts(QTimer)
            if timer.isActive() and type(timer) is QTimer and not timer.parent().inherits("QAbstractItemView")
        ]

    def fire(self, timers):
        for timer in timers:
            if isValid(timer) and timer.isActive():
                if timer.isSingleShot():
                    timer.stop()
                timer.timeout.emit()
        QCoreApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
        self.wait_for_children()

    def state(self):
        user, dialog = self.user, self.user.dialog()
        run = user.controller.program.name, user.controller.step, user.banner, user.status
        return (
            native.write(user.maze),
            *run,
            user.find("editor").toPlainText(),
            dialog and dialog.windowTitle(),
        )

    def somewhere(self, widget):
        return QPoint(self.rng.randint(-9, widget.width() + 9), self.rng.randint(-9, widget.height() + 9))

    def drag(self, widget, meanwhile=None):
        """One that goes nowhere is a click."""
        how, at = (self.rng.choice(BUTTONS), self.rng.choice(HELD)), self.somewhere(widget)
        self.qtbot.mousePress(widget, *how, at)
        for _ in range(self.rng.randrange(4)):
            self.qtbot.mouseMove(widget, at := self.somewhere(widget))
        if meanwhile and self.rng.random() < 0.1:
            meanwhile()
        if isValid(widget):
            self.qtbot.mouseRelease(widget, *how, at)

    def mouse(self):
        self.drag(self.user.canvas, self.transport)

    def key(self, widget=None):
        key = getattr(Qt.Key, f"Key_{self.rng.choice(KEYS)}")
        self.qtbot.keyClick(widget or self.user.canvas, key, self.rng.choice(HELD))

    def transport(self):
        self.user.action(self.rng.choice(FREQUENT)).trigger()

    def command(self):
        actions = self.user.window.commands
        actions[self.rng.choice([name for name in actions if name not in OFF_LIMITS])].trigger()

    def panel(self):
        user, rng = self.user, self.rng
        choice = rng.randrange(4)
        if choice == 0:
            user.find("navigator").setCurrentIndex(rng.randrange(user.find("navigator").count()))
        elif choice == 1:
            user.find("editor").insertPlainText(rng.choice(SNIPPETS))
        else:
            widget = user.find("timeline") if choice == 2 else user.find("step_log").viewport()
            self.qtbot.mouseClick(widget, BUTTONS[0], pos=self.somewhere(widget))

    def bot_controls(self):
        user, rng, banner = self.user, self.rng, self.user.window.banner
        if offers := [each for each in (banner.button, banner.second_button) if each.isVisible()]:
            rng.choice(offers).click()
        elif rng.random() < 0.5:
            table = user.find("bot_attempts").viewport()
            self.qtbot.mouseClick(table, BUTTONS[0], pos=self.somewhere(table))
        else:
            user.action(rng.choice(["show_run_alone", "show_bot_cells", "reset_bot"])).trigger()

    def load(self):
        self.user.window.open_file(self.rng.choice(self.files))

    def choose_from(self, menu):
        menu.aboutToShow.emit()
        action = self.rng.choice([each for each in menu.actions() if each.isEnabled()] or [None])
        menu.close()
        if action and action.menu():
            self.choose_from(action.menu())
        elif action:
            action.trigger()

    def shortcut(self, window):
        """Any command that this window has."""
        if actions := [each for each in window.actions() if each.objectName() not in OFF_LIMITS]:
            self.rng.choice(actions).trigger()

    def turn_of(self, control):
        return self.used[name_of(control)], name_of(control) not in self.wanted

    def work(self, root):
        """Use any control within a widget. Half of the time, it is one of those used least."""
        rng, controls = self.rng, controls_in(root)
        if not controls:
            return
        rng.shuffle(controls)
        control = min(controls, key=self.turn_of) if rng.random() < 0.5 else controls[0]
        self.used.update([name_of(control), type(control.window()).__name__])
        if isinstance(control, QAbstractButton):
            self.press(control)
        elif isinstance(control, QSpinBox | QDoubleSpinBox):
            control.setValue(rng.choice([1, 2, 7, 16, 70]))
        elif isinstance(control, QComboBox) and control.count():
            control.setCurrentIndex(index := rng.randrange(control.count()))
            control.activated.emit(index)
        elif isinstance(control, QTabBar):
            control.setCurrentIndex(rng.randrange(control.count()))
        elif rng.random() < 0.3:
            control.setFocus()
            self.key(control)
        elif isinstance(control, QLineEdit | QPlainTextEdit) and not control.isReadOnly():
            self.type_in(control)
        elif isinstance(control, QAbstractItemView) and control.model() and rng.random() < 0.7:
            self.click_item(control)
        else:
            self.drag(control.viewport() if isinstance(control, QAbstractScrollArea) else control)

    def press(self, button):
        action = button.defaultAction() if isinstance(button, QToolButton) else None
        menu = action.menu() if action else hasattr(button, "menu") and button.menu()
        if menu:
            self.choose_from(menu)
        else:
            button.click()

    def type_in(self, field):
        if isinstance(field, QLineEdit):
            field.insert(self.rng.choice(WORDS))
        else:
            field.insertPlainText(self.rng.choice(SNIPPETS + WORDS[:3]))

    def click_item(self, view):
        """The left edge of an item holds its tick box, if it has one."""
        model, rng = view.model(), self.rng
        columns = 1 if isinstance(view, QListWidget) else model.columnCount()
        index = model.index(rng.randrange(model.rowCount() or 1), rng.randrange(columns or 1))
        view.scrollTo(index, view.ScrollHint.EnsureVisible)
        box = view.visualRect(index)
        at = QPoint(box.left() + 9, box.center().y())
        self.qtbot.mouseClick(view.viewport(), BUTTONS[0], pos=at)
        if rng.random() < 0.3:
            self.qtbot.mouseDClick(view.viewport(), BUTTONS[0], pos=at)

    def move_block(self, sheet):
        """Drag a block, or open its menu. A drag from anywhere would seldom hit one."""
        rng, view = self.rng, sheet.area.parentWidget()
        first, last = (sheet.point_of(rng.choice(sheet.stack.rows)) for _ in range(2))
        if rng.random() < 0.3:
            QApplication.sendEvent(sheet, QContextMenuEvent(QContextMenuEvent.Reason.Mouse, first, first))
            return
        offered = [each for each in view.findChildren(QAbstractButton) if each.isVisible()]
        source = rng.choice(offered) if offered and rng.random() < 0.5 else sheet
        last = source.mapFromGlobal(sheet.mapToGlobal(last - QPoint(rng.choice([0, 0, 120]), 0)))
        self.qtbot.mousePress(source, BUTTONS[0], pos=first if source is sheet else QPoint(9, 9))
        self.qtbot.mouseMove(source, last)
        if rng.random() < 0.3:
            rng.choice([lambda: self.key(sheet), lambda: self.shortcut(sheet.window())])()
        if isValid(source):
            self.qtbot.mouseRelease(source, BUTTONS[0], pos=last)

    def other_window(self):
        """The lesson hides the main window. Beside it there may be dialogs, and the lesson editor."""
        others = self.user.window.findChildren(QDialog) + self.user.window.findChildren(QMainWindow)
        return self.player or (self.rng.random() < 0.7 and next(filter(QWidget.isVisible, others), None))

    def work_window(self, window):
        chance = self.rng.random()
        if chance < 0.07:
            window.close()
        elif chance < 0.25 and window.actions():
            self.shortcut(window)
        else:
            self.work(window)

    def move(self, *moves, within=None):
        """It makes one of these moves, unless a menu or a modal dialog other than `within` is in the way."""
        if isinstance(popup := QApplication.activePopupWidget(), QMenu):
            self.choose_from(popup)
        elif (window := QApplication.activeModalWidget()) not in (None, within):
            self.work_window(window)
        elif moves:
            self.rng.choice(moves)()
        elif window := self.other_window():
            self.work_window(window)
        else:
            moves = (self.mouse, self.key, self.transport, self.command, self.panel, self.load)
            self.rng.choices(moves, (5, 3, 5, 5, 2, 0.3))[0]()
        self.settle()

    def close_dialogs(self):
        if self.player:
            self.player.leave_now()
        while dialog := self.user.dialog():
            dialog.done(0)
