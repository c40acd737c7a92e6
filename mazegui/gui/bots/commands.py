"""The commands of a run, and those for micromouse bots."""

from PySide6.QtCore import QObject

from mazegui.gui.common.actions import Actions
from mazegui.gui.common.settings import Settings
from mazegui.gui.common.widgets import present
from mazegui.gui.running.controller import DEFAULT_SPEED, Controller
from mazegui.gui.running.playback_bar import add_playback_actions
from mazegui.i18n import Message
from mazegui.programs.bots import Bot

GO_ON = Message("Go on, backtracking")


class RunCommands(QObject):
    def __init__(self, actions: Actions, settings: Settings, controller: Controller) -> None:
        super().__init__(window := actions.window)
        self._window, self._settings, self._controller = window, settings, controller
        add_playback_actions(actions, controller)
        back, forward = controller.line_back, controller.line_forward
        self._by_line = [
            actions.add(
                "action_line_back", Message("Previous line"), back, "Shift+F7", "<", icon="line-back"
            ),
            actions.add("action_line", Message("Next line"), forward, "Shift+F8", ">", icon="line-forward"),
        ]
        self._go_on = actions.add("action_go_on", GO_ON, controller.go_on, "B")
        actions.add("action_bots", Message("Bots…"), self._choose_bot)
        title = Message("Press the bot's reset at this step")
        self._reset = actions.add("action_reset_bot", title, self._reset_bot)
        controller.set_speed(settings.get("speed", DEFAULT_SPEED))
        controller.moved.connect(self._enable)
        self._enable()

    def _enable(self) -> None:
        for action in self._by_line:
            action.setEnabled(self._controller.shows_lines)
        self._go_on.setEnabled(self._controller.can_go_on)
        self._reset.setVisible(isinstance(self._controller.program, Bot))
        self._reset.setEnabled(self._controller.step > 0)

    def _choose_bot(self) -> None:
        from mazegui.gui.bots.dialog import BotsDialog

        dialog = BotsDialog(self._window, self._settings)
        present(dialog, lambda: self._controller.set_program(dialog.bot) if dialog.bot else None)

    def _reset_bot(self) -> None:
        run = self._controller.run
        if run and isinstance(run.program, Bot):
            self._controller.go_on_with(run.program.with_reset(self._controller.step), play=False)

    def close(self) -> None:
        self._controller.reset()
        self._settings.set(speed=self._controller.speed)
