"""Reads a picture on an even grid: one that the user gives, or one that grid lines or faint walls suggest.

The middle half of each cell is looked at. If some middles are dark, the cells are blocks, and any lines
between them are grid lines. If none is, the walls are the lines between the cells.
"""

from itertools import product
from typing import NamedTuple

import numpy as np

from mazegui.core.limits import check_size
from mazegui.core.maze import Grid
from mazegui.formats.picture.cell_grid import Bands, CellGrid, Numbers, Places, extent, means
from mazegui.formats.picture.pixels import HALF_INK, SHADED_INK, SOLID_INK, TRACE_OF_PAINT, Ink, Levels

Area = tuple[slice, slice]

_FAINT = 80  # of ink: about a third
_BOLD = 176  # about two thirds
_GREY = 64  # A cell from here up to solid ink could be wall or floor.
_SMALLEST_CELL = 4  # pixels; in less, a line and a middle blend
_MOST_COUNTS = 5  # sizes of cell to try along each axis
_NEARLY = 0.08  # the share of unclear cells that a few letters or marks would cause
_SPECKS = 0.03  # of a cell's middle may be of the other tone, before the cell is unclear

# Steps in lightness that JPEG noise stays below: from the margin, and from one pixel to the next.
_OFF_THE_MARGIN = 24
_EDGE = 20
_MOST_OF_THE_WAY = 0.4  # of the fullest row. JPEG scatters specks round an edge, but fewer than this.

# The height of a cell over its width, if it is square but for rounding and a clipped edge.
_FLATTEST = 0.87
_TALLEST = 1.15
_FINER = 1.3  # times the rows of a grid that fits. Half a cell fits whatever a whole one does.
_PADDING = 16  # The transform is this many times longer than the axis, so that it finds periods finely.
_STRONG_PEAK = 0.3  # out of 1, which is reached when every edge keeps perfect time
_FEWEST_CELLS = 2.5  # that is, three, once it is rounded
_ROUND_UP = 0.4  # This is under a half, since the width of the last line is left over.

_MISSING_LINE = 0.3  # of the darkest line between cells
_THICKEST_WALL = 0.4  # of a room and its wall. Thicker walls are blocks.
_LIKE_A_WALL = 0.4  # of the ink of the usual wall
# From a gap at 0 to the usual wall at 1. Smoothing may leave a real wall much fainter than the others.
_SURELY_GAP = 0.18
_WALL = 0.27
_SURELY_WALL = 0.36


class Fit(NamedTuple):
    cells: CellGrid
    unclear: float  # the share of cells and walls that are partly dark and partly light


def drawn_area(ink: Ink) -> Area:
    """All but a plain margin in the colour of the floor."""
    whole = slice(0, ink.luma.shape[0]), slice(0, ink.luma.shape[1])
    corners = ink.amount[[0, 0, -1, -1], [0, -1, 0, -1]]
    if corners.max() >= _FAINT:
        return whole
    drawn = (np.abs(ink.luma.astype(np.int16) - ink.luma[0, 0]) > _OFF_THE_MARGIN) | (ink.amount >= _FAINT)
    rows, cols = _well_filled_rows(drawn), _well_filled_rows(drawn.T)
    if not len(rows):
        return whole
    area = slice(int(rows[0]), int(rows[-1]) + 1), slice(int(cols[0]), int(cols[-1]) + 1)
    dark = extent(ink.amount >= _BOLD) if (ink.amount >= _BOLD).any() else area
    down, across = (
        slice(min(a.start, b.start), max(a.stop, b.stop)) for a, b in zip(area, dark, strict=True)
    )
    return down, across


def _well_filled_rows(drawn: Grid) -> Places:
    share = drawn.mean(1)
    return np.flatnonzero(share > _MOST_OF_THE_WAY * share.max())


def guess(ink: Ink) -> Fit | None:
    """The largest square cells that the picture's edges suggest and that nearly fit it."""
    area = drawn_area(ink)
    luma = ink.luma[area]
    best = None
    for rows, cols in product(_counts(luma), _counts(luma.T)):
        if best and rows > _FINER * best.cells.shape[0]:
            break
        if _FLATTEST < (luma.shape[0] / rows) / (luma.shape[1] / cols) < _TALLEST:
            fit = read(ink, area, (rows, cols))
            if fit.unclear < (best.unclear if best else _NEARLY):
                best = fit
    return best


def _counts(luma: Levels) -> list[int]:
    """How many cells there may be from top to bottom, by how the edges repeat."""
    edges = np.count_nonzero(np.abs(np.diff(luma.astype(np.int16), axis=0)) > _EDGE, axis=1)
    length = len(luma)
    size = 1 << (_PADDING * length).bit_length()
    strength = np.abs(np.fft.rfft(edges / max(edges.sum(), 1), size))
    peaks = np.flatnonzero(
        (strength > _STRONG_PEAK) & (strength > np.roll(strength, 1)) & (strength >= np.roll(strength, -1))
    )
    peaks = peaks[(peaks * length >= _FEWEST_CELLS * size) & (peaks * _SMALLEST_CELL <= size)]
    strongest = peaks[strength[peaks] > 0.5 * strength[peaks].max(initial=0)][:_MOST_COUNTS]
    return sorted({int(peak * length / size + _ROUND_UP) for peak in strongest})


def _even_bands(span: slice, count: int) -> Bands:
    cuts = np.rint(np.linspace(span.start, span.stop, count + 1)).astype(np.intp)
    return Bands(cuts, period=(span.stop - span.start) / count, wall=0, dense=True)


def read(ink: Ink, area: Area, shape: tuple[int, int]) -> Fit:
    """The area as so many rows and columns of blocks, or else of rooms between thin walls."""
    check_size(*shape)
    down = _even_bands(area[0], shape[0])
    across = _even_bands(area[1], shape[1])
    middles = down.middles, across.middles
    amount = means(ink.amount, *middles)
    plain = means(ink.paint, *middles) <= TRACE_OF_PAINT
    if (amount < _BOLD).all() and min(down.pitch, across.pitch) >= _SMALLEST_CELL:
        lines = _read_lines(ink, area, shape)
        # Lines that shut in every cell only rule the grid, and then the shaded cells may be the walls.
        if lines and ((amount < _FAINT).all() or not (lines.unclear or lines.cells.grid[::2].all())):
            return lines
    grid = amount >= HALF_INK
    grey = plain & (amount > _GREY) & (amount < SOLID_INK)
    shaded = plain & ~grid & (amount > SHADED_INK)
    bold_share = means(ink.amount >= _BOLD, *middles)
    faint_share = means(ink.amount < _FAINT, *middles)
    mixed = plain & (np.minimum(bold_share, faint_share) > _SPECKS)
    shade = ink.shade()
    unclear = float(mixed.mean())
    unclear += _uneven_lines(shade, down, across, plain & (amount < _FAINT))
    unclear += _uneven_lines(~shade, down, across, amount >= _BOLD)
    if not (grid | grey).any():  # A grid that shows no wall at all fits nothing.
        unclear += 1
    return Fit(CellGrid(grid, down, across, bool(shaded.any()), grey), unclear)


def _strengths(amount: Levels, lines: Numbers, reach: float, stretches: Places) -> Numbers:
    """How dark each stretch of each level line is. Smoothing spreads a line, so two rows are added."""
    columns = []
    for start, stop in stretches:
        part = amount[:, start:stop].astype(np.int16)
        part[:-1] += part[1:].copy()
        columns.append(np.sort(part)[:, (stop - start - 1) // 4])  # A stroke across it darkens less of it.
    pairs = np.minimum(np.stack(columns, 1), 255).astype(float)
    return np.stack(
        [pairs[max(0, round(line - reach) - 1) : max(1, round(line + reach))].max(0) for line in lines]
    )


def _lines_between(levels: Levels, down: Bands, across: Bands, floor: Grid) -> Numbers:
    """How dark the level line is between each floor cell and the floor cell below it."""
    if len(down.cuts) <= 2:
        return np.zeros(0)
    strengths = _strengths(levels, down.cuts[1:-1].astype(float), down.pitch / 5, across.middles)
    return strengths[floor[1:] & floor[:-1]]


def _uneven_lines(levels: Levels, down: Bands, across: Bands, floor: Grid) -> float:
    """The share of the lines between floor cells that differ from the rest.

    Grid lines run between all floor cells. Lines that run between only some are walls.
    """
    level = _lines_between(levels, down, across, floor)
    upright = _lines_between(levels.T, across, down, floor.T)
    lines = np.concatenate([level, upright])
    if not len(lines) or lines.max() < _BOLD:
        return 0
    faint = float((lines < _MISSING_LINE * lines.max()).mean())
    return min(faint, 1 - faint)


def _outer_wall_width(profile: Numbers, pitch: float) -> float:
    """How many pixels the ink in the first half room would fill, if it were all as dark as its darkest."""
    end = profile[: max(1, int(pitch / 2))]
    return float(end.sum() / max(end.max(), 1))


def _line_bands(amount: Levels, span: slice, rooms: int) -> Bands:
    """Walls and rooms in turn. The outer walls tell how wide a wall is."""
    profile = amount[span].mean(1)
    pitch = len(profile) / rooms
    widths = _outer_wall_width(profile, pitch), _outer_wall_width(profile[::-1], pitch)
    wall = float(np.clip(min(widths), 1, _THICKEST_WALL * pitch))
    period = (len(profile) - wall) / rooms
    starts = np.rint(span.start + period * np.arange(rooms + 1)).astype(np.intp)
    cuts = np.stack([starts, starts + round(wall)], 1).ravel()
    cuts[-2:] = span.stop - round(wall), span.stop
    return Bands(cuts, period, wall, True)


def _wall_halves(amount: Levels, down: Bands, across: Bands) -> Numbers:
    """How dark each place for a level wall is, as (half, row, col). A real wall is dark in both halves."""
    lines = (down.cuts[::2] + down.cuts[1::2]) / 2
    starts, stops = across.middles[1::2].T
    first_halves = np.stack([starts, (starts + stops + 1) // 2], 1)
    second_halves = np.stack([(starts + stops) // 2, stops], 1)
    reach = down.period / 4
    return np.stack([_strengths(amount, lines, reach, halves) for halves in (first_halves, second_halves)])


def _count_blemishes(ink: Ink, down: Bands, across: Bands, usual_wall: float) -> int:
    """How many rooms have something dark in them, and how many posts are hidden by paint."""
    rooms = down.middles[1::2], across.middles[1::2]
    inked = means(ink.amount >= _LIKE_A_WALL * usual_wall, *rooms) > _SPECKS
    plain = means(ink.paint, *rooms) <= TRACE_OF_PAINT
    hidden_posts = means(ink.paint, down.middles[::2], across.middles[::2]) > 0.5
    return int(np.count_nonzero(inked & plain) + np.count_nonzero(hidden_posts))


def _read_lines(ink: Ink, area: Area, shape: tuple[int, int]) -> Fit | None:
    """The area as rooms between thin walls, if it has any lines."""
    dark = ink.amount[area] >= _FAINT
    if not dark.any():
        return None
    rows, cols = (slice(a.start + b.start, a.start + b.stop) for a, b in zip(area, extent(dark), strict=True))
    if (
        rows.stop - rows.start < _SMALLEST_CELL * shape[0]
        or cols.stop - cols.start < _SMALLEST_CELL * shape[1]
    ):
        return None
    check_size(*shape, thin=True)
    down = _line_bands(ink.amount[:, cols], rows, shape[0])
    across = _line_bands(ink.amount[rows].T, cols, shape[1])
    halves = _wall_halves(ink.amount, down, across), _wall_halves(ink.amount.T, across, down)
    every = np.concatenate([each.ravel() for each in halves])
    if every.max() < _FAINT:
        return None
    usual = np.median(every[every > 0.5 * every.max()])
    gaps = every[every < _LIKE_A_WALL * usual]
    blank = np.median(gaps) if len(gaps) else 0  # It is above 0 where there are faint grid lines.
    level, upright = ((each - blank) / (usual - blank) for each in halves)
    grid = np.ones((2 * shape[0] + 1, 2 * shape[1] + 1), bool)
    grid[1::2, 1::2] = False
    grid[::2, 1::2] = level.min(0) > _WALL
    grid[1::2, ::2] = upright.min(0).T > _WALL
    unclear = _count_blemishes(ink, down, across, usual)
    for walls in (level, upright):
        unclear += int(np.count_nonzero((walls.max(0) > _SURELY_GAP) & (walls.min(0) < _SURELY_WALL)))
    return Fit(CellGrid(grid, down, across, False), float(unclear / grid.size))
