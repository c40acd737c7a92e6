"""Draws a walk as a line. A walk that retraces itself keeps to the left, so going back shows."""

import numpy as np
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter

from mazegui.core.trace.playback import Playback
from mazegui.gui.canvas.arrays import Floats
from mazegui.gui.canvas.figures import pen
from mazegui.gui.canvas.scene import Scene
from mazegui.gui.canvas.view import View

_RECENT_STEPS = 3000  # older ones are shown by the tint of visited cells alone
_SMOOTH_CORNERS = 150  # Qt strokes a long, smooth line slowly
_LANE = 0.13  # of a cell


def _retraces(playback: Playback) -> bool:
    trace = playback.run.trace
    places = trace.places[np.insert(trace.moving_steps(1, _RECENT_STEPS), 0, 0)]
    return len(set(places.tolist())) < len(places) or trace.moves_until(len(trace)) >= len(places)


def _corners(line: Floats, lane: float) -> Floats:
    """The bends of a line of (x, y), moved `lane` to its left."""
    ways = np.diff(line, axis=0)
    lengths = np.hypot(*ways.T)
    points: Floats = line[np.insert(lengths > 0, 0, True)]
    ways = ways[lengths > 0] / lengths[lengths > 0, None]
    if not len(ways):
        return points
    before, after = np.vstack([ways[:1], ways]), np.vstack([ways, ways[-1:]])
    alike = (before * after).sum(axis=1)
    bends = alike < 0.99
    bends[[0, -1]] = True
    points, before, after, alike = points[bends], before[bends], after[bends], alike[bends, None]
    left_before, left_after = before[:, ::-1] * (lane, -lane), after[:, ::-1] * (lane, -lane)
    about, mitre = alike < -0.5, (left_before + left_after) / np.maximum(1 + alike, 0.5)
    pairs = np.stack([np.where(about, left_before, mitre), np.where(about, left_after, mitre)], axis=1)
    corners: Floats = (points[:, None] + pairs)[np.hstack([np.ones_like(about), about])]
    return corners


def draw_line(
    painter: QPainter, view: View, lattice: Floats, colour: str, width: float, *, lanes: bool = False
) -> None:
    origin = view.centre(0, 0)
    pixels = lattice[:, ::-1] * (view.scale / view.stride) + (origin.x(), origin.y())
    corners = _corners(pixels, lanes * _LANE * view.scale)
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


def draw_trail(painter: QPainter, scene: Scene, view: View) -> None:
    assert scene.playback
    playback, step, pose = scene.playback, scene.step, scene.playback.pose(scene.cursor)
    lanes, width = _retraces(playback), max(1.5, view.scale * 0.075)
    first, last = scene.lone_steps or (0, step)
    lines = [line.astype(float) for line in playback.trail(max(first, last - _RECENT_STEPS), last)]
    if last == step:
        lines[-1] = np.vstack([lines[-1], (pose.row, pose.col)])
    for line in lines:
        draw_line(painter, view, line, scene.theme.accent, width, lanes=lanes)
    if scene.loop:
        for line in playback.trail(max(scene.loop[0], step - _RECENT_STEPS), step):
            draw_line(painter, view, line.astype(float), scene.theme.loop, width, lanes=lanes)
