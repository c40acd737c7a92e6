"""Asks for a watched program's input, or for a cell."""

import shlex
from collections.abc import Callable

from PySide6.QtWidgets import QDialogButtonBox, QFormLayout, QLineEdit, QWidget

from mazegui.core.geometry import Cell
from mazegui.core.maze import Maze
from mazegui.gui.common.text_edit import TextEdit
from mazegui.gui.common.texts import named
from mazegui.gui.common.widgets import column, form_dialog, label, present, spin_box
from mazegui.gui.scripting.script_document import WatchSetup
from mazegui.i18n import _


def _words(text: str) -> tuple[str, ...] | None:
    """None if a quote is left open. A backslash is part of a Windows path, and escapes nothing."""
    words = shlex.shlex(text, posix=True)
    words.whitespace_split, words.escape, words.commenters = True, "", ""
    try:
        return tuple(words)
    except ValueError:
        return None


def ask_for_input(parent: QWidget, setup: WatchSetup, then: Callable[[WatchSetup], None]) -> None:
    arguments = named(QLineEdit(shlex.join(setup.arguments)), "arguments")
    stdin = named(TextEdit(setup.stdin, tab_changes_focus=True), "stdin")
    problem = label(problem=True)
    headings = label(_("Standard input: what you would type, line by line")), label(_("Arguments"))
    for heading, field in zip(headings, (stdin, arguments), strict=True):
        heading.setBuddy(field)
    form = column(headings[0], stdin, headings[1], arguments, problem, grow=stdin)
    dialog = form_dialog(parent, _("Input for the program"), form)
    dialog.setMinimumWidth(440)

    def check() -> None:
        sound = _words(arguments.text()) is not None
        problem.setText("" if sound else _("A quotation mark is not closed."))
        for box in dialog.findChildren(QDialogButtonBox):
            box.button(QDialogButtonBox.StandardButton.Ok).setEnabled(sound)

    arguments.textChanged.connect(check)
    present(
        dialog,
        lambda: then(setup._replace(arguments=_words(arguments.text()) or (), stdin=stdin.exact_text())),
    )


def ask_for_cell(parent: QWidget, title: str, maze: Maze, cell: Cell, then: Callable[[Cell], None]) -> None:
    row, col = spin_box("row", 0, maze.rows - 1, cell[0]), spin_box("col", 0, maze.cols - 1, cell[1])
    form = QFormLayout()
    form.addRow(label(_("This corrects the guess, and leaves the program as it is."), quiet=True))
    form.addRow(_("Row"), row)
    form.addRow(_("Column"), col)
    present(form_dialog(parent, title, form), lambda: then((row.value(), col.value())))
