"""Lets the variables share the log's dock, so that they take no room from the code."""

from PySide6.QtWidgets import QDockWidget, QStackedWidget, QTabBar, QWidget

from mazegui.core.outcome import Outcome
from mazegui.gui.common.actions import Actions
from mazegui.gui.common.texts import named
from mazegui.gui.common.widgets import by_keyboard, dock, holder, row, tool_button
from mazegui.gui.running.controller import Controller
from mazegui.i18n import Message

_LOG = 0
_VARIABLES = 1
_TITLES = {_LOG: Message("Step log"), _VARIABLES: Message("Variables")}


class LogTabs(QStackedWidget):
    """While the program has lines to step through, tabs and the buttons for that replace the dock's title."""

    def __init__(self, actions: Actions, controller: Controller, log: QWidget, variables: QWidget) -> None:
        super().__init__()
        self._controller = controller
        self._was_stopped_at_line = False
        self._tabs = named(QTabBar(drawBase=False, expanding=False, usesScrollButtons=False), "log_tabs")
        by_keyboard(self._tabs)
        for page in (log, variables):
            self.addWidget(page)
            self._tabs.addTab("")
        buttons = [tool_button(actions[name], text=True) for name in ("action_line_back", "action_line")]
        self._title = holder(row(self._tabs, None, *buttons, spacing=0))
        self._title.setMinimumWidth(1)  # It gives way in a narrow window.
        self.dock: QDockWidget = dock("dock_log", _TITLES[_LOG], self)
        self._title.setParent(self.dock)
        self._title.hide()
        self._tabs.currentChanged.connect(self.setCurrentIndex)
        controller.moved.connect(self._follow)
        self.refresh()

    def refresh(self) -> None:
        for index, title in _TITLES.items():
            self._tabs.setTabText(index, str(title))

    def _follow(self) -> None:
        """The variables come to the front when the run stops at a line."""
        wants_tabs = self._controller.shows_lines
        has_tabs = self.dock.titleBarWidget() is not None
        if wants_tabs != has_tabs:
            self.dock.setTitleBarWidget(self._title if wants_tabs else None)  # type: ignore[arg-type]
            self._title.setVisible(wants_tabs)
        is_stopped_at_line = self._is_stopped_at_line()
        if not wants_tabs:
            self._tabs.setCurrentIndex(_LOG)
        elif is_stopped_at_line and not self._was_stopped_at_line:
            self._tabs.setCurrentIndex(_VARIABLES)
        self._was_stopped_at_line = is_stopped_at_line

    def _is_stopped_at_line(self) -> bool:
        """Whether the run is paused before a line, or has ended with an error in a line that ran."""
        if self._controller.lines.moment:
            return True
        run = self._controller.run
        if run is None or not self._controller.at_end:
            return False
        return run.outcome is Outcome.ERROR and run.stretch.last_moment is not None
