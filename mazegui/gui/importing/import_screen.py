"""The source on one side, the maze on the other, and the choices between them."""

from dataclasses import replace
from itertools import pairwise

from PySide6.QtCore import QSize, Qt, QTimer, Signal
from PySide6.QtGui import QGuiApplication, QKeyEvent
from PySide6.QtWidgets import (
    QAbstractSpinBox,
    QDialog,
    QDialogButtonBox,
    QLineEdit,
    QWidget,
)

from mazegui.core.errors import MazeError
from mazegui.formats import Ambiguous, Choices
from mazegui.formats.attempt import Content, TrialReading, attempt
from mazegui.formats.base import Changes
from mazegui.gui.common import theme
from mazegui.gui.common.background import Job
from mazegui.gui.common.texts import as_window_title, named
from mazegui.gui.common.widgets import button, column, holder, label, ok_cancel, row, scrolled
from mazegui.gui.importing.choices_panel import ChoicesPanel
from mazegui.gui.importing.command_line import as_options
from mazegui.gui.importing.picture_view import Box, PictureView
from mazegui.gui.importing.result_pane import ResultPane
from mazegui.gui.importing.text_view import TextView
from mazegui.i18n import Message, _, verbatim
from mazegui.process.workload import Workload

_PAUSE_MS = 150  # A held key starts one child process, and not one for each repeat.
_PANEL_LINES = 21  # the width of the controls, in heights of a line
_ROOMY = QSize(1280, 720)
_SHARE_OF_WINDOW = 0.92
_LEAST_SIDE = QSize(240, 260)  # for the source, and for the maze
# The strip of advice has room for no more than this.
_MOST_DOUBTS = 2
_LONGEST_DOUBT = 200
_CHANGED = Message("The program goes on to change this table, so the true maze may differ.")


class ImportScreen(QDialog):
    """Once it is accepted, `found` holds the maze, and `choices` what the user chose."""

    watch_wanted = Signal()

    def __init__(self, parent: QWidget, content: Content, choices: Choices, found: TrialReading) -> None:
        super().__init__(parent)
        self.choices = choices
        self.found = found
        self._content = content
        self._quick = content.is_quick(Workload.MAZE_FILE_BYTES.value)
        self._job = Job(self, self._show, self._fail)
        self._pause = QTimer(self, singleShot=True, interval=_PAUSE_MS)
        self._pause.timeout.connect(lambda: self._job.start(attempt, content, self.choices))

        self._advice = named(label(wrap=True), "import_advice")
        self._watch = named(button(Message("Watch the program"), self._watch_instead), "watch_program")
        self._strip = named(
            holder(row(self._advice, self._watch, margin=8, grow=self._advice)), "import_strip"
        )
        self._advice.setMinimumHeight(2 * self.fontMetrics().lineSpacing())
        self._text = named(TextView(), "import_text", Message("Source"))
        self._picture = named(PictureView(), "import_picture", Message("Source"))
        self._tip = label(wrap=True, quiet=True)
        self._source = holder(column(self._text, self._picture, self._tip))
        self._panel = ChoicesPanel()
        self._result = ResultPane()
        self._scroll = scrolled(self._panel)
        self._scroll.setFixedWidth(_PANEL_LINES * self.fontMetrics().height())
        self._options = named(QLineEdit(readOnly=True), "import_options")
        self._copy = named(button(Message("Copy"), self._copy_options), "copy_options")
        self._reset = named(button(Message("Start again"), lambda: self._read(Choices())), "start_again")
        self._buttons = ok_cancel(self, _("Open"))
        self._open = named(self._buttons.button(QDialogButtonBox.StandardButton.Ok), "import_open")
        self._lay_out()

        self._connect()
        self._show(found)
        title = _("Import {name}", name=content.path.name) if content.path else _("Import a maze")
        self.setWindowTitle(as_window_title(title))
        self._place_over(parent)
        self._focus_first_usable()

    def _connect(self) -> None:
        self._panel.changed.connect(self._change)
        self._panel.roles.chosen.connect(self._give_roles)
        self._text.lines_chosen.connect(lambda first, last: self._change({"lines": (first, last)}))
        self._picture.cropped.connect(lambda box: self._change({"crop": box}))
        self._picture.nudged.connect(self._nudge)
        for stop in (self._pause.stop, self._job.cancel, self._result.job.cancel):
            self.finished.connect(stop)

    def _place_over(self, parent: QWidget) -> None:
        room = parent.size().expandedTo(_ROOMY).boundedTo(parent.screen().availableSize())
        self.resize(room * _SHARE_OF_WINDOW)
        # At the start, the window has no place yet for the dialog to be centred on.
        shown = parent.windowHandle()
        if not (shown and shown.isExposed()):
            self.move(parent.screen().availableGeometry().center() - self.rect().center())

    def _focus_first_usable(self) -> None:
        for control in (self._open, *self._panel.controls):
            if control.isEnabled() and control.isVisibleTo(self):
                control.setFocus()
                return
        self.setFocus()

    def _lay_out(self) -> None:
        for view in (self._text, self._picture):
            self._source.layout().setStretchFactor(view, 1)  # type: ignore[union-attr]
        middle = row(self._source, self._scroll, self._result, spacing=14)
        for side in (self._source, self._result):
            side.setMinimumSize(_LEAST_SIDE)
            middle.setStretchFactor(side, 1)
        caption = label(_("Command-line options"))
        caption.setBuddy(self._options)
        foot = row(caption, self._options, self._copy, grow=self._options)
        foot.addSpacing(24)
        foot.addWidget(self._reset)
        foot.addWidget(self._buttons)
        self.setLayout(column(self._strip, middle, foot, margin=12, spacing=10, grow=middle))

    def _change(self, changes: Changes) -> None:
        self._read(replace(self.choices, **changes))

    def _give_roles(self, roles: dict[str, str]) -> None:
        self._change({"symbol": dict(self.choices.symbol) | roles})

    def _nudge(self, box: Box) -> None:
        self._change({"crop": box, "cells": self._picture.cells})

    def _read(self, choices: Choices) -> None:
        self.choices = choices
        self._open.setEnabled(False)
        if not self._quick:
            self._job.cancel()
            self._result.show_waiting()
            self._pause.start()
            return
        try:
            self._show(attempt(self._content, choices))
        except MazeError as error:
            self._fail(error)

    def _fail(self, error: Exception) -> None:
        """The file has gone, or the child process died. The source stays on show."""
        problem = error if isinstance(error, MazeError) else MazeError(verbatim(repr(error)))
        self._result.show_result(None, problem)
        self._reset.setEnabled(True)

    def _show(self, found: TrialReading) -> None:
        self.found = found
        survey = found.survey
        self._show_source(found)
        self._panel.show_attempt(found)
        problem = survey.problem
        if isinstance(problem, Ambiguous):
            # The whole message would go on to speak of the command line's options.
            problem = MazeError(problem.question)
        self._result.show_result(survey.loaded, problem)
        self._advice.setText(_advice(found))
        self._watch.setVisible(survey.changed_by_program)
        colours = theme.current()
        ground = colours.ground if found.settled else colours.warn
        self._strip.setStyleSheet(f"#import_strip {{ background: {ground}; }}")
        self._options.setText(as_options(found.choices))
        self._options.setCursorPosition(0)
        self._copy.setEnabled(bool(self._options.text()))
        self._reset.setEnabled(self.choices != Choices())
        self._open.setEnabled(survey.loaded is not None)
        foot = self._result.notes, self._options, self._copy, self._reset, *self._buttons.buttons()
        for before, after in pairwise((self._watch, self._text, self._picture, *self._panel.controls, *foot)):
            self.setTabOrder(before, after)

    def _show_source(self, found: TrialReading) -> None:
        survey = found.survey
        self._source.setVisible(bool(found.lines or found.pixels))
        self._text.setVisible(bool(found.lines))
        self._picture.setVisible(bool(found.pixels))
        if found.pixels and survey.picture_size:
            self._picture.show_picture(found.pixels, survey.picture_size)
            self._picture.show_grid(found.crop, found.grid_box, found.choices.cells or survey.cells)
            self._tip.setText(
                _(
                    "Drag a box round the maze, or drag its edges. "
                    "Arrow keys nudge the grid; with Shift they stretch it."
                )
            )
        else:
            self._text.show_lines(found.lines, found.choices.lines or survey.lines)
            self._tip.setText(_("Drag over the lines that hold the maze."))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Enter in a number confirms the number. The maze that it gives has not been seen yet."""
        is_enter = event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter)
        if not (is_enter and isinstance(self.focusWidget(), QAbstractSpinBox)):
            super().keyPressEvent(event)

    def _copy_options(self) -> None:
        QGuiApplication.clipboard().setText(self._options.text())

    def _watch_instead(self) -> None:
        self.reject()
        self.watch_wanted.emit()


def _advice(found: TrialReading) -> str:
    if found.survey.changed_by_program:
        return str(_CHANGED)
    if not found.survey.loaded and found.survey.picture_size:
        return _("No maze can be read yet. Drag a box round it, and if need be type its rows and columns.")
    if not found.survey.loaded:
        return _("No maze can be read yet. Show where it is, and say what its parts mean.")
    doubts = [*(question.text for question in found.questions), *found.doubts]
    if doubts:
        guessed = _("The likeliest answer is shown. Check the maze before you open it.")
        shown = [str(doubt)[:_LONGEST_DOUBT] for doubt in doubts[:_MOST_DOUBTS]]
        return " ".join([*shown, guessed])
    return _("Check the maze, and change whatever was read wrongly.")
