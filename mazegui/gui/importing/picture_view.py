"""A picture with its crop, which can be dragged or nudged, and the grid of cells in it."""

from enum import Flag, auto
from typing import NamedTuple

import numpy as np
from PySide6.QtCore import QLineF, QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QColor, QImage, QKeyEvent, QMouseEvent, QPainter, QPaintEvent, QPen, QTransform
from PySide6.QtWidgets import QWidget

from mazegui.formats.attempt import Pixels
from mazegui.gui.common import theme

Box = tuple[int, int, int, int]  # left, top, right and bottom, in the picture's pixels

_MARGIN = 12
_GRIP = 7  # how near an edge the pointer takes hold of it
_LEAST_PITCH = 4  # Closer lines would hide the picture.
_LEAST_DRAG = 2  # A pointer that moves no further than this has only clicked.
_LEAST_SCALE = 1e-6  # A scale of 0 could not be inverted.
_FADED = 0.35  # the opacity of the picture outside the crop
_HANDLE = 8  # the side of the square at each corner
_ARROWS = {
    Qt.Key.Key_Left: (-1, 0),
    Qt.Key.Key_Right: (1, 0),
    Qt.Key.Key_Up: (0, -1),
    Qt.Key.Key_Down: (0, 1),
}


class _CropEdges(Flag):
    """The edges of a box that a drag or a key moves."""

    NONE = 0
    LEFT = auto()
    TOP = auto()
    RIGHT = auto()
    BOTTOM = auto()
    ALL = LEFT | TOP | RIGHT | BOTTOM


_CURSORS = {
    _CropEdges.NONE: Qt.CursorShape.CrossCursor,
    _CropEdges.LEFT: Qt.CursorShape.SizeHorCursor,
    _CropEdges.RIGHT: Qt.CursorShape.SizeHorCursor,
    _CropEdges.TOP: Qt.CursorShape.SizeVerCursor,
    _CropEdges.BOTTOM: Qt.CursorShape.SizeVerCursor,
    _CropEdges.LEFT | _CropEdges.TOP: Qt.CursorShape.SizeFDiagCursor,
    _CropEdges.RIGHT | _CropEdges.BOTTOM: Qt.CursorShape.SizeFDiagCursor,
    _CropEdges.RIGHT | _CropEdges.TOP: Qt.CursorShape.SizeBDiagCursor,
    _CropEdges.LEFT | _CropEdges.BOTTOM: Qt.CursorShape.SizeBDiagCursor,
}


class _CropDrag(NamedTuple):
    start: QPointF  # in the picture's pixels
    box: Box  # as it was when the drag began
    edges: _CropEdges


def _within(one_end: int, other_end: int, size: int) -> tuple[int, int]:
    """The two ends of a span in order, inside the picture, and at least a pixel apart."""
    low, high = sorted((one_end, other_end))
    low = max(0, min(low, size - 1))
    high = max(low + 1, min(high, size))
    return low, high


def _nearest_in_reach(gaps: dict[_CropEdges, float]) -> _CropEdges:
    nearest = min(gaps, key=lambda edge: gaps[edge])
    return nearest if gaps[nearest] <= _GRIP else _CropEdges.NONE


class PictureView(QWidget):
    cropped = Signal(object)  # It carries the new Box, in which the grid is to be found again.
    nudged = Signal(object)  # It carries the new Box, which keeps its rows and columns.

    def __init__(self) -> None:
        super().__init__()
        self._image = QImage()
        self._size = (1, 1)
        self.crop: Box = (0, 0, 1, 1)
        self._grid_box = self.crop  # The grid may have been found in a part of the crop.
        self.cells: tuple[int, int] | None = None
        self._drag: _CropDrag | None = None
        self._travelled = False  # A mere click crops nothing.
        self.setMouseTracking(True)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)

    def show_picture(self, pixels: Pixels, size: tuple[int, int]) -> None:
        width, height, rgb = pixels
        self._image = QImage(rgb, width, height, 3 * width, QImage.Format.Format_RGB888).copy()
        self._size = size

    def show_grid(self, crop: Box, grid_box: Box, cells: tuple[int, int] | None) -> None:
        if self._drag is None:
            self.crop = crop
            self._grid_box = grid_box
            self.cells = cells
        self.update()

    @property
    def to_screen(self) -> QTransform:
        width, height = self._size
        fit_across = (self.width() - 2 * _MARGIN) / width
        fit_down = (self.height() - 2 * _MARGIN) / height
        scale = max(min(fit_across, fit_down), _LEAST_SCALE)
        left = (self.width() - scale * width) / 2
        top = (self.height() - scale * height) / 2
        return QTransform(scale, 0, 0, scale, left, top)

    def _on_screen(self, box: Box) -> QRectF:
        left, top, right, bottom = box
        return self.to_screen.mapRect(QRectF(QPointF(left, top), QPointF(right, bottom)))

    def paintEvent(self, event: QPaintEvent) -> None:
        colours = theme.current()
        frame = self._on_screen(self.crop)
        whole = self._on_screen((0, 0, *self._size))
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), QColor(colours.ground))
            is_shrunk = whole.width() < self._image.width()
            painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform, is_shrunk)
            painter.setOpacity(_FADED)
            painter.drawImage(whole, self._image)
            painter.setOpacity(1)
            painter.setClipRect(frame)
            painter.drawImage(whole, self._image)
            painter.setClipping(False)
            # The grid must show on both black and white, and let thin walls show through.
            ink = QColor(theme.mix(theme.LIGHT.loop, theme.DARK.loop, 0.5))
            painter.setPen(QPen(ink, 1, Qt.PenStyle.DotLine))
            painter.drawLines(self._grid_lines(self._on_screen(self._grid_box)))
            painter.setPen(QPen(QColor(colours.accent), 2))
            painter.drawRect(frame)
            painter.setBrush(QColor(colours.panel))
            for corner in (frame.topLeft(), frame.topRight(), frame.bottomLeft(), frame.bottomRight()):
                painter.drawRect(QRectF(corner.x() - _HANDLE / 2, corner.y() - _HANDLE / 2, _HANDLE, _HANDLE))
            if self.hasFocus():
                painter.setBrush(Qt.BrushStyle.NoBrush)
                painter.drawRect(self.rect())

    def _grid_lines(self, frame: QRectF) -> list[QLineF]:
        rows, cols = self.cells or (0, 0)
        if not rows or not cols or min(frame.height() / rows, frame.width() / cols) < _LEAST_PITCH:
            return []
        left = frame.left()
        top = frame.top()
        right = frame.right()
        bottom = frame.bottom()
        across = [QLineF(left, y, right, y) for y in np.linspace(top, bottom, rows + 1).tolist()]
        down = [QLineF(x, top, x, bottom) for x in np.linspace(left, right, cols + 1).tolist()]
        return across + down

    def _edges_at(self, point: QPointF) -> _CropEdges:
        """The edges that a drag from here would move. With none, it draws a new box."""
        frame = self._on_screen(self.crop)
        if not frame.adjusted(-_GRIP, -_GRIP, _GRIP, _GRIP).contains(point):
            return _CropEdges.NONE
        x, y = point.x(), point.y()
        across = {_CropEdges.LEFT: abs(x - frame.left()), _CropEdges.RIGHT: abs(x - frame.right())}
        down = {_CropEdges.TOP: abs(y - frame.top()), _CropEdges.BOTTOM: abs(y - frame.bottom())}
        return _nearest_in_reach(across) | _nearest_in_reach(down)

    def _moved(self, box: Box, edges: _CropEdges, by: tuple[int, int]) -> Box:
        """The box stays in the picture, and at least a pixel wide and high."""
        left, top, right, bottom = box
        width, height = self._size
        across, down = by
        if edges == _CropEdges.ALL:  # The whole box stops at the picture's edge, and keeps its size.
            across = max(-left, min(across, width - right))
            down = max(-top, min(down, height - bottom))
        if _CropEdges.LEFT in edges:
            left += across
        if _CropEdges.RIGHT in edges:
            right += across
        if _CropEdges.TOP in edges:
            top += down
        if _CropEdges.BOTTOM in edges:
            bottom += down
        left, right = _within(left, right, width)
        top, bottom = _within(top, bottom, height)
        return left, top, right, bottom

    def _pixel(self, event: QMouseEvent) -> QPointF:
        return self.to_screen.inverted()[0].map(event.position())

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton:
            start = self._pixel(event)
            edges = self._edges_at(event.position())
            if edges:
                self._drag = _CropDrag(start, self.crop, edges)
            else:
                x, y = round(start.x()), round(start.y())
                self._drag = _CropDrag(start, (x, y, x, y), _CropEdges.RIGHT | _CropEdges.BOTTOM)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self._drag is None:
            self.setCursor(_CURSORS[self._edges_at(event.position())])
            return
        start, box, edges = self._drag
        distance = (event.position() - self.to_screen.map(start)).manhattanLength()
        if distance > _LEAST_DRAG:
            self._travelled = True
        if self._travelled:
            by = (self._pixel(event) - start).toPoint()
            self.crop = self._moved(box, edges, (by.x(), by.y()))
            self._grid_box = self.crop
            self.cells = None
            self.update()

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        travelled = self._travelled
        self._drag = None
        self._travelled = False
        if travelled:
            self.cropped.emit(self.crop)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        by = _ARROWS.get(Qt.Key(event.key()))
        if by is None:
            super().keyPressEvent(event)
            return
        stretch = event.modifiers() & Qt.KeyboardModifier.ShiftModifier
        edges = _CropEdges.RIGHT | _CropEdges.BOTTOM if stretch else _CropEdges.ALL
        self.crop = self._moved(self._grid_box, edges, by)
        self._grid_box = self.crop
        self.update()
        self.nudged.emit(self.crop)
