"""The flat colours of a scene: one palette index for each visible lattice point.

Only the visible points of one level are touched, so a frame costs the same at any size of maze.
"""

import numpy as np
from numpy.typing import NDArray

from mazegui.core.editing.regions import Piece
from mazegui.core.routes import distance_map
from mazegui.core.run import Run
from mazegui.core.trace.events import Layer
from mazegui.core.trace.playback import Playback
from mazegui.gui.canvas import palette, pooling
from mazegui.gui.canvas.arrays import Bytes, Mask
from mazegui.gui.canvas.looks import Glyph
from mazegui.gui.canvas.scene import Scene
from mazegui.gui.canvas.switches import MazeOverlay
from mazegui.gui.canvas.view import View

Mesh = tuple[NDArray[np.intp], ...]

LINE_SCALE = 6  # pixels to a cell, below which the trail is coloured cells and not a line
DOT_SCALE = 12  # likewise for the dots of the shortest route
SHAPE_SCALE = 14  # likewise for the shapes of a watched program's variables


def tint_of(run: Run) -> int:
    """For the largest variable of a watched program. It matches the built-in that works in the same way."""
    return palette.VISITED if run.findings and run.findings.robot else palette.EXPLORED


def _grown(mask: Mask) -> Mask:
    grown = mask.copy()
    grown[1:] |= mask[:-1]
    grown[:-1] |= mask[1:]
    grown[:, 1:] |= mask[:, :-1]
    grown[:, :-1] |= mask[:, 1:]
    return grown


def overlap(piece: Piece, level: int, rows: slice, cols: slice) -> tuple[Mesh, Mesh]:
    """Where a floating piece is in sight: as indexes into the picture, and into the piece."""
    targets, sources = [], []
    for seen, span in zip((rows, cols), piece.region.lattice(piece.under), strict=True):
        points = np.arange(seen.start, seen.stop) << level
        targets.append(np.flatnonzero((points >= span.start) & (points < span.stop)))
        sources.append(points[targets[-1]] - span.start)
    return np.ix_(*targets), np.ix_(*sources)


class Raster:
    def __init__(self, scene: Scene, view: View, rows: slice, cols: slice) -> None:
        self._scene, self._scale, self._level = scene, view.scale, view.level
        self._window = rows, cols
        pool = 1 << view.level
        self._ranges = [range(span.start * pool, span.stop * pool, pool) for span in self._window]
        piece = scene.draft.piece
        self.picture = pooling.walls(piece.under if piece else scene.maze, self._level, rows, cols)
        if piece:
            self._float(piece)
            return
        self._floor = self.picture < palette.WALL
        self._show_distances()
        if scene.playback:
            self._show_run(scene.playback)
        if self._scale < DOT_SCALE and (found := scene.distances_for(MazeOverlay.ROUTE)):
            route = pooling.greatest(scene.maze, pooling.ROUTES, found.route, self._level)
            self._put(route[rows, cols] > 0, palette.ROUTE)
            if found.cheapest is not None:
                route = pooling.greatest(scene.maze, pooling.CHEAPEST, found.cheapest, self._level)
                # It is dotted, so that colour is not all that tells the two apart.
                dots = np.equal.outer(*(np.arange(span.start, span.stop) % 2 for span in self._window))
                self._put((route[rows, cols] > 0) & dots, palette.CHEAPEST)
        if scene.playback and MazeOverlay.FOG in scene.overlays:
            self._show_fog(scene.playback)
        self._show_draft()

    def _put(self, where: Mask, index: int | Bytes) -> None:
        """As `picture[where] = index`, but with no branch for the processor to guess wrong."""
        self.picture += (np.asarray(index, np.uint8) - self.picture) * where.view(np.uint8)

    def _show_distances(self) -> None:
        scene = self._scene
        if found := scene.distances_for(MazeOverlay.HEAT) or scene.distances_for(MazeOverlay.UNREACHABLE):
            bands = pooling.greatest(scene.maze, pooling.BANDS, found.bands, self._level)[self._window]
            if MazeOverlay.HEAT in scene.overlays:
                self._put((bands > 0) & (bands != distance_map.UNREACHABLE), bands + np.uint8(palette.HEAT))
            if MazeOverlay.UNREACHABLE in scene.overlays:
                self._put(bands == distance_map.UNREACHABLE, palette.UNREACHABLE)

    def _show_run(self, playback: Playback) -> None:
        scene, tiny = self._scene, self._scale < LINE_SCALE
        when = (scene.step, *self._window, self._level)
        if playback.run.trace.totals(scene.step).expanded:
            self._show_search(playback.expanded.by(*when), playback)
        self._show_variables(playback.run)
        lone = scene.lone_steps
        visited = playback.visited_between(lone, *when[1:]) if lone else playback.visited.by(*when)
        if tiny or MazeOverlay.HEAT not in scene.overlays:
            self._put(visited, palette.TRAIL if tiny else palette.VISITED)
        if scene.loop:
            self._put(playback.looped.by(*when), palette.LOOP_TRAIL if tiny else palette.LOOPED)
        if not lone and (paints := playback.run.marks.get(Layer.COLOUR)):
            values = paints.window(scene.step, *self._ranges).astype(np.uint8)
            self._put((values > 0) & self._floor & ~(visited & tiny), values + np.uint8(palette.PAINTS))
        if MazeOverlay.COUNTS in scene.overlays:
            rows, cols = (slice(each.start, each.stop, each.step) for each in self._ranges)
            counts = (
                playback.visit_counts(scene.step)[rows, cols].clip(1, palette.MOST_COUNTED).astype(np.uint8)
            )
            self._put(visited, counts + np.uint8(palette.COUNTS))

    def _show_variables(self, run: Run) -> None:
        """Where cells are too small for shapes, what covers much is pale and what covers little is strong."""
        for look in self._scene.looks:
            if look.tinted or self._scale < SHAPE_SCALE:
                strong = look.shape in (Glyph.FRAME, Glyph.LINE, Glyph.RING)
                index = (palette.FULL_INKS if strong else palette.PALE_INKS) + (
                    palette.INKS.index(look.ink) if look.ink in palette.INKS else 0
                )
                held = run.marks[look.variable.layer].window(self._scene.step, *self._ranges) != 0
                # A frontier of single pixels would be lost among the walls.
                specks = look.shape in (Glyph.FRAME, Glyph.RING) and self._scale < LINE_SCALE / 2
                self._put(
                    _grown(held) if specks else held & self._floor, tint_of(run) if look.tinted else index
                )

    def _show_search(self, explored: Mask, playback: Playback) -> None:
        if self._scene.maze.thin and not self._level:
            explored = _grown(explored) & self._floor  # the gaps between rooms too
        self._put(explored, palette.EXPLORED)
        if frontier := playback.run.marks.get(Layer.FRONTIER):
            count = playback.search.marks_shown(Layer.FRONTIER, self._scene.step)
            self._put(frontier.window_of(count, *self._ranges) > 0, palette.FRONTIER)

    def _show_fog(self, playback: Playback) -> None:
        sensed = playback.sensed.by(self._scene.step, *self._window, self._level)
        if self._scene.maze.thin and not self._level:
            posts = tuple(slice(span.start % 2, None, 2) for span in self._window)
            sensed[posts] = _grown(sensed)[posts]
        self._put(~sensed, palette.FOG)

    def _show_draft(self) -> None:
        if (points := self._scene.draft.points) and not self._scene.draft.cost:
            (rows, cols), (height, width) = self._window, self.picture.shape
            down, right = (points[0] >> self._level) - rows.start, (points[1] >> self._level) - cols.start
            seen = (down >= 0) & (down < height) & (right >= 0) & (right < width)
            self.picture[down[seen], right[seen]] = palette.WALL if self._scene.draft.wall else palette.FLOOR

    def _float(self, piece: Piece) -> None:
        targets, sources = overlap(piece, self._level, *self._window)
        self.picture[targets] = piece.part.grid[sources] * np.uint8(palette.WALL)
