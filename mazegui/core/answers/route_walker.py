"""Has the robot walk a route that a program returned."""

from collections.abc import Iterable
from itertools import groupby, pairwise
from typing import Any

from mazegui.core.answers.route_checks import distance, first_fault
from mazegui.core.errors import MazeError
from mazegui.core.geometry import Cell, heading_between, to_cell, to_point, ways_out
from mazegui.core.outcome import REACHED, Ending, Outcome
from mazegui.core.robot import Robot
from mazegui.core.storage.board import Board
from mazegui.core.trace.events import NoteKind, Reason
from mazegui.i18n import Message


def goal_to_give(board: Board) -> Cell:
    """The goal for a program that takes only one: the one that the fewest moves reach.

    Its answer is judged against all the goals. With this one, a shortest route to it is a shortest route
    to any, and there is no route to it only if there is none to any.
    """

    def straight_distance(goal: Cell) -> int:
        return distance(goal, board.start)

    if len(board.goals) == 1:
        return board.goals[0]
    return min(_first_goals_reached(board) or board.goals, key=straight_distance)


def _first_goals_reached(board: Board) -> list[Cell]:
    """Search breadth first, and stop at the first ring of cells that holds a goal."""
    goals = set(map(board.index_of, board.goals))
    ways = ways_out(board.jumps)
    start = board.index_of(board.start)
    seen = bytearray(len(board.exits))
    seen[start] = True
    ring = [start]
    while ring and goals.isdisjoint(ring):
        next_ring = []
        for place in ring:
            for jump in ways[board.exits[place]]:
                if not seen[place + jump]:
                    seen[place + jump] = True
                    next_ring.append(place + jump)
        ring = next_ring
    return [board.cell_at(place) for place in sorted(goals.intersection(ring))]


def as_route(answer: Any) -> list[Cell] | None:
    """The cells in a value, if it is a sequence of pairs of whole numbers."""
    if isinstance(answer, Iterable) and not isinstance(answer, str | set | dict):
        try:
            return [(row.__index__(), col.__index__()) for row, col in answer]
        except (TypeError, ValueError, AttributeError):
            pass
    return None


def walk_answer(robot: Robot, answer: Any, on_lattice: bool = False) -> Ending:
    """The route may leave out the robot's own cell. An illegal one is walked as far as its first bad cell."""
    route = [] if answer is None or answer is False else as_route(answer)
    if route is None:
        message = Message(
            "The answer must be a list of (row, col) cells, not {value}.", value=repr(answer)[:40]
        )
        raise MazeError(message)
    board, thin = robot._board, robot._board.thin and on_lattice
    if not route and robot.not_done():
        if not robot._goals.isdisjoint(board.reachable(robot._place)):
            return Ending(Outcome.STOPPED, Message("It gave no route."))
        return Ending(Outcome.NO_ROUTE, Message("It rightly gave no route."))
    start, goals = to_point(robot.position, thin), [to_point(goal, thin) for goal in board.goals]
    if route and route[0] in goals and distance(route[-1], start) <= 1 < distance(route[0], start):
        return Ending(Outcome.ERROR, Message("The route runs from the goal to the start: reverse it."))
    route = [cell for cell, _repeats in groupby([start, *route])]

    def is_open(here: Cell, cell: Cell) -> bool:
        if on_lattice:
            return not board.solid[cell[0] * board.width + cell[1]]
        heading = heading_between(here, cell)
        return heading is not None and bool(board.exits[board.index_of(here)] >> heading & 1)

    size = (len(board.solid) // board.width, board.width) if on_lattice else (board.rows, board.cols)
    fault = first_fault(route, size, is_open, goals)
    legal = route[: fault.at] if fault and first_fault(route, size, is_open, ()) else route
    rooms = [to_cell(point, thin) for point in legal if to_point(to_cell(point, thin), thin) == point]
    for here, cell in pairwise(rooms):
        if (heading := heading_between(here, cell)) is not None and robot.not_done():
            robot._walk(heading, Reason.FOLLOWING_ROUTE)
    if fault:
        robot._recorder.verdict = None
        bad = to_cell(route[fault.at], thin)
        cell = min(max(bad[0], -1), board.rows), min(max(bad[1], -1), board.cols)
        robot._recorder.note(NoteKind.MISTAKE, (cell, fault.message), step=robot._recorder.steps)
        return Ending(Outcome.ERROR, fault.message)
    return REACHED
