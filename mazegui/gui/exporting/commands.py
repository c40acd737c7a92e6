"""Export, Copy as, and pictures."""

import pickle
from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtGui import QGuiApplication

from mazegui import formats
from mazegui.core.program import BringsMaze
from mazegui.formats.disk import write_bytes
from mazegui.gui.canvas.scene import Scene
from mazegui.gui.common import prompts, theme
from mazegui.gui.common.actions import Actions
from mazegui.gui.common.background import wait_for, work_on
from mazegui.gui.common.banner import Notice, Notify
from mazegui.gui.common.prompts import Then
from mazegui.gui.documents.maze_document import MazeDocument
from mazegui.gui.running.controller import Controller
from mazegui.i18n import Message, _

OTHER_FORMATS = [name for name in formats.WRITERS if name != formats.NATIVE]
_STILL = {Message("PNG picture"): ".png", Message("SVG drawing"): ".svg"}
_GIF = {Message("GIF animation"): ".gif"}


class ExportCommands:
    def __init__(
        self, actions: Actions, notify: Notify, document: MazeDocument, controller: Controller, scene: Scene
    ) -> None:
        self._window = actions.window
        self._notify = notify
        self._document = document
        self._controller = controller
        self._scene = scene
        add = actions.add
        for name in OTHER_FORMATS:
            title = formats.WRITERS[name].title
            add(f"export_{name}", Message("{what}…", what=title), partial(self._export, name))
            add(f"copy_{name}", title, partial(self._copy, name))
        add("export_picture", Message("Picture of the maze…"), partial(self._render, _STILL, False))
        add("export_run", Message("Picture of the run…"), partial(self._render, _STILL, True))
        add("export_gif", Message("GIF of the run…"), partial(self._render, _GIF, True))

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

    def _write(self, kinds: dict[Message, str], make: Callable[[Path], bytes]) -> None:
        """A child process may make the bytes, but this one writes them, so Cancel cuts no write short."""

        def write(path: Path) -> None:
            with prompts.reporting(self._window, _("Nothing was exported.")):
                write_bytes(path, make(path))
                self._notify(Notice("good", Message("Exported {name}.", name=path.name)))

        suggestion = self._document.suggest(next(iter(kinds.values())))
        prompts.choose_target(self._window, _("Export"), suggestion, kinds, write)

    def _in_format(self, name: str) -> bytes:
        maze = self._document.maze
        data: bytes = work_on(self._window, maze.grid.size, formats.WRITERS[name].write, maze)
        return data

    def _export(self, name: str) -> None:
        kinds = {formats.WRITERS[name].title: formats.WRITERS[name].suffix}
        self._accept_losses(name, lambda: self._write(kinds, lambda _path: self._in_format(name)))

    def _copy(self, name: str) -> None:
        def copy() -> None:
            with prompts.reporting(self._window, _("Nothing was copied.")):
                QGuiApplication.clipboard().setText(self._in_format(name).decode("utf-8-sig"))
                self._notify(Notice("good", Message("Copied to the clipboard.")))

        self._accept_losses(name, copy)

    def _render(self, kinds: dict[Message, str], with_run: bool) -> None:
        """A run that has begun is shown at the cursor. Otherwise the chosen navigator is run to its end."""
        # Pictures bring in Qt's SVG module and the worksheets, which would slow the start of the window.
        from mazegui.gui.exporting.render import Subject, draw

        def make(path: Path) -> bytes:
            controller = self._controller
            subject = Subject(self._document.maze, theme=theme.current(), overlays=self._scene.overlays)
            subject = subject._replace(hidden=self._scene.hidden)
            run = controller.run
            if with_run and run:
                controller.seek(controller.step)
                # A recording grows while it is being sent to the child process, so a copy is sent.
                run = pickle.loads(pickle.dumps(run)) if controller.recording else run
                subject = subject._replace(run=run, step=controller.step or None)
            elif with_run:
                subject = subject._replace(program=controller.program)
            return wait_for(self._window, _("Drawing {name}…", name=path.name), draw, subject, path)

        with prompts.reporting(self._window, _("Nothing was exported.")):
            if with_run and not isinstance(self._controller.program, BringsMaze):
                self._document.maze.check_runnable()
            self._write(kinds, make)
