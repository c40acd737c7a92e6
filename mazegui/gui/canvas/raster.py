"""The flat colours of a scene: one palette index for each visible lattice point.

Only the visible points of one level are touched, so a frame costs the same at any size of maze.
"""

from __future__ import annotations

from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

from mazegui.core.editing.edits import Points
from mazegui.core.editing.regions import Piece
from mazegui.core.routes import distance_map
from mazegui.core.trace.events import Layer
from mazegui.gui.canvas import palette, pooling
from mazegui.gui.canvas.arrays import Bytes, LatticeWindow, Mask
from mazegui.gui.canvas.scene import Scene
from mazegui.gui.canvas.switches import MazeOverlay
from mazegui.gui.canvas.view import View

if TYPE_CHECKING:
    from mazegui.core.trace.playback import Playback
    from mazegui.gui.canvas.layers.layer import CanvasLayer

Mesh = tuple[NDArray[np.intp], ...]

# Each of these is the number of pixels to a cell below which coloured cells stand in for something finer.
LINE_SCALE = 6  # the line of the trail
DOT_SCALE = 12  # the dots of the shortest route
GLYPH_SCALE = 14  # the glyphs of a layer
TEXT_SCALE = 20  # the numbers of a layer

_SPECK_SCALE = 3  # Below this many pixels to a cell, a lone cell would be lost among the walls.


def _grown(mask: Mask) -> Mask:
    """The points of a mask, and their four neighbours."""
    grown = mask.copy()
    grown[1:] |= mask[:-1]
    grown[:-1] |= mask[1:]
    grown[:, 1:] |= mask[:, :-1]
    grown[:, :-1] |= mask[:, 1:]
    return grown


def overlap(piece: Piece, level: int, rows: slice, cols: slice) -> tuple[Mesh, Mesh]:
    """Where a floating piece is in sight: as indexes into the picture, and into the piece."""
    targets = []
    sources = []
    for seen, span in zip((rows, cols), piece.region.lattice(piece.under), strict=True):
        points = np.arange(seen.start, seen.stop) << level
        on_piece = np.flatnonzero((points >= span.start) & (points < span.stop))
        targets.append(on_piece)
        sources.append(points[on_piece] - span.start)
    return np.ix_(*targets), np.ix_(*sources)


def points_in_sight(points: Points, level: int, rows: slice, cols: slice) -> Points:
    """Those of some lattice points that are in sight, as indexes into the picture."""
    down = (points[0] >> level) - rows.start
    right = (points[1] >> level) - cols.start
    seen = (down >= 0) & (down < rows.stop - rows.start) & (right >= 0) & (right < cols.stop - cols.start)
    return down[seen], right[seen]


class Raster:
    """Its `picture` begins as the walls and the floor, and each part of the scene is put over that."""

    def __init__(self, scene: Scene, view: View, rows: slice, cols: slice) -> None:
        self._scene = scene
        self._scale = view.scale
        self._level = view.level
        self._spans = rows, cols
        self._window = LatticeWindow(rows, cols, self._level)
        piece = scene.draft.piece
        self.picture = pooling.walls(piece.under if piece else scene.maze, self._level, rows, cols)
        if piece:
            self._show_piece(piece)
            return
        self._floor = self.picture < palette.WALL
        self._show_distances()
        if scene.playback:
            for layer in scene.layers:
                self._show_layer(scene.playback, layer)
        if scene.playback and not scene.is_building:
            self._show_walk(scene.playback)
        if self._scale < DOT_SCALE:
            self._show_routes()
        if scene.playback and MazeOverlay.FOG in scene.overlays:
            self._show_fog(scene.playback)
        self._show_draft()

    def _put(self, where: Mask, index: int | Bytes) -> None:
        """This does `picture[where] = index`, by arithmetic, which is quicker on a mask like a maze."""
        self.picture += (np.asarray(index, np.uint8) - self.picture) * where.view(np.uint8)

    def _pooled(self, cache: pooling.Levels, table: Bytes) -> Bytes:
        return pooling.greatest(self._scene.maze, cache, table, self._level)[self._spans]

    @property
    def _shows_gaps(self) -> bool:
        """Whether the gaps between the rooms of a thin maze are points of the picture."""
        return self._scene.maze.thin and self._level == 0

    def _show_distances(self) -> None:
        scene = self._scene
        found = scene.distances_for(MazeOverlay.HEAT) or scene.distances_for(MazeOverlay.UNREACHABLE)
        if not found:
            return
        bands = self._pooled(pooling.BANDS, found.bands)
        if MazeOverlay.HEAT in scene.overlays:
            self._put((bands > 0) & (bands != distance_map.UNREACHABLE), bands + np.uint8(palette.HEAT))
        if MazeOverlay.UNREACHABLE in scene.overlays:
            self._put(bands == distance_map.UNREACHABLE, palette.UNREACHABLE)

    def _show_layer(self, playback: Playback, layer: CanvasLayer) -> None:
        from mazegui.gui.canvas.layers.looks import Glyph
        from mazegui.gui.canvas.layers.marks import ExpandedCells

        look = layer.look
        tint = look.tint
        if tint is None and self._scale < GLYPH_SCALE:
            tint = look.far_tint
        if tint is None:
            return
        held = layer.marks.held(playback, self._scene.step, self._window)
        if isinstance(layer.marks, ExpandedCells) and self._shows_gaps:
            held = _grown(held) & self._floor
        elif look.glyph in (Glyph.FRAME, Glyph.LENS) and self._scale < _SPECK_SCALE:
            held = _grown(held)
        elif not (self._scene.is_building or (look.covers_walls and self._level)):
            held = held & self._floor
        self._put(held, tint)

    def _show_walk(self, playback: Playback) -> None:
        """Show where the robot has been, its loop, what it has painted, and how often it came."""
        scene = self._scene
        is_trail = self._scale < LINE_SCALE  # The visited cells stand in for the line of the trail.
        lone_steps = scene.lone_steps
        if lone_steps:
            visited = playback.visited_between(lone_steps, *self._window)
        else:
            visited = playback.visited.by(scene.step, *self._window)
        if is_trail:
            self._put(visited, palette.TRAIL)
        elif MazeOverlay.HEAT not in scene.overlays:
            self._put(visited, palette.VISITED)
        if scene.loop:
            looped = playback.looped.by(scene.step, *self._window)
            self._put(looped, palette.LOOP_TRAIL if is_trail else palette.LOOPED)
        if not lone_steps and Layer.COLOUR in playback.run.marks:
            self._show_paints(playback, self._floor & ~visited if is_trail else self._floor)
        if MazeOverlay.COUNTS in scene.overlays:
            rows, cols = (slice(each.start, each.stop, each.step) for each in self._window.ranges)
            counts = playback.visit_counts(scene.step)[rows, cols].clip(1, palette.MOST_COUNTED)
            self._put(visited, counts.astype(np.uint8) + np.uint8(palette.COUNTS))

    def _show_paints(self, playback: Playback, where: Mask) -> None:
        from mazegui.gui.canvas.layers.marks import RecordedMarks

        paints = RecordedMarks(Layer.COLOUR).values(playback, self._scene.step, self._window).astype(np.uint8)
        self._put((paints > 0) & where, paints + np.uint8(palette.PAINTS))

    def _show_routes(self) -> None:
        found = self._scene.distances_for(MazeOverlay.ROUTE)
        if not found:
            return
        self._put(self._pooled(pooling.ROUTES, found.route) > 0, palette.ROUTE)
        if found.cheapest is not None:
            cheapest = self._pooled(pooling.CHEAPEST, found.cheapest) > 0
            # It is dotted, so that colour is not all that tells the two apart.
            dots = np.equal.outer(*(np.arange(span.start, span.stop) % 2 for span in self._spans))
            self._put(cheapest & dots, palette.CHEAPEST)

    def _show_fog(self, playback: Playback) -> None:
        sensed = playback.sensed.by(self._scene.step, *self._window)
        if self._shows_gaps:  # A post is seen with any wall or gap that it touches.
            posts = tuple(slice(span.start % 2, None, 2) for span in self._spans)
            sensed[posts] = _grown(sensed)[posts]
        self._put(~sensed, palette.FOG)

    def _show_draft(self) -> None:
        draft = self._scene.draft
        if draft.points and not draft.cost:
            points = points_in_sight(draft.points, self._level, *self._spans)
            self.picture[points] = palette.WALL if draft.wall else palette.FLOOR

    def _show_piece(self, piece: Piece) -> None:
        targets, sources = overlap(piece, self._level, *self._spans)
        self.picture[targets] = np.where(
            piece.part.grid[sources], np.uint8(palette.WALL), np.uint8(palette.FLOOR)
        )
