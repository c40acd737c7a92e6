"""The window. This is the only package that imports Qt.

To keep the start quick, a module that the first screen does not need is imported where it is first used.
So is a class of Qt with many constants, since PySide6 makes them all when the class is imported. A widget
that is hidden at first is a `Deferred`. `tests/gui/test_first_screen.py` lists what must stay out.
"""

import builtins

import PySide6.QtCore  # noqa: F401

# Once loaded, PySide6 reads the source of every module that is imported, to look for its `__feature__`
# option. We do not use that, and the search would take a twentieth of the start.
builtins.__import__ = getattr(builtins, "__orig_import__", builtins.__import__)

from mazegui.gui.window import MainWindow  # noqa: E402

__all__ = ["MainWindow"]
