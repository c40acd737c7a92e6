"""The place of a bot's statistics in the program's dock, and the two switches that go with them."""

from __future__ import annotations

from typing import TYPE_CHECKING

from PySide6.QtWidgets import QWidget

from mazegui.gui.common.actions import Actions
from mazegui.gui.common.prompts import do_nothing
from mazegui.gui.common.texts import named
from mazegui.gui.common.widgets import column
from mazegui.gui.running.bot_view import BotView
from mazegui.gui.running.controller import Controller
from mazegui.i18n import Message
from mazegui.programs.bots import Bot

if TYPE_CHECKING:
    from mazegui.gui.bots.runs_panel import RunsPanel

_SWITCHES = {
    "show_run_alone": Message("This run's trail alone"),
    "show_bot_cells": Message("Cells as (x, y)"),
}


class RunsPage(QWidget):
    """It is empty until a bot is first chosen. The View menu has the switches, as the dock may be closed."""

    def __init__(self, actions: Actions, controller: Controller, bot_view: BotView) -> None:
        super().__init__()
        self._controller = controller
        self._panel: RunsPanel | None = None
        self._switches = {
            actions.add(name, title, do_nothing, checkable=True): title for name, title in _SWITCHES.items()
        }
        actions["show_bot_cells"].setChecked(bot_view.counts_as_bot)
        actions["show_bot_cells"].toggled.connect(bot_view.count_as_bot)
        actions["show_run_alone"].toggled.connect(bot_view.show_attempt_alone)
        self._column = column()
        self.setLayout(self._column)
        named(self, "runs_panel")
        controller.moved.connect(self.refresh)
        self.refresh()

    def refresh(self) -> None:
        is_bot = isinstance(self._controller.program, Bot)
        for switch in self._switches:
            switch.setVisible(is_bot)
        if is_bot and not self._panel:
            from mazegui.gui.bots.runs_panel import RunsPanel

            self._panel = RunsPanel(self._controller, self._switches)
            self._column.addWidget(self._panel)
        if self._panel:
            self._panel.refresh()

    def stop(self) -> None:
        if self._panel:
            self._panel.stop()
