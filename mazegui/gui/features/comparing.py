"""Side by side, Compare, and Break my navigator."""

from __future__ import annotations

import copy
from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject
from PySide6.QtWidgets import QDialog

from mazegui.core.program import Program
from mazegui.gui.code.scripting import Scripting
from mazegui.gui.desk import Desk
from mazegui.gui.features import opening
from mazegui.gui.features.files import Files
from mazegui.gui.kit import prompts
from mazegui.gui.kit.background import wait_for
from mazegui.gui.kit.widgets import button
from mazegui.gui.panels.banner import Notice
from mazegui.gui.state.document import Origin
from mazegui.i18n import Message, _
from mazegui.programs.bots import Bot
from mazegui.programs.scripts import Script

if TYPE_CHECKING:
    from mazegui.lab.entrants import Course


class Comparing(QObject):
    def __init__(self, desk: Desk, files: Files, scripting: Scripting) -> None:
        super().__init__(desk)
        self._desk, self._files, self._scripting = desk, files, scripting
        self._open: dict[str, QDialog] = {}
        add = desk.actions.add
        add("action_side_by_side", Message("Side by side…"), self._side_by_side)
        add("action_compare", Message("Compare on many mazes…"), self._compare)
        tip = Message("Search for a small maze on which this navigator fails.")
        add("action_break", Message("Break my navigator"), lambda: self._break(0), tip=tip)
        self._back = button(Message("Back to the results"), self._compare)
        self._back.setObjectName("back_to_results")
        desk.window.statusBar().addPermanentWidget(self._back)
        self._back.hide()
        desk.closing.connect(self._close_all)

    def _close_all(self) -> None:
        for window in list(self._open.values()):
            window.reject()

    def _show(self, name: str, make: Callable[[], QDialog]) -> None:
        if name not in self._open:
            window = self._open[name] = make()
            window.finished.connect(lambda: self._open.pop(name, window).deleteLater())
        self._open[name].show()
        self._open[name].raise_()
        self._open[name].activateWindow()

    def _side_by_side(self) -> None:
        from mazegui.gui.lab.side_by_side import SideBySide

        self._show("side by side", partial(SideBySide, self._desk))

    def _compare(self) -> None:
        from mazegui.gui.lab.compare_window import CompareWindow

        self._back.hide()
        self._show("compare", partial(CompareWindow, self._desk, self._replay))

    def _replay(self, course: Course, program: Program) -> None:
        desk = self._desk

        def load() -> None:
            with prompts.reporting(desk.window, _("{name} was not opened.", name=course.name)):
                if course.path is None:
                    maze = wait_for(desk.window, _("Working…"), course.load).maze
                    desk.document.load(maze, Origin(maze))
                elif not opening.open_file(desk, course.path):
                    return
                if isinstance(program, Script):
                    self._scripting.adopt(program, desk.controller.to_end)
                else:
                    desk.controller.set_program(program)
                    desk.controller.to_end()

        # A window of ours always stays in front of the main one, so it steps aside.
        self._open["compare"].hide()
        desk.window.activateWindow()
        self._files.guard(load)
        self._back.show()

    def _break(self, seed: int) -> None:
        from mazegui.lab.counterexample import search

        desk, program = self._desk, copy.copy(self._desk.controller.program)
        if isinstance(program, Bot):
            program.stop_at_goal = True  # what it does after that cannot change the answer
        with prompts.reporting(desk.window, _("The search failed.")):
            waiting = _("Looking for a maze that breaks {name}…", name=program.title)
            maze, message = wait_for(desk.window, waiting, search, program, seed)
            if maze is None:
                desk.notify(
                    Notice("good", message, Message("Try other mazes"), partial(self._break, seed + 1))
                )
                return
            note = _("{name} fails here, though a route exists. Press Play to see why.", name=program.title)
            found = maze.but(title=_("Counterexample"), notes=note + "\n\n" + _("Seed: {seed}", seed=seed))

            def show() -> None:
                desk.document.edit(found, Origin(found))
                desk.controller.to_end()

            self._files.guard(show)
