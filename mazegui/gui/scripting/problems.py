"""Finds the first mistake in a script that shows without running it."""

import ast
import builtins
from difflib import get_close_matches
from typing import NamedTuple

from mazegui.i18n import Message, sentences
from mazegui.programs.python import lookalikes
from mazegui.programs.python.commands import NAMES
from mazegui.programs.python.errors import explain
from mazegui.programs.python.lookalikes import Lookalike
from mazegui.programs.python.outline import UNREADABLE, Outline
from mazegui.silenced_warnings import without_warnings

_GIVEN = {*NAMES, "color", "robot", "maze", "exit", "quit", *vars(builtins)}
_FILENAME = "<script>"
_LIKENESS = 0.75  # A name is suggested if it is this alike, which allows one wrong letter in four.
# In these fields, a function, class, import, argument, handler or pattern gives the name that it defines.
_NAMING_FIELDS = ("name", "asname", "arg", "rest")


class Problem(NamedTuple):
    line: int  # This counts from 1, and the characters from 0.
    start: int
    end: int
    message: Message
    lookalikes: tuple[int, ...] = ()  # If it is a lookalike, these are the offsets of all in the text.


def first_compiled_problem(source: str) -> Problem | None:
    """In C, C++ and Java, all but lookalikes are left to the compiler."""
    refused = lookalikes.refused_by_compilers(source)
    return _lookalike_problem(source, refused[0], lookalikes.find(source, compiled=True)) if refused else None


def _lookalike_problem(source: str, first: Lookalike, found: list[Lookalike]) -> Problem:
    line = source.count("\n", 0, first.offset) + 1
    column = first.offset - source.rfind("\n", 0, first.offset) - 1
    offsets = tuple(each.offset for each in found)
    return Problem(line, column, column + 1, lookalikes.in_words(first.wrong), offsets)


def first_problem(source: str) -> Problem | None:
    try:
        outline = Outline(source, _FILENAME)
        with without_warnings():
            compile(outline.tree, _FILENAME, "exec")  # Only this finds a `break` outside a loop.
    except SyntaxError as error:
        found = lookalikes.find(source)
        to_blame = lookalikes.on_line(found, source, error.lineno or 1)
        if to_blame:
            return _lookalike_problem(source, to_blame[0], found)
        start = max((error.offset or 1) - 1, 0)
        end = (error.end_offset or 0) - 1 if error.end_lineno == error.lineno else start
        message = explain(error.with_traceback(None), _FILENAME).message
        return Problem(error.lineno or 1, start, end, message)
    except UNREADABLE:
        return None
    return _unknown_name(outline)


def _defined_names(outline: Outline) -> set[str]:
    """Every name that the script defines, in any scope. An `import *` adds the name "*"."""
    defined = set()
    for node in outline.nodes:
        if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store):
            defined.add(node.id)
        for field in _NAMING_FIELDS:
            name = getattr(node, field, None)
            if isinstance(name, str):
                defined.add(name.partition(".")[0])
    return defined


def _column_of(name: ast.Name, source: str) -> int:
    """The syntax tree counts the bytes of UTF-8, and the editor counts characters."""
    line = "".join(source.split("\n")[name.lineno - 1 : name.lineno])
    return len(line.encode()[: name.col_offset].decode(errors="ignore"))


def _unknown_name(outline: Outline) -> Problem | None:
    """The first name that nothing in the script defines."""
    names = [node for node in outline.nodes if isinstance(node, ast.Name)]
    known = _GIVEN | _defined_names(outline)
    makes_names = any(name.id in ("exec", "globals") for name in names)
    if outline.uses_dialect or "*" in known or makes_names:
        return None  # Its text does not show all the names that it has.
    unknown = [name for name in names if name.id not in known and not name.id.startswith("__")]
    if not unknown:
        return None
    first = min(unknown, key=lambda name: (name.lineno, name.col_offset))
    message = Message("Nothing is called {name}.", name=first.id)
    close = get_close_matches(first.id, sorted(known), n=1, cutoff=_LIKENESS)
    if close:
        message = sentences(message, Message("Did you mean {name}?", name=close[0]))
    start = _column_of(first, outline.source)
    return Problem(first.lineno, start, start + len(first.id), message)
