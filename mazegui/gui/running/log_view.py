"""The step log as a table that stays quick at any length."""

from collections import defaultdict
from collections.abc import Iterator

from PySide6.QtCore import QModelIndex, QObject, QPoint, QRect, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent, QResizeEvent, QShowEvent
from PySide6.QtWidgets import QAbstractButton, QHeaderView, QTableView

from mazegui.core.trace.log import StepLog, cells
from mazegui.gui.common import theme
from mazegui.gui.common.table_model import Index, Role, TableModel
from mazegui.gui.common.texts import as_tip
from mazegui.gui.running.log_layout import GAP, PADDING, LogLayout, MeasuredRow, Typeface
from mazegui.i18n import Message, _

HEADINGS = Message("Step"), Message("What happened"), Message("Why")
# Each kind of row that is not a step has a sign and a colour.
_SIGNS = {"printed": ("›", "search"), "remark": ("!", "danger"), "outcome": ("■", "text")}
_TALLEST_ROW = 42  # Qt keeps the total height in 32 bits, and 50 million rows of this height just fit.


class LogModel(TableModel):
    def __init__(self, parent: QObject) -> None:
        super().__init__(parent, HEADINGS)
        self.log: StepLog | None = None

    def set_log(self, log: StepLog | None) -> None:
        self.clear()
        self.log = log

    def data(self, index: Index, role: int = 0) -> str | None:
        if self.log and index.isValid():
            if role == Role.DisplayRole:
                return cells(self.log.row(index.row()))[index.column()]
            if role == Role.ToolTipRole:
                _step, what, why = cells(self.log.row(index.row()))
                return as_tip("\n".join(text for text in (what, why) if text))
        return None


class LogView(QTableView):
    """It places and paints whole rows itself. Qt would ask Python seven questions for each cell, and
    would have to measure every row to wrap any. The scroll bar's value is the first row in sight.
    """

    def __init__(self) -> None:
        super().__init__()
        self.rows = LogModel(self)
        self.reached = 0  # Rows from this one on lie after the cursor.
        self._ranged_for = 0  # The scroll bar's range fits so many rows.
        self._layout: LogLayout | None = None
        self._laid_out_for: object = None
        self.setModel(self.rows)
        self.rows.modelReset.connect(self.forget_rows)  # The rows would keep a dropped run in memory.
        self.setSelectionBehavior(QTableView.SelectionBehavior.SelectRows)
        self.setSelectionMode(QTableView.SelectionMode.SingleSelection)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setFrameShape(QTableView.Shape.NoFrame)
        self.setTabKeyNavigation(False)
        self.horizontalHeader().hide()
        self.horizontalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Stretch)
        self.verticalHeader().hide()
        # Otherwise all that lies behind the scroll bar is painted whenever it moves.
        self.verticalScrollBar().setAutoFillBackground(True)
        for corner in self.findChildren(QAbstractButton):
            corner.hide()
        self.verticalHeader().setDefaultSectionSize(min(self.fontMetrics().height() + PADDING, _TALLEST_ROW))

    def go_to(self, row: int) -> None:
        if self._ranged_for != self.rows.count:  # The scroll bar must reach rows that were just added.
            self.updateGeometries()
        self.scrollTo(self.rows.index(max(row, 0), 0))
        self.setCurrentIndex(self.rows.index(row, 0))

    def forget_rows(self) -> None:
        """Scrolling and painting share the rows that they measure. Call this when their words may change."""
        self._layout = None
        self._laid_out_for = None

    def _laid_out(self) -> LogLayout | None:
        log = self.rows.log
        if log is None:
            return None
        conditions = log, self.rows.count, self.font(), self.size()
        if conditions != self._laid_out_for:
            self._laid_out_for = conditions
            # Room is always left for the scroll bar, so that its coming changes no row.
            width = self.width() - self.verticalScrollBar().sizeHint().width()
            self._layout = LogLayout(log, self.rows.count, self.font(), width, self.height())
        return self._layout

    def _in_sight(self, layout: LogLayout) -> Iterator[tuple[MeasuredRow, int]]:
        """Each row comes with the place of its top."""
        bottom = self.viewport().height()
        top = 0
        for number in range(self.verticalScrollBar().value(), self.rows.count):
            measured = layout.measure(number, 1)
            yield measured, top
            top += measured.height
            if top >= bottom:
                return

    def _box(self, measured: MeasuredRow, top: int) -> QRect:
        return QRect(0, top, self.viewport().width(), measured.height)

    def _first_of_page(self, last: int) -> int:
        """The first row in sight when this one is at the bottom."""
        layout = self._laid_out()
        if layout is None:
            return 0
        room = self.viewport().height()
        for number in range(last, -1, -1):
            room -= layout.measure(number, -1).height
            if room < 0:
                return min(number + 1, last)
        return 0

    def updateGeometries(self) -> None:
        bar = self.verticalScrollBar()
        first = self._first_of_page(self.rows.count - 1)
        self._ranged_for = self.rows.count
        bar.setRange(0, first)
        bar.setPageStep(max(self.rows.count - first, 1))

    def scrollContentsBy(self, right: int, down: int) -> None:
        self.viewport().update()

    def scrollTo(self, index: Index, hint: object = None) -> None:
        if not index.isValid():
            return
        bar = self.verticalScrollBar()
        if index.row() < bar.value() - 1:  # After a jump back, it shows the steps that led there.
            bar.setValue(self._first_of_page(index.row()))
        elif index.row() <= bar.value():
            bar.setValue(index.row())
        else:
            bar.setValue(max(bar.value(), self._first_of_page(index.row())))

    def indexAt(self, point: QPoint) -> QModelIndex:
        layout = self._laid_out()
        if layout:
            for measured, top in self._in_sight(layout):
                if self._box(measured, top).contains(point):
                    return self.rows.index(measured.number, 0)
        return QModelIndex()

    def visualRect(self, index: Index) -> QRect:
        layout = self._laid_out()
        number = index.row()
        if layout and 0 <= number - self.verticalScrollBar().value() < layout.most_in_sight:
            for measured, top in self._in_sight(layout):
                if measured.number == number:
                    return self._box(measured, top)
        return QRect()

    def moveCursor(self, action: QTableView.CursorAction, modifiers: Qt.KeyboardModifier) -> QModelIndex:
        directions = {QTableView.CursorAction.MovePageUp: -1, QTableView.CursorAction.MovePageDown: 1}
        if action not in directions:
            return super().moveCursor(action, modifiers)
        number = self.currentIndex().row() + directions[action] * self.verticalScrollBar().pageStep()
        return self.rows.index(min(max(number, 0), self.rows.count - 1), 0)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self.scrollTo(self.currentIndex())

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        self.updateGeometries()
        self.scrollTo(self.currentIndex())

    def paintEvent(self, event: QPaintEvent) -> None:
        layout = self._laid_out()
        with QPainter(self.viewport()) as painter:
            if layout and self.rows.count:
                self._paint_rows(painter, layout)
            else:
                painter.setPen(QColor(theme.current().muted))
                flags = Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextWordWrap
                text = _("Each step appears here, with its reason.")
                painter.drawText(self.viewport().rect().adjusted(16, 0, -16, 0), flags, text)
        self.forget_rows()

    def _paint_rows(self, painter: QPainter, layout: LogLayout) -> None:
        """The texts are gathered by colour and font first, because changing those is slow."""
        colours = theme.current()
        usual = layout.usual
        left = layout.text_left
        current = self.currentIndex().row()
        texts: dict[tuple[str, Typeface], list[tuple[int, int, str]]] = defaultdict(list)
        for measured, top in self._in_sight(layout):
            number, row, lines, _height = measured
            if number == current:
                self._paint_current(painter, self._box(measured, top))
            sign, tint = _SIGNS.get(row.kind, (str(row.step), "text"))
            ink = getattr(colours, tint) if number < self.reached else colours.muted
            y = top + usual.baseline
            texts[colours.muted, usual].append((left - GAP - usual.digit_width * len(sign), y, sign))
            for line in lines:
                if line.what:
                    texts[ink, layout.typeface_of(row)].append((left, y, line.what))
                if line.why:
                    texts[colours.muted, usual].append((left + line.why_at, y, line.why))
                y += usual.line_height
        for (colour, typeface), placed in texts.items():
            painter.setPen(QColor(colour))
            painter.setFont(typeface.font)
            for x, y, text in placed:
                painter.drawText(x, y, text)

    def _paint_current(self, painter: QPainter, box: QRect) -> None:
        colours = theme.current()
        painter.fillRect(box, QColor(theme.mix(colours.panel, colours.accent, 0.16)))
        painter.fillRect(QRect(0, box.top(), 3, box.height()), QColor(colours.accent))
        if self.hasFocus():
            painter.setPen(QColor(colours.accent))
            painter.drawRect(box.adjusted(0, 0, -1, -1))
