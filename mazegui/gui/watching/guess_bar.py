"""One quiet bar for a watched program: what was guessed about it, and what it is given."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from PySide6.QtCore import Qt
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QMenu, QToolBar, QToolButton

from mazegui.core.findings import Findings, Guesses
from mazegui.core.program import BringsMaze
from mazegui.core.run import Run
from mazegui.gui.common import icons, theme
from mazegui.gui.common.texts import as_menu_text, as_tip, named, translated
from mazegui.gui.common.widgets import by_keyboard
from mazegui.gui.running.controller import Controller
from mazegui.gui.scripting.script_document import ScriptDocument, WatchSetup
from mazegui.gui.watching import dialogs
from mazegui.gui.watching.program_maze import TAKE_MAZE, ProgramMaze
from mazegui.i18n import Message, _
from mazegui.programs.python.outline import UNREADABLE, Outline
from mazegui.programs.watching.lacking import Lack, lacking

_WIDEST_VALUE = 11  # digits
_MOST_CHOICES = 20  # A longer menu would not fit on a small screen.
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


def _wall_corrections(found: Findings) -> list[_Correction]:
    """Of two values, the one that is chosen becomes the only wall. Of more, each is switched on or off."""
    is_either_or = len(found.values) == 2 and len(found.walls) == 1
    corrections = []
    for value in found.values:
        walls = {value} if is_either_or else set(found.walls) ^ {value}
        in_order = tuple(each for each in found.values if each in walls)
        corrections.append(_Correction(_value_in_words(value), in_order, value in found.walls))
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


def _has_solve(source: str) -> bool:
    try:
        return "solve" in source and Outline(source).solve is not None
    except UNREADABLE:
        return False


class GuessBar(QToolBar):
    """What does not fit goes into the tool bar's own overflow menu."""

    def __init__(self, script: ScriptDocument, controller: Controller, program_maze: ProgramMaze) -> None:
        super().__init__()
        self._script = script
        self._controller = controller
        self._program_maze = program_maze
        named(self, "guess_bar", Message("Guesses about the program"))
        self.setStyleSheet(
            "QToolBar { border: none; spacing: 0; padding: 0 6px; }QToolButton { padding: 2px 0; }"
        )
        self._guesses = {
            field: self._add_menu(f"guess_{field}", partial(self._list, field)) for field in _TITLES
        }
        self._input = translated(
            self._add(named(QAction(self), "program_input")),
            text=Message("Input…"),
            iconText=Message("Input…"),
        )
        self._input.triggered.connect(self.ask_for_input)
        self._more = translated(self._add_menu("program_more", self._list_more), text=Message("More"))
        program_maze.changed.connect(self._show)
        self.refresh()

    def refresh(self) -> None:
        for overflow in self.findChildren(QToolButton, "qt_toolbar_ext_button"):
            overflow.setIcon(icons.icon("more", theme.current().text, icons.SIZE))
        for menu in self.findChildren(QMenu):
            if menu.objectName():  # Clearing Qt's overflow menu would cut Python off from our actions.
                menu.clear()  # It is filled again when it is opened, in the language of that moment.
        self._show()

    def _add(self, action: QAction) -> QAction:
        self.addAction(action)
        made = self.widgetForAction(action)
        assert isinstance(made, QToolButton)
        made.setPopupMode(QToolButton.ToolButtonPopupMode.InstantPopup)
        by_keyboard(made)
        return action

    def _add_menu(self, name: str, fill: Callable[[QMenu], None]) -> QAction:
        menu = named(QMenu(self), name)
        menu.aboutToShow.connect(menu.clear)
        menu.aboutToShow.connect(lambda: fill(menu))
        return self._add(named(menu.menuAction(), name))

    def _show(self) -> None:
        script = self._script
        found = self._program_maze.findings
        self.setVisible(
            self._controller.program is script.program and (script.ordinary or script.setup.on_open_maze)
        )
        watched = isinstance(self._controller.program, BringsMaze)
        values = self._in_words(found) if watched and found and found.table else {}
        self._input.setVisible(watched)
        self._more.setIconText(_("More") + " ▾")
        for field, action in self._guesses.items():
            action.setVisible(field in values)
            if field in values:
                self._show_guess(field, values[field])

    def _show_guess(self, field: str, value: str) -> None:
        """The bar cuts a long value short. The tip and the overflow menu show all of it."""
        if getattr(self._script.setup.guesses, field) is None:
            sign = " ▾"
            why = _("Guessed from what the program did. Click to correct it.")
        else:
            sign = " ✓"
            why = _("You chose this.")
        widest = self.fontMetrics().horizontalAdvance("0") * _WIDEST_VALUE
        short = self.fontMetrics().elidedText(value, Qt.TextElideMode.ElideRight, widest)
        whole = _titled(_TITLES[field], value)
        action = self._guesses[field]
        action.setIconText(as_menu_text(_titled(_TITLES[field], short)) + sign)
        action.setText(as_menu_text(whole))
        action.setToolTip(as_tip(f"{whole}\n{why}"))

    def _in_words(self, found: Findings) -> dict[str, str]:
        maze = self._program_maze.maze
        none = _("none")
        return {
            "table": found.table or none,
            "walls": " ".join(map(_value_in_words, found.walls)) or none,
            "swapped": _order_in_words(found.swapped),
            "start": str(maze.start) if maze and maze.start else none,
            "goal": str(maze.goals[0]) if maze and maze.goals else none,
            "answer": found.answer or none,
        }

    def _list(self, field: str, menu: QMenu) -> None:
        found = self._program_maze.findings or Findings()
        if field in ("start", "goal"):
            menu.addAction(_("Another cell…"), partial(self._ask_for_cell, field))
        for text, guess, holds in _corrections(field, found)[:_MOST_CHOICES]:
            action = menu.addAction(as_menu_text(text), partial(self._correct, field, guess))
            action.setCheckable(True)
            action.setChecked(holds)
        menu.addSeparator()
        again = menu.addAction(_("Guess it"), partial(self._correct, field, None))
        again.setEnabled(getattr(self._script.setup.guesses, field) is not None)

    def _list_more(self, menu: QMenu) -> None:
        setup = self._script.setup
        menu.addAction(str(TAKE_MAZE), self._program_maze.take).setEnabled(
            self._program_maze.maze is not None
        )
        if setup.on_open_maze or _has_solve(self._script.content):
            switched = setup._replace(on_open_maze=not setup.on_open_maze)
            action = menu.addAction(
                _("Run its solve on the open maze"), partial(self._script.set_up, switched)
            )
            action.setCheckable(True)
            action.setChecked(setup.on_open_maze)

    def _ask_for_cell(self, field: str) -> None:
        maze = self._program_maze.maze
        if maze:
            cell = maze.start if field == "start" else next(iter(maze.goals), None)
            title = str(_TITLES[field])
            dialogs.ask_for_cell(self.window(), title, maze, cell or (0, 0), partial(self._correct, field))

    def _correct(self, field: str, guess: object) -> None:
        setup = self._script.setup
        guesses = Guesses._make((setup.guesses._asdict() | {field: guess}).values())
        if field == "table":  # The other guesses were about another table.
            guesses = guesses._replace(walls=None, start=None, goal=None, answer=None)
        self._script.set_up(setup._replace(guesses=guesses))
        self._controller.to_end()

    def ask_for_input(self) -> None:
        dialogs.ask_for_input(self.window(), self._script.setup, self._play_with)

    def _play_with(self, setup: WatchSetup) -> None:
        self._script.set_up(setup)
        self._controller.play()

    def missing_input(self, run: Run) -> Message | None:
        """An offer to give it, if a run that has ended seems to have wanted input or arguments."""
        lack = lacking(run)
        if not lack:
            return None
        return Message("Give it arguments…") if lack is Lack.ARGUMENTS else Message("Give it input…")
