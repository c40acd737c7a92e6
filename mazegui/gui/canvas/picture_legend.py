"""The legend of a picture that leaves the window: a file, a slide or a page."""

from collections.abc import Iterable

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QFont, QFontMetrics, QPainter

from mazegui.gui.canvas import figures
from mazegui.gui.canvas.keys import LegendKey, lay_out, watched_keys
from mazegui.gui.canvas.run_keys import picture_keys
from mazegui.gui.canvas.scene import Scene
from mazegui.gui.canvas.trail import band
from mazegui.gui.common.theme import Theme
from mazegui.i18n import _


def _route_sample(painter: QPainter, theme: Theme) -> None:
    for colour, width in band(theme, 30):
        painter.setPen(figures.pen(colour, width))
        painter.drawLine(QPointF(-6, 0), QPointF(6, 0))


def search_keys(scene: Scene) -> list[LegendKey]:
    """The keys for a search of our own. They mean the same in every such run."""
    run = scene.playback.run if scene.playback else None
    keys = picture_keys(run)
    if run and keys and run.moves and not run.findings:
        keys = [LegendKey(_("Route"), sample=_route_sample), *keys]
    return [key for key in keys if key.switch not in scene.hidden]


def variable_keys(scene: Scene) -> list[LegendKey]:
    """The keys for a watched program. They hold for its run alone."""
    run = scene.playback.run if scene.playback else None
    return [key for key in watched_keys(run) if key.switch not in scene.hidden]


class PictureLegend:
    """Keys in as many lines as the width calls for. With no keys, it has no height."""

    def __init__(self, keys: Iterable[LegendKey], font: QFont, width: float) -> None:
        self._keys = list(keys)
        self._font = font
        metrics = QFontMetrics(font)
        self._places, height = lay_out((key.size(metrics) for key in self._keys), width)
        self.height = height if self._keys else 0
        self.box = QRectF()  # It is the least that holds all the keys.
        for place in self._places:
            self.box |= place

    def draw(self, painter: QPainter, theme: Theme, x: float, y: float) -> None:
        painter.save()
        painter.setFont(self._font)
        for key, place in zip(self._keys, self._places, strict=True):
            key.draw(painter, theme, place.translated(x, y))
        painter.restore()
