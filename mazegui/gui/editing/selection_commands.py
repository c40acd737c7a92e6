"""Commands that work on the selection, or on the whole maze if nothing is selected."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QMimeData, QObject
from PySide6.QtGui import QGuiApplication

from mazegui.core.editing import regions, transforms
from mazegui.core.editing.regions import Piece, Region
from mazegui.core.maze import Maze
from mazegui.formats import WRITERS, native
from mazegui.gui.common import prompts
from mazegui.gui.common.actions import Actions
from mazegui.gui.common.banner import Notice, Notify
from mazegui.gui.documents.maze_document import MazeDocument
from mazegui.gui.editing.maze_canvas import MazeCanvas
from mazegui.gui.editing.tools.base import Selection
from mazegui.gui.importing.opener import Opener
from mazegui.i18n import Message, _

_PIECE = "application/x-mazegui-piece"


class SelectionCommands(QObject):
    def __init__(
        self, actions: Actions, notify: Notify, document: MazeDocument, canvas: MazeCanvas, opener: Opener
    ) -> None:
        super().__init__(canvas)
        self._notify = notify
        self._document = document
        self._canvas = canvas
        self._opener = opener
        add = actions.add
        self._select_tool = actions["tool_select"]
        self._need_selection = (
            add("action_cut", Message("Cut"), self._cut, "Ctrl+X"),
            add("action_delete", Message("Delete"), self._delete, "Del"),
        )
        add("action_copy", Message("Copy"), self._copy, "Ctrl+C")
        add("action_paste", Message("Paste"), self._paste, "Ctrl+V")
        add("action_select_all", Message("Select all"), self._select_all, "Ctrl+A")
        for name, title, change in (
            ("rotate", Message("Rotate right"), transforms.rotate),
            ("mirror_across", Message("Mirror left to right"), transforms.mirror_across),
            ("mirror_down", Message("Mirror top to bottom"), transforms.mirror_down),
            ("invert", Message("Invert"), transforms.invert),
        ):
            add(f"action_{name}", title, partial(self._transform, change))
        canvas.selected.connect(self._enable)
        self._enable()

    def _enable(self) -> None:
        for action in self._need_selection:
            action.setEnabled(self._canvas.selection is not None)

    @property
    def _region(self) -> Region:
        maze = self._document.maze
        selection = self._canvas.selection
        return selection.region if selection else Region(0, 0, maze.rows, maze.cols)

    def _select_all(self) -> None:
        self._select_tool.trigger()
        self._canvas.select(None)
        self._canvas.select(Selection(self._region))

    def _copy(self) -> None:
        part = regions.crop(self._document.maze, self._region)
        data = QMimeData()
        data.setData(_PIECE, native.write(part.but(start=None, goals=())))
        data.setText(WRITERS["grid"].write(part).decode())
        QGuiApplication.clipboard().setMimeData(data)

    def _cut(self) -> None:
        self._copy()
        self._delete()

    def _delete(self) -> None:
        self._document.edit(regions.erase(self._document.maze, self._region))

    def _paste(self) -> None:
        data = QGuiApplication.clipboard().mimeData()
        canvas = self._canvas
        if data is None or not data.hasFormat(_PIECE):
            if not self._opener.open_offered(data):
                self._notify(
                    Notice("hint", Message("The clipboard holds nothing that could be a maze."), passes=True)
                )
            return
        with prompts.reporting(self._canvas, _("Nothing was pasted.")):
            part = native.parse(bytes(data.data(_PIECE).data()).decode(errors="replace"))
            corner = canvas.cell or (self._region.top, self._region.left)
            self._drop(Piece(self._document.maze, part, corner))

    def _drop(self, piece: Piece) -> None:
        self._document.edit(piece.whole())
        self._select_tool.trigger()
        self._canvas.select(Selection(piece.region, piece))

    def _transform(self, change: Callable[[Maze], Maze]) -> None:
        maze = self._document.maze
        with prompts.reporting(self._canvas, _("The maze was not changed.")):
            _top, _left, rows, cols = self._region
            if self._canvas.selection and (rows, cols) != (maze.rows, maze.cols):
                piece = self._canvas.selection.lifted(maze)
                self._drop(piece._replace(part=change(piece.part)))
            else:
                self._document.edit(change(maze))
