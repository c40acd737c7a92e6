"""A small map in the corner, while the maze is larger than the view. A click on it goes there."""

from PySide6.QtCore import QPointF, QRectF, QSize, Qt, Signal
from PySide6.QtGui import QColor, QMouseEvent, QPainter, QPaintEvent, QPixmap
from PySide6.QtWidgets import QWidget

from mazegui.core.storage.cache import MazeCache
from mazegui.gui.canvas.figures import pen
from mazegui.gui.canvas.scene import Scene
from mazegui.gui.canvas.view import THUMBNAIL_MARGIN, View
from mazegui.gui.common.texts import named
from mazegui.i18n import Message

_SIDE = 150  # pixels, at most
_GAP = 10  # pixels from the corner of the view


class Overview(QWidget):
    panned = Signal()

    def __init__(self, parent: QWidget, scene: Scene, view: View) -> None:
        super().__init__(parent)
        self._scene = scene
        self._large = view
        self._pictures: MazeCache[tuple[object, QPixmap]] = MazeCache()
        named(self, "overview", Message("Overview"))
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.hide()

    def place(self, room: QSize) -> None:
        """Move to the bottom right corner of the room, and show or hide as the large view needs."""
        view = self._large
        scale = min(_SIDE, room.width() / 3, room.height() / 3) / max(view.rows, view.cols)
        size = QSize(
            *(max(round(cells * scale), 8) + 2 * THUMBNAIL_MARGIN for cells in (view.cols, view.rows))
        )
        self.resize(size)
        self.move(room.width() - size.width() - _GAP, room.height() - size.height() - _GAP)
        self.setVisible(not (view.fitted or view.shows_all))

    @property
    def _view(self) -> View:
        return View.of(
            self._scene.maze, self.width(), self.height(), THUMBNAIL_MARGIN, self.devicePixelRatioF()
        )

    def _picture(self) -> QPixmap:
        from mazegui.gui.canvas.thumbnail import thumbnail

        scene = self._scene.as_it_stands()
        ratio = self.devicePixelRatioF()
        look = scene.theme, self.width(), self.height(), ratio
        if scene.maze not in self._pictures or self._pictures[scene.maze][0] != look:
            self._pictures[scene.maze] = look, thumbnail(scene.maze, self.size(), ratio)
        return self._pictures[scene.maze][1]

    def paintEvent(self, event: QPaintEvent) -> None:
        scene = self._scene
        large = self._large
        small = self._view
        shrink = small.scale / large.scale
        corner = QPointF(small.x, small.y) - QPointF(large.x, large.y) * shrink
        seen = QRectF(corner.x(), corner.y(), large.width * shrink, large.height * shrink)
        seen = seen.adjusted(-1, -1, 1, 1).intersected(QRectF(self.rect()).adjusted(2, 2, -2, -2))
        with QPainter(self) as painter:
            painter.drawPixmap(0, 0, self._picture())
            painter.setPen(QColor(scene.theme.muted))
            painter.drawRect(self.rect().adjusted(0, 0, -1, -1))
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            for colour, width in ((scene.theme.floor, 4), (scene.theme.accent, 2)):
                painter.setPen(pen(colour, width))
                painter.drawRect(seen)
            if scene.playback and scene.playback.has_robot(scene.step):
                painter.setPen(pen(scene.theme.floor, 1.5))
                painter.setBrush(QColor(scene.theme.accent))
                painter.drawEllipse(small.centre(*scene.playback.pose(scene.cursor)[:2]), 4, 4)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._large.centre_on(*self._view.units(event.position()))
        self.panned.emit()

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if event.buttons():
            self.mousePressEvent(event)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        event.accept()
