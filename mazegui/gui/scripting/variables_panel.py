"""Keeps the table of variables at the cursor, under a line that says when that is."""

from __future__ import annotations

from typing import TYPE_CHECKING

from PySide6.QtCore import QTimer, Signal
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from mazegui.core.errors import MazeError
from mazegui.core.geometry import Cell, Point, to_point
from mazegui.core.outcome import Outcome
from mazegui.core.program import BringsMaze
from mazegui.gui.common.texts import named
from mazegui.gui.common.widgets import column, label
from mazegui.gui.running.controller import Controller
from mazegui.gui.scripting.variables_table import CHANGED_SIGN, VariablesTable
from mazegui.i18n import _

if TYPE_CHECKING:
    from mazegui.core.run import Run
    from mazegui.gui.running.variables import Variables

_REST_MS = 250  # The cursor must stay this long before the program is run again for its variables.


def _points(run: Run, cells: list[Cell]) -> list[Point]:
    """Where a program's pairs lie. One that is given our maze sees the lattice itself as its table."""
    maze = run.maze
    rows, cols = maze.grid.shape
    if run.findings is None:
        return [divmod(maze.index(cell), cols) for cell in cells if maze.contains(cell)]
    if isinstance(run.program, BringsMaze) and not run.has_own_maze:
        return []
    as_drawn = [(col, row) for row, col in cells] if run.findings.swapped else cells
    points = [to_point(cell, run.findings.thin) for cell in as_drawn]
    return [(row, col) for row, col in points if 0 <= row < rows and 0 <= col < cols]


class VariablesPanel(QWidget):
    pointed = Signal(object)  # It carries the points of the maze that are to be lit.
    line_chosen = Signal(int, str)  # It carries the two parts of a `CodeLine`.

    def __init__(self, controller: Controller) -> None:
        super().__init__()
        self._controller = controller
        self._table = VariablesTable()
        self._status = named(label(quiet=True, wrap=True), "variables_status")
        self._status.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self._last_seen: tuple[int, bool] | None = None  # It is the step, and whether the run was playing.
        self._rest = QTimer(self, interval=_REST_MS, singleShot=True)
        self._status.setContentsMargins(8, 2, 4, 2)
        self.setLayout(column(self._status, self._table, spacing=0, grow=self._table))
        self._table.line_chosen.connect(self.line_chosen)
        self._table.pointed.connect(self._light)
        for signal in (controller.moved, controller.lines.second_runs.ended, self._rest.timeout):
            signal.connect(self._follow)

    def refresh(self) -> None:
        self._table.refresh()
        self._follow()

    def showEvent(self, event: QShowEvent) -> None:
        self._rest.start()
        self._follow()

    def _light(self) -> None:
        run = self._controller.run
        self.pointed.emit(_points(run, self._table.value.cells) if run else [])

    def _follow(self) -> None:
        if not self.isVisible():
            return
        controller = self._controller
        run = controller.run
        seen = controller.step, controller.playing
        if seen != self._last_seen:
            self._last_seen = seen
            self._rest.start()
        wanted = bool(run and controller.shows_lines and (run.ending is None or run.ending.started))
        variables, status = self._ask() if wanted else (None, _("No variables yet."))
        self._table.show_variables(variables)
        held = controller.playing and controller.lines.searching and not self._rest.isActive()
        self._status.setText(_("Looking for a breakpoint…") if held else status)

    def _ask(self) -> tuple[Variables | None, str]:
        """What to show, and what to say of it."""
        from mazegui.gui.running.variables import variables_at_cursor
        from mazegui.programs.debugging.debugger import NotYet

        controller = self._controller
        at_rest = not (controller.playing or self._rest.isActive())
        try:
            variables = variables_at_cursor(controller, fetch=at_rest)
        except NotYet:
            return None, _("Pause to see the variables.") if controller.playing else _("Fetching variables…")
        except MazeError as error:
            return None, str(error.message)
        if controller.lines.searching and not controller.playing:
            return variables, _("Fetching variables…")
        if variables is None:
            return None, _("No variables yet.")
        return variables, self._in_words(variables)

    def _in_words(self, variables: Variables) -> str:
        """When the variables are from, and what any sign beside them means."""
        controller = self._controller
        when = self._when()
        if variables.ended_calls:
            function = variables.ended_calls[0].function
            return _("{when}, with {function}() as it last was", when=when, function=function)
        if variables.before is None:
            return when
        if controller.lines.moment:
            earlier = str(variables.before.code_line.in_words)
        else:
            earlier = _("step {step:,}", step=controller.step - 1)
        return _("{when}   {sign} changed since {earlier}", when=when, sign=CHANGED_SIGN, earlier=earlier)

    def _when(self) -> str:
        controller = self._controller
        moment = controller.lines.moment
        if moment and moment.code_line.file:
            return _("Before line {line} of {file}", line=moment.line, file=moment.code_line.file)
        if moment:
            return _("Before line {line}", line=moment.line)
        if not controller.at_end:
            return _("At step {step:,}", step=controller.step)
        run = controller.run
        assert run
        # A wrong route is an error too, but of no line: the program had already ended.
        last = run.stretch.last_moment
        failed_in_a_line = run.outcome is Outcome.ERROR and last is not None and bool(last.calls)
        return _("At the error") if failed_in_a_line else _("At the end")
