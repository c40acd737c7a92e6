"""Reads a script, a notebook or a page for the editor, and notes where the text came from."""

from pathlib import Path

from mazegui.gui.documents.document import Origin, stamp_of
from mazegui.programs.python.source import is_notebook, is_prose, read_source


def holds_more_than_code(path: Path) -> bool:
    return is_notebook(path) or is_prose(path)


def read_whole(path: Path) -> tuple[str, Origin]:
    stamp = stamp_of(path)  # It is taken first, because the file may change again while it is read.
    text, encoding = read_source(path)
    if holds_more_than_code(path):  # Save must make another file.
        return text, Origin(text, path, stamp, imported=True, name=path.name)
    return text, Origin(text, path, stamp, encoding=encoding)


def read_code(path: Path) -> tuple[str, Origin]:
    """As `read_whole`, but only the code of a text for people."""
    from mazegui.programs.scripts.recognising import copied_code

    text, origin = read_whole(path)
    if is_prose(path):
        text = copied_code(text) or text
        origin.saved = text
    return text, origin
