"""Bots that never exit: they lap, circle, or wait for the reset button."""

import pytest
from programs.test_bots import LITTLE_PATIENCE, MAZE, command, notes, run_bot
from support import maze_from

from mazegui.core.geometry import Heading
from mazegui.core.outcome import Ending, Outcome
from mazegui.core.trace.events import Action
from mazegui.i18n import verbatim
from mazegui.programs.bots import Bot
from mazegui.programs.runner import Recording

ISLAND = maze_from("...../...../..G../...../S....", Heading.NORTH)
MOVES = """
def do(letters):
    for letter in letters:
        ask({"f": "moveForward", "l": "turnLeft", "r": "turnRight"}[letter])
def home(): do("rrflfrr")
def slowly(): do("flllf")
def wait():
    while ask("wasReset") == "false": pass
    ask("ackReset")
"""
LAPS = MOVES + "slowly()\nwhile True: home(); solve()"
WAITS = MOVES + "slowly()\nwhile True: wait(); solve()"
FOLLOWS = """
while True:
    if ask("wallLeft") == "false": ask("turnLeft")
    while ask("wallFront") == "true": ask("turnRight")
    ask("moveForward")
"""


def resets(run):
    return run.trace.counts(run.steps)[Action.RESET]


def arrivals(run):
    return [each["cost"] for each in run.summary()["runs"] if each["result"] == "goal"]


@pytest.mark.parametrize("max_steps", [None, 5000, 60])
def test_a_lapping_bot_scores_as_one_that_exits_before_it_repeats(max_steps):
    run = run_bot(LAPS, max_steps=max_steps, patience=LITTLE_PATIENCE)
    exits = run_bot(MOVES + "slowly(); home(); solve()")
    assert (run.outcome, run.ending.score) == (Outcome.REACHED, exits.ending.score)
    assert f"as it stood at step {exits.steps}," in run.message
    if max_steps != 60:
        assert "last 12 laps" in run.message and "did not change its way" in run.message
        assert (len(arrivals(run)), run.position, run.ending.by_repetition) == (14, (1, 1), True)


@pytest.mark.parametrize("max_steps", [30, 300, 3000])
@pytest.mark.parametrize(
    "then",
    [
        "home(); do(''.join(random.choices(['llll', 'rrrr'], k=2))); slowly()",
        "home(); do(''.join(random.choices(['lr', 'rl'], k=20))); slowly()",
        "do(random.choice('lr'))",
    ],
    ids=["a few kinds of lap", "no two laps alike", "no laps"],
)
def test_what_a_bot_does_by_chance_after_its_best_run_costs_nothing(then, max_steps):
    best = MOVES + "slowly(); home(); solve()"
    run = run_bot(f"{best}\nimport random; random.seed(1)\nwhile True: {then}", max_steps=max_steps)
    assert (run.outcome, run.ending.score) == (Outcome.REACHED, run_bot(best).ending.score)


def test_a_bot_that_rests_at_the_end_scores_as_one_that_exits():
    code = MOVES + "solve(); home()"
    run = run_bot(code + "\nwhile True: ask('wallFront')", patience=1)
    assert (run.outcome, run.ending.score) == (Outcome.REACHED, run_bot(code).ending.score)
    assert "without moving or turning" in run.message


def test_a_wall_follower_that_circles_is_ended():
    run = run_bot(FOLLOWS, ISLAND)
    assert (run.outcome, run.steps, run.ending.score) == (Outcome.LOOPING, 2000, 2000)
    assert "did not change its way" in run.message
    assert run.loop == (1980, 2000)


def test_a_long_circle_must_come_round_five_times():
    run = run_bot(FOLLOWS, maze_from("/".join(["." * 300, "." * 9 + "G" + "." * 290, "S" + "." * 299])))
    assert run.outcome is Outcome.LOOPING
    assert 5 * 606 <= run.steps < 7 * 606


@pytest.mark.parametrize("after", ["do('l')", "do('f')", "do('rrfrrf')"], ids=["spins", "crashes", "paces"])
def test_circling_after_the_goal_costs_nothing(after):
    run = run_bot(f"{MOVES}solve()\nwhile True: {after}")
    assert (run.outcome, run.ending.score) == (Outcome.REACHED, 5.5)
    assert "going in circles" in run.message


NOT_CUT = {
    "ten equal runs, then a better": "slowly()\nfor _ in range(10): home(); slowly()\nhome(); solve()",
    "repeats between new laps": (
        "slowly()\nfor n in range(3):\n  for _ in range(9): home(); do('llll' * n); slowly()\nhome(); solve()"
    ),
    "searches on for long": (
        "import random; random.seed(1); slowly(); do('lf')\n"
        "for _ in range(900): do(random.choice(['llll', 'rrrr', 'lfrrfl']))\n"
        "do('rrfl'); home(); solve()"
    ),
    "polls at each step": (
        "slowly()\nfor _ in range(400):\n  for _ in range(20): ask('wasReset')\n  do('l')\nhome(); solve()"
    ),
}


@pytest.mark.parametrize("code", NOT_CUT.values(), ids=NOT_CUT)
def test_a_bot_that_is_still_getting_somewhere_is_not_cut(code):
    run = run_bot(MOVES + code)
    assert run.message == "Reached the goal! The bot ended at (1, 1)."
    assert arrivals(run)[-1] == 5


EQUAL_LAPS = "for _ in range(14): slowly(); home()\n"
NOT_FOR_EVER = {
    "laps, then a fast run": EQUAL_LAPS + "solve()",
    "many laps": "for n in range(200): slowly(); log(n); tell(f'setText 0 0 {n}'); home()\nsolve()",
    "laps, then exits": EQUAL_LAPS,
    "laps, then fails": EQUAL_LAPS + "sys.exit('broken')",
    "laps twice over": EQUAL_LAPS + "solve(); home()\n" + EQUAL_LAPS,
    "laps, then hangs": EQUAL_LAPS + "log('thinking'); think()",
    "laps, then rests": EQUAL_LAPS + "while True: ask('wallFront')",
    "circles, then solves": "do('l' * 3000); solve()",
    "circles, then exits": "do('l' * 3000)",
    "laps, then circles, then solves": EQUAL_LAPS + "do('l' * 3000); solve()",
    "gives up waiting": "slowly()\nfor _ in range(5100): ask('wasReset')\nhome(); solve()",
}


@pytest.mark.parametrize("code", NOT_FOR_EVER.values(), ids=NOT_FOR_EVER)
def test_a_bot_that_stops_repeating_gets_the_run_that_it_would_if_let_run_on(code):
    patience = 2 if "think" in code or "while" in code else 60
    run = run_bot(MOVES + code, patience=patience)
    free = run_bot(MOVES + code, patience=patience, run_on=True)
    assert run.summary() == free.summary()
    assert run.trace.places.tolist() == free.trace.places.tolist()
    assert [text for _step, text in notes(run)] == [text for _step, text in notes(free)]


def test_a_bot_that_changes_its_way_and_then_laps_for_ever_keeps_its_better_run():
    best = MOVES + EQUAL_LAPS + "solve()"
    run = run_bot(best + "\nwhile True: home(); slowly()", max_steps=5000)
    assert (run.ending.score, run.ending.by_repetition) == (run_bot(best).ending.score, True)
    assert len(arrivals(run)) == 14 + 1 + 12


def test_a_speed_run_along_the_route_of_the_laps_is_no_repeat():
    code = (
        MOVES + "for _ in range(13): do('fff'); do('rrfffrr')\nask('moveForward 3'); do('rrfffrr'); do('fff')"
    )
    run = run_bot(code, maze_from("G/././S", Heading.NORTH))
    assert run.message == "Reached the goal! The bot ended at (0, 0)."
    assert arrivals(run) == [6] * 13 + [4, 6]


@pytest.mark.parametrize(("code", "maze"), [(LAPS, MAZE), (FOLLOWS, ISLAND)], ids=["laps", "circles"])
def test_a_bot_may_run_on(code, maze):
    run = run_bot(code, maze, max_steps=2500, run_on=True)
    assert run.steps == 2500
    assert "as it stood" not in run.message


@pytest.mark.parametrize("runs", [1, 2, 20])
def test_the_run_ends_at_the_arrival_asked_for(runs):
    """Leaving the goal and coming back is not another run."""
    run = run_bot(MOVES + "while True: solve(); do('rrfrrf'); home()", runs=runs)
    assert (run.outcome, run.steps, len(arrivals(run))) == (Outcome.REACHED, 16 * runs - 13, runs)


@pytest.mark.parametrize(
    ("code", "outcome", "score"), [("solve()", "reached", 5.5), ("do('flf')", "stopped", 2000)]
)
def test_stopping_by_hand_keeps_the_goal_and_the_score(code, outcome, score):
    recording = Recording(MAZE, Bot(command(f"{MOVES}{code}; log('done'); think()")))
    while "done" not in dict(notes(recording.run)).values() and recording.run.ending is None:
        recording.poll(0.05, block=True)
    recording.stop(Ending(Outcome.STOPPED, verbatim("By hand.")))
    run = recording.wait()
    assert (run.outcome, run.ending.score) == (outcome, score)
    assert "By hand." in run.message


@pytest.mark.parametrize("pause", ["pass", "think(0.05)"])
def test_a_bot_that_waits_for_reset_is_noticed(pause):
    run = run_bot(WAITS.replace("pass", pause), patience=3)
    assert (run.outcome, run.steps, run.ending.waits_for_reset) == (Outcome.REACHED, 5, True)
    assert "waiting for the reset button" in run.message


def test_each_reset_adds_to_those_before():
    bot = Bot(command(WAITS), patience=LITTLE_PATIENCE)
    for count in range(4):
        run = Recording(MAZE, bot).wait()
        assert (resets(run), run.ending.waits_for_reset) == (count, True)
        bot = bot.with_reset(run.steps)


@pytest.mark.parametrize(
    ("options", "count", "waits"),
    [
        ({"reset_when_idle": "once"}, 1, True),
        ({"reset_when_idle": "always"}, 13, False),
        ({"reset_when_idle": "always", "runs": 3}, 2, False),
    ],
)
def test_reset_is_pressed_for_a_bot_that_waits(options, count, waits):
    run = run_bot(WAITS, patience=LITTLE_PATIENCE, **options)
    assert (run.outcome, resets(run), run.ending.waits_for_reset) == (Outcome.REACHED, count, waits)


def test_a_circling_bot_lasts_until_its_planned_reset():
    run = run_bot(
        "while ask('wasReset') == 'false': ask('turnLeft')\nask('ackReset'); solve()", reset_at=2600
    )
    assert (run.outcome, run.steps) == (Outcome.REACHED, 2604)
