"""Fills the screen with one window's run, in large type, and afterwards puts the window back as it was."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING

from PySide6.QtCore import QByteArray, QCoreApplication, QEvent, QObject, Qt, QTimer, Signal, SignalInstance
from PySide6.QtWidgets import QBoxLayout, QWidget

from mazegui.gui.common.actions import Actions
from mazegui.gui.common.banner import Notice
from mazegui.gui.common.large_type import set_large_type
from mazegui.gui.running.controller import Controller
from mazegui.i18n import Message

if TYPE_CHECKING:
    from mazegui.gui.presenting.keys import PresentationKeys
    from mazegui.gui.presenting.listing import Listing
    from mazegui.gui.running.bot_view import BotView

PRESENTING_HINT = Notice("hint", Message("Space plays and pauses. Page Down steps, and Page Up steps back."))
_NESTING = 4  # A change of size climbs one level of nested layouts in each pass.
_SETTLE_MS = 250  # The window manager resizes the window some time after it is asked to.


class Presentation(QObject):
    """Nothing can be edited meanwhile. The editors are put away and disabled, no drop is taken, and only
    the commands that show a run keep their keys. The window must lock its own canvas, on `changed`.

    What only a presentation needs is built when the first one begins.
    """

    changed = Signal(bool)  # It says whether the window is presenting.

    def __init__(
        self,
        actions: Actions,
        controller: Controller,
        body: QWidget,
        maze: QWidget,
        put_away: Sequence[QWidget],
    ) -> None:
        """The `body` gets large type, and a bar on top of its column. The `maze` gets the focus."""
        super().__init__(actions.window)
        self.is_on = False
        self._window = actions.window
        self._actions = actions
        self._controller = controller
        self._body = body
        self._maze = maze
        self._put_away = put_away
        self._make_heading: Callable[[], QWidget] = QWidget
        self._code: tuple[QBoxLayout, Callable[[], Listing | None], SignalInstance] | None = None
        self._bot_view: BotView | None = None
        self._keys: PresentationKeys | None = None
        self._bar: QWidget | None = None
        # These say how the window was before the last presentation.
        self._hidden: list[QWidget] = []
        self._disabled: list[QWidget] = []
        self._focused: QWidget | None = None
        self._took_drops = False
        self._geometry = QByteArray()
        self._state = Qt.WindowState.WindowNoState
        self._settling = QTimer(self, interval=_SETTLE_MS, singleShot=True)
        self._settling.timeout.connect(self._settle)
        add = actions.add
        title = Message("Presentation")
        self.action = add("action_present", title, self._toggle, "F11", icon="present", checkable=True)
        self._leave = add("action_end_presentation", Message("End the presentation"), self._escape, "Esc")
        self._leave.setEnabled(False)

    def add_heading(self, make: Callable[[], QWidget]) -> None:
        """Give the bar something of the window's own, such as a title."""
        self._make_heading = make

    def add_code(
        self, beside: QBoxLayout, find: Callable[[], Listing | None], found_anew: SignalInstance
    ) -> None:
        """Show the program at the end of the row that holds the maze.

        `find` is asked whenever the cursor moves, and on the signal.
        """
        self._code = beside, find, found_anew

    def add_step_line(self, bot_view: BotView) -> None:
        """Say in words, at the bottom, what the current step did."""
        self._bot_view = bot_view

    def close(self) -> None:
        """End it for good, before the window's layout is stored or reset."""
        self._end()
        self._settling.stop()

    def _toggle(self) -> None:
        if self.is_on:
            self._end()
        else:
            self._begin()

    def _escape(self) -> None:
        if self._keys and self._keys.escape_means_pause:
            self._keys.pause()
        else:
            self._end()

    def _build(self) -> None:
        # Importing these here speeds the start.
        from mazegui.gui.presenting.keys import PresentationKeys
        from mazegui.gui.presenting.presented_code import PresentedCode
        from mazegui.gui.presenting.presenter_bar import PresenterBar
        from mazegui.gui.presenting.step_line import StepLine

        self._keys = PresentationKeys(self._actions, self._controller)
        code = None
        if self._code:
            beside, find, found_anew = self._code
            code = PresentedCode(self._controller, beside, find)
            self.changed.connect(code.set_presenting)
            found_anew.connect(code.follow)
        self._bar = PresenterBar(self._make_heading(), code.switch if code else None, self._end)
        column = self._body.layout()
        assert isinstance(column, QBoxLayout)
        column.insertWidget(0, self._bar)
        if self._bot_view:
            step_line = StepLine(self._controller, self._bot_view)
            column.addWidget(step_line)
            self.changed.connect(step_line.setVisible)

    def _begin(self) -> None:
        window = self._window
        if not self._bar:
            self._build()
        if not self._settling.isActive():  # Otherwise the window is still on its way back to these.
            self._geometry = window.saveGeometry()
            self._state = window.windowState() & ~Qt.WindowState.WindowFullScreen
        self._settling.stop()
        self._focused = window.focusWidget()
        self._took_drops = window.acceptDrops()
        window.setAcceptDrops(False)
        self._maze.setFocus()
        self._clear_window()
        self._set_on(is_on=True)
        window.setWindowState(self._state | Qt.WindowState.WindowFullScreen)

    def _end(self) -> None:
        if not self.is_on:
            return
        self._set_on(is_on=False)
        # The large type's minimum size must be gone before the window can shrink.
        for _level in range(_NESTING):
            QCoreApplication.sendPostedEvents(None, QEvent.Type.LayoutRequest)
        self._restore_window()
        self._window.setAcceptDrops(self._took_drops)
        is_still_there = self._focused in self._window.findChildren(QWidget)
        if self._focused and is_still_there and self._focused.isVisible():
            self._focused.setFocus()
        self._leave_full_screen()
        self._settling.start()

    def _set_on(self, *, is_on: bool) -> None:
        assert self._bar and self._keys
        self.is_on = is_on
        set_large_type(self._body, is_on)
        self._bar.setVisible(is_on)
        self._keys.set_presenting(is_on)
        self.action.setChecked(is_on)
        self._leave.setEnabled(is_on)
        self.changed.emit(is_on)

    def _clear_window(self) -> None:
        """A hidden editor could still be given the focus, and then typed in. A disabled one cannot."""
        self._hidden = [part for part in self._put_away if not part.isHidden()]
        self._disabled = [part for part in self._put_away if part.isEnabled()]
        for part in self._put_away:
            part.hide()
            part.setEnabled(False)

    def _restore_window(self) -> None:
        for part in self._disabled:
            part.setEnabled(True)
        for part in self._hidden:
            part.show()

    def _leave_full_screen(self) -> None:
        self._window.setWindowState(self._state)
        if not self._window.isMaximized():
            self._window.restoreGeometry(self._geometry)

    def _settle(self) -> None:
        """After a very short presentation, the window manager may have granted full screen too late."""
        if self._window.isFullScreen():
            self._leave_full_screen()
