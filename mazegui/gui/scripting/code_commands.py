"""What helps with reading and writing the code: completion, finding, comments and the size of type."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QKeyEvent, QWheelEvent

from mazegui.core.program import OwnCode
from mazegui.gui.common.actions import Actions
from mazegui.gui.common.banner import Notice, Notify
from mazegui.gui.common.settings import Settings
from mazegui.gui.common.texts import named
from mazegui.gui.common.widgets import label
from mazegui.gui.scripting.code_view import CodeView
from mazegui.gui.scripting.editor_pages import PYTHON
from mazegui.gui.scripting.problem_line import ProblemLine
from mazegui.gui.scripting.program_panel import ProgramPanel
from mazegui.gui.scripting.script_document import ScriptDocument
from mazegui.i18n import Message, _
from mazegui.navigators import Navigator

if TYPE_CHECKING:
    from mazegui.gui.scripting.completion import Completion
    from mazegui.gui.scripting.find_bar import FindBar

_SMALLEST, _LARGEST = 6, 40  # points
_NOTCH = 120  # of a mouse wheel
_RUNNING_KEYS = " ,.<>[]"  # These play, step and set the speed, also from a built-in's code.
_EDITING_KEYS = (Qt.Key.Key_Backspace, Qt.Key.Key_Delete, Qt.Key.Key_Return, Qt.Key.Key_Enter)
_COMMANDING = Qt.KeyboardModifier.ControlModifier | Qt.KeyboardModifier.AltModifier


def _is_typing(event: QKeyEvent) -> bool:
    text = event.text()
    writes = text.isprintable() and text not in _RUNNING_KEYS
    return (writes or event.key() in _EDITING_KEYS) and not event.modifiers() & _COMMANDING


class CodeCommands(QObject):
    def __init__(
        self,
        actions: Actions,
        settings: Settings,
        notify: Notify,
        panel: ProgramPanel,
        script: ScriptDocument,
    ) -> None:
        super().__init__(panel)
        self._actions, self._settings, self._notify = actions, settings, notify
        self._panel, self._script, self._editor = panel, script, script.editor
        self._completion: Completion | None = None
        self._find_bars: dict[CodeView, FindBar] = {}
        self._turned = 0
        self._problem = ProblemLine(
            self._editor, lambda: bool(self._completion and self._completion.isVisible())
        )
        self._note = named(label(wrap=True), "code_note")
        self._note.setContentsMargins(8, 0, 8, 6)
        panel.above.addWidget(self._note)
        panel.below.addWidget(self._problem)
        add = actions.add
        add("action_find", Message("Find and replace…"), self._find, "Ctrl+F", "Ctrl+H")
        self._for_editor = (
            add("action_comment", Message("Comment or uncomment"), self._editor.toggle_comment, "Ctrl+/"),
            add("action_complete", Message("Complete the word"), self._ask_for_words, "Ctrl+Space"),
        )
        self._editor.typed.connect(self._complete)
        panel.source.installEventFilter(self)
        for view in (panel.source, self._editor):
            view.viewport().installEventFilter(self)
        self._set_size(settings.get("code_size", self._editor.font().pointSize()))
        panel.view_changed.connect(self.refresh)
        script.status_changed.connect(self._show_note)
        self.refresh()

    def refresh(self) -> None:
        for action in self._for_editor:
            action.setEnabled(isinstance(self._panel.shown, OwnCode) and self._panel.shows_text)
        for view, bar in self._find_bars.items():
            if view is not self._panel.view or not self._panel.shows_text:
                bar.hide()
            bar.refresh()
        self._problem.refresh()
        self._show_note()

    def _show_note(self) -> None:
        """Above the code stands a built-in's explanation, or whose script this is."""
        program, origin = self._panel.shown, self._script.origin
        text = str(program.explanation) if isinstance(program, Navigator) else ""
        if isinstance(program, OwnCode) and origin.imported and origin.path:
            whose = origin.name if "/" in origin.name else Path(*origin.path.parts[-2:]).as_posix()
            text = _("From Compare: {name}. Save makes a copy, and leaves this file as it is.", name=whose)
        self._note.setText(text)
        self._note.setVisible(bool(text))

    def zoom(self, points: int) -> None:
        self._set_size(self._editor.font().pointSize() + points)
        self._settings.set(code_size=self._editor.font().pointSize())

    def _set_size(self, points: int) -> None:
        for view in (self._panel.source, self._editor):
            view.set_point_size(min(max(points, _SMALLEST), _LARGEST))

    def _find(self) -> None:
        from mazegui.gui.scripting.find_bar import FindBar

        if not self._panel.shows_text:
            self._panel.choose_editor(PYTHON)
        if (view := self._panel.view) not in self._find_bars:
            self._find_bars[view] = FindBar(view)
            self._panel.below.addWidget(self._find_bars[view])
        self._panel.reveal()
        self._find_bars[view].begin()

    def _ask_for_words(self) -> None:
        self._panel.reveal()
        self._editor.setFocus()
        self._complete(asked=True)

    def _complete(self, asked: bool = False) -> None:
        from mazegui.gui.scripting.completion import Completion

        if self._completion is None:
            self._completion = Completion(self._editor)
            self._completion.closed.connect(self._problem.refresh)
        self._completion.offer(asked)

    def _offer_copy(self) -> None:
        if isinstance(self._panel.shown, Navigator):
            text = Message("A built-in navigator cannot be changed, but a copy of it can.")
            self._notify(
                Notice("hint", text, Message("Edit a copy"), self._actions["action_edit_copy"].trigger)
            )
        else:
            self._notify(Notice("hint", Message("Change a bot in your own editor, then press Play.")))

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if isinstance(event, QWheelEvent) and event.modifiers() & Qt.KeyboardModifier.ControlModifier:
            self._turned += event.angleDelta().y()
            if notches := int(self._turned / _NOTCH):
                self._turned -= notches * _NOTCH
                self.zoom(notches)
            return True
        if isinstance(event, QKeyEvent) and _is_typing(event):
            event.accept()  # So a letter does not choose a drawing tool.
            if event.type() == QEvent.Type.KeyPress:
                self._offer_copy()
            return True
        return False
