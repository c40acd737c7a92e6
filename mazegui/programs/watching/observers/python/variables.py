"""The hooks on collections, assignments, comparisons and calls."""

from collections.abc import Callable
from heapq import heappop, heappush, heappushpop, heapreplace
from itertools import islice
from types import SimpleNamespace
from typing import Any

from mazegui.programs.python import values
from mazegui.programs.python.values import pairs
from mazegui.programs.watching.observers.python.facts import (
    CALL,
    GAIN,
    HOLD,
    LOSE,
    REFILL,
    RETURN,
    SET,
    Facts,
    Site,
    Table,
    Variable,
)

ADDS = frozenset({"add", "append", "appendleft", "insert", "put", "put_nowait", "setdefault"})
TAKES = frozenset({"pop", "popleft", "get", "get_nowait"})
REMOVES = frozenset({"remove", "discard"})
CHANGES = ADDS | TAKES | REMOVES | {"extend", "extendleft", "update", "difference_update", "clear", "popitem"}
HEAP_FUNCTIONS = (heappush, heappop, heappushpop, heapreplace)
# A variable that is given whole collections over and over, such as the route of each queued cell, may have
# this many members copied, and one more for each fact. So memory grows only with the facts.
_FREE_COPIES = 50_000
_MOST_HEADINGS = 8
_MOST_COMPARED = 16
_MOST_TABLES = 16


def hide_hook(error: BaseException) -> None:
    """Leave the hook's own frame out of the traceback that the program may print."""
    if error.__traceback__:
        error.__traceback__ = error.__traceback__.tb_next


class CollectionSite(Site):
    """Follows a collection by what is done to it, and so never has to look through all of it."""

    def __init__(self, facts: Facts, line: int, name: str) -> None:
        super().__init__(facts, line, name)
        self._variable = facts.variable(name)

    def refill(self, variable: Variable, held: Any) -> None:
        facts, members = self.facts, values.members(held) or ()
        if variable.held is not held:
            if facts.holders.get(id(variable.held)) is variable:
                del facts.holders[id(variable.held)]
            variable.held, facts.holders[id(held)] = held, variable
            if type(held) not in (set, frozenset, *values.DICTS):
                facts.offer(variable, variable.name, held, False)
        variable.size = len(members)
        if variable.copied < 0:
            return
        if members and pairs(next(iter(members))) is not None:
            variable.has_cells = True
            if variable.copied > _FREE_COPIES + len(facts):
                variable.copied = -1
                facts.add((REFILL, self, variable, None, None, None))
                return
            variable.copied += len(members)
            items = held.items() if type(held) in values.DICTS else ((each, None) for each in members)
            facts.add(
                (REFILL, self, variable, None, None, [(pairs(key), _kept(each)) for key, each in items])
            )
        elif variable.has_cells:
            facts.add((REFILL, self, variable, None, None, []))

    def holder(self, held: Any) -> Variable:
        """The variable that has this collection. Call this before the collection changes."""
        variable = self.facts.holders.get(id(held))
        if variable is None:
            self.refill(variable := self._variable, held)
        return variable

    def changed(self, kind: int, variable: Variable, member: Any, value: Any = None) -> None:
        if (found := pairs(member)) and variable.copied >= 0:
            variable.has_cells = True
            self.facts.add((kind, self, variable, found, None, value))

    def stored(self, held: Any, key: Any, value: Any) -> None:
        if type(key) is not int and type(key) is not str:
            self.changed(GAIN, self.holder(held), key, _kept(value))

    def grown(self, variable: Variable, members: Any, before: int) -> None:
        for member in reversed(list(islice(reversed(members), max(len(members) - before, 0)))):
            self.changed(GAIN, variable, member)


def _kept(value: Any) -> Any:
    """A dict's value, less any long collection, which the program itself may be about to let go."""
    return None if type(value) is list and len(value) > 3 else value


class MethodSite(CollectionSite):
    """`queue.append(cell)` becomes `site.on(queue).append(cell)`."""

    def __init__(self, facts: Facts, line: int, name: str, method: str) -> None:
        super().__init__(facts, line, name)
        self._method = method
        self._held: Any = self
        self._stand_in: Any = None

    def on(self, held: Any) -> Any:
        if held is self._held:
            return self._stand_in
        members, method = values.members(held), self._method
        if members is None or not hasattr(type(held), method) or (method == "get" and members is held):
            return held
        stand_in = SimpleNamespace(**{method: self._watching(getattr(held, method), held, members)})
        self._held, self._stand_in = held, stand_in
        return stand_in

    def _watching(self, call: Callable[..., Any], held: Any, members: Any) -> Callable[..., Any]:
        method, holders, is_dict = self._method, self.facts.holders, type(held) in values.DICTS
        adds, member_at = method in ADDS, int(method == "insert")
        takes = method in TAKES and not is_dict
        removes = method in REMOVES or (is_dict and method == "pop")

        def watched(*args: Any, **options: Any) -> Any:
            variable, before = holders.get(id(held)) or self.holder(held), len(members)
            try:
                result = call(*args, **options)
            except BaseException as error:
                hide_hook(error)
                raise
            size = variable.size = len(members)
            if size == before:
                pass
            elif adds and args:
                self.changed(GAIN, variable, args[member_at], _kept(result) if is_dict else None)
            elif takes:
                self.changed(LOSE, variable, result)
            elif removes:
                self.changed(LOSE, variable, args[0])
            elif method == "extend":
                self.grown(variable, members, before)
            else:
                self.refill(variable, held)
            return result

        return watched


class HeapSite(CollectionSite):
    """`heappush(heap, item)` becomes `site.using(heappush)(heap, item)`."""

    def using(self, function: Any) -> Any:
        if not any(function is each for each in HEAP_FUNCTIONS):
            return function

        def watched(*args: Any) -> Any:
            variable = self.holder(args[0]) if args and type(args[0]) is list else None
            try:
                result = function(*args)
            except BaseException as error:
                hide_hook(error)
                raise
            if variable and function is not heappop:
                self.changed(GAIN, variable, args[1])
            if variable and function is not heappush:
                self.changed(LOSE, variable, result)
            return result

        return watched


class AssignmentSite(CollectionSite):
    """`site.given(name)` follows a statement that assigns to the name."""

    def __init__(self, facts: Facts, line: int, name: str, scope: object, adds: bool = False) -> None:
        super().__init__(facts, line, name)
        self._position, self._adds, self._tables = facts.variable(name, scope), adds, 0

    def given(self, value: Any) -> None:
        kind, position = type(value), self._position
        if kind is int or kind is str or kind is bool or kind is float or value is None:
            if position.values is not None:
                self._set(value)
        elif kind is tuple and len(value) == 2 and type(value[0]) is int and type(value[1]) is int:
            if value != position.last:
                position.last = value
                self.facts.add((HOLD, self, position, value, None, None))
        else:
            self._given_object(value)

    def given_attribute(self, owner: Any, name: str) -> None:
        self.given(values.attributes(owner).get(name))

    def _set(self, value: Any) -> None:
        """A variable that only ever takes a few values may be a heading."""
        position = self._position
        assert position.values is not None
        position.values.add(value)
        if len(position.values) > _MOST_HEADINGS:
            position.values = None
        elif value != position.last:
            position.last = value
            self.facts.add((SET, self, position, None, None, value))

    def _given_object(self, value: Any) -> None:
        facts, members, variable = self.facts, values.members(value), self._variable
        if self._tables < _MOST_TABLES and id(value) not in facts.tables and _is_table(value):
            self._tables += 1
            table = facts.tables[id(value)] = Table(value, self.name)
            table.add_copy(len(facts), values.copy_rows)
        # A short tuple or list is one record, unless it is a row of cells.
        is_record = type(value) in (tuple, list) and len(value) > 0 and not _all_cells(value)
        if members is None or is_record:
            if (found := pairs(value)) and found != self._position.last:
                self._position.last = found
                facts.add((HOLD, self, self._position, found, None, None))
            elif not found and self._position.values is not None and (name := values.scalar(value)):
                self._set(name)
            if values.is_array(value, 2):
                facts.offer(variable, self.name, value, False)
        elif self._adds and variable.held is value and type(value) is list:
            self.grown(variable, value, variable.size)
            variable.size = len(value)
        elif type(value) not in values.DICTS or id(value) not in facts.tables:
            self.refill(variable, value)


def _is_table(value: Any) -> bool:
    if type(value) in values.DICTS:
        return values.fills_a_table(value)
    return values.looks_like_table(value) and len(value[0]) > 2


def _all_cells(items: Any) -> bool:
    first, last = items[0], items[-1]
    return (
        type(first) is type(last) and values.scalar(first) is None and (type(items) is list or len(items) > 2)
    )


class PairSite(Site):
    """`site.at(row, col)` follows the statements that assign to either name."""

    no_value = NameError  # The program may have given that name another meaning.

    def __init__(self, facts: Facts, line: int, name: str, scope: object, in_for: bool) -> None:
        super().__init__(facts, line, name)
        self._position, self._in_for, self._off = facts.variable(name, (scope, in_for)), in_for, False

    def at(self, first: Any, second: Any) -> None:
        if self._off:
            return
        if type(first) is not int or type(second) is not int:
            first, second = values.plain(first), values.plain(second)
            if type(first) is not int or type(second) is not int:
                return
        position, pair = self._position, (first, second)
        if self._in_for and (first < 0 or second < 0):  # The loop goes through directions, not cells.
            self._off = True
        elif pair != position.last:
            position.last = pair
            self.facts.add((HOLD, self, position, pair, None, None))

    def at_attributes(self, owner: Any, first: str, second: str) -> None:
        found = values.attributes(owner)
        self.at(found.get(first), found.get(second))


class CallSite(Site):
    """A recursive function begins with `site.enter(its arguments)`, and ends with `site.leave()`."""

    def __init__(self, facts: Facts, line: int, name: str) -> None:
        super().__init__(facts, line, name)
        self._chain = facts.variable(name, "calls")

    def enter(self, *arguments: Any) -> None:
        # An argument that is a table or a whole collection is no cell, and would be slow to look through.
        kept = [None if type(each) in (list, dict) and len(each) > 2 else each for each in arguments]
        self.facts.add((CALL, self, self._chain, pairs(tuple(kept[:6])), None, None))

    def leave(self) -> None:
        self.facts.add((RETURN, self, self._chain, None, None, None))


class ReturnSite(Site):
    def gives(self, value: Any) -> Any:
        kind = type(value)
        if kind is list or kind.__name__ == "deque" or (kind is tuple and pairs(value) is not value):
            self.facts.offer(self, self.name, value, True)
        return value


class ComparisonSite(Site):
    """Keeps the first few values of one side of `==`. A side that never changes may be the goal."""

    def __init__(self, facts: Facts, line: int, name: str) -> None:
        super().__init__(facts, line, name)
        self.seen: list[tuple[int, Any]] = []  # Each has its time.
        self.other_half: ComparisonSite | None = None  # This is `b` in `row == a and col == b`.
        self._last: Any = self
        facts.comparisons.append(self)

    def side(self, value: Any) -> Any:
        if value is not self._last and len(self.seen) < _MOST_COMPARED:
            found = value if type(value) is int else pairs(value)
            if type(value) is not list:
                self._last = value
            if not self.seen or found != self.seen[-1][1]:
                self.seen.append((len(self.facts), found))
        return value
