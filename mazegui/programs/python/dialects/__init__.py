"""Other teaching robots' words for our robot. A script gets only those of the robot it is written for."""

import ast
import builtins
import sys
from collections.abc import Iterable, Sequence
from types import ModuleType

from mazegui.programs.python.dialects import blockly, karel, reeborg
from mazegui.programs.python.dialects.dialect import Dialect, Stage

__all__ = ["DIALECTS", "Stage", "recognise", "teach"]

DIALECTS = (reeborg.DIALECT, karel.DIALECT, blockly.DIALECT)


def recognise(nodes: Sequence[ast.AST], free: set[str]) -> list[Dialect]:
    """The dialects of a script, from its nodes and the names that it uses but never assigns."""
    imported = _imported_modules(nodes)
    words = free - _defined_names(nodes)
    if _has_signs_of_reeborg(nodes, imported):
        imported.update(reeborg.DIALECT.modules)
    if any(name.endswith(".*") and name != f"{reeborg.LIBRARY}.*" for name in imported):
        words.discard("move")  # It is so common a word that it may well come from that module.
    named = [
        dialect
        for dialect in DIALECTS
        if not imported.isdisjoint(dialect.modules) or words & _own_commands(dialect)
    ]
    # A word that robots share, such as `move`, brings them all, unless one of them is already named.
    shared = words.difference(*(dialect.commands for dialect in named))
    return [dialect for dialect in DIALECTS if dialect in named or shared & dialect.commands]


def _imported_modules(nodes: Sequence[ast.AST]) -> set[str]:
    """`from a import b` gives both "a" and "a.b"."""
    imported: set[str] = set()
    for node in nodes:
        if isinstance(node, ast.Import):
            imported.update(alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            imported.add(node.module or "")
            imported.update(f"{node.module}.{alias.name}" for alias in node.names)
    return imported


def _defined_names(nodes: Sequence[ast.AST]) -> set[str]:
    """The names that the script gets by an import, a class or an `async def`."""
    imported = {node.asname or node.name for node in nodes if isinstance(node, ast.alias)}
    defined = {node.name for node in nodes if isinstance(node, ast.ClassDef | ast.AsyncFunctionDef)}
    return imported | defined


def _has_signs_of_reeborg(nodes: Sequence[ast.AST], imported: set[str]) -> bool:
    has_repeat_loop = any(isinstance(node, ast.Name) and node.id == reeborg.COUNTER for node in nodes)
    return has_repeat_loop or f"{reeborg.LIBRARY}.turn_right" in imported


def _own_commands(dialect: Dialect) -> frozenset[str]:
    """The commands that no other dialect has."""
    return dialect.commands.difference(*(other.commands for other in DIALECTS if other is not dialect))


def teach(dialects: Iterable[Dialect], stage: Stage) -> None:
    """Let the script, and the modules beside it, use these words with or without their usual import."""
    for dialect in dialects:
        words = dialect.words(stage)
        vars(builtins).update(words)
        for name in dialect.modules:
            # `import *` brings only the commands, so constants do not crowd the script's variables.
            vars(_module(name)).update(words, __all__=sorted(dialect.commands))


def _module(name: str) -> ModuleType:
    """The module of this name, made empty if need be, with the packages above it."""
    module = sys.modules.setdefault(name, ModuleType(name))
    package, _, last = name.rpartition(".")
    if package:
        setattr(_module(package), last, module)
    return module
