"""Finds the written tables from which a value is made."""

import ast

from mazegui.programs.watching.editing.program_text import ProgramText, TableId
from mazegui.programs.watching.editing.syntax import called_name

_ADDS_ITEMS = ("append", "extend")


def tables_behind(program: ProgramText, line: int) -> list[TableId]:
    """The tables that are written on a line, or from which the values on it may have been made."""
    reached: set[ast.AST] = set()
    waiting = program.syntax.values_at(line)
    while waiting:
        node = waiting.pop()
        if node not in reached:
            reached.add(node)
            waiting += _ingredients(program, node)
    return [table_id for table_id, written in program.tables.items() if written.node in reached]


def _ingredients(program: ProgramText, node: ast.AST) -> list[ast.AST]:
    if isinstance(node, ast.Constant):
        return []
    parts = [*program.flow.sources(node), *ast.iter_child_nodes(node)]
    if isinstance(node, ast.Name | ast.Attribute):
        parts += _added_to(program, node)
    if isinstance(getattr(node, "ctx", None), ast.Store):
        parts += _looped_over(program, node)
    return parts


def _added_to(program: ProgramText, name: ast.Name | ast.Attribute) -> list[ast.AST]:
    """What is appended to a variable, as when a table is built row by row from a text."""
    parents = program.syntax.parents
    added: list[ast.AST] = []
    for use in program.flow.uses(name):
        call = parents.get(parents[use])
        if isinstance(call, ast.Call) and call.func is parents[use] and called_name(call) in _ADDS_ITEMS:
            added += call.args
    return added


def _looped_over(program: ProgramText, target: ast.AST) -> list[ast.AST]:
    owner = next(each for each in program.syntax.ancestors(target) if not isinstance(each, ast.expr))
    return [owner.iter] if isinstance(owner, ast.For | ast.comprehension) else []
