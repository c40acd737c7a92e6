"""Puts the guesses about one program together."""

from itertools import chain
from typing import Any, NamedTuple

from mazegui.core.answers.route_checks import distance
from mazegui.core.findings import Findings, Guesses
from mazegui.core.geometry import Cell
from mazegui.programs.watching.analysis import answers, markers, table, walker
from mazegui.programs.watching.analysis.holders import CellHolder, find_holders
from mazegui.programs.watching.analysis.log import Log, between
from mazegui.programs.watching.analysis.walls import find_walls
from mazegui.programs.watching.observers.python.facts import CALL, REFILL, RETURN

_MOST_WRITES = 20_000  # This many of a table's writes decide what is floor.
_READS_A_CHAPTER = 8


class Given(NamedTuple):
    """The maze that we handed to the program, so that nothing about it need be guessed."""

    rows: Any
    start: Cell
    goal: Cell


class Analysis:
    """Call `run`. If that finds no maze, only `findings` has a value."""

    def __init__(self, log: Log, guesses: Guesses, given: Given | None = None) -> None:
        self.log, self._guesses, self._given = log, guesses, given
        self.findings = Findings()
        self.walker: CellHolder | None = None
        self.compass: walker.Compass | None = None

    def run(self) -> bool:
        log, guesses = self.log, self._guesses
        found = table.candidates(log)
        ours = next((each for each in found if self._given and each.table.held is self._given.rows), None)
        found = [each for each in found if min(each.size) >= 2]
        if not (maze := ours if self._given else table.choose(found, guesses.table)):
            return False
        self.maze = maze
        self.span = range(log.length) if self._given else table.span_of_search(log, maze, found)
        # A second table may have a spare row and column, or a frame.
        self.tables = {
            each
            for each in log.facts.tables.values()
            if each.copies
            and (rows := each.copies[-1][1])
            and len(rows) >= maze.size[0]
            and len(rows[0]) >= len(maze.rows[0])
        } | {maze.table}
        self.holders, swapped = find_holders(log, maze, self.span, self.tables, guesses.swapped)
        self.copies = {each.table for each in found if each is maze or each.is_copy_of(maze)}
        if self._given:
            start: Cell | None = self._given.start
        elif not (start := guesses.start) or maze.value(start) is None:
            start = markers.find_start(log, maze, self.holders, self.span)
        if start and not self._given:
            maze.unmark(start)
        walls = ("1",) if self._given else guesses.walls
        walls = find_walls(maze, self._entered(), start) if walls is None else walls
        self.floor = {
            (r, c) for r, row in enumerate(maze.rows) for c, value in enumerate(row) if value not in walls
        }
        self.floor.update([start] if start else [])
        self.findings = Findings(
            table=maze.name,
            tables=tuple(each.name for each in found),
            values=tuple(value for value, _count in maze.counts.most_common()),
            walls=walls,
            swapped=swapped,
            start=start,
        )
        if self._given:
            return True
        height, width = maze.size
        grid = tuple("".join("#."[(r, c) in self.floor] for c in range(width)) for r in range(height))
        self.findings = self.findings._replace(rows=maze.rows, grid=grid)
        if start:
            self._find_robot(start)
            self._find_answer(answers.Ground(maze.size, self.floor, start))
        return True

    def _entered(self) -> list[set[Cell]]:
        log = self.log
        marked: dict[object, set[Cell]] = {}
        for each in self.tables:
            for time in between(log.writes(each), self.span)[:_MOST_WRITES]:
                marked.setdefault(log.sites[time], set()).add(log.cell(time))
        return [*(holder.entered for holder in self.holders), *marked.values()]

    def _find_robot(self, start: Cell) -> None:
        self.walker = walker.find_walker(self.holders, start, self.floor)
        if self.walker:
            self.compass = walker.find_compass(self.log, self.walker, self.span)
            self.findings = self.findings._replace(
                robot=start, heading=self.compass.first if self.compass else 1
            )

    def _find_answer(self, ground: answers.Ground) -> None:
        log, guesses, swapped = self.log, self._guesses, self.findings.swapped
        likely = (
            [(guesses.goal, True)]
            if guesses.goal
            else markers.likely_goals(log, self.maze, self.span, swapped)
        )
        goals = [(cell, sure) for cell, sure in likely if cell in self.floor and cell != ground.start]
        sure = [cell for cell, is_sure in goals if is_sure]
        offers = chain(
            answers.offered(
                log, self.span, swapped, ground, self.walker, max(self.maze.reads, default=log.length)
            ),
            answers.call_stacks(log, self.holders, sure),
        )
        found = answers.judged(offers, ground, sure or [cell for cell, _sure in goals], bool(sure))
        names = tuple(dict.fromkeys(each.name for each in found))
        wanted = guesses.answer if guesses.answer in ("", *names) else None
        answer = next((each for each in found if wanted in (None, each.name)), None)
        goal = next((cell for cell, _sure in sorted(goals, key=lambda each: not each[1])), None)
        self.findings = self.findings._replace(answers=names, goals=(goal,) if goal else ())
        if not answer:
            return
        route, end = answer.route, answer.route[-1]
        nearest = min(sure or [cell for cell, _sure in goals] or [end], key=lambda cell: distance(cell, end))
        goal = nearest if distance(nearest, end) <= 1 else sure[0] if sure else end
        whole = [*route, goal] if distance(goal, end) == 1 else route
        fault = ground.fault(whole, [goal])
        self.findings = self.findings._replace(
            goals=(goal,) if goal in self.floor and goal != ground.start else (),
            answer=answer.name,
            route=tuple(whole if answer.has_start else route),
            route_moves=len(whole) - 1,
            route_fault=fault and fault.message,
            fault_at=fault and min(fault.at, len(whole if answer.has_start else route) - 1),
        )

    def chapters(self) -> list[int]:
        """The times at which a frontier is seeded anew, or a recursion begins anew, for another search."""
        log, seeds = self.log, []
        for holder in self.holders:
            depth = 0
            for time in holder.times if holder.loses or holder.is_chain else ():
                kind = log.kinds[time]
                if (kind == CALL and not depth) or (kind == REFILL and len(log.values[time] or ()) <= 1):
                    seeds.append(time)
                depth += (kind == CALL) - (kind == RETURN)
        reads = sorted(time for each in self.copies for time in between(log.reads(each), self.span))
        times = [self.span.start]
        for seed in sorted(seeds):
            before, after = between(reads, range(times[-1], seed)), between(reads, range(seed, log.length))
            # A list of neighbours is also begun anew, but at every cell.
            if min(len(before), len(after)) >= max(_READS_A_CHAPTER, len(reads) // 50):
                times.append(seed)
        return times[1:] if len(seeds) <= 100 else []
