"""Tells a Python program from a maze that happens to be written in Python."""

import ast
import re

from mazegui.programs.python.outline import UNREADABLE, Outline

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
    calls = (node.value for node in nodes if isinstance(node, ast.Expr) and isinstance(node.value, ast.Call))
    return any(isinstance(node, _DOES_SOMETHING) for node in nodes) or any(
        ast.unparse(call.func) != "print" for call in calls
    )
