"""A Python program's syntax tree, and where in the text each node is."""

import ast
from itertools import accumulate

from mazegui.formats.code_tables.cells import Token
from mazegui.silenced_warnings import without_warnings


class Syntax:
    def __init__(self, source: str) -> None:
        with without_warnings():
            tree = ast.parse(source)
        self.nodes = list(ast.walk(tree))  # A parent comes before its children.
        self.parents = {child: node for node in self.nodes for child in ast.iter_child_nodes(node)}
        self._lines = source.split("\n")
        self._line_starts = [0, *accumulate(len(line) + 1 for line in self._lines)]

    def _offset(self, line: int, column: int) -> int:
        text = self._lines[line - 1]
        if not text.isascii():  # Python counts columns in bytes of UTF-8.
            column = len(text.encode()[:column].decode())
        return self._line_starts[line - 1] + column

    def token(self, node: ast.expr) -> Token:
        start = self._offset(node.lineno, node.col_offset)
        stop = self._offset(node.end_lineno or 0, node.end_col_offset or 0)
        return Token(start, stop, ast.unparse(node))

    def docstrings(self) -> list[Token]:
        """The strings that stand alone as statements, which the program never uses."""
        statements = [node.value for node in self.nodes if isinstance(node, ast.Expr)]
        return [self.token(value) for value in statements if isinstance(value, ast.Constant)]
