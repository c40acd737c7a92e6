"""Where the maze lies in a picture.

Maze units count cells from the top-left corner, so cell (r, c) spans r to r+1 and c to c+1.
Thin walls straddle the whole numbers.
"""

from __future__ import annotations

import math
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from PySide6.QtCore import QPointF, QRectF

from mazegui.core.geometry import Cell
from mazegui.core.maze import Maze

LARGEST_SCALE = 240.0  # pixels to a cell, at which zooming in stops
LARGEST_FIT = 150.0  # pixels to a cell; a tiny maze is not stretched further to fill the picture
THUMBNAIL_MARGIN = 8  # pixels round a small picture of a maze
_EVEN_SCALE = 8  # From this many device pixels, a fitted cell is a whole number of them, so all are equal.
_KEPT_IN_SIGHT = 40  # Panning leaves this many pixels of the maze in the picture.
GAP_SIZE = 0.36  # In a thin maze, a shape on a wall or a post is this share of a room.
_THIN_WALL = 0.13  # A thin wall is this share of a cell thick.


class Axis(NamedTuple):
    """The visible stretch of one level of the lattice, along rows or columns."""

    span: slice
    edges: NDArray[np.intp]  # These are in device pixels, and are one more than the span is long.


@dataclass
class View:
    width: float = 100
    height: float = 100
    ratio: float = 1  # This many device pixels make one pixel.
    rows: int = 1
    cols: int = 1
    thin: bool = False
    scale: float = 1  # pixels to a cell
    x: float = 0  # The maze's top-left corner is at (x, y).
    y: float = 0
    fitted: bool = True  # The maze fills the picture until the user zooms or pans.
    is_on_screen: bool = False  # Otherwise it is a picture for a file or for paper.

    @classmethod
    def of(cls, maze: Maze, width: float, height: float, margin: float = 0, ratio: float = 1) -> View:
        view = cls(width, height, ratio, maze.rows, maze.cols, maze.thin)
        view.fit(margin, margin, margin, math.inf)
        return view

    @property
    def stride(self) -> int:
        return 2 if self.thin else 1

    @property
    def bounds(self) -> QRectF:
        return QRectF(self.x, self.y, self.cols * self.scale, self.rows * self.scale)

    @property
    def shows_all(self) -> bool:
        return QRectF(-1, -1, self.width + 2, self.height + 2).contains(self.bounds)

    def fit(self, left: float, top: float, rest: float, largest: float = LARGEST_FIT) -> None:
        """Centre the maze within margins. `rest` is the margin at the right and at the bottom."""
        width, height = max(self.width - left - rest, 8), max(self.height - top - rest, 8)
        rim = _THIN_WALL if self.thin else 0
        scale = min(width / (self.cols + rim), height / (self.rows + rim), largest) * self.ratio
        self.scale = (math.floor(scale) if scale >= _EVEN_SCALE else scale) / self.ratio
        self.x = round(left + (width - self.cols * self.scale) / 2)
        self.y = round(top + (height - self.rows * self.scale) / 2)
        self.fitted = True

    def zoom(self, factor: float, about: QPointF) -> None:
        smallest = min(self.width / self.cols, self.height / self.rows, LARGEST_SCALE) / 4
        factor = min(max(self.scale * factor, smallest), LARGEST_SCALE) / self.scale
        self.scale *= factor
        self.pan((about.x() - self.x) * (1 - factor), (about.y() - self.y) * (1 - factor))

    def pan(self, right: float, down: float) -> None:
        """Part of the maze always stays in sight."""
        keep = min(_KEPT_IN_SIGHT, self.width / 2, self.height / 2)
        self.x = min(max(self.x + right, keep - self.cols * self.scale), self.width - keep)
        self.y = min(max(self.y + down, keep - self.rows * self.scale), self.height - keep)
        self.fitted = False

    def centre_on(self, row: float, col: float) -> None:
        """Pan so that this place, in maze units, is in the middle."""
        self.pan(self.width / 2 - col * self.scale - self.x, self.height / 2 - row * self.scale - self.y)

    def reveal(self, at: QPointF, margin: float) -> bool:
        """Pan as little as puts a pixel this far inside the picture, and say whether that was needed."""
        right = min(max(at.x(), margin), self.width - margin) - at.x()
        down = min(max(at.y(), margin), self.height - margin) - at.y()
        needed = bool(right or down) and not self.shows_all
        if needed:
            self.pan(right, down)
        return needed

    def units(self, at: QPointF) -> tuple[float, float]:
        return (at.y() - self.y) / self.scale, (at.x() - self.x) / self.scale

    def centre(self, row: float, col: float) -> QPointF:
        """The middle of a lattice point."""
        pitch = self.scale / self.stride
        half = 0 if self.thin else 0.5
        return QPointF(self.x + (col + half) * pitch, self.y + (row + half) * pitch)

    def is_room(self, row: int, col: int) -> bool:
        """Whether a lattice point is a whole cell, and not a thin wall or a post."""
        return not self.thin or row % 2 == col % 2 == 1

    def cell_centre(self, cell: Cell) -> QPointF:
        return QPointF(self.x + (cell[1] + 0.5) * self.scale, self.y + (cell[0] + 0.5) * self.scale)

    def box(self, row: int, col: int, rows: int = 1, cols: int = 1) -> QRectF:
        """What some lattice points cover."""
        top, bottom = self._edges(np.array([row, row + rows]), self.y) / self.ratio
        left, right = self._edges(np.array([col, col + cols]), self.x) / self.ratio
        return QRectF(left, top, right - left, bottom - top)

    @property
    def level(self) -> int:
        """Level k pools 2**k points a side. This is the first whose points fill a device pixel."""
        coarsest = (max(self.rows, self.cols) * self.stride).bit_length() - 1
        return min(max(0, math.ceil(-math.log2(self.scale * self.ratio / self.stride))), coarsest)

    def axes(self) -> tuple[Axis, Axis]:
        return self._axis(self.rows, self.y, self.height), self._axis(self.cols, self.x, self.width)

    def _axis(self, cells: int, origin: float, room: float) -> Axis:
        level = self.level
        points = 2 * cells + 1 if self.thin else cells
        pitch = self.scale / self.stride * 2**level
        count = math.ceil(points / 2**level)
        first = min(max(math.floor(-origin / pitch) - 1, 0), count)
        end = min(max(math.ceil((room - origin) / pitch) + 2, first), count)
        edges = self._edges(np.minimum(np.arange(first, end + 1) << level, points), origin)
        if end > first and edges[-1] == edges[-2]:
            edges[-1] += 1  # The last, part-filled pool must be seen.
        return Axis(slice(first, end), edges.clip(0, math.ceil(room * self.ratio)))

    def _edges(self, points: NDArray[np.intp], origin: float) -> NDArray[np.intp]:
        """Whole device pixels, so that walls are crisp and all thin walls are equally thick."""
        cell = self.scale * self.ratio
        pixels = points // self.stride * cell + origin * self.ratio
        edges: NDArray[np.intp] = np.floor(pixels + 0.5).astype(np.intp)
        if self.thin and cell >= 2:
            thickness = max(1, round(cell * _THIN_WALL))
            edges += (points & 1) * thickness - thickness // 2
        return edges
