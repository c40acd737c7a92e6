"""Judges a route that a program gave as its answer."""

from collections.abc import Callable, Collection, Sequence
from typing import NamedTuple

from mazegui.core.geometry import Cell
from mazegui.i18n import Message, Plural


class Fault(NamedTuple):
    at: int  # This is the position in the route of its first bad cell.
    message: Message


def distance(first: Cell, second: Cell) -> int:
    return abs(first[0] - second[0]) + abs(first[1] - second[1])


def first_fault(
    route: Sequence[Cell],
    size: tuple[int, int],
    is_open: Callable[[Cell, Cell], bool],
    goals: Collection[Cell],
) -> Fault | None:
    """Why a route is not legal. `is_open` is asked of each move between neighbours inside the maze."""
    for at in range(1, len(route)):
        here = route[at - 1]
        cell = route[at]
        if not (0 <= cell[0] < size[0] and 0 <= cell[1] < size[1]):
            return Fault(at, Message("The route leaves the maze at {cell}.", cell=cell))
        if abs(cell[0] - here[0]) == abs(cell[1] - here[1]) == 1:
            return Fault(
                at, Message("The route moves diagonally from {here} to {cell}.", here=here, cell=cell)
            )
        if distance(here, cell) > 1:
            return Fault(at, Message("The route jumps from {here} to {cell}.", here=here, cell=cell))
        if cell != here and not is_open(here, cell):
            return Fault(at, Message("The route crosses a wall at {cell}.", cell=cell))
    if goals and route[-1] not in goals:
        return Fault(
            len(route) - 1, Message("The route ends at {cell}, which is not a goal.", cell=route[-1])
        )
    return None


def compared_with_shortest(moves: int, shortest: int | None) -> Message:
    if shortest is None or moves <= shortest:
        return Plural(
            "Its route is legal, and as short as can be: {n:,} move.",
            "Its route is legal, and as short as can be: {n:,} moves.",
            moves,
        )
    return Message(
        "Its route is legal: {moves:,} moves, where the shortest takes {shortest:,}.",
        moves=moves,
        shortest=shortest,
    )


def compared_with_cheapest(cost: float, cheapest: float | None) -> Message:
    if cheapest is None or cost <= cheapest:
        return Message("It cost {cost:,}, and no route is cheaper.", cost=cost)
    return Message(
        "It cost {cost:,}, where the cheapest route costs {cheapest:,}.", cost=cost, cheapest=cheapest
    )
