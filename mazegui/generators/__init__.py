"""The maze generators. docs/generators.md tells how to add one."""

import operator
from dataclasses import dataclass
from importlib import import_module

from mazegui.core.errors import MazeError
from mazegui.core.geometry import default_heading
from mazegui.core.limits import check_size
from mazegui.core.maze import Maze
from mazegui.generators import _layout, _terrain
from mazegui.generators._dice import Dice
from mazegui.i18n import Message

__all__ = ["GENERATORS", "Generator", "find", "generate"]


@dataclass(frozen=True)
class Generator:
    """The algorithm is in the module of the same name, which is imported when first used.

    A perfect generator has `carve(rows, cols, dice)`, which returns a thin-wall lattice of that many rooms.
    Any other has `dig(rows, cols, dice, share)`, which returns the solid cells round one connected floor.
    """

    name: str
    title: Message
    description: Message
    perfect: bool = True


# fmt: off
GENERATORS = {generator.name: generator for generator in (
    Generator("backtracker", Message("Backtracker"), Message("Long, winding corridors with few dead ends.")),
    Generator("kruskal", Message("Kruskal"), Message("Many short dead ends, spread evenly.")),
    Generator("prim", Message("Prim"), Message("Branches that spread out from one point.")),
    Generator("wilson", Message("Wilson"), Message("Every possible maze is equally likely.")),
    Generator("division", Message("Division"), Message("Long, straight walls with one door in each.")),
    Generator("caves", Message("Caves"), Message("Open caverns joined by tunnels."), perfect=False),
)}
# fmt: on


def find(name: str) -> Generator:
    if name not in GENERATORS:
        known = ", ".join(GENERATORS)
        raise MazeError(Message("There is no generator {name}. Try: {known}.", name=repr(name), known=known))
    return GENERATORS[name]


def generate(
    name: str,
    rows: int,
    cols: int,
    *,
    seed: int = 0,
    loops: float = 0.0,
    thin: bool = False,
    terrain: float = 0.0,
) -> Maze:
    """A maze of exactly `rows` x `cols` cells, whose start and goal are connected.

    `loops` and `terrain` are percents.
    """
    generator = find(name)
    try:
        rows, cols, seed = map(operator.index, (rows, cols, seed))
    except TypeError:
        raise MazeError(Message("The size and the seed must be whole numbers.")) from None
    check_size(rows, cols, thin)
    if not (isinstance(loops, int | float) and 0 <= loops <= 100):
        raise MazeError(Message("Extra loops must be from 0 to 100 percent."))
    if not (isinstance(terrain, int | float) and 0 <= terrain <= 100):
        raise MazeError(Message("Terrain must be from 0 to 100 percent."))

    module = import_module(f"{__name__}.{name.replace('-', '_')}")
    dice = Dice(seed)
    share = loops / 100
    if generator.perfect:
        rooms = (rows, cols) if thin else _layout.rooms_that_fit(rows, cols)
        lattice = module.carve(*rooms, dice)
        _layout.add_loops(lattice, dice, share)
        grid = lattice if thin else _layout.as_blocks(lattice, rows, cols, dice)
        start, goal = ((0, 0), (rows - 1, cols - 1)) if thin else _layout.far_corners(grid)
    else:
        rock = module.dig(rows, cols, dice, share)
        grid = _layout.as_thin_walls(rock) if thin else rock
        start, goal = _layout.far_corners(rock)
    costs = None
    if terrain:
        # The loops use the first dice aside. With the second, the terrain stays put when the loops change.
        terrain_dice = Dice(seed).aside().aside()
        costs = _terrain.scatter(grid, thin, terrain_dice, terrain / 100)
    return Maze(grid, thin, start, default_heading(thin), (goal,), costs=costs)
