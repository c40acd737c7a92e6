"""Leaves only the code of a copied text in the editor, as a step that can be undone."""

from PySide6.QtGui import QTextCursor

from mazegui.gui.common.banner import Notice, Notify
from mazegui.gui.scripting.editor import Editor
from mazegui.i18n import Message

_CODE_TAKEN = Message("The code was taken out of the text. Undo brings the rest back.")
_CODE_TIDIED = Message("The code's spaces and margins were put right. Undo brings them back.")


def _visible(text: str) -> str:
    return "".join(character for character in text if character.isprintable() and character != " ")


def keep_only(code: str, editor: Editor) -> Notice:
    """Put the code in place of the editor's text. The notice says what was left out."""
    is_only_tidied = _visible(editor.exact_text()) == _visible(code)
    editor.replace_text(code)
    editor.moveCursor(QTextCursor.MoveOperation.Start)
    return Notice("hint", _CODE_TIDIED if is_only_tidied else _CODE_TAKEN, Message("Undo"), editor.undo)


def take_out_code(editor: Editor, notify: Notify) -> None:
    from mazegui.programs.scripts.recognising import copied_code  # Importing it here speeds the start.

    code = copied_code(editor.exact_text())
    if code is not None:
        notify(keep_only(code, editor))
