"""Our own SVG icons, tinted to the theme."""

from functools import cache

from PySide6.QtCore import QObject, QSize, Qt
from PySide6.QtGui import QAction, QGuiApplication, QIcon, QPainter, QPixmap
from PySide6.QtSvg import QSvgRenderer
from PySide6.QtWidgets import QToolButton, QWidget

from mazegui.gui.common import theme
from mazegui.locate import resource

SIZE = 20


@cache
def icon(name: str, colour: str, size: int = SIZE) -> QIcon:
    drawing = resource("icons", f"{name}.svg").read_bytes().replace(b"currentColor", colour.encode())
    renderer = QSvgRenderer(drawing)
    made = QIcon()
    for ratio in {screen.devicePixelRatio() for screen in QGuiApplication.screens()}:
        for side in {SIZE, size}:
            pixmap = QPixmap(round(side * ratio), round(side * ratio))
            pixmap.fill(Qt.GlobalColor.transparent)
            with QPainter(pixmap) as painter:
                renderer.render(painter)
            made.addPixmap(pixmap)
    return made


def app_icon() -> QIcon:
    return QIcon(str(resource("icons", "mazegui.svg")))


def assign(action: QAction, name: str, tint: str = "text") -> None:
    """Choose an icon, which is drawn once the action has a button. `tint` names a colour of the theme."""
    action.setProperty("drawing", f"{name} {tint}")


def draw(action: QAction) -> None:
    """Draw the icon that was assigned, if there is one."""
    drawing = action.property("drawing")
    if drawing:
        name, tint = drawing.split()
        action.setIcon(icon(name, getattr(theme.current(), tint), action.property("icon_size") or SIZE))


def decorate(action: QAction, name: str, tint: str = "text") -> None:
    """Give an icon that `retint` keeps in step with the theme."""
    assign(action, name, tint)
    draw(action)


def retint(root: QObject) -> None:
    for action in root.findChildren(QAction):
        draw(action)


def resize(root: QWidget, size: int) -> None:
    """Draw the icons of the tool buttons in a widget afresh, so that they stay crisp."""
    for button in root.findChildren(QToolButton):
        button.setIconSize(QSize(size, size))
        action = button.defaultAction()
        if action:  # The overflow button of a tool bar has none.
            action.setProperty("icon_size", size)
    retint(root.window())
