"""Shows every program that is kept for a task, and brings one back."""

from collections.abc import Callable

from PySide6.QtCore import QDateTime, QLocale
from PySide6.QtWidgets import QDialog, QListWidget, QWidget

from mazegui.gui.common.texts import named
from mazegui.gui.common.widgets import column, label, ok_cancel, present, row
from mazegui.gui.scripting.code_view import CodeView
from mazegui.i18n import Message, _
from mazegui.lessons.attempts import UNKNOWN_TIME, Attempt
from mazegui.lessons.lesson import Task
from mazegui.lessons.progress import Progress

_LIST_DIGITS = 34


def _caption(progress: Progress, task: Task, attempt: Attempt) -> str:
    if not attempt.passed:
        standing = _("As you left it")
    elif progress.is_current(task, attempt):
        standing = "✓ " + _("Passed.")
    else:
        standing = _("Passed before the task changed")
    if attempt.time == UNKNOWN_TIME:
        return standing
    time = QDateTime.fromSecsSinceEpoch(int(attempt.time.timestamp()))
    return f"{standing}\n{QLocale().toString(time, QLocale.FormatType.ShortFormat)}"


def others(progress: Progress, task: Task, shown: str) -> list[Attempt]:
    """The kept programs, less the one in the editor and a starter that was only put back."""
    programs = [each for each in progress.programs(task) if each.source != shown]
    return [each for each in programs if each.passed or each.source != task.starter]


def has_rivals(progress: Progress, task: Task) -> bool:
    """Whether the task has another program besides its latest and those that passed."""
    return any(not each.passed for each in others(progress, task, progress.answer(task)))


def choose(
    parent: QWidget, progress: Progress, task: Task, shown: str, then: Callable[[str], object]
) -> None:
    """Let the pupil pick one of the other programs, and pass its text to `then`."""
    programs = others(progress, task, shown)
    if not programs:
        return
    dialog = QDialog(parent)
    dialog.setWindowTitle(_("Your other programs"))
    listed = named(QListWidget(), "kept_programs", Message("Your other programs"))
    listed.setSpacing(3)
    listed.setFixedWidth(dialog.fontMetrics().horizontalAdvance("0") * _LIST_DIGITS)
    listed.addItems([_caption(progress, task, each) for each in programs])
    code = named(CodeView(), "kept_program", Message("Program"))
    listed.currentRowChanged.connect(lambda at: code.setPlainText(programs[at].source))
    listed.setCurrentRow(0)
    note = label(_("The program that is in the editor is kept too."), wrap=True, quiet=True)
    body = row(listed, code, grow=code)
    dialog.setLayout(column(body, note, ok_cancel(dialog, _("Bring it back")), margin=14, grow=body))
    dialog.resize(760, 420)
    present(dialog, lambda: then(programs[listed.currentRow()].source))
