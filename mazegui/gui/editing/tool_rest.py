"""Decides when the drawing tool is put down, so that a click asks about a cell and edits nothing."""

from PySide6.QtCore import QObject, Signal

from mazegui.gui.running.controller import Controller


class ToolRest(QObject):
    """Playing and stepping put the tool down. Choosing a tool, or Reset, takes it up."""

    changed = Signal()

    def __init__(self, parent: QObject, controller: Controller) -> None:
        super().__init__(parent)
        self._controller = controller
        self.is_down = False
        self._is_previewing = False
        # These say how the run stood when it last moved. With no run, there is no step.
        self._was_playing = False
        self._was_waiting = False  # The cursor was at the end of a growing record, and may go on by itself.
        self._step: int | None = None
        controller.moved.connect(self._follow_run)

    def take_up(self) -> None:
        self._set_down(is_down=False)

    def set_previewing(self, previewing: bool) -> None:
        """A live preview is there to be drawn on, so then only Play puts the tool down."""
        self._is_previewing = previewing
        if previewing:
            self.take_up()

    def _follow_run(self) -> None:
        controller = self._controller
        step = controller.step if controller.run else None
        begins_to_play = controller.playing and not self._was_playing
        moves_by_itself = self._was_playing or self._was_waiting or self._is_previewing
        is_sought = step != self._step and not moves_by_itself
        self._was_playing = controller.playing
        self._was_waiting = controller.recording and step == controller.steps
        self._step = step
        if step is None:
            self.take_up()
        elif begins_to_play or is_sought:
            self._set_down(is_down=True)

    def _set_down(self, *, is_down: bool) -> None:
        if is_down != self.is_down:
            self.is_down = is_down
            self.changed.emit()
