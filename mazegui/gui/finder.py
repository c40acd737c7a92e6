"""Files that are opened from a Mac's Finder or Dock. They come as events, and may come at any time."""

from collections import deque

from PySide6.QtCore import QEvent, QObject, QTimer, Signal
from PySide6.QtGui import QFileOpenEvent
from PySide6.QtWidgets import QApplication

from mazegui.gui.importing.opener import Opener
from mazegui.gui.lessons.commands import LessonCommands

_RETRY_MS = 100  # A file that has to wait is tried again this often.


class Application(QApplication):
    """It catches those events itself, since an event filter would take every event through Python."""

    file_offered = Signal(str)

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QFileOpenEvent) and event.file():
            self.file_offered.emit(event.file())
            return True
        return super().event(event)


class FinderFiles(QObject):
    """Opens the files in turn, as File > Open does. A file waits while a question is on the screen."""

    def __init__(self, window: QObject, opener: Opener, lessons: LessonCommands) -> None:
        super().__init__(window)
        self._opener = opener
        self._lessons = lessons
        self._waiting: deque[str] = deque()
        self._timer = QTimer(self, interval=_RETRY_MS, singleShot=True)
        self._timer.timeout.connect(self._open_next)
        app = QApplication.instance()
        if isinstance(app, Application):
            app.file_offered.connect(self._add)

    def _add(self, path: str) -> None:
        self._waiting.append(path)
        self._timer.start()

    def _open_next(self) -> None:
        if self._waiting and not QApplication.activeModalWidget():
            path = self._waiting.popleft()
            player = self._lessons.player
            if player:  # A lesson hides the main window, so it has to be left first.
                player.leave(lambda: self._opener.open_file(path))
            else:
                self._opener.open_file(path)
        if self._waiting:
            self._timer.start()
