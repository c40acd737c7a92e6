"""What a bot's author is told, and what is kept of its drawings."""

import pytest
from programs.test_bot_protocol import drawn
from programs.test_bots import MAZE, notes, run_bot
from support import not_on_windows

from mazegui.core.outcome import Outcome
from mazegui.core.trace.events import Layer
from mazegui.programs.bots.drawing import Drawing
from mazegui.programs.bots.laps import Laps
from mazegui.programs.bots.mouse import Mouse
from mazegui.programs.bots.near_misses import likely_command
from mazegui.programs.bots.protocol import Protocol
from mazegui.programs.bots.reset_button import ResetButton
from mazegui.programs.bots.trial import Trial
from mazegui.programs.bots.words import DRAWINGS, REQUESTS, STATISTICS


@pytest.mark.parametrize(
    ("line", "fix"),
    [
        ("setWall 0 0 W", "setWall 0 0 w"),
        ("setWall 1.0 2.0 North", "setWall 1 2 n"),
        ("setwall(1, 2, 'e')", "setWall 1 2 e"),
        ("setWall 0 0", "setWall 0 0 <D>"),
        ("setColour 0 0 G", "setColor 0 0 G"),
        ("setColor 0 0 black", "setColor 0 0 k"),
        ("setColor 0 0 ?", "setColor 0 0 <C>"),
        ("settext 0 0 a b", "setText 0 0 a b"),
        ("move_forward 2", "moveForward 2"),
        ("moveFoward", "moveForward"),
        ("turnLeft 90", "turnLeft90"),
        ("getStat total_turns", "getStat total-turns"),
        ("Moving forward", None),
        ("turnLeft is what I do next", None),
        ("Reset", None),
        ("", None),
    ],
)
def test_the_likely_command(line, fix):
    assert likely_command(line.encode()) == fix


def test_every_command_that_may_be_suggested_is_one():
    board = MAZE.board()
    trial = Trial(lambda batch: None, 1000, 0)
    recorder = trial.recorder
    mouse = Mouse(board, recorder, ResetButton(recorder), Laps(trial))
    protocol = Protocol(board, mouse, Drawing(board, recorder, mouse.blocked))
    for name, kinds in (REQUESTS | DRAWINGS).items():
        for statistic in STATISTICS:
            words = [{"D": "n", "C": "r", "NAME": statistic}.get(kind, "1") for kind in kinds.split()]
            assert protocol.answer(" ".join([name, *words]).encode()) is not None


def test_a_fix_is_given_once_even_after_many_stray_prints():
    run = run_bot("for n in range(300): tell(n)\nfor side in 'WNW': tell('setWall 0 0 ' + side)")
    assert [text for _step, text in notes(run) if "mean" in text] == [
        "Ignored “setWall 0 0 W”, which is not a command. Did you mean “setWall 0 0 w”?"
    ]


def test_a_bot_in_its_debugger_is_told_so():
    run = run_bot("ask('turnLeft'); breakpoint(); solve()", patience=3)
    assert run.outcome is Outcome.ERROR
    assert "stopped in a debugger" in run.message


@not_on_windows("Windows has no signals")
def test_a_bot_that_is_held_still_is_told_so():
    run = run_bot("import signal; ask('turnLeft'); os.kill(os.getpid(), signal.SIGSTOP)", patience=2)
    assert "by a debugger or a signal" in run.message


def test_drawing_the_same_again_is_not_kept_even_after_clearing():
    run = run_bot(
        "for step in range(50):\n"
        "    tell('clearAllText\\nclearAllColor\\nclearWall 0 0 w\\nsetWall 0 0 w\\nsetColor 1 1 r\\n'\n"
        "         f'setText 0 0 far\\nsetText 0 0 near\\nsetText 1 1 {step // 25}'); ask('turnLeft')"
    )
    kept = {layer: len(marks.made(0)[0]) for layer, marks in run.marks.items()}
    assert kept == {Layer.LABEL: 3, Layer.COLOUR: 1, Layer.BELIEVED_WALLS: 1}
    assert [run.label(drawn(run, Layer.LABEL, (1, 1), step)) for step in (25, 26)] == ["0", "1"]


@pytest.mark.parametrize("then", ["pass", "think()"], ids=["exits", "hangs"])
def test_the_last_drawings_are_kept(then):
    run = run_bot(f"ask('turnLeft'); tell('setText 1 1 last'); {then}", patience=1)
    assert run.label(drawn(run, Layer.LABEL, (1, 1))) == "last"
