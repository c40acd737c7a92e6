"""Finds the grid that a picture was drawn on.

`periods` suggests ways to cut each axis into bands. The coarsest pair that redraws the picture is the answer.
"""

from itertools import islice, product

import numpy as np

from mazegui.core.maze import Grid
from mazegui.formats.picture.cell_grid import Bands, CellGrid, Places, count_edges, extent, means
from mazegui.formats.picture.periods import TINY_CELL, suggest_bands
from mazegui.formats.picture.pixels import HALF_INK, SHADED_INK, SOLID_INK, TRACE_OF_PAINT, Ink

_THRESHOLDS = (HALF_INK, 72, 184)  # of ink; the others suit lines that smoothing made faint or bold

# These limit the work at one threshold.
_MOST_CUTS = 12  # of each axis
_MOST_PAIRS = 24
_FEWEST_PAIRS = 2
_REDRAWN_PIXELS = 30_000_000

# The long side of a cell over its short side.
_SQUARE = 1.06  # This allows for rounding.
_MOST_STRETCHED = 4  # It is believed only if nearly every cut shows.

_CORE_TRIM = 7  # A band loses one pixel in this many at each side, and one pixel at least.
_NARROWEST_TRIMMED_CRISP = 6  # pixels. Without smoothing, a narrower band is clean right to its sides.
# The share of a cell's core that may be of the other tone.
_SPECKS = 0.06
_DARK_PARTS_OF_A_MARKER = 0.3
_HIDDEN_POST = 0.2  # Less of a post than this shows where a mark lies on it.
_GREY_FLOOR = 0.6  # of the threshold. Floor with more ink could be wall.
_OUTLINE_SLACK = 0.15  # The joints of lines and ragged edges change the length of the outline this much.


def find(ink: Ink) -> CellGrid | None:
    """The cells of a picture, if they are larger than a pixel and lie on a grid."""
    thresholds = (HALF_INK,) if ink.crisp else _THRESHOLDS
    for threshold in thresholds:
        mask = ink.amount >= threshold
        if not mask.any():
            continue
        for down, across in _pairs_to_try(mask):
            cells = _verify(ink, mask, threshold, down, across)
            if cells:
                return cells
    return None


def _pairs_to_try(mask: Grid) -> list[tuple[Bands, Bands]]:
    """Ways to cut the rows and the columns, the coarsest first. A large picture gets fewer."""
    rows, cols = extent(mask)
    inside = mask[rows, cols]
    downs = islice(suggest_bands(inside, rows.start), _MOST_CUTS)
    acrosses = islice(suggest_bands(inside.T, cols.start), _MOST_CUTS)
    pairs = [pair for pair in product(downs, acrosses) if _alike(*pair)]
    pairs.sort(key=lambda pair: len(pair[0].cuts) * len(pair[1].cuts))
    affordable = max(_FEWEST_PAIRS, _REDRAWN_PIXELS // mask.size)
    return pairs[: min(_MOST_PAIRS, affordable)]


def _alike(down: Bands, across: Bands) -> bool:
    if down.thin != across.thin:
        return False
    ratio = max(down.pitch / across.pitch, across.pitch / down.pitch)
    return ratio < (_MOST_STRETCHED if down.dense and across.dense else _SQUARE)


def _cores(bands: Bands, crisp: bool) -> Places:
    """Where the middle of each band starts and stops. Smoothing and overlap stay outside it."""
    widths = np.diff(bands.cuts)
    narrowest = _NARROWEST_TRIMMED_CRISP if crisp else TINY_CELL
    trim = np.where(widths >= narrowest, np.maximum(1, widths // _CORE_TRIM), 0)
    return np.stack([bands.cuts[:-1] + trim, bands.cuts[1:] - trim], 1)


def _are_tiny_and_uneven(bands: Bands) -> bool:
    """Smoothing blends such cells beyond telling."""
    widths = np.diff(bands.cuts)
    of_one_kind = widths[::2] if bands.wall else widths
    return bool(bands.pitch < TINY_CELL and np.ptp(of_one_kind) > 0)


def _has_blot(painted: Grid) -> bool:
    """Whether paint covers two by two cells, as one marker does if the cuts follow it and not the walls."""
    return bool((painted[1:, 1:] & painted[1:, :-1] & painted[:-1, 1:] & painted[:-1, :-1]).any())


def _outlines_agree(grid: Grid, mask: Grid, down: Bands, across: Bands) -> bool:
    """The cores miss what lies between them, but the length of the outline does not."""
    level = (grid[1:] != grid[:-1]).sum(0) @ np.diff(across.cuts)
    upright = (grid[:, 1:] != grid[:, :-1]).sum(1) @ np.diff(down.cuts)
    found = count_edges(mask[down.cuts[0] : down.cuts[-1], across.cuts[0] : across.cuts[-1]])
    return bool((1 - _OUTLINE_SLACK) * found <= level + upright <= (1 + _OUTLINE_SLACK) * found)


def _verify(ink: Ink, mask: Grid, threshold: int, down: Bands, across: Bands) -> CellGrid | None:
    """Read each cell, and give up unless those cells drawn again make the same picture."""
    if not ink.crisp and any(map(_are_tiny_and_uneven, (down, across))):
        return None
    cores = _cores(down, ink.crisp), _cores(across, ink.crisp)
    cover = means(mask, *cores)
    grid = cover > 0.5
    # Posts are not judged. Programs differ in how they join lines, and in whether a lone post is drawn.
    posts = np.zeros(grid.shape, bool)
    posts[::2, ::2] = down.thin and across.thin
    painted = means(ink.paint, *cores) > TRACE_OF_PAINT
    if (posts & painted & (cover < _HIDDEN_POST)).any():  # A mark that hides a post may hide walls too.
        return None
    if not (down.dense or across.dense) and _has_blot(painted):
        return None
    other_tone = np.minimum(cover, 1 - cover)
    mixed = other_tone > np.where(painted & ~grid, _DARK_PARTS_OF_A_MARKER, _SPECKS)
    if (mixed & ~posts).any():
        return None
    # A grey cell could be either, unless it is a line so narrow that smoothing has made it faint.
    amount = means(ink.amount, *cores)
    narrow = (np.diff(down.cuts) <= TINY_CELL)[:, None] | (np.diff(across.cuts) <= TINY_CELL)
    grey_wall = grid & ~narrow & (amount < SOLID_INK)
    grey_floor = ~grid & (amount > _GREY_FLOOR * min(threshold, HALF_INK))
    if ((grey_wall | grey_floor) & ~posts & ~painted).any() or not _outlines_agree(grid, mask, down, across):
        return None
    shaded = ~grid & ~narrow & ~painted & (amount > SHADED_INK)
    return CellGrid(grid | posts, down, across, bool(shaded.any()))
