"""Gives the docks their width back when a window that squeezed them grows again."""

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QDockWidget, QMainWindow

from mazegui.gui.common.settings import Settings

_HANDLE = 8  # pixels, at most, between the docks and the middle


class DockWidths(QObject):
    """A width counts as chosen if it changes while the window keeps its own."""

    def __init__(self, window: QMainWindow, settings: Settings, docks: list[QDockWidget]) -> None:
        super().__init__(window)
        self._window = window
        self._settings = settings
        self._docks = docks
        self._chosen = settings.get("dock_width", 0)
        self._lent = 0
        self._most_lent = 0.0
        self._last_room = 0
        self._window_width = 0  # Qt resizes the docks before it tells of the window's new size.
        for watched in (window, *docks):
            watched.installEventFilter(self)

    def choose(self, width: int) -> None:
        self._chosen = width
        self._apply()

    def lend(self, width: int, most: float = 0) -> None:
        """Widen the docks for now, to at most this share of the window, without saving that.

        It ends with `lend(0)`, or with the user's next choice.
        """
        self._lent = width
        self._most_lent = most
        self._apply()

    def ensure(self, width: int) -> None:
        """Use the width from the last start, or else this one."""
        self.choose(self._chosen if self._chosen > 0 else width)

    def save(self) -> None:
        self._settings.set(dock_width=self._chosen)

    @property
    def _wanted(self) -> int:
        whole = self._window.width()
        lent = min(self._lent, round(whole * self._most_lent))
        return min(max(self._chosen, lent), whole)

    def _apply(self) -> None:
        window = self._window
        self._window_width = 0
        # While Qt restores a saved layout, it resizes the window before every dock is back in its place.
        nowhere = Qt.DockWidgetArea.NoDockWidgetArea
        placed = [dock for dock in self._docks if window.dockWidgetArea(dock) != nowhere]
        window.resizeDocks(placed, [self._wanted] * len(placed), Qt.Orientation.Horizontal)
        layout = window.layout()
        if layout and window.isVisible():
            layout.activate()
        self._window_width = window.width()

    @property
    def _room(self) -> int:
        """What the middle of the window and the panels on its other side can spare."""
        window = self._window
        middle = window.centralWidget()
        assert middle
        side = window.dockWidgetArea(self._docks[0])
        others = [
            max(dock.width(), dock.minimumSizeHint().width()) + _HANDLE
            for dock in window.findChildren(QDockWidget)
            if not dock.isHidden() and window.dockWidgetArea(dock) != side
        ]
        return window.width() - middle.minimumSizeHint().width() - _HANDLE - max(others, default=0)

    def _adopt(self, width: int) -> None:
        """Take a width as the user's choice, unless the middle of the window forced it."""
        self._last_room = self._room
        is_forced = min(self._room, self._wanted) <= width <= self._wanted
        if not is_forced:
            self._chosen = width
            self._lent = 0

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if isinstance(event, QResizeEvent) and event.size().width() != event.oldSize().width():
            if not isinstance(watched, QDockWidget):
                self._apply()
            elif self._window.width() == self._window_width and event.oldSize().isValid():
                self._adopt(event.size().width())
        elif watched is self._window and event.type() == QEvent.Type.LayoutRequest:
            before = self._last_room
            self._last_room = self._room
            # The middle needs less than it did, so docks that it had squeezed can grow.
            if before < min(self._room, self._wanted):
                self._apply()
        return False
