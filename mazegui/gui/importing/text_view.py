"""The lines of a text, with those of the maze marked. Only what is in sight is laid out."""

from PySide6.QtCore import QRect, Qt, Signal
from PySide6.QtGui import QColor, QMouseEvent, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QAbstractScrollArea, QScrollBar

from mazegui.core.limits import MAX_SIDE
from mazegui.gui.common import theme
from mazegui.gui.common.fonts import fixed_font

_MOST_COLUMNS = 4 * MAX_SIDE  # This is enough for the widest maze, at four characters a cell.
_TAB = 4
_LINES_ABOVE = 2  # These stay in sight above the marked lines.
_TINT = 0.14  # the share of the accent colour behind the marked lines
_BAR = 4  # the width of the bar beside the marked lines


def _set_range(bar: QScrollBar, whole: int, page: int) -> None:
    bar.setRange(0, max(whole - page, 0))
    bar.setPageStep(max(page, 1))


class TextView(QAbstractScrollArea):
    lines_chosen = Signal(int, int)  # the first and the last, from 1

    def __init__(self) -> None:
        super().__init__()
        self.lines: list[str] = []
        self.marked: tuple[int, int] | None = None
        self._columns = 0
        self._anchor: int | None = None  # where a drag began
        self.setFont(fixed_font())
        self.viewport().setCursor(Qt.CursorShape.IBeamCursor)

    def show_lines(self, lines: list[str], marked: tuple[int, int] | None) -> None:
        if lines != self.lines:
            longest = max(lines, key=len, default="")
            self.lines = lines
            self._columns = len(longest[:_MOST_COLUMNS].expandtabs(_TAB))
            self._set_ranges()
        if self._anchor is None and marked != self.marked:
            self.marked = marked
            self._bring_into_sight()
        self.viewport().update()

    def top_of(self, line: int) -> int:
        return (line - 1 - self.verticalScrollBar().value()) * self._line_height

    @property
    def _line_height(self) -> int:
        return self.fontMetrics().lineSpacing()

    @property
    def _gutter(self) -> int:
        return self.fontMetrics().horizontalAdvance("0" * (len(str(len(self.lines))) + 2)) + _BAR

    def _set_ranges(self) -> None:
        rows = self.viewport().height() // self._line_height
        columns = (self.viewport().width() - self._gutter) // self.fontMetrics().horizontalAdvance("0") - 1
        _set_range(self.verticalScrollBar(), len(self.lines), rows)
        _set_range(self.horizontalScrollBar(), self._columns, columns)

    def _bring_into_sight(self) -> None:
        bar = self.verticalScrollBar()
        if not self.marked:
            return
        first, last = self.marked
        in_sight = range(bar.value() + 1, bar.value() + bar.pageStep() + 1)
        if first not in in_sight and last not in in_sight:
            bar.setValue(first - 1 - _LINES_ABOVE)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._set_ranges()
        self._bring_into_sight()

    def paintEvent(self, event: QPaintEvent) -> None:
        colours = theme.current()
        height = self._line_height
        gutter = self._gutter
        width = self.viewport().width()
        left = self.horizontalScrollBar().value()
        right = left + self.horizontalScrollBar().pageStep() + 2
        above = self.verticalScrollBar().value()
        in_sight = self.lines[above : above + self.verticalScrollBar().pageStep() + 1]
        first, last = self.marked or (0, 0)
        with QPainter(self.viewport()) as painter:
            painter.fillRect(0, 0, gutter, self.viewport().height(), QColor(colours.window))
            for number, line in enumerate(in_sight, above + 1):
                top = self.top_of(number)
                inside = first <= number <= last
                if inside:
                    tint = QColor(theme.mix(colours.panel, colours.accent, _TINT))
                    painter.fillRect(gutter, top, width, height, tint)
                    painter.fillRect(gutter - _BAR, top, _BAR, height, QColor(colours.accent))
                painter.setPen(QColor(colours.text if inside or not self.marked else colours.muted))
                painter.drawText(
                    QRect(0, top, gutter - 2 * _BAR, height), Qt.AlignmentFlag.AlignRight, str(number)
                )
                shown = line[:right].expandtabs(_TAB)[left:right]
                painter.drawText(gutter + _BAR, top + self.fontMetrics().ascent(), shown)

    def _line_at(self, event: QMouseEvent) -> int:
        line = int(event.position().y() // self._line_height) + self.verticalScrollBar().value() + 1
        return max(1, min(line, len(self.lines)))

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton:
            extend = event.modifiers() & Qt.KeyboardModifier.ShiftModifier
            self._anchor = self.marked[0] if extend and self.marked else self._line_at(event)
            self.mouseMoveEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self._anchor is not None:
            line = self._line_at(event)
            bar = self.verticalScrollBar()
            self.marked = min(line, self._anchor), max(line, self._anchor)
            # Scroll no further than is needed to bring the line under the pointer into sight.
            bar.setValue(max(line - bar.pageStep(), min(bar.value(), line - 1)))
            self.viewport().update()

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if self._anchor is not None and self.marked:
            self._anchor = None
            self.lines_chosen.emit(*self.marked)
