"""The start, frames, scrubbing, and the gaps between frames during slow work."""

import os
import random
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from pathlib import Path

import numpy as np
from PySide6.QtCore import QPointF, QTimer
from PySide6.QtGui import QColor, QImage, QPainter
from PySide6.QtWidgets import QProgressDialog

from benchmarks import stage
from benchmarks.measure import Row, duration, faster, median_seconds, seconds, within
from mazegui import formats, generators
from mazegui.core.maze import Maze
from mazegui.core.routes import route_is_known
from mazegui.gui import MainWindow
from mazegui.gui.editing.generate_dialog import GenerateDialog, Recipe
from mazegui.gui.editing.tools.base import Spot

_LEAVE_WHEN_PAINTED = """
import os
def leave(self, event):
    painted(self, event)
    os._exit(0)
"""
_BARE = """
import numpy
from PySide6.QtWidgets import QApplication, QMainWindow
painted = QMainWindow.paintEvent
class Window(QMainWindow):
    paintEvent = leave
app = QApplication([])
window = Window()
window.resize(1200, 680)
window.show()
app.exec()
"""
# The canvas is hooked at the moment when the real start loads Qt, so that the order of imports is the same.
_OURS = """
from mazegui.process import preflight
from mazegui.cli import main
def check(display, real=preflight.check):
    global painted
    real(display)
    from mazegui.gui.canvas.viewport import Viewport
    painted, Viewport.paintEvent = Viewport.paintEvent, leave
preflight.check = check
main([])
"""


def _start() -> Row:
    with tempfile.TemporaryDirectory() as cache:
        # Both run from compiled bytecode, as installed packages do.
        env = os.environ | {"PYTHONPYCACHEPREFIX": cache, "PYTHONDONTWRITEBYTECODE": ""}

        def start(code: str) -> float:
            command = [sys.executable, "-c", _LEAVE_WHEN_PAINTED + code]
            return seconds(lambda: subprocess.run(command, env=env, check=True, capture_output=True))

        ours, bare = np.median([(start(_OURS), start(_BARE)) for _ in range(12)][1:], axis=0)
    return within("Start to the first painted window", ours, "bare PySide6 + numpy", bare, 1.6)


def _frames(window: MainWindow, maze: Maze) -> dict[str, float]:
    """Panning and drawing are timed with the whole maze in view, which is when most of it is touched."""
    stage.show(window, maze)
    canvas = window.canvas
    times = {"panning": stage.frame_seconds(lambda n: canvas.pan(QPointF(4 - n % 2 * 8, 0)))}
    canvas.fit()
    notches = np.log(60 / canvas.view.scale) / np.log(1.25) / (stage.FRAMES / 2)
    times["zooming"] = stage.frame_seconds(
        lambda n: canvas.zoom(notches if n < stage.FRAMES / 2 else -notches)
    )
    canvas.fit()
    canvas.begin(Spot(2.5, 2.5))
    times["drawing"] = stage.frame_seconds(
        lambda n: canvas.point_at(Spot(maze.rows * (n + 5) / 70, maze.cols / 2))
    )
    canvas.select(None)
    return times


def _fill_rect_frame(maze: Maze) -> None:
    image = QImage(stage.CANVAS, QImage.Format.Format_RGB32)
    colours = (QColor("white"), QColor("black"))
    with QPainter(image) as painter:
        for y, row in enumerate(maze.grid.tolist()):
            for x, wall in enumerate(row):
                painter.fillRect(x, y, 1, 1, colours[wall])


def _gaps(window: MainWindow, name: str, work: Callable[[], object]) -> Row:
    clock = stage.FrameClock(window)
    work()
    clock.stop()
    gaps = np.diff(clock.times)
    usual = float(np.percentile(gaps, 99))
    measured = f"99% under {duration(usual)}; longest {duration(gaps.max())} of {len(gaps)}"
    return Row(f"Gaps between frames while {name}", measured, target="99% under 33 ms", met=usual <= 0.033)


def _generate(window: MainWindow) -> None:
    dialog = GenerateDialog(window, Recipe(rows=stage.FULL_SIZE, cols=stage.FULL_SIZE, seed=2))
    dialog.open()
    stage.until(lambda: dialog.preview.maze)
    dialog.reject()
    dialog.deleteLater()


def _cancel(window: MainWindow, path: Path) -> Row:
    pressed = []

    def press() -> None:
        for dialog in window.findChildren(QProgressDialog):
            if dialog.isVisible():
                pressed.append(time.perf_counter())
                dialog.reject()

    timer = QTimer(interval=20)
    timer.timeout.connect(press)
    timer.start()
    window.open_file(path)
    timer.stop()
    if not pressed:
        return Row("Cancel while loading", "it loaded before Cancel appeared")
    delay = time.perf_counter() - pressed[0]
    return Row("Cancel while loading", duration(delay), target="within a frame or two", met=delay <= 0.033)


def _scrubbing(window: MainWindow) -> Iterator[Row]:
    rng = random.Random(0)
    for name, notches in (("whole maze", 0), ("zoomed in", 20)):
        window.canvas.fit()
        window.canvas.zoom(notches)
        acts = (
            lambda _n: window.controller.seek(rng.randrange(stage.STEPS)),
            lambda _n: window.canvas.update(),
        )
        scrub, plain = np.median([list(map(stage.frame_seconds, acts)) for _ in range(7)], axis=0)
        yield within(f"Scrubbing 10 million steps, {name}", scrub, "the canvas alone", plain, 2)


def rows() -> Iterator[Row]:
    with stage.settings_apart(), tempfile.TemporaryDirectory() as folder:
        yield _start()
        window = stage.open_window()
        full = stage.full_size_maze()
        small, middling = (generators.generate("backtracker", side, side) for side in (41, 1001))
        base = _frames(window, small)
        large = _frames(window, full)
        for name in base:
            yield within(f"A frame while {name}, 4001 x 4001", large[name], "41 x 41", base[name], 2)
        slowest = max(_frames(window, middling).values())
        naive = median_seconds(lambda: _fill_rect_frame(middling), 3)
        yield faster("The slowest of those frames at 1001 x 1001", slowest, "a fillRect per cell", naive, 100)
        yield _gaps(window, "generating", lambda: _generate(window))
        path = Path(folder, "full.csv")
        formats.write_file(full, path, "csv")
        yield _cancel(window, path)
        yield _gaps(window, "loading", lambda: window.open_file(path))
        unsolved = full.but()
        window.document.load(unsolved, window.document.origin)
        yield _gaps(window, "solving", lambda: stage.until(lambda: route_is_known(unsolved)))
        yield _gaps(window, "recording", lambda: stage.record(window))
        yield from _scrubbing(window)
        stage.close(window)
