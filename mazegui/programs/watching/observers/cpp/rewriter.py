"""Puts the hooks into a C++ program. Most are templates, which pass over a type that they do not know."""

import re
from collections.abc import Callable, Mapping, Sequence
from importlib import resources

import tree_sitter_cpp
from tree_sitter import Node

from mazegui.programs.watching.observers.c import macros, syntax
from mazegui.programs.watching.observers.c.containers import STACK, Containers
from mazegui.programs.watching.observers.c.copying import name_of
from mazegui.programs.watching.observers.c.names import CellUse, function_name
from mazegui.programs.watching.observers.c.positions import Position
from mazegui.programs.watching.observers.c.rewriter import Rewriter
from mazegui.programs.watching.observers.c.support import quoted, readable
from mazegui.programs.watching.observers.c.syntax import bare, dotted, last_name, operator, part, source
from mazegui.programs.watching.observers.c.table_hooks import LENDS, READS, WRITES
from mazegui.programs.watching.observers.c.types import Declared, Type, name_and_layers
from mazegui.programs.watching.observers.cpp import recursion
from mazegui.programs.watching.observers.cpp.own_collections import collection_methods
from mazegui.programs.watching.observers.cpp.positions import CppPositions, first_operand
from mazegui.programs.watching.observers.cpp.spelling import respelled
from mazegui.programs.watching.observers.cpp.types import CppTypes, bound_names, is_a_reference, is_keyed
from mazegui.programs.watching.observers.rewritten import Rewritten
from mazegui.programs.watching.observers.wrapping import ancestors

_HEADER = "mazegui_variables.hpp"
_BEST = "mazegui::Best()"
# These methods change a collection. Each has the count of its arguments, or None for any.
_CHANGES = {
    **dict.fromkeys(("push", "push_back", "push_front", "erase"), 1),
    **dict.fromkeys(("pop", "pop_back", "pop_front", "clear"), 0),
    **dict.fromkeys(("emplace_back", "emplace_front"), None),
}
_LOOKUPS = ("count", "find", "contains", "at")
_SEQUENCE = re.compile(r"(?:std::)?(?:vector|deque|list)\b")
_STREAMS = ("cout", "cerr", "clog")
_MOST_MEMBERS = 16  # A class with more is a solver or a maze, and not one node of a search.


def _step(node: Node) -> tuple[Node, Node] | None:
    """The `a` and the `i` of `a[i]` or of `a.at(i)`."""
    if syntax.called_name(node) == "at" and len(syntax.arguments(node)) == 1:
        method = part(node, "function")
        return (part(method, "argument"), syntax.arguments(node)[0]) if operator(method) == "." else None
    return syntax.subscript(node)


def _named(parameters: Sequence[Declared]) -> str:
    """Further arguments for a hook: the name of each parameter, and then its value."""
    return "".join(f", {quoted(readable(each.name))}, {each.name}" for each in parameters if each.name)


class CppRewriter(Rewriter):
    grammar: Callable[[], object] = staticmethod(tree_sitter_cpp.language)
    positions: CppPositions

    def __init__(self, files: Mapping[str, bytes]) -> None:
        super().__init__({name: respelled(text) for name, text in files.items()})
        defined = macros.macros_in(text.decode("latin-1") for text in files.values())
        self.types = CppTypes(self.roots.values(), macros.aliases(defined))
        self._recursive = recursion.recursive_functions(self.names.nodes, self.types)
        self.names.recursive = set(map(function_name, self._recursive))
        self.containers = Containers(self.names, self.types)
        self._methods = collection_methods(self.names.nodes, self.containers)
        self.positions = CppPositions(self.names, self.types, self.containers)

    def rewritten(self) -> Rewritten:
        runtime = resources.files(__package__).joinpath("runtime").iterdir()
        headers = {f"mazegui_{each.name}": each.read_bytes() for each in runtime}
        as_for_c = super().rewritten()
        return as_for_c._replace(files={**as_for_c.files, **headers}, options=("-include", _HEADER))

    # Classes.

    def _on_field_declaration_list(self, node: Node) -> str:
        """A class gets a method that tells of its members, since C++ has no other way to list them."""
        text = self.within(node)
        owner = syntax.holder(node)
        outer = syntax.holder(owner)
        is_anonymous = not (owner.child_by_field_name("name") or outer.child_by_field_name("declarator"))
        if owner.type == "union_specifier" or is_anonymous or not text.endswith("}"):
            return text
        members = [
            each.name
            for declaration in node.named_children
            if declaration.type == "field_declaration" and not declaration.has_error
            for each in self.types.declared_by(declaration)
            if self._is_a_member(each)
        ]
        told = (f"mz_reader.mazegui_part({quoted(readable(name))}, this->{name}); " for name in members)
        body = "".join(told) if len(members) <= _MOST_MEMBERS else ""
        return f"{text[:-1]} public: void mazegui_parts(::mazegui::Reader& mz_reader) const {{ {body}}} }}"

    def _is_a_member(self, declared: Declared) -> bool:
        is_static = "static" in map(source, declared.declaration.children)
        is_unsized = "[]" in source(declared.declarator)
        is_a_function = "(" in name_and_layers(declared.declarator)[1]
        return declared.name.isidentifier() and not (
            is_static or is_unsized or is_a_function or is_a_reference(declared)
        )

    def _on_declaration(self, node: Node) -> str:
        """The class in `struct Node {...} nodes[100];` is rewritten even where the variable is not."""
        if "constexpr" in map(source, node.children) and syntax.function_of(node):
            return source(node)
        text = super()._on_declaration(node)
        specifier = node.child_by_field_name("type")
        if specifier and specifier.child_by_field_name("body") and source(specifier) in text:
            return text.replace(source(specifier), self.text(specifier), 1)
        return text

    def is_table(self, declared: Declared) -> bool:
        return "::" not in source(declared.declarator).partition("[")[0] and super().is_table(declared)

    # Functions.

    def _on_function_definition(self, node: Node) -> str:
        body = node.child_by_field_name("body")
        is_constant = "constexpr" in map(source, node.children)
        if body and body.type == "compound_statement" and not is_constant and not syntax.function_of(node):
            hooks = self._collection_hook(node) if node.id in self._methods else ""
            for copy in filter(self._may_be_a_copied_table, self.types.parameters(node)):
                hooks += f"mazegui::copied({self.site(node, copy.name)}, {copy.name}, {_BEST}); "
            self._replaced[body.id] = "{" + hooks + self.text(body)[1:]
        return super()._on_function_definition(node)

    def _collection_hook(self, function: Node) -> str:
        owner, order, adds = self._methods[function.id]
        site = self.site(function, owner, self.definitions.subject(owner, "class"))
        if adds:
            return f"mazegui::pushing({site}, {order}, this{_named(self.types.parameters(function))}); "
        return f"mz_pop({site}, this); " if order == STACK else f"mz_take({site}, this, MZ_NO_PLACE); "

    def _may_be_a_copied_table(self, parameter: Declared) -> bool:
        return (
            "<" in parameter.type.name
            and not parameter.type.layers
            and not is_a_reference(parameter)
            and bool(parameter.name)
        )

    def entering(self, function: Node, name: str, parameters: Sequence[Declared]) -> str:
        if function.type == "function_definition" and function not in self._recursive:
            return ""
        site = self.site(function, name, self.definitions.subject(name, "calls"))
        return f"mazegui::Call mz_call({site}{_named(parameters)}); "

    def _on_lambda_expression(self, node: Node) -> str:
        name = recursion.name_if_recursive(node)
        if name and syntax.function_of(node):
            body = part(node, "body")
            parameters = self.types.parameters(node) if node.child_by_field_name("declarator") else []
            self._replaced[body.id] = "{" + self.entering(node, name, parameters) + self.text(body)[1:]
        return self.within(node)

    def result(self, call: Node, text: str) -> str:
        name = syntax.called_name(call)
        function = self.names.functions[name]
        is_ordinary = function.child_by_field_name("type") and "constexpr" not in map(
            source, function.children
        )
        is_in_a_lambda = any(each.type == "lambda_expression" for each in ancestors(call))
        site = self.result_site(call) if is_ordinary and not is_in_a_lambda else None
        if not site:
            return text
        returned = self.types.declared_by(function)[0].type.inner
        is_truth = returned.is_int and self.names.says_yes_or_no(name)
        kind = "MZ_NOTHING" if returned == Type("void") else "MZ_TRUTH" if is_truth else "MZ_NUMBER"
        return f"(mazegui::Calling({site}, {kind}), (mazegui::Outcome{{{site}}}, {text}))"

    def talking(self, text: str, asks: bool) -> str:
        return f"(mazegui::Talking({int(asks)}), {text})"

    def _on_call_expression(self, node: Node) -> str:
        if self._cell_at(node):
            return self._on_subscript_expression(node)
        method = part(node, "function")
        if method.type == "field_expression" and operator(method) == "." and dotted(method):
            self._hook_method(node, part(method, "argument"))
        return super()._on_call_expression(node)

    def _on_new_expression(self, node: Node) -> str:
        declarator = node.child_by_field_name("declarator")
        if not declarator or node.child_by_field_name("placement"):
            return self.within(node)
        length = part(declarator, "length")
        if node.child_by_field_name("arguments") and syntax.parts(part(node, "arguments"))[1:]:
            return self.within(node)  # A length that has a list of values must stay a constant.
        self._replaced[length.id] = f"mazegui::counted({self.text(length)})"
        return f"mazegui::made({self.within(node)})"

    def _on_delete_expression(self, node: Node) -> str:
        if any(each.type == "[" for each in node.children):
            array = syntax.parts(node)[-1]
            self._replaced[array.id] = f" mazegui::released({self.text(array)})"
        return self.within(node)

    # Collections.

    def _hook_method(self, call: Node, owner: Node) -> None:
        name = syntax.called_name(call)
        given = syntax.arguments(call)
        written = self.types.of(owner)
        if name in _LOOKUPS and is_keyed(written) and len(given) == 1:
            self._hook_lookup(given[0])
        is_a_change = name in _CHANGES and _CHANGES[name] in (None, len(given))
        inserts = name == "insert" and is_keyed(written) and len(given) == 1
        # A sequence's `emplace` begins with a place.
        emplaces = name == "emplace" and not _SEQUENCE.match(written.name)
        if is_a_change or inserts or emplaces:
            self._replaced[owner.id] = (
                f"mazegui::on({self.site(call, name_of(owner))}, {source(owner)}, {_BEST})"
            )

    def _hook_lookup(self, key: Node) -> None:
        """What is looked up after a search may be its goal."""
        if self._may_be_a_cell(key):
            self._hook_side(self.site(key, name_of(key)), key)

    def _hook_entry(self, node: Node) -> None:
        indexed = syntax.subscript(node)
        owner = part(node, "argument")
        if not dotted(owner) or not is_keyed(self.types.of(owner)):
            return
        if syntax.target(syntax.holder(node)) == node:
            self._replaced[owner.id] = (
                f"mazegui::stored({self.site(node, name_of(owner))}, {source(owner)}, {_BEST})"
            )
        elif indexed:
            self._hook_lookup(indexed[1])

    # Statements.

    def statement(self, node: Node, positions: Sequence[Position]) -> str:
        text = super().statement(node, [each for each in positions if each.fields])
        for position in (each for each in positions if not each.fields):
            site = self.site(node, position.name, self.definitions.subject(position.name, position.scope))
            text += f" mazegui::given({site}, {position.name}, {_BEST});"
        return text

    def _on_for_range_loop(self, node: Node) -> str:
        if node.has_error:
            return self.within(node)
        body = part(node, "body")
        is_a_block = body.type == "compound_statement"
        text = self.text(body) if is_a_block else self.statement(body, self.positions.changed_by(body))
        self._replaced[body.id] = f"{{ {self._loop_hook(node)}{text} }}"
        return self.within(node)

    def _loop_hook(self, loop: Node) -> str:
        """A list that is written out holds directions or neighbours, which are no position."""
        items = part(loop, "right")
        declared = self.types.find(last_name(items), loop)
        values = declared.value if declared else items
        names = [each.name for each in self.types.declared_by(loop)]
        is_bound = bool(bound_names(part(loop, "declarator")))
        if (values and values.type == "initializer_list") or len(names) != (2 if is_bound else 1):
            return ""
        name = ", ".join(names)
        site = self.site(loop, name, self.definitions.subject(name, loop.id))
        return f"mazegui::{'hold_pair' if is_bound else 'given_by_loop'}({site}, {name}); "

    # Tables.

    def _cell_at(self, node: Node) -> CellUse | None:
        outer = _step(node)
        inner = outer and _step(outer[0])
        if not (outer and inner and dotted(inner[0])) or last_name(inner[0]) in self.names.lists:
            return None
        following = syntax.subscript(syntax.holder(node))
        has_a_third_index = following and bare(following[0]) == node
        return None if has_a_third_index else CellUse(*inner, outer[1])

    def _on_field_expression(self, node: Node) -> str:
        return self.within(node)

    def _on_subscript_expression(self, node: Node) -> str:
        use = self._cell_at(node)
        table = use and self._rows(use.table)
        if not use or not table:
            if node.type == "subscript_expression":
                self._hook_entry(node)
            return self.within(node)
        used = node
        field = ""
        parent = syntax.holder(node)
        if parent.type == "field_expression" and operator(parent) == ".":
            used = parent
            is_whole = (
                last_name(parent) in ("first", "second") or syntax.holder(parent).type == "call_expression"
            )
            field = "" if is_whole else last_name(parent)
        site = self._cell_site(node, use, field and f".{field}")
        named = quoted(readable(field)) if field else "0"
        lines = "\n" * source(use.table).count("\n")
        self._replaced[use.table.id] = (
            f"mazegui::table({site}, {self._mode(used)}, {named}, {table}, {_BEST}){lines}"
        )
        return self.within(node)

    def _rows(self, table: Node) -> str:
        """A local array may have a variable size, and no template can take one of those."""
        declared = self.types.find(source(table), table)
        layers = declared.type.layers if declared and declared.is_local else ""
        if "[" not in layers:
            return syntax.one_line(table)
        macro = {"[": "MZ_ARRAY_1", "[*": "MZ_ARRAY_1", "[[": "MZ_ARRAY_2", "[[*": "MZ_ARRAY_2"}.get(layers)
        return f"{macro}({source(table)})" if macro else ""

    def _mode(self, used: Node) -> str:
        parent = syntax.holder(used)
        if syntax.target(parent) == used:
            return WRITES
        is_an_argument = syntax.is_address(parent) and syntax.holder(parent).type == "argument_list"
        is_scanned = is_an_argument and "scanf" in syntax.called_name(syntax.holder(syntax.holder(parent)))
        return LENDS if is_scanned or self.positions.is_input(parent) else READS

    def written(self, assignment: Node, changed: Node, text: str) -> str:
        """A write is recorded at the end of its statement, so one before a comma becomes a statement."""
        is_followed = syntax.is_statement(assignment) and syntax.holder(assignment).type == "comma_expression"
        return f"({{ {text}; (void)0; }})" if is_followed else text

    # Streams and goal tests.

    def _on_binary_expression(self, node: Node) -> str:
        sign = operator(node)
        if sign in ("==", "!="):
            self._hook_equality(node)
        text = super()._on_binary_expression(node)
        is_whole = sign in ("<<", ">>") and operator(syntax.holder(node)) != sign
        stream = last_name(first_operand(node)) if is_whole else ""
        return self.talking(text, stream == "cin") if stream in (*_STREAMS, "cin") else text

    def _hook_equality(self, test: Node) -> None:
        sides = [part(test, "left"), part(test, "right")]
        are_made = [bare(each).type in ("call_expression", "compound_literal_expression") for each in sides]
        are_named = list(map(self._may_be_a_cell, sides))
        if any(are_named) and all(made or named for made, named in zip(are_made, are_named, strict=True)):
            site = self.site(test, "")
            for side in sides:
                self._hook_side(site, side)

    def _may_be_a_cell(self, node: Node) -> bool:
        if not dotted(node) or last_name(node) in self.types.bit_fields:
            return False
        written = self.types.of(node)
        is_known = written != Type() or bare(node).type == "field_expression"
        return is_known and not written.is_scalar and not written.layers.strip("(")

    def _hook_side(self, site: int, side: Node) -> None:
        subject = self.definitions.subject(name_of(side), (site, side.id))
        self._replaced[side.id] = f"mazegui::side({site}, {subject}, {self.text(side)})"
