"""The status bar: the cell under the pointer, the size, the shortest route and the counts."""

from __future__ import annotations

from typing import TYPE_CHECKING

from PySide6.QtWidgets import QStatusBar, QWidget

from mazegui.core.program import BringsMaze
from mazegui.core.routes import both_are_known, route_in_words
from mazegui.core.wording.describe import cell_in_words, totals_in_words
from mazegui.gui.common.texts import named
from mazegui.gui.common.widgets import label
from mazegui.gui.workspace import Workspace
from mazegui.i18n import _

if TYPE_CHECKING:
    from mazegui.core.run import Run

_FACTS_DIGITS = 160
_CELL_DIGITS = 24


class StatusBar(QStatusBar):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._document = workspace.document
        self._controller = workspace.controller
        self._canvas = workspace.canvas
        self._bot_view = workspace.bot_view
        self._facts = named(label(quiet=True), "status_facts")
        self._cell = named(label(quiet=True), "status_cell")
        self._lay_out()
        self._document.changed.connect(self.refresh)
        self._document.status_changed.connect(self.refresh)
        self._document.route_searched.connect(self.refresh)
        self._controller.moved.connect(self.refresh)
        self._canvas.pointed.connect(self.refresh)
        self._bot_view.changed.connect(self.refresh)
        self.refresh()

    def _lay_out(self) -> None:
        """The texts change at every step. With fixed sizes, they never make Qt lay the window out again."""
        metrics = self.fontMetrics()
        height = metrics.height() + 2
        room = QWidget()  # It cuts the facts off where the window is too narrow for them.
        room.setFixedHeight(height)
        self._facts.setParent(room)
        self._facts.setFixedSize(metrics.horizontalAdvance("0" * _FACTS_DIGITS), height)
        self._cell.setFixedSize(metrics.horizontalAdvance("0" * _CELL_DIGITS), height)
        self.setContentsMargins(8, 0, 0, 0)
        self.addWidget(room, 1)
        self.addPermanentWidget(self._cell)

    def refresh(self) -> None:
        maze = self._document.maze
        run = self._controller.run
        size = "" if self._document.is_hidden else f"{maze.rows} × {maze.cols}"
        facts = [size, self._route_text()]
        if run and (run.position or not isinstance(run.program, BringsMaze)):
            facts.append(self._totals_text(run))
        self._facts.setText("   ·   ".join(fact for fact in facts if fact))
        self._cell.setText(self._cell_text())

    def _route_text(self) -> str:
        lender = self._document.lender
        if lender:
            return str(lender.route_in_words or "")
        if both_are_known(self._document.maze):
            return str(route_in_words(self._document.maze))
        return _("looking for a route…") if self._document.route_job.busy else _("route unknown")

    def _totals_text(self, run: Run) -> str:
        step = self._controller.step
        totals = run.trace.totals(step)
        # A watched program that keeps no heading goes round corners without ever turning.
        with_turns = totals.turns > 0 or not isinstance(run.program, BringsMaze)
        # What a watched program pays for a move is its own affair.
        pays_our_costs = run.maze.has_terrain and not isinstance(run.program, BringsMaze)
        cost = run.cost_until(step) if pays_our_costs else None
        return totals_in_words(totals, with_turns=with_turns, cost=cost)

    def _cell_text(self) -> str:
        scene = self._canvas.scene
        maze = scene.as_it_stands().maze if scene.is_building else self._document.maze
        cell = self._canvas.cell
        if cell is None or not maze.contains(cell) or self._document.is_hidden:
            return ""
        if not self._document.walls_are_known:
            return str(cell)
        numbering = self._bot_view.numbering
        words = cell_in_words(maze, cell, numbering)
        return f"(x, y) = {words}" if numbering.bot_rows else words
