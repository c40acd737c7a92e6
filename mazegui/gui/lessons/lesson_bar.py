"""The bar across the top of a lesson: its tasks, the tally, the buttons, and any warning about saving."""

from collections.abc import Sequence

from PySide6.QtCore import Qt
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QWidget

from mazegui.gui.common import icons, theme
from mazegui.gui.common.texts import named
from mazegui.gui.common.widgets import column, label, row, tool_button
from mazegui.gui.lessons.task_discs import TaskDiscs
from mazegui.i18n import Message, _
from mazegui.lessons.lesson import Task


class LessonBar(QWidget):
    def __init__(self, commands: Sequence[QAction]) -> None:
        super().__init__()
        self.setObjectName("lesson_bar")
        self.setAttribute(Qt.WidgetAttribute.WA_StyledBackground)  # The style sheet draws its lower edge.
        self.tasks = TaskDiscs()
        self._tally = named(label(quiet=True), "tally")
        self._trophy = named(label(), "trophy", Message("You have passed every task!"))
        self.warning = named(label(wrap=True, problem=True), "not_saved")
        self.warning.setContentsMargins(16, 0, 16, 6)
        self.warning.hide()
        buttons = [tool_button(command, text=True) for command in commands]
        self._row = row(self.tasks, self._trophy, self._tally, *buttons, spacing=10, grow=self.tasks)
        self._row.setContentsMargins(12, 4, 10, 4)
        self.setLayout(column(self._row, self.warning, spacing=0))

    def add_icon_button(self, command: QAction) -> None:
        self._row.insertWidget(self._row.indexOf(self._tally) + 1, tool_button(command))

    def show_progress(self, tasks: Sequence[Task], passed: Sequence[bool], current: int) -> None:
        self.tasks.show_tasks(tasks, passed, current)
        side = 2 * self.fontMetrics().height()
        self._trophy.setPixmap(icons.icon("trophy", theme.current().text, side).pixmap(side, side))
        self._trophy.setVisible(all(passed))
        self._tally.setText(_("{passed} of {total} passed", passed=sum(passed), total=len(tasks)))
