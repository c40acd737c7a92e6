"""Has the robot walk a route that a program returned."""

from collections.abc import Callable, Iterable
from itertools import groupby, pairwise
from operator import index

from mazegui.core.answers.route_checks import distance, first_fault
from mazegui.core.driving.body import Body
from mazegui.core.errors import MazeError
from mazegui.core.findings import Mistake
from mazegui.core.geometry import Cell, heading_between, to_cell, to_point, ways_out
from mazegui.core.outcome import REACHED, Ending, Outcome
from mazegui.core.robot import LONGEST_QUOTED_VALUE, Robot, body_of, walk
from mazegui.core.storage.board import Board
from mazegui.core.trace.events import Reason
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


def as_route(answer: object) -> list[Cell] | None:
    """The cells in a value, if it is a sequence of pairs of whole numbers."""
    if not isinstance(answer, Iterable) or isinstance(answer, str | set | dict):
        return None
    try:
        return [(index(row), index(col)) for row, col in answer]
    except (TypeError, ValueError):
        return None


def walk_answer(robot: Robot, answer: object, on_lattice: bool = False) -> Ending:
    """Walk a route, and judge it. An illegal one is walked as far as its first bad cell.

    The route may leave out the robot's own cell. If it is `on_lattice`, it is made of lattice points, so
    in a maze with thin walls it also lists the gaps between the rooms.
    """
    body = body_of(robot)
    board = body.board
    route = checked_route(answer)
    if not route and robot.not_done():
        return _judge_no_route(body)

    lists_gaps = board.thin and on_lattice
    start = to_point(robot.position, lists_gaps)
    goals = [to_point(goal, lists_gaps) for goal in board.goals]
    if _runs_backwards(route, start, goals):
        return Ending(Outcome.ERROR, Message("The route runs from the goal to the start: reverse it."))
    route = [point for point, _repeats in groupby([start, *route])]

    size, is_open = _rules_of_moving(board, on_lattice)
    fault = first_fault(route, size, is_open, goals)
    has_illegal_move = fault is not None and first_fault(route, size, is_open, goals=()) is not None
    _walk_points(robot, route[: fault.at] if fault and has_illegal_move else route, lists_gaps)
    if fault is None:
        return REACHED
    body.recorder.verdict = None  # A goal that it passed on the way does not count.
    _note_mistake(body, to_cell(route[fault.at], lists_gaps), fault.message)
    return Ending(Outcome.ERROR, fault.message)


def checked_route(answer: object) -> list[Cell]:
    """None and False both say that there is no route."""
    if answer is None or answer is False:
        return []
    route = as_route(answer)
    if route is None:
        shown = repr(answer)[:LONGEST_QUOTED_VALUE]
        raise MazeError(Message("The answer must be a list of (row, col) cells, not {value}.", value=shown))
    return route


def _judge_no_route(body: Body) -> Ending:
    if body.goals.isdisjoint(body.board.reachable(body.place)):
        return Ending(Outcome.NO_ROUTE, Message("It rightly gave no route."))
    return Ending(Outcome.STOPPED, Message("It gave no route."))


def _runs_backwards(route: list[Cell], start: Cell, goals: list[Cell]) -> bool:
    """It begins on a goal away from the start, and ends on or beside the start."""
    if not route or route[0] not in goals:
        return False
    return distance(route[0], start) > 1 and distance(route[-1], start) <= 1


def _rules_of_moving(board: Board, on_lattice: bool) -> tuple[tuple[int, int], Callable[[Cell, Cell], bool]]:
    """The rows and columns that a route must keep within, and the test of a move between neighbours."""

    def is_open_point(_here: Cell, point: Cell) -> bool:
        row, col = point
        return not board.solid[row * board.width + col]

    def is_open_passage(here: Cell, cell: Cell) -> bool:
        heading = heading_between(here, cell)
        return heading is not None and bool(board.exits[board.index_of(here)] >> heading & 1)

    if on_lattice:
        return (len(board.solid) // board.width, board.width), is_open_point
    return (board.rows, board.cols), is_open_passage


def _walk_points(robot: Robot, points: list[Cell], lists_gaps: bool) -> None:
    """Walk a legal route, but no farther than the first goal."""

    def is_room(point: Cell) -> bool:
        return to_point(to_cell(point, lists_gaps), lists_gaps) == point

    rooms = [to_cell(point, lists_gaps) for point in points if is_room(point)]
    for here, cell in pairwise(rooms):
        heading = heading_between(here, cell)
        if heading is not None and robot.not_done():
            walk(robot, heading, Reason.FOLLOWING_ROUTE)


def _note_mistake(body: Body, bad_cell: Cell, message: Message) -> None:
    """A cell far outside the maze is shown just beyond its edge."""
    row = min(max(bad_cell[0], -1), body.board.rows)
    col = min(max(bad_cell[1], -1), body.board.cols)
    body.recorder.note(Mistake(body.recorder.steps, (row, col), message))
