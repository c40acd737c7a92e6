"""One quiet bar for a watched program: what was guessed about it, and what it is given."""

from collections.abc import Callable
from functools import partial
from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QMenu, QToolBar, QToolButton

from mazegui.core.findings import Findings
from mazegui.core.program import BringsMaze
from mazegui.core.run import Run
from mazegui.gui.common import icons, theme
from mazegui.gui.common.texts import as_menu_text, as_tip, named, translated
from mazegui.gui.common.widgets import by_keyboard
from mazegui.gui.running.controller import Controller
from mazegui.gui.scripting.script_document import ScriptDocument, WatchSetup
from mazegui.gui.watching.program_maze import TAKE_MAZE, ProgramMaze
from mazegui.i18n import Message, _
from mazegui.programs.python.outline import UNREADABLE, Outline
from mazegui.programs.watching.lacking import Lack, lacking

_WIDEST_VALUE = 11  # digits
_MOST_CHOICES = 20
_TITLES = {
    "table": Message("Table"),
    "walls": Message("Wall"),
    "swapped": Message("Order"),
    "start": Message("Start"),
    "goal": Message("Goal"),
    "answer": Message("Answer"),
}


def _titled(title: Message, value: str) -> str:
    return _("{what}: {value}", what=title, value=value)


def _value_in_words(value: str) -> str:
    return value if value.strip() else repr(value)


def _order_in_words(swapped: bool) -> str:
    return "x, y" if swapped else _("row, col")


def _has_solve(source: str) -> bool:
    try:
        return "solve" in source and Outline(source).solve is not None
    except UNREADABLE:
        return False


class GuessBar(QToolBar):
    """What does not fit goes into the tool bar's own overflow menu."""

    def __init__(self, script: ScriptDocument, controller: Controller, program_maze: ProgramMaze) -> None:
        super().__init__()
        self._script, self._controller, self._program_maze = script, controller, program_maze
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
        script, found = self._script, self._program_maze.findings
        self.setVisible(
            self._controller.program is script.program and (script.ordinary or script.setup.on_open_maze)
        )
        watched = isinstance(self._controller.program, BringsMaze)
        values = self._in_words(found) if watched and found and found.table else {}
        widest = self.fontMetrics().horizontalAdvance("0") * _WIDEST_VALUE
        self._input.setVisible(watched)
        self._more.setIconText(_("More") + " ▾")
        for field, action in self._guesses.items():
            action.setVisible(field in values)
            if field in values:
                short = self.fontMetrics().elidedText(values[field], Qt.TextElideMode.ElideRight, widest)
                chosen = getattr(script.setup.guesses, field) is not None
                titled = partial(_titled, _TITLES[field])
                action.setIconText(as_menu_text(titled(short)) + (" ✓" if chosen else " ▾"))
                action.setText(as_menu_text(whole := titled(values[field])))
                why = (
                    _("You chose this.")
                    if chosen
                    else _("Guessed from what the program did. Click to correct it.")
                )
                action.setToolTip(as_tip(f"{whole}\n{why}"))

    def _in_words(self, found: Findings) -> dict[str, str]:
        maze, none = self._program_maze.maze, _("none")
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
        choices: list[tuple[str, object, bool]] = []  # Each has its text, its guess and whether it holds now.
        if field == "table":
            choices = [(name, name, name == found.table) for name in found.tables]
        elif field == "walls":
            for value in found.values:
                toggled = tuple(each for each in found.values if (each in found.walls) != (each == value))
                choices.append((_value_in_words(value), toggled, value in found.walls))
            if len(found.values) == 2 and len(found.walls) == 1:
                choices = [(_value_in_words(each), (each,), each in found.walls) for each in found.values]
        elif field == "swapped":
            choices = [(_order_in_words(order), order, order == found.swapped) for order in (False, True)]
        elif field == "answer":
            choices = [
                (name or _("none"), name, name == (found.answer or "")) for name in (*found.answers, "")
            ]
        else:
            menu.addAction(_("Another cell…"), partial(self._ask_for_cell, field))
        for text, guess, holds in choices[:_MOST_CHOICES]:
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
        if maze := self._program_maze.maze:
            cell = maze.start if field == "start" else next(iter(maze.goals), None)
            title = str(_TITLES[field])
            from mazegui.gui.watching import dialogs

            dialogs.ask_for_cell(self.window(), title, maze, cell or (0, 0), partial(self._correct, field))

    def _correct(self, field: str, guess: Any) -> None:
        setup = self._script.setup
        guesses = setup.guesses._replace(**{field: guess})
        if field == "table":  # The other guesses were about another table.
            guesses = guesses._replace(walls=None, start=None, goal=None, answer=None)
        self._script.set_up(setup._replace(guesses=guesses))
        self._controller.to_end()

    def ask_for_input(self) -> None:
        from mazegui.gui.watching import dialogs

        dialogs.ask_for_input(self.window(), self._script.setup, self._play_with)

    def _play_with(self, setup: WatchSetup) -> None:
        self._script.set_up(setup)
        self._controller.play()

    def missing_input(self, run: Run) -> Message | None:
        """An offer to give it, if a run that has ended seems to have wanted input or arguments."""
        if not (lack := lacking(run)):
            return None
        return Message("Give it arguments…") if lack is Lack.ARGUMENTS else Message("Give it input…")
