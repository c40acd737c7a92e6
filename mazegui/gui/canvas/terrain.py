"""Draws terrain as a see-through wash over the floor, so that a search's tints show under it.

It is hatched, and stronger the more it costs. Where there is room, each cell has its cost in a corner.
"""

from functools import cache

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QImage, QPainter, QPainterPath, QPen

from mazegui.core.maze import MAX_COST, Costs
from mazegui.gui.canvas import palette, pooling, raster
from mazegui.gui.canvas.arrays import Bytes, Mask
from mazegui.gui.canvas.scene import Scene
from mazegui.gui.canvas.view import View
from mazegui.gui.common.theme import Theme

_HATCH_SCALE = 4  # pixels to a cell, from which a line of hatching fits into one
_DIGIT_SCALE = 18  # pixels to a cell, from which its cost can be read
_HATCH = 0.26  # A line of the hatching is this much more opaque than the wash.
_MOST_SHAPES = 20_000  # cells; more terrain goes into SVG and PDF as pixels
_HATCHED = np.uint8(MAX_COST + 1)  # In an image, a pixel on a line has this added to its cost.
# This says of each index of the palette whether it lies above the wash, and so hides it.
_ABOVE = np.isin(
    np.arange(256),
    (palette.WALL, palette.FOG, palette.TRAIL, palette.LOOP_TRAIL, palette.ROUTE, palette.CHEAPEST),
)
# These cross a cell of side 1, and meet the lines of the cells round it.
_LINES = [
    (min(n, 1), max(n - 1, 0), max(n - 1, 0), min(n, 1)) for n in (1 / 6, 1 / 2, 5 / 6, 7 / 6, 3 / 2, 11 / 6)
]


def _ink(theme: Theme, opacity: float) -> QColor:
    ink = QColor(theme.terrain)
    ink.setAlphaF(opacity)
    return ink


def _opacity(cost: int) -> float:
    return 0.04 + 0.05 * cost


@cache
def _colour_table(theme: Theme) -> list[int]:
    return [
        _ink(theme, _opacity(cost) + line).rgba() if cost > 1 else 0
        for line in (0, _HATCH)
        for cost in range(MAX_COST + 1)
    ]


def _visible_costs(scene: Scene, level: int, rows: slice, cols: slice) -> Costs:
    """The costs in sight, with the edit in progress. A pool takes its highest, so that none vanishes."""
    draft = scene.draft
    maze = draft.piece.under if draft.piece else scene.maze
    if maze.costs is None:
        costs = np.ones((rows.stop - rows.start, cols.stop - cols.start), np.uint8)
    else:
        costs = pooling.greatest(maze, pooling.COSTS, maze.costs, level)[rows, cols].copy()
    if draft.piece:
        part = draft.piece.part
        targets, sources = raster.overlap(draft.piece, level, rows, cols)
        costs[targets] = 1 if part.costs is None else part.costs[sources]
    elif draft.points and draft.cost:
        costs[raster.points_in_sight(draft.points, level, rows, cols)] = draft.cost
    return costs


def _wash_pixels(painter: QPainter, theme: Theme, view: View, costs: Costs) -> None:
    down, across = view.axes()
    pixels = costs.repeat(np.diff(across.edges), axis=1).repeat(np.diff(down.edges), axis=0)
    height, width = pixels.shape
    if view.scale >= _HATCH_SCALE:
        pitch = round(min(max(view.scale / 3, 4), 12) * view.ratio)
        first = down.edges[0] + across.edges[0] - round((view.x + view.y) * view.ratio)
        # Each row has the same pattern as the one above, moved by a pixel, which makes the lines slant.
        on_line = (np.arange(height + width - 1) + first) % pitch < view.ratio
        lines = np.where(on_line, _HATCHED, np.uint8(0))
        pixels += sliding_window_view(lines, width)
    image = QImage(pixels.data, width, height, width, QImage.Format.Format_Indexed8)
    image.setColorTable(_colour_table(theme))
    image = image.convertToFormat(QImage.Format.Format_ARGB32_Premultiplied)
    image.setDevicePixelRatio(view.ratio)
    painter.drawImage(QPointF(across.edges[0] / view.ratio, down.edges[0] / view.ratio), image)


def _wash_shapes(painter: QPainter, theme: Theme, cost: int, boxes: list[QRectF]) -> None:
    wash = QPainterPath()
    hatching = QPainterPath()
    for box in boxes:
        wash.addRect(box)
        x, y = box.x(), box.y()
        width, height = box.width(), box.height()
        for x1, y1, x2, y2 in _LINES:
            hatching.moveTo(x + x1 * width, y + y1 * height)
            hatching.lineTo(x + x2 * width, y + y2 * height)
    painter.fillPath(wash, _ink(theme, _opacity(cost)))
    pen = QPen(_ink(theme, 1.5 * _HATCH), max(boxes[0].width() / 50, 0.7), c=Qt.PenCapStyle.FlatCap)
    painter.strokePath(hatching, pen)


def _boxes(view: View, where: Mask) -> list[QRectF]:
    ys, xs = ((axis.edges / view.ratio).tolist() for axis in view.axes())
    places = np.argwhere(where).tolist()
    return [QRectF(xs[col], ys[row], xs[col + 1] - xs[col], ys[row + 1] - ys[row]) for row, col in places]


def _write(painter: QPainter, theme: Theme, cost: int, boxes: list[QRectF], size: float) -> None:
    font = painter.font()
    font.setPixelSize(round(size))
    font.setBold(True)
    painter.setFont(font)
    painter.setPen(QColor(theme.text))
    digit = str(cost)
    inset = QPointF(painter.fontMetrics().horizontalAdvance(digit) + size / 6, size / 6)
    for box in boxes:
        painter.drawText(box.bottomRight() - inset, digit)


def _has_terrain(scene: Scene) -> bool:
    draft = scene.draft
    return bool(scene.maze.has_terrain or draft.cost or (draft.piece and draft.piece.under.has_terrain))


def draw(painter: QPainter, scene: Scene, view: View, picture: Bytes, vector: bool) -> None:
    """`picture` is the raster that has just been drawn."""
    if not _has_terrain(scene):
        return
    costs = _visible_costs(scene, view.level, *(axis.span for axis in view.axes()))
    costs *= ~_ABOVE.take(picture)  # This zeroes the hidden costs, more quickly than indexing does.
    as_shapes = vector and np.count_nonzero(costs > 1) <= _MOST_SHAPES
    if not as_shapes:
        _wash_pixels(painter, scene.theme, view, costs)
    has_digits = view.scale >= _DIGIT_SCALE
    if not (as_shapes or has_digits):
        return
    painter.save()
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    for cost in range(2, MAX_COST + 1):
        boxes = _boxes(view, costs == cost)
        if boxes and as_shapes:
            _wash_shapes(painter, scene.theme, cost, boxes)
        if boxes and has_digits:
            _write(painter, scene.theme, cost, boxes, max(9, view.scale * 0.28))
    painter.restore()


def draw_sample(painter: QPainter, theme: Theme, cost: int, box: QRectF) -> None:
    """One cell, for a legend or a button."""
    painter.fillRect(box, QColor(theme.floor))
    _wash_shapes(painter, theme, cost, [box])
