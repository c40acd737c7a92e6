"""The hooks on collections. One is followed by what is done to it, so it is seldom looked through."""

from collections import Counter
from collections.abc import Callable
from heapq import heappop, heappush, heappushpop, heapreplace
from itertools import islice
from types import SimpleNamespace
from typing import Any

from mazegui.programs.python import values
from mazegui.programs.watching.facts.format import GAIN, LOSE, MEMBER, REFILL, STORED
from mazegui.programs.watching.observers.python.observer import FollowedName, Hook, Observer, hide_hook
from mazegui.programs.watching.observers.python.plain_data import LARGEST
from mazegui.programs.watching.observers.python.writer import pack

ADDS = frozenset({"add", "append", "appendleft", "insert", "put", "put_nowait", "setdefault"})
TAKES = frozenset({"pop", "popleft", "get", "get_nowait"})
REMOVES = frozenset({"remove", "discard"})
CHANGES = ADDS | TAKES | REMOVES | {"extend", "extendleft", "update", "difference_update", "clear", "popitem"}
HEAP_FUNCTIONS = (heappush, heappop, heappushpop, heapreplace)
# A name that is given whole collections over and over, such as the route of each queued cell, may have this
# many members recorded, and one more for every few facts. So the log grows only with the search.
_FREE_COPIES = 2_000
_FACTS_A_COPY = 4
_NOTHING: Any = object()  # This stands where a collection stores no value under its member.


def is_small_pair(value: Any) -> bool:
    if type(value) is not tuple or len(value) != 2:
        return False
    first, second = value
    return type(first) is int and type(second) is int and abs(first) < LARGEST and abs(second) < LARGEST


class CollectionHook(Hook):
    def refill(self, variable: FollowedName, held: Any) -> None:
        """The variable has this collection now, whatever it had before."""
        self._take_over(variable, held)
        members = values.members(held) or ()
        if members and not variable.has_cells:
            variable.has_cells = self.observer.fields_of(next(iter(members))).may_hold_a_cell
        may_copy = variable.copied + len(members) <= _FREE_COPIES + self.writer.time // _FACTS_A_COPY
        copies = len(members) if variable.has_cells and may_copy else 0
        is_keyed = type(held) in (set, frozenset, *values.DICTS)
        if variable.has_cells or not members:
            self.writer.add(REFILL, self.site, variable.subject, 0, (len(members), copies, is_keyed))
        variable.copied += copies
        for member in list(islice(members, copies)):
            stored = dict.get(held, member) if type(held) in values.DICTS else _NOTHING
            self.changed(MEMBER, variable, member, stored)

    def _take_over(self, variable: FollowedName, held: Any) -> None:
        holders = self.observer.holders
        if holders.get(id(variable.held)) is variable:
            del holders[id(variable.held)]
        holders[id(held)] = variable
        variable.held = held
        variable.size = len(values.members(held) or ())

    def replace(self, variable: FollowedName, before: Any, held: Any) -> None:
        """Write down only how the collection differs, as after `queue = queue[1:]`."""
        self._take_over(variable, held)
        surplus = Counter(map(id, before))
        surplus.subtract(map(id, held))
        for kind, members, sign in ((LOSE, before, 1), (GAIN, held, -1)):
            for member in [each for each in members if sign * surplus[id(each)] > 0]:
                if sign * surplus[id(member)] > 0:
                    surplus[id(member)] -= sign
                    self.changed(kind, variable, member)

    def holder(self, held: Any) -> FollowedName:
        """The variable that has this collection. Call this before the collection changes."""
        variable = self.observer.holders.get(id(held))
        if variable is None:
            variable = self.observer.name(self.name)
            self.refill(variable, held)
        return variable

    def changed(self, kind: int, variable: FollowedName, member: Any, stored: Any = _NOTHING) -> None:
        observer = self.observer
        if is_small_pair(member) and (stored is _NOTHING or is_small_pair(stored)):
            if stored is _NOTHING:
                data = pack(kind, self.site, variable.subject, observer.pair_shape, *member, 0, 0)
            else:
                data = pack(kind, self.site, variable.subject, observer.link_shape, *member, *stored)
            variable.has_cells = True
            self.writer.write(data)
        elif type(member) not in values.SCALARS:
            self._changed_record(kind, variable, member, stored)

    def _changed_record(self, kind: int, variable: FollowedName, member: Any, stored: Any) -> None:
        fields = self.observer.fields_of(member)
        if fields.may_hold_a_cell:
            if stored is not _NOTHING:
                fields.add(stored, STORED)
            variable.has_cells = True
            self.writer.add(kind, self.site, variable.subject, fields.shape, fields.numbers)

    def stored(self, held: Any, key: Any, value: Any) -> None:
        if type(key) is not int and type(key) is not str:
            self.changed(GAIN, self.holder(held), key, value)

    def grown(self, variable: FollowedName, members: Any, size_before: int) -> None:
        newest_first = list(islice(reversed(members), max(len(members) - size_before, 0)))
        for member in reversed(newest_first):
            self.changed(GAIN, variable, member)
        variable.size = len(members)


class MethodHook(CollectionHook):
    """`queue.append(cell)` becomes `hook.on(queue).append(cell)`."""

    def __init__(self, observer: Observer, site: int, name: str, method: str) -> None:
        super().__init__(observer, site, name)
        self._method = method
        self._held: Any = self
        self._stand_in: Any = None

    def on(self, held: Any) -> Any:
        if held is self._held:
            return self._stand_in
        members = values.members(held)
        method = self._method
        only_looks = method == "get" and members is held  # A dict's `get` takes nothing, but a queue's does.
        if members is None or only_looks or not hasattr(type(held), method):
            return held
        stand_in = SimpleNamespace(**{method: self._watching(getattr(held, method), held, members)})
        self._held = held
        self._stand_in = stand_in
        return stand_in

    def _watching(self, call: Callable[..., Any], held: Any, members: Any) -> Callable[..., Any]:
        method = self._method
        holders = self.observer.holders
        is_dict = type(held) in values.DICTS
        adds = method in ADDS
        takes = method in TAKES and not is_dict
        removes = method in REMOVES or (is_dict and method == "pop")
        member_at = 1 if method == "insert" else 0

        def watched(*args: Any, **options: Any) -> Any:
            variable = holders.get(id(held)) or self.holder(held)
            size_before = len(members)
            try:
                result = call(*args, **options)
            except BaseException as error:
                hide_hook(error)
                raise
            variable.size = len(members)
            if variable.size == size_before:
                return result
            if adds and args:
                self.changed(GAIN, variable, args[member_at], result if is_dict else _NOTHING)
            elif takes:
                self.changed(LOSE, variable, result)
            elif removes:
                self.changed(LOSE, variable, args[0])
            elif method == "extend":
                self.grown(variable, members, size_before)
            else:
                self.refill(variable, held)
            return result

        return watched


class HeapHook(CollectionHook):
    """`heappush(heap, item)` becomes `hook.using(heappush)(heap, item)`."""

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
