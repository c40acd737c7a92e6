"""What a program's text says of a grid that it keeps in no table: its size, and the order of its pairs.

The size comes from a test such as `0 <= row < height and 0 <= col < width`.
"""

import ast
from collections.abc import Iterator
from itertools import pairwise
from types import FrameType
from typing import NamedTuple

from mazegui.programs.python import values
from mazegui.programs.watching.observers.python.expressions import work_out
from mazegui.programs.watching.observers.python.syntax import nodes_in

_MIRRORED = {ast.Lt: ast.Gt, ast.Gt: ast.Lt, ast.LtE: ast.GtE, ast.GtE: ast.LtE}
_EXCLUDES_ITS_LIMIT = (ast.Lt, ast.GtE)  # Both `row < n` and `row >= n` put the edge just before n.
_HALVES = (("[0]", "[1]"), (".x", ".y"), (".row", ".col"))
_ROW_FIRST = {("y", "x"), ("row", "col"), ("r", "c")}


class Limit(NamedTuple):
    expression: ast.expr
    is_included: bool


Bounds = tuple[Limit, Limit]  # These are for the first and the second half of a cell.


class Layout(NamedTuple):
    bounds: list[Bounds]
    is_x_first: bool  # Its pairs are called (x, y), so the first half goes across.


def layout_of(tree: ast.AST) -> Layout:
    nodes = nodes_in(tree)
    sequences = [node.elts for node in nodes if isinstance(node, ast.Tuple | ast.List)]
    pairs = {tuple(map(ast.unparse, parts)) for parts in sequences if _are_two_names(parts)}
    has_x_and_y = ("x", "y") in pairs or any(_is_a_class_of_x_and_y(node) for node in nodes)
    is_x_first = has_x_and_y and pairs.isdisjoint(_ROW_FIRST)
    return Layout(_bounds_in(nodes, pairs), is_x_first)


def _is_a_class_of_x_and_y(node: ast.AST) -> bool:
    return isinstance(node, ast.arguments) and [each.arg for each in node.args] == ["self", "x", "y"]


def _bounds_in(nodes: list[ast.AST], pairs: set[tuple[str, ...]]) -> list[Bounds]:
    """The limits of each test that keeps both halves of a cell between 0 and some size."""
    found = []
    for limits in (_limits_in(node) for node in nodes if isinstance(node, ast.BoolOp)):
        orders = [tuple(limits), tuple(reversed(limits))] if len(limits) == 2 else []
        known = [order for order in orders if order in pairs or _are_halves(*order)]
        if len(known) == 1:
            first, second = known[0]
            found.append((limits[first], limits[second]))
    return found


def size_from(bounds: list[Bounds], frame: FrameType) -> list[int] | None:
    """The size on which all the tests that can be worked out there agree."""
    sizes = set()
    for limits in bounds:
        numbers = [values.plain(work_out(limit.expression, frame)) for limit in limits]
        if all(type(number) is int for number in numbers):
            sizes.add((numbers[0] + limits[0].is_included, numbers[1] + limits[1].is_included))
    return list(sizes.pop()) if len(sizes) == 1 else None


def _are_two_names(parts: list[ast.expr]) -> bool:
    return len(parts) == 2 and not any(isinstance(part, ast.Constant) for part in parts)


def _are_halves(first: str, second: str) -> bool:
    return any(first.endswith(one) and second == first.removesuffix(one) + other for one, other in _HALVES)


def _limits_in(test: ast.BoolOp) -> dict[str, Limit]:
    """For the text of each expression that is also compared with 0, its upper limit."""
    begin_at_zero = set()
    limits = {}
    for subject, operator, other in _comparisons(test):
        excludes = operator in _EXCLUDES_ITS_LIMIT
        if not (isinstance(other, ast.Constant) and other.value == 0):
            limits[ast.unparse(subject)] = Limit(other, is_included=not excludes)
        elif excludes:
            begin_at_zero.add(ast.unparse(subject))
    return {text: limit for text, limit in limits.items() if text in begin_at_zero}


def _comparisons(test: ast.BoolOp) -> Iterator[tuple[ast.expr, type[ast.cmpop], ast.expr]]:
    """Each comparison of sizes in it, as seen from either side."""
    for chain in (node for node in nodes_in(test) if isinstance(node, ast.Compare)):
        sides = pairwise([chain.left, *chain.comparators])
        for (left, right), operator in zip(sides, map(type, chain.ops), strict=True):
            if operator in _MIRRORED:
                yield left, operator, right
                yield right, _MIRRORED[operator], left
