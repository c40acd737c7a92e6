"""The lesson's title, and its tasks in order."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtGui import QIcon
from PySide6.QtWidgets import QLineEdit, QListWidget, QWidget

from mazegui.gui.authoring import fields
from mazegui.gui.authoring.lesson_document import LessonDocument
from mazegui.gui.common import icons, theme
from mazegui.gui.common.texts import named, translated
from mazegui.gui.common.widgets import OwnKeys, button, column, label, row
from mazegui.i18n import Message, _
from mazegui.lessons import drafts
from mazegui.lessons.lesson import Task
from mazegui.lessons.lesson_file import MOST_TASKS

_LONGEST_TITLE = 100  # The list has no room to show more.


def _mark(name: str, colour: str) -> QIcon:
    mark = QIcon(icons.icon(name, colour))
    mark.addPixmap(icons.icon(name, theme.current().on_accent).pixmap(icons.SIZE), QIcon.Mode.Selected)
    return mark


class LessonOutline(QWidget):
    def __init__(self, document: LessonDocument, added: Callable[[], object]) -> None:
        super().__init__()
        self._document = document
        self._added = added
        self.title = named(QLineEdit(), "lesson_title_field", Message("Title of the lesson"))
        fields.bind(self.title, document, self._rename)
        self._list = named(QListWidget(), "draft_tasks", Message("Tasks"))
        self._list.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self._list.setStyleSheet("QListWidget::item { padding: 3px }")
        self._list.currentRowChanged.connect(lambda number: document.turn_to(max(number, 0)))
        up = partial(self._move, -1)
        down = partial(self._move, 1)
        OwnKeys(self._list, {"Del": self._remove, "Alt+Up": up, "Alt+Down": down})
        self._add = named(button(Message("Add a task"), lambda: self._insert(drafts.new_task())), "add_task")
        self._copy = named(button(Message("Duplicate"), self._duplicate), "duplicate_task")
        self._up = named(button(Message("Move up"), up), "task_up")
        self._down = named(button(Message("Move down"), down), "task_down")
        self._drop = named(button(Message("Remove"), self._remove), "remove_task")
        self._total = label(quiet=True)
        heading = translated(label(), text=Message("Title of the lesson"))
        buttons = self._add, row(self._copy, self._drop), row(self._up, self._down)
        self.setLayout(column(heading, self.title, self._list, self._total, *buttons))

    def refresh(self, has_problem: Callable[[Task], bool]) -> None:
        lesson = self._document.lesson
        number = self._document.number
        count = len(self._document.lesson.tasks)
        fields.fill(self.title, lesson.title)
        trouble_mark = _mark("warn", theme.current().danger)
        ready_mark = _mark("good", theme.current().muted)
        with QSignalBlocker(self._list):
            while self._list.count() > count:
                self._list.takeItem(count)
            self._list.addItems([""] * (count - self._list.count()))
            for at, task in enumerate(lesson.tasks):
                item = self._list.item(at)
                troubled = has_problem(task)
                title = " ".join(task.title[:_LONGEST_TITLE].split()) or _("Untitled")
                item.setText(f"{at + 1}. {title}")
                item.setIcon(trouble_mark if troubled else ready_mark)
                item.setToolTip(_("This task needs your attention.") if troubled else "")
            self._list.setCurrentRow(number)
        self._total.setText(_("Points in all: {points:g}", points=lesson.points))
        self._add.setEnabled(count < MOST_TASKS)
        self._copy.setEnabled(count < MOST_TASKS)
        self._up.setEnabled(number > 0)
        self._down.setEnabled(number < count - 1)

    def _rename(self, title: str, merge_key: object) -> None:
        self._document.edit(replace(self._document.lesson, title=title), merge_key=merge_key)

    def _arrange(self, tasks: list[Task], number: int) -> None:
        self._document.edit(replace(self._document.lesson, tasks=tuple(tasks)), number)

    def _insert(self, task: Task) -> None:
        tasks = self._document.lesson.tasks
        at = self._document.number + 1
        self._arrange([*tasks[:at], task, *tasks[at:]], at)
        self._added()

    def _duplicate(self) -> None:
        self._insert(replace(self._document.task, id=drafts.provisional_id()))

    def _remove(self) -> None:
        """If no task would be left, an empty one takes its place."""
        tasks = self._document.lesson.tasks
        at = self._document.number
        left = [*tasks[:at], *tasks[at + 1 :]] or [drafts.new_task()]
        self._arrange(left, min(at, len(left) - 1))

    def _move(self, by: int) -> None:
        tasks = list(self._document.lesson.tasks)
        at = self._document.number
        if 0 <= at + by < len(tasks):
            tasks.insert(at + by, tasks.pop(at))
            self._arrange(tasks, at + by)
