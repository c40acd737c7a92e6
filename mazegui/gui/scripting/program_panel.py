"""Shows the program that made the current step, with that step's line marked."""

from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtGui import QGuiApplication, QResizeEvent
from PySide6.QtWidgets import QPlainTextEdit, QStackedWidget, QWidget

from mazegui.core.program import BringsMaze, OwnCode, Program
from mazegui.gui.common.actions import Actions
from mazegui.gui.common.banner import Notify
from mazegui.gui.common.texts import named, translated
from mazegui.gui.common.widgets import NameLabel, OwnKeys, column, holder, row, tool_button
from mazegui.gui.running.controller import Controller
from mazegui.gui.scripting.code_view import CodeView
from mazegui.gui.scripting.command_menu import CommandMenu
from mazegui.gui.scripting.editor_pages import BLOCKS, DRIVE, PYTHON, EditorPages
from mazegui.gui.scripting.script_document import ScriptDocument
from mazegui.i18n import Message
from mazegui.lessons.lesson import Rules
from mazegui.navigators import Navigator
from mazegui.programs.bots import Bot

_Wrap = QPlainTextEdit.LineWrapMode
_EDITORS = {DRIVE: Message("Drive"), BLOCKS: Message("Blocks"), PYTHON: Message("Python")}
_ONE_BAR = 42  # The switch, the name and all the buttons need a dock as wide as this many lines are high.
_TIPS = {
    DRIVE: Message("Steer the robot"),
    BLOCKS: Message("Show the program as blocks"),
    PYTHON: Message("Show the program as text"),
}


class ProgramPanel(QWidget):
    view_changed = Signal()  # `shown` is another program, and `view` may be the other one.

    def __init__(
        self, actions: Actions, notify: Notify, controller: Controller, script: ScriptDocument
    ) -> None:
        super().__init__()
        self._controller, self._script, self._actions = controller, script, actions
        self.shown = controller.program
        self.editor_name = PYTHON  # This is the one of `EDITORS` in which the user's script is shown.
        self.source = named(CodeView(), "source", Message("Program"))
        self._editor = script.editor
        prompt = Message("Write your navigator here. Commands lists what the robot can do.")
        translated(self._editor, placeholderText=prompt)
        self._pages, self._name = QStackedWidget(), named(NameLabel(), "program_name")
        self._commands = CommandMenu(self, self._editor)
        self._editors = EditorPages(notify, controller, self._editor)
        self._editors.python_wanted.connect(partial(self.choose_editor, PYTHON))
        actions.add_choice("action_editor", _EDITORS, PYTHON, self._switch_to)
        for name, tip in _TIPS.items():
            translated(actions[f"action_editor_{name}"], toolTip=tip)
        choices = [named(tool_button(actions[f"action_editor_{name}"]), f"to_{name}") for name in _EDITORS]
        self._switch = named(holder(row(*choices, spacing=0)), "editor_switch")
        self._switch.setContentsMargins(0, 0, 8, 0)
        self._switch.setMinimumWidth(1)
        add = actions.add
        add("action_new_drive", Message("Start by driving the robot"), partial(self._start_in, DRIVE))
        blocks = add("action_new_blocks", Message("Start with blocks"), partial(self._start_in, BLOCKS))
        self._blocks_button = named(
            tool_button(translated(blocks, iconText=Message("Try blocks"))), "new_blocks"
        )
        self._blocks_button.setMinimumWidth(1)
        add("action_new_script", Message("New script"), partial(self._start_in, PYTHON))
        add("action_save_script_as", Message("Save script as…"), script.save_as)
        add("action_breakpoint", Message("Breakpoint at the cursor"), self._toggle_breakpoint, "Ctrl+B")
        add("action_open_script", Message("Open script…"), script.choose_file, "Ctrl+Shift+O", icon="open")
        add("action_save_script", Message("Save script"), script.save, icon="save")
        files = actions["action_open_script"], actions["action_save_script"]
        OwnKeys(self._editor, {"Ctrl+Return": controller.play})
        OwnKeys(self.source, {"Ctrl+V": lambda: script.paste(QGuiApplication.clipboard().text())})
        self._copy_button = tool_button(add("action_edit_copy", Message("Edit a copy"), self._edit_copy))
        self._new_button = tool_button(actions["action_new_script"])
        self._new_button.setMinimumWidth(1)  # It gives way in a narrow window.
        self._bots_button = tool_button(actions["action_bots"])
        self._robot_buttons = [
            tool_button(each) for each in (actions["action_break"], self._commands.menuAction())
        ]
        self._file_buttons = [tool_button(action) for action in files]
        buttons = (
            self._blocks_button,
            self._new_button,
            self._copy_button,
            self._bots_button,
            *self._robot_buttons,
            *self._file_buttons,
        )
        bar = self._bar = row(self._switch, self._name, *buttons, spacing=0, grow=self._name)
        self._upper_bar = row(None)
        for each in (bar, self._upper_bar):
            each.setContentsMargins(8, 0, 4, 0)
        self.above, self.below = column(spacing=0), column(spacing=0)  # Strips go round the code.
        self.setLayout(
            column(self._upper_bar, bar, self.above, self._pages, self.below, spacing=0, grow=self._pages)
        )
        self._runs: QWidget | None = None
        self._pages.addWidget(self.source)
        self._pages.addWidget(self._editors)
        for view in (self.source, self._editor):
            view.breakpoints_changed.connect(self._pass_breakpoints)
        controller.moved.connect(self._follow)
        script.opened.connect(self._editor.go_to_navigate)
        script.opened.connect(self._show_what_was_opened)
        script.status_changed.connect(self._show_name)
        self._show(self.shown)
        self._follow()

    def refresh(self) -> None:
        for view in (self.source, self._editor):
            view.restyle()
        self._editors.refresh()
        if isinstance(self.shown, Bot):  # Only a bot's listing is translated.
            self._show(self.shown)
        self._follow()

    def add_runs(self, runs: QWidget) -> None:
        """A bot has no code to show, so this takes the place of its listing during a run."""
        self._runs = runs
        self._pages.addWidget(runs)

    def choose_editor(self, name: str) -> None:
        """Show the user's script in one of `lessons.lesson.EDITORS`."""
        self.editor_name = name
        self._show(self.shown)

    def limit_to(self, rules: Rules) -> None:
        """Offer only what a task allows, in every editor."""
        self._editor.commands, self._editors.rules = rules.commands, rules
        self._editors.refresh()

    @property
    def shows_text(self) -> bool:
        """Only the user's own navigator can be shown in another way."""
        return (
            self.editor_name == PYTHON
            or not isinstance(self.shown, OwnCode)
            or isinstance(self.shown, BringsMaze)
        )

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._place_switch()

    def _place_switch(self) -> None:
        """In a narrow dock it has a line of its own, above the buttons that Python brings."""
        crowded = self.shows_text and self.width() < _ONE_BAR * self.fontMetrics().height()
        old, new = (self._bar, self._upper_bar) if crowded else (self._upper_bar, self._bar)
        if new.indexOf(self._switch) < 0:
            old.removeWidget(self._switch)
            new.insertWidget(0, self._switch)

    def _switch_to(self, name: str) -> None:
        self.choose_editor(name)
        self.reveal()
        self._editor.setFocus()

    def _start_in(self, name: str) -> None:
        self.choose_editor(name)
        self._script.new()

    def _show_what_was_opened(self) -> None:
        if self._editors.refuses:
            self.choose_editor(PYTHON)

    def reveal(self) -> None:
        if dock := self.parentWidget():
            dock.show()

    def go_to_line(self, line: int) -> None:
        self.reveal()
        self.view.go_to_line(line)

    def _edit_copy(self) -> None:
        self._script.new(self.shown.source, f"my_{self.shown.name.replace('-', '_')}.py")

    @property
    def view(self) -> CodeView:
        return self._editor if isinstance(self.shown, OwnCode) else self.source

    def _toggle_breakpoint(self) -> None:
        self.view.toggle_breakpoint(self.view.textCursor().blockNumber() + 1)

    def _pass_breakpoints(self) -> None:
        self._controller.set_breakpoints(self.view.breakpoints)

    def _show_name(self) -> None:
        program = self.shown
        if isinstance(program, Navigator):
            self._name.set_name(f"{program.name.replace('-', '_')}.py")
        elif not (self.shows_text or self._actions["action_save_script"].isVisible()):
            self._name.set_name("")  # A task's blocks have no file.
        else:
            self._name.set_name(
                str(program.title) + " *" * (isinstance(program, OwnCode) and self._script.unsaved)
            )

    def _show(self, program: Program) -> None:
        self.shown = program
        self._show_name()
        if not isinstance(program, OwnCode):
            self.source.mark(0)
            self.source.set_breakpoints(())
            self.source.show_listing(program.listing)
            self.source.setLineWrapMode(_Wrap.NoWrap if isinstance(program, Navigator) else _Wrap.WidgetWidth)
        else:
            self._editors.choose(PYTHON if self.shows_text else self.editor_name)
        self._pages.setCurrentWidget(self._editors if isinstance(program, OwnCode) else self.source)
        is_navigator = isinstance(program, OwnCode) and not isinstance(program, BringsMaze)
        self._actions[f"action_editor_{self.editor_name}"].setChecked(True)
        for name in _EDITORS:
            self._actions[f"action_editor_{name}"].setEnabled(is_navigator)
        wanted = {
            self._blocks_button: isinstance(program, Navigator),
            self._copy_button: isinstance(program, Navigator),
            self._new_button: not isinstance(program, OwnCode),
            self._bots_button: isinstance(program, Bot),
            **dict.fromkeys(self._robot_buttons, is_navigator and self.shows_text),
            **dict.fromkeys(self._file_buttons, isinstance(program, OwnCode)),
        }
        for button in sorted(wanted, key=wanted.__getitem__):  # Hide first, or the dock would be widened.
            button.setVisible(wanted[button] and button.defaultAction().isVisible())
        self._switch.setVisible(is_navigator)
        self._place_switch()
        self._actions["action_break"].setEnabled(not isinstance(program, BringsMaze))
        self._actions["action_edit_copy"].setEnabled(isinstance(program, Navigator))
        for name in ("action_save_script", "action_save_script_as"):
            self._actions[name].setEnabled(isinstance(program, OwnCode))
        self._pass_breakpoints()
        self.view_changed.emit()

    def _follow(self) -> None:
        run, step = self._controller.run, self._controller.step
        if (program := run.author_of(step) if run else self._controller.program) is not self.shown:
            self._show(program)
        if self._runs and isinstance(program, Bot):
            started = run and (run.ending is None or run.ending.started)
            self._pages.setCurrentWidget(self._runs if started else self.source)
        self.view.mark(*self._controller.marked_line)
