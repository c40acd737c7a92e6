"""A task's hints, a field for each."""

from dataclasses import replace
from functools import partial

from PySide6.QtWidgets import QScrollArea, QWidget

from mazegui.gui.authoring import fields
from mazegui.gui.authoring.lesson_document import LessonDocument
from mazegui.gui.common.text_edit import TextEdit
from mazegui.gui.common.texts import named, translated
from mazegui.gui.common.widgets import button, column, holder, label, row
from mazegui.i18n import Message


class HintsPage(QScrollArea):
    def __init__(self, document: LessonDocument) -> None:
        super().__init__(widgetResizable=True)
        self.setFrameShape(QScrollArea.Shape.NoFrame)
        self._document = document
        self._column = column()
        self._rows: list[tuple[QWidget, TextEdit]] = []
        named(self, "hints_page", Message("Hints"))
        about = translated(
            label(quiet=True), text=Message("Pupils ask for these one at a time, in this order.")
        )
        add = named(button(Message("Add a hint"), self._add), "add_hint")
        self.setWidget(holder(column(row(add, about, None), self._column, None, margin=8)))

    def refresh(self) -> None:
        hints = self._document.task.hints
        while len(self._rows) < len(hints):
            self._add_row(len(self._rows))
        for at, (line, field) in enumerate(self._rows):
            line.setVisible(at < len(hints))
            fields.fill(field, hints[at] if at < len(hints) else "")

    def _add_row(self, at: int) -> None:
        field = TextEdit(tab_changes_focus=True)
        named(field, f"hint_field_{at + 1}", Message("Hint {number}", number=at + 1))
        field.setFixedHeight(3 * field.fontMetrics().lineSpacing() + 12)
        fields.bind(field, self._document, lambda text, merge_key: self._replace(at, (text,), merge_key))
        remove = named(button(Message("Remove"), partial(self._replace, at, ())), f"remove_hint_{at + 1}")
        line = holder(row(label(f"{at + 1}."), field, remove, grow=field))
        self._column.addWidget(line)
        self._rows.append((line, field))

    def _replace(self, at: int, new: tuple[str, ...], merge_key: object = None) -> None:
        """Put one hint, or none, in place of the hint at this position."""
        task = self._document.task
        hints = (*task.hints[:at], *new, *task.hints[at + 1 :])
        self._document.edit_task(replace(task, hints=hints), merge_key)

    def _add(self) -> None:
        at = len(self._document.task.hints)
        self._replace(at, ("",))
        self._rows[at][1].setFocus()
