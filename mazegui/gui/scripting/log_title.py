"""The title of the log's dock, which also holds the controls of the log and of the variables."""

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QAction, QResizeEvent
from PySide6.QtWidgets import QDockWidget, QWidget

from mazegui.gui.common import icons
from mazegui.gui.common.actions import Actions
from mazegui.gui.common.texts import named, translated
from mazegui.gui.common.widgets import label, row, tool_button
from mazegui.i18n import Message

TITLE = Message("Step log")
_CLOSE_ICON = QSize(10, 10)  # as on the title of any other dock
_Style = Qt.ToolButtonStyle


class LogTitle(QWidget):
    def __init__(self, actions: Actions, dock: QDockWidget, log_controls: QWidget, switch: QWidget) -> None:
        """`switch` shows and hides the variables."""
        super().__init__()
        self._line_buttons = [tool_button(actions[name]) for name in ("action_line_back", "action_line")]
        close = translated(QAction(self), text=Message("Close"))
        icons.decorate(close, "close")
        close.triggered.connect(dock.close)
        self._close = translated(named(tool_button(close), "close_log"), accessibleDescription=TITLE)
        self._close.setIconSize(_CLOSE_ICON)
        heading = translated(label(), text=TITLE)
        bar = row(heading, log_controls, None, switch, *self._line_buttons, self._close, spacing=0)
        bar.setContentsMargins(4, 0, 0, 0)
        bar.insertSpacing(1, 8)
        self.setLayout(bar)
        self.setMinimumWidth(1)
        dock.featuresChanged.connect(self._offer_closing)

    def _offer_closing(self, features: QDockWidget.DockWidgetFeature) -> None:
        self._close.setVisible(QDockWidget.DockWidgetFeature.DockWidgetClosable in features)

    def offer_lines(self, offered: bool) -> None:
        for button in self._line_buttons:
            button.setVisible(offered)
        self.refresh()

    def refresh(self) -> None:
        """The buttons that go line by line keep their words only if there is room for them."""
        self._style_line_buttons(_Style.ToolButtonTextBesideIcon)
        if self.sizeHint().width() > self.width():
            self._style_line_buttons(_Style.ToolButtonIconOnly)

    def _style_line_buttons(self, style: Qt.ToolButtonStyle) -> None:
        for button in self._line_buttons:
            button.setToolButtonStyle(style)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.refresh()

    def minimumSizeHint(self) -> QSize:
        """It gives way, or its buttons would widen the dock when they appear."""
        return QSize(1, self.sizeHint().height())
