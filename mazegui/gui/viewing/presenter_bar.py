"""Keeps the choice of navigator and the counts in a presentation, which has no toolbar or status bar."""

from PySide6.QtWidgets import QWidget

from mazegui.gui.common.texts import named
from mazegui.gui.common.widgets import row
from mazegui.gui.running.controller import Controller
from mazegui.gui.running.counts import Counts
from mazegui.gui.running.navigator_picker import NavigatorPicker


class PresenterBar(QWidget):
    """It is empty and hidden until the first presentation."""

    def __init__(self, controller: Controller, usual_picker: NavigatorPicker) -> None:
        super().__init__()
        self._controller = controller
        self._usual_picker = usual_picker
        self._picker: NavigatorPicker | None = None
        self.hide()

    def setVisible(self, visible: bool) -> None:
        if visible:
            self._picker = self._picker or self._build()
            for program in self._usual_picker.programs:
                self._picker.offer(program)
            self._picker.ensurePolished()  # It measures its text in the large type.
            self._picker.refresh()
        super().setVisible(visible)
        self._count()

    def _count(self) -> None:
        if not self.isHidden():
            self._counts.show_run(self._controller.run, self._controller.step)

    def _build(self) -> NavigatorPicker:
        picker = NavigatorPicker(self._controller)
        self._counts = named(Counts(), "presented_counts")
        picker.setObjectName("presented_navigator")
        self.setLayout(row(picker, self._counts, margin=6, spacing=16, grow=self._counts))
        self._controller.moved.connect(self._count)
        return picker
