"""Notices an answer that is begun before the program's question has the keyboard."""

from PySide6.QtCore import QEvent, QObject, Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QWidget

_COMMAND_KEYS = (
    Qt.KeyboardModifier.ControlModifier | Qt.KeyboardModifier.AltModifier | Qt.KeyboardModifier.MetaModifier
)
_PLAYBACK_SIGNS = frozenset(" .,<>[]")  # These still work the playback, and begin no answer.


class TypingAhead(QObject):
    """Most letters and digits are shortcuts of the window, which an answer must not set off.

    Qt offers a key to the focused widget and then to its parents, before it looks for a shortcut. So this
    sees only the keys that no text field has taken.
    """

    begun = Signal()  # The key then goes to the widget that has the focus once this has been handled.

    def __init__(self, owner: QWidget) -> None:
        super().__init__(owner)
        self._owner = owner
        self._window: QWidget | None = None

    def listen(self, wanted: bool) -> None:
        if wanted and self._window is None:
            self._window = self._owner.window()
            self._window.installEventFilter(self)
        elif not wanted and self._window is not None:
            self._window.removeEventFilter(self)
            self._window = None

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() != QEvent.Type.ShortcutOverride or not isinstance(event, QKeyEvent):
            return False
        text = event.text()
        is_typed = bool(text) and text.isprintable() and not event.modifiers() & _COMMAND_KEYS
        if not is_typed or text in _PLAYBACK_SIGNS:
            return False
        event.accept()
        self.begun.emit()
        return True
