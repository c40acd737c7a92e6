"""The Commands menu, which writes a command into the editor."""

from functools import partial

from PySide6.QtWidgets import QMenu, QWidget

from mazegui.gui.common.texts import as_menu_text, named, translated
from mazegui.gui.scripting.editor import Editor
from mazegui.i18n import Message
from mazegui.programs.python.commands import COMMANDS, STEPPING

# These give no value, so each belongs on a line of its own.
_STATEMENTS = {*STEPPING, "avoid_visited", "colour", "label", "maze.expand", "maze.walk_to"}


class CommandMenu(QMenu):
    def __init__(self, parent: QWidget, editor: Editor) -> None:
        super().__init__(parent)
        named(translated(self, title=Message("Commands")), "commands")
        self._editor = editor
        self._of_map = translated(QMenu(self), title=Message("The map"))
        self.aboutToShow.connect(self._list)

    def _list(self) -> None:
        # Importing it here speeds the start.
        from mazegui.gui.scripting.vocabulary import MAP, Word, is_offered

        for menu, prefix, words in ((self, "", COMMANDS), (self._of_map, "maze.", MAP)):
            menu.clear()
            for code, meaning in words:
                if is_offered(Word(code, meaning), self._editor.commands):
                    action = menu.addAction(f"{prefix}{as_menu_text(code)}\t{meaning}")
                    action.triggered.connect(partial(self._write, prefix + code))
        if not self._of_map.isEmpty():
            self.addSeparator()
            self.addMenu(self._of_map)

    def _write(self, code: str, _checked: bool = False) -> None:
        self._editor.insert_command(code, alone=code.partition("(")[0] in _STATEMENTS)
        self._editor.setFocus()
