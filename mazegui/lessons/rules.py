"""The rules that an answer's text must keep. Judging them runs no code."""

import ast
from collections.abc import Iterator
from enum import Enum
from typing import NamedTuple

from mazegui.core.map import Map
from mazegui.core.robot import Robot
from mazegui.i18n import Message, Plural
from mazegui.lessons.lesson import Rules
from mazegui.programs.python.commands import NAMES
from mazegui.programs.python.dialects import DIALECTS
from mazegui.programs.python.outline import UNREADABLE, Outline

SOLVE, MAZE = "solve", "maze"  # In a list of commands, these allow the two ways of seeing the whole maze.
_METHODS = frozenset(name for kind in (Robot, Map) for name in vars(kind) if name[0] != "_")
_BARE = frozenset({*NAMES, "color", MAZE}).union(*(dialect.commands for dialect in DIALECTS))
COMMAND_NAMES = _METHODS | _BARE | {SOLVE}
_SAME_AS = {"color": "colour"}
# These could run statements, or reach commands, that the text does not show.
_HIDING = frozenset(
    {"exec", "eval", "compile", "getattr", "globals", "locals", "vars", "__import__", "__builtins__"}
)
_HIDING_MODULES = ("builtins", "importlib", "runpy", "inspect")


class Cause(Enum):
    """Why a task is not passed, broadly enough to count over a class."""

    NO_ANSWER = Message("No answer")
    ERROR = Message("An error in the program")
    COMMAND = Message("A command that the task does not allow")
    STATEMENTS = Message("Too many statements")
    ENDLESS = Message("Never ends")
    NOT_REACHED = Message("Does not reach the goal")
    MOVES = Message("Too many moves")


class Breach(NamedTuple):
    cause: Cause
    message: Message
    line: int | None = None


def _statements(outline: Outline) -> int:
    return sum(isinstance(node, ast.stmt) for node in outline.nodes)


def count_statements(source: str) -> int | None:
    """Nested ones count too, as blocks do. None means a syntax error."""
    try:
        return _statements(Outline(source))
    except UNREADABLE:
        return None


def has_empty_slot(source: str) -> bool:
    """Blocks draw nothing for `pass`, which is still a statement. The source must be Python."""
    return any(isinstance(node, ast.Pass) for node in Outline(source).nodes)


def in_words(rules: Rules) -> Iterator[Message]:
    """The rules about the route and the loops, as a pupil is told them."""
    if rules.max_moves is not None:
        yield Message("Most moves in a maze: {most:,}", most=rules.max_moves)
    if rules.shortest:
        yield Message("Take a shortest route.")
    if rules.no_counting:
        yield Message("Use no loop that counts.")


def allows(commands: tuple[str, ...] | None, name: str) -> bool:
    """Whether a task's list of commands lets an answer use this one."""
    return commands is None or _SAME_AS.get(name, name) in {_SAME_AS.get(each, each) for each in commands}


def first_breach(source: str, rules: Rules) -> Breach | None:
    """A text that is not Python breaks no rule here: running it names the error."""
    try:
        outline = Outline(source)
    except UNREADABLE:
        return None
    statements = _statements(outline)
    if not statements:
        return Breach(Cause.NO_ANSWER, Message("The program is empty."))
    strict = rules.commands is not None or rules.max_statements is not None
    used = [(line, name) for line, name in _commands(outline) if not allows(rules.commands, name)]
    barred = [*_short_cuts(outline, strict), *used]
    if barred:
        line, name = min(barred)
        return Breach(
            Cause.COMMAND,
            Message("Line {line}: this task does not allow {name}.", line=line, name=name),
            line,
        )
    counted = [node.lineno for node in outline.nodes if isinstance(node, ast.For)]
    counted += [node.iter.lineno for node in outline.nodes if isinstance(node, ast.comprehension)]
    if rules.no_counting and counted:
        message = Message("Line {line}: this task does not allow a loop that counts.", line=min(counted))
        return Breach(Cause.COMMAND, message, min(counted))
    if (most := rules.max_statements) is not None and statements > most:
        message = Plural(
            "The program has {n:,} statement, and this task allows {most:,}.",
            "The program has {n:,} statements, and this task allows {most:,}.",
            statements,
            most=most,
        )
        return Breach(Cause.STATEMENTS, message)
    return None


def _commands(outline: Outline) -> Iterator[tuple[int, str]]:
    """Each use of one of our commands. The pupil's own function or variable may share its name."""
    defined = {function.name for function in outline.functions}
    called = {node.func for node in outline.nodes if isinstance(node, ast.Call)}
    handed = [*outline.navigate.args.posonlyargs, *outline.navigate.args.args] if outline.navigate else []
    robots = {"robot", *(each.arg for each in handed[:1])}
    for node in outline.nodes:
        if isinstance(node, ast.Name) and node.id in _BARE and node.id not in defined:
            if node.id in outline.free_names or (node in called and node.id != MAZE):
                yield node.lineno, node.id
        elif isinstance(node, ast.Attribute) and node.attr in _METHODS:
            on_robot = isinstance(node.value, ast.Name) and node.value.id in robots
            if on_robot or (node in called and node.attr in vars(Robot) and node.attr not in defined):
                yield node.lineno, node.attr
    if outline.solve:
        yield outline.solve.lineno, SOLVE
    if len(handed) > 1:
        yield handed[1].lineno, MAZE


def _short_cuts(outline: Outline, strict: bool) -> Iterator[tuple[int, str]]:
    """The built-in solutions are never an answer."""
    for node in outline.nodes:
        if isinstance(node, ast.Import | ast.ImportFrom):
            prefix = f"{node.module}." if isinstance(node, ast.ImportFrom) else ""
            for name in (prefix + alias.name for alias in node.names):
                if name.startswith("mazegui.navigators") or (
                    strict and name.partition(".")[0] in _HIDING_MODULES
                ):
                    yield node.lineno, name
        elif strict and isinstance(node, ast.Name) and node.id in _HIDING & outline.free_names:
            yield node.lineno, node.id
