"""Export, Copy as, and pictures."""

from __future__ import annotations

from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtGui import QGuiApplication

from mazegui import formats
from mazegui.formats.disk import write_bytes
from mazegui.gui.canvas.scene import Scene
from mazegui.gui.common import prompts
from mazegui.gui.common.actions import Actions
from mazegui.gui.common.background import work_on
from mazegui.gui.common.banner import Notice, Notify
from mazegui.gui.common.prompts import Then
from mazegui.gui.documents.maze_document import MazeDocument
from mazegui.gui.running.controller import Controller
from mazegui.i18n import Message, _

if TYPE_CHECKING:
    from mazegui.gui.exporting.exporter import PictureExporter

OTHER_FORMATS = [name for name in formats.WRITERS if name != formats.NATIVE]


class ExportCommands:
    def __init__(
        self, actions: Actions, notify: Notify, document: MazeDocument, controller: Controller, scene: Scene
    ) -> None:
        self._window = actions.window
        self._notify = notify
        self._document = document
        self._controller = controller
        self._scene = scene
        self._pictures: PictureExporter | None = None
        add = actions.add
        for name in OTHER_FORMATS:
            title = formats.WRITERS[name].title
            add(f"export_{name}", Message("{what}…", what=title), partial(self._export, name))
            add(f"copy_{name}", title, partial(self._copy, name))
        add("export_picture", Message("Picture of the maze…"), partial(self._export_picture, with_run=False))
        add("export_run", Message("Picture of the run…"), self._export_picture)
        add("export_gif", Message("GIF of the run…"), partial(self._export_picture, animated=True))

    def _accept_losses(self, name: str, then: Then) -> None:
        maze = self._document.maze
        with prompts.reporting(self._window, _("This format cannot hold the maze.")):
            losses = work_on(self._window, maze.grid.size, formats.WRITERS[name].losses, maze)
            if losses:
                listed = "\n".join(f"• {loss}" for loss in losses)
                text = _("This format cannot hold everything.")
                prompts.ask(self._window, text, listed, (_("Go on"), then))
            else:
                then()

    def _write(self, name: str) -> None:
        """A child process may make the bytes, but this one writes them, so Cancel cuts no write short."""

        def write(path: Path) -> None:
            with prompts.reporting(self._window, _("Nothing was exported.")):
                write_bytes(path, self._in_format(name))
                self._notify(Notice("good", Message("Exported {name}.", name=path.name), passes=True))

        writer = formats.WRITERS[name]
        suggestion = self._document.suggest(writer.suffix)
        prompts.choose_target(self._window, _("Export"), suggestion, {writer.title: writer.suffix}, write)

    def _in_format(self, name: str) -> bytes:
        maze = self._document.maze
        data: bytes = work_on(self._window, maze.grid.size, formats.WRITERS[name].write, maze)
        return data

    def _export(self, name: str) -> None:
        self._accept_losses(name, partial(self._write, name))

    def _copy(self, name: str) -> None:
        def copy() -> None:
            with prompts.reporting(self._window, _("Nothing was copied.")):
                QGuiApplication.clipboard().setText(self._in_format(name).decode("utf-8-sig"))
                self._notify(Notice("good", Message("Copied to the clipboard."), passes=True))

        self._accept_losses(name, copy)

    def _export_picture(self, *, with_run: bool = True, animated: bool = False) -> None:
        # Pictures bring in Qt's SVG module and the worksheets, which would slow the start of the window.
        from mazegui.gui.exporting.exporter import PictureExporter

        if self._pictures is None:
            self._pictures = PictureExporter(
                self._window, self._notify, self._document, self._controller, lambda: [self._scene]
            )
        self._pictures.ask(with_run=with_run, animated=animated)
