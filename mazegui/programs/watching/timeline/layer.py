"""A layer that may be shown."""

from typing import NamedTuple

from mazegui.core.findings import Style
from mazegui.programs.watching.timeline.events import Marks


class WatchedLayer(NamedTuple):
    name: str
    style: Style
    marks: Marks
    is_part: bool = False  # It shows one more thing about the frontier of that name.
    guesses: Marks | None = None
