"""A background job whose process dies says so, and nothing goes on waiting for it."""

import os

import pytest
from PySide6.QtWidgets import QDialogButtonBox, QLabel, QProgressBar

from mazegui.core.editing import edits
from mazegui.core.routes import route_is_known
from mazegui.gui.common.background import Job
from mazegui.gui.documents.document import Origin


@pytest.fixture
def break_jobs(monkeypatch):
    start = Job.start
    return lambda: monkeypatch.setattr(Job, "start", lambda job, *_call: start(job, os._exit, 1))


def test_the_search_for_a_route(user, break_jobs):
    break_jobs()
    user.window.document.load(maze := edits.starter(200, 200), Origin(maze))
    assert "looking for a route" in user.status
    user.wait(lambda: "route unknown" in user.status)
    assert user.banner.startswith("The search for a route failed.")


def test_the_distances_of_an_overlay(user, break_jobs):
    user.open(edits.starter(200, 200))
    user.wait(lambda: route_is_known(user.maze))
    break_jobs()
    user.do("show_heat")
    user.wait(lambda: user.banner.startswith("The distances were not measured."))
    assert not user.action("show_heat").isChecked() and not user.find("legend").isVisible()


def test_generating(user, break_jobs):
    break_jobs()
    user.do("generate")
    dialog = user.dialog()
    user.find("rows").setValue(2001)
    user.wait(lambda: not dialog.findChild(QProgressBar).isVisible())
    assert any("not generated" in label.text() for label in dialog.findChildren(QLabel))
    assert not dialog.findChild(QDialogButtonBox).button(QDialogButtonBox.StandardButton.Ok).isEnabled()


def test_an_export(user, break_jobs, tmp_path):
    break_jobs()
    user.will_pick(tmp_path / "a.png")
    user.do("export_picture")
    user.press("Save…")
    assert "Nothing was exported." in user.answer("OK")
