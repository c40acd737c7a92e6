"""The hooks on the parts of a cell, and the second pass over a program's tree, which puts them in.

    cell.visited           becomes   hook.read(cell).visited
    cell.visited = True    becomes   hook.stand_in(cell).visited = True
    cell["top"]            becomes   hook.keyed(cell)["top"]
    getattr(cell, side)    becomes   hook.using(getattr)(cell, side)

A statement that may change a collection in place, such as `cell.walls[side] = False`, is followed by
`hook.settle()`. Each hook hands back any value that is no cell of a table.
"""

import ast
from typing import Any, Protocol

from mazegui.programs.watching.observers.python.cell_tables import CellTables
from mazegui.programs.watching.observers.python.comparisons import SideHook
from mazegui.programs.watching.observers.python.containers import CHANGES
from mazegui.programs.watching.observers.python.observer import Hook, Observer, hide_hook
from mazegui.programs.watching.observers.python.syntax import called_name, name_of, nodes_in
from mazegui.programs.watching.observers.python.tables import DictCellStandIn, TableHook


class PartHook(Hook):
    def __init__(self, observer: Observer, site: int, name: str) -> None:
        super().__init__(observer, site, name)
        self._cells = observer.cells
        self._objects = observer.cells.objects

    def read(self, owner: Any) -> Any:
        if id(owner) in self._objects:
            self._cells.read(*self._objects[id(owner)], self.name, self.site)
        return owner

    def stand_in(self, owner: Any) -> Any:
        return _ObjectStandIn(self._cells, owner, self.site) if id(owner) in self._objects else owner

    def keyed(self, owner: Any) -> Any:
        is_a_cell = type(owner) is dict and id(owner) in self._objects
        return DictCellStandIn(self._cells, owner, self.site) if is_a_cell else owner

    def using(self, function: Any) -> Any:
        if not self._objects or (function is not getattr and function is not setattr):
            return function

        def watched(owner: Any, *others: Any) -> Any:
            try:
                result = function(owner, *others)
            except BaseException as error:
                hide_hook(error)
                raise
            if id(owner) in self._objects:
                note = self._cells.read if function is getattr else self._cells.assigned
                note(*self._objects[id(owner)], others[0], self.site)
            return result

        return watched

    def settle(self) -> None:
        if self._cells.touched:
            self._cells.settle(self.site)


class _ObjectStandIn:
    """It stands for a cell while one of its attributes is assigned to, which `+=` reads first."""

    def __init__(self, cells: CellTables, owner: Any, site: int) -> None:
        object.__setattr__(self, "held", (cells, owner, site))

    def __getattribute__(self, name: str) -> Any:
        _cells, owner, _site = object.__getattribute__(self, "held")
        try:
            return getattr(owner, name)
        except BaseException as error:
            hide_hook(error)
            raise

    def __setattr__(self, name: str, value: Any) -> None:
        cells, owner, site = object.__getattribute__(self, "held")
        try:
            setattr(owner, name, value)
        except BaseException as error:
            hide_hook(error)
            raise
        cells.assigned(*cells.objects[id(owner)], name, site)


class CellSideHook(SideHook):
    """In `grid[row][col] == goal`, a side counts only if it is a cell object, and not a symbol."""

    def cell(self, value: Any) -> Any:
        return self.side(value) if id(value) in self.observer.cells.objects else value


class FirstPass(Protocol):
    hooks: dict[str, Hook]

    def _site(self, at: ast.stmt | ast.expr, name: str) -> tuple[Observer, int, str]: ...
    def _call(self, hook: Hook, method: str, at: ast.expr, *arguments: ast.expr) -> ast.expr: ...
    def _call_statement(self, hook: Hook, method: str, *arguments: ast.expr) -> ast.stmt: ...


class PartRewriter(ast.NodeTransformer):
    """It comes second, since the first pass knows variables by names such as `self.queue`."""

    def __init__(self, first: FirstPass, untouched: tuple[str, ...]) -> None:
        """It does not go into the `untouched` fields of any node."""
        self._first = first
        self._untouched = untouched
        self._class_name = ""

    def generic_visit(self, node: ast.AST) -> ast.AST:
        set_aside = {field: getattr(node, field) for field in self._untouched if hasattr(node, field)}
        for field in set_aside:
            setattr(node, field, None)
        super().generic_visit(node)
        for field, value in set_aside.items():
            setattr(node, field, value)
        return node

    def visit_Name(self, node: ast.Name | ast.Constant) -> ast.AST:
        """Most nodes are these, and nothing in them needs a hook."""
        return node

    visit_Constant = visit_Name

    def visit_ClassDef(self, node: ast.ClassDef) -> ast.AST:
        outer = self._class_name
        self._class_name = node.name.lstrip("_")
        self.generic_visit(node)
        self._class_name = outer
        return node

    def _hook_called_by(self, node: ast.AST) -> Hook | None:
        match node:
            case ast.Call(ast.Attribute(ast.Constant(str(placeholder)))):
                return self._first.hooks.get(placeholder)
        return None

    def _hook_for(self, owner: ast.expr, name: str) -> PartHook:
        """The site of `grid[row][col]` knows whether it sweeps the table, so its attribute shares that."""
        shared = self._hook_called_by(owner.value) if isinstance(owner, ast.Subscript) else None
        if isinstance(shared, TableHook):
            return PartHook(shared.observer, shared.site, name)
        return PartHook(*self._first._site(owner, name))

    def visit_Attribute(self, node: ast.Attribute) -> ast.AST:
        owner = node.value
        name = node.attr
        if isinstance(owner, ast.Constant) or isinstance(node.ctx, ast.Del) or name.endswith("__"):
            return self.generic_visit(node)
        is_private = name.startswith("__") and self._class_name
        hook = self._hook_for(owner, f"_{self._class_name}{name}" if is_private else name)
        method = "read" if isinstance(node.ctx, ast.Load) else "stand_in"
        node.value = self._first._call(hook, method, owner, self.visit(owner))
        return node

    def visit_Subscript(self, node: ast.Subscript) -> ast.AST:
        owner = node.value
        has_a_name = isinstance(node.slice, ast.Constant) and type(node.slice.value) is str
        is_hooked = self._hook_called_by(owner)
        self.generic_visit(node)
        if has_a_name and not is_hooked and not isinstance(node.ctx, ast.Del):
            node.value = self._first._call(self._hook_for(owner, ""), "keyed", owner, node.value)
        return node

    def visit_Call(self, node: ast.Call) -> ast.AST:
        function = node.func
        if isinstance(function, ast.Attribute):  # A method is no part of a cell.
            function.value = self.visit(function.value)
        elif called_name(node) in ("getattr", "setattr") and node.args and not node.keywords:
            node.func = self._first._call(self._hook_for(function, ""), "using", function, function)
        else:
            node.func = self.visit(function)
        node.args = [self.visit(each) for each in node.args]
        node.keywords = [self.visit(each) for each in node.keywords]
        return node

    def visit_Compare(self, node: ast.Compare) -> ast.AST:
        sides = [node.left, *node.comparators]
        is_equality = len(sides) == 2 and isinstance(node.ops[0], ast.Eq | ast.NotEq | ast.Is | ast.IsNot)
        is_wanted = is_equality and all(map(_may_be_a_cell, sides))
        if not (is_wanted and any(isinstance(side, ast.Subscript) for side in sides)):
            return self.generic_visit(node)
        observer, site, _name = self._first._site(node, "")
        names = ["" if isinstance(side, ast.Subscript) else name_of(side) for side in sides]
        left, right = (CellSideHook(observer, site, name) for name in names)
        self.generic_visit(node)
        node.left = self._first._call(left, "cell", node.left, node.left)
        node.comparators[0] = self._first._call(right, "cell", node.comparators[0], node.comparators[0])
        return node

    def _visit_statement(self, node: ast.stmt) -> ast.AST | list[ast.stmt]:
        changes_in_place = self._changes_in_place(node)
        self.generic_visit(node)
        if not changes_in_place:
            return node
        return [node, self._first._call_statement(PartHook(*self._first._site(node, "")), "settle")]

    visit_Assign = _visit_statement
    visit_AugAssign = _visit_statement
    visit_Delete = _visit_statement
    visit_Expr = _visit_statement

    def _changes_in_place(self, statement: ast.stmt) -> bool:
        if isinstance(statement, ast.Expr):
            return any(
                isinstance(node, ast.Call) and called_name(node) in CHANGES for node in nodes_in(statement)
            )
        subscripts = (node for node in nodes_in(statement) if isinstance(node, ast.Subscript))
        return any(not isinstance(node.ctx, ast.Load) for node in subscripts)


def _may_be_a_cell(side: ast.expr) -> bool:
    """A name in capitals is a symbol, such as WALL."""
    return isinstance(side, ast.Subscript | ast.Name | ast.Attribute) and not name_of(side).isupper()
