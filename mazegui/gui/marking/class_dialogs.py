"""The class window's questions: who is in the class, which tasks count, and whose work this is."""

from collections.abc import Collection, Sequence

from PySide6.QtCore import Qt
from PySide6.QtWidgets import (
    QComboBox,
    QDialog,
    QDialogButtonBox,
    QListWidget,
    QListWidgetItem,
    QPlainTextEdit,
    QWidget,
)

from mazegui.core.errors import MazeError
from mazegui.gui.common import prompts
from mazegui.gui.common.background import wait_for
from mazegui.gui.common.settings import Settings
from mazegui.gui.common.texts import named, shortened
from mazegui.gui.common.widgets import button, column, holder, label, ok_cancel, row, scrolled
from mazegui.gui.marking.class_table import numbered_name
from mazegui.i18n import Message, _
from mazegui.lessons import roster
from mazegui.lessons.lesson import Lesson
from mazegui.lessons.marking import Marking
from mazegui.lessons.pupils import Pupil
from mazegui.lessons.roster import Entry

_WIDTH_AND_HEIGHT = 38, 26  # in lines of text
_LONGEST_NAME = 60


class _Question(QDialog):
    def __init__(self, parent: QWidget, title: str) -> None:
        super().__init__(parent)
        self.setWindowTitle(title)
        self.buttons = ok_cancel(self)
        self.ok = self.buttons.button(QDialogButtonBox.StandardButton.Ok)
        line = self.fontMetrics().height()
        self.resize(*(lines * line for lines in _WIDTH_AND_HEIGHT))


class RosterDialog(_Question):
    """It shows what it has understood, before anything is marked by it."""

    def __init__(self, parent: QWidget, settings: Settings, entries: Sequence[Entry]) -> None:
        super().__init__(parent, _("Roster"))
        self._settings = settings
        self._first_entries = entries
        self.entries = entries
        self._pasted = named(QPlainTextEdit(tabChangesFocus=True), "roster_text", Message("Roster"))
        self._pasted.setPlaceholderText(_("Paste names here, with their seat numbers if you have them."))
        self._preview = named(QListWidget(), "roster_preview", Message("Class list"))
        self._status = named(label(wrap=True), "roster_status")
        from_file = button(Message("From CSV or Excel…"), self._choose_file)
        no_roster = button(Message("Use no roster"), self._use_none)
        no_roster.setEnabled(bool(entries))
        about = label(_("The roster sets the rows, their order and the numbers."), wrap=True)
        halves = row(self._pasted, self._preview)
        bottom = row(from_file, no_roster, None, self.buttons)
        self.setLayout(column(about, halves, self._status, bottom, margin=14, spacing=8, grow=halves))
        self._pasted.textChanged.connect(self._read_pasted)
        self._show(entries)

    def _show(self, entries: Sequence[Entry], problem: str = "") -> None:
        self.entries = entries
        self._preview.clear()
        self._preview.addItems([f"{each.number}  {each.name}".strip() for each in entries])
        self._status.setText(problem or _("Pupils: {n:,}", n=len(entries)))
        self.ok.setEnabled(bool(entries))

    def _read_pasted(self) -> None:
        text = self._pasted.toPlainText()
        try:
            self._show(roster.from_text(text) if text.strip() else self._first_entries)
        except MazeError as error:
            self._show((), str(error))

    def _choose_file(self) -> None:
        filters = f"{_('Roster')} (*.csv *.tsv *.txt *.xlsx)"
        path = prompts.choose_file(self, _("Roster"), self._settings.last_folder, filters)
        if path:
            with prompts.reporting(self, _("The roster was not read.")):
                entries = wait_for(self, _("Working…"), roster.load, path)
                self._pasted.clear()
                self._show(entries)

    def _use_none(self) -> None:
        self.entries = ()
        self.accept()


class TasksDialog(_Question):
    def __init__(self, parent: QWidget, lesson: Lesson, chosen: Collection[str]) -> None:
        super().__init__(parent, _("Tasks to mark"))
        self._ids = [task.id for task in lesson.tasks]
        self._list = named(QListWidget(), "marked_tasks", Message("Tasks to mark"))
        for number, task in enumerate(lesson.tasks, 1):
            QListWidgetItem(f"{number}. {task.title}", self._list)
        self._tick([name for name in self._ids if name in chosen] or self._ids)
        every = button(Message("Tick all"), lambda: self._tick(self._ids))
        none = button(Message("Tick none"), lambda: self._tick(()))
        self.setLayout(column(self._list, row(every, none, None, self.buttons), margin=14, spacing=8))
        self._list.itemChanged.connect(lambda: self.ok.setEnabled(bool(self._ticked())))

    def _tick(self, ids: Collection[str]) -> None:
        for at, name in enumerate(self._ids):
            self._list.item(at).setCheckState(
                Qt.CheckState.Checked if name in ids else Qt.CheckState.Unchecked
            )

    def _ticked(self) -> list[str]:
        checked = Qt.CheckState.Checked
        return [name for at, name in enumerate(self._ids) if self._list.item(at).checkState() == checked]

    @property
    def chosen(self) -> tuple[str, ...]:
        """It is empty if all are ticked, so that a task which is added later is marked too."""
        ticked = self._ticked()
        return () if ticked == self._ids else tuple(ticked)


def _title_of(work: Pupil) -> str:
    """Work that carries no name is known by its file alone."""
    name = numbered_name(work)
    return work.path.name if name in (work.path.stem, work.path.name) else f"{name} ({work.path.name})"


class AssignDialog(_Question):
    """It lists the work that matches nobody, and that which was assigned before, to put a slip right."""

    def __init__(self, parent: QWidget, marking: Marking) -> None:
        super().__init__(parent, _("Whose work is this?"))
        self._marking = marking
        self._choosers: dict[str, QComboBox] = {}
        form = column(margin=4)
        for work in marking.unmatched:
            form.addWidget(label(f"{_title_of(work)}\n{work.problem or ''}".strip(), wrap=True))
            form.addWidget(self._make_chooser(work.key, work.candidates))
        for work in marking.assigned:
            form.addWidget(label(_title_of(work), wrap=True))
            form.addWidget(self._make_chooser(work.key, ()))
        form.addStretch(1)
        self.setLayout(column(scrolled(holder(form)), self.buttons, margin=14, spacing=8))

    def _make_chooser(self, key: str, candidates: Collection[str]) -> QComboBox:
        """The likeliest pupils come first: those whose names are near, and then those with no work."""
        chooser = named(QComboBox(), f"owner_{len(self._choosers)}", Message("Pupil"))
        chooser.addItem(_("Nobody yet"), "")
        pupils = sorted(
            self._marking.pupils, key=lambda each: (each.key not in candidates, not each.is_absent)
        )
        for pupil in pupils:
            name = shortened(numbered_name(pupil), _LONGEST_NAME)
            chooser.addItem(_("{pupil} (no work)", pupil=name) if pupil.is_absent else name, pupil.key)
        chooser.setCurrentIndex(max(chooser.findData(self._marking.review.assigned.get(key, "")), 0))
        self._choosers[key] = chooser
        return chooser

    @property
    def assigned(self) -> dict[str, str]:
        """What was said of work that is not in this download stays, since it may be in the next."""
        chosen = {key: each.currentData() for key, each in self._choosers.items()}
        return {key: owner for key, owner in {**self._marking.review.assigned, **chosen}.items() if owner}
