"""A text editor that gives back exactly the text that it was given."""

from PySide6.QtCore import QMimeData
from PySide6.QtWidgets import QPlainTextEdit

from mazegui.formats.decoding import with_lf

# Qt breaks the line at the first four. At the start of a text, it takes the last two for byte order marks.
_ALTERED_BY_QT = frozenset("\u2028\u2029\ufdd0\ufdd1\ufeff\ufffe")
# Unicode keeps the first range for a program's inner use, and the second for private use.
_STAND_INS = (range(0xFDD2, 0xFDF0), range(0xE000, 0xF900))
_QT_LINE_ENDS = {0x2028: "\n", 0x2029: "\n"}  # made by Shift+Enter, and by Enter


class TextEdit(QPlainTextEdit):
    """A character that Qt would alter is held as a stand-in, which shows as a box. Line ends become LF."""

    def __init__(self, text: str = "", *, tab_changes_focus: bool = False) -> None:
        super().__init__(tabChangesFocus=tab_changes_focus)
        self._stand_ins: dict[str, str] = {}  # for each character that has one
        if text:
            self.setPlainText(text)

    def exact_text(self) -> str:
        """Unlike `toPlainText`, this also leaves no-break spaces as they are."""
        return self._restored(self.document().toRawText())

    def with_stand_ins(self, text: str) -> str:
        """The form in which a text may be put into the document."""
        characters = set(text)
        # A character that serves as a stand-in needs one too, or it would be restored as another.
        in_need = characters & (_ALTERED_BY_QT | set(self._stand_ins.values()))
        for character in sorted(in_need - self._stand_ins.keys()):
            taken = characters | set(self.document().toRawText()) | set(self._stand_ins.values())
            candidates = (chr(code) for codes in _STAND_INS for code in codes)
            self._stand_ins[character] = next((each for each in candidates if each not in taken), character)
        return text.translate({ord(character): self._stand_ins[character] for character in in_need})

    def _restored(self, held: str) -> str:
        if not self._stand_ins:  # This runs at every key, and `replace` is many times quicker.
            return held.replace("\u2028", "\n").replace("\u2029", "\n")
        originals = {ord(stand_in): character for character, stand_in in self._stand_ins.items()}
        return held.translate(originals | _QT_LINE_ENDS)

    def setPlainText(self, text: str) -> None:
        super().setPlainText(self.with_stand_ins(text))

    def insertPlainText(self, text: str) -> None:
        super().insertPlainText(self.with_stand_ins(text))

    def createMimeDataFromSelection(self) -> QMimeData:
        data = QMimeData()
        data.setText(self._restored(self.textCursor().selectedText()))
        return data

    def insertFromMimeData(self, source: QMimeData) -> None:
        if source.hasText() and not self.isReadOnly():
            self.insertPlainText(with_lf(source.text()))
            self.ensureCursorVisible()
