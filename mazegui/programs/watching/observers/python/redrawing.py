"""Lets the functions that only draw run with no hooks, once a program is known to redraw a great deal.

A *reader* is a function that changes nothing, and calls only readers of its own file, harmless built-ins and
drawing libraries. A *painter* is a reader that draws and hands nothing back. Each gets a second, plain body:

    if hook.plain.is_on:
        ...
    elif hook.begin():          # Only a painter asks this.
        try: ...
        finally: hook.end()

The plain body still runs in full, so the program draws, and fails, as it would.
"""

import ast
import threading
from copy import deepcopy
from typing import NamedTuple

from mazegui.programs.watching.observers.python.observer import Hook, Observer
from mazegui.programs.watching.observers.python.syntax import called_name, dotted, nodes_in

_PICTURES_WATCHED = 3  # Each painter is watched in its first pictures, since it may show something new.
_WATCHED_EVERY = 50  # It is then watched now and again, so that an animation is not taken for idling.
_HARMLESS = frozenset(
    {"abs", "bool", "enumerate", "float", "int", "len", "max", "min", "range", "round", "str", "tuple", "zip"}
    | {"Color", "Rect", "render"}
)
_DRAWING_METHODS = frozenset({"blit", "create_line", "create_oval", "create_rectangle"})
_BEYOND_READING = (
    *(ast.Global, ast.Nonlocal, ast.Import, ast.ImportFrom, ast.Delete),
    *(ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef, ast.Lambda),
    *(ast.While, ast.Yield, ast.YieldFrom, ast.With),
)


class _Plain(threading.local):
    """One thread may draw while another searches."""

    is_on = False


class RedrawHook(Hook):
    plain = _Plain()

    def __init__(self, observer: Observer) -> None:
        super().__init__(observer, 0, "")
        self._pictures = 0  # It has drawn in this many, since the redrawing became heavy.
        self._last_picture = 0

    def begin(self) -> bool:
        """Whether to run the plain body. If so, `end` must follow it."""
        writer = self.writer
        if writer.pictures != self._last_picture:
            self._last_picture = writer.pictures
            self._pictures += writer.redraws_heavily
        if self._pictures <= _PICTURES_WATCHED or self._pictures % _WATCHED_EVERY == 0:
            return False
        self.plain.is_on = True
        return True

    def end(self) -> None:
        self.plain.is_on = False


class Reader(NamedTuple):
    function: ast.FunctionDef
    plain_body: list[ast.stmt]
    paints: bool


def readers_in(tree: ast.Module) -> list[Reader]:
    """The painters and the readers that they call. Call this before any hook is put in."""
    functions = [node for node in nodes_in(tree) if isinstance(node, ast.FunctionDef)]
    readers = _readers_among(functions)
    painters = [each for each in readers if _paints(each)]
    needed = list(painters)
    for function in needed:  # It grows meanwhile.
        called = set(map(called_name, _calls_in(function)))
        needed += [each for each in readers if each.name in called and each not in needed]
    return [Reader(each, deepcopy(each.body[first_statement(each) :]), each in painters) for each in needed]


def first_statement(function: ast.FunctionDef) -> int:
    return 0 if ast.get_docstring(function) is None else 1


def _readers_among(functions: list[ast.FunctionDef]) -> list[ast.FunctionDef]:
    """Each is found after all that it calls, so a recursion is never one."""
    readers: list[ast.FunctionDef] = []
    candidates = list(filter(_changes_nothing, functions))
    while True:
        others = {each.name for each in functions if each not in readers}
        allowed = (_HARMLESS | {each.name for each in readers}) - others
        found = [
            each
            for each in candidates
            if each not in readers
            and all(_draws(call) or called_name(call) in allowed for call in _calls_in(each))
        ]
        if not found:
            return readers
        readers += found


def _body_nodes(function: ast.FunctionDef) -> list[ast.AST]:
    return [node for statement in function.body for node in nodes_in(statement)]


def _calls_in(function: ast.FunctionDef) -> list[ast.Call]:
    return [node for node in _body_nodes(function) if isinstance(node, ast.Call)]


def _changes_nothing(function: ast.FunctionDef) -> bool:
    has_a_body = len(function.body) > first_statement(function)
    return has_a_body and not any(map(_may_change_something, _body_nodes(function)))


def _may_change_something(node: ast.AST) -> bool:
    if isinstance(node, ast.Attribute | ast.Subscript):
        return not isinstance(node.ctx, ast.Load)
    return isinstance(node, (ast.AugAssign, *_BEYOND_READING))


def _draws(call: ast.Call) -> bool:
    """Such as `pygame.draw.rect`, `screen.blit`, `screen.fill` or `pygame.display.flip`."""
    owner, _dot, method = (dotted(call.func) or "").rpartition(".")
    fills_the_window = method == "fill" and owner.lower().endswith(("screen", "surface", "win", "window"))
    return method in _DRAWING_METHODS or fills_the_window or owner.endswith((".draw", ".display"))


def _paints(function: ast.FunctionDef) -> bool:
    hands_back = any(isinstance(node, ast.Return) and node.value for node in _body_nodes(function))
    return not hands_back and any(map(_draws, _calls_in(function)))
