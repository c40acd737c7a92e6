"""Replays a run against the real maze, for a program that could have tampered with its robot."""

import numpy as np

from mazegui.core.run import Run
from mazegui.core.trace.events import FIRST_WITHOUT_ROBOT, HEADING_SHIFT, Action

_CHUNK = 1 << 18


def really_reached(run: Run) -> bool:
    """Whether every step is one that a robot can make, and the last leaves it on a goal."""
    board, trace = run.maze.board(), run.trace
    exits, jumps = np.frombuffer(board.exits, np.uint8), np.array(board.jumps)
    place, heading = board.index_of(board.start), board.heading
    for first in range(1, run.steps + 1, _CHUNK):
        actions = trace.actions(first, first + _CHUNK - 1)
        own = first + np.flatnonzero(actions < FIRST_WITHOUT_ROBOT)
        if not len(own):
            continue
        actions, places = actions[own - first], trace.places[own]
        moves, left, right = (actions == kind for kind in (Action.MOVE, Action.TURN_LEFT, Action.TURN_RIGHT))
        bumps = actions == Action.CRASH  # Some programs may catch the error and go on.
        headings = (heading + np.cumsum(right) - np.cumsum(left)) & 3
        before = np.append([place], places[:-1])
        if not (
            (moves | left | right | bumps).all()
            and (trace.codes[own] >> HEADING_SHIFT & 7 == 2 * headings).all()
            and (places == before + moves * jumps[headings]).all()
            and (exits.take(before[moves], mode="clip") >> headings[moves] & 1).all()
        ):
            return False
        place, heading = int(places[-1]), int(headings[-1])
    return place in map(board.index_of, board.goals)
