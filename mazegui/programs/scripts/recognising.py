"""Tells a Python program from a maze that happens to be written in Python."""

import ast
import re

from mazegui.programs.python.outline import UNREADABLE, Outline

# A line that opens a block, or that is one call.
_STATEMENT = re.compile(
    r"^[ \t]*(?:(?:def|while|for|if|class) .*:[ \t]*(?:#.*)?|\w+\(.*\))\r?$", re.MULTILINE
)
_DOES_SOMETHING = (ast.FunctionDef, ast.ClassDef, ast.While, ast.If)


def is_program(text: str) -> bool:
    """Whether it does more than set out a table and print it. A program with a syntax error still counts."""
    if not _STATEMENT.search(text):
        return False
    try:
        nodes = Outline(text).nodes
    except UNREADABLE:
        return any(":" in line for line in _STATEMENT.findall(text))
    return any(isinstance(node, _DOES_SOMETHING) or _is_call_other_than_print(node) for node in nodes)


def _is_call_other_than_print(node: ast.AST) -> bool:
    """Only a call that is a statement by itself counts."""
    if not (isinstance(node, ast.Expr) and isinstance(node.value, ast.Call)):
        return False
    return ast.unparse(node.value.func) != "print"
