"""A watched program that waits for a person shows its steps so far, and `input()` asks under the log."""

import sys

import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QGuiApplication
from support import child_processes
from watched import MAZE, SEARCH, watch

from mazegui.core.code_lines import CodeLine
from mazegui.gui.running.variables import variables_at_cursor
from mazegui.programs.python import inspector
from mazegui.programs.python import program as python_program
from mazegui.programs.watching import sequel

GAME = """room = ["######", "#....#", "#.##.#", "#...E#", "######"]
ways = {"w": (-1, 0), "a": (0, -1), "s": (1, 0), "d": (0, 1)}
y, x = 1, 1
while room[y][x] != "E":
    key = input("\\x1b[1mWhich way?\\x1b[0m ")
    dy, dx = ways[key]
    if room[y + dy][x + dx] == "#":
        print("Bump")
    else:
        y, x = y + dy, x + dx
print("Out at last")
"""
READS_ALL = """import sys
rows = sys.stdin.read().split()
if rows:
    print(len(rows), "rows, ending in", rows[-1])
"""
GETCH = """import sys, termios, tty
def getch():
    modes = termios.tcgetattr(sys.stdin)
    tty.setraw(sys.stdin.fileno())
    key = sys.stdin.read(1)
    termios.tcsetattr(sys.stdin, termios.TCSADRAIN, modes)
    return key
"""
if sys.platform == "win32":
    GETCH = "from msvcrt import getwch as getch\n"
KEY_GAME = GETCH + GAME.replace("input(", "(lambda _prompt: getch())(")


class Player:
    def __init__(self, user):
        self.user = user
        self.controller = user.controller

    @property
    def line(self):
        return self.user.find("input_line")

    def play(self, source):
        self.user.window.script.paste(source)
        self.user.do("to_end")
        self.wait_for_question()

    def wait_for_question(self):
        controller = self.controller
        self.user.wait(lambda: self.line.isVisible() and controller.step == controller.steps > 0)

    def type(self, text):
        self.user.qtbot.keyClicks(self.line, text)
        self.user.qtbot.keyClick(self.line, Qt.Key.Key_Return)

    def answer(self, *texts):
        """Each is typed once the steps that follow the last are on show."""
        for text in texts:
            before = self.controller.run.findings
            self.type(text)
            self.user.wait(lambda before=before: self.controller.run.findings is not before)
            self.user.wait(lambda: self.controller.step == self.controller.steps)

    def paste(self, text):
        QGuiApplication.clipboard().setText(text)
        self.line.paste()

    def click(self, name):
        assert self.user.find(name).isVisible()
        self.user.qtbot.mouseClick(self.user.find(name), Qt.MouseButton.LeftButton)

    @property
    def rows(self):
        return [what for _step, what, _why in self.user.log]


@pytest.fixture
def player(user):
    return Player(user)


@pytest.fixture(params=["here", "in a child"])
def wherever_steps_are_made(request, monkeypatch):
    monkeypatch.setattr(sequel, "is_small", lambda *_: request.param == "here")


def test_a_program_that_reads_nothing_has_no_line(user):
    user.window.script.paste(MAZE + SEARCH)
    user.finish()
    assert not user.find("input_line").isVisible() and not user.find("start_afresh").isVisible()


def test_the_robot_moves_after_each_answer(player, user, wherever_steps_are_made):
    player.play(GAME)
    assert user.find("input_prompt").text() == "Which way?"
    assert user.window.focusWidget() is player.line and "waits for your answer" in user.banner
    assert user.controller.marked_line == (CodeLine(5), False)
    places = []
    for key in "ddwds":
        player.answer(key)
        places.append(user.controller.run.position)
        assert user.controller.run.rightness == "unjudged" and user.window.banner.notice.mood == "hint"
    assert places == [(1, 2), (1, 3), (1, 3), (1, 4), (2, 4)]
    assert player.rows[-1] == "Which way? "
    player.answer("s")
    run = user.controller.run
    assert (run.outcome, run.position) == ("finished", (3, 4))
    assert not player.line.isVisible() and user.window.focusWidget() is not user.canvas
    # The answers are in the log, as in a terminal, but they are not the program's output.
    assert [row for row in player.rows if "way?" in row] == [f"Which way? {key}" for key in "ddwdss"]
    question = "\x1b[1mWhich way?\x1b[0m "
    assert run.output == question * 3 + "Bump\n" + question * 3 + "Out at last\n"


def test_a_rerun_repeats_the_answers_and_goes_on_asking(player, user):
    player.play(GAME)
    player.answer("d", "d")
    user.do("reset")
    assert not player.line.isVisible() and "2 answers" in user.find("kept_answers").text()
    user.do("to_end")
    player.wait_for_question()
    assert user.controller.run.position == (1, 3)
    player.answer("d")
    assert user.controller.run.position == (1, 4)

    player.click("start_afresh")
    player.wait_for_question()
    assert not user.find("start_afresh").isVisible()
    player.answer("s")
    assert user.controller.run.position == (2, 1)


def test_a_game_that_reads_single_keys_gets_each_letter_as_one(player, user):
    player.play(KEY_GAME + "print(repr(input()))\n")
    player.answer("d", "dds")
    assert user.controller.run.position == (2, 4)
    player.answer("s", "by line")
    assert user.controller.run.output == "Out at last\n'by line'\n"


def test_the_dialog_holds_the_same_answers(player, user):
    player.play(GAME)
    player.answer("d", "w")
    user.do("program_input")
    assert user.find("stdin").toPlainText() == "d\nw\n"
    user.find("stdin").setPlainText("s\ns")
    user.dialog().accept()
    player.wait_for_question()
    player.answer("d")
    assert user.controller.run.position == (3, 2)


def test_pasted_lines_are_read_and_the_end_of_input_is_kept(player, user):
    player.play(READS_ALL)
    assert user.find("input_prompt").text() == "The program waits for input."
    player.paste("#" * 40_000 + "\r\n#.#\r\n牆.#")
    assert player.line.text() == "牆.#"
    player.click("end_input")
    user.wait(lambda: user.controller.at_end)
    assert user.controller.run.output == "3 rows, ending in 牆.#\n"
    user.do("reset")
    user.finish()
    assert user.controller.run.output == "3 rows, ending in 牆.#\n"
    user.do("program_input")
    assert user.find("input_ends").isChecked()


def test_ending_the_input_at_a_question_is_not_the_programs_fault(player, user):
    player.play(GAME)
    user.qtbot.keyClick(player.line, Qt.Key.Key_D, Qt.KeyboardModifier.ControlModifier)
    user.wait(lambda: user.controller.at_end)
    assert "more input" in user.banner and user.controller.run.rightness == "unjudged"


def test_what_is_printed_before_there_is_a_maze_is_on_show(player, user):
    player.play("print('Hello')\nname = input('Name: ')\nprint(name[0], input('Age: '))\n")
    assert player.rows == ["Hello", "Name: "]
    player.answer("<b>Mei</b>")
    assert player.rows == ["Hello", "Name: <b>Mei</b>", "Age: "]
    assert user.find("input_prompt").text() == "Age:"


def test_the_verdict_waits_for_the_end_and_the_cursor_keeps_its_place(player, user, wherever_steps_are_made):
    player.play(MAZE + SEARCH + "print(answer)\ninput('Press Enter')\n")
    controller = user.controller
    assert controller.steps > 20 and controller.run.rightness == "unjudged" and not controller.at_end
    controller.seek(12)
    controller.live_run.give_input("\n")  # So does a click in a program's own window, with no seeking.
    user.wait(lambda: not controller.recording)
    assert (controller.step, controller.run.rightness) == (12, "right")
    assert not any("this far" in row for row in player.rows)


def test_no_time_limit_runs_while_it_waits(player, user, monkeypatch):
    monkeypatch.setattr(python_program, "_PATIENCE", python_program.Patience(computing=2, waiting=0.3))
    player.play(
        "import queue, threading\nthreading.Timer(1.5, open, ['waited', 'w']).start()\n".replace(
            "'waited'", repr(str(user.folder / "waited"))
        )
        + "if input()[0]:\n    print('answered')\n    queue.Queue().get()\n"
    )
    user.wait((user.folder / "waited").exists)
    player.type("yes")
    user.wait(lambda: user.controller.at_end)
    assert user.controller.run.output == "answered\n" and "waited 0.3 seconds" in user.banner


def test_the_same_answer_again_and_again_is_no_proven_loop(player, user):
    player.play(GAME)
    player.paste("w\n" * 300 + "d\nd\nd\ns\ns\n")
    user.wait(lambda: not user.controller.recording)
    assert user.controller.run.outcome == "finished"


def test_the_debuggers_rerun_repeats_the_answers(player, user):
    too_many_lines = f"for _n in range({inspector.MOST_MOMENTS}):\n    pass\n"
    player.play(too_many_lines + GAME)
    controller = user.controller
    for key, column in (("d", "2"), ("d", "3")):
        player.answer(key)
        controller.line_back()
        user.wait(lambda: not controller.lines.searching)
        known = controller.lines.moment.globals
        assert known.parts[known.names.index("x")].text == column


@pytest.mark.parametrize("rounds", [0, inspector.MOST_MOMENTS])
def test_a_breakpoint_pauses_after_an_answer(player, user, rounds):
    player.play(f"for _n in range({rounds}):\n    pass\n" + GAME)
    user.window.script.editor.set_breakpoints([10])
    player.answer("d")
    player.type("w")
    user.wait(lambda: user.controller.lines.moment)
    assert user.controller.lines.moment.line == 10 and user.controller.run.position == (1, 2)


def test_the_variables_are_known_at_each_question(player, user):
    player.play(GAME)
    for column in "23":
        player.answer("d")
        known = variables_at_cursor(user.controller, fetch=False).moment.globals
        assert known.parts[known.names.index("x")].text == column


def test_a_closed_log_comes_back_for_a_question(player, user):
    user.find("dock_log").hide()
    player.play(GAME)
    assert user.find("dock_log").isVisible()


@pytest.mark.parametrize("command", ["stop", "reset"])
def test_a_waiting_program_is_ended_with_its_run(player, user, command, wherever_steps_are_made):
    before = child_processes()
    player.play(GAME)
    player.answer("d")
    run = user.controller.run
    assert child_processes() - before
    user.do(command)
    user.wait(lambda: not child_processes() - before and run.ending)
    assert (run.outcome, run.position) == ("stopped", (1, 2)) and not player.line.isVisible()


def test_a_game_that_runs_out_of_keys_is_not_blamed():
    run = watch(KEY_GAME, stdin="dd\n")
    assert (run.position, run.rightness) == ((1, 3), "unjudged") and "more input" in run.message
