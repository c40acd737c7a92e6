"""Keeps the legend under the canvas in step with the maze, its overlays and the run."""

import math

from PySide6.QtCore import QEvent, Qt, Signal
from PySide6.QtGui import QColor, QPainter, QPaintEvent
from PySide6.QtWidgets import QFrame, QScrollArea

from mazegui.core.program import BringsMaze, OwnCode, Program
from mazegui.core.routes.distance_map import BANDS
from mazegui.gui.canvas import palette
from mazegui.gui.canvas.keys import LegendKey, cheapest_key, height_of_lines, terrain_keys, watched_keys
from mazegui.gui.canvas.legend import Legend
from mazegui.gui.canvas.run_keys import NavigatorKeys
from mazegui.gui.canvas.scene import Scene
from mazegui.gui.canvas.switches import MazeOverlay
from mazegui.gui.common import theme
from mazegui.gui.documents.maze_document import MazeDocument
from mazegui.gui.editing.maze_canvas import MazeCanvas
from mazegui.gui.running.controller import Controller
from mazegui.i18n import _
from mazegui.navigators import Navigator

# The keys of a run are not known before it. These are the widths, in digits, that are kept for them.
_DIGITS_FOR_SENSORS = 55
_DIGITS_FOR_SENSORS_AND_MARKS = 80  # A built-in explains its paints too, and a bot the walls on its map.
_DIGITS_FOR_A_SEARCH = 150  # about ten keys with their check boxes
_MOST_LINES = 3
_SEARCH_CALL = ".expand("


def _digits_for_keys(program: Program) -> int:
    if isinstance(program, Navigator):
        return _DIGITS_FOR_A_SEARCH if program.sees_map else _DIGITS_FOR_SENSORS_AND_MARKS
    from mazegui.programs.ordinary import OrdinaryScript  # At the top, it would slow the start.

    if isinstance(program, BringsMaze | OrdinaryScript) or _SEARCH_CALL in program.source:
        return _DIGITS_FOR_A_SEARCH
    return _DIGITS_FOR_SENSORS if isinstance(program, OwnCode) else _DIGITS_FOR_SENSORS_AND_MARKS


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
    refreshed = Signal()  # `expected_width` may have changed.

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
        self.refreshed.emit()

    @property
    def expected_width(self) -> float:
        """How wide its keys may come to be, laid end to end. This does not depend on the run."""
        metrics = self.fontMetrics()
        digits = _digits_for_keys(self._controller.program)
        of_the_maze = sum(key.size(metrics).width() for key in self._maze_keys)
        return metrics.horizontalAdvance("0") * digits + of_the_maze

    def _follow_run(self) -> None:
        navigator_keys = self._navigator_keys.of(self._controller.program, self._canvas.scene)
        self.show_keys([*watched_keys(self._controller.run), *navigator_keys, *self._maze_keys])


class LegendStrip(QScrollArea):
    """The legend's place under the maze. Its height is settled before a run, so that the maze holds still.

    Keys that do not fit are reached by scrolling.
    """

    def __init__(self, legend: MazeLegend) -> None:
        super().__init__(widgetResizable=True)
        self.legend = legend
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setWidget(legend)
        legend.setVisible(bool(legend.keys))  # A scroll area shows whatever it is given.
        legend.refreshed.connect(self._set_height)
        self._set_height()

    def _set_height(self) -> None:
        lines = math.ceil(self.legend.expected_width / max(self.width(), 1))
        self.setFixedHeight(height_of_lines(min(lines, _MOST_LINES), self.fontMetrics()))

    def event(self, event: QEvent) -> bool:
        """Within `resizeEvent`, a scroll area would not pass a new height on to its viewport."""
        is_handled = super().event(event)
        if event.type() in (QEvent.Type.Resize, QEvent.Type.FontChange):
            self._set_height()
        return is_handled

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self.viewport()) as painter:
            painter.fillRect(event.rect(), QColor(theme.current().ground))
