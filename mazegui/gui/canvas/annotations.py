"""What is written on cells that are large enough: numbers, labels, chalk, dots and believed walls."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from typing import TYPE_CHECKING

import numpy as np
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter

from mazegui.core.geometry import OFFSETS
from mazegui.core.trace.events import Layer
from mazegui.gui.canvas.arrays import Ints
from mazegui.gui.canvas.figures import believed_wall, diamond, pen
from mazegui.gui.canvas.raster import DOT_SCALE
from mazegui.gui.canvas.scene import Scene
from mazegui.gui.canvas.switches import MazeOverlay
from mazegui.gui.canvas.view import View

if TYPE_CHECKING:
    from mazegui.core.run import Run

_TEXT_SCALE = 18  # pixels to a cell
_LINE_LETTERS = 5  # A longer text is broken into two lines.
_MOST_CHALK = 4  # No more strokes fit across one passage.
_SMALLEST_ASIDE = 9  # pixels; a text that would be smaller in a corner stays in the middle
_BACKING_ON_FIGURE = 0.9  # an opacity
_BACKING_ON_TRAIL = 0.6  # The trail still shows through.


def _text_heights(text: str, cell: float) -> tuple[int, int]:
    """How many pixels high a text can be in the middle of a cell, and in its corner."""
    letter_width = 1 if text.isascii() else 2  # Chinese characters are twice as wide.
    text_width = len(text) * letter_width
    line_width = min(max(text_width, 3), _LINE_LETTERS * letter_width)
    in_middle = max(5, round(min(cell * 1.25 / line_width, 9 + cell * 0.13)))
    in_corner = round(cell * 0.5 / max(text_width, 1.7))
    return in_middle, min(in_middle, in_corner)


class Annotations:
    def __init__(self, painter: QPainter, scene: Scene, view: View) -> None:
        self._painter = painter
        self._scene = scene
        self._view = view
        self._rows, self._cols = (axis.span for axis in view.axes())

    def draw(self) -> None:
        """Shapes go under the markers and the robot."""
        if self._view.scale < DOT_SCALE:
            return
        scene = self._scene
        found = scene.distances_for(MazeOverlay.ROUTE)
        if found:
            self._dots(self._unfogged(found.route[self._rows, self._cols].astype(np.int32)))
            if found.cheapest is not None:
                self._diamonds(self._unfogged(found.cheapest[self._rows, self._cols].astype(np.int32)))
        if scene.playback:
            self._chalk(scene.playback.run)
            self._beliefs(scene.playback.run)

    def write(self) -> None:
        """Texts go over the markers and the robot."""
        if self._view.scale >= _TEXT_SCALE:
            self._numbers()

    def _unfogged(self, values: Ints) -> Ints:
        scene = self._scene
        if scene.playback and MazeOverlay.FOG in scene.overlays:
            return values * scene.playback.sensed.by(scene.step, self._rows, self._cols)
        return values

    def _each(self, values: Ints) -> Iterator[tuple[int, int, int]]:
        """The lattice row, column and value of each visible point that has a value."""
        rows, cols = values.nonzero()
        places = (rows + self._rows.start).tolist(), (cols + self._cols.start).tolist()
        return zip(*places, values[rows, cols].tolist(), strict=True)

    def _marks(self, run: Run, layer: Layer) -> Ints:
        if layer not in run.marks:
            return np.zeros((0, 0), np.int32)
        rows, cols = (range(span.start, span.stop) for span in (self._rows, self._cols))
        return run.marks[layer].window(self._scene.step, rows, cols)

    def _dots(self, route: Ints) -> None:
        width = self._view.scale * (0.16 if self._view.thin else 0.24)
        self._painter.setPen(pen(self._scene.theme.start, width))
        self._painter.drawPoints([self._view.centre(row, col) for row, col, _on in self._each(route)])

    def _diamonds(self, route: Ints) -> None:
        size = self._view.scale * (0.75 if self._view.thin else 1)
        for row, col, _on in self._each(route):
            diamond(self._painter, self._scene.theme, self._view.centre(row, col), size)

    def _chalk(self, run: Run) -> None:
        """A stroke across the passage for each mark."""
        size = self._view.scale
        self._painter.setPen(pen(self._scene.theme.loop, max(1.2, size * 0.05)))
        for layer, along in ((Layer.CHALK_EAST, QPointF(size, 0)), (Layer.CHALK_SOUTH, QPointF(0, size))):
            across = QPointF(along.y(), along.x()) * 0.27
            for row, col, count in self._each(self._marks(run, layer)):
                shown = min(count, _MOST_CHALK)
                for mark in range(shown):
                    middle = self._view.centre(row, col) + along * (0.5 + 0.15 * (mark - (shown - 1) / 2))
                    self._painter.drawLine(middle - across, middle + across)

    def _beliefs(self, run: Run) -> None:
        """The walls that a program says are there."""
        theme = self._scene.theme
        size = self._view.scale
        grid = run.maze.grid
        for row, col, walls in self._each(self._marks(run, Layer.BELIEVED_WALLS)):
            for heading, (down, right) in enumerate(OFFSETS):
                if not walls >> heading & 1:
                    continue
                inside = 0 <= row + down < grid.shape[0] and 0 <= col + right < grid.shape[1]
                real = not inside or grid[row + down, col + right] or grid[row, col]
                middle = self._view.centre(row, col) + QPointF(right, down) * size / 2
                believed_wall(self._painter, theme, middle, QPointF(down, right) * size, bool(real))

    def _numbers(self) -> None:
        """There is room for one text on a cell: a count, else a distance, else the program's label."""
        scene = self._scene
        maze = self._scene.maze
        found = scene.distances_for(MazeOverlay.HEAT)
        if scene.playback and MazeOverlay.COUNTS in scene.overlays:
            self._texts(scene.playback.visit_counts(scene.step)[self._rows, self._cols], str)
        elif found and found.moves is not None:
            rows, cols = (np.arange(span.start, span.stop) for span in (self._rows, self._cols))
            in_rows = found.moves.take(rows // maze.stride, 0, mode="clip")
            values = in_rows.take(cols // maze.stride, 1, mode="clip") + 1
            values *= np.outer(rows % maze.stride == maze.thin, cols % maze.stride == maze.thin)
            self._texts(self._unfogged(values), lambda value: str(value - 1))
        elif scene.playback:
            labels = self._marks(scene.playback.run, Layer.LABEL)
            if labels.size:
                self._texts(labels * ~maze.grid[self._rows, self._cols], scene.playback.run.label)

    def _texts(self, values: Ints, wording: Callable[[int], str]) -> None:
        """A text moves to the corner of its cell to keep clear of a figure, and of the trail if it fits."""
        painter = self._painter
        scene = self._scene
        size = self._view.scale
        covered = scene.under_figures(self._rows, self._cols)
        crossed = scene.playback.visited.by(scene.step, self._rows, self._cols) if scene.playback else covered
        painter.save()
        painter.setPen(QColor(scene.theme.text))
        font = painter.font()
        font_height = 0
        for row, col, value in self._each(values):
            place = row - self._rows.start, col - self._cols.start
            text = wording(value)
            height, height_aside = _text_heights(text, size)
            aside = covered[place] or (crossed[place] and height_aside >= _SMALLEST_ASIDE)
            if aside:
                height = min(height, max(height_aside, _SMALLEST_ASIDE))
            if height != font_height:  # Setting a font is slow, and most texts share one height.
                font_height = height
                font.setPixelSize(height)
                painter.setFont(font)
            if covered[place]:
                backing = _BACKING_ON_FIGURE
            elif crossed[place] and not aside:
                backing = _BACKING_ON_TRAIL
            else:
                backing = 0
            self._text(text, self._view.centre(row, col), aside, backing)
        painter.restore()

    def _text(self, text: str, at: QPointF, aside: bool, backing: float) -> None:
        """`backing` is the opacity of a patch of floor behind the text."""
        painter = self._painter
        size = self._view.scale
        if len(text) > _LINE_LETTERS:
            text = f"{text[:_LINE_LETTERS]}\n{text[_LINE_LETTERS:]}"
        if aside or backing:
            extent = QRectF(QPointF(), painter.fontMetrics().size(0, text).toSizeF())
            if aside:
                at += extent.center() - QPointF(size * 0.45, size * 0.47)
            if backing:
                floor = QColor(self._scene.theme.floor)
                floor.setAlphaF(backing)
                painter.fillRect(extent.translated(at - extent.center()), floor)
        box = QRectF(at.x() - size, at.y() - size, 2 * size, 2 * size)
        painter.drawText(box, Qt.AlignmentFlag.AlignCenter, text)
