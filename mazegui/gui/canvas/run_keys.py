"""The keys that explain a navigator: its search, its sensors and its paints."""

from __future__ import annotations

from collections.abc import Container
from typing import TYPE_CHECKING

from mazegui.core.program import Program
from mazegui.core.trace.colours import COLOUR_VALUES
from mazegui.core.trace.events import Layer
from mazegui.gui.canvas import palette
from mazegui.gui.canvas.keys import LegendKey, belief_keys, expanding_key, layer_key, sensor_keys
from mazegui.gui.canvas.scene import Scene
from mazegui.navigators import Navigator
from mazegui.programs.bots import Bot

if TYPE_CHECKING:
    from mazegui.core.run import Run

_EARLY_STEPS = 10  # A run that senses in these steps has its marks explained from the outset.


def _search_keys(marked: Container[int]) -> list[LegendKey]:
    """The keys for a search, given which of `Layer` it has marked."""
    from mazegui.gui.canvas.layers.of_run import search_layers

    explored, frontier, *explanations = map(layer_key, search_layers(marked))
    return [explored, frontier, expanding_key(), *explanations]


def picture_keys(run: Run | None) -> list[LegendKey]:
    """An exported picture explains a search, but not sensors or paints."""
    return _search_keys(run.marks) if run and Layer.FRONTIER in run.marks else []


class NavigatorKeys:
    """Remembers what a program's runs have shown, so that the legend stays as it is between runs."""

    def __init__(self) -> None:
        self._program: Program | None = None
        self._sensing = False
        self._marked: set[int] = set()

    def of(self, program: Program, scene: Scene) -> list[LegendKey]:
        if program is not self._program:
            self._program = program
            self._sensing = False
            self._marked = set()
        playback = scene.playback
        if playback:
            self._marked.update(playback.run.marks)
            if not self._sensing:
                early = range(min(playback.run.steps, _EARLY_STEPS) + 1)
                self._sensing = bool(scene.readings) or any(map(playback.last_readings, early))
        keys = sensor_keys(isinstance(program, Bot)) if self._sensing else []
        if isinstance(program, Bot) and Layer.BELIEVED_WALLS in self._marked:
            keys += belief_keys()
        built_in = program if isinstance(program, Navigator) else None
        if (built_in and built_in.sees_map) or Layer.FRONTIER in self._marked:
            keys += _search_keys(self._marked)
        paints = built_in.paints if built_in else ()
        return keys + [
            LegendKey(str(text), palette.PAINTS + COLOUR_VALUES[colour]) for colour, text in paints
        ]
