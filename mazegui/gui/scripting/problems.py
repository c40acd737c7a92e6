"""Finds the first mistake in a script that shows without running it."""

import ast
import builtins
from difflib import get_close_matches
from typing import NamedTuple

from mazegui.i18n import Message, sentences
from mazegui.programs.python.commands import NAMES
from mazegui.programs.python.errors import explain
from mazegui.programs.python.outline import UNREADABLE, Outline
from mazegui.silenced_warnings import without_warnings

_GIVEN = {*NAMES, "color", "robot", "maze", "exit", "quit", *vars(builtins)}
_FILENAME = "<script>"


class Problem(NamedTuple):
    line: int  # This counts from 1, and the characters from 0.
    start: int
    end: int
    message: Message


def first_problem(source: str) -> Problem | None:
    try:
        outline = Outline(source, _FILENAME)
        with without_warnings():
            compile(outline.tree, _FILENAME, "exec")  # Only this finds a `break` outside a loop.
    except SyntaxError as error:
        start = max((error.offset or 1) - 1, 0)
        end = (error.end_offset or 0) - 1 if error.end_lineno == error.lineno else start
        message = explain(error.with_traceback(None), _FILENAME).message
        return Problem(error.lineno or 1, start, end, message)
    except UNREADABLE:
        return None
    return _unknown_name(outline)


def _unknown_name(outline: Outline) -> Problem | None:
    """A name that nothing in the script defines, in any scope."""
    names = [node for node in outline.nodes if isinstance(node, ast.Name)]
    known = _GIVEN | {name.id for name in names if isinstance(name.ctx, ast.Store)}
    for node in outline.nodes:  # Functions, classes, imports, arguments, handlers and patterns.
        defined = (getattr(node, field, None) for field in ("name", "asname", "arg", "rest"))
        known |= {name.partition(".")[0] for name in defined if isinstance(name, str)}
    if outline.uses_dialect or "*" in known or any(name.id in ("exec", "globals") for name in names):
        return None  # Names come from elsewhere.
    unknown = [name for name in names if name.id not in known and not name.id.startswith("__")]
    if not unknown:
        return None
    name = min(unknown, key=lambda name: (name.lineno, name.col_offset))
    line = outline.source.split("\n")[name.lineno - 1 : name.lineno]
    start = len("".join(line).encode()[: name.col_offset].decode(errors="ignore"))
    message = Message("Nothing is called {name}.", name=name.id)
    if close := get_close_matches(name.id, sorted(known), 1, 0.75):
        message = sentences(message, Message("Did you mean {name}?", name=close[0]))
    return Problem(name.lineno, start, start + len(name.id), message)
