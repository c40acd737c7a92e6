"""Proves that a `while` loop will go round for ever.

A program that reaches the top of the same loop twice, with the robot in the same pose and its own
state the same, will do so again and again. Each loop is compiled with two extra calls:

    loop.enter()
    while ...:
        loop.lap()
        ...

`lap` only looks the pose up. The program's state is examined once a pose repeats, and ever more
rarely after that, so that a loop which is getting somewhere stays quick.
"""

import ast
import linecache
import sys
import threading
from collections.abc import Callable, Iterator, Mapping
from functools import lru_cache
from types import CodeType, FrameType, FunctionType
from typing import NamedTuple, NoReturn, Protocol

from mazegui.core.robot import Robot
from mazegui.core.trace.state import HiddenState, State, glance
from mazegui.silenced_warnings import without_warnings

# Up to this many poses are all remembered. After that only a sample is, to bound the memory.
_EXACT_POSES = 1 << 16
_SAMPLE_LAPS = 256
# Looking up every lap would slow a long run by a third. So until a pose has repeated, only one gap between
# samples in this many is watched. That gap must meet an old sample once the robot is going round.
_WATCHED_GAPS = 16
_LEAVES_THE_LOOP = (ast.Import, ast.ImportFrom, ast.Yield, ast.YieldFrom, ast.Await)
_DEFINES = (ast.Store, ast.Del, ast.FunctionDef, ast.ClassDef, ast.pattern)


class LoopText(NamedTuple):
    """What the text of a loop says about the state that it can use."""

    line: int
    names: tuple[str, ...]
    attributes: frozenset[str]
    assigns: bool


def add_loop_calls(tree: ast.AST) -> dict[str, LoopText]:
    """Rewrite a tree in place. Each loop's calls go to a placeholder constant, which is its key here."""
    loops: dict[str, LoopText] = {}
    for parent in list(ast.walk(tree)):
        for field in ("body", "orelse", "finalbody"):
            block = getattr(parent, field, None)
            for loop in [each for each in block if type(each) is ast.While] if type(block) is list else ():
                nodes = list(ast.walk(loop))
                if any(isinstance(node, _LEAVES_THE_LOOP) for node in nodes):
                    continue
                loops[key := f"\0loop {len(loops)}"] = LoopText(
                    loop.lineno,
                    tuple(sorted({node.id for node in nodes if isinstance(node, ast.Name)})),
                    frozenset(node.attr for node in nodes if isinstance(node, ast.Attribute)),
                    any(isinstance(node, _DEFINES) for node in nodes),
                )
                assert block
                block.insert(block.index(loop), _call(key, "enter", loop))
                loop.body.insert(0, _call(key, "lap", loop))
                # This changes nothing, but Python 3.11 optimises a running loop only if it has such a jump.
                loop.body.append(ast.copy_location(ast.Continue(), loop.test))
    return loops


def _call(key: str, method: str, loop: ast.While) -> ast.stmt:
    call = ast.Expr(ast.Call(ast.Attribute(ast.Constant(key), method, ast.Load()), [], []))
    return ast.fix_missing_locations(ast.copy_location(call, loop.test))


def bind(code: CodeType, objects: Mapping[str, object]) -> CodeType:
    """Put objects in the place of placeholder constants. So the program sees no name of ours."""

    def bound(constant: object) -> object:
        if type(constant) is CodeType:
            return bind(constant, objects)
        return objects.get(constant, constant) if type(constant) is str else constant

    return code.replace(co_consts=tuple(map(bound, code.co_consts)))


def nested_code(code: CodeType) -> Iterator[CodeType]:
    """The code itself, and that of every function and class in it."""
    yield code
    for constant in code.co_consts:
        if type(constant) is CodeType:
            yield from nested_code(constant)


@lru_cache(maxsize=64)
def _recompiled(code: CodeType, filename: str) -> tuple[CodeType, dict[str, LoopText]]:
    """A function's code with the loop calls, if its file still holds the text that it was made from."""
    try:
        with without_warnings():
            tree = ast.parse("".join(linecache.getlines(filename)))
            position = list(nested_code(compile(tree, filename, "exec", dont_inherit=True))).index(code)
            loops = add_loop_calls(tree)
            return list(nested_code(compile(tree, filename, "exec", dont_inherit=True)))[position], loops
    except (SyntaxError, ValueError, IndexError):
        return code, {}


def with_loop_proofs(function: FunctionType, robot: Robot, alone: Callable[[], bool]) -> FunctionType:
    """A copy of a function, for one run."""
    code, loops = _recompiled(function.__code__, function.__code__.co_filename)
    code = bind(code, {key: Loop(text, robot, alone) for key, text in loops.items()})
    copy = FunctionType(code, function.__globals__, None, function.__defaults__, function.__closure__)
    copy.__kwdefaults__, copy.__dict__ = function.__kwdefaults__, function.__dict__
    return copy


def no_new_threads() -> Callable[[], bool]:
    """Another thread could change the state at any moment, so there is no proof beside one."""
    before = set(threading.enumerate())
    return lambda: before.issuperset(threading.enumerate())


class Clock(Protocol):
    @property
    def _steps(self) -> int: ...


class Driver(Protocol):
    """What a loop acts on: our robot, or the log of a watched program."""

    _memory: int

    @property
    def _place(self) -> int: ...
    @property
    def _heading(self) -> int: ...
    @property
    def _recorder(self) -> Clock: ...
    def _halt_repeating(self, since: int, line: int) -> NoReturn: ...


class Loop:
    """Watches one `while` statement during one run."""

    def __init__(self, text: LoopText, robot: Driver, alone: Callable[[], bool]) -> None:
        self._text, self._robot, self._recorder, self._alone = text, robot, robot._recorder, alone
        self._repeats, self._next_probe = 0, 1
        self._frame = self._memory = 0
        self._unstored = self._unwatched = 0  # the laps that are left before the next sample
        self._poses: dict[int, int] = {}  # the step at which each was met
        # A probe waits for a pose, and the program's state, to come round again.
        self._pose = self._tries = self._since = 0
        self._glance: list[object] = []
        self._state: list[object] | None = None

    def enter(self) -> None:
        self._frame, self._memory, self._unwatched = id(sys._getframe(1)), -1, 0

    def lap(self) -> None:
        if self._unwatched:
            self._unwatched -= 1
            return
        robot = self._robot
        if robot._memory != self._memory:  # the sensors may now read differently in an old pose
            self._memory, self._poses, self._tries, self._unstored = robot._memory, {}, 0, 0
        pose, poses = robot._place * 4 + robot._heading, self._poses
        if pose in poses:
            self._repeats += 1
            if self._repeats >= self._next_probe or (self._tries > 0 and pose == self._pose):
                self._examine(pose, sys._getframe(1))
        elif self._unstored:
            self._unstored -= 1
        else:
            poses[pose] = self._recorder._steps
            if len(poses) > _EXACT_POSES:
                if self._repeats or len(poses) % _WATCHED_GAPS == 0:
                    self._unstored = _SAMPLE_LAPS
                else:
                    self._unwatched = _SAMPLE_LAPS

    def _examine(self, pose: int, frame: FrameType) -> None:
        if id(frame) != self._frame:  # a recursive call has used this loop meanwhile
            self._frame, self._memory = id(frame), -1
            return
        try:
            if self._repeats >= self._next_probe:
                self._begin_probe(pose, frame)
            else:
                self._compare(frame)
        except HiddenState:
            self._tries = 0

    def _begin_probe(self, pose: int, frame: FrameType) -> None:
        """As in Brent's method, each probe lasts longer than all before it, so one will span the cycle."""
        self._next_probe, self._tries = 4 * self._repeats, 16 + self._repeats // 32
        self._pose, self._glance, self._state = pose, glance(frame), None
        if not self._text.assigns and self._read_state(frame).constant:
            self._end(self._poses[pose])

    def _compare(self, frame: FrameType) -> None:
        self._tries -= 1
        if glance(frame) == self._glance:
            state = self._read_state(frame).tokens
            if self._state is None:
                self._state, self._since = state, self._recorder._steps
            elif state == self._state:
                self._end(self._since)
            else:
                self._tries -= len(state) // 16

    def _read_state(self, frame: FrameType) -> State:
        if not self._alone():
            raise HiddenState
        return State(frame, self._text.names, self._text.attributes, most=10_000 + self._repeats)

    def _end(self, since: int) -> None:
        self._robot._halt_repeating(since, self._text.line)
