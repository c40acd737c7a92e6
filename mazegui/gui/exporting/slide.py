"""Runs side by side on a 16:9 slide. Each pane has a name, figures, a maze, and how its run ended."""

import math
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from PySide6.QtCore import QPointF, QRectF, QSize, Qt
from PySide6.QtGui import QColor, QFont, QFontMetrics, QPainter, QTextLayout, QTextOption
from PySide6.QtSvg import QSvgRenderer

from mazegui.core.run import Run
from mazegui.gui.canvas.keys import LegendKey, expanding_key, terrain_keys
from mazegui.gui.canvas.painter import paint
from mazegui.gui.canvas.picture_legend import PictureLegend, search_keys, variable_keys
from mazegui.gui.canvas.raster import GLYPH_SCALE, TEXT_SCALE
from mazegui.gui.canvas.scene import Scene
from mazegui.gui.canvas.switches import SearchPart
from mazegui.gui.canvas.view import View
from mazegui.gui.common.banner import Notice, outcome_notice
from mazegui.gui.exporting.drawing import Drawing, font_of, room_for_mistakes
from mazegui.gui.exporting.options import Size
from mazegui.gui.running.counts import counts_in_words
from mazegui.i18n import _
from mazegui.locate import resource

MOST_PANES = 4  # More would be too small to follow, on a slide or on a laptop.
# The layout is always the same, and a size only makes it finer or coarser.
_WIDTH = 1280
_HEIGHT = 720
_STILL_RATIOS = {Size.SMALL: 1, Size.MEDIUM: 1.5, Size.LARGE: 3}
_ANIMATED_RATIOS = {Size.SMALL: 0.75, Size.MEDIUM: 1, Size.LARGE: 1.5}
# These lengths are in pixels of the layout.
_MARGIN = 24
_GAP = 20
_RIM = 8  # Markers stand out beyond a maze with small cells.
_LARGEST_CELL = 110
_LEAST_MAZE = 120
_ICON = 20
_ICON_ROOM = 28
_NAME_TEXT = 26
_FIGURES_TEXT = 20
_ENDING_TEXT = 17
_LEGEND_TEXT = 15
_NOTE_TEXT = 13
_LEAST_CELLS = {SearchPart.NUMBERS: TEXT_SCALE, SearchPart.ARROWS: GLYPH_SCALE, SearchPart.ORDER: GLYPH_SCALE}
# A longer text ends in an ellipsis.
_MOST_NAME_LINES = 2
_MOST_ENDING_LINES = 4


class _Text(NamedTuple):
    """Plain text, in lines. It is drawn a line at a time, so that it stays text in an SVG."""

    lines: list[str]
    font: QFont

    @classmethod
    def wrapped(cls, text: str, font: QFont, width: float, most_lines: int) -> "_Text":
        rest = " ".join(text.split())
        lines: list[str] = []
        while rest and len(lines) < most_lines - 1:
            line = _first_line(rest, font, width)
            lines.append(line.rstrip())
            rest = rest[len(line) :]
        if rest:
            lines.append(QFontMetrics(font).elidedText(rest, Qt.TextElideMode.ElideRight, int(width)))
        return cls(lines, font)

    @property
    def height(self) -> int:
        return len(self.lines) * QFontMetrics(self.font).height()

    def draw(self, painter: QPainter, colour: str, x: float, y: float) -> None:
        metrics = QFontMetrics(self.font)
        painter.setFont(self.font)
        painter.setPen(QColor(colour))
        for number, line in enumerate(self.lines):
            painter.drawText(QPointF(x, y + number * metrics.height() + metrics.ascent()), line)


def _first_line(text: str, font: QFont, width: float) -> str:
    wrapping = QTextOption()
    wrapping.setWrapMode(QTextOption.WrapMode.WrapAtWordBoundaryOrAnywhere)
    layout = QTextLayout(text, font)
    layout.setTextOption(wrapping)
    layout.beginLayout()
    line = layout.createLine()
    line.setLineWidth(width)
    layout.endLayout()
    # Qt counts in the two-byte units of UTF-16.
    return text.encode("utf-16-le", "replace")[: 2 * line.textLength()].decode("utf-16-le")


def _run_of(scene: Scene) -> Run:
    assert scene.playback
    return scene.playback.run


def _has_ended(scene: Scene) -> bool:
    run = _run_of(scene)
    return run.ending is not None and scene.step == run.steps


def _name(run: Run, width: float) -> _Text:
    return _Text.wrapped(str(run.program.title), font_of(_NAME_TEXT, bold=True), width, _MOST_NAME_LINES)


def _figures(run: Run, step: int, width: float) -> _Text:
    """A line ends only between two figures, so that a number stays with its words."""
    font = font_of(_FIGURES_TEXT)
    comma = _(", ")
    lines: list[str] = []
    for figure in counts_in_words(run, step).split(comma):
        if lines and QFontMetrics(font).horizontalAdvance(lines[-1] + comma + figure) <= width:
            lines[-1] += comma + figure
        else:
            lines.append(figure)
    return _Text(lines, font)


def _ending(run: Run, width: float) -> _Text:
    words = str(outcome_notice(run).text) if run.ending else ""
    return _Text.wrapped(words, font_of(_ENDING_TEXT), width - _ICON_ROOM, _MOST_ENDING_LINES)


def _own_legend(scene: Scene, width: float) -> PictureLegend:
    """Each search has its own kind of numbers, and each watched program its own variables."""
    numbers = [key for key in search_keys(scene) if key.switch is SearchPart.NUMBERS]
    return PictureLegend(variable_keys(scene) + numbers, font_of(_LEGEND_TEXT), width)


def _shared_keys(scenes: Sequence[Scene], animated: bool) -> list[LegendKey]:
    """Once every run has ended, no cell is being expanded and none is next."""
    keys = {key.text: key for scene in scenes for key in search_keys(scene)}
    left_out = {SearchPart.NUMBERS}
    if not animated and all(map(_has_ended, scenes)):
        keys.pop(expanding_key().text, None)
        left_out.add(SearchPart.ORDER)
    terrain = terrain_keys() if any(scene.maze.has_terrain for scene in scenes) else []
    return [key for key in keys.values() if key.switch not in left_out] + terrain


def _draw_sign(painter: QPainter, scene: Scene, notice: Notice, x: float, y: float) -> None:
    theme = scene.theme
    colour = {"good": theme.start, "bad": theme.danger}.get(notice.mood, theme.text)
    icon = resource("icons", f"{notice.mood}.svg").read_bytes().replace(b"currentColor", colour.encode())
    QSvgRenderer(icon).render(painter, QRectF(x, y, _ICON, _ICON))


class _Pane:
    """The measures that all panes share, so that their parts line up and nothing moves in an animation."""

    def __init__(self, scenes: Sequence[Scene], most_width: int, most_height: float, ratio: float) -> None:
        runs = [_run_of(scene) for scene in scenes]
        self.width = most_width
        self._text_width = width = most_width - 2 * _RIM
        self._name_height = max(_name(run, width).height for run in runs)
        figures = max(_figures(run, run.steps, width).height for run in runs)
        self._heading = self._name_height + figures
        self._notes = max(room_for_mistakes(scene, font_of(_NOTE_TEXT), most_width) for scene in scenes)
        self._ending_height = max(_ending(run, width).height for run in runs)
        legends = max(_own_legend(scene, most_width).height for scene in scenes)
        words = self._heading + self._notes + self._ending_height + legends
        self.has_room = most_height - words >= _LEAST_MAZE
        self._views = []
        for scene in scenes:
            maze = scene.maze
            view = View(most_width, max(most_height - words, 0), ratio, maze.rows, maze.cols, maze.thin)
            view.fit(_RIM, _RIM, _RIM, _LARGEST_CELL)
            self._views.append(view)
        self.cell = min(view.scale for view in self._views)
        self._maze_height = math.ceil(max(view.bounds.height() for view in self._views)) + 3 * _RIM
        self.height = words + self._maze_height
        # Texts begin at the maze's left edge where there is room, since the maze is in the middle.
        needed = max(self._widest_text(run) for run in runs)
        self._indent = max(min(min(view.x for view in self._views), (most_width - needed) / 2), _RIM)

    def _widest_text(self, run: Run) -> float:
        width = self._text_width
        texts = (
            (_name(run, width), 0),
            (_figures(run, run.steps, width), 0),
            (_ending(run, width), _ICON_ROOM),
        )
        return max(
            (
                QFontMetrics(text.font).horizontalAdvance(line) + indent
                for text, indent in texts
                for line in text.lines
            ),
            default=0,
        )

    def draw(self, painter: QPainter, number: int, scene: Scene, *, vector: bool) -> None:
        """Draw one pane, whose top left corner is at the origin."""
        run = _run_of(scene)
        theme = scene.theme
        width = self._text_width
        name = _name(run, width)
        name.draw(painter, theme.text, self._indent, self._name_height - name.height)
        _figures(run, scene.step, width).draw(painter, theme.text, self._indent, self._name_height)
        self._draw_maze(painter, self._views[number], scene, vector)
        y = self._heading + self._maze_height + self._notes
        if _has_ended(scene):
            _draw_sign(painter, scene, outcome_notice(run), self._indent, y)
            _ending(run, width).draw(painter, theme.text, self._indent + _ICON_ROOM, y)
        legend = _own_legend(scene, self.width)
        left = min(self._indent, self.width - legend.box.width())
        legend.draw(painter, theme, left - legend.box.left(), y + self._ending_height + 6)

    def _draw_maze(self, painter: QPainter, view: View, scene: Scene, vector: bool) -> None:
        view = replace(view, y=1.5 * _RIM, height=self._maze_height + self._notes)
        if vector:  # Shapes have no pixels to be finer than.
            view.ratio = 1
        painter.save()
        painter.translate(0, _on_a_pixel(self._heading))
        painter.setFont(font_of(_NOTE_TEXT))
        paint(painter, scene, view, vector=vector)
        painter.restore()


def _on_a_pixel(length: float) -> int:
    """Four pixels of the layout are whole pixels at every size, so walls that begin there stay crisp."""
    return 4 * round(length / 4)


class Slide(Drawing):
    """The panes stand in a row, in a column or two by two: whichever makes the mazes largest."""

    size = QSize(_WIDTH, _HEIGHT)

    def __init__(self, scenes: Sequence[Scene], size: Size, *, animated: bool) -> None:
        self.ratio = (_ANIMATED_RATIOS if animated else _STILL_RATIOS)[size]
        self._arrange(scenes, animated)
        self._too_fine = {part for part, cell in _LEAST_CELLS.items() if self._pane.cell < cell}
        if self._too_fine:
            self._arrange(self._without_fine_parts(scenes), animated)

    def _without_fine_parts(self, scenes: Sequence[Scene]) -> list[Scene]:
        """What is too small to be drawn is hidden, so that no key explains it."""
        return [replace(scene, hidden=scene.hidden | self._too_fine) for scene in scenes]

    def _arrange(self, scenes: Sequence[Scene], animated: bool) -> None:
        self._legend = PictureLegend(
            _shared_keys(scenes, animated), font_of(_LEGEND_TEXT), _WIDTH - 2 * _MARGIN
        )
        panes = {across: self._pane_for(scenes, across) for across in (len(scenes), 2, 1)}
        self._across = max(panes, key=lambda across: (panes[across].has_room, panes[across].cell))
        self._pane = panes[self._across]

    def _pane_for(self, scenes: Sequence[Scene], across: int) -> _Pane:
        down = math.ceil(len(scenes) / across)
        width = (_WIDTH - 2 * _MARGIN + _GAP) // across - _GAP
        height = (_HEIGHT - 2 * _MARGIN - self._legend.height) / down - _GAP
        return _Pane(scenes, width, height, self.ratio)

    def draw(self, painter: QPainter, scenes: Sequence[Scene], *, vector: bool = False) -> None:
        theme = scenes[0].theme
        pane = self._pane
        painter.fillRect(0, 0, _WIDTH, _HEIGHT, QColor(theme.ground))
        height = math.ceil(len(scenes) / self._across) * (pane.height + _GAP)
        top = (_HEIGHT - height - self._legend.height + _GAP / 2) / 2
        for number, scene in enumerate(self._without_fine_parts(scenes)):
            line, place = divmod(number, self._across)
            x = _MARGIN + place * (pane.width + _GAP)
            y = top + line * (pane.height + _GAP)
            painter.save()
            painter.translate(_on_a_pixel(x), _on_a_pixel(y))
            pane.draw(painter, number, scene, vector=vector)
            painter.restore()
        self._legend.draw(
            painter, theme, round(_WIDTH / 2 - self._legend.box.center().x()), round(top + height)
        )
