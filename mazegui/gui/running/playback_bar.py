"""Play, step, the timeline and the speed."""

from __future__ import annotations

import math
from typing import TYPE_CHECKING

from PySide6.QtCore import QPointF, QSignalBlocker, Qt
from PySide6.QtGui import QColor, QMouseEvent, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QSlider, QWidget

from mazegui.gui.common import icons, theme
from mazegui.gui.common.actions import Actions, set_title
from mazegui.gui.common.texts import named, translated
from mazegui.gui.common.widgets import column, label, row, tool_button
from mazegui.gui.running.controller import Controller
from mazegui.gui.running.speeds import SPEEDS
from mazegui.i18n import Message, _, language

if TYPE_CHECKING:
    from mazegui.core.run import Run

_BUTTONS = ("reset", "step_back", "play", "step", "to_end")
_MOST_ATTEMPTS = 100  # More marks than this would hide the timeline, so then there are none.
_NARROW_DIGITS = 94  # A bar that is narrower than so many digits has no room for the timeline.
_LEAST_COUNT_DIGITS = 9
_SPEED_DIGITS = 12
_PLAY_DIGITS = 7
_PLAY_TRIM = 56  # The icon and the margins of the Play button take so many pixels.


def _starts_of_attempts(run: Run) -> list[int]:
    events = run.scorecard.attempt_events  # Each attempt has two: its start, and then its end.
    if len(events) > 2 * _MOST_ATTEMPTS:
        return []
    return [step for step, _kind in events[::2]]


class Slider(QSlider):
    """A click goes straight to that place."""

    def __init__(self, name: str, title: Message) -> None:
        super().__init__(Qt.Orientation.Horizontal)
        named(self, name, title)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)

    def grip(self) -> int:
        """The width of the handle."""
        from PySide6.QtWidgets import QStyle  # Importing it here speeds the start.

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
        chapters: list[int] = []
        mistakes: list[int] = []
        if run:
            chapters = run.chapters + _starts_of_attempts(run)
            mistakes = [mistake.step for mistake in run.mistakes]
        if chapters != self._chapters or mistakes != self._mistakes:
            self._chapters = chapters
            self._mistakes = mistakes
            self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        if self._chapters or self._mistakes:
            with QPainter(self) as painter:
                self._draw_marks(painter)
        super().paintEvent(event)

    def _draw_marks(self, painter: QPainter) -> None:
        colours = theme.current()
        grip = self.grip()
        pixels_a_step = (self.width() - grip) / max(self.maximum(), 1)
        middle = self.height() // 2
        for step in self._chapters:
            x = round(grip / 2 + step * pixels_a_step)
            painter.fillRect(x - 1, middle - 10, 2, 20, QColor(colours.text))
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(QColor(colours.danger))
        for step in self._mistakes:
            tip = QPointF(grip / 2 + step * pixels_a_step, middle + 4)
            painter.drawPolygon([tip, tip + QPointF(5, 8), tip + QPointF(-5, 8)])


class PlaybackBar(QWidget):
    def __init__(self, actions: Actions, controller: Controller) -> None:
        super().__init__()
        self._actions = actions
        self._controller = controller
        self._playing: bool | None = None
        self._look: object = None
        buttons = {name: tool_button(actions[f"action_{name}"], text=name == "play") for name in _BUTTONS}
        self._play = named(buttons["play"], "play")
        self._timeline = Timeline()
        self._speed = Slider("speed", Message("Speed"))
        self._count = label()
        self._rate = label(quiet=True)
        self._count.setAlignment(Qt.AlignmentFlag.AlignCenter)
        speed_title = translated(label(quiet=True), text=Message("Speed"))
        parts = (*buttons.values(), self._timeline, self._count, speed_title, self._speed, self._rate)
        self._upper = row()
        self._lower = row(*parts, grow=self._timeline)
        self.setLayout(column(self._upper, self._lower, margin=7, spacing=2))
        self._timeline.valueChanged.connect(controller.seek)
        self._speed.valueChanged.connect(controller.set_speed)
        controller.moved.connect(self.refresh)
        controller.speed_changed.connect(self.refresh)
        self.refresh()

    def resizeEvent(self, event: QResizeEvent) -> None:
        """In a narrow window, the timeline gets a line of its own.

        The count goes with it, since there it can grow without widening the bar, which would move the maze.
        """
        is_narrow = self.width() < self.fontMetrics().horizontalAdvance("0") * _NARROW_DIGITS
        has_own_line = self._upper.count() > 0
        after_buttons = len(_BUTTONS)
        if is_narrow and not has_own_line:
            self._upper.addWidget(self._timeline, 1)
            self._upper.addWidget(self._count)
            self._lower.insertStretch(after_buttons, 1)
        elif has_own_line and not is_narrow:
            self._lower.takeAt(after_buttons)
            self._lower.insertWidget(after_buttons, self._timeline, 1)
            self._lower.insertWidget(after_buttons + 1, self._count)

    def show_numbers(self, shown: bool) -> None:
        """Without the count of steps and the rate, the bar fits a narrower place."""
        self._count.setVisible(shown)
        self._rate.setVisible(shown)

    def refresh(self) -> None:
        self._show_position()
        self._show_buttons()
        look = len(self._total), self._controller.speed, language(), self._count.font()
        if look != self._look:  # This runs at every step of a run, and these seldom change.
            self._look = look
            self._show_speed()
            self._fix_sizes()

    @property
    def _total(self) -> str:
        controller = self._controller
        return f"{controller.steps:,}…" if controller.recording else f"{controller.steps:,}"

    def _width_of(self, text: str) -> int:
        return self._count.fontMetrics().horizontalAdvance(text)

    def _show_position(self) -> None:
        controller = self._controller
        self._timeline.setEnabled(controller.live_run is not None)
        self._timeline.show_value(controller.step, controller.steps)
        self._timeline.show_marks(controller.run)
        self._count.setText(f"{controller.step:,} / {self._total}")

    def _show_speed(self) -> None:
        self._speed.show_value(self._controller.speed, len(SPEEDS) - 1)
        rate = SPEEDS[self._controller.speed]
        self._rate.setText(_("fastest") if math.isinf(rate) else _("{n:,}/s", n=rate))

    def _fix_sizes(self) -> None:
        """Unless the count's size is fixed, each new text makes Qt lay the whole window out again."""
        digits = max(len(f"{self._total} / {self._total}"), _LEAST_COUNT_DIGITS)
        self._count.setFixedSize(self._width_of("0" * digits), self._count.fontMetrics().height())
        self._speed.setFixedWidth(self._width_of("0" * _SPEED_DIGITS))
        longest_rate = _("{n:,}/s", n=SPEEDS[-2])
        self._rate.setFixedWidth(self._width_of(longest_rate) + 2)
        self._play.setMinimumWidth(self._width_of("0" * _PLAY_DIGITS) + _PLAY_TRIM)

    def _show_buttons(self) -> None:
        self._actions["action_stop"].setEnabled(self._controller.recording)
        if self._controller.playing != self._playing:
            self._playing = self._controller.playing
            play = self._actions["action_play"]
            set_title(play, Message("Pause") if self._playing else Message("Play"))
            icons.decorate(play, "pause" if self._playing else "play", "on_accent")
