"""The main toolbar. In a narrow window it gives up its words, so that every control stays in sight."""

from PySide6.QtCore import QEvent, QSize, Qt
from PySide6.QtGui import QAction, QResizeEvent
from PySide6.QtWidgets import QToolBar, QToolButton

from mazegui.gui.common import icons


class Toolbar(QToolBar):
    def __init__(self) -> None:
        super().__init__(movable=False, iconSize=QSize(icons.SIZE, icons.SIZE))
        self.buttons_with_text: list[QToolButton] = []
        self.captions: list[QAction] = []

    def _show_words(self, shown: bool) -> None:
        style = Qt.ToolButtonStyle
        for button in self.buttons_with_text:
            button.setToolButtonStyle(style.ToolButtonTextBesideIcon if shown else style.ToolButtonIconOnly)
        for caption in self.captions:
            caption.setVisible(shown)

    def _fit(self) -> None:
        """Measure the bar without its words and with them, and keep the words only if they fit."""
        self._show_words(False)
        self.setMinimumWidth(self.sizeHint().width())
        self._show_words(True)
        self._show_words(self.sizeHint().width() <= self.width())

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit()

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if event.type() == QEvent.Type.LanguageChange:
            self._fit()
