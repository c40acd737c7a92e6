"""A pupil's program: as blocks if the task is done in blocks and they can show it, and as Python."""

from contextlib import suppress

from PySide6.QtWidgets import QTabWidget

from mazegui.gui.blocks.sheet import BlockSheet
from mazegui.gui.common.texts import named
from mazegui.gui.scripting.code_view import CodeView
from mazegui.i18n import Message, _
from mazegui.lessons.editors import PYTHON
from mazegui.lessons.lesson import Task
from mazegui.programs.blocks import text


class AnswerView(QTabWidget):
    def __init__(self) -> None:
        super().__init__(documentMode=True, tabBarAutoHide=True)
        named(self, "answer_views", Message("Program"))
        self.code = named(CodeView(), "answer", Message("Program"))
        self.sheet = BlockSheet("answer_blocks", Message("No answer."))
        self.sheet.setAccessibleName(_("Blocks"))
        self.addTab(self.sheet.area, _("Blocks"))
        self.addTab(self.code, _("Python"))

    def show_answer(self, task: Task, source: str) -> None:
        self.code.set_breakpoints(())
        self.code.setPlainText(source)
        fits_blocks = False
        with suppress(text.NotShown):
            self.sheet.show_blocks(text.parse(source))
            fits_blocks = True
        self.setTabVisible(self.indexOf(self.sheet.area), fits_blocks)
        as_blocks = fits_blocks and task.editor not in (PYTHON, None)
        self.setCurrentWidget(self.sheet.area if as_blocks else self.code)

    def mark(self, line: int, at_fault: bool = False) -> None:
        self.code.mark(line, at_fault)
        self.sheet.mark(line, at_fault)
