"""Reads all the state that a loop can reach, without running any of the program's code.

The state is the loop's variables, all that they hold, and whatever the functions among them name.
Only what is listed here is trusted. Anything else, such as a clock, a file, a generator or a
source of chance, is hidden state, and then nothing can be proven.
"""

import builtins
from collections import Counter, OrderedDict, defaultdict, deque
from collections.abc import Iterable, Iterator, Mapping
from enum import Enum, IntEnum
from functools import lru_cache
from types import BuiltinFunctionType, CodeType, FrameType, FunctionType, MethodType, ModuleType
from typing import Any

from mazegui.core.geometry import Heading, Side
from mazegui.core.robot import Robot

_PLAIN = frozenset({int, bool, str, bytes, type(None), Side, Heading})
_SEQUENCES = (list, deque, set, bytearray)
_SIZED = frozenset({*_SEQUENCES, dict, defaultdict})
_PURE_NAMES = (
    "abs all any bool chr dict divmod enumerate filter float format frozenset int isinstance iter len list "
    "map max min next object ord pow print range repr reversed round set sorted str sum super tuple zip"
)
_PURE = (*(getattr(builtins, name) for name in _PURE_NAMES.split()), deque, defaultdict, Counter, OrderedDict)
_PURE_IDS = frozenset(map(id, (*_PURE, Side, Heading, Enum, IntEnum)))
_PURE_MODULES = ("math", "_heapq", "_bisect")
_PURE_CALLS = (("time", "sleep"), ("sys", "exit"))
_CALLABLES = (MethodType, FunctionType, BuiltinFunctionType, property, staticmethod, classmethod)
_ABSENT = object()
# From Python 3.14, a class keeps its annotations in a function, which only introspection calls.
_ANNOTATIONS = ("__annotate__", "__annotate_func__")


class HiddenState(Exception):
    """The loop can reach something that cannot be read, or too much."""


def glance(frame: FrameType) -> list[object]:
    """The numbers, texts and sizes among the variables. If these differ, the state is not worth reading."""
    outline: list[object] = []
    for value in (*frame.f_locals.values(), *frame.f_globals.values()):
        if type(value) in _PLAIN:
            outline.append(value)
        elif type(value) in _SIZED:
            outline.append(len(value))
        else:
            outline.append(None)
    return outline


@lru_cache(maxsize=1024)
def _uses(code: CodeType) -> tuple[tuple[str, ...], frozenset[str], bool]:
    """The global names and attributes of a function, and whether it assigns any but its own variables."""
    import dis  # It is slow to load, and a child process needs it only once a pose repeats.

    names: set[str] = set()
    attributes: set[str] = set()
    assigns = False
    for each in dis.get_instructions(code):
        if each.opname == "IMPORT_NAME":
            raise HiddenState
        if each.opname.endswith(("_GLOBAL", "_NAME", "_GLOBALS")):
            names.add(each.argval)
        elif each.opname.endswith(("_ATTR", "_METHOD")) and type(each.argval) is str:
            attributes.add(each.argval)
        elif type(each.argval) is CodeType:
            inner_names, inner_attributes, inner_assigns = _uses(each.argval)
            names.update(inner_names)
            attributes.update(inner_attributes)
            assigns |= inner_assigns
        assigns |= each.opname.startswith(("STORE_", "DELETE_")) and "FAST" not in each.opname
    return tuple(sorted(names)), frozenset(attributes), assigns


def _look_up(names: Iterable[str], *scopes: Mapping[str, object]) -> list[object]:
    return [next((scope[name] for scope in scopes if name in scope), _ABSENT) for name in names]


def _may_affect_a_loop(name: str, member: object) -> bool:
    """Python calls a class's special methods by itself. Its other special members are only bookkeeping."""
    is_special = name.startswith("_") and name.endswith("_")
    return not is_special or (callable(member) and name not in _ANNOTATIONS)


class State:
    """Two states are the same if their `tokens` are equal. A `constant` state can never change."""

    def __init__(self, frame: FrameType, names: Iterable[str], attributes: Iterable[str], most: int) -> None:
        self.tokens: list[object] = []
        self.constant = True
        self._attributes = set(attributes)
        self._modules: list[tuple[ModuleType, set[str]]] = []  # Each has the attributes read so far.
        self._has_set = False
        self._most = most
        # Each object is numbered, so that two names for one list differ from two equal lists.
        # It is kept beside its number, so that no other object can take its id.
        self._numbers: dict[int, tuple[int, object]] = {}
        found = _look_up(names, frame.f_locals, frame.f_globals, frame.f_builtins)
        while found:
            self._read(deque(found))
            found = list(self._module_attributes())
        if self._names_a_hidden_attribute():
            raise HiddenState

    def _read(self, waiting: deque[object]) -> None:
        """Add tokens for these values, and for all that they hold."""
        numbers = self._numbers
        while waiting:
            value = waiting.popleft()
            if type(value) in _PLAIN:
                self.tokens.append((type(value), value))
            elif type(value) is not tuple and id(value) in numbers:
                self.tokens.append(numbers[id(value)][0])
            else:
                numbers[id(value)] = len(self.tokens), value
                parts = self._parts(value)
                self.tokens.append((id(type(value)), len(parts)))
                waiting += parts
            if len(self.tokens) + len(waiting) > self._most:
                raise HiddenState

    def _names_a_hidden_attribute(self) -> bool:
        attributes = self._attributes
        reaches_into_python = any(name.startswith("__") and name != "__init__" for name in attributes)
        reaches_into_robot = not attributes.isdisjoint(Robot.__slots__)
        pops_a_set = self._has_set and "pop" in attributes  # A set remembers where it last popped.
        return reaches_into_python or reaches_into_robot or pops_a_set

    def _module_attributes(self) -> Iterator[object]:
        """A module may be handed from function to function, so every attribute that is named counts."""
        for module, done in self._modules:
            yield from _look_up(sorted(self._attributes - done), vars(module))
            done |= self._attributes

    def _parts(self, value: Any) -> list[object]:
        """What a value holds. It may be anything that a learner's program can make."""
        kind = type(value)
        if value is _ABSENT or id(value) in _PURE_IDS:
            return [id(value)]
        if kind in (float, range):
            return [repr(value)]
        if kind in (tuple, frozenset):
            return list(value)
        if kind is Robot:  # The pose is compared apart, so these are attributes that the program added.
            return list(vars(value).items())
        if kind in _CALLABLES:
            return self._callable(value)
        if kind is ModuleType and "__getattr__" not in vars(value):
            self._modules.append((value, set()))
            return [id(value)]
        if issubclass(kind, type):
            return self._class(value)
        self.constant = False
        return self._container(value)

    def _callable(self, value: Any) -> list[object]:
        kind = type(value)
        if kind is MethodType:
            is_command = type(value.__self__) is Robot
            return [value.__self__, id(value.__func__) if is_command else value.__func__]
        if kind is FunctionType:
            return self._function(value)
        if kind is BuiltinFunctionType:
            return self._built_in(value)
        if kind is property:
            return [value.fget, value.fset, value.fdel]
        return [value.__func__]

    def _built_in(self, function: BuiltinFunctionType) -> list[object]:
        """Of the functions written in C, only the pure ones and the methods of containers are trusted."""
        module = function.__module__
        if module in _PURE_MODULES or (module, function.__name__) in _PURE_CALLS:
            return [id(function)]
        if type(function.__self__) in _SIZED:
            self._attributes.add(function.__name__)
            return [function.__self__, function.__name__]
        raise HiddenState

    def _function(self, function: Any) -> list[object]:  # mypy's cache loses `FunctionType.__builtins__`
        names, attributes, assigns = _uses(function.__code__)
        self._attributes |= attributes
        self.constant &= not assigns
        try:
            enclosed = [cell.cell_contents for cell in function.__closure__ or ()]
        except ValueError:  # A variable has no value yet.
            raise HiddenState from None
        named = _look_up(names, function.__globals__, function.__builtins__)
        own = (*vars(function).items(), *(function.__kwdefaults__ or {}).items())
        return [id(function.__code__), function.__defaults__, *own, *enclosed, *named]

    def _class(self, kind: type) -> list[object]:
        """A class that is written in C holds methods that are not trusted, so it counts as hidden state."""
        if issubclass(kind, BaseException) and kind.__module__ == "builtins":
            return [id(kind)]
        self.constant = False
        own = [each for name, each in vars(kind).items() if _may_affect_a_loop(name, each)]
        return [id(kind), *own, *kind.__bases__]

    def _container(self, value: Any) -> list[object]:
        kind = type(value)
        if kind in _SEQUENCES:
            self._has_set |= kind is set
            if set(map(type, value)) <= {int, str}:  # So a row of a maze takes only one token.
                self.tokens.append(tuple(value))
                return [getattr(value, "maxlen", None)]
            return [*value, getattr(value, "maxlen", None)]
        if kind in (dict, defaultdict, Counter, OrderedDict):
            return [*value, *value.values(), getattr(value, "default_factory", None)]
        if kind.__module__ == "numpy" and hasattr(kind, "tobytes") and not value.dtype.hasobject:
            return [value.shape, value.dtype.str, value.tobytes()]
        # An instance of a plain class: one that builds on a list, say, holds more than its attributes.
        if kind.__dictoffset__ and all(base is object or id(base) not in _PURE_IDS for base in kind.__mro__):
            return [kind, *object.__getattribute__(value, "__dict__").items()]
        if issubclass(kind, Enum):
            return [kind, *vars(value).items()]
        raise HiddenState
