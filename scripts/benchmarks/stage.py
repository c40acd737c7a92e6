"""The real window, set up to be measured. With no display, it paints offscreen."""

import gc
import os
import statistics
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial

from PySide6.QtCore import QEvent, QEventLoop, QObject, QSize, Qt, QTimer
from PySide6.QtWidgets import QApplication, QDockWidget

from benchmarks.measure import seconds
from mazegui import generators, navigators
from mazegui.core.maze import Maze
from mazegui.core.routes import route_is_known
from mazegui.gui import MainWindow
from mazegui.gui.common.quick_children import start_children_quickly
from mazegui.gui.documents.document import Origin

CANVAS = QSize(1600, 1000)
FRAMES = 60
FULL_SIZE = 4001
STEPS = 10_000_000
_PANELS_WIDTH = 440


def full_size_maze() -> Maze:
    """With this seed, `left-hand` takes more than ten million steps."""
    return generators.generate("backtracker", FULL_SIZE, FULL_SIZE, seed=1)


@contextmanager
def settings_apart() -> Iterator[None]:
    if sys.platform == "linux" and not (os.environ.get("DISPLAY") or os.environ.get("WAYLAND_DISPLAY")):
        os.environ["QT_QPA_PLATFORM"] = "offscreen"
    with tempfile.TemporaryDirectory() as home:
        os.environ["MAZEGUI_HOME"] = home
        yield


def until(condition: Callable[[], object]) -> None:
    loop = QEventLoop()
    timer = QTimer(interval=5)
    timer.timeout.connect(lambda: loop.quit() if condition() else None)
    timer.start()
    loop.exec()
    timer.stop()


def open_window() -> MainWindow:
    if QApplication.instance() is None:
        QApplication([])
    start_children_quickly()  # as the real start does
    window = MainWindow()
    window.canvas.setFixedSize(CANVAS)
    window.show()
    until(window.windowHandle().isExposed)
    # The canvas would squeeze the panels to a strip, in which little of the code and the log is painted.
    window.resize(CANVAS.width() + _PANELS_WIDTH, window.height())
    QApplication.processEvents()
    window.resizeDocks(
        window.findChildren(QDockWidget, "dock_log"), [_PANELS_WIDTH], Qt.Orientation.Horizontal
    )
    gc.freeze()  # as the real start does
    return window


def close(window: MainWindow) -> None:
    """Close it without the question about unsaved work."""
    window.closing.emit()
    window.hide()


def show(window: MainWindow, maze: Maze) -> None:
    window.document.load(maze, Origin(maze))
    until(lambda: route_is_known(maze))


def record(window: MainWindow) -> None:
    """Play `left-hand` as fast as possible, until it has made ten million steps."""
    controller = window.controller
    controller.set_program(navigators.find("left-hand"))
    controller.set_speed(99)
    controller.play()
    until(lambda: controller.steps >= STEPS or not controller.recording)
    controller.stop()
    if controller.steps < STEPS:
        raise RuntimeError(f"the run took only {controller.steps} steps")


def frame_seconds(act: Callable[[int], object]) -> float:
    """The median time to act and to paint."""

    def frame(number: int) -> None:
        act(number)
        QApplication.processEvents()

    return statistics.median(seconds(partial(frame, number)) for number in range(FRAMES))


class FrameClock(QObject):
    """Asks the canvas for 60 frames a second, and notes when it paints."""

    def __init__(self, window: MainWindow) -> None:
        super().__init__()
        self.times = [time.perf_counter()]
        self._timer = QTimer(self, interval=16, timerType=Qt.TimerType.PreciseTimer)
        self._timer.timeout.connect(window.canvas.update)
        self._timer.start()
        window.canvas.installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Paint and self._timer.isActive():
            self.times.append(time.perf_counter())
        return False

    def stop(self) -> None:
        self._timer.stop()
        self.times.append(time.perf_counter())
