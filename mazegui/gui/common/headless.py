"""Lets Qt draw with no window and no display."""

import sys

from PySide6.QtGui import QGuiApplication


def need_application() -> None:
    """Text needs an application. Only Linux can lack a display, and elsewhere offscreen lacks fonts."""
    if QGuiApplication.instance() is None:
        platform = ["-platform", "offscreen"] if sys.platform == "linux" else []
        QGuiApplication(["mazegui", *platform])
