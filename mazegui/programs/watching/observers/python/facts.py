"""The log of facts about a running program.

A fact is six values: its kind, the site in the code, its subject, and then three that depend on the kind.

    READ, WRITE   table      first index   second index   value
    OUTSIDE       table      first index   second index
    GAIN, LOSE    variable   pairs         None           the value under that key, if it is a dict
    REFILL        variable   None          None           all its (pairs, value), or None if not followed
    HOLD          variable   pairs         None
    SET           variable   None          None           a small number or text
    CALL, RETURN  variable   pairs         None

The log is one flat list, which the garbage collector passes quickly. A fact's *time* is its number.
"""

from collections.abc import Callable, Iterable
from typing import Any, NamedTuple

READ, WRITE, OUTSIDE, GAIN, LOSE, REFILL, HOLD, SET, CALL, RETURN = range(10)
WIDTH = 6
DISCARD: Callable[[Any], object] = len  # It does nothing with a fact, and is quicker than a function of ours.
# The log has room for a search that makes this many facts for each cell, within these bounds.
_FACTS_A_CELL = 48
_FEWEST_FACTS, _MOST_FACTS = 400_000, 5_000_000
_LARGE_TABLE = 1_000_000  # cells; a larger table is copied only once


class Site:
    """A place in the program's code. `name` is what the code there calls the subject.

    The facts of one site are all about tables, or else all about variables.
    """

    sweeps = False  # Both indexes here are the counters of `for` loops.

    def __init__(self, facts: "Facts", line: int, name: str) -> None:
        self.facts, self.line, self.name = facts, line, name


class Table:
    """One of the program's two-dimensional tables. It is copied whenever another site first uses it."""

    def __init__(self, held: Any, name: str) -> None:
        self.held, self.name = held, name
        self.copies: list[tuple[int, list[Any]]] = []  # Each has its time.

    def add_copy(self, time: int, copy: Callable[[Any], list[Any]]) -> None:
        if self.copies and self.cells > _LARGE_TABLE:
            return
        self.copies.append((time, rows := copy(self.held)))
        # Comparing could run the program's own `__eq__`, so rows are shared only where they hold numbers.
        if len(self.copies) > 1 and all(set(map(type, row)) <= {int, bool, str} for row in rows):
            earlier = self.copies[-2][1]
            if all(set(map(type, row)) <= {int, bool, str} for row in earlier) and rows == earlier:
                self.copies[-1] = time, earlier

    def rows_at(self, time: int) -> list[Any]:
        return next((rows for made, rows in reversed(self.copies) if made <= time), self.copies[0][1])

    @property
    def cells(self) -> int:
        return sum(map(len, self.copies[-1][1]))


class Variable:
    """A name that may hold cells. A recursive function is one too: it holds the cells of its calls."""

    def __init__(self, name: str) -> None:
        self.name = name
        self.held: Any = None  # This is the collection that it has now.
        self.size = 0
        self.has_cells = False
        self.copied = 0  # This many members have gone into REFILL facts. At -1, it is followed no more.
        self.last: Any = None  # This is its latest HOLD or SET.
        self.values: set[Any] | None = set()  # These are all that it was SET to, while they are few.


class Offer(NamedTuple):
    """A list that might turn out to be the program's answer."""

    time: int
    name: str
    value: Any
    returned: bool


class Facts:
    def __init__(self) -> None:
        self.log: list[Any] = []
        self.add: Callable[[Iterable[Any]], object] = self.log.extend
        self.tables: dict[int, Table] = {}  # by the id of what each holds
        self.holders: dict[int, Variable] = {}  # likewise
        self.offers: dict[tuple[object, int], Offer] = {}
        self.comparisons: list[Any] = []
        self.prints: list[tuple[int, str]] = []  # Each line has its time.
        self.closed = False
        self._variables: dict[object, Variable] = {}

    def __len__(self) -> int:
        return len(self.log) // WIDTH

    def variable(self, name: str, scope: object = None) -> Variable:
        if (name, scope) not in self._variables:
            self._variables[name, scope] = Variable(name)
        return self._variables[name, scope]

    def offer(self, owner: object, name: str, value: Any, returned: bool) -> None:
        """Keep the latest from each owner. A new table may begin another search, which gets its own."""
        self.offers[owner, len(self.tables)] = Offer(len(self), name, value, returned)

    @property
    def room(self) -> int:
        cells = max((table.cells for table in list(self.tables.values()) if table.copies), default=0)
        return min(max(_FACTS_A_CELL * cells, _FEWEST_FACTS), _MOST_FACTS)

    def close(self) -> None:
        """Take no more facts. The program runs on."""
        self.add, self.closed = DISCARD, True

    def begin_again(self) -> None:
        self.log.clear()
        self.prints[:] = [(0, line) for _time, line in self.prints]
        self.add, self.closed = self.log.extend, False
        for table in self.tables.values():
            table.copies[:] = [(0, rows) for _time, rows in table.copies[-1:]]
