"""Offers Why? beside a verdict, finds the cause, and takes the window there."""

from __future__ import annotations

from typing import TYPE_CHECKING

from PySide6.QtCore import QObject

from mazegui.core.geometry import to_point
from mazegui.gui.asking.cause_finder import CauseFinder
from mazegui.gui.common.banner import Notice
from mazegui.gui.workspace import Workspace
from mazegui.i18n import Message, sentences

if TYPE_CHECKING:
    from mazegui.core.causes import Cause
    from mazegui.core.run import Run

_WHY = Message("Why?")
_BACK = Message("Back")
_LOOKING = Message("Looking for the cause…")
_NO_CAUSE = Message("No single cause can be shown.")


def _may_have_a_cause(run: Run) -> bool:
    from mazegui.core.searching.search_causes import search_may_have_a_cause

    if not run.evidence:
        return search_may_have_a_cause(run)
    from mazegui.programs.watching import why  # Importing it at the top would slow the window's start.

    return why.may_have_a_cause(run)


class Tutor(QObject):
    """The cause is looked for only when the user asks, since that may run the program again.

    Why?, Cancel and Back are all the banner's second button, so the keyboard's focus stays on it.
    """

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self._workspace = workspace
        self._controller = workspace.controller
        self._cause: Cause | None = None
        self._has_asked = False
        self._finder = CauseFinder(self)
        self._finder.found.connect(self._take)
        self._controller.run_changed.connect(self._forget)
        self._controller.moved.connect(self._follow_cursor)

    def offer(self, run: Run, verdict: Notice) -> Notice:
        """The notice for the end of a run, with Why? if there may be something to show."""
        from mazegui.programs.python.dead_end import cause_of_dead_end

        if self._finder.busy:
            return Notice("hint", _LOOKING, second_offer=(Message("Cancel"), self._cancel))
        if self._has_asked and not self._cause:
            return verdict._replace(text=sentences(verdict.text, _NO_CAUSE))
        self._cause = self._cause or cause_of_dead_end(run)
        if self._cause or _may_have_a_cause(run):
            return verdict._replace(second_offer=(_WHY, self._ask))
        return verdict

    def explanation(self, cause: Cause) -> Notice:
        text = cause.line.heading(cause.sentence) if cause.line else cause.sentence
        return Notice("hint", text, second_offer=(_BACK, self._controller.to_end), quotes_code=True)

    def _ask(self) -> None:
        run = self._controller.run
        if self._cause:
            self._show(self._cause)
        elif run:
            self._finder.start(run)
            self._workspace.show_advice()

    def _take(self, cause: Cause | None) -> None:
        self._has_asked = True
        self._cause = cause
        if self._cause:
            self._show(self._cause)
        else:
            self._workspace.show_advice()

    def _show(self, cause: Cause) -> None:
        """The view pans only if it is zoomed in, and the cell is out of sight."""
        canvas = self._workspace.canvas
        self._controller.go_to_cause(cause)
        if cause.cell:
            canvas.reveal(*to_point(cause.cell, canvas.scene.maze.thin))

    def _follow_cursor(self) -> None:
        """A user who has moved on is not pulled back by a late answer."""
        if not self._controller.at_end:
            self._finder.cancel()
        self._workspace.canvas.scene.cause = self._controller.cause

    def _cancel(self) -> None:
        self._finder.cancel()
        self._workspace.show_advice()

    def _forget(self) -> None:
        self._finder.cancel()
        self._cause = None
        self._has_asked = False
