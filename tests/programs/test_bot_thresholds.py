"""Each limit on a bot lies between what an ordinary bot does and what a faulty one does."""

from types import SimpleNamespace

import pytest
from programs.test_bots import MAZE

from mazegui.core.editing import edits
from mazegui.core.outcome import Halt
from mazegui.core.run import Run
from mazegui.programs.bots import Bot
from mazegui.programs.bots.command import LogStream, quote
from mazegui.programs.bots.conversation import Conversation
from mazegui.programs.bots.drawing import Drawing
from mazegui.programs.bots.laps import Laps
from mazegui.programs.bots.mouse import Mouse
from mazegui.programs.bots.near_misses import likely_command
from mazegui.programs.bots.reset_button import ResetButton
from mazegui.programs.bots.trial import Trial

PATIENCE = 10


class Talk:
    """A conversation in this process, with the bot's output given piece by piece."""

    def __init__(self, maze=MAZE):
        self.run = Run(maze, Bot("bot"))
        trial = Trial(self.run.add, 1000, 1)
        self.recorder = trial.recorder
        pipes = SimpleNamespace(send=lambda _data: None, clogged=False, suspended=False)
        self._command = SimpleNamespace(pipes=pipes)
        mouse = Mouse(maze.board(), self.recorder, ResetButton(self.recorder), Laps(trial))
        self.conversation = Conversation(maze.board(), self.recorder, mouse, self._command, PATIENCE)

    def say(self, output):
        """Return the deadlines at the next tick."""
        self._command.output = lambda: [output]
        self.conversation.hold()
        self.recorder.flush()
        return self.conversation.deadlines()


def test_sensing_all_round_is_thinking_but_asking_on_and_on_is_idling():
    assert "idle" not in Talk().say(b"wallFront\n" * 8)
    assert Talk().say(b"wallFront\n" * 40)["idle"].seconds == PATIENCE


def test_a_bot_that_falls_silent_after_idling_is_soon_called_silent():
    talk = Talk()
    talk.say(b"wallFront\n" * 40)
    is_idle = ["idle" in talk.conversation.deadlines() for _tick in range(30)]
    assert is_idle[3] and not is_idle[-1]


def test_only_a_flood_of_lines_ends_the_run_at_once():
    talk = Talk()
    assert talk.say(b"clearText 0 0\n" * 300_000)["idle"].seconds == PATIENCE
    assert talk.say(b"clearText 0 0\n" * 1_200_000)["idle"].seconds == 0


def test_a_huge_maze_gives_more_time_for_drawing():
    seconds = Talk(edits.starter(700, 700)).say(b"wallFront\n" * 40)["idle"].seconds
    assert 2 * PATIENCE < seconds < 20 * PATIENCE


def test_a_bot_that_waits_for_an_answer_to_a_mistake_is_told_sooner():
    assert PATIENCE / 10 < Talk().say(b"moveFoward\n")["silent"].seconds < PATIENCE / 2


def test_many_bad_lines_are_listed_but_not_all():
    talk = Talk()
    talk.say(b"hello\n" * 5000)
    assert 50 < len(talk.run.notes) < 1000


def test_a_long_line_is_waited_for_but_not_an_endless_one():
    Talk().say(b"x" * 200_000)
    with pytest.raises(Halt):
        Talk().say(b"x" * 5_000_000)


def test_a_log_with_no_newline_is_shown_once_it_is_long():
    lines = []
    log = LogStream(SimpleNamespace(output=lines.append))
    log.add(b"x" * 10_000)
    assert not lines
    log.add(b"x" * 300_000)
    assert len(lines) == 1


def test_a_quote_holds_a_whole_ordinary_line_and_the_start_of_a_long_one():
    assert quote(b"x" * 80) == "x" * 80
    assert quote(b"x" * 300).endswith("x…")


def test_a_command_with_a_word_too_many_is_still_recognised():
    assert likely_command(b"turnLeft now") == "turnLeft"


def test_texts_for_every_cell_of_a_large_maze_are_shown_but_not_endless_ones():
    recorder = SimpleNamespace(label_value=lambda _text: 1, remark=lambda _message: None)
    drawing = Drawing(MAZE.board(), recorder, lambda _row, _col: False)
    shown = sum(drawing.label(str(number)) for number in range(500_000))
    assert 256 * 256 < shown < 500_000


def test_a_bot_that_asks_for_the_button_without_a_pause_is_waiting_only_after_very_many_times():
    recorder = SimpleNamespace(steps=0, remark=lambda _message: None)
    button = ResetButton(recorder, when_idle="always", idle_seconds=10**6)
    assert [button.poll() for _ in range(20_000)].index(True) > 1000


def test_a_bot_that_asks_for_the_button_slowly_is_waiting_after_a_few_times():
    recorder = SimpleNamespace(steps=0, remark=lambda _message: None)
    button = ResetButton(recorder, when_idle="always", idle_seconds=0)
    assert [button.poll() for _ in range(20)].index(True) >= 2
