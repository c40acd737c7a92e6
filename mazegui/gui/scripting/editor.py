"""A small code editor: it indents as it is typed in."""

import re

from PySide6.QtCore import QMimeData, Qt, Signal
from PySide6.QtGui import QKeyEvent, QResizeEvent, QTextBlock, QTextCursor

from mazegui.formats.decoding import with_lf
from mazegui.gui.common.texts import qt_length
from mazegui.gui.common.widgets import OwnKeys
from mazegui.gui.scripting.code_view import CodeView

_INDENT = 4
_ENDS_A_BLOCK = ("return", "break", "continue", "pass", "raise")
# After one of these keywords or signs, Python needs a value.
_AWAITS_A_VALUE = re.compile(r"(\b(if|elif|while|not|and|or|in|return)|[-+*/%=<>,(\[{])\s*$")


def _indentation(line: str) -> str:
    return line[: len(line) - len(line.lstrip())]


def _shared_length(one: str, other: str) -> int:
    """How many characters at the start of the two texts are the same."""
    differences = (at for at, (a, b) in enumerate(zip(one, other, strict=False)) if a != b)
    return next(differences, min(len(one), len(other)))


def _insert_into(block: QTextBlock, column: int, text: str) -> None:
    cursor = QTextCursor(block)
    cursor.setPosition(block.position() + column)
    cursor.insertText(text)


def _remove_from(block: QTextBlock, column: int, length: int) -> None:
    cursor = QTextCursor(block)
    cursor.setPosition(block.position() + column)
    cursor.setPosition(cursor.position() + length, QTextCursor.MoveMode.KeepAnchor)
    cursor.removeSelectedText()


class Editor(CodeView):
    """Tab indents, so Escape is the way out for the keyboard."""

    typed = Signal()  # A key has added to a name, or taken from it.
    pasted_whole = Signal()  # All of the text has just been pasted.

    def __init__(self) -> None:
        super().__init__()
        self.commands: tuple[str, ...] | None = None  # Only these are offered. None offers all.
        self.setReadOnly(False)
        OwnKeys(self, {"Ctrl+Y": self.redo, "Ctrl+Shift+Z": self.redo})
        OwnKeys(self, {"Esc": lambda: self.window().focusNextChild()})

    def replace_text(self, text: str) -> int:
        """Replace what differs as one undo step, and keep the cursor, scroll and breakpoints.

        Returns the first line that has changed.
        """
        cursor = self.textCursor()
        place = cursor.position()
        scroll = self.verticalScrollBar().value()
        breakpoints = self.breakpoints
        old = self.exact_text()
        head = _shared_length(old, text)
        tail = _shared_length(old[head:][::-1], text[head:][::-1])
        cursor.beginEditBlock()
        cursor.setPosition(qt_length(old[:head]))
        cursor.setPosition(qt_length(old[: len(old) - tail]), QTextCursor.MoveMode.KeepAnchor)
        cursor.insertText(self.with_stand_ins(text[head : len(text) - tail]))
        cursor.endEditBlock()
        cursor.setPosition(min(place, self.document().characterCount() - 1))
        self.setTextCursor(cursor)
        self.verticalScrollBar().setValue(scroll)
        self.set_breakpoints(breakpoints)
        return old.count("\n", 0, head) + 1

    def insertFromMimeData(self, source: QMimeData) -> None:
        super().insertFromMimeData(source)
        pasted = with_lf(source.text()).strip()
        if pasted and not self.isReadOnly() and self.exact_text().strip() == pasted:
            self.pasted_whole.emit()

    @property
    def is_composing(self) -> bool:
        """Whether an input method is showing text that is not yet typed."""
        return bool(self.textCursor().block().layout().preeditAreaText())

    def around_cursor(self) -> tuple[str, str]:
        """All the text before the cursor, and all after it."""
        cursor = self.textCursor()
        cursor.clearSelection()
        cursor.setPosition(0, QTextCursor.MoveMode.KeepAnchor)
        at = len(cursor.selectedText())
        text = self.exact_text()
        return text[:at], text[at:]

    def insert_command(self, code: str, alone: bool) -> None:
        """A command gets a line of its own, unless it gives a value and one is awaited at the cursor."""
        cursor = self.textCursor()
        before = self._before_cursor()
        cursor.beginEditBlock()
        line = cursor.block().text()
        if not alone and (cursor.hasSelection() or _AWAITS_A_VALUE.search(before)):
            touches_a_word = before[-1:].isalpha() and not cursor.hasSelection()
            self.insertPlainText(f" {code}" if touches_a_word else code)
        elif line.strip() and not before.strip():
            cursor.setPosition(cursor.block().position())
            cursor.insertText(f"{_indentation(line)}{code}\n")
        else:
            self.moveCursor(QTextCursor.MoveOperation.EndOfBlock)
            if line.strip():
                self._new_line(line)
            self.insertPlainText(code)
        cursor.endEditBlock()
        self.ensureCursorVisible()

    @property
    def _comment_sign(self) -> str:
        return "//" if self.language else "#"

    def toggle_comment(self) -> None:
        """Comment the selected lines out, or back in if all of them are comments."""
        blocks = [block for block in self._selected_blocks() if block.text().strip()]
        sign = self._comment_sign
        commented = all(block.text().lstrip().startswith(sign) for block in blocks)
        margin = min((len(_indentation(block.text())) for block in blocks), default=0)
        cursor = self.textCursor()
        cursor.beginEditBlock()
        for block in blocks:
            if commented:
                opening = f"{sign} " if block.text().lstrip().startswith(f"{sign} ") else sign
                _remove_from(block, len(_indentation(block.text())), len(opening))
            else:
                _insert_into(block, margin, f"{sign} ")
        cursor.endEditBlock()

    def _selected_blocks(self) -> list[QTextBlock]:
        """A selection that ends at the start of a line leaves that line out."""
        cursor = self.textCursor()
        document = self.document()
        end = cursor.selectionEnd() - 1 if cursor.hasSelection() else cursor.position()
        first = document.findBlock(cursor.selectionStart()).blockNumber()
        last = document.findBlock(end).blockNumber()
        return [document.findBlockByNumber(number) for number in range(first, last + 1)]

    def _before_cursor(self) -> str:
        """The cursor's line, as far as the cursor or the start of the selection."""
        cursor = self.textCursor()
        cursor.setPosition(cursor.selectionStart())
        cursor.movePosition(QTextCursor.MoveOperation.StartOfBlock, QTextCursor.MoveMode.KeepAnchor)
        return cursor.selectedText()

    def resizeEvent(self, event: QResizeEvent) -> None:
        """A bar that opens below the code, to tell of a mistake, must not hide the line being typed."""
        super().resizeEvent(event)
        was_in_view = 0 <= self.cursorRect().top() < event.oldSize().height()
        if was_in_view and self.hasFocus() and not self.marked_line:
            self.ensureCursorVisible()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key = event.key()
        before = self._before_cursor()
        selecting = self.textCursor().hasSelection()
        if key in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self._new_line(before)
        elif key == Qt.Key.Key_Backtab or (key == Qt.Key.Key_Tab and selecting):
            self._shift(outwards=key == Qt.Key.Key_Backtab)
        elif key == Qt.Key.Key_Tab:
            self.insertPlainText(" " * (_INDENT - len(before) % _INDENT))
        elif key == Qt.Key.Key_Backspace and set(before) == {" "} and not selecting:
            cursor = self.textCursor()
            spaces = (len(before) - 1) % _INDENT + 1
            cursor.setPosition(cursor.position() - spaces, QTextCursor.MoveMode.KeepAnchor)
            cursor.removeSelectedText()
        elif self.language and event.text() == "}" and before.isspace() and not selecting:
            self._shift(outwards=True)
            super().keyPressEvent(event)
        else:
            super().keyPressEvent(event)
            if re.fullmatch(r"[\w.]", event.text()) or key == Qt.Key.Key_Backspace:
                self.typed.emit()

    def _new_line(self, before: str) -> None:
        indent = _indentation(before)
        code = before.partition(self._comment_sign)[0].strip()
        unit = "\t" if indent.startswith("\t") else " " * _INDENT
        if code.endswith("{" if self.language else ":"):
            indent += unit
        elif not self.language and code.partition(" ")[0] in _ENDS_A_BLOCK:
            indent = indent.removesuffix(unit)
        self.insertPlainText("\n" + indent)
        self.ensureCursorVisible()

    def _shift(self, outwards: bool) -> None:
        cursor = self.textCursor()
        cursor.beginEditBlock()
        for block in self._selected_blocks():
            if outwards:
                indent = _indentation(block.text())
                width = 1 if indent.startswith("\t") else min(len(indent), _INDENT)
                _remove_from(block, 0, width)
            else:
                _insert_into(block, 0, " " * _INDENT)
        cursor.endEditBlock()
