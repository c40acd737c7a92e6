"""Finds the part of a picture that may be the maze, among a title, a caption, axes and a frame."""

from collections.abc import Iterator

import numpy as np
from PIL import Image

from mazegui.core.maze import Grid
from mazegui.formats.common.masks import sides
from mazegui.formats.picture.cell_grid import CellGrid, extent, means
from mazegui.formats.picture.layout import TWO_ROOMS
from mazegui.formats.picture.pixels import Box, Ink

_MOST_PARTS = 8  # A title, a caption, two axes and a frame take fewer steps to peel off.
_PAPER = 245  # Lighter than this is white, give or take JPEG noise.
_TICKS = 0.2  # the share of a row that ticks may cover: one pixel in every five
_DRAWN = 96  # of ink: more than a pale title bar has
# Shares of ink, which allow for noise and for doors.
_ALL_PRINTED = 0.99  # of an area that has no white of its own
_FRAME = 0.97  # of a row that is part of a frame
_AXIS = 0.9  # of a row that is an axis
# Lettering is black or grey: no channel is bright, and the three are nearly alike.
_BRIGHTEST_LETTER = 160
_MOST_TINT = 16


def printed_part(image: Image.Image) -> Box | None:
    """What a white margin surrounds, if it has no white of its own: then white is neither wall nor floor."""
    printed = np.asarray(image.convert("L")) < _PAPER
    if not printed.any():
        return None
    rows, cols = extent(printed)
    inside = printed[rows, cols]
    if inside.shape == printed.shape or inside.mean() < _ALL_PRINTED:
        return None
    return cols.start, rows.start, cols.stop, rows.stop


def inner_parts(ink: Ink) -> Iterator[Box]:
    """The parts that may be the maze. Paint is left out at first, unless it is most of the drawing."""
    drawn = ink.amount >= _DRAWN
    if np.count_nonzero(ink.paint) > np.count_nonzero(drawn):
        yield from _parts(drawn | ink.paint)
    yield from _parts(drawn)
    if ink.paint.any():
        yield from _parts(ink.shade() >= _DRAWN)


def without_labels(image: Image.Image, cells: CellGrid) -> tuple[Box, tuple[int, int]] | None:
    """The box and the shape of the cells, less any wall-less edge that bears black lettering."""
    if min(cells.grid.shape) < TWO_ROOMS or all(side.any() for side in sides(cells.grid)):
        return None
    pixels = np.asarray(image)
    black = (pixels.max(2) < _BRIGHTEST_LETTER) & (np.ptp(pixels, axis=2) < _MOST_TINT)
    lettered = means(black, cells.down.middles, cells.across.middles) > 0
    top, bottom, left, right = (
        int(not walls.any() and np.count_nonzero(letters) > 1)  # A single letter may be a marker.
        for walls, letters in zip(sides(cells.grid), sides(lettered), strict=True)
    )
    if not (top or bottom or left or right):
        return None
    down, across = cells.down.cuts.tolist(), cells.across.cuts.tolist()
    box = across[left], down[top], across[-1 - right], down[-1 - bottom]
    return box, (len(down) - 1 - top - bottom, len(across) - 1 - left - right)


def _parts(mask: Grid) -> Iterator[Box]:
    """All the ink, then ever less: the largest part set apart by blank lines, less ticks, less a frame."""
    top, left = 0, 0
    for _ in range(_MOST_PARTS):
        if not mask.any():
            return
        rows, cols = extent(mask)
        mask = mask[rows, cols]
        top, left = top + rows.start, left + cols.start
        yield left, top, left + mask.shape[1], top + mask.shape[0]
        rows = _longest_run(mask)
        cols = _longest_run(mask[rows].T)
        if mask[rows, cols].shape == mask.shape:
            rows, cols = _without_ticks(mask), _without_ticks(mask.T)
        if mask[rows, cols].shape == mask.shape:
            rows, cols = _within_frame(mask), _within_frame(mask.T)
        if mask[rows, cols].shape == mask.shape:
            return
        mask = mask[rows, cols]
        top, left = top + rows.start, left + cols.start


def _longest_run(mask: Grid) -> slice:
    """The longest run of rows that has no blank one."""
    ends = np.flatnonzero(np.diff(np.pad(mask.any(1), 1))).reshape(-1, 2).tolist()
    return slice(*max(ends, key=lambda run: run[1] - run[0]))


def _without_ticks(mask: Grid) -> slice:
    """The rows without the nearly blank ones outside an axis."""
    share = mask.mean(1)
    inked = np.flatnonzero(share > _TICKS)
    if len(inked) < 2 or share[inked[[0, -1]]].max() < _AXIS:
        return slice(0, len(mask))
    return slice(int(inked[0]), int(inked[-1]) + 1)


def _within_frame(mask: Grid) -> slice:
    """The rows without the solid ones at both ends, and without the next, which may be ragged."""
    others = np.flatnonzero(mask.mean(1) < _FRAME)
    if len(others) < 3:
        return slice(0, len(mask))
    first, last = int(others[0]), int(others[-1]) + 1
    if first > 0:
        first += 1
    if last < len(mask):
        last -= 1
    return slice(first, last)
