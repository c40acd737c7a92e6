"""How cells are numbered for the reader. Inside mazegui, a cell is always (row, col)."""

from typing import NamedTuple

from mazegui.core.geometry import Cell
from mazegui.i18n import Message


class Numbering(NamedTuple):
    """(row, col) from the top left or, as a bot counts, (x, y) from the bottom left."""

    bot_rows: int = 0  # the height of the maze, if cells are numbered as a bot does

    def cell(self, cell: Cell) -> Cell:
        return (cell[1], self.bot_rows - 1 - cell[0]) if self.bot_rows else cell

    def message(self, message: Message) -> Message:
        """With every cell among its arguments renumbered."""
        if not self.bot_rows:
            return message
        return message.filled(**{name: self._argument(value) for name, value in message.args.items()})

    def _argument(self, value: object) -> object:
        match value:
            case Message():
                return self.message(value)
            case (int(row), int(col)):
                return self.cell((row, col))
        return value


BY_ROWS = Numbering()
