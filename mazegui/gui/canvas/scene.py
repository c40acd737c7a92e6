"""Everything that one picture shows."""

from __future__ import annotations

from dataclasses import dataclass, field
from enum import Enum, auto

from mazegui.core.edits import Points
from mazegui.core.geometry import Cell, Point
from mazegui.core.maze import Maze
from mazegui.core.playback import Playback
from mazegui.core.regions import Piece, Region
from mazegui.core.survey import Survey
from mazegui.gui.kit.theme import LIGHT, Theme


class Overlay(Enum):
    ROUTE = auto()
    HEAT = auto()
    UNREACHABLE = auto()
    COUNTS = auto()
    FOG = auto()


SURVEYED = frozenset({Overlay.ROUTE, Overlay.HEAT, Overlay.UNREACHABLE})


@dataclass
class Draft:
    """An edit in progress. It is drawn over the maze, which changes only when the edit ends."""

    points: Points | None = None
    wall: bool = True
    start: Cell | None = None
    goals: tuple[Cell, ...] | None = None
    hover: Point | None = None
    region: Region | None = None  # being selected
    piece: Piece | None = None  # being moved


@dataclass
class Scene:
    maze: Maze
    theme: Theme = LIGHT
    playback: Playback | None = None
    cursor: float = 0
    draft: Draft = field(default_factory=Draft)
    overlays: frozenset[Overlay] = frozenset()

    @property
    def step(self) -> int:
        return int(self.cursor)

    @property
    def loop(self) -> tuple[int, int] | None:
        """The loop to highlight, which is only at the end of the run."""
        return self.playback.run.loop if self.playback and self.step == self.playback.run.steps else None

    def survey_for(self, overlay: Overlay) -> Survey | None:
        """The survey, if this overlay is on and the survey has been made."""
        return self.maze.memo.get("survey") if overlay in self.overlays else None
