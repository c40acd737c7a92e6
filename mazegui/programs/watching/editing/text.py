"""A program's text with its syntax tree, and where in the text each node is."""

import ast
import re
from itertools import accumulate
from typing import NamedTuple

from mazegui.silenced_warnings import without_warnings

_STRING = re.compile(r"""#[^\n]*|([a-zA-Z]*)('''|\"\"\"|'|")((?:\\.|[^\\])*?)\2""", re.DOTALL)
_CHARACTER = re.compile(r"\\(?:x\w{2}|u\w{4}|U\w{8}|N\{.*?\}|[0-7]{1,3}|[\n\\'\"abfnrtv])|.", re.DOTALL)


class Token(NamedTuple):
    """A stretch of the text, and the value that it spells."""

    start: int
    stop: int
    value: str


class Text:
    def __init__(self, source: str) -> None:
        self.source = source
        with without_warnings():
            self.tree = ast.parse(source)
        self.nodes = list(ast.walk(self.tree))
        self.parents = {child: node for node in self.nodes for child in ast.iter_child_nodes(node)}
        self._lines = source.split("\n")
        self._starts = [0, *accumulate(len(line) + 1 for line in self._lines)]

    def _offset(self, line: int, column: int) -> int:
        """Python counts columns in bytes of UTF-8."""
        text = self._lines[line - 1]
        return self._starts[line - 1] + (column if text.isascii() else len(text.encode()[:column].decode()))

    def token(self, node: ast.expr, value: str = "") -> Token:
        stop = self._offset(node.end_lineno or 0, node.end_col_offset or 0)
        return Token(self._offset(node.lineno, node.col_offset), stop, value)

    def characters(self, node: ast.AST) -> list[Token] | None:
        """Each character of a string, which may have escapes and may be written in several parts."""
        if not (isinstance(node, ast.Constant) and isinstance(node.value, str)):
            return None
        found = []
        for part in _STRING.finditer(self.source, *self.token(node)[:2]):
            if part[2]:
                pattern = re.compile(".", re.DOTALL) if "r" in part[1].lower() else _CHARACTER
                each = pattern.finditer(self.source, *part.span(3))
                found += [character.span() for character in each if character[0] != "\\\n"]
        if len(found) != len(node.value):
            return None
        return [Token(*span, value) for span, value in zip(found, node.value, strict=True)]

    def replaced(self, changes: dict[Token, str]) -> str:
        pieces: list[str] = []
        done = 0
        for token in sorted(changes):
            pieces += self.source[done : token.start], changes[token]
            done = token.stop
        return "".join(pieces) + self.source[done:]
