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
    imported: set[str] = set()
    free = set(free)
    for node in nodes:
        if isinstance(node, ast.Import):
            imported.update(alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            imported.update((node.module or "", *(f"{node.module}.{alias.name}" for alias in node.names)))
        elif isinstance(node, ast.alias):
            free.discard(node.asname or node.name)
        elif isinstance(node, ast.ClassDef | ast.AsyncFunctionDef):
            free.discard(node.name)
        elif isinstance(node, ast.Name) and node.id == reeborg.COUNTER:
            imported.add(reeborg.DIALECT.modules[0])
    if f"{reeborg.LIBRARY}.turn_right" in imported:
        imported.add(reeborg.DIALECT.modules[0])
    if any(name.endswith(".*") and name != f"{reeborg.LIBRARY}.*" for name in imported):
        free.discard("move")  # too common a word: it may well come from that module
    named = [d for d in DIALECTS if not imported.isdisjoint(d.modules) or free & _own_commands(d)]
    # A word that robots share, such as `move`, brings them all, unless one of them is already named.
    free = free.difference(*(d.commands for d in named))
    return [d for d in DIALECTS if d in named or free & d.commands]


def _own_commands(dialect: Dialect) -> frozenset[str]:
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
    module = sys.modules.setdefault(name, ModuleType(name))
    package, _, last = name.rpartition(".")
    if package:
        setattr(_module(package), last, module)
    return module
