"""Draws a walk as a line. A walk that retraces itself keeps to the left, so going back shows.

A search's route is a broad band, so that its width tells it from the arrows, and not only its colour.
"""

import numpy as np
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter

from mazegui.core.trace.playback import Playback
from mazegui.gui.canvas.arrays import Floats
from mazegui.gui.canvas.figures import pen
from mazegui.gui.canvas.layers.looks import Glyph
from mazegui.gui.canvas.raster import LINE_SCALE, TEXT_SCALE
from mazegui.gui.canvas.scene import LONGEST_ROUTE, Scene
from mazegui.gui.canvas.view import View
from mazegui.gui.common.theme import Theme

_RECENT_STEPS = 3000  # Older steps are shown only by the tint of visited cells, so that a frame stays quick.
_SMOOTH_CORNERS = 150  # Qt strokes a smooth line with more corners slowly.
_LANE = 0.13  # of a cell
_ROUTE_STEPS = 3 * LONGEST_ROUTE  # A move comes after at most two turns.
_SHORT_ROUTE = 1500  # moves; zoomed far out, all of a route is in sight, and a longer band would be slow
_BAND = 0.36  # of a cell
_NUMBERED_BAND = 0.7  # This has room for the numbers of the search.
_NARROWEST_BAND = 3.5  # pixels

# These are cosines of the angle by which a line bends.
_STRAIGHT = 0.99
_TURNED_BACK = -0.5


def _retraces(playback: Playback) -> bool:
    """Whether the walk comes to a cell twice. One that is too long to check is taken to."""
    trace = playback.run.trace
    places = trace.places[np.insert(trace.moving_steps(1, _RECENT_STEPS), 0, 0)]
    return len(set(places.tolist())) < len(places) or trace.moves_until(len(trace)) >= len(places)


def _corners(line: Floats, lane: float) -> Floats:
    """The bends of a line of (x, y), moved `lane` to its left."""
    ways = np.diff(line, axis=0)
    lengths = np.hypot(*ways.T)
    moves = lengths > 0
    points: Floats = line[np.insert(moves, 0, True)]
    ways = ways[moves] / lengths[moves, None]
    if not len(ways):
        return points

    # Keep only the two ends, and the points at which the direction changes.
    way_in = np.vstack([ways[:1], ways])
    way_out = np.vstack([ways, ways[-1:]])
    cosines = (way_in * way_out).sum(axis=1)
    bends = cosines < _STRAIGHT
    bends[[0, -1]] = True
    cosines = cosines[bends, None]
    left_in = way_in[bends, ::-1] * (lane, -lane)
    left_out = way_out[bends, ::-1] * (lane, -lane)

    # A bend becomes one mitred corner. Turning back takes two corners, one in each lane.
    turns_back = cosines < _TURNED_BACK
    mitre = (left_in + left_out) / np.maximum(1 + cosines, 0.5)
    shifts = np.stack([np.where(turns_back, left_in, mitre), np.where(turns_back, left_out, mitre)], axis=1)
    used = np.hstack([np.ones_like(turns_back), turns_back])
    corners: Floats = (points[bends, None] + shifts)[used]
    return corners


def draw_line(
    painter: QPainter, view: View, lattice: Floats, colour: str, width: float, *, lanes: bool = False
) -> None:
    """Draw a line through lattice points. A long one is drawn as rectangles, which is quicker."""
    origin = view.centre(0, 0)
    pixels = lattice[:, ::-1] * (view.scale / view.stride) + (origin.x(), origin.y())
    corners = _corners(pixels, _LANE * view.scale if lanes else 0)
    low, high = np.minimum(corners[:-1], corners[1:]), np.maximum(corners[:-1], corners[1:])
    slanted = ((high - low).min(axis=1) > 0.01).any()
    if slanted or len(corners) <= _SMOOTH_CORNERS:
        painter.setPen(pen(colour, width))
        painter.drawPolyline([QPointF(x, y) for x, y in corners.tolist()])
        return
    seen = (high >= 0).all(axis=1) & (low <= (view.width, view.height)).all(axis=1)
    boxes = np.hstack([low - width / 2, high - low + round(width)])[seen]
    painter.save()
    painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(QColor(colour))
    painter.drawRects([QRectF(*box) for box in boxes.tolist()])
    painter.restore()


def band(theme: Theme, size: float, *, numbered: bool = False) -> list[tuple[str, float]]:
    """The colour and width of each stroke of a search's route. A rim of floor parts it from the arrows."""
    width = max(_NARROWEST_BAND, size * (_NUMBERED_BAND if numbered else _BAND))
    return [(theme.floor, width + max(2, size * 0.1)), (theme.accent, width)]


def _lines_walked(scene: Scene, playback: Playback, most_steps: int) -> list[Floats]:
    first, last = scene.lone_steps or (0, scene.step)
    lines = [line.astype(float) for line in playback.trail(max(first, last - most_steps), last)]
    if last == scene.step:
        pose = playback.pose(scene.cursor)
        lines[-1] = np.vstack([lines[-1], (pose.row, pose.col)])
    return lines


def _draw_route(painter: QPainter, scene: Scene, playback: Playback, view: View) -> None:
    if view.scale < LINE_SCALE and playback.run.moves > _SHORT_ROUTE:
        return
    numbered = view.scale >= TEXT_SCALE and any(layer.look.glyph is Glyph.SUM for layer in scene.layers)
    for line in _lines_walked(scene, playback, _ROUTE_STEPS):
        for colour, width in band(scene.theme, view.scale, numbered=numbered):
            draw_line(painter, view, line, colour, width)


def _draw_walk(painter: QPainter, scene: Scene, playback: Playback, view: View) -> None:
    lanes = _retraces(playback)
    width = max(2, view.scale * 0.15) if scene.is_compared else max(1.5, view.scale * 0.075)
    for line in _lines_walked(scene, playback, _RECENT_STEPS):
        draw_line(painter, view, line, scene.theme.accent, width, lanes=lanes)
    if scene.loop:
        for points in playback.trail(max(scene.loop[0], scene.step - _RECENT_STEPS), scene.step):
            draw_line(painter, view, points.astype(float), scene.theme.loop, width, lanes=lanes)


def draw_trail(painter: QPainter, scene: Scene, view: View) -> None:
    """Where no line is drawn, the raster colours the visited cells in its place."""
    assert scene.playback
    if scene.follows_route:
        _draw_route(painter, scene, scene.playback, view)
    elif view.scale >= LINE_SCALE:
        _draw_walk(painter, scene, scene.playback, view)
