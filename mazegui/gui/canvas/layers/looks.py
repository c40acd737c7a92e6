"""Gives each layer the look of its role. No two looks share both a glyph and a place in the cell."""

from collections import Counter
from enum import Enum, auto
from typing import NamedTuple

from mazegui.core.findings import Style
from mazegui.gui.canvas import palette
from mazegui.gui.common.theme import Theme, mix


class Glyph(Enum):
    """What is drawn on each cell of a layer."""

    NONE = auto()  # The layer has only its tint.
    FRAME = auto()
    BADGE = auto()
    TEXT = auto()
    ARROW = auto()
    LINE = auto()
    LENS = auto()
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
    role: Style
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
        Look(Style.EXPLORED, tint=palette.EXPLORED, covers_walls=True),
        Look(Style.FRONTIER, tint=palette.FRONTIER, covers_walls=True),
        Look(Style.CAME_FROM, Glyph.ARROW, Depth.UNDER_TRAIL, ink="search", contrast=0.45),
        Look(Style.COSTS, Glyph.SUM, Depth.UNDER_RANKS),
        Look(Style.ORDER, Glyph.RANK, Depth.UNDER_FIGURES),
    )
}
_GLYPHS = {
    Style.CELLS: Glyph.BADGE,
    Style.PASSING_CELLS: Glyph.FRAME,
    Style.VALUES: Glyph.TEXT,
    Style.LINKS: Glyph.ARROW,
    Style.CALL_CHAIN: Glyph.LINE,
    Style.POSITION: Glyph.LENS,
}
# Layers with the same glyph take these inks in turn. Green is kept for the answer, and red for mistakes.
_INKS = {
    Glyph.NONE: ("search",),
    Glyph.FRAME: ("goal",),
    Glyph.BADGE: ("loop", "accent", "muted", "search"),
    Glyph.TEXT: ("text", "accent", "loop", "goal"),
    Glyph.ARROW: ("search", "muted", "loop"),
    Glyph.LINE: ("loop", "goal", "search"),
    Glyph.LENS: ("accent",),
}
_DEPTHS = {Glyph.TEXT: Depth.OVER_FIGURES, Glyph.LENS: Depth.UNDER_TRAIL}
_SPARSE_GLYPHS = Glyph.FRAME, Glyph.LINE, Glyph.LENS  # Their layers hold few cells at a time.


def _far_tint(glyph: Glyph, ink: str) -> int:
    """What covers much of the maze is pale, and what covers little is strong."""
    first = palette.FULL_INKS if glyph in _SPARSE_GLYPHS else palette.PALE_INKS
    return first + palette.INKS.index(ink) if ink in palette.INKS else first


def _stands_aside(glyph: Glyph, rank: int, middle_is_free: bool) -> bool:
    """Only the first text may have the middle of a cell, and a badge never does."""
    return glyph is Glyph.BADGE or (glyph is Glyph.TEXT and (rank > 0 or not middle_is_free))


def looks_for(roles: list[Style], *, walks: bool = False) -> list[Look]:
    """A look for each role. They are in the order of drawing, and the first is tinted if it covers much.

    If the program `walks` about or recurses, a line runs through the cells, and texts keep out of its way.
    """
    middle_is_free = not walks and {Style.CALL_CHAIN, Style.COSTS}.isdisjoint(roles)
    tint = palette.VISITED if walks else palette.EXPLORED  # It matches the built-in that works alike.
    glyphs_taken = Counter[Glyph]()
    spots_taken = 0
    looks: list[Look] = []
    for role in roles:
        if role in SEARCH_LOOKS:
            look = SEARCH_LOOKS[role]
            glyphs_taken[look.glyph] += 1
            is_tinted = role is Style.EXPLORED or (not looks and role in (Style.CAME_FROM, Style.COSTS))
            looks.append(look._replace(tint=tint) if is_tinted else look)
            continue
        glyph = _GLYPHS[role]
        is_tinted = not looks and glyph not in _SPARSE_GLYPHS
        if is_tinted and glyph is Glyph.BADGE:
            glyph = Glyph.NONE
        rank = glyphs_taken[glyph]
        glyphs_taken[glyph] += 1
        spot = MIDDLE
        if _stands_aside(glyph, rank, middle_is_free):
            spot = _SPOTS[spots_taken % len(_SPOTS)]
            spots_taken += 1
        ink = _INKS[glyph][rank % len(_INKS[glyph])]
        depth = _DEPTHS.get(glyph, Depth.OVER_TRAIL)
        look = Look(role, glyph, depth, ink, rank=rank, spot=spot, far_tint=_far_tint(glyph, ink))
        looks.append(look._replace(tint=tint) if is_tinted else look)
    return looks
