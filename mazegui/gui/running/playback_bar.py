"""Play, step, the timeline and the speed."""

import math

from PySide6.QtCore import QPointF, QSignalBlocker, Qt
from PySide6.QtGui import QColor, QMouseEvent, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QSlider, QWidget

from mazegui.core.run import Run
from mazegui.gui.common import icons, theme
from mazegui.gui.common.actions import Actions, set_title
from mazegui.gui.common.texts import named, translated
from mazegui.gui.common.widgets import column, label, row, tool_button
from mazegui.gui.running.controller import Controller
from mazegui.gui.running.speeds import SPEEDS
from mazegui.i18n import Message, _

_BUTTONS = ("reset", "step_back", "play", "step", "to_end")
_MOST_ATTEMPTS = 100  # More marks than this would hide the timeline, so then there are none.


class Slider(QSlider):
    """A click goes straight to that place."""

    def __init__(self, name: str, title: Message) -> None:
        super().__init__(Qt.Orientation.Horizontal)
        named(self, name, title)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)

    def grip(self) -> int:
        """The width of the handle."""
        from PySide6.QtWidgets import QStyle  # It is slow to load, so it is not loaded at the start.

        return self.style().pixelMetric(QStyle.PixelMetric.PM_SliderLength, None, self)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        grip = self.grip()
        along = round(event.position().x()) - grip // 2
        span = self.width() - grip
        self.setValue(self.style().sliderValueFromPosition(self.minimum(), self.maximum(), along, span))
        super().mousePressEvent(event)

    def show_value(self, value: int, most: int) -> None:
        with QSignalBlocker(self):
            self.setMaximum(most)
            self.setPageStep(max(1, most // 10))
            self.setValue(value)


class Timeline(Slider):
    """A bar marks where another search or a bot's attempt begins, and a triangle marks a mistake."""

    def __init__(self) -> None:
        super().__init__("timeline", Message("Timeline"))
        self._chapters: list[int] = []
        self._mistakes: list[int] = []
        self.setStyleSheet("min-height: 24px")

    def show_marks(self, run: Run | None) -> None:
        marks: tuple[list[int], list[int]] = [], []
        if run:
            events = (
                run.scorecard.attempt_events
                if len(run.scorecard.attempt_events) <= 2 * _MOST_ATTEMPTS
                else []
            )
            attempts = [step for step, _begun in events[::2]]
            marks = run.chapters + attempts, [mistake.step for mistake in run.mistakes]
        if marks != (self._chapters, self._mistakes):
            self._chapters, self._mistakes = marks
            self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        if self._chapters or self._mistakes:
            with QPainter(self) as painter:
                self._draw_marks(painter)
        super().paintEvent(event)

    def _draw_marks(self, painter: QPainter) -> None:
        grip, colours = self.grip(), theme.current()
        pitch, middle = (self.width() - grip) / max(self.maximum(), 1), self.height() // 2
        for step in self._chapters:
            painter.fillRect(round(grip / 2 + step * pitch) - 1, middle - 10, 2, 20, QColor(colours.text))
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(QColor(colours.danger))
        for step in self._mistakes:
            tip = QPointF(grip / 2 + step * pitch, middle + 4)
            painter.drawPolygon([tip, tip + QPointF(5, 8), tip + QPointF(-5, 8)])


class PlaybackBar(QWidget):
    def __init__(self, actions: Actions, controller: Controller) -> None:
        super().__init__()
        self._actions, self._controller = actions, controller
        self._playing: bool | None = None
        buttons = {name: tool_button(actions[f"action_{name}"], text=name == "play") for name in _BUTTONS}
        self._play = named(buttons["play"], "play")
        self._timeline = Timeline()
        self._speed = Slider("speed", Message("Speed"))
        self._count, self._rate = label(), label(quiet=True)
        self._count.setAlignment(Qt.AlignmentFlag.AlignCenter)
        speed_title = translated(label(quiet=True), text=Message("Speed"))
        parts = (*buttons.values(), self._timeline, self._count, speed_title, self._speed, self._rate)
        self._upper, self._lower = row(), row(*parts, grow=self._timeline)
        self.setLayout(column(self._upper, self._lower, margin=7, spacing=2))
        self._timeline.valueChanged.connect(controller.seek)
        self._speed.valueChanged.connect(controller.set_speed)
        controller.moved.connect(self.refresh)
        controller.speed_changed.connect(self.refresh)
        self.refresh()

    def resizeEvent(self, event: QResizeEvent) -> None:
        """In a narrow window, the timeline gets a line of its own."""
        narrow = self.width() < self.fontMetrics().horizontalAdvance("0") * 94
        if narrow != (self._upper.count() > 0):
            if narrow:
                self._upper.addWidget(self._timeline)
                self._lower.insertStretch(len(_BUTTONS), 1)
            else:
                self._lower.takeAt(len(_BUTTONS))
                self._lower.insertWidget(len(_BUTTONS), self._timeline, 1)

    def refresh(self) -> None:
        controller, actions = self._controller, self._actions
        measure = self._count.fontMetrics().horizontalAdvance
        self._timeline.setEnabled(controller.live_run is not None)
        self._timeline.show_value(controller.step, controller.steps)
        self._timeline.show_marks(controller.run)
        total = f"{controller.steps:,}" + "…" * controller.recording
        self._count.setText(f"{controller.step:,} / {total}")
        # Unless both sides are fixed, each new text makes Qt lay the whole window out again.
        digits = max(2 * len(total) + 3, 9)
        self._count.setFixedSize(measure("0" * digits), self._count.fontMetrics().height())
        self._speed.setFixedWidth(measure("0" * 12))
        self._speed.show_value(controller.speed, len(SPEEDS) - 1)
        rate = SPEEDS[controller.speed]
        self._rate.setText(_("fastest") if math.isinf(rate) else _("{n:,}/s", n=rate))
        self._rate.setFixedWidth(measure(_("{n:,}/s", n=SPEEDS[-2])) + 2)
        self._play.setMinimumWidth(measure("0" * 7) + 56)
        actions["action_stop"].setEnabled(controller.recording)
        if controller.playing != self._playing:
            self._playing = controller.playing
            set_title(actions["action_play"], Message("Pause") if self._playing else Message("Play"))
            icons.decorate(actions["action_play"], "pause" if self._playing else "play", "on_accent")
