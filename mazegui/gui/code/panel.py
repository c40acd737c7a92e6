"""Shows the program that made the current step, with that step's line marked."""

from __future__ import annotations

from PySide6.QtWidgets import QWidget

from mazegui.core.program import Program
from mazegui.gui.code.view import CodeView
from mazegui.gui.desk import Desk
from mazegui.gui.kit.widgets import column
from mazegui.gui.kit.words import say
from mazegui.i18n import Message


class ProgramPanel(QWidget):
    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self._controller = desk.controller
        self._shown: Program | None = None
        self._source = say(CodeView(), accessibleName=Message("Program"))
        self._source.setObjectName("source")
        self.setLayout(column(self._source))
        desk.controller.moved.connect(self._follow)
        desk.restyled.connect(self._source.restyle)
        self._follow()

    def _follow(self) -> None:
        run, step = self._controller.run, self._controller.step
        program = run.author_of(step) if run else self._controller.program
        if program is not self._shown:
            self._shown = program
            self._source.mark(0)
            self._source.setPlainText(program.source)
        self._source.mark(run.trace.step(step).line if run else 0)
