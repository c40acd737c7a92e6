"""Replays a run against the real maze, for a program that could have tampered with its robot."""

import numpy as np

from mazegui.core.run import Run
from mazegui.core.storage.board import Board
from mazegui.core.trace.events import ACTION_MASK, FIRST_WITHOUT_ROBOT, HEADING_SHIFT, Action
from mazegui.core.trace.steps import Ints

_CHUNK = 1 << 18  # Steps are checked this many at a time, which bounds the memory that it takes.


def really_reached(run: Run) -> bool:
    """Whether every step is one that a robot can make, and the last leaves it on a goal."""
    board = run.maze.board()
    trace = run.trace
    place = board.index_of(board.start)
    heading = board.heading
    for first in range(1, run.steps + 1, _CHUNK):
        actions = trace.actions(first, first + _CHUNK - 1)
        robot_steps = first + np.flatnonzero(actions < FIRST_WITHOUT_ROBOT)
        if not len(robot_steps):
            continue
        if not _are_possible(board, place, heading, trace.places[robot_steps], trace.codes[robot_steps]):
            return False
        last = trace.step(int(robot_steps[-1]))
        place = last.place
        heading = last.eighths // 2
    return place in map(board.index_of, board.goals)


def _are_possible(board: Board, place: int, heading: int, places: Ints, codes: Ints) -> bool:
    """Whether a robot with this place and heading can make these steps."""
    actions = codes & ACTION_MASK
    moves = actions == Action.MOVE
    left_turns = actions == Action.TURN_LEFT
    right_turns = actions == Action.TURN_RIGHT
    crashes = actions == Action.CRASH  # Some programs may catch the error and go on.
    if not (moves | left_turns | right_turns | crashes).all():
        return False

    headings = (heading + np.cumsum(right_turns) - np.cumsum(left_turns)) & 3
    if (codes >> HEADING_SHIFT & 7 != 2 * headings).any():
        return False

    places_before = np.append([place], places[:-1])
    jumps = np.where(moves, np.array(board.jumps)[headings], 0)
    if (places != places_before + jumps).any():
        return False

    exits = np.frombuffer(board.exits, np.uint8).take(places_before[moves], mode="clip")
    return bool((exits >> headings[moves] & 1).all())
