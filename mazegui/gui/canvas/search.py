"""Draws why a search takes each cell: its arrows, its numbers, and the order of the frontier."""

import numpy as np
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter

from mazegui.core.findings import Style, Variable
from mazegui.core.trace.events import Action, Layer
from mazegui.gui.canvas import figures, stamps
from mazegui.gui.canvas.arrays import Ints
from mazegui.gui.canvas.layers import TEXT_SCALE, Layers
from mazegui.gui.canvas.looks import Glyph, Look
from mazegui.gui.canvas.raster import SHAPE_SCALE
from mazegui.gui.canvas.switches import MazeOverlay, SearchPart
from mazegui.gui.common.theme import DARK, Theme, mix

ARROW = Look(Variable(Layer.CAME_FROM, "", Style.LINKS), Glyph.ARROW, 0, (0, 0), False)
NUMBER = Look(Variable(Layer.COST, "", Style.VALUES), Glyph.TEXT, 0, (0, 0), False)
ROUTE = ARROW._replace(shape=Glyph.LINE)
_TERMS = NUMBER._replace(spot=(0, -0.135))
_TERMS_SCALE = 38  # pixels to a cell, from which "7+5" stands above "12"
_RANKS_SCALE = 26  # Below this, only the next cell has its badge.
_SMALLEST_BADGE = 6.0  # a radius in pixels


def arrow_colour(theme: Theme) -> str:
    return mix(theme.search, theme.text, 0.45)


def glow(painter: QPainter, theme: Theme, at: QPointF, cell: float) -> None:
    """Lights the cell that is being expanded."""
    colour, half = QColor(DARK.goal), cell * 0.42  # This amber shows on either floor.
    colour.setAlphaF(0.5)
    painter.fillRect(QRectF(at.x() - half, at.y() - half, 2 * half, 2 * half), colour)


def badge(painter: QPainter, theme: Theme, at: QPointF, radius: float, rank: int) -> None:
    """A cell's place in the queue. The first is solid."""
    painter.setPen(figures.pen(theme.floor if rank == 1 else theme.search, 1))
    painter.setBrush(QColor(theme.text if rank == 1 else theme.floor))
    painter.drawEllipse(at, radius, radius)
    font = painter.font()
    font.setPixelSize(round(radius * (1.5 if rank < 10 else 1.25)))
    font.setBold(rank == 1)
    painter.setFont(font)
    painter.setPen(QColor(theme.floor if rank == 1 else theme.text))
    painter.drawText(QRectF(at.x() - 50, at.y() - 50, 100, 100), Qt.AlignmentFlag.AlignCenter, str(rank))


class SearchLayers(Layers):
    def draw(self, *, texts: bool = False) -> None:
        """Draw the shapes, or else the texts."""
        hidden, scale = self._scene.hidden, self._view.scale
        self._painter.save()
        if texts:
            if scale >= TEXT_SCALE and SearchPart.NUMBERS not in hidden:
                self._numbers()
            if scale >= SHAPE_SCALE and SearchPart.ORDER not in hidden and self._is_searching():
                self._ranks()
        else:
            self._current()
            if scale >= SHAPE_SCALE and SearchPart.ARROWS not in hidden:
                cells = self._cells(self._seen(Layer.CAME_FROM))
                stamps.SHAPES[Glyph.ARROW](self._painter, arrow_colour(self._scene.theme), ARROW, cells)
        self._painter.restore()

    def _seen(self, layer: Layer) -> Ints:
        return self._playback.search.table(layer, self._scene.step)[self._window]

    def _is_searching(self) -> bool:
        """Once the robot walks, no cell is next."""
        trace, step = self._playback.run.trace, self._scene.step
        return bool((trace.actions(step, min(step + 1, len(trace))) == Action.EXPAND).any())

    def _current(self) -> None:
        scene, step = self._scene, self._playback.run.trace.step(self._scene.step)
        if step.action is Action.EXPAND:
            at = self._view.cell_centre(scene.maze.cell_at(step.place))
            glow(self._painter, scene.theme, at, max(self._view.scale, 16))

    def _numbers(self) -> None:
        """They give way to the numbers of an overlay, to the program's own labels, and to the figures."""
        scene, run = self._scene, self._playback.run
        if scene.overlays & {MazeOverlay.HEAT, MazeOverlay.COUNTS}:
            return
        free = ~scene.under_figures(*self._window)
        if Layer.LABEL in run.marks:
            free &= self._marks(run.marks[Layer.LABEL]) == 0
        costs, guesses = self._seen(Layer.COST) * free, self._seen(Layer.GUESS) * free
        both, crossed = (costs > 0) & (guesses > 0), self._playback.visited.by(scene.step, *self._window)
        sums, spelt = costs + guesses - both, both & (self._view.scale >= _TERMS_SCALE)
        self._write(NUMBER, sums * ~spelt, crossed)
        if spelt.any():
            cells, backed = self._cells(sums * spelt), crossed[spelt].tolist()
            lowered = cells._replace(centres=cells.centres + np.array([0, 0.12 * cells.size]))
            words = [str(mark - 1) for mark in cells.marks.tolist()]
            stamps.texts(self._painter, scene.theme, NUMBER, lowered, words, backed)
            pairs = zip(costs[spelt].tolist(), guesses[spelt].tolist(), strict=True)
            words = [f"{cost - 1}+{guess - 1}" for cost, guess in pairs]
            stamps.texts(
                self._painter, scene.theme, _TERMS, cells._replace(size=cells.size * 1.15), words, backed
            )

    def _ranks(self) -> None:
        view, (rows, cols) = self._view, self._ranges
        first = self._playback.search.waiting(self._scene.step).first
        radius = max(_SMALLEST_BADGE, 2.5 + view.scale * 0.11)
        corner = QPointF(1, -1) * (view.scale * 0.5 - radius * 0.8)
        for rank, place in enumerate(first[: None if view.scale >= _RANKS_SCALE else 1].tolist(), 1):
            row, col = divmod(place, self._scene.maze.grid.shape[1])
            if row in rows and col in cols:
                badge(self._painter, self._scene.theme, view.centre(row, col) + corner, radius, rank)
