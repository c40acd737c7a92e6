"""Starts the application."""

import ctypes
import gc
import signal
import sys
import traceback
from types import TracebackType

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QMessageBox

from mazegui import WINDOWS_APP_ID
from mazegui.gui.common import prompts
from mazegui.gui.common.input_method import reach_fcitx
from mazegui.gui.common.quick_children import start_children_quickly
from mazegui.gui.common.texts import named
from mazegui.gui.common.widgets import present
from mazegui.gui.finder import Application
from mazegui.gui.window import MainWindow
from mazegui.i18n import _

_SIGNAL_CHECK_MS = 250
_FONT_CHECK_MS = 1000  # By then the start is over.
_LONGEST_SUMMARY = 500  # The rest of an error's text is in the dialog's details.


def show_exceptions(window: MainWindow) -> None:
    """An unexpected exception gets a dialog, one at a time, and the window goes on."""

    def show(kind: type[BaseException], error: BaseException, trace: TracebackType | None) -> None:
        sys.__excepthook__(kind, error, trace)
        if window.findChild(QMessageBox, "unexpected"):
            return
        text = _("Something went wrong in mazegui. Your maze is still here.")
        summary = f"{kind.__name__}: {error}"[:_LONGEST_SUMMARY]
        box = named(prompts.message_box(window, text, summary), "unexpected")
        box.setDetailedText("".join(traceback.format_exception(error)))
        present(box)

    sys.excepthook = show


def _close_on_ctrl_c(window: MainWindow) -> None:
    def close(*_signal: object) -> None:
        in_front = window.lessons.player or window
        QTimer.singleShot(0, window, in_front.close)

    signal.signal(signal.SIGINT, close)
    # Python notices a signal only while Python code runs, so a timer runs a little now and then.
    pulse = QTimer(window, interval=_SIGNAL_CHECK_MS)
    pulse.timeout.connect(lambda: None)
    pulse.start()


def _check_fonts(window: MainWindow) -> None:
    from mazegui.gui.font_notice import FontNotice

    FontNotice(window.commands, window.banner)


def launch(path: str | None) -> int:
    # macOS offers each word of the command line as a file to open. Qt drops the words that it was given.
    words = sys.orig_argv[1:] if sys.platform == "darwin" else []
    reach_fcitx()
    app = Application(["mazegui", "-style", "Fusion", *words])
    app.setProperty("styled", True)  # Choosing the style later would cost 15 ms.
    app.setDesktopFileName("mazegui")
    if sys.platform == "win32":  # Without an id of its own, the taskbar shows Python's icon.
        ctypes.windll.shell32.SetCurrentProcessExplicitAppUserModelID(WINDOWS_APP_ID)
    start_children_quickly()
    window = MainWindow()
    show_exceptions(window)
    window.show()
    if path is not None:
        QTimer.singleShot(0, window, lambda: window.open_file(path))
    else:
        QTimer.singleShot(0, window, window.last_work.reopen)
    QTimer.singleShot(0, window, window.offer_recovery)
    QTimer.singleShot(_FONT_CHECK_MS, window, lambda: _check_fonts(window))
    _close_on_ctrl_c(window)
    gc.freeze()  # No later collection then spends a frame on the objects made so far.
    gc.enable()
    return app.exec()
