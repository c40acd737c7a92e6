"""A button that asks for a lesson: the course that comes with mazegui, or a file."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QMenu, QPushButton

from mazegui.gui.common import prompts
from mazegui.gui.common.settings import Settings
from mazegui.i18n import _
from mazegui.lessons import course, lesson_file


class LessonChooser(QPushButton):
    chosen = Signal(object)  # It carries the Path.

    def __init__(self, settings: Settings, text: str) -> None:
        super().__init__(text, autoDefault=False)
        self._settings = settings
        menu = QMenu(self)
        menu.addAction(_("The course")).triggered.connect(lambda: self.chosen.emit(course.path()))
        menu.addAction(_("A lesson file…")).triggered.connect(self._choose_file)
        self.setMenu(menu)

    def _choose_file(self) -> None:
        filters = _("Lessons") + f" (*{lesson_file.SUFFIX})"
        path = prompts.choose_file(self, _("Lesson"), self._settings.last_folder, filters)
        if path:
            self._settings.set(folder=str(path.parent))
            self.chosen.emit(path)
