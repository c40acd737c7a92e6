"""A widget that shows a scene, and lets it be zoomed and panned."""

from __future__ import annotations

from PySide6.QtCore import QEvent, QPoint, QPointF, Qt, Signal
from PySide6.QtGui import (
    QColor,
    QMouseEvent,
    QNativeGestureEvent,
    QPainter,
    QPaintEvent,
    QResizeEvent,
    QWheelEvent,
)
from PySide6.QtWidgets import QWidget

from mazegui.core.geometry import Cell
from mazegui.core.maze import Maze
from mazegui.gui.canvas import rulers
from mazegui.gui.canvas.overview import Overview
from mazegui.gui.canvas.painter import paint
from mazegui.gui.canvas.scene import Scene
from mazegui.gui.canvas.touchpad import Touchpad
from mazegui.gui.canvas.view import LARGEST_FIT, View
from mazegui.gui.common import theme

_ZOOM_A_NOTCH = 1.25
_NOTCH = 120  # Qt gives the turn of a wheel in eighths of a degree.
_MARGIN = 16  # pixels to the right of a fitted maze, and under it
_CLEARANCE = 24  # pixels between the overview and a point that is kept in sight
_USUAL_FONT_HEIGHT = 15  # With a larger font, a tiny maze may grow in proportion.


class Viewport(QWidget):
    view_changed = Signal()

    def __init__(self, maze: Maze, leader: Viewport | None = None) -> None:
        """With a leader, it shares the leader's zoom and place."""
        super().__init__()
        self.scene = Scene(maze)
        self.view: View = leader.view if leader else View(is_on_screen=True)
        self.counts_as_bot = False
        self.has_rulers = True
        self._leader = leader
        self._grip: QPointF | None = None
        self._touchpad = Touchpad()
        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setMinimumSize(200, 140)
        self._overview = Overview(self, self.scene, self.view)
        self._overview.panned.connect(self.view_changed)
        self.view_changed.connect(self._show_view)

    def _show_view(self) -> None:
        self._overview.place(self.size())
        self.update()

    def cell_center(self, row: int, col: int) -> QPoint:
        self.measure()
        return self.view.cell_centre((row, col)).toPoint()

    def measure(self) -> None:
        """Bring the view up to date with the size of the widget and of the maze."""
        view = self.view
        maze = self.scene.maze
        if self._leader:
            self._leader.measure()
            view.width, view.height = self.width(), self.height()
            return
        view.width, view.height = self.width(), self.height()
        view.ratio = self.devicePixelRatioF()
        view.rows, view.cols = maze.rows, maze.cols
        view.thin = maze.thin
        if view.fitted:
            left, top = rulers.thickness(self.fontMetrics(), view) if self.has_rulers else (_MARGIN, _MARGIN)
            largest = LARGEST_FIT * self.fontMetrics().height() / _USUAL_FONT_HEIGHT
            view.fit(left + 2, top + 2, _MARGIN, largest)

    def show_rulers(self, shown: bool) -> None:
        self.has_rulers = shown
        self.measure()
        self.view_changed.emit()

    def fit(self) -> None:
        self.view.fitted = True
        self.measure()
        self.view_changed.emit()

    def zoom(self, notches: float, about: QPointF | None = None) -> None:
        self._magnify(_ZOOM_A_NOTCH**notches, QPointF(self.rect().center()) if about is None else about)

    def _magnify(self, factor: float, about: QPointF) -> None:
        self.measure()
        self.view.zoom(factor, about)
        self.view_changed.emit()

    def pan(self, by: QPointF) -> None:
        self.view.pan(by.x(), by.y())
        self.view_changed.emit()

    def reveal(self, row: float, col: float) -> None:
        """Keep a lattice point well inside the view, and clear of the overview."""
        self.measure()
        short = min(self.width(), self.height())
        margin = min(max(short / 4, self.height() - self._overview.y() + _CLEARANCE), short / 2)
        if self.view.reveal(self.view.centre(row, col), margin):
            self.view_changed.emit()

    def trace(self, cell: Cell | None) -> None:
        """Show how a search came to this cell."""
        self.scene.pointed = cell
        if self.scene.playback:
            self.update()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.measure()
        self._overview.place(self.size())

    def paintEvent(self, event: QPaintEvent) -> None:
        self.measure()
        self.scene.theme = theme.current()
        with QPainter(self) as painter:
            paint(painter, self.scene, self.view)
            self._draw_edge(painter)
            self.paint_over(painter)
            if self.has_rulers:
                rulers.draw_rulers(painter, self.scene.theme, self.view, self.counts_as_bot)
            if self.scene.playback and self.scene.pointed:
                from mazegui.gui.canvas import pointing

                pointing.draw_words(painter, self.scene, self.view)

    def _draw_edge(self, painter: QPainter) -> None:
        """Without it, a maze that has no border would fade into its surroundings."""
        colours = self.scene.theme
        painter.setPen(QColor(theme.mix(colours.ground, colours.wall, 0.8)))
        painter.setBrush(Qt.BrushStyle.NoBrush)
        painter.drawRect(self.view.bounds.adjusted(-0.5, -0.5, 0.5, 0.5))

    def paint_over(self, painter: QPainter) -> None:
        """A subclass draws here what belongs on the screen but not in exported pictures."""

    def wheelEvent(self, event: QWheelEvent) -> None:
        """A wheel zooms. Two fingers pan, or zoom with Ctrl, which is also how Windows sends a pinch."""
        with_ctrl = event.modifiers() & Qt.KeyboardModifier.ControlModifier
        swipe = None if with_ctrl else self._touchpad.swipe(event)
        if swipe is None:
            self.zoom(event.angleDelta().y() / _NOTCH, event.position())
        elif not swipe.isNull():  # Resting fingers must not end the fit to the window.
            self.pan(QPointF(swipe))

    def event(self, event: QEvent) -> bool:
        """A pinch zooms. Qt leaves its `position` relative to the window, not to this widget."""
        pinch = Qt.NativeGestureType.ZoomNativeGesture
        if isinstance(event, QNativeGestureEvent) and event.gestureType() == pinch:
            self._magnify(1 + event.value(), self.mapFromGlobal(event.globalPosition()))
            event.accept()
            return True
        return super().event(event)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._grip = event.position()

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self._grip is not None:
            self.pan(event.position() - self._grip)
            self._grip = event.position()

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        self._grip = None
