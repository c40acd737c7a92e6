"""Draws a watched program's variables on the maze, and the cell that its step is about."""

import numpy as np
from PySide6.QtGui import QPainter

from mazegui.core.trace.events import NOWHERE, Action
from mazegui.core.trace.marks import MarkLayer
from mazegui.gui.canvas import figures, stamps
from mazegui.gui.canvas.arrays import Ints, Mask
from mazegui.gui.canvas.looks import Glyph, Look
from mazegui.gui.canvas.raster import SHAPE_SCALE
from mazegui.gui.canvas.scene import Scene
from mazegui.gui.canvas.trail import draw_line
from mazegui.gui.canvas.view import GAP_SIZE, View

TEXT_SCALE = 20  # pixels to a cell
_CORNER = -0.29, -0.29  # A text moves here from under a marker or the robot.
_TOUCHES = (Action.READ, Action.WRITE, Action.GAIN, Action.LOSE)


class Layers:
    def __init__(self, painter: QPainter, scene: Scene, view: View) -> None:
        assert scene.playback
        self._painter, self._scene, self._view, self._playback = painter, scene, view, scene.playback
        rows, cols = (axis.span for axis in view.axes())
        self._window = rows, cols
        self._ranges = range(rows.start, rows.stop), range(cols.start, cols.stop)

    def draw(self, *, texts: bool = False) -> None:
        """Draw the shapes, or else the texts. Zoomed far out, the raster's flat colours stand in."""
        scene, marks = self._scene, self._playback.run.marks
        if self._view.scale < SHAPE_SCALE:
            return
        for look in scene.looks:
            if look.shape is not Glyph.TINT and (look.shape is Glyph.TEXT) == texts:
                self._painter.save()
                self._draw(look, self._marks(marks[look.variable.layer]))
                self._painter.restore()

    def _marks(self, layer: MarkLayer) -> Ints:
        return layer.window(self._scene.step, *self._ranges)

    def _rooms(self) -> Mask:
        rows, cols = (np.array(each) % self._view.stride == self._view.thin for each in self._ranges)
        rooms: Mask = np.outer(rows, cols)
        return rooms

    def _cells(self, marks: Ints, size: float = 1) -> stamps.Cells:
        view, (rows, cols) = self._view, marks.nonzero()
        origin = view.centre(self._window[0].start, self._window[1].start)
        centres = np.column_stack([cols, rows]) * (view.scale / view.stride) + (origin.x(), origin.y())
        return stamps.Cells(centres, marks[rows, cols], view.scale * size)

    def _draw(self, look: Look, marks: Ints) -> None:
        painter, scene, rooms = self._painter, self._scene, self._rooms()
        colour, walls = look.colour(scene.theme), scene.maze.grid[self._window]
        if look.shape is Glyph.LINE:
            reach, ever = 1 / self._view.stride, self._playback.ever_held(look.variable.layer)
            left = self._marks(ever) * (marks == 0) * ~walls
            if len(route := self._route_found(ever)):
                draw_line(painter, self._view, route.astype(float), colour, max(1.5, self._view.scale * 0.04))
                inside = route - (self._window[0].start, self._window[1].start)
                left[tuple(inside[((inside >= 0) & (inside < left.shape)).all(axis=1)].T)] = 0
            stamps.old_chain(painter, colour, look, self._cells(left), reach)
            stamps.chain(painter, colour, look, self._cells(marks), reach)
        elif look.shape is Glyph.TEXT:
            if self._view.scale >= TEXT_SCALE:
                covered = scene.under_figures(*self._window)
                crossed = self._playback.visited.by(scene.step, *self._window) & (look.spot == (0, 0))
                aside = look if any(look.spot) else look._replace(spot=_CORNER)
                self._write(look, marks * rooms * ~covered, walls | crossed)
                self._write(aside, marks * rooms * covered, covered)
        else:
            stamps.SHAPES[look.shape](painter, colour, look, self._cells(marks * rooms))
            if look.shape in (Glyph.FRAME, Glyph.RING):
                stamps.SHAPES[look.shape](painter, colour, look, self._cells(marks * ~rooms, GAP_SIZE))

    def _route_found(self, ever: MarkLayer) -> Ints:
        """The program's route, once its calls have been at both ends. Returning along it is no dead end."""
        found, step = self._playback.run.findings, self._scene.step
        route = found.route if found and found.route and not found.route_fault else ()
        ends = (
            ever.window(step, range(row, row + 1), range(col, col + 1)) for row, col in route[:1] + route[-1:]
        )
        return np.array(route if all(end.any() for end in ends) else (), np.int32)

    def _write(self, look: Look, marks: Ints, backed: Mask) -> None:
        cells = self._cells(marks)
        words = [self._playback.run.label(mark) for mark in cells.marks.tolist()]
        stamps.texts(self._painter, self._scene.theme, look, cells, words, backed[marks != 0].tolist())


def draw_touch(painter: QPainter, scene: Scene, view: View) -> None:
    assert scene.playback
    step = scene.playback.run.trace.step(scene.step)
    if step.action in _TOUCHES and step.place != NOWHERE:
        row, col = divmod(step.place, scene.maze.grid.shape[1])
        size = view.scale * (1 if view.is_room(row, col) else GAP_SIZE * 1.3)
        figures.touch(painter, scene.theme, view.centre(row, col), size, step.action is not Action.READ)
