"""Where an answer is written and played: a task's mazes, which cannot be drawn on, and the program."""

from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtWidgets import QSplitter, QTabBar

from mazegui.core.outcome import Outcome
from mazegui.gui.blocks.drive_view import DRIVING_HINT
from mazegui.gui.bots.commands import RunCommands
from mazegui.gui.common.actions import Actions
from mazegui.gui.common.banner import Banner, Notice, outcome_notice
from mazegui.gui.common.prompts import do_nothing
from mazegui.gui.common.settings import Settings
from mazegui.gui.common.texts import named
from mazegui.gui.common.widgets import by_keyboard, column, holder
from mazegui.gui.documents.document import Origin
from mazegui.gui.documents.maze_document import MazeDocument
from mazegui.gui.editing.maze_canvas import MazeCanvas
from mazegui.gui.editing.tools import TOOLS
from mazegui.gui.lessons.answer import AnswerController, AnswerDocument
from mazegui.gui.running.log_panel import LogPanel
from mazegui.gui.running.playback_bar import PlaybackBar
from mazegui.gui.scripting.code_commands import CodeCommands
from mazegui.gui.scripting.editor_pages import DRIVE, PYTHON, WITHOUT_TYPING
from mazegui.gui.scripting.log_tabs import LogTabs
from mazegui.gui.scripting.program_panel import ProgramPanel
from mazegui.gui.scripting.variables_panel import VariablesPanel
from mazegui.gui.viewing.overlays import Overlays
from mazegui.i18n import Message, _, sentences
from mazegui.lessons.checking import Verdict, judge
from mazegui.lessons.lesson import Task
from mazegui.lessons.rules import first_breach

# The shared parts bring these actions, which have no place in a task.
_HIDDEN = (
    "action_new_script action_open_script action_save_script action_save_script_as action_edit_copy "
    "action_new_drive action_new_blocks "
    "action_break action_bots action_reset_bot action_go_on show_route show_heat show_preview"
)


class Workbench(QSplitter):
    def __init__(self, actions: Actions, settings: Settings, task: Task) -> None:
        super().__init__(childrenCollapsible=False)
        window, self._task, self.banner = actions.window, task, Banner()
        notify = self.banner.announce
        mazes = self.mazes = MazeDocument(window, settings, notify, task.mazes[0])
        controller = self.controller = AnswerController(window, mazes)
        answer = self.answer = AnswerDocument(window, settings, notify, controller, task)
        canvas = self.canvas = MazeCanvas(mazes, controller)
        canvas.set_tool(TOOLS["pan"])
        canvas.scene.robot_waits = True
        canvas.setFocusPolicy(Qt.FocusPolicy.TabFocus)  # After a click on it, the arrow keys still drive.
        self._running = RunCommands(actions, settings, controller)
        self._overlays = Overlays(actions, notify, mazes, controller, canvas)
        actions.add("action_break", Message("Break my navigator"), do_nothing)  # The panel needs one.
        program = self.program = ProgramPanel(actions, notify, controller, answer)
        code = CodeCommands(actions, settings, notify, program, answer)
        log, variables = LogPanel(actions, mazes, controller), VariablesPanel(controller)
        tabs, playback = LogTabs(actions, controller, log, variables), PlaybackBar(actions, controller)
        for name in _HIDDEN.split():
            actions[name].setVisible(False)
        self._parts = self._overlays, playback, program, code, log, variables, tabs

        add, editor = actions.add, answer.editor
        undo = add("action_undo", Message("Undo in the script"), editor.undo, "Ctrl+Z")
        redo = add("action_redo", Message("Redo in the script"), editor.redo, "Ctrl+Shift+Z", "Ctrl+Y")
        for action, available in ((undo, editor.undoAvailable), (redo, editor.redoAvailable)):
            action.setEnabled(False)
            available.connect(action.setEnabled)
        add("action_zoom_in", Message("Make the code larger"), lambda: code.zoom(1), "Ctrl++", "Ctrl+=")
        add("action_zoom_out", Message("Make the code smaller"), lambda: code.zoom(-1), "Ctrl+-")
        add("action_fit", Message("Fit the window"), canvas.fit, "Ctrl+0")
        self._log_switch = add("show_log", Message("Step log"), self._show_log, checkable=True)
        self._log = tabs.dock
        self._log.setFeatures(self._log.DockWidgetFeature.NoDockWidgetFeatures)

        self._tabs = named(QTabBar(drawBase=False, expanding=False), "task_mazes", Message("Mazes"))
        by_keyboard(self._tabs)
        middle = self._tabs, self.banner, canvas, self._overlays.legend, playback
        self.addWidget(holder(column(*middle, spacing=0, grow=canvas)))
        self.addWidget(right := QSplitter(Qt.Orientation.Vertical, childrenCollapsible=False))
        right.addWidget(program)
        right.addWidget(self._log)
        right.setSizes([4000, 2400])
        self.setSizes([5000, 5400])

        self._tabs.currentChanged.connect(self._show_maze)
        variables.pointed.connect(canvas.light)
        variables.line_chosen.connect(program.go_to_line)
        controller.refused.connect(lambda reason: notify(Notice("warn", reason)))
        controller.moved.connect(self._end_announcement)
        program.view_changed.connect(lambda: self.banner.show_notice(self._notice()))

    def begin(self, task: Task, source: str) -> None:
        self._task = task
        with QSignalBlocker(self._tabs):
            while self._tabs.count():
                self._tabs.removeTab(0)
            for _maze in task.mazes:
                self._tabs.addTab("")
        self._tabs.setVisible(len(task.mazes) > 1)
        self._name_tabs()
        self._show_maze(0)
        self.program.limit_to(task.rules)
        self.answer.begin(task, source)
        self.program.choose_editor(task.editor or PYTHON)
        self.answer.editor.setFocus()
        self._log_switch.setChecked(task.editor not in WITHOUT_TYPING)
        self._show_log()

    def show_failure(self, verdict: Verdict) -> None:
        """Open the run that failed at its end, or else the line that breaks a rule."""
        if verdict.maze is not None:
            self._tabs.setCurrentIndex(verdict.maze)
            self.controller.to_end()
        elif verdict.line:
            self.program.go_to_line(verdict.line)

    def _show_maze(self, number: int) -> None:
        maze = self._task.mazes[number]
        self.mazes.show(maze, Origin(maze))

    def _show_log(self) -> None:
        self._log.setVisible(self._log_switch.isChecked())

    def _name_tabs(self) -> None:
        for index in range(self._tabs.count()):
            self._tabs.setTabText(index, _("Maze {number}", number=index + 1))

    def _end_announcement(self) -> None:
        self.banner.announcement = None
        self.banner.show_notice(self._notice())

    def _notice(self) -> Notice:
        """A run that reaches the goal but breaks a rule is no success."""
        controller, run, rules = self.controller, self.controller.run, self._task.rules
        if run is None and self.program.editor_name == DRIVE:
            return DRIVING_HINT
        if run is None:
            return Notice("hint", Message("Press Play to watch your program in this maze."))
        if not controller.at_end:
            stop = Message("Stop") if controller.recording else None
            return Notice("hint", Message("The robot is following your program."), stop, controller.stop)
        if run.outcome is not Outcome.REACHED:
            return outcome_notice(run)
        if fault := first_breach(self.answer.content, rules) or judge(run, rules):
            return Notice("warn", sentences(Message("It reached the goal, but broke a rule."), fault.message))
        return Notice("good", Message("It reached the goal in this maze."))

    def refresh(self) -> None:
        for part in self._parts:
            part.refresh()
        self._name_tabs()
        self.banner.show_notice(self._notice())

    def stop(self) -> None:
        for part in (self._running, self._overlays, self.mazes, self.answer):
            part.close()
