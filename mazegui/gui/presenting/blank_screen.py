"""Blacks out a presentation, so that the class looks at the teacher."""

from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QKeyEvent, QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from mazegui.gui.common.texts import named
from mazegui.i18n import Message


class BlankScreen(QWidget):
    """Any key or click brings the picture back, and does nothing else."""

    def __init__(self, window: QWidget) -> None:
        super().__init__(window)
        self._focused: QWidget | None = None
        named(self, "blank_screen", Message("Blank the screen"))
        self.setCursor(Qt.CursorShape.BlankCursor)
        self.hide()

    def cover(self) -> None:
        self._focused = self.window().focusWidget()
        self.setGeometry(self.window().rect())
        self.show()
        self.raise_()
        self.setFocus()

    def lift(self) -> None:
        if self._focused and not self.isHidden():
            self._focused.setFocus()
        self._focused = None
        self.hide()

    def event(self, event: QEvent) -> bool:
        if not isinstance(event, QKeyEvent):
            return super().event(event)
        if event.type() == QEvent.Type.KeyPress and not event.isAutoRepeat():
            self.lift()
        event.accept()  # This also keeps the key from the window's shortcuts.
        return True

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self.lift()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), Qt.GlobalColor.black)
