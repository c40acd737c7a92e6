"""The map: what a navigator that sees the whole maze gets, beside its robot."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from sys import _getframe

from mazegui.core.board import Board
from mazegui.core.errors import MazeError
from mazegui.core.geometry import OFFSETS, Cell
from mazegui.core.recorder import Recorder
from mazegui.core.robot import AHEAD, BEHIND, LEFT, RIGHT, Robot, checked_index
from mazegui.core.steps import Action, encode
from mazegui.i18n import Message

_WAYS_OUT = [[way for heading, way in enumerate(OFFSETS) if exits >> heading & 1] for exits in range(16)]


class Map:
    def __init__(self, board: Board, recorder: Recorder, robot: Robot) -> None:
        self.start = board.start
        self.goals = frozenset(board.goals)
        self._board = board
        self._recorder = recorder
        self._robot = robot

    def cells(self) -> Iterator[Cell]:
        """Every cell that has a way out, row by row."""
        return (self._board.cell_at(index) for index, exits in enumerate(self._board.exits) if exits)

    def neighbours(self, cell: Cell) -> list[Cell]:
        """The cells one move away: north, east, south, west."""
        exits = self._board.exits[checked_index(self._board, cell)]
        row, col = cell
        return [(row + down, col + right) for down, right in _WAYS_OUT[exits]]

    def expand(self, cell: Cell) -> None:
        """Show that the search examines this cell now. It counts as a step."""
        code = encode(Action.EXPAND, 2 * self._robot.heading)
        self._recorder.step(checked_index(self._board, cell), code, _getframe(1))

    def walk_to(self, goal: Cell, came_from: Mapping[Cell, Cell | None]) -> None:
        """Drive the robot to `goal`. `came_from` leads from each cell back towards the robot."""
        robot = self._robot
        route: list[Cell] = []
        cell: Cell | None = goal
        here = robot.position
        while cell != here:
            if cell is None or len(route) > len(came_from):
                raise MazeError(Message("The route from {goal} does not lead back to the robot.", goal=goal))
            route.append(cell)
            cell = came_from.get(cell)
        for row, col in reversed(route):
            way = (row - here[0], col - here[1])
            if way not in OFFSETS:
                raise MazeError(Message("The route jumps from {here} to {cell}.", here=here, cell=(row, col)))
            robot.turn((AHEAD, RIGHT, BEHIND, LEFT)[OFFSETS.index(way) - robot.heading])
            robot.move_forward()
            here = row, col
