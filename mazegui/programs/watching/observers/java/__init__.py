"""Watches a Java program. A copy of its text gets hooks, which call the classes in `runtime`.

The rewriter needs no types, since `Watch.pass` has an overload for every primitive one. A row that is put in
a variable of its own is not followed through that name, and a cell that is packed into a string or one number
is not read. A loop of the program's own that draws without end counts as computing, so the time limits stop
it.
"""

from collections.abc import Mapping
from importlib.resources import files as package_files

import tree_sitter_java
from tree_sitter import Language, Parser

from mazegui.programs.watching.observers.java import (
    assignments,
    calls,
    comparisons,
    slots,
    subscripts,
    surroundings,
)
from mazegui.programs.watching.observers.java.hooks import PACKAGE, Hooks, Sites
from mazegui.programs.watching.observers.java.program import Program
from mazegui.programs.watching.observers.rewritten import Rewritten
from mazegui.programs.watching.observers.wrapping import walk

_KINDS_OF_HOOK = (assignments, comparisons, calls, slots, subscripts, surroundings)


def rewrite(files: Mapping[str, bytes]) -> Rewritten:
    parser = Parser(Language(tree_sitter_java.language()))
    roots = [parser.parse(source).root_node for source in files.values()]
    program = Program(roots)
    sites = Sites(list(files))
    rewritten = {}
    for (path, source), root in zip(files.items(), roots, strict=True):
        hooks = Hooks(program, sites, path, source)
        for node in walk(root):
            for kind in _KINDS_OF_HOOK:
                kind.add_hooks(node, hooks)
        rewritten[path] = hooks.result()
    classes = package_files(__name__).joinpath("runtime").iterdir()
    runtime = {f"{PACKAGE}/{each.name}": each.read_bytes() for each in classes}
    rewritten |= runtime
    rewritten[f"{PACKAGE}/Sites.java"] = sites.as_java()
    # Joining strings the old way saves Java a tenth of a second as it starts.
    options = ("-XDstringConcat=inline",)
    return Rewritten(rewritten, options, launcher=f"{PACKAGE}.Launcher", runtime=tuple(runtime))
