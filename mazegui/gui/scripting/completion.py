"""The list of words that opens at the editor's cursor."""

from PySide6.QtCore import QEvent, QObject, Qt, Signal
from PySide6.QtGui import QHideEvent, QInputMethodEvent, QKeyEvent, QTextCursor
from PySide6.QtWidgets import QFrame, QListWidget

from mazegui.gui.common import theme
from mazegui.gui.common.texts import named, qt_length
from mazegui.gui.common.widgets import column, label
from mazegui.gui.scripting.editor import Editor
from mazegui.gui.scripting.vocabulary import Word, is_offered, suggestions
from mazegui.i18n import Message

_FEWEST_LETTERS = 2  # One letter is often a whole name, such as `i`, so it does not open the list.
_ROWS = 6
_COLUMNS = 36
_MOVES = {Qt.Key.Key_Up.value: -1, Qt.Key.Key_Down.value: 1}
_TAKES = (Qt.Key.Key_Tab, Qt.Key.Key_Return, Qt.Key.Key_Enter)


class Completion(QFrame):
    """It lies over the window and never takes the focus, so typing goes on in the editor."""

    closed = Signal()

    def __init__(self, editor: Editor) -> None:
        super().__init__(editor.window())
        self._editor = editor
        self._start = ""  # This much of the word has been typed.
        self._words: list[Word] = []
        self._list = named(QListWidget(), "completions", Message("Complete the word"))
        self._list.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self._list.setFrameShape(QFrame.Shape.NoFrame)
        self._list.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self._list.currentRowChanged.connect(self._explain)
        self._list.clicked.connect(self._take)
        self._help = named(label(wrap=True), "completion_help")
        self._help.setMargin(5)
        self.setObjectName("completion")
        self.setLayout(column(self._list, self._help, margin=1, spacing=0))
        self.hide()
        editor.installEventFilter(self)
        editor.cursorPositionChanged.connect(self.hide)
        editor.verticalScrollBar().valueChanged.connect(self.hide)

    def offer(self, asked: bool = False) -> None:
        """Unless asked, it keeps away from a whole word, so that Enter after one begins a line."""
        before, after = self._editor.around_cursor()
        start, words = suggestions(before, after)
        words = [word for word in words if is_offered(word, self._editor.commands)]
        self._start = start
        self._words = words
        is_begun = len(start) >= _FEWEST_LETTERS or before.removesuffix(start).endswith(".")
        is_whole = any(word.name == start for word in words)
        is_wanted = asked or (is_begun and not is_whole)
        if not (words and is_wanted) or self._editor.is_composing:
            self.hide()
            return
        colours = theme.current()
        self.setStyleSheet(
            f"#completion {{ border: 1px solid {colours.muted}; background: {colours.window} }}"
        )
        self._list.setFont(self._editor.font())
        self._list.clear()
        self._list.addItems([word.code for word in words])
        self._list.setFixedHeight(self._list.sizeHintForRow(0) * min(len(words), _ROWS))
        self.setFixedWidth(self._editor.fontMetrics().horizontalAdvance("0") * _COLUMNS)
        self._list.setCurrentRow(0)
        self.show()
        self.raise_()

    def hideEvent(self, event: QHideEvent) -> None:
        self.closed.emit()

    def _explain(self, row: int) -> None:
        if row >= 0:
            self._help.setText(str(self._words[row].help))
            self._place()

    def _place(self) -> None:
        """Below the cursor, or above it where the window ends."""
        window = self.window()
        line = self._editor.cursorRect()
        corner = self._editor.viewport().mapTo(window, line.bottomLeft())
        height = self._list.height() + self._help.heightForWidth(self.width() - 4) + 4
        left = corner.x() - self._editor.fontMetrics().horizontalAdvance(self._start) - 4
        fits = corner.y() + height < window.height()
        top = corner.y() + 2 if fits else corner.y() - line.height() - height
        self.setGeometry(max(min(left, window.width() - self.width()), 0), top, self.width(), height)

    def _take(self) -> None:
        """Write the chosen word. A call gets its brackets, with the cursor inside if it takes arguments."""
        word = self._words[self._list.currentRow()]
        _before, after = self._editor.around_cursor()
        needs_brackets = "(" in word.code and not after.startswith("(")
        cursor = self._editor.textCursor()
        cursor.setPosition(cursor.position() - qt_length(self._start), QTextCursor.MoveMode.KeepAnchor)
        cursor.insertText(f"{word.name}()" if needs_brackets else word.name)
        if needs_brackets and not word.code.endswith("()"):
            cursor.movePosition(QTextCursor.MoveOperation.Left)
        self._editor.setTextCursor(cursor)
        self.hide()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        # While an input method composes, the arrows and Enter are for its own list.
        is_composing = isinstance(event, QInputMethodEvent) and bool(event.preeditString())
        if is_composing or event.type() in (QEvent.Type.FocusOut, QEvent.Type.Hide):
            self.hide()
        if not (event.type() == QEvent.Type.KeyPress and isinstance(event, QKeyEvent) and self.isVisible()):
            return False
        if event.modifiers() & ~Qt.KeyboardModifier.KeypadModifier:
            return False
        if event.key() in _MOVES:
            self._list.setCurrentRow((self._list.currentRow() + _MOVES[event.key()]) % len(self._words))
        elif event.key() in _TAKES:
            self._take()
        elif event.key() == Qt.Key.Key_Escape:
            self.hide()
        else:
            return False
        return True
