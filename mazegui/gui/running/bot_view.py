"""How the user has chosen to see a micromouse bot's run."""

from PySide6.QtCore import QObject, Signal

from mazegui.core.wording.numbering import BY_ROWS, Numbering
from mazegui.gui.running.controller import Controller
from mazegui.programs.bots import Bot


class BotView(QObject):
    """These choices matter only while the program is a bot."""

    changed = Signal()

    def __init__(self, controller: Controller) -> None:
        super().__init__(controller)
        self._controller = controller
        self.counts_as_bot = True  # Cells are numbered (x, y), from the bottom left.
        self.attempt_alone = False  # The trails of earlier attempts are left out.

    @property
    def numbering(self) -> Numbering:
        """How cells are named in everything that the user reads."""
        if self.counts_as_bot and isinstance(self._controller.program, Bot):
            return Numbering(self._controller.maze.rows)
        return BY_ROWS

    def count_as_bot(self, wanted: bool) -> None:
        self.counts_as_bot = wanted
        self.changed.emit()

    def show_attempt_alone(self, wanted: bool) -> None:
        self.attempt_alone = wanted
        self.changed.emit()
