"""What helps with reading and writing the code: completion, finding, comments and the size of type."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QWheelEvent

from mazegui.core.program import OwnCode
from mazegui.gui.common.actions import Actions
from mazegui.gui.common.settings import Settings
from mazegui.gui.common.texts import named
from mazegui.gui.common.widgets import label
from mazegui.gui.scripting.code_view import CodeView
from mazegui.gui.scripting.problem_line import ProblemLine
from mazegui.gui.scripting.program_panel import ProgramPanel
from mazegui.gui.scripting.script_document import ScriptDocument
from mazegui.i18n import Message, _
from mazegui.lessons.editors import PYTHON
from mazegui.navigators import Navigator

if TYPE_CHECKING:
    from mazegui.gui.scripting.completion import Completion
    from mazegui.gui.scripting.find_bar import FindBar

_SMALLEST_POINTS = 6
_LARGEST_POINTS = 40
_WHEEL_NOTCH = 120  # Qt measures a wheel in eighths of a degree, and a notch is 15 degrees.


class CodeCommands(QObject):
    def __init__(
        self, actions: Actions, settings: Settings, panel: ProgramPanel, script: ScriptDocument
    ) -> None:
        super().__init__(panel)
        self._settings = settings
        self._panel = panel
        self._script = script
        self._editor = script.editor
        self._completion: Completion | None = None
        self._find_bars: dict[CodeView, FindBar] = {}
        self._wheel_turned = 0  # A touchpad turns the wheel by less than a notch at a time.
        self._problem = ProblemLine(self._editor, self._is_completing)
        self._note = named(label(wrap=True), "code_note")
        self._note.setContentsMargins(8, 0, 8, 6)
        panel.above.addWidget(self._note)
        panel.below.addWidget(self._problem)
        panel.below.addWidget(self._problem.replace_button, alignment=Qt.AlignmentFlag.AlignLeft)
        add = actions.add
        add("action_find", Message("Find and replace…"), self._find, "Ctrl+F", "Ctrl+H")
        self._comment = add(
            "action_comment", Message("Comment or uncomment"), self._editor.toggle_comment, "Ctrl+/"
        )
        # Chinese input methods take Ctrl+Space, Shift+Space and Ctrl+Period, so the menu names Ctrl+J.
        self._words = add(
            "action_complete", Message("Complete the word"), self._ask_for_words, "Ctrl+J", "Ctrl+Space"
        )
        self._editor.typed.connect(self._complete)
        for view in panel.views:
            self._let_zoom(view)
        panel.view_made.connect(self._let_zoom)
        self._set_size(settings.get("code_size", self._editor.font().pointSize()))
        panel.view_changed.connect(self.refresh)
        script.status_changed.connect(self._show_note)
        self.refresh()

    def _let_zoom(self, view: CodeView) -> None:
        view.viewport().installEventFilter(self)
        view.set_point_size(self._editor.font().pointSize())

    def refresh(self) -> None:
        can_type = self._panel.view is self._editor and self._panel.shows_text
        self._comment.setEnabled(can_type)
        self._words.setEnabled(can_type and not self._editor.language)
        for view, bar in self._find_bars.items():
            if view is not self._panel.view or not self._panel.shows_text:
                bar.hide()
            bar.refresh()
        self._problem.refresh()
        self._show_note()

    def _show_note(self) -> None:
        """Above the code stands a built-in's explanation, or whose script this is."""
        program = self._panel.shown
        origin = self._script.origin
        text = str(program.explanation) if isinstance(program, Navigator) else ""
        if isinstance(program, OwnCode) and self._script.is_excerpt:
            text = _(
                "This is the code from {name}. Save makes a new file, and leaves that one as it is.",
                name=origin.name,
            )
        elif isinstance(program, OwnCode) and origin.imported and origin.path:
            folder_and_file = Path(*origin.path.parts[-2:]).as_posix()
            whose = origin.name if "/" in origin.name else folder_and_file
            text = _("From Compare: {name}. Save makes a copy, and leaves this file as it is.", name=whose)
        if self._panel.shows_module:
            text = _("This file is only shown here. Change it in your own editor, and press Play again.")
        self._note.setText(text)
        self._note.setVisible(bool(text))

    def zoom(self, points: int) -> None:
        self._set_size(self._editor.font().pointSize() + points)
        self._settings.set(code_size=self._editor.font().pointSize())

    def _set_size(self, points: int) -> None:
        for view in self._panel.views:
            view.set_point_size(min(max(points, _SMALLEST_POINTS), _LARGEST_POINTS))

    def _find(self) -> None:
        from mazegui.gui.scripting.find_bar import FindBar  # Importing it here speeds the start.

        if not self._panel.shows_text:
            self._panel.choose_editor(PYTHON)
        view = self._panel.view
        if view not in self._find_bars:
            self._find_bars[view] = FindBar(view)
            self._panel.below.addWidget(self._find_bars[view])
        self._panel.reveal()
        self._find_bars[view].begin()

    def _is_completing(self) -> bool:
        return self._completion is not None and self._completion.isVisible()

    def _ask_for_words(self) -> None:
        self._panel.reveal()
        self._editor.setFocus()
        self._complete(asked=True)

    def _complete(self, asked: bool = False) -> None:
        from mazegui.gui.scripting.completion import Completion  # Importing it here speeds the start.

        if self._editor.language:  # The words that it offers are Python's.
            return
        if self._completion is None:
            self._completion = Completion(self._editor)
            self._completion.closed.connect(self._problem.refresh)
        self._completion.offer(asked)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """Ctrl with the wheel changes the size of the code."""
        if not (isinstance(event, QWheelEvent) and event.modifiers() & Qt.KeyboardModifier.ControlModifier):
            return False
        self._wheel_turned += event.angleDelta().y()
        notches = int(self._wheel_turned / _WHEEL_NOTCH)
        if notches:
            self._wheel_turned -= notches * _WHEEL_NOTCH
            self.zoom(notches)
        return True
