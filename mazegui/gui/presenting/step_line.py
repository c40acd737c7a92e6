"""The step log's row for the current step, since a presentation puts the log away."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QShowEvent

from mazegui.core.trace.log import StepLog
from mazegui.gui.common.texts import named
from mazegui.gui.common.widgets import NameLabel
from mazegui.gui.running.bot_view import BotView
from mazegui.gui.running.controller import Controller


class StepLine(NameLabel):
    """It is always one line high, so that the maze holds still."""

    def __init__(self, controller: Controller, bot_view: BotView) -> None:
        super().__init__()
        self._controller = controller
        self._bot_view = bot_view
        named(self, "presented_step")
        self.setProperty("quiet", False)
        self.setAlignment(Qt.AlignmentFlag.AlignCenter)
        controller.moved.connect(self._follow)

    def showEvent(self, event: QShowEvent) -> None:
        self.setFixedHeight(3 * self.fontMetrics().height() // 2)
        self._follow()

    def _follow(self) -> None:
        if self.isVisible():
            self.set_name(" ".join(self._words().split()))

    def _words(self) -> str:
        run = self._controller.run
        step = self._controller.step
        if not (run and 0 < step <= run.logged_steps):
            return ""
        log = StepLog(run)
        log.numbering = self._bot_view.numbering
        row = log.step_row(step)
        return f"{row.what} — {row.why}" if row.why else row.what
