"""Finds and replaces text in the code."""

from PySide6.QtGui import QColor, QHideEvent, QTextCursor, QTextDocument
from PySide6.QtWidgets import QGridLayout, QLineEdit, QTextEdit, QWidget

from mazegui.gui.common import theme
from mazegui.gui.common.texts import named, translated
from mazegui.gui.common.widgets import OwnKeys, button, by_keyboard, label
from mazegui.gui.scripting.code_view import CodeView
from mazegui.i18n import Message, Plural, _

_MOST_TINTED = 500  # Every tint slows the editor's painting, so later matches are only counted.
_LINE_BREAK = "\u2029"  # Qt ends a line of a selection with this.


def _field(name: str, title: Message) -> QLineEdit:
    return translated(named(QLineEdit(), name, title), placeholderText=title)


class FindBar(QWidget):
    """Case counts, as it does in Python."""

    def __init__(self, view: CodeView) -> None:
        super().__init__()
        self._view = view
        self._wanted = _field("find_text", Message("Find"))
        self._new = _field("replace_text", Message("Replace with"))
        self._count = named(label(quiet=True), "find_count")
        following = named(button(Message("Next"), self._next), "find_next")
        close = named(button(Message("Close"), self._leave), "find_close")
        one = named(button(Message("Replace"), self._replace), "replace_one")
        every = named(button(Message("Replace all"), self._replace_all), "replace_all")
        grid = QGridLayout(self)
        grid.setContentsMargins(6, 4, 6, 4)
        grid.setSpacing(4)
        for column, widget in enumerate((self._wanted, self._count, following, close)):
            grid.addWidget(widget, 0, column)
        grid.addWidget(self._new, 1, 0, 1, 2)
        grid.addWidget(one, 1, 2)
        grid.addWidget(every, 1, 3)
        for widget in (self._new, one, every):
            widget.setVisible(not view.isReadOnly())
        for each in (following, close, one, every):
            by_keyboard(each)
        self.setTabOrder(self._wanted, self._new)
        OwnKeys(self._wanted, {"Return": self._next, "Shift+Return": self._previous, "Esc": self._leave})
        OwnKeys(self._new, {"Return": self._replace, "Esc": self._leave})
        self._wanted.textEdited.connect(lambda: self._go(self._view.textCursor().selectionStart()))
        view.textChanged.connect(self.refresh)

    def begin(self) -> None:
        selected = self._view.textCursor().selectedText()
        if selected and _LINE_BREAK not in selected:
            self._wanted.setText(selected)
        self.show()
        self._wanted.selectAll()
        self._wanted.setFocus()
        self.refresh()

    def _leave(self) -> None:
        self._view.setFocus()
        self.hide()

    def hideEvent(self, event: QHideEvent) -> None:
        self._view.highlight("found", [])

    def _matches(self) -> list[QTextCursor]:
        document = self._view.document()
        text = self._wanted.text()
        exactly = QTextDocument.FindFlag.FindCaseSensitively
        matches = []
        found = document.find(text, QTextCursor(document), exactly)
        while not found.isNull():
            if found.block().isVisible():
                matches.append(found)
            found = document.find(text, found, exactly)
        return matches

    def refresh(self) -> None:
        if self.isHidden():
            return
        matches = self._matches()
        colours = theme.current()
        marks = []
        for match in matches[:_MOST_TINTED]:
            mark = QTextEdit.ExtraSelection()
            mark.cursor = match
            mark.format.setBackground(QColor(theme.mix(colours.panel, colours.goal, 0.3)))
            marks.append(mark)
        self._view.highlight("found", marks)
        count = Plural("{n:,} match", "{n:,} matches", len(matches))
        self._count.setText(str(count) if self._wanted.text() else "")

    def _go(self, position: int) -> None:
        """Select the first match from here on, going round at the end."""
        matches = self._matches()
        if matches:
            ahead = (match for match in matches if match.selectionStart() >= position)
            self._view.setTextCursor(next(ahead, matches[0]))
        self.refresh()

    def _next(self) -> None:
        self._go(self._view.textCursor().selectionEnd())

    def _previous(self) -> None:
        position = self._view.textCursor().selectionStart()
        matches = self._matches()
        if matches:
            behind = [match for match in matches if match.selectionEnd() <= position]
            self._view.setTextCursor((behind or matches)[-1])

    def _replace(self) -> None:
        if self._wanted.text() and self._view.textCursor().selectedText() == self._wanted.text():
            self._view.insertPlainText(self._new.text())
        self._next()

    def _replace_all(self) -> None:
        matches = self._matches()
        cursor = self._view.textCursor()
        cursor.beginEditBlock()
        for match in matches:
            match.insertText(self._view.with_stand_ins(self._new.text()))
        cursor.endEditBlock()
        self._count.setText(_("{n:,} replaced", n=len(matches)))
