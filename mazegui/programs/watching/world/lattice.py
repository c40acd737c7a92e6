"""The map from a program's own positions, such as pixels, to cells. A ready-made collection shows it.

Positions must be whole numbers, and the search must move a whole cell at a time. A list of rectangles or
sprites is not read.
"""

from __future__ import annotations

from collections.abc import Iterator
from itertools import combinations, product
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from mazegui.core.geometry import Cell
from mazegui.core.limits import MAX_SIDE
from mazegui.programs.watching.world.listed import Listing
from mazegui.programs.watching.world.tables import Symbols

Pairs = NDArray[np.int64]  # Each row is one pair.
_MOST_SYMBOLS = 8  # A table with more is no plan of a maze.


class Lattice(NamedTuple):
    """Its pairs are all in the program's own order, whether they are positions or cells."""

    origin: Pairs  # This is the position of the top left cell.
    steps: Pairs  # A step is negative on an axis that runs upwards or to the left.
    size: Pairs
    x_first: bool
    has_edges: bool = False  # A table or a test shows the size, which is otherwise that of the collection.
    markers: tuple[Cell, ...] = ()  # The table has each of these symbols only once. They are (row, col).

    @property
    def begins_at_the_first_tile(self) -> bool:
        """Only then is it plain which cell a program means, where it gives a tile in place of its pixels."""
        return bool(((self.origin >= 0) & (self.origin < self.steps)).all())

    def cells(self, positions: Pairs) -> Pairs:
        return (positions - self.origin) // self.steps

    def positions(self, cells: Pairs) -> Pairs:
        return self.origin + cells * self.steps

    def has(self, positions: Pairs) -> NDArray[np.bool_]:
        """Whether each is exactly at a cell, which may be outside the maze."""
        return np.asarray(((positions - self.origin) % self.steps == 0).all(axis=1))

    def surrounds(self, positions: Pairs) -> NDArray[np.bool_]:
        """Whether each is at a cell of the maze, or at one beside it."""
        cells = self.cells(positions)
        return np.asarray(self.has(positions) & ((cells >= -1) & (cells <= self.size)).all(axis=1))


def lattice_of(listing: Listing, plans: list[Symbols]) -> Lattice | None:
    """`plans` has the tables from which the collection may have been made. None if it needs no map."""
    positions = np.array(listing.cells, np.int64)
    least = positions.min(axis=0)
    steps = np.gcd.reduce(positions - least)
    if not steps.all() or ((steps == 1).all() and not least.any()):
        return None
    size = (positions.max(axis=0) - least) // steps + 1
    if size.max() > MAX_SIDE:
        return None
    counts_pixels = bool(steps.min() > 1)
    plain = Lattice(least, steps, size, listing.x_first or counts_pixels)
    for plan in plans:
        for lattice in _turned(plain):
            fitted = _fitted_to(plan, lattice, positions)
            if fitted:
                return fitted
    if listing.size and least.min() >= 0:
        origin = least % steps
        size = -((origin - listing.size) // steps)
        return plain._replace(origin=origin, size=size, has_edges=True)
    return next(_turned(plain))


def _turned(lattice: Lattice) -> Iterator[Lattice]:
    """Every way in which its axes may run, the likeliest first. Only a turtle's pixels are negative."""
    is_a_turtles = lattice.steps.min() > 1 and lattice.origin.min() < 0
    orders = (lattice.x_first, not lattice.x_first)
    for x_first, first, second in product(orders, (1, -1), (-1, 1) if is_a_turtles else (1, -1)):
        signs = np.array([first, second])
        origin = lattice.positions((lattice.size - 1) * (signs < 0))
        yield lattice._replace(origin=origin, steps=lattice.steps * signs, x_first=x_first)


def _fitted_to(plan: Symbols, lattice: Lattice, positions: Pairs) -> Lattice | None:
    """The lattice of the whole plan, if the positions are exactly the cells with some of its symbols."""
    order = slice(None, None, -1 if lattice.x_first else 1)
    cells = lattice.cells(positions)[:, order]
    members = np.zeros(lattice.size[order], bool)
    members[cells[:, 0], cells[:, 1]] = True
    for symbols in _symbols_on(plan, int(members.sum())):
        drawn = np.argwhere(plan.where(symbols))
        corner = drawn.min(axis=0)
        if np.array_equal(drawn - corner, np.argwhere(members)):
            markers = [plan.cells_with(symbol)[0] for symbol, count in plan.counts.items() if count == 1]
            return lattice._replace(
                origin=lattice.positions(-corner[order]),
                size=np.array(plan.size)[order],
                has_edges=True,
                markers=tuple(markers),
            )
    return None


def _symbols_on(plan: Symbols, count: int) -> Iterator[set[str]]:
    """Each set of symbols that together are on so many cells."""
    if len(plan.counts) > _MOST_SYMBOLS:
        return
    for how_many in range(1, len(plan.counts)):
        for symbols in combinations(plan.counts, how_many):
            if sum(plan.counts[symbol] for symbol in symbols) == count:
                yield set(symbols)
