"""The least that an attempt can cost in a maze, by whole cells and right angles.

A straight move of n cells has an effective distance of n + 1. So each cell costs 1, the first move 1 more,
and each corner 2: the turn, and the next move. Turning at the start is free, since the attempt has not begun.
Dijkstra's search finds the least sum, over the states (cell, axis of travel).

A bot that takes diagonals, or stops half-way into a goal, can cost less.
"""

from heapq import heappop, heappush

from mazegui.core.storage.board import Board
from mazegui.i18n import Message

MOST_CELLS = 250_000  # A contest maze has 256 or 1,024. The search is in plain Python.
_FIRST_MOVE = 1
_CORNER = 2
_AXES = (0, 1)  # north to south, and east to west


def best_possible_cost(board: Board) -> int | None:
    """None if no goal can be reached."""
    start = board.index_of(board.start)
    goals = set(map(board.index_of, board.goals))
    jumps = board.jumps
    if start in goals:
        return 0
    waiting = [(_FIRST_MOVE, start, axis) for axis in _AXES]
    settled = bytearray(2 * len(board.exits))
    while waiting:
        cost, place, axis = heappop(waiting)
        if place in goals:
            return cost
        state = 2 * place + axis
        if settled[state]:
            continue
        settled[state] = True
        other_axis = 1 - axis
        heappush(waiting, (cost + _CORNER, place, other_axis))
        for heading in (axis, axis + 2):  # the two opposite headings along the axis
            if board.exits[place] & (1 << heading):
                heappush(waiting, (cost + 1, place + jumps[heading], axis))
    return None


def compared_with_best_possible(best: float | None, possible: int) -> Message:
    if best is None:
        return Message("Best possible without diagonals: {possible:,}.", possible=possible)
    if best == possible:
        return Message(
            "Best possible without diagonals: {possible:,}. Best run: the same.", possible=possible
        )
    figures = {"gap": abs(best - possible), "possible": possible}
    if best > possible:
        return Message("Best possible without diagonals: {possible:,}. Best run: {gap:g} more.", **figures)
    return Message("Best possible by whole cells: {possible:,}. Best run: {gap:g} less.", **figures)
