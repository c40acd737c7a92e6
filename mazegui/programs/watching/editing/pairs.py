"""Finds the pairs of numbers in a program that could be a start or a goal."""

import ast
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from mazegui.core.geometry import Cell
from mazegui.programs.watching.editing.text import Text, Token

_AXES = (("row", "col"), ("r", "c"), ("y", "x"), ("i", "j"))
_Number = tuple[ast.expr, str]  # The text is the name that it is given, if any.


class Pair(NamedTuple):
    first: Token
    second: Token
    names: tuple[str, str]
    movable: bool  # An index such as `seen[0][0]` only follows a start that is set elsewhere.

    def cell(self, swapped: bool) -> Cell:
        first, second = int(self.first.value), int(self.second.value)
        return (second, first) if swapped else (first, second)

    def is_swapped(self, y_is_row: bool, usually: bool) -> bool:
        """Whether the column comes first. Its own names count for more than the program's habit."""
        for row, col in _AXES[: 2 + y_is_row]:
            if _differ_by(*self.names, row, col):
                return False
            if _differ_by(*self.names, col, row):
                return True
        return usually


def _differ_by(one: str, other: str, old: str, new: str) -> bool:
    one, other = one.lower(), other.lower()
    return any(one[: at.start()] + new + one[at.end() :] == other for at in re.finditer(old, one))


def find_pairs(text: Text) -> dict[str, Pair]:
    """In the order of the text, each under a name that outlasts edits."""
    functions = {node.name: node for node in text.nodes if isinstance(node, ast.FunctionDef)}
    given: dict[ast.AST, str] = {}
    found = []
    for node in text.nodes:  # A parent comes before its children, and so can name them.
        given.update(_names_given(node, functions))
        for (first, name), (second, other), movable in _pairs_in(text, node, given):
            if _is_number(first) and _is_number(second):
                tokens = (text.token(each, ast.unparse(each)) for each in (first, second))
                found.append(Pair(next(tokens), next(tokens), (name, other), movable))
    uses = Counter[tuple[str, str]]()
    pairs = {}
    for pair in sorted(found):
        uses[pair.names] += 1
        pairs[f"{' '.join(pair.names)} {uses[pair.names]}"] = pair
    return pairs


def _is_number(node: ast.AST) -> bool:
    return isinstance(node, ast.Constant) and type(node.value) is int


def _names_given(node: ast.AST, functions: dict[str, ast.FunctionDef]) -> Iterator[tuple[ast.AST, str]]:
    if isinstance(node, ast.Assign | ast.AnnAssign) and node.value:
        target = node.targets[0] if isinstance(node, ast.Assign) else node.target
        if isinstance(target, ast.Tuple) and isinstance(node.value, ast.Tuple):
            yield from zip(node.value.elts, map(ast.unparse, target.elts), strict=False)
        else:
            yield node.value, ast.unparse(target)
    elif isinstance(node, ast.Call):
        if function := functions.get(getattr(node.func, "id", None) or getattr(node.func, "attr", "")):
            names = [each.arg for each in function.args.args if each.arg != "self"]
            yield from zip(node.args, names, strict=False)
        yield from ((each.value, each.arg or "") for each in node.keywords)


def _pairs_in(
    text: Text, node: ast.AST, given: dict[ast.AST, str]
) -> Iterator[tuple[_Number, _Number, bool]]:
    def named(items: Sequence[ast.expr]) -> list[_Number]:
        return [(item, given.get(item) or given.get(node, "")) for item in items]

    if isinstance(node, ast.Tuple | ast.List) and len(node.elts) >= 2:
        parent = text.parents[node]
        siblings = parent.values if isinstance(parent, ast.Dict) else getattr(parent, "elts", ())
        if node not in given and sum(isinstance(each, type(node)) for each in siblings) > 1:
            return  # It is a row of a table, or one of the directions.
        if len(node.elts) == 2 or node.elts[0] in given:
            yield from _in_twos(named(node.elts))
        else:
            yield (node.elts[0], ""), (node.elts[1], ""), False
    elif isinstance(node, ast.Call) and not re.search("range|randint|print|min|max", ast.unparse(node.func)):
        yield from _in_twos(named([*node.args, *(each.value for each in node.keywords)]))
    elif isinstance(node, ast.Subscript) and isinstance(node.value, ast.Subscript):
        yield (node.value.slice, ""), (node.slice, ""), False
    elif isinstance(node, ast.BoolOp):
        tests = [each for each in node.values if isinstance(each, ast.Compare)]
        equal = [each for each in tests if isinstance(each.ops[0], ast.Eq | ast.NotEq)]
        yield from _by_name([(each.comparators[0], ast.unparse(each.left)) for each in equal])
    elif isinstance(body := getattr(node, "body", None), list):
        assigned = [each for each in body if isinstance(each, ast.Assign)]
        yield from _by_name([(each.value, ast.unparse(each.targets[0])) for each in assigned])


def _in_twos(items: list[_Number]) -> Iterator[tuple[_Number, _Number, bool]]:
    at = 0
    while at + 1 < len(items):
        if _is_number(items[at][0]) and _is_number(items[at + 1][0]):
            yield items[at], items[at + 1], True
            at += 1
        at += 1


def _by_name(items: list[_Number]) -> Iterator[tuple[_Number, _Number, bool]]:
    """Neighbours whose names differ only in the axis, as `start_x` and `start_y` do."""
    for first, second in pairwise(items):
        if any(_differ_by(first[1], second[1], *axes[::way]) for axes in _AXES for way in (1, -1)):
            yield first, second, True
