"""The status bar: the cell under the pointer, the size, the shortest route and the counts."""

from PySide6.QtWidgets import QStatusBar, QWidget

from mazegui.core.program import BringsMaze
from mazegui.core.routes import both_are_known, route_in_words
from mazegui.core.wording.describe import cell_in_words, totals_in_words
from mazegui.gui.common.texts import named
from mazegui.gui.common.widgets import label
from mazegui.gui.documents.maze_document import MazeDocument
from mazegui.gui.editing.maze_canvas import MazeCanvas
from mazegui.gui.running.controller import Controller
from mazegui.i18n import _


class StatusBar(QStatusBar):
    def __init__(self, document: MazeDocument, controller: Controller, canvas: MazeCanvas) -> None:
        super().__init__()
        self._document, self._controller, self._canvas = document, controller, canvas
        self._facts = named(label(quiet=True), "status_facts")
        self._cell = named(label(quiet=True), "status_cell")
        # These texts change at every step, and must not make Qt lay the whole window out again.
        height, room = self.fontMetrics().height() + 2, QWidget()
        room.setFixedHeight(height)
        self._facts.setParent(room)
        self._facts.setFixedSize(self.fontMetrics().horizontalAdvance("0" * 160), height)
        self._cell.setFixedSize(self.fontMetrics().horizontalAdvance("0" * 24), height)
        self.setContentsMargins(8, 0, 0, 0)
        self.addWidget(room, 1)
        self.addPermanentWidget(self._cell)
        for signal in (document.changed, document.route_searched, controller.moved, canvas.pointed):
            signal.connect(self.refresh)
        self.refresh()

    def refresh(self) -> None:
        maze, run, cell = self._document.maze, self._controller.run, self._canvas.cell
        facts: list[object] = [f"{maze.rows} × {maze.cols}"]
        if both_are_known(maze):
            facts.append(route_in_words(maze))
        else:
            facts.append(_("looking for a route…") if self._document.route_job.busy else _("route unknown"))
        if run and (run.position or not isinstance(run.program, BringsMaze)):
            totals = run.trace.totals(self._controller.step)
            # A watched program that keeps no heading goes round corners without ever turning.
            with_turns = totals.turns > 0 or not isinstance(run.program, BringsMaze)
            cost = run.cost_until(self._controller.step) if run.maze.has_terrain else None
            facts.append(totals_in_words(totals, with_turns=with_turns, cost=cost))
        self._facts.setText("   ·   ".join(map(str, facts)))
        numbering = self._controller.numbering
        words = cell_in_words(maze, cell, numbering) if cell and maze.contains(cell) else ""
        self._cell.setText(f"(x, y) = {words}" if words and numbering.bot_rows else words)
