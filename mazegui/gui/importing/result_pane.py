"""The maze that the choices give, with its size, route and warnings, or the problem in words."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFrame, QScrollArea, QWidget

from mazegui.core.errors import MazeError
from mazegui.core.routes.distance_map import DistanceMap, route_and_map
from mazegui.formats import Loaded
from mazegui.gui.canvas.thumbnail import Preview
from mazegui.gui.common.background import Job
from mazegui.gui.common.texts import named
from mazegui.gui.common.widgets import column, label
from mazegui.i18n import Message, _
from mazegui.process.workload import Workload, is_small

_LONGEST_PROBLEM = 600  # The pane has room for no more characters.
_NOTE_LINES = 5


class ResultPane(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self._picture = Preview()
        self._problem = named(label(wrap=True, problem=True), "import_problem")
        self._problem.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self._picture.setLayout(column(self._problem, margin=16))
        self._facts = named(label(wrap=True), "import_facts")
        self._warnings = named(label(wrap=True, quiet=True), "import_warnings")
        self._warnings.setAlignment(Qt.AlignmentFlag.AlignTop)
        notes = QScrollArea(widgetResizable=True)
        notes.setFrameShape(QFrame.Shape.NoFrame)
        notes.setWidget(self._warnings)
        notes.setFixedHeight(_NOTE_LINES * self.fontMetrics().lineSpacing())
        self.notes = named(notes, "import_notes", Message("Warnings"))
        self.job = Job(self, self._show_route, self._show_failure)
        self.setLayout(column(self._picture, self._facts, notes, grow=self._picture))

    def show_result(self, loaded: Loaded | None, problem: MazeError | None) -> None:
        self.job.cancel()
        maze = loaded.maze if loaded else None
        self._picture.maze = maze
        self._problem.setText(str(problem or "")[:_LONGEST_PROBLEM])
        self._warnings.setText("\n".join(map(str, loaded.warnings if loaded else ())))
        self.notes.setEnabled(bool(self._warnings.text()))
        if maze and (is_small(Workload.MAZE_POINTS, maze.grid.size) or not maze.has_markers):
            self._show_route(route_and_map(maze))
        else:
            self._show_route((Message("looking for a route…"), None))
            if maze:
                self.job.start(route_and_map, maze)

    def show_waiting(self) -> None:
        self.job.cancel()
        self._facts.setText(_("Reading the maze…"))

    def _show_failure(self, _error: Exception) -> None:
        self._show_route((Message("route unknown"), None))

    def _show_route(self, measured: tuple[Message, DistanceMap | None]) -> None:
        words, self._picture.distances = measured
        maze = self._picture.maze
        self._facts.setText(f"{maze.rows} × {maze.cols}   ·   {words}" if maze else _("No maze yet"))
        self._picture.update()
