"""Records what a search has waiting, and why it takes each cell when it does."""

from enum import Enum, auto

from mazegui.core.geometry import Cell, Heading, heading_between
from mazegui.core.storage.board import Board
from mazegui.core.trace.events import UNORDERED, Layer
from mazegui.core.trace.recorder import Recorder
from mazegui.i18n import Message

_MOST_CELLS = 1_100_000  # In a larger maze, the numbers and arrows would not fit in a run's marks.
_LARGEST = 10**9  # A mark has 32 bits, which hold the sum of two numbers below this.
# Plain numbers are quicker to record than members of an enum.
_FRONTIER = int(Layer.FRONTIER)
_CAME_FROM = int(Layer.CAME_FROM)
_COST = int(Layer.COST)
_GUESS = int(Layer.GUESS)

_CostAndGuess = tuple[int | None, int | None]


class Order(Enum):
    OLDEST = auto()
    NEWEST = auto()
    LOWEST = auto()


_ALONE = Message("the only one waiting")
_BY_ORDER = {
    Order.OLDEST: Message("oldest of {third:,} waiting"),
    Order.NEWEST: Message("newest of {third:,} waiting"),
    Order.LOWEST: Message("lowest of {third:,} waiting"),
}
_BY_SUM = Message("cost {first} + guess {second} = {sum}, lowest of {third:,} waiting")
_BY_COST = Message("cost {first}, lowest of {third:,} waiting")
_BY_GUESS = Message("guess {second}, lowest of {third:,} waiting")


def _shown(number: object) -> int | None:
    return number if type(number) is int and 0 <= number < _LARGEST else None


def _priority(cost: int | None, guess: int | None) -> int:
    return (cost or 0) + (guess or 0)


class Explainer:
    """The map's queues and link tables tell it what they do, and it writes that down as marks."""

    def __init__(self, board: Board, recorder: Recorder) -> None:
        self._recorder = recorder
        self._origin = board.index_of((0, 0))
        self._across = board.jumps[Heading.EAST]
        self._down = board.jumps[Heading.SOUTH]
        self.in_detail = board.rows * board.cols <= _MOST_CELLS
        self._puts = 0
        self._numbers: dict[Cell, _CostAndGuess] = {}  # For each cell that is waiting.
        # This is the latest cell to come out, with how many were waiting and its numbers.
        self._taken: tuple[Cell, Order, int, _CostAndGuess] | None = None
        self._phrases: dict[str, int] = {}

    def _place(self, cell: Cell) -> int:
        return self._origin + cell[0] * self._down + cell[1] * self._across

    def put(self, cell: Cell, order: Order, numbers: tuple[object, object] | None = None) -> None:
        """The numbers are a cost and a guess. Only whole numbers are shown."""
        self._puts += 1
        place = self._place(cell)
        mark = self._recorder.mark
        turn = self._puts if order is Order.OLDEST else _LARGEST - self._puts  # The lowest turn is next.
        if numbers and self.in_detail:
            cost = _shown(numbers[0])
            guess = _shown(numbers[1])
            earlier = self._numbers.get(cell)
            if cost is not numbers[0] or guess is not numbers[1]:
                turn = UNORDERED  # The order depends on a number that cannot be shown.
            elif earlier and _priority(*earlier) < _priority(cost, guess):
                return  # It still comes out at its lower priority.
            self._numbers[cell] = cost, guess
            if cost is not None:
                mark(_COST, place, cost + 1)
            if guess is not None:
                mark(_GUESS, place, guess + 1)
        elif numbers:
            turn = UNORDERED
        mark(_FRONTIER, place, turn)

    def take(self, cell: Cell, order: Order, waiting: int) -> None:
        self._recorder.mark(_FRONTIER, self._place(cell), 0)
        self._taken = cell, order, waiting, self._numbers.pop(cell, (None, None))

    def link(self, cell: Cell, other: Cell | None) -> None:
        heading = None if other is None else heading_between(cell, other)
        self._recorder.mark(_CAME_FROM, self._place(cell), 0 if heading is None else 2 * heading + 1)

    def explain(self, cell: Cell) -> None:
        """Give the next step its reason, if it expands the cell that was just taken."""
        if not (self.in_detail and self._taken and self._taken[0] == cell and self._recorder.steps_left > 0):
            return
        _cell, order, waiting, (cost, guess) = self._taken
        if cost is not None:
            words = _BY_COST if guess is None else _BY_SUM
        elif guess is not None:
            words = _BY_GUESS
        else:
            words = _ALONE if waiting == 1 else _BY_ORDER[order]
        if words.template not in self._phrases:
            self._phrases[words.template] = self._recorder.phrase(words)
        self._recorder.caption(self._phrases[words.template], cost or 0, guess or 0, waiting)
