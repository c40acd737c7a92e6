"""The presentation, which fills the screen and puts the docks away."""

from PySide6.QtCore import QByteArray, QCoreApplication, QEvent, QObject, Qt, QTimer, Signal
from PySide6.QtWidgets import QDockWidget, QMainWindow, QToolBar, QWidget

from mazegui.gui.common.actions import Actions
from mazegui.gui.common.large_type import set_large_type
from mazegui.i18n import Message

_NESTING = 4  # A change of size climbs one level of nested layouts in each pass.
_SETTLE_MS = 250  # The window manager resizes the window later, which shifts the docks.


class Presentation(QObject):
    changed = Signal()

    def __init__(
        self, window: QMainWindow, actions: Actions, extras: list[QWidget], presenter_bar: QWidget
    ) -> None:
        """It hides the `extras` too, and shows the `presenter_bar`."""
        super().__init__(window)
        self._window = window
        self._extras = extras
        self._presenter_bar = presenter_bar
        # These hold the layout from before the last presentation.
        self._docks = QByteArray()
        self._geometry = QByteArray()
        self._state = Qt.WindowState.WindowNoState
        self._settling = QTimer(self, interval=_SETTLE_MS, singleShot=True)
        self._settling.timeout.connect(self._settle)
        add = actions.add
        self._switch = add("action_present", Message("Presentation"), self._toggle, "F11", checkable=True)
        self._leave = add("action_end_presentation", Message("End the presentation"), self._end, "Esc")
        self._leave.setEnabled(False)

    @property
    def _presenting(self) -> bool:
        return self._leave.isEnabled()

    def close(self) -> None:
        """End it for good, before the layout is stored or reset."""
        self._end()
        self._settling.stop()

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
        self.changed.emit()
