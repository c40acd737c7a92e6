"""What a program's text says about its names: which go in pairs, where each lives, and which recurse."""

import ast
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import pairwise

from mazegui.programs.watching.observers.python.syntax import dotted, names_in, nodes_in

_SCOPES = (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef, ast.Lambda)
_NOT_ENTERED = (*_SCOPES, ast.Name, ast.Constant)
_MAY_HOLD_A_PAIR = (ast.Subscript, ast.Tuple, ast.List, ast.Call)


class Names:
    def __init__(self, tree: ast.Module, elsewhere: Mapping[str, Sequence[str]]) -> None:
        """`elsewhere` is the `returned_names` of the program's other files."""
        nodes = nodes_in(tree)
        functions = [node for node in nodes if isinstance(node, ast.FunctionDef)]
        self._tree = tree
        self.pairs = _pairs(nodes)  # These names stand side by side, as the halves of a cell do.
        self.recursive = _recursive(functions)
        self.returned = {**elsewhere, **returned_names(functions)}
        for alias in (node for node in nodes if isinstance(node, ast.alias)):
            if alias.asname and alias.name in elsewhere:
                self.returned.setdefault(alias.asname, elsewhere[alias.name])
        self._locals: dict[ast.AST, set[str]] = {}
        self._declared: dict[ast.AST, dict[str, int]] = {}  # These are the lines of `global` and `nonlocal`.
        for scope in (tree, *(node for node in nodes if isinstance(node, _SCOPES))):
            self._read_scope(scope)

    def _read_scope(self, scope: ast.AST) -> None:
        own = list(_own_nodes(scope))
        outer = [node for node in own if isinstance(node, ast.Global | ast.Nonlocal)]
        self._declared[scope] = {name: node.lineno for node in outer for name in node.names}
        bound = {node.id for node in own if isinstance(node, ast.Name) and type(node.ctx) is ast.Store}
        bound |= {node.arg for node in own if isinstance(node, ast.arg)}
        self._locals[scope] = bound - set(self._declared[scope])

    def scope_of(self, name: str, scopes: list[ast.AST]) -> ast.AST:
        """Where a name lives. An attribute lives in the class whose method assigns to it."""
        if "." in name:
            return next((scope for scope in reversed(scopes) if isinstance(scope, ast.ClassDef)), self._tree)
        return next((scope for scope in reversed(scopes) if name in self._locals[scope]), self._tree)

    def may_use(self, name: str, scopes: list[ast.AST], at: ast.stmt) -> bool:
        """Python refuses a name that is used above its `global` statement."""
        return self._declared[scopes[-1] if scopes else self._tree].get(name, 0) < at.lineno


def returned_names(nodes: Iterable[ast.AST]) -> dict[str, list[str]]:
    """For the name of each function among these, the names in its `return` statements."""
    returned: dict[str, list[str]] = {}
    for function in (node for node in nodes if isinstance(node, ast.FunctionDef)):
        returns = [node for node in _own_nodes(function) if isinstance(node, ast.Return)]
        names = returned.setdefault(function.name, [])
        names += [name for each in returns for name in names_in(each)]
    return returned


def _own_nodes(scope: ast.AST) -> list[ast.AST]:
    """All that is in a scope, but not in an inner one. Each node comes just before those within it."""
    own = []
    waiting = [*ast.iter_child_nodes(scope)][::-1]
    while waiting:
        node = waiting.pop()
        own.append(node)
        if not isinstance(node, _NOT_ENTERED):
            waiting += [*ast.iter_child_nodes(node)][::-1]
    return own


def _base(node: ast.AST) -> str | None:
    """The `row` of `row + step`."""
    return _base(node.left) if isinstance(node, ast.BinOp) else dotted(node)


def _side_by_side(node: ast.AST) -> Iterator[tuple[ast.AST, ast.AST]]:
    match node:
        case ast.Subscript(ast.Subscript(_, first), second):
            yield first, second
        case ast.Tuple([first, second]) | ast.List([first, second]):
            yield first, second
        case ast.Call(_, arguments):
            for both in pairwise(arguments):
                if len(arguments) == 2 or any(isinstance(each, ast.BinOp) for each in both):
                    yield both


def _pairs(nodes: list[ast.AST]) -> list[tuple[str, str]]:
    found: dict[frozenset[str], tuple[str, str]] = {}
    for node in (each for each in nodes if isinstance(each, _MAY_HOLD_A_PAIR)):
        for left, right in _side_by_side(node):
            first = _base(left)
            second = _base(right)
            if not (first and second) or first == second or first.count(".") > 1:
                continue
            have_one_owner = first.rpartition(".")[0] == second.rpartition(".")[0]
            if have_one_owner:
                found.setdefault(frozenset((first, second)), (first, second))
    return list(found.values())


def _recursive(functions: list[ast.FunctionDef]) -> set[ast.FunctionDef]:
    """The functions that can call themselves, also by way of others. A generator's frames are no stack."""
    calls: dict[str, set[str]] = {}
    for function in functions:
        called = (node.func for node in nodes_in(function) if isinstance(node, ast.Call))
        names = {(dotted(each) or "").removeprefix("self.") for each in called}
        calls.setdefault(function.name, set()).update(names)
    found = set()
    for function in functions:
        reached = list(calls[function.name])
        for name in reached:
            reached += calls.get(name, set()).difference(reached)
        yields = any(isinstance(node, ast.Yield | ast.YieldFrom) for node in _own_nodes(function))
        if function.name in reached and not yields:
            found.add(function)
    return found
