"""The step log and the variables, side by side in one dock, under one row of controls."""

from PySide6.QtWidgets import QCheckBox, QDockWidget, QSizePolicy, QSplitter, QWidget

from mazegui.core.outcome import Outcome
from mazegui.gui.common.actions import Actions
from mazegui.gui.common.deferred import Deferred
from mazegui.gui.common.texts import named, translated
from mazegui.gui.common.widgets import by_keyboard, dock
from mazegui.gui.running.controller import Controller
from mazegui.gui.running.log_panel import LogPanel
from mazegui.gui.scripting.log_title import TITLE, LogTitle
from mazegui.i18n import Message

_LOG_AND_VARIABLES_WIDTHS = [5100, 4900]  # Qt keeps the proportion between these.


class LogPanes(QSplitter):
    """The variables, and the buttons that go line by line, are there only while the program has lines."""

    def __init__(
        self, actions: Actions, controller: Controller, log: LogPanel, variables: Deferred[QWidget]
    ) -> None:
        super().__init__(childrenCollapsible=False)
        self._controller = controller
        self._variables = variables
        self._has_lines: bool | None = None
        self._shows_text = True
        self._was_stopped_at_line = False
        self.addWidget(log)
        # It asks for no room of its own. So the dock can fold to its title, and never pushes the maze aside.
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        self.dock: QDockWidget = dock("dock_log", TITLE, self)
        self.variables_switch = named(translated(QCheckBox(), text=Message("Variables")), "variables_switch")
        self.variables_switch.setChecked(True)
        by_keyboard(self.variables_switch)
        self._title = LogTitle(actions, self.dock, log.bar, self.variables_switch)
        self.dock.setTitleBarWidget(self._title)
        self.variables_switch.toggled.connect(self._show_variables)
        controller.moved.connect(self._follow)
        self._follow()

    def refresh(self) -> None:
        self._title.refresh()

    def set_shows_text(self, shows_text: bool) -> None:
        """Driving and blocks have no variables, so the log then takes their room."""
        self._shows_text = shows_text
        self._show_variables()
        self._title.refresh()

    def _follow(self) -> None:
        """Variables that were switched off come back when the run stops at a line."""
        has_lines = self._controller.shows_lines
        if has_lines != self._has_lines:
            self._has_lines = has_lines
            self._show_variables()
            self._title.offer_lines(has_lines)
        is_stopped_at_line = self._is_stopped_at_line()
        if is_stopped_at_line and not self._was_stopped_at_line:
            self.variables_switch.setChecked(True)
        self._was_stopped_at_line = is_stopped_at_line

    def _show_variables(self) -> None:
        has_variables = bool(self._has_lines) and self._shows_text
        self.variables_switch.setVisible(has_variables)
        is_wanted = has_variables and self.variables_switch.isChecked()
        if is_wanted and not self._variables.made:
            self.addWidget(self._variables.get())
            self.setSizes(_LOG_AND_VARIABLES_WIDTHS)
        if self._variables.made:
            self._variables.made.setVisible(is_wanted)

    def _is_stopped_at_line(self) -> bool:
        """Whether the run is paused before a line, or has ended with an error in a line that ran."""
        if self._controller.lines.moment:
            return True
        run = self._controller.run
        if run is None or not self._controller.at_end:
            return False
        return run.outcome is Outcome.ERROR and run.stretch.last_moment is not None
