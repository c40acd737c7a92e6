"""What Compare and the class list share: progress, Cancel, copying and export, round a pool of runs."""

from collections.abc import Sequence, Sized
from functools import partial
from pathlib import Path
from typing import Protocol

from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import QDialog, QProgressBar, QStackedWidget, QWidget

from mazegui.formats.disk import write_bytes
from mazegui.gui.common import prompts
from mazegui.gui.common.settings import Settings
from mazegui.gui.common.texts import named
from mazegui.gui.common.widgets import button, label, row
from mazegui.gui.comparing.tables import ResultsTable, copy_rows
from mazegui.i18n import Message, _

_POLL_MS = 150  # Each poll may redraw whole tables, and nobody reads them more often than this.


class FollowedPool(Protocol):
    """What a window needs of a `Pool`, whatever its keys and results are."""

    total: int

    @property
    def results(self) -> Sized: ...

    @property
    def running(self) -> bool: ...

    def collect(self) -> int: ...

    def cancel(self) -> None: ...


class ResultsWindow(QDialog):
    """A subclass lays out `start`, `body` and `bottom`, and says what its results look like."""

    start_text: Message
    introduction: Message  # This stands where the results will be.
    still_running: Message
    stop_text: Message
    csv_name: str

    def __init__(
        self, window: QWidget, settings: Settings, results: QWidget, tables: Sequence[ResultsTable]
    ) -> None:
        super().__init__(window, Qt.WindowType.Window)
        self.main = window
        self._settings = settings
        self._tables = tables
        self._pool: FollowedPool | None = None
        self.start = button(self.start_text, self._run)
        self.start.setDefault(True)
        empty = named(label(str(self.introduction), wrap=True, quiet=True), "introduction")
        empty.setAlignment(Qt.AlignmentFlag.AlignCenter)
        empty.setMargin(40)
        self.body = QStackedWidget()
        self.body.addWidget(empty)
        self.body.addWidget(results)
        self._progress = QProgressBar()
        self._hint = named(label(quiet=True, wrap=True), "results_hint")
        self._cancel = button(Message("Cancel"), self.cancel)
        self._outputs: list[QWidget] = [
            button(Message("Copy all"), self._copy),
            button(Message("Export CSV…"), self._choose_csv),
        ]
        self.bottom = row(self._hint, self._progress, self._cancel, *self._outputs, grow=self._hint)
        self._timer = QTimer(self, interval=_POLL_MS)
        self._timer.timeout.connect(self._collect)
        self.finished.connect(self.cancel)
        self._show_state()

    def add_output(self, control: QWidget) -> None:
        """It stands beside Export, and is enabled with it."""
        self._outputs.append(control)
        self.bottom.addWidget(control)
        self._show_state()

    def _run(self) -> None:
        """Make a pool, and `follow` it."""
        raise NotImplementedError

    def _set_up_tables(self, pool: FollowedPool) -> None:
        raise NotImplementedError

    def _show_results(self) -> None:
        """More results have come, or the work has ended."""
        raise NotImplementedError

    def _progress_text(self, done: int, total: int) -> str:
        raise NotImplementedError

    def _as_csv(self) -> bytes:
        raise NotImplementedError

    def follow(self, pool: FollowedPool) -> None:
        self._pool = pool
        self.body.setCurrentIndex(1)
        self._set_up_tables(pool)
        self._timer.start()
        self._show_results()
        self._show_state()

    def put_away(self) -> None:
        """Stop the work, and show the introduction in place of its results."""
        self.cancel()
        self._pool = None
        self.body.setCurrentIndex(0)
        self._show_state()

    def hand_over(self) -> FollowedPool | None:
        """Stop following the pool, and leave it running for another window."""
        self._timer.stop()
        return self._pool

    def take_over(self, old: "ResultsWindow") -> None:
        """Go on with another window's work, and take its place."""
        pool = old.hand_over()
        if pool:
            self.follow(pool)
        self.setVisible(old.isVisible())
        old.done(0)
        old.deleteLater()

    @property
    def running(self) -> bool:
        return self._pool is not None and self._pool.running

    @property
    def unsaved(self) -> bool:
        return False

    def guard(self, then: prompts.Then, parent: QWidget) -> None:
        """Go on once nothing is running, or the user has agreed to stop it."""
        if self.running:
            prompts.ask(parent, str(self.still_running), "", (str(self.stop_text), then))
        else:
            then()

    def reject(self) -> None:
        """Esc and the close button both come here."""
        self.guard(partial(self.done, 0), self)

    def cancel(self) -> None:
        if self._pool and self._timer.isActive():
            self._pool.cancel()
            self._collect()

    def _collect(self) -> None:
        assert self._pool
        if self._pool.collect() or not self.running:
            for table in self._tables:
                assert table.shown
                table.shown.refresh()
            self._show_results()
        if not self.running:
            self._timer.stop()
            for table in self._tables:
                table.sort_again()
        self._show_state()

    def _show_state(self) -> None:
        done = len(self._pool.results) if self._pool else 0
        total = self._pool.total if self._pool else 0
        running = self._timer.isActive()
        self._progress.setRange(0, max(total, 1))
        self._progress.setValue(done)
        for control in (self._progress, self._cancel):
            control.setVisible(running)
        self.start.setEnabled(not running)
        for output in self._outputs:
            output.setEnabled(self._pool is not None and not running)
        self._hint.setText(self._progress_text(done, total) if self._pool else "")

    def _copy(self) -> None:
        """An empty row parts one table from the next."""
        rows: list[list[object]] = []
        for table in self._tables:
            if table.shown:
                rows += table.shown.whole()
                rows.append([])
        copy_rows(rows[:-1])
        self._hint.setText(_("Copied. Paste it into a spreadsheet."))

    def _choose_csv(self) -> None:
        suggestion = self._settings.last_folder / self.csv_name
        prompts.choose_target(self, _("Export"), suggestion, {Message("CSV table"): ".csv"}, self._write)

    def _write(self, path: Path) -> None:
        with prompts.reporting(self, _("Nothing was exported.")):
            write_bytes(path, self._as_csv())
            self._hint.setText(_("Exported {name}.", name=path.name))
