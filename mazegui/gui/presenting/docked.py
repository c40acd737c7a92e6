"""The main window's presentation, which also has docks to put away and to bring back."""

from collections.abc import Callable

from PySide6.QtCore import QByteArray, QEvent, QObject, QTimer
from PySide6.QtWidgets import QBoxLayout, QDockWidget, QMainWindow, QToolBar, QWidget

from mazegui.gui.common.actions import Actions
from mazegui.gui.presenting.presentation import Presentation
from mazegui.gui.running.controller import Controller


def _box_of(holder: QWidget | None) -> QBoxLayout:
    box = holder.layout() if holder else None
    assert isinstance(box, QBoxLayout)
    return box


class DockedPresentation(Presentation):
    def __init__(
        self,
        window: QMainWindow,
        actions: Actions,
        controller: Controller,
        maze: QWidget,
        input_line: Callable[[], QWidget],
    ) -> None:
        """The `input_line` moves out of its dock meanwhile, so that a program that asks can be answered."""
        body = window.centralWidget()
        assert body
        super().__init__(actions, controller, body, maze, ())
        self._main_window = window
        self._input_line = input_line
        self._input_home: QWidget | None = None
        self._docks = QByteArray()  # This is their layout from before the last presentation.

    def _clear_window(self) -> None:
        window = self._main_window
        docks = window.findChildren(QDockWidget)
        toolbars = window.findChildren(QToolBar, "toolbar")
        self._put_away = [*docks, *toolbars, window.menuBar(), window.statusBar()]
        self._docks = window.saveState()
        super()._clear_window()
        self._input_home = self._input_line().parentWidget()
        _box_of(self._body).addWidget(self._input_line())
        for dock in docks:
            dock.installEventFilter(self)

    def _restore_window(self) -> None:
        for dock in self._main_window.findChildren(QDockWidget):
            dock.removeEventFilter(self)
        _box_of(self._input_home).addWidget(self._input_line())
        super()._restore_window()
        self._main_window.restoreState(self._docks)

    def _settle(self) -> None:
        """The window manager's late change of size shifts the docks."""
        self._main_window.restoreState(self._docks)
        super()._settle()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """A dock is shown when it has news, such as a question. It must not come up on the projector."""
        if event.type() == QEvent.Type.Show:
            QTimer.singleShot(0, self, self._hide_docks)
        return False

    def _hide_docks(self) -> None:
        if self.is_on:
            for dock in self._main_window.findChildren(QDockWidget):
                dock.hide()
