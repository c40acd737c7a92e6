"""A task's text and hints: simple Markdown, which loads nothing and leads nowhere."""

from collections.abc import Sequence

from PySide6.QtGui import QColor, QTextCursor
from PySide6.QtWidgets import QFrame, QTextBrowser

from mazegui.gui.common import theme
from mazegui.gui.common.markdown import read_markdown
from mazegui.i18n import _

_EXTRA_POINTS = 2  # The text is this much larger than the rest of the window's.


class LessonText(QTextBrowser):
    def __init__(self) -> None:
        super().__init__(openLinks=False)
        self.setFrameShape(QFrame.Shape.NoFrame)
        size = self.font().pointSize() + _EXTRA_POINTS
        self.setStyleSheet(f"QTextBrowser {{ background: palette(window); font-size: {size}pt }}")
        self.document().setDocumentMargin(0)

    def show_text(self, markdown: str, hints: Sequence[str] = ()) -> None:
        """The last hint is scrolled into view."""
        self.clear()
        cursor = QTextCursor(self.document())
        self._append(cursor, markdown)
        card = self.document().rootFrame().frameFormat()
        card.setBackground(QColor(theme.current().warn))
        card.setPadding(8)
        card.setTopMargin(4)
        for number, hint in enumerate(hints, 1):
            cursor.movePosition(QTextCursor.MoveOperation.End)
            cursor.insertFrame(card)
            self._append(cursor, f"**{_('Hint {number}', number=number)}**\n\n{hint}")
        self.moveCursor(QTextCursor.MoveOperation.End if hints else QTextCursor.MoveOperation.Start)

    @staticmethod
    def _append(cursor: QTextCursor, markdown: str) -> None:
        document = read_markdown(markdown)
        whole = QTextCursor(document)
        whole.select(QTextCursor.SelectionType.Document)
        cursor.setBlockFormat(document.firstBlock().blockFormat())
        cursor.insertFragment(whole.selection())
