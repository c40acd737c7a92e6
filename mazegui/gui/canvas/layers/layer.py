"""What a layer is."""

from typing import NamedTuple

from mazegui.gui.canvas.layers.looks import Look
from mazegui.gui.canvas.layers.marks import Marks
from mazegui.gui.canvas.switches import Switch
from mazegui.i18n import Message


class CanvasLayer(NamedTuple):
    name: str | Message  # The legend shows it.
    look: Look  # It is the look of the layer's role, which `look.role` names.
    marks: Marks
    switch: Switch | None = None  # A layer with no switch is always shown.
    guesses: Marks | None = None  # A layer of costs may have a guess of the cost left, to add to each.
