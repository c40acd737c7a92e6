"""The keys of a legend, for the window and for pictures."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from functools import lru_cache, partial
from typing import TYPE_CHECKING, NamedTuple

import numpy as np
from PySide6.QtCore import QPointF, QRectF, QSizeF, Qt
from PySide6.QtGui import QColor, QFontMetrics, QPainter

from mazegui.core.findings import Style, Variable
from mazegui.core.geometry import Heading
from mazegui.core.trace.events import SensorReading
from mazegui.gui.canvas import best_route, figures, palette, terrain, verdicts
from mazegui.gui.canvas.switches import Switch, VerdictPart
from mazegui.gui.common.texts import shortened
from mazegui.gui.common.theme import Theme
from mazegui.i18n import _

if TYPE_CHECKING:
    from mazegui.core.run import Run
    from mazegui.gui.canvas.layers import stamps
    from mazegui.gui.canvas.layers.layer import CanvasLayer
    from mazegui.gui.canvas.layers.looks import Look

_MARGIN = 16  # pixels before the first key of a line
_KEY_GAP = 18
_LINE_GAP = 6
_TEXT_GAP = 6  # between a swatch and its text
_LONGEST_NAME = 40  # characters
_SAMPLE = 30  # A sample is drawn as a cell of this many pixels, and is then scaled to its swatch.
Sample = Callable[[QPainter, Theme], None]  # It draws about the origin.


class LegendKey(NamedTuple):
    """A swatch and the text that explains it. The swatch is some shades, perhaps with a sample on top."""

    text: str
    first: int = palette.FLOOR  # Its colours begin at this index of the palette.
    shades: int = 1
    sample: Sample | None = None
    switch: Switch | None = None

    def swatch(self, metrics: QFontMetrics) -> QSizeF:
        side = metrics.height() + 4 if self.sample else metrics.height()
        return QSizeF(side * (1 if self.shades == 1 else 4), side)

    def size(self, metrics: QFontMetrics) -> QSizeF:
        return self.swatch(metrics) + QSizeF(_TEXT_GAP + metrics.horizontalAdvance(self.text), 0)

    def draw_swatch(self, painter: QPainter, theme: Theme, box: QRectF) -> None:
        painter.save()
        for number in range(self.shades):
            band = box.adjusted(box.width() * number / self.shades, 0, 0, 0)
            painter.fillRect(band, QColor(palette.colours(theme)[self.first + number]))
        painter.setPen(QColor(theme.border if self.sample else theme.muted))
        painter.setBrush(Qt.BrushStyle.NoBrush)
        painter.drawRect(box)
        if self.sample:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.translate(box.center())
            painter.scale(box.height() / _SAMPLE, box.height() / _SAMPLE)
            self.sample(painter, theme)
        painter.restore()

    def draw(self, painter: QPainter, theme: Theme, box: QRectF) -> None:
        metrics = painter.fontMetrics()
        swatch = QRectF(box.topLeft(), self.swatch(metrics))
        self.draw_swatch(painter, theme, swatch)
        painter.setPen(QColor(theme.muted))
        baseline = box.center().y() - metrics.height() / 2 + metrics.ascent()
        painter.drawText(QPointF(swatch.right() + _TEXT_GAP, baseline), self.text)


def lay_out(sizes: Iterable[QSizeF], width: float) -> tuple[list[QRectF], int]:
    """A box for each size, in as many lines as they need, and the height of them all."""
    sizes = list(sizes)
    x, y = float(_MARGIN), 2.0
    line = max((size.height() for size in sizes), default=0)
    boxes: list[QRectF] = []
    for size in sizes:
        if boxes and x + size.width() > width:
            x, y = _MARGIN, y + line + _LINE_GAP
        boxes.append(QRectF(QPointF(x, y + (line - size.height()) // 2), size))
        x += size.width() + _KEY_GAP
    return boxes, round(y + line + 8)


def height_of_lines(lines: int, metrics: QFontMetrics) -> int:
    """The height that `lay_out` gives for so many lines of the tallest keys."""
    tallest = LegendKey("", sample=_warning).swatch(metrics)
    _boxes, height = lay_out([tallest] * lines, width=0)
    return height


def _sample_cell(x: float, y: float, size: float) -> stamps.Cells:
    """One cell, whose link points west."""
    from mazegui.gui.canvas.layers import stamps

    return stamps.Cells(np.array([(x, y)], float), np.array([1 + 2 * Heading.WEST], np.int32), size)


def _sample_of(look: Look, text: str, painter: QPainter, theme: Theme) -> None:
    """Draw a glyph large, and so placed that it comes out in the middle of the swatch."""
    from mazegui.gui.canvas.layers import stamps
    from mazegui.gui.canvas.layers.looks import MIDDLE, Glyph

    colour = look.colour(theme)
    spot_x, spot_y = look.spot
    if look.glyph in (Glyph.TEXT, Glyph.SUM):
        cell = _sample_cell(-spot_x * 80, -spot_y * 80, 80 if look.spot == MIDDLE else 100)
        stamps.texts(painter, theme, look, cell, ["7" if look.glyph is Glyph.SUM else text], [False])
    elif look.glyph is Glyph.RANK:
        stamps.rank_disc(painter, theme, QPointF(), 12, 1)
    elif look.glyph is Glyph.LENS:
        _expanding(painter, theme)
    elif look.glyph is Glyph.LINE:
        stamps.chain(painter, colour, look, _sample_cell(6 - look.lane * 50, -look.lane * 50, 50), 0.35)
    elif look.glyph is Glyph.ARROW:
        stamps.SHAPES[look.glyph](painter, colour, look, _sample_cell(27, -look.lane * 30, 55))
    elif look.glyph is Glyph.BADGE:
        stamps.SHAPES[look.glyph](painter, colour, look, _sample_cell(-spot_x * 40, -spot_y * 40, 60))
    elif look.glyph is not Glyph.NONE:
        stamps.SHAPES[look.glyph](painter, colour, look, _sample_cell(0, 0, _SAMPLE))


@lru_cache(maxsize=64)
def _sampler(look: Look, text: str) -> Sample:
    """Equal looks share one function, so that a legend can tell when a look has changed."""
    return partial(_sample_of, look, text)


def _first_value(run: Run, layer: CanvasLayer) -> str:
    """A made-up sample could mean something else in the user's table, as 1 means a wall."""
    variable = layer.switch
    if not (
        isinstance(variable, Variable) and variable.style is Style.VALUES and variable.layer in run.marks
    ):
        return ""
    _steps, _places, values = run.marks[variable.layer].made(0)
    return next((run.label(int(value)) for value in values if value), "")


def layer_key(layer: CanvasLayer, sample_text: str = "") -> LegendKey:
    """A layer that is only a tint, and cannot be hidden, has a plain swatch."""
    from mazegui.gui.canvas.layers.looks import Glyph

    look = layer.look
    name = shortened(str(layer.name), _LONGEST_NAME)
    ground = palette.FLOOR if look.tint is None else look.tint
    if look.glyph is Glyph.NONE and layer.switch is None:
        return LegendKey(name, ground)
    if look.glyph is Glyph.RANK:  # Only cells of the frontier have one.
        ground = palette.FRONTIER
    return LegendKey(name, ground, sample=_sampler(look, sample_text), switch=layer.switch)


def _expanding(painter: QPainter, theme: Theme) -> None:
    figures.glow(painter, QPointF(), _SAMPLE)
    figures.lens(painter, theme, QPointF(), _SAMPLE)


def _answer(painter: QPainter, theme: Theme) -> None:
    for colour, width in verdicts.ribbon(theme, _SAMPLE):
        painter.setPen(figures.pen(colour, width))
        painter.drawLine(QPointF(-7, 0), QPointF(7, 0))


def _wrong_answer(painter: QPainter, theme: Theme) -> None:
    painter.setPen(verdicts.broken_pen(theme, _SAMPLE))
    painter.drawLine(QPointF(-9, 0), QPointF(9, 0))


def _best_route(by_cost: bool, painter: QPainter, theme: Theme) -> None:
    best_route.draw_marks(painter, theme, [QPointF(-7, 0), QPointF(7, 0)], 1.3 * _SAMPLE, by_cost)


# Each is made once, since a legend builds its check boxes again whenever a sample is another object.
_SHORTEST_ROUTE = partial(_best_route, False)
_CHEAPEST_ROUTE = partial(_best_route, True)


def _best_route_key(by_cost: bool) -> LegendKey:
    if by_cost:
        return LegendKey(_("A cheapest route"), sample=_CHEAPEST_ROUTE, switch=VerdictPart.BEST_ROUTE)
    return LegendKey(_("A shortest route"), sample=_SHORTEST_ROUTE, switch=VerdictPart.BEST_ROUTE)


def _touch(changes: bool, painter: QPainter, theme: Theme) -> None:
    figures.touch(painter, theme, QPointF(), _SAMPLE - 4, changes)


def _warning(painter: QPainter, theme: Theme) -> None:
    figures.warning(painter, theme, QPointF(), _SAMPLE - 4)


def _reading(seen: SensorReading, painter: QPainter, theme: Theme) -> None:
    figures.reading(painter, theme, QPointF(0, 0.95 * _SAMPLE), 2 * _SAMPLE, 0, seen)


def _belief(real: bool, painter: QPainter, theme: Theme) -> None:
    painter.scale(2, 2)
    figures.believed_wall(painter, theme, QPointF(), QPointF(_SAMPLE / 2, 0), real)


def _terrain(cost: int, painter: QPainter, theme: Theme) -> None:
    terrain.draw_sample(painter, theme, cost, QRectF(-_SAMPLE / 2, -_SAMPLE / 2, _SAMPLE, _SAMPLE))


def _diamond(painter: QPainter, theme: Theme) -> None:
    figures.diamond(painter, theme, QPointF(), 1.4 * _SAMPLE)


def terrain_keys() -> list[LegendKey]:
    return [LegendKey(_("Cost {cost}", cost=cost), sample=partial(_terrain, cost)) for cost in (2, 9)]


def expanding_key() -> LegendKey:
    return LegendKey(_("Expanding"), sample=_expanding)


def cheapest_key() -> LegendKey:
    return LegendKey(_("Cheapest route"), sample=_diamond)


def sensor_keys(micromouse: bool) -> list[LegendKey]:
    """A bot senses only walls."""
    texts = {SensorReading.OPEN: _("Senses a way"), SensorReading.WALL: _("Senses a wall")}
    if not micromouse:
        texts[SensorReading.VISITED] = _("Senses a visited cell")
    return [LegendKey(text, sample=partial(_reading, seen)) for seen, text in texts.items()]


def belief_keys() -> list[LegendKey]:
    texts = {True: _("A wall on its map"), False: _("Mapped, but not there")}
    return [LegendKey(text, sample=partial(_belief, real)) for real, text in texts.items()]


def watched_keys(run: Run | None) -> list[LegendKey]:
    """The keys for all that watching found in a run. Any other run has none."""
    if not (run and run.findings and run.findings.table):
        return []
    from mazegui.gui.canvas.layers.of_run import building_layers, variable_layers

    layers = building_layers(run) + variable_layers(run)
    keys = [layer_key(layer, _first_value(run, layer)) for layer in layers]
    if run.findings.route:
        sample = _answer if run.findings.fault_at is None else _wrong_answer
        keys.append(LegendKey(_("Its answer"), sample=sample, switch=VerdictPart.ANSWER))
    if run.findings.best_route:
        keys.append(_best_route_key(run.findings.best_is_by_cost))
    if run.mistakes:
        keys.append(LegendKey(_("Mistakes"), sample=_warning, switch=VerdictPart.MISTAKES))
    return [
        *keys,
        LegendKey(_("Reading"), sample=partial(_touch, False)),
        LegendKey(_("Changing"), sample=partial(_touch, True)),
    ]
