"""Paints a scene, from the floor up to the robot."""

from functools import cache

import numpy as np
from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QColor, QImage, QPainter, QPainterPath

from mazegui.core.geometry import Cell
from mazegui.core.storage.goals import Goals
from mazegui.core.trace.events import Action
from mazegui.core.trace.playback import Playback
from mazegui.gui.canvas import (
    cause_marks,
    character,
    figures,
    palette,
    pointing,
    raster,
    step_marks,
    terrain,
    verdicts,
)
from mazegui.gui.canvas.annotations import Annotations
from mazegui.gui.canvas.arrays import Bytes
from mazegui.gui.canvas.best_route import draw_best_route
from mazegui.gui.canvas.character import Mood
from mazegui.gui.canvas.flags import draw_flags
from mazegui.gui.canvas.layer_painter import LayerPainter
from mazegui.gui.canvas.layers.looks import Depth
from mazegui.gui.canvas.scene import Scene
from mazegui.gui.canvas.trail import draw_trail
from mazegui.gui.canvas.view import Axis, View
from mazegui.gui.common.theme import Theme

_GRID_SCALE = 10  # pixels to a cell, from which the floor is ruled
_SENSOR_SCALE = 14  # pixels to a cell, from which the readings of sensors are drawn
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


def _held_goal(scene: Scene, playback: Playback) -> Cell | None:
    """The goal that the robot stands on."""
    maze = scene.maze
    pose = playback.pose(scene.cursor)
    cell = round((pose.row - maze.thin) / maze.stride), round((pose.col - maze.thin) / maze.stride)
    return cell if cell in maze.goals else None


def _draw_markers(
    painter: QPainter, scene: Scene, view: View, vector: bool, held: Cell | None = None
) -> None:
    """Draw the start, and each goal but the one that the robot holds."""
    maze = scene.maze
    draft = scene.draft
    start = draft.start or maze.start
    if start and scene.has_character:
        figures.start_pad(painter, scene.theme, view.cell_centre(start), view.scale)
    elif start:
        figures.start(painter, scene.theme, view.cell_centre(start), view.scale, 90 * maze.heading)
    goals = Goals.of(maze.goals if draft.goals is None else draft.goals)
    draw_flags(painter, scene.theme, view, goals, held, vector)


def _draw_readings(painter: QPainter, scene: Scene, view: View) -> None:
    if view.scale >= _SENSOR_SCALE:
        for pose, seen in scene.readings:
            at = view.centre(pose.row, pose.col)
            figures.reading(painter, scene.theme, at, view.scale, pose.degrees, seen)


def _draw_robot(painter: QPainter, scene: Scene, playback: Playback, view: View) -> None:
    theme = scene.theme
    if not scene.has_character:
        _draw_readings(painter, scene, view)
    step = playback.run.trace.step(scene.step)
    if step.action is Action.EXPAND:
        figures.lens(painter, theme, view.cell_centre(scene.maze.cell_at(step.place)), view.scale)
    pose = playback.pose(scene.cursor)
    _draw_body(painter, scene, view, view.centre(pose.row, pose.col), pose.degrees, _mood(scene, playback))
    if scene.has_character:  # It fills its cell, and would hide them.
        _draw_readings(painter, scene, view)


def _mood(scene: Scene, playback: Playback) -> Mood:
    run = playback.run
    if run.trace.step(scene.step).action is Action.CRASH:
        return Mood.HURT
    if not run.ending or scene.step < run.steps:
        return Mood.EAGER
    if _held_goal(scene, playback):
        return Mood.HAPPY
    return Mood.EAGER if scene.is_steered else Mood.PUZZLED


def _draw_body(painter: QPainter, scene: Scene, view: View, at: QPointF, degrees: float, mood: Mood) -> None:
    theme = scene.theme
    if scene.has_character:
        character.draw(painter, theme, at - QPointF(0, scene.hop * view.scale), view.scale, degrees, mood)
    else:
        colour = theme.danger if mood is Mood.HURT else theme.accent
        figures.robot(painter, theme, at, view.scale, degrees, colour)


def _draw_figures(painter: QPainter, scene: Scene, view: View, vector: bool) -> None:
    """Draw the markers, and the robot if there is one."""
    playback = scene.playback
    theme = scene.theme
    if playback and playback.has_robot(scene.step) and not scene.draft.piece:
        held = _held_goal(scene, playback)
        _draw_markers(painter, scene, view, vector, held)
        _draw_robot(painter, scene, playback, view)
        if held:
            at = view.cell_centre(held)
            if scene.has_character:  # The flag must not hide its face.
                at += QPointF(view.scale, -view.scale) * 0.14
            figures.held_goal(painter, theme, at, view.scale)
        return
    _draw_markers(painter, scene, view, vector)
    if scene.robot_waits and not playback and scene.maze.start:
        at = view.cell_centre(scene.maze.start)
        _draw_body(painter, scene, view, at, 90 * scene.maze.heading, Mood.EAGER)


def _draw_run(painter: QPainter, scene: Scene, playback: Playback, view: View, vector: bool) -> None:
    """Draw all that stands on the floor during a run, from the bottom up."""
    layers = LayerPainter(painter, scene, playback, view)
    annotations = Annotations(painter, scene, view)
    step_marks.draw_glow(painter, scene, playback, view)
    layers.draw(Depth.UNDER_TRAIL)
    verdicts.draw_answer(painter, scene, view)
    cause_marks.draw_frames(painter, scene, view)
    if playback.has_robot(scene.step):
        draw_trail(painter, scene, view)
    annotations.draw()
    draw_best_route(painter, scene, view)
    layers.draw(Depth.OVER_TRAIL)
    if playback.run.expanded:
        pointing.draw_route(painter, scene, view)
    layers.draw(Depth.UNDER_RANKS)
    layers.draw(Depth.UNDER_FIGURES)
    _draw_figures(painter, scene, view, vector)
    annotations.write()
    layers.draw(Depth.OVER_FIGURES)
    if playback.run.findings:
        step_marks.draw_touch(painter, scene, playback, view)
        verdicts.draw_faults(painter, scene, view)
    cause_marks.draw_signs(painter, scene, view)


def paint(painter: QPainter, scene: Scene, view: View, *, vector: bool = False) -> None:
    """With `vector`, shapes are preferred to pixels, as SVG and PDF need."""
    scene = scene.as_it_stands()
    painter.fillRect(QRectF(0, 0, view.width, view.height), QColor(scene.theme.ground))
    _draw_points(painter, scene, view, vector)
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    if scene.draft.piece:  # While a piece is being moved, the run and the overlays do not fit the maze.
        _draw_figures(painter, scene, view, vector)
    elif scene.playback:
        _draw_run(painter, scene, scene.playback, view, vector)
    else:
        annotations = Annotations(painter, scene, view)
        annotations.draw()
        _draw_figures(painter, scene, view, vector)
        annotations.write()
