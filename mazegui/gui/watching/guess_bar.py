"""A watched program's part of the status bar: what was found in it, and what it is given."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING, NamedTuple

from PySide6.QtCore import Qt
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QMenu, QToolBar, QToolButton

from mazegui.core.findings import Findings, Guesses
from mazegui.core.geometry import Cell, Heading
from mazegui.core.program import BringsMaze
from mazegui.gui.common import icons, theme
from mazegui.gui.common.texts import as_menu_text, as_tip, named, translated
from mazegui.gui.common.widgets import by_keyboard
from mazegui.gui.running.controller import Controller
from mazegui.gui.scripting.script_document import ScriptDocument
from mazegui.gui.scripting.watch_setup import WatchSetup
from mazegui.gui.watching.compiler_choice import CHOOSE_COMPILER, CompilerChoice
from mazegui.gui.watching.program_maze import TAKE_MAZE, ProgramMaze
from mazegui.gui.watching.python_choice import CHOOSE, PythonChoice, short_path
from mazegui.i18n import Message, _

if TYPE_CHECKING:
    from mazegui.core.run import Run

_WIDEST_SUMMARY = 52  # digits
_WIDEST_PYTHON = 20  # digits
_MOST_CHOICES = 20  # A longer menu would not fit on a small screen.
_STYLE = "QToolBar { border: none; spacing: 4px; padding: 0; } QToolButton { border-width: 1px; padding: 0; }"
_TRIM = 6  # pixels; any taller, and the status bar would grow when this appears
# The keys are the fields of `Guesses`.
_TITLES = {
    "table": Message("Table"),
    "walls": Message("Wall"),
    "swapped": Message("Order"),
    "start": Message("Start"),
    "goal": Message("Goal"),
    "answer": Message("Answer"),
}


class _Correction(NamedTuple):
    """One item in the menu of a guess."""

    text: str
    guess: object  # the value for that field of `Guesses`
    holds_now: bool


def _titled(title: Message, value: str) -> str:
    return _("{what}: {value}", what=title, value=value)


def _value_in_words(value: str) -> str:
    return value if value.strip() else repr(value)


def _order_in_words(swapped: bool) -> str:
    return "x, y" if swapped else _("row, col")


def _cell_in_words(cell: Cell, found: Findings) -> str:
    """It is in the order of the program's own pairs."""
    return str(cell[::-1] if found.swapped else cell)


def _summary(found: Findings) -> str:
    """What was found, in a few words. It leaves out whatever is not known."""
    parts = [found.table or ""]
    if found.thin:
        parts.append(_("thin walls"))
    if found.walls_are_known and found.walls:
        parts.append(_("wall {value}", value=" ".join(map(_value_in_words, found.walls))))
    if found.swapped:
        parts.append(_("pairs are (x, y)"))
    if found.costs:
        parts.append(_("with costs"))
    if found.directions not in (None, len(Heading)):
        parts.append(_("{n} directions", n=found.directions))
    if found.start and found.goals:
        parts.append(f"{_cell_in_words(found.start, found)} → {_cell_in_words(found.goals[0], found)}")
    elif found.start:
        parts.append(_("from {cell}", cell=_cell_in_words(found.start, found)))
    return "  ·  ".join(parts)


def _values_in_words(found: Findings) -> dict[str, str]:
    none = _("none")
    walls = " ".join(map(_value_in_words, found.walls)) or (_("thin walls") if found.thin else none)
    return {
        "table": found.table or none,
        "walls": walls if found.walls_are_known else _("not known"),
        "swapped": _order_in_words(found.swapped),
        "start": _cell_in_words(found.start, found) if found.start else none,
        "goal": _cell_in_words(found.goals[0], found) if found.goals else none,
        "answer": found.answer or none,
    }


def _wall_corrections(found: Findings) -> list[_Correction]:
    """Of two values, the one that is chosen becomes the only wall. Of more, each is switched on or off."""
    known = found.walls if found.walls_are_known else ()
    is_either_or = len(found.values) == 2 and len(known) == 1
    corrections = []
    for value in found.values:
        walls = {value} if is_either_or else set(known) ^ {value}
        in_order = tuple(each for each in found.values if each in walls)
        corrections.append(_Correction(_value_in_words(value), in_order, value in known))
    return corrections


def _corrections(field: str, found: Findings) -> list[_Correction]:
    """There are none for the start and the goal, which are asked for in a dialog."""
    if field == "table":
        return [_Correction(name, name, name == found.table) for name in found.tables]
    if field == "walls":
        return _wall_corrections(found)
    if field == "swapped":
        return [_Correction(_order_in_words(order), order, order == found.swapped) for order in (False, True)]
    if field == "answer":
        current = found.answer or ""
        return [_Correction(name or _("none"), name, name == current) for name in (*found.answers, "")]
    return []


class GuessBar(QToolBar):
    """One line says what was found, and opens into a menu in which each part can be corrected."""

    def __init__(self, script: ScriptDocument, controller: Controller, program_maze: ProgramMaze) -> None:
        super().__init__()
        self.python_choice = PythonChoice(self, script.settings, script, controller)
        self.compiler_choice = CompilerChoice(self, script, controller)
        self._script = script
        self._controller = controller
        self._program_maze = program_maze
        named(self, "guess_bar", Message("What was found in the program"))
        self.setStyleSheet(_STYLE)
        self.setFixedHeight(self.fontMetrics().height() + _TRIM)
        found_menu = named(QMenu(self), "program_found")
        self._found = self._add(named(found_menu.menuAction(), "program_found"))
        self._guesses = {
            field: self._make_menu(f"guess_{field}", partial(self._list, field)) for field in _TITLES
        }
        found_menu.addActions(list(self._guesses.values()))
        self._input = translated(
            self._add(named(QAction(self), "program_input")),
            text=Message("Input…"),
            iconText=Message("Input…"),
        )
        self._input.triggered.connect(self.ask_for_input)
        self._python = self._add(self._make_menu("program_python", self._list_pythons))
        self._more = self._add(self._make_menu("program_more", self._list_more))
        translated(self._more, text=Message("More"))
        program_maze.changed.connect(self._show)
        self.refresh()

    def refresh(self) -> None:
        for overflow in self.findChildren(QToolButton, "qt_toolbar_ext_button"):
            overflow.setIcon(icons.icon("more", theme.current().text, icons.SIZE))
        for action in (*self._guesses.values(), self._python, self._more):
            menu = action.menu()
            assert isinstance(menu, QMenu)
            menu.clear()  # It is filled again when it is opened, in the language of that moment.
        self._show()

    def _add(self, action: QAction) -> QAction:
        self.addAction(action)
        made = self.widgetForAction(action)
        assert isinstance(made, QToolButton)
        made.setPopupMode(QToolButton.ToolButtonPopupMode.InstantPopup)
        by_keyboard(made)
        return action

    def _make_menu(self, name: str, fill: Callable[[QMenu], None]) -> QAction:
        menu = named(QMenu(self), name)
        menu.aboutToShow.connect(menu.clear)
        menu.aboutToShow.connect(lambda: fill(menu))
        return named(menu.menuAction(), name)

    def _show(self) -> None:
        script = self._script
        found = self._program_maze.findings
        self.setVisible(
            self._controller.program is script.program and (script.ordinary or script.setup.on_open_maze)
        )
        watched = isinstance(self._controller.program, BringsMaze)
        self._input.setVisible(watched)
        self._show_python()
        self._more.setIconText(_("More") + " ▾")
        self._found.setVisible(bool(watched and found and found.table))
        if found:
            self._show_findings(found)

    def _show_python(self) -> None:
        """It is named only if it is not our own."""
        program = self._controller.program
        self._python.setVisible(bool(program.python))
        if not program.python:
            return
        from mazegui.programs.watching import WatchedProgram

        if isinstance(program, WatchedProgram):
            widest = self.fontMetrics().horizontalAdvance("0") * _WIDEST_PYTHON
            name = short_path(program.python, program)
            short = as_menu_text(self.fontMetrics().elidedText(name, Qt.TextElideMode.ElideLeft, widest))
            self._python.setText(short)
            self._python.setIconText(short + " ▾")
            self._python.setToolTip(as_tip(_("The program runs in this Python: {path}", path=program.python)))

    def _list_pythons(self, menu: QMenu) -> None:
        menu.addAction(str(CHOOSE), self.python_choice.ask)
        menu.addAction(_("Use mazegui's own"), partial(self.python_choice.choose, None))

    def _spelt(self, value: str) -> str:
        """A value of the table, as the program's language writes it."""
        # Importing it at the top would slow the window's start.
        from mazegui.programs.watching.facts.spelling import IN_COMPILED_LANGUAGES

        return IN_COMPILED_LANGUAGES.get(value, value) if self._script.language else value

    def _show_findings(self, found: Findings) -> None:
        found = found._replace(walls=tuple(map(self._spelt, found.walls)))
        summary = _summary(found)
        widest = self.fontMetrics().horizontalAdvance("0") * _WIDEST_SUMMARY
        short = self.fontMetrics().elidedText(summary, Qt.TextElideMode.ElideRight, widest)
        self._found.setIconText(as_menu_text(short) + " ▾")
        self._found.setText(as_menu_text(short))
        tip = _("This is what the last run showed. Click to see more, or to correct it.")
        self._found.setToolTip(as_tip(f"{summary}\n{tip}"))
        for field, value in _values_in_words(found).items():
            text = _titled(_TITLES[field], value)
            if getattr(self._script.setup.guesses, field) is not None:
                text = _("{setting} (your choice)", setting=text)
            self._guesses[field].setText(as_menu_text(text))

    def _list(self, field: str, menu: QMenu) -> None:
        found = self._program_maze.findings or Findings()
        if field in ("start", "goal"):
            menu.addAction(_("Another cell…"), partial(self._ask_for_cell, field))
        for text, guess, holds in _corrections(field, found)[:_MOST_CHOICES]:
            words = self._spelt(text) if field == "walls" else text
            action = menu.addAction(as_menu_text(words), partial(self._correct, field, guess))
            action.setCheckable(True)
            action.setChecked(holds)
        menu.addSeparator()
        again = menu.addAction(_("Take it from the run"), partial(self._correct, field, None))
        again.setEnabled(getattr(self._script.setup.guesses, field) is not None)

    def _list_more(self, menu: QMenu) -> None:
        from mazegui.programs.watching import WatchedProgram

        setup = self._script.setup
        menu.addAction(str(TAKE_MAZE), self._program_maze.take).setEnabled(
            self._program_maze.maze is not None
        )
        if self._script.language:
            menu.addAction(str(CHOOSE_COMPILER), self.compiler_choice.ask)
        elif isinstance(self._controller.program, WatchedProgram):
            menu.addAction(str(CHOOSE), self.python_choice.ask)
        switched = setup._replace(on_open_maze=not setup.on_open_maze)
        action = menu.addAction(_("Run it on the open maze"), partial(self._script.set_up, switched))
        action.setCheckable(True)
        action.setChecked(setup.on_open_maze)

    def _ask_for_cell(self, field: str) -> None:
        from mazegui.gui.watching import dialogs

        maze = self._program_maze.maze
        if maze:
            cell = maze.start if field == "start" else next(iter(maze.goals), None)
            title = str(_TITLES[field])
            dialogs.ask_for_cell(self.window(), title, maze, cell or (0, 0), partial(self._correct, field))

    def _correct(self, field: str, guess: object) -> None:
        guesses = Guesses._make((self._script.setup.guesses._asdict() | {field: guess}).values())
        if field == "table":  # The other guesses were about another table.
            guesses = guesses._replace(walls=None, start=None, goal=None, answer=None)
        self.settle(guesses)

    def settle(self, guesses: Guesses) -> None:
        """Take these as true from here on, and show the verdict that follows."""
        self._script.set_up(self._script.setup._replace(guesses=guesses))
        self._controller.to_end()

    def ask_for_input(self) -> None:
        from mazegui.gui.watching import dialogs

        dialogs.ask_for_input(self.window(), self._script.setup, self._play_with)

    def _play_with(self, setup: WatchSetup) -> None:
        self._script.set_up(setup)
        self._controller.play()

    def missing_input(self, run: Run) -> Message | None:
        """An offer to give it, if a run that has ended seems to have wanted input or arguments."""
        from mazegui.programs.watching.lacking import Lack, lacking

        lack = lacking(run)
        if not lack:
            return None
        return Message("Give it arguments…") if lack is Lack.ARGUMENTS else Message("Give it input…")
