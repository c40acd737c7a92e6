"""Tests need no display, speak English, and never touch the user's own settings."""

import gc
import importlib.util
import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

import pytest
from driver import User
from PySide6.QtCore import QCoreApplication, QEvent, QLocale, QTranslator
from PySide6.QtGui import QFont

from mazegui import i18n
from mazegui.gui import MainWindow
from mazegui.gui.common.quick_children import start_children_quickly
from mazegui.gui.documents import document, journal
from mazegui.gui.finder import Application

os.environ["QT_QPA_PLATFORM"] = "offscreen"
os.environ["LANGUAGE"] = "en"
if sys.platform == "win32":  # There the offscreen platform must be told where fonts are, and which to use.
    os.environ["QT_QPA_FONTDIR"] = str(Path(os.environ["WINDIR"], "Fonts"))
    QFont.insertSubstitutions("Sans Serif", ["Segoe UI", "DejaVu Sans"])
    QFont.insertSubstitution("Consolas", "DejaVu Sans Mono")  # Wine has only the fonts that it is given.
start_children_quickly()  # The window does so too.


@pytest.hookimpl(wrapper=True)
def pytest_collection():
    """The modules and the tests last to the end, so the garbage collector need never look through them."""
    gc.disable()
    try:
        return (yield)
    finally:
        gc.freeze()
        gc.enable()


@pytest.fixture(scope="session")
def qapp_cls():
    return Application


@pytest.fixture(scope="session", autouse=True)
def application_first(qapp):
    """A command that draws makes a windowless application if there is none, and a process has only one."""


@pytest.fixture(scope="session")
def homes(tmp_path_factory):
    """They are kept apart, since pytest lists all of its own folders whenever it makes another."""
    return tmp_path_factory.mktemp("homes")


@pytest.fixture(autouse=True)
def home(homes, monkeypatch):
    with tempfile.TemporaryDirectory(dir=homes, ignore_cleanup_errors=True) as folder:
        monkeypatch.setenv("MAZEGUI_HOME", folder)
        yield Path(folder)
    i18n.set_language(i18n.ENGLISH)


@pytest.fixture(scope="session")
def virtual_display():
    """Windows and macOS always have a display. On Linux, the tests start their own."""
    if not importlib.util.find_spec("_tkinter"):
        pytest.skip("this Python has no tkinter")
    if sys.platform != "linux":
        yield ""
        return
    if not shutil.which("Xvfb"):
        pytest.skip("Tk needs a display, and Xvfb is not installed")
    command = ["Xvfb", "-displayfd", "1", "-nolisten", "tcp", "-noreset"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as server:
        yield ":" + server.stdout.readline().strip()
        server.terminate()


@pytest.fixture
def display(virtual_display, monkeypatch):
    monkeypatch.setenv("DISPLAY", virtual_display)


@pytest.fixture
def launch(qapp, qtbot, monkeypatch, tmp_path):
    """Opens windows, and at the end closes them without their questions."""
    windows, locale = [], QLocale()
    monkeypatch.setattr(journal, "_INTERVAL_MS", 20)
    monkeypatch.setattr(document, "_WATCH_MS", 20)

    def open_window():
        window = MainWindow()
        windows.append(window)
        with qtbot.waitActive(window):
            window.show()
            window.activateWindow()
        return User(window, qtbot, monkeypatch, tmp_path)

    yield open_window
    for window in windows:
        window.closing.emit()
        window.deleteLater()
    QCoreApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
    # These belong to the application, which outlives the test.
    for translator in qapp.findChildren(QTranslator):
        qapp.removeTranslator(translator)
    QLocale.setDefault(locale)
    qapp.clipboard().clear()


@pytest.fixture
def user(launch):
    return launch()
