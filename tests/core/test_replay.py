"""Any step of a long run looks the same as when replayed from the start."""

import random
from collections import Counter
from itertools import accumulate

import naive
import numpy as np
import pytest
from support import maze_from

import mazegui
from mazegui.core.geometry import Side
from mazegui.core.map import Map
from mazegui.core.maze import Maze
from mazegui.core.run import Run
from mazegui.core.trace.events import SensorReading
from mazegui.core.trace.log import StepLog
from mazegui.core.trace.marks import _BLOCK, MarkLayer
from mazegui.core.trace.playback import Playback
from mazegui.core.trace.recorder import BATCH_STEPS, Recorder
from mazegui.core.trace.steps import KEYFRAME_STEPS
from mazegui.examples import first_example
from mazegui.programs.runner import Function

STEPS = BATCH_STEPS + KEYFRAME_STEPS + 50
EDGES = [edge + off for edge in range(KEYFRAME_STEPS, STEPS, KEYFRAME_STEPS) for off in (-1, 0, 1)]
PROBES = [0, 1, 2, *EDGES, STEPS, *random.Random(4).sample(range(STEPS), 20)]


class Walk:
    """A random walk that keeps its own account. One long search spans two keyframes."""

    def __init__(self, thin):
        self.maze = Maze.blank(61, 75, thin).but(start=(30, 3), goals=((60, 74),))
        self.steps = [("start", self.maze.start, int(self.maze.heading))]
        self.rows, self.first = [], {"visited": {self.maze.point(self.maze.start): 0}, "expanded": {}}
        self.first["sensed"] = dict(self.first["visited"])
        self.run = Run(self.maze, Function(self.navigate))
        self.recorder = Recorder(self.run.add, 2 * STEPS)
        self.run.finish(self.run.program.run(self.maze.board(), self.recorder))

    def navigate(self, robot):
        rng, search = random.Random(5), Map(robot)
        _, cell, heading = self.steps[0]
        for step in range(1, STEPS + 1):
            while rng.random() < 0.05:
                self.say(step)
            kind = (
                "expand" if 8000 < step < 12500 else rng.choice(["move", "move", "left", "right", "expand"])
            )
            ahead = naive.beyond(self.maze, cell, heading)
            if kind == "expand":
                target = rng.randrange(61), rng.randrange(75)
                search.expand(target)
                self.saw(step, self.maze.point(target), "expanded", "sensed")
                what = f"Expanded {target}"
            else:
                assert robot.is_path_forward() == bool(ahead)
                point = tuple(np.add(self.maze.point(cell), naive.WAYS[heading]).tolist())
                self.saw(step, point, "sensed")
                if kind == "move" and ahead and ahead not in self.maze.goals:
                    robot.move_forward()
                    cell, what = ahead, f"Moved to {ahead}"
                    self.saw(step, point, "visited")
                    self.saw(step, self.maze.point(cell), "visited", "sensed")
                else:
                    (robot.turn_left if kind == "left" else robot.turn_right)()
                    heading = (heading + (-1 if kind == "left" else 1)) % 4
                    kind, what = "turn", "Turned left" if kind == "left" else "Turned right"
            self.steps.append((kind, cell, heading))
            self.rows.append((step, "step", what))
        self.say(STEPS)

    def say(self, step):
        self.rows.append((step, "printed", f"line {len(self.rows)} {{}}"))
        self.recorder.output(self.rows[-1][2])

    def saw(self, step, point, *tables):
        if all(0 <= at < side for at, side in zip(point, self.maze.grid.shape, strict=True)):
            for table in tables:
                self.first[table].setdefault(point, step)


@pytest.fixture(scope="module", params=[False, True], ids=["block", "thin"])
def walk(request):
    return Walk(request.param)


def test_totals_and_poses(walk):
    playback = Playback(walk.run)
    for step in PROBES:
        kinds = Counter(kind for kind, _, _ in walk.steps[: step + 1])
        assert walk.run.trace.totals(step) == (kinds["move"], kinds["turn"], kinds["expand"])
        _, cell, heading = walk.steps[step]
        assert playback.pose(step) == (*walk.maze.point(cell), 90 * heading)


@pytest.mark.parametrize("name", ["visited", "expanded", "sensed"])
@pytest.mark.parametrize("chunk", [1000, 1 << 18])
def test_first_times_at_every_zoom(walk, name, chunk, monkeypatch):
    monkeypatch.setattr("mazegui.core.trace.playback._CHUNK", chunk)
    table = getattr(Playback(walk.run), name)
    for step, level in zip(PROBES, [0, 0, 1, 3] * len(PROBES), strict=False):
        expected = {(r >> level, c >> level) for (r, c), first in walk.first[name].items() if first <= step}
        shown = np.argwhere(table.by(step, slice(None), slice(None), level))
        assert set(map(tuple, shown.tolist())) == expected


def test_trail_and_visit_counts_in_any_order(walk):
    playback = Playback(walk.run)
    for step in PROBES:
        points = [walk.maze.point(c) for kind, c, _ in walk.steps[: step + 1] if kind in ("start", "move")]
        assert [list(map(tuple, line.tolist())) for line in playback.trail(0, step)] == [points]
        counts = playback.visit_counts(step)
        assert {tuple(at): counts[tuple(at)] for at in np.argwhere(counts).tolist()} == Counter(points)


def test_log_rows(walk):
    rows = [*walk.rows, (STEPS, "outcome", walk.run.message)]
    moves = [row for row in rows if row[2].startswith("Moved") or row[1] == "outcome"]
    for log, expected in (StepLog(walk.run), rows), (StepLog(walk.run, moves_only=True), moves):
        assert [log.row(index)[:3] for index in range(len(log))] == expected
        for step in set(PROBES) - {STEPS}:
            assert log.rows_until(step) == sum(row[0] <= step for row in expected)


def test_the_log_says_what_the_sensors_read():
    log = StepLog(mazegui.run(first_example()))
    assert [log.row(index)[2:] for index in (0, 1, 2, len(log) - 1)] == [
        ("Moved to (1, 2)", "left wall, ahead open"),
        ("Turned right", "left wall, ahead wall, right open"),
        ("Moved to (2, 2)", "ahead open"),
        ("Reached the goal!", ""),
    ]


def test_between_steps_the_robot_glides_and_turns_the_short_way():
    playback = Playback(mazegui.run(maze_from("G./S./##")))
    assert (playback.pose(0.5), playback.pose(1.25)) == ((1, 0, 45), (0.75, 0, 0))
    assert playback.last_readings(2) == [((1, 0, 90 + 90 * Side.LEFT), SensorReading.OPEN)]
    assert Playback(mazegui.run(maze_from("GS", heading=0))).pose(0.5).degrees == -45


@pytest.mark.parametrize("stride", [1, 2])
def test_marks_across_blocks(stride):
    rng, side, count = np.random.default_rng(6), 150, 2 * _BLOCK + 500
    steps = np.array(list(accumulate(rng.integers(0, 2, count))), np.int32)
    rows, cols = rng.integers(0, side // stride, (2, count), np.int32) * stride + stride - 1
    values = rng.integers(-2, 4, count, np.int32)
    layer = MarkLayer(side)
    for part in np.array_split(np.arange(count), 7):
        layer.extend(steps[part], (rows * side + cols)[part], values[part])
    probes = {int(steps[at]) + off for at in (0, _BLOCK - 1, 2 * _BLOCK - 1, -1) for off in (-1, 0, 1)}
    expected, done = np.zeros((side, side), np.int32), 0
    for step in sorted(probes):
        while done < count and steps[done] <= step:
            expected[rows[done], cols[done]] = values[done]
            done += 1
        for down, across in ((stride - 1, side), (stride - 1, side)), ((11, 40), (71, 149)):
            shown = layer.window(step, range(*down, stride), range(*across, stride))
            assert np.array_equal(shown, expected[slice(*down, stride), slice(*across, stride)])
