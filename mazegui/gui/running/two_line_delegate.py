"""Draws a list item as a title with a quieter line below it."""

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QColor, QPainter
from PySide6.QtWidgets import QStyle, QStyledItemDelegate, QStyleOptionViewItem

from mazegui.gui.common import theme
from mazegui.gui.common.table_model import Index

SECOND_LINE = Qt.ItemDataRole.AccessibleDescriptionRole
_PADDING = QSize(24, 10)


class TwoLineDelegate(QStyledItemDelegate):
    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        metrics = option.fontMetrics
        text = QSize(metrics.horizontalAdvance(index.data(SECOND_LINE) or ""), 2 * metrics.height())
        return text + _PADDING

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        colours = theme.current()
        chosen = option.state & QStyle.StateFlag.State_Selected
        painter.fillRect(option.rect, QColor(colours.accent if chosen else colours.panel))
        for text, edge, ink in (
            (index.data(), Qt.AlignmentFlag.AlignTop, colours.text),
            (index.data(SECOND_LINE), Qt.AlignmentFlag.AlignBottom, colours.muted),
        ):
            painter.setPen(QColor(colours.on_accent if chosen else ink))
            painter.drawText(option.rect.adjusted(10, 4, -4, -4), edge, text or "")
