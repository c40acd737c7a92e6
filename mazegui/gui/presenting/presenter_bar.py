"""The bar across the top of a presentation, which has no menus and no toolbar."""

from collections.abc import Callable

from PySide6.QtGui import QAction
from PySide6.QtWidgets import QWidget

from mazegui.gui.common import icons
from mazegui.gui.common.actions import set_title
from mazegui.gui.common.texts import named
from mazegui.gui.common.widgets import row, tool_button
from mazegui.i18n import Message


class PresenterBar(QWidget):
    """Its buttons are for a whiteboard or a touch screen, where there is no Esc to press."""

    def __init__(self, heading: QWidget, code_switch: QAction | None, end: Callable[[], object]) -> None:
        super().__init__()
        leave = QAction(self)
        set_title(leave, Message("End the presentation"))
        icons.decorate(leave, "close")
        leave.triggered.connect(lambda: end())
        switches = [named(tool_button(code_switch), "presented_switch")] if code_switch else []
        bar = row(heading, *switches, named(tool_button(leave), "presented_end"), spacing=10, grow=heading)
        bar.setContentsMargins(12, 2, 6, 2)
        self.setLayout(bar)
        heading.show()
