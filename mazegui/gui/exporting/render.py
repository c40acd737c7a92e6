"""Writes a picture file, with no window and no display."""

from collections.abc import Generator, Sequence
from pathlib import Path
from typing import NamedTuple

from mazegui.core.errors import MazeError
from mazegui.core.maze import Maze
from mazegui.core.program import BringsMaze, Program
from mazegui.core.routes import both_routes
from mazegui.core.routes.distance_map import distance_map
from mazegui.core.run import Run
from mazegui.core.trace.playback import Playback
from mazegui.formats.disk import write_bytes
from mazegui.gui.canvas.scene import Scene
from mazegui.gui.canvas.switches import NEED_DISTANCES, MazeOverlay, Switch
from mazegui.gui.common.headless import need_application
from mazegui.gui.common.theme import LIGHT, Theme
from mazegui.gui.exporting import pictures
from mazegui.gui.exporting.options import USUAL, Options
from mazegui.gui.exporting.single import check_still_size
from mazegui.gui.worksheets import printing
from mazegui.gui.worksheets.sheet import of_parts
from mazegui.i18n import Message
from mazegui.programs.runner import record

_STILLS = {".png": pictures.png, ".svg": pictures.svg}


class Subject(NamedTuple):
    """What a picture, or one pane of a slide, is to show."""

    maze: Maze
    run: Run | None = None
    step: int | None = None  # None means the last step.
    theme: Theme = LIGHT
    overlays: frozenset[MazeOverlay] = frozenset()
    program: Program | None = None  # If given, it is run first, and that run is drawn.
    hidden: frozenset[Switch] = frozenset()


def check_suffix(path: Path) -> None:
    if path.suffix.lower() not in (*_STILLS, ".gif", ".pdf"):
        raise MazeError(Message("{name} must end in .png, .svg, .gif or .pdf.", name=path.name))


def check_size(maze: Maze, panes: int, suffix: str, options: Options) -> None:
    """Refuse before any program is run. A slide or an animation of any maze can have any size."""
    if panes == 1 and suffix.lower() in _STILLS:
        check_still_size(maze, options.size)


def _scene(subject: Subject) -> Scene:
    run = record(subject.maze, subject.program, guarded=True) if subject.program else subject.run
    if run and isinstance(run.program, BringsMaze) and not run.has_own_maze:
        raise MazeError(Message("There is nothing to draw: no table of cells was found in this program."))
    scene = Scene(
        run.maze if run else subject.maze, subject.theme, overlays=subject.overlays, hidden=subject.hidden
    )
    if subject.overlays & NEED_DISTANCES:
        scene.distances = distance_map(scene.maze)
    if run is not None:
        scene.playback = Playback(run)
        scene.cursor = run.steps if subject.step is None else min(subject.step, run.steps)
    return scene


def render(
    subject: Subject, path: Path, options: Options = USUAL, beside: Sequence[Subject] = ()
) -> Generator[float, None, None]:
    write_bytes(path, (yield from draw(subject, path, options, beside)))


def draw(
    subject: Subject, path: Path, options: Options = USUAL, beside: Sequence[Subject] = ()
) -> Generator[float, None, bytes]:
    """Make the bytes of the file that the path's suffix calls for, and yield the progress.

    With runs `beside` the subject's, a picture is a slide.
    """
    suffix = path.suffix.lower()
    check_suffix(path)
    if suffix == ".pdf":
        return (yield from draw_pages([subject, *beside]))
    need_application()
    scenes = [_scene(each) for each in (subject, *beside)]
    for scene in scenes if beside else ():
        scene.is_compared = True
        if scene.maze.start and scene.maze.goals:
            both_routes(scene.maze)  # An ending is compared with the best route only once that is known.
    if suffix == ".gif":
        return (yield from pictures.gif(*scenes, options=options))
    return _STILLS[suffix](*scenes, options=options)


def draw_pages(subjects: Sequence[Subject]) -> Generator[float, None, bytes]:
    """A PDF, which shows each run at its end."""
    scenes = map(_scene, subjects)
    sheet = of_parts(scene.playback.run if scene.playback else scene.maze for scene in scenes)
    return (yield from printing.pdf(sheet))
