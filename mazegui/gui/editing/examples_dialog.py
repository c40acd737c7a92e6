"""The examples, with thumbnails."""

from PySide6.QtCore import QSize, Qt
from PySide6.QtWidgets import QDialog, QListView, QListWidget, QListWidgetItem, QWidget

from mazegui import navigators
from mazegui.examples import EXAMPLES, Example
from mazegui.gui.canvas.thumbnail import thumbnail_icon
from mazegui.gui.common.texts import named
from mazegui.gui.common.widgets import column, label, ok_cancel, row
from mazegui.i18n import Message, _

_PICTURE = QSize(168, 132)
_ACROSS = 5  # The dialog is at least this many pictures wide.


class ExamplesDialog(QDialog):
    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        line = self.fontMetrics().lineSpacing()
        tile = _PICTURE + QSize(16, 2 * line + 18)
        self._list = named(QListWidget(), "gallery", Message("Examples"))
        self._list.setIconSize(_PICTURE)
        self._list.setGridSize(tile)
        self._list.setWordWrap(True)
        self._list.setViewMode(QListView.ViewMode.IconMode)
        self._list.setMovement(QListView.Movement.Static)
        self._list.setResizeMode(QListView.ResizeMode.Adjust)
        self._list.setMinimumSize(_ACROSS * tile.width() + 24, 2 * tile.height() + 8)
        for number, example in enumerate(EXAMPLES, 1):
            picture = thumbnail_icon(example.load(), _PICTURE, self.devicePixelRatioF())
            QListWidgetItem(picture, f"{number}. {example.title}", self._list).setSizeHint(tile - QSize(6, 6))
        self._note = label(wrap=True)
        self._navigator = label(quiet=True)
        self._note.setMinimumHeight(3 * line)
        self._note.setAlignment(Qt.AlignmentFlag.AlignTop)
        bottom = row(self._navigator, None, ok_cancel(self, _("Open")))
        self.setLayout(column(self._list, self._note, bottom, margin=14, spacing=10))
        self.setWindowTitle(_("Examples"))
        self._list.currentRowChanged.connect(self._describe)
        self._list.itemDoubleClicked.connect(self.accept)
        self._list.setCurrentRow(0)

    @property
    def example(self) -> Example:
        return EXAMPLES[self._list.currentRow()]

    def _describe(self) -> None:
        self._note.setText(str(self.example.note))
        self._navigator.setText(_("Navigator: {name}", name=navigators.find(self.example.navigator).title))
