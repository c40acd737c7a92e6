"""Draw mazes and understand how a robot finds its way through them.

Each name here is imported when it is first used, so that a child process
which only drives a robot starts without numpy, and nothing here needs Qt.
"""

from __future__ import annotations

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from collections.abc import Callable
    from os import PathLike

    from mazegui.core.errors import MazeError
    from mazegui.core.map import Map
    from mazegui.core.maze import Maze
    from mazegui.core.program import Program
    from mazegui.core.robot import Robot
    from mazegui.core.run import Run
    from mazegui.programs.bots import Bot
    from mazegui.programs.scripts import Script
    from mazegui.programs.watching import WatchedProgram

__version__ = "0.2.0"
# Windows' taskbar matches the window with its shortcut and its file types by this AppUserModelID.
# It has the form Company.Product, and no version, so that a pinned button outlasts an upgrade.
WINDOWS_APP_ID = "Mazegui.Mazegui"
__all__ = ["Bot", "Map", "Maze", "MazeError", "Robot", "Script", "WatchedProgram", "load", "run", "save"]
_MODULES = {
    "Bot": "programs.bots",
    "Map": "core.map",
    "Maze": "core.maze",
    "MazeError": "core.errors",
    "Robot": "core.robot",
    "Script": "programs.scripts",
    "WatchedProgram": "programs.watching",
}


def __getattr__(name: str) -> object:
    if name not in _MODULES:
        raise AttributeError(f"module 'mazegui' has no attribute {name!r}")
    return getattr(import_module(f"mazegui.{_MODULES[name]}"), name)


def load(path: str | PathLike[str], **choices: Any) -> Maze:
    """Read a maze file of any known format. Raises `MazeError`, with the cause, if it cannot be read.

    Keywords such as `wall="0"` settle an ambiguous file: they are the fields of `formats.Choices`.
    `formats.read_file` also tells what was assumed.
    """
    from mazegui.formats import Choices, read_file

    return read_file(path, Choices(**choices)).maze


def save(maze: Maze, path: str | PathLike[str]) -> None:
    """Write a `.maze` file. If that fails, `MazeError` is raised and the old file stays whole."""
    from mazegui.formats import write_file

    write_file(maze, path)


def run(
    maze: Maze,
    navigator: str | Program | Callable[..., object] = "left-first",
    *,
    max_steps: int | None = None,
) -> Run:
    """Run a navigator, given by name or as a `navigate(robot)` function, to its end."""
    from mazegui.programs.runner import as_program, record

    return record(maze, as_program(navigator), max_steps)
