"""Gives each variable of a watched program a look. No two share both a shape and a place in the cell."""

from collections import Counter
from enum import Enum, auto
from functools import lru_cache
from typing import NamedTuple

from mazegui.core.findings import Style, Variable
from mazegui.core.run import Run
from mazegui.gui.common.theme import Theme

# These are (x, y) in cells from the middle: the corners, and then the sides.
_SPOTS = [
    (x * 0.31, y * 0.31) for x, y in ((1, 1), (-1, -1), (1, -1), (-1, 1), (0, 1), (0, -1), (1, 0), (-1, 0))
]
_FIRST_MARKS = 200  # Only these decide a look, so that it stays the same while the rest arrive.
_LANES = (0, 0.16, -0.16, 0.3, -0.3, 0.08, -0.08, 0.23)


class Glyph(Enum):
    TINT = auto()  # The whole cell is tinted, and nothing is drawn on it.
    FRAME = auto()
    BADGE = auto()
    TEXT = auto()
    ARROW = auto()
    LINE = auto()
    RING = auto()


_SHAPES = {
    Style.CELLS: Glyph.BADGE,
    Style.VALUES: Glyph.TEXT,
    Style.LINKS: Glyph.ARROW,
    Style.CHAIN: Glyph.LINE,
    Style.POINTER: Glyph.RING,
}
# These name fields of a theme. Green is kept for the answer, and red for mistakes.
_INKS = {
    Glyph.TINT: ("search",),
    Glyph.FRAME: ("goal",),
    Glyph.BADGE: ("loop", "accent", "muted", "search"),
    Glyph.TEXT: ("text", "accent", "loop", "goal"),
    Glyph.ARROW: ("search", "muted", "loop"),
    Glyph.LINE: ("loop", "goal", "search"),
    Glyph.RING: ("accent",),
}


class Look(NamedTuple):
    variable: Variable
    shape: Glyph
    rank: int  # This many looks of the same shape come before it.
    spot: tuple[float, float]
    tinted: bool  # Its cells are tinted too.

    @property
    def ink(self) -> str:
        return _INKS[self.shape][self.rank % len(_INKS[self.shape])]

    @property
    def lane(self) -> float:
        """How far its lines keep from the middle, in cells."""
        return _LANES[self.rank % len(_LANES)]

    def colour(self, theme: Theme) -> str:
        return str(getattr(theme, self.ink))


def looks_in(run: Run) -> tuple[Look, ...]:
    if not run.findings:
        return ()
    variables = run.findings.variables
    frontiers = [each for each in variables if each.style is Style.CELLS and _gives_up_cells(run, each)]
    return _looks(variables, frontiers[-1] if frontiers else None, bool(run.findings.robot))


def _gives_up_cells(run: Run, variable: Variable) -> bool:
    return variable.layer in run.marks and not run.marks[variable.layer].made(0)[2][:_FIRST_MARKS].all()


@lru_cache(maxsize=16)
def _looks(variables: tuple[Variable, ...], frontier: Variable | None, walked: bool) -> tuple[Look, ...]:
    """The largest variable tints its cells, and the frontier frames them.

    If the program walks about or recurses, a line runs through the cells, and texts keep out of its way.
    """
    middle_is_free = not walked and all(each.style is not Style.CHAIN for each in variables)
    looks: list[Look] = []
    ranks, spots = Counter[Glyph](), 0
    for variable in variables:
        shape, spot = Glyph.FRAME if variable == frontier else _SHAPES[variable.style], (0.0, 0.0)
        tinted = not looks and shape in (Glyph.BADGE, Glyph.TEXT, Glyph.ARROW)
        if shape is Glyph.BADGE and tinted:
            shape = Glyph.TINT
        if shape is Glyph.BADGE or (shape is Glyph.TEXT and (ranks[shape] or not middle_is_free)):
            spot, spots = _SPOTS[spots % len(_SPOTS)], spots + 1
        looks.append(Look(variable, shape, ranks[shape], spot, tinted))
        ranks[shape] += 1
    return tuple(looks)
