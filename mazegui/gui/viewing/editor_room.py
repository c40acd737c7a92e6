"""Gives the editor more of the window while a script is written, and gives it back afterwards."""

from PySide6.QtCore import QObject, Qt
from PySide6.QtWidgets import QDockWidget, QMainWindow, QWidget

from mazegui.core.program import BringsMaze, OwnCode
from mazegui.gui.running.controller import Controller
from mazegui.gui.viewing.dock_widths import DockWidths

_SHARE_OF_HEIGHT = 0.64  # The rest must hold a useful table of variables.
_SHARE_FOR_BLOCKS = 0.8  # Blocks are taller than lines, and have no variables.
_MOST_COLUMNS = 96  # The docks widen to show so many characters, if the window has room.


class EditorRoom(QObject):
    def __init__(
        self,
        window: QMainWindow,
        controller: Controller,
        editor: QWidget,
        docks: list[QDockWidget],
        widths: DockWidths,
    ) -> None:
        """`docks` are the program's and the log's."""
        super().__init__(window)
        self._window = window
        self._controller = controller
        self._editor = editor
        self._docks = docks
        self._before: list[int] | None = None  # the heights of the docks
        self._widths = widths
        self._has_blocks = False
        controller.program_changed.connect(self._follow)

    def _follow(self) -> None:
        """A program with its own maze is there to be watched, until it is typed in."""
        program = self._controller.program
        if not isinstance(program, OwnCode):
            self.close()
            return
        is_for_writing = not isinstance(program, BringsMaze) or self._editor.hasFocus()
        if is_for_writing and self._before is None:
            self._make_room()

    def fit_blocks(self, shown: bool) -> None:
        if shown != self._has_blocks:
            self._has_blocks = shown
            if self._before:
                self._share_height(self._before)

    def _make_room(self) -> None:
        heights = [dock.height() for dock in self._docks]
        self._before = heights
        self._widths.lend(self._editor.fontMetrics().horizontalAdvance("0") * _MOST_COLUMNS)
        self._share_height(heights)

    def _share_height(self, heights: list[int]) -> None:
        share = _SHARE_FOR_BLOCKS if self._has_blocks else _SHARE_OF_HEIGHT
        total = sum(heights)
        program_height = max(heights[0], round(total * share))
        log_height = max(total - program_height, 1)
        self._share([program_height, log_height])

    def close(self) -> None:
        if self._before:
            self._widths.lend(0)
            self._share(self._before)
        self._before = None

    def _share(self, heights: list[int]) -> None:
        if all(dock.isVisible() for dock in self._docks):
            self._window.resizeDocks(self._docks, heights, Qt.Orientation.Vertical)
        layout = self._window.layout()
        if layout:
            layout.activate()
