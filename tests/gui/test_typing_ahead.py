"""Keys that are typed before a program asks are its answer, and work no command of the window."""

from PySide6.QtTest import QTest
from watched import MAZE, SEARCH


def begin(user, source):
    user.window.script.paste(source)
    user.window.activateWindow()
    user.canvas.setFocus()
    user.wait(user.canvas.hasFocus)
    user.do("play")


def type_keys(user, keys):
    """They go through the window, as real keys do, so that its shortcuts see them."""
    for key in keys:
        QTest.keyClick(user.window.windowHandle(), key)


def test_lines_typed_before_the_first_question_reach_the_program(user):
    begin(user, MAZE + SEARCH + "print(input('Which way? '), input('And then? '))\n")
    tool = user.canvas.tool
    assert user.controller.live_run.prompt is None
    type_keys(user, "s e\rg\r")
    assert user.canvas.tool is tool
    user.wait(lambda: not user.controller.recording)
    assert user.controller.run.output.endswith("s e g\n")


def test_they_are_dropped_if_it_never_asks(user):
    begin(user, MAZE + SEARCH + "if not print('done'): exit()\ninput()\n")
    type_keys(user, "s\r")
    user.wait(lambda: not user.controller.recording)
    assert not user.find("input_line").isVisible() and user.controller.program.stdin == ""


def test_the_keys_of_the_playback_still_work(user):
    begin(user, MAZE + SEARCH + "input()\n")
    type_keys(user, " ")
    assert not user.controller.playing and not user.find("input_line").text()


def test_a_program_that_reads_nothing_takes_no_keys(user):
    begin(user, MAZE + SEARCH)
    type_keys(user, "s")
    assert not user.find("input_line").isVisible()
