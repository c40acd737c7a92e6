"""Names the classic mistakes of a search, each at the fact that shows it."""

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from mazegui.core.code_lines import CodeLine
from mazegui.core.geometry import Cell
from mazegui.i18n import Message
from mazegui.programs.watching.facts.format import CALL, OUTSIDE, READ, RETURN, WRITE
from mazegui.programs.watching.facts.lines import line_at
from mazegui.programs.watching.facts.log import FactLog
from mazegui.programs.watching.world.searches import Driver, Search
from mazegui.programs.watching.world.tables import Table
from mazegui.programs.watching.world.visits import Visits

_MOST_WRAPS = 3
# A right search may take in a cell once from each of its eight neighbours, and no more.
_MOST_ENTRIES_A_CELL = 8


class Slip(NamedTuple):
    time: int
    cell: Cell  # It may lie just outside the maze.
    text: Message


def wraps(log: FactLog, tables: list[Table], size: tuple[int, int]) -> Iterator[Slip]:
    """Python takes a negative index from the far end, so a search steps off one edge and on at the other."""
    first_at_site: dict[int, int] = {}
    for table in tables:
        used = table.visits(log.times(table.subject, READ, WRITE))
        # A table may have a spare last row and column, as a guard for both edges.
        lands_in_the_maze = used.wrapped(table.recorded(log.length).size).is_inside(size)
        for time in used.times[((used.rows < 0) | (used.cols < 0)) & lands_in_the_maze].tolist():
            if not log.site_at(time).literal:
                first_at_site.setdefault(int(log.site_ids[time]), time)
    for time in sorted(first_at_site.values())[:_MOST_WRAPS]:
        row = log.number_at(time, 0)
        col = log.number_at(time, 1)
        cell = row % size[0], col % size[1]
        message = Message(
            "in {name}[{row}][{col}], the index {index} wraps round to the far side, at {cell}.",
            name=log.site_at(time).name,
            row=row,
            col=col,
            index=min(row, col),
            cell=cell,
        )
        yield Slip(time, cell, line_at(log, time).heading(message))


def past_the_edge(log: FactLog, size: tuple[int, int]) -> Iterator[Slip]:
    """For a program that ended with an IndexError. One that catches the error may well mean to."""
    last = np.flatnonzero((log.kinds >= READ) & (log.kinds < RETURN))[-1:].tolist()
    return (slip_outside(log, time, size) for time in last if log.kinds[time] == OUTSIDE)


def unnoticed_past_the_edge(log: FactLog, tables: list[Table], size: tuple[int, int]) -> Iterator[Slip]:
    """C uses whatever lies in memory there, and goes on."""
    first_on_line: dict[CodeLine, int] = {}
    for time in sorted(time for table in tables for time in log.times(table.subject, OUTSIDE).tolist()):
        if log.site_at(time).unchecked:
            first_on_line.setdefault(line_at(log, time), time)
    for line, time in list(first_on_line.items())[:_MOST_WRAPS]:
        slip = slip_outside(log, time, size)
        yield slip._replace(text=line.heading(slip.text))


def slip_outside(log: FactLog, time: int, size: tuple[int, int]) -> Slip:
    row, col, has_col = (log.number_at(time, position) for position in range(3))
    name = log.site_at(time).name
    if has_col:
        message = Message("{name} has no cell {cell}: that is past the edge.", name=name, cell=(row, col))
    else:
        message = Message("{name} has no row {row}: that is past the edge.", name=name, row=row)
    return Slip(time, (min(max(row, -1), size[0]), min(max(col, -1), size[1])), message)


def into_a_wall(log: FactLog, maze: Table, steps: Visits) -> Iterator[Slip]:
    """For a walker's steps onto cells that began as walls. One that it changed first may be an open door."""
    writes = maze.visits(log.times(maze.subject, WRITE))
    for time, cell in zip(steps.times.tolist(), steps.cells(), strict=True):
        if not writes.within(range(time)).is_at(cell).any():
            message = Message("it steps into a wall, at {cell}.", cell=cell)
            yield Slip(time, cell, line_at(log, time).heading(message))


def runaway(log: FactLog, search: Search) -> Iterator[Slip]:
    """For a program whose calls went too deep: the first call for a cell that is on the stack already."""
    if search.driver is not Driver.RECURSION or not search.track:
        return
    times = np.union1d(search.entries.times, search.returns)
    is_call = (log.kinds[times] == CALL).tolist()
    cells = iter(search.entries.cells())
    stack: list[Cell] = []
    waiting = Counter[Cell]()
    for time, calls, calls_on in zip(times.tolist(), is_call, is_call[1:], strict=False):
        if not calls:
            waiting[stack.pop()] -= 1
            continue
        cell = next(cells)
        if waiting[cell] and calls_on:
            message = Message(
                "{name} calls itself for {cell} again while it is still there, so it never comes back. "
                "Mark a cell as visited before going on from it.",
                name=search.track.name,
                cell=cell,
            )
            yield Slip(time, cell, message)
            return
        stack.append(cell)
        waiting[cell] += 1


def revisits(search: Search, size: tuple[int, int]) -> Iterator[Slip]:
    """A frontier that takes in the same cell over and over.

    A stack that retraces its steps is no such thing.
    """
    if search.driver is not Driver.FRONTIER or search.focus.is_top_of_stack or not search.track:
        return
    moved = search.entered.at[search.entered.distances > 0]
    entries = moved[moved.is_inside(size)]
    counts = np.bincount(entries.rows * size[1] + entries.cols, minlength=1)
    if counts.max() > _MOST_ENTRIES_A_CELL:
        cell = divmod(int(counts.argmax()), size[1])
        message = Message(
            "{name} takes in {cell} again and again: {n:,} times. "
            "Remember the visited cells, and pass them over.",
            name=search.track.name,
            cell=cell,
            n=int(counts.max()),
        )
        yield Slip(int(entries.times[entries.is_at(cell)][1]), cell, message)
