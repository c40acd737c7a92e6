"""A loop is claimed only when it is proven, and the same code ends the same way wherever it runs."""

import random
from functools import partial, wraps

import pytest
from support import maze_from, random_maze

import mazegui
from mazegui import Script
from mazegui.core.trace import loops
from mazegui.core.trace.events import Layer
from mazegui.core.trace.log import StepLog
from mazegui.core.trace.state import State
from mazegui.examples import EXAMPLES
from mazegui.navigators import NAVIGATORS, Relay, bfs

CORRIDOR = maze_from("S...G")
MAZES = {example.name: example.load() for example in EXAMPLES}


@pytest.mark.parametrize("name", NAVIGATORS)
@pytest.mark.parametrize("maze", ["dead-end", "walled-off"])
def test_a_copy_ends_as_its_built_in_does(name, maze):
    ours, copy = (
        mazegui.run(MAZES[maze], each, max_steps=3000) for each in (name, Script(NAVIGATORS[name].source))
    )
    assert (copy.summary(), copy.loop) == (ours.summary(), ours.loop)


SPINS = {
    "bare": "while not_done(): turn_left()",
    "with no test": "while True: turn_left()",
    "with a variable": "while not_done():\n  seen = is_path_left()\n  turn_left()",
    "with a counter that wraps": "n = 0\nwhile True:\n  n = (n + 1) % 7\n  turn_left()",
    "with a for inside": "while True:\n  for _ in range(3): turn_left()",
    "inside a for": "for attempt in range(9):\n  while not_done(): turn_left()",
    "through helpers": "def turn():\n  turn_left()\ndef main():\n  while not_done(): turn()\nmain()",
    "with a set": "seen = set()\nwhile True:\n  seen.add(position())\n  turn_left()",
    "with an object": "class A:\n  def go(self):\n    self.way = heading()\n    turn_left()\n"
    "a = A()\nwhile a: a.go()",
    "with annotations": "class A:\n  way: str = ''\n  def go(self) -> None:\n    self.way = heading()\n"
    "    turn_left()\na: A = A()\nwhile a: a.go()",
    "printing and pausing": "import time, random\nrandom.random()\n"
    "while True: print(1); time.sleep(0); turn_left()",
    "with numpy": "import numpy\nseen = numpy.zeros((1, 5))\n"
    "while True:\n  seen[position()] = 1\n  turn_left()",
}


@pytest.mark.parametrize("source", SPINS.values(), ids=SPINS)
def test_a_learners_loop_is_proven(source):
    run = mazegui.run(CORRIDOR, Script(source))
    assert run.outcome == "looping" and run.steps < 1000
    assert run.loop[1] == run.steps and (run.loop[1] - run.loop[0]) % 4 == 0


# Each turns on the spot for a long while, until `due()`, and then walks to the goal.
HIDDEN = {
    "a global": "n = 0\ndef due():\n  global n\n  n += 1\n  return n > 200",
    "a closure": "def make():\n  n = 0\n  def due():\n    nonlocal n\n    n += 1\n    return n > 200\n"
    "  return due\ndue = make()",
    "a default": "def due(calls=[]):\n  calls.append(0)\n  return len(calls) > 200",
    "an item": "box = [[0]]\ndef due():\n  box[0][0] += 1\n  return box[0][0] > 200",
    "a function's attribute": "def due():\n  due.n += 1\n  return due.n > 200\ndue.n = 0",
    "a class's attribute": "class A: n = 0\ndef due():\n  A.n += 1\n  return A.n > 200",
    "a slot": "class A: __slots__ = ['n']\na = A(); a.n = 0\ndef due():\n  a.n += 1\n  return a.n > 200",
    "a list's subclass": "class A(list): pass\na = A()\ndef due():\n  a.append(0)\n  return len(a) > 200",
    "the robot's attribute": "robot.n = 0\ndef due():\n  robot.n += 1\n  return robot.n > 200",
    "a module's attribute": "import math\nmath.n = 0\ndef up(m):\n  m.n += 1\n  return m.n\n"
    "def due(): return up(math) > 200",
    "a bound method": "pop = ([1] + [0] * 200).pop\ndue = lambda: pop()",
    "a generator": "g = (n > 200 for n in range(999))\ndef due(): return next(g)",
    "an iterator": "from itertools import count\nc = count()\ndef due(): return next(c) > 200",
    "globals()": "def due():\n  globals()['n'] = globals().get('n', 0) + 1\n  return globals()['n'] > 200",
    "chance": "import random\ndef due(): return random.random() < 0.002",
    "an import": "def due():\n  import random\n  return random.random() < 0.002",
    "the clock": "import time\nend = time.process_time() + 0.03\ndef due(): return time.process_time() > end",
    "a file": "import io\nfile = io.StringIO('x' * 200)\ndef due(): return not file.read(1)",
    "chalk": "def due():\n  robot.chalk(0)\n  return robot.chalk_marks(0) > 200",
    "a thread": "import threading, time\nflag = []\ndef wait():\n"
    "  for _ in iter(lambda: robot._body.recorder.steps > 400, True): time.sleep(0.001)\n  flag.append(1)\n"
    "threading.Thread(target=wait).start()\ndef due():\n  time.sleep(0.001)\n  return flag",
}


@pytest.mark.parametrize("state", HIDDEN.values(), ids=HIDDEN)
def test_state_anywhere_is_no_loop(state):
    source = f"{state}\nwhile not due():\n  turn_left(); turn_right()\nwhile not_done(): move_forward()"
    run = mazegui.run(CORRIDOR, Script(source), max_steps=10**6)
    assert run.outcome == "reached" and run.turns > 10


@pytest.mark.parametrize(
    "source",
    [
        "for _ in [0] * 99:\n  turn_left()\n  while heading() != 'east': turn_left()",
        "def spin(n):\n  while n and heading() == 'east':\n    spin(n - 1)\n    turn_left()\n"
        "  while heading() != 'east': turn_left()\nspin(40)",
    ],
    ids=["entered again", "entered by recursion"],
)
def test_a_loop_that_is_left_and_entered_again_is_no_loop(source):
    assert mazegui.run(CORRIDOR, Script(source + "\nwhile not_done(): move_forward()")).outcome == "reached"


def wander(robot):
    """It ignores what it has visited when it is cornered, so an old pose can come round with new readings."""
    robot.avoid_visited()
    while robot.not_done():
        if robot.is_path_forward():
            robot.move_forward()
        elif robot.is_path_left():
            robot.turn_left()
        elif robot.can_go_back():
            robot.go_back()
        else:
            robot.turn_right()


@pytest.mark.parametrize("navigate", [wander, NAVIGATORS["left-hand"].navigate])
@pytest.mark.parametrize("exact", [4, 1 << 16])
def test_a_proof_agrees_with_running_on(navigate, exact, monkeypatch):
    monkeypatch.setattr(loops, "_EXACT_POSES", exact)
    monkeypatch.setattr(loops, "_SAMPLE_LAPS", 3)
    rng, proofs = random.Random(2), 0
    for maze in (random_maze(rng, max_side=7) for _ in range(60)):
        proven = mazegui.run(maze, navigate, max_steps=1500)
        unwatched = mazegui.run(maze, lambda robot: navigate(robot), max_steps=1500)
        proofs += (endless := proven.outcome in ("stuck", "looping"))
        assert endless == (unwatched.outcome == "limit")
        assert proven.path == unwatched.path[: proven.moves]
    assert proofs > 10


def test_a_stuck_script_can_hand_over():
    run = mazegui.run(
        MAZES["dead-end"], Relay(Script(NAVIGATORS["left-first"].source), NAVIGATORS["backtrack"])
    )
    ours = mazegui.run(MAZES["dead-end"], Relay(NAVIGATORS["left-first"], NAVIGATORS["backtrack"]))
    assert (run.outcome, run.path) == ("reached", ours.path) and "took over" in run.message


@pytest.mark.parametrize(
    ("source", "outcome"),
    [("", "stopped"), ("move_forward()", "stopped"), ("move_forward(); move_forward()", "no-route")],
)
def test_no_route_needs_every_way_to_be_tried(source, outcome):
    assert mazegui.run(maze_from("S..#G"), Script(source)).outcome == outcome


def passing_on(function):
    def wrapper(*args, **options):
        return function(*args, **options)

    return wrapper


class Solver:
    def solve(self, robot, maze):
        bfs.navigate(robot, maze)

    __call__ = solve


@pytest.mark.parametrize(
    "navigate",
    [
        Solver().solve,
        Solver(),
        partial(lambda speed, robot, maze: bfs.navigate(robot, maze), 2),
        passing_on(bfs.navigate),
        wraps(bfs.navigate)(passing_on(passing_on(bfs.navigate))),
    ],
    ids=["method", "object", "partial", "decorated", "wrapped"],
)
def test_any_callable_that_wants_the_map_gets_it(navigate):
    assert mazegui.run(CORRIDOR, navigate).expanded == 5


def test_chance_is_seeded_whoever_imports_it(tmp_path):
    (tmp_path / "dice.py").write_text(
        "import random, numpy\n"
        "print(random.random(), numpy.random.rand(), numpy.random.default_rng().random())"
    )
    (tmp_path / "mine.py").write_text("import dice")
    one, other = (mazegui.run(CORRIDOR, Script.from_file(tmp_path / "mine.py")).notes for _ in range(2))
    assert one == other and str(one[0].text).startswith(f"{random.Random(0).random()} 0.")


@pytest.mark.parametrize("name", ["bfs", "a-star"])
def test_the_frontier_is_what_the_search_holds(name):
    run = mazegui.run(maze_from("...../..S../....G"), name)
    waiting = [run.marks[Layer.FRONTIER].window(step, range(3), range(5)) for step in (1, 2)]
    second = run.maze.cell_at(run.trace.step(2).place)
    assert not waiting[0].any()
    assert set(zip(*waiting[1].nonzero(), strict=True)) == {(0, 2), (1, 1), (1, 3), (2, 2)} - {second}


def test_the_log_gives_recorded_reasons_and_guesses_none():
    def reasons(source):
        log = StepLog(mazegui.run(CORRIDOR, Script("move_forward()\n" + source)))
        return [log.row(number).why for number in range(1, len(log) - 1)]

    assert reasons("go_back()") == ["going back"] * 3
    assert reasons("robot.turn(2)") == ["turning round"] * 2
    assert reasons("turn_right(); turn_right(); move_forward()") == [""] * 3
    assert reasons("maze.walk_to((0, 2), {(0, 2): (0, 1)})") == ["following the route found"]
    assert reasons("maze.expand((0, 0)); move_forward()") == ["", ""]


@pytest.mark.parametrize(
    ("cycle", "cells", "max_steps", "outcome"),
    [
        (7, 0, 300, "looping"),
        (500, 0, 25_000, "looping"),
        (1, 1000, 100, "looping"),
        (1, 20_000, 1000, "limit"),  # So large a state is not read until the loop has run for long.
    ],
)
def test_a_proof_comes_in_proportion_to_the_state(cycle, cells, max_steps, outcome):
    known = [(0, col) for col in range(cells)]

    def navigate(robot):
        laps = 0
        while known is not None:
            laps = (laps + 1) % cycle
            robot.turn_left()

    assert mazegui.run(CORRIDOR, navigate, max_steps=max_steps).outcome == outcome


@pytest.mark.parametrize(("cells", "fewest", "most"), [(0, 400, 1000), (100, 20, 100)])
def test_a_loop_that_is_getting_somewhere_is_seldom_examined(cells, fewest, most, monkeypatch):
    """The larger its state, the less often that is read."""
    readings = []

    def counted_state(*args, **options):
        readings.append(args)
        return State(*args, **options)

    def navigate(robot):
        state = [0, *((0, col) for col in range(cells))]
        while True:
            state[0] += 1
            robot.turn_left()

    monkeypatch.setattr(loops, "State", counted_state)
    assert mazegui.run(CORRIDOR, navigate, max_steps=50_000).outcome == "limit"
    assert fewest < len(readings) < most
