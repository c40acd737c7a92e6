"""Checks a pupil's answer in the background."""

from PySide6.QtCore import QObject, QTimer, Signal

from mazegui.lessons.checking import Checking
from mazegui.lessons.lesson import Task

_POLL_MS = 30


class AnswerChecker(QObject):
    checked = Signal(object)  # It carries the Verdict.

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._checking: Checking | None = None
        self._timer = QTimer(self, interval=_POLL_MS)
        self._timer.timeout.connect(self._collect)

    @property
    def busy(self) -> bool:
        return self._checking is not None

    def start(self, task: Task, source: str) -> None:
        self._checking = Checking([(task, source)])
        self._timer.start()

    def cancel(self) -> None:
        self._timer.stop()
        if self._checking:
            self._checking.cancel()
        self._checking = None

    def _collect(self) -> None:
        checking = self._checking
        if checking and checking.collect():
            self._timer.stop()
            self._checking = None
            self.checked.emit(checking.results[0])
