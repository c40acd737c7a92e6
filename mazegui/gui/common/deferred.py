"""Parts of a window that are made when they are first needed, so that the window starts sooner."""

from collections.abc import Callable
from typing import Generic, TypeVar

from PySide6.QtCore import QObject

_Part = TypeVar("_Part")


class Deferred(QObject, Generic[_Part]):
    """`make` imports the part's module, builds the part, puts it in its place and connects it.

    The part has missed every signal so far, so it must begin from the present state.
    """

    def __init__(self, owner: QObject, make: Callable[[], _Part]) -> None:
        super().__init__(owner)
        self._make = make
        self.made: _Part | None = None

    def get(self) -> _Part:
        """Make the part, unless that has been done. Connect a signal here to have it made on that signal."""
        if self.made is None:
            self.made = self._make()
        return self.made
