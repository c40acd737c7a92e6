"""The step log dock: it follows the cursor, and can be copied or saved."""

from collections.abc import Iterator
from functools import partial
from pathlib import Path

from PySide6.QtCore import QModelIndex
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QCheckBox, QWidget

from mazegui.core.trace.log import Cells, StepLog
from mazegui.formats.disk import write_chunks
from mazegui.gui.common import prompts
from mazegui.gui.common.actions import Actions
from mazegui.gui.common.background import ProgressDialog
from mazegui.gui.common.texts import named, translated
from mazegui.gui.common.widgets import OwnKeys, by_keyboard, column, holder, row, tool_button
from mazegui.gui.documents.maze_document import MazeDocument
from mazegui.gui.running.bot_view import BotView
from mazegui.gui.running.controller import Controller
from mazegui.gui.running.log_view import HEADINGS, LogView
from mazegui.i18n import Message, _

_ROWS_AT_ONCE = 4000  # Wording so many rows is too quick to need a progress dialog, or to hold one up.
_MOST_COPIED = 200_000  # More rows than this would stall the program that they are pasted into.


def _as_text(rows: list[Cells]) -> str:
    return "".join("\t".join(cells).rstrip() + "\n" for cells in rows)


def _rows_until(log: StepLog, step: int) -> int:
    run = log.run
    with_outcome = run.ending is not None and step >= run.steps
    return log.rows_until(min(step, run.steps), with_outcome)


class LogPanel(QWidget):
    """It holds the rows up to the furthest step seen, so stepping back loses none."""

    def __init__(
        self, actions: Actions, document: MazeDocument, controller: Controller, bot_view: BotView
    ) -> None:
        super().__init__()
        self._document = document
        self._controller = controller
        self._bot_view = bot_view
        self._following = False  # The view and the cursor are being brought into step.
        self._followed = -1  # So many rows had been reached when the view last followed the cursor.
        self._view = named(LogView(), "step_log", Message("Step log"))
        self._moves_only = named(translated(QCheckBox(), text=Message("Moves only")), "moves_only")
        by_keyboard(self._moves_only)
        self._commands = (
            actions.add("action_copy_log", Message("Copy the log"), self._copy, icon="copy"),
            actions.add("action_save_log", Message("Save the log…"), self._save, icon="save"),
        )
        OwnKeys(self._view, {"Ctrl+C": self._copy})
        bar = row(self._moves_only, None, *map(tool_button, self._commands), spacing=0)
        bar.setContentsMargins(8, 0, 4, 0)
        self.bar = holder(bar)  # A window may move it into a title row of its own.
        self.setLayout(column(self.bar, self._view, spacing=0))
        self._moves_only.toggled.connect(self._restart)
        self._view.selectionModel().currentRowChanged.connect(self._go_to)
        self._view.clicked.connect(self._go_to)
        controller.run_changed.connect(self._restart)
        controller.moved.connect(self._follow)
        bot_view.changed.connect(self._follow)
        document.route_searched.connect(self.refresh)
        self._restart()

    def refresh(self) -> None:
        self._view.forget_rows()
        self._view.updateGeometries()  # In another language, a row may take more or fewer lines.
        self._view.scrollTo(self._view.currentIndex())
        self._view.viewport().update()

    def _restart(self) -> None:
        run = self._controller.run
        self._followed = -1
        self._view.forget_rows()
        self._view.rows.set_log(StepLog(run, self._moves_only.isChecked(), quick=True) if run else None)
        self._follow()

    def _follow(self) -> None:
        view = self._view
        view.forget_rows()
        log = view.rows.log
        if log:
            log.numbering = self._bot_view.numbering
            view.rows.grow(_rows_until(log, self._controller.furthest))
            view.reached = _rows_until(log, self._controller.step)
            if view.reached != self._followed and not self._following:
                self._following = True
                view.go_to(view.reached - 1)
                self._following = False
            self._followed = view.reached
            view.viewport().update()
        for command in self._commands:
            command.setEnabled(view.rows.count > 0)

    def _go_to(self, index: QModelIndex) -> None:
        log = self._view.rows.log
        if log and index.isValid() and not self._following:
            self._following = True
            try:
                self._controller.seek(log.row(index.row()).step)
            finally:
                self._following = False

    def _chunks(self, log: StepLog, count: int) -> Iterator[list[Cells]]:
        if count <= _ROWS_AT_ONCE:
            yield log.table(0, count)
            return
        with ProgressDialog(self, _("Writing the log…")) as progress:
            for first in range(0, count, _ROWS_AT_ONCE):
                progress.report(first / count)
                yield log.table(first, min(first + _ROWS_AT_ONCE, count))

    def _copy(self) -> None:
        log = self._view.rows.log
        count = self._view.rows.count
        if count > _MOST_COPIED:
            prompts.complain(self, _("The log is too long for the clipboard. Save it to a file instead."))
        elif log:
            with prompts.reporting(self, ""):
                QGuiApplication.clipboard().setText("".join(map(_as_text, self._chunks(log, count))))

    def _save(self) -> None:
        kinds = {Message("Text"): ".txt", Message("CSV table"): ".csv"}
        log = self._view.rows.log
        if log:
            write = partial(self._write, log=log, count=self._view.rows.count)
            prompts.choose_target(self, _("Save the log"), self._document.suggest("-log.txt"), kinds, write)

    def _write(self, path: Path, log: StepLog, count: int) -> None:
        from mazegui.formats import spreadsheet

        is_csv = path.suffix.lower() == ".csv"

        def content() -> Iterator[bytes]:
            if is_csv:
                yield spreadsheet.BOM + spreadsheet.csv_rows([map(str, HEADINGS)])
            for rows in self._chunks(log, count):
                yield spreadsheet.csv_rows(rows) if is_csv else _as_text(rows).encode(errors="replace")

        with prompts.reporting(self, _("The log was not saved.")):
            write_chunks(path, content())
