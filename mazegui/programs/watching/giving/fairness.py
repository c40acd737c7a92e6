"""Decides whether a failure on another maze may be counted against a program.

A failure in the program's own frame counts, unless one of the doubts below applies. In another frame it also
needs one of two kinds of evidence, for which the program is run again:

- It solves a single corridor in the new frame, which reaches every row and column that a real route does.
- It fails in the same way in its own frame, and does no worse on a direct corridor in the new frame than in
  its own.
"""

from collections.abc import Callable
from functools import cached_property
from typing import NamedTuple

import numpy as np

from mazegui.core.answers.route_checks import distance
from mazegui.core.findings import Rightness
from mazegui.core.geometry import Cell
from mazegui.core.maze import Maze
from mazegui.core.outcome import Outcome
from mazegui.core.run import Run
from mazegui.i18n import Message
from mazegui.programs.watching.giving import frames, shown

_DEEP_ENOUGH = 900  # A right recursion may pass Python's limit in a maze with more floor cells than this.
_FEW_MOVES = (2, None)  # A search that passes over a way shows two moves, or leaves their number open.
_SMALL_NUMBERS = frozenset({0, 1, 2})  # Every program has these, so they do not show that anything is fixed.

OWN_MOVES = Message("Its own moves cannot reach this goal, and it may be meant to have no others.")
_NEVER_JUDGED = Message("It could not be judged on its own maze, so a failure on another is not counted.")
_OWN_TEST = Message("One of its own assertions failed, which may hold only for its own maze.")
_TOO_DEEP = Message("This maze is large enough to take a right recursion past the limit on calls.")
_SEVERAL_SEARCHES = Message("It makes several searches, and the others may need its own maze.")
_NEEDS_A_ROUTE = Message("This maze has no route, and the program may be meant only for mazes that have one.")
_NEEDS_NO_LOOPS = Message("It walks the maze, and may be meant only for one with no loops, like its own.")
_OUT_OF_ROOM = Message("One of its arrays has a fixed size, which may be too small for this maze.")
_TOO_MANY_CALLS = ("RecursionError", "StackOverflowError")
_COUNTS_OF_MOVES = frozenset({3, 4})
_ENTRIES_A_CELL = 4  # A right search may put a cell on its stack once from each side.


class Room(NamedTuple):
    """A compiled program's arrays have fixed sizes, and one that overflows may show no sign of it."""

    shortest_list: int | None


def _leads_away(route: tuple[Cell, ...]) -> bool:
    """A route that ever moves away from its end shows that the program has more than two moves."""
    return len(route) - 1 > distance(route[0], route[-1])


class Fairness:
    def __init__(
        self,
        own: Maze,
        own_run: Run,
        spare_numbers: frozenset[int],
        room: Room | None,
        run_on: Callable[[Maze], Run],
    ) -> None:
        """`spare_numbers` are those in its source that stay as they are, whatever maze it is given."""
        self._own = own
        self._own_run = own_run
        self._spare_numbers = spare_numbers - _SMALL_NUMBERS
        self._room = room
        self._run_on = run_on

    def doubt(self, maze: Maze, run: Run) -> Message | None:
        """Why a right program might have failed like this. It may run the program again, to see."""
        return self._doubt_in_any_frame(maze, run) or self._doubt_about_the_frame(maze, run)

    def _doubt_in_any_frame(self, maze: Maze, run: Run) -> Message | None:
        own_run = self._own_run
        if own_run.rightness is Rightness.UNJUDGED:
            return _NEVER_JUDGED
        if run.outcome is not Outcome.FINISHED and not frames.shortest_route(maze):
            return _NEEDS_A_ROUTE
        if shown.failure_of(run) == shown.failure_of(own_run):
            return None
        if self._may_lack_the_moves(maze, run):
            return OWN_MOVES
        if self._may_overflow_a_list(maze):
            return _OUT_OF_ROOM
        walks = bool(own_run.findings and own_run.findings.robot)
        if walks and frames.has_loops(maze) and not frames.has_loops(self._own):
            return _NEEDS_NO_LOOPS
        error = shown.error_of(run)
        if error == "AssertionError":
            return _OWN_TEST
        if error in _TOO_MANY_CALLS and np.count_nonzero(~maze.grid) > _DEEP_ENOUGH:
            return _TOO_DEEP
        return _SEVERAL_SEARCHES if own_run.chapters and error else None

    def _may_overflow_a_list(self, maze: Maze) -> bool:
        length = self._room.shortest_list if self._room else None
        return length is not None and length < int(np.count_nonzero(~maze.grid))

    def _may_have_outgrown_its_room(self, maze: Maze) -> bool:
        """Any number in its source may be the room for the cells of a maze as small as its own."""
        own = self._own
        if self._room is None or (maze.rows <= own.rows and maze.cols <= own.cols):
            return False
        too_small = range(min(own.grid.shape) - 2, _ENTRIES_A_CELL * maze.grid.size)
        return any(number in too_small for number in self._spare_numbers - _COUNTS_OF_MOVES)

    def _may_lack_the_moves(self, maze: Maze, run: Run) -> bool:
        """A search that is soon stopped does not show that it goes only right and down, say. Others may."""
        found_nothing = run.outcome is Outcome.FINISHED and not (run.findings and run.findings.route)
        if not found_nothing or not frames.needs_a_detour(maze) or frames.needs_a_detour(self._own):
            return False
        runs = [self._own_run, *(each for _maze, each in self._runs_in_own_frame)]
        solved = [each.findings for each in runs if each.findings and each.rightness is Rightness.RIGHT]
        if any(each.route and _leads_away(each.route) for each in solved):
            return False
        return any(each.directions in _FEW_MOVES for each in solved)

    def _doubt_about_the_frame(self, maze: Maze, run: Run) -> Message | None:
        difference = frames.difference(self._own, maze)
        if difference and (self._takes_this_route(maze, run) or self._fails_alike_in_own_frame(maze, run)):
            return None
        return difference

    def _takes_this_route(self, maze: Maze, run: Run) -> bool:
        """Whether it solves the same maze with all but a real route walled up.

        That says nothing of an error, of a step off the edge, or of a number that it has fixed, since any of
        those may tell only away from the route.
        """
        may_step_off = not frames.has_border(maze) and (run.mistakes or frames.has_a_walled_side(self._own))
        if run.outcome is Outcome.ERROR or may_step_off or self._has_fixed_what_differs(maze):
            return False
        if self._may_have_outgrown_its_room(maze) or not shown.shows_all_of(maze, run):
            return False
        return self._solves(frames.corridor(maze)) or self._solves_one_as_wide(maze)

    def _solves_one_as_wide(self, maze: Maze) -> bool:
        """A program that cannot go left, say, fails in the corridor too. A direct one tests its bounds."""
        direct = frames.direct_corridor(maze)
        route = frames.shortest_route(maze)
        lengths = range(len(frames.shortest_route(direct)), len(route) + 1)
        may_limit_the_length = any(number in lengths for number in self._spare_numbers)
        return frames.spans(direct, route) and not may_limit_the_length and self._solves(direct)

    def _has_fixed_what_differs(self, maze: Maze) -> bool:
        """Whether its source may still name its own size or markers, as in `row * 8 + col`."""
        own = self._own
        numbers: set[int] = set()
        for own_side, side in zip(own.grid.shape, maze.grid.shape, strict=True):
            if side != own_side:
                numbers |= {own_side, own_side - 1}
        for own_marker, marker in zip(own.markers, maze.markers, strict=True):
            if marker != own_marker:
                numbers |= set(own_marker)
        return not numbers.isdisjoint(self._spare_numbers)

    def _solves(self, maze: Maze) -> bool:
        run = self._run_on(maze)
        gave_up_rightly = shown.is_barred_by_its_moves(maze, run)
        return run.rightness is Rightness.RIGHT and shown.shows_all_of(maze, run) and not gave_up_rightly

    def _fails_alike_in_own_frame(self, maze: Maze, run: Run) -> bool:
        """Then it is no right program. It must also do no worse here than there, on the easiest maze."""
        if shown.failure_of(run) not in self._failures_in_own_frame:
            return False
        if self._solves(frames.direct_corridor(maze)):
            return True
        return shown.shows_all_of(maze, run) and not self._solves(frames.direct_corridor(self._own))

    @cached_property
    def _runs_in_own_frame(self) -> list[tuple[Maze, Run]]:
        return [(maze, self._run_on(maze)) for maze in frames.samples(self._own)]

    @cached_property
    def _failures_in_own_frame(self) -> list[tuple[object, ...]]:
        if self._own_run.rightness is Rightness.WRONG:
            return [shown.failure_of(self._own_run)]
        return [
            shown.failure_of(run)
            for maze, run in self._runs_in_own_frame
            if run.rightness is Rightness.WRONG
            and shown.fits(maze, run)
            and not self._doubt_in_any_frame(maze, run)
        ]
