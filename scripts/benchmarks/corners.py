"""Work that is rare, but would be slow if it were done in the obvious way: many goals, floods, long logs."""

import tempfile
import time
from collections.abc import Callable, Iterator
from functools import partial
from itertools import product
from pathlib import Path

import numpy as np
from PySide6.QtCore import QPointF

import mazegui
from benchmarks import stage
from benchmarks.measure import Row, duration, faster, within
from benchmarks.routes import cpu_seconds
from mazegui.core.maze import Maze
from mazegui.core.routes import route_is_known
from mazegui.core.trace.log import StepLog, cells
from mazegui.generators import generate
from mazegui.gui import MainWindow
from mazegui.gui.editing.tools.base import Spot
from mazegui.gui.running.log_panel import LogPanel

_LONGEST_GAP = 0.1
_LOG_STEPS = 1_000_000


def _crowded_frame(window: MainWindow) -> Row:
    def panning(maze: Maze) -> float:
        stage.show(window, maze)
        return stage.frame_seconds(lambda n: window.canvas.pan(QPointF(4 - n % 2 * 8, 0)))

    one = Maze.blank(63, 63).but(start=(0, 0), goals=((62, 62),))
    every = one.but(goals=product(range(63), repeat=2))
    ours, plain = np.median([(panning(every), panning(one)) for _ in range(5)], axis=0)
    return within("A frame with every cell a goal, 63 x 63", ours, "one goal", plain, 3)


def _million_goals(window: MainWindow, folder: Path) -> Iterator[Row]:
    maze = Maze.blank(1001, 1001).but(start=(0, 0), goals=product(range(1, 1001), repeat=2))
    stage.show(window, maze)
    document = window.document
    canvas = window.canvas

    def click() -> None:
        canvas.begin(Spot(0.5, 500.5))
        canvas.finish()
        if not document.maze.is_wall((0, 500)):
            raise RuntimeError("the click made no wall")

    works: dict[str, Callable[[], object]] = {
        "One wall click": click,
        "Undoing it": document.history.undo,
        "Redoing it": document.history.redo,
        "Saving": lambda: document._write(folder / "goals.maze", tuple),
    }
    for name, work in works.items():
        clock = stage.FrameClock(window)
        end = time.perf_counter() + 2.5  # The journal is written by then.
        work()
        stage.until(lambda end=end: route_is_known(document.maze) and time.perf_counter() > end)  # type: ignore[misc]
        clock.stop()
        gap = float(np.diff(clock.times).max())
        measured = f"longest gap {duration(gap)}"
        target = "no gap over 100 ms"
        yield Row(f"{name}, with a million goals", measured, target=target, met=gap <= _LONGEST_GAP)


def _timed_run(maze: Maze, navigator: str) -> tuple[float, int]:
    began = time.process_time()
    run = mazegui.run(maze, navigator)
    if run.outcome.name != "REACHED":
        raise RuntimeError(f"{navigator}: {run.message}")
    return time.process_time() - began, run.steps


def _navigators() -> Iterator[Row]:
    maze = generate("backtracker", 301, 301, seed=1)
    ours, steps = _timed_run(maze, "flood-fill")
    tremaux, fewer = _timed_run(maze, "tremaux")
    yield within(
        f"`flood-fill`, 301 x 301, {steps:,} steps", ours, f"`tremaux`, {fewer:,} steps", tremaux, 20
    )
    one = Maze.blank(301, 301).but(start=(0, 0), goals=((150, 150),))
    many = one.but(goals=product(range(150, 250), repeat=2))
    for name in ("flood-fill", "a-star"):
        ours, plain = np.median(
            [[_timed_run(each, name)[0] for each in (many, one)] for _ in range(3)], axis=0
        )
        row = within(f"`{name}`, 301 x 301 of floor, 10,000 goals", ours, "the nearest alone", plain, 1)
        yield row._replace(target="", met=None)


def _saving_a_log(window: MainWindow, folder: Path) -> Iterator[Row]:
    run = mazegui.run(generate("kruskal", 2001, 2001, seed=1), "left-hand", max_steps=_LOG_STEPS)
    log = StepLog(run, quick=True)
    panel = window.findChildren(LogPanel)[0]
    singly = 10 * cpu_seconds(lambda: [cells(log.row(number)) for number in range(0, _LOG_STEPS, 10)])
    for suffix in (".txt", ".csv"):
        ours = cpu_seconds(partial(panel._write, folder / f"log{suffix}", log, len(log)))
        work = f"Save a log of {run.steps:,} steps as {suffix}"
        row = faster(work, ours, "wording it row by row", singly, 1)
        yield row._replace(target="at most 2.9 s", met=ours <= 2.9)


def rows() -> Iterator[Row]:
    with stage.settings_apart(), tempfile.TemporaryDirectory() as folder:
        window = stage.open_window()
        yield _crowded_frame(window)
        yield from _saving_a_log(window, Path(folder))
        yield from _million_goals(window, Path(folder))
        stage.close(window)
    yield from _navigators()
