"""What a notebook's code expects of Jupyter, in the process that runs it. Only text is shown.

The cells are compiled as one program, so a syntax error in any of them stops it before it starts. `await`
outside a function is such an error.
"""

import ast
import builtins
import os
import sys
from pprint import pformat
from types import ModuleType
from typing import Any

from mazegui.programs.python.lexing import Lines, parsed
from mazegui.programs.python.notebooks.text import cells_of

_SHOW = "__cell_result__"
_WIDTH = 79  # Jupyter breaks a longer list into lines.


def prepare(source: str) -> str:
    """Stand in for Jupyter, and give the text to run. Its lines keep their numbers."""
    _stand_in_for_ipython()
    if not cells_of(source):
        return source
    setattr(builtins, _SHOW, _show_result)
    os.environ["MPLBACKEND"] = "Agg"  # A notebook's figures open no windows, and it does not wait for them.
    return _showing_results(_up_to_a_broken_cell(source))


def _up_to_a_broken_cell(source: str) -> str:
    """A quote or a bracket that one cell leaves open must not be closed by a later cell."""
    lines = source.split("\n")
    for cell in cells_of(source):
        if parsed("\n".join(lines[cell.first : cell.end])) is None:
            return "\n".join(lines[: cell.end])
    return source


def _showing_results(source: str) -> str:
    """Pass each cell's last expression to `_show_result`, unless a semicolon follows it."""
    tree = parsed(source)
    if tree is None:
        return source
    lines = Lines(source)
    result = [line.encode(errors="surrogatepass") for line in lines.written]  # The tree counts bytes.
    for cell in cells_of(source):
        statements = [each for each in tree.body if cell.first < each.lineno <= cell.end]
        last = statements[-1] if statements else None
        if not (isinstance(last, ast.Expr) and last.end_lineno):
            continue
        if not lines.bare[last.end_lineno - 1].rstrip().endswith(";"):
            _insert(result, last.end_lineno, last.end_col_offset, "))")
            _insert(result, last.lineno, last.col_offset, f"{_SHOW}((")
    return b"\n".join(result).decode(errors="surrogatepass")


def _insert(lines: list[bytes], number: int, column: int | None, text: str) -> None:
    line = lines[number - 1]
    lines[number - 1] = line[:column] + text.encode() + line[column:]


def _show_result(value: object) -> None:
    if value is not None:
        _display(value)


def _display(*values: object, **options: object) -> "_Unseen | None":
    for value in values:
        print(repr(value) if isinstance(value, str) else pformat(value, width=_WIDTH, sort_dicts=False))
    return _Unseen() if options.get("display_id") else None


def _do_nothing(*arguments: object, **options: object) -> None:
    """The log keeps all that was printed, so there is nothing to clear or to update."""


class _Unseen:
    """A picture, a web page or the like. As in Jupyter's plain text, only its kind is shown."""

    def __init__(self, *arguments: object, **options: object) -> None:
        self.update = _display

    def __repr__(self) -> str:
        return f"<IPython.core.display.{type(self).__name__} object>"


def _other_name(name: str) -> Any:
    """The other names of `IPython.display`, such as `HTML` or `set_matplotlib_formats`."""
    if name.startswith("_"):
        raise AttributeError(name)
    return type(name, (_Unseen,), {}) if name[0].isupper() else _do_nothing


def _stand_in_for_ipython() -> None:
    """The real one need not be installed, and outside Jupyter it prints terminal codes."""
    display = ModuleType("IPython.display")
    vars(display).update(display=_display, clear_output=_do_nothing, __getattr__=_other_name)
    core = ModuleType("IPython.core")
    vars(core).update(display=display, __path__=[])
    package = ModuleType("IPython")
    # Libraries ask `get_ipython` whether they are in a notebook, and some first look at the version.
    vars(package).update(
        display=display, core=core, get_ipython=_do_nothing, version_info=(9, 0), __path__=[]
    )
    sys.modules["IPython"] = package
    sys.modules["IPython.core"] = core
    sys.modules["IPython.display"] = display
    sys.modules["IPython.core.display"] = display
