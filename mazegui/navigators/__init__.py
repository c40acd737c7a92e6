"""The built-in navigators. To add one, write its file and give it a line here."""

from __future__ import annotations

from mazegui.core.errors import MazeError
from mazegui.i18n import Message
from mazegui.navigators._builtin import Kind, Navigator, Relay

__all__ = ["DEFAULT", "NAVIGATORS", "Kind", "Navigator", "Relay", "find"]

# fmt: off
NAVIGATORS = {navigator.name: navigator for navigator in (
    Navigator("left-first", Kind.MEMORYLESS, Message("Left first"),
              Message("Never enters a cell twice, so a dead end stops it.")),
    Navigator("backtrack", Kind.COMPLETE, Message("Backtrack"),
              Message("Retreats from dead ends. Finds any reachable goal.")),
    Navigator("left-hand", Kind.MEMORYLESS, Message("Left hand"),
              Message("Follows the left wall. Solves any maze without loops.")),
)}
# fmt: on
DEFAULT = NAVIGATORS["left-first"]


def find(name: str) -> Navigator:
    if name not in NAVIGATORS:
        known = ", ".join(NAVIGATORS)
        raise MazeError(Message("There is no navigator {name}. Try: {known}.", name=repr(name), known=known))
    return NAVIGATORS[name]
