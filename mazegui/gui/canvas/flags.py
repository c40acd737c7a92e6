"""The goals' flags. A few are drawn one by one, more are stamped, and a crowd is laid a row at a time."""

import math
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray
from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QColor, QImage, QPainter

from mazegui.core.geometry import Cell
from mazegui.core.storage.goals import Goals, Table
from mazegui.gui.canvas import figures
from mazegui.gui.canvas.view import View
from mazegui.gui.common.theme import Theme

_MOST_DRAWN = 8  # So few flags are quick to draw one by one, and that places them most exactly.
_MOST_STAMPED = 400  # So many stamps take about as long as laying a crowd.
_MOST_SHAPES = 5000  # More flags would swell an SVG or a PDF, so they go in as pixels.
_FULL_FLAG = 16  # In a cell of fewer pixels, a lone flag stands on a disc that is larger than the cell.
_SMALLEST_FLAG = 8  # pixels; in a crowd, a smaller cell has a dot
_SMALLEST_DOT = 4  # Smaller cells share a dot.
_FORMAT = QImage.Format.Format_ARGB32_Premultiplied


def draw_flags(
    painter: QPainter, theme: Theme, view: View, goals: Goals, held: Cell | None, vector: bool
) -> None:
    """Draw every goal but the one that the robot holds."""
    rows, cols = _in_view(goals, view)
    if len(rows) > (_MOST_SHAPES if vector else _most_stamped(view)):
        _lay_crowd(painter, theme, view, goals, held)
        return
    centres = [
        view.cell_centre(cell) for cell in zip(rows.tolist(), cols.tolist(), strict=True) if cell != held
    ]
    if vector or len(rows) <= _MOST_DRAWN:
        for centre in centres:
            figures.goal(painter, theme, centre, view.scale)
        return
    side = math.ceil(max(view.scale, _FULL_FLAG + 2) * view.ratio)
    stamp = _stamp(theme, side, view.scale, view.ratio)
    half = QPointF(side, side) / (2 * view.ratio)
    for centre in centres:
        painter.drawImage(centre - half, stamp)


def _most_stamped(view: View) -> float:
    """Discs that are larger than their cells may hide only a third of the maze."""
    room = view.rows * view.cols * (view.scale / _FULL_FLAG) ** 2 / 3
    return _MOST_STAMPED if view.scale >= _FULL_FLAG else min(max(room, _MOST_DRAWN), _MOST_STAMPED)


def _in_view(goals: Goals, view: View) -> Table:
    margin = max(view.scale, _FULL_FLAG)
    top, left = map(math.floor, view.units(QPointF(-margin, -margin)))
    bottom, right = map(math.ceil, view.units(QPointF(view.width + margin, view.height + margin)))
    first, end = goals.table[0].searchsorted([top, bottom])
    band = goals.table[:, first:end]
    seen = (band[1] >= left) & (band[1] < right)
    return band if seen.all() else band.compress(seen, axis=1)


@lru_cache(maxsize=8)
def _stamp(theme: Theme, side: int, cell: float, ratio: float, dot: bool = False) -> QImage:
    image = QImage(side, side, _FORMAT)
    middle = QPointF(side, side) / (2 * ratio)
    image.fill(0)
    image.setDevicePixelRatio(ratio)
    with QPainter(image) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        if dot:
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(QColor(theme.goal))
            painter.drawEllipse(middle, 0.3 * cell, 0.3 * cell)
        else:
            figures.goal(painter, theme, middle, cell)
    return image


def _tile(theme: Theme, side: int, ratio: float) -> NDArray[np.uint32]:
    """The pixels of a flag that keeps within its cell, and then an empty column."""
    cell = max(side / ratio, _FULL_FLAG)
    image = _stamp(theme, side, cell, side / cell, dot=side / ratio < _SMALLEST_FLAG)
    return np.pad(np.frombuffer(image.constBits(), np.uint32).reshape(side, side), ((0, 0), (0, 1)))


def _lay_crowd(painter: QPainter, theme: Theme, view: View, goals: Goals, held: Cell | None) -> None:
    """Draw a row of tiles at a time. A tile is a square of cells, and has a flag if any is a goal."""
    share = math.ceil(_SMALLEST_DOT / view.scale)  # cells to the side of a tile
    pitch = share * view.scale * view.ratio
    side = max(math.floor(pitch), 1)
    corners = np.array([view.units(QPointF()), view.units(QPointF(view.width, view.height))])
    first, last = (corners // share).astype(np.intp).clip(0)
    present = goals.blocks(share)[first[0] : last[0] + 1, first[1] : last[1] + 1].astype(np.uint32)
    if held and share == 1 and ((first <= held) & (held < first + present.shape)).all():
        present[tuple(held - first)] = 0

    def edges(axis: int, origin: float) -> Table:
        """Where the tiles begin and end, in device pixels."""
        pixels = (first[axis] + np.arange(present.shape[axis] + 1)) * pitch + origin * view.ratio
        return np.array(np.floor(pixels + 0.5), np.intp)

    ys = edges(0, view.y)
    xs = edges(1, view.x)
    across = np.arange(present.shape[1]).repeat(np.diff(xs))  # the tile of each pixel
    within = np.minimum(np.arange(xs[0], xs[-1]) - xs[across], side)
    full_strip = _tile(theme, side, view.ratio).take(within, axis=1)
    if not len(across):
        return
    for y, in_row in zip(ys[:-1].tolist(), present, strict=True):
        strip = full_strip * in_row.take(across)
        image = QImage(strip.data, len(across), side, 4 * len(across), _FORMAT)
        image.setDevicePixelRatio(view.ratio)
        painter.drawImage(QPointF(xs[0], y) / view.ratio, image)
