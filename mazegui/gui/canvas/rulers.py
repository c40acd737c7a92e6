"""Row and column numbers. They sit beside the maze, or at the edge of the picture once it is off it."""

import math

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QFontMetrics, QPainter

from mazegui.gui.canvas.view import View
from mazegui.gui.common.theme import Theme

_INTERVALS = (1, 2, 5, 10, 20, 50, 100, 200, 500, 1000, 2000, 5000)


def thickness(metrics: QFontMetrics, view: View) -> tuple[float, float]:
    """The width of the row ruler and the height of the column ruler."""
    return metrics.horizontalAdvance("0" * len(str(view.rows - 1))) + 18, metrics.height() + 10


def _numbers(cells: int, origin: float, scale: float, room: range, spacing: float) -> list[tuple[int, float]]:
    """The round numbers that fit along a ruler, at least `spacing` apart, each with its pixel."""
    interval = next((each for each in _INTERVALS if each * scale >= spacing), _INTERVALS[-1])
    first = max(0, math.ceil(((room.start - origin) / scale - 0.5) / interval)) * interval
    end = min(cells, math.ceil((room.stop - origin) / scale))
    return [(number, origin + (number + 0.5) * scale) for number in range(first, end, interval)]


def draw_rulers(painter: QPainter, theme: Theme, view: View, as_bot: bool = False) -> None:
    """A bot counts its rows from the bottom."""
    metrics = painter.fontMetrics()
    width, height = thickness(metrics, view)
    rim = view.box(0, 0).topLeft()
    left = max(rim.x() - width, 0)
    top = max(rim.y() - height, 0)
    # A ruler that has stopped at the edge of the picture covers the maze that slides under it.
    if top == 0:
        painter.fillRect(QRectF(0, 0, view.width, height), QColor(theme.ground))
    if left == 0:
        painter.fillRect(QRectF(0, 0, width, view.height), QColor(theme.ground))
    painter.setPen(QColor(theme.muted))
    centred = Qt.AlignmentFlag.AlignCenter
    spacing = metrics.horizontalAdvance(f"{view.cols}0") + 4
    for number, x in _numbers(view.cols, view.x, view.scale, range(int(width), int(view.width)), spacing):
        painter.drawText(QRectF(x - 50, top, 100, height), centred, str(number))
    room = range(int(height), int(view.height))
    numbers = _numbers(view.rows, view.y, view.scale, room, height - 8)
    if as_bot:  # Mirror the ruler, so that its round numbers begin at the bottom.
        bottom = view.y + view.rows * view.scale
        mirrored = range(-room.stop, -room.start)
        numbers = [(n, -y) for n, y in _numbers(view.rows, -bottom, view.scale, mirrored, height - 8)]
        numbers = [(n, y) for n, y in numbers if y >= room.start]
        painter.drawText(QRectF(left, top, width, height), centred, "y\\x")
    for number, y in numbers:
        painter.drawText(QRectF(left, y - 50, width, 100), centred, str(number))
