"""Peak memory of the window and its children at full size, and what an undo step keeps."""

import subprocess
import sys
import tempfile
import time
import tracemalloc
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

import mazegui
from benchmarks import stage
from benchmarks.measure import Row
from mazegui.core.editing import edits
from mazegui.core.editing.diffs import Diff
from mazegui.core.routes import route_is_known


def session(path: str) -> None:
    """Open the maze, solve it, play ten million steps, and scrub through them."""
    window = stage.open_window()
    window.open_file(path)
    stage.until(lambda: route_is_known(window.document.maze))
    stage.record(window)
    for step in range(0, stage.STEPS, stage.STEPS // 20):
        window.controller.seek(step)
        window.repaint()
    stage.close(window)


def _resident(pid: str) -> int:
    """Bytes, of a process and all below it. Shared libraries count once in each."""
    total = 0
    with suppress(OSError):
        total = int(Path("/proc", pid, "statm").read_text().split()[1]) * 4096
        for children in Path("/proc", pid, "task").glob("*/children"):
            # Until it has started its own program, a child still shows its parent's memory.
            started = (
                c
                for c in children.read_text().split()
                if b"import main" in Path("/proc", c, "cmdline").read_bytes()
            )
            total += sum(map(_resident, started))
    return total


def rows() -> Iterator[Row]:
    maze = stage.full_size_maze()
    work = "Peak memory, all processes, 4001 x 4001 and 10 million steps"
    if sys.platform == "linux":
        with stage.settings_apart(), tempfile.TemporaryDirectory() as folder:
            path = Path(folder, "full.maze")
            mazegui.save(maze, path)
            command = [
                sys.executable,
                "-c",
                "import sys, benchmarks.memory as m; m.session(sys.argv[1])",
                str(path),
            ]
            with subprocess.Popen(
                command, cwd=Path(__file__).parent.parent, stderr=subprocess.DEVNULL
            ) as child:
                peak = 0
                while child.poll() is None:
                    peak = max(peak, _resident(str(child.pid)))
                    time.sleep(0.005)
        if child.returncode:
            raise RuntimeError("the measured window failed")
        yield Row(work, f"{peak / 1e6:.0f} MB", target="at most 600 MB", met=peak <= 600e6)
    else:
        yield Row(work, "measured only on Linux")
    after = edits.paint(maze, edits.line((101, 101), (101, 200)), True)
    tracemalloc.start()
    change = Diff(maze, after)
    kept = tracemalloc.get_traced_memory()[0]
    tracemalloc.stop()
    copy = f"a copy of the grid: {maze.grid.nbytes / 1e6:.0f} MB"
    met = kept < 10_000 and change.apply(after, forward=False) == maze
    yield Row("Undo of a 100-cell stroke, 4001 x 4001", f"{kept} bytes", copy, "", "what it changed", met)
