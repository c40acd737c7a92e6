"""One run on its maze, with a chooser and the counts above it, and its ending below."""

import math

from PySide6.QtCore import QEvent, Signal
from PySide6.QtGui import QMouseEvent
from PySide6.QtWidgets import QComboBox, QWidget

from mazegui.core.maze import Maze
from mazegui.gui.canvas.keys import watched_keys
from mazegui.gui.canvas.legend import Legend
from mazegui.gui.canvas.run_keys import NavigatorKeys
from mazegui.gui.canvas.verdicts import mistake_to_name
from mazegui.gui.canvas.viewport import Viewport
from mazegui.gui.common.banner import Banner, Notice, outcome_notice
from mazegui.gui.common.widgets import column, row
from mazegui.gui.running.counts import Counts
from mazegui.gui.running.live_run import LiveRun
from mazegui.i18n import Message, _


class _PaneView(Viewport):
    pointed = Signal(object)  # It carries the cell under the pointer, or None.

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        super().mouseMoveEvent(event)
        row, col = self.view.units(event.position())
        self.pointed.emit((math.floor(row), math.floor(col)))

    def leaveEvent(self, event: QEvent) -> None:
        self.pointed.emit(None)


class RunPane(QWidget):
    def __init__(self, maze: Maze, leader: Viewport | None) -> None:
        super().__init__()
        self.choice = QComboBox()
        self.viewport = _PaneView(maze, leader)
        self.viewport.scene.is_compared = True
        self.viewport.setMouseTracking(True)
        self.choice.setAccessibleName(_("Navigator"))
        self.choice.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self.choice.setMinimumContentsLength(14)
        self.viewport.setAccessibleName(_("Maze"))
        self.viewport.setMinimumSize(200, 100)
        self.banner = Banner()
        self.counts = Counts()
        self.navigator_keys = NavigatorKeys()
        self.legend = Legend(self.viewport)  # It goes under the pane, whose size it must not change.
        self.top = row(self.choice, self.counts, margin=4, grow=self.counts)
        self.setLayout(column(self.top, self.viewport, self.banner, spacing=0, grow=self.viewport))

    def show_run(self, live_run: LiveRun | None, hint: Message, cursor: float) -> None:
        """The hint is shown until the run's end."""
        scene = self.viewport.scene
        notice = Notice("hint", hint)
        if live_run:
            scene.maze = live_run.run.maze  # A watched program brings its own.
        scene.playback = live_run.playback if live_run else None
        scene.cursor = min(cursor, live_run.run.steps) if live_run else 0
        if live_run and not live_run.recording and scene.step == live_run.run.steps:
            notice = outcome_notice(live_run.run)
        self.banner.show_notice(notice)
        mistake = mistake_to_name(scene)
        self.banner.show_mistake(mistake.text if mistake else None)
        self.counts.show_run(live_run.run if live_run else None, scene.step)
        self.legend.show_keys(watched_keys(live_run.run if live_run else None))
        self.viewport.update()
