"""The Help menu."""

import sys
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from PySide6.QtCore import QStandardPaths, Qt, qVersion
from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QDialog, QDialogButtonBox, QTreeWidget, QTreeWidgetItem

import mazegui
from mazegui.formats.disk import write_bytes
from mazegui.gui.common import icons, prompts
from mazegui.gui.common.actions import Actions
from mazegui.gui.common.banner import Notice, Notify
from mazegui.gui.common.keyboard import with_key_names
from mazegui.gui.common.texts import named
from mazegui.gui.common.widgets import bring_up, column, present
from mazegui.i18n import Message, _
from mazegui.locate import resource

_RUNNING_ACTIONS = ("play", "step", "step_back", "to_end", "reset", "go_on", "faster", "slower", "stop")
# A desktop entry escapes its Exec line twice: once as a quoted argument, and once as a string.
_EXEC_ESCAPES = str.maketrans({"\\": "\\" * 4, "%": "%%", '"': r'\\"', "`": r"\\`", "$": r"\\$"})
# These keys are handled by widgets, so no action knows of them.
_OWN_KEYS = {
    Message("On the maze"): (
        (Message("Move the cell cursor"), "← ↑ → ↓"),
        (Message("Move it ten cells"), "Ctrl + ← ↑ → ↓"),
        (Message("Use the tool, as a click does"), "Enter"),
        (Message("During a run, ask what happened to the cell"), "Enter"),
        (Message("Drag with the tool"), "Shift + ← ↑ → ↓"),
        (Message("Erase"), "Backspace"),
        (Message("Abandon a stroke or a selection"), "Esc"),
    ),
    Message("In a table of results"): (
        (Message("Replay the run"), "Enter"),
        (Message("Sort by this column"), "Space"),
    ),
    Message("In the code editor"): (
        (Message("Play"), "Ctrl+Enter, F5"),
        (Message("Take the word that is offered"), "Enter, Tab"),
        (Message("Indent, and the reverse"), "Tab, Shift+Tab"),
        (Message("Leave the editor"), "Esc"),
    ),
    Message("In a presentation"): (
        (Message("Step forward"), "PgDown → ↓"),
        (Message("Step back"), "PgUp ← ↑"),
        (Message("Show or hide the program"), "C"),
        (Message("Blank the screen"), "B"),
        (Message("Move the cell cursor"), "Shift + ← ↑ → ↓"),
    ),
}


def _keys_of(action: QAction) -> str:
    return "   ".join(key.toString(QKeySequence.SequenceFormat.NativeText) for key in action.shortcuts())


class HelpCommands:
    def __init__(self, actions: Actions, notify: Notify) -> None:
        self._window = actions.window
        self._actions = actions
        self._notify = notify
        add = actions.add
        add("action_manual", Message("Manual"), self._open_manual, "Shift+F1")
        add("action_shortcuts", Message("Keyboard shortcuts"), self._list_shortcuts, "F1")
        install = add("action_install", Message("Add to the applications menu"), self._install)
        install.setVisible(sys.platform == "linux")
        add("action_about", Message("About mazegui"), self._about)

    def _open_manual(self) -> None:
        from mazegui.gui.viewing.manual import Manual  # Importing it here speeds the start.

        shown = [each for each in self._window.findChildren(Manual) if each.isVisible()]
        manual = shown[0] if shown else Manual(self._window)
        manual.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        bring_up(manual)

    def _shortcut_groups(self) -> dict[Message, Sequence[tuple[Message | str, str]]]:
        """Under each heading, the meaning and the keys of each shortcut."""
        commands = {
            name: (action.text().rstrip("…"), _keys_of(action))
            for name, action in self._actions.items()
            if action.shortcuts()
        }
        running = [commands.pop(f"action_{name}") for name in _RUNNING_ACTIONS]
        return {Message("Running"): running, **_OWN_KEYS, Message("Commands"): list(commands.values())}

    def _list_shortcuts(self) -> None:
        dialog = QDialog(self._window)
        tree = named(QTreeWidget(), "shortcuts", Message("Keyboard shortcuts"))
        tree.setHeaderLabels([_("Command"), _("Keys")])
        for title, entries in self._shortcut_groups().items():
            group = QTreeWidgetItem(tree, [str(title)])
            for meaning, keys in entries:
                QTreeWidgetItem(group, [str(meaning), with_key_names(keys)])
        tree.expandAll()
        tree.resizeColumnToContents(0)
        tree.setColumnWidth(0, tree.columnWidth(0) + tree.indentation())
        buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Close, dialog)
        buttons.rejected.connect(dialog.reject)
        dialog.setLayout(column(tree, buttons, margin=12))
        dialog.setWindowTitle(_("Keyboard shortcuts"))
        dialog.resize(520, 580)
        present(dialog)

    def _install(self) -> None:
        """Write the desktop entry that a wheel installs, but make it start this Python."""
        folder = Path(QStandardPaths.writableLocation(QStandardPaths.StandardLocation.ApplicationsLocation))
        python = sys.executable.translate(_EXEC_ESCAPES)
        entry = resource("mazegui.desktop").read_text(encoding="utf-8")
        entry = entry.replace("Exec=mazegui", f'Exec="{python}" -m mazegui')
        entry = entry.replace("Icon=mazegui", f"Icon={resource('icons', 'mazegui.svg')}")
        with suppress(OSError):
            folder.mkdir(parents=True, exist_ok=True)
        with prompts.reporting(self._window, _("mazegui was not added.")):
            write_bytes(folder / "mazegui.desktop", entry.encode(errors="surrogateescape"))
            self._notify(Notice("good", Message("mazegui is now in the applications menu."), passes=True))

    def _about(self) -> None:
        python = ".".join(map(str, sys.version_info[:3]))
        about = _("Draw mazes, and understand how a robot finds its way through them.")
        translation = _("The Traditional Chinese translation is model-written.")
        detail = f"{about}\n{translation}\n\nPython {python}, Qt {qVersion()}"
        box = prompts.message_box(self._window, f"mazegui {mazegui.__version__}", detail)
        box.setIconPixmap(icons.app_icon().pixmap(64, 64))
        present(box)
