"""Text fields that write to the lesson as they are typed in, and share its one history."""

import re
from collections.abc import Callable

from PySide6.QtGui import QTextCursor
from PySide6.QtWidgets import QLineEdit, QWidget

from mazegui.gui.authoring.lesson_document import LessonDocument
from mazegui.gui.common.text_edit import TextEdit
from mazegui.gui.common.widgets import OwnKeys

TextField = QLineEdit | TextEdit
_BREAKS = re.compile(r"[\s，。]")


def text_of(field: TextField) -> str:
    return field.text() if isinstance(field, QLineEdit) else field.exact_text()


def share_history(field: QWidget, document: LessonDocument) -> None:
    OwnKeys(field, {"Ctrl+Z": document.undo, "Ctrl+Y": document.redo, "Ctrl+Shift+Z": document.redo})


def bind(field: TextField, document: LessonDocument, write: Callable[[str, object], object]) -> None:
    """`write` gets the text, and a merge key that makes each word one undo step."""

    def typed() -> None:
        if not field.property("filling"):
            text = text_of(field)
            finished_words = len(_BREAKS.findall(text))
            write(text, (id(field), finished_words))

    field.textChanged.connect(typed)
    share_history(field, document)


def fill(field: TextField, text: str) -> None:
    """Show a text, which is no edit. The cursor stays if the text is there already."""
    if text_of(field) != text:
        field.setProperty("filling", True)
        if isinstance(field, QLineEdit):
            field.setText(text)
        else:
            field.setPlainText(text)
            if field.hasFocus():
                field.moveCursor(QTextCursor.MoveOperation.End)
        field.setProperty("filling", False)
