"""All that a task says and asks, apart from its mazes."""

from collections.abc import Callable
from dataclasses import replace

from PySide6.QtCore import QSignalBlocker
from PySide6.QtWidgets import QComboBox, QDoubleSpinBox, QLineEdit, QTabWidget, QWidget

from mazegui.gui.authoring import fields
from mazegui.gui.authoring.hints_page import HintsPage
from mazegui.gui.authoring.lesson_document import LessonDocument
from mazegui.gui.authoring.offers_page import EDITOR_WORDS, OffersPage
from mazegui.gui.authoring.rules_page import RulesPage
from mazegui.gui.authoring.solution_page import SolutionPage
from mazegui.gui.common import prompts
from mazegui.gui.common.text_edit import TextEdit
from mazegui.gui.common.texts import named, translated
from mazegui.gui.common.widgets import button, column, holder, label, row, scrolled
from mazegui.gui.lessons.lesson_text import LessonText
from mazegui.gui.scripting.editor import Editor
from mazegui.i18n import Message, _
from mazegui.lessons.editors import EDITORS
from mazegui.lessons.lesson import Task
from mazegui.lessons.lesson_file import MOST_POINTS

_EDITORS: dict[str | None, Message] = {None: Message("Any editor")}
_EDITORS.update(EDITOR_WORDS.items())
_TABS = (
    Message("Instructions"),
    Message("Hints"),
    Message("Starter"),
    Message("Rules"),
    Message("On offer"),
    Message("Your solution"),
)


def _captioned(title: Message, field: QWidget) -> tuple[QWidget, QWidget]:
    return translated(label(), text=title), translated(field, accessibleName=title)


class TaskForm(QWidget):
    def __init__(self, document: LessonDocument, open_script: Callable[[], str]) -> None:
        super().__init__()
        self._document = document
        self._open_script = open_script
        self.title = named(QLineEdit(), "task_title_field")
        self._points = named(QDoubleSpinBox(maximum=MOST_POINTS, decimals=2), "task_points")
        self._points.valueChanged.connect(self._set_points)
        fields.share_history(self._points, document)
        self._editor = named(
            QComboBox(sizeAdjustPolicy=QComboBox.SizeAdjustPolicy.AdjustToContents), "task_editor"
        )
        self._editor.addItems([""] * len(_EDITORS))
        self._editor.activated.connect(self._set_editor)

        self._text = named(TextEdit(tab_changes_focus=True), "task_text_field", Message("Instructions"))
        self._preview = named(LessonText(), "task_preview", Message("What pupils see"))
        self._previewed: str | None = None
        self._starter = named(Editor(), "task_starter", Message("Starter"))
        self._hints = HintsPage(document)
        self._rules = RulesPage(document)
        self._offers = OffersPage(document)
        self.solution = SolutionPage(document)
        self._tabs = named(QTabWidget(), "task_tabs", Message("Task"))
        pages = self._instructions_page(), self._hints, self._starter_page(), scrolled(self._rules)
        for page in (*pages, self._offers, self.solution):
            self._tabs.addTab(page, "")

        self._bind(self.title, lambda task, text: replace(task, title=text))
        self._bind(self._text, lambda task, text: replace(task, text=text))
        self._bind(self._starter, lambda task, text: replace(task, starter=text))
        top = row(
            *_captioned(Message("Title of the task"), self.title),
            *_captioned(Message("Opens in"), self._editor),
            *_captioned(Message("Points"), self._points),
            grow=self.title,
        )
        self.setLayout(column(top, self._tabs))

    def _bind(self, field: fields.TextField, with_text: Callable[[Task, str], Task]) -> None:
        def write(text: str, merge_key: object) -> None:
            self._document.edit_task(with_text(self._document.task, text), merge_key)

        fields.bind(field, self._document, write)

    def _instructions_page(self) -> QWidget:
        example = Message("Say what to do. You can use **bold**, `code` and lists.")
        translated(self._text, placeholderText=example)
        source = column(translated(label(quiet=True), text=Message("Markdown")), self._text)
        preview = column(translated(label(quiet=True), text=Message("What pupils see")), self._preview)
        return holder(row(holder(source), holder(preview), margin=8))

    def _starter_page(self) -> QWidget:
        take = named(button(Message("Take the open script"), self._take_script), "take_script")
        about = translated(label(quiet=True), text=Message("The program that the pupil begins with."))
        return holder(column(row(take, about, None), self._starter, margin=8))

    def restyle(self) -> None:
        for at, title in enumerate(_TABS):
            self._tabs.setTabText(at, str(title))
        for at, title in enumerate(_EDITORS.values()):
            self._editor.setItemText(at, str(title))
        self._starter.restyle()
        self.solution.editor.restyle()
        self._previewed = None

    def refresh(self) -> None:
        task = self._document.task
        fields.fill(self.title, task.title)
        fields.fill(self._text, task.text)
        fields.fill(self._starter, task.starter)
        if self._previewed != task.text:
            self._previewed = task.text
            bar = self._preview.verticalScrollBar()
            scroll = bar.value()
            self._preview.show_text(task.text)
            bar.setValue(scroll)
        if self._points.value() != task.points:
            with QSignalBlocker(self._points):
                self._points.setValue(task.points)
        self._editor.setCurrentIndex(list(_EDITORS).index(task.editor))
        self._hints.refresh()
        self._rules.refresh()
        self._offers.refresh()
        self.solution.refresh()

    def _set_points(self, value: float) -> None:
        """A whole number is kept as an integer, so that the file says 2 and not 2.0."""
        points = int(value) if value.is_integer() else value
        self._document.edit_task(replace(self._document.task, points=points), merge_key="points")

    def _set_editor(self, position: int) -> None:
        """The tab in which a task opens is always on offer."""
        task = self._document.task
        editor = list(_EDITORS)[position]
        editors = tuple(name for name in EDITORS if name in (*task.editors, editor or "python"))
        self._document.edit_task(replace(task, editor=editor, editors=editors))

    def _take_script(self) -> None:
        text = self._open_script()
        if text.strip():
            self._document.edit_task(replace(self._document.task, starter=text))
        else:
            prompts.complain(self.window(), _("There is no script in the main window."))
