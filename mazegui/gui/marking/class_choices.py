"""What is to be marked: the lesson, the work, the roster and the tasks."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QFileDialog, QGridLayout, QWidget

from mazegui.gui.common import prompts
from mazegui.gui.common.background import wait_for
from mazegui.gui.common.lesson_chooser import LessonChooser
from mazegui.gui.common.settings import Settings
from mazegui.gui.common.texts import named
from mazegui.gui.common.widgets import NameLabel, button, present, row
from mazegui.gui.marking.class_dialogs import RosterDialog, TasksDialog
from mazegui.i18n import Message, _
from mazegui.lessons import course
from mazegui.lessons.lesson import Lesson, Task
from mazegui.lessons.review import Review
from mazegui.lessons.roster import Entry


class ClassChoices(QWidget):
    """The roster and the tasks belong to a class, which is known only once its work has been read.

    So a new choice of either waits here, until `settle` puts it in that class's review.
    """

    revised = Signal()  # The class that is shown has a new roster, or other tasks.
    class_changed = Signal()  # Another lesson or other work was chosen.

    def __init__(self, settings: Settings, start: QWidget, assign: QWidget) -> None:
        super().__init__()
        self._settings = settings
        self.lesson = settings.get("marked_lesson", "")
        self.work = settings.get("marked_folder", "")
        self.new_roster: Sequence[Entry] | None = None
        self._new_tasks: tuple[str, ...] | None = None
        self._settled: Review | None = None  # There is none until this lesson and this work are marked.
        self._task_ids: list[str] = []  # These are all the tasks of the lesson that was last marked.
        self._lesson_name = NameLabel()
        self._work_name = NameLabel()
        self._roster_name = named(NameLabel(), "roster_name")
        self._tasks_name = named(NameLabel(), "tasks_name")
        self._lay_out(start, assign)
        self._show()

    def _lay_out(self, start: QWidget, assign: QWidget) -> None:
        lessons = LessonChooser(self._settings, _("Lesson"))
        lessons.chosen.connect(lambda path: self.choose(str(path), self.work))
        grid = QGridLayout(self)
        grid.setContentsMargins(0, 0, 0, 0)
        grid.addWidget(lessons, 0, 0)
        grid.addWidget(self._lesson_name, 0, 1)
        folder = button(Message("Folder of work…"), self._choose_folder)
        archive = button(Message("Zip…"), self._choose_zip)
        grid.addLayout(row(folder, archive, self._work_name, start, grow=self._work_name), 0, 2)
        grid.addWidget(button(Message("Tasks…"), self._choose_tasks), 1, 0)
        grid.addWidget(self._tasks_name, 1, 1)
        roster = button(Message("Roster…"), self._choose_roster)
        grid.addLayout(row(roster, self._roster_name, assign, grow=self._roster_name), 1, 2)
        grid.setColumnStretch(1, 1)
        grid.setColumnStretch(2, 2)

    def take_over(self, old: "ClassChoices") -> None:
        self.lesson = old.lesson
        self.work = old.work
        self.new_roster = old.new_roster
        self._new_tasks = old._new_tasks
        self._settled = old._settled
        self._task_ids = old._task_ids
        self._show()

    @property
    def are_marked(self) -> bool:
        """Whether the class list shows this lesson and this work."""
        return self._settled is not None

    @property
    def _roster(self) -> Sequence[Entry]:
        if self.new_roster is not None:
            return self.new_roster
        return self._settled.roster if self._settled else ()

    @property
    def chosen_tasks(self) -> tuple[str, ...]:
        """None at all means every task. A task that the lesson no longer has is left out."""
        if self._new_tasks is not None:
            return self._new_tasks
        return tuple(name for name in self._task_ids if self._settled and name in self._settled.tasks)

    def numbered_title(self, task: Task) -> str:
        """A task keeps its number when others are left out."""
        return f"{self._task_ids.index(task.id) + 1}. {task.title}"

    def choose(self, lesson: str, work: str) -> None:
        """Both are remembered, since a class is marked again as late work comes in."""
        if lesson != self.lesson:
            self._new_tasks = None
        if (lesson, work) != (self.lesson, self.work):
            self._settled = None
            self.class_changed.emit()
        self.lesson = lesson
        self.work = work
        self._settings.set(marked_lesson=lesson, marked_folder=work)
        self._show()

    def settle(self, lesson: Lesson, review: Review) -> Review:
        """The work has been read. This gives the class's review, with the new choices in it."""
        if self.new_roster is not None:
            review = replace(review, roster=tuple(self.new_roster))
        if self._new_tasks is not None:
            review = replace(review, tasks=self._new_tasks)
        self.new_roster = None
        self._new_tasks = None
        self._settled = review
        self._task_ids = [task.id for task in lesson.tasks]
        self._show()
        return review

    def _show(self) -> None:
        lesson = Path(self.lesson)
        lesson_name = _("The course") if lesson == course.path() else lesson.name
        self._lesson_name.set_name(lesson_name or _("None chosen"))
        self._work_name.set_name(self.work or _("None chosen"))
        no_roster = _("No roster")
        all_tasks = _("All tasks")
        if not self.are_marked and self.new_roster is None:
            no_roster = _("As saved for this class, if any")
        if not self.are_marked and self._new_tasks is None:
            all_tasks = _("As saved for this class, or all")
        self._roster_name.set_name(_("Pupils: {n:,}", n=len(self._roster)) if self._roster else no_roster)
        tasks = len(self.chosen_tasks)
        self._tasks_name.set_name(_("Tasks chosen: {n:,}", n=tasks) if tasks else all_tasks)

    def _choose_folder(self) -> None:
        start = self.work or str(self._settings.last_folder)
        name = QFileDialog.getExistingDirectory(self, _("Folder of work"), start)
        if name:
            self.choose(self.lesson, name)

    def _choose_zip(self) -> None:
        start = Path(self.work).parent if self.work else self._settings.last_folder
        path = prompts.choose_file(self, _("Zip of work"), start, f"{_('Zip of work')} (*.zip)")
        if path:
            self.choose(self.lesson, str(path))

    def _choose_roster(self) -> None:
        dialog = RosterDialog(self, self._settings, self._roster)

        def take() -> None:
            self.new_roster = dialog.entries
            self._announce()

        present(dialog, take)

    def _choose_tasks(self) -> None:
        if not self.lesson:
            prompts.complain(self, _("Choose a lesson first."))
            return
        with prompts.reporting(self, _("The lesson was not read.")):
            lesson = wait_for(self, _("Working…"), course.read_lesson, self.lesson)
            dialog = TasksDialog(self, lesson, self.chosen_tasks)

            def take() -> None:
                self._new_tasks = dialog.chosen
                self._announce()

            present(dialog, take)

    def _announce(self) -> None:
        self._show()
        if self.are_marked:
            self.revised.emit()
