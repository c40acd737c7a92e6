"""Follows the runs that the debugger makes for the lines and variables that it lacks."""

from __future__ import annotations

from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, QTimer, Signal

from mazegui.gui.running.speeds import POLL_SECONDS, TICK_MS

if TYPE_CHECKING:
    from mazegui.programs.debugging.debugger import Debugger


class SecondRuns(QObject):
    """It has a timer of its own, since the cursor may be at rest meanwhile."""

    ended = Signal()  # A question that raised `NotYet` can be asked again.

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._debugger: Debugger | None = None
        self._timer = QTimer(self, interval=TICK_MS, singleShot=True)
        self._timer.timeout.connect(self._poll)

    def follow(self, debugger: Debugger) -> None:
        """Call this after asking the debugger anything, as it may have begun a run."""
        self._debugger = debugger if debugger.busy else None
        if self._debugger and not self._timer.isActive():
            self._timer.start()

    def _poll(self) -> None:
        debugger = self._debugger
        if debugger is None:
            return
        debugger.poll(POLL_SECONDS)
        self.follow(debugger)
        if not debugger.busy:
            self.ended.emit()
