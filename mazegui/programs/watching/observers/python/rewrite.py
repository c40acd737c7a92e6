"""Puts the hooks into a program's syntax tree.

Every expression is still evaluated once, in its old order, and on its old line. A hook is a placeholder
constant, which is replaced in the compiled code, so the program sees no name of ours.
"""

import ast
from collections.abc import Mapping, Sequence
from copy import deepcopy
from typing import TypeVar

from mazegui.programs.watching.facts.format import FLAT, MEMBERSHIP
from mazegui.programs.watching.observers.python import containers, syntax
from mazegui.programs.watching.observers.python.attributes import PartRewriter
from mazegui.programs.watching.observers.python.bounds import layout_of
from mazegui.programs.watching.observers.python.calls import RecursionHook, ResultHook
from mazegui.programs.watching.observers.python.cell_sets import AskedHook
from mazegui.programs.watching.observers.python.comparisons import HalvesHook, SideHook
from mazegui.programs.watching.observers.python.containers import HeapHook, MethodHook
from mazegui.programs.watching.observers.python.flat_lists import FlatHook, widths_in
from mazegui.programs.watching.observers.python.names import Names
from mazegui.programs.watching.observers.python.observer import Hook, Observer
from mazegui.programs.watching.observers.python.redrawing import (
    Reader,
    RedrawHook,
    first_statement,
    readers_in,
)
from mazegui.programs.watching.observers.python.slices import SliceHook, is_slice_of_table
from mazegui.programs.watching.observers.python.syntax import dotted, is_constant, name_of, nodes_in
from mazegui.programs.watching.observers.python.tables import TableHook
from mazegui.programs.watching.observers.python.variables import AssignmentHook, Change, PairHook

_Node = TypeVar("_Node", bound=ast.AST)
_HEAP_NAMES = {function.__name__ for function in containers.HEAP_FUNCTIONS}
_UNTOUCHED_FIELDS = ("annotation", "returns", "pattern", "type_params", "bound")
_BLOCKS = ("body", "orelse", "finalbody")


def add_hooks(
    tree: ast.Module, observer: Observer, filename: str, elsewhere: Mapping[str, Sequence[str]] | None = None
) -> dict[str, Hook]:
    """Rewrite a tree in place, and give the hook for each placeholder.

    `elsewhere` is the `returned_names` of the program's other files.
    """
    readers = readers_in(tree)
    rewriter = _Rewriter(tree, Names(tree, elsewhere or {}), observer, filename)
    rewriter.visit(tree)
    PartRewriter(rewriter, _UNTOUCHED_FIELDS).visit(tree)
    for reader in readers:
        rewriter.add_plain_body(reader)
    return rewriter.hooks


def _placed(node: _Node, at: ast.expr) -> _Node:
    """Python credits a method's call to the line on which it ends, so a hook ends where it begins."""
    start = ast.Pass(lineno=at.lineno, end_lineno=at.lineno, col_offset=0, end_col_offset=0)
    place = at if at.end_lineno == at.lineno else start
    return ast.fix_missing_locations(ast.copy_location(node, place))


def _on_no_line(statement: ast.stmt) -> ast.stmt:
    """A statement of ours has no line, so that the debugger never stops there."""
    nowhere = ast.Pass(lineno=-1, end_lineno=-1, col_offset=-1, end_col_offset=-1)
    return ast.fix_missing_locations(ast.copy_location(statement, nowhere))


def _load(name: str) -> ast.expr:
    return ast.Name(name, ast.Load())


def _only_name_in(index: ast.expr) -> str:
    """The `x` of `self.x + 1`."""
    name = dotted(index.left if isinstance(index, ast.BinOp) and is_constant(index.right) else index)
    return name.rpartition(".")[2] if name else ""


def _change_by(statement: ast.stmt, name: str) -> Change:
    if isinstance(statement, ast.AugAssign) and isinstance(statement.op, ast.Add):
        return Change.ADDS
    if isinstance(statement, ast.Assign) and name in map(dotted, nodes_in(statement.value)):
        return Change.DERIVED
    return Change.NEW


class _Rewriter(ast.NodeTransformer):
    def __init__(self, tree: ast.Module, names: Names, observer: Observer, filename: str) -> None:
        self.hooks: dict[str, Hook] = {}
        self._names = names
        self._layout = layout_of(tree)
        self._flat_widths = deepcopy(widths_in(tree))
        self._observer = observer
        self._filename = filename
        self._scopes: list[ast.AST] = []
        self._counters: list[str] = []  # These belong to the enclosing loops over `range` or `enumerate`.
        self._statement: ast.stmt = ast.Pass()  # This is the innermost statement that is being rewritten.

    def _site(self, at: ast.stmt | ast.expr, name: str, **details: object) -> tuple[Observer, int, str]:
        """Define a site, and give the first arguments for a hook there."""
        description = {"file": self._filename, "line": at.lineno, "name": name, **details}
        return self._observer, self._observer.writer.site(description), name

    def _member(self, hook: Hook, name: str) -> ast.expr:
        placeholder = f"\0hook {len(self.hooks)}"
        self.hooks[placeholder] = hook
        return ast.Attribute(ast.Constant(placeholder), name, ast.Load())

    def _call(self, hook: Hook, method: str, at: ast.expr, *arguments: ast.expr) -> ast.expr:
        return _placed(ast.Call(self._member(hook, method), [*arguments], []), at)

    def _call_statement(self, hook: Hook, method: str, *arguments: ast.expr) -> ast.stmt:
        return _on_no_line(ast.Expr(ast.Call(self._member(hook, method), [*arguments], [])))

    def generic_visit(self, node: ast.AST) -> ast.AST:
        for field, value in ast.iter_fields(node):
            if field in _UNTOUCHED_FIELDS:
                continue
            if field in _BLOCKS and isinstance(value, list):
                setattr(node, field, self._block(value))
            elif isinstance(value, list):
                value[:] = [self.visit(each) if isinstance(each, ast.AST) else each for each in value]
            elif isinstance(value, ast.AST):
                setattr(node, field, self.visit(value))
        return node

    # Statements.

    def _block(self, statements: list[ast.stmt]) -> list[ast.stmt]:
        block: list[ast.stmt] = []
        pairs: dict[tuple[str, str], ast.stmt] = {}
        for statement in statements:
            assigned = [] if isinstance(statement, ast.For) else self._assigned(statement)
            # `row += a` and then `col += b` is one move, so a pair waits until both halves are done.
            for pair in [pair for pair in pairs if not set(pair) & set(assigned)]:
                block.append(self._pair_hook(pair, pairs.pop(pair), in_for=False))
            block += self._with_assignment_hooks(statement, assigned)
            pairs |= dict.fromkeys(self._pairs(assigned, statement), statement)
        return block + [self._pair_hook(pair, statement, in_for=False) for pair, statement in pairs.items()]

    def _assigned(self, statement: ast.stmt) -> list[str]:
        if self._scopes and isinstance(self._scopes[-1], ast.ClassDef):
            return []
        names = map(dotted, syntax.targets_of(statement))
        return list(dict.fromkeys(name for name in names if name and name.count(".") < 2))

    def _pairs(self, assigned: list[str], at: ast.stmt) -> list[tuple[str, str]]:
        found = [pair for pair in self._names.pairs if set(pair) & set(assigned)]
        return [pair for pair in found if all(self._names.may_use(name, self._scopes, at) for name in pair)]

    def _with_assignment_hooks(self, statement: ast.stmt, assigned: list[str]) -> list[ast.stmt]:
        hooks = {
            name: AssignmentHook(
                *self._site(statement, name), self._scope_of(name), _change_by(statement, name)
            )
            for name in assigned
        }
        self._statement = statement
        rewritten = [self.visit(statement)]
        for target in statement.targets if isinstance(statement, ast.Delete) else ():
            if isinstance(target, ast.Subscript) and name_of(target.value) in hooks:
                target.value = self._call(hooks[name_of(target.value)], "deleting_from", target, target.value)
        for name, hook in hooks.items():
            owner, _dot, attribute = name.partition(".")
            if attribute:
                arguments = _load(owner), ast.Constant(attribute)
                rewritten.append(self._call_statement(hook, "given_attribute", *arguments))
            else:
                rewritten.append(self._call_statement(hook, "given", _load(name)))
        return rewritten

    def _scope_of(self, name: str) -> object:
        """What tells the name's scope from all others, in any file."""
        scope = self._names.scope_of(name, self._scopes)
        if isinstance(scope, ast.stmt):
            return self._filename, scope.lineno
        return "any file" if "." in name else self._filename

    def _pair_hook(self, pair: tuple[str, str], at: ast.stmt, in_for: bool) -> ast.stmt:
        hook = PairHook(*self._site(at, ", ".join(pair)), self._scope_of(pair[0]), in_for)
        if "." in pair[0]:
            owner = _load(pair[0].partition(".")[0])
            attributes = [ast.Constant(name.partition(".")[2]) for name in pair]
            return self._call_statement(hook, "at_attributes", owner, *attributes)
        # The other half may have no value yet.
        call = self._call_statement(hook, "at", *map(_load, pair))
        handler = ast.ExceptHandler(self._member(hook, "no_value"), None, [ast.Pass()])
        return _on_no_line(ast.Try([call], [handler], [], []))

    def visit_For(self, node: ast.For) -> ast.AST:
        # A loop over a list that is written out goes through directions or neighbours, which are no position.
        is_followed = not (syntax.counter_of(node) or isinstance(node.iter, ast.Tuple | ast.List))
        assigned = self._assigned(node) if is_followed else []
        hooks = [self._pair_hook(pair, node, in_for=True) for pair in self._pairs(assigned, node)]
        if isinstance(node.target, ast.Name) and assigned:
            name = node.target.id
            hook = AssignmentHook(*self._site(node, name), (self._scope_of(name), "for"), Change.NEW)
            hooks.append(self._call_statement(hook, "given_by_loop", _load(name)))
        self._in_loops(node, [node])
        node.body[:0] = hooks
        return node

    def _visit_comprehension(
        self, node: ast.ListComp | ast.SetComp | ast.DictComp | ast.GeneratorExp
    ) -> ast.AST:
        return self._in_loops(node, node.generators)

    visit_ListComp = _visit_comprehension
    visit_SetComp = _visit_comprehension
    visit_DictComp = _visit_comprehension
    visit_GeneratorExp = _visit_comprehension

    def _in_loops(self, node: ast.AST, loops: Sequence[ast.For | ast.comprehension]) -> ast.AST:
        outer = self._counters
        self._counters = [*outer, *filter(None, map(syntax.counter_of, loops))]
        self.generic_visit(node)
        self._counters = outer
        return node

    def _are_counters(self, *indexes: ast.expr) -> bool:
        return len(set(map(dotted, indexes)).intersection(self._counters)) == 2

    def visit_ClassDef(self, node: ast.ClassDef) -> ast.AST:
        return self._in_scope(node)

    def visit_AsyncFunctionDef(self, node: ast.AsyncFunctionDef) -> ast.AST:
        return self._in_scope(node)

    def _in_scope(self, node: ast.AST) -> ast.AST:
        self._scopes.append(node)
        self.generic_visit(node)
        self._scopes.pop()
        return node

    def visit_FunctionDef(self, node: ast.FunctionDef) -> ast.AST:
        self._in_scope(node)
        if node in self._names.recursive:
            parameters = [each.arg for each in (*node.args.posonlyargs, *node.args.args)]
            hook = RecursionHook(*self._site(node, node.name), parameters)
            first = first_statement(node)
            enter = self._call_statement(hook, "enter", *map(_load, parameters))
            body = ast.Try(node.body[first:], [], [], [self._call_statement(hook, "leave")])
            node.body[first:] = [enter, _on_no_line(body)]
        return node

    def add_plain_body(self, reader: Reader) -> None:
        hook = RedrawHook(self._observer)
        first = first_statement(reader.function)
        body = reader.function.body[first:]
        if reader.paints:
            painting = ast.Try(deepcopy(reader.plain_body), [], [], [self._call_statement(hook, "end")])
            body = [ast.If(ast.Call(self._member(hook, "begin"), [], []), [painting], body)]
        is_plain = ast.Attribute(self._member(hook, "plain"), "is_on", ast.Load())
        reader.function.body[first:] = [_on_no_line(ast.If(is_plain, reader.plain_body, body))]

    # Expressions.

    def visit_Name(self, node: ast.Name | ast.Constant) -> ast.AST:
        """Most nodes are these, and nothing in them needs a hook."""
        return node

    visit_Constant = visit_Name

    def visit_Subscript(self, node: ast.Subscript) -> ast.AST:
        inner = node.value
        index = node.slice
        if is_slice_of_table(node):
            return self._slice_of_table(node)
        if isinstance(node.ctx, ast.Del) or isinstance(index, ast.Slice):
            return self.generic_visit(node)
        if isinstance(inner, ast.Subscript) and not isinstance(inner.slice, ast.Slice | ast.Tuple):
            literal = is_constant(inner.slice) or is_constant(index)
            sweeps = self._are_counters(inner.slice, index)
            indexes = [_only_name_in(inner.slice), _only_name_in(index)]
            site = self._site(node, name_of(inner.value), literal=literal, sweeps=sweeps, indexes=indexes)
            hook = TableHook(*site, deepcopy(index))
            node.value = self._call(hook, "row", inner, self.visit(inner.value), self.visit(inner.slice))
        elif isinstance(index, ast.Constant | ast.UnaryOp):
            node.value = self.visit(inner)
        else:
            sweeps = isinstance(index, ast.Tuple) and self._are_counters(*index.elts)
            site = self._site(node, name_of(inner), literal=is_constant(index), sweeps=sweeps)
            held = self._maybe_flat(self._maybe_neighbours(self.visit(inner), node), node)
            node.value = self._call(TableHook(*site, None), "keyed", inner, held)
            if isinstance(node.ctx, ast.Load):
                node.slice = self._sought(index)
                return node
        node.slice = self.visit(index)
        return node

    def _slice_of_table(self, node: ast.Subscript) -> ast.AST:
        inner = node.value
        if isinstance(inner, ast.Subscript) and isinstance(node.slice, ast.Slice):
            hook = SliceHook(*self._site(node, name_of(inner.value), sweeps=True))
            node.value = self._call(hook, "row", inner, self.visit(inner.value), self.visit(inner.slice))
        else:
            hook = SliceHook(*self._site(node, name_of(inner), sweeps=True))
            node.value = self._call(hook, "array", inner, self.visit(inner))
        node.slice = self.visit(node.slice)
        return node

    def _maybe_flat(self, held: ast.expr, at: ast.Subscript) -> ast.expr:
        name = dotted(at.value)
        if not (name and self._flat_widths):
            return held
        hook = FlatHook(*self._site(at, name, form=FLAT), self._flat_widths)
        return self._call(hook, "flat", at.value, held)

    def _maybe_neighbours(self, held: ast.expr, at: ast.Subscript) -> ast.expr:
        is_read = isinstance(at.ctx, ast.Load)
        return self._asked(held, "subscripted") if is_read and dotted(at.value) else held

    def _asked(self, held: ast.expr, method: str) -> ast.expr:
        hook = AskedHook(*self._site(held, name_of(held), form=MEMBERSHIP), self._layout)
        return self._call(hook, method, held, held)

    def _sought(self, key: ast.expr) -> ast.expr:
        """Rewrite what is looked up in a collection. After a search, that may be its goal."""
        is_a_pair = isinstance(key, ast.Tuple) and len(key.elts) == 2
        has_a_slice = any(isinstance(node, ast.Slice | ast.Starred) for node in nodes_in(key))
        if has_a_slice or not (dotted(key) or is_a_pair):
            visited: ast.expr = self.visit(key)
            return visited
        hook = SideHook(*self._site(key, name_of(key)))
        return self._call(hook, "side", key, self.visit(key))

    def visit_Call(self, node: ast.Call) -> ast.AST:
        function = node.func
        called = syntax.called_name(node)
        heap = dotted(node.args[0]) if called in _HEAP_NAMES and node.args and not node.keywords else None
        result_hook = self._result_hook(node)
        printed = [syntax.names_in(each) for each in node.args] if called == "print" else []
        self.generic_visit(node)
        if heap:
            node.func = self._call(HeapHook(*self._site(node, heap)), "using", function, function)
        elif isinstance(function, ast.Attribute) and called in containers.CHANGES and dotted(function.value):
            hook = MethodHook(*self._site(node, name_of(function.value)), called)
            is_a_lookup = called == "get" and bool(node.args)
            held = self._asked(function.value, "subscripted") if is_a_lookup else function.value
            function.value = self._call(hook, "on", function.value, held)
        if called == "get" and node.args and dotted(node.args[0]):
            node.args[0] = self._sought(node.args[0])
        self._hook_printed(node, printed)
        if result_hook:
            return self._call(result_hook, "result", node, self._call(result_hook, "now", node), node)
        return node

    def _result_hook(self, call: ast.Call) -> ResultHook | None:
        """A hook for a call of one of the program's own functions, unless a recursion makes that call."""
        called = syntax.called_name(call)
        if called not in self._names.returned or self._names.recursive.intersection(self._scopes):
            return None
        statement = self._statement
        assigned = [name for target in syntax.targets_of(statement) for name in syntax.names_in(target)]
        words = list(dict.fromkeys([*assigned, called, *self._names.returned[called]]))
        discards = isinstance(statement, ast.Expr) and statement.value is call
        return ResultHook(*self._site(call, f"{called}()", words=words, discards=discards))

    def _hook_printed(self, call: ast.Call, names: list[list[str]]) -> None:
        """`names` has those that each argument of a `print` uses."""
        for position, words in enumerate(names):
            argument = call.args[position]
            if words and not isinstance(argument, ast.Starred | ast.JoinedStr):
                hook = ResultHook(*self._site(argument, words[0], words=words))
                call.args[position] = self._call(hook, "shown", argument, argument)

    def visit_BoolOp(self, node: ast.BoolOp) -> ast.AST:
        halves = syntax.halves_compared(node)
        if not halves:
            return self.generic_visit(node)
        sides = [[half.left for half in halves], [half.comparators[0] for half in halves]]
        hook = HalvesHook(*self._site(node, ""), deepcopy(sides))
        self.generic_visit(node)
        for which, half in enumerate(halves):
            half.comparators[0] = self._call(hook, "half", half, half.comparators[0], ast.Constant(which))
        return node

    def _membership(self, node: ast.Compare) -> ast.AST:
        may_ask_of_a_cell = len(node.ops) == 1 and not isinstance(node.left, ast.Constant)
        self.generic_visit(node)
        if dotted(node.left):
            node.left = self._sought(node.left)
        if may_ask_of_a_cell and dotted(node.comparators[0]):
            node.comparators[0] = self._asked(node.comparators[0], "asked")
        return node

    def visit_Compare(self, node: ast.Compare) -> ast.AST:
        if isinstance(node.ops[0], ast.In | ast.NotIn):
            return self._membership(node)
        if not syntax.may_compare_cells(node):
            return self.generic_visit(node)
        observer, site, _name = self._site(node, "")
        left = SideHook(observer, site, name_of(node.left))
        right = SideHook(observer, site, name_of(node.comparators[0]))
        self.generic_visit(node)
        node.left = self._call(left, "side", node.left, node.left)
        node.comparators[0] = self._call(right, "side", node.comparators[0], node.comparators[0])
        return node
