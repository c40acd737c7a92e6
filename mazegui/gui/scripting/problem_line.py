"""Underlines a mistake when typing pauses, and says below the editor what it is."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING

from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QColor, QTextCharFormat, QTextCursor
from PySide6.QtWidgets import QLabel, QPushButton, QTextEdit

from mazegui.gui.common import theme
from mazegui.gui.common.texts import named, qt_length, translated
from mazegui.gui.common.widgets import by_keyboard
from mazegui.gui.scripting.editor import Editor
from mazegui.i18n import Plural, _

if TYPE_CHECKING:
    from mazegui.gui.scripting.problems import Problem

_PAUSE_MS = 700  # This is longer than the gap between two keys of a slow typist.
_SHORTEST_UNDERLINE = 2  # A single underlined character would be missed, so its whole line is underlined.
_MOST_TINTS = 300  # Each tint slows every repaint.
_TINT = 0.3  # A lookalike's ground has this much of the colour of danger.


class ProblemLine(QLabel):
    """Its owner places `replace_button`, which shows while the mistake is a character such as "（"."""

    def __init__(self, editor: Editor, is_completing: Callable[[], bool]) -> None:
        super().__init__(textFormat=Qt.TextFormat.PlainText, wordWrap=True, margin=5)
        self._editor = editor
        self._is_completing = is_completing
        self.setObjectName("problem")
        self.setProperty("problem", True)
        self.hide()
        self.replace_button = named(QPushButton(), "replace_lookalikes")
        self.replace_button.clicked.connect(self._replace_lookalikes)
        self.replace_button.hide()
        by_keyboard(self.replace_button)
        self._pause = QTimer(self, interval=_PAUSE_MS, singleShot=True)
        self._pause.timeout.connect(self._check)
        editor.textChanged.connect(self.refresh)

    def refresh(self) -> None:
        """Hide the last problem at once, since the edit may have mended it."""
        self.hide()
        self.replace_button.hide()
        self._editor.highlight("problem", [])
        if not self._editor.document().isEmpty():
            self._pause.start()

    def _check(self) -> None:
        # Importing these here speeds the start.
        from mazegui.gui.scripting.problems import first_compiled_problem, first_problem

        if self._is_completing():  # Half a word is no mistake yet. The check is made when the list closes.
            return
        if not self._editor.isVisible():
            return
        if self._editor.is_composing:  # The input method has the rest of the word.
            self._pause.start()
            return
        source = self._editor.exact_text()
        problem = first_compiled_problem(source) if self._editor.language else first_problem(source)
        if not problem:
            return
        tints = [self._tint(source, offset) for offset in problem.lookalikes[:_MOST_TINTS]]
        self._editor.highlight("problem", [self._underline(problem), *tints])
        self.setText(_("Line {line}: {problem}", line=problem.line, problem=problem.message))
        self.show()
        if problem.lookalikes and not self._editor.isReadOnly():
            title = Plural("Replace it", "Replace all {n} such characters", len(problem.lookalikes))
            translated(self.replace_button, text=title).show()

    def _replace_lookalikes(self) -> None:
        from mazegui.programs.python.lookalikes import replaced

        editor = self._editor
        editor.setFocus()  # So that Undo goes to the code.
        editor.replace_text(replaced(editor.exact_text(), compiled=editor.language is not None))

    def _tint(self, source: str, offset: int) -> QTextEdit.ExtraSelection:
        """A tint shows a space too, which an underline hardly does."""
        cursor = QTextCursor(self._editor.document())
        cursor.setPosition(qt_length(source[:offset]))
        cursor.setPosition(qt_length(source[: offset + 1]), QTextCursor.MoveMode.KeepAnchor)
        colours = theme.current()
        mark = QTextEdit.ExtraSelection()
        mark.cursor = cursor
        mark.format.setBackground(QColor(theme.mix(colours.panel, colours.danger, _TINT)))
        return mark

    def _underline(self, problem: Problem) -> QTextEdit.ExtraSelection:
        editor = self._editor
        block = editor.document().findBlockByNumber(min(problem.line, editor.blockCount()) - 1)
        text = block.text()
        start, end = problem.start, problem.end
        if not text[start:end].strip() or end - start < _SHORTEST_UNDERLINE:
            start = len(text) - len(text.lstrip())
            end = len(text)
        mark = QTextEdit.ExtraSelection()
        cursor = QTextCursor(block)
        cursor.setPosition(block.position() + qt_length(text[:start]))
        cursor.setPosition(block.position() + qt_length(text[:end]), QTextCursor.MoveMode.KeepAnchor)
        mark.cursor = cursor
        mark.format.setUnderlineStyle(QTextCharFormat.UnderlineStyle.WaveUnderline)
        mark.format.setUnderlineColor(QColor(theme.current().danger))
        return mark
