"""What a presented lesson says at the top: the task's title and its instructions."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QResizeEvent, QShowEvent
from PySide6.QtWidgets import QWidget

from mazegui.gui.common.markdown import blocks_of, read_markdown
from mazegui.gui.common.texts import named
from mazegui.gui.common.widgets import column, label, scrolled
from mazegui.gui.presenting.heading import TitleHeading
from mazegui.lessons.lesson import Task

_MOST_LINES = 3  # Longer instructions scroll.


class TaskHeading(QWidget):
    """The paragraphs are run together, to leave the height to the maze."""

    def __init__(self, window: QWidget) -> None:
        super().__init__(window)
        self.hide()  # It waits for the first presentation's bar.
        self._title = TitleHeading(self)
        self._text = named(label(wrap=True), "presented_task")
        self._text.setAlignment(Qt.AlignmentFlag.AlignTop)
        self._text.setMinimumWidth(1)  # One long word must not widen it.
        self._area = scrolled(self._text)
        self.setLayout(column(self._title, self._area, spacing=0))
        self._title.show()

    def show_task(self, task: Task, number: int) -> None:
        self._title.set_title(f"{number}. {task.title}")
        document = read_markdown(task.text)
        self._text.setText(" ".join(word for block in blocks_of(document) for word in block.text().split()))
        self._fit()

    def _fit(self) -> None:
        needed = self._text.heightForWidth(self.width()) if self._text.text() else 0
        self._area.setFixedHeight(min(needed, _MOST_LINES * self._text.fontMetrics().lineSpacing()))

    def showEvent(self, event: QShowEvent) -> None:
        self._fit()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit()
