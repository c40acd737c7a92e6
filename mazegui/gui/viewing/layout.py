"""Where the docks are."""

from PySide6.QtCore import QByteArray, QObject, Qt, Signal
from PySide6.QtWidgets import QDockWidget, QMainWindow

from mazegui.gui.common.actions import Actions
from mazegui.gui.common.settings import Settings
from mazegui.gui.editing.notes_panel import NotesPanel
from mazegui.gui.viewing.dock_widths import DockWidths
from mazegui.i18n import Message

_DOCK_DIGITS = 56  # the usual width of the docks, in characters
_MOST_OF_A_SCREEN = 0.85  # of its width
_DOCK_HEIGHTS = [330, 290]  # Qt keeps the proportion between these.


def _as_text(data: QByteArray) -> str:
    return bytes(data.toBase64().data()).decode()


class DockLayout(QObject):
    about_to_reset = Signal()

    def __init__(
        self,
        window: QMainWindow,
        actions: Actions,
        settings: Settings,
        right: list[QDockWidget],
        notes: NotesPanel,
    ) -> None:
        super().__init__(window)
        self._window = window
        self._settings = settings
        self._right = right
        self._notes = notes
        self.widths = DockWidths(window, settings, right)
        for dock in (*right, notes.dock):
            actions[dock.objectName()] = dock.toggleViewAction()
        actions.add("action_reset_layout", Message("Reset layout"), self._reset)

    @property
    def _usual_width(self) -> int:
        return self._window.fontMetrics().horizontalAdvance("0") * _DOCK_DIGITS

    def restore(self) -> None:
        """Call once the toolbar and the docks are in their places."""
        if not self._window.restoreGeometry(self._saved("geometry")):
            self._fill_a_small_screen()
        # Only a presentation is full screen, and the window never starts in one.
        self._window.setWindowState(self._window.windowState() & ~Qt.WindowState.WindowFullScreen)
        self._window.restoreState(self._saved("layout"))
        self.widths.ensure(self._usual_width)
        self._notes.dock.hide()

    def _fill_a_small_screen(self) -> None:
        """A window that would leave only a rim of the screen free takes that too, for the maze."""
        window = self._window
        room = window.screen().availableSize()
        if _MOST_OF_A_SCREEN * room.width() < window.width() <= room.width():
            window.setWindowState(Qt.WindowState.WindowMaximized)

    def _saved(self, key: str) -> QByteArray:
        return QByteArray.fromBase64(self._settings.get(key, "").encode(errors="ignore"))

    def close(self) -> None:
        self.widths.save()
        geometry = _as_text(self._window.saveGeometry())
        layout = _as_text(self._window.saveState())
        self._settings.set(geometry=geometry, layout=layout)

    def _reset(self) -> None:
        self.about_to_reset.emit()
        self.place_docks()
        self.widths.choose(self._usual_width)

    def place_docks(self) -> None:
        window = self._window
        window.addDockWidget(Qt.DockWidgetArea.LeftDockWidgetArea, self._notes.dock)
        self._notes.show_if_any()
        for dock in self._right:
            window.addDockWidget(Qt.DockWidgetArea.RightDockWidgetArea, dock)
            dock.show()
        window.resizeDocks(self._right, _DOCK_HEIGHTS, Qt.Orientation.Vertical)
