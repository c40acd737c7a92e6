"""The window in which a pupil works through a lesson."""

from functools import partial
from pathlib import Path

from PySide6.QtCore import QEvent, Qt, QTimer, Signal
from PySide6.QtGui import QAction, QCloseEvent, QDragEnterEvent, QDropEvent
from PySide6.QtWidgets import QMainWindow, QSplitter, QWidget

from mazegui.core.errors import MazeError
from mazegui.gui.common import icons, prompts
from mazegui.gui.common.actions import Actions
from mazegui.gui.common.banner import Notice
from mazegui.gui.common.prompts import Then
from mazegui.gui.common.settings import Settings
from mazegui.gui.common.texts import as_menu_text, as_window_title, retranslate
from mazegui.gui.common.widgets import column, holder
from mazegui.gui.lessons import kept_programs, player_menus
from mazegui.gui.lessons.carried_file import CarriedFile
from mazegui.gui.lessons.lesson_bar import LessonBar
from mazegui.gui.lessons.name_dialog import ask_who, progress_folder
from mazegui.gui.lessons.player_style import player_style_sheet
from mazegui.gui.lessons.referee import OpenWork, Referee
from mazegui.gui.lessons.task_heading import TaskHeading
from mazegui.gui.lessons.task_panel import TaskPanel
from mazegui.gui.lessons.workbench import Workbench
from mazegui.gui.presenting.listing import listing_of
from mazegui.gui.presenting.presentation import Presentation
from mazegui.i18n import Message, _, sentences
from mazegui.lessons import course
from mazegui.lessons.hand_in import HandIn, is_hand_in
from mazegui.lessons.lesson import Lesson, Task
from mazegui.lessons.progress import Progress

_SAVE_MS = 400  # A crash loses at most this much typing.
_OTHER_WINDOW_MS = 200  # Another window on the same work has saved it within this time of losing the focus.
_TASK_AND_BENCH_WIDTHS = [3100, 10500]
_LONGEST_NAME = 20
_LONGEST_TITLE = 100


def _hand_in_of(drop: QDropEvent) -> Path | None:
    paths = (Path(url.toLocalFile()) for url in drop.mimeData().urls() if url.isLocalFile())
    return next(filter(is_hand_in, paths), None)


class Player(QMainWindow):
    left = Signal(bool)  # It says whether the user wants to quit altogether.
    passed = Signal(object, str)  # It carries the Task, and the program that has just passed it.
    hand_in_wanted = Signal()
    hand_in_dropped = Signal(object)  # It carries the Path.

    def __init__(self, lesson: Lesson, pupil: str | None, settings: Settings, shared: Actions) -> None:
        """With no pupil it is a trial, which keeps no progress. `shared` has the themes and languages."""
        super().__init__()
        self.setObjectName("player")
        self.setWindowIcon(icons.app_icon())
        self.lesson = lesson
        self.number = 0  # This is the position of the open task.
        self.progress = Progress(lesson)
        self._settings = settings
        self._trial = pupil is None
        self._source = ""  # The result and the check under way are of this text.
        self._recorded = ""  # This is the text that the progress was last known to hold for the task.
        self._edited = False  # A window in which nothing is typed records no program.
        self._gone = False
        self._saving = QTimer(self, interval=_SAVE_MS, singleShot=True)
        self.setAcceptDrops(not self._trial)

        self.commands = Actions(self)
        self._add_task_actions()
        self._bar = LessonBar(self._add_trial_actions() if self._trial else self._add_pupil_actions())
        self.bench = Workbench(self.commands, settings, self.task)
        self._panel = TaskPanel(self.commands, self.task)
        body = QSplitter(Qt.Orientation.Horizontal, childrenCollapsible=False)
        body.addWidget(self._panel)
        body.addWidget(self.bench)
        body.setSizes(_TASK_AND_BENCH_WIDTHS)
        whole_window = holder(column(self._bar, body, spacing=0, grow=body))
        self.setCentralWidget(whole_window)
        next_task = self.commands["action_next_task"]
        self.referee = Referee(self._work_in_view, self.bench, whole_window, next_task)
        self._add_presentation(whole_window)
        player_menus.build(self, self.commands, shared, self._trial)

        self._bar.tasks.currentRowChanged.connect(self.go_to)
        self.bench.answer.editor.textChanged.connect(self._follow_edit)
        self._saving.timeout.connect(self._save)
        self._saving.timeout.connect(self._show_result)
        self.referee.began.connect(self._save)
        self.referee.began.connect(self._show_result)
        self.referee.passed.connect(self._keep_pass)
        self.referee.decided.connect(self._show_progress)
        self._open_work_of(pupil)
        self.refresh()

    def _add_task_actions(self) -> None:
        add = self.commands.add
        add("action_check", Message("Check"), self._check, "Ctrl+K")
        add("action_next_task", Message("Next task"), partial(self._go_by, 1), "Ctrl+PgDown")
        add("action_previous_task", Message("Previous task"), partial(self._go_by, -1), "Ctrl+PgUp")
        add("action_start_again", Message("Start this task again"), self._start_again)
        add("action_restore", Message("Bring back the program that passed"), self._restore)
        add("action_kept", Message("Your other programs…"), self._show_kept)

    def _add_trial_actions(self) -> list[QAction]:
        """Return those that get a button on the bar."""
        return [
            self.commands.add("action_leave", Message("End the trial"), self.leave, "Ctrl+W", icon="leave")
        ]

    def _add_pupil_actions(self) -> list[QAction]:
        """Return those that get a button on the bar."""
        add = self.commands.add
        add("action_open_hand_in", Message("Open a hand-in…"), self.hand_in_wanted.emit, "Ctrl+O")
        add("action_quit", Message("Quit"), self.close, "Ctrl+Q")
        return [
            add("action_pupil", Message("Change pupil…"), partial(self._guard, self._ask_who)),
            add("action_hand_in", Message("Hand in…"), self._hand_in, "Ctrl+S", icon="save"),
            add("action_leave", Message("Leave the lesson"), self.leave, "Ctrl+W", icon="leave"),
        ]

    def _add_presentation(self, whole_window: QWidget) -> None:
        bench = self.bench
        workspace = bench.workspace
        put_away = self.menuBar(), self._bar, self._panel, bench.editing_side
        presentation = Presentation(
            self.commands, workspace.controller, whole_window, workspace.canvas, put_away
        )
        self._heading = TaskHeading(self)
        presentation.add_heading(lambda: self._heading)
        presentation.add_code(bench.maze_row, partial(listing_of, bench.program), bench.program.view_changed)
        presentation.add_step_line(workspace.bot_view)
        presentation.changed.connect(workspace.set_presenting)
        self._bar.add_icon_button(presentation.action)

    @property
    def task(self) -> Task:
        return self.lesson.tasks[self.number]

    def _ask_who(self) -> None:
        ask_who(self, self.lesson, self._open_work_of, self.hand_in_wanted.emit)

    def _open_work_of(self, pupil: str | None) -> None:
        """Open a pupil's work at the task where they left it."""
        if pupil is not None:
            self.progress = Progress(self.lesson, pupil, progress_folder())
        self._carried = CarriedFile(
            self, self._settings, self._announce_merge, self.progress, is_listed=self.lesson.list_names
        )
        self._open_task(self._number_of(self.progress.task_id))
        self._panel.hide_hints()
        self._report_damage()

    def _number_of(self, task_id: str) -> int:
        ids = [task.id for task in self.lesson.tasks]
        return ids.index(task_id) if task_id in ids else 0

    def _report_damage(self) -> None:
        problem = self.progress.problem
        self.progress.problem = None
        if problem:
            prompts.complain(self, _("Your earlier work could not be read. Its file is kept."), str(problem))

    def resume(self, path: Path, work: HandIn) -> None:
        """Merge in a hand-in of this pupil's, and go on where it left off."""
        self._save()
        self.progress.take_in(work)
        self._carried.follow(path, work)
        self._open_task(self._number_of(work.task_id or self.task.id))
        self._save()
        self._announce_merge(Message("Your work from {name} is here.", name=path.name))

    def go_to(self, number: int) -> None:
        if number != self.number and 0 <= number < len(self.lesson.tasks):
            self._save()
            self._open_task(number)

    def _go_by(self, tasks: int) -> None:
        self.go_to(self.number + tasks)

    def _open_task(self, number: int) -> None:
        self.referee.forget()
        self.number = number
        self._recorded = self.progress.open_task(self.task)
        self.bench.begin(self.task, self._recorded)
        self._panel.show_task(self.task, number + 1)
        self._source = self.bench.answer.content
        self._edited = False
        self._saving.start()
        self._show_progress()

    def _follow_edit(self) -> None:
        source = self.bench.answer.content
        if source != self._source:
            self._source = source
            self._edited = True
            self.referee.forget()
            if not self._saving.isActive():
                self._saving.start()
            self._show_result()

    def _start_again(self) -> None:
        self._put_in_editor(self.task.starter)

    def _restore(self) -> None:
        passing = self.progress.last_pass(self.task)
        if passing:
            self._put_in_editor(passing.source)

    def _show_kept(self) -> None:
        self._save()
        kept_programs.choose(self, self.progress, self.task, self._source, self._put_in_editor)

    def _put_in_editor(self, source: str) -> None:
        """The program that gives way is kept, since Undo lasts only until the task is left."""
        self._save()
        if source != self._source:
            self.progress.keep_answer(self.task)
            self.bench.answer.editor.replace_text(source)
            self._save()
            self._show_result()

    def _catch_up(self) -> None:
        """Show what another window or a hand-in has brought."""
        if self._gone:
            return
        self._save()
        if self.progress.answer(self.task) != self._recorded:
            self._open_task(self.number)
        else:
            self._show_progress()
        self._report_damage()

    def _save(self) -> None:
        self._saving.stop()
        if self._edited:
            self.progress.set_answer(self.task, self._source)
            self._recorded = self._source
            self._edited = False
        try:
            self.progress.save()
        except MazeError as error:
            self._bar.warning.setText(
                _("Your work is not being saved. Hand it in before you leave. {cause}", cause=error.message)
            )
            self._bar.warning.show()
        else:
            self._bar.warning.hide()

    def _work_in_view(self) -> OpenWork:
        return OpenWork(self.lesson, self.progress, self.task, self._source)

    def _check(self) -> None:
        self.referee.check()

    def _keep_pass(self) -> None:
        self._save()
        self.passed.emit(self.task, self._source)

    def _show_progress(self) -> None:
        tasks = self.lesson.tasks
        self._heading.show_task(self.task, self.number + 1)
        self._bar.show_progress(tasks, [self.progress.passed(task) for task in tasks], self.number)
        self.commands["action_previous_task"].setEnabled(self.number > 0)
        self.commands["action_next_task"].setEnabled(self.number + 1 < len(tasks))
        title = as_window_title(self.lesson.title)[:_LONGEST_TITLE] or _("Lesson")
        if self._trial:
            self.setWindowTitle(f"{title} — " + _("Trial: no progress is kept"))
        else:
            self.setWindowTitle(f"{title} — mazegui")
            name = as_menu_text(self.progress.pupil[:_LONGEST_NAME])
            self.commands["action_pupil"].setIconText(_("{name} (change…)", name=name))
        self._show_result()

    def _show_result(self) -> None:
        last_pass = self.progress.last_pass(self.task)
        is_shown = last_pass is not None and last_pass.source == self._source
        self.commands["action_restore"].setEnabled(last_pass is not None and not is_shown)
        has_others = bool(kept_programs.others(self.progress, self.task, self._recorded))
        self.commands["action_kept"].setEnabled(has_others)
        self._panel.offer_kept(has_others)
        self._panel.show_count(self._source)
        has_next = self.number + 1 < len(self.lesson.tasks)
        self._panel.show_result(self.referee.notice, self._work_in_view().shows_a_pass and has_next)

    def _hand_in(self, then: Then = prompts.do_nothing) -> None:
        self._save()
        self._carried.hand_in(then)

    def _announce_merge(self, text: Message) -> None:
        """A merge may put another program in front, so the tasks that have several are named."""
        self._catch_up()
        numbered = enumerate(self.lesson.tasks, 1)
        numbers = [str(number) for number, task in numbered if kept_programs.has_rivals(self.progress, task)]
        if numbers:
            more = Message("See “Your other programs” in these tasks: {tasks}.", tasks=", ".join(numbers))
            text = sentences(text, more)
        self.bench.workspace.banner.announce(Notice("good", text))

    def _guard(self, then: Then) -> None:
        """Go on once the work is saved, handed in or let go."""
        self._save()
        if self._trial:
            then()
        elif self.progress.unsaved and not self._carried.is_up_to_date:
            choices = (_("Hand in…"), partial(self._hand_in, then)), (prompts.Button.Discard, then)
            prompts.ask(self, _("Your work could not be saved."), self._bar.warning.text(), *choices)
        else:
            self._carried.guard(then)

    def leave(self, then: Then = prompts.do_nothing) -> None:
        def go() -> None:
            self.leave_now()
            then()

        self._guard(go)

    def leave_now(self, quitting: bool = False) -> None:
        self._save()
        self.referee.forget()
        self.bench.workspace.close()
        self._gone = True
        self.left.emit(quitting)
        self.hide()
        self.deleteLater()

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.ActivationChange and not self._gone:
            self._save()
            if self.isActiveWindow():
                QTimer.singleShot(_OTHER_WINDOW_MS, self, self._catch_up)
        super().changeEvent(event)

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if _hand_in_of(event):
            event.acceptProposedAction()

    def dropEvent(self, event: QDropEvent) -> None:
        path = _hand_in_of(event)
        if path:
            event.setDropAction(Qt.DropAction.CopyAction)
            event.accept()
            self.hand_in_dropped.emit(path)

    def closeEvent(self, event: QCloseEvent) -> None:
        if not self._gone:
            event.ignore()
            self._guard(partial(self.leave_now, quitting=not self._trial))

    def refresh(self) -> None:
        """Follow the theme and the language."""
        self.setStyleSheet(player_style_sheet())
        icons.retint(self)
        retranslate(self)
        self.lesson = course.reworded(self.lesson)
        self._panel.show_task(self.task, self.number + 1)
        self.bench.refresh()
        self._show_progress()
