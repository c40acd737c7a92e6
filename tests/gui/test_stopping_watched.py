"""Stop keeps a watched program's steps so far, and Reset drops its run."""

import pytest
from watched import MAZE, SEARCH

from mazegui.gui.running.variables import variables_at_cursor
from mazegui.programs.watching import WatchedProgram


@pytest.fixture
def controller(user, qtbot, tmp_path):
    """Its program has made its search, and waits."""
    sign = tmp_path / "searched"
    wait = f"print('so far')\nopen({str(sign)!r}, 'w').close()\nimport threading; threading.Event().wait()"
    controller = user.window.controller
    controller.set_program(WatchedProgram(MAZE + SEARCH + wait))
    controller.play()
    qtbot.waitUntil(sign.exists, timeout=60_000)
    return controller


def test_stop_goes_to_the_last_step_so_far(controller, qtbot):
    controller.stop()
    qtbot.waitUntil(lambda: controller.at_end, timeout=60_000)
    run = controller.run
    assert (run.outcome, run.output) == ("stopped", "so far\n") and run.steps > 20
    assert "answer" in variables_at_cursor(controller, fetch=False).moment.globals.names


def test_reset_makes_no_steps(controller):
    run = controller.run
    controller.reset()
    assert (controller.run, run.outcome, run.steps) == (None, "stopped", 0)
