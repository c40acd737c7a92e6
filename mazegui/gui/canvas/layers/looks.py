"""Gives each layer the look of its role. No two looks share both a glyph and a place in the cell."""

from collections import Counter
from enum import Enum, auto
from typing import NamedTuple

from mazegui.gui.canvas import palette
from mazegui.gui.common.theme import Theme, mix


class LayerRole(Enum):
    """What a layer is for, and so what its marks mean. In each, 0 is a cell that the layer does not hold."""

    # These are the parts of a search. Each always looks the same, whichever program it comes from.
    EXPLORED = auto()
    FRONTIER = auto()
    ORDER = auto()  # The mark is the cell's place in the queue, where 1 is next.
    CAME_FROM = auto()  # The mark is a link: 1 + the heading towards the cell that this one came from.
    COSTS = auto()  # The mark is 1 + the cost so far.

    # These say only what kind of thing a variable holds. A run can have several of each.
    CELLS = auto()
    PASSING_CELLS = auto()  # Cells come and go, as they do in a queue.
    VALUES = auto()  # The mark stands for a text, which `Run.label` gives.
    LINKS = auto()  # The mark is a link, or UNLINKED.
    CALL_CHAIN = auto()  # These are the cells on the call stack. Each has a link to its caller's.
    POSITION = auto()  # It holds one cell at a time.


class Glyph(Enum):
    """What is drawn on each cell of a layer."""

    NONE = auto()  # The layer has only its tint.
    FRAME = auto()
    BADGE = auto()
    TEXT = auto()
    ARROW = auto()
    LINE = auto()
    RING = auto()
    SUM = auto()  # It is a cost plus a guess.
    RANK = auto()  # It is a number on a disc.


class Depth(Enum):
    """When a glyph is drawn, from first to last. The figures are the start, the goals and the robot."""

    UNDER_TRAIL = auto()
    OVER_TRAIL = auto()
    UNDER_RANKS = auto()
    UNDER_FIGURES = auto()
    OVER_FIGURES = auto()


Offset = tuple[float, float]  # This is (x, y) from the middle of a cell, in cells.
MIDDLE: Offset = (0.0, 0.0)

# Badges and small texts take the corners first, and then the sides.
_SPOTS = [
    (x * 0.31, y * 0.31) for x, y in ((1, 1), (-1, -1), (1, -1), (-1, 1), (0, 1), (0, -1), (1, 0), (-1, 0))
]
_LANES = (0, 0.16, -0.16, 0.3, -0.3, 0.08, -0.08, 0.23)


class Look(NamedTuple):
    role: LayerRole
    glyph: Glyph = Glyph.NONE
    depth: Depth = Depth.OVER_TRAIL
    ink: str = "text"  # This names the field of a theme that colours the glyph.
    contrast: float = 0  # This share of the text's colour is mixed into the ink.
    rank: int = 0  # This many looks with the same glyph come before it.
    spot: Offset = MIDDLE
    tint: int | None = None  # This index of the palette fills its cells.
    far_tint: int | None = None  # With no tint, this one fills cells that are too small for a glyph.
    covers_walls: bool = False  # Zoomed far out, its tint shows even in a pixel that is nearly all wall.

    @property
    def lane(self) -> float:
        """How far its lines keep from the middle, in cells."""
        return _LANES[self.rank % len(_LANES)]

    def colour(self, theme: Theme) -> str:
        ink: str = getattr(theme, self.ink)
        return mix(ink, theme.text, self.contrast) if self.contrast else ink


SEARCH_LOOKS = {
    look.role: look
    for look in (
        Look(LayerRole.EXPLORED, tint=palette.EXPLORED, covers_walls=True),
        Look(LayerRole.FRONTIER, tint=palette.FRONTIER, covers_walls=True),
        Look(LayerRole.CAME_FROM, Glyph.ARROW, Depth.UNDER_TRAIL, ink="search", contrast=0.45),
        Look(LayerRole.COSTS, Glyph.SUM, Depth.UNDER_RANKS),
        Look(LayerRole.ORDER, Glyph.RANK, Depth.UNDER_FIGURES),
    )
}
_GLYPHS = {
    LayerRole.CELLS: Glyph.BADGE,
    LayerRole.PASSING_CELLS: Glyph.FRAME,
    LayerRole.VALUES: Glyph.TEXT,
    LayerRole.LINKS: Glyph.ARROW,
    LayerRole.CALL_CHAIN: Glyph.LINE,
    LayerRole.POSITION: Glyph.RING,
}
# Layers with the same glyph take these inks in turn. Green is kept for the answer, and red for mistakes.
_INKS = {
    Glyph.NONE: ("search",),
    Glyph.FRAME: ("goal",),
    Glyph.BADGE: ("loop", "accent", "muted", "search"),
    Glyph.TEXT: ("text", "accent", "loop", "goal"),
    Glyph.ARROW: ("search", "muted", "loop"),
    Glyph.LINE: ("loop", "goal", "search"),
    Glyph.RING: ("accent",),
}
_SPARSE_GLYPHS = Glyph.FRAME, Glyph.LINE, Glyph.RING  # Their layers hold few cells at a time.


def _far_tint(glyph: Glyph, ink: str) -> int:
    """What covers much of the maze is pale, and what covers little is strong."""
    first = palette.FULL_INKS if glyph in _SPARSE_GLYPHS else palette.PALE_INKS
    return first + palette.INKS.index(ink) if ink in palette.INKS else first


def looks_for(roles: list[LayerRole], *, walks: bool = False) -> list[Look]:
    """A look for each role. They are given from the largest layer to the smallest, and the largest is tinted.

    If the program `walks` about or recurses, a line runs through the cells, and texts keep out of its way.
    """
    middle_is_free = not walks and LayerRole.CALL_CHAIN not in roles
    tint = palette.VISITED if walks else palette.EXPLORED  # It matches the built-in that works alike.
    glyphs_taken = Counter[Glyph]()
    spots_taken = 0
    looks: list[Look] = []
    for role in roles:
        if role in SEARCH_LOOKS:
            looks.append(SEARCH_LOOKS[role])
            continue
        glyph = _GLYPHS[role]
        is_tinted = not looks and glyph not in _SPARSE_GLYPHS
        if is_tinted and glyph is Glyph.BADGE:
            glyph = Glyph.NONE
        rank = glyphs_taken[glyph]
        glyphs_taken[glyph] += 1
        spot = MIDDLE
        if glyph is Glyph.BADGE or (glyph is Glyph.TEXT and (rank or not middle_is_free)):
            spot = _SPOTS[spots_taken % len(_SPOTS)]
            spots_taken += 1
        ink = _INKS[glyph][rank % len(_INKS[glyph])]
        depth = Depth.OVER_FIGURES if glyph is Glyph.TEXT else Depth.OVER_TRAIL
        look = Look(role, glyph, depth, ink, rank=rank, spot=spot, far_tint=_far_tint(glyph, ink))
        looks.append(look._replace(tint=tint) if is_tinted else look)
    return looks
