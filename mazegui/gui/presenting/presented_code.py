"""The program beside the maze, as code or as blocks, in type that a class can read."""

from collections.abc import Callable
from contextlib import suppress

from PySide6.QtCore import Qt
from PySide6.QtGui import QAction, QFontMetricsF, QResizeEvent, QTextBlock, QTextCursor
from PySide6.QtWidgets import QBoxLayout, QPlainTextEdit, QSizePolicy, QStackedWidget, QTextEdit, QWidget

from mazegui.gui.blocks.sheet import BlockSheet
from mazegui.gui.blocks.stack import Stack
from mazegui.gui.common.actions import set_title
from mazegui.gui.common.texts import named
from mazegui.gui.common.widgets import NameLabel, column
from mazegui.gui.presenting.listing import Listing
from mazegui.gui.running.controller import Controller
from mazegui.gui.scripting.code_view import CodeView
from mazegui.i18n import Message
from mazegui.programs.blocks import text

# The width is shared out in these proportions.
_MAZE_SHARE = 10
_TEXT_SHARE = 10
_BLOCKS_SHARE = 7
_LEAST_TYPE = 0.8  # The type shrinks to this much of the presentation's, if more of the program then fits.
_GUTTER_COLUMNS = 9  # The line numbers and the scroll bar take about so many.
_BLOCK_MARGINS = 4  # The sheet adds about so many units to the width and the height of its blocks.


class _Code(CodeView):
    """Long lines wrap, since nobody scrolls sideways with a clicker."""

    def __init__(self) -> None:
        super().__init__()
        self.original: CodeView | None = None
        self.setLineWrapMode(QPlainTextEdit.LineWrapMode.WidgetWidth)
        self.setTextInteractionFlags(Qt.TextInteractionFlag.NoTextInteraction)
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.NoContextMenu)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)

    def toggle_breakpoint(self, line: int) -> None:
        if self.original:
            self.original.toggle_breakpoint(line)
            self.set_breakpoints(self.original.breakpoints)

    def highlight(self, reason: str, marks: list[QTextEdit.ExtraSelection]) -> None:
        """Qt tints one row for each mark, so a line that wraps needs a mark on each of its rows."""
        rows = []
        for mark in marks:
            block = mark.cursor.block()
            layout = block.layout()
            for number in range(layout.lineCount()):
                row = QTextEdit.ExtraSelection(mark)
                cursor = QTextCursor(block)
                cursor.setPosition(block.position() + layout.lineAt(number).textStart())
                row.cursor = cursor
                rows.append(row)
        super().highlight(reason, rows)

    def _bring_into_view(self, block: QTextBlock) -> None:
        """The scroll bar's count of lines is only an estimate where they wrap, so this measures."""
        box = self.blockBoundingGeometry(block).translated(self.contentOffset())
        is_above = block.blockNumber() < self.firstVisibleBlock().blockNumber()
        if is_above or not 0 <= box.top() < box.bottom() <= self.viewport().height():
            self.setTextCursor(QTextCursor(block))
            self.centerCursor()


class PresentedCode(QWidget):
    """It shows a copy of the window's own view, so nothing that is done to it can change the program."""

    def __init__(
        self, controller: Controller, beside: QBoxLayout, find: Callable[[], Listing | None]
    ) -> None:
        super().__init__()
        self._beside = beside
        self._find = find
        self._is_presenting = False
        self._copied: tuple[str, bool] | None = None  # This is the text, and whether blocks were wanted.
        self.switch = named(QAction(self, checkable=True, checked=True), "action_presented_code")
        self.switch.setShortcut("C")
        set_title(self.switch, Message("Program"), Message("Show or hide the program"))
        self._file = named(NameLabel(), "presented_file")
        self._file.setContentsMargins(8, 2, 8, 2)
        self._code = named(_Code(), "presented_code", Message("Program"))
        self._sheet = BlockSheet("presented_blocks", Message("There are no blocks yet."))
        self._pages = QStackedWidget()
        self._pages.addWidget(self._code)
        self._pages.addWidget(self._sheet.area)
        self.setLayout(column(self._file, self._pages, spacing=0, grow=self._pages))
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        beside.setStretch(0, _MAZE_SHARE)
        beside.addWidget(self, _TEXT_SHARE)
        self.switch.toggled.connect(self.follow)
        controller.moved.connect(self.follow)

    def set_presenting(self, presenting: bool) -> None:
        self._is_presenting = presenting
        self._copied = None
        self.follow()

    def follow(self) -> None:
        listing = self._find() if self._is_presenting else None
        self.switch.setEnabled(listing is not None)
        self.setVisible(listing is not None and self.switch.isChecked())
        if listing is None or self.isHidden():
            return
        view = listing.view
        self._code.original = view
        self._file.set_name(listing.file)
        self._file.setVisible(bool(listing.file))
        source = view.exact_text()
        if (source, listing.as_blocks) != self._copied:
            self._copied = source, listing.as_blocks
            self._copy(source, listing)
        if self._code.breakpoints != view.breakpoints:
            self._code.set_breakpoints(view.breakpoints)
        self._sheet.breakpoints = view.breakpoints
        self._code.mark(view.marked_line, view.at_fault)
        self._sheet.mark(view.marked_line, view.at_fault)

    def _copy(self, source: str, listing: Listing) -> None:
        """A program that blocks cannot show is shown as text."""
        self._code.mark(0)
        self._code.set_language(listing.view.language)
        self._code.show_listing(source)
        self._pages.setCurrentWidget(self._code)
        if listing.as_blocks:
            with suppress(text.NotShown):
                self._sheet.show_blocks(text.parse(source))
                self._pages.setCurrentWidget(self._sheet.area)
        self._beside.setStretchFactor(self, _TEXT_SHARE if self._shows_text else _BLOCKS_SHARE)
        self._fit_type()

    @property
    def _shows_text(self) -> bool:
        return self._pages.currentWidget() is self._code

    def _fit_type(self) -> None:
        self.ensurePolished()
        large = self.fontInfo().pointSizeF()
        share = self._share_for_text(large) if self._shows_text else self._share_for_blocks()
        points = round(large * min(max(share, _LEAST_TYPE), 1))
        # The presentation sizes its type with a style sheet, which only another can overrule.
        self._pages.setStyleSheet(f"QWidget {{ font-size: {points}pt }}")
        self._code.set_point_size(points)
        self._code.restyle()  # The marked line may have moved, or may wrap differently.
        if not self._code.marked_line:
            self._code.go_to_navigate()

    def _share_for_text(self, large: float) -> float:
        """How much of the large type lets the longest line fit."""
        font = self._code.font()
        font.setPointSizeF(large)
        longest = max(map(len, self._code.exact_text().split("\n")))
        return self.width() / (QFontMetricsF(font).horizontalAdvance("0") * (longest + _GUTTER_COLUMNS))

    def _share_for_blocks(self) -> float:
        """How much of the large type lets all the blocks fit."""
        stack = Stack(self._sheet.stack.blocks, self.font(), start=True)
        margins = _BLOCK_MARGINS * stack.unit
        return min(self.width() / (stack.width + margins), self.height() / (stack.height + margins))

    def resizeEvent(self, event: QResizeEvent) -> None:
        if self._is_presenting:
            self._fit_type()
            self.follow()
