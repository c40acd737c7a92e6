"""Chooses the navigator."""

from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtGui import QPaintEvent
from PySide6.QtWidgets import QComboBox, QSizePolicy

from mazegui.core.program import OwnCode, Program
from mazegui.gui.common.texts import as_tip, named
from mazegui.gui.common.widgets import by_keyboard
from mazegui.gui.running.controller import Controller
from mazegui.i18n import Message
from mazegui.navigators import NAVIGATORS, Navigator

_TRIM = 44  # So many pixels of the box hold no text.
_LEAST_LETTERS = 14


class NavigatorPicker(QComboBox):
    def __init__(self, controller: Controller) -> None:
        super().__init__()
        self._controller = controller
        self.programs: list[Program] = []
        self._own: dict[str, Program] = {}  # It holds the latest script and the latest bot.
        named(self, "navigator", Message("Navigator"))
        self.setStyleSheet("QComboBox { combobox-popup: 0; }")  # This opens a plain list below the box.
        self.setMaxVisibleItems(len(NAVIGATORS) + 2)  # A script and a bot come last.
        self.setMinimumContentsLength(_LEAST_LETTERS)
        self.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        policy = QSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)
        policy.setHorizontalStretch(1)  # A long name has the first claim on the toolbar's spare room.
        self.setSizePolicy(policy)
        by_keyboard(self)
        self.currentIndexChanged.connect(lambda index: controller.set_program(self.programs[index]))
        controller.program_changed.connect(self.refresh)
        self.refresh()

    def offer(self, program: Program) -> None:
        """List a program after the built-ins, in place of the last one of its kind."""
        if not isinstance(program, Navigator):
            kind = "script" if isinstance(program, OwnCode) else "bot"
            self._own[kind] = program
        self.programs = [*NAVIGATORS.values(), *self._own.values()]
        with QSignalBlocker(self):
            for index, each in enumerate(self.programs):
                if index == self.count():
                    self.addItem("")
                self.setItemText(index, str(each.title))
                self.setItemData(index, each.name)

    def refresh(self) -> None:
        chosen = self._controller.program
        self.offer(chosen)
        with QSignalBlocker(self):
            self.setCurrentIndex(self.programs.index(chosen))
        self.setToolTip(as_tip(f"{chosen.title}\n{chosen.description}"))
        needed = self.fontMetrics().horizontalAdvance(self.currentText()) + _TRIM
        self.setMaximumWidth(max(needed, self.sizeHint().width()))

    @property
    def shown_text(self) -> str:
        """A long name takes what room the toolbar can spare, and then loses its middle."""
        return self.fontMetrics().elidedText(
            self.currentText(), Qt.TextElideMode.ElideMiddle, self.width() - _TRIM + 4
        )

    def paintEvent(self, event: QPaintEvent) -> None:
        if self.shown_text == self.currentText():
            super().paintEvent(event)
            return
        from PySide6.QtWidgets import QStyle, QStyleOptionComboBox, QStylePainter

        option = QStyleOptionComboBox()
        self.initStyleOption(option)
        option.currentText = self.shown_text
        painter = QStylePainter(self)
        with painter:
            painter.drawComplexControl(QStyle.ComplexControl.CC_ComboBox, option)
            painter.drawControl(QStyle.ControlElement.CE_ComboBoxLabel, option)

    def showPopup(self) -> None:
        # Importing the delegate here speeds the start, and so does reading the descriptions here.
        from mazegui.gui.running.two_line_delegate import SECOND_LINE, TwoLineDelegate

        if not isinstance(self.itemDelegate(), TwoLineDelegate):
            self.setItemDelegate(TwoLineDelegate(self))
        for index, program in enumerate(self.programs):
            self.setItemData(index, str(program.description), SECOND_LINE)
        self.view().setMinimumWidth(self.view().sizeHintForColumn(0) + 20)
        super().showPopup()
