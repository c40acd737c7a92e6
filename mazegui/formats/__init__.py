"""Reading and writing maze files."""

from mazegui.formats.base import Ambiguous, Choices, Loaded, PossibleAnswer, Survey
from mazegui.formats.reading import NATIVE, READERS, read_data, read_file, survey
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
