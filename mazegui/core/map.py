"""The map: what a navigator that sees the whole maze gets, beside its robot."""

from collections.abc import Iterator, Mapping
from functools import cached_property
from sys import _getframe

from mazegui.core.errors import MazeError
from mazegui.core.geometry import OFFSETS, Cell, Heading, heading_between, ways_out
from mazegui.core.robot import Robot, body_of, checked_index, walk
from mazegui.core.searching.nearest_goal import NearestGoal
from mazegui.core.searching.search_recorder import Explainer
from mazegui.core.tables import CellQueue, CellStack, FifoQueue, LinkTable, NumberTable
from mazegui.core.trace.events import Action, Reason, encode
from mazegui.i18n import Message

_WAYS_OUT = ways_out(OFFSETS)
_EXPANSIONS = tuple(encode(Action.EXPAND, 2 * heading) for heading in range(4))


class Map:
    """The whole maze, and the tools for showing a search of it."""

    def __init__(self, robot: Robot) -> None:
        body = body_of(robot)
        board = body.board
        self.start = board.start
        self.goals = frozenset(board.goals)
        self._robot = robot
        self._body = body
        self._board = board
        self._recorder = body.recorder
        self._explainer = Explainer(board, body.recorder)
        self._table: list[list[int]] = []
        if not body.expanded:
            body.expanded = bytearray(len(board.exits))

        # Searches use these millions of times.
        self._exits = board.exits
        self._rows, self._cols = board.rows, board.cols
        self._origin = board.index_of((0, 0))
        self._across = board.jumps[Heading.EAST]
        self._down = board.jumps[Heading.SOUTH]

    def __len__(self) -> int:
        return self._rows

    def __getitem__(self, row: int) -> list[int]:
        """So `maze[row][col]` is 1 for wall and 0 for floor."""
        if self._board.thin:
            message = Message(
                "This maze has thin walls, so no cell is a wall. Ask maze.neighbours(cell) instead."
            )
            raise MazeError(message)
        if not self._table:
            self._table = self._board.as_table()
        return self._table[row]

    def cells(self) -> Iterator[Cell]:
        """Every cell that has a way out, row by row."""
        for row in range(self._rows):
            first = self._origin + row * self._down
            end = first + self._cols * self._across
            for col, exits in enumerate(self._exits[first : end : self._across]):
                if exits:
                    yield row, col

    def neighbours(self, cell: Cell) -> list[Cell]:
        """The cells one move away: north, east, south, west."""
        exits = self._exits[self._index(cell)]
        row, col = cell
        cells = []
        for down, right in _WAYS_OUT[exits]:  # A comprehension costs a call before Python 3.12.
            cells.append((row + down, col + right))
        return cells

    def cost(self, cell: Cell) -> int:
        """What it costs to enter a cell: 1 for plain floor, and up to 9."""
        place = self._index(cell)
        return self._board.costs[place] if self._board.costs else 1

    def guess(self, cell: Cell) -> int:
        """The moves to the nearest goal, if there were no walls."""
        row, col = cell
        return self._nearest_goal.moves(row, col)

    @cached_property
    def _nearest_goal(self) -> NearestGoal:
        return NearestGoal(self._board.goals)

    def expand(self, cell: Cell) -> None:
        """Show that the search examines this cell now. It counts as a step."""
        place = self._index(cell)
        body = self._body
        self._explainer.explain(cell)
        self._recorder.step(place, _EXPANSIONS[body.heading], _getframe(1))
        body.expanded[place] = True

    def link_table(self) -> LinkTable:
        """An empty dict from cells to cells, which stays small in the largest maze. It is shown as arrows."""
        return LinkTable(self._rows, self._cols, self._explainer if self._explainer.in_detail else None)

    def number_table(self) -> NumberTable:
        """An empty dict from cells to whole numbers, which stays small in the largest maze."""
        return NumberTable(self._rows, self._cols)

    def queue(self) -> FifoQueue:
        """An empty frontier, which is shown on the maze: `put(cell)`, then `pop()` gives the oldest."""
        return FifoQueue(self._rows, self._cols, self._explainer)

    def stack(self) -> CellStack:
        """The same, but `pop()` gives the newest."""
        return CellStack(self._rows, self._cols, self._explainer)

    def priority_queue(self) -> CellQueue:
        """The same, but `put(cell, priority, guess)`, and `pop()` gives the lowest sum of the two."""
        return CellQueue(self._rows, self._cols, self._explainer)

    def walk_to(self, goal: Cell, came_from: Mapping[Cell, Cell | None]) -> None:
        """Drive the robot to `goal`. `came_from` leads from each cell back towards the robot."""
        robot = self._robot
        headings = bytearray()
        goal = goal[0], goal[1]
        here = robot.position
        longest = len(came_from)  # A longer route must be going round in a circle.
        cell = goal
        while cell != here:
            before = came_from.get(cell)
            if before is None or len(headings) > longest:
                raise MazeError(Message("The route from {goal} does not lead back to the robot.", goal=goal))
            heading = heading_between(before, cell)
            if heading is None:
                raise MazeError(
                    Message("The route jumps from {here} to {cell}.", here=tuple(before), cell=tuple(cell))
                )
            headings.append(heading)
            cell = before
        for heading in reversed(headings):
            walk(robot, heading, Reason.FOLLOWING_ROUTE)

    def _index(self, cell: Cell) -> int:
        """`checked_index`, with a short cut for the plain cells that searches pass millions of times."""
        if type(cell) is tuple and len(cell) == 2:
            row, col = cell
            if type(row) is type(col) is int and 0 <= row < self._rows and 0 <= col < self._cols:
                return self._origin + row * self._down + col * self._across
        return checked_index(self._board, cell)
