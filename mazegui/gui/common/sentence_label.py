"""A label for a sentence that may quote the user's code."""

import re

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLabel

from mazegui.gui.common.fonts import fixed_font

_CODE = re.compile("`([^`]+)`")
_BACKTICK_AS_A_SYMBOL = re.compile(r"""(["'])`\1""")


class SentenceLabel(QLabel):
    """Nothing in its text is read as markup, except for backticks where the caller says so."""

    def __init__(self) -> None:
        super().__init__(textFormat=Qt.TextFormat.PlainText, wordWrap=True)
        self._words = ""

    def set_sentence(self, text: str, *, quotes_code: bool) -> None:
        """With `quotes_code`, what stands between backticks is shown in the font of code."""
        pieces = _CODE.split(text)
        if not quotes_code or len(pieces) == 1 or _BACKTICK_AS_A_SYMBOL.search(text):
            self._words = text
            self.setTextFormat(Qt.TextFormat.PlainText)
            self.setText(text)
            return
        from html import escape

        self._words = "".join(pieces)
        families = ", ".join(f"'{family}'" for family in fixed_font().families())
        style = f"font-family: {families}; font-weight: bold"
        markup = _CODE.sub(lambda code: f'<span style="{style}">{code[1]}</span>', escape(text))
        self.setTextFormat(Qt.TextFormat.RichText)
        self.setText(f'<span style="white-space: pre-wrap">{markup}</span>')

    def text(self) -> str:
        """The words as they are read, with no markup."""
        return self._words
