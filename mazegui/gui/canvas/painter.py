"""Paints a scene, from the floor up to the robot."""

from functools import cache

import numpy as np
from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QColor, QImage, QPainter, QPainterPath

from mazegui.gui.canvas import (
    palette,
    raster,
    terrain,
)
from mazegui.gui.canvas.annotations import Annotations
from mazegui.gui.canvas.arrays import Bytes
from mazegui.gui.canvas.figure_painter import draw_figures
from mazegui.gui.canvas.scene import Scene
from mazegui.gui.canvas.view import Axis, View
from mazegui.gui.common.theme import Theme

_GRID_SCALE = 10  # pixels to a cell, from which the floor is ruled
_MOST_SHAPES = 300_000  # points; a larger maze goes into SVG and PDF as pixels


@cache
def _colour_table(theme: Theme) -> list[int]:
    return [QColor(colour).rgb() for colour in palette.colours(theme)]


def _rule(picture: Bytes, axis: Axis, view: View) -> tuple[Bytes, np.ndarray]:
    """Split the rows of a picture so that a hairline parts the floor of one cell from the next.

    It gives the new picture, and the height of each of its rows in device pixels.
    """
    sizes = np.diff(axis.edges)
    begins_a_cell = np.arange(axis.span.start, axis.span.stop) % view.stride == 0
    lined = begins_a_cell & (axis.edges[:-1] > 0) & (sizes > 0)
    # In a thin maze the hairline runs along the middle of a gap. Otherwise it is the cell's edge.
    before = np.where(lined, sizes // 2, 0) if view.thin else np.zeros_like(sizes)
    parts = np.column_stack([before, lined, sizes - before - lined]).ravel()
    picture = picture.repeat(3, axis=0)
    hairlines = picture[1::3]
    is_coloured = (hairlines > palette.WALL) & ~np.isin(hairlines, (palette.RULED, palette.FOG))
    hairlines[is_coloured] = palette.RULED_TINT
    hairlines[hairlines == palette.FLOOR] = palette.RULED
    return picture[parts > 0], parts[parts > 0]


def _draw_shapes(painter: QPainter, theme: Theme, picture: Bytes, ys: list[int], xs: list[int]) -> None:
    """One path for each colour, so that no seam shows between two rectangles of it."""
    painter.fillRect(QRectF(xs[0], ys[0], xs[-1] - xs[0], ys[-1] - ys[0]), QColor(theme.floor))
    for index in sorted(set(np.unique(picture).tolist()) - {palette.FLOOR}, reverse=True):
        path = QPainterPath()
        # Each stretch of the colour in a row gives two changes: where it begins, and where it ends.
        rows, cols = np.diff(picture == index, axis=1, prepend=False, append=False).nonzero()
        for row, first, end in zip(rows[::2].tolist(), cols[::2].tolist(), cols[1::2].tolist(), strict=True):
            path.addRect(xs[first], ys[row], xs[end] - xs[first], ys[row + 1] - ys[row])
        painter.fillPath(path, QColor(palette.colours(theme)[index]))


def _draw_points(painter: QPainter, scene: Scene, view: View, vector: bool) -> None:
    down, across = view.axes()
    if down.edges[0] == down.edges[-1] or across.edges[0] == across.edges[-1]:
        return
    picture = raster.Raster(scene, view, down.span, across.span).picture
    _draw_flat_colours(painter, scene, view, picture, vector)
    terrain.draw(painter, scene, view, picture, vector)


def _draw_flat_colours(painter: QPainter, scene: Scene, view: View, picture: Bytes, vector: bool) -> None:
    down, across = view.axes()
    heights, widths = np.diff(down.edges), np.diff(across.edges)
    if view.scale >= _GRID_SCALE and scene.theme.grid != scene.theme.floor:
        turned, widths = _rule(picture.T, across, view)
        picture, heights = _rule(turned.T, down, view)
    if vector and picture.size <= _MOST_SHAPES:
        ys = np.cumsum([down.edges[0], *heights]).tolist()
        xs = np.cumsum([across.edges[0], *widths]).tolist()
        _draw_shapes(painter, scene.theme, picture, ys, xs)
        return
    pixels = picture.take(np.arange(len(widths)).repeat(widths), axis=1).repeat(heights, axis=0)
    height, width = pixels.shape
    image = QImage(pixels.data, width, height, width, QImage.Format.Format_Indexed8)
    image.setColorTable(_colour_table(scene.theme))
    if not vector:  # Converting first takes a third of the time of drawing indexed pixels.
        image = image.convertToFormat(QImage.Format.Format_RGB32)
    image.setDevicePixelRatio(view.ratio)
    painter.drawImage(QPointF(across.edges[0] / view.ratio, down.edges[0] / view.ratio), image)


def paint(painter: QPainter, scene: Scene, view: View, *, vector: bool = False) -> None:
    """With `vector`, shapes are preferred to pixels, as SVG and PDF need."""
    scene = scene.as_it_stands()
    painter.fillRect(QRectF(0, 0, view.width, view.height), QColor(scene.theme.ground))
    _draw_points(painter, scene, view, vector)
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    if scene.draft.piece:  # While a piece is being moved, the run and the overlays do not fit the maze.
        draw_figures(painter, scene, view, vector)
    elif scene.playback:
        from mazegui.gui.canvas.run_painter import draw_run

        draw_run(painter, scene, scene.playback, view, vector)
    else:
        annotations = Annotations(painter, scene, view)
        annotations.draw()
        draw_figures(painter, scene, view, vector)
        annotations.write()
