"""Finds which of a program's tables is the maze, and when it is searched."""

from collections import Counter
from collections.abc import Callable
from functools import cached_property
from typing import Any

from mazegui.core.geometry import Cell
from mazegui.core.limits import MAX_SIDE
from mazegui.programs.python import values
from mazegui.programs.watching.analysis.log import Log, between
from mazegui.programs.watching.observers.python.facts import READ, WRITE, Table

Rows = tuple[tuple[str, ...], ...]
MARKER_COUNT = 2  # A value that occurs no more often than this may be a start or a goal.
_FEWEST_READS = 3
_MOST_READS = 5_000  # This many reads decide which values the program looks at.
_MOST_CANDIDATES = 24


def symbols(rows: list[Any]) -> Rows:
    """The values of a table as texts, less the line ends and empty lines that came from a file."""
    rows = [row[:-1] if len(row) and type(row[-1]) is str and row[-1] == "\n" else row for row in rows]
    while rows and not len(rows[-1]):
        rows.pop()
    name = _namer(rows)
    return tuple(tuple(map(name, row[:MAX_SIDE])) for row in rows[:MAX_SIDE])


def _namer(rows: list[Any]) -> Callable[[Any], str]:
    kinds = set().union(*(map(type, row) for row in rows))
    if kinds <= {int, str, bool}:
        return str
    # Where the cells are objects, each is known by the first attribute that has a few different values.
    cells = [values.attributes(cell) for row in rows for cell in row if values.scalar(cell) is None]
    for name in cells[0] if cells else ():
        found = Counter(values.scalar(cell.get(name)) for cell in cells)
        if 2 <= len(found) <= 5 and None not in found and len(set(found.values())) > 1:
            return lambda cell: _text(values.attributes(cell).get(name))
    return _text


def _text(value: Any) -> str:
    known = values.scalar(value)
    return known if type(known) is str else values.text(known if known is not None else value)


def _counts(rows: Rows) -> Counter[str]:
    return Counter(value for row in rows for value in row)


def _is_unfinished(rows: Rows) -> bool:
    """A generator begins with a solid block, an empty frame, or rooms that do not touch."""
    inside = tuple(row[1:-1] for row in rows[1:-1])
    commonest = next(iter(_counts(inside).most_common(1)), ("", 0))[0]
    odd = {(r, c) for r, row in enumerate(inside) for c, value in enumerate(row) if value != commonest}
    return sum((r + 1, c) in odd or (r, c + 1) in odd for r, c in odd) <= 1


class Candidate:
    """A table, as it stood when the search of it began."""

    def __init__(self, log: Log, table: Table, name: str) -> None:
        self._log, self.table, self.name = log, table, name
        self.built = self._when_built()
        self.reads = between(log.reads(table), range(self.built, log.length))
        self.began = self.reads[0] if self.reads else table.copies[-1][0]
        self.rows = symbols(self._rows_at(self.began))
        self.counts = _counts(self.rows)
        self.size = len(self.rows), max(map(len, self.rows), default=0)

    def _rows_at(self, time: int) -> list[Any]:
        log, table = self._log, self.table
        copied = max((made for made, _rows in table.copies if made <= time), default=time)
        rows = [list(row) for row in table.rows_at(time)]
        for at in range(copied, min(time, log.length)):
            if log.kinds[at] == WRITE and log.subjects[at] is table:
                row, col = log.cell(at)
                if -len(rows) <= row < len(rows) and -len(rows[row]) <= col < len(rows[row]):
                    rows[row][col] = log.values[at]
        return rows

    def _when_built(self) -> int:
        """The time at which the program has finished making the maze, or 0 if it was given whole."""
        log, built = self._log, 0
        by_site: dict[object, list[int]] = {}
        for time in log.writes(self.table):
            by_site.setdefault(log.sites[time], []).append(time)
        writers = [times for times in by_site.values() if len(times) > MARKER_COUNT]
        if not writers or not _is_unfinished(symbols(self._rows_at(writers[0][0]))):
            return 0
        for times in writers:
            # A search that marks its way brings in a third value, or is the last thing that happens.
            common = sum(n > MARKER_COUNT for n in _counts(symbols(self._rows_at(times[-1] + 1))).values())
            if common > 2 or not self._is_used_after(times[-1]):
                break
            built = max(built, times[-1] + 1)
        if not built:
            return 0
        # The generator may look about after its last write, but its sites stop before the search's.
        spans = sorted((t[0], t[-1]) for t in log.by_site.values() if log.subjects[t[0]] is self.table)
        newcomer = next((first for first, _last in spans if first >= built and not log.swept[first]), built)
        return max([built, *(last + 1 for first, last in spans if first < built <= last < newcomer)])

    def _is_used_after(self, time: int) -> bool:
        """Whether a site that has not read the table so far goes on to do so."""
        log = self._log
        return any(
            times[0] > time and log.kinds[times[0]] == READ and log.subjects[times[0]] is self.table
            for times in log.by_site.values()
            if len(times) >= _FEWEST_READS
        )

    def unmark(self, start: Cell) -> None:
        """Take back a mark that the program put on its start, just before the search."""
        log, (row, col) = self._log, start
        marks = [
            time
            for time in between(log.writes(self.table), range(self.built, self.began))
            if log.cell(time) == start
        ]
        if marks and self.counts[self.rows[row][col]] == 1:
            before = symbols(self._rows_at(marks[-1]))[row][col]
            self.rows = (
                *self.rows[:row],
                (*self.rows[row][:col], before, *self.rows[row][col + 1 :]),
                *self.rows[row + 1 :],
            )
            self.counts = _counts(self.rows)

    def value(self, cell: Cell) -> str | None:
        row, col = cell
        return self.rows[row][col] if 0 <= row < self.size[0] and 0 <= col < len(self.rows[row]) else None

    @property
    def values_read(self) -> set[str | None]:
        return {self.value(self._log.cell(time)) for time in self.reads[:_MOST_READS]}

    @cached_property
    def is_searched(self) -> bool:
        log = self._log
        return len({log.cell(time) for time in self.reads[:100] if not log.sites[time].written}) >= 2

    @property
    def likelihood(self) -> tuple[bool, ...]:
        """A list of directions is two wide, and a table of visited cells begins all alike."""
        others = sum(self.counts.values()) - max(self.counts.values(), default=0)
        few_values = len(self.counts) <= max(12, self.size[0])
        return min(self.size) > 2, others > 1, self.is_searched, others > 0, few_values, len(self.counts) <= 5

    def is_copy_of(self, other: "Candidate") -> bool:
        """Whether the two differ only where one of them has been marked."""
        main = {value for value, _count in other.counts.most_common(2)}
        cells = (
            pair for rows in zip(self.rows, other.rows, strict=False) for pair in zip(*rows, strict=False)
        )
        alike = {value for value, _count in self.counts.most_common(3)} >= main
        return alike and self.size == other.size and sum(a != b and {a, b} == main for a, b in cells) <= 1


def candidates(log: Log) -> list[Candidate]:
    """The tables that could be a maze, each under a name of its own. Those that are used come first."""
    for variable in log.facts.holders.values():
        # A dict that was filled cell by cell is known for a table only now.
        held = variable.held
        if type(held) is dict and id(held) not in log.facts.tables and values.fills_a_table(held):
            log.facts.tables[id(held)] = table = Table(held, variable.name)
            table.add_copy(0, values.copy_rows)
    tables = [table for table in log.facts.tables.values() if table.copies]
    kept = sorted(tables, key=lambda table: not log.times(table))[:_MOST_CANDIDATES]
    found, uses = [], Counter[str]()
    for table in kept:
        uses[table.name] += 1
        name = table.name if uses[table.name] == 1 else f"{table.name} ({uses[table.name]})"
        found.append(Candidate(log, table, name))
    return [each for each in found if each.counts and set(each.counts) != {"…"}]


def choose(found: list[Candidate], name: str | None) -> Candidate | None:
    named = next((each for each in found if each.name == name), None)
    best = max(found, key=lambda each: (each.likelihood, -each.began), default=None)
    return named or (best if best and (min(best.size) > 2 or best.is_searched) else None)


def span_of_search(log: Log, maze: Candidate, found: list[Candidate]) -> range:
    """The times that concern this maze. A program may build it first, and may search other mazes too."""
    mine = [each for each in found if each is maze or each.is_copy_of(maze)]
    last = max((each.reads[-1] for each in mine if each.reads), default=log.length)
    others = [each for each in found if each not in mine and all(each.likelihood[:3])]
    before = [each.reads[-1] + 1 for each in others if each.reads[-1] < maze.began]
    after = [each.began for each in others if log.times(each.table)[0] > last and maze.is_searched]
    return range(max([maze.built, *before]), min([log.length, *after]))
