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

from mazegui.core.trace.state import HiddenState, State, glance
from mazegui.silenced_warnings import without_warnings

# Up to this many poses are all remembered. After that only a sample is, to bound the memory.
_EXACT_POSES = 1 << 16
_SAMPLE_LAPS = 256
# Looking up every lap would slow a long run by a third. So until a pose has repeated, only one gap between
# samples in this many is watched. That gap must meet an old sample once the robot is going round.
_WATCHED_GAPS = 16
_FORGET_POSES = -1  # No driver has this memory, so the next lap begins afresh.
# Reading the state is slow, so the effort that it gets is in proportion to the repeats so far.
_PROBE_GROWTH = 4  # Each probe begins after this many times the repeats of the one before.
_FEWEST_TRIES = 16  # This is enough for the small counters of a learner's loop to come round.
_REPEATS_PER_TRY = 32  # This many repeats earn a probe one more try.
_TOKENS_PER_TRY = 16  # Reading this much of a state that turns out to differ costs one more try.
_MOST_TOKENS = 10_000  # A larger state counts as hidden, but each repeat allows one more token.
_NO_LINE = -1  # The debugger does not stop at a statement that has this line.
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
    for block in _blocks(tree):
        for loop in [each for each in block if isinstance(each, ast.While)]:
            text = _read_loop(loop)
            if text is None:
                continue
            key = f"\0loop {len(loops)}"
            loops[key] = text
            block.insert(block.index(loop), _on_line(loop.test.lineno, _call(key, "enter")))
            loop.body.insert(0, _on_line(_NO_LINE, _call(key, "lap")))
            # This changes nothing, but Python 3.11 optimises a running loop only if it has such a jump.
            loop.body.append(_on_line(_NO_LINE, ast.Continue()))
    return loops


def _blocks(tree: ast.AST) -> list[list[ast.stmt]]:
    """Every list of statements in a tree, outermost first."""
    blocks = []
    for parent in ast.walk(tree):
        for field in ("body", "orelse", "finalbody"):
            block = getattr(parent, field, None)
            if isinstance(block, list):
                blocks.append(block)
    return blocks


def _read_loop(loop: ast.While) -> LoopText | None:
    """None for a loop that lets other code run between its laps, of which nothing can be proven."""
    nodes = list(ast.walk(loop))
    if any(isinstance(node, _LEAVES_THE_LOOP) for node in nodes):
        return None
    return LoopText(
        line=loop.lineno,
        names=tuple(sorted({node.id for node in nodes if isinstance(node, ast.Name)})),
        attributes=frozenset(node.attr for node in nodes if isinstance(node, ast.Attribute)),
        assigns=any(isinstance(node, _DEFINES) for node in nodes),
    )


def _call(key: str, method: str) -> ast.stmt:
    return ast.Expr(ast.Call(ast.Attribute(ast.Constant(key), method, ast.Load()), [], []))


def _on_line(line: int, statement: ast.stmt) -> ast.stmt:
    place = ast.Pass(lineno=line, end_lineno=line, col_offset=-1, end_col_offset=-1)
    return ast.fix_missing_locations(ast.copy_location(statement, place))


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


def with_loop_proofs(function: FunctionType, driver: "Driver", alone: Callable[[], bool]) -> FunctionType:
    """A copy of a function, for one run, whose loops are watched."""
    code, loops = _recompiled(function.__code__, function.__code__.co_filename)
    code = bind(code, {key: Loop(text, driver, alone) for key, text in loops.items()})
    copy = FunctionType(code, function.__globals__, None, function.__defaults__, function.__closure__)
    copy.__kwdefaults__ = function.__kwdefaults__
    copy.__dict__ = function.__dict__
    return copy


def no_new_threads() -> Callable[[], bool]:
    """Another thread could change the state at any moment, so there is no proof beside one."""
    before = set(threading.enumerate())
    return lambda: before.issuperset(threading.enumerate())


class StepCounter(Protocol):
    @property
    def steps(self) -> int: ...


class Driver(Protocol):
    """What a loop acts on: our robot's body, or the log of a watched program."""

    @property
    def place(self) -> int: ...

    @property
    def heading(self) -> int: ...

    @property
    def memory(self) -> int:
        """A number that changes whenever an old pose may have come to look different to the program."""

    @property
    def clock(self) -> StepCounter: ...

    def halt_repeating(self, since: int, line: int) -> NoReturn:
        """End a run whose steps after `since` are proven to repeat, in the loop at this line."""


class Loop:
    """Watches one `while` statement during one run.

    When poses begin to repeat, it starts a *probe*. That picks the present pose, and each time the pose
    comes round again, it spends a try on comparing the program's state.
    """

    def __init__(self, text: LoopText, driver: Driver, alone: Callable[[], bool]) -> None:
        self._text = text
        self._driver = driver
        self._clock = driver.clock
        self._alone = alone
        self._frame_id = 0  # This tells the call that entered the loop from a recursive one.

        self._poses: dict[int, int] = {}  # The step at which each pose was met.
        self._memory = 0  # The driver's memory while those poses were met.
        self._repeats = 0
        # The laps that are left before the next sample. Unstored laps are still looked up.
        self._unstored_laps = 0
        self._unwatched_laps = 0

        self._next_probe = 1  # It begins at this number of repeats.
        self._probed_pose = 0
        self._tries = 0
        self._glance: list[object] = []
        self._state: list[object] | None = None
        self._state_step = 0

    def enter(self) -> None:
        self._frame_id = id(sys._getframe(1))
        self._memory = _FORGET_POSES
        self._unwatched_laps = 0

    def lap(self) -> None:
        if self._unwatched_laps:
            self._unwatched_laps -= 1
            return
        driver = self._driver
        if driver.memory != self._memory:  # The sensors may now read differently in an old pose.
            self._memory = driver.memory
            self._poses = {}
            self._tries = 0
            self._unstored_laps = 0
        pose = driver.place * 4 + driver.heading
        poses = self._poses
        if pose in poses:
            self._repeats += 1
            if self._repeats >= self._next_probe or (self._tries > 0 and pose == self._probed_pose):
                self._examine(pose, sys._getframe(1))
        elif self._unstored_laps:
            self._unstored_laps -= 1
        else:
            poses[pose] = self._clock.steps
            if len(poses) > _EXACT_POSES:
                self._wait_for_next_sample()

    def _wait_for_next_sample(self) -> None:
        if self._repeats or len(self._poses) % _WATCHED_GAPS == 0:
            self._unstored_laps = _SAMPLE_LAPS
        else:
            self._unwatched_laps = _SAMPLE_LAPS

    def _examine(self, pose: int, frame: FrameType) -> None:
        if id(frame) != self._frame_id:  # A recursive call has used this loop meanwhile.
            self._frame_id = id(frame)
            self._memory = _FORGET_POSES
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
        self._next_probe = _PROBE_GROWTH * self._repeats
        self._tries = _FEWEST_TRIES + self._repeats // _REPEATS_PER_TRY
        self._probed_pose = pose
        self._glance = glance(frame)
        self._state = None
        if not self._text.assigns and self._read_state(frame).constant:
            self._end(self._poses[pose])

    def _compare(self, frame: FrameType) -> None:
        self._tries -= 1
        if glance(frame) != self._glance:
            return
        state = self._read_state(frame).tokens
        if self._state is None:
            self._state = state
            self._state_step = self._clock.steps
        elif state == self._state:
            self._end(self._state_step)
        else:
            self._tries -= len(state) // _TOKENS_PER_TRY

    def _read_state(self, frame: FrameType) -> State:
        if not self._alone():
            raise HiddenState
        return State(frame, self._text.names, self._text.attributes, most=_MOST_TOKENS + self._repeats)

    def _end(self, since: int) -> None:
        self._driver.halt_repeating(since, self._text.line)
