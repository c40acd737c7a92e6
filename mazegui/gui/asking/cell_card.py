"""The card that lies over a corner of the canvas, and says what happened to the cell that was clicked."""

from __future__ import annotations

from typing import TYPE_CHECKING

from PySide6.QtCore import QEvent, QObject, QRect, QSize, Qt
from PySide6.QtGui import QAction, QColor, QEnterEvent, QKeyEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from mazegui.core.geometry import Cell
from mazegui.core.program import BringsMaze
from mazegui.core.wording.describe import cell_in_words
from mazegui.gui.asking.cause_finder import CauseFinder
from mazegui.gui.asking.history_list import HistoryList
from mazegui.gui.asking.placing import place_card
from mazegui.gui.common import icons, theme
from mazegui.gui.common.sentence_label import SentenceLabel
from mazegui.gui.common.texts import named, translated
from mazegui.gui.common.widgets import button, by_keyboard, column, label, row, tool_button
from mazegui.gui.documents.maze_document import MazeDocument
from mazegui.gui.editing.maze_canvas import MazeCanvas
from mazegui.gui.running.bot_view import BotView
from mazegui.gui.running.controller import Controller
from mazegui.i18n import Message, _

if TYPE_CHECKING:
    from mazegui.core.causes import Cause
    from mazegui.core.trace.cell_history import CellHistory
    from mazegui.core.trace.passed_by import PassedBy

_WIDTH_DIGITS = 46


class CellCard(QWidget):
    def __init__(
        self, canvas: MazeCanvas, document: MazeDocument, controller: Controller, bot_view: BotView
    ) -> None:
        super().__init__(canvas)
        self._canvas = canvas
        self._document = document
        self._controller = controller
        self._bot_view = bot_view
        self._history: CellHistory | None = None
        self._passed_by: PassedBy | None = None
        self._refusal: Cause | None = None  # For a watched program, `_passed_by` is made from this.
        self._run_had_ended = False
        self._finder = CauseFinder(self)
        self._finder.found.connect(self._take_refusal)
        named(self, "cell_card", Message("What happened to this cell"))
        self.setAttribute(Qt.WidgetAttribute.WA_NoMousePropagation)
        self.setCursor(Qt.CursorShape.ArrowCursor)
        self._build()
        self.hide()
        canvas.asking_changed.connect(self._close_unless_asking)
        canvas.view_changed.connect(self._keep_clear)
        canvas.installEventFilter(self)
        document.changed.connect(self.dismiss)
        controller.run_changed.connect(self.dismiss)
        controller.moved.connect(self._follow_ending)
        bot_view.changed.connect(self.refresh)

    def _build(self) -> None:
        self._title = named(label(), "cell_title")
        self._title.setStyleSheet("font-weight: bold")
        close = translated(QAction(self), text=Message("Close"))
        icons.decorate(close, "close")
        close.triggered.connect(self.dismiss)
        self._draw = named(button(Message("Draw on the maze"), self._take_up_tool), "cell_draw")
        translated(self._draw, toolTip=Message("Go back to drawing. Any tool on the toolbar does so too."))
        self._summary = named(label(wrap=True), "cell_summary")
        self._reason = named(SentenceLabel(), "cell_reason")
        self._show_reason = named(button(Message("Show me"), self._go_to_reason), "cell_show_reason")
        for each in (self._draw, self._show_reason):
            by_keyboard(each)
        self._list = HistoryList()
        self._list.step_chosen.connect(self._controller.seek)
        heading = row(self._title, self._draw, named(tool_button(close), "cell_close"), grow=self._title)
        parts = heading, self._summary, self._reason, row(self._show_reason, None), self._list
        self.setLayout(column(*parts, margin=10, grow=self._list))

    def ask(self, cell: Cell | None) -> None:
        if cell is None or self._document.is_hidden:
            self.dismiss()
            return
        self._canvas.frame_asked(cell)
        self._look_up(cell)
        if self._canvas.keys.shown and self._history:
            self._list.setCurrentIndex(self._list.model().index(0, 0))
            self._list.setFocus()

    def _look_up(self, cell: Cell) -> None:
        from mazegui.core.trace.cell_history import CellHistory, Kind
        from mazegui.core.trace.passed_by import passed_by

        run = self._controller.run
        self._finder.cancel()
        self._run_had_ended = bool(run and run.ending)
        self._history = None
        self._passed_by = None
        self._refusal = None
        if run and (run.has_own_maze or not isinstance(run.program, BringsMaze)):
            self._history = CellHistory(run, cell)
            self._passed_by = passed_by(self._history)
            # A watched search may take a cell out, or call itself for it, only to turn back.
            if run.evidence and run.ending and not self._history.last(Kind.ENTERED):
                self._finder.start(run, cell)
        self.refresh()

    def _take_refusal(self, cause: Cause | None) -> None:
        from mazegui.core.trace.passed_by import PassedBy

        self._refusal = cause
        if cause:
            text = cause.line.heading(cause.sentence) if cause.line else cause.sentence
            self._passed_by = PassedBy(text, cause.step)
        self._refresh_reason()

    def refresh(self) -> None:
        cell = self._canvas.asked_cell
        if cell is None:
            return
        numbering = self._bot_view.numbering
        knows_walls = self._document.walls_are_known
        self._title.setText(
            cell_in_words(self._canvas.scene.maze, cell, numbering) if knows_walls else str(cell)
        )
        self._draw.setVisible(self._canvas.may_draw and not self._canvas.is_presenting)
        self._draw.setIcon(icons.icon("wall", theme.current().text))
        self._summary.setText(self._summary_text())
        self._list.show_history(self._history, numbering)
        self._refresh_reason()

    def _refresh_reason(self) -> None:
        from mazegui.core.trace.passed_by import may_have_been_missed

        reason = self._passed_by
        is_awaited = self._finder.busy and self._history is not None and may_have_been_missed(self._history)
        waiting = _("Looking closer…") if is_awaited else ""
        self._summary.setVisible(bool(self._history) or reason is None)
        text = str(self._bot_view.numbering.message(reason.text)) if reason else waiting
        self._reason.set_sentence(text, quotes_code=True)
        self._reason.setVisible(bool(self._reason.text()))
        self._show_reason.setVisible(reason is not None and reason.step is not None)
        labels = self._title, self._summary, self._reason
        self._list.setAccessibleDescription("\n".join(each.text() for each in labels if each.text()))
        self.show()
        self.raise_()
        self._place()

    def _summary_text(self) -> str:
        history = self._history
        if history is None and self._controller.run:
            return _("This run has not shown a maze.")
        if history is None:
            return _("Press Play, and then click a cell to see what happened to it.")
        parts = history.summary() or [_("No step is about this cell.")]
        if not self._run_had_ended:
            parts.insert(0, _("Up to step {n:,}:", n=history.last_step))
        return "\n".join(parts)

    def _go_to_reason(self) -> None:
        if self._refusal:
            self._controller.go_to_cause(self._refusal)
        elif self._passed_by and self._passed_by.step is not None:
            self._controller.seek(self._passed_by.step)

    def _take_up_tool(self) -> None:
        self._canvas.take_up_tool()
        self._canvas.setFocus()

    def dismiss(self) -> None:
        if self._canvas.asked_cell is None:
            return
        if self.isAncestorOf(self.window().focusWidget() or self._canvas):
            self._canvas.setFocus()
        self._finder.cancel()
        self.hide()
        self._canvas.frame_asked(None)
        self._history = None
        self._list.show_history(None, self._bot_view.numbering)

    def _close_unless_asking(self) -> None:
        if not self._canvas.asks:
            self.dismiss()

    def _follow_ending(self) -> None:
        cell = self._canvas.asked_cell
        run = self._controller.run
        if cell and run and run.ending and not self._run_had_ended:
            self._look_up(cell)

    def _cell_box(self, cell: Cell) -> QRect:
        return self._canvas.view.box(*self._canvas.scene.maze.point(cell)).toAlignedRect()

    def _place(self) -> None:
        canvas = self._canvas
        layout = self.layout()
        if canvas.asked_cell is None or layout is None:
            return
        canvas.measure()
        layout.invalidate()
        cell = self._cell_box(canvas.asked_cell)
        maze = canvas.view.bounds.toAlignedRect()
        width = self.fontMetrics().horizontalAdvance("0") * _WIDTH_DIGITS
        for _attempt in range(2):  # If it has to be narrower, its words need more lines.
            height = max(layout.totalHeightForWidth(width), 0) or layout.sizeHint().height()
            box = place_card(QSize(width, height), canvas.rect(), maze, cell)
            width = box.width()
        self.setGeometry(box)

    def _keep_clear(self) -> None:
        """It stays where it is while the view moves, unless the cell slides under it."""
        cell = self._canvas.asked_cell
        if cell and self.geometry().intersects(self._cell_box(cell)):
            self._place()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """It follows the canvas's size, and Esc on the canvas closes it."""
        if event.type() == QEvent.Type.Resize:
            self._place()
        return self._takes_escape(event)

    def event(self, event: QEvent) -> bool:
        return self._takes_escape(event) or super().event(event)

    def _takes_escape(self, event: QEvent) -> bool:
        """It comes before the window's own use of Esc, which ends a presentation."""
        if not (isinstance(event, QKeyEvent) and event.key() == Qt.Key.Key_Escape and self.isVisible()):
            return False
        if event.type() == QEvent.Type.KeyPress:
            self.dismiss()
        event.accept()
        return True

    def enterEvent(self, event: QEnterEvent) -> None:
        self._canvas.point_at_nothing()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """A key that the list does not use must not reach the canvas beneath."""

    def paintEvent(self, event: QPaintEvent) -> None:
        colours = theme.current()
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(QColor(colours.accent))
            painter.setBrush(QColor(colours.panel))
            painter.drawRoundedRect(self.rect().toRectF().adjusted(0.5, 0.5, -0.5, -0.5), 6, 6)
