"""The pupils' answers to one task, run again. No answer can be edited, and the open work is left alone.

A presentation is seen by the class, so it has no name, mark or remark, nor a position in the class list.
"""

from collections.abc import Sequence

from PySide6.QtCore import QSignalBlocker, Qt, Signal
from PySide6.QtWidgets import QBoxLayout, QComboBox, QDialog, QLayout, QPushButton, QSplitter, QWidget

from mazegui.core.code_lines import CodeLine
from mazegui.gui.common.actions import Actions
from mazegui.gui.common.banner import Banner, Notice, outcome_notice
from mazegui.gui.common.settings import Settings
from mazegui.gui.common.texts import as_window_title, named
from mazegui.gui.common.widgets import NameLabel, button, column, cover, holder, row, tool_button
from mazegui.gui.marking.answer_view import AnswerView
from mazegui.gui.marking.remark_panel import RemarkPanel
from mazegui.gui.presenting.heading import TitleHeading
from mazegui.gui.presenting.listing import Listing
from mazegui.gui.presenting.presentation import Presentation
from mazegui.gui.running.counts import Counts
from mazegui.gui.workspace import Workspace
from mazegui.i18n import Message, _
from mazegui.lessons.checking import Verdict, as_script
from mazegui.lessons.lesson import Task
from mazegui.lessons.marking import Marking
from mazegui.lessons.pupils import Pupil

_MAZE_AND_CODE_WIDTHS = [620, 380]
_CODE_AND_REMARK_HEIGHTS = [400, 130]
_CHOOSER_LETTERS = 14


def _mood(verdict: Verdict) -> str:
    if verdict.is_left_to_teacher:
        return "hint"
    return "good" if verdict.passed else "bad"


class Replay(QDialog):
    moved_on = Signal(object)  # It carries the Pupil who is now shown.

    def __init__(
        self, window: QWidget, settings: Settings, marking: Marking, task: Task, pupils: Sequence[Pupil]
    ) -> None:
        """`pupils` are those with a program for the task, in order. `show_pupil` chooses the first."""
        super().__init__(window, Qt.WindowType.Window)  # A mere dialog may be denied the full screen.
        self._marking = marking
        self._task = task
        self._pupils = pupils
        self._position = 0
        self._verdict: Verdict | None = None  # There is none until the answer is marked.
        self.commands = Actions(self)
        self.workspace = Workspace(self.commands, settings, task.mazes[0])
        self.workspace.forbid_drawing()
        self.workspace.canvas.follows = False
        controller = self.workspace.controller

        self.mark_banner = Banner()
        self._mazes = named(QComboBox(), "task_maze", Message("Maze"))
        self._mazes.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self._mazes.setMinimumContentsLength(_CHOOSER_LETTERS)
        self._counts = Counts()
        self.answer = AnswerView()
        self.code = self.answer.code
        self.remark = RemarkPanel("replay_remark")
        self._pupil_buttons: dict[QPushButton, int] = {}  # Each goes so far along the list.
        self._lay_out()
        cover(self, window)

        self._mazes.currentIndexChanged.connect(self._play_in)
        self.workspace.advise_with(self._notice)
        controller.moved.connect(self._follow)
        self.code.breakpoints_changed.connect(
            lambda: controller.set_breakpoints(frozenset(map(CodeLine, self.code.breakpoints)))
        )
        self.finished.connect(self.workspace.close)

    def show_pupil(self, position: int) -> None:
        """It begins in the maze that failed, if one did."""
        self._position = position
        pupil = self._pupils[position]
        source = self._marking.counted(pupil, self._task)
        verdict = self._marking.verdict(pupil, self._task)
        if not isinstance(source, str):  # While the marks came in, an unreadable file became the best.
            source = ""
        self._verdict = verdict
        self.answer.show_answer(self._task, source)
        self.workspace.controller.reset()
        self.workspace.controller.set_program(as_script(self._task, source))
        if verdict:
            self.mark_banner.show_notice(Notice(_mood(verdict), verdict.message))
        self.mark_banner.setVisible(verdict is not None)
        self.remark.show_remark(self._marking, pupil, self._task)
        title = _("{pupil}'s answer to {task}", pupil=pupil.name, task=self._task.title)
        self._heading.set_name(title)
        self.setWindowTitle(as_window_title(title))
        self._list_mazes((verdict.maze if verdict else None) or 0)
        self._play_in(self._mazes.currentIndex())
        for each, way in self._pupil_buttons.items():
            each.setEnabled(0 <= position + way < len(self._pupils))
        self.moved_on.emit(pupil)

    def _list_mazes(self, chosen: int) -> None:
        """The sign on the maze that failed is the pupil's mark, so a presentation leaves it out."""
        failing_maze = self._verdict.maze if self._verdict and not self._presentation.is_on else None
        count = len(self._task.all_mazes)
        failure_sign = " ?" if self._verdict and self._verdict.is_left_to_teacher else " ✗"
        with QSignalBlocker(self._mazes):
            self._mazes.clear()
            for index in range(count):
                sign = failure_sign if index == failing_maze else ""
                self._mazes.addItem(_("Maze {number} of {n}", number=index + 1, n=count) + sign)
            self._mazes.setCurrentIndex(chosen)
        self._mazes.setVisible(count > 1)

    def _lay_out(self) -> None:
        workspace = self.workspace
        bar = row(self._mazes, self._counts, margin=4, grow=self._counts)
        side = QSplitter(Qt.Orientation.Vertical, childrenCollapsible=False)
        side.addWidget(self.answer)
        side.addWidget(holder(column(self.remark, margin=6)))
        side.setSizes(_CODE_AND_REMARK_HEIGHTS)
        halves = QSplitter(Qt.Orientation.Horizontal)
        maze_row = row(workspace.canvas, spacing=0)
        halves.addWidget(holder(column(bar, maze_row, workspace.banner, spacing=0, grow=maze_row)))
        halves.addWidget(side)
        halves.setSizes(_MAZE_AND_CODE_WIDTHS)
        top = QWidget()
        body = holder(column(top, halves, workspace.playback, spacing=0, grow=halves))
        self._presentation = Presentation(
            self.commands, workspace.controller, body, workspace.canvas, (top, side)
        )
        top.setLayout(column(self._make_heading(), self.mark_banner, spacing=0))
        self.setLayout(column(body))
        self._complete_presentation(maze_row)

    def _make_heading(self) -> QLayout:
        self._heading = NameLabel()
        self._heading.setProperty("quiet", False)
        self._heading.setStyleSheet("font-weight: bold")
        present = tool_button(self._presentation.action)
        back = button(Message("Back to the class list"), self.reject)
        return row(self._heading, present, *self._make_pupil_buttons(), back, margin=8, grow=self._heading)

    def _make_pupil_buttons(self, prefix: str = "") -> tuple[QPushButton, QPushButton]:
        previous = button(Message("Previous pupil"), lambda: self.show_pupil(self._position - 1))
        following = button(Message("Next pupil"), lambda: self.show_pupil(self._position + 1))
        named(previous, f"{prefix}previous_pupil").setShortcut("Alt+Up")
        named(following, f"{prefix}next_pupil").setShortcut("Alt+Down")
        self._pupil_buttons |= {previous: -1, following: 1}
        return previous, following

    def _complete_presentation(self, maze_row: QBoxLayout) -> None:
        heading = TitleHeading(self, *self._make_pupil_buttons("presented_"))
        heading.set_title(self._task.title)
        self._presentation.add_heading(lambda: heading)
        self._presentation.add_code(maze_row, self._listing, self.answer.currentChanged)
        self._presentation.add_step_line(self.workspace.bot_view)
        self._presentation.changed.connect(self.workspace.set_presenting)
        self._presentation.changed.connect(lambda: self._list_mazes(self._mazes.currentIndex()))

    def _listing(self) -> Listing:
        return Listing(self.code, as_blocks=self.answer.currentWidget() is not self.code)

    def setVisible(self, visible: bool) -> None:
        """A dialog tells its first control that Tab brought the focus, which would show the cell cursor."""
        super().setVisible(visible)
        self.workspace.canvas.keys.shown = False

    def _play_in(self, number: int) -> None:
        self.workspace.show_maze(self._task.all_mazes[number])
        self.workspace.canvas.setFocus()
        # An answer that broke a rule of its text was never run, so here it waits for Play.
        verdict = self._verdict
        was_never_run = verdict is not None and not verdict.passed and verdict.maze is None
        if not was_never_run:
            self.workspace.controller.play()

    def _notice(self) -> Notice:
        controller = self.workspace.controller
        run = controller.run
        if not (run and run.ending and controller.step == run.steps):
            return Notice("hint", Message("Space plays and pauses."))
        ending = outcome_notice(run)
        is_said_above = self._verdict is not None and str(ending.text) in str(self._verdict.message)
        if is_said_above and not self._presentation.is_on:
            return Notice("hint", Message("The run ended for the reason given above."))
        return ending

    def _follow(self) -> None:
        controller = self.workspace.controller
        self._counts.show_run(controller.run, controller.step)
        if controller.run:
            line, at_fault = controller.marked_line
            self.answer.mark(0 if line.file else line.line, at_fault)
        elif self._verdict and self._verdict.line:
            self.answer.mark(self._verdict.line, at_fault=True)
        else:
            self.answer.mark(0)
