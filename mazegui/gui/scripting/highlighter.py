"""Colours source code with Pygments."""

from __future__ import annotations

from typing import TYPE_CHECKING

from PySide6.QtCore import QTimer
from PySide6.QtGui import QColor, QTextDocument

from mazegui.gui.common import theme
from mazegui.gui.common.texts import qt_length

if TYPE_CHECKING:
    from PySide6.QtGui import QTextLayout

_PAUSE_MS = 120  # Colouring waits this long, so that it does not delay typing.
_MOST_CHARACTERS = 20_000  # Text beyond this stays plain, so that typing stays quick.
# A token gets the theme's colour of the first entry that its type begins with.
_COLOURS = {
    "Comment.PreprocFile": "start",
    "Comment.Preproc": "search",
    "Comment": "muted",
    "Literal.String.Doc": "muted",
    "Literal.String": "start",
    "Literal.Number": "loop",
    "Keyword": "search",
    "Operator.Word": "search",
    "Name.Function": "accent",
    "Name.Builtin": "accent",
}


class Highlighter(QTimer):
    """The whole text is lexed at once, since a string may span lines."""

    def __init__(self, document: QTextDocument) -> None:
        super().__init__(document, interval=_PAUSE_MS, singleShot=True)
        self._document = document
        self._has_begun = False
        self.lexer_name = "python"
        self.timeout.connect(self.highlight)

    def later(self) -> None:
        if self._has_begun:
            self.start()

    def begin(self) -> None:
        """Nothing is coloured until the code has been on the screen, so that no start waits for Pygments."""
        if not self._has_begun:
            self._has_begun = True
            self.start()

    def highlight(self) -> None:
        from pygments.lexers import get_lexer_by_name  # Importing it would slow the start of the window.

        block = self._document.firstBlock()
        at = 0  # This is the position in the block, as Qt counts it.
        ranges: list[QTextLayout.FormatRange] = []
        text = self._document.toPlainText()[:_MOST_CHARACTERS] + "\n"
        for _offset, token, value in get_lexer_by_name(self.lexer_name).get_tokens_unprocessed(text):
            kind = ".".join(token)
            colour = next((colour for start, colour in _COLOURS.items() if kind.startswith(start)), None)
            for number, piece in enumerate(value.split("\n")):
                begins_a_line = number > 0
                if begins_a_line and block.isValid():
                    block.layout().setFormats(ranges)
                    block = block.next()
                    at = 0
                    ranges = []
                length = qt_length(piece)
                if colour and length:
                    ranges.append(_range(at, length, getattr(theme.current(), colour)))
                at += length
        self._document.markContentsDirty(0, min(len(text), self._document.characterCount()))


def _range(start: int, length: int, colour: str) -> QTextLayout.FormatRange:
    from PySide6.QtGui import QTextCharFormat, QTextLayout

    look = QTextCharFormat()
    look.setForeground(QColor(colour))
    made = QTextLayout.FormatRange()
    made.start = start
    made.length = length
    made.format = look
    return made
