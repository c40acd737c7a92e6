"""A robot's own chart: the walls that it has met, and each cell's distance from a goal.

A wall that is not on the chart is taken to be open, so a distance is never too high. New walls leave some
too low. Working them all out again would cost every cell at every dead end, so `flood` corrects only those
around the robot, and leaves the rest until they matter. It uses three terms:

- A cell is *settled* if a known chain of neighbours, each one nearer, leads from it to a goal.
- The *hollow* is the cells around the robot whose distances have turned out to be too low.
- A *slot* is the index of a cell in the chart's tables, which are stored row by row.
"""

from __future__ import annotations

from array import array
from collections import defaultdict
from heapq import heappop, heappush

from mazegui.core.geometry import OFFSETS, Cell, Heading, Side, jumps, ways_out
from mazegui.core.robot import Robot, body_of
from mazegui.core.searching.nearest_goal import NearestGoal
from mazegui.core.trace.events import Layer

_MOST_CELLS_LABELLED = 250_000  # Labelling a larger chart would be slow, so only its changes are written.
_UNKNOWN = -1
_GOAL = 5  # In `_ways_down`, other settled cells hold 1 + the heading towards the goal, and the rest hold 0.
_LABEL = int(Layer.LABEL)


def _outer_walls(rows: int, cols: int) -> bytearray:
    """For each cell, bit h is set if the edge of the maze lies in heading h."""
    cells = rows * cols
    edges = {
        Heading.NORTH: range(cols),
        Heading.EAST: range(cols - 1, cells, cols),
        Heading.SOUTH: range(cells - cols, cells),
        Heading.WEST: range(0, cells, cols),
    }
    walls = bytearray(cells)
    for heading, edge in edges.items():
        for slot in edge:
            walls[slot] |= 1 << heading
    return walls


class Chart:
    """It knows the size of the maze and its goals. Walls it learns only from `add_wall`."""

    def __init__(self, robot: Robot) -> None:
        rows, cols = robot.size
        cells = rows * cols
        self._robot = robot
        self._body = body_of(robot)
        self._rows, self._cols = rows, cols
        self._thin = robot.thin_walls
        self._nearest_goal = NearestGoal(robot.goals)
        self._jumps = jumps(cols)
        self._open_ways = ways_out(self._jumps)[::-1]  # It is reversed, since the bits here are walls.
        self._walls = _outer_walls(rows, cols)
        self._distances = array("i", [_UNKNOWN]) * cells
        self._flooded = bytearray(cells)  # It marks the cells that `flood` is working on.
        self._ways_down = bytearray(cells)
        for row, col in robot.goals:
            self._ways_down[row * cols + col] = _GOAL
        if cells <= _MOST_CELLS_LABELLED:
            for slot in range(cells):
                self._label(slot, self._distance(slot))

    def add_wall(self, side: Side) -> None:
        """Note a wall on that side of the robot."""
        robot = self._robot
        heading = (self._body.heading + side) & 3
        if self._walls[self._here()] >> heading & 1:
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
        here = self._here()
        heading = (self._body.heading + side) & 3
        if self._walls[here] >> heading & 1:
            return False
        return self._distance(here + self._jumps[heading]) < self._distance(here)

    def flood(self) -> bool:
        """Raise the distances around the robot until a way leads down. False if walls cut off every goal."""
        hollow = self._find_hollow()
        if hollow is None:
            self._body.is_cut_off = True
            return False
        self._renumber(hollow)
        return True

    def _find_hollow(self) -> array[int] | None:
        """Mark the hollow as flooded and return it. None means that no goal can be reached.

        This is an A* search from the robot to any settled cell, with the chart's distances as its guess.
        A move to a nearer, an equal or a farther cell makes a route 0, 1 or 2 moves longer than the chart
        promised, so three lists serve as the priority queue. The hollow is all the cells that were searched
        at a lower priority than the settled cell's.
        """
        here = self._here()
        self._distance(here)  # The search reads this from the table.
        searched = array("i")
        queue = [array("i", [here]), array("i"), array("i")]
        while any(queue):
            hollow_size = len(searched)
            settled = self._search_lowest_priority(queue, searched)
            if settled is not None:
                outside_hollow = searched[hollow_size:]
                self._unflood(outside_hollow)
                self._settle_route(outside_hollow, settled)
                return searched[:hollow_size]
            queue = [queue[1], queue[2], array("i")]
        self._unflood(searched)
        return None

    def _search_lowest_priority(self, queue: list[array[int]], searched: array[int]) -> int | None:
        """Search the cells in the queue's first list, until it is empty or a settled cell is found."""
        walls = self._walls
        open_ways = self._open_ways
        flooded = self._flooded
        distances = self._distances
        ways_down = self._ways_down
        lowest = queue[0]
        while lowest:
            slot = lowest.pop()
            if flooded[slot]:
                continue
            if ways_down[slot]:
                return slot
            distance = distances[slot]
            flooded[slot] = True
            searched.append(slot)
            for jump in open_ways[walls[slot]]:
                beside = slot + jump
                if not flooded[beside]:
                    other = distances[beside]
                    if other == _UNKNOWN:
                        other = self._distance(beside)
                    queue[other - distance + 1].append(beside)
        return None

    def _unflood(self, slots: array[int]) -> None:
        flooded = self._flooded
        for slot in slots:
            flooded[slot] = False

    def _settle_route(self, searched: array[int], settled: int) -> None:
        """Settle the searched cells that led down to a settled one, so that the next search ends sooner."""
        headings = {jump: heading for heading, jump in enumerate(self._jumps)}
        distances = self._distances
        for slot in reversed(searched):
            heading = headings.get(settled - slot)
            if heading is None or self._walls[slot] >> heading & 1:
                continue
            if distances[slot] > distances[settled]:
                self._ways_down[slot] = heading + 1
                settled = slot

    def _unsettle(self, first: int) -> None:
        """Forget this cell's way down, and that of every cell whose way leads through it."""
        ways_down = self._ways_down
        inlets = [(jump, heading + 1) for heading, jump in enumerate(self._jumps)]
        unsettled = [first]
        for slot in unsettled:  # The list grows as it is read.
            ways_down[slot] = 0
            for jump, way_to_slot in inlets:
                if 0 <= slot - jump < len(ways_down) and ways_down[slot - jump] == way_to_slot:
                    unsettled.append(slot - jump)

    def _renumber(self, hollow: array[int]) -> None:
        """Give the hollow its true distances, from its rim inwards, by Dijkstra's method."""
        walls = self._walls
        open_ways = self._open_ways
        flooded = self._flooded
        distances = self._distances
        offers: dict[int, array[int]] = defaultdict(lambda: array("i"))  # The cells that may have a distance.
        for slot in hollow:
            for jump in open_ways[walls[slot]]:
                if not flooded[slot + jump]:
                    offers[distances[slot + jump] + 1].append(slot)
        waiting = sorted(offers)
        while waiting:
            distance = heappop(waiting)
            for slot in offers.pop(distance):
                if not flooded[slot]:
                    continue
                flooded[slot] = False
                if distances[slot] != distance:
                    distances[slot] = distance
                    self._label(slot, distance)
                for jump in open_ways[walls[slot]]:
                    if flooded[slot + jump]:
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
        """A cell begins with the distance that it would have if there were no walls."""
        distance = self._distances[slot]
        if distance == _UNKNOWN:
            distance = self._nearest_goal.moves(*divmod(slot, self._cols))
            self._distances[slot] = distance
        return distance

    def _close(self, cell: Cell, heading: int) -> None:
        """Chart a wall from both of its sides."""
        row, col = cell
        down, right = OFFSETS[heading]
        self._close_side(row * self._cols + col, heading)
        if 0 <= row + down < self._rows and 0 <= col + right < self._cols:
            self._close_side((row + down) * self._cols + col + right, (heading + 2) & 3)

    def _close_side(self, slot: int, heading: int) -> None:
        self._walls[slot] |= 1 << heading
        if self._ways_down[slot] == heading + 1:
            self._unsettle(slot)
