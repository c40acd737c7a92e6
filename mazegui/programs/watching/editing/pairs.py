"""Finds the pairs of numbers in a program that could be a start or a goal."""

import ast
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from mazegui.core.geometry import Cell
from mazegui.formats.code_tables.cells import Token
from mazegui.programs.watching.editing.syntax import Syntax, called_name

_ROW_AND_COL = (("row", "col"), ("r", "c"))
_Y_AND_X = ("y", "x")
_AXES = (*_ROW_AND_COL, _Y_AND_X, ("i", "j"))
_TAKES_NO_CELL = re.compile("range|randint|print|min|max")


class _Named(NamedTuple):
    node: ast.expr
    name: str = ""  # the variable or the parameter that it is given to, if any


class _Couple(NamedTuple):
    """Two values that belong together. If both are whole numbers, they make a `Pair`."""

    first: _Named
    second: _Named
    movable: bool = True


class Pair(NamedTuple):
    first: Token
    second: Token
    names: tuple[str, str]
    movable: bool  # An index such as `seen[0][0]` only follows a start that is set elsewhere.
    nodes: tuple[ast.expr, ast.expr]

    @property
    def has_axes(self) -> bool:
        """Whether its two names differ only in the axis, as `start_x` and `start_y` do."""
        return _are_axes(*self.names)

    @property
    def may_be_a_cell(self) -> bool:
        """Two numbers with unrelated names, as in `steps, turns = 0, 0`, are no cell."""
        return self.names[0] == self.names[1] or self.has_axes

    def cell(self, swapped: bool) -> Cell:
        first = int(self.first.value)
        second = int(self.second.value)
        return (second, first) if swapped else (first, second)

    def is_swapped(self, y_is_row: bool, usually: bool) -> bool:
        """Whether the column comes first. Its own names count for more than the program's habit."""
        axes = (*_ROW_AND_COL, _Y_AND_X) if y_is_row else _ROW_AND_COL
        for row, col in axes:
            if _differ_by(*self.names, row, col):
                return False
            if _differ_by(*self.names, col, row):
                return True
        return usually


def _differ_by(one: str, other: str, old: str, new: str) -> bool:
    """Whether `other` is the name `one` with `new` in place of some `old`."""
    one = one.lower()
    other = other.lower()
    return any(one[: at.start()] + new + one[at.end() :] == other for at in re.finditer(old, one))


def _are_axes(one: str, other: str) -> bool:
    return any(_differ_by(one, other, row, col) or _differ_by(one, other, col, row) for row, col in _AXES)


def find_pairs(syntax: Syntax) -> dict[str, Pair]:
    """In the order of the text, each under a key that outlasts edits."""
    functions = {node.name: node for node in syntax.nodes if isinstance(node, ast.FunctionDef)}
    names: dict[ast.AST, str] = {}
    found = []
    for node in syntax.nodes:  # A parent comes before its children, and so can name them.
        names.update(_names_given(node, functions))
        for first, second, movable in _couples_in(node, syntax, names):
            if is_number(first.node) and is_number(second.node):
                pair_names = (first.name, second.name)
                nodes = (first.node, second.node)
                found.append(
                    Pair(syntax.token(first.node), syntax.token(second.node), pair_names, movable, nodes)
                )
    occurrences = Counter[tuple[str, str]]()
    pairs = {}
    for pair in sorted(found, key=lambda pair: pair.first):
        occurrences[pair.names] += 1
        pairs[f"{' '.join(pair.names)} {occurrences[pair.names]}"] = pair
    return pairs


def is_number(node: ast.AST) -> bool:
    return isinstance(node, ast.Constant) and type(node.value) is int


def _names_given(node: ast.AST, functions: dict[str, ast.FunctionDef]) -> Iterator[tuple[ast.AST, str]]:
    """The values that an assignment or a call gives a name to."""
    if isinstance(node, ast.Assign | ast.AnnAssign) and node.value:
        target = node.targets[0] if isinstance(node, ast.Assign) else node.target
        if isinstance(target, ast.Tuple) and isinstance(node.value, ast.Tuple):
            yield from zip(node.value.elts, map(ast.unparse, target.elts), strict=False)
        else:
            yield node.value, ast.unparse(target)
    elif isinstance(node, ast.Call):
        called = called_name(node)
        if called in functions:
            parameters = [each.arg for each in functions[called].args.args if each.arg != "self"]
            yield from zip(node.args, parameters, strict=False)
        yield from ((keyword.value, keyword.arg or "") for keyword in node.keywords)


def _couples_in(node: ast.AST, syntax: Syntax, names: dict[ast.AST, str]) -> Iterator[_Couple]:
    body = getattr(node, "body", None)
    if isinstance(node, ast.Tuple | ast.List):
        yield from _in_sequence(node, syntax, names)
    elif isinstance(node, ast.Call) and not _TAKES_NO_CELL.search(ast.unparse(node.func)):
        arguments = [*node.args, *(keyword.value for keyword in node.keywords)]
        yield from _in_twos(_with_names(arguments, node, names))
    elif isinstance(node, ast.Subscript) and isinstance(node.value, ast.Subscript):
        yield _Couple(_Named(node.value.slice), _Named(node.slice), movable=False)
    elif isinstance(node, ast.BoolOp):
        yield from _by_name(_compared_values(node))
    elif isinstance(body, list):
        assignments = [each for each in body if isinstance(each, ast.Assign)]
        yield from _by_name([_Named(each.value, ast.unparse(each.targets[0])) for each in assignments])


def _with_names(items: Sequence[ast.expr], parent: ast.AST, names: dict[ast.AST, str]) -> list[_Named]:
    return [_Named(item, names.get(item) or names.get(parent, "")) for item in items]


def _in_sequence(node: ast.Tuple | ast.List, syntax: Syntax, names: dict[ast.AST, str]) -> Iterator[_Couple]:
    if len(node.elts) < 2:
        return
    parent = syntax.parents[node]
    siblings = parent.values if isinstance(parent, ast.Dict) else getattr(parent, "elts", ())
    if node not in names and sum(isinstance(each, type(node)) for each in siblings) > 1:
        return  # It is a row of a table, or one of the directions.
    if len(node.elts) == 2 or node.elts[0] in names:
        yield from _in_twos(_with_names(node.elts, node, names))
    else:  # as in (row, col, distance)
        yield _Couple(_Named(node.elts[0]), _Named(node.elts[1]), movable=False)


def _compared_values(node: ast.BoolOp) -> list[_Named]:
    """The values in a test such as `row == 4 and col == 7`."""
    tests = [each for each in node.values if isinstance(each, ast.Compare)]
    equalities = [test for test in tests if isinstance(test.ops[0], ast.Eq | ast.NotEq)]
    return [_Named(test.comparators[0], ast.unparse(test.left)) for test in equalities]


def _in_twos(items: list[_Named]) -> Iterator[_Couple]:
    """Neighbouring numbers, each in one couple at most."""
    at = 0
    while at + 1 < len(items):
        if is_number(items[at].node) and is_number(items[at + 1].node):
            yield _Couple(items[at], items[at + 1])
            at += 2
        else:
            at += 1


def _by_name(items: list[_Named]) -> Iterator[_Couple]:
    """Neighbours whose names differ only in the axis, as `start_x` and `start_y` do."""
    for first, second in pairwise(items):
        if _are_axes(first.name, second.name):
            yield _Couple(first, second)
