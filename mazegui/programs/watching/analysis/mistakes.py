"""Names the classic mistakes of a search, each at the fact that shows it."""

from collections import Counter
from collections.abc import Iterator
from itertools import pairwise

from mazegui.core.geometry import Cell
from mazegui.i18n import Message
from mazegui.programs.watching.analysis.holders import CellHolder
from mazegui.programs.watching.analysis.log import Log, between
from mazegui.programs.watching.analysis.table import Candidate
from mazegui.programs.watching.observers.python.facts import CALL, OUTSIDE, RETURN, Table

Found = tuple[int, Cell, Message]
_MOST_WRAPS = 3
_MANY_VISITS = 20


def wraps(log: Log, maze: Candidate, tables: set[Table], span: range) -> Iterator[Found]:
    """Python takes a negative index from the far end, so a search steps off one edge and on at the other."""
    found = []
    for site, times in log.by_site.items():
        if log.subjects[times[0]] in tables and not site.written:
            firsts, seconds = log.firsts, log.seconds
            wrapped = (t for t in between(times, span) if firsts[t] < 0 or (seconds[t] or 0) < 0)
            if (time := next(wrapped, None)) is not None and log.kinds[time] != OUTSIDE:
                found.append(time)
    for time in sorted(found)[:_MOST_WRAPS]:
        row, col = log.cell(time)
        cell = row % maze.size[0], col % maze.size[1]
        message = Message(
            "Line {line}: in {name}[{row}][{col}], the index {index} wraps round to the far side, at {cell}.",
            line=log.sites[time].line,
            name=log.sites[time].name,
            row=row,
            col=col,
            index=min(row, col),
            cell=cell,
        )
        yield time, cell, message


def past_the_edge(log: Log, maze: Candidate) -> Iterator[Found]:
    """For a program that ended with an IndexError. One that catches the error may well mean to."""
    if log.length and log.kinds[time := log.length - 1] == OUTSIDE:
        row, col = log.cell(time)
        if col is None:
            message = Message(
                "{name} has no row {row}: that is past the edge.", name=log.sites[time].name, row=row
            )
        else:
            message = Message(
                "{name} has no cell {cell}: that is past the edge.",
                name=log.sites[time].name,
                cell=(row, col),
            )
        yield time, (min(max(row, -1), maze.size[0]), min(max(col or 0, -1), maze.size[1])), message


def runaway(log: Log, holders: list[CellHolder]) -> Iterator[Found]:
    """For a program whose calls went too deep: the first call for a cell that is on the stack already."""
    for holder in (each for each in holders if each.is_chain):
        stack: list[Cell | None] = []
        waiting = Counter[Cell | None]()
        for time, after in pairwise(holder.times):
            if log.kinds[time] != CALL:
                waiting.subtract(stack[-1:])
                del stack[-1:]
                continue
            stack.append(cell := holder.cell(log.firsts[time]))
            if cell and waiting[cell] and log.kinds[after] != RETURN:
                message = Message(
                    "{name} calls itself for {cell} again while it is still there, so it never comes back. "
                    "Mark a cell as visited before going on from it.",
                    name=holder.variable.name,
                    cell=cell,
                )
                yield time, cell, message
                return
            waiting[cell] += 1


def revisits(holders: list[CellHolder]) -> Iterator[Found]:
    """For a program that never finished: a frontier that takes in the same cell over and over."""
    for holder in (each for each in holders if each.loses):
        cell, count = Counter(cell for _time, cell in holder.visits).most_common(1)[0]
        if count >= _MANY_VISITS:
            message = Message(
                "{name} takes in {cell} again and again. Remember the visited cells, and pass them over.",
                name=holder.variable.name,
                cell=cell,
            )
            yield [time for time, each in holder.visits if each == cell][1], cell, message
            return
