"""Reading and writing maze files.

Each name here is imported when it is first used, so that the window starts without the readers.
"""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from mazegui.formats.base import Ambiguous, Choices, Loaded, PossibleAnswer, Survey
    from mazegui.formats.native import NATIVE
    from mazegui.formats.reading import READERS, read_data, read_file, survey
    from mazegui.formats.writing import WRITERS, Writer, write_file

__all__ = [
    "NATIVE",
    "READERS",
    "WRITERS",
    "Ambiguous",
    "Choices",
    "Loaded",
    "PossibleAnswer",
    "Survey",
    "Writer",
    "read_data",
    "read_file",
    "survey",
    "write_file",
]
_NAMES_IN = {
    "base": ("Ambiguous", "Choices", "Loaded", "PossibleAnswer", "Survey"),
    "native": ("NATIVE",),
    "reading": ("READERS", "read_data", "read_file", "survey"),
    "writing": ("WRITERS", "Writer", "write_file"),
}

if not TYPE_CHECKING:  # A type checker would take any misspelt name for one of these.

    def __getattr__(name: str) -> object:
        for module, names in _NAMES_IN.items():
            if name in names:
                return getattr(import_module(f"{__name__}.{module}"), name)
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
