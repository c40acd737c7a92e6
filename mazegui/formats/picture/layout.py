"""Settles where the cells of a picture lie, or asks."""

from typing import NamedTuple

import numpy as np

from mazegui.core.errors import MazeError
from mazegui.core.limits import check_size
from mazegui.core.maze import Grid, fits_thin_walls
from mazegui.formats.common.masks import DOORS, euler_number, sides
from mazegui.formats.picture import even_grid
from mazegui.formats.picture.cell_grid import Bands, CellGrid, count_edges, extent, means
from mazegui.formats.picture.grid_finder import find
from mazegui.formats.picture.pixels import HALF_INK, MARKED_WITH_PAINT, SHADED_INK, SOLID_INK, Ink
from mazegui.i18n import Message

_SMALL = 64  # pixels a side, up to which any pattern of two tones may be a maze
_WALLED = 0.7  # the share of a side that makes it an outer wall
TWO_ROOMS = 5  # blocks a side, with their walls: the smallest maze
_THREE_ROOMS = 7  # blocks a side. Fewer take the shape of a lattice by chance.
_FOUR_ROOMS = 9  # blocks a side. In no more, a passage may run all round by chance.
_LINKS_A_CELL = 0.4  # Passages have about one link for each cell of floor, and a chessboard has none.
_FAINT_INK = 80  # A pixel from here up to solid is smoothed or grey, so it is no cell by itself.
_MOST_GAPS = 4  # in the outer wall of a maze: one for each side
_LARGEST_BIT = 5  # cells. Light regions that are smaller on average are obstacles, and not passages.
_FEW_BITS = 3  # A maze may have a pocket or two that is cut off.
# Shares of the outline of a picture that has one pixel for each cell.
_CORRIDORS = 0.15  # At least this much borders passages that are one pixel wide.
_CAVE_CORNERS = 0.3  # The walls of caves turn this often, and straight lines do not.
_DITHERED = 0.03  # More places where pixels meet as on a chessboard are dithering.


def find_cells(ink: Ink, warnings: list[Message]) -> CellGrid | None:
    """A reading that is beyond doubt."""
    exact = find(ink)
    if not exact:
        return _by_pixel(ink, warnings) or _clear_even_grid(ink)
    if _follows_grid_lines(exact):
        return _clear_even_grid(ink) or exact
    if exact.down.dense or exact.across.dense:
        return exact
    return None if _is_split_by_letters(exact, ink) else exact


def _clear_even_grid(ink: Ink) -> CellGrid | None:
    even = even_grid.guess(ink)
    return even.cells if even and not even.unclear else None


def _follows_grid_lines(cells: CellGrid) -> bool:
    """Dark grid lines shut every passage, and light ones look like narrow passages between the walls."""
    return not has_passages(cells.grid) or cells.down.slit or cells.across.slit


def _is_split_by_letters(cells: CellGrid, ink: Ink) -> bool:
    """Whether a maze with larger cells nearly fits, so that letters in those may have made the small ones."""
    even = even_grid.guess(ink)
    if not even or not even.unclear:
        return False
    return 2 * len(even.cells.grid) <= len(cells.grid) and is_maze(even.cells)


def is_framed(grid: Grid) -> bool:
    """Whether an empty gap runs all round a maze that has an outer wall of its own."""
    inside = grid if grid.all() else grid[extent(~grid)]
    if not inside.any() or any(side.any() for side in sides(inside)):
        return False
    inner = inside[extent(inside)]
    return min(inner.shape) >= TWO_ROOMS and _gaps(inner) <= DOORS and has_passages(inner)


def is_maze(cells: CellGrid | None) -> bool:
    """Whether a reading is so like a maze that it may be tried in place of another."""
    if not cells or min(cells.grid.shape) < TWO_ROOMS or (cells.thin and not cells.grid[2:-2:2, 1::2].any()):
        return False
    return walled(cells.grid) and has_passages(cells.grid)


def is_field(cells: CellGrid) -> bool:
    """Whether a reading is like blocks on open ground, which need no outer wall."""
    return (
        not cells.thin
        and cells.down.pitch > 1
        and min(cells.grid.shape) >= TWO_ROOMS
        and has_passages(cells.grid)
    )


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
    return all(side.mean() >= _WALLED or np.count_nonzero(~side) <= DOORS for side in sides(grid))


def has_passages(grid: Grid) -> bool:
    """Whether the floor is joined up. Graph paper and chessboards lie on a grid too, but theirs is not."""
    floor = ~grid
    links = np.count_nonzero(floor[1:] & floor[:-1]) + np.count_nonzero(floor[:, 1:] & floor[:, :-1])
    return bool(links and links >= _LINKS_A_CELL * np.count_nonzero(floor))


def _by_pixel(ink: Ink, warnings: list[Message]) -> CellGrid | None:
    """Read each pixel as a cell. Any picture could be read so, so it must also look like a maze."""
    mask = ink.amount >= HALF_INK
    if not mask.any() or ((ink.amount > _FAINT_INK) & (ink.amount < SOLID_INK)).any():
        return None
    rows, cols = extent(mask)
    grid = mask[rows, cols]
    if min(grid.shape) < 3:  # It has no inside.
        return None
    texture = _texture_of(grid)
    if texture.has_corridors and not texture.is_dithered and walled(grid):
        may_be_enlarged = _has_repeated_rows(grid) and _has_repeated_rows(grid.T)
    elif ink.crisp and _may_be_pixel_cells(grid, texture, mask.shape):
        may_be_enlarged = False
        warnings.append(Message("The picture shows no larger grid, so each pixel was read as one cell."))
    else:
        return None
    check_size(*grid.shape)
    down, across = (
        Bands(np.arange(span.start, span.stop + 1), 1, 0, not may_be_enlarged) for span in (rows, cols)
    )
    shaded = ~grid & (ink.amount[rows, cols] > SHADED_INK)
    return CellGrid(grid, down, across, bool(shaded.any()))


class _PixelTexture(NamedTuple):
    """What the outline of the dark pixels is like."""

    has_corridors: bool
    is_jagged: bool
    is_dithered: bool


def _texture_of(grid: Grid) -> _PixelTexture:
    edges = count_edges(grid)
    steps = grid[1:] != grid[:-1]
    corners = np.count_nonzero(steps[:, 1:] != steps[:, :-1])
    crossings = np.count_nonzero(steps[:, 1:] & steps[:, :-1] & (grid[1:, 1:] != grid[1:, :-1]))
    return _PixelTexture(
        has_corridors=_count_slits(grid) >= _CORRIDORS * edges,
        is_jagged=bool(corners > _CAVE_CORNERS * edges),
        is_dithered=bool(crossings > _DITHERED * edges),
    )


def _count_slits(mask: Grid) -> int:
    """How often a single false pixel lies between two true ones, in a row or in a column."""
    return sum(int(np.count_nonzero(each[:-2] & ~each[1:-1] & each[2:])) for each in (mask, mask.T))


def _may_be_pixel_cells(grid: Grid, texture: _PixelTexture, picture_shape: tuple[int, ...]) -> bool:
    """Caves, open corridors and tiny pictures pass. Lettering, dithering and long straight lines do not."""
    is_cave = texture.is_jagged and grid.shape == picture_shape and walled(grid)
    if (is_cave or texture.has_corridors) and not texture.is_dithered:
        return True
    if max(picture_shape) > _SMALL:
        return False
    # If no passage and no wall is one pixel wide, then its cells are larger than a pixel.
    return bool(_count_slits(grid) or _count_slits(~np.pad(grid, 1)))


def _has_repeated_rows(grid: Grid) -> bool:
    """Solid rows do not count, for they may be a thick outer wall."""
    repeats = (grid[1:] == grid[:-1]).all(axis=1)
    return bool((repeats & ~grid[1:].all(axis=1)).any())


def _gaps(grid: Grid) -> int:
    """How many cells of the four sides are not wall."""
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
    return _light_makes_rooms(
        cells.grid | (means(ink.paint, cells.down.middles, cells.across.middles) > MARKED_WITH_PAINT)
    )


def _dark_is_ground(grid: Grid) -> bool:
    """Whether the light cells are scattered in small bits, as obstacles are."""
    light = ~grid
    if fits_thin_walls(grid) or grid.mean() <= 0.5 or not has_passages(light):
        return False
    return euler_number(light) > max(_FEW_BITS, np.count_nonzero(light) / _LARGEST_BIT)


def _light_makes_rooms(grid: Grid) -> bool:
    """Whether the light cells form the posts and walls of a lattice of rooms."""
    if grid.all():
        return False
    # The passages of a closed light maze on a light page look like walls with many openings.
    # But no opening leads to another, for each is where a wall meets the lost border.
    if _is_lattice(grid) and euler_number(~grid) >= _gaps(grid) > DOORS:
        return True
    other = ~grid[extent(~grid)]
    if fits_thin_walls(grid) and walled(grid):  # The dark border may be a margin round a closed light one.
        return not _gaps(grid) and not _gaps(other) and _is_lattice(other) and not is_framed(grid)
    # A light outer wall is lost with the margin, so it is put back.
    top, bottom, left, right = (int(np.count_nonzero(~side) > DOORS) for side in sides(other))
    padded = np.pad(other, ((top, bottom), (left, right)), constant_values=True)
    return min(padded.shape) >= _THREE_ROOMS and fits_thin_walls(padded)


def reads_both_ways(cells: CellGrid) -> bool:
    """Whether the light cells have as sound an outer wall as the dark ones."""
    grid = cells.grid
    if cells.thin or not _is_lattice(grid):
        return False
    gaps = _gaps(grid)
    if gaps == DOORS:  # A dark maze would have a route from one to the other.
        return euler_number(~grid) >= DOORS
    if gaps:
        return gaps > _MOST_GAPS
    return _gaps(~grid[1:-1, 1:-1]) <= DOORS


def light_is_likelier(cells: CellGrid, ink: Ink) -> bool:
    """Whether to offer light walls first for a maze that reads both ways.

    A closed dark border on a light page is seldom a mere margin.
    """
    gaps = _gaps(cells.grid)
    if gaps:
        return gaps <= _MOST_GAPS
    fills_the_picture = ink.luma[cells.area].shape == ink.luma.shape
    is_small = min(cells.grid.shape) <= _FOUR_ROOMS
    return fills_the_picture and not is_small


def _is_lattice(grid: Grid) -> bool:
    return min(grid.shape) >= _THREE_ROOMS and fits_thin_walls(grid) and has_passages(grid)
