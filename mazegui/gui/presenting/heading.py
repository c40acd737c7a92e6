"""What a window says at the top of its presentation."""

from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QWidget

from mazegui.gui.common.texts import named
from mazegui.gui.common.widgets import NameLabel, row
from mazegui.gui.running.controller import Controller
from mazegui.gui.running.navigator_picker import NavigatorPicker


class TitleHeading(QWidget):
    """A task's title, and any buttons of the window's own."""

    def __init__(self, window: QWidget, *buttons: QWidget) -> None:
        super().__init__(window)
        self.hide()  # It waits for the first presentation's bar.
        self._title = named(NameLabel(), "presented_title")
        self._title.setProperty("quiet", False)
        self._title.setStyleSheet("font-weight: bold")
        self.setLayout(row(self._title, *buttons, grow=self._title))

    def set_title(self, title: str) -> None:
        self._title.set_name(" ".join(title.split()))


class NavigatorHeading(QWidget):
    """It keeps the toolbar's choice of navigator, and the status bar's counts."""

    def __init__(self, controller: Controller, usual_picker: NavigatorPicker) -> None:
        from mazegui.gui.running.counts import Counts

        super().__init__()
        self._controller = controller
        self._usual_picker = usual_picker
        self._picker = named(NavigatorPicker(controller), "presented_navigator")
        self._counts = named(Counts(), "presented_counts")
        self.setLayout(row(self._picker, self._counts, spacing=16, grow=self._counts))
        controller.moved.connect(self._count)

    def showEvent(self, event: QShowEvent) -> None:
        for program in self._usual_picker.programs:
            self._picker.offer(program)
        self._picker.ensurePolished()  # It measures its text in the large type.
        self._picker.refresh()
        self._count()

    def _count(self) -> None:
        if self.isVisible():
            self._counts.show_run(self._controller.run, self._controller.step)
