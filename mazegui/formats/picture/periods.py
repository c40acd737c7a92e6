"""Suggests ways to cut one axis of a picture into bands.

Along an axis, the places where floor turns to wall repeat with some period, and so do those where wall
turns to floor. If the two coincide, the cells are even blocks. If not, walls and corridors take turns.
A Fourier transform of those edges gives the periods, and each period gives a way to cut.
"""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from mazegui.core.maze import Grid
from mazegui.formats.picture.cell_grid import Bands, Numbers, Places

TINY_CELL = 3  # pixels. In a smaller cell, an edge that is one pixel off may belong to the next cell.

_SMALLEST_BAND = 1.45  # pixels, on average. Smaller bands cannot be told from single pixels.
_SHORTEST_TURN = 2.3  # pixels for a wall and a corridor together
_THINNEST_BAND = 0.5  # pixels. Less is the rounding of two edges that coincide.
_PADDING = 32  # The transform is this many times longer than the axis, so that it finds periods finely.
_STRONG_PEAK = 0.7  # out of 2, which is reached when every edge keeps perfect time
_MOST_PERIODS = 200  # This limits the work on noise.
_SPARE_TURNS = 2  # of the period, beyond each end, since a phase may lie on either side of 0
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
    """The edges of one kind that lie on the cuts of one period."""

    phase: float  # where one of them should lie
    places: Places
    turns: Places  # the turn of the period in which each lies
    counts: Numbers  # how many pixels have an edge there


class _Trials:
    """Tries many periods at once, since on noise there are hundreds and nearly all of them fail.

    Each series has how many edges of one kind there are before each row of pixels, and a phase for each
    period. Where there are two series, they take turns.
    """

    def __init__(self, periods: Numbers, *series: tuple[Numbers, Numbers]) -> None:
        self.periods = periods
        self.length = len(series[0][0]) - 1
        pitches = periods / len(series)
        self.slacks = np.minimum(np.maximum(_SLACK_PIXELS, _SLACK_SHARE * pitches), pitches / 2)
        least_shares = np.where(pitches >= _LARGE_CELL, _EDGES_ON_CUTS_OF_LARGE_CELLS, _EDGES_ON_CUTS)
        self.fits = np.ones(len(periods), bool)  # whether few enough edges are near no cut
        self._series = []
        for counts, phases in series:
            places = np.flatnonzero(counts)
            from_phase = places - phases[:, None]
            turns = np.rint(from_phase / periods[:, None])
            near = np.abs(from_phase - turns * periods[:, None]) <= self.slacks[:, None]
            self.fits &= near @ counts[places] >= least_shares * counts.sum()
            self._series.append((phases, places, turns, counts[places], near))

    def edges_on_cuts(self, trial: int) -> list[_Edges]:
        series = []
        for phases, places, turns, counts, near in self._series:
            on = near[trial]
            series.append(_Edges(phases[trial], places[on], turns[trial, on].astype(np.intp), counts[on]))
        return series


class _Cuts(NamedTuple):
    """Cuts that keep to a period, from a little before the ink to a little after it."""

    ideal: Numbers  # where the period puts each
    seen: Grid  # whether there is an edge near by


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
    peaks = _peaks(np.abs(rising) + np.abs(falling), length)
    periods = size / peaks
    rise = _phases(rising[peaks], periods)
    walls = (_phases(falling[peaks], periods) - rise) % periods
    has_room = (periods >= _SHORTEST_TURN) & (walls > _THINNEST_BAND) & (walls < periods - _THINNEST_BAND)
    in_turns = _Trials(periods, (rises, rise), (falls, rise + walls))
    # The whole length gives a truer period than a few edges do, unless the ends are clipped.
    whole = _Trials(length / np.rint(length / periods), (rises + falls, np.zeros(len(periods))))
    clipped = _Trials(periods, (rises + falls, _phases(rising[peaks] + falling[peaks], periods)))
    for trial, wall in enumerate(walls.tolist()):
        by_turns = _cut(in_turns, trial, wall, offset) if has_room[trial] else None
        if by_turns:
            yield by_turns
        blocks = _cut(whole, trial, 0, offset) or _cut(clipped, trial, 0, offset)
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


def _phases(waves: NDArray[np.complex128], periods: Numbers) -> Numbers:
    """The pixel at which each wave of the transform has a crest."""
    phases: Numbers = -np.angle(waves) / (2 * np.pi) * periods
    return phases


def _cut(trials: _Trials, trial: int, wall: float, offset: int) -> Bands | None:
    """Cut at each series of edges, if they do repeat with that trial's period."""
    if not trials.fits[trial]:
        return None
    series = trials.edges_on_cuts(trial)
    length = trials.length
    period = float(trials.periods[trial])
    pitch = period / len(series)
    slack = float(trials.slacks[trial])
    cuts = _cuts_for(series, period, length)
    ends = _outer_cuts(cuts, len(series), length)
    if ends is None:
        return None
    dense = _is_dense(cuts.seen, pitch)
    start, stop = ends
    if not dense and not _sparse_cuts_fit(cuts, start, stop, length, pitch, slack):
        return None
    if wall and cuts.seen[start + 1 : stop].mean() < _CUTS_BETWEEN_THIN_WALLS:
        return None
    places = np.concatenate([[0], _snapped(cuts, series)[start + 1 : stop], [length]])
    widths = np.diff(places)
    if len(widths) < 3 or widths.min() <= 0 or not (wall or _are_even_blocks(widths, pitch)):
        return None
    return Bands(places + offset, period, wall, dense)


def _cuts_for(series: list[_Edges], period: float, length: int) -> _Cuts:
    turns = np.arange(-_SPARE_TURNS, length / period + _SPARE_TURNS) * period
    ideal = turns[:, None] + [edges.phase for edges in series]
    seen: Grid = np.zeros(ideal.shape, bool)
    for which, edges in enumerate(series):
        seen[edges.turns + _SPARE_TURNS, which] = True
    return _Cuts(ideal.ravel(), seen.ravel())


def _snapped(cuts: _Cuts, series: list[_Edges]) -> Places:
    """Move each cut to the strongest edge near it, which undoes the rounding of an uneven scale."""
    snapped: Places = np.rint(cuts.ideal).astype(np.intp).reshape(-1, len(series))
    for which, edges in enumerate(series):
        strongest_first = np.lexsort((-edges.counts, edges.turns))
        moved, first = np.unique(edges.turns[strongest_first], return_index=True)
        snapped[moved + _SPARE_TURNS, which] = edges.places[strongest_first][first]
    return snapped.ravel()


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
    fits_the_ends = max(abs(cuts.ideal[start]), abs(cuts.ideal[stop] - length)) <= slack
    if not fits_the_ends or len(shown) < _FEWEST_CUTS * length / pitch or _has_longer_period(shown):
        return False
    return pitch >= TINY_CELL or _are_whole_pixels(cuts.ideal[start : stop + 1])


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
