"""What a bot draws. Its (x, y) counts from the bottom-left, and a cell outside the maze is ignored."""

from collections.abc import Callable
from functools import partial

from mazegui.core.geometry import OFFSETS, Cell
from mazegui.core.storage.board import Board
from mazegui.core.trace.events import Layer
from mazegui.core.trace.recorder import Recorder
from mazegui.i18n import Message

_MOST_TEXTS = 200_000  # Each is kept for the whole run, so a bot that writes a counter would fill the memory.
_LAYERS = Layer.COLOUR, Layer.LABEL, Layer.BELIEVED_WALLS


class Drawing:
    """Many bots clear and draw everything again at each step, so only what then differs is recorded."""

    def __init__(self, board: Board, recorder: Recorder, blocked: Callable[[int, int], bool]) -> None:
        self._board = board
        self._recorder = recorder
        self._blocked = blocked
        # For each layer, the value at each place: as recorded, and as drawn since then.
        self._shown: dict[Layer, dict[int, int]] = {layer: {} for layer in _LAYERS}
        self._drawn: dict[Layer, dict[int, int]] = {layer: {} for layer in _LAYERS}
        self._walls: set[tuple[int, int]] = set()  # the points of those that the bot believes in
        self._texts: dict[str, int] = {}
        self._flagged: set[tuple[int, int]] = set()  # the points of the false walls that were remarked on

    def cell_at(self, x: int, y: int) -> Cell | None:
        cell = self._board.rows - 1 - y, x
        return cell if self._board.contains(cell) else None

    def painter(self, layer: Layer, cell: Cell, value: int) -> Callable[[], None]:
        """A function that draws the value in the cell, as often as the bot asks for that."""
        return partial(self._drawn[layer].__setitem__, self._board.index_of(cell), value)

    def clear(self, layer: Layer) -> None:
        self._drawn[layer].clear()
        self._drawn[layer].update(dict.fromkeys(self._shown[layer], 0))

    def record(self) -> None:
        """Call this before a step, and when none is coming."""
        for layer, drawn in self._drawn.items():
            if not drawn:
                continue
            shown = self._shown[layer]
            for place, value in drawn.items():
                if shown.get(place, 0) != value:
                    if value:
                        shown[place] = value
                    else:
                        del shown[place]
                    self._recorder.mark(layer, place, value)
            drawn.clear()

    def label(self, text: str) -> int:
        """The value that stands for a text."""
        if text not in self._texts and len(self._texts) < _MOST_TEXTS:
            self._texts[text] = self._recorder.label_value(text)
            if len(self._texts) == _MOST_TEXTS:
                message = Message("Only the first {most:,} different texts are shown.", most=_MOST_TEXTS)
                self._recorder.remark(message)
        return self._texts.get(text, 0)

    def wall(self, cell: Cell, heading: int, present: bool) -> None:
        """A cell's value has a bit for each of its sides, so a wall changes the cells on both its faces."""
        row, col = cell
        down, right = OFFSETS[heading]
        neighbour = row + down, col + right
        point = 2 * row + 1 + down, 2 * col + 1 + right
        if (point in self._walls) == present:
            return
        self._walls ^= {point}
        shown = self._shown[Layer.BELIEVED_WALLS]
        drawn = self._drawn[Layer.BELIEVED_WALLS]
        opposite = (heading + 2) % 4
        for face, side in ((cell, heading), (neighbour, opposite)):
            if self._board.contains(face):
                place = self._board.index_of(face)
                sides = drawn.get(place, shown.get(place, 0))
                drawn[place] = sides ^ (1 << side)
        if present and point not in self._flagged and not self._blocked(*point):
            self._flagged.add(point)
            self._recorder.remark(
                Message(
                    "The bot believes in a wall between {cell} and {other}, but there is none "
                    "(setWall {x} {y} {side}).",
                    cell=cell,
                    other=neighbour,
                    x=col,
                    y=self._board.rows - 1 - row,
                    side="nesw"[heading],
                )
            )
