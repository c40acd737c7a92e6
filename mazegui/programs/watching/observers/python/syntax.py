"""Small questions about pieces of a program's syntax tree."""

import ast
from collections.abc import Iterator

_LONGEST_NAME = 30


def nodes_in(top: ast.AST) -> list[ast.AST]:
    """What `ast.walk` gives, in its order. Its three generators for each node take thrice as long."""
    nodes = [top]
    for node in nodes:  # It grows meanwhile.
        for field in node._fields:
            value = getattr(node, field, None)
            if isinstance(value, ast.AST):
                nodes.append(value)
            elif type(value) is list:
                nodes += [each for each in value if isinstance(each, ast.AST)]
    return nodes


def dotted(node: ast.AST) -> str | None:
    """The text of a name such as `queue` or `self.queue`."""
    if isinstance(node, ast.Attribute):
        owner = dotted(node.value)
        return f"{owner}.{node.attr}" if owner else None
    return node.id if isinstance(node, ast.Name) else None


def name_of(node: ast.expr) -> str:
    return dotted(node) or ast.unparse(node)[:_LONGEST_NAME]


def called_name(call: ast.Call) -> str:
    """The `pop` of `queue.pop()`, or the `search` of `search()`."""
    function = call.func
    if isinstance(function, ast.Attribute):
        return function.attr
    return function.id if isinstance(function, ast.Name) else ""


def names_in(node: ast.AST) -> list[str]:
    """The names and attributes that are used anywhere in it."""
    nodes = nodes_in(node)
    names = [each.id for each in nodes if isinstance(each, ast.Name)]
    return names + [each.attr for each in nodes if isinstance(each, ast.Attribute)]


def is_constant(node: ast.expr) -> bool:
    if isinstance(node, ast.Tuple):
        return all(map(is_constant, node.elts))
    unsigned = node.operand if isinstance(node, ast.UnaryOp) else node
    return isinstance(unsigned, ast.Constant)


def counter_of(loop: ast.For | ast.comprehension) -> str | None:
    """The variable of a loop that counts through whole rows or columns, and not just round one cell."""
    match loop.iter, loop.target:
        case ast.Call(ast.Name("range"), [ast.BinOp() | ast.UnaryOp() as first, _]), _:
            return dotted(loop.target) if "len" in names_in(first) else None
        case ast.Call(ast.Name("range")), ast.Name(name):
            return name
        case ast.Call(ast.Name("enumerate")), ast.Tuple([ast.Name(name), _]):
            return name
    return None


def targets_of(statement: ast.AST) -> Iterator[ast.expr]:
    """The names and attributes that a statement assigns to, or changes by a constant index or a slice."""
    match statement:
        case ast.Assign(targets) | ast.Delete(targets):
            waiting = list(targets)
        case ast.AugAssign(target) | ast.For(target) | ast.AnnAssign(target, value=ast.expr()):
            waiting = [target]
        case _:
            return
    deletes = isinstance(statement, ast.Delete)
    deleted = {each.id for each in waiting if deletes and isinstance(each, ast.Name)}  # as in `del a[0], a`
    for target in waiting:
        if isinstance(target, ast.Tuple | ast.List):
            waiting += target.elts
        elif isinstance(target, ast.Subscript):
            is_changed = deletes or isinstance(target.slice, ast.Slice) or is_constant(target.slice)
            if is_changed and deleted.isdisjoint(names_in(target.value)):
                yield target.value
        elif not deletes:
            yield target


def _is_table_cell(node: ast.expr) -> bool:
    """`maze[r][c]` is one, but `route[-1][0]` is half of a pair."""
    if not isinstance(node, ast.Subscript):
        return False
    has_two_indexes = isinstance(node.value, ast.Subscript) or isinstance(node.slice, ast.Tuple)
    return has_two_indexes and not is_constant(node.slice)


def _sides_of_equality(node: ast.AST) -> list[ast.expr]:
    """Both sides of a test such as `a == b`, unless one of them is a symbol of a table."""
    match node:
        case ast.Compare(left, [ast.Eq() | ast.NotEq() | ast.Is() | ast.IsNot()], [right]):
            return [] if _is_table_cell(left) or _is_table_cell(right) else [left, right]
    return []


def may_compare_cells(node: ast.Compare) -> bool:
    sides = _sides_of_equality(node)
    return bool(sides) and not any(isinstance(side, ast.Constant | ast.BinOp | ast.UnaryOp) for side in sides)


def halves_compared(node: ast.BoolOp) -> list[ast.Compare]:
    """The two tests of `row == a and col == b`, or of `row != a or col != b`. Otherwise none."""
    operator = ast.Eq if isinstance(node.op, ast.And) else ast.NotEq
    tests = [each for each in node.values if isinstance(each, ast.Compare) and _sides_of_equality(each)]
    halves = [test for test in tests if isinstance(test.ops[0], operator)]
    return halves if len(halves) == 2 else []
