"""Tells a program from a maze that happens to be written in code."""

import ast
import re
from pathlib import Path

from mazegui.core.errors import MazeError
from mazegui.formats.decoding import with_lf
from mazegui.formats.disk import read_bytes
from mazegui.programs.python.copied import MOST_CHARACTERS, braces, code_in, filled_lines
from mazegui.programs.python.lexing import parsed
from mazegui.programs.python.neighbours import has_maze_in_modules
from mazegui.programs.python.outline import UNREADABLE, Outline
from mazegui.programs.python.source import is_notebook, is_prose, read_source
from mazegui.programs.watching.compiled.languages import SUFFIXES, language_of

PYTHON_SUFFIXES = (".py", ".pyw")
_MOST_PROSE_BYTES = 3 * MOST_CHARACTERS  # A Chinese character takes three.
_MOST_CODE_BYTES = 8 * 1024 * 1024  # A larger file cannot be opened as a program.
# A line that opens a block, or that is one call. An input method may have typed its signs and spaces.
_STATEMENT = re.compile(
    r"^[^\S\n]*(?:(?:def|while|for|if|class)[^\S\n].*[:：][^\S\n]*(?:#.*)?|\w+\(.*[)）]|[a-z_]+（.*[)）])\r?$",
    re.MULTILINE,
)
_DOES_SOMETHING = (ast.FunctionDef, ast.ClassDef, ast.While, ast.If)
# In C, C++ and Java: a decision, or a call of anything but `main` and what prints a table.
_DECISION = re.compile(r"(?<!#)\b(?:if|while|switch)\s*\(")
_OTHER_CALL = re.compile(
    r"\b(?!(?:main|for|sizeof|size|length|charAt|print|printf|println|puts|putchar|system|getch|getchar"
    r"|return|asList|of|toCharArray|toString|deepToString)\b)[A-Za-z_]\w*\("
)
_TABLE = re.compile(r"""\}\s*,\s*\{|"\s*[,+\n]\s*"|\d\s*,\s*\d""")  # Two rows or numbers meet.
# In any language: a loop or a decision, or the word that begins a function.
_CODE = re.compile(
    r"\b(?:if|while|for|foreach) ?\(|^[ \t]*(?:pub )?(?:function|func|fn|fun|def|procedure|sub) \w",
    re.MULTILINE | re.IGNORECASE,
)


def is_program_file(path: Path) -> bool:
    """Whether it is a script, a notebook or a text with a program in it. One that cannot be read is not."""
    try:
        if not path.is_file():
            return False
        if is_prose(path):
            return path.stat().st_size <= _MOST_PROSE_BYTES and has_program(read_source(path)[0])
        if path.suffix.lower() in SUFFIXES:
            return _is_compiled_program_file(path)
        if not (path.suffix.lower() in PYTHON_SUFFIXES or is_notebook(path)):
            return False
        source, _encoding = read_source(path)
        # A main file may do nothing but import its neighbours.
        return has_program(source) or has_maze_in_modules(source, str(path))
    except (MazeError, OSError):
        return False


def _is_compiled_program_file(path: Path) -> bool:
    """One whose encoding is uncertain counts too, so that opening it says so."""
    code = read_bytes(path, _MOST_CODE_BYTES).decode("latin-1").replace("\0", "")
    return _does_something_in_braces(with_lf(code))


def has_program(text: str) -> bool:
    """Whether it is a program, or has one among its prose."""
    text = with_lf(text)
    code = copied_code(text) or text
    return _does_something_in_braces(code) if language_of(code) else is_program(code)


def copied_code(text: str) -> str | None:
    """The code in a text with LF line ends. None if the text is all code, or has none.

    A page that has its program in several languages gives the one in Python.
    """
    python = code_in(text)
    if len(text) > MOST_CHARACTERS or parsed(text) or is_python_program(python or ""):
        return python
    other = braces.program_in(text)
    if other is None:
        return None if language_of(text) else python
    return None if filled_lines(other) == filled_lines(text) else other


def is_python_program(text: str) -> bool:
    """As `is_program`, but with no syntax error."""
    return parsed(text) is not None and is_program(text)


def has_code(text: str) -> bool:
    """Whether there is more than a table in it, in whatever language."""
    return bool(_CODE.search(braces.bare(text)))


def _does_something_in_braces(text: str) -> bool:
    """Whether C, C++ or Java does more than set out a table and print it."""
    code = braces.bare(text)
    if "main" in code and not _TABLE.search(text):
        return True
    return bool(_DECISION.search(code) or _OTHER_CALL.search(code))


def is_program(text: str) -> bool:
    """Whether Python does more than set out a table and print it. One with a syntax error still counts."""
    if not _STATEMENT.search(text):
        return False
    try:
        nodes = Outline(text).nodes
    except UNREADABLE:
        return any(":" in line or "：" in line for line in _STATEMENT.findall(text))
    return any(isinstance(node, _DOES_SOMETHING) or _is_call_other_than_print(node) for node in nodes)


def _is_call_other_than_print(node: ast.AST) -> bool:
    """Only a call that is a statement by itself counts."""
    if not (isinstance(node, ast.Expr) and isinstance(node.value, ast.Call)):
        return False
    return ast.unparse(node.value.func) not in ("print", "display")
