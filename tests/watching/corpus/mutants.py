"""Plants one fault in a right program, by rules that know only Python's syntax and nothing of mazes.

A fault changes one line and moves no other. Whether a mutant fails is decided by the corpus's oracle.
"""

import ast
import io
from collections import defaultdict
from contextlib import redirect_stdout
from copy import copy
from random import Random
from string import Template
from typing import NamedTuple

from . import STYLES, mazes, rules, verdict_on
from .rounds import count_rounds

KINDS = ("bound", "comparison", "return", "mark", "swap")
OFF_BY_ONE = {ast.Lt: ast.LtE, ast.LtE: ast.Lt, ast.Gt: ast.GtE, ast.GtE: ast.Gt}
OPPOSITE = {ast.Eq: ast.NotEq, ast.NotEq: ast.Eq, ast.In: ast.NotIn, ast.NotIn: ast.In}
CHANGING_METHODS = {"add", "append", "insert", "pop", "remove", "put"}
SPARE_ROUNDS = 500  # A mutant is cut off after this many more rounds than five runs of the right program.


class Mutant(NamedTuple):
    name: str
    kind: str
    source: str
    line: int
    users: frozenset  # These lines use the value that the planted line makes, or should have made.
    most_rounds: int


def _run(source, most_rounds):
    """Give what it prints, or None if it does not end well, and how often its loops went round."""
    tree = ast.parse(source)
    rounds, names = count_rounds(tree, most_rounds)
    with redirect_stdout(io.StringIO()) as printed:
        try:
            exec(compile(tree, "<mutant>", "exec"), {"__name__": "__main__", **names})
        except Exception:
            return None, len(rounds)
    return printed.getvalue(), len(rounds)


def _fails(style, maze, source, most_rounds):
    output, _rounds = _run(source, most_rounds)
    try:
        return not output or verdict_on(style, maze, output) == "wrong"
    except (IndexError, ValueError):  # What it prints has not even the form of an answer.
        return True


def _with(node, **fields):
    changed = copy(node)
    for name, value in fields.items():
        setattr(changed, name, value)
    return changed


def _changed_comparisons(node):
    for index, operator in enumerate(node.ops):
        for kind, table in (("bound", OFF_BY_ONE), ("comparison", OPPOSITE)):
            if type(operator) in table:
                operators = [*node.ops[:index], table[type(operator)](), *node.ops[index + 1 :]]
                yield kind, _with(node, ops=operators)
    if isinstance(node.ops[-1], ast.Lt | ast.GtE):
        one_less = ast.BinOp(node.comparators[-1], ast.Sub(), ast.Constant(1))
        yield "bound", _with(node, comparators=[*node.comparators[:-1], one_less])


def _is_a_mark(node):
    if isinstance(node, ast.Assign):
        return isinstance(node.targets[0], ast.Subscript)
    is_a_call = isinstance(node, ast.Expr) and isinstance(node.value, ast.Call)
    return is_a_call and getattr(node.value.func, "attr", "") in CHANGING_METHODS


def _changes(node):
    """Each kind of fault that fits this node, with the node that takes its place."""
    match node:
        case ast.Compare():
            yield from _changed_comparisons(node)
        case ast.BoolOp(op=operator):
            yield "comparison", _with(node, op=ast.Or() if isinstance(operator, ast.And) else ast.And())
        case ast.Return(value=value):
            calls = value and any(isinstance(part, ast.Call) for part in ast.walk(value))
            yield "return", ast.Expr(value) if calls else ast.Pass()
        case ast.Subscript(value=ast.Subscript(slice=first) as row, slice=second):
            yield "swap", _with(node, value=_with(row, slice=second), slice=first)
        case ast.Tuple(elts=[ast.Name() as first, ast.Name() as second]):
            yield "swap", _with(node, elts=[second, first])
        case _ if _is_a_mark(node):
            yield "mark", ast.Pass()


def _planted(source, node, changed):
    lines = source.encode().split(b"\n")
    line = lines[node.lineno - 1]
    text = ast.unparse(changed)
    text = f"({text})" if isinstance(changed, ast.BoolOp) else text
    lines[node.lineno - 1] = line[: node.col_offset] + text.encode() + line[node.end_col_offset :]
    return b"\n".join(lines).decode()


def _name_of(node):
    """`seen` for `seen[r][c]`, and `queue` for `self.queue`."""
    while isinstance(node, ast.Subscript):
        node = node.value
    return getattr(node, "attr", None) or getattr(node, "id", None)


def _names_made(statement, function):
    """The names that it assigns to or changes. What it returns or yields goes by its function's name."""
    match statement:
        case ast.Return() | ast.Expr(value=ast.Yield()):
            return {function.name}
        case ast.Assign(targets=targets):
            return {_name_of(part) for each in targets for part in getattr(each, "elts", [each])}
        case ast.For(target=target):
            return {part.id for part in ast.walk(target) if isinstance(part, ast.Name)}
        case ast.Expr(value=ast.Call(func=ast.Attribute(value=changed))):
            return {_name_of(changed)}
    return set()


def _users(tree, line):
    """The lines that read what this line makes. An `if` or a `while` makes nothing, and so has none."""
    around = [
        node
        for node in ast.walk(tree)
        if isinstance(node, ast.stmt) and node.lineno <= line <= node.end_lineno
    ]
    functions = [node for node in around if isinstance(node, ast.FunctionDef)]
    made = _names_made(around[-1], functions[-1] if functions else None)
    reads = [node for node in ast.walk(tree) if isinstance(node, ast.Name | ast.Attribute)]
    return frozenset(
        node.lineno for node in reads if isinstance(node.ctx, ast.Load) and _name_of(node) in made
    )


def _mutants_of(style, random, label):
    """For each kind of fault, the first in a shuffled order that makes this program fail on its maze."""
    maze = mazes.draw(random, style.needs)
    while rules.least(maze, style.rule) is None:
        maze = mazes.draw(random, style.needs)
    source = Template(style.template.lstrip()).substitute(mazes.blanks(maze, random.choice(style.symbols)))
    most_rounds = 5 * _run(source, float("inf"))[1] + SPARE_ROUNDS
    tree = ast.parse(source)
    faults = defaultdict(list)
    for node in ast.walk(tree):
        if isinstance(node, ast.expr | ast.stmt) and node.lineno == node.end_lineno:
            for kind, changed in _changes(node):
                faults[kind].append((node, changed))
    for kind in KINDS:
        random.shuffle(faults[kind])
        for node, changed in faults[kind]:
            mutated = _planted(source, node, changed)
            if _fails(style, maze, mutated, most_rounds):
                name = f"{style.name}/{kind}/{label}"
                yield Mutant(name, kind, mutated, node.lineno, _users(tree, node.lineno), most_rounds)
                break


def failing_mutants(seed):
    """Those of each program that has an answer to give under ordinary rules."""
    for style in STYLES:
        if style.rule in rules.ORDINARY and style.answer is not None:
            yield from _mutants_of(style, Random(f"mutants {seed} {style.name}"), seed)
