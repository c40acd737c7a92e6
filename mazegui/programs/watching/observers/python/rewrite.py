"""Puts the hooks into a program's syntax tree.

Every expression is still evaluated once, and in its old order, on its old line. A hook is a placeholder
constant, which `loops.bind` replaces, so the program sees no name of ours.
"""

import ast
from collections.abc import Iterator, Sequence
from copy import deepcopy
from typing import Any, TypeVar

from mazegui.programs.watching.observers.python import variables
from mazegui.programs.watching.observers.python.facts import Facts, Site
from mazegui.programs.watching.observers.python.names import Names, dotted
from mazegui.programs.watching.observers.python.tables import TableSite
from mazegui.programs.watching.observers.python.variables import (
    AssignmentSite,
    CallSite,
    ComparisonSite,
    HeapSite,
    MethodSite,
    PairSite,
    ReturnSite,
)

_Node = TypeVar("_Node", bound=ast.AST)
_HEAP_NAMES = {function.__name__ for function in variables.HEAP_FUNCTIONS}
_UNTOUCHED_FIELDS = ("annotation", "returns", "pattern", "type_params", "bound")
_BLOCKS = ("body", "orelse", "finalbody")
_LONGEST_NAME = 30


def add_hooks(tree: ast.Module, facts: Facts) -> dict[str, Site]:
    """Rewrite a tree in place, and give the site for each placeholder."""
    rewriter = _Rewriter(Names(tree), facts)
    rewriter.visit(tree)
    return rewriter.sites


def _placed(node: _Node, at: ast.AST) -> _Node:
    return ast.fix_missing_locations(ast.copy_location(node, at))


def _name_of(node: ast.expr) -> str:
    return dotted(node) or ast.unparse(node)[:_LONGEST_NAME]


def _load(name: str) -> ast.expr:
    return ast.Name(name, ast.Load())


def _is_constant(node: ast.expr) -> bool:
    if isinstance(node, ast.Tuple):
        return all(map(_is_constant, node.elts))
    return isinstance(node.operand if isinstance(node, ast.UnaryOp) else node, ast.Constant)


def _counter(loop: ast.For | ast.comprehension) -> str | None:
    """The variable of a loop that counts through whole rows or columns, and not just round one cell."""
    match loop.iter, loop.target:
        case ast.Call(ast.Name("range"), [ast.BinOp() | ast.UnaryOp() as first, _]), _ if (
            "len" not in ast.dump(first)
        ):
            return None
        case (ast.Call(ast.Name("range")), ast.Name(name)) | (
            ast.Call(ast.Name("enumerate")),
            ast.Tuple([ast.Name(name), _]),
        ):
            return name
    return None


def _targets(statement: ast.AST) -> Iterator[ast.expr]:
    """The names and attributes that a statement assigns to, or changes by a constant index or a slice."""
    match statement:
        case ast.Assign(targets) | ast.Delete(targets):
            waiting = list(targets)
        case ast.AugAssign(target) | ast.For(target) | ast.AnnAssign(target, value=ast.expr()):
            waiting = [target]
        case _:
            return
    deletes = isinstance(statement, ast.Delete)
    for target in waiting:
        if isinstance(target, ast.Tuple | ast.List):
            waiting += target.elts
        elif isinstance(target, ast.Subscript):
            if deletes or isinstance(target.slice, ast.Slice) or _is_constant(target.slice):
                yield target.value
        elif not deletes:
            yield target


class _Rewriter(ast.NodeTransformer):
    def __init__(self, names: Names, facts: Facts) -> None:
        self.sites: dict[str, Site] = {}
        self._names, self._facts = names, facts
        self._scopes: list[ast.AST] = []
        self._counters: list[str] = []  # of the enclosing loops over `range` or `enumerate`

    def _key(self, site: Site) -> str:
        self.sites[key := f"\0site {len(self.sites)}"] = site
        return key

    def _call(self, site: Site, method: str, at: ast.AST, *arguments: ast.expr) -> ast.expr:
        hook = ast.Attribute(ast.Constant(self._key(site)), method, ast.Load())
        return _placed(ast.Call(hook, [*arguments], []), at)

    def _statement(self, site: Site, method: str, at: ast.AST, *arguments: ast.expr) -> ast.stmt:
        return _placed(ast.Expr(self._call(site, method, at, *arguments)), at)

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
            hooks = self._assignment_hooks(statement, assigned)
            block += [self.visit(statement), *hooks]
            pairs |= dict.fromkeys(self._pairs(assigned, statement), statement)
        return block + [self._pair_hook(pair, statement, in_for=False) for pair, statement in pairs.items()]

    def _assigned(self, statement: ast.stmt) -> list[str]:
        if self._scopes and isinstance(self._scopes[-1], ast.ClassDef):
            return []
        names = [name for target in _targets(statement) if (name := dotted(target)) and name.count(".") < 2]
        return list(dict.fromkeys(names))

    def _pairs(self, assigned: list[str], at: ast.stmt) -> list[tuple[str, str]]:
        found = [pair for pair in self._names.pairs if set(pair) & set(assigned)]
        return [pair for pair in found if all(self._names.may_use(name, self._scopes, at) for name in pair)]

    def _assignment_hooks(self, statement: ast.stmt, assigned: list[str]) -> list[ast.stmt]:
        hooks = []
        adds = isinstance(statement, ast.AugAssign) and isinstance(statement.op, ast.Add)
        for name in assigned:
            site = AssignmentSite(self._facts, statement.lineno, name, self._scope_of(name), adds)
            owner, _dot, attribute = name.partition(".")
            if attribute:
                hooks.append(
                    self._statement(site, "given_attribute", statement, _load(owner), ast.Constant(attribute))
                )
            else:
                hooks.append(self._statement(site, "given", statement, _load(name)))
        return hooks

    def _scope_of(self, name: str) -> object:
        return id(self._names.scope_of(name, self._scopes))

    def _pair_hook(self, pair: tuple[str, str], at: ast.stmt, in_for: bool) -> ast.stmt:
        site = PairSite(self._facts, at.lineno, ", ".join(pair), self._scope_of(pair[0]), in_for)
        (owner, _dot, first), (_owner, _dot, second) = (name.partition(".") for name in pair)
        if first:
            halves = ast.Constant(first), ast.Constant(second)
            return self._statement(site, "at_attributes", at, _load(owner), *halves)
        # The other half may have no value yet.
        hook = self._statement(site, "at", at, *map(_load, pair))
        no_value = ast.Attribute(ast.Constant(self._key(site)), "no_value", ast.Load())
        return _placed(ast.Try([hook], [ast.ExceptHandler(no_value, None, [ast.Pass()])], [], []), at)

    def visit_For(self, node: ast.For) -> ast.AST:
        assigned = self._assigned(node)
        pairs = [] if _counter(node) else self._pairs(assigned, node)
        hooks = [self._pair_hook(pair, node, in_for=True) for pair in pairs]
        self._in_loops(node, [node])
        node.body[:0] = hooks
        return node

    def visit_ListComp(self, node: ast.ListComp | ast.SetComp | ast.DictComp | ast.GeneratorExp) -> ast.AST:
        return self._in_loops(node, node.generators)

    visit_SetComp = visit_DictComp = visit_GeneratorExp = visit_ListComp

    def _in_loops(self, node: ast.AST, loops: Sequence[ast.For | ast.comprehension]) -> ast.AST:
        outer = self._counters
        self._counters = [*outer, *(name for loop in loops if (name := _counter(loop)))]
        self.generic_visit(node)
        self._counters = outer
        return node

    def _counted(self, *indexes: ast.expr) -> bool:
        return len({name for each in indexes if (name := dotted(each)) in self._counters}) == 2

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
            site = CallSite(self._facts, node.lineno, node.name)
            first = int(ast.get_docstring(node) is not None)
            arguments = [_load(each.arg) for each in (*node.args.posonlyargs, *node.args.args)]
            enter = self._statement(site, "enter", node, *arguments)
            body = ast.Try(node.body[first:], [], [], [self._statement(site, "leave", node)])
            node.body[first:] = [enter, _placed(body, node)]
        return node

    def visit_Return(self, node: ast.Return) -> ast.AST:
        self.generic_visit(node)
        if node.value and not isinstance(node.value, ast.Constant | ast.Compare):
            site = ReturnSite(self._facts, node.lineno, getattr(self._scopes[-1], "name", "") + "()")
            node.value = self._call(site, "gives", node.value, node.value)
        return node

    # Expressions.

    def visit_Subscript(self, node: ast.Subscript) -> ast.AST:
        inner, index = node.value, node.slice
        if isinstance(node.ctx, ast.Del) or isinstance(index, ast.Slice):
            return self.generic_visit(node)
        if isinstance(inner, ast.Subscript) and not isinstance(inner.slice, ast.Slice | ast.Tuple):
            written = _is_constant(inner.slice) or _is_constant(index)
            site = TableSite(
                self._facts,
                node.lineno,
                _name_of(inner.value),
                deepcopy(index),
                written,
                self._counted(inner.slice, index),
            )
            node.value = self._call(site, "row", inner, self.visit(inner.value), self.visit(inner.slice))
        elif isinstance(index, ast.Constant | ast.UnaryOp):
            node.value = self.visit(inner)
        else:
            sweeps = isinstance(index, ast.Tuple) and self._counted(*index.elts)
            site = TableSite(self._facts, node.lineno, _name_of(inner), None, _is_constant(index), sweeps)
            node.value = self._call(site, "keyed", inner, self.visit(inner))
        node.slice = self.visit(index)
        return node

    def visit_Call(self, node: ast.Call) -> ast.AST:
        function = node.func
        called = function.attr if isinstance(function, ast.Attribute) else getattr(function, "id", "")
        heap = dotted(node.args[0]) if called in _HEAP_NAMES and node.args and not node.keywords else None
        self.generic_visit(node)
        if heap:
            node.func = self._call(HeapSite(self._facts, node.lineno, heap), "using", function, function)
        elif (
            isinstance(function, ast.Attribute)
            and called in variables.CHANGES
            and (name := dotted(function.value))
        ):
            site = MethodSite(self._facts, node.lineno, name, called)
            function.value = self._call(site, "on", function.value, function.value)
        return node

    def visit_BoolOp(self, node: ast.BoolOp) -> ast.AST:
        """`row == a and col == b` compares a cell by halves."""
        halves: list[Any] = [each for each in node.values if _is_equality(each)]
        # `row == a or col == b` asks about a whole row and a whole column.
        halves = [each for each in halves if isinstance(each.ops[0], ast.Eq) == isinstance(node.op, ast.And)]
        names = tuple(dotted(each.left) or ast.unparse(each.left).partition("[")[0] for each in halves[:2])
        plain_halves = all(ast.unparse(each.left).count("[") < 2 for each in halves[:2])
        if (
            len(names) == 2
            and plain_halves
            and (self._names.is_pair(names) or "[" in ast.unparse(halves[0].left))
        ):
            first, second = (ComparisonSite(self._facts, node.lineno, name) for name in names)
            first.other_half = second
            self.generic_visit(node)
            for site, half in (first, halves[0]), (second, halves[1]):
                half.comparators[0] = self._call(site, "side", half, half.comparators[0])
            return node
        return self.generic_visit(node)

    def visit_Compare(self, node: ast.Compare) -> ast.AST:
        sides = [node.left, *node.comparators]
        may_be_cells = _is_equality(node) and all(
            dotted(side) or isinstance(side, ast.Tuple | ast.List | ast.Subscript) for side in sides
        )
        names = [dotted(side) or (isinstance(side, ast.Tuple | ast.List) and "()") for side in sides]
        self.generic_visit(node)
        if may_be_cells:
            node.left, node.comparators[0] = (
                self._call(ComparisonSite(self._facts, node.lineno, name), "side", side, side)
                if name
                else side
                for side, name in zip([node.left, *node.comparators], names, strict=True)
            )
        return node


def _is_equality(node: ast.AST) -> bool:
    return (
        isinstance(node, ast.Compare) and len(node.ops) == 1 and isinstance(node.ops[0], ast.Eq | ast.NotEq)
    )
