"""The window starts quickly because it loads only what its first screen needs."""

import json
import subprocess
import sys
from importlib.util import find_spec

import pytest

# A name stands for everything below it too. Import these in the functions that use them.
NOT_YET_NEEDED = (
    "PIL",
    "chardet",
    "csv",
    "html",
    "pygments",
    "socket",
    "subprocess",
    "mazegui.core.driving.navigating",
    "mazegui.core.run",
    "mazegui.core.searching.search_causes",
    "mazegui.core.trace.cell_history",
    "mazegui.core.trace.moments",
    "mazegui.core.trace.notes",
    "mazegui.core.trace.playback",
    "mazegui.core.trace.recorder",
    "mazegui.formats.base",
    "mazegui.formats.picture",
    "mazegui.formats.reading",
    "mazegui.formats.source",
    "mazegui.generators",
    "mazegui.gui.asking.cell_card",
    "mazegui.gui.blocks",
    "mazegui.gui.bots.runs_panel",
    "mazegui.gui.canvas.layers",
    "mazegui.gui.canvas.run_painter",
    "mazegui.gui.lessons.player",
    "mazegui.gui.scripting.variables_panel",
    "mazegui.gui.watching.guess_bar",
    "mazegui.gui.watching.input_line",
    "mazegui.lab",
    "mazegui.lessons.lesson",
    "mazegui.process.worker",
    "mazegui.programs.blocks",
    "mazegui.programs.bots.attempts",
    "mazegui.programs.debugging",
    "mazegui.programs.python.copied",
    "mazegui.programs.runner",
    "mazegui.programs.scripts",
    "mazegui.programs.watching",
)
# This is the real start, which ends when the maze has been painted.
START = """
import json, os, sys
from mazegui.cli import main
from mazegui.gui.canvas.viewport import Viewport

def paint_and_leave(self, event, paint=Viewport.paintEvent):
    paint(self, event)
    print(json.dumps(list(sys.modules)), flush=True)
    os._exit(0)

Viewport.paintEvent = paint_and_leave
main([])
"""


@pytest.mark.parametrize("language", ["en", "zh_TW"])
def test_the_first_screen_loads_nothing_that_can_wait(monkeypatch, language):
    monkeypatch.setenv("LANGUAGE", language)
    started = subprocess.run([sys.executable, "-c", START], capture_output=True, check=True, timeout=60)
    loaded = set(json.loads(started.stdout))
    assert "mazegui.gui.window" in loaded
    assert [name for name in NOT_YET_NEEDED if name in loaded] == []


def test_the_list_names_real_modules():
    assert [name for name in NOT_YET_NEEDED if not find_spec(name)] == []
