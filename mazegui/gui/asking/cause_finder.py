"""Finds out, while the window goes on, why a watched run failed or what turned it away from a cell."""

from __future__ import annotations

from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, QTimer, Signal

from mazegui.core.geometry import Cell

if TYPE_CHECKING:
    from mazegui.core.run import Run
    from mazegui.programs.watching.why import Inquiry

_POLL_MS = 30


class CauseFinder(QObject):
    found = Signal(object)  # It carries the `Cause`, or None if none can be shown.

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._inquiry: Inquiry | None = None
        self._timer = QTimer(self, interval=_POLL_MS)
        self._timer.timeout.connect(self._poll)

    @property
    def busy(self) -> bool:
        return self._inquiry is not None

    def start(self, run: Run, cell: Cell | None = None) -> None:
        from mazegui.programs.watching.why import Inquiry  # Loading it would slow the window's start.

        self.cancel()
        self._inquiry = Inquiry(run, cell)
        self._timer.start()

    def cancel(self) -> None:
        self._timer.stop()
        if self._inquiry:
            self._inquiry.cancel()
        self._inquiry = None

    def _poll(self) -> None:
        if self._inquiry and self._inquiry.is_done:
            cause = self._inquiry.cause
            self.cancel()
            self.found.emit(cause)
