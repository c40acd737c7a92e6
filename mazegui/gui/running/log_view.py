"""The step log as a table that stays quick at any length."""

from collections import defaultdict
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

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
_PADDING = 4
_GAP = 10  # So many pixels part the columns.
_WHAT_DIGITS = 15  # Reasons line up this far in, unless what happened is longer.
_NARROWEST_TEXT = 40
_TALLEST_ROW = 42  # Qt keeps the total height in 32 bits, and 50 million rows of this height just fit.


class _Line(NamedTuple):
    """One line of a row's text. The reason begins `why_at` pixels to the right of what happened."""

    what: str
    why: str = ""
    why_at: int = 0


class _MeasuredRow(NamedTuple):
    number: int
    row: LogRow
    lines: list[_Line]
    height: int


def _wrapped(text: str, font: QFont, width: int) -> list[str]:
    # No letter is narrower than a pixel, so the rest of a longer text could never be shown.
    layout = QTextLayout(text[: _MOST_LINES * width], font)
    option = QTextOption()
    option.setWrapMode(QTextOption.WrapMode.WrapAtWordBoundaryOrAnywhere)
    layout.setTextOption(option)
    utf16 = text.encode("utf-16-le", "replace")  # Qt counts in units of two bytes.
    lines: list[str] = []
    layout.beginLayout()
    while len(lines) <= _MOST_LINES:
        line = layout.createLine()
        if not line.isValid():
            break
        line.setLineWidth(width)
        start = 2 * line.textStart()
        end = start + 2 * line.textLength()
        lines.append(utf16[start:end].decode("utf-16-le", "replace"))
    layout.endLayout()
    if len(lines) > _MOST_LINES:
        lines.pop()
        lines[-1] = lines[-1][:-2] + "…"
    return lines


@lru_cache(maxsize=512)
def _width(text: str, font: QFont) -> int:
    return QFontMetrics(font).horizontalAdvance(text)


@lru_cache(maxsize=512)
def _lines(what: str, why: str, font: QFont, width: int) -> list[_Line]:
    """The reason stands beside what happened if it fits there, and else below it."""
    why_at = max(_width(what[:width], font) + _GAP, _width("0", font) * _WHAT_DIGITS)
    if why_at + _width(why, font) <= width:
        return [_Line(what, why, why_at)]
    lines = [_Line(part) for part in _wrapped(what, font, width)]
    if why:
        lines += [_Line("", part) for part in _wrapped(why, font, width)]
    return lines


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
        self._worded: dict[int, LogRow] = {}
        self._kept: dict[tuple[int, int, int], _MeasuredRow] = {}  # by number, width and line height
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
        self.verticalHeader().setDefaultSectionSize(min(self.fontMetrics().height() + _PADDING, _TALLEST_ROW))

    def go_to(self, row: int) -> None:
        if self._ranged_for != self.rows.count:  # The scroll bar must reach rows that were just added.
            self.updateGeometries()
        self.scrollTo(self.rows.index(max(row, 0), 0))
        self.setCurrentIndex(self.rows.index(row, 0))

    def forget_rows(self) -> None:
        """Scrolling and painting share the rows that they measure. Call this when their words may change."""
        self._worded.clear()
        self._kept.clear()

    @property
    def _most_in_sight(self) -> int:
        return self.viewport().height() // (self.fontMetrics().height() + _PADDING) + 1

    def _row(self, log: StepLog, number: int, direction: int) -> LogRow:
        """The page that lies in this direction is put into words along with it."""
        if number not in self._worded:
            page = self._most_in_sight
            first = number if direction > 0 else max(number + 1 - page, 0)
            end = min(number + page, self.rows.count) if direction > 0 else number + 1
            self._worded.update(enumerate(log.rows(first, end), first))
        return self._worded[number]

    @property
    def _text_left(self) -> int:
        digits = max(len(str(self.rows.count)), 2)
        return self.fontMetrics().horizontalAdvance("0") * digits + 2 * _GAP

    @property
    def _printed_font(self) -> QFont:
        """Its letters are all of one width, as in a terminal, so that a printed maze keeps its shape."""
        font = fixed_font()
        font.setPixelSize(QFontInfo(self.font()).pixelSize())
        return font

    def _measured(self, numbers: range) -> Iterator[_MeasuredRow]:
        log = self.rows.log
        if not log:
            return
        # Room is always left for the scroll bar, so that its coming changes no row.
        bar_width = self.verticalScrollBar().sizeHint().width()
        width = max(self.width() - bar_width - self._text_left - 2, _NARROWEST_TEXT)
        usual_font = self.font()
        line_height = self.fontMetrics().height()
        for number in numbers:
            key = number, width, line_height
            if key not in self._kept:
                row = self._row(log, number, numbers.step)
                font = self._printed_font if row.kind == "printed" else usual_font
                why = row.why if row.kind == "step" else ""
                lines = _lines(row.what, why, font, width)
                self._kept[key] = _MeasuredRow(number, row, lines, len(lines) * line_height + _PADDING)
            yield self._kept[key]

    def _in_sight(self) -> Iterator[tuple[_MeasuredRow, QRect]]:
        area = self.viewport().rect()
        top = 0
        for measured in self._measured(range(self.verticalScrollBar().value(), self.rows.count)):
            yield measured, QRect(0, top, area.width(), measured.height)
            top += measured.height
            if top >= area.height():
                return

    def _first_of_page(self, last: int) -> int:
        """The first row in sight when this one is at the bottom."""
        room = self.viewport().height()
        for measured in self._measured(range(last, -1, -1)):
            room -= measured.height
            if room < 0:
                return min(measured.number + 1, last)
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
        if index.row() <= bar.value():
            bar.setValue(index.row())
        else:
            bar.setValue(max(bar.value(), self._first_of_page(index.row())))

    def indexAt(self, point: QPoint) -> QModelIndex:
        for measured, box in self._in_sight():
            if box.contains(point):
                return self.rows.index(measured.number, 0)
        return QModelIndex()

    def visualRect(self, index: Index) -> QRect:
        if not 0 <= index.row() - self.verticalScrollBar().value() < self._most_in_sight:
            return QRect()
        for measured, box in self._in_sight():
            if measured.number == index.row():
                return box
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
        with QPainter(self.viewport()) as painter:
            if self.rows.log and self.rows.count:
                self._paint_rows(painter)
            else:
                painter.setPen(QColor(theme.current().muted))
                flags = Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextWordWrap
                text = _("Each step appears here, with its reason.")
                painter.drawText(self.viewport().rect().adjusted(16, 0, -16, 0), flags, text)
        self.forget_rows()

    def _paint_rows(self, painter: QPainter) -> None:
        """The texts are gathered by colour and font first, because changing those is slow."""
        colours = theme.current()
        metrics = self.fontMetrics()
        left = self._text_left
        line_height = metrics.height()
        digit_width = metrics.horizontalAdvance("0")
        baseline = (line_height + _PADDING + metrics.capHeight()) // 2
        current = self.currentIndex().row()
        # A key is a colour, and whether the text is one that the program printed.
        texts: dict[tuple[str, bool], list[tuple[int, int, str]]] = defaultdict(list)
        for (number, row, lines, _height), box in self._in_sight():
            if number == current:
                self._paint_current(painter, box)
            sign, tint = _SIGNS.get(row.kind, (str(row.step), "text"))
            ink = getattr(colours, tint) if number < self.reached else colours.muted
            y = box.top() + baseline
            texts[colours.muted, False].append((left - _GAP - digit_width * len(sign), y, sign))
            for line in lines:
                if line.what:
                    texts[ink, row.kind == "printed"].append((left, y, line.what))
                if line.why:
                    texts[colours.muted, False].append((left + line.why_at, y, line.why))
                y += line_height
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
