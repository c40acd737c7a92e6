"""Settles where the cells of a picture lie, or asks."""

import numpy as np

from mazegui.core.errors import MazeError
from mazegui.core.limits import check_size
from mazegui.core.maze import Grid, fits_thin_walls
from mazegui.formats.common.masks import euler_number, sides
from mazegui.formats.picture import even_grid
from mazegui.formats.picture.grid_finder import Bands, CellGrid, count_edges, extent, find, means
from mazegui.formats.picture.pixels import Ink
from mazegui.i18n import Message

_SMALL = 64  # pixels a side, up to which any pattern of two tones may be a maze
_WALLED = 0.7  # the share of a side that makes it an outer wall


def find_cells(ink: Ink, warnings: list[Message]) -> CellGrid | None:
    """A reading that is beyond doubt."""
    exact = find(ink)
    if not exact and (pixels := _by_pixel(ink, warnings)):
        return pixels
    # Dark grid lines shut every passage, and light ones look like narrow passages between the walls.
    ruled = exact and (not has_passages(exact.grid) or exact.down.slit or exact.across.slit)
    if exact and not ruled and (exact.down.dense or exact.across.dense):
        return exact
    even = even_grid.guess(ink)
    if exact and not ruled:  # Letters in the cells may have split each of them into several.
        lettered = (
            even and even.unclear and 2 * len(even.cells.grid) <= len(exact.grid) and is_maze(even.cells)
        )
        return None if lettered else exact
    return even.cells if even and not even.unclear else exact


def is_framed(grid: Grid) -> bool:
    """Whether an empty gap runs all round a maze that has an outer wall of its own."""
    inside = grid if grid.all() else grid[extent(~grid)]
    if not inside.any() or any(side.any() for side in sides(inside)):
        return False
    inner = inside[extent(inside)]
    return min(inner.shape) >= 5 and _gaps(inner) <= 2 and has_passages(inner)


def is_maze(cells: CellGrid | None) -> bool:
    """Whether a reading is so like a maze that it may be tried in place of another."""
    if not cells or min(cells.grid.shape) < 5 or (cells.thin and not cells.grid[2:-2:2, 1::2].any()):
        return False
    return walled(cells.grid) and has_passages(cells.grid)


def is_field(cells: CellGrid) -> bool:
    """Whether a reading is like blocks on open ground, which need no outer wall."""
    return not cells.thin and cells.down.pitch > 1 and min(cells.grid.shape) >= 5 and has_passages(cells.grid)


def given_cells(ink: Ink, shape: tuple[int, int], cropped: bool, warnings: list[Message]) -> CellGrid:
    """An even grid over the crop, or else over all but the margin."""
    height, width = ink.luma.shape
    area = (slice(0, height), slice(0, width)) if cropped else even_grid.drawn_area(ink)
    if any(count > span.stop - span.start for count, span in zip(shape, area, strict=True)):
        raise MazeError(Message("--cells asks for more cells than the picture has pixels."))
    cells, unclear = even_grid.read(ink, area, shape)
    if unclear:
        warnings.append(Message("The grid does not fit the picture everywhere. Check the walls."))
    return cells


def walled(grid: Grid) -> bool:
    return all(side.mean() >= _WALLED or np.count_nonzero(~side) <= 2 for side in sides(grid))


def has_passages(grid: Grid) -> bool:
    """Graph paper and chessboards lie on a grid too."""
    floor = ~grid
    links = np.count_nonzero(floor[1:] & floor[:-1]) + np.count_nonzero(floor[:, 1:] & floor[:, :-1])
    return bool(links and links >= 0.4 * np.count_nonzero(floor))


def _by_pixel(ink: Ink, warnings: list[Message]) -> CellGrid | None:
    """Read each pixel as a cell. Any picture could be read so, so it must also look like a maze."""
    mask = ink.amount >= 128
    if not mask.any() or ((ink.amount > 80) & (ink.amount < 160)).any():
        return None
    rows, cols = extent(mask)
    grid = mask[rows, cols]
    if min(grid.shape) < 3:
        return None
    enlarged = False
    edges = count_edges(grid)
    slits = sum(np.count_nonzero(each[:-2] & ~each[1:-1] & each[2:]) for each in (grid, grid.T))
    steps = grid[1:] != grid[:-1]
    corners = np.count_nonzero(steps[:, 1:] != steps[:, :-1])
    crossings = np.count_nonzero(steps[:, 1:] & steps[:, :-1] & (grid[1:, 1:] != grid[1:, :-1]))
    if slits < 0.15 * edges or crossings > 0.03 * edges or not walled(grid):
        # Caves pass. Lettering, dithering and drawings with long straight lines do not.
        caves = grid.shape == mask.shape and walled(grid) and corners > 0.3 * edges
        corridors = slits >= 0.15 * edges
        tidy = (caves or corridors) and crossings <= 0.03 * edges
        lines = any(
            (each[1:-1] & ~each[:-2] & ~each[2:]).any() for each in (np.pad(grid, 1), np.pad(grid.T, 1))
        )
        small = max(mask.shape) <= _SMALL and (slits or lines)  # else its cells are larger than a pixel
        if not ink.crisp or not (tidy or small):
            return None
        warnings.append(Message("The picture shows no larger grid, so each pixel was read as one cell."))
    else:
        enlarged = _has_repeated_rows(grid) and _has_repeated_rows(grid.T)
    check_size(*grid.shape)
    down, across = (Bands(np.arange(span.start, span.stop + 1), 1, 0, not enlarged) for span in (rows, cols))
    return CellGrid(grid, down, across, bool((~grid & (ink.amount[rows, cols] > 40)).any()))


def _has_repeated_rows(grid: Grid) -> bool:
    """Solid rows do not count, for they may be a thick outer wall."""
    repeats = (grid[1:] == grid[:-1]).all(axis=1)
    return bool((repeats & ~grid[1:].all(axis=1)).any())


def _gaps(grid: Grid) -> int:
    return sum(int(np.count_nonzero(~side)) for side in sides(grid))


def looks_inverted(cells: CellGrid, ink: Ink) -> bool:
    """Whether the light cells make better walls than the dark ones do."""
    if cells.down.slit and cells.across.slit:
        return True
    if _light_makes_rooms(cells.grid) or (not cells.thin and _dark_is_ground(cells.grid)):
        return True
    if cells.thin or not ink.paint.any():
        return False
    # A marker stands on the floor, whichever shade that is.
    if cells.down.pitch == 1:
        return _light_makes_rooms(cells.grid | ink.paint[cells.area])
    return _light_makes_rooms(cells.grid | (means(ink.paint, cells.down.middles, cells.across.middles) > 0.1))


def _dark_is_ground(grid: Grid) -> bool:
    """Whether the light cells are scattered in bits of under five cells, as obstacles are."""
    light = ~grid
    if fits_thin_walls(grid) or grid.mean() <= 0.5 or not has_passages(light):
        return False
    return euler_number(light) > max(3, np.count_nonzero(light) / 5)


def _light_makes_rooms(grid: Grid) -> bool:
    if grid.all():
        return False
    # The passages of a closed light maze on a light page look like walls with many openings.
    # But no opening leads to another, for each is where a wall meets the lost border.
    if _is_lattice(grid) and euler_number(~grid) >= _gaps(grid) > 2:
        return True
    other = ~grid[extent(~grid)]
    if fits_thin_walls(grid) and walled(grid):  # The dark border may be a margin round a closed light one.
        return not _gaps(grid) and not _gaps(other) and _is_lattice(other) and not is_framed(grid)
    # A light outer wall is lost with the margin, so it is put back.
    top, bottom, left, right = (int(np.count_nonzero(~side) > 2) for side in sides(other))
    padded = np.pad(other, ((top, bottom), (left, right)), constant_values=True)
    return min(padded.shape) >= 7 and fits_thin_walls(padded)


def reads_both_ways(cells: CellGrid) -> bool:
    """Whether the light cells have as sound an outer wall as the dark ones."""
    grid = cells.grid
    if cells.thin or not _is_lattice(grid):
        return False
    if gaps := _gaps(grid):
        return gaps > 4 or euler_number(~grid) >= gaps == 2
    return _gaps(~grid[1:-1, 1:-1]) <= 2


def light_is_likelier(cells: CellGrid, ink: Ink) -> bool:
    """Of a maze that reads both ways. A closed dark border on a light page is seldom a mere margin."""
    if gaps := _gaps(cells.grid):
        return gaps <= 4
    fills_the_picture = ink.luma[cells.area].shape == ink.luma.shape
    is_small = min(cells.grid.shape) <= 9  # Then a passage may run all round by chance.
    return fills_the_picture and not is_small


def _is_lattice(grid: Grid) -> bool:
    return min(grid.shape) >= 7 and fits_thin_walls(grid) and has_passages(grid)
