"""Small, still pictures of mazes."""

from PySide6.QtCore import QBuffer, QSize
from PySide6.QtGui import QColor, QIcon, QImage, QPainter, QPaintEvent, QPixmap
from PySide6.QtWidgets import QWidget

from mazegui.core.maze import Maze
from mazegui.core.routes.distance_map import DistanceMap
from mazegui.gui.canvas.painter import paint
from mazegui.gui.canvas.scene import Scene
from mazegui.gui.canvas.switches import MazeOverlay
from mazegui.gui.canvas.view import THUMBNAIL_MARGIN, View
from mazegui.gui.common import theme
from mazegui.gui.common.texts import named
from mazegui.i18n import Message


def thumbnail(maze: Maze, size: QSize, ratio: float) -> QPixmap:
    pixmap = QPixmap(size * ratio)
    pixmap.setDevicePixelRatio(ratio)
    view = View.of(maze, size.width(), size.height(), THUMBNAIL_MARGIN, ratio)
    with QPainter(pixmap) as painter:
        paint(painter, Scene(maze, theme.current()), view)
    return pixmap


def thumbnail_icon(maze: Maze, size: QSize, ratio: float) -> QIcon:
    """An icon of a maze, which keeps its colours when it is selected."""
    icon = QIcon(thumbnail(maze, size, ratio))
    icon.addPixmap(icon.pixmap(size), QIcon.Mode.Selected)
    return icon


def png_of(image: QImage) -> bytes:
    buffer = QBuffer()
    image.save(buffer, "PNG")  # type: ignore[call-overload]
    return bytes(buffer.data().data())


class Preview(QWidget):
    """Shows a maze, fitted to the widget. With `distances`, it shows the shortest route too."""

    def __init__(self) -> None:
        super().__init__()
        self.maze: Maze | None = None
        self.distances: DistanceMap | None = None
        named(self, "preview", Message("Maze"))

    def show_maze(self, maze: Maze | None) -> None:
        self.maze = maze
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), QColor(theme.current().ground))
            if self.maze:
                overlays = frozenset([MazeOverlay.ROUTE] if self.distances else [])
                scene = Scene(self.maze, theme.current(), overlays=overlays, distances=self.distances)
                view = View.of(
                    self.maze, self.width(), self.height(), THUMBNAIL_MARGIN, self.devicePixelRatioF()
                )
                paint(painter, scene, view)
