"""The step log as a table that stays quick at any length."""

from collections import defaultdict
from collections.abc import Iterator
from functools import lru_cache
from typing import Any, NamedTuple

from PySide6.QtCore import QModelIndex, QObject, QPoint, QRect, Qt
from PySide6.QtGui import (
    QColor,
    QFont,
    QFontInfo,
    QFontMetrics,
    QPainter,
    QPaintEvent,
    QResizeEvent,
    QShowEvent,
    QTextLayout,
    QTextOption,
)
from PySide6.QtWidgets import QAbstractButton, QHeaderView, QTableView

from mazegui.core.trace.log import LogRow, StepLog, cells
from mazegui.gui.common import theme
from mazegui.gui.common.fonts import fixed_font
from mazegui.gui.common.table_model import Index, Role, TableModel
from mazegui.gui.common.texts import as_tip
from mazegui.i18n import Message, _

HEADINGS = Message("Step"), Message("What happened"), Message("Why")
# Each kind of row that is not a step has a sign and a colour.
_SIGNS = {"printed": ("›", "search"), "remark": ("!", "danger"), "outcome": ("■", "text")}
_MOST_LINES = 8  # A text that needs more is cut short, and its tool tip has the rest.
_PADDING = 7


class _Line(NamedTuple):
    what: str
    why: str = ""
    why_at: int = 0


def _wrapped(text: str, font: QFont, width: int) -> list[str]:
    layout, option = QTextLayout(text[: _MOST_LINES * width], font), QTextOption()
    option.setWrapMode(QTextOption.WrapMode.WrapAtWordBoundaryOrAnywhere)
    layout.setTextOption(option)
    units, lines = text.encode("utf-16-le", "replace"), list[str]()  # Qt counts in UTF-16.
    layout.beginLayout()
    while len(lines) <= _MOST_LINES and (line := layout.createLine()).isValid():
        line.setLineWidth(width)
        first = 2 * line.textStart()
        lines.append(units[first : first + 2 * line.textLength()].decode("utf-16-le", "replace"))
    layout.endLayout()
    if len(lines) > _MOST_LINES:
        lines[-2:] = [lines[-2][:-2] + "…"]
    return lines


@lru_cache(maxsize=512)
def _lines(what: str, why: str, font: QFont, width: int) -> list[_Line]:
    """The reason stands beside what happened if it fits there, and else below it."""
    measure = QFontMetrics(font).horizontalAdvance
    why_at = max(measure(what[:width]) + 10, measure("0") * 15)
    if why_at + measure(why) <= width:
        return [_Line(what, why, why_at)]
    reasons = _wrapped(why, font, width) if why else []
    return [*map(_Line, _wrapped(what, font, width)), *(_Line("", part) for part in reasons)]


class LogModel(TableModel):
    def __init__(self, parent: QObject) -> None:
        super().__init__(parent, HEADINGS)
        self.log: StepLog | None = None

    def set_log(self, log: StepLog | None) -> None:
        self.clear()
        self.log = log

    def data(self, index: Index, role: int = 0) -> Any:
        if self.log and index.isValid():
            if role == Role.DisplayRole:
                return cells(self.log.row(index.row()))[index.column()]
            if role == Role.ToolTipRole:
                return as_tip("\n".join(filter(None, cells(self.log.row(index.row()))[1:])))
        return None


class LogView(QTableView):
    """It places and paints whole rows itself. Qt would ask Python seven questions for each cell, and
    would have to measure every row to wrap any. The scroll bar's value is the first row in sight.
    """

    def __init__(self) -> None:
        super().__init__()
        self.rows = LogModel(self)
        self.reached = 0  # Rows from this one on lie after the cursor.
        self.setModel(self.rows)
        self.setSelectionBehavior(QTableView.SelectionBehavior.SelectRows)
        self.setSelectionMode(QTableView.SelectionMode.SingleSelection)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setFrameShape(QTableView.Shape.NoFrame)
        self.setTabKeyNavigation(False)
        self.horizontalHeader().hide()
        self.horizontalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Stretch)
        self.verticalHeader().hide()
        for corner in self.findChildren(QAbstractButton):
            corner.hide()
        # Qt keeps the total height in 32 bits, which 50 million rows of 42 pixels just fit.
        self.verticalHeader().setDefaultSectionSize(min(self.fontMetrics().height() + 7, 42))

    def go_to(self, row: int) -> None:
        self.updateGeometries()  # Otherwise the scroll bar would not reach rows that were just added.
        self.setCurrentIndex(self.rows.index(row, 0))
        self.scrollTo(self.rows.index(max(row, 0), 0))

    @property
    def _text_left(self) -> int:
        return self.fontMetrics().horizontalAdvance("0") * max(len(str(self.rows.count)), 2) + 20

    @property
    def _printed_font(self) -> QFont:
        """Its letters are all of one width, as in a terminal, so that a printed maze keeps its shape."""
        font = fixed_font()
        font.setPixelSize(QFontInfo(self.font()).pixelSize())
        return font

    def _measured(self, numbers: range) -> Iterator[tuple[int, LogRow, list[_Line], int]]:
        """The number, content, lines and height of each row."""
        # Room is always left for the scroll bar, so that its coming changes no row.
        width = max(self.width() - self.verticalScrollBar().sizeHint().width() - self._text_left - 2, 40)
        usual, printed, pitch = self.font(), self._printed_font, self.fontMetrics().height()
        if log := self.rows.log:
            for number in numbers:
                row = log.row(number)
                font = printed if row.kind == "printed" else usual
                lines = _lines(row.what, row.why if row.kind == "step" else "", font, width)
                yield number, row, lines, len(lines) * pitch + _PADDING

    def _in_sight(self) -> Iterator[tuple[int, LogRow, list[_Line], QRect]]:
        top, area = 0, self.viewport().rect()
        for number, row, lines, height in self._measured(
            range(self.verticalScrollBar().value(), self.rows.count)
        ):
            yield number, row, lines, QRect(0, top, area.width(), height)
            if (top := top + height) >= area.height():
                return

    def _first_of_page(self, last: int) -> int:
        """The first row in sight when this one is at the bottom."""
        room = self.viewport().height()
        for number, _row, _lines, height in self._measured(range(last, -1, -1)):
            if (room := room - height) < 0:
                return min(number + 1, last)
        return 0

    def updateGeometries(self) -> None:
        bar, first = self.verticalScrollBar(), self._first_of_page(self.rows.count - 1)
        bar.setRange(0, first)
        bar.setPageStep(max(self.rows.count - first, 1))

    def scrollContentsBy(self, right: int, down: int) -> None:
        self.viewport().update()

    def scrollTo(self, index: Index, hint: object = None) -> None:
        if index.isValid():
            bar = self.verticalScrollBar()
            bar.setValue(min(max(bar.value(), self._first_of_page(index.row())), index.row()))

    def indexAt(self, point: QPoint) -> QModelIndex:
        found = (number for number, *_content, box in self._in_sight() if box.contains(point))
        return self.rows.index(next(found, -1), 0)

    def visualRect(self, index: Index) -> QRect:
        return next((box for number, *_content, box in self._in_sight() if number == index.row()), QRect())

    def moveCursor(self, action: QTableView.CursorAction, modifiers: Qt.KeyboardModifier) -> QModelIndex:
        ways = {QTableView.CursorAction.MovePageUp: -1, QTableView.CursorAction.MovePageDown: 1}
        if action not in ways:
            return super().moveCursor(action, modifiers)
        number = self.currentIndex().row() + ways[action] * self.verticalScrollBar().pageStep()
        return self.rows.index(min(max(number, 0), self.rows.count - 1), 0)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self.scrollTo(self.currentIndex())

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        self.updateGeometries()
        self.scrollTo(self.currentIndex())

    def paintEvent(self, event: QPaintEvent) -> None:
        colours, area, log = theme.current(), self.viewport().rect(), self.rows.log
        with QPainter(self.viewport()) as painter:
            if log and self.rows.count:
                self._paint_rows(painter)
            else:
                painter.setPen(QColor(colours.muted))
                flags = Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextWordWrap
                text = _("Each step appears here, with its reason.")
                painter.drawText(area.adjusted(16, 0, -16, 0), flags, text)

    def _paint_rows(self, painter: QPainter) -> None:
        colours, metrics, left = theme.current(), self.fontMetrics(), self._text_left
        pitch, digit, current = metrics.height(), metrics.horizontalAdvance("0"), self.currentIndex().row()
        baseline = (pitch + _PADDING + metrics.capHeight()) // 2
        # A key is a colour, and whether the text is one that the program printed.
        texts: dict[tuple[str, bool], list[tuple[int, int, str]]] = defaultdict(list)
        for number, row, lines, box in self._in_sight():
            if number == current:
                self._paint_current(painter, box)
            sign, tint = _SIGNS.get(row.kind, (str(row.step), "text"))
            ink, y = getattr(colours, tint) if number < self.reached else colours.muted, box.top() + baseline
            texts[colours.muted, False].append((left - 10 - digit * len(sign), y, sign))
            for line in lines:
                texts[ink, row.kind == "printed"].append((left, y, line.what))
                texts[colours.muted, False].append((left + line.why_at, y, line.why))
                y += pitch
        for (colour, printed), placed in texts.items():
            painter.setFont(self._printed_font if printed else self.font())
            painter.setPen(QColor(colour))
            for x, y, text in placed:
                painter.drawText(x, y, text)

    def _paint_current(self, painter: QPainter, box: QRect) -> None:
        colours = theme.current()
        painter.fillRect(box, QColor(theme.mix(colours.panel, colours.accent, 0.16)))
        painter.fillRect(QRect(0, box.top(), 3, box.height()), QColor(colours.accent))
        if self.hasFocus():
            painter.setPen(QColor(colours.accent))
            painter.drawRect(box.adjusted(0, 0, -1, -1))
