"""Finds the moves that a search allows itself, and the best routes under them."""

from __future__ import annotations

import math
from collections.abc import Callable, Collection
from heapq import heappop, heappush
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from mazegui.core.geometry import OFFSETS, Cell
from mazegui.programs.watching.world.searches import Search, Tries

Offset = tuple[int, int]
STRAIGHT: frozenset[Offset] = frozenset(OFFSETS)
DIAGONAL: frozenset[Offset] = frozenset({(-1, -1), (-1, 1), (1, -1), (1, 1)})
# Half of an eight-way search's looks are diagonal. Far fewer come from something else, such as a second
# search.
_DIAGONAL_SHARE = 0.25

Floor = NDArray[np.bool_]
CostOf = Callable[[Cell, bool], float]  # It gives the cost of entering a cell, diagonally or not.


class Rules(NamedTuple):
    """One way in which a maze may be walked."""

    floor: Floor
    moves: frozenset[Offset]
    corners: int = 0  # A diagonal move may pass this many walls, of the two cells beside it.

    def is_floor(self, cell: Cell) -> bool:
        height, width = self.floor.shape
        return 0 <= cell[0] < height and 0 <= cell[1] < width and bool(self.floor[cell])

    def allows(self, here: Cell, cell: Cell) -> bool:
        offset = cell[0] - here[0], cell[1] - here[1]
        if offset not in self.moves or not self.is_floor(cell):
            return False
        return offset in STRAIGHT or self.walls_passed(here, cell) <= self.corners

    def walls_passed(self, here: Cell, cell: Cell) -> int:
        return sum(not self.is_floor(beside) for beside in ((here[0], cell[1]), (cell[0], here[1])))

    def is_same(self, other: Rules) -> bool:
        return self[1:] == other[1:] and np.array_equal(self.floor, other.floor)


def _offsets(tries: Tries) -> set[Offset]:
    beside = tries.where(tries.distances == 1)
    codes = 3 * (beside.at.rows - beside.focus.rows + 1) + beside.at.cols - beside.focus.cols + 1
    return {(code // 3 - 1, code % 3 - 1) for code in np.flatnonzero(np.bincount(codes)).tolist()}


def _is_diagonal(tries: Tries) -> NDArray[np.bool_]:
    is_diagonal: NDArray[np.bool_] = (tries.at.rows != tries.focus.rows) & (tries.at.cols != tries.focus.cols)
    is_diagonal &= tries.distances == 1
    return is_diagonal


def _goes_only_two_ways(tried: set[Offset], search: Search, looks: Tries, floor: Floor) -> bool:
    """Whether it keeps to two directions, such as down and right, and passed by a cell in another."""
    straight = tried & STRAIGHT
    if len(straight) != 2 or any((-down, -across) in straight for down, across in straight):
        return False
    known = looks.at.as_grid(floor.shape) | search.entries.as_grid(floor.shape)
    passed_by = np.pad(floor & ~known, 1)
    # It must have tried both of its own moves from a cell, and no third, before that cell shows anything.
    for cell in dict.fromkeys(search.focus.visits.cells()[:-1]):
        is_inside = 0 <= cell[0] < floor.shape[0] and 0 <= cell[1] < floor.shape[1]
        others = ((cell[0] + down + 1, cell[1] + across + 1) for down, across in STRAIGHT - straight)
        if is_inside and floor[cell] and any(passed_by[other] for other in others):
            return not search.focus.is_top_of_stack or _came_back_from_all(search)
    return False


def _came_back_from_all(search: Search) -> bool:
    """A depth-first search that ends at once on success has not tried all its moves from any cell."""
    return search.focus.visits.cell(-1) == search.origin and len(search.focus.visits) > 2


def find_moves(search: Search, looks: Tries, surely_floor: Floor, maybe_floor: Floor) -> tuple[Rules, Rules]:
    """The narrowest and the widest rules that fit what the search did. Its own lie between the two."""
    entered = search.entered
    tried = _offsets(looks) | _offsets(entered)
    diagonal = entered.where(_is_diagonal(entered))
    widest = Rules(maybe_floor, STRAIGHT)
    pairs = zip(diagonal.focus.cells(), diagonal.at.cells(), strict=True)
    corners = [widest.walls_passed(here, cell) for here, cell in pairs if widest.is_floor(cell)]
    looks_beside = int((looks.distances == 1).sum())
    looks_diagonally = _is_diagonal(looks).sum() > _DIAGONAL_SHARE * looks_beside
    if not (len(diagonal.at) or looks_diagonally):
        tried -= DIAGONAL
    if _goes_only_two_ways(tried, search, looks, surely_floor):
        narrow_moves = frozenset(tried)
        wide_moves = narrow_moves
    elif tried & DIAGONAL:
        narrow_moves = STRAIGHT | (DIAGONAL if len(tried & DIAGONAL) > 1 else tried) if corners else STRAIGHT
        wide_moves = STRAIGHT | DIAGONAL
    else:
        return Rules(surely_floor, STRAIGHT), widest
    passed = max(corners, default=0)
    return Rules(surely_floor, narrow_moves, passed), Rules(maybe_floor, wide_moves, 2)


def fewest_moves(rules: Rules, start: Cell, goals: Collection[Cell]) -> float:
    """The moves of a shortest route, or infinity if there is none."""
    if rules.moves & DIAGONAL:
        return least_cost(rules, start, goals, lambda _cell, _is_diagonal: 1)
    width = rules.floor.shape[1] + 2
    is_open = bytearray(np.pad(rules.floor, 1).tobytes())
    jumps = [down * width + across for down, across in rules.moves]
    ends = {(row + 1) * width + col + 1 for row, col in goals}
    ring = [(start[0] + 1) * width + start[1] + 1]
    moves = 0
    while ring and ends.isdisjoint(ring):
        next_ring = []
        for place in ring:
            for jump in jumps:
                if is_open[place + jump]:
                    is_open[place + jump] = False
                    next_ring.append(place + jump)
        ring = next_ring
        moves += 1
    return moves if ring else math.inf


def least_cost(rules: Rules, start: Cell, goals: Collection[Cell], cost_of: CostOf) -> float:
    """The cost of a cheapest route, by Dijkstra's method, or infinity if there is none."""
    done: set[Cell] = set()
    waiting: list[tuple[float, Cell]] = [(0, start)]
    while waiting:
        cost, here = heappop(waiting)
        if here in goals:
            return cost
        if here in done:
            continue
        done.add(here)
        for offset in rules.moves:
            cell = here[0] + offset[0], here[1] + offset[1]
            if cell not in done and rules.allows(here, cell):
                heappush(waiting, (cost + cost_of(cell, offset in DIAGONAL), cell))
    return math.inf
