"""Open, Quit, the recent files, and the name in the title bar."""

from PySide6.QtCore import QObject
from PySide6.QtWidgets import QMenu

from mazegui.gui.common import prompts
from mazegui.gui.common.actions import Actions
from mazegui.gui.common.settings import Settings
from mazegui.gui.common.texts import as_menu_text, as_window_title, named, translated
from mazegui.gui.documents.maze_document import MazeDocument
from mazegui.gui.importing.opener import Opener
from mazegui.i18n import Message, _


def _file_kinds() -> dict[Message, str]:
    return {
        Message("All files"): "*",
        Message("Mazes"): "*.maze",
        prompts.PROGRAMS: prompts.program_patterns(),
        Message("Lessons"): "*.lesson",
        Message("Hand-ins"): "*.handin",
        Message("Text and box drawings"): "*.txt *.md",
        Message("SVG drawings"): "*.svg",
        Message("Spreadsheets"): "*.xlsx *.csv",
        Message("Jupyter notebooks"): "*.ipynb",
        Message("Karel and Reeborg worlds"): "*.w *.json",
    }


class FileCommands(QObject):
    def __init__(self, actions: Actions, settings: Settings, document: MazeDocument, opener: Opener) -> None:
        window = actions.window
        super().__init__(window)
        self._window = window
        self._settings = settings
        self._document = document
        self._opener = opener
        actions.add("action_open", Message("Open…"), self._choose, "Ctrl+O", icon="open")
        self._read_again = actions.add(
            "action_read_again", Message("Read it differently…"), opener.read_again
        )
        actions.add("action_quit", Message("Quit"), window.close, "Ctrl+Q")
        self._recent = named(translated(QMenu(window), title=Message("Open recent")), "recent")
        self._recent.aboutToShow.connect(self._list_recent)
        actions["menu_recent"] = self._recent.menuAction()
        document.status_changed.connect(self.show_title)
        document.changed.connect(self._offer_read_again)
        self.show_title()
        self._offer_read_again()

    def _offer_read_again(self) -> None:
        self._read_again.setVisible(self._opener.can_read_again)

    def show_title(self) -> None:
        self._window.setWindowTitle(f"{as_window_title(self._document.in_front.name)}[*] — mazegui")
        self._window.setWindowModified(self._document.in_front.unsaved)

    def _choose(self) -> None:
        filters = ";;".join(f"{kind} ({patterns})" for kind, patterns in _file_kinds().items())
        title = _("Open a maze, a program or a lesson")
        path = prompts.choose_file(self._window, title, self._settings.last_folder, filters)
        if path:
            self._opener.open_file(path)

    def _list_recent(self) -> None:
        self._recent.clear()
        for name in self._settings.texts("recent"):
            action = self._recent.addAction(as_menu_text(name))
            action.triggered.connect(lambda _on=False, name=name: self._opener.open_file(name))
        if self._recent.isEmpty():
            self._recent.addAction(_("No recent files")).setEnabled(False)
