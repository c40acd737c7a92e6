"""The flat colours of a scene: one palette index for each visible lattice point.

Only the visible points of one level are touched, so a frame costs the same at any size of maze.
"""

from __future__ import annotations

from functools import cache

import numpy as np
from numpy.typing import NDArray

from mazegui.core.colours import COLOURS
from mazegui.core.maze import Maze
from mazegui.core.steps import Layer
from mazegui.gui.canvas.scene import Scene
from mazegui.gui.canvas.view import View
from mazegui.gui.kit.theme import Theme, mix

Indexes = NDArray[np.uint8]

# Indexes 0 to WALL are floor with more and more wall pooled into it.
FLOOR, WALL = 0, 8
VISITED, TRAIL, LOOPED, LOOP_TRAIL = range(WALL + 1, WALL + 5)
PAINTS = 32  # then one for each of COLOURS
LINE_SCALE = 6  # pixels to a cell, below which the trail is coloured cells and not a line


@cache
def palette(theme: Theme) -> list[str]:
    floor = theme.floor
    colours = [floor] * 256
    colours[1 : WALL + 1] = [mix(floor, theme.wall, 0.3 + 0.7 * share / WALL) for share in range(1, WALL + 1)]
    colours[VISITED], colours[TRAIL] = mix(floor, theme.accent, 0.15), theme.accent
    colours[LOOPED], colours[LOOP_TRAIL] = mix(floor, theme.loop, 0.2), theme.loop
    for value, rgb in enumerate(COLOURS.values(), 1):
        colours[PAINTS + value] = mix(floor, f"#{rgb:06x}", 0.45)
    return colours


def _pooled(maze: Maze, level: int) -> Indexes:
    """Means, rounded up, so that a lone wall never vanishes."""
    levels: list[Indexes] = maze.memo.setdefault("pooled walls", [maze.grid.view(np.uint8)])
    while len(levels) <= level:
        finer = levels[-1]
        pairs = finer[::2].copy()
        pairs[: len(finer) // 2] += finer[1::2]
        pairs[len(finer) // 2 :] *= 2
        sums, whole = pairs[:, ::2].copy(), finer.shape[1] // 2
        sums[:, :whole] += pairs[:, 1::2]
        sums[:, whole:] *= 2
        means = sums * (WALL // 4) if len(levels) == 1 else (sums + 3) >> 2
        levels.append(np.asarray(means, np.uint8))
    return levels[level]


def put(picture: Indexes, where: NDArray[np.bool_], index: int | Indexes) -> None:
    """As `picture[where] = index`, but with no branch, which on a maze is ten times as fast."""
    picture += (np.asarray(index, np.uint8) - picture) * where.view(np.uint8)


def colour_points(scene: Scene, view: View, rows: slice, cols: slice) -> Indexes:
    level = view.level
    picture = _pooled(scene.maze, level)[rows, cols] * np.uint8(1 if level else WALL)
    if scene.playback:
        _colour_run(picture, scene, view, rows, cols)
    if scene.draft.points:
        down, right = (
            (scene.draft.points[0] >> level) - rows.start,
            (scene.draft.points[1] >> level) - cols.start,
        )
        seen = (down >= 0) & (down < picture.shape[0]) & (right >= 0) & (right < picture.shape[1])
        picture[down[seen], right[seen]] = WALL if scene.draft.wall else FLOOR
    return picture


def lattice_range(span: slice, level: int) -> range:
    return range(span.start << level, span.stop << level, 1 << level)


def _colour_run(picture: Indexes, scene: Scene, view: View, rows: slice, cols: slice) -> None:
    assert scene.playback
    playback, step, level, tiny = scene.playback, scene.step, view.level, view.scale < LINE_SCALE
    put(picture, playback.visited.by(step, rows, cols, level), TRAIL if tiny else VISITED)
    if scene.loop:
        put(picture, playback.looped.by(step, rows, cols, level), LOOP_TRAIL if tiny else LOOPED)
    if (paints := playback.run.marks.get(Layer.COLOUR)) and not level:
        values = paints.window(step, lattice_range(rows, level), lattice_range(cols, level)).astype(np.uint8)
        put(picture, (values > 0) & (picture != TRAIL), values + np.uint8(PAINTS))
