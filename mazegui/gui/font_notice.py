"""Says once why Chinese shows as empty boxes, when some is first on the screen.

Chinese may come from a program, a lesson, a class list or a file's name. So on a computer with no font for
it, and only there, the windows are looked over now and then.
"""

import re

from PySide6.QtCore import QObject, QRegularExpression, Qt, QTimer
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractItemView,
    QApplication,
    QComboBox,
    QLabel,
    QLineEdit,
    QMessageBox,
    QPlainTextEdit,
    QTextEdit,
    QWidget,
)

from mazegui import i18n
from mazegui.gui.common import prompts
from mazegui.gui.common.actions import Actions
from mazegui.gui.common.banner import Banner, Notice
from mazegui.gui.common.widgets import present
from mazegui.i18n import verbatim
from mazegui.process import chinese_font

_LOOK_MS = 1000
_ROWS_READ = 40  # A list may have millions of rows, and about this many fit on a screen.
_COLUMNS_READ = 3  # Names and titles stand in the first columns.


def _texts_of(widget: QWidget) -> list[str]:
    if isinstance(widget, QLabel | QAbstractButton | QLineEdit):
        return [widget.text()]
    if isinstance(widget, QComboBox):
        return [widget.currentText()]
    if isinstance(widget, QAbstractItemView) and widget.model():
        model = widget.model()
        cells = (model.index(row, col) for row in range(_ROWS_READ) for col in range(_COLUMNS_READ))
        return [str(cell.data()) for cell in cells if cell.isValid()]
    return []


def _shows_chinese(widget: QWidget) -> bool:
    if not widget.isVisible():
        return False
    if isinstance(widget, QPlainTextEdit | QTextEdit):
        return not widget.document().find(QRegularExpression(chinese_font.CHINESE)).isNull()
    return any(re.search(chinese_font.CHINESE, text) for text in _texts_of(widget))


class FontNotice(QObject):
    def __init__(self, actions: Actions, banner: Banner) -> None:
        super().__init__(actions.window)
        self._actions = actions
        self._banner = banner
        self._timer = QTimer(self, interval=_LOOK_MS)
        self._timer.timeout.connect(self._look)
        if chinese_font.is_missing():
            self._timer.start()
            self._look()

    def _look(self) -> None:
        if QApplication.activePopupWidget() or QApplication.mouseButtons() != Qt.MouseButton.NoButton:
            return
        widget = next(filter(_shows_chinese, QApplication.allWidgets()), None)
        if widget is None:
            return
        self._timer.stop()
        announcement = self._banner.announcement
        is_banner_free = not (announcement and announcement.offer)
        if i18n.language() == i18n.ENGLISH and widget.window() is self._actions.window and is_banner_free:
            self._banner.announce(Notice("warn", verbatim(chinese_font.advice())))
        else:
            self._show_dialog(QApplication.activeModalWidget() or widget.window())

    def _show_dialog(self, parent: QWidget) -> None:
        box = prompts.font_advice(parent)
        if i18n.language() != i18n.ENGLISH:
            english = box.addButton("Use English", QMessageBox.ButtonRole.AcceptRole)
            english.clicked.connect(self._actions["language_en"].trigger)
        present(box)
