"""Keeps the legend under the canvas in step with the maze, its overlays and the run."""

from mazegui.core.routes.distance_map import BANDS
from mazegui.gui.canvas import palette
from mazegui.gui.canvas.keys import LegendKey, cheapest_key, terrain_keys, watched_keys
from mazegui.gui.canvas.legend import Legend
from mazegui.gui.canvas.run_keys import NavigatorKeys
from mazegui.gui.canvas.scene import Scene
from mazegui.gui.canvas.switches import MazeOverlay
from mazegui.gui.documents.maze_document import MazeDocument
from mazegui.gui.editing.maze_canvas import MazeCanvas
from mazegui.gui.running.controller import Controller
from mazegui.i18n import _


def _overlay_keys(scene: Scene) -> list[LegendKey]:
    found = scene.distances_for(MazeOverlay.HEAT)
    heat = _("0 to {n:,} moves from the start", n=found.farthest) if found else _("Measuring distances…")
    counts = _("Visited 1 to {n} times or more", n=palette.MOST_COUNTED)
    keys = {
        MazeOverlay.ROUTE: LegendKey(_("Shortest route"), palette.ROUTE),
        MazeOverlay.HEAT: LegendKey(heat, palette.HEAT + 1, BANDS),
        MazeOverlay.UNREACHABLE: LegendKey(_("Cannot be reached from the start"), palette.UNREACHABLE),
        MazeOverlay.COUNTS: LegendKey(counts, palette.COUNTS + 1, palette.MOST_COUNTED),
        MazeOverlay.FOG: LegendKey(_("Not sensed yet, during a run"), palette.FOG),
    }
    shown = [key for overlay, key in keys.items() if overlay in scene.overlays]
    if scene.maze.has_terrain and MazeOverlay.ROUTE in scene.overlays:
        shown.insert(1, cheapest_key())
    return shown


class MazeLegend(Legend):
    def __init__(self, document: MazeDocument, controller: Controller, canvas: MazeCanvas) -> None:
        super().__init__(canvas)
        self._controller = controller
        self._canvas = canvas
        self._maze_keys: list[LegendKey] = []  # These do not depend on the run.
        self._navigator_keys = NavigatorKeys()
        controller.moved.connect(self._follow_run)
        for signal in (document.changed, document.replaced, canvas.selected, controller.program_changed):
            signal.connect(self.refresh)

    def refresh(self) -> None:
        scene = self._canvas.scene
        self._maze_keys = _overlay_keys(scene)
        if scene.maze.has_terrain and not self._canvas.holds_terrain:  # The brush's bar is a key too.
            self._maze_keys += terrain_keys()
        self._follow_run()
        self._canvas.update()

    def _follow_run(self) -> None:
        navigator_keys = self._navigator_keys.of(self._controller.program, self._canvas.scene)
        self.show_keys([*watched_keys(self._controller.run), *navigator_keys, *self._maze_keys])
