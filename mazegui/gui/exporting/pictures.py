"""PNG, SVG and GIF. One scene makes a single picture, and several make a slide."""

import io
import math
from collections.abc import Generator, Sequence
from dataclasses import replace

import numpy as np
from PySide6.QtCore import QBuffer, QPoint, QRect
from PySide6.QtGui import QPainter
from PySide6.QtSvg import QSvgGenerator

from mazegui.core.maze import Maze
from mazegui.formats.characters import without_controls
from mazegui.formats.picture import embedded
from mazegui.gui.canvas.scene import Scene
from mazegui.gui.canvas.switches import MazeOverlay
from mazegui.gui.canvas.thumbnail import png_of
from mazegui.gui.exporting.drawing import Drawing
from mazegui.gui.exporting.options import LAST_FRAME_SECONDS, PACES, USUAL, Options, Size, Speed
from mazegui.gui.exporting.single import SinglePicture
from mazegui.gui.exporting.slide import Slide

_GIF_FRAMES = 240  # A longer run skips steps.
_GIF_PIXELS = 300_000_000  # in all frames, which are held in memory together
_GIF_BYTES = 8_000_000  # A larger GIF drops every other frame, so that it can be sent by mail.
_GIF_COLOURS = 253  # This leaves room for the ground, the floor, and the GIF's transparent colour.
_FRAME_MS = 50  # No frame is shorter. A short run has frames between its steps, so that the robot glides.
_TICK_MS = 10  # A GIF counts time in these.
_DRAWING_SHARE = 0.8  # of a GIF's progress; the rest is for encoding it


def _lay_out(scenes: Sequence[Scene], size: Size, *, animated: bool = False) -> Drawing:
    if len(scenes) == 1:
        return SinglePicture(scenes[0], size, animated=animated)
    return Slide(scenes, size, animated=animated)


def _shows_whole_maze(scenes: Sequence[Scene]) -> bool:
    """Only then does a file carry the maze, so that it tells no more than it shows."""
    return not any(scene.playback and MazeOverlay.FOG in scene.overlays for scene in scenes)


def _only_maze(scenes: Sequence[Scene]) -> Maze | None:
    """The maze that every pane shows. A watched program may have brought another."""
    first = scenes[0].maze
    return first if all(scene.maze == first for scene in scenes[1:]) else None


def png(*scenes: Scene, options: Options = USUAL) -> bytes:
    shown = [scene.as_it_stands() for scene in scenes]
    data = png_of(_lay_out(shown, options.size).image(shown))
    return embedded.into_png(data, _only_maze(shown)) if _shows_whole_maze(shown) else data


def svg(*scenes: Scene, options: Options = USUAL) -> bytes:
    shown = [scene.as_it_stands() for scene in scenes]
    drawing = _lay_out(shown, options.size)
    buffer = QBuffer()
    generator = QSvgGenerator()
    generator.setOutputDevice(buffer)
    generator.setSize(drawing.size * drawing.ratio)
    generator.setViewBox(QRect(QPoint(), drawing.size))
    generator.setResolution(96)
    generator.setTitle("".join(filter(str.isprintable, shown[0].maze.title)))
    with QPainter(generator) as painter:
        drawing.draw(painter, shown, vector=True)
    # Qt writes the characters of a label as they come, even those that XML forbids.
    data = without_controls(bytes(buffer.data().data()).decode(errors="replace")).encode()
    return embedded.into_svg(data, _only_maze(shown)) if _shows_whole_maze(shown) else data


def _steps(scene: Scene) -> int:
    assert scene.playback
    return scene.playback.run.steps


def _milliseconds(steps: int, speed: Speed) -> float:
    pace = PACES[speed]
    return 1000 * min(steps / pace.steps_a_second, pace.most_seconds)


def _cursors(steps: int, milliseconds: float, most_frames: int) -> list[float]:
    """Where each frame is in the run. The first is at its start, and the last at its end."""
    frames = min(max(round(milliseconds / _FRAME_MS), min(steps, 1)) + 1, most_frames)
    cursors = np.linspace(0, steps, frames)
    if frames <= 2 * steps:  # There are too few frames to glide, so each shows a whole step.
        cursors = cursors.round()
    return [float(cursor) for cursor in cursors]


def _durations(frames: int, milliseconds: float) -> list[int]:
    """The frames share the time however few they are, and the last one stays for a while."""
    ticks = np.linspace(0, milliseconds / _TICK_MS, frames).round()
    return [*(_TICK_MS * int(each) for each in np.diff(ticks)), 1000 * LAST_FRAME_SECONDS]


def gif(*scenes: Scene, options: Options = USUAL) -> Generator[float, None, bytes]:
    """The whole run. A long one skips steps, so that frames and bytes are bounded. Yields its progress.

    Runs that are side by side keep in step, and one that ends early waits there.
    """
    from PIL import Image  # It is slow to import, and the command line draws still pictures without it.

    steps = max(map(_steps, scenes))
    drawing = _lay_out(scenes, options.size, animated=True)

    def frame(cursor: float) -> Image.Image:
        image = drawing.image([replace(scene, cursor=min(cursor, _steps(scene))) for scene in scenes])
        return Image.frombytes("RGB", image.size().toTuple(), bytes(image.constBits()), "raw", "BGRX")

    samples = [np.asarray(frame(cursor)) for cursor in (0, steps // 2, steps)]
    palette = Image.fromarray(np.vstack(samples)).quantize(_GIF_COLOURS, Image.Quantize.MAXCOVERAGE)
    theme = scenes[0].theme
    exact = bytes.fromhex(theme.ground[1:] + theme.floor[1:])  # A tinge would show most on these.
    palette.putpalette([*(palette.getpalette() or ()), *exact])
    milliseconds = _milliseconds(steps, options.speed)
    most_frames = min(_GIF_FRAMES, _GIF_PIXELS // math.prod(samples[0].shape[:2]))
    cursors = _cursors(steps, milliseconds, most_frames)
    frames = []
    for cursor in cursors:
        frames.append(frame(cursor).quantize(palette=palette, dither=Image.Dither.NONE))
        yield _DRAWING_SHARE * len(frames) / len(cursors)
    comment = embedded.SEVERAL_IN_GIF if len(scenes) > 1 else b""
    while True:
        file = io.BytesIO()
        durations = _durations(len(frames), milliseconds)
        first, *others = frames
        first.save(
            file, "GIF", save_all=True, append_images=others, duration=durations, loop=0, comment=comment
        )
        if file.tell() <= _GIF_BYTES or len(frames) <= 2:
            return file.getvalue()
        frames = frames[::-2][::-1]  # Drop every other frame, but keep the last.
