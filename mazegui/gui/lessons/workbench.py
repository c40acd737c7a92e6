"""Where an answer is written and played: a task's mazes, which cannot be drawn on, and the program."""

from functools import partial

from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtWidgets import QDockWidget, QSplitter, QTabBar

from mazegui.core.outcome import Outcome
from mazegui.gui.blocks.drive_view import DRIVING_HINT
from mazegui.gui.common.actions import Actions
from mazegui.gui.common.banner import Notice, outcome_notice
from mazegui.gui.common.settings import Settings
from mazegui.gui.common.texts import named
from mazegui.gui.common.widgets import by_keyboard, column, holder, row
from mazegui.gui.lessons.answer import AnswerDocument
from mazegui.gui.lessons.rewording import without_cells, without_line
from mazegui.gui.presenting.presentation import PRESENTING_HINT
from mazegui.gui.scripting.code_commands import CodeCommands
from mazegui.gui.workspace import Workspace
from mazegui.i18n import Message, _, sentences
from mazegui.lab.results import Result
from mazegui.lessons.checking import Verdict, judge
from mazegui.lessons.editors import DRIVE, PYTHON
from mazegui.lessons.lesson import Task
from mazegui.lessons.rules import Cause, first_breach, first_unused
from mazegui.programs.blocks.driving import Driving
from mazegui.programs.ordinary import OrdinaryScript

# These give the proportions of the parts at first.
_MAZE_AND_CODE_WIDTHS = [5000, 5400]
_MAZE_AND_BLOCKS_WIDTHS = [4650, 5900]
_CODE_AND_LOG_HEIGHTS = [4000, 2400]


class Workbench(QSplitter):
    def __init__(self, actions: Actions, settings: Settings, task: Task) -> None:
        super().__init__(childrenCollapsible=False)
        self._task = task
        self._maze_numbers: list[int] = []  # Each tab shows the maze at this position in `all_mazes`.
        self.workspace = Workspace(actions, settings, task.mazes[0])
        self.workspace.remember_speed()
        self.workspace.forbid_drawing()
        canvas = self.workspace.canvas
        canvas.scene.robot_waits = True
        canvas.scene.has_character = True
        canvas.setFocusPolicy(Qt.FocusPolicy.TabFocus)  # After a click on it, the arrow keys still drive.
        notify = self.workspace.banner.announce
        self.answer = AnswerDocument(actions.window, settings, notify, self.workspace.controller, task)
        self.program, code = self.workspace.add_code(self.answer, has_file=False)
        panes = self.workspace.add_log(self.program)
        panes.variables_switch.setChecked(False)  # They come up when the run stops at a line or an error.
        self._log = panes.dock
        self._log.setFeatures(QDockWidget.DockWidgetFeature.NoDockWidgetFeatures)
        self._tabs = named(QTabBar(drawBase=False, expanding=False), "task_mazes", Message("Mazes"))
        by_keyboard(self._tabs)
        self._add_undo_actions(actions)
        self._add_view_actions(actions, code)
        self._lay_out()
        self._tabs.currentChanged.connect(self._show_maze)
        self.workspace.advise_with(self._notice)
        self.program.view_changed.connect(self._follow_editor)

    def _add_undo_actions(self, actions: Actions) -> None:
        editor = self.answer.editor
        undo = actions.add("action_undo", Message("Undo in the script"), editor.undo, "Ctrl+Z")
        undo.setEnabled(False)
        editor.undoAvailable.connect(undo.setEnabled)
        redo = actions.add(
            "action_redo", Message("Redo in the script"), editor.redo, "Ctrl+Shift+Z", "Ctrl+Y"
        )
        redo.setEnabled(False)
        editor.redoAvailable.connect(redo.setEnabled)

    def _add_view_actions(self, actions: Actions, code: CodeCommands) -> None:
        add = actions.add
        add(
            "action_zoom_in",
            Message("Make the code larger"),
            partial(self._zoom, code, 1),
            "Ctrl++",
            "Ctrl+=",
        )
        add("action_zoom_out", Message("Make the code smaller"), partial(self._zoom, code, -1), "Ctrl+-")
        add("action_fit", Message("Fit the window"), self.workspace.canvas.fit, "Ctrl+0")
        self._log_switch = add("show_log", Message("Step log"), self._show_log, checkable=True)

    def _zoom(self, code: CodeCommands, direction: int) -> None:
        """In a presentation the editor is out of sight, and the keys zoom the maze."""
        canvas = self.workspace.canvas
        if canvas.is_presenting:
            canvas.zoom(direction)
        else:
            code.zoom(direction)

    def _lay_out(self) -> None:
        workspace = self.workspace
        self.maze_row = row(workspace.canvas, spacing=0)
        left = self._tabs, workspace.banner, self.maze_row, workspace.add_legend(), workspace.playback
        self.addWidget(holder(column(*left, spacing=0, grow=self.maze_row)))
        self.editing_side = QSplitter(Qt.Orientation.Vertical, childrenCollapsible=False)
        self.addWidget(self.editing_side)
        self.editing_side.addWidget(self.program)
        self.editing_side.addWidget(self._log)
        self.editing_side.setSizes(_CODE_AND_LOG_HEIGHTS)
        self._share_width(self._task)

    def _share_width(self, task: Task) -> None:
        """Blocks and their palette need more room than text, so the playback bar gives up its numbers."""
        self.workspace.playback.show_numbers(not task.in_blocks)
        self.setSizes(_MAZE_AND_BLOCKS_WIDTHS if task.in_blocks else _MAZE_AND_CODE_WIDTHS)

    def begin(self, task: Task, source: str) -> None:
        if task.in_blocks != self._task.in_blocks:
            self._share_width(task)
        self._task = task
        self._open_maze(0)
        self.program.limit_to(task.rules)
        self.program.offer_editors(task.editors)
        self.answer.begin(task, source)
        self.program.choose_editor(task.editor or PYTHON)
        self.answer.editor.setFocus()
        self._log_switch.setChecked(not task.in_blocks)
        self._show_log()

    def show_failure(self, verdict: Verdict) -> None:
        """Open the run that failed at its end, or else the line that breaks a rule."""
        if verdict.maze is not None:
            self._open_maze(verdict.maze)
            self.workspace.controller.to_end()
        elif verdict.line:
            self.program.go_to_line(verdict.line)

    def offer_failure(self, verdict: Verdict) -> None:
        """A pupil who pressed only Play is not taken to another maze unasked."""
        if verdict.maze is None or verdict.is_left_to_teacher:
            return
        if verdict.maze != self._maze_numbers[self._tabs.currentIndex()]:
            text = Message("It reached the goal here, but it fails in another maze.")
            show = partial(self.show_failure, verdict)
            self.workspace.banner.announce(Notice("warn", text, Message("Show me"), show))

    @property
    def has_arrived(self) -> bool:
        """Whether a run has been followed to its end on the goal, within the rules or not."""
        controller = self.workspace.controller
        run = controller.run
        if run is None or not controller.at_end:
            return False
        return Result.of(run).outcome is Outcome.REACHED or judge(run, self._task.rules) is None

    def reword(self, message: Message) -> Message:
        """A cell or a line is named only while its number is in sight."""
        if not self.workspace.canvas.has_rulers:
            message = without_cells(message)
        return message if self.program.shows_text else without_line(message)

    def _open_maze(self, number: int) -> None:
        """The mazes on show each have a tab. A fresh one gets a tab only when it is opened."""
        self._maze_numbers = sorted({*range(len(self._task.mazes)), number})
        with QSignalBlocker(self._tabs):
            while self._tabs.count():
                self._tabs.removeTab(0)
            for _number in self._maze_numbers:
                self._tabs.addTab("")
            self._tabs.setCurrentIndex(self._maze_numbers.index(number))
        self._tabs.setVisible(self._tabs.count() > 1)
        self._name_tabs()
        self._show_maze(self._tabs.currentIndex())

    def _show_maze(self, tab: int) -> None:
        number = self._maze_numbers[tab]
        is_fresh = number >= len(self._task.mazes)  # Those take time to make.
        self.workspace.show_maze((self._task.all_mazes if is_fresh else self._task.mazes)[number])

    def _follow_editor(self) -> None:
        self.workspace.canvas.scene.is_steered = self.program.editor_name == DRIVE
        self.workspace.show_advice()

    def _show_log(self) -> None:
        """The log names cells, so a pupil who asks for it gets the coordinates too."""
        is_shown = self._log_switch.isChecked()
        was_asked_for = is_shown and self._task.in_blocks
        self._log.setVisible(is_shown)
        self.workspace.canvas.show_rulers(self._task.shows_coordinates or was_asked_for)
        self.workspace.show_advice()

    def _name_tabs(self) -> None:
        for tab, number in enumerate(self._maze_numbers):
            is_fresh = number >= len(self._task.mazes)
            name = _("Unseen maze") if is_fresh else _("Maze {number}", number=number + 1)
            self._tabs.setTabText(tab, name)

    def _notice(self) -> Notice:
        """A run that reaches the goal but breaks a rule is no success."""
        controller = self.workspace.controller
        run = controller.run
        if run is None and self.workspace.canvas.is_presenting:
            return PRESENTING_HINT
        if run is None and self.program.editor_name == DRIVE:
            return DRIVING_HINT
        if run is None:
            return Notice("hint", Message("Press Play to watch your program in this maze."))
        if not controller.at_end:
            stop = Message("Stop") if controller.recording else None
            if isinstance(controller.program, OrdinaryScript):
                return Notice("hint", controller.program.description, stop, controller.stop)
            return Notice("hint", Message("The robot is following your program."), stop, controller.stop)
        if not self.has_arrived:
            notice = outcome_notice(run)
            return notice._replace(text=self.reword(notice.text))
        rules = self._task.rules
        source = self.answer.content
        in_blocks = self._task.in_blocks
        fault = (
            first_breach(source, rules, in_blocks)
            or judge(run, rules)
            or first_unused(source, rules, in_blocks)
        )
        if fault and fault.cause is Cause.COULD_NOT_TELL:
            return Notice("hint", fault.message)
        if fault:
            broken = self.reword(fault.message)
            return Notice("warn", sentences(Message("It reached the goal, but broke a rule."), broken))
        if isinstance(run.program, Driving):
            return Notice("good", Message("The robot is at the goal. Press Play to watch your program."))
        return Notice("good", Message("It reached the goal in this maze."))

    def refresh(self) -> None:
        self.workspace.refresh()
        self._name_tabs()
