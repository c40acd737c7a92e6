"""Gives the user's own code more of the window, and gives that back afterwards."""

from typing import NamedTuple

from PySide6.QtCore import QEvent, QObject, Qt, QTimer
from PySide6.QtWidgets import QDockWidget, QMainWindow, QWidget

from mazegui.core.program import BringsMaze, OwnCode
from mazegui.gui.running.controller import Controller
from mazegui.gui.viewing.dock_widths import DockWidths

# During a run, the program has this share of the docks' height. The log and the variables have the rest.
_SHARE_FOR_TEXT = 0.65
_SHARE_FOR_BLOCKS = 0.8  # Blocks are taller than lines, and have no variables.


class _Width(NamedTuple):
    columns: int  # The docks widen to show so many characters,
    most: float  # but take no more than this share of the window.


_FOR_WRITING = _Width(96, 0.5)  # Blocks and their palette need as much.
_FOR_WATCHING = _Width(84, 0.44)


class EditorRoom(QObject):
    """The docks' width depends only on the kind of program, so that a run never moves the maze.

    While there is no run, the log has nothing to show. It is folded to its title, and the code has its room.
    """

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
        self._widths = widths
        self._width: _Width | None = None  # There is none unless the program is the user's own.
        self._before: list[int] | None = None  # the heights of the docks before any were changed
        self._has_blocks = False
        self._stays_open = False
        self._share = _SHARE_FOR_TEXT
        self._is_open = False  # The log has been given its share, which the user may then change.
        # Playing again drops one run and begins the next, and the log must not fold in between.
        self._soon = QTimer(self, interval=0, singleShot=True)
        self._soon.timeout.connect(self._share_height)
        controller.program_changed.connect(self._follow_program)
        controller.run_changed.connect(self._soon.start)
        for watched in (window, *docks):
            watched.installEventFilter(self)

    def _follow_program(self) -> None:
        program = self._controller.program
        if not isinstance(program, OwnCode):
            self.close()
            return
        width = _FOR_WATCHING if isinstance(program, BringsMaze) else _FOR_WRITING
        if width != self._width:
            self._width = width
            self._widths.lend(self._editor.fontMetrics().horizontalAdvance("0") * width.columns, width.most)
            self._share_height()

    def fit_blocks(self, shown: bool) -> None:
        if shown != self._has_blocks:
            self._has_blocks = shown
            self._share = _SHARE_FOR_BLOCKS if shown else _SHARE_FOR_TEXT
            self._is_open = False
            self._share_height()

    def keep_log_open(self, kept: bool) -> None:
        """A live preview drops its run at every edit, and makes another a moment later."""
        self._stays_open = kept
        self._soon.start()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """Qt shares out the height anew when a dock appears, and when the window is resized."""
        is_window_resized = watched is self._window and event.type() == QEvent.Type.Resize
        if self._width and (is_window_resized or event.type() == QEvent.Type.Show):
            self._soon.start()
        return False

    @property
    def _are_stacked(self) -> bool:
        """Only then does one dock gain what the other gives up."""
        program, log = self._docks
        return program.isVisible() and log.isVisible() and program.x() == log.x()

    def _share_height(self) -> None:
        if not (self._width and self._are_stacked):
            return
        heights = [dock.height() for dock in self._docks]
        total = sum(heights)
        self._before = self._before or heights
        is_in_use = self._controller.run is not None or self._stays_open
        if is_in_use and not self._is_open:
            program_height = round(total * self._share)
            self._resize([program_height, total - program_height])
        elif not is_in_use:
            if self._is_open:
                self._share = heights[0] / total
            folded = self._docks[1].minimumSizeHint().height()
            self._resize([total - folded, folded])
        self._is_open = is_in_use

    def close(self) -> None:
        if self._width:
            self._widths.lend(0)
        if self._before:
            self._resize(self._before)
        self._width = None
        self._before = None
        self._is_open = False

    def _resize(self, heights: list[int]) -> None:
        self._window.resizeDocks(self._docks, heights, Qt.Orientation.Vertical)
        layout = self._window.layout()
        if layout:
            layout.activate()
