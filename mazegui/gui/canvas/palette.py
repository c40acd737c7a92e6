"""The flat colours of the canvas. A raster holds an index into this palette for each lattice point."""

from functools import cache

from mazegui.core.routes import distance_map
from mazegui.core.trace.colours import COLOURS
from mazegui.gui.canvas import pooling
from mazegui.gui.common.theme import Theme, mix

FLOOR = 0
WALL = pooling.SOLID  # The indexes between FLOOR and WALL are floor with more and more wall pooled into it.
VISITED = WALL + 1
TRAIL = WALL + 2
LOOPED = WALL + 3
LOOP_TRAIL = WALL + 4
EXPLORED = WALL + 5
FRONTIER = WALL + 6
ROUTE = WALL + 7
UNREACHABLE = WALL + 8
FOG = WALL + 9
RULED = WALL + 10  # the hairline between two cells of plain floor
FULL_INKS = WALL + 11  # plus a position in INKS
CHEAPEST = 24

# The colours from here on are pale enough for text to be read on them.
COUNTS = 25  # plus a number of visits, from 1 to MOST_COUNTED
RULED_TINT = 31  # the hairline between two coloured cells
PAINTS = 32  # plus the mark of a colour that a program has painted
PALE_INKS = 52  # plus a position in INKS
HEAT = 64  # plus a band of distance

MOST_COUNTED = 5
INKS = "search", "goal", "loop", "accent", "muted"  # These fields of a theme can fill a layer's cells.

# The heat map runs from yellow to blue, which colour-blind eyes tell apart too.
_NEAR = "#ffd84d"
_FAR = "#0a6fd8"


@cache
def colours(theme: Theme) -> list[str]:
    """The colour of each index."""

    def tint(colour: str, share: float) -> str:
        return mix(theme.floor, colour, share)

    by_index = {
        VISITED: tint(theme.accent, 0.15),
        TRAIL: theme.accent,
        LOOPED: tint(theme.loop, 0.2),
        LOOP_TRAIL: theme.loop,
        EXPLORED: tint(theme.search, 0.17),
        FRONTIER: tint(theme.search, 0.55),
        ROUTE: theme.start,
        CHEAPEST: theme.loop,
        UNREACHABLE: tint(theme.danger, 0.22),
        FOG: theme.fog,
        RULED: theme.grid,
        RULED_TINT: tint(theme.text, 0.32),
    }
    for share in range(1, WALL + 1):
        by_index[share] = tint(theme.wall, 0.3 + 0.7 * share / WALL)
    for visits in range(1, MOST_COUNTED + 1):
        by_index[COUNTS + visits] = tint(theme.search, 0.1 * visits)
    for mark, rgb in enumerate(COLOURS.values(), 1):
        by_index[PAINTS + mark] = tint(f"#{rgb:06x}", 0.32)
    for position, ink in enumerate(INKS):
        by_index[FULL_INKS + position] = getattr(theme, ink)
        by_index[PALE_INKS + position] = tint(getattr(theme, ink), 0.36)
    for band in range(1, distance_map.BANDS + 1):
        farness = band / distance_map.BANDS
        by_index[HEAT + band] = tint(mix(_NEAR, _FAR, farness), 0.3 + 0.2 * farness)
    return [by_index.get(index, theme.floor) for index in range(HEAT + distance_map.BANDS + 1)]
