"""Draws the glyphs of any layer. Tints are flat colours, so the raster draws those."""

import numpy as np
from PySide6.QtGui import QPainter

from mazegui.core.trace.events import Layer
from mazegui.core.trace.playback import Playback
from mazegui.gui.canvas.answer_points import route_points
from mazegui.gui.canvas.arrays import Ints, LatticeWindow, Mask
from mazegui.gui.canvas.layers import stamps
from mazegui.gui.canvas.layers.layer import CanvasLayer
from mazegui.gui.canvas.layers.looks import MIDDLE, Depth, Glyph, Look
from mazegui.gui.canvas.layers.marks import Marks, RecordedMarks
from mazegui.gui.canvas.raster import GLYPH_SCALE, TEXT_SCALE
from mazegui.gui.canvas.scene import Scene
from mazegui.gui.canvas.switches import MazeOverlay
from mazegui.gui.canvas.trail import draw_line
from mazegui.gui.canvas.view import GAP_SIZE, View
from mazegui.gui.common.theme import mix

# Each of these is the number of pixels to a cell from which something has room to be read.
_ALL_RANKS_SCALE = 26  # Below this, only the next cell has its rank.
_TERMS_SCALE = 38  # From this on, "7+5" stands above "12".

_FADED = 0.4  # Once the route is shown, arrows go this share of the way to the colour of the floor.
_CORNER = -0.29, -0.29  # A text moves here from under a marker or the robot.
_TERMS_SPOT = 0, -0.135
_SUM_DROP = 0.12  # of a cell, to make room for the terms
_TERMS_SIZE = 1.15  # of the usual size of a text that is off the middle


class LayerPainter:
    """Paints the layers of one frame, a depth at a time."""

    def __init__(self, painter: QPainter, scene: Scene, playback: Playback, view: View) -> None:
        self._painter = painter
        self._scene = scene
        self._playback = playback
        self._view = view
        down, across = view.axes()
        self._window = LatticeWindow(down.span, across.span)
        self._spans = down.span, across.span
        self._layers = [layer for layer in scene.layers if layer.look.glyph is not Glyph.NONE]

    def draw(self, depth: Depth) -> None:
        for layer in self._layers:
            if layer.look.depth is depth:
                self._painter.save()
                self._draw(layer)
                self._painter.restore()

    def _draw(self, layer: CanvasLayer) -> None:
        glyph = layer.look.glyph
        smallest_scale = TEXT_SCALE if glyph in (Glyph.TEXT, Glyph.SUM) else GLYPH_SCALE
        if self._view.scale < smallest_scale:
            return
        if glyph is Glyph.LINE:
            self._draw_chain(layer)
        elif glyph is Glyph.TEXT:
            self._draw_values(layer)
        elif glyph is Glyph.SUM:
            self._draw_sums(layer)
        elif glyph is Glyph.RANK:
            self._draw_ranks(layer)
        elif glyph is Glyph.LENS:
            self._draw_position(layer)
        else:
            self._draw_shapes(layer)

    def _in_sight(self, marks: Marks) -> Ints:
        return marks.values(self._playback, self._scene.step, self._window)

    def _rooms(self) -> Mask:
        """Which points in sight are whole cells, and not thin walls or posts."""
        view = self._view
        if not view.thin:
            return np.ones(self._window.blank().shape, bool)
        rows, cols = (np.arange(span.start, span.stop) % 2 == 1 for span in self._spans)
        rooms: Mask = np.outer(rows, cols)
        return rooms

    def _walls(self) -> Mask:
        return self._scene.maze.grid[self._spans]

    def _on_trail(self) -> Mask:
        return self._playback.visited.by(self._scene.step, *self._spans)

    def _cells(self, marks: Ints, where: Mask | None = None, size: float = 1) -> stamps.Cells:
        """The points that have a mark, or only some of them. `size` is that of their glyphs, in cells."""
        view = self._view
        rows, cols = (marks if where is None else np.where(where, marks, 0)).nonzero()
        origin = view.centre(self._window.rows.start, self._window.cols.start)
        centres = np.column_stack([cols, rows]) * (view.scale / view.stride) + (origin.x(), origin.y())
        return stamps.Cells(centres, marks[rows, cols], view.scale * size)

    def _draw_shapes(self, layer: CanvasLayer) -> None:
        """Only frames are also drawn in the gaps between the rooms of a thin maze."""
        look = layer.look
        stamp = stamps.SHAPES[look.glyph]
        colour = look.colour(self._scene.theme)
        if look.glyph is Glyph.ARROW and self._scene.shows_route and not self._scene.cause:
            colour = mix(colour, self._scene.theme.floor, _FADED)
        marks = self._in_sight(layer.marks)
        rooms = self._rooms()
        stamp(self._painter, colour, look, self._cells(marks, rooms))
        if look.glyph is Glyph.FRAME:
            stamp(self._painter, colour, look, self._cells(marks, ~rooms, GAP_SIZE))

    def _draw_position(self, layer: CanvasLayer) -> None:
        marks = self._in_sight(layer.marks)
        rooms = self._rooms()
        for cells in (self._cells(marks, rooms), self._cells(marks, ~rooms, GAP_SIZE)):
            stamps.lenses(self._painter, self._scene.theme, cells)

    def _draw_chain(self, layer: CanvasLayer) -> None:
        """The calls are a string of beads. Returned calls leave dots, or a line along the answer."""
        look = layer.look
        colour = look.colour(self._scene.theme)
        calls = self._in_sight(layer.marks)
        reach = 1 / self._view.stride
        beads = self._cells(calls, self._rooms())  # The string passes a gap in a thin wall without one.
        if self._scene.is_building:  # The passages themselves show where a generator has been.
            stamps.chain(self._painter, colour, look, self._cells(calls), reach, beads)
            return
        history = layer.marks.never_erased()
        dead_ends = (calls == 0) & ~self._walls()
        route = self._route_found(history)
        if len(route):
            width = max(1.5, self._view.scale * 0.04)
            draw_line(self._painter, self._view, route.astype(float), colour, width)
            points = route - (self._window.rows.start, self._window.cols.start)
            in_sight = ((points >= 0) & (points < dead_ends.shape)).all(axis=1)
            rows, cols = points[in_sight].T
            dead_ends[rows, cols] = False
        stamps.old_chain(self._painter, colour, look, self._cells(self._in_sight(history), dead_ends), reach)
        stamps.chain(self._painter, colour, look, self._cells(calls), reach, beads)

    def _route_found(self, history: Marks) -> Ints:
        """The program's legal route, once its calls have been at both ends. Until then it is empty."""
        found = self._playback.run.findings
        if not (found and found.route) or found.route_fault:
            return np.zeros((0, 2), np.int32)
        route = route_points(found)
        for row, col in route[[0, -1]].tolist():
            end = LatticeWindow(slice(row, row + 1), slice(col, col + 1))
            if not history.held(self._playback, self._scene.step, end).any():
                return np.zeros((0, 2), np.int32)
        return route.astype(np.int32)

    def _draw_values(self, layer: CanvasLayer) -> None:
        look = layer.look
        marks = self._in_sight(layer.marks)
        rooms = self._rooms()
        covered = self._scene.under_figures(*self._spans)
        backed = self._walls()
        aside = look
        if look.spot == MIDDLE:
            backed = backed | self._on_trail()
            aside = look._replace(spot=_CORNER)
        self._write(look, marks, rooms & ~covered, backed)
        self._write(aside, marks, rooms & covered, covered)

    def _write(self, look: Look, marks: Ints, where: Mask, backed: Mask) -> None:
        cells = self._cells(marks, where)
        words = [self._playback.run.label(mark) for mark in cells.marks.tolist()]
        backings = backed[where & (marks != 0)].tolist()
        stamps.texts(self._painter, self._scene.theme, look, cells, words, backings)

    def _draw_sums(self, layer: CanvasLayer) -> None:
        """They give way to the numbers of an overlay, to the program's own labels, and to the figures."""
        scene = self._scene
        if scene.overlays & {MazeOverlay.HEAT, MazeOverlay.COUNTS}:
            return
        labels = self._in_sight(RecordedMarks(Layer.LABEL))
        free = (labels == 0) & ~scene.under_figures(*self._spans)
        costs = self._in_sight(layer.marks)
        guesses = self._in_sight(layer.guesses) if layer.guesses else self._window.blank()
        has_both = (costs > 0) & (guesses > 0)
        sums = np.where(costs > 0, costs + guesses, costs)
        sums[has_both] -= 1  # Each mark is 1 + its number, and so must their sum be.
        spelt_out = has_both & (self._view.scale >= _TERMS_SCALE)
        backed = self._on_trail()
        parts = [(layer.look, free)]
        if scene.follows_route:  # Numbers are written on its band, which patches behind them would break.
            parts = [(layer.look, free & ~backed), (layer.look._replace(ink="on_accent"), free & backed)]
            backed = np.zeros_like(backed)
        for look, where in parts:
            self._write(look, sums, where & ~spelt_out, backed)
            self._write_terms(look, costs, guesses, where & spelt_out, backed)

    def _write_terms(self, look: Look, costs: Ints, guesses: Ints, where: Mask, backed: Mask) -> None:
        """Write each sum low in its cell, with its two terms above it."""
        theme = self._scene.theme
        cells = self._cells(costs, where)
        terms = list(zip((costs[where] - 1).tolist(), (guesses[where] - 1).tolist(), strict=True))
        backings = backed[where].tolist()

        lowered = cells._replace(centres=cells.centres + np.array([0, _SUM_DROP * cells.size]))
        sums = [str(cost + guess) for cost, guess in terms]
        stamps.texts(self._painter, theme, look, lowered, sums, backings)

        enlarged = cells._replace(size=cells.size * _TERMS_SIZE)
        spelt = [f"{cost}+{guess}" for cost, guess in terms]
        stamps.texts(self._painter, theme, look._replace(spot=_TERMS_SPOT), enlarged, spelt, backings)

    def _draw_ranks(self, layer: CanvasLayer) -> None:
        ranks = self._in_sight(layer.marks)
        shown = None if self._view.scale >= _ALL_RANKS_SCALE else ranks == 1
        stamps.ranks(self._painter, self._scene.theme, self._cells(ranks, shown))
