"""Finds the loop that a script is in, and tells whether it could be getting anywhere."""

from __future__ import annotations

import ast

from mazegui.programs.scripts.commands import NAMES, STEPPING
from mazegui.programs.scripts.shape import Shape

_HARMLESS_CALLS = {*NAMES, "color", "is_path", "cell_at", "len", "abs", "bool", "int", "str"}
_HARMLESS_NODES = (
    *(ast.While, ast.If, ast.Pass, ast.Break, ast.Continue, ast.Return, ast.Expr, ast.Global),
    *(ast.Try, ast.ExceptHandler, ast.Assign, ast.AugAssign, ast.NamedExpr),
    *(ast.Name, ast.Constant, ast.Tuple, ast.List, ast.IfExp, ast.Compare, ast.BoolOp, ast.UnaryOp),
    *(ast.BinOp, ast.Add, ast.Sub, ast.Mod, ast.cmpop, ast.boolop, ast.unaryop, ast.expr_context),
)


def loops_round(shape: Shape, line: int) -> list[ast.While]:
    """The `while` loops that hold this line, outermost first."""
    loops = (node for node in shape.nodes if isinstance(node, ast.While))
    return [loop for loop in loops if loop.lineno <= line <= (loop.end_lineno or 0)]


def only_senses(shape: Shape, node: ast.AST, calling: tuple[str, ...] = ()) -> bool:
    """True if this code, so long as it takes no step, can change nothing but plain variables."""
    if isinstance(node, ast.Call):
        name = _called(node)
        own = [function for function in shape.functions if function.name == name]
        if name in calling or not (own or name in _HARMLESS_CALLS):
            return False
        parts = [*node.args, *(statement for function in own for statement in _live(function.body))]
        return all(only_senses(shape, part, (*calling, name)) for part in parts)
    if isinstance(node, ast.Attribute | ast.Subscript):
        harmless = isinstance(node.ctx, ast.Load)
    elif isinstance(node, ast.For):
        harmless = isinstance(node.iter, ast.Tuple | ast.List)  # any other keeps a hidden count
    else:
        harmless = isinstance(node, _HARMLESS_NODES)
    children = list(ast.iter_child_nodes(node))
    if isinstance(node, ast.If):
        children = [node.test, *_live(node.body), *_live(node.orelse)]
    return harmless and all(only_senses(shape, child, calling) for child in children)


def _live(block: list[ast.stmt]) -> list[ast.stmt]:
    """No step is being taken, so only the part of a block before its first step can be running."""
    for index, statement in enumerate(block):
        if isinstance(statement, ast.Expr) and _called(statement.value) in STEPPING:
            return block[:index]
    return block


def _called(node: ast.expr) -> str:
    function = node.func if isinstance(node, ast.Call) else None
    if isinstance(function, ast.Attribute):
        return function.attr
    return function.id if isinstance(function, ast.Name) else ""
