"""Suggests ways to cut one axis of a picture into bands.

Along an axis, the places where floor turns to wall repeat with some period, and so do those where wall
turns to floor. If the two coincide, the cells are even blocks. If not, walls and corridors take turns.
A Fourier transform of those edges gives the periods, and each period gives a way to cut.
"""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from mazegui.core.maze import Grid
from mazegui.formats.picture.cell_grid import Bands, Numbers, Places

TINY_CELL = 3  # pixels. In a smaller cell, an edge that is one pixel off may belong to the next cell.

_SMALLEST_BAND = 1.45  # pixels, on average. Smaller bands cannot be told from single pixels.
_SHORTEST_TURN = 2.3  # pixels for a wall and a corridor together
_THINNEST_BAND = 0.5  # pixels. Less is the rounding of two edges that coincide.
_PADDING = 32  # The transform is this many times longer than the axis, so that it finds periods finely.
_STRONG_PEAK = 0.7  # out of 2, which is reached when every edge keeps perfect time
_MOST_PERIODS = 200  # This limits the work on noise.
_RAGGED_PIXELS = 3  # how deep smoothing frays the outer edge of the ink

# How far an edge may lie from its cut: a pixel of rounding, or else a share of a band.
_SLACK_PIXELS = 1.1
_SLACK_SHARE = 0.1
# The share of the edges that must lie on the cuts. Large cells may hold marks, with edges of their own.
_EDGES_ON_CUTS = 0.85
_EDGES_ON_CUTS_OF_LARGE_CELLS = 0.6
_LARGE_CELL = 16  # pixels

# The share of the cuts that must show as edges.
_NEARLY_ALL_CUTS = 0.9  # for the period to be no accident
_CUTS_BETWEEN_THIN_WALLS = 0.5
_FEWEST_CUTS = 0.15  # Fewer edges would fit almost any period.
_CUTS_IN_A_PATTERN = 4  # Fewer show no pattern, however evenly they lie.
_CHANCE_CELL = 4  # pixels. In smaller cells most places are near some cut, so every cut must show.

_SMALL_CELL = 6  # pixels. Two cells that are smaller could be taken for one.
_UNEVEN_PIXELS = 1.5  # how much rounding may change the width of a small cell
_FRINGE = 0.25  # of a cell. A narrower outer band is left by smoothing, and is no row of cells.
_WHOLE_PIXEL = 0.06  # how exactly the transform gives the width of a band
_MOSTLY = 0.8  # of the cuts that show


class _Edges(NamedTuple):
    """Edges of one kind, which should repeat with the period."""

    counts: Numbers  # how many there are before each row of pixels, and after the last
    phase: float  # where one of them should lie


class _Cuts(NamedTuple):
    """Cuts that keep to a period, from a little before the ink to a little after it."""

    ideal: Numbers  # where the period puts each
    snapped: Places  # the same, moved to the strongest edge near by
    seen: Grid  # whether there is such an edge


def suggest_bands(mask: Grid, offset: int) -> Iterator[Bands]:
    """Ways to cut the rows of a mask into bands, coarsest first. `offset` is added to every cut."""
    edges = _rises_and_falls(mask)
    if edges is None:
        return
    rises, falls = edges
    length = len(mask)
    size = 1 << (_PADDING * length).bit_length()
    rising = np.fft.fft(rises / rises.sum(), size)
    falling = np.fft.fft(falls / falls.sum(), size)
    for peak in _peaks(np.abs(rising) + np.abs(falling), length):
        period = size / peak
        rise = _phase(rising[peak], period)
        wall = (_phase(falling[peak], period) - rise) % period
        if period >= _SHORTEST_TURN and _THINNEST_BAND < wall < period - _THINNEST_BAND:
            by_turns = _cut([_Edges(rises, rise), _Edges(falls, rise + wall)], period, wall, offset)
            if by_turns:
                yield by_turns
        # The whole length gives a truer period than a few edges do, unless the ends are clipped.
        blocks = _cut([_Edges(rises + falls, 0)], length / round(length / period), 0, offset)
        if not blocks:
            phase = _phase(rising[peak] + falling[peak], period)
            blocks = _cut([_Edges(rises + falls, phase)], period, 0, offset)
        if blocks:
            yield blocks


def _rises_and_falls(mask: Grid) -> tuple[Numbers, Numbers] | None:
    """How many pixels turn to wall at each row, and how many to floor. None if either never happens."""
    length = len(mask)
    rises = np.zeros(length + 1)
    falls = np.zeros(length + 1)
    rises[1:-1] = np.count_nonzero(mask[1:] > mask[:-1], axis=1)
    falls[1:-1] = np.count_nonzero(mask[1:] < mask[:-1], axis=1)
    if not (rises.any() and falls.any()):
        return None
    first_wall = int(np.flatnonzero(falls)[0])
    last_wall = length - int(np.flatnonzero(rises)[-1])
    rises[: _ragged_depth(first_wall)] = 0
    falls[length + 1 - _ragged_depth(last_wall) :] = 0
    return (rises, falls) if rises.any() and falls.any() else None


def _ragged_depth(wall: int) -> int:
    """How much of an outer wall smoothing may have left ragged. An edge there is no edge between cells."""
    return min(wall, max(_RAGGED_PIXELS, wall // 4))


def _peaks(strength: Numbers, length: int) -> Places:
    """The frequencies at which the edges repeat strongly, the lowest first."""
    size = len(strength)
    peaks = np.flatnonzero((strength > _STRONG_PEAK) & (strength > np.roll(strength, 1)))
    peaks = peaks[(peaks * length > size) & (peaks * _SMALLEST_BAND < size)]
    return peaks[strength[peaks] >= strength[peaks + 1]][:_MOST_PERIODS]


def _phase(wave: complex, period: float) -> float:
    """The pixel at which a wave of the transform has a crest."""
    return float(-np.angle(wave) / (2 * np.pi) * period)


def _cut(series: list[_Edges], period: float, wall: float, offset: int) -> Bands | None:
    """Cut at each series of edges, if they do repeat with this period."""
    length = len(series[0].counts) - 1
    pitch = period / len(series)
    slack = min(max(_SLACK_PIXELS, _SLACK_SHARE * pitch), pitch / 2)
    cuts = _snap_to_edges(series, period, slack)
    if cuts is None:
        return None
    ends = _outer_cuts(cuts, len(series), length)
    if ends is None:
        return None
    dense = _is_dense(cuts.seen, pitch)
    start, stop = ends
    if not dense and not _sparse_cuts_fit(cuts, start, stop, length, pitch, slack):
        return None
    if wall and cuts.seen[start + 1 : stop].mean() < _CUTS_BETWEEN_THIN_WALLS:
        return None
    places = np.concatenate([[0], cuts.snapped[start + 1 : stop], [length]])
    widths = np.diff(places)
    if len(widths) < 3 or widths.min() <= 0 or not (wall or _are_even_blocks(widths, pitch)):
        return None
    return Bands(places + offset, period, wall, dense)


def _snap_to_edges(series: list[_Edges], period: float, slack: float) -> _Cuts | None:
    """Move each cut to the strongest edge near it, which undoes the rounding of an uneven scale.

    It gives None if too many edges are near no cut.
    """
    length = len(series[0].counts) - 1
    is_large = period / len(series) >= _LARGE_CELL
    least_share = _EDGES_ON_CUTS_OF_LARGE_CELLS if is_large else _EDGES_ON_CUTS
    on_cuts = []
    for counts, phase in series:  # Most periods fail here, so nothing else is done before it.
        places = counts.nonzero()[0]
        from_phase = places - phase
        turn = np.rint(from_phase / period)
        near = np.abs(from_phase - turn * period) <= slack
        weights = counts[places]
        if weights @ near < least_share * weights.sum():
            return None
        on_cuts.append((places[near], turn[near].astype(np.intp), weights[near]))
    spare = 2  # turns of the period beyond each end, since a phase may lie on either side of 0
    turns = np.arange(-spare, length / period + spare) * period
    ideal = np.stack([turns + edges.phase for edges in series], 1)
    snapped: Places = np.rint(ideal).astype(np.intp)
    seen: Grid = np.zeros(ideal.shape, bool)
    for which, (places, turn, weights) in enumerate(on_cuts):
        strongest_first = np.lexsort((-weights, turn))
        moved, first = np.unique(turn[strongest_first] + spare, return_index=True)
        snapped[moved, which] = places[strongest_first][first]
        seen[moved, which] = True
    return _Cuts(ideal.ravel(), snapped.ravel(), seen.ravel())


def _is_dense(seen: Grid, pitch: float) -> bool:
    """Whether nearly every cut shows, from the first that does to the last."""
    shown = seen.nonzero()[0]
    least_share = _NEARLY_ALL_CUTS if pitch >= _CHANCE_CELL else 1
    share = len(shown) / (shown[-1] + 1 - shown[0])
    return bool(len(shown) >= _CUTS_IN_A_PATTERN and share >= least_share)


def _outer_cuts(cuts: _Cuts, kinds: int, length: int) -> tuple[int, int] | None:
    """Which cuts are nearest to the two ends of the ink. The picture's edge may have clipped their bands.

    Where two kinds of edge take turns, the ink begins with the first kind and ends with the second.
    """
    shown = cuts.seen.nonzero()[0]
    starts = np.arange(0, shown[0], kinds)
    stops = np.arange(kinds - 1, len(cuts.ideal), kinds)
    stops = stops[stops > shown[-1]]
    if not (len(starts) and len(stops)):
        return None
    start = starts[np.abs(cuts.ideal[starts]).argmin()]
    stop = stops[np.abs(cuts.ideal[stops] - length).argmin()]
    return int(start), int(stop)


def _sparse_cuts_fit(cuts: _Cuts, start: int, stop: int, length: int, pitch: float, slack: float) -> bool:
    """Where many cuts do not show, the period is believed only if it also fits both ends of the ink."""
    shown = cuts.seen.nonzero()[0]
    if len(shown) < _FEWEST_CUTS * length / pitch or _has_longer_period(shown):
        return False
    fits_the_ends = max(abs(cuts.ideal[start]), abs(cuts.ideal[stop] - length)) <= slack
    return bool(fits_the_ends) and (pitch >= TINY_CELL or _are_whole_pixels(cuts.ideal[start : stop + 1]))


def _are_even_blocks(widths: Places, pitch: float) -> bool:
    """Whether no two small cells were taken for one, and no fringe for a row of cells."""
    tolerance = _UNEVEN_PIXELS if pitch >= TINY_CELL else _SLACK_PIXELS
    if pitch < _SMALL_CELL and (np.abs(widths[1:-1] - pitch) > tolerance).any():
        return False
    return bool(min(widths[0], widths[-1]) >= _FRINGE * pitch)


def _has_longer_period(shown: Places) -> bool:
    """Whether the cuts that show repeat with a longer period, of which this one is only a fraction.

    A period has two edges, so they would then fall on just two places in each turn of it.
    """
    if len(shown) < 6:  # Three turns are the fewest that show a repeat.
        return False
    for turn in set(shown[2:] - shown[:-2]) - {2}:
        on_two_places = np.sort(np.bincount(shown % turn))[-2:].sum()
        least_share = _MOSTLY if turn > 4 else 1  # In a short turn, chance alone puts most on two places.
        if on_two_places >= least_share * len(shown):
            return True
    return False


def _are_whole_pixels(cuts: Numbers) -> bool:
    """Whether the bands are a whole number of pixels wide."""
    widths = np.diff(cuts)
    return bool(np.abs(widths - np.rint(widths)).max() < _WHOLE_PIXEL)
