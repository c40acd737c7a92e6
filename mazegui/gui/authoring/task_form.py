"""All that a task says and asks, apart from its mazes."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QSignalBlocker
from PySide6.QtWidgets import QComboBox, QDoubleSpinBox, QLineEdit, QTabWidget, QWidget

from mazegui.gui.authoring import fields
from mazegui.gui.authoring.hints_page import HintsPage
from mazegui.gui.authoring.lesson_document import LessonDocument
from mazegui.gui.authoring.rules_page import RulesPage
from mazegui.gui.common import prompts
from mazegui.gui.common.text_edit import TextEdit
from mazegui.gui.common.texts import named, translated
from mazegui.gui.common.widgets import button, column, holder, label, row
from mazegui.gui.lessons.lesson_text import LessonText
from mazegui.gui.scripting.editor import Editor
from mazegui.i18n import Message, _
from mazegui.lessons.lesson_file import MOST_POINTS

_EDITORS = {
    None: Message("Any editor"),
    "drive": Message("Drive mode"),
    "blocks": Message("Blocks"),
    "python": Message("Python"),
}
_TABS = Message("Instructions"), Message("Hints"), Message("Starter"), Message("Rules")


def _captioned(title: Message, field: QWidget) -> tuple[QWidget, QWidget]:
    return translated(label(), text=title), translated(field, accessibleName=title)


class TaskForm(QWidget):
    def __init__(self, document: LessonDocument, open_script: Callable[[], str]) -> None:
        super().__init__()
        self._document, self._open_script = document, open_script
        self.title = named(QLineEdit(), "task_title_field")
        self._points = named(QDoubleSpinBox(maximum=MOST_POINTS, decimals=2), "task_points")
        self._points.valueChanged.connect(
            lambda n: document.edit_task("points", points=n if n % 1 else int(n))
        )
        fields.share_history(self._points, document)
        self._editor = named(
            QComboBox(sizeAdjustPolicy=QComboBox.SizeAdjustPolicy.AdjustToContents), "task_editor"
        )
        self._editor.addItems([""] * len(_EDITORS))
        self._editor.activated.connect(lambda at: document.edit_task(editor=list(_EDITORS)[at]))

        self._text = named(TextEdit(tab_changes_focus=True), "task_text_field", Message("Instructions"))
        example = Message("Say what to do. You can use **bold**, `code` and lists.")
        translated(self._text, placeholderText=example)
        self._preview = named(LessonText(), "task_preview", Message("What pupils see"))
        self._previewed: str | None = None
        captions = (
            translated(label(quiet=True), text=each)
            for each in (Message("Markdown"), Message("What pupils see"))
        )
        sides = (holder(column(*pair)) for pair in zip(captions, (self._text, self._preview), strict=True))
        self._starter = named(Editor(), "task_starter", Message("Starter"))
        self._take = named(button(Message("Take the open script"), self._take_script), "take_script")
        about = translated(label(quiet=True), text=Message("The program that the pupil begins with."))
        self._hints, self._rules = HintsPage(document), RulesPage(document)
        self._tabs = named(QTabWidget(), "task_tabs", Message("Task"))
        starter = column(row(self._take, about, None), self._starter, margin=8)
        for page in (holder(row(*sides, margin=8)), self._hints, holder(starter), self._rules):
            self._tabs.addTab(page, "")
        self._texts: dict[str, fields.TextField] = {
            "title": self.title,
            "text": self._text,
            "starter": self._starter,
        }
        for key, field in self._texts.items():
            fields.bind(field, document, partial(self._write, key))
        top = row(
            *_captioned(Message("Title of the task"), self.title),
            *_captioned(Message("Opens in"), self._editor),
            *_captioned(Message("Points"), self._points),
            grow=self.title,
        )
        self.setLayout(column(top, self._tabs))

    def restyle(self) -> None:
        for at, title in enumerate(_TABS):
            self._tabs.setTabText(at, str(title))
        for at, title in enumerate(_EDITORS.values()):
            self._editor.setItemText(at, str(title))
        self._starter.restyle()
        self._previewed = None

    def refresh(self) -> None:
        task = self._document.task
        for key, field in self._texts.items():
            fields.fill(field, getattr(task, key))
        if self._previewed != task.text:
            self._previewed, bar = task.text, self._preview.verticalScrollBar()
            scroll = bar.value()
            self._preview.show_text(task.text)
            bar.setValue(scroll)
        if self._points.value() != task.points:
            with QSignalBlocker(self._points):
                self._points.setValue(task.points)
        self._editor.setCurrentIndex(list(_EDITORS).index(task.editor))
        self._hints.refresh()
        self._rules.refresh()

    def _write(self, key: str, text: str, merge_key: object) -> None:
        self._document.edit_task(merge_key, **{key: text})

    def _take_script(self) -> None:
        if (text := self._open_script()).strip():
            self._document.edit_task(starter=text)
        else:
            prompts.complain(self.window(), _("There is no script in the main window."))
