"""The title and notes of a maze, shown beside it whenever it has any."""

from collections.abc import Callable

from PySide6.QtCore import QSize
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QFormLayout, QLineEdit, QPlainTextEdit, QSizePolicy, QWidget

from mazegui.examples import reworded
from mazegui.gui.common.actions import Actions
from mazegui.gui.common.deferred import Deferred
from mazegui.gui.common.text_edit import TextEdit
from mazegui.gui.common.texts import named
from mazegui.gui.common.widgets import button, column, dock, form_dialog, label, present, row
from mazegui.gui.documents.maze_document import MazeDocument
from mazegui.i18n import Message, _

_LONGEST_TITLE = 200
_LONGEST_NOTES = 50_000  # No more characters are shown, but the file keeps them all.
_USUAL_DIGITS = 25  # the panel's width, in characters
_NARROWEST_DIGITS = 21  # A long word in bold, such as "Counterexample", still fits.


class _Page(QWidget):
    def __init__(self, edit: Callable[[], object]) -> None:
        super().__init__()
        self._title = named(label(wrap=True), "maze_title")
        self._title.setStyleSheet("font-weight: bold; padding: 0 4px")
        self._title.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self._notes = QPlainTextEdit(readOnly=True, tabChangesFocus=True)
        named(self._notes, "maze_notes", Message("Notes"))
        buttons = row(button(Message("Edit…"), edit), None)
        self.setLayout(column(self._title, self._notes, buttons, margin=8))

    def show_words(self, title: str, notes: str) -> None:
        self._title.setText(reworded(title)[:_LONGEST_TITLE])
        self._notes.setPlainText(reworded(notes)[:_LONGEST_NOTES])


class NotesPanel(QWidget):
    def __init__(self, actions: Actions, document: MazeDocument) -> None:
        super().__init__()
        self._document = document
        self._shown = ("", "")  # the title and the notes
        self._page = Deferred(self, self._add_page)
        self.dock = dock("dock_notes", Message("Notes"), self)
        self._action = actions.add("action_notes", Message("Title and notes…"), self._edit)
        document.changed.connect(self._refresh)

    def _add_page(self) -> _Page:
        page = _Page(self._edit)
        self.setLayout(column(page))
        page.show()
        return page

    def showEvent(self, event: QShowEvent) -> None:
        self._page.get()

    def sizeHint(self) -> QSize:
        return QSize(self.fontMetrics().horizontalAdvance("0") * _USUAL_DIGITS, 200)

    def minimumSizeHint(self) -> QSize:
        width = self.fontMetrics().horizontalAdvance("0") * _NARROWEST_DIGITS
        return super().minimumSizeHint().expandedTo(QSize(width, 0))

    def show_if_any(self) -> None:
        self.dock.setVisible(any(self._shown))

    def _refresh(self) -> None:
        maze = self._document.maze
        self._action.setEnabled(not self._document.lender)  # A program's own maze has no place for notes.
        if (maze.title, maze.notes) != self._shown:
            self._shown = maze.title, maze.notes
            self.retranslate()
            self.show_if_any()

    def retranslate(self) -> None:
        self._page.get().show_words(*self._shown)

    def _edit(self) -> None:
        document = self._document
        form = QFormLayout()
        title = named(QLineEdit(reworded(document.maze.title)), "title_field")
        notes = named(TextEdit(reworded(document.maze.notes), tab_changes_focus=True), "notes_field")
        notes.setPlaceholderText(_("Set a task, or say what to look for."))
        form.addRow(_("Title"), title)
        form.addRow(_("Notes"), notes)
        dialog = form_dialog(self.window(), _("Title and notes"), form)
        dialog.resize(480, 300)
        shown_title = title.text()
        shown_notes = notes.exact_text()

        def accept() -> None:
            """A field may show its text translated or cut short, so one that was left alone is not read."""
            maze = document.maze
            if title.text() != shown_title:
                maze = maze.but(title=title.text())
            if notes.exact_text() != shown_notes:
                maze = maze.but(notes=notes.exact_text())
            document.edit(maze)

        present(dialog, accept)
