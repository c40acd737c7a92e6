"""Our own SVG icons, tinted to the theme."""

from __future__ import annotations

from functools import cache

from PySide6.QtCore import QObject, Qt
from PySide6.QtGui import QAction, QGuiApplication, QIcon, QPainter, QPixmap
from PySide6.QtSvg import QSvgRenderer
from PySide6.QtWidgets import QAbstractButton

from mazegui.gui.kit import theme
from mazegui.locate import resource

SIZE = 20


@cache
def icon(name: str, colour: str) -> QIcon:
    drawing = resource("icons", f"{name}.svg").read_bytes().replace(b"currentColor", colour.encode())
    renderer, made = QSvgRenderer(drawing), QIcon()
    for ratio in {screen.devicePixelRatio() for screen in QGuiApplication.screens()}:
        pixmap = QPixmap(round(SIZE * ratio), round(SIZE * ratio))
        pixmap.fill(Qt.GlobalColor.transparent)
        with QPainter(pixmap) as painter:
            renderer.render(painter)
        made.addPixmap(pixmap)
    return made


def app_icon() -> QIcon:
    return QIcon(str(resource("icons", "mazegui.svg")))


def decorate(target: QAction | QAbstractButton, name: str, tint: str = "text") -> None:
    """Give an icon that `retint` keeps in step with the theme. `tint` names a colour of the theme."""
    target.setProperty("drawing", f"{name} {tint}")
    target.setIcon(icon(name, getattr(theme.current(), tint)))


def retint(root: QObject) -> None:
    for target in root.findChildren(QObject):
        if isinstance(target, QAction | QAbstractButton) and (drawing := target.property("drawing")):
            decorate(target, *drawing.split())
