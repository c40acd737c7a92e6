"""A shortest or cheapest route, from a grid in memory to the cells of the route, beside four libraries."""

import gc
import statistics
import time
from collections.abc import Callable, Iterator
from functools import partial
from importlib import import_module
from importlib.util import find_spec
from itertools import count

import numpy as np

from benchmarks.measure import Row, duration, faster, within
from mazegui.core.geometry import OFFSETS
from mazegui.core.maze import Maze, fits_thin_walls
from mazegui.core.routes import cheapest_cost, shortest_moves
from mazegui.generators import generate

SIDES = (1001, 2001)
_SLOW = 1.0  # seconds: anything slower is timed once


def random_walls(side: int) -> Maze:
    """30% walls, from the first seed that leaves a route between the corners."""
    for seed in count():
        grid = np.random.default_rng(seed).random((side, side)) < 0.3
        grid[0, 0] = False
        grid[-1, -1] = False
        maze = Maze(grid, start=(0, 0), goals=((side - 1, side - 1),))
        if shortest_moves(maze) is not None:
            break
    return maze


def mazes(side: int) -> Iterator[tuple[str, Maze]]:
    yield "backtracker", generate("backtracker", side, side, seed=1)
    yield "Kruskal", generate("kruskal", side, side, seed=1)
    yield "30% walls", random_walls(side)


def random_costs(side: int) -> Maze:
    costs = np.random.default_rng(0).integers(1, 10, (side, side), np.uint8)
    return Maze(np.zeros((side, side), bool), start=(0, 0), goals=((side - 1, side - 1),), costs=costs)


def _ours(maze: Maze) -> int | None:
    return shortest_moves(maze.but())  # a copy has no remembered route


def _scipy(maze: Maze) -> int:
    """The rows of the matrix are written directly, four links each. A wall gives a link back to the cell."""
    sparse = import_module("scipy.sparse")
    csgraph = import_module("scipy.sparse.csgraph")
    floor = np.pad(~maze.grid, 1).ravel()
    width = maze.cols + 2
    cells = np.flatnonzero(floor)
    own = np.arange(len(cells), dtype=np.int32)
    numbers = np.full(len(floor), -1, np.int32)
    numbers[cells] = own
    links = np.empty((len(cells), 4), np.int32)
    for way, jump in enumerate((-width, 1, width, -1)):
        beside = numbers.take(cells + jump)
        links[:, way] = beside + (beside < 0) * (own + 1)
    starts = np.arange(0, links.size + 1, 4, dtype=np.int32)
    graph = sparse.csr_matrix((np.ones(links.size), links.ravel(), starts), shape=(len(cells), len(cells)))
    start, goal = (int(numbers[(row + 1) * width + col + 1]) for row, col in maze.markers)
    before = csgraph.breadth_first_order(graph, start)[1].data
    route = [goal]
    while goal != start:
        goal = before[goal]
        route.append(goal)
    return len(np.divmod(cells[route[::-1]], width)[0]) - 1


def _pyastar2d(maze: Maze) -> int:
    weights = np.where(maze.grid, np.float32("inf"), np.float32(1))
    return len(import_module("pyastar2d").astar_path(weights, *maze.markers, allow_diagonal=False)) - 1


def _networkx(maze: Maze) -> int:
    """Only floor cells become nodes, as plain numbers. The search is breadth-first from both ends."""
    networkx = import_module("networkx")
    floor = ~maze.grid
    numbers = np.arange(floor.size).reshape(floor.shape)
    graph = networkx.Graph()
    for near, far in ((np.s_[:-1], np.s_[1:]), (np.s_[:, :-1], np.s_[:, 1:])):
        both = floor[near] & floor[far]
        graph.add_edges_from(zip(numbers[near][both].tolist(), numbers[far][both].tolist(), strict=True))
    return len(networkx.shortest_path(graph, *map(maze.index, maze.markers))) - 1


def _pathfinding(maze: Maze) -> int:
    """Its quicker search for each kind: breadth-first in corridors, A* in the open."""
    grid = import_module("pathfinding.core.grid").Grid(matrix=(~maze.grid).astype(int).tolist())
    if fits_thin_walls(maze.grid):
        finder = import_module("pathfinding.finder.breadth_first").BreadthFirstFinder()
    else:
        finder = import_module("pathfinding.finder.a_star").AStarFinder()
    return len(finder.find_path(*(grid.node(col, row) for row, col in maze.markers), grid)[0]) - 1


def _our_cheapest(maze: Maze) -> int | None:
    return cheapest_cost(maze.but())


def _scipy_cheapest(maze: Maze) -> int:
    """As `_scipy`, for a maze with no walls. A link weighs what its far cell costs."""
    sparse = import_module("scipy.sparse")
    csgraph = import_module("scipy.sparse.csgraph")
    costs = maze.all_costs().ravel()
    cells = np.pad(np.arange(len(costs), dtype=np.int32).reshape(maze.grid.shape), 1, "edge")
    links = np.stack([cells[:-2, 1:-1], cells[1:-1, :-2], cells[1:-1, 2:], cells[2:, 1:-1]], -1).ravel()
    starts = np.arange(0, len(links) + 1, 4, dtype=np.int32)
    graph = sparse.csr_matrix((costs.take(links).astype(float), links, starts), shape=(len(costs),) * 2)
    start, goal = map(maze.index, maze.markers)
    before = csgraph.dijkstra(graph, indices=start, return_predecessors=True)[1].data
    route = [goal]
    while goal != start:
        goal = before[goal]
        route.append(goal)
    return int(costs[route[:-1]].sum())


def _pyastar2d_cheapest(maze: Maze) -> int:
    weights = np.where(maze.grid, np.float32("inf"), maze.all_costs())
    route = import_module("pyastar2d").astar_path(weights, *maze.markers, allow_diagonal=False)
    return int(weights[tuple(route[1:].T)].sum())


def _informs(work: str, ours: float, name: str, baseline: float) -> Row:
    return faster(work, ours, name, baseline, 1)._replace(target="speed, for comparison", met=None)


_Peers = dict[str, tuple[Callable[[Maze], int], Callable[[str, float, str, float], Row]]]
_PEERS: _Peers = {
    "scipy": (_scipy, partial(within, most=1.5)),
    "pyastar2d": (_pyastar2d, _informs),
    "networkx": (_networkx, partial(faster, least=10)),
    "pathfinding": (_pathfinding, partial(faster, least=20)),
}
_AMONG_RANDOM_WALLS: _Peers = _PEERS | {"pyastar2d": (_pyastar2d, partial(within, most=1))}
_ON_TERRAIN: _Peers = {
    "scipy": (_scipy_cheapest, partial(within, most=1)),
    "pyastar2d": (_pyastar2d_cheapest, _informs),
}


def cpu_seconds(function: Callable[[], object]) -> float:
    """The collector is paused, as `timeit` does, since it would slow the peers that make many objects."""
    gc.collect()
    gc.disable()
    try:
        began = time.process_time()
        function()
        return time.process_time() - began
    finally:
        gc.enable()


def _timed(solve: Callable[[Maze], int | None], maze: Maze) -> tuple[float, str]:
    """The median time, and a remark if there was only one run."""
    for small in (
        [random_costs(9)] if maze.has_terrain else [random_walls(9), generate("kruskal", 9, 9)]
    ):  # imports are not timed
        solve(small)
    found: list[int | None] = []
    run = partial(cpu_seconds, lambda: found.append(solve(maze)))
    times = [run()]
    if times[0] < _SLOW:
        times += [run() for _ in range(4)]
    if set(found) != {cheapest_cost(maze)}:
        raise RuntimeError(f"{solve.__name__} found a cost of {found[0]}, not {cheapest_cost(maze)}")
    return statistics.median(times), " (one run)" if len(times) == 1 else ""


def _beside(peers: _Peers, work: str, our_way: Callable[[Maze], int | None], maze: Maze) -> Iterator[Row]:
    ours, _remark = _timed(our_way, maze)
    for name, (solve, compare) in peers.items():
        if find_spec(name):
            baseline, remark = _timed(solve, maze)
            yield compare(work, ours, name + remark, baseline)
        else:
            yield Row(work, duration(ours), f"{name} is not installed")


def _winding(side: int) -> Iterator[Row]:
    """What the search for few detours gains, or loses if it gives up. With a second goal, it is not tried."""
    corridors = generate("backtracker", side, side, seed=1)
    grid = corridors.grid.copy()
    grid[0, 0] = False  # It is no longer laid out as rooms and doors.
    kinds = {"caves": generate("caves", side, side, seed=1), "corridors": corridors.but(grid=grid)}
    for kind, maze in kinds.items():
        row, col = maze.goals[0]
        around = [(row + down, col + right) for down, right in OFFSETS]
        two_goals = maze.but(goals=(*maze.goals, next(cell for cell in around if not maze.is_wall(cell))))
        ours, plain = (_timed(_ours, each)[0] for each in (maze, two_goals))
        yield within(f"Shortest route, {side} x {side}, {kind}", ours, "breadth-first alone", plain, 1.5)


def rows() -> Iterator[Row]:
    for side in SIDES:
        for kind, maze in mazes(side):
            peers = _AMONG_RANDOM_WALLS if kind == "30% walls" else _PEERS
            yield from _beside(peers, f"Shortest route, {side} x {side}, {kind}", _ours, maze)
        yield from _winding(side)
    yield from _beside(
        _ON_TERRAIN, "Cheapest route, 2001 x 2001, random costs", _our_cheapest, random_costs(2001)
    )
