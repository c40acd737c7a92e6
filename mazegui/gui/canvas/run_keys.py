"""The keys that explain a navigator: its search, its sensors and its paints."""

from PySide6.QtCore import QPointF
from PySide6.QtGui import QPainter

from mazegui.core.program import Program
from mazegui.core.run import Run
from mazegui.core.trace.colours import COLOUR_VALUES
from mazegui.core.trace.events import Layer
from mazegui.gui.canvas import figures, palette, search, stamps
from mazegui.gui.canvas.keys import LegendKey, belief_keys, sample_cell, sensor_keys
from mazegui.gui.canvas.looks import Glyph
from mazegui.gui.canvas.scene import Scene
from mazegui.gui.canvas.switches import SearchPart
from mazegui.gui.common.theme import Theme
from mazegui.i18n import Message, _
from mazegui.navigators import Navigator
from mazegui.programs.bots import Bot

_EARLY_STEPS = 10  # A run that senses in these steps has its marks explained from the outset.
_NUMBERS = {  # by whether there are costs, and guesses
    (True, True): Message("Cost so far + guess"),
    (True, False): Message("Cost so far"),
    (False, True): Message("Guess of the cost left"),
}


def _current(painter: QPainter, theme: Theme) -> None:
    search.glow(painter, theme, QPointF(), 30)
    figures.lens(painter, theme, QPointF(), 30)


def _rank(painter: QPainter, theme: Theme) -> None:
    search.badge(painter, theme, QPointF(), 12, 1)


def _arrow(painter: QPainter, theme: Theme) -> None:
    stamps.SHAPES[Glyph.ARROW](painter, search.arrow_colour(theme), search.ARROW, sample_cell(27, 0, 55))


def _number(painter: QPainter, theme: Theme) -> None:
    stamps.texts(painter, theme, search.NUMBER, sample_cell(0, 0, 80), ["7"], [False])


def search_keys(layers: set[int]) -> list[LegendKey]:
    """For a search that has marked these layers."""
    keys = [
        LegendKey(_("Explored"), palette.EXPLORED),
        LegendKey(_("Frontier"), palette.FRONTIER),
        LegendKey(_("Expanding"), sample=_current),
    ]
    if Layer.FRONTIER in layers:
        keys.append(LegendKey(_("Order: 1 is next"), palette.FRONTIER, sample=_rank, switch=SearchPart.ORDER))
    if Layer.CAME_FROM in layers:
        keys.append(LegendKey(_("Came from"), sample=_arrow, switch=SearchPart.ARROWS))
    if numbers := _NUMBERS.get((Layer.COST in layers, Layer.GUESS in layers)):
        keys.append(LegendKey(str(numbers), sample=_number, switch=SearchPart.NUMBERS))
    return keys


def picture_keys(run: Run | None) -> list[LegendKey]:
    return search_keys(set(run.marks)) if run and Layer.FRONTIER in run.marks else []


class NavigatorKeys:
    """What a run has shown outlasts it, so that the maze does not jump at each edit."""

    def __init__(self) -> None:
        self._program: Program | None = None
        self._sensing = False
        self._layers: set[int] = set()

    def of(self, program: Program, scene: Scene) -> list[LegendKey]:
        if program is not self._program:
            self._program, self._sensing, self._layers = program, False, set()
        if playback := scene.playback:
            self._layers.update(playback.run.marks)
            if not self._sensing:
                early = range(min(playback.run.steps, _EARLY_STEPS) + 1)
                self._sensing = bool(scene.readings) or any(map(playback.last_readings, early))
        keys = sensor_keys(isinstance(program, Bot)) if self._sensing else []
        if isinstance(program, Bot) and Layer.BELIEVED_WALLS in self._layers:
            keys += belief_keys()
        built_in = program if isinstance(program, Navigator) else None
        if (built_in and built_in.sees_map) or Layer.FRONTIER in self._layers:
            keys += search_keys(self._layers)
        paints = built_in.paints if built_in else ()
        return keys + [
            LegendKey(str(text), palette.PAINTS + COLOUR_VALUES[colour]) for colour, text in paints
        ]
