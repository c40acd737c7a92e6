"""Paints a scene, from the floor up to the robot."""

from functools import cache

import numpy as np
from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QColor, QImage, QPainter, QPainterPath

from mazegui.core.geometry import Cell
from mazegui.core.storage.goals import Goals
from mazegui.core.trace.events import Action
from mazegui.gui.canvas import figures, layers, palette, pointing, raster, terrain, verdicts
from mazegui.gui.canvas.annotations import Annotations
from mazegui.gui.canvas.arrays import Bytes
from mazegui.gui.canvas.flags import draw_flags
from mazegui.gui.canvas.scene import Scene
from mazegui.gui.canvas.search import SearchLayers
from mazegui.gui.canvas.trail import draw_trail
from mazegui.gui.canvas.view import Axis, View
from mazegui.gui.common.theme import Theme

_GRID_SCALE = 10  # pixels to a cell, from which the floor is ruled
_SENSOR_SCALE = 14
_MOST_SHAPES = 300_000  # points; a larger maze goes into SVG and PDF as pixels


@cache
def _colour_table(theme: Theme) -> list[int]:
    return [QColor(colour).rgb() for colour in palette.colours(theme)]


def _rule(picture: Bytes, axis: Axis, view: View) -> tuple[Bytes, np.ndarray]:
    """Split the rows of a picture so that a hairline parts the floor of one cell from the next."""
    sizes = np.diff(axis.edges)
    begins_a_cell = np.arange(axis.span.start, axis.span.stop) % view.stride == 0
    lined = begins_a_cell & (axis.edges[:-1] > 0) & (sizes > 0)
    before = sizes // 2 * lined * view.thin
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
        ys, xs = np.cumsum([down.edges[0], *heights]).tolist(), np.cumsum([across.edges[0], *widths]).tolist()
        _draw_shapes(painter, scene.theme, picture, ys, xs)
        return
    pixels = picture.take(np.arange(len(widths)).repeat(widths), axis=1).repeat(heights, axis=0)
    height, width = pixels.shape
    image = QImage(pixels.data, width, height, width, QImage.Format.Format_Indexed8)
    image.setColorTable(_colour_table(scene.theme))
    if not vector:  # converting and copying takes a third of the time of drawing indexed pixels
        image = image.convertToFormat(QImage.Format.Format_RGB32)
    image.setDevicePixelRatio(view.ratio)
    painter.drawImage(QPointF(across.edges[0] / view.ratio, down.edges[0] / view.ratio), image)


def _held_goal(scene: Scene) -> Cell | None:
    """The goal that the robot stands on."""
    assert scene.playback
    pose, maze = scene.playback.pose(scene.cursor), scene.maze
    cell = round((pose.row - maze.thin) / maze.stride), round((pose.col - maze.thin) / maze.stride)
    return cell if cell in maze.goals else None


def _draw_markers(painter: QPainter, scene: Scene, view: View, held: Cell | None, vector: bool) -> None:
    maze, draft = scene.maze, scene.draft
    if start := draft.start or maze.start:
        figures.start(painter, scene.theme, view.cell_centre(start), view.scale, 90 * maze.heading)
    goals = Goals.of(maze.goals if draft.goals is None else draft.goals)
    draw_flags(painter, scene.theme, view, goals, held, vector)


def _draw_robot(painter: QPainter, scene: Scene, view: View) -> None:
    assert scene.playback
    playback, theme = scene.playback, scene.theme
    if view.scale >= _SENSOR_SCALE:
        for pose, seen in scene.readings:
            figures.reading(painter, theme, view.centre(pose.row, pose.col), view.scale, pose.degrees, seen)
    pose, step = playback.pose(scene.cursor), playback.run.trace.step(scene.step)
    if step.action is Action.EXPAND:
        figures.lens(painter, theme, view.cell_centre(scene.maze.cell_at(step.place)), view.scale)
    colour = theme.danger if step.action is Action.CRASH else theme.accent
    figures.robot(painter, theme, view.centre(pose.row, pose.col), view.scale, pose.degrees, colour)


def paint(painter: QPainter, scene: Scene, view: View, *, vector: bool = False) -> None:
    painter.fillRect(QRectF(0, 0, view.width, view.height), QColor(scene.theme.ground))
    _draw_points(painter, scene, view, vector)
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    running = scene.playback and scene.playback.has_robot(scene.step) and not scene.draft.piece
    watched = scene.playback and scene.playback.run.findings and not scene.draft.piece
    searching = running and scene.playback and scene.playback.run.expanded
    if watched:
        verdicts.draw_answer(painter, scene, view)
    if searching:
        SearchLayers(painter, scene, view).draw()
    if running and view.scale >= raster.LINE_SCALE:
        draw_trail(painter, scene, view)
    if not scene.draft.piece:
        Annotations(painter, scene, view).draw()
    if watched:
        layers.Layers(painter, scene, view).draw()
    if searching:
        pointing.draw_route(painter, scene, view)
        SearchLayers(painter, scene, view).draw(texts=True)
    held = _held_goal(scene) if running else None
    _draw_markers(painter, scene, view, held, vector)
    if running:
        _draw_robot(painter, scene, view)
    elif scene.robot_waits and not scene.playback and (start := scene.maze.start):
        at, degrees = view.cell_centre(start), 90 * scene.maze.heading
        figures.robot(painter, scene.theme, at, view.scale, degrees, scene.theme.accent)
    if held:
        figures.held_goal(painter, scene.theme, view.cell_centre(held), view.scale)
    if not scene.draft.piece:
        Annotations(painter, scene, view).write()
    if watched:
        layers.Layers(painter, scene, view).draw(texts=True)
        layers.draw_touch(painter, scene, view)
        verdicts.draw_faults(painter, scene, view)
