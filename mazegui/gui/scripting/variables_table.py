"""One moment of a program as a tree: its calls, their variables, and the parts of each."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING, NamedTuple

from PySide6.QtCore import QEvent, QPoint, Qt, Signal
from PySide6.QtGui import QBrush, QColor, QFocusEvent, QFontMetrics, QMouseEvent, QResizeEvent
from PySide6.QtWidgets import QHeaderView, QTreeWidget, QTreeWidgetItem

from mazegui.core.code_lines import NO_LINE, CodeLine
from mazegui.core.trace.moments import INNERMOST_CALLS, Moment, Path, Value
from mazegui.gui.common import theme
from mazegui.gui.common.texts import as_tip, named
from mazegui.gui.common.widgets import OwnKeys
from mazegui.i18n import Message, _

if TYPE_CHECKING:
    from mazegui.gui.running.variables import Variables

CHANGED_SIGN = "●"
_NOTHING = Value("")
_NAME_DIGITS = 19  # Where there is room, the column of names is at least as wide as this many digits.
_NAME, _VALUE, _CHANGED = range(3)  # These are the columns.
_Indicator = QTreeWidgetItem.ChildIndicatorPolicy


class _VariableRow(NamedTuple):
    """What one line of the table shows: a call, a variable, or a part of a value."""

    name: str
    text: str
    value: Value = _NOTHING
    path: Path = ()  # `Moment.changes_since` knows the value by this.
    # Its folding is remembered by this. It begins with the function, so a variable stays unfolded
    # in every call of that function.
    fold: Path = ()
    line: CodeLine = NO_LINE  # A call has reached this line.
    unfolded: bool = False  # This holds until the user folds or unfolds it.


class _VariableItem(QTreeWidgetItem):
    row = _VariableRow("", "")
    look: object = None  # It was last styled from this, and is left alone while this stays the same.


def _scopes(variables: Variables) -> Iterator[_VariableRow]:
    """The rows at the top level. A call that has ended lay within those that are still under way."""
    for at, call in enumerate(variables.ended_calls):
        yield _VariableRow(
            f"{call.function}()",
            _("last at {line}", line=call.code_line.in_words),
            call.variables or _NOTHING,
            path=(f"ended {at}",),
            fold=(call.function, str(at)),
            line=call.code_line,
            unfolded=at == 0,
        )
    yield from _calls(variables.moment)
    yield from _globals(variables.moment)


def _calls(moment: Moment) -> Iterator[_VariableRow]:
    """They go from the innermost outwards."""
    left_out = moment.depth - len(moment.calls)
    for at, call in enumerate(moment.calls):
        if at == INNERMOST_CALLS and left_out:
            yield _VariableRow("…", _("{n:,} more", n=left_out))
        if not call.function and call.file != moment.code_line.file:
            # This file's top level led to the call, but the globals that are shown are another file's.
            path = (str(moment.depth - at),)
            yield _VariableRow(_("Top level"), str(call.code_line.in_words), path=path, line=call.code_line)
        elif call.function:
            yield _VariableRow(
                f"{call.function}()",
                str(call.code_line.in_words),
                call.variables or _NOTHING,
                path=(str(moment.depth - at),),
                fold=(call.function, str(at)),
                line=call.code_line,
                unfolded=at == 0,
            )


def _globals(moment: Moment) -> Iterator[_VariableRow]:
    file = moment.code_line.file
    top_level = (call.code_line for call in moment.calls if not call.function and call.file == file)
    line = next(top_level, NO_LINE)
    where = str(line.in_words) if line.line else file
    if line.line or moment.globals.parts:
        yield _VariableRow(_("Globals"), where, moment.globals, ("globals",), ("", ""), line, unfolded=True)


def _ground_of(is_scope: bool, changed: bool) -> str:
    colours = theme.current()
    if is_scope:
        return colours.window
    return colours.warn if changed else colours.panel


def _parts(row: _VariableRow) -> Iterator[_VariableRow]:
    for name, part in zip(row.value.names, row.value.parts, strict=True):
        path = (*row.path, name)
        yield _VariableRow(name, part.text, part, path, (row.fold[0], "", *path[1:]))
    if row.value.more:
        yield _VariableRow("…", _("{n:,} more", n=row.value.more))


class VariablesTable(QTreeWidget):
    """Its items are used again from moment to moment, so the scrolling and the pointer keep their places."""

    pointed = Signal()  # `value` has changed.
    line_chosen = Signal(int, str)  # It carries the two parts of a `CodeLine`.

    def __init__(self) -> None:
        super().__init__()
        self.value = _NOTHING  # The pointer or the keyboard is on this.
        self._variables: Variables | None = None
        self._changes: set[Path] = set()
        self._folds: dict[Path, bool] = {}
        self._pointed: QTreeWidgetItem | None = None
        self._pointer: QPoint | None = None  # This is None while the pointer is elsewhere.
        self._filling = False
        self._widest_name = 0  # It only grows while variables are shown, so the columns hold still.
        named(self, "variables", Message("Variables"))
        OwnKeys(self, {"Home": None, "End": None})
        self.setColumnCount(3)
        self.setHeaderHidden(True)
        self.setUniformRowHeights(True)
        self.setMouseTracking(True)
        self.setIndentation(14)
        self.setFrameShape(QTreeWidget.Shape.NoFrame)
        self.header().setMinimumSectionSize(0)
        self.header().setStretchLastSection(False)
        self.header().setSectionResizeMode(_VALUE, QHeaderView.ResizeMode.Stretch)
        self.itemExpanded.connect(self._fold)
        self.itemCollapsed.connect(self._fold)
        self.currentItemChanged.connect(lambda item: None if self._filling else self._point_at(item))
        self.itemClicked.connect(self._choose)
        self.itemActivated.connect(self._choose)

    def show_variables(self, variables: Variables | None) -> None:
        if variables == self._variables:
            return
        self._variables = variables
        self._changes = set()
        if variables is None:
            self._widest_name = 0
        if variables and variables.before:
            self._changes = variables.moment.changes_since(variables.before)
        self.refresh()

    def _share_width(self) -> None:
        measure = self.fontMetrics().horizontalAdvance
        sign = measure(CHANGED_SIGN + "0")
        usual = min(measure("0" * _NAME_DIGITS), self.width() // 3)
        half = (self.viewport().width() - sign) // 2
        self.setColumnWidth(_NAME, min(max(usual, self._widest_name), half))
        self.setColumnWidth(_CHANGED, sign)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._share_width()

    def refresh(self) -> None:
        self._filling = True
        self._fill(self.invisibleRootItem(), list(_scopes(self._variables)) if self._variables else [])
        self._filling = False
        self._share_width()
        self._point_at(self._pointed or self._under_pointer())

    def _fill(self, parent: QTreeWidgetItem, rows: list[_VariableRow]) -> None:
        """Give the parent one item for each row, and use again the items that it has."""
        while parent.childCount() > len(rows):
            last = parent.child(parent.childCount() - 1)
            assert last
            self._fill(last, [])
            if last is self._pointed:
                self._pointed = None
            parent.removeChild(last)
        parent.addChildren([_VariableItem() for _row in rows[parent.childCount() :]])
        for at, row in enumerate(rows):
            item = parent.child(at)
            assert isinstance(item, _VariableItem)
            item.row = row
            self._show_row(item)
            unfolded = bool(row.value.parts) and self._folds.get(row.fold, row.unfolded)
            self._fill(item, list(_parts(row)) if unfolded else [])
            item.setExpanded(unfolded)

    def _show_row(self, item: _VariableItem) -> None:
        row = item.row
        colours = theme.current()
        changed = row.path in self._changes
        is_scope = len(row.path) == 1  # It is a call, or the globals.
        texts = row.name, row.text, CHANGED_SIGN if changed else ""
        look = texts, is_scope, bool(row.value.parts), colours
        if look == item.look:
            return
        item.look = look
        item.setChildIndicatorPolicy(
            _Indicator.ShowIndicator if row.value.parts else _Indicator.DontShowIndicatorWhenChildless
        )
        ground = _ground_of(is_scope, changed)
        inks = colours.text, colours.accent if is_scope else colours.text, colours.muted
        for column, (text, ink) in enumerate(zip(texts, inks, strict=True)):
            font = self.font()
            if is_scope:
                font.setBold(column == _NAME)
            else:
                font.setBold(changed and column == _VALUE)
            font.setUnderline(is_scope and column == _VALUE)  # Its line number is a link.
            item.setText(column, text)
            item.setToolTip(column, as_tip(text))
            item.setFont(column, font)
            item.setForeground(column, QBrush(QColor(ink)))
            item.setBackground(column, QBrush(QColor(ground)))
        name_width = QFontMetrics(item.font(_NAME)).horizontalAdvance(row.name + "0")
        self._widest_name = max(self._widest_name, name_width + len(row.path) * self.indentation())
        sign_in_words = _("changed") if changed else ""
        item.setToolTip(_CHANGED, sign_in_words)
        item.setData(_CHANGED, Qt.ItemDataRole.AccessibleTextRole, sign_in_words)

    def _fold(self, item: _VariableItem) -> None:
        if not self._filling:
            self._folds[item.row.fold] = item.isExpanded()
            self.refresh()

    def _choose(self, item: _VariableItem) -> None:
        if item.row.line.line:
            self.line_chosen.emit(*item.row.line)

    def _point_at(self, item: QTreeWidgetItem | None) -> None:
        self._pointed = item
        row = item.row if isinstance(item, _VariableItem) else _VariableItem.row
        self.viewport().setCursor(
            Qt.CursorShape.PointingHandCursor if row.line.line else Qt.CursorShape.ArrowCursor
        )
        if row.value is not self.value:
            self.value = row.value
            self.pointed.emit()

    def _under_pointer(self) -> QTreeWidgetItem | None:
        return None if self._pointer is None else self.itemAt(self._pointer)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        super().mouseMoveEvent(event)
        self._pointer = event.position().toPoint()
        self._point_at(self._under_pointer())

    def leaveEvent(self, event: QEvent) -> None:
        super().leaveEvent(event)
        self._pointer = None
        self._point_at(None)

    def focusOutEvent(self, event: QFocusEvent) -> None:
        super().focusOutEvent(event)
        self._point_at(self._under_pointer())
