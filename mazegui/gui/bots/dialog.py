"""Keeps a list of named micromouse bots, and chooses one."""

from dataclasses import asdict, fields

from PySide6.QtWidgets import QDialog, QFileDialog, QFormLayout, QLineEdit, QListWidget, QWidget

from mazegui.core.errors import MazeError
from mazegui.gui.bots.options import BotOptions
from mazegui.gui.bots.saved_bots import SavedBot, known_bots, save_bots, usable_bots
from mazegui.gui.common.settings import Settings
from mazegui.gui.common.texts import named
from mazegui.gui.common.widgets import button, column, label, ok_cancel, row
from mazegui.i18n import Message, _
from mazegui.programs.bots import Bot

_EXAMPLE = 0  # The example bot stands first in the list, and cannot be changed.
_WIDEST_LIST = 220


class BotsDialog(QDialog):
    """The list is kept however the dialog is closed."""

    def __init__(self, parent: QWidget, settings: Settings) -> None:
        super().__init__(parent)
        self.bot: Bot | None = None
        self._settings = settings
        self._entries = known_bots(settings)
        self._saved = self._own_entries()
        self._problem = label(wrap=True, problem=True)
        self._list = named(QListWidget(), "bots", Message("Bots"))
        self._list.setMaximumWidth(_WIDEST_LIST)
        self._list.addItems([entry.title for entry in self._entries])
        self._remove = button(Message("Remove"), self._drop)
        form = self._make_form()
        self._options = BotOptions(form, settings)
        about = label(wrap=True, quiet=True)
        about.setText(_("Bots written for the mms simulator run unchanged, with your own rights."))
        right = column(form, about, self._problem, None, ok_cancel(self, _("Use this bot")), spacing=10)
        left = column(self._list, row(button(Message("Add"), self._add), self._remove))
        self.setLayout(row(left, right, margin=14, spacing=14, grow=right))
        self.setWindowTitle(_("Bots"))
        self.resize(760, 420)
        self._list.currentRowChanged.connect(self._show)
        self._list.setCurrentRow(min(max(settings.get("bot", 0), 0), len(self._entries) - 1))

    def _make_form(self) -> QFormLayout:
        self._fields = {field.name: named(QLineEdit(), f"bot_{field.name}") for field in fields(SavedBot)}
        for field in self._fields.values():
            field.textEdited.connect(self._store)
        self._fields["command"].setPlaceholderText("python3 main.py")
        self._fields["build"].setPlaceholderText(_("Optional. It runs before the bot."))
        self._fields["folder"].setAccessibleName(_("Folder"))
        self._browse = button(Message("Choose…"), self._choose_folder)
        form = QFormLayout()
        form.addRow(_("Name"), self._fields["name"])
        form.addRow(_("Command"), self._fields["command"])
        form.addRow(_("Folder"), row(self._fields["folder"], self._browse))
        form.addRow(_("Build command"), self._fields["build"])
        return form

    def _own_entries(self) -> list[SavedBot]:
        return self._entries[_EXAMPLE + 1 :]

    def _show(self, number: int) -> None:
        for name, value in asdict(self._entries[number]).items():
            self._fields[name].setText(value)
            self._fields[name].setCursorPosition(0)
            self._fields[name].setReadOnly(number == _EXAMPLE)
        for control in (self._browse, self._remove):
            control.setEnabled(number > _EXAMPLE)
        self._problem.clear()

    def _store(self) -> None:
        entry = SavedBot(*(field.text() for field in self._fields.values()))
        self._entries[self._list.currentRow()] = entry
        self._list.currentItem().setText(entry.title)

    def _add(self) -> None:
        self._entries.append(SavedBot(_("Bot {n}", n=len(self._entries))))
        self._list.addItem(self._entries[-1].name)
        self._list.setCurrentRow(len(self._entries) - 1)
        self._fields["command"].setFocus()

    def _drop(self) -> None:
        number = self._list.currentRow()
        self._list.setCurrentRow(number - 1)
        self._list.takeItem(number)
        del self._entries[number]

    def _choose_folder(self) -> None:
        folder = QFileDialog.getExistingDirectory(self, _("Folder"), self._fields["folder"].text())
        if folder:
            self._fields["folder"].setText(folder)
            self._store()

    def done(self, result: int) -> None:
        number = self._list.currentRow()
        self._options.save()
        save_bots(self._settings, self._own_entries(), self._saved)
        self._saved = self._own_entries()
        self._settings.set(bot=number)
        try:
            if result:
                # A bot that is not usable is made again, for the error that says why.
                bot = usable_bots(self._settings).get(number) or self._entries[number].bot(self._settings)
                self.bot = bot.with_options(reset_at=self._options.resets())
        except MazeError as error:
            self._problem.setText(str(error))
        else:
            super().done(result)
