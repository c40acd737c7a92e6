"""New, Open, Save and recent files."""

from __future__ import annotations

from contextlib import suppress
from pathlib import Path

from PySide6.QtCore import QObject
from PySide6.QtWidgets import QMenu

from mazegui import formats
from mazegui.core import edits
from mazegui.formats.disk import StrPath
from mazegui.gui.desk import Desk
from mazegui.gui.dialogs.size import SizeDialog, SizeForm
from mazegui.gui.kit import prompts
from mazegui.gui.kit.background import wait_for
from mazegui.gui.kit.prompts import Then
from mazegui.gui.kit.widgets import present
from mazegui.gui.kit.words import as_menu_text, say
from mazegui.gui.state.document import Origin
from mazegui.i18n import Message, _

_RECENT = 10
_QUICK_BYTES = 100_000
_QUICK_POINTS = 1_100_000


class Files(QObject):
    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self._desk, self._window, self._document = desk, desk.window, desk.document
        add = desk.actions.add
        add("action_new", Message("New…"), lambda: self.guard(self._new), "Ctrl+N", icon="new")
        add("action_open", Message("Open…"), lambda: self.guard(self._choose), "Ctrl+O", icon="open")
        add("action_save", Message("Save"), self.save, "Ctrl+S", icon="save")
        add("action_save_as", Message("Save as…"), self._save_as, "Ctrl+Shift+S")
        add("action_quit", Message("Quit"), desk.window.close, "Ctrl+Q")
        self._recent = say(QMenu(desk.window), title=Message("Open recent"))
        self._recent.setObjectName("recent")
        self._recent.aboutToShow.connect(self._list_recent)
        desk.actions["menu_recent"] = self._recent.menuAction()
        desk.guards.append(self.guard)
        desk.document.status_changed.connect(self._show_title)
        desk.restyled.connect(self._show_title)
        self._show_title()

    def _show_title(self) -> None:
        # Qt replaces [*] with the mark of unsaved changes.
        name = " ".join(self._document.name.replace("[*]", "[∗]").split())
        self._window.setWindowTitle(f"{name}[*] — mazegui")
        self._window.setWindowModified(self._document.modified)

    def guard(self, then: Then) -> None:
        """Go on once there is no unsaved work, or the user has let it go."""
        if self._document.modified:
            prompts.ask_to_save(self._window, self._document.name, self.save, then)
        else:
            then()

    def _new(self) -> None:
        form = SizeForm(11, 15, self._document.maze.thin)

        def create() -> None:
            maze = edits.starter(*form.chosen)
            self._document.edit(maze, Origin(maze))

        present(SizeDialog(self._window, _("New maze"), form), create)

    def _choose(self) -> None:
        filters = _("All files") + " (*);;" + _("Mazes") + " (*.maze)"
        if path := prompts.choose_file(self._window, _("Open a maze"), self._desk.folder, filters):
            self.open(path)

    def open(self, name: StrPath) -> bool:
        path, quick = Path(name).absolute(), True
        with suppress(OSError, ValueError):
            quick = path.stat().st_size <= _QUICK_BYTES and (path.is_file() or path.is_dir())
        with prompts.reporting(self._window, _("{name} was not opened.", name=path.name)):
            waiting = _("Opening {name}…", name=path.name)
            loaded = (
                formats.read_file(path) if quick else wait_for(self._window, waiting, formats.read_file, path)
            )
            self._document.load(loaded.maze, Origin(loaded.maze, path))
            self._remember(path)
            return True
        return False

    def save(self, then: Then = tuple) -> None:
        if path := self._document.origin.path:
            self._write(path, then)
        else:
            self._save_as(then)

    def _save_as(self, then: Then = tuple) -> None:
        prompts.choose_target(
            self._window,
            _("Save the maze"),
            self._desk.suggest(".maze"),
            {_("Mazes"): ".maze"},
            lambda path, _kind: self._write(path, then),
        )

    def _write(self, path: Path, then: Then) -> None:
        maze = self._document.maze
        with prompts.reporting(self._window, _("The maze was not saved. Your work is still here.")):
            if maze.grid.size <= _QUICK_POINTS:
                formats.write_file(maze, path)
            else:
                wait_for(self._window, _("Saving {name}…", name=path.name), formats.write_file, maze, path)
            self._document.mark_saved(path)
            self._remember(path)
            then()

    def _remember(self, path: Path) -> None:
        recent = dict.fromkeys([str(path), *self._desk.settings.texts("recent")])
        self._desk.settings.set(recent=list(recent)[:_RECENT], folder=str(path.parent))

    def _list_recent(self) -> None:
        self._recent.clear()
        for name in self._desk.settings.texts("recent")[:_RECENT]:
            action = self._recent.addAction(as_menu_text(name))
            action.triggered.connect(lambda _on=False, name=name: self.guard(lambda: self.open(name)))
        if self._recent.isEmpty():
            self._recent.addAction(_("No recent files")).setEnabled(False)
