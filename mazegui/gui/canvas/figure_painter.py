"""Puts the start, the goals and the robot in their places."""

from __future__ import annotations

from typing import TYPE_CHECKING

from PySide6.QtCore import QPointF
from PySide6.QtGui import QPainter

from mazegui.core.geometry import Cell
from mazegui.core.storage.goals import Goals
from mazegui.core.trace.events import Action
from mazegui.gui.canvas import (
    character,
    figures,
)
from mazegui.gui.canvas.character import Mood
from mazegui.gui.canvas.flags import draw_flags
from mazegui.gui.canvas.scene import Scene
from mazegui.gui.canvas.view import View

if TYPE_CHECKING:
    from mazegui.core.trace.playback import Playback

_SENSOR_SCALE = 14  # pixels to a cell, from which the readings of sensors are drawn


def _held_goal(scene: Scene, playback: Playback) -> Cell | None:
    """The goal that the robot stands on."""
    maze = scene.maze
    pose = playback.pose(scene.cursor)
    cell = round((pose.row - maze.thin) / maze.stride), round((pose.col - maze.thin) / maze.stride)
    return cell if cell in maze.goals else None


def _draw_markers(
    painter: QPainter, scene: Scene, view: View, vector: bool, held: Cell | None = None
) -> None:
    """Draw the start, and each goal but the one that the robot holds."""
    maze = scene.maze
    draft = scene.draft
    start = draft.start or maze.start
    if start and scene.has_character:
        figures.start_pad(painter, scene.theme, view.cell_centre(start), view.scale)
    elif start:
        figures.start(painter, scene.theme, view.cell_centre(start), view.scale, 90 * maze.heading)
    goals = Goals.of(maze.goals if draft.goals is None else draft.goals)
    draw_flags(painter, scene.theme, view, goals, held, vector)


def _draw_readings(painter: QPainter, scene: Scene, view: View) -> None:
    if view.scale >= _SENSOR_SCALE:
        for pose, seen in scene.readings:
            at = view.centre(pose.row, pose.col)
            figures.reading(painter, scene.theme, at, view.scale, pose.degrees, seen)


def _draw_robot(painter: QPainter, scene: Scene, playback: Playback, view: View) -> None:
    theme = scene.theme
    if not scene.has_character:
        _draw_readings(painter, scene, view)
    step = playback.run.trace.step(scene.step)
    if step.action is Action.EXPAND:
        figures.lens(painter, theme, view.cell_centre(scene.maze.cell_at(step.place)), view.scale)
    pose = playback.pose(scene.cursor)
    _draw_body(painter, scene, view, view.centre(pose.row, pose.col), pose.degrees, _mood(scene, playback))
    if scene.has_character:  # It fills its cell, and would hide them.
        _draw_readings(painter, scene, view)


def _mood(scene: Scene, playback: Playback) -> Mood:
    run = playback.run
    if run.trace.step(scene.step).action is Action.CRASH:
        return Mood.HURT
    if not run.ending or scene.step < run.steps:
        return Mood.EAGER
    if _held_goal(scene, playback):
        return Mood.HAPPY
    return Mood.EAGER if scene.is_steered else Mood.PUZZLED


def _draw_body(painter: QPainter, scene: Scene, view: View, at: QPointF, degrees: float, mood: Mood) -> None:
    theme = scene.theme
    if scene.has_character:
        character.draw(painter, theme, at - QPointF(0, scene.hop * view.scale), view.scale, degrees, mood)
    else:
        colour = theme.danger if mood is Mood.HURT else theme.accent
        figures.robot(painter, theme, at, view.scale, degrees, colour)


def draw_figures(painter: QPainter, scene: Scene, view: View, vector: bool) -> None:
    """Draw the markers, and the robot if there is one."""
    playback = scene.playback
    theme = scene.theme
    if playback and playback.has_robot(scene.step) and not scene.draft.piece:
        held = _held_goal(scene, playback)
        _draw_markers(painter, scene, view, vector, held)
        _draw_robot(painter, scene, playback, view)
        if held:
            at = view.cell_centre(held)
            if scene.has_character:  # The flag must not hide its face.
                at += QPointF(view.scale, -view.scale) * 0.14
            figures.held_goal(painter, theme, at, view.scale)
        return
    _draw_markers(painter, scene, view, vector)
    if scene.robot_waits and not playback and scene.maze.start:
        at = view.cell_centre(scene.maze.start)
        _draw_body(painter, scene, view, at, 90 * scene.maze.heading, Mood.EAGER)
