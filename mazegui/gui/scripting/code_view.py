"""Source code with line numbers and one marked line."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING

from PySide6.QtCore import QRect, QRectF, Qt, Signal
from PySide6.QtGui import (
    QColor,
    QMouseEvent,
    QPainter,
    QPaintEvent,
    QResizeEvent,
    QShowEvent,
    QTextBlock,
    QTextCursor,
)
from PySide6.QtWidgets import QPlainTextEdit, QTextEdit, QWidget

from mazegui.gui.common import theme
from mazegui.gui.common.fonts import fixed_font
from mazegui.gui.common.text_edit import TextEdit
from mazegui.gui.common.texts import translated
from mazegui.gui.common.widgets import OwnKeys
from mazegui.gui.scripting.highlighter import Highlighter
from mazegui.i18n import Message, verbatim

if TYPE_CHECKING:
    from mazegui.programs.watching.compiled.languages import Language

_MARK_TINT = 0.14  # The marked line's ground has this much of the mark's colour.


class _Gutter(QWidget):
    """The strip of line numbers and breakpoints."""

    painted = Signal()

    def __init__(self, view: CodeView) -> None:
        super().__init__(view)
        self._view = view
        self.setObjectName("gutter")
        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        self.offer_breakpoints(True)

    def offer_breakpoints(self, offered: bool) -> None:
        self.setCursor(Qt.CursorShape.PointingHandCursor if offered else Qt.CursorShape.ArrowCursor)
        tip = Message("Click to set a breakpoint. Play pauses before that line runs.")
        translated(self, toolTip=tip if offered else verbatim(""))

    def paintEvent(self, event: QPaintEvent) -> None:
        self.painted.emit()
        view = self._view
        breakpoints = view.breakpoints
        region = event.region()  # When the mark moves, this is only its old line and its new one.
        bottom = event.rect().bottom()
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), QColor(theme.current().window))
            painter.setFont(view.font())
            block = view.firstVisibleBlock()
            while block.isValid():
                strip = self._strip_beside(block)
                if strip.top() > bottom:
                    break
                if block.isVisible() and region.intersects(strip):
                    line = block.blockNumber() + 1
                    self._paint_line(painter, line, strip.top(), has_breakpoint=line in breakpoints)
                block = block.next()

    def update_line(self, line: int) -> None:
        block = self._view.document().findBlockByNumber(line - 1)
        if block.isValid():
            self.update(self._strip_beside(block))

    def _strip_beside(self, block: QTextBlock) -> QRect:
        view = self._view
        box = view.blockBoundingGeometry(block).translated(view.contentOffset()).toAlignedRect()
        return QRect(0, box.top(), self.width(), box.height())

    def _paint_line(self, painter: QPainter, line: int, top: float, has_breakpoint: bool) -> None:
        view = self._view
        colours = theme.current()
        box = QRectF(2, top, self.width() - 6, view.fontMetrics().height())
        if has_breakpoint:
            painter.setPen(QColor(colours.danger))
            painter.drawText(box, Qt.AlignmentFlag.AlignLeft, "●")
        marked = line == view.marked_line
        painter.setPen(QColor(view.mark_colour if marked else colours.muted))
        painter.drawText(box, Qt.AlignmentFlag.AlignRight, f"{line}{'▸' if marked else ' '}")

    def mousePressEvent(self, event: QMouseEvent) -> None:
        cursor = self._view.cursorForPosition(event.position().toPoint())
        self._view.toggle_breakpoint(cursor.blockNumber() + 1)


class CodeView(TextEdit):
    breakpoints_changed = Signal()
    marked = Signal()  # Another line is marked, or in another way.

    def __init__(self) -> None:
        super().__init__()
        self.language: Language | None = None  # None is Python.
        self.marked_line = 0
        self.at_fault = False
        self._breakpoints: list[QTextCursor] = []  # Cursors move with their lines as text is edited.
        self._highlights: dict[str, list[QTextEdit.ExtraSelection]] = {"mark": []}
        self._gutter = _Gutter(self)
        self._highlighter = Highlighter(self.document())
        self._gutter.painted.connect(self._highlighter.begin)
        self.set_point_size(self.fontInfo().pointSize())
        self.setLineWrapMode(QPlainTextEdit.LineWrapMode.NoWrap)
        self.setFrameShape(QPlainTextEdit.Shape.NoFrame)
        self.setReadOnly(True)
        self.setAcceptDrops(False)
        by_keyboard = Qt.TextInteractionFlag.TextSelectableByKeyboard
        self.setTextInteractionFlags(self.textInteractionFlags() | by_keyboard)
        OwnKeys(self, {"Ctrl+C": None, "Ctrl+A": None})
        self.verticalScrollBar().valueChanged.connect(lambda: self._gutter.update())
        self.textChanged.connect(self._gutter.update)
        self.blockCountChanged.connect(self._place_gutter)
        self.document().contentsChange.connect(lambda: self._highlighter.later())

    def set_language(self, language: Language | None) -> None:
        """Only Python has breakpoints."""
        if language == self.language:
            return
        self.language = language
        self._highlighter.lexer_name = language.key if language else "python"
        self._highlighter.later()
        self._gutter.offer_breakpoints(language is None)
        self.set_breakpoints(())

    @property
    def mark_colour(self) -> str:
        return theme.current().danger if self.at_fault else theme.current().accent

    @property
    def breakpoints(self) -> frozenset[int]:
        return frozenset(cursor.blockNumber() + 1 for cursor in self._breakpoints)

    def set_breakpoints(self, lines: Iterable[int]) -> None:
        blocks = [self.document().findBlockByNumber(line - 1) for line in lines]
        self._breakpoints = [QTextCursor(block) for block in blocks if block.isValid() and not self.language]
        self._gutter.update()
        self.breakpoints_changed.emit()

    def toggle_breakpoint(self, line: int) -> None:
        """From a line that never runs, such as a comment, it slides down to the next that does."""
        from mazegui.programs.debugging.debugger import lines_that_run

        if self.language:
            return
        if line not in self.breakpoints:
            running = lines_that_run(self.exact_text()) or ()
            line = min((each for each in running if each >= line), default=line)
        self.set_breakpoints(self.breakpoints ^ {line})

    def set_point_size(self, points: int) -> None:
        font = fixed_font()
        font.setPointSize(points)
        self.setFont(font)
        self.setTabStopDistance(4 * self.fontMetrics().horizontalAdvance(" "))
        self._place_gutter()

    def show_listing(self, text: str) -> None:
        """Begin at `navigate`. Blank lines at the top are hidden, and the others keep their numbers."""
        self.setPlainText(text)
        block = self.document().firstBlock()
        while not block.text() and block.next().isValid():
            block.setVisible(False)
            block = block.next()
        self.document().markContentsDirty(0, self.document().characterCount())
        self.setTextCursor(QTextCursor(block))
        self.go_to_navigate()

    def go_to_navigate(self) -> None:
        navigate = self.document().find("def navigate(")
        if not navigate.isNull():
            self.setTextCursor(QTextCursor(navigate.block()))
        self.verticalScrollBar().setValue(self.textCursor().block().firstLineNumber())

    def highlight(self, reason: str, marks: list[QTextEdit.ExtraSelection]) -> None:
        """Replace the tints and underlines that are there for this reason."""
        self._highlights[reason] = marks
        self.setExtraSelections([mark for each in self._highlights.values() for mark in each])

    def restyle(self) -> None:
        self._highlighter.later()
        self._show_mark()
        self._gutter.update()

    def mark(self, line: int, at_fault: bool = False) -> None:
        """Mark a line, counted from 1, and bring it into view. Line 0 marks none."""
        if (line, at_fault) != (self.marked_line, self.at_fault):
            self._gutter.update_line(self.marked_line)
            self.marked_line = line
            self.at_fault = at_fault
            self._show_mark()
            self.marked.emit()

    def go_to_line(self, line: int) -> None:
        self.setTextCursor(QTextCursor(self.document().findBlockByNumber(line - 1)))
        self.mark(line, self.at_fault)

    def _show_mark(self) -> None:
        block = self.document().findBlockByNumber(self.marked_line - 1)
        marks = []
        if block.isValid():
            from PySide6.QtGui import QTextFormat

            mark = QTextEdit.ExtraSelection()
            mark.cursor = QTextCursor(block)
            mark.format.setBackground(QColor(theme.mix(theme.current().panel, self.mark_colour, _MARK_TINT)))
            mark.format.setProperty(QTextFormat.Property.FullWidthSelection, True)
            marks.append(mark)
            self._bring_into_view(block)
        self.highlight("mark", marks)
        self._gutter.update_line(self.marked_line)

    def _bring_into_view(self, block: QTextBlock) -> None:
        """Scroll the line to the middle, unless it is well in view already."""
        bar = self.verticalScrollBar()
        lines_in_view = self.viewport().height() // self.fontMetrics().lineSpacing()
        line = block.firstLineNumber() + 1  # As for the scroll bar, hidden lines do not count.
        if not bar.value() < line < bar.value() + lines_in_view:
            bar.setValue(line - lines_in_view // 2)

    def _place_gutter(self) -> None:
        digits = max(len(str(self.blockCount())), 2)
        columns = digits + 3  # The others hold a breakpoint and the marked line's arrow.
        width = self.fontMetrics().horizontalAdvance("0" * columns) + 2
        self.setViewportMargins(width, 0, 0, 0)
        self._gutter.setGeometry(self.frameWidth(), self.frameWidth(), width, self.viewport().height())

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        if event.size().height() < event.oldSize().height():
            self._show_mark()
        self._place_gutter()

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        # The style sheet turns this off, and then the dock behind is painted whenever the mark moves.
        self.viewport().setAutoFillBackground(True)
        self._show_mark()
