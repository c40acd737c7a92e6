"""Everything that one picture shows."""

from __future__ import annotations

import math
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

from mazegui.core.editing.edits import Points
from mazegui.core.editing.regions import Piece, Region
from mazegui.core.findings import Findings, Mistake
from mazegui.core.geometry import Cell, Point
from mazegui.core.maze import Maze
from mazegui.core.routes.distance_map import DistanceMap
from mazegui.core.trace.events import Layer, SensorReading
from mazegui.gui.canvas.switches import MazeOverlay, Switch, VerdictPart
from mazegui.gui.common.theme import LIGHT, Theme
from mazegui.programs.bots import Bot

if TYPE_CHECKING:
    from mazegui.core.causes import Cause
    from mazegui.core.trace.playback import Playback, Pose
    from mazegui.gui.canvas.layers.layer import CanvasLayer

LONGEST_ROUTE = 10_000  # moves; a longer route is drawn as any other walk, so that a frame stays quick


@dataclass
class Draft:
    """An edit in progress. It is drawn over the maze, which changes only when the edit ends."""

    points: Points | None = None
    wall: bool = True
    cost: int = 0  # If it is set, the points get this cost, and their walls stay as they are.
    start: Cell | None = None
    goals: tuple[Cell, ...] | None = None
    hover: Point | None = None
    region: Region | None = None  # This is being selected.
    piece: Piece | None = None  # This is being moved.


@dataclass
class Scene:
    maze: Maze
    theme: Theme = LIGHT
    playback: Playback | None = None
    cursor: float = 0
    draft: Draft = field(default_factory=Draft)
    overlays: frozenset[MazeOverlay] = frozenset()
    distances: DistanceMap | None = None  # They are measured when an overlay first needs them.
    hidden: frozenset[Switch] = frozenset()
    pointed: Cell | None = None
    robot_waits: bool = False  # Before any run, the robot stands on the start.
    has_character: bool = False  # The robot has a face.
    is_steered: bool = False  # The run ends wherever the user has driven so far, which is no failure.
    hop: float = 0  # The character is this many cells above the floor, as it jumps for joy.
    attempt_alone: bool = False
    is_compared: bool = (
        False  # It stands beside other runs, so its walk is drawn boldly, as their routes are.
    )
    cause: Cause | None = None  # Why? is showing this.

    @property
    def step(self) -> int:
        return int(self.cursor)

    @property
    def is_building(self) -> bool:
        return bool(self.playback and self.playback.is_building(self.step))

    def as_it_stands(self) -> Scene:
        """While a program builds its maze, this has the walls so far. Overlays fit only the finished maze."""
        if not (self.playback and self.is_building):
            return self
        return replace(self, maze=self.playback.maze_at(self.step), overlays=frozenset())

    @property
    def lone_steps(self) -> tuple[int, int] | None:
        """If only a bot's latest attempt is shown, the steps before and after its trail so far."""
        run = self.playback.run if self.playback else None
        if not (self.attempt_alone and self.playback and run and isinstance(run.program, Bot)):
            return None
        from mazegui.programs.bots.attempts import attempt, attempts_begun

        begun = attempts_begun(run, self.step)
        if not begun:
            return self.step, self.step
        latest = attempt(run, begun - 1)
        return latest.first_step - 1, min(latest.last_step, self.step)

    @property
    def loop(self) -> tuple[int, int] | None:
        """The loop to highlight, which is only at the end of the run."""
        if self.lone_steps:
            return None
        return self.playback.run.loop if self.playback and self.step == self.playback.run.steps else None

    @property
    def readings(self) -> list[tuple[Pose, SensorReading]]:
        """What the sensors say in the robot's own cell. On arriving, that is what the next step reads."""
        playback = self.playback
        if not playback:
            return []
        here = playback.pose(self.cursor)
        following = min(self.step + 1, playback.run.steps)
        steps = [following] if self.cursor > self.step else [self.step]
        if MazeOverlay.FOG not in self.overlays:  # The robot's view shows nothing before it is sensed.
            steps.append(following)
        for found in map(playback.last_readings, steps):
            if found and math.dist(found[0][0][:2], here[:2]) < self.maze.stride / 2:
                return found
        return []

    def under_figures(self, rows: slice, cols: slice) -> NDArray[np.bool_]:
        """Which of these lattice points have the start, a goal or the robot on them."""
        maze = self.maze
        start = maze.points([maze.start] if maze.start else [])
        down, across = np.hstack([start, maze.goal_table * maze.stride + maze.thin])
        if self.playback and self.playback.has_robot(self.step):
            pose = self.playback.pose(self.step)
            down, across = np.append(down, [round(pose.row)]), np.append(across, [round(pose.col)])
        covered = np.zeros((rows.stop - rows.start, cols.stop - cols.start), bool)
        seen = (down >= rows.start) & (down < rows.stop) & (across >= cols.start) & (across < cols.stop)
        covered[down[seen] - rows.start, across[seen] - cols.start] = True
        return covered

    @property
    def layers(self) -> list[CanvasLayer]:
        """The layers of the run that are switched on."""
        from mazegui.gui.canvas.layers.of_run import building_layers, layers_of

        if not self.playback:
            return []
        run = self.playback.run
        layers = building_layers(run) if self.is_building else layers_of(run)
        return [layer for layer in layers if layer.switch not in self.hidden]

    @property
    def answer(self) -> Findings | None:
        """The findings, if their route is to be shown."""
        return self._findings_to_show(VerdictPart.ANSWER)

    @property
    def follows_route(self) -> bool:
        """Whether a search of our own has ended, and the robot has set out along what it found."""
        run = self.playback.run if self.playback else None
        if not run or run.findings or Layer.FRONTIER not in run.marks:
            return False
        return 0 < run.trace.moves_until(self.step) <= LONGEST_ROUTE

    @property
    def shows_route(self) -> bool:
        """Whether a search's route is in the picture, be it ours or a watched program's."""
        return self.follows_route or bool(self.answer and self.answer.route)

    @property
    def best_answer(self) -> Findings | None:
        """The findings, if their best route is to be shown."""
        return self._findings_to_show(VerdictPart.BEST_ROUTE)

    def _findings_to_show(self, part: VerdictPart) -> Findings | None:
        """Routes are shown at the end of the run, and while Why? explains them."""
        run = self.playback.run if self.playback and part not in self.hidden else None
        return run.findings if run and run.ending and (self.cause or self.step == run.steps) else None

    @property
    def mistakes(self) -> list[Mistake]:
        """Those made so far."""
        made = self.playback.run.mistakes if self.playback and VerdictPart.MISTAKES not in self.hidden else []
        return [mistake for mistake in made if mistake.step <= self.step]

    @property
    def route_pointed(self) -> NDArray[np.intp] | None:
        """The places from the cell that is pointed at back to the start, if a search has come there."""
        playback = self.playback
        cell = self.pointed
        if not (playback and cell and Layer.CAME_FROM in playback.run.marks and self.maze.contains(cell)):
            return None
        route = playback.search.route(self.step, self.maze.index(cell))
        return route if len(route) > 1 else None

    def distances_for(self, overlay: MazeOverlay) -> DistanceMap | None:
        """The distance map, if this overlay is on and it has been worked out."""
        return self.distances if overlay in self.overlays else None
