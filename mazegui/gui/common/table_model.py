"""What every table of the window shares."""

from collections.abc import Sequence

from PySide6.QtCore import QAbstractTableModel, QModelIndex, QObject, QPersistentModelIndex, Qt

Index = QModelIndex | QPersistentModelIndex
Role = Qt.ItemDataRole
_ROOT = QModelIndex()


class TableModel(QAbstractTableModel):
    """A subclass supplies `data`. A title may be a `Message`, which then follows the language."""

    def __init__(self, parent: QObject, titles: Sequence[object], count: int = 0) -> None:
        super().__init__(parent)
        self.titles = titles
        self.count = count

    def clear(self) -> None:
        self.beginResetModel()
        self.count = 0
        self.endResetModel()

    def grow(self, count: int) -> None:
        if count > self.count:
            self.beginInsertRows(_ROOT, self.count, count - 1)
            self.count = count
            self.endInsertRows()

    def rowCount(self, parent: Index = _ROOT) -> int:
        return 0 if parent.isValid() else self.count

    def columnCount(self, parent: Index = _ROOT) -> int:
        return 0 if parent.isValid() else len(self.titles)

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = 0) -> object:
        across = orientation == Qt.Orientation.Horizontal
        return str(self.titles[section]) if across and role == Role.DisplayRole else None
