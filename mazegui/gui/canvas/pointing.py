"""Traces the route by which a search came to the cell that is pointed at, and gives its numbers."""

import numpy as np
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter

from mazegui.core.findings import Style
from mazegui.core.trace.events import Layer
from mazegui.gui.canvas import figures
from mazegui.gui.canvas.arrays import Floats
from mazegui.gui.canvas.layers import stamps
from mazegui.gui.canvas.layers.looks import SEARCH_LOOKS, Glyph
from mazegui.gui.canvas.raster import TEXT_SCALE
from mazegui.gui.canvas.scene import Scene
from mazegui.gui.canvas.view import View
from mazegui.i18n import Plural, _

_PADDING = 6
_BEADS_SCALE = 8  # pixels to a cell, below which the route is a row of dots
_MOST_DOTS = 4000  # A longer route skips cells, so that a frame stays quick.
_LOOK = SEARCH_LOOKS[Style.CAME_FROM]


def pointed_in_words(scene: Scene) -> list[str]:
    """Lines that describe the cell that is pointed at. There are none until the search has come to it."""
    route = scene.route_pointed
    if route is None:
        return []
    assert scene.playback
    search = scene.playback.search
    maze = scene.maze
    place = route[0]
    moves = Plural("{n:,} move", "{n:,} moves", len(route) - 1)
    if maze.costs is None:
        lines = [_("Route to {cell}: {moves}", cell=scene.pointed, moves=moves)]
    else:
        paid = int(maze.costs.ravel()[route[:-1]].sum(dtype=np.int64))
        lines = [_("Route to {cell}: {moves}, cost {cost:,}", cell=scene.pointed, moves=moves, cost=paid)]
    # Each mark is 1 + its number, so a number that was not recorded comes out as -1.
    cost, guess = (int(search.table(each, scene.step).flat[place]) - 1 for each in (Layer.COST, Layer.GUESS))
    if cost >= 0 and guess >= 0:
        lines.append(_("cost {cost} + guess {guess} = {sum}", cost=cost, guess=guess, sum=cost + guess))
    elif guess >= 0:
        lines.append(_("guess {guess}", guess=guess))
    elif cost >= 0 and maze.costs is None:
        lines.append(_("cost {cost:,}", cost=cost))
    waiting = search.waiting(scene.step)
    for rank in np.flatnonzero(waiting.first == place).tolist():
        lines.append(_("number {rank} of {n:,} waiting", rank=rank + 1, n=waiting.cells))
    return lines


def _centres(scene: Scene, view: View) -> Floats:
    route = scene.route_pointed
    assert route is not None
    rows, cols = np.divmod(route, scene.maze.grid.shape[1])
    centres: Floats = np.column_stack([cols, rows]) * (view.scale / view.stride)
    centres += view.centre(0, 0).toTuple()
    return centres


def draw_route(painter: QPainter, scene: Scene, view: View) -> None:
    route = scene.route_pointed
    if route is None:
        return
    assert scene.playback
    centres = _centres(scene, view)
    seen = ((centres > -view.scale) & (centres - view.scale < (view.width, view.height))).all(axis=1)
    links = scene.playback.search.table(Layer.CAME_FROM, scene.step).ravel()[route[seen]]
    cells = stamps.Cells(centres[seen], links, view.scale)
    painter.save()
    if view.scale >= TEXT_SCALE:  # A line would cross the numbers.
        stamps.SHAPES[Glyph.FRAME](painter, scene.theme.loop, _LOOK, cells)
        stamps.SHAPES[Glyph.ARROW](painter, scene.theme.loop, _LOOK, cells)
    elif view.scale >= _BEADS_SCALE:
        stamps.chain(painter, scene.theme.loop, _LOOK, cells)
    else:
        ink = figures.pen(scene.theme.loop, max(2, view.scale))
        ink.setCapStyle(Qt.PenCapStyle.SquareCap)
        painter.setPen(ink)
        every = len(links) // _MOST_DOTS + 1
        painter.drawPoints(cells._replace(centres=cells.centres[::every]).points())
    painter.restore()


def draw_words(painter: QPainter, scene: Scene, view: View) -> None:
    """Describe the cell in a box, at the corner of the cell where it hides least of the route."""
    lines = pointed_in_words(scene)
    if not (scene.pointed and lines):
        return
    text = "\n".join(lines)
    at = view.cell_centre(scene.pointed)
    box = QRectF(QPointF(), painter.fontMetrics().size(0, text).toSizeF())
    box.adjust(0, 0, 2 * _PADDING, 2 * _PADDING)
    gap = view.scale / 2 + 10
    corners = [
        (max(min(x, view.width - box.width() - 2), 1), max(min(y, view.height - box.height() - 2), 1))
        for y in (at.y() + gap, at.y() - gap - box.height())
        for x in (at.x() + gap, at.x() - gap - box.width())
    ]
    centres = _centres(scene, view)
    reach = np.add(box.size().toTuple(), gap)
    covered = [
        ((centres > np.subtract(each, gap)) & (centres < reach + each)).all(axis=1).sum() for each in corners
    ]
    box.moveTo(*corners[int(np.argmin(covered))])
    painter.save()
    painter.setPen(figures.pen(scene.theme.loop, 1.5))
    painter.setBrush(QColor(scene.theme.panel))
    painter.drawRoundedRect(box, 5, 5)
    painter.setPen(QColor(scene.theme.text))
    painter.drawText(box.adjusted(_PADDING, _PADDING, 0, 0), Qt.AlignmentFlag.AlignLeft, text)
    painter.restore()
