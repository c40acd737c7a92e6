"""Asks for a watched program's input, or for a cell."""

import shlex
from collections.abc import Callable

from PySide6.QtWidgets import QCheckBox, QDialogButtonBox, QFormLayout, QLineEdit, QWidget

from mazegui.core.geometry import Cell
from mazegui.core.maze import Maze
from mazegui.gui.common.text_edit import TextEdit
from mazegui.gui.common.texts import named
from mazegui.gui.common.widgets import column, form_dialog, label, present, spin_box
from mazegui.gui.scripting.watch_setup import WatchSetup
from mazegui.i18n import _
from mazegui.programs.host import END_OF_INPUT

_INPUT_WIDTH = 440  # pixels


def _words(text: str) -> tuple[str, ...] | None:
    """None if a quote is left open. A backslash is part of a Windows path, and escapes nothing."""
    words = shlex.shlex(text, posix=True)
    words.whitespace_split = True
    words.escape = ""
    words.commenters = ""
    try:
        return tuple(words)
    except ValueError:
        return None


def ask_for_input(parent: QWidget, setup: WatchSetup, then: Callable[[WatchSetup], None]) -> None:
    arguments = named(QLineEdit(shlex.join(setup.arguments)), "arguments")
    stdin = named(TextEdit(setup.stdin.removesuffix(END_OF_INPUT), tab_changes_focus=True), "stdin")
    ends = named(QCheckBox(_("End the input there, and ask for no more")), "input_ends")
    ends.setChecked(setup.stdin.endswith(END_OF_INPUT))
    problem = label(problem=True)
    stdin_heading = label(_("Standard input: the answers that each run begins with"))
    stdin_heading.setBuddy(stdin)
    arguments_heading = label(_("Arguments"))
    arguments_heading.setBuddy(arguments)
    form = column(stdin_heading, stdin, ends, arguments_heading, arguments, problem, grow=stdin)
    dialog = form_dialog(parent, _("Input for the program"), form)
    dialog.setMinimumWidth(_INPUT_WIDTH)

    def check() -> None:
        sound = _words(arguments.text()) is not None
        problem.setText("" if sound else _("A quotation mark is not closed."))
        for box in dialog.findChildren(QDialogButtonBox):
            box.button(QDialogButtonBox.StandardButton.Ok).setEnabled(sound)

    def accept() -> None:
        text = stdin.exact_text()
        if text and not text.endswith("\n"):
            text += "\n"
        if ends.isChecked():
            text += END_OF_INPUT
        then(setup._replace(arguments=_words(arguments.text()) or (), stdin=text))

    arguments.textChanged.connect(check)
    present(dialog, accept)


def ask_for_cell(parent: QWidget, title: str, maze: Maze, cell: Cell, then: Callable[[Cell], None]) -> None:
    row = spin_box("row", 0, maze.rows - 1, cell[0])
    col = spin_box("col", 0, maze.cols - 1, cell[1])
    form = QFormLayout()
    form.addRow(label(_("This corrects what was found, and leaves the program as it is."), quiet=True))
    form.addRow(_("Row"), row)
    form.addRow(_("Column"), col)
    present(form_dialog(parent, title, form), lambda: then((row.value(), col.value())))
