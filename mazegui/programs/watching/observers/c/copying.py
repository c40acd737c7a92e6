"""Copies a C or C++ program node by node, so that a subclass can change some of them.

A method `_on_<type>` gives the new text for a node of that type. What could not be parsed is left as it is.
"""

import re
from collections.abc import Callable, Mapping, Sequence

import tree_sitter_c
from tree_sitter import Language, Node, Parser

from mazegui.programs.watching.observers.c import macros, syntax
from mazegui.programs.watching.observers.c.containers import Containers
from mazegui.programs.watching.observers.c.names import (
    Names,
)
from mazegui.programs.watching.observers.c.positions import Positions
from mazegui.programs.watching.observers.c.support import HEADER, RUNTIME, Definitions, shape
from mazegui.programs.watching.observers.c.syntax import (
    dotted,
    one_line,
    source,
)
from mazegui.programs.watching.observers.c.types import Field, Types
from mazegui.programs.watching.observers.rewritten import Rewritten
from mazegui.programs.watching.observers.wrapping import line_of

_UNEVALUATED = ("sizeof_expression", "alignof_expression", "decltype", "static_assert_declaration")
_BARE_MAIN = re.compile(r"((?:\A|[;}>\"]|\*/|#define[^\n]*)\s*^)(main\s*\()", re.MULTILINE)
_LONGEST_NAME = 30


def name_of(node: Node) -> str:
    return (dotted(node) or one_line(node))[:_LONGEST_NAME]


def _parsable(text: str, defined: Mapping[str, macros.Macro]) -> bytes:
    """Old textbooks leave the `int` off `main`, which the grammar does not allow."""
    return _BARE_MAIN.sub(r"\1int \2", macros.expanded(text, defined)).encode("latin-1")


class Copier:
    grammar: Callable[[], object] = staticmethod(tree_sitter_c.language)

    def __init__(self, files: Mapping[str, bytes]) -> None:
        texts = {name: data.decode("latin-1") for name, data in files.items()}
        defined = macros.macros_in(texts.values())
        parser = Parser(Language(self.grammar()))
        self._texts = {name: _parsable(text, defined) for name, text in texts.items()}
        self.roots = {name: parser.parse(data).root_node for name, data in self._texts.items()}
        self.definitions = Definitions(list(files))
        self.types = Types(self.roots.values(), macros.aliases(defined))
        self.names = Names(list(self.roots.values()), macros.aliases(defined))
        self.containers = Containers(self.names, self.types)
        self.positions = Positions(self.names, self.types, self.containers)
        self._replaced: dict[int, str] = {}  # A node's parent may decide on its text. The key is its id.
        self._prefixes: dict[int, str] = {}  # Or on an expression that is worked out just before it.
        self._part_owners: list[str] = []

    def rewritten(self) -> Rewritten:
        files = {}
        for number, (name, root) in enumerate(self.roots.items()):
            self.definitions.file = number
            data = self._texts[name]
            files[name] = data[: root.start_byte] + self.text(root).encode("latin-1") + data[root.end_byte :]
        return Rewritten(files | self.definitions.support(), ("-include", HEADER), runtime=(RUNTIME,))

    def text(self, node: Node) -> str:
        if node.id in self._replaced:
            return self._replaced.pop(node.id)
        if not node.child_count or node.type in _UNEVALUATED or syntax.is_literal_list(node):
            return source(node)
        if node.has_error and not self._may_look_into(node):
            return source(node)
        rewrite: Callable[[Node], str] = getattr(self, f"_on_{node.type}", self.within)
        text = rewrite(node)
        return f"({self._prefixes.pop(node.id)}, {text})" if node.id in self._prefixes else text

    def _may_look_into(self, node: Node) -> bool:
        """A part that could not be parsed need not spoil the statements round it."""
        holds_statements = node.type.endswith(
            ("_statement", "_clause", "_definition", "_unit", "_list", "_specifier")
        )
        return (holds_statements and node.type != "expression_statement") or node.type.startswith("preproc_")

    def within(self, node: Node) -> str:
        """Its own text, with each child rewritten."""
        text = source(node)
        pieces = []
        done = 0
        for child in node.children:
            pieces += [text[done : child.start_byte - node.start_byte], self.text(child)]
            done = child.end_byte - node.start_byte
        return "".join(pieces) + text[done:]

    def site(self, at: Node, name: str, subject: int = 0, called: str = "", **details: object) -> int:
        return self.definitions.site(line_of(at), name, subject, called, **details)

    def recorded(self, function: str, site: int, fields: Sequence[Field], unknown: Sequence[str] = ()) -> str:
        """An expression that hands these numbers to a function of the run time."""
        numbers = ", ".join([*(f"MZ_INT({field.expression})" for field in fields), "0"])
        described = shape([field.path for field in fields], unknown)
        call = f"{function}({site}, {described}, mz_numbers, {len(fields)})"
        return f"({{ int mz_numbers[] = {{{numbers}}}; {call}; }})"
