"""Chooses the navigator."""

from __future__ import annotations

from PySide6.QtCore import QModelIndex, QPersistentModelIndex, QSize, Qt
from PySide6.QtGui import QColor, QPainter
from PySide6.QtWidgets import QComboBox, QStyle, QStyledItemDelegate, QStyleOptionViewItem

from mazegui.core.program import Program
from mazegui.gui.kit import theme
from mazegui.gui.kit.words import as_tip, say
from mazegui.gui.state.controller import Controller
from mazegui.i18n import Message, sentences
from mazegui.navigators import NAVIGATORS, Navigator

_LINE = Qt.ItemDataRole.AccessibleDescriptionRole


def promise(program: Program) -> Message:
    """What it knows, and what it guarantees."""
    if not isinstance(program, Navigator):
        return Message("Your own program.")
    return sentences(
        Message("Sees the map.") if program.sees_map else Message("Senses its way."), program.guarantee
    )


class _TwoLines(QStyledItemDelegate):
    def sizeHint(self, option: QStyleOptionViewItem, index: QModelIndex | QPersistentModelIndex) -> QSize:
        metrics = option.fontMetrics
        return QSize(metrics.horizontalAdvance(index.data(_LINE) or "") + 24, 2 * metrics.height() + 10)

    def paint(
        self, painter: QPainter, option: QStyleOptionViewItem, index: QModelIndex | QPersistentModelIndex
    ) -> None:
        colours, chosen = theme.current(), option.state & QStyle.StateFlag.State_Selected
        painter.fillRect(option.rect, QColor(colours.accent if chosen else colours.panel))
        for text, edge, ink in (
            (index.data(), Qt.AlignmentFlag.AlignTop, colours.text),
            (index.data(_LINE), Qt.AlignmentFlag.AlignBottom, colours.muted),
        ):
            painter.setPen(QColor(colours.on_accent if chosen else ink))
            painter.drawText(option.rect.adjusted(10, 4, -4, -4), edge, text or "")


class Picker(QComboBox):
    def __init__(self, controller: Controller) -> None:
        super().__init__()
        self._controller = controller
        self._programs: list[Program] = []
        self.setObjectName("navigator")
        say(self, accessibleName=Message("Navigator"))
        self.setItemDelegate(_TwoLines(self))
        self.setStyleSheet("QComboBox { combobox-popup: 0; }")  # a plain list, below the box
        self.setMaxVisibleItems(14)
        self.setMinimumContentsLength(14)
        self.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.currentIndexChanged.connect(lambda index: controller.set_program(self._programs[index]))
        controller.program_changed.connect(self.refresh)
        self.refresh()

    def refresh(self) -> None:
        """The built-ins, and then each kind of the user's own program that has been chosen."""
        chosen = self._controller.program
        own = {type(each): each for each in (*self._programs, chosen) if not isinstance(each, Navigator)}
        self._programs = [*NAVIGATORS.values(), *own.values()]
        self.blockSignals(True)
        for index, program in enumerate(self._programs):
            if index == self.count():
                self.addItem("")
            self.setItemText(index, str(program.title))
            self.setItemData(index, program.name)
        self.setCurrentIndex(self._programs.index(chosen))
        self.blockSignals(False)
        self.setToolTip(as_tip(str(promise(chosen))))

    def showPopup(self) -> None:
        # Reading the promises imports every navigator, so it waits until they are wanted.
        for index, program in enumerate(self._programs):
            self.setItemData(index, str(promise(program)), _LINE)
        self.view().setMinimumWidth(self.view().sizeHintForColumn(0) + 20)
        super().showPopup()
