"""What ten times the cells, or the steps, cost in time and memory. Each run has a fresh process."""

import pickle
import re
import statistics
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from multiprocessing import get_context
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TypeVar

from benchmarks.measure import Row, duration
from benchmarks.routes import random_walls
from mazegui.core.maze import Maze
from mazegui.core.routes import shortest_route
from mazegui.formats import read_file, write_file
from mazegui.generators import GENERATORS, generate
from mazegui.navigators import find
from mazegui.programs.runner import record

T = TypeVar("T")
Job = Callable[[], object]
_SIDES = (1265, 4001)
_STEPS = (1_000_000, 10_000_000)
_MOST = 12
_STATUS = Path("/proc/self/status")


def in_fresh_process(function: Callable[[], T]) -> T:
    with ProcessPoolExecutor(1, get_context("spawn")) as pool:
        return pool.submit(function).result()


def _peak_bytes() -> int:
    return 1024 * int(re.findall(r"VmHWM:\s*(\d+)", _STATUS.read_text())[0])


def _measure(warm_up: bytes, pickled: Path) -> tuple[float, int | None]:
    """Processor time, and how far resident memory rose at its peak, which only Linux tells."""
    pickle.loads(warm_up)()  # a tiny job of the same kind, so that imports are not counted
    job = pickle.loads(pickled.read_bytes())
    linux = _STATUS.exists()
    if linux:
        _STATUS.with_name("clear_refs").write_text("5")  # the peak starts again from here
    before = _peak_bytes() if linux else 0
    began = time.process_time()
    job()
    return time.process_time() - began, _peak_bytes() - before if linux else None


def _cost(warm_up: Job, job: Job, folder: Path) -> tuple[float, int | None]:
    """The median of three runs, or one run if it takes over a second."""
    pickled = folder / "job"
    pickled.write_bytes(pickle.dumps(job))
    run = partial(in_fresh_process, partial(_measure, pickle.dumps(warm_up), pickled))
    runs = [run()]
    if runs[0][0] < 1:
        runs += [run(), run()]
    return statistics.median(took for took, _peak in runs), runs[0][1]


def _row(work: str, large: str, small: str, ratio: float) -> Row:
    return Row(work, large, f"a tenth: {small}", f"{ratio:.1f}x", f"at most {_MOST}x", ratio <= _MOST)


def _compare(work: str, jobs: list[Job], folder: Path) -> Iterator[Row]:
    warm_up, *sizes = jobs
    (short, little), (long, much) = (_cost(warm_up, job, folder) for job in sizes)
    yield _row(f"{work}: time", duration(long), duration(short), long / short)
    if little and much:
        yield _row(f"{work}: memory", f"{much / 1e6:.0f} MB", f"{little / 1e6:.1f} MB", much / little)
    else:
        yield Row(f"{work}: memory", "not measured on this system")


def _wander(maze: Maze, steps: int) -> None:
    made = record(maze, find("random-mouse"), steps).steps
    if made != steps:
        raise RuntimeError(f"the run ended after {made} of {steps} steps")


def rows() -> Iterator[Row]:
    sides = (21, *_SIDES)
    size = f"{_SIDES[1]} x {_SIDES[1]}"
    with TemporaryDirectory() as temporary:
        folder = Path(temporary)
        compare = partial(_compare, folder=folder)
        mazes = [generate("kruskal", side, side, seed=1) for side in sides]
        paths = [folder / f"{side}.maze" for side in sides]
        yield from compare(f"Save, {size}", [partial(write_file, *p) for p in zip(mazes, paths, strict=True)])
        yield from compare(f"Load, {size}", [partial(read_file, path) for path in paths])
        yield from compare(f"Solve, {size}, Kruskal", [partial(shortest_route, maze) for maze in mazes])
        fields = [random_walls(side).but() for side in sides]
        yield from compare(f"Solve, {size}, 30% walls", [partial(shortest_route, maze) for maze in fields])
        for name, generator in GENERATORS.items():
            work = f"Generate, {size}, {generator.title.english}"
            yield from compare(work, [partial(generate, name, side, side, seed=1) for side in sides])
        work = f"Record, {_STEPS[1]:,} steps"
        yield from compare(work, [partial(_wander, mazes[1], steps) for steps in (10, *_STEPS)])
