"""The commands for micromouse bots."""

from PySide6.QtCore import QObject

from mazegui.gui.common.actions import Actions
from mazegui.gui.common.settings import Settings
from mazegui.gui.common.widgets import present
from mazegui.gui.running.controller import Controller
from mazegui.gui.running.stand_ins import go_on_with
from mazegui.i18n import Message
from mazegui.programs.bots import Bot


class BotCommands(QObject):
    def __init__(self, actions: Actions, settings: Settings, controller: Controller) -> None:
        super().__init__(actions.window)
        self._window = actions.window
        self._settings = settings
        self._controller = controller
        actions.add("action_bots", Message("Bots…"), self._choose_bot)
        title = Message("Press the bot's reset at this step")
        self._reset = actions.add("action_reset_bot", title, self._reset_bot)
        controller.moved.connect(self._enable)
        self._enable()

    def _enable(self) -> None:
        self._reset.setVisible(isinstance(self._controller.program, Bot))
        self._reset.setEnabled(self._controller.step > 0)

    def _choose_bot(self) -> None:
        from mazegui.gui.bots.dialog import BotsDialog  # Importing it here speeds the start.

        dialog = BotsDialog(self._window, self._settings)

        def use_bot() -> None:
            if dialog.bot:
                self._controller.set_program(dialog.bot)

        present(dialog, use_bot)

    def _reset_bot(self) -> None:
        run = self._controller.run
        if run and isinstance(run.program, Bot):
            go_on_with(self._controller, run.program.with_reset(self._controller.step), play=False)
