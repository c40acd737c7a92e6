"""A picture that is cut into cells, and measures of its pixels."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from mazegui.core.maze import Grid
from mazegui.formats.picture.pixels import Levels

Places = NDArray[np.intp]
Numbers = NDArray[np.float64]

# The share that a wall takes of a wall and a corridor together. Blocks take half, give or take smoothing.
_THIN_WALL = 0.42
_SLIT_WALL = 0.7


@dataclass(frozen=True)
class Bands:
    """How one axis of a picture is cut into rows, or into columns. `cuts` has the pixel at each edge."""

    cuts: Places
    period: float  # the pixels from a band to the next of its kind
    wall: float  # the width of a wall where walls and corridors take turns, else 0
    dense: bool  # nearly every cut shows in the picture, so the period is no accident

    @property
    def pitch(self) -> float:
        """The mean width of a band."""
        return self.period / 2 if self.wall else self.period

    @property
    def thin(self) -> bool:
        return bool(0 < self.wall < _THIN_WALL * self.period)

    @property
    def slit(self) -> bool:
        """The light bands are mere lines."""
        return bool(self.wall > _SLIT_WALL * self.period)

    @property
    def middles(self) -> Places:
        """Where the middle half of each band starts and stops."""
        trim = (np.diff(self.cuts) + 1) // 4
        return np.stack([self.cuts[:-1] + trim, self.cuts[1:] - trim], 1)


@dataclass(frozen=True)
class CellGrid:
    grid: Grid
    down: Bands
    across: Bands
    shaded: bool  # some floor is a little grey
    grey: Grid | None = None  # on an even grid, the cells that could be wall or floor

    @property
    def area(self) -> tuple[slice, slice]:
        rows, cols = (slice(int(bands.cuts[0]), int(bands.cuts[-1])) for bands in (self.down, self.across))
        return rows, cols

    @property
    def shape(self) -> tuple[int, int]:
        """As a user counts: blocks, or the rooms between thin walls."""
        rows, cols = self.grid.shape
        return (rows // 2, cols // 2) if self.thin else (rows, cols)

    @property
    def thin(self) -> bool:
        return self.down.thin and self.across.thin


def extent(mask: Grid) -> tuple[slice, slice]:
    """The smallest rectangle that holds all that is true, of which there must be some."""
    rows, cols = np.flatnonzero(mask.any(1)), np.flatnonzero(mask.any(0))
    return slice(int(rows[0]), int(rows[-1]) + 1), slice(int(cols[0]), int(cols[-1]) + 1)


def count_edges(mask: Grid) -> int:
    """The length of the outline between what is true and what is false."""
    return int(np.count_nonzero(mask[1:] != mask[:-1]) + np.count_nonzero(mask[:, 1:] != mask[:, :-1]))


def means(pixels: Levels | Grid, rows: Places, cols: Places) -> NDArray[np.float32]:
    """The mean over a part of each cell. `rows` and `cols` say where each part starts and stops."""
    found: NDArray[np.generic] = pixels
    if not pixels.any():  # most pictures have no paint
        return np.zeros((len(rows), len(cols)), np.float32)
    for cores in (rows, cols):
        found = np.stack([found[start:stop].mean(0, dtype=np.float32) for start, stop in cores], 1)
    return found.astype(np.float32, copy=False)
