"""The order in which the parts of a run are painted."""

from PySide6.QtGui import QPainter

from mazegui.core.trace.playback import Playback
from mazegui.gui.canvas import (
    cause_marks,
    pointing,
    step_marks,
    verdicts,
)
from mazegui.gui.canvas.annotations import Annotations
from mazegui.gui.canvas.best_route import draw_best_route
from mazegui.gui.canvas.figure_painter import draw_figures
from mazegui.gui.canvas.layer_painter import LayerPainter
from mazegui.gui.canvas.layers.looks import Depth
from mazegui.gui.canvas.scene import Scene
from mazegui.gui.canvas.trail import draw_trail
from mazegui.gui.canvas.view import View


def draw_run(painter: QPainter, scene: Scene, playback: Playback, view: View, vector: bool) -> None:
    """Draw all that stands on the floor during a run, from the bottom up."""
    layers = LayerPainter(painter, scene, playback, view)
    annotations = Annotations(painter, scene, view)
    step_marks.draw_glow(painter, scene, playback, view)
    layers.draw(Depth.UNDER_TRAIL)
    verdicts.draw_answer(painter, scene, view)
    cause_marks.draw_frames(painter, scene, view)
    if playback.has_robot(scene.step):
        draw_trail(painter, scene, view)
    annotations.draw()
    draw_best_route(painter, scene, view)
    layers.draw(Depth.OVER_TRAIL)
    if playback.run.expanded:
        pointing.draw_route(painter, scene, view)
    layers.draw(Depth.UNDER_RANKS)
    layers.draw(Depth.UNDER_FIGURES)
    draw_figures(painter, scene, view, vector)
    annotations.write()
    layers.draw(Depth.OVER_FIGURES)
    if playback.run.findings:
        step_marks.draw_touch(painter, scene, playback, view)
        verdicts.draw_faults(painter, scene, view)
    cause_marks.draw_signs(painter, scene, view)
