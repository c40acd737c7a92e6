"""A robot's own chart: the walls that it has met, and each cell's distance from a goal.

A wall that is not on the chart is taken to be open, so a distance is never too high. New walls
leave some too low. Flooding the whole chart again would cost every cell at every dead end, so
`flood` raises only the hollow that the robot is in, and leaves the rest until it matters.
The way by which water ran to a goal is kept as a drain, so the next flood need only reach that.
"""

from __future__ import annotations

from array import array
from collections import defaultdict
from heapq import heappop, heappush

from mazegui.core.geometry import OFFSETS, Cell, Side, jumps, ways_out
from mazegui.core.robot import Robot, body_of
from mazegui.core.searching.nearest_goal import NearestGoal
from mazegui.core.trace.events import Layer

_MOST_CELLS_LABELLED = 250_000  # on a larger chart, a distance is written only once it changes
_UNKNOWN = -1
_GOAL = 5  # in `_drains`, where other cells hold 1 + the heading in which they drain, or 0
_LABEL = int(Layer.LABEL)


class Chart:
    """It knows the size of the maze and its goals. Walls it learns only from `add_wall`."""

    def __init__(self, robot: Robot) -> None:
        self._robot = robot
        self._body = body_of(robot)
        self._nearest_goal = NearestGoal(robot.goals)
        rows, cols = self._rows, self._cols = robot.size
        self._jumps = jumps(cols)
        self._ways = ways_out(self._jumps)[::-1]  # reversed, since the bits here are walls
        cells = rows * cols
        self._walls = bytearray(cells)  # bit h is set for a wall in heading h
        edges = range(cols), range(cols - 1, cells, cols), range(cells - cols, cells), range(0, cells, cols)
        for heading, edge in enumerate(edges):
            for slot in edge:
                self._walls[slot] |= 1 << heading
        self._distances = array("i", [_UNKNOWN]) * cells
        self._wet = bytearray(cells)
        self._drains = bytearray(cells)  # the cells that are known to lead downhill all the way to a goal
        for row, col in robot.goals:
            self._drains[row * cols + col] = _GOAL
        self._thin = robot.thin_walls
        if cells <= _MOST_CELLS_LABELLED:
            for slot in range(cells):
                self._label(slot, self._distance(slot))

    def add_wall(self, side: Side) -> None:
        """Note a wall on that side of the robot."""
        robot = self._robot
        here, heading = self._here(), (self._body.heading + side) & 3
        if self._walls[here] >> heading & 1:
            return
        if self._thin:
            self._close(robot.position, heading)
        else:
            block = robot.cell_at(side)
            for heading in range(4):
                self._close(block, heading)
            robot.label(None, block)

    def is_downhill(self, side: Side) -> bool:
        """Is the cell on that side nearer a goal, with no known wall in the way?"""
        here, heading = self._here(), (self._body.heading + side) & 3
        if self._walls[here] >> heading & 1:
            return False
        return self._distance(here + self._jumps[heading]) < self._distance(here)

    def flood(self) -> bool:
        """Raise the distances around the robot until a way leads down. False if walls cut off every goal."""
        hollow = self._hollow()
        if hollow is None:
            self._body.is_cut_off = True
            return False
        self._refill(hollow)
        return True

    def _hollow(self) -> array[int] | None:
        """Raise water from the robot until it runs into a drain, and return the cells below that level."""
        walls, ways, wet, distances = self._walls, self._ways, self._wet, self._distances
        under, below_level = array("i"), 0
        self._distance(here := self._here())
        # A move down, along or up the slope makes a route 0, 1 or 2 moves longer than promised.
        levels = [array("i", [here]), array("i"), array("i")]
        found, drains = False, self._drains
        while any(levels) and not found:
            below_level, level = len(under), levels[0]
            while level:
                slot = level.pop()
                if wet[slot]:
                    continue
                if found := drains[slot] != 0:
                    break
                distance = distances[slot]
                wet[slot] = True
                under.append(slot)
                for jump in ways[walls[slot]]:
                    if not wet[beside := slot + jump]:
                        other = distances[beside]
                        if other == _UNKNOWN:
                            other = self._distance(beside)
                        levels[other - distance + 1].append(beside)
            levels = [levels[1], levels[2], array("i")]
        for dried in under[below_level if found else 0 :]:
            wet[dried] = False
        if not found:
            return None
        self._extend_drain(under[below_level:], slot)
        return under[:below_level]

    def _extend_drain(self, passed: array[int], mouth: int) -> None:
        """Go back over the cells that the water passed, and join up those that led it down to the drain."""
        headings, distances = {jump: heading for heading, jump in enumerate(self._jumps)}, self._distances
        for slot in reversed(passed):
            heading = headings.get(mouth - slot)
            if (
                heading is not None
                and not self._walls[slot] >> heading & 1
                and distances[slot] > distances[mouth]
            ):
                self._drains[slot], mouth = heading + 1, slot

    def _block_drain(self, slot: int) -> None:
        """Forget that this cell drains, and so all that drain through it."""
        drains, blocked = self._drains, [slot]
        inlets = [(jump, heading + 1) for heading, jump in enumerate(self._jumps)]
        for slot in blocked:
            drains[slot] = 0
            for jump, towards in inlets:
                if 0 <= slot - jump < len(drains) and drains[slot - jump] == towards:
                    blocked.append(slot - jump)

    def _refill(self, hollow: array[int]) -> None:
        """Number the wet cells afresh, from the dry rim inwards."""
        walls, ways, wet, distances = self._walls, self._ways, self._wet, self._distances
        offers: dict[int, array[int]] = defaultdict(lambda: array("i"))
        for slot in hollow:
            for jump in ways[walls[slot]]:
                if not wet[slot + jump]:
                    offers[distances[slot + jump] + 1].append(slot)
        waiting = sorted(offers)
        while waiting:
            distance = heappop(waiting)
            for slot in offers.pop(distance):
                if not wet[slot]:
                    continue
                wet[slot] = False
                if distances[slot] != distance:
                    distances[slot] = distance
                    self._label(slot, distance)
                for jump in ways[walls[slot]]:
                    if wet[slot + jump]:
                        if distance + 1 not in offers:
                            heappush(waiting, distance + 1)
                        offers[distance + 1].append(slot + jump)

    def _here(self) -> int:
        if not self._thin:
            return self._body.place
        row, col = self._robot.position
        return row * self._cols + col

    def _label(self, slot: int, distance: int) -> None:
        body = self._body
        place = body.board.index_of(divmod(slot, self._cols)) if self._thin else slot
        body.recorder.mark(_LABEL, place, distance + 1)

    def _distance(self, slot: int) -> int:
        distance = self._distances[slot]
        if distance == _UNKNOWN:
            distance = self._distances[slot] = self._nearest_goal.moves(*divmod(slot, self._cols))
        return distance

    def _close(self, cell: Cell, heading: int) -> None:
        (row, col), (down, right) = cell, OFFSETS[heading]
        self._close_side(row * self._cols + col, heading)
        if 0 <= row + down < self._rows and 0 <= col + right < self._cols:
            self._close_side((row + down) * self._cols + col + right, heading ^ 2)

    def _close_side(self, slot: int, heading: int) -> None:
        self._walls[slot] |= 1 << heading
        if self._drains[slot] == heading + 1:
            self._block_drain(slot)
