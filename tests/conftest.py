"""Tests need no display, speak English, and never touch the user's own settings."""

import os

import pytest

from mazegui import i18n

os.environ["QT_QPA_PLATFORM"] = "offscreen"
os.environ["LANGUAGE"] = "en"


@pytest.fixture(autouse=True)
def home(tmp_path_factory, monkeypatch):
    folder = tmp_path_factory.mktemp("home")
    monkeypatch.setenv("MAZEGUI_HOME", str(folder))
    yield folder
    i18n.set_language(i18n.ENGLISH)
