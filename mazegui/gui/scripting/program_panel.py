"""Shows the program that made the current step, with that step's line marked."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import partial
from itertools import pairwise
from typing import TYPE_CHECKING

from PySide6.QtCore import Signal
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QPlainTextEdit, QStackedWidget, QToolButton, QWidget

from mazegui.core.code_lines import NO_LINE, CodeLine
from mazegui.core.program import BringsMaze, OwnCode, Program
from mazegui.gui.common.actions import Actions
from mazegui.gui.common.banner import Notify
from mazegui.gui.common.texts import named, translated
from mazegui.gui.common.widgets import NameLabel, OwnKeys, column, holder, row, tool_button
from mazegui.gui.running.controller import Controller
from mazegui.gui.scripting.code_view import CodeView
from mazegui.gui.scripting.command_menu import CommandMenu
from mazegui.gui.scripting.editor_pages import EditorPages
from mazegui.gui.scripting.file_tabs import MAIN_FILE, FileTabs
from mazegui.gui.scripting.script_document import ScriptDocument
from mazegui.i18n import Message
from mazegui.lessons.editors import BLOCKS, DRIVE, EDITORS, PYTHON
from mazegui.navigators import Navigator
from mazegui.programs.bots import Bot

if TYPE_CHECKING:
    from mazegui.lessons.lesson import Rules

_Wrap = QPlainTextEdit.LineWrapMode
_EDITORS = {DRIVE: Message("Drive"), BLOCKS: Message("Blocks"), PYTHON: Message("Python")}
_TIPS = {
    DRIVE: Message("Steer the robot"),
    BLOCKS: Message("Show the program as blocks"),
    PYTHON: Message("Show the program as text"),
}
# The switch, the name and all the buttons fit on one bar in a dock that is this many line heights wide.
_WIDTH_FOR_ONE_BAR = 42

# Each button comes with a function that says whether it should be in sight.
Buttons = dict[QToolButton, Callable[[], bool]]

_BLOCK_SCALE_IN_A_TASK = 1.3  # Any larger, and the left-first rule is cut off on a screen 1366 pixels wide.


def file_name_of(built_in: Program) -> str:
    return built_in.name.replace("-", "_") + ".py"


class ProgramPanel(QWidget):
    view_changed = Signal()  # Another program is shown, or another of its files, or another editor.
    view_made = Signal(object)  # It carries the `CodeView` of one of the program's modules.

    def __init__(
        self,
        actions: Actions,
        notify: Notify,
        controller: Controller,
        script: ScriptDocument,
        *,
        has_file: bool,
    ) -> None:
        """A script that can have no file is named only while it is shown as text."""
        super().__init__()
        self._actions = actions
        self._controller = controller
        self._script = script
        self._has_file = has_file
        self.shown = controller.program
        self.editor_name = PYTHON  # This is the editor in which the user's script is shown.
        self._offered: Sequence[str] = EDITORS
        self.source = named(CodeView(), "source", Message("Program"))  # It shows what cannot be edited.
        self._editor = script.editor
        prompt = Message("Write your navigator here. Commands lists what the robot can do.")
        translated(self._editor, placeholderText=prompt)
        self._editors = EditorPages(notify, controller, self._editor)
        self._runs: QWidget | None = None
        self._files = FileTabs()
        self._followed = 0, NO_LINE  # The file that is shown was last chosen for this step and line.
        self._lay_out()

        actions.add(
            "action_breakpoint", Message("Breakpoint at the cursor"), self._toggle_breakpoint, "Ctrl+B"
        )
        OwnKeys(self._editor, {"Ctrl+Return": controller.play})
        self._editors.python_wanted.connect(partial(self.choose_editor, PYTHON))
        for view in (self.source, self._editor):
            view.breakpoints_changed.connect(self._pass_breakpoints)
        self._files.view_made.connect(self._add_module_view)
        self._files.file_changed.connect(self._show_file)
        controller.run_changed.connect(self._read_modules)
        controller.moved.connect(self._follow)
        script.opened.connect(self._editor.go_to_navigate)
        script.opened.connect(self._show_what_was_opened)
        script.status_changed.connect(self._show_name)
        self._show(self.shown)
        self._follow()

    def _lay_out(self) -> None:
        self._switch = self._make_switch()
        self._name = named(NameLabel(), "program_name")
        self._commands_button = tool_button(CommandMenu(self, self._editor).menuAction())
        self._buttons: Buttons = {self._commands_button: lambda: self.shows_own_python}
        self._bar = row(self._switch, self._name, self._commands_button, spacing=0, grow=self._name)
        self._bar.insertWidget(self._bar.indexOf(self._name), self._files, stretch=1)
        self._upper_bar = row(None)
        for bar in (self._bar, self._upper_bar):
            bar.setContentsMargins(8, 0, 4, 0)
        self._pages = QStackedWidget()
        self.above = column(spacing=0)  # Others put strips here, above and below the code.
        self.below = column(spacing=0)
        parts = self._upper_bar, self._bar, self.above, self._pages, self.below
        self.setLayout(column(*parts, spacing=0, grow=self._pages))
        self._pages.addWidget(self.source)
        self._pages.addWidget(self._editors)

    def _make_switch(self) -> QWidget:
        """The buttons that choose between Drive, Blocks and Python."""
        self._actions.add_choice("action_editor", _EDITORS, PYTHON, self._switch_to)
        self._choices: list[QToolButton] = []
        for name, tip in _TIPS.items():
            action = translated(self._actions[f"action_editor_{name}"], toolTip=tip)
            self._choices.append(named(tool_button(action), f"to_{name}"))
        switch = named(holder(row(*self._choices, spacing=0)), "editor_switch")
        switch.setContentsMargins(0, 0, 8, 0)
        switch.setMinimumWidth(1)
        return switch

    def add_buttons(self, before: Buttons, after: Buttons) -> None:
        """Put a window's own buttons on the bar, before and after Commands."""
        for button in before:
            self._bar.insertWidget(self._bar.indexOf(self._commands_button), button)
        for button in after:
            self._bar.addWidget(button)
        self._buttons = before | self._buttons | after
        for first, second in pairwise([self._choices[-1], *self._buttons]):
            self.setTabOrder(first, second)
        self._show_buttons()

    def add_runs(self, runs: QWidget) -> None:
        """A bot has no code to show, so this takes the place of its listing during a run."""
        self._runs = runs
        self._pages.addWidget(runs)

    def refresh(self) -> None:
        for view in self.views:
            view.restyle()
        self._editors.refresh()
        if isinstance(self.shown, Bot):  # Only a bot's listing is translated.
            self._show(self.shown)
        self._follow()

    def choose_editor(self, name: str) -> None:
        """Show the user's script in one of `lessons.editors.EDITORS`."""
        self.editor_name = name
        self._show(self.shown)

    def offer_editors(self, names: Sequence[str]) -> None:
        """The editor in use is always offered too, so that no program is out of reach."""
        self._offered = names
        self._show_switch()

    def limit_to(self, rules: Rules) -> None:
        """Offer only what a task allows, in every editor, and make the blocks large for a child's hand."""
        self._editors.block_scale = _BLOCK_SCALE_IN_A_TASK
        self._editor.commands = rules.commands
        self._editors.rules = rules
        self._editors.refresh()

    @property
    def _shows_own_navigator(self) -> bool:
        return isinstance(self.shown, OwnCode) and not isinstance(self.shown, BringsMaze)

    @property
    def shows_text(self) -> bool:
        """Only the user's own navigator can be shown in another way."""
        return self.editor_name == PYTHON or not self._shows_own_navigator

    @property
    def shows_own_python(self) -> bool:
        """Whether the user's own navigator is shown, and as text."""
        return self._shows_own_navigator and self.shows_text and not self.shows_module

    @property
    def file(self) -> str:
        """The module that is shown, or `MAIN_FILE`."""
        return self._files.file

    @property
    def shows_module(self) -> bool:
        return self._files.file != MAIN_FILE

    @property
    def views(self) -> list[CodeView]:
        return [self.source, self._editor, *self._files.views.values()]

    @property
    def view(self) -> CodeView:
        return self._files.module_view or self._main_view

    @property
    def _main_view(self) -> CodeView:
        return self._editor if isinstance(self.shown, OwnCode) else self.source

    def reveal(self) -> None:
        dock = self.parentWidget()
        if dock:
            dock.show()

    def go_to_line(self, line: int, file: str = MAIN_FILE) -> None:
        self.reveal()
        self._files.choose(file)
        self.view.go_to_line(line)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._place_switch()

    def _place_switch(self) -> None:
        """In a narrow dock it has a line of its own, above the buttons that Python brings."""
        crowded = self.shows_text and self.width() < _WIDTH_FOR_ONE_BAR * self.fontMetrics().height()
        wanted_bar = self._upper_bar if crowded else self._bar
        other_bar = self._bar if crowded else self._upper_bar
        if wanted_bar.indexOf(self._switch) < 0:
            other_bar.removeWidget(self._switch)
            wanted_bar.insertWidget(0, self._switch)

    def _switch_to(self, name: str) -> None:
        self.choose_editor(name)
        self.reveal()
        self._editor.setFocus()

    def _show_what_was_opened(self) -> None:
        if self._editors.refuses:
            self.choose_editor(PYTHON)

    def _toggle_breakpoint(self) -> None:
        self.view.toggle_breakpoint(self.view.textCursor().blockNumber() + 1)

    def _pass_breakpoints(self) -> None:
        in_main_file = frozenset(map(CodeLine, self._main_view.breakpoints))
        self._controller.set_breakpoints(in_main_file | self._files.breakpoints)

    def _add_module_view(self, view: CodeView) -> None:
        self._pages.addWidget(view)
        view.breakpoints_changed.connect(self._pass_breakpoints)
        OwnKeys(view, {"Ctrl+Return": self._controller.play})
        self.view_made.emit(view)

    def _read_modules(self) -> None:
        """They may have been changed in another editor since the last run."""
        if self._controller.program is self.shown:
            self._files.read_modules(self.shown)

    def _show_file(self) -> None:
        self._files.setVisible(self._files.has_modules)
        self._name.setVisible(not self._files.has_modules)
        if isinstance(self.shown, OwnCode):
            self._pages.setCurrentWidget(self._files.module_view or self._editors)
        self._show_buttons()
        self._pass_breakpoints()
        self._mark_line()
        self.view_changed.emit()

    def _show_name(self) -> None:
        program = self.shown
        if isinstance(program, Navigator):
            name = file_name_of(program)
        elif not (self.shows_text or self._has_file):
            name = ""
        elif isinstance(program, OwnCode) and self._script.unsaved:
            name = f"{program.title} *"
        else:
            name = str(program.title)
        self._name.set_name(name)
        self._files.name_main_file(name)

    def _show(self, program: Program) -> None:
        self.shown = program
        self._files.choose(MAIN_FILE)
        self._files.read_modules(program)
        self._show_name()
        if isinstance(program, OwnCode):
            self._editors.choose(PYTHON if self.shows_text else self.editor_name)
            self._pages.setCurrentWidget(self._editors)
        else:
            self._show_listing(program)
        self._actions[f"action_editor_{self.editor_name}"].setChecked(True)
        self._actions["action_breakpoint"].setEnabled(self._main_view.language is None)
        self._show_buttons()
        self._show_switch()
        self._place_switch()
        self._pass_breakpoints()
        self.view_changed.emit()

    def _show_switch(self) -> None:
        offered = {*self._offered, self.editor_name}
        for name, choice in zip(_EDITORS, self._choices, strict=True):
            self._actions[f"action_editor_{name}"].setEnabled(self._shows_own_navigator and name in offered)
            choice.setVisible(name in offered)
        self._switch.setVisible(self._shows_own_navigator and len(offered) > 1)

    def _show_listing(self, program: Program) -> None:
        self.source.mark(0)
        self.source.set_breakpoints(())
        self.source.show_listing(program.listing)
        self.source.setLineWrapMode(_Wrap.NoWrap if isinstance(program, Navigator) else _Wrap.WidgetWidth)
        self._pages.setCurrentWidget(self.source)

    def _show_buttons(self) -> None:
        """Hiding comes first, or the dock would be widened to hold the old buttons and the new."""
        for button, is_wanted in self._buttons.items():
            if not is_wanted():
                button.hide()
        for button, is_wanted in self._buttons.items():
            if is_wanted():
                button.show()

    def _follow(self) -> None:
        run = self._controller.run
        program = run.author_of(self._controller.step) if run else self._controller.program
        if program is not self.shown:
            self._show(program)
        if self._runs and isinstance(program, Bot):
            has_started = run is not None and (run.ending is None or run.ending.started)
            self._pages.setCurrentWidget(self._runs if has_started else self.source)
        self._files.show_modules_of(run)
        self._follow_into_file()
        self._mark_line()

    def _follow_into_file(self) -> None:
        """A file that the user has chosen stays until the cursor moves."""
        controller = self._controller
        line, _at_fault = controller.marked_line
        place = controller.step, line
        if place == self._followed or (controller.playing and self._files.has_just_changed):
            return
        self._followed = place
        if line.line:
            self._files.choose(line.file)

    def _mark_line(self) -> None:
        line, at_fault = self._controller.marked_line
        if line.file == self._files.file:
            self.view.mark(line.line, at_fault)
        else:
            self.view.mark(0)
