"""A picture of one maze, which is as large as the maze needs."""

from collections.abc import Sequence
from typing import NamedTuple

from PySide6.QtCore import QSize
from PySide6.QtGui import QColor, QFont, QPainter

from mazegui.core.errors import MazeError
from mazegui.core.maze import Maze
from mazegui.gui.canvas.painter import paint
from mazegui.gui.canvas.picture_legend import PictureLegend, search_keys, variable_keys
from mazegui.gui.canvas.scene import Scene
from mazegui.gui.canvas.view import View
from mazegui.gui.exporting.drawing import Drawing, font_of, room_for_mistakes
from mazegui.gui.exporting.options import Size
from mazegui.i18n import Message

_MARGIN = 16  # pixels
_NARROWEST = 400  # pixels, in a picture that has a legend
_SMALLEST_TEXT = 13  # pixels


class _Measures(NamedTuple):
    """Each is in pixels."""

    side: int
    largest_cell: int
    marker_cell: int = 0  # A picture grows until its cells are this large, so that markers fit in them,
    longest_side: int = 0  # but not beyond this.


_STILL = {
    Size.SMALL: _Measures(800, 36, 8, 1600),
    Size.MEDIUM: _Measures(1600, 72, 20, 4096),
    Size.LARGE: _Measures(3200, 144, 40, 6000),  # A picture of over 40 million pixels could not be reopened.
}
_ANIMATED = {
    Size.SMALL: _Measures(480, 48),
    Size.MEDIUM: _Measures(720, 72),
    Size.LARGE: _Measures(1080, 108),
}


def _still_scale(maze: Maze, size: Size) -> int:
    """A still picture always shows every wall."""
    measures = _STILL[size]
    cells = max(maze.rows, maze.cols)
    usual = min(measures.side // cells, measures.largest_cell)
    roomy = min(measures.longest_side // cells, measures.marker_cell)
    return max(usual, roomy, maze.stride)


def check_still_size(maze: Maze, size: Size) -> None:
    """Refuse a size that would change nothing."""
    if size is not Size.MEDIUM and _still_scale(maze, size) == _still_scale(maze, Size.MEDIUM):
        raise MazeError(
            Message(
                "A picture shows every wall, so a maze of {rows} x {cols} cannot have this size. "
                "Choose medium.",
                rows=maze.rows,
                cols=maze.cols,
            )
        )


def _animated_scale(maze: Maze, size: Size) -> float:
    measures = _ANIMATED[size]
    scale = min(measures.side / max(maze.rows, maze.cols), measures.largest_cell)
    return int(scale) if scale >= 2 else scale


def _view(maze: Maze, scale: float) -> View:
    rim = round(scale / 8) if maze.thin else 0  # Thin walls stand out beyond the rooms.
    margin = _MARGIN + rim
    width, height = (round(cells * scale) + 2 * margin for cells in (maze.cols, maze.rows))
    return View(width, height, 1, maze.rows, maze.cols, maze.thin, scale, margin, margin)


class SinglePicture(Drawing):
    """Under a search or a watched run, it has room for a mistake and the legend."""

    def __init__(self, scene: Scene, size: Size, *, animated: bool) -> None:
        maze = scene.maze
        view = _view(maze, _animated_scale(maze, size) if animated else _still_scale(maze, size))
        keys = variable_keys(scene) + search_keys(scene)
        self._font = QFont()
        if keys:
            self._font = font_of(max(_SMALLEST_TEXT, round(view.width / 70)))
            view.x += max(_NARROWEST - view.width, 0) // 2
            view.width = max(view.width, _NARROWEST)
            view.height += room_for_mistakes(scene, self._font, view.width)
        self._view = view
        self._legend = PictureLegend(keys, self._font, view.width)
        self.size = QSize(int(view.width), int(view.height) + self._legend.height)

    def draw(self, painter: QPainter, scenes: Sequence[Scene], *, vector: bool = False) -> None:
        (scene,) = scenes
        painter.setFont(self._font)
        painter.fillRect(0, 0, self.size.width(), self.size.height(), QColor(scene.theme.ground))
        paint(painter, scene, self._view, vector=vector)
        self._legend.draw(painter, scene.theme, 0, self._view.height)
