"""Writes a picture file, with no window and no display."""

from collections.abc import Generator
from pathlib import Path
from typing import NamedTuple

from mazegui.core.errors import MazeError
from mazegui.core.maze import Maze
from mazegui.core.program import BringsMaze, Program
from mazegui.core.routes.distance_map import distance_map
from mazegui.core.run import Run
from mazegui.core.trace.playback import Playback
from mazegui.formats.disk import write_bytes
from mazegui.gui.canvas.scene import Scene
from mazegui.gui.canvas.switches import NEED_DISTANCES, MazeOverlay, Switch
from mazegui.gui.common.headless import need_application
from mazegui.gui.common.theme import LIGHT, Theme
from mazegui.gui.exporting import pictures
from mazegui.gui.worksheets import printing
from mazegui.gui.worksheets.sheet import PageStyle, of_parts
from mazegui.i18n import Message
from mazegui.programs.runner import record

_STILLS = {".png": pictures.png, ".svg": pictures.svg}


class Subject(NamedTuple):
    """What a picture is to show."""

    maze: Maze
    run: Run | None = None
    step: int | None = None  # None means the last step.
    theme: Theme = LIGHT
    overlays: frozenset[MazeOverlay] = frozenset()
    program: Program | None = None  # If given, it is run first, and that run is drawn.
    hidden: frozenset[Switch] = frozenset()
    style: PageStyle = PageStyle()  # of a worksheet


def check_suffix(path: Path) -> None:
    if path.suffix.lower() not in (*_STILLS, ".gif", ".pdf"):
        raise MazeError(Message("{name} must end in .png, .svg, .gif or .pdf.", name=path.name))


def render(subject: Subject, path: Path) -> Generator[float, None, None]:
    write_bytes(path, (yield from draw(subject, path)))


def draw(subject: Subject, path: Path) -> Generator[float, None, bytes]:
    """Make the bytes of the file that the path's suffix calls for, and yield the progress."""
    suffix = path.suffix.lower()
    run = subject.run
    check_suffix(path)
    need_application()
    if subject.program:
        run = record(subject.maze, subject.program, guarded=True)
    if run and isinstance(run.program, BringsMaze) and not run.has_own_maze:
        raise MazeError(Message("There is nothing to draw: no table of cells was found in this program."))
    scene = Scene(
        run.maze if run else subject.maze, subject.theme, overlays=subject.overlays, hidden=subject.hidden
    )
    if suffix == ".pdf":
        sheet = of_parts([scene.maze])
        return (yield from printing.pdf(sheet._replace(style=subject.style)))
    if subject.overlays & NEED_DISTANCES:
        scene.distances = distance_map(scene.maze)
    if run is not None:
        scene.playback = Playback(run)
        scene.cursor = run.steps if subject.step is None else subject.step
    if suffix == ".gif":
        return (yield from pictures.gif(scene))
    return _STILLS[suffix](scene)
