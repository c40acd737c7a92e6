"""Finds the tables that are written out in a program."""

import ast
from collections import Counter
from collections.abc import Iterator
from itertools import groupby, takewhile

from mazegui.programs.watching.editing.text import Text, Token

Rows = list[list[Token]]


def find_tables(text: Text) -> dict[str, Rows]:
    """Each has a name that outlasts edits. A string comes once for each way to cut it up."""
    tables, uses = {}, Counter[str]()
    for node in text.nodes:
        readings = [(way, rows) for way, rows in _readings(text, node) if _is_table(rows)]
        if readings:
            uses[name := _assigned_to(text, node)] += 1
            tables.update({f"{name} {uses[name]} {way}": rows for way, rows in readings})
    return dict(sorted(tables.items(), key=lambda item: text.source.count("\n", 0, item[1][0][0].start)))


def _is_table(rows: Rows) -> bool:
    return len(rows) >= 2 and min(map(len, rows)) >= 2


def _assigned_to(text: Text, node: ast.AST) -> str:
    while not isinstance(node, ast.stmt):
        node = text.parents[node]
    return ast.unparse(node.targets[0]) if isinstance(node, ast.Assign) else ""


def _readings(text: Text, node: ast.AST) -> Iterator[tuple[str, Rows]]:
    if isinstance(node, ast.List | ast.Tuple):
        rows = list(takewhile(bool, (_row(text, item) for item in node.elts)))
        if len(rows) == len(node.elts):
            yield from _ways_to_cut(rows) if all(map(text.characters, node.elts)) else [("cells", rows)]
    elif isinstance(node, ast.Constant) and "\n" in str(node.value):
        if isinstance(text.parents[node], ast.Expr | ast.JoinedStr):  # A docstring is no maze.
            return
        rows = _split(text.characters(node) or [], "\n")
        rows = [row for row in rows if any(each.value != " " for each in row)]
        indent = min((len(list(takewhile(lambda each: each.value == " ", row))) for row in rows), default=0)
        yield from _ways_to_cut([row[indent:] for row in rows])
        if indent:
            yield "indented", rows


def _split(characters: list[Token], separators: str) -> Rows:
    return [list(run) for gap, run in groupby(characters, lambda each: each.value in separators) if not gap]


def _ways_to_cut(rows: Rows) -> Iterator[tuple[str, Rows]]:
    words = [_split(row, " ,\t") for row in rows]
    if len(set(map(len, words))) == 1 and all(len(word) == 1 for row in words for word in row):
        yield "words", [[word[0] for word in row] for row in words]
    yield "cells", rows


def _row(text: Text, node: ast.expr) -> list[Token]:
    """It is empty if the node is no row."""
    if isinstance(node, ast.Call) and ast.unparse(node.func) == "list" and len(node.args) == 1:
        node = node.args[0]
    if not isinstance(node, ast.List | ast.Tuple):
        return text.characters(node) or []
    cells = []
    for item in node.elts:
        if isinstance(item, ast.Constant):
            cells.append(text.token(item, str(item.value)))
        elif isinstance(item, ast.Name | ast.Attribute | ast.UnaryOp):
            cells.append(text.token(item, ast.unparse(item)))
        else:
            return []
    return cells
