"""Short ways to make the widgets and layouts that recur."""

from collections.abc import Callable
from typing import TypeVar

from PySide6.QtCore import QEvent, QMargins, QObject, QSize, Qt
from PySide6.QtGui import QAction, QIcon, QKeyEvent, QKeySequence, QResizeEvent
from PySide6.QtWidgets import (
    QBoxLayout,
    QDialog,
    QDialogButtonBox,
    QDockWidget,
    QFrame,
    QHBoxLayout,
    QLabel,
    QLayout,
    QPushButton,
    QScrollArea,
    QSizePolicy,
    QSpinBox,
    QToolButton,
    QVBoxLayout,
    QWidget,
)

from mazegui.gui.common import icons
from mazegui.gui.common.keyboard import shortcuts
from mazegui.gui.common.texts import as_tip, named, translated
from mazegui.i18n import Message

Item = QWidget | QLayout | None  # None is a stretch
_Box = TypeVar("_Box", bound=QBoxLayout)
_FORM_WIDTH = 300


def _filled(box: _Box, items: tuple[Item, ...], margin: int, spacing: int, grow: Item) -> _Box:
    box.setContentsMargins(margin, margin, margin, margin)
    box.setSpacing(spacing)
    for item in items:
        stretch = 1 if item is grow else 0
        if item is None:
            box.addStretch(1)
        elif isinstance(item, QLayout):
            box.addLayout(item, stretch)
        else:
            box.addWidget(item, stretch)
    return box


def row(*items: Item, margin: int = 0, spacing: int = 6, grow: Item = None) -> QHBoxLayout:
    return _filled(QHBoxLayout(), items, margin, spacing, grow)


def column(*items: Item, margin: int = 0, spacing: int = 6, grow: Item = None) -> QVBoxLayout:
    return _filled(QVBoxLayout(), items, margin, spacing, grow)


def holder(layout: QLayout) -> QWidget:
    widget = QWidget()
    widget.setLayout(layout)
    return widget


def scrolled(content: QWidget) -> QScrollArea:
    area = QScrollArea(widgetResizable=True)
    area.setFrameShape(QFrame.Shape.NoFrame)
    area.setFocusPolicy(Qt.FocusPolicy.NoFocus)
    area.setWidget(content)
    return area


def label(text: str = "", *, wrap: bool = False, quiet: bool = False, problem: bool = False) -> QLabel:
    """A label that never reads its text as markup."""
    made = QLabel(text, textFormat=Qt.TextFormat.PlainText, wordWrap=wrap)
    made.setProperty("quiet", quiet)
    made.setProperty("problem", problem)
    return made


class NameLabel(QLabel):
    """A quiet label for a file's name, which loses its middle where there is too little room."""

    def __init__(self) -> None:
        super().__init__(textFormat=Qt.TextFormat.PlainText)
        self.setProperty("quiet", True)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self._name = ""

    def set_name(self, name: str) -> None:
        self._name = name
        self.setToolTip(as_tip(name))
        self.setText(self.fontMetrics().elidedText(name, Qt.TextElideMode.ElideMiddle, self.width()))

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.set_name(self._name)


def button(text: Message, slot: Callable[[], object]) -> QPushButton:
    made = translated(QPushButton(autoDefault=False), text=text)
    made.clicked.connect(lambda: slot())
    return made


class OwnKeys(QObject):
    """Takes keys for a widget ahead of the window's shortcuts. A slot of None lets the widget handle it."""

    def __init__(self, widget: QWidget, slots: dict[str, Callable[[], object] | None]) -> None:
        super().__init__(widget)
        self._slots = {each.toString(): slot for key, slot in slots.items() for each in shortcuts(key)}
        widget.installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if not isinstance(event, QKeyEvent):
            return False
        # A Mac counts the arrows as part of the keypad.
        held = event.modifiers() & ~Qt.KeyboardModifier.KeypadModifier
        key = QKeySequence(event.key() | held.value).toString()
        if key not in self._slots:
            return False
        if event.type() == QEvent.Type.ShortcutOverride:
            event.accept()
            return True
        slot = self._slots[key]
        if event.type() == QEvent.Type.KeyPress and slot:
            slot()
            return True
        return False


def by_keyboard(control: QWidget) -> None:
    """A click leaves the focus where it is. Once Tab brings it here, Space works the control, not Play."""
    control.setFocusPolicy(Qt.FocusPolicy.TabFocus)
    slots: dict[str, Callable[[], object] | None] = {"Space": None}
    if isinstance(control, QPushButton):
        slots["Return"] = control.click
        slots["Enter"] = control.click
    OwnKeys(control, slots)


def tool_button(action: QAction, *, text: bool = False) -> QToolButton:
    icons.draw(action)
    made = QToolButton()
    made.setDefaultAction(action)
    made.setIconSize(QSize(icons.SIZE, icons.SIZE))
    by_keyboard(made)
    made.setPopupMode(QToolButton.ToolButtonPopupMode.InstantPopup)  # This matters only if it has a menu.
    if text:
        made.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextBesideIcon)
    return made


def spin_box(name: str, low: int, high: int, value: int) -> QSpinBox:
    return named(QSpinBox(minimum=low, maximum=high, value=value), name)


def dock(name: str, title: Message, content: QWidget) -> QDockWidget:
    made = translated(named(QDockWidget(), name), windowTitle=title)
    made.setWidget(content)
    features = QDockWidget.DockWidgetFeature
    made.setFeatures(features.DockWidgetClosable | features.DockWidgetMovable)
    # Qt names this button once, in the language of that moment.
    for close in made.findChildren(QWidget, "qt_dockwidget_closebutton"):
        translated(close, accessibleName=Message("Close"), accessibleDescription=title)
    return made


def ok_cancel(dialog: QDialog, ok: str = "") -> QDialogButtonBox:
    standard = QDialogButtonBox.StandardButton
    box = QDialogButtonBox(standard.Ok | standard.Cancel)
    for each in box.buttons():  # The style sheet comes too late for these.
        each.setIcon(QIcon())
    if ok:
        box.button(standard.Ok).setText(ok)
    box.accepted.connect(dialog.accept)
    box.rejected.connect(dialog.reject)
    return box


def form_dialog(parent: QWidget, title: str, form: QLayout) -> QDialog:
    dialog = QDialog(parent)
    dialog.setWindowTitle(title)
    dialog.setMinimumWidth(_FORM_WIDTH)
    dialog.setLayout(column(form, ok_cancel(dialog), margin=14, spacing=12))
    return dialog


def cover(dialog: QWidget, window: QWidget) -> None:
    """Lay a large dialog over most of a window, with its title bar on the screen."""
    line = window.fontMetrics().height()
    margins = QMargins(2 * line, 3 * line, 2 * line, line)
    room = window.screen().availableGeometry() - margins
    box = window.frameGeometry() - margins
    box.setSize(box.size().expandedTo(dialog.minimumSizeHint()).boundedTo(room.size()))
    rightmost = room.right() + 1 - box.width()
    lowest = room.bottom() + 1 - box.height()
    box.moveLeft(max(room.left(), min(box.left(), rightmost)))
    box.moveTop(max(room.top(), min(box.top(), lowest)))
    dialog.setGeometry(box)


def bring_up(window: QWidget) -> None:
    window.show()
    window.raise_()
    window.activateWindow()


def present(dialog: QDialog, accepted: Callable[[], object] | None = None) -> None:
    """Show a modal dialog without a nested event loop, and delete it afterwards."""
    if accepted:
        dialog.accepted.connect(accepted)
    dialog.finished.connect(dialog.deleteLater)
    QDialog.open(dialog)  # Some subclasses hide this method behind one that takes arguments.
