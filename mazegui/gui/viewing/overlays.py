"""The overlays of the View menu, and the live preview."""

from PySide6.QtCore import QObject

from mazegui.core.routes.distance_map import DistanceMap, distance_map
from mazegui.gui.canvas.switches import NEED_DISTANCES, MazeOverlay, SearchPart
from mazegui.gui.common.actions import Actions, set_title
from mazegui.gui.common.background import Job
from mazegui.gui.common.banner import Notice, Notify
from mazegui.gui.documents.maze_document import MazeDocument
from mazegui.gui.editing.maze_canvas import MazeCanvas
from mazegui.gui.running.controller import Controller
from mazegui.gui.viewing.maze_legend import MazeLegend
from mazegui.i18n import Message
from mazegui.process.workload import Workload, is_small

_TITLES = {
    MazeOverlay.ROUTE: Message("Shortest route"),
    MazeOverlay.HEAT: Message("Distance heat map"),
    MazeOverlay.UNREACHABLE: Message("Unreachable areas"),
    MazeOverlay.COUNTS: Message("Visit counts"),
    MazeOverlay.FOG: Message("Robot's view"),
}
_EXPLANATIONS = {
    SearchPart.NUMBERS: Message("Search numbers"),
    SearchPart.ARROWS: Message("Search arrows"),
    SearchPart.ORDER: Message("Frontier order"),
}


class Overlays(QObject):
    def __init__(
        self,
        actions: Actions,
        notify: Notify,
        document: MazeDocument,
        controller: Controller,
        canvas: MazeCanvas,
        legend: MazeLegend,
    ) -> None:
        super().__init__(canvas)
        self._notify = notify
        self._document = document
        self._controller = controller
        self._canvas = canvas
        self._legend = legend
        self._job = Job(self, self._take_distances, self._report_failure)
        add = actions.add
        self._switches = {
            overlay: add(f"show_{overlay.name.lower()}", title, self._update_overlays, checkable=True)
            for overlay, title in _TITLES.items()
        }
        self._explanations = {
            part: add(f"show_{part.name.lower()}", title, self._explain, checkable=True)
            for part, title in _EXPLANATIONS.items()
        }
        self._follow_legend()
        legend.switched.connect(self._follow_legend)
        self._live = add("show_preview", Message("Live preview"), self._preview, "Ctrl+L", checkable=True)
        document.changed.connect(self._update_overlays)
        document.route_searched.connect(self._follow_rules)
        document.edited.connect(self._preview)
        for signal in (document.replaced, controller.program_changed):
            signal.connect(self._preview_built_in)

    def close(self) -> None:
        self._job.cancel()

    def _preview(self) -> None:
        if self._live.isChecked():
            # The view must not run after the robot while the user is drawing.
            follows = self._canvas.follows
            self._canvas.follows = False
            self._controller.preview()
            self._canvas.follows = follows

    def _preview_built_in(self) -> None:
        """Opening a maze, or typing, never runs the user's code."""
        if not self._controller.program.isolated:
            self._preview()

    def _follow_rules(self) -> None:
        """Whether a program's maze follows our rules is known only once our own route is."""
        if self._document.lender:
            self._update_overlays()

    def _update_overlays(self) -> None:
        maze = self._document.maze
        for overlay in NEED_DISTANCES:  # They count our four moves, which a watched program may not make.
            self._switches[overlay].setEnabled(self._document.follows_our_rules)
        overlays = frozenset(
            overlay for overlay, switch in self._switches.items() if switch.isChecked() and switch.isEnabled()
        )
        self._canvas.scene.overlays = overlays
        self._job.cancel()
        if overlays & NEED_DISTANCES and self._canvas.scene.distances is None:
            if is_small(Workload.MAZE_POINTS, maze.grid.size):
                self._canvas.scene.distances = distance_map(maze)
            else:
                self._job.start(distance_map, maze)
        self.refresh()

    def _take_distances(self, distances: DistanceMap) -> None:
        self._canvas.scene.distances = distances
        self.refresh()

    def _report_failure(self, error: Exception) -> None:
        for overlay in NEED_DISTANCES:
            self._switches[overlay].setChecked(False)
        self._update_overlays()
        self._notify(Notice.of_failure(Message("The distances were not measured."), error))

    def refresh(self) -> None:
        both = Message("Shortest and cheapest routes")
        has_terrain = self._canvas.scene.maze.has_terrain
        set_title(self._switches[MazeOverlay.ROUTE], both if has_terrain else _TITLES[MazeOverlay.ROUTE])
        self._legend.refresh()

    def _explain(self) -> None:
        scene = self._canvas.scene
        off = {part for part, switch in self._explanations.items() if not switch.isChecked()}
        scene.hidden = (scene.hidden - set(SearchPart)) | off
        self.refresh()

    def _follow_legend(self) -> None:
        for part, switch in self._explanations.items():
            switch.setChecked(part not in self._canvas.scene.hidden)
