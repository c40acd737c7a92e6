"""The options of the Bots dialog that hold for whichever bot is chosen."""

import re

from PySide6.QtWidgets import QCheckBox, QComboBox, QFormLayout, QLineEdit

from mazegui.core.errors import MazeError
from mazegui.gui.bots.saved_bots import MOST_RUNS, MOST_SECONDS, saved_options
from mazegui.gui.common.settings import Settings
from mazegui.gui.common.texts import named
from mazegui.gui.common.widgets import label, row, spin_box
from mazegui.i18n import Message, _

# An ASCII comma parts steps only before a space, since 1,200 could be one step or two.
_SEPARATOR = r"[,，、]?\s+|[，、]"
_STEP = r"\d{1,9}"
_WHEN_IDLE = {
    "never": Message("Ask me"),
    "once": Message("Press it once"),
    "always": Message("Press it every time"),
}


class BotOptions:
    """All are saved but the steps at which reset is pressed, which suit only one bot in one maze."""

    def __init__(self, form: QFormLayout, settings: Settings) -> None:
        self._settings = settings
        saved = saved_options(settings)
        self._stop = named(QCheckBox(_("Stop at the goal, on arrival number")), "stop_at_goal")
        self._stop.setChecked(saved["runs"] is not None)
        self._runs = spin_box("bot_runs", 1, MOST_RUNS, saved["runs"] or 1)
        self._runs.setAccessibleName(self._stop.text())
        self._runs.setEnabled(self._stop.isChecked())
        self._stop.toggled.connect(self._runs.setEnabled)
        self._run_on = named(QCheckBox(_("Let it run on when it only repeats or waits")), "bot_run_on")
        self._run_on.setChecked(saved["run_on"])
        self._resets = named(QLineEdit(placeholderText=_("never, or steps such as 120 340")), "reset_at")
        self._when_idle = named(QComboBox(), "bot_reset_when_idle")
        for name, title in _WHEN_IDLE.items():
            self._when_idle.addItem(str(title), name)
        self._when_idle.setCurrentIndex(self._when_idle.findData(saved["reset_when_idle"]))
        self._patience = spin_box("bot_patience", 1, MOST_SECONDS, saved["patience"])
        self._patience.setToolTip(_("How long the bot may take to start, or to think."))
        self._add_rows(form)

    def _add_rows(self, form: QFormLayout) -> None:
        heading = label(_("For every bot, also in Compare"))
        heading.setStyleSheet("font-weight: bold")
        heading.setContentsMargins(0, 8, 0, 0)
        form.addRow(_("Press reset at step"), self._resets)
        form.addRow(heading)
        form.addRow(_("Patience, in seconds"), self._patience)
        form.addRow(_("If it waits for reset"), self._when_idle)
        form.addRow("", row(self._stop, self._runs, None))
        form.addRow("", self._run_on)

    def save(self) -> None:
        self._settings.set(
            stop_at_goal=self._stop.isChecked(),
            bot_runs=self._runs.value(),
            bot_run_on=self._run_on.isChecked(),
            bot_reset_when_idle=self._when_idle.currentData(),
            bot_patience=self._patience.value(),
        )

    def resets(self) -> list[int]:
        """The steps at which the bot's reset is to be pressed."""
        words = [word for word in re.split(_SEPARATOR, self._resets.text().strip()) if word]
        for word in words:
            if not re.fullmatch(_STEP, word):
                raise MazeError(
                    Message("“{word}” is not a step. Give whole numbers, with spaces between.", word=word)
                )
        return [int(word) for word in words]
