"""Finds the variables that hold cells of the maze, and where in their values the cell is."""

from collections import Counter
from collections.abc import Iterator
from functools import cached_property
from itertools import islice, pairwise

from mazegui.core.answers.route_checks import distance
from mazegui.core.geometry import Cell
from mazegui.programs.python.values import Pairs
from mazegui.programs.watching.analysis.log import Log, between
from mazegui.programs.watching.analysis.table import Candidate
from mazegui.programs.watching.observers.python.facts import (
    CALL,
    GAIN,
    HOLD,
    LOSE,
    REFILL,
    RETURN,
    WRITE,
    Table,
    Variable,
)

_SAMPLE = 120  # This many of a variable's values decide where in them the cell is.
_MOST_ENTRIES = 5_000  # This many decide what kind of variable it is.
_NEARBY = 10  # Facts that are at most this far apart count as made at about the same time.
_CLEAR_LEAD = 0.15


def cell_in(pairs: Pairs | None, key: object, swapped: bool) -> Cell | None:
    pair = pairs if not pairs or type(pairs[0]) is int else next((p for k, p in pairs if k == key), None)
    return None if not pair else (pair[1], pair[0]) if swapped else (pair[0], pair[1])


def keys_in(pairs: Pairs | None) -> list[object]:
    return [key for key, _pair in pairs] if pairs and type(pairs[0]) is not int else []


class CellHolder:
    """A collection of cells, a position, or the chain of a recursive function's calls."""

    def __init__(self, log: Log, variable: Variable, times: list[int], maze: Candidate) -> None:
        self._log, self._maze, self.variable, self.times = log, maze, variable, times
        kinds = {log.kinds[time] for time in times[:_MOST_ENTRIES]}
        self.is_chain, self.is_position, self.loses = CALL in kinds, HOLD in kinds, LOSE in kinds
        self.entries = list(islice(self._entries(), _MOST_ENTRIES))
        self.key: object = None
        self.swapped = False

    def _entries(self) -> Iterator[tuple[int, Pairs]]:
        """Each time that it takes in a value. Of a whole collection, the newest member stands for all."""
        log = self._log
        for time in self.times:
            if log.kinds[time] in (GAIN, HOLD, CALL) and log.firsts[time]:
                yield time, log.firsts[time]
            elif log.kinds[time] == REFILL and log.values[time] and log.values[time][-1][0]:
                yield time, log.values[time][-1][0]

    def cell(self, pairs: Pairs | None) -> Cell | None:
        if pairs and type(pairs[0]) is int and not self.swapped:  # This is by far the commonest case.
            return pairs
        return cell_in(pairs, self.key, self.swapped)

    @cached_property
    def visits(self) -> list[tuple[int, Cell]]:
        """Ask this only once the key and the order are settled."""
        return [(time, cell) for time, pairs in self.entries if (cell := self.cell(pairs))]

    @property
    def entered(self) -> set[Cell]:
        """A function may be called for a wall and turn back at once, so only the calls that go on count."""
        if not self.is_chain:
            return {cell for _time, cell in self.visits}
        kinds, firsts = self._log.kinds, self._log.firsts
        calls = (
            time for time, after in pairwise(self.times) if kinds[time] == CALL and kinds[after] != RETURN
        )
        return {cell for time in islice(calls, _MOST_ENTRIES) if (cell := self.cell(firsts[time]))}

    @cached_property
    def _sample(self) -> list[tuple[Pairs, set[Cell]]]:
        """Some entries, each with the cells of tables that were used at about the same time."""
        log, sample = self._log, []
        for time, pairs in self.entries[:: len(self.entries) // _SAMPLE + 1]:
            nearby = range(max(time - _NEARBY, 0), min(time + _NEARBY, log.length))
            sample.append(
                (pairs, {log.cell(at) for at in nearby if log.kinds[at] <= WRITE and not log.swept[at]})
            )
        return sample

    def _fit(self, key: object, swapped: bool) -> float:
        """From 0 to 1: how well its cells agree with the maze, and with what the program looks at."""
        maze = self._maze
        cells = [(cell_in(pairs, key, swapped), used) for pairs, used in self._sample]
        known = [cell for cell, _used in cells if cell]
        inside = Counter(value for cell in known if (value := maze.value(cell)) is not None)
        directions = all(abs(a) <= 2 and abs(b) <= 2 for a, b in known) and any(
            min(each) < 0 for each in known
        )
        if self.is_chain and (0, 0) in known:  # These are calls that never get far from the corner.
            directions = False
        if len(set(known)) < 2 or 2 * inside.total() < len(cells) or (directions and len(set(known)) <= 9):
            return 0
        near = sum(
            1 if cell in used else 0.7 * any(distance(cell, each) == 1 for each in used)
            for cell, used in cells
            if cell
        )
        alike = max(inside.values()) + min(2, inside.total() - max(inside.values())) / 2
        variety = len(set(known)) / len(known)
        return (0.45 * near + 0.2 * inside.total() + 0.3 * alike) / len(cells) + 0.05 * variety

    @cached_property
    def best(self) -> dict[bool, tuple[float, object]]:
        """For each order, the best fit and its key."""
        keys = list(dict.fromkeys(key for pairs, _used in self._sample for key in keys_in(pairs))) or [None]
        return {
            swapped: max(((self._fit(key, swapped), key) for key in keys), key=lambda each: each[0])
            for swapped in (False, True)
        }

    def settle(self, swapped: bool, forced: bool) -> None:
        """A pair of names stands in whichever order the program first wrote them, so it keeps its own."""
        lead = self.best[not swapped][0] - self.best[swapped][0]
        self.swapped = swapped ^ (lead > 0 if self.is_names else lead > _CLEAR_LEAD and not forced)
        self.key = self.best[self.swapped][1]

    @property
    def is_names(self) -> bool:
        return "," in self.variable.name

    @property
    def fit(self) -> float:
        return self.best[self.swapped][0]


def find_holders(
    log: Log, maze: Candidate, span: range, tables: set[Table], swapped: bool | None
) -> tuple[list[CellHolder], bool]:
    """The variables that hold cells, and whether the program's pairs are (second index, first index)."""
    # The short rows of a table look like records that hold cells.
    names = {table.name for table in tables if type(table.held) is not dict or table is maze.table}
    spans = [(each, between(log.times(each), span)) for each in log.variables if each.name not in names]
    found = [holder for each, times in spans if (holder := CellHolder(log, each, times, maze)).entries]
    voters = [each for each in found if not each.is_names] or found
    forced = swapped is not None
    if not forced:
        swapped = sum(each.best[True][0] - each.best[False][0] for each in voters) > 0.01
    for holder in found:
        holder.settle(bool(swapped), forced)
    return [each for each in found if each.fit >= 0.48], bool(swapped)
