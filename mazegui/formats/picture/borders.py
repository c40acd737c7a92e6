"""The edge of a maze in a picture: a thick outer wall or a dark margin, blank floor or a light margin."""

from dataclasses import replace

import numpy as np

from mazegui.core.maze import Grid, fits_thin_walls
from mazegui.formats.common.masks import DOORS
from mazegui.formats.picture.cell_grid import Bands, CellGrid, extent
from mazegui.formats.picture.layout import walled
from mazegui.formats.picture.pixels import Ink

Spare = tuple[int, int]  # how many cells there are before, and how many after

_SAME_SIZE = 0.1  # of a cell: how much walls and corridors may differ, and still be blocks of one size
# A width holds a whole number of cells if it is off by no more than the lesser of these.
_SLACK_CELLS = 0.25
_SLACK_PIXELS = 1.5


def readings(cells: CellGrid, ink: Ink) -> list[CellGrid]:
    """Where the maze may end, the likeliest first."""
    if not walled(cells.grid):
        widened = _with_blank_edges(cells, ink)
        return [widened, cells] if widened else [cells]
    if cells.thin or cells.grey is not None or cells.grid.all():
        return [cells]
    drawn = _with_thick_walls(cells)
    down, across = _solid_layers(drawn.grid), _solid_layers(drawn.grid.T)
    if not (all(down) or all(across)):  # A margin lies on two opposite sides at least.
        return [drawn]
    trimmed = _trimmed(drawn, down, across)
    is_margin = all(down) and all(across) and fits_thin_walls(trimmed.grid)
    return [trimmed, drawn] if is_margin else [drawn, trimmed]


def rooms_alone(cells: CellGrid) -> CellGrid:
    """The cells without a thick outer wall, if that hides that they make rooms."""
    if cells.thin or cells.grid.all():
        return cells
    trimmed = _trimmed(cells, _solid_layers(cells.grid), _solid_layers(cells.grid.T))
    return trimmed if fits_thin_walls(trimmed.grid) else cells


def has_unmeasured_edges(cells: CellGrid, ink: Ink) -> bool:
    """Whether a maze with no outer wall has a blank edge in which a row of floor could hide."""
    if walled(cells.grid) or cells.grey is not None:  # An even grid reaches as far as its lines do.
        return False
    return any(
        max(bands.cuts[0], length - bands.cuts[-1]) >= bands.pitch
        for bands, length in zip((cells.down, cells.across), ink.luma.shape, strict=True)
    )


def _with_thick_walls(cells: CellGrid) -> CellGrid:
    """Cut an outer wall that is several blocks thick into those blocks."""
    down, rows = _split_ends(cells.down)
    across, cols = _split_ends(cells.across)
    return replace(cells, grid=np.pad(cells.grid, (rows, cols), "edge"), down=down, across=across)


def _split_ends(bands: Bands) -> tuple[Bands, Spare]:
    """The bands with the two outer ones cut into whole cells, and how many that adds at each end."""
    if bands.wall and abs(bands.wall - bands.pitch) > _SAME_SIZE * bands.pitch:
        return bands, (0, 0)
    cuts = bands.cuts
    first, last = (_whole_cells(width, bands) or 1 for width in (cuts[1] - cuts[0], cuts[-1] - cuts[-2]))
    before = np.linspace(cuts[0], cuts[1], first + 1)[:-1]
    after = np.linspace(cuts[-2], cuts[-1], last + 1)[1:]
    split = np.rint(np.concatenate([before, cuts[1:-1], after])).astype(np.intp)
    return replace(bands, cuts=split), (first - 1, last - 1)


def _whole_cells(width: float, bands: Bands) -> int | None:
    """How many cells fit in so many pixels, if a whole number does."""
    count = width / bands.pitch
    if count < -0.5 or abs(count - round(count)) > min(_SLACK_CELLS, _SLACK_PIXELS / bands.pitch):
        return None
    return round(count)


def _solid_layers(grid: Grid) -> Spare:
    """How many rows of solid wall lie outside the outer wall, above and below."""
    layers = []
    for rows in (grid, grid[::-1]):
        solid = int(rows.all(axis=1).argmin())
        has_openings = np.count_nonzero(~rows[solid]) <= DOORS
        # A row with just an opening or two is the outer wall itself, if the maze begins right behind it.
        is_margin = has_openings and solid + 1 < len(rows) and _has_rooms_behind(rows[solid:])
        layers.append(solid if is_margin else max(solid - 1, 0))
    return layers[0], layers[1]


def _has_rooms_behind(rows: Grid) -> bool:
    """Whether the second row is floor in half of the columns that have any, as a row of rooms is."""
    half_the_width = np.count_nonzero(~rows.all(axis=0)) / 2
    return bool(half_the_width > DOORS and np.count_nonzero(~rows[1]) >= half_the_width)


def _trimmed(cells: CellGrid, down: Spare, across: Spare) -> CellGrid:
    height, width = cells.grid.shape
    top = down[0]
    bottom = height - down[1]
    left = across[0]
    right = width - across[1]
    return replace(
        cells,
        grid=cells.grid[top:bottom, left:right],
        down=replace(cells.down, cuts=cells.down.cuts[top : bottom + 1]),
        across=replace(cells.across, cuts=cells.across.cuts[left : right + 1]),
    )


def _with_blank_edges(cells: CellGrid, ink: Ink) -> CellGrid | None:
    """Where a maze has no outer wall, what looks like margin may be rows of floor."""
    if cells.thin or cells.grey is not None:  # An even grid already reaches as far as its lines do.
        return None
    whole = slice(0, ink.luma.shape[0]), slice(0, ink.luma.shape[1])
    tinted = extent(ink.luma != ink.luma[0, 0])  # the floor may differ a little from the margin
    for rows, cols in (tinted, whole):
        down, across = _spare(cells.down, rows), _spare(cells.across, cols)
        if down and across and any(down + across):
            return replace(
                cells,
                grid=np.pad(cells.grid, (down, across)),
                down=_widened(cells.down, down, rows),
                across=_widened(cells.across, across, cols),
            )
    return None


def _spare(bands: Bands, frame: slice) -> Spare | None:
    """How many cells fit between the walls and each end of a frame, if a whole number does."""
    before = _whole_cells(bands.cuts[0] - frame.start, bands)
    after = _whole_cells(frame.stop - bands.cuts[-1], bands)
    return None if before is None or after is None else (before, after)


def _widened(bands: Bands, spare: Spare, frame: slice) -> Bands:
    before = np.linspace(frame.start, bands.cuts[0], spare[0] + 1)[:-1]
    after = np.linspace(bands.cuts[-1], frame.stop, spare[1] + 1)[1:]
    return replace(bands, cuts=np.rint(np.concatenate([before, bands.cuts, after])).astype(np.intp))
