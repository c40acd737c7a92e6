"""The commands that put navigators to the test: Side by side, Compare and Break my navigator."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtWidgets import QDialog

from mazegui.core.program import BringsMaze, Program
from mazegui.gui.common import prompts
from mazegui.gui.common.actions import Actions
from mazegui.gui.common.background import wait_for
from mazegui.gui.common.banner import Notice, Notify
from mazegui.gui.common.settings import Settings
from mazegui.gui.common.texts import named
from mazegui.gui.common.widgets import bring_up, button, by_keyboard
from mazegui.gui.comparing.kept_results import KeptResults
from mazegui.gui.documents.document import Origin
from mazegui.gui.documents.maze_document import MazeDocument
from mazegui.gui.importing.opener import Opener
from mazegui.gui.running.controller import Controller
from mazegui.gui.scripting.script_document import ScriptDocument
from mazegui.i18n import Message, _

if TYPE_CHECKING:
    from mazegui.gui.comparing.compare_window import CompareWindow
    from mazegui.lab.finding import Finding
    from mazegui.lab.inputs import NamedMaze

_SHORT_RUN = 500  # A failure with more steps is opened at its start, since its end only repeats.
_OPEN_IT = Message("Open it")


class CompareCommands:
    def __init__(
        self,
        actions: Actions,
        notify: Notify,
        settings: Settings,
        document: MazeDocument,
        script: ScriptDocument,
        controller: Controller,
        opener: Opener,
    ) -> None:
        self._window = actions.window
        self._settings = settings
        self._opener = opener
        self._notify = notify
        self._document = document
        self._script = script
        self._controller = controller
        self._beside: QDialog | None = None
        self.results = KeptResults(self._make_results)
        actions.add("action_side_by_side", Message("Side by side…"), self._side_by_side)
        actions.add("action_compare", Message("Compare on many mazes…"), self._compare)
        tip = Message("Search for a small maze on which this navigator fails.")
        actions.add("action_break", Message("Break my navigator"), self._break, tip=tip)
        self.back_button = named(button(Message("Back to the results"), self._compare), "back_to_results")
        self.back_button.hide()
        by_keyboard(self.back_button)

    def close(self) -> None:
        self._close_side_by_side()
        self.results.close()

    def retranslate(self) -> None:
        self._close_side_by_side()  # It takes its texts when it is made.
        self.results.retranslate()

    def _close_side_by_side(self) -> None:
        if self._beside:
            self._beside.reject()

    def _side_by_side(self) -> None:
        # This is imported here, since it would slow the window's start.
        from mazegui.gui.comparing.side_by_side import SideBySide

        if self._beside is None:
            self._beside = SideBySide(
                self._window, self._settings, self._document, self._script, self._controller
            )
            self._beside.finished.connect(self._beside.deleteLater)
            self._beside.finished.connect(lambda _result: self._forget_side_by_side())
        bring_up(self._beside)

    def _forget_side_by_side(self) -> None:
        self._beside = None

    def _make_results(self) -> CompareWindow:
        # These are imported here, since they would slow the window's start.
        from mazegui.gui.comparing.compare_window import CompareWindow
        from mazegui.gui.comparing.setup_panel import SetupPanel

        setup = SetupPanel(self._settings, self._document, self._script, self._controller)
        return CompareWindow(self._window, self._settings, setup, self._replay)

    def _compare(self) -> None:
        self.back_button.hide()
        self.results.bring_up()

    def _replay(self, named: NamedMaze, program: Program) -> None:
        def load() -> None:
            # The results would stay in front of the main window and cover the run, so they are hidden.
            if self.results.window:
                self.results.window.hide()
                self.back_button.show()
            self._window.activateWindow()
            with prompts.reporting(self._window, _("{name} was not opened.", name=named.name)):
                if named.path is None:
                    maze = wait_for(self._window, _("Working…"), named.load).maze
                    self._document.load(maze, Origin(maze))
                elif not self._opener.load_file(named.path):
                    return
                self._script.use(program)
                self._controller.preview()

        self._document.guard(partial(self._script.guard_for, program, load))

    def _break(self, seed: int = 0) -> None:
        """Search for a small maze on which the navigator fails, and open it or offer it."""
        # This is imported here, since it would slow the window's start.
        from mazegui.lab.counterexample import search

        program = self._controller.program
        with prompts.reporting(self._window, _("The search failed.")):
            waiting = _("Looking for a maze that breaks {name}…", name=program.title)
            self._report(program, seed, wait_for(self._window, waiting, search, program, seed))

    def _report(self, program: Program, seed: int, finding: Finding) -> None:
        if not finding.could_tell:
            self._notify(Notice("hint", finding.message))
        elif finding.maze is None:
            again = partial(self._break, seed + 1)
            self._notify(Notice("good", finding.message, Message("Try other mazes"), again))
        elif not isinstance(program, BringsMaze):
            open_it = self._opening(program, seed, finding)
            self._notify(Notice("warn", Message("Found a maze that breaks it."), _OPEN_IT, open_it))
            open_it()
        elif finding.source is None:
            self._notify(Notice("warn", finding.message, _OPEN_IT, self._opening(program, seed, finding)))
        elif finding.source == program.source:  # Its own maze breaks it.
            self._notify(
                Notice("warn", finding.message, Message("Show the run"), partial(self._show, finding))
            )
        else:
            draw = partial(self._draw_into_program, program, finding)
            self._notify(Notice("warn", finding.message, Message("Draw it into my program"), draw))

    def _opening(self, program: Program, seed: int, finding: Finding) -> Callable[[], None]:
        """Gives the call that makes the finding the open maze, and shows the run in it."""
        assert finding.maze
        note = _("{name} fails here. Press Play to see why.", name=program.title)
        notes = "\n\n".join((note, str(finding.message), _("Seed: {seed}", seed=seed)))
        found = finding.maze.but(title=_("Counterexample"), notes=notes)

        def load() -> None:
            if isinstance(self._controller.program, BringsMaze):
                self._script.set_up(self._script.setup._replace(on_open_maze=True))
            self._document.edit(found, Origin(found))
            self._show(finding)

        return partial(self._document.guard, load)

    def _draw_into_program(self, program: Program, finding: Finding) -> None:
        """It is one edit of the text, which Undo takes back."""
        assert finding.source
        if self._controller.program is not program:
            self._notify(
                Notice("hint", Message("The program has changed since that maze was found."), passes=True)
            )
            return
        editor = self._script.editor
        editor.mark(editor.replace_text(finding.source))
        self._show(finding)

    def _show(self, finding: Finding) -> None:
        if isinstance(self._controller.program, BringsMaze):
            self._controller.preview()  # Its verdict and its Why? come at the end.
        else:
            self._controller.preview(finding.steps if finding.steps <= _SHORT_RUN else 0)
