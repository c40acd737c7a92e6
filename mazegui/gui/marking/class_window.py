"""The class list: a lesson and a class's work go in, and a mark for each pupil comes out."""

from dataclasses import replace
from functools import partial
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QCheckBox, QFileDialog, QPlainTextEdit, QSplitter, QWidget

from mazegui.core.errors import MazeError
from mazegui.gui.common import prompts
from mazegui.gui.common.background import wait_for
from mazegui.gui.common.settings import Settings
from mazegui.gui.common.texts import as_window_title, named
from mazegui.gui.common.widgets import OwnKeys, button, column, cover, holder, label, present, row
from mazegui.gui.comparing.results_window import FollowedPool, ResultsWindow
from mazegui.gui.comparing.tables import ResultsTable
from mazegui.gui.marking.class_choices import ClassChoices
from mazegui.gui.marking.class_dialogs import AssignDialog
from mazegui.gui.marking.class_table import ClassModel, numbered_name
from mazegui.gui.marking.remark_panel import RemarkPanel
from mazegui.gui.marking.replay import Replay
from mazegui.gui.worksheets import feedback
from mazegui.i18n import Message, _
from mazegui.lessons import export
from mazegui.lessons.feedback import pages_of
from mazegui.lessons.lesson import Task
from mazegui.lessons.marking import Marking, with_only
from mazegui.lessons.pupils import Pupil
from mazegui.lessons.reviewed import read_reviewed

# These widths are in digits.
_NARROWEST_TASK = 8
_WIDEST_TASK = 22
_TOTAL_WIDTH = 11
_MARGINS_WIDTH = 7
_TABLE_AND_LISTS_HEIGHTS = [380, 150]
_LONGEST_TITLE = 80


def _list(name: str, title: Message) -> QPlainTextEdit:
    return named(QPlainTextEdit(readOnly=True, tabChangesFocus=True), name, title)


def _report_on_files(marking: Marking) -> str:
    """What needs the teacher's attention comes first."""
    not_marked = [str(each.report) for each in marking.files if not each.marked]
    problems = [f"{pupil.name}: {marking.note(pupil)}" for pupil in marking.pupils if marking.note(pupil)]
    marked = [str(each.report) for each in marking.files if each.marked]
    saved_work = list(map(str, marking.saved_work_problems()))
    unmatched = [f"{numbered_name(work)}: {work.problem}" for work in marking.unmatched]
    paragraphs = [saved_work, unmatched, [marking.file_count(), *not_marked], problems, marked]
    return "\n\n".join("\n".join(lines) for lines in paragraphs if lines)


class ClassWindow(ResultsWindow):
    start_text = Message("Mark")
    csv_name = "marks.csv"
    still_running = Message("The class is still being marked.")
    stop_text = Message("Stop marking")
    introduction = Message(
        "Choose the lesson and your pupils' work, and press Mark.\n"
        "The work is a folder, or the zip from Moodle, Google Classroom or Canvas.\n\n"
        "Every answer is run again, on this computer and with your rights."
    )

    def __init__(self, window: QWidget, settings: Settings) -> None:
        table = ResultsTable("class_list", Message("Class list"), 1, _TOTAL_WIDTH)
        halves = QSplitter(Qt.Orientation.Vertical)
        super().__init__(window, settings, halves, [table])
        self._table = table
        self._model: ClassModel | None = None
        self.marking: Marking | None = None
        self._assign = named(button(Message("Assign work…"), self._ask_whose), "assign_work")
        self._assign.hide()
        self.choices = ClassChoices(settings, self.start, self._assign)
        self.choices.revised.connect(self._mark_again)
        self.choices.class_changed.connect(self.put_away)
        halves.addWidget(table)
        halves.addWidget(self._make_lists())
        halves.setSizes(_TABLE_AND_LISTS_HEIGHTS)
        table.horizontalHeader().setTextElideMode(Qt.TextElideMode.ElideRight)
        table.horizontalHeader().setDefaultAlignment(
            Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter
        )
        self._reasons = named(QCheckBox(_("With reasons")), "with_reasons")
        self._reasons.toggled.connect(self._follow_reasons)
        self.add_output(self._reasons)
        self.add_output(button(Message("Feedback…"), self._write_feedback))
        self.setLayout(column(self.choices, self.body, self.bottom, margin=12, spacing=8, grow=self.body))
        self.setWindowTitle(_("Mark a class"))
        cover(self, window)
        table.clicked.connect(self._open_current)
        OwnKeys(table, {"Return": self._open_current, "Enter": self._open_current})

    def _make_lists(self) -> QWidget:
        """Below the table stand the teacher's remark, what the marks show, and what became of each file."""
        hardest = Message("Tasks that most of the class did not pass")
        same = Message("Identical answers")
        problems = Message("What became of each file")
        self._remark = RemarkPanel("remark")
        self._remark.changed.connect(self._show_remarks)
        self._hardest = _list("hardest_tasks", hardest)
        self._same = _list("same_answers", same)
        self._problems = _list("class_problems", problems)
        self._same_part = holder(column(label(str(same)), self._same, spacing=2))
        lists = row(
            self._remark,
            holder(column(label(str(hardest)), self._hardest, spacing=2)),
            self._same_part,
            holder(column(label(str(problems)), self._problems, spacing=2)),
        )
        for part in range(lists.count()):
            lists.setStretch(part, 1)
        return holder(lists)

    def take_over(self, old: ResultsWindow) -> None:
        assert isinstance(old, ClassWindow)
        self.choices.take_over(old.choices)
        self._reasons.setChecked(old._reasons.isChecked())
        self.marking = old.marking
        super().take_over(old)

    def put_away(self) -> None:
        """`marking` is kept, since it may hold marks that could not be saved yet."""
        super().put_away()
        self._assign.hide()
        self.setWindowTitle(_("Mark a class"))

    @property
    def unsaved(self) -> bool:
        return bool(self.marking and self.marking.saved and self.marking.saved.unsaved)

    def guard(self, then: prompts.Then, parent: QWidget) -> None:
        super().guard(partial(self._once_saved, then, parent), parent)

    def _once_saved(self, then: prompts.Then, parent: QWidget) -> None:
        """Go on if the teacher's work is saved, or the teacher agrees to do without it."""
        try:
            if self.marking and self.marking.saved:
                self.marking.saved.save()
        except MazeError as error:
            again = _("Try again"), partial(self._once_saved, then, parent)
            problem = _("Your marks and comments are not saved. {why}", why=error.message)
            prompts.ask(parent, problem, "", again, (_("Go on without saving"), then))
        else:
            then()

    def _run(self) -> None:
        if self.choices.lesson and self.choices.work:
            self._once_saved(self._read_and_mark, self)
        else:
            prompts.complain(self, _("Choose a lesson and a folder first."))

    def _mark_again(self) -> None:
        self.cancel()
        self._run()

    def _read_and_mark(self) -> None:
        choices = self.choices
        with prompts.reporting(self, _("Nothing was marked.")):
            waiting = _("Reading the pupils' work…")
            lesson, work, saved = wait_for(
                self, waiting, read_reviewed, choices.lesson, choices.work, choices.new_roster
            )
            saved.review = choices.settle(lesson, saved.review)
            chosen = choices.chosen_tasks
            self.follow(Marking(with_only(lesson, chosen) if chosen else lesson, work, saved=saved))
            self._once_saved(prompts.do_nothing, self)

    def _ask_whose(self) -> None:
        marking = self.marking
        assert marking
        dialog = AssignDialog(self, marking)

        def assign() -> None:
            assert marking.saved
            marking.saved.review = replace(marking.review, assigned=dialog.assigned)
            self._mark_again()

        present(dialog, assign)

    def _set_up_tables(self, marking: FollowedPool) -> None:
        assert isinstance(marking, Marking)
        self.marking = marking
        self._model = ClassModel(self, marking, list(map(self.choices.numbered_title, marking.lesson.tasks)))
        self._follow_reasons()
        self._table.show_model(self._model)
        self._table.selectionModel().currentChanged.connect(self._show_current_remark)
        self._table.selectionModel().currentChanged.connect(self._show_legend)
        self._remark.show_nobody()
        self._fit_columns(len(marking.lesson.tasks))
        unmatched = len(marking.unmatched)
        waiting = _("⚠ Assign work that matches nobody ({n:,})…", n=unmatched)
        self._assign.setText(waiting if unmatched else _("Assign work…"))
        self._assign.setVisible(bool(unmatched or marking.assigned))
        lesson_title = as_window_title(marking.lesson.title)[:_LONGEST_TITLE]
        title = _("Mark a class")
        self.setWindowTitle(f"{title} — {lesson_title}" if lesson_title else title)
        self._table.setFocus()

    def _fit_columns(self, tasks: int) -> None:
        """The tasks share the room that the names and the total leave.

        Where they need more, the total comes first, so that it is seen without scrolling.
        """
        table = self._table
        header = table.horizontalHeader()
        for column_number in range(tasks + 1):  # An earlier class may have left them in another order.
            header.moveSection(header.visualIndex(column_number), column_number)
        digit = self.fontMetrics().horizontalAdvance("0")
        room = self.width() - table.verticalHeader().width() - (_TOTAL_WIDTH + _MARGINS_WIDTH) * digit
        for number in range(tasks):
            width = min(max(room // tasks, _NARROWEST_TASK * digit), _WIDEST_TASK * digit)
            table.setColumnWidth(number, width)
        table.setColumnWidth(tasks, _TOTAL_WIDTH * digit)
        if tasks * _NARROWEST_TASK * digit > room:
            header.moveSection(tasks, 0)

    def _show_results(self) -> None:
        marking = self.marking
        assert marking and self._model
        self._show_files()
        self._remark.follow_marks()
        if len(marking.results) < marking.total:
            self._hardest.setPlainText(_("This is known once every answer is marked."))
            self._same_part.hide()
            return
        lines = marking.difficulties(self.choices.numbered_title)
        self._hardest.setPlainText("\n".join(lines) or _("No task was failed by most of the class."))
        likenesses = marking.likenesses(self.choices.numbered_title)
        self._same.setPlainText("\n".join(likenesses))
        self._same_part.setVisible(bool(likenesses))
        self._model.find_same_answers()

    def _show_files(self) -> None:
        assert self.marking
        report = _report_on_files(self.marking)
        if report != self._problems.toPlainText():  # Setting it again would lose the teacher's place in it.
            self._problems.setPlainText(report)

    def _show_remarks(self) -> None:
        assert self._model
        self._model.refresh()
        self._show_files()

    def _progress_text(self, done: int, total: int) -> str:
        if done == total:
            return _(
                "✓ passed, ✗ failed, — no answer, ? left for you, ✎ your mark, * comment, = identical. "
                "Click a mark to replay the run."
            )
        if self.running:
            return _("{done:,} of {total:,} different answers are marked.", done=done, total=total)
        return _("Stopped. The marks that are not known yet are blank.")

    def _show_legend(self) -> None:
        """What was said of one mark must not stay under another."""
        assert self.marking
        self._hint.setText(self._progress_text(len(self.marking.results), self.marking.total))

    def _follow_reasons(self) -> None:
        if self._model:
            self._model.with_reasons = self._reasons.isChecked()

    def _as_csv(self) -> bytes:
        assert self.marking
        return export.as_csv(self.marking, reasons=self._reasons.isChecked())

    def _write_feedback(self) -> None:
        assert self.marking
        folder = QFileDialog.getExistingDirectory(
            self, _("Folder for the feedback"), str(self._settings.last_folder)
        )
        if folder:
            with prompts.reporting(self, _("The feedback was not written.")):
                pages = pages_of(self.marking)
                written = wait_for(self, _("Working…"), feedback.write, pages, Path(folder))
                self._hint.setText(_("Pages of feedback in {folder}: {n:,}", folder=folder, n=len(written)))

    def _current(self) -> tuple[Pupil, Task | None] | None:
        """The total's column has no task."""
        index = self._table.currentIndex()
        if not (self.marking and self._model and index.isValid()):
            return None
        tasks = self.marking.lesson.tasks
        pupil = self.marking.pupils[self._model.order[index.row()]]
        return pupil, tasks[index.column()] if index.column() < len(tasks) else None

    def _show_current_remark(self) -> None:
        current = self._current()
        if self.marking and current:
            self._remark.show_remark(self.marking, *current)
        else:
            self._remark.show_nobody()

    def _open_current(self) -> None:
        marking = self.marking
        pupil, task = self._current() or (None, None)
        if not (marking and self._model and pupil and task):
            return
        answer = marking.counted(pupil, task)
        if not isinstance(answer, str):
            why = answer or pupil.problem or _("No answer.")
            self._hint.setText(f"{pupil.name}, {task.title}: {why}")
            return
        in_order = [marking.pupils[row] for row in self._model.order]
        pupils = [each for each in in_order if isinstance(marking.counted(each, task), str)]
        replay = Replay(self, self._settings, marking, task, pupils)
        replay.show_pupil(pupils.index(pupil))
        replay.moved_on.connect(lambda shown: self._choose_cell(shown, task))
        replay.remark.changed.connect(self._show_remarks)
        replay.finished.connect(self._show_current_remark)
        self.finished.connect(replay.reject)
        present(replay)

    def _choose_cell(self, pupil: Pupil, task: Task) -> None:
        assert self.marking and self._model
        row = self._model.order.index(self.marking.pupils.index(pupil))
        self._table.setCurrentIndex(self._model.index(row, self.marking.lesson.tasks.index(task)))
