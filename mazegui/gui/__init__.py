"""The window. This is the only package that imports Qt."""

from mazegui.gui.window import MainWindow

__all__ = ["MainWindow"]
