"""Where the docks are, and the presentation mode, which puts them all away."""

from PySide6.QtCore import QByteArray, QCoreApplication, QEvent, QObject, Qt, QTimer, Signal
from PySide6.QtWidgets import QDockWidget, QMainWindow, QToolBar, QWidget

from mazegui.gui.common.actions import Actions
from mazegui.gui.common.large_type import set_large_type
from mazegui.gui.common.settings import Settings
from mazegui.gui.editing.notes_panel import NotesPanel
from mazegui.gui.viewing.dock_widths import DockWidths
from mazegui.i18n import Message

_DOCK_DIGITS = 56  # the usual width of the docks, in characters
_DOCK_HEIGHTS = [330, 290]  # Qt keeps the proportion between these.
_NESTING = 4  # A change of size climbs one level of nested layouts in each pass.
_SETTLE_MS = 250  # The window manager resizes the window later, which shifts the docks.


def _as_text(data: QByteArray) -> str:
    return bytes(data.toBase64().data()).decode()


class DockLayout(QObject):
    presentation_changed = Signal()

    def __init__(
        self,
        window: QMainWindow,
        actions: Actions,
        settings: Settings,
        right: list[QDockWidget],
        notes: NotesPanel,
        extras: list[QWidget],
        presenter_bar: QWidget,
    ) -> None:
        """A presentation hides the `extras` too, and shows the `presenter_bar`."""
        super().__init__(window)
        self._window = window
        self._settings = settings
        self._right = right
        self._notes = notes
        self._extras = extras
        self._presenter_bar = presenter_bar
        # These hold the layout from before the last presentation.
        self._docks = QByteArray()
        self._geometry = QByteArray()
        self._state = Qt.WindowState.WindowNoState
        self.widths = DockWidths(window, settings, right)
        self._settling = QTimer(self, interval=_SETTLE_MS, singleShot=True)
        self._settling.timeout.connect(self._settle)
        for dock in (*right, notes.dock):
            actions[dock.objectName()] = dock.toggleViewAction()
        add = actions.add
        add("action_reset_layout", Message("Reset layout"), self._reset)
        self._switch = add("action_present", Message("Presentation"), self._toggle, "F11", checkable=True)
        self._leave = add("action_end_presentation", Message("End the presentation"), self._end, "Esc")
        self._leave.setEnabled(False)

    @property
    def _presenting(self) -> bool:
        return self._leave.isEnabled()

    @property
    def _usual_width(self) -> int:
        return self._window.fontMetrics().horizontalAdvance("0") * _DOCK_DIGITS

    def restore(self) -> None:
        """Call once the toolbar is there."""
        self._place_docks()
        self._window.restoreGeometry(self._saved("geometry"))
        # Only a presentation is full screen, and the window never starts in one.
        self._window.setWindowState(self._window.windowState() & ~Qt.WindowState.WindowFullScreen)
        self._window.restoreState(self._saved("layout"))
        self.widths.ensure(self._usual_width)
        self._notes.dock.hide()

    def _saved(self, key: str) -> QByteArray:
        return QByteArray.fromBase64(self._settings.get(key, "").encode(errors="ignore"))

    def close(self) -> None:
        self._end()
        self.widths.save()
        geometry = _as_text(self._window.saveGeometry())
        layout = _as_text(self._window.saveState())
        self._settings.set(geometry=geometry, layout=layout)

    def _reset(self) -> None:
        self._end()
        self._settling.stop()
        self._place_docks()
        self.widths.choose(self._usual_width)

    def _place_docks(self) -> None:
        window = self._window
        window.addDockWidget(Qt.DockWidgetArea.LeftDockWidgetArea, self._notes.dock)
        self._notes.show_if_any()
        for dock in self._right:
            window.addDockWidget(Qt.DockWidgetArea.RightDockWidgetArea, dock)
            dock.show()
        window.resizeDocks(self._right, _DOCK_HEIGHTS, Qt.Orientation.Vertical)

    def _toggle(self) -> None:
        if self._presenting:
            self._end()
            return
        window = self._window
        self._settling.stop()
        self._docks = window.saveState()
        self._geometry = window.saveGeometry()
        self._state = window.windowState() & ~Qt.WindowState.WindowFullScreen
        for part in (*window.findChildren(QDockWidget), *window.findChildren(QToolBar, "toolbar")):
            part.hide()
        self._set_presenting(presenting=True)
        window.setWindowState(self._state | Qt.WindowState.WindowFullScreen)

    def _end(self) -> None:
        if self._presenting:
            self._set_presenting(presenting=False)
            # The large type's minimum size must be gone before the window can shrink.
            for _level in range(_NESTING):
                QCoreApplication.sendPostedEvents(None, QEvent.Type.LayoutRequest)
            self._window.restoreState(self._docks)
            self._leave_full_screen()
            self._settling.start()

    def _leave_full_screen(self) -> None:
        self._window.setWindowState(self._state)
        if not self._window.isMaximized():
            self._window.restoreGeometry(self._geometry)

    def _settle(self) -> None:
        """After a very short presentation, the window manager may have granted full screen too late."""
        self._window.restoreState(self._docks)
        if self._window.isFullScreen():
            self._leave_full_screen()

    def _set_presenting(self, presenting: bool) -> None:
        window = self._window
        middle = window.centralWidget()
        assert middle
        set_large_type(middle, presenting)
        self._presenter_bar.setVisible(presenting)
        for part in (window.menuBar(), window.statusBar(), *self._extras):
            part.setVisible(not presenting)
        self._switch.setChecked(presenting)
        self._leave.setEnabled(presenting)
        self.presentation_changed.emit()
