"""Each generator beside the same algorithm in `mazelib`, on as large a maze as that can make in time."""

import math
import random
import statistics
from collections.abc import Callable, Iterator
from functools import partial
from importlib import import_module
from importlib.util import find_spec

import numpy as np

from benchmarks.measure import Row, duration, faster
from benchmarks.routes import cpu_seconds
from mazegui.core.limits import max_cells_a_side
from mazegui.generators import GENERATORS, generate

_PEERS = {
    "backtracker": "BacktrackingGenerator",
    "kruskal": "Kruskal",
    "prim": "Prims",
    "wilson": "Wilsons",
    "division": "Division",
}
_ALLOWED = 30.0  # seconds
_AIM = 18.0  # the size is a forecast, and mazelib tends to take longer than forecast


def _ours(name: str, side: int) -> float:
    generate(name, 5, 5)  # imports are not timed
    return statistics.median(cpu_seconds(partial(generate, name, side, side, seed=seed)) for seed in range(3))


def _mazelib(algorithm: str, rooms: int) -> float:
    random.seed(1)
    np.random.seed(1)
    generator = getattr(import_module(f"mazelib.generate.{algorithm}"), algorithm)
    return cpu_seconds(generator(rooms, rooms).generate)


def _largest(seconds_for: Callable[[int], float]) -> int:
    """Double the rooms a side until that takes half a second, then follow the curve to the aim."""
    rooms = 24
    before = seconds_for(12)
    now = seconds_for(24)
    while now < 0.5:
        rooms *= 2
        before = now
        now = seconds_for(rooms)
    power = max(2.5, math.log2(now / max(before, 0.001)))  # short runs understate the curve
    return min(int(rooms * (_AIM / now) ** (1 / power)), max_cells_a_side(thin=True))


def rows() -> Iterator[Row]:
    for name, algorithm in _PEERS.items():
        title = GENERATORS[name].title.english
        if not find_spec("mazelib"):
            yield Row(f"{title}, 1001 x 1001", duration(_ours(name, 1001)), "mazelib is not installed")
            continue
        rooms = _largest(partial(_mazelib, algorithm))
        baseline = _mazelib(algorithm, rooms)
        while baseline > _ALLOWED:
            rooms = int(rooms * math.sqrt(_AIM / baseline))
            baseline = _mazelib(algorithm, rooms)
        side = 2 * rooms + 1
        yield faster(f"{title}, {side} x {side}", _ours(name, side), "mazelib (one run)", baseline, 20)
    took = _ours("kruskal", 4001)
    yield Row("Kruskal, 4001 x 4001", duration(took), target="at most 3 s", met=took <= 3)
