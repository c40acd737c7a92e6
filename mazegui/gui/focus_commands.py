"""Undo, Redo, Save and zoom, which act on the maze or on the code: whichever last had the focus."""

from typing import NamedTuple

from PySide6.QtCore import QObject
from PySide6.QtGui import QTextDocument, QUndoStack
from PySide6.QtWidgets import QApplication, QWidget

from mazegui.core.program import OwnCode
from mazegui.gui.common.actions import Actions, set_title
from mazegui.gui.documents.document import Document
from mazegui.gui.documents.maze_document import MazeDocument
from mazegui.gui.editing.maze_canvas import MazeCanvas
from mazegui.gui.scripting.code_commands import CodeCommands
from mazegui.gui.scripting.program_panel import ProgramPanel
from mazegui.gui.scripting.script_document import ScriptDocument
from mazegui.i18n import Message


class _Titles(NamedTuple):
    for_maze: Message
    for_code: Message


_DOCUMENT_TITLES = {
    "action_undo": _Titles(Message("Undo in the maze"), Message("Undo in the script")),
    "action_redo": _Titles(Message("Redo in the maze"), Message("Redo in the script")),
    "action_save": _Titles(Message("Save the maze"), Message("Save the script")),
    "action_save_as": _Titles(Message("Save the maze as…"), Message("Save script as…")),
}
_ZOOM_TITLES = {
    "action_zoom_in": _Titles(Message("Zoom in on the maze"), Message("Make the code larger")),
    "action_zoom_out": _Titles(Message("Zoom out of the maze"), Message("Make the code smaller")),
}
_ZOOM_NOTCHES = 2  # One zoom command does as much to the maze as this many notches of the wheel.


class FocusCommands(QObject):
    def __init__(
        self,
        actions: Actions,
        mazes: MazeDocument,
        canvas: MazeCanvas,
        script: ScriptDocument,
        panel: ProgramPanel,
        code: CodeCommands,
    ) -> None:
        super().__init__(actions.window)
        self._actions = actions
        self._mazes = mazes
        self._canvas = canvas
        self._script = script
        self._panel = panel
        self._code = code
        self._on_code = False
        self._own_maze = mazes.content
        self._titled_for: tuple[bool, bool] | None = None
        titles = _DOCUMENT_TITLES | _ZOOM_TITLES
        for name, slot, keys, icon in (
            ("action_undo", lambda: self._history.undo(), ["Ctrl+Z"], "undo"),
            ("action_redo", lambda: self._history.redo(), ["Ctrl+Shift+Z", "Ctrl+Y"], "redo"),
            ("action_save", lambda: self._document.save(), ["Ctrl+S"], "save"),
            ("action_save_as", lambda: self._document.save_as(), ["Ctrl+Shift+S"], ""),
            ("action_zoom_in", lambda: self._zoom(1), ["Ctrl++", "Ctrl+="], ""),
            ("action_zoom_out", lambda: self._zoom(-1), ["Ctrl+-"], ""),
        ):
            actions.add(name, titles[name].for_maze, slot, *keys, icon=icon)
        app = QApplication.instance()
        assert isinstance(app, QApplication)
        app.focusChanged.connect(self._follow_focus)
        mazes.changed.connect(self._turn_to_maze)
        editor = script.editor
        for signal in (mazes.status_changed, panel.view_changed, editor.undoAvailable, editor.redoAvailable):
            signal.connect(self._refresh)
        self._refresh()

    def _follow_focus(self, _old: QWidget | None, new: QWidget | None) -> None:
        if new and (new is self._canvas or self._panel.isAncestorOf(new)):
            self._on_code = new is not self._canvas
            self._refresh()

    def _turn_to_maze(self) -> None:
        """After a command has changed the maze, Undo must undo that."""
        has_changed = self._mazes.content is not self._own_maze
        self._own_maze = self._mazes.content
        if self._on_code and has_changed:
            self._canvas.setFocus()
            self._follow_focus(None, self._canvas)

    @property
    def _document(self) -> Document:
        """A program's own maze is part of its text, so it counts as the script."""
        if self._on_code and isinstance(self._panel.shown, OwnCode):
            return self._script
        return self._mazes.in_front

    @property
    def _history(self) -> QUndoStack | QTextDocument:
        return self._mazes.history if self._document is self._mazes else self._script.editor.document()

    def _zoom(self, direction: int) -> None:
        if self._on_code:
            self._code.zoom(direction)
        else:
            self._canvas.zoom(_ZOOM_NOTCHES * direction)

    def _refresh(self) -> None:
        history = self._history
        undo = self._actions["action_undo"]
        redo = self._actions["action_redo"]
        if isinstance(history, QUndoStack):
            undo.setEnabled(history.canUndo())
            redo.setEnabled(history.canRedo())
        else:
            undo.setEnabled(history.isUndoAvailable())
            redo.setEnabled(history.isRedoAvailable())
        edits_code = isinstance(history, QTextDocument)
        if (edits_code, self._on_code) != self._titled_for:
            self._titled_for = edits_code, self._on_code
            self._retitle(_DOCUMENT_TITLES, for_code=edits_code)
            self._retitle(_ZOOM_TITLES, for_code=self._on_code)

    def _retitle(self, titles: dict[str, _Titles], for_code: bool) -> None:
        for name, title in titles.items():
            set_title(self._actions[name], title.for_code if for_code else title.for_maze)
