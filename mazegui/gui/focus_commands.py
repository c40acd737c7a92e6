"""Undo, Redo, Save and zoom, which act on the maze or on the code: whichever last had the focus."""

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

# Each action's title for the maze, then for the code.
_CHANGING = {
    "action_undo": (Message("Undo in the maze"), Message("Undo in the script")),
    "action_redo": (Message("Redo in the maze"), Message("Redo in the script")),
    "action_save": (Message("Save the maze"), Message("Save the script")),
    "action_save_as": (Message("Save the maze as…"), Message("Save script as…")),
}
_ZOOMING = {
    "action_zoom_in": (Message("Zoom in on the maze"), Message("Make the code larger")),
    "action_zoom_out": (Message("Zoom out of the maze"), Message("Make the code smaller")),
}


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
        self._actions, self._mazes, self._canvas = actions, mazes, canvas
        self._script, self._panel, self._code = script, panel, code
        self._on_code, self._own_maze = False, mazes.content
        self._titled_for: tuple[bool, bool] | None = None
        for name, slot, keys, icon in (
            ("action_undo", lambda: self._history.undo(), ["Ctrl+Z"], "undo"),
            ("action_redo", lambda: self._history.redo(), ["Ctrl+Shift+Z", "Ctrl+Y"], "redo"),
            ("action_save", lambda: self._document.save(), ["Ctrl+S"], "save"),
            ("action_save_as", lambda: self._document.save_as(), ["Ctrl+Shift+S"], ""),
            ("action_zoom_in", lambda: self._zoom(1), ["Ctrl++", "Ctrl+="], ""),
            ("action_zoom_out", lambda: self._zoom(-1), ["Ctrl+-"], ""),
        ):
            actions.add(name, (_CHANGING | _ZOOMING)[name][0], slot, *keys, icon=icon)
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
        before, self._own_maze = self._own_maze, self._mazes.content
        if self._on_code and self._own_maze is not before:
            self._canvas.setFocus()
            self._follow_focus(None, self._canvas)

    @property
    def _document(self) -> Document:
        """A program's own maze is part of its text, so it counts as the script."""
        return (
            self._script if self._on_code and isinstance(self._panel.shown, OwnCode) else self._mazes.in_front
        )

    @property
    def _history(self) -> QUndoStack | QTextDocument:
        return self._mazes.history if self._document is self._mazes else self._script.editor.document()

    def _zoom(self, direction: int) -> None:
        if self._on_code:
            self._code.zoom(direction)
        else:
            self._canvas.zoom(2 * direction)

    def _refresh(self) -> None:
        steps, actions = self._history, self._actions
        of_maze = isinstance(steps, QUndoStack)
        if isinstance(steps, QUndoStack):
            undo, redo = steps.canUndo(), steps.canRedo()
        else:
            undo, redo = steps.isUndoAvailable(), steps.isRedoAvailable()
        actions["action_undo"].setEnabled(undo)
        actions["action_redo"].setEnabled(redo)
        if (targets := (not of_maze, self._on_code)) != self._titled_for:
            self._titled_for = targets
            for titles, for_code in zip((_CHANGING, _ZOOMING), targets, strict=True):
                for name, pair in titles.items():
                    set_title(actions[name], pair[for_code])
