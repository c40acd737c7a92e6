"""Draws one glyph on many cells at once. The maze and its legend both use this."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPen, QPolygonF

from mazegui.core.geometry import EIGHTHS
from mazegui.gui.canvas.arrays import Floats
from mazegui.gui.canvas.figures import glow, lens, pen
from mazegui.gui.canvas.layers.looks import MIDDLE, Glyph, Look, Offset
from mazegui.gui.common.theme import Theme

# This is the direction of a link as (x, y), by its mark. The last is UNLINKED.
_WAYS = np.array([(0, 0), *(way[::-1] for way in EIGHTHS), (0, 0)], float)
# Layers of badges take these outlines in turn: a diamond, a triangle, a square and an upturned triangle.
_BADGES = (
    ((0, -1.25), (1.25, 0), (0, 1.25), (-1.25, 0)),
    ((0, -1.1), (1.15, 0.9), (-1.15, 0.9)),
    ((-0.9, -0.9), (0.9, -0.9), (0.9, 0.9), (-0.9, 0.9)),
    ((0, 1.1), (1.15, -0.9), (-1.15, -0.9)),
)
_SMOOTH_LINES = 600  # Qt strokes more than this many smooth lines slowly.
_SMALLEST_TEXT = 7  # pixels
_SMALLEST_DISC = 6.0  # a radius in pixels
_TRIAL_HEIGHT = 100  # Texts are measured once at this many pixels, and their widths are scaled from it.


class Cells(NamedTuple):
    centres: Floats  # Each is (x, y).
    marks: NDArray[np.int32]
    size: float  # pixels to a cell

    def points(self, offset: Offset = MIDDLE) -> list[QPointF]:
        return [QPointF(x, y) for x, y in (self.centres + np.multiply(offset, self.size)).tolist()]


def _lines(painter: QPainter, ink: QPen, *segments: tuple[Floats, Floats]) -> None:
    ends = np.vstack([np.hstack(segment) for segment in segments])
    painter.save()
    if len(ends) > _SMOOTH_LINES:
        ink.setCapStyle(Qt.PenCapStyle.SquareCap)
        if ink.widthF() < 2:
            ink.setWidthF(1)
            painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
    painter.setPen(ink)
    painter.drawLines([QLineF(*line) for line in ends.tolist()])
    painter.restore()


def _frames(painter: QPainter, colour: str, look: Look, cells: Cells) -> None:
    half = cells.size * 0.42
    fill = QColor(colour)
    fill.setAlphaF(0.14)
    painter.setPen(pen(colour, max(1.3, cells.size * 0.045)))
    painter.setBrush(fill)
    for x, y in cells.centres.tolist():
        painter.drawRoundedRect(QRectF(x - half, y - half, 2 * half, 2 * half), half / 3, half / 3)


def _badges(painter: QPainter, colour: str, look: Look, cells: Cells) -> None:
    radius = max(2.6, cells.size * 0.085)
    badge = QPolygonF([QPointF(x, y) * radius for x, y in _BADGES[look.rank % len(_BADGES)]])
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(QColor(colour))
    for at in cells.points(look.spot):
        painter.drawConvexPolygon(badge.translated(at))


def lenses(painter: QPainter, theme: Theme, cells: Cells) -> None:
    """A position is lit and framed, like the cell that a built-in search is expanding."""
    for at in cells.points():
        glow(painter, at, cells.size)
        lens(painter, theme, at, cells.size)


def _arrows(painter: QPainter, colour: str, look: Look, cells: Cells) -> None:
    """An arrow crosses into the cell that this one came from. A cell that came from none has a dot."""
    ways = _WAYS[cells.marks] * cells.size
    width = max(1.2, cells.size * 0.035)
    linked = ways.any(axis=1)
    along = ways[linked]
    forward = along / np.hypot(*along.T)[:, None] * cells.size  # It is one cell long, even on a diagonal.
    across = forward[:, ::-1] * (1, -1)
    # Arrows that point opposite ways keep to the same side of the cell.
    sides = np.where(across @ (2, 1) > 0, look.lane, -look.lane)
    borders = cells.centres[linked] + across * sides[:, None] + along / 2
    tips = borders + forward * 0.18
    barbs = borders + forward * 0.06
    shaft = borders - forward * 0.2, tips
    _lines(painter, pen(colour, width), shaft, (barbs + across * 0.1, tips), (barbs - across * 0.1, tips))
    painter.setPen(pen(colour, width * 3))
    painter.drawPoints(cells._replace(centres=cells.centres[~linked]).points((look.lane, -0.3)))


def _links(look: Look, cells: Cells, reach: float) -> tuple[Floats, Floats]:
    middles = cells.centres + look.lane * cells.size
    return middles, middles + _WAYS[cells.marks] * cells.size * reach


def chain(
    painter: QPainter, colour: str, look: Look, cells: Cells, reach: float = 1, beads: Cells | None = None
) -> None:
    """A string of beads. Each link is `reach` cells long. Unless `beads` says otherwise, each has a bead."""
    _lines(painter, pen(colour, max(2, cells.size * 0.085)), _links(look, cells, reach))
    radius = max(2.5, cells.size * 0.11)
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(QColor(colour))
    for at in (beads or cells).points((look.lane, look.lane)):
        painter.drawEllipse(at, radius, radius)


def old_chain(painter: QPainter, colour: str, look: Look, cells: Cells, reach: float = 1) -> None:
    """Dots lie where the chain once was."""
    first, last = _links(look, cells, reach)
    dots = np.vstack([first + (last - first) * share for share in np.arange(0, 1, 0.25 / reach)])
    ink = pen(colour, max(1.6, cells.size * 0.05))
    if len(dots) > _SMOOTH_LINES:
        ink.setCapStyle(Qt.PenCapStyle.SquareCap)
    painter.setPen(ink)
    painter.drawPoints(cells._replace(centres=dots).points())


def texts(
    painter: QPainter, theme: Theme, look: Look, cells: Cells, words: list[str], backed: list[bool]
) -> None:
    """A text that is `backed` has a patch of floor behind it, as it would be lost on a line or a wall."""
    size = cells.size
    if look.spot == MIDDLE:
        tallest = min(9 + size * 0.15, size * 0.55)
        widest = size * 0.7
    else:
        tallest = 6 + size * 0.1
        widest = size * 0.5
    font = painter.font()
    font.setPixelSize(_TRIAL_HEIGHT)
    painter.setFont(font)
    metrics = painter.fontMetrics()
    aspects = {text: max(metrics.horizontalAdvance(text), 1) / _TRIAL_HEIGHT for text in set(words)}
    baseline = metrics.capHeight() / (2 * _TRIAL_HEIGHT)
    backing = QColor(theme.floor)
    backing.setAlphaF(0.85)
    painter.setPen(QColor(look.colour(theme)))
    font_height = 0
    for (x, y), text, is_backed in zip(cells.centres.tolist(), words, backed, strict=True):
        height = max(_SMALLEST_TEXT, round(min(tallest, widest / aspects[text])))
        if height != font_height:  # Setting a font is slow, and most texts share one height.
            font_height = height
            font.setPixelSize(height)
            painter.setFont(font)
        width = aspects[text] * height
        if width > size:
            text = painter.fontMetrics().elidedText(text, Qt.TextElideMode.ElideRight, int(size))
            width = size
        slack = (size - width) / 2
        left = x + min(max(look.spot[0] * size, -slack), slack) - width / 2
        y += look.spot[1] * size
        if is_backed:
            painter.fillRect(QRectF(left - 1, y - height / 2, width + 2, height), backing)
        painter.drawText(QPointF(left, y + baseline * height), text)


def rank_disc(painter: QPainter, theme: Theme, at: QPointF, radius: float, rank: int) -> None:
    """A cell's place in the queue. The disc of the first is solid."""
    is_next = rank == 1
    painter.setPen(pen(theme.floor if is_next else theme.search, 1))
    painter.setBrush(QColor(theme.text if is_next else theme.floor))
    painter.drawEllipse(at, radius, radius)
    font = painter.font()
    font.setPixelSize(round(radius * (1.5 if rank < 10 else 1.25)))
    font.setBold(is_next)
    painter.setFont(font)
    painter.setPen(QColor(theme.floor if is_next else theme.text))
    painter.drawText(QRectF(at.x() - 50, at.y() - 50, 100, 100), Qt.AlignmentFlag.AlignCenter, str(rank))


def ranks(painter: QPainter, theme: Theme, cells: Cells) -> None:
    """Each cell has its disc in its top right corner."""
    radius = max(_SMALLEST_DISC, 2.5 + cells.size * 0.11)
    corner = QPointF(1, -1) * (cells.size * 0.5 - radius * 0.8)
    for at, rank in zip(cells.points(), cells.marks.tolist(), strict=True):
        rank_disc(painter, theme, at + corner, radius, rank)


SHAPES: dict[Glyph, Callable[[QPainter, str, Look, Cells], None]] = {
    Glyph.FRAME: _frames,
    Glyph.BADGE: _badges,
    Glyph.ARROW: _arrows,
}
