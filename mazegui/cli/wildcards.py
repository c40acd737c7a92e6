"""Expands `*` and `?` in the names of files, which the shells of Windows leave to the program."""

import glob
import os
from collections.abc import Iterable
from pathlib import Path

from mazegui.core.errors import MazeError
from mazegui.i18n import Message
from mazegui.lab.inputs import is_clutter, natural_order


def expand(names: Iterable[str]) -> list[str]:
    return [match for name in names for match in _matches(name)]


def _matches(name: str) -> list[str]:
    """A bracket is only a bracket, as in the names of copies and downloads."""
    if not set(name) & set("*?") or os.path.lexists(name):
        return [name]

    found = glob.glob(name.replace("[", "[[]"))  # noqa: PTH207 (pathlib takes no absolute pattern)
    found = [each for each in found if not is_clutter(Path(each).name)]
    if not found:
        raise MazeError(Message("No file matches {name}.", name=name))
    return sorted(found, key=natural_order)
