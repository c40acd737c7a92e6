"""A table of results that sorts, and copies whole. The rows' names stay in sight at its left."""

from collections.abc import Iterable

from PySide6.QtCore import QMimeData, QObject, Qt
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QTableView

from mazegui.formats import spreadsheet
from mazegui.gui.common.table_model import Role, TableModel
from mazegui.gui.common.texts import as_tip, named
from mazegui.gui.common.widgets import OwnKeys
from mazegui.i18n import Message

_ASCENDING = Qt.SortOrder.AscendingOrder
_DESCENDING = Qt.SortOrder.DescendingOrder
_NAME_DIGITS = 20  # the width of the rows' names
_ROW_PADDING = 10  # pixels
SortKey = tuple[float | str, ...]


def copy_rows(rows: Iterable[Iterable[object]]) -> None:
    listed = [list(row) for row in rows]
    data = QMimeData()
    data.setText(spreadsheet.tabbed_rows(listed))
    data.setHtml(spreadsheet.html_rows(listed))
    QGuiApplication.clipboard().setMimeData(data)


class SortedModel(TableModel):
    """Rows are sorted when asked, and again at the end, so that they hold still while results come in."""

    def __init__(self, parent: QObject, names: list[str], titles: list[str]) -> None:
        super().__init__(parent, titles, len(names))
        self.names = names
        self.order = list(range(len(names)))  # for each row as it is shown, its number among the names

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = 0) -> object:
        if role not in (Role.DisplayRole, Role.ToolTipRole):
            return None
        across = orientation == Qt.Orientation.Horizontal
        text = str(self.titles[section]) if across else self.names[self.order[section]]
        return text if role == Role.DisplayRole else as_tip(text)

    def sort_key(self, row: int, column: int) -> SortKey:
        raise NotImplementedError

    def whole(self) -> list[list[object]]:
        """The headings, and then each row as it is sorted, for a spreadsheet."""
        raise NotImplementedError

    def sort(self, column: int, order: Qt.SortOrder = _ASCENDING) -> None:
        """Column -1 brings back the first order."""
        rows = list(range(len(self.names)))
        if column >= 0:
            rows.sort(key=lambda row: self.sort_key(row, column), reverse=order == _DESCENDING)
        if rows != self.order:
            self.beginResetModel()
            self.order = rows
            self.endResetModel()

    def refresh(self) -> None:
        self.dataChanged.emit(self.index(0, 0), self.index(self.rowCount() - 1, self.columnCount() - 1))


class ResultsTable(QTableView):
    """Space sorts by the current column, and Ctrl+C copies all."""

    def __init__(self, name: str, title: Message, lines: int, digits: int) -> None:
        """Each cell has room for so many lines of so many digits."""
        super().__init__()
        named(self, name, title)
        self.shown: SortedModel | None = None
        self.setTabKeyNavigation(False)
        self.setWordWrap(False)
        self.setCornerButtonEnabled(False)
        self.setSelectionMode(QTableView.SelectionMode.SingleSelection)
        names = self.verticalHeader()
        titles = self.horizontalHeader()
        digit = self.fontMetrics().horizontalAdvance("0")
        names.setDefaultSectionSize(lines * self.fontMetrics().lineSpacing() + _ROW_PADDING)
        names.setFixedWidth(_NAME_DIGITS * digit)
        titles.setDefaultSectionSize(digits * digit)
        titles.setSortIndicatorClearable(True)
        for header in (names, titles):
            header.setTextElideMode(Qt.TextElideMode.ElideMiddle)
            header.setHighlightSections(False)
        self.setSortingEnabled(True)
        OwnKeys(self, {"Space": self._sort_here, "Ctrl+C": self._copy})

    def _copy(self) -> None:
        if self.shown:
            copy_rows(self.shown.whole())

    def show_model(self, model: SortedModel) -> None:
        old = self.shown
        self.shown = model
        self.horizontalHeader().setSortIndicator(-1, _ASCENDING)
        self.setModel(model)
        if old:
            old.deleteLater()

    def sort_again(self) -> None:
        header = self.horizontalHeader()
        self.model().sort(header.sortIndicatorSection(), header.sortIndicatorOrder())

    def _sort_here(self) -> None:
        number = self.currentIndex().column()
        if number >= 0:
            header = self.horizontalHeader()
            again = header.sortIndicatorSection() == number and header.sortIndicatorOrder() == _ASCENDING
            self.sortByColumn(number, _DESCENDING if again else _ASCENDING)
            self.setCurrentIndex(self.model().index(0, number))
