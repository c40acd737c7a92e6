"""Works the real window as a user does."""

import sys

import numpy as np
import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QAction, QImage
from PySide6.QtWidgets import QDialog, QFileDialog, QMessageBox, QPushButton, QWidget

import mazegui

LEFT, RIGHT = Qt.MouseButton.LeftButton, Qt.MouseButton.RightButton
NO_KEYS = Qt.KeyboardModifier.NoModifier
PATIENCE = 30_000  # ms
# This script records for hours, and never repeats a state. No test waits for it to end.
ENDLESS = "import itertools, time\nfor n in itertools.count():\n    turn_left()\n    time.sleep(0.05)\n"
qt_print_dialog = pytest.mark.skipif(sys.platform != "linux", reason="the print dialog is the system's own")


class User:
    def __init__(self, window, qtbot, monkeypatch, folder):
        self.window, self.qtbot, self.folder = window, qtbot, folder
        self._monkeypatch = monkeypatch
        self.canvas, self.controller = self.find("canvas"), window.controller

    def find(self, name):
        found = self.window.findChildren(QWidget, name)
        assert found, name
        return next((widget for widget in found if widget.isVisible()), found[-1])

    def sees(self, name):
        """A widget that is hidden at first may not have been made yet."""
        return any(widget.isVisible() for widget in self.window.findChildren(QWidget, name))

    def action(self, name):
        return self.window.findChild(QAction, name) or self.window.findChild(QAction, f"action_{name}")

    def do(self, *names):
        for name in names:
            assert self.action(name).isEnabled(), name
            self.action(name).trigger()

    def wait(self, condition):
        self.qtbot.waitUntil(lambda: bool(condition()), timeout=PATIENCE)

    @property
    def maze(self):
        return self.window.document.maze

    @property
    def banner(self):
        return self.window.banner.text.text()

    @property
    def status(self):
        return self.find("status_facts").text()

    @property
    def log(self):
        model = self.find("step_log").model()
        return [tuple(model.index(row, col).data() for col in range(3)) for row in range(model.rowCount())]

    def at(self, row, col):
        """Whole numbers are the middles of cells, so halves are thin walls."""
        corner = self.canvas.cell_center(0, 0)
        return corner + QPoint(round(col * self.canvas.view.scale), round(row * self.canvas.view.scale))

    def click(self, row, col, button=LEFT, keys=NO_KEYS):
        self.qtbot.mouseClick(self.canvas, button, keys, self.at(row, col))

    def drag(self, *places, button=LEFT, keys=NO_KEYS):
        self.qtbot.mousePress(self.canvas, button, keys, self.at(*places[0]))
        for place in places[1:]:
            self.qtbot.mouseMove(self.canvas, self.at(*place))
        self.qtbot.mouseRelease(self.canvas, button, keys, self.at(*places[-1]))

    def open(self, maze, name="test.maze"):
        mazegui.save(maze, self.folder / name)
        assert self.window.open_file(self.folder / name)
        return self.folder / name

    def choose(self, navigator):
        picker = self.find("navigator")
        assert picker.findData(navigator) >= 0
        picker.setCurrentIndex(picker.findData(navigator))

    def finish(self):
        self.do("to_end")
        self.wait(lambda: self.controller.at_end)

    def take_offer(self):
        assert self.window.banner.button.isVisible()
        self.qtbot.mouseClick(self.window.banner.button, LEFT)

    def colour(self, row, col):
        return self.canvas.grab().toImage().pixelColor(self.at(row, col)).name()

    def colours(self, widget):
        """Every colour that a widget shows."""
        image = widget.grab().toImage().convertToFormat(QImage.Format.Format_RGB32)
        return {f"#{rgb & 0xFFFFFF:06x}" for rgb in np.unique(np.frombuffer(image.constBits(), np.uint32))}

    def dialog(self, kind=QDialog):
        return next((each for each in self.window.findChildren(kind) if each.isVisible()), None)

    def answer(self, text):
        """Press a button of the message box, and return what the box said."""
        box = self.dialog(QMessageBox)
        said = box.text()
        next(button for button in box.buttons() if text in button.text().replace("&", "")).click()
        return said

    def discard(self):
        self.dialog(QMessageBox).button(QMessageBox.StandardButton.Discard).click()

    def press(self, text):
        next(each for each in self.dialog().findChildren(QPushButton) if each.text() == text).click()

    def will_pick(self, path, kind=""):
        """Stand in for the system's file chooser."""

        def pick(_parent, _title, _folder, filters="", *_rest):
            return str(path), next((each for each in filters.split(";;") if kind in each), "")

        for name in ("getOpenFileName", "getSaveFileName"):
            self._monkeypatch.setattr(QFileDialog, name, pick)
        self._monkeypatch.setattr(QFileDialog, "getExistingDirectory", lambda *_: str(path))
        self._monkeypatch.setattr(QFileDialog, "getOpenFileNames", lambda *_: ([str(path)], ""))
