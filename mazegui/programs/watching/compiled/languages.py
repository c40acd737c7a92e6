"""The compiled languages, and how a program in each is recognised."""

from __future__ import annotations

import ast
import re
from importlib import import_module
from typing import TYPE_CHECKING, NamedTuple

from mazegui.programs.python.outline import UNREADABLE

if TYPE_CHECKING:
    from mazegui.programs.watching.observers.rewritten import Rewrite


class Language(NamedTuple):
    name: str
    key: str  # It names the observer's package, the grammar, and the lexer in Pygments.
    suffixes: tuple[str, ...]  # The usual one comes first.
    compilers: tuple[str, ...]  # These are the names of their commands, best first.

    @property
    def rewrite(self) -> Rewrite:
        """It is loaded only now, as it needs tree-sitter."""
        rewrite: Rewrite = import_module(f"mazegui.programs.watching.observers.{self.key}").rewrite
        return rewrite

    def __reduce__(self) -> str:
        """It is pickled by its name in this module, so that `is` holds in a child process too."""
        return self.key.upper()


C = Language("C", "c", (".c",), ("gcc", "clang", "cc"))
CPP = Language("C++", "cpp", (".cpp", ".cc", ".cxx", ".c++"), ("g++", "clang++", "c++"))
JAVA = Language("Java", "java", (".java",), ("javac",))
LANGUAGES = (C, CPP, JAVA)
SUFFIXES = tuple(suffix for language in LANGUAGES for suffix in language.suffixes)

JAVA_MAIN = re.compile(r"\bvoid\s+main\s*\(\s*(?:final\s+)?String\b")
C_MAIN = re.compile(
    r"(?:\b(?:int|void|signed|int32_t)\s+|^[ \t]*)main\s*\([^(){};]*\)[^(){};]*\{", re.MULTILINE
)
_JAVA_SIGN = re.compile(r"^[ \t]*(?:import\s+javax?\.[\w.*]+;|public\s+class\s+\w+[\w\s,]*\{)", re.MULTILINE)
_INCLUDE = re.compile(r'^[ \t]*#[ \t]*include[ \t]*[<"]', re.MULTILINE)
_CPP_SIGN = re.compile(
    r"^[ \t]*(?:#[ \t]*include[ \t]*<(?:\w+|bits/stdc\+\+\.h)>|using\s+namespace\s+std\b)", re.MULTILINE
)


def language_of(source: str, name: str = "") -> Language | None:
    """By the file's name, or else by its text. It is None for Python, and for what is no program."""
    named = next((each for each in LANGUAGES if name.lower().endswith(each.suffixes)), None)
    if named is C and _CPP_SIGN.search(source):
        return CPP
    return named or _language_of_text(source)


def _language_of_text(source: str) -> Language | None:
    if JAVA_MAIN.search(source) or _JAVA_SIGN.search(source):
        language = JAVA
    elif C_MAIN.search(source) or _INCLUDE.search(source):
        language = CPP if _CPP_SIGN.search(source) else C
    else:
        return None
    return None if _is_python(source) else language


def _is_python(source: str) -> bool:
    """A Python program may quote another language in a string or a comment."""
    try:
        ast.parse(source)
    except UNREADABLE:
        return False
    return True
